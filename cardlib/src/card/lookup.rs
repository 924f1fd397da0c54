//! Finding cards by the start of their names, as they are typed.

use super::{Card, CardSet};
use crate::input::{key, loose_key, nearest};

impl CardSet {
    /// The card that has just this name now. Unlike [`CardSet::find`], it follows no former name.
    pub fn named(&self, name: &str) -> Option<&Card> {
        self.id(name).map(|id| &self[id]).filter(|card| key(&card.name) == key(name))
    }

    /// The cards whose names hold what was typed: the whole name, then its start, then the starts of its words,
    /// then any part of it. With a `faction`, a card of another is found only by its whole name, and only if
    /// nothing else is.
    pub fn matching(&self, typed: &str, faction: Option<&str>) -> Vec<&Card> {
        let (whole, typed, faction) = (self.id(typed), loose_key(typed), faction.map(key));
        let words =
            |name: &str| Vec::from_iter(name.split(|c: char| !c.is_alphanumeric()).map(str::to_owned));
        let rank = |card: &Card| {
            let name = loose_key(&card.name);
            let begins_words =
                || words(&typed).iter().all(|start| words(&name).iter().any(|word| word.starts_with(start)));
            [name.starts_with(&typed), begins_words(), name.contains(&typed)].iter().position(|&holds| holds)
        };
        let is_own = |card: &Card| faction.as_ref().is_none_or(|faction| key(&card.faction) == *faction);
        let others = self.ids().filter(|&id| Some(id) != whole && is_own(&self[id]) && !typed.is_empty());
        let mut ranked: Vec<_> = others.filter_map(|id| Some((rank(&self[id])?, &self[id]))).collect();
        ranked.sort_by_key(|&(rank, card)| (rank, card.name.len()));
        let whole = whole.map(|id| &self[id]).filter(|card| is_own(card) || ranked.is_empty());
        whole.into_iter().chain(ranked.into_iter().map(|(_, card)| card)).collect()
    }

    /// The cards whose names `typed` may be a typo for.
    pub fn near(&self, typed: &str) -> Vec<&Card> {
        let names = nearest(typed, self.cards().iter().map(|card| &*card.name));
        names.into_iter().filter_map(|name| self.named(name)).collect()
    }
}
