//! What every request shares.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::body::Bytes;
use cardlib::cache::Cache;
use cardlib::print::{Pdf, Printer};
use cardlib::report::Faults;
use tokio::sync::watch;

use super::current::Current;
use super::games::Games;
use super::queue::{Cancellation, Work, WorkQueues};
use super::reply::Reply;
use crate::jobs::design::FollowState;
use crate::jobs::{Context, ServedFolder};

const KEPT_PICTURE_BYTES: usize = 32 << 20;

pub struct App {
    pub folder: ServedFolder,
    /// What every request must show, once other devices are let in.
    pub token: Option<String>,
    /// Where it listens, those addresses first that other devices can reach.
    pub addresses: Vec<SocketAddr>,
    pub games: Games,
    /// How long a client may keep the server waiting.
    pub timeout: Duration,
    /// By the set's stamp, the card's name and the width.
    pub pictures: Cache<(String, String, u32), Result<Bytes, Faults>>,
    /// The last PDF that was made, by its stamp, since its sheets are asked for one by one.
    pub pdfs: Cache<String, Result<Arc<Pdf>, Faults>>,
    /// The experiment that began last: its name, and the games that it has played.
    pub experiment: watch::Sender<(String, u32)>,
    current: Mutex<Current>,
    following: Mutex<FollowState>,
    queues: WorkQueues,
}

pub type Shared = axum::extract::State<Arc<App>>;

impl App {
    pub fn new(
        current: Current,
        folder: ServedFolder,
        token: Option<String>,
        addresses: Vec<SocketAddr>,
        timeout: Duration,
    ) -> Result<Self, Faults> {
        Ok(Self {
            games: Games::open(&folder)?,
            addresses,
            folder,
            token,
            timeout,
            pictures: Cache::limited(KEPT_PICTURE_BYTES, |png| png.as_ref().map_or(0, Bytes::len)),
            pdfs: Cache::limited(1, |_| 1),
            experiment: watch::Sender::default(),
            current: Mutex::new(current),
            following: Mutex::default(),
            queues: WorkQueues::new()?,
        })
    }

    pub fn current(&self) -> MutexGuard<'_, Current> {
        self.current.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn following(&self) -> MutexGuard<'_, FollowState> {
        self.following.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn context(&self) -> Arc<Context> {
        self.current().context.clone()
    }

    pub fn printer(&self) -> Arc<Printer> {
        self.current().printer.clone()
    }

    /// Runs a route's work in the queue for its kind, on the cards as they are by then.
    pub async fn run<T: Send + 'static>(
        self: Arc<Self>,
        kind: Work,
        work: impl FnOnce(&Self, &Context) -> Reply<T> + Send + 'static,
    ) -> Reply<T> {
        self.run_long(kind, |app, context, _| work(app, context)).await
    }

    /// The same, for work that should stop when its request is abandoned.
    pub async fn run_long<T: Send + 'static>(
        self: Arc<Self>,
        kind: Work,
        work: impl FnOnce(&Self, &Context, &Cancellation) -> Reply<T> + Send + 'static,
    ) -> Reply<T> {
        let app = self.clone();
        let refreshed = move |cancellation: &Cancellation| {
            app.current().refresh(matches!(kind, Work::Print | Work::Design));
            work(&app, &app.context(), cancellation)
        };
        self.queues.run(kind, refreshed).await
    }
}
