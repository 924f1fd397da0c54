//! A game written down: an action as a line, a whole game as a log, and a table as a position or a snapshot.
//!
//! The judge and the bots both write through this module. Reading a log is the judge's job.

mod draw;
mod line;
mod log;
mod position;
mod setup;
mod snapshot;
pub(crate) mod words;

#[cfg(test)]
pub(crate) use line::Numbers;
pub(crate) use line::{ORDINALS, Writer};
pub(crate) use log::{LogWriter, PlayerHeader};
pub(crate) use position::renumbered;
pub use setup::{Position, PositionEdit, WrittenPosition};
pub(crate) use snapshot::Known;
pub use snapshot::Snapshot;
