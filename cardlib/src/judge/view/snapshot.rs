//! The table at one point of a log.

use crate::judge::log::{Entry, Statement};
use crate::judge::record::Record;
use crate::judge::search::{Point, Search};
use crate::notation::Snapshot;

pub(in crate::judge) fn snapshot(search: &Search<'_>, record: &Record, here: &Point) -> Snapshot {
    let played = &search.script.entries[..here.at];
    let is_written = |entry: &&Entry<'_>| {
        !matches!(entry.statement, Statement::Bill { .. }) && !entry.statement.is_setup()
    };
    let known = |seat| here.state.known(seat, &search.diagram);
    let mut snapshot =
        here.state.ask(search, |evaluator| Snapshot::new(&evaluator, &search.script.log.names, known));
    snapshot.line = played.iter().rfind(is_written).map_or(0, |entry| entry.line.number);
    // A `turn` line that was skipped for a fault still counts.
    snapshot.turn = played.iter().filter(|entry| matches!(entry.statement, Statement::Turn { .. })).count();
    snapshot.one_of_several = record.is_one_of_several(here.at);
    snapshot
}
