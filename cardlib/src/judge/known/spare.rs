//! Keeping a [`Diagram`] from one pass over a log to the next, and from a log to the same one with more lines.
//!
//! Nearly all the work on a sparse log is in its diagram, whose results hold whichever log asked for them.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Diagram;
use crate::input::limits::RESOURCE_STEPS;

/// The most logs whose diagrams are kept, and the most work in them all, which bounds their memory.
const KEPT_LOGS: usize = 8;
const KEPT_WORK: u64 = RESOURCE_STEPS * 3 / 2;

/// Each with its log's text, the latest last.
static KEPT: Mutex<Vec<(String, Diagram)>> = Mutex::new(Vec::new());

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One log's diagram, while no search is using it.
#[derive(Debug, Default)]
pub(in crate::judge) struct SpareDiagram {
    diagram: Mutex<Option<Diagram>>,
    /// The log's text, if the diagram is to outlast it.
    text: Option<String>,
}

impl SpareDiagram {
    /// Starts with the diagram of a recent log that began as this one does, and is kept in its turn.
    pub fn remembered(text: &str) -> Self {
        let is_like = |(old, _): &(String, _)| text.as_bytes().starts_with(&old.as_bytes()[..old.len() / 2]);
        let mut kept = lock(&KEPT);
        let diagram = kept.iter().rposition(is_like).map(|at| kept.remove(at).1);
        Self { diagram: Mutex::new(diagram), text: Some(text.into()) }
    }

    /// The work that has gone into it.
    pub fn work(&self) -> u64 {
        lock(&self.diagram).as_ref().map_or(0, |diagram| diagram.work)
    }

    pub fn take(&self) -> Diagram {
        lock(&self.diagram).take().unwrap_or_default()
    }

    /// Of two that were in use at once, the fuller is kept.
    pub fn put_back(&self, diagram: Diagram) {
        if diagram.work > self.work() {
            *lock(&self.diagram) = Some(diagram);
        }
    }
}

impl Drop for SpareDiagram {
    fn drop(&mut self) {
        let Some(text) = self.text.take().filter(|_| (1..=RESOURCE_STEPS).contains(&self.work())) else {
            return;
        };
        let mut kept = lock(&KEPT);
        kept.push((text, self.take()));
        while kept.len() > KEPT_LOGS || kept.iter().map(|(_, diagram)| diagram.work).sum::<u64>() > KEPT_WORK
        {
            kept.remove(0);
        }
    }
}
