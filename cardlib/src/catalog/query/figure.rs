//! The things about a card that are small numbers, and comparisons of them.

use std::cmp::Ordering;

use crate::card::{Card, Colour, Tier};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Figure {
    Kind,
    Cost,
    Damage,
    Speed,
    Energy,
    TierNumber,
    TierColour,
}

/// Every [`Figure`] of a card, a byte each, so that an index keeps them in one column.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Figures(pub u64);

/// A banner's tier.
const NONE: u8 = u8::MAX;

impl Figures {
    pub fn of(card: &Card) -> Self {
        let (number, colour) = card.tier.map_or((NONE, NONE), |tier| (tier.number, Self::code(tier.colour)));
        let Card { kind, cost, damage, speed, energy, .. } = *card;
        Self(u64::from_le_bytes([kind as u8, cost, damage, speed, energy, number, colour, 0]))
    }

    pub fn of_tier(tier: Tier) -> Self {
        Self::of(&Card { tier: Some(tier), ..Card::default() })
    }

    /// The value of [`Figure::TierColour`].
    pub fn code(colour: Option<Colour>) -> u8 {
        colour.map_or(0, |colour| colour as u8 + 1)
    }

    /// `None` for the tier of a card that has none.
    pub fn get(self, figure: Figure) -> Option<u8> {
        Some(self.0.to_le_bytes()[figure as usize]).filter(|&value| value != NONE)
    }

    pub fn pass(self, figure: Figure, comparison: Comparison, operand: Operand) -> bool {
        let other = match operand {
            Operand::Number(number) => Some(number),
            Operand::Figure(other) => self.get(other).map(u32::from),
        };
        self.get(figure).zip(other).is_some_and(|(own, other)| comparison.holds(u32::from(own).cmp(&other)))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operand {
    Number(u32),
    Figure(Figure),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    More,
    AtLeast,
}

impl Comparison {
    /// Longer signs come before those that they start with.
    pub const SIGNS: [(&str, Self); 13] = [
        ("<=", Self::AtMost),
        (">=", Self::AtLeast),
        ("!=", Self::Unequal),
        ("<>", Self::Unequal),
        ("==", Self::Equal),
        (":", Self::Equal),
        ("=", Self::Equal),
        ("<", Self::Less),
        (">", Self::More),
        ("≤", Self::AtMost),
        ("≥", Self::AtLeast),
        ("≠", Self::Unequal),
        ("：", Self::Equal),
    ];

    pub fn holds(self, order: Ordering) -> bool {
        match self {
            Self::Equal => order.is_eq(),
            Self::Unequal => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::More => order.is_gt(),
            Self::AtLeast => order.is_ge(),
        }
    }
}
