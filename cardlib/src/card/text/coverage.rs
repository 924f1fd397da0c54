//! The cards that standing text can be about, as far as its subject shows at a glance.
//!
//! The engine asks for figures after every action, and this saves it most tests of a whole filter.

use super::tree::{Affected, Cards, Filter, Noun, Referent, Standing, Test, Zone};
use crate::card::Colour;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Coverage {
    This,
    Host,
    /// Cards of these classes, which may have to be its player's. If `is_whole`, the subject asks nothing more of a
    /// card that is in play.
    Among {
        classes: Classes,
        is_yours: bool,
        is_whole: bool,
    },
}

/// A set of classes of card: a unit of each colour or of none, a building, an attachment.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Classes(u8);

impl Classes {
    pub const NONE: Self = Self(0);
    const UNITS: Self = Self(0b1_1111);
    pub const BUILDING: Self = Self(1 << 5);
    pub const ATTACHED: Self = Self(1 << 6);
    pub const ALL: Self = Self(u8::MAX);

    #[inline]
    pub fn unit(colour: Option<Colour>) -> Self {
        Self(1 << colour.map_or(4, |colour| colour as u8))
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Those of a noun, and whether every card of them is such a thing.
    fn of(noun: &Noun) -> (Self, bool) {
        match noun {
            Noun::Card => (Self(Self::UNITS.0 | Self::BUILDING.0), true),
            Noun::Unit => (Self::UNITS, true),
            Noun::Building => (Self::BUILDING, true),
            Noun::Ground => (Self(Self::UNITS.0 & !Self::unit(Some(Colour::Cyan)).0), true),
            Noun::Type(colour) => (Self::unit(Some(*colour)), true),
            Noun::Mentioning(_) => (Self::UNITS, false),
            // One that is not in play has the class of its kind.
            Noun::Attachment => (Self::ALL, false),
        }
    }
}

impl Coverage {
    pub const ANY: Self = Self::Among { classes: Classes::ALL, is_yours: false, is_whole: false };

    pub fn of(standing: &Standing) -> Self {
        match &standing.subject {
            Affected::Cards(Cards::The(Referent::This)) => Self::This,
            Affected::Cards(Cards::The(Referent::Host)) => Self::Host,
            Affected::Cards(Cards::Each(Filter { zone, nouns, tests })) => Self::Among {
                classes: Classes(nouns.iter().fold(0, |all, noun| all | Classes::of(noun).0.0)),
                is_yours: tests.contains(&Test::Yours),
                is_whole: *zone == Zone::Play
                    && nouns.iter().all(|noun| Classes::of(noun).1)
                    && tests.iter().all(|test| *test == Test::Yours),
            },
            Affected::Cards(Cards::The(_) | Cards::Pick(_, _)) | Affected::Players(_) => Self::ANY,
        }
    }
}
