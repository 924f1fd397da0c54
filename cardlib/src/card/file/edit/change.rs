//! One change to a card file.

use std::collections::BTreeSet;

use crate::card::Card;
use crate::card::file::field::{CARD_FIELDS, CardField};

/// What to do with one card of a file.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum CardChange {
    /// Adds this card.
    Add(Card),
    /// Puts a card in the place of the one with this name.
    Replace(String, Card),
    /// Takes out the card with this name.
    Remove(String),
}

/// A change as the old card's position in its file, and the new card.
pub(super) type Located<'a> = (Option<usize>, Option<&'a Card>);

impl CardChange {
    /// The name of the card that goes, or is changed.
    pub fn old_name(&self) -> Option<&str> {
        match self {
            Self::Add(_) => None,
            Self::Replace(name, _) | Self::Remove(name) => Some(name),
        }
    }

    /// The card as it will be.
    pub fn new_card(&self) -> Option<&Card> {
        match self {
            Self::Add(card) | Self::Replace(_, card) => Some(card),
            Self::Remove(_) => None,
        }
    }
}

/// The fields that differ. For a new card, that is all of them.
pub(super) fn changed_fields(old: Option<&Card>, new: &Card) -> Vec<CardField> {
    let fields = CARD_FIELDS.into_iter().map(|(_, field)| field);
    fields.filter(|field| old.is_none_or(|old| field.of(old) != field.of(new))).collect()
}

/// The extra fields that differ, each with its new text, which is empty if it goes.
pub(super) fn changed_extras<'a>(old: Option<&'a Card>, new: &'a Card) -> Vec<(&'a str, &'a str)> {
    let names: BTreeSet<_> = old.into_iter().chain([new]).flat_map(|card| card.extra.keys()).collect();
    let differs = |name: &&String| old.and_then(|old| old.extra.get(*name)) != new.extra.get(*name);
    names
        .into_iter()
        .filter(differs)
        .map(|name| (&**name, new.extra.get(name).map_or("", String::as_str)))
        .collect()
}
