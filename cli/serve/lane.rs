//! Each kind of work queues by itself, so that a slow kind holds up no other.

use std::sync::Arc;

use axum::http::StatusCode;
use cardlib::report::Faults;
use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::Semaphore;

use super::reply::{Refusal, Reply};
use super::{App, failure, limits};

/// As much as the main thread has, where the commands run the same code.
pub const STACK_BYTES: usize = 8 << 20;

#[derive(Debug, Clone, Copy)]
pub enum Lane {
    Quick,
    Pictures,
    Reading,
    Print,
    Simulate,
}

/// In the order of [`Lane`].
pub struct Lanes([Track; 5]);

struct Track {
    running: Arc<Semaphore>,
    waiting: Semaphore,
    /// For work that would otherwise fill the threads that the library's parallel code shares.
    pool: Option<ThreadPool>,
}

impl Track {
    fn shared(at_once: usize) -> Self {
        Self {
            running: Arc::new(Semaphore::new(at_once)),
            waiting: Semaphore::new(limits::WAITING),
            pool: None,
        }
    }

    fn apart(threads: usize) -> Result<Self, Faults> {
        let pool = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
        Ok(Self { pool: Some(pool.map_err(failure)?), ..Self::shared(1) })
    }
}

impl Lanes {
    pub fn new() -> Result<Self, Faults> {
        let cores = std::thread::available_parallelism().map_or(2, usize::from).clamp(2, 8);
        Ok(Self([
            Track::shared(4),
            Track::shared(cores),
            Track::shared(2),
            Track::apart(cores)?,
            Track::apart(cores - 1)?,
        ]))
    }
}

impl Lane {
    /// Runs `work` when its turn comes. A request that is given up while it waits is never begun.
    pub async fn run(self, app: Arc<App>, work: impl FnOnce(&App) -> Reply + Send + 'static) -> Reply {
        let (track, shared) = (&app.lanes.0[self as usize], app.clone());
        let busy =
            || Refusal::new(StatusCode::TOO_MANY_REQUESTS, "the server is busy: try again in a moment");
        let _place = track.waiting.try_acquire().map_err(|_| busy())?;
        let turn = track.running.clone().acquire_owned().await.map_err(|_| busy())?;
        let done = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            match &shared.lanes.0[self as usize].pool {
                Some(pool) => pool.install(|| work(&shared)),
                None => work(&shared),
            }
        });
        done.await
            .map_err(|_| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "rout failed on this request"))?
    }
}
