use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::Serialize;

use super::{Asset, Tier};
use crate::input::key;

/// Which of the three decks a card belongs in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// A card of the unit deck.
    #[default]
    Unit,
    /// A card of the building deck.
    Building,
    /// A banner: a card of the faction deck.
    Faction,
}

impl Kind {
    pub(crate) const ALL: [Self; 3] = [Self::Unit, Self::Building, Self::Faction];

    /// What players call a card of this kind.
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Unit => "unit",
            Self::Building => "building",
            Self::Faction => "banner",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Faction { "faction" } else { self.noun() })
    }
}

/// One card, as its designer wrote it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Card {
    /// Its name, unique in a set.
    pub name: String,
    /// Its deck.
    pub kind: Kind,
    /// The name of its faction.
    pub faction: String,
    /// The green number: resources to buy it.
    pub cost: u8,
    /// The red number: what its shot deals.
    pub damage: u8,
    /// The yellow number: spaces in a move.
    pub speed: u8,
    /// The blue number: damage that it can take.
    pub energy: u8,
    /// The grant needed to buy it. A banner has none, and every other card has one.
    pub tier: Option<Tier>,
    /// The tiers that it lets its owner buy.
    pub grants: Vec<Tier>,
    /// The designer's own family words, such as `hound`.
    pub traits: Vec<String>,
    /// Its rules text, which is also what the judge runs.
    pub text: String,
    /// Wording that is run in place of the text, and is not printed. Empty if there is none.
    pub plays_as: String,
    /// Words with no effect on play.
    pub flavor: String,
    /// Its picture.
    pub art: Option<Asset>,
    /// Names that it once had.
    pub formerly: Vec<String>,
    /// The designer's notes on how it plays.
    pub rulings: Vec<String>,
    /// The designer's own fields, for templates and searches.
    pub extra: BTreeMap<String, String>,
    /// What a banner shows.
    pub emblem: Option<String>,
}

impl Card {
    /// Records that it was called `old` until now, so that decks with that name still find it.
    pub fn rename_from(&mut self, old: &str) {
        if key(old) != key(&self.name) {
            self.formerly.retain(|name| key(name) != key(&self.name) && key(name) != key(old));
            self.formerly.push(old.to_owned());
        }
    }

    /// Whether a player may begin with this in play.
    pub(crate) fn is_starting_building(&self) -> bool {
        self.kind == Kind::Building && self.tier.is_none_or(|tier| tier.number == 0)
    }

    /// What tells this banner from the other five.
    pub(crate) fn emblem_or_name(&self) -> &str {
        self.emblem.as_deref().unwrap_or(&self.name)
    }

    /// Whether `unit` may arrive in this building's space (buy.place).
    pub(crate) fn receives(&self, unit: &Self) -> bool {
        let colour = unit.tier.and_then(|tier| tier.colour);
        colour.is_none() || self.tier.iter().chain(&self.grants).any(|tier| tier.colour == colour)
    }
}

/// The names of the extra fields that any of these cards has.
pub(crate) fn extra_names(cards: &[Card]) -> BTreeSet<&str> {
    let mut names = foldhash::HashSet::default();
    cards.iter().flat_map(|card| card.extra.keys()).for_each(|name| _ = names.insert(name.as_str()));
    names.into_iter().collect()
}

/// A faction's look. One that is not declared gets a colour and a symbol when it is printed.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Faction {
    /// Its name.
    pub name: String,
    /// Its colour, as `#rrggbb`.
    pub color: Option<String>,
    /// Its symbol, in SVG or PNG.
    pub symbol: Option<Asset>,
}

/// A word that the designer defines for the whole set.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Keyword {
    /// Its name as written, such as `Armor N`, `Arrival:` or `forage N`.
    pub name: String,
    /// The wording that it stands for.
    pub means: String,
    /// A short explanation for players. Empty if there is none.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub reminder: String,
}

impl Keyword {
    /// Two keywords are the same one if this is equal. It ignores letter case, spacing and the `N`.
    pub(crate) fn key(&self) -> String {
        let words = self.name.split_inclusive(|c: char| !c.is_alphanumeric());
        let words = words.map(|word| {
            word.strip_prefix(['N', 'n'])
                .filter(|rest| !rest.starts_with(char::is_alphanumeric))
                .unwrap_or(word)
        });
        key(&words.collect::<String>())
    }
}

/// A card's position in its [`CardSet`](super::CardSet).
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct CardId(pub u32);
