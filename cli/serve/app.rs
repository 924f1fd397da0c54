//! What every request shares.

use std::sync::{Arc, PoisonError, RwLock};
use std::time::Duration;

use axum::body::Bytes;
use cardlib::cache::Cache;
use cardlib::catalog::Listing;
use cardlib::print::{Pdf, Printer};
use cardlib::report::Faults;

use super::queue::{Cancellation, Work, WorkQueues};
use super::reply::Reply;
use crate::jobs::{Context, Front, ServedFolder};
use crate::options::Options;

const KEPT_PICTURE_BYTES: usize = 32 << 20;

pub struct App {
    pub folder: ServedFolder,
    pub printer: Printer,
    /// What every request must show, once other devices are let in.
    pub token: Option<String>,
    /// How long a client may keep the server waiting.
    pub timeout: Duration,
    /// By the set's stamp, the card's name and the width.
    pub pictures: Cache<(String, String, u32), Result<Bytes, Faults>>,
    /// The last PDF that was made, by its stamp, since its sheets are asked for one by one.
    pub pdfs: Cache<String, Result<Arc<Pdf>, Faults>>,
    /// Replaced when the cards change.
    context: RwLock<Arc<Context>>,
    queues: WorkQueues,
}

pub type Shared = axum::extract::State<Arc<App>>;

impl App {
    pub fn new(
        options: &Options,
        folder: ServedFolder,
        printer: Printer,
        token: Option<String>,
        timeout: Duration,
    ) -> Result<Self, Faults> {
        let context = Context::new(options.clone(), Front::Server(folder.clone()));
        context.house()?;
        build_index(&context)?;
        Ok(Self {
            folder,
            printer,
            token,
            timeout,
            pictures: Cache::limited(KEPT_PICTURE_BYTES, |png| png.as_ref().map_or(0, Bytes::len)),
            pdfs: Cache::limited(1, |_| 1),
            context: RwLock::new(Arc::new(context)),
            queues: WorkQueues::new()?,
        })
    }

    pub fn context(&self) -> Arc<Context> {
        self.context.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Takes up card files that were edited, or a new import. On a fault, the earlier cards stay.
    pub fn refresh(&self) -> Result<(), Faults> {
        if let Some(next) = self.context().refreshed()? {
            build_index(&next)?;
            *self.context.write().unwrap_or_else(PoisonError::into_inner) = Arc::new(next);
        }
        Ok(())
    }

    /// Runs a route's work in the queue for its kind.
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
        self.queues.run(kind, move |cancellation| work(&app, &app.context(), cancellation)).await
    }
}

/// Reads the default set, and builds its search index while the browser opens, not at the first key press.
fn build_index(context: &Context) -> Result<(), Faults> {
    let set = context.default_set()?;
    // Without a thread, the first search builds it.
    let _ = std::thread::Builder::new()
        .spawn(move || set.finder().search("repair kind:unit", Listing::default()).is_ok());
    Ok(())
}
