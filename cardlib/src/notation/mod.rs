//! A game written down: an action as a line, a whole game as a log, and a table as a position, a snapshot or
//! a menu of the lines that could come next.
//!
//! The judge and the bots both write through this module. Reading a log is the judge's job.

mod draw;
mod line;
mod log;
mod menu;
mod offers;
mod position;
mod setup;
mod snapshot;
pub(crate) mod words;

#[cfg(test)]
pub(crate) use line::Numbers;
pub(crate) use line::{ORDINALS, Writer, check_players};
pub(crate) use log::{LogWriter, PlayerHeader, one_line};
pub use menu::Menu;
pub(crate) use menu::{Offer, Target, key};
pub(crate) use offers::MenuBuilder;
pub(crate) use position::renumbered;
pub use setup::{Position, PositionEdit, WrittenPosition};
pub(crate) use snapshot::Known;
pub use snapshot::Snapshot;
