//! Each kind of work queues by itself, so that a slow kind holds up no other.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use axum::http::StatusCode;
use cardlib::report::Faults;
use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::Semaphore;

use super::reply::{Refusal, Reply, failure};
use crate::limits;

/// As much as the main thread has, where the commands run the same code.
pub const STACK_BYTES: usize = 8 << 20;

/// A kind of work.
#[derive(Debug, Clone, Copy)]
pub enum Work {
    /// Searching, and reading and editing decks.
    Quick,
    Pictures,
    /// Judging a log, or importing a list.
    Reading,
    Print,
    Simulate,
    /// People's moves, and their views of a game.
    Games,
    /// Bots' moves in a game with people.
    Bots,
    /// Importing and editing cards, one request at a time.
    Design,
}

/// In the order of [`Work`].
pub struct WorkQueues([WorkQueue; 8]);

struct WorkQueue {
    running: Arc<Semaphore>,
    waiting: Semaphore,
    /// For work that would otherwise fill the threads that the library's parallel code shares.
    pool: Option<Arc<ThreadPool>>,
}

impl WorkQueue {
    fn new(at_once: usize) -> Self {
        let (running, waiting) = (Arc::new(Semaphore::new(at_once)), Semaphore::new(limits::WAITING));
        Self { running, waiting, pool: None }
    }

    /// A queue that runs one request at a time, on threads of its own.
    fn with_pool(threads: usize) -> Result<Self, Faults> {
        let pool = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
        Ok(Self { pool: Some(Arc::new(pool.map_err(failure)?)), ..Self::new(1) })
    }
}

/// Lets long work find out that its client has gone.
#[derive(Clone, Default)]
pub struct Cancellation(Arc<AtomicBool>);

impl Cancellation {
    /// Ends the work if nobody waits for it. Call it from a progress report. It unwinds, as salsa's
    /// cancellation does, which also stops the work's other threads and prints nothing.
    pub fn stop_if_cancelled(&self) {
        if self.0.load(Ordering::Relaxed) {
            std::panic::resume_unwind(Box::new("the request was abandoned"));
        }
    }
}

/// hyper drops a request's future when its connection closes, and this with it.
struct CancelOnDrop(Cancellation);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.0.store(true, Ordering::Relaxed);
    }
}

impl WorkQueues {
    pub fn new() -> Result<Self, Faults> {
        let cores = std::thread::available_parallelism().map_or(2, usize::from).clamp(2, 8);
        Ok(Self([
            WorkQueue::new(4),
            WorkQueue::new(cores),
            WorkQueue::new(2),
            WorkQueue::with_pool(cores)?,
            WorkQueue::with_pool(cores - 1)?,
            WorkQueue::new(4),
            WorkQueue::new(cores),
            WorkQueue::new(1),
        ]))
    }

    /// Runs `work` when its turn comes. A request that is abandoned while it waits is never begun.
    pub async fn run<T: Send + 'static>(
        &self,
        kind: Work,
        work: impl FnOnce(&Cancellation) -> Reply<T> + Send + 'static,
    ) -> Reply<T> {
        let queue = &self.0[kind as usize];
        let busy =
            || Refusal::new(StatusCode::TOO_MANY_REQUESTS, "the server is busy: try again in a moment");
        let _place = queue.waiting.try_acquire().map_err(|_| busy())?;
        let turn = queue.running.clone().acquire_owned().await.map_err(|_| busy())?;
        let (pool, cancellation) = (queue.pool.clone(), Cancellation::default());
        let _cancel_on_drop = CancelOnDrop(cancellation.clone());
        let done = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            match pool {
                Some(pool) => pool.install(|| work(&cancellation)),
                None => work(&cancellation),
            }
        });
        done.await
            .map_err(|_| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "rout failed on this request"))?
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn abandoned_work_stops_and_lets_the_next_begin() {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
        let queues = Arc::new(WorkQueues::new().unwrap());
        let next = runtime.block_on(async {
            let (started, has_started) = tokio::sync::oneshot::channel();
            let endless = move |cancellation: &Cancellation| -> Reply<()> {
                started.send(()).unwrap();
                loop {
                    cancellation.stop_if_cancelled();
                    std::thread::yield_now();
                }
            };
            let shared = queues.clone();
            let request = tokio::spawn(async move { shared.run(Work::Print, endless).await });
            has_started.await.unwrap();
            request.abort();
            tokio::time::timeout(std::time::Duration::from_secs(60), queues.run(Work::Print, |_| Ok(7))).await
        });
        runtime.shutdown_background();
        assert_eq!(next.unwrap().unwrap(), 7);
    }
}
