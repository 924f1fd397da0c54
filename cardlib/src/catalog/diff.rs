//! What changed between two sets of cards, field by field.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use serde::Serialize;

use crate::card::file::field::{CARD_FIELDS, CardField, FieldValue};
use crate::card::{Asset, Card, CardSet, Faction, Keyword};
use crate::input::key;

/// The differences between an older set of cards and a newer one.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Diff {
    /// The names of the cards that only the newer has.
    pub added: Vec<String>,
    /// The cards that both have, but not alike. A renamed card is one of these.
    pub changed: Vec<Change>,
    /// The names of the cards that only the older has.
    pub retired: Vec<String>,
    /// The factions whose colour or symbol differs.
    pub factions: Vec<Change>,
    /// The keywords that differ, or that only one of the two has.
    pub keywords: Vec<Change>,
}

/// How one card, faction or keyword changed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Difference"))]
#[non_exhaustive]
pub struct Change {
    /// Its newer name.
    pub name: String,
    /// The fields that differ.
    pub fields: Vec<FieldChange>,
}

/// A field with its older and newer values.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct FieldChange {
    field: String,
    from: FieldValue,
    to: FieldValue,
}

impl FieldChange {
    /// The field, as card files name it. A designer's own is like `extra.artist`.
    pub fn field(&self) -> &str {
        &self.field
    }

    /// The older value and the newer, as text. Either may be empty.
    pub fn values(&self) -> [String; 2] {
        [&self.from, &self.to].map(|value| match value {
            FieldValue::Number(number) => number.to_string(),
            FieldValue::Text(text) => text.clone(),
            FieldValue::List(items) => items.join("; "),
        })
    }

    fn of(field: &str, [from, to]: [FieldValue; 2]) -> Option<Self> {
        (from != to).then(|| Self { field: field.to_owned(), from, to })
    }

    fn of_text(field: &str, values: [Option<&str>; 2]) -> Option<Self> {
        Self::of(field, values.map(|text| FieldValue::Text(text.unwrap_or_default().to_owned())))
    }

    /// A picture that was redrawn under the same name shows the start of its digest.
    fn of_picture(field: &str, pictures: [Option<&Asset>; 2]) -> Option<Self> {
        let with_digest = |picture: &Asset| {
            FieldValue::Text(format!("{} ({:.6})", picture.name(), picture.digest().unwrap_or_default()))
        };
        match pictures {
            [Some(old), Some(new)] if old.name() == new.name() => {
                Self::of(field, [old, new].map(with_digest))
            }
            _ => Self::of_text(field, pictures.map(|picture| picture.map(Asset::name))),
        }
    }
}

impl Change {
    /// Its older name.
    pub fn old_name(&self) -> String {
        let renamed = self.fields.iter().find(|change| change.field == "name");
        renamed.map_or_else(|| self.name.clone(), |change| change.values()[0].clone())
    }

    pub(super) fn between(old: &Card, new: &Card) -> Self {
        let own = CARD_FIELDS.into_iter().filter_map(|(name, field)| match field {
            CardField::Art => FieldChange::of_picture(name, [old, new].map(|card| card.art.as_ref())),
            _ => FieldChange::of(name, [old, new].map(|card| field.of(card))),
        });
        let keys: BTreeSet<_> = old.extra.keys().chain(new.extra.keys()).collect();
        let extra = keys.into_iter().filter_map(|key| {
            FieldChange::of_text(
                &format!("extra.{key}"),
                [old, new].map(|card| card.extra.get(key).map(String::as_str)),
            )
        });
        Self { name: new.name.clone(), fields: own.chain(extra).collect() }
    }

    pub(super) fn of_factions(old: &[Faction], new: &[Faction]) -> Vec<Self> {
        let change = |pair: [Option<&Faction>; 2]| {
            let fields = [
                FieldChange::of_text("name", pair.map(|faction| Some(&*faction?.name)))
                    .filter(|_| !pair.contains(&None)),
                FieldChange::of_text("color", pair.map(|faction| faction?.color.as_deref())),
                FieldChange::of_picture("symbol", pair.map(|faction| faction?.symbol.as_ref())),
            ];
            let fields: Vec<_> = fields.into_iter().flatten().collect();
            Some(Self { name: pair[1].or(pair[0])?.name.clone(), fields })
                .filter(|change| !change.fields.is_empty())
        };
        paired(old, new, |faction| key(&faction.name)).filter_map(change).collect()
    }

