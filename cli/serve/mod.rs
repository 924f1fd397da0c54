//! The local web server: the page, and routes that hand its requests to the library.

mod cards;
mod decks;
mod folder;
mod guard;
mod judge;
mod lane;
mod limits;
mod page;
mod print;
mod reply;
mod shelf;
mod stock;

use std::fmt::Display;
use std::io;
use std::net::TcpListener;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use cardlib::house::House;
use cardlib::judge::Judge;
use cardlib::print::{Offset, Printer};
use cardlib::report::{Diagnostic, Faults};
pub use folder::Folder;

use crate::context::Context;

/// What every request shares.
pub struct App {
    pub folder: Folder,
    stock: stock::Stock,
    house: House,
    judge: Judge,
    printer: Printer,
    /// How far this machine's printer needs duplex backs moved.
    offset: Offset,
    /// What every request must show, once other devices are let in.
    token: Option<String>,
    lanes: lane::Lanes,
    sheets: print::Recent,
    /// Held from looking at a deck's file until it is written.
    saving: Mutex<()>,
}

type Shared = axum::extract::State<Arc<App>>;

impl App {
    pub fn new(
        context: &Context,
        folder: Folder,
        printer: Printer,
        offset: Offset,
        token: Option<String>,
    ) -> Result<Self, Faults> {
        let house = context.house()?;
        Ok(Self {
            stock: stock::Stock::new(&context.options)?,
            judge: Judge::new(house),
            lanes: lane::Lanes::new()?,
            sheets: print::Recent::default(),
            saving: Mutex::default(),
            folder,
            house,
            printer,
            offset,
            token,
        })
    }
}

fn routes(app: Arc<App>) -> Router {
    Router::new()
        .route("/api/about", get(cards::about))
        .route("/api/cards", get(cards::search))
        .route("/api/cards/names", get(cards::names))
        .route("/api/card", get(cards::profile))
        .route("/api/card.png", get(cards::picture))
        .route("/api/decks", get(decks::list).post(decks::create))
        .route("/api/deck", get(decks::open).put(decks::save))
        .route("/api/deck/check", post(decks::check))
        .route("/api/deck/edit", post(decks::edit))
        .route("/api/deck/import", post(decks::import))
        .route("/api/deck/export", post(decks::export))
        .route("/api/deck/hand", post(decks::hand))
        .route("/api/deck/simulate", post(decks::simulate))
        .route("/api/print", get(print::summary))
        .route("/api/print.pdf", get(print::file))
        .route("/api/print.png", get(print::sheet))
        .route("/api/logs", get(judge::list))
        .route("/api/log", get(judge::open))
        .route("/api/log/import", post(judge::import))
        .route("/api/log/judge", post(judge::rule))
        .fallback(page::file)
        .layer(DefaultBodyLimit::max(limits::BODY_BYTES))
        .layer(axum::middleware::from_fn_with_state(app.clone(), guard::admit))
        .with_state(app)
}

/// Answers requests until the program is stopped.
pub fn run(listener: TcpListener, app: App) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let service = routes(Arc::new(app)).into_make_service_with_connect_info::<guard::Door>();
    // One thread is enough for the sockets: all real work is done in the lanes.
    let runtime = tokio::runtime::Builder::new_current_thread()
        .thread_stack_size(lane::STACK_BYTES)
        .enable_all()
        .build()?;
    runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, service).await })
}

/// For what the system, and not the user, got wrong.
pub fn failure(cause: impl Display) -> Faults {
    Diagnostic::error(format!("the server cannot run: {cause}")).into()
}

/// What the locks guard is whole at every step, so one failed request need not fail the next.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
