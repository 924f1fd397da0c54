//! Telling the caller how far a job has come.

use std::sync::atomic::{AtomicUsize, Ordering};

type Report<'a> = &'a (dyn Fn(&'static str, usize, usize) + Sync);

#[derive(Clone, Copy, Default)]
pub(super) struct Progress<'a>(pub Option<Report<'a>>);

pub(super) struct Stage<'a> {
    progress: Progress<'a>,
    what: &'static str,
    done: AtomicUsize,
    total: usize,
}

impl<'a> Progress<'a> {
    pub fn stage(self, what: &'static str, total: usize) -> Stage<'a> {
        Stage { progress: self, what, done: AtomicUsize::new(0), total }
    }
}

impl Stage<'_> {
    pub fn step(&self) {
        if let Some(report) = self.progress.0 {
            report(self.what, self.done.fetch_add(1, Ordering::Relaxed) + 1, self.total);
        }
    }
}
