//! The table at one point of a log.

use crate::game::Seat;
use crate::judge::log::{Entry, Statement};
use crate::judge::record::Record;
use crate::judge::search::{Point, Search};
use crate::notation::{Known, Snapshot};

pub(in crate::judge) fn snapshot(search: &Search<'_>, record: &Record, here: &Point) -> Snapshot {
    let played = &search.script.entries[..here.at];
    let is_written = |entry: &&Entry<'_>| {
        !matches!(entry.statement, Statement::Bill { .. }) && !entry.statement.is_setup()
    };
    let known = |seat: Seat| {
        let (possible, unseen) = (&here.state.resources[seat.index()], &here.state.unseen[seat.index()]);
        Known {
            resources: possible.total(&search.diagram),
            on_buildings: possible.ranges(&search.diagram),
            hand: unseen.held(),
            in_hand: unseen.known(),
            deck: unseen.left(),
        }
    };
    let mut snapshot =
        here.state.ask(search, |evaluator| Snapshot::new(&evaluator, &search.script.log.names, known));
    snapshot.line = played.iter().rfind(is_written).map_or(0, |entry| entry.line.number);
    // A `turn` line that was skipped for a fault still counts.
    snapshot.turn = played.iter().filter(|entry| matches!(entry.statement, Statement::Turn { .. })).count();
    snapshot.one_of_several = record.reading.first().is_some_and(|&(at, _)| at < here.at);
    snapshot
}
