use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::{Asset, Tier};

/// Which of the three decks a card belongs in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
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
    /// Its rules text, which is also what the judge runs.
    pub text: String,
    /// Words with no effect on play.
    pub flavor: String,
    /// Its picture.
    pub art: Option<Asset>,
    /// Names that it once had.
    pub formerly: Vec<String>,
    /// The designer's notes on how it plays.
    pub rulings: Vec<String>,
    /// The designer's own fields, for templates.
    pub extra: BTreeMap<String, String>,
    /// What a banner shows.
    pub emblem: Option<String>,
}

impl Card {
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
