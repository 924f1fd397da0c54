//! The rules engine of the card game: a table and a fully specified action in, and either a new
//! table with events or a violation out.
//!
//! It reaches resources and hidden cards only through [`Resources`] and [`Hands`]. [`Game`] gives it
//! their exact forms, for play. The judge gives it partly known ones.

mod ability;
mod action;
mod clash;
mod event;
mod exact;
mod hands;
mod leave;
mod legal;
mod maintenance;
mod micro;
mod play;
mod printed;
#[cfg(test)]
pub(crate) mod random;
mod resources;
mod stats;
mod table;
mod turn;
mod violation;

pub(crate) use action::{Action, Arrival, Cards, Cycled, Dropped, Pieces, Shares, Verb};
pub(crate) use event::{Event, Fate};
pub(crate) use exact::{Game, Opening};
pub(crate) use hands::{Dealt, Hands, Missing};
pub(crate) use legal::candidates;
pub(crate) use maintenance::CYCLE_LIMIT;
pub(crate) use play::{Play, Rules};
pub(crate) use printed::Topic;
pub(crate) use resources::{EFFICIENT, Piles, Resources, Yield};
pub(crate) use table::{Act, Piece, PieceId, Role, Seat, Side, Space, Table};
pub(crate) use turn::{Outcome, Step};
pub(crate) use violation::Violation;
