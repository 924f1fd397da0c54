//! The game at some point of a log: its table, its trace, its position and what may come next.

mod board;
mod open_choices;
mod options;
mod position;
mod snapshot;
mod trace;

pub use board::Board;
pub(super) use board::{before_resolving, board, header_end};
pub use options::Choice;
pub(super) use options::options;
pub(super) use position::position;
pub(super) use snapshot::snapshot;
pub use trace::Happening;
pub(crate) use trace::Narrator;
pub(super) use trace::trace;

use super::log::Statement;
use super::replay::Replay;
use super::script::Script;
use super::search::Search;
use super::setup;
use super::state::GameState;
use crate::game::{Evaluator, Exact};
use crate::judge::record::Record;
use crate::report::Diagnostic;

/// A point in a log.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Moment {
    /// Just after this line, counted from 1.
    Line(u32),
    /// The end of this turn, counted from 1 through the log.
    Turn(u32),
    /// Where the log ends.
    End,
}

impl Moment {
    /// How many entries lie before this moment.
    pub(super) fn entries(self, script: &Script<'_>, record: &Record) -> Result<usize, Diagnostic> {
        let entries = script.entries;
        let end = match self {
            Self::End => entries.len(),
            // An unwritten manage step has its turn's line number, but is paid only when a later line reaches
            // it.
            Self::Line(line) => {
                let is_before = |entry: &super::log::Entry<'_>| {
                    entry.statement.is_setup()
                        || entry.line.number <= line && !matches!(entry.statement, Statement::Bill { .. })
                };
                entries.iter().rposition(is_before).map_or(0, |last| last + 1)
            }
            Self::Turn(turn) if turn > script.log.turns => {
                let has = crate::report::words::count(script.log.turns, "turn");
                return Err(Diagnostic::error(format!("there is no turn {turn}: the log has {has}")));
            }
            Self::Turn(turn) => {
                let mut turns =
                    (0..entries.len()).filter(|&at| matches!(entries[at].statement, Statement::Turn { .. }));
                turns.nth(turn as usize).unwrap_or(entries.len())
            }
        };
        Ok(end.min(record.end))
    }
}

/// Replays the recorded reading up to an entry, and calls a function with the result.
pub(super) fn replay<T>(
    script: &Script<'_>,
    record: &Record,
    end: usize,
    with: impl FnOnce(&mut Search<'_>, &mut Replay) -> T,
) -> T {
    let mut search = Search::new(script, 1);
    search.handling = record.handling.clone();
    if !record.is_narrowed {
        search.stop_narrowing();
    }
    search.borrow_steps();
    let mut replay = Replay::new(setup::open(&mut search).0);
    replay.play_to(end, &record.reading, &mut search);
    with(&mut search, &mut replay)
}

impl GameState {
    /// Calls a function with an evaluator, for which each building holds the least that it can.
    pub(in crate::judge) fn ask<T>(
        &self,
        search: &Search<'_>,
        question: impl FnOnce(Evaluator<'_>) -> T,
    ) -> T {
        let (piles, mut held): (Vec<_>, _) =
            (self.resources.iter().map(|possible| possible.least(&search.diagram)).collect(), [0; 6]);
        held.iter_mut().zip(&self.unseen).for_each(|(held, unseen)| *held = unseen.held());
        question(Evaluator::new(&search.script.rules, &self.table, &Exact { piles: &piles, held }))
    }
}
