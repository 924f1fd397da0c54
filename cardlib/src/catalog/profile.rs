//! All that is known of one card.

use serde::Serialize;

use super::FieldChange;
use crate::card::text::KEYWORDS;
use crate::card::{Card, CardId, CardSet};
use crate::report::{Diagnostic, Faults};

/// A card, with what the judge makes of it and how it came to be as it is.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Profile {
    /// The card.
    #[serde(flatten)]
    pub card: Card,
    /// The rulebook's keywords in its text.
    pub keywords: Vec<&'static str>,
    /// What the judge runs, clause by clause, in the standard wording.
    pub read_as: Vec<String>,
    /// The sentences that the judge cannot run.
    pub free_text: Vec<String>,
    /// Its versions, oldest first. Only a stored catalogue has any.
    pub history: Vec<Version>,
    /// Such as that it was found under an old name.
    pub notes: Vec<Diagnostic>,
    #[serde(skip)]
    pub(super) id: CardId,
}

/// One step in a card's history.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Version {
    /// The import that brought it.
    pub revision: u32,
    /// When that was, as in `2026-03-01T18:30:00Z`.
    pub imported: String,
    /// How it differs from the version before. Empty for the first, and for a retired card that came back
    /// unchanged.
    pub changes: Vec<FieldChange>,
}

impl Profile {
    /// The card with this name, or that once had it.
    ///
    /// # Errors
    /// If there is none. The fault suggests near misses.
    pub fn of(cards: &CardSet, name: &str) -> Result<Self, Faults> {
        let id = cards.id(name).ok_or_else(|| cards.unknown(name))?;
        let (text, notes) = (cards.text(id), cards.renamed(name, id).into_iter().collect());
        let keywords =
            KEYWORDS.into_iter().filter(|known| text.keywords.iter().any(|own| own == known)).collect();
        let (read_as, free_text) =
            (text.read_as(), text.unread.iter().map(|unread| unread.written.clone()).collect());
        Ok(Self { card: cards[id].clone(), keywords, read_as, free_text, history: Vec::new(), notes, id })
    }
}
