//! Studying a deck: its figures, its tech tree, its odds, and how it differs from another.

mod copies;
mod diff;
mod odds;
mod stats;
mod tree;

pub use copies::Copies;
pub use diff::{Difference, FieldChange};
pub use odds::{Hand, Odds, TurnOdds};
pub use stats::{Bar, Stats, Upkeep};
pub use tree::{Branch, Route, WeakPoint};
