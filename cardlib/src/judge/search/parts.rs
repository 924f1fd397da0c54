//! The parts of a game that a failure may depend on: a player's base, resources or hidden cards, or all
//! their units of one name.

use std::ops::{BitOr, BitOrAssign};

use crate::game::Seat;

/// A set of parts, one bit each.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Parts(u128);

/// Three for each of six players. The rest are for units, and names share one when they run out.
const PLAYER_BITS: usize = 18;

impl Parts {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u128::MAX);
    pub const BASES: Self = Self(0b11_1111);
    pub const RESOURCES: Self = Self(0b11_1111 << 6);

    pub fn base(seat: Seat) -> Self {
        Self(1 << seat.0)
    }

    pub fn resources(seat: Seat) -> Self {
        Self::resources_of(1 << seat.0)
    }

    pub fn resources_of(seats: u8) -> Self {
        Self(u128::from(seats) << 6)
    }

    pub fn hidden(seat: Seat) -> Self {
        Self(1 << (12 + seat.0))
    }

    /// The part of the units of the nth name to arrive.
    pub fn units(nth: usize) -> Self {
        Self(1 << (PLAYER_BITS + nth % (128 - PLAYER_BITS)))
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Parts {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Parts {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl FromIterator<Self> for Parts {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        parts.into_iter().fold(Self::NONE, BitOr::bitor)
    }
}
