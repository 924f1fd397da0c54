//! What judging a log leaves behind: its faults, and the reading that the verdict rests on.

use foldhash::HashMap;

use super::search::Reading;
use super::state::Handling;
use crate::card::text::footprint::Aspects;
use crate::game::Outcome;
use crate::report::Diagnostic;

/// The reading that the verdict rests on, from which the game can be shown.
#[derive(Debug, Clone, Default)]
pub(super) struct Record {
    pub reading: Reading,
    pub handling: HashMap<usize, Handling>,
    /// How many entries were judged.
    pub end: usize,
    /// Whether the header or some entry is at fault.
    pub has_fault: bool,
    /// How the game ended, if every legal reading agrees.
    pub outcome: Option<Outcome>,
    /// Whether judging took more steps than a search for a hint is given.
    pub was_long: bool,
    /// Whether the reading keeps only the ways for resources to lie in which little was lost to the cap.
    pub is_narrowed: bool,
}

impl Record {
    /// Whether the entries before this one can be read in several ways.
    pub fn is_one_of_several(&self, at: usize) -> bool {
        self.is_narrowed || self.reading.first().is_some_and(|&(fork, _)| fork < at)
    }
}

/// A fault of play.
pub(super) struct Finding {
    pub at: usize,
    pub diagnostic: Diagnostic,
    /// The aspects that unread text would have to affect to excuse the fault, in any reading.
    pub aspects: Aspects,
    /// Whether the lines before it can be read in several ways.
    pub had_forks: bool,
}
