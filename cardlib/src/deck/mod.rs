//! Deck lists: reading them as people write them, checking, building and studying them.

pub(crate) mod chance;
mod check;
mod heading;
mod item;
mod list;
mod model;
pub(crate) mod reach;

pub use check::{Check, Size};
pub use model::Deck;
