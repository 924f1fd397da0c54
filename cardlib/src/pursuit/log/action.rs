//! What a line of play says.

use crate::pursuit::playing_card::{Card, Face};
use crate::pursuit::{Grade, Pile, Point, State, Suit};

/// An army's place in the header.
pub(in crate::pursuit) type ArmyId = usize;

/// A unit's place in the header, counted through both armies.
pub(in crate::pursuit) type UnitId = usize;

words! {
    /// How a unit leaves the table.
    pub(in crate::pursuit) enum ExitEdge {
        Home = "home",
        Flank = "flank",
    }
}

words! {
    /// The cover in which a company screens.
    pub(in crate::pursuit) enum Terrain {
        Village = "village",
        Wood = "wood" | "woods",
        Swamp = "swamp",
    }
}

/// How an attack came out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::pursuit) enum Outcome {
    Held,
    Reduced,
    Eliminated,
}

#[derive(Debug, Clone, Copy)]
pub(in crate::pursuit) enum Action {
    Check {
        unit: UnitId,
        first: Card,
        second: Option<Card>,
    },
    Promote(UnitId),
    Stand(UnitId),
    Retreat(UnitId, Option<Point>),
    Flee(UnitId, Option<Point>),
    /// Without `spend`, it is the unit's free withdrawal.
    Exit {
        unit: UnitId,
        way: ExitEdge,
        spend: Option<u32>,
    },
    Play {
        army: ArmyId,
        card: Card,
        named: Option<(Face, Suit)>,
    },
    Pass(ArmyId),
    Honors(ArmyId),
    Move {
        unit: UnitId,
        to: Option<Point>,
        spend: u32,
    },
    Attack {
        target: UnitId,
        by: UnitId,
        spend: u32,
        outcome: Outcome,
    },
    Screen {
        unit: UnitId,
        against: UnitId,
        terrain: Option<Terrain>,
        to: Option<Point>,
    },
    Power(Power),
    Expect(Claim),
    /// The winner, if any, and the grade, if it is given.
    Result(Option<ArmyId>, Option<Grade>),
}

#[derive(Debug, Clone, Copy)]
pub(in crate::pursuit) enum Power {
    Remove(UnitId),
    Eliminate { target: UnitId, by: UnitId },
    Capture { target: UnitId, by: UnitId },
    Sweep,
}

#[derive(Debug, Clone, Copy)]
pub(in crate::pursuit) enum Claim {
    State(UnitId, State),
    Pile(UnitId, Pile),
    Guards(UnitId),
    Scores(ArmyId, u64),
}

impl Action {
    /// The units that the line names.
    pub fn units(self) -> impl Iterator<Item = UnitId> {
        let (first, second) = match self {
            Self::Check { unit, .. }
            | Self::Promote(unit)
            | Self::Stand(unit)
            | Self::Retreat(unit, _)
            | Self::Flee(unit, _)
            | Self::Exit { unit, .. }
            | Self::Move { unit, .. }
            | Self::Power(Power::Remove(unit))
            | Self::Expect(Claim::State(unit, _) | Claim::Pile(unit, _) | Claim::Guards(unit)) => {
                (Some(unit), None)
            }
            Self::Attack { target, by, .. }
            | Self::Screen { unit: target, against: by, .. }
            | Self::Power(Power::Eliminate { target, by } | Power::Capture { target, by }) => {
                (Some(target), Some(by))
            }
            _ => (None, None),
        };
        first.into_iter().chain(second)
    }

    /// The unit that the line moves, as a screen understands it.
    pub fn mover(self) -> Option<UnitId> {
        match self {
            Self::Retreat(unit, _)
            | Self::Flee(unit, _)
            | Self::Exit { unit, .. }
            | Self::Move { unit, .. } => Some(unit),
            _ => None,
        }
    }

    pub fn is_claim(self) -> bool {
        matches!(self, Self::Expect(_) | Self::Result(..))
    }

    /// Whether it is one of the card turns that the armies take.
    pub fn is_turn(self) -> bool {
        matches!(self, Self::Play { .. } | Self::Pass(_))
    }
}
