//! Cards, factions and keywords as they are stored.
//!
//! A revision's hash is taken over this JSON, and decks and logs quote that hash. So a new field must
//! be left out when it is empty, and the others must stay as they are.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::card::asset::{Content, PictureStore};
use crate::card::{Asset, Card, CardSet, Faction, Keyword, Kind};

/// Gives the digest of a picture.
pub(super) type Digests<'a> = &'a dyn Fn(&Asset) -> String;

#[derive(Serialize, Deserialize)]
struct Picture {
    name: String,
    digest: String,
}

impl Picture {
    fn of(asset: Option<&Asset>, digests: Digests<'_>) -> Option<Self> {
        asset.map(|asset| Self { name: asset.name.clone(), digest: digests(asset) })
    }

    fn into_asset(self, store: &Arc<dyn PictureStore>) -> Asset {
        Asset { name: self.name, content: Content::Stored(store.clone(), self.digest.into()) }
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct CardRecord<'a> {
    name: Cow<'a, str>,
    kind: Cow<'a, str>,
    faction: Cow<'a, str>,
    /// Cost, damage, speed and energy.
    numbers: [u8; 4],
    #[serde(skip_serializing_if = "Option::is_none")]
    tier: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    grants: Vec<String>,
    #[serde(skip_serializing_if = "str::is_empty")]
    text: Cow<'a, str>,
    #[serde(skip_serializing_if = "str::is_empty")]
    flavor: Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    art: Option<Picture>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    formerly: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    rulings: Vec<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    extra: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    emblem: Option<String>,
    #[serde(skip_serializing_if = "str::is_empty")]
    plays_as: Cow<'a, str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    traits: Vec<String>,
}

fn kind_name(kind: Kind) -> &'static str {
    match kind {
        Kind::Unit => "unit",
        Kind::Building => "building",
        Kind::Faction => "faction",
    }
}

impl<'a> CardRecord<'a> {
    pub fn of(card: &'a Card, digests: Digests<'_>) -> Self {
        Self {
            name: card.name.as_str().into(),
            kind: kind_name(card.kind).into(),
            faction: card.faction.as_str().into(),
            numbers: [card.cost, card.damage, card.speed, card.energy],
            tier: card.tier.map(|tier| tier.to_string()),
            grants: card.grants.iter().map(ToString::to_string).collect(),
            text: card.text.as_str().into(),
            flavor: card.flavor.as_str().into(),
            art: Picture::of(card.art.as_ref(), digests),
            formerly: card.formerly.clone(),
            rulings: card.rulings.clone(),
            extra: card.extra.clone(),
            emblem: card.emblem.clone(),
            plays_as: card.plays_as.as_str().into(),
            traits: card.traits.clone(),
        }
    }

    /// `None` if the record is damaged.
    pub fn into_card(self, store: &Arc<dyn PictureStore>) -> Option<Card> {
        let [cost, damage, speed, energy] = self.numbers;
        Some(Card {
            name: self.name.into_owned(),
            kind: Kind::ALL.into_iter().find(|&kind| kind_name(kind) == self.kind)?,
            faction: self.faction.into_owned(),
            cost,
            damage,
            speed,
            energy,
            tier: self.tier.map(|tier| tier.parse()).transpose().ok()?,
            grants: self.grants.iter().map(|grant| grant.parse().ok()).collect::<Option<_>>()?,
            text: self.text.into_owned(),
            flavor: self.flavor.into_owned(),
            art: self.art.map(|art| art.into_asset(store)),
            formerly: self.formerly,
            rulings: self.rulings,
            extra: self.extra,
            emblem: self.emblem,
            plays_as: self.plays_as.into_owned(),
            traits: self.traits,
        })
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct FactionRecord {
    name: String,
    color: Option<String>,
    symbol: Option<Picture>,
}

impl FactionRecord {
    pub fn of(faction: &Faction, digests: Digests<'_>) -> Self {
        let symbol = Picture::of(faction.symbol.as_ref(), digests);
        Self { name: faction.name.clone(), color: faction.color.clone(), symbol }
    }

    /// The digest of its symbol.
    pub fn symbol(&self) -> Option<&str> {
        self.symbol.as_ref().map(|symbol| &*symbol.digest)
    }

    pub fn into_faction(self, store: &Arc<dyn PictureStore>) -> Faction {
        Faction {
            name: self.name,
            color: self.color,
            symbol: self.symbol.map(|symbol| symbol.into_asset(store)),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct KeywordRecord {
    name: String,
    means: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    reminder: String,
}

impl KeywordRecord {
    pub fn of(keyword: &Keyword) -> Self {
        let Keyword { name, means, reminder } = keyword.clone();
        Self { name, means, reminder }
    }

    pub fn into_keyword(self) -> Keyword {
        Keyword { name: self.name, means: self.means, reminder: self.reminder }
    }
}

/// A record as JSON. This cannot fail, since records hold only text, lists and numbers.
pub(super) fn json(value: &(impl Serialize + ?Sized)) -> String {
    let mut bytes = Vec::with_capacity(512);
    serde_json::to_writer(&mut bytes, value)
        .ok()
        .and_then(|()| String::from_utf8(bytes).ok())
        .unwrap_or_default()
}

/// A revision's cards, with the id under which each is stored and the SHA-256 of its record.
pub(super) struct Stored {
    pub cards: CardSet,
    pub ids: Vec<u32>,
    pub hashes: Vec<[u8; 32]>,
}
