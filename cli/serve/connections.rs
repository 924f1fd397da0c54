//! Accepting connections, and closing those that stall.

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use axum::serve::Listener;
use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpStream;
use tokio_io_timeout::TimeoutWriter;

use super::app::App;
use super::guard::LocalAddress;
use super::{queue, routes};

/// Answers requests until the program is stopped.
pub fn run(listener: TcpListener, app: App) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let (timeout, router) = (app.timeout, routes::router(Arc::new(app)));
    // One thread is enough for the sockets: all real work is done in the queues.
    let runtime = tokio::runtime::Builder::new_current_thread()
        .thread_stack_size(queue::STACK_BYTES)
        .enable_all()
        .build()?;
    runtime.block_on(async {
        let mut listener = tokio::net::TcpListener::from_std(listener)?;
        loop {
            // axum's `accept` waits out errors, such as too many open files.
            let (socket, _) = Listener::accept(&mut listener).await;
            tokio::spawn(serve(socket, router.clone(), timeout));
        }
    })
}

/// Serves one connection. It is closed if the next request's headers take longer than `timeout` to arrive, or
/// if the client takes none of an answer for that long. The guard gives a body the same time.
async fn serve(socket: TcpStream, router: Router, timeout: Duration) {
    // Otherwise an answer that is written in two parts waits for an acknowledgement.
    let _ = socket.set_nodelay(true);
    let Ok(address) = socket.local_addr() else { return };
    let service = tower_layer::Layer::layer(&Extension(LocalAddress(address)), router);
    let mut socket = TimeoutWriter::new(socket);
    socket.set_timeout(Some(timeout));
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(timeout)
        .serve_connection(TokioIo::new(Box::pin(socket)), TowerToHyperService::new(service));
    // A broken connection concerns only its own client.
    let _ = connection.await;
}
