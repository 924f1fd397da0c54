//! What card text leaves on the table: counters, lasting effects, limits that are used, and the past.

use std::sync::Arc;

use super::context::Context;
use super::{Piece, PieceId, Seat};
use crate::card::CardId;
use crate::card::text::tree::{Adjustment, Counter, Effect, Period, Standing, Triggered, Until};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Mark {
    pub on: Holder,
    pub what: Marking,
    /// How many counters, uses or points.
    pub count: i32,
    pub expiry: Expiry,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Holder {
    Card(PieceId),
    Player(Seat),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Marking {
    Counter(Counter),
    /// A lasting effect, with the card that made it. Its amount was fixed then, as the count.
    Change(Arc<Standing>, Piece),
    /// Damage still to be prevented.
    Shield,
    /// Effects that wait for the mark to expire.
    Later(Arc<Vec<Effect>>, Box<Context>),
    /// Uses of this card's ability or trigger. A player holds them while the card is out of play.
    Used(CardId, Limited),
    /// A change to the first damage or repair has had its turn.
    Applied(Box<Adjustment>),
    /// This card's damage took the holder's energy to 0.
    FelledBy(PieceId),
    /// The holder was Efficient before the turn's last purchase was paid for.
    WasEfficient,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Limited {
    Ability(usize),
    Trigger(Arc<Triggered>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Expiry {
    /// The end of the running clash, or else of the turn.
    Clash,
    Turn,
    StartOfTurn(Seat),
    /// It becomes `Turn` when this player's next turn starts.
    AfterTurn(Seat),
    /// The next purchase that it applies to, or else the end of the turn.
    Purchase,
    Never,
}

impl Expiry {
    /// When an effect of `you` on a card of `affected` ends.
    pub fn of(until: Until, you: Seat, affected: Seat) -> Self {
        match until {
            Until::EndOfClash => Self::Clash,
            Until::EndOfTurn => Self::Turn,
            Until::YourNextTurn => Self::StartOfTurn(you),
            Until::AfterItsNextTurn => Self::AfterTurn(affected),
            Until::NextPurchase => Self::Purchase,
            Until::Always => Self::Never,
        }
    }
}

impl From<Period> for Expiry {
    fn from(period: Period) -> Self {
        match period {
            Period::Clash => Self::Clash,
            Period::Turn => Self::Turn,
            Period::Game => Self::Never,
        }
    }
}

/// Something that has happened, kept only in a game whose text asks about the past.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Past {
    /// Counted from 1 through the game.
    pub turn: u32,
    pub seat: Seat,
    pub what: Happened,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Happened {
    Bought(CardId),
    Destroyed(CardId),
    /// Left play in any other way.
    Left(CardId),
    WasAttacked,
}

impl Mark {
    /// The cards in play that it names, apart from its holder.
    pub fn names(&self) -> impl Iterator<Item = PieceId> {
        let (card, context) = match &self.what {
            Marking::FelledBy(card) => (Some(*card), None),
            Marking::Later(_, context) => (None, Some(context)),
            Marking::Counter(_)
            | Marking::Change(_, _)
            | Marking::Shield
            | Marking::Used(_, _)
            | Marking::Applied(_)
            | Marking::WasEfficient => (None, None),
        };
        card.into_iter().chain(context.into_iter().flat_map(|context| context.cards()).map(|piece| piece.id))
    }
}
