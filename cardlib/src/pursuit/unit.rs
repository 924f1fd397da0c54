//! A unit: its type, its morale, and where it ends up.

use serde::Serialize;

use super::{Point, Suit};

words! {
    /// A unit's type.
    #[cfg_attr(feature = "typescript", ts(rename = "UnitType"))]
    pub enum Kind {
        /// Foot.
        Battalion = "battalion",
        /// Light foot, which screens in cover.
        Company = "company",
        /// Horse.
        Squadron = "squadron",
        /// Light horse, which screens anywhere.
        Troop = "troop",
        /// Guns.
        Battery = "battery",
    }
}

words! {
    /// A unit's morale.
    pub enum State {
        /// Its coin shows heads.
        Full = "full",
        /// Its coin shows tails.
        Demoralized = "demoralized" | "demoralised",
        /// One reduction from elimination.
        Broken = "broken",
        /// Like broken, and lost to any pursuing king.
        Static = "static",
    }
}

words! {
    /// Where a unit is.
    pub enum Pile {
        /// On the table.
        Field = "field",
        /// It left the table in disorder.
        Defeated = "defeated",
        /// It left the table with honour.
        Veteran = "veteran",
        /// In the enemy's slaughter pile.
        Slaughtered = "slaughtered",
        /// In the enemy's veteran pile.
        Captured = "captured",
    }
}

/// A unit at one moment of a battle.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Unit {
    /// The log's name for it.
    pub name: String,
    /// Its type.
    #[serde(rename = "type")]
    pub kind: Kind,
    /// Its quality.
    pub suit: Suit,
    /// Its morale, now or when it left the field.
    pub state: State,
    /// Whether it is a guards unit.
    pub guards: bool,
    /// What it counts for in the victory sum.
    pub points: u32,
    /// Its movement range, if the log gives one.
    #[serde(rename = "move")]
    pub movement: Option<f64>,
    /// Its strength, if the log gives one.
    pub strength: Option<u32>,
    /// Its coins, if the log gives them.
    pub coins: Option<u32>,
    /// Its position, while that is known and it is in the field.
    pub at: Option<Point>,
    /// Where it is.
    pub pile: Pile,
    /// Whether it stands, covering the retreat.
    pub standing: bool,
}

impl Kind {
    pub(super) fn is_foot(self) -> bool {
        matches!(self, Self::Battalion | Self::Company)
    }

    /// Companies and troops screen, and as veterans gain strength rather than a coin.
    pub(super) fn is_light(self) -> bool {
        matches!(self, Self::Company | Self::Troop)
    }
}

impl State {
    /// The state after one reduction, unless that eliminates the unit.
    pub(super) fn reduced(self) -> Option<Self> {
        match self {
            Self::Full => Some(Self::Demoralized),
            Self::Demoralized => Some(Self::Broken),
            Self::Broken | Self::Static => None,
        }
    }

    /// Broken or static.
    pub(super) fn is_spent(self) -> bool {
        self.reduced().is_none()
    }
}

impl Pile {
    /// Whether a unit here is in the enemy's hands for good.
    pub(super) fn is_lost(self) -> bool {
        matches!(self, Self::Slaughtered | Self::Captured)
    }
}

impl Unit {
    pub(super) fn in_field(&self) -> bool {
        self.pile == Pile::Field
    }

    pub(super) fn may_stand(&self) -> bool {
        self.state == State::Full && self.suit >= Suit::Hearts
    }
}
