//! The partly known forms of resources and hidden cards, which the judge gives the engine.
//!
//! Each stands for every possibility at once, so an unwritten payment or draw does not branch the search.

mod diagram;
mod purse;
mod unseen;
mod way;

pub(super) use diagram::Diagram;
pub(super) use purse::{Ledger, Purse};
pub(super) use unseen::{Screen, Unseen};
