//! The rules engine of the card game: a table and a fully specified action in, and either a new
//! table with events or a violation out.
//!
//! It reaches resources, hidden cards and choices only through [`Resources`], [`Hands`] and [`Choices`].
//! [`Game`] gives it their exact forms, for play. The judge gives it partly known ones.

mod ability;
mod action;
mod choice;
mod clash;
mod context;
mod damage;
mod departed;
mod effects;
mod evaluate;
mod event;
mod exact;
mod hands;
mod leave;
mod legal;
mod maintenance;
mod marks;
mod micro;
mod order;
mod piece;
mod place;
mod play;
mod printed;
mod question;
#[cfg(test)]
pub(crate) mod random;
mod record;
mod recycling;
mod resources;
mod rules;
mod secrets;
mod steps;
mod table;
#[cfg(test)]
mod tests;
mod timing;
mod triggers;
mod turn;
mod unfinished;
mod violation;

pub(crate) use action::{Action, Arrival, Cycled, Dropped, Verb};
pub(crate) use choice::Choice;
pub(crate) use evaluate::{Assumed, Bindings, Counts, Dues, Evaluator, Exact, Term, Terms};
pub(crate) use event::{Event, Fate};
pub(crate) use exact::{Game, Opening};
pub(crate) use hands::{Dealt, Hands, Missing};
pub(crate) use legal::candidates;
pub(crate) use maintenance::CYCLE_LIMIT;
pub(crate) use marks::{Expiry, Happened, Holder, Mark, Marking, Past};
pub(crate) use order::{Order, Phase, Request};
pub(crate) use piece::{Act, Cards, Did, Piece, PieceId, Pieces, Role, Shares};
pub(crate) use place::{Seat, Side, Space};
pub(crate) use play::Play;
pub(crate) use printed::Printed;
pub(crate) use question::{Choices, Details, Occasion, Question};
pub(crate) use record::{Recorded, Settled};
pub(crate) use resources::{EFFICIENT, Piles, Resources, Yield};
pub(crate) use rules::Rules;
pub(crate) use table::{Player, Table};
pub(crate) use turn::{Outcome, Step, Turn};
pub(crate) use violation::Violation;
