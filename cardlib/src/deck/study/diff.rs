//! Two lists compared, or one list with two sets of cards.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;

use crate::card::{Card, CardSet, Kind};
use crate::deck::model::{Deck, Listed};
use crate::input::key;

/// What differs about one card between two decks.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// Its latest name.
    pub name: String,
    /// Its deck, if that is known.
    pub kind: Option<Kind>,
    /// Its copies in the first deck.
    pub before: u32,
    /// Its copies in the second.
    pub after: u32,
    /// What changed on the card itself, if both decks hold it.
    pub fields: Vec<FieldChange>,
}

/// One field of a card, in two sets of cards. The field `card` says that one of them lacks the card.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FieldChange {
    /// Its name in a card file.
    pub field: &'static str,
    /// Its value with the first deck.
    pub before: String,
    /// Its value with the second.
    pub after: String,
}

/// The fields that bear on play.
const FIELDS: [&str; 13] = [
    "name", "kind", "faction", "cost", "damage", "speed", "energy", "tier", "grants", "text", "emblem",
    "traits", "plays_as",
];

impl Deck {
    /// What differs in `other`, units first. A renamed card is the same card.
    pub fn diff(&self, cards: &CardSet, other: &Self, other_cards: &CardSet) -> Vec<Difference> {
        let mut pairs = BTreeMap::<_, [Option<Listed<'_>>; 2]>::new();
        for (side, listing) in [self.listing(cards), other.listing(other_cards)].into_iter().enumerate() {
            for line in listing {
                // Either set may be the later one, which knows both of a card's names.
                let latest = |name, set: &'_ CardSet| set.id(name).map(|id| set[id].name.clone());
                let name = latest(line.name, other_cards).unwrap_or_else(|| line.name.to_owned());
                let name = cards.id(&name).map_or(name, |id| cards[id].name.clone());
                let slot = &mut pairs.entry(key(&name)).or_default()[side];
                *slot = Some(Listed { count: line.count + slot.map_or(0, |earlier| earlier.count), ..line });
            }
        }
        let difference = |[before, after]: [Option<Listed<'_>>; 2]| {
            let latest = after.or(before)?;
            let fields =
                before.zip(after).map(|(before, after)| fields(before.card, after.card)).unwrap_or_default();
            let kind = latest.kind.or(before.and_then(|line| line.kind));
            let [before, after] = [before, after].map(|line| line.map_or(0, |line| line.count));
            (before != after || !fields.is_empty()).then(|| Difference {
                name: latest.name.into(),
                kind,
                before,
                after,
                fields,
            })
        };
        let mut differences: Vec<_> = pairs.into_values().filter_map(difference).collect();
        differences.sort_by_cached_key(|found| (found.kind.is_none(), found.kind, key(&found.name)));
        differences
    }
}

fn fields(before: Option<&Card>, after: Option<&Card>) -> Vec<FieldChange> {
    let changed = |change: &FieldChange| change.before != change.after;
    if before.is_none() || after.is_none() {
        let [before, after] =
            [before, after].map(|card| if card.is_some() { "known" } else { "unknown" }.into());
        return [FieldChange { field: "card", before, after }].into_iter().filter(changed).collect();
    }
    let [before, after] = [before, after].map(|card| serde_json::json!(card));
    let change = |field| FieldChange { field, before: words(&before[field]), after: words(&after[field]) };
    FIELDS.into_iter().map(change).filter(changed).collect()
}

fn words(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(words).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    }
}
