//! A card with its count, as the figures list it.

use serde::Serialize;

use crate::card::{CardId, CardSet};

/// Some copies of a card.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Copies {
    /// The card's name.
    pub name: String,
    /// How many.
    pub count: u32,
}

impl Copies {
    pub(super) fn of((id, count): (CardId, u32), cards: &CardSet) -> Self {
        Self { name: cards[id].name.clone(), count }
    }
}

impl std::fmt::Display for Copies {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.count, self.name)
    }
}