    pub(super) fn of_keywords(old: &[Keyword], new: &[Keyword]) -> Vec<Self> {
        let change = |pair: [Option<&Keyword>; 2]| {
            let fields = [
                FieldChange::of_text("name", pair.map(|keyword| Some(&*keyword?.name)))
                    .filter(|_| !pair.contains(&None)),
                FieldChange::of_text("means", pair.map(|keyword| Some(&*keyword?.means))),
                FieldChange::of_text("reminder", pair.map(|keyword| Some(&*keyword?.reminder))),
            ];
            Some(Self {
                name: pair[1].or(pair[0])?.name.clone(),
                fields: fields.into_iter().flatten().collect(),
            })
        };
        paired(old, new, Keyword::key).filter(|[old, new]| old != new).filter_map(change).collect()
    }
}

/// The old and the new item with each key, in the order of the keys.
fn paired<'a, T>(
    old: &'a [T],
    new: &'a [T],
    key: fn(&T) -> String,
) -> impl Iterator<Item = [Option<&'a T>; 2]> {
    let mut pairs = BTreeMap::<_, [Option<&T>; 2]>::new();
    for (side, items) in [old, new].into_iter().enumerate() {
        items.iter().for_each(|item| pairs.entry(key(item)).or_default()[side] = Some(item));
    }
    pairs.into_values()
}

impl Diff {
    /// Compares two sets. A card is the same card if it has the same name, or once had it.
    pub fn between(old: &CardSet, new: &CardSet) -> Self {
        let (olds, news) = (old.cards(), new.cards());
        let earlier = counterparts(olds, news);
        let is_kept = claimed(olds, &earlier);
        let mut diff = Self {
            factions: Change::of_factions(old.factions(), new.factions()),
            keywords: Change::of_keywords(old.keywords(), new.keywords()),
            ..Self::default()
        };
        for (card, earlier) in news.iter().zip(earlier) {
            match earlier.map(|at| &olds[at]) {
                Some(old) if old == card => {}
                Some(old) => diff.changed.push(Change::between(old, card)),
                None => diff.added.push(card.name.clone()),
            }
        }
        diff.retired =
            olds.iter().zip(is_kept).filter(|(_, kept)| !kept).map(|(card, _)| card.name.clone()).collect();
        diff
    }

    /// Whether the two sets are alike.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// For each new card, the position of the old one with its name or, failing that, a former name.
pub(super) fn predecessors(old: &[Card], new: &[Card]) -> Vec<Option<usize>> {
    let mut unclaimed: HashMap<_, _> =
        old.iter().enumerate().map(|(at, card)| (key(&card.name), at)).collect();
    let mut claim = |name: &String| if unclaimed.is_empty() { None } else { unclaimed.remove(&key(name)) };
    let mut earlier: Vec<_> = new.iter().map(|card| claim(&card.name)).collect();
    for (card, earlier) in new.iter().zip(&mut earlier).filter(|(_, earlier)| earlier.is_none()) {
        *earlier = card.formerly.iter().find_map(&mut claim);
    }
    earlier
}

/// Like [`predecessors`], for two whole sets: a rename that is undone is also followed.
pub(super) fn counterparts(old: &[Card], new: &[Card]) -> Vec<Option<usize>> {
    let mut earlier = predecessors(old, new);
    let is_kept = claimed(old, &earlier);
    if is_kept.contains(&false) {
        for (at, later) in predecessors(new, old).into_iter().enumerate().filter(|&(at, _)| !is_kept[at]) {
            later.into_iter().for_each(|later| earlier[later] = earlier[later].or(Some(at)));
        }
    }
    earlier
}

fn claimed(old: &[Card], earlier: &[Option<usize>]) -> Vec<bool> {
    let mut claimed = vec![false; old.len()];
    earlier.iter().flatten().for_each(|&at| claimed[at] = true);
    claimed
}
