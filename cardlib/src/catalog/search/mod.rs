//! Answering a query from an index.

mod index;
mod memory;
mod rank;
mod reword;
mod select;
mod suggest;

use std::sync::Arc;

use foldhash::HashSet;
pub(super) use index::{Index, IndexField, Tag, name_order};
use memory::{Dictionaries, InMemory};
pub use rank::{Listing, Sort};
use select::Selector;

use super::Query;
use super::query::Test;
use crate::card::{Card, CardId, CardSet, Keyword};
use crate::input::{key, loose_key};
use crate::report::{Diagnostic, Faults};

/// A search of cards in memory. Keep it for the next query: its index is built once.
#[derive(Debug)]
pub struct Finder {
    cards: Arc<CardSet>,
    dictionaries: Dictionaries,
}

/// The result of a search.
#[derive(Debug, Clone, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Found {
    /// How many cards match, listed or not.
    pub total: usize,
    /// Those that the [`Listing`] asked for.
    pub cards: Vec<Card>,
    /// The keywords that the set declares, without which its cards' wording may not be readable.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub keywords: Vec<Keyword>,
    /// If nothing matches: queries near to the one typed that do find something.
    pub suggestions: Vec<String>,
    /// Such as that a card was found under an old name.
    pub notes: Vec<Diagnostic>,
    /// The query as it was read, for [`Query::marks`].
    #[serde(skip)]
    pub query: Query,
}

impl Finder {
    /// Prepares to search these cards.
    pub fn new(cards: impl Into<Arc<CardSet>>) -> Self {
        let cards = cards.into();
        Self { dictionaries: Dictionaries::new(cards.cards()), cards }
    }

    /// The cards that it searches.
    pub fn cards(&self) -> &Arc<CardSet> {
        &self.cards
    }

    /// Finds the cards for a typed query. A card's own name always finds it, and it comes first.
    ///
    /// # Errors
    /// If the query is malformed.
    pub fn search(&self, query: &str, listing: Listing) -> Result<Found, Faults> {
        let cards = self.cards.cards();
        let card = |&number: &u32| cards[self.dictionaries.order[number as usize] as usize].clone();
        let found =
            search(&InMemory(&self.dictionaries, cards, self.cards.keywords()), query, listing, |numbers| {
                Ok(numbers.iter().map(card).collect())
            })?;
        Ok(Found { keywords: self.cards.keywords().to_vec(), ..found })
    }
}

impl Query {
    /// The cards of a set that it finds. For many queries, use a [`Finder`].
    pub(crate) fn found_in(&self, set: &CardSet) -> HashSet<CardId> {
        let dictionaries = Dictionaries::new(set.cards());
        let found = Selector(&InMemory(&dictionaries, set.cards(), set.keywords())).found(self);
        found.ones().map(|number| CardId(dictionaries.order[number])).collect()
    }
}

/// The number of the card that has just this name.
pub(super) fn card_named(index: &dyn Index, name: &str) -> Option<u32> {
    Selector(index).tagged(Tag::Name, [key(name)]).minimum().map(|card| card as u32)
}

/// Searches any index. `fetch` turns its numbers into cards.
pub(super) fn search(
    index: &dyn Index,
    text: &str,
    listing: Listing,
    fetch: impl Fn(&[u32]) -> Result<Vec<Card>, Faults>,
) -> Result<Found, Faults> {
    let selector = Selector(index);
    let query = match selector.parse(text) {
        Err(_) if !selector.named(text).is_clear() => Query::only_a_name(text),
        parsed => parsed?,
    };
    let is_unknown = |(name, _): &&(String, Diagnostic)| selector.tagged(Tag::Keyword, [name]).is_clear();
    if let Some((_, fault)) = query.own_keywords.iter().find(is_unknown) {
        return Err(fault.clone().into());
    }
    let found = selector.found(&query);
    let mut suggestions = Vec::new();
    if found.is_clear() {
        let names = fetch(&selector.near_names(&query))?;
        if let Some(fault_if_empty) = query.fault_if_empty.clone().filter(|_| names.is_empty()) {
            return Err(fault_if_empty.into());
        }
        suggestions.extend(names.into_iter().map(|card| card.name));
        let is_new = |text: &String| suggestions.iter().all(|name| loose_key(name) != loose_key(text));
        suggestions.extend(selector.respelt(&query).filter(is_new));
    }
    let cards = fetch(&selector.list(&query, &found, listing))?;
    let mut notes = renamings(&query, &cards);
    notes.extend(selector.rewording(&query, &found));
    Ok(Found { total: found.count_ones(..), cards, keywords: Vec::new(), suggestions, notes, query })
}

fn renamings(query: &Query, cards: &[Card]) -> Vec<Diagnostic> {
    let named = query
        .wanted()
        .into_iter()
        .filter_map(|test| if let Test::Named(name) = test { Some(name) } else { None });
    let typed: Vec<_> = named.chain([&query.text]).map(|name| loose_key(name)).collect();
    let note = |card: &Card| {
        let old = card.formerly.iter().find(|old| typed.contains(&loose_key(old)))?;
        Some(Diagnostic::note(format!("`{old}` is now called {}", card.name)))
    };
    cards.iter().filter_map(note).collect()
}
