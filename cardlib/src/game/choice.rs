//! What a player can pick when card text leaves a choice.

use smallvec::SmallVec;

use super::{Piece, PieceId, Seat, Space};
use crate::card::CardId;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Choice {
    Card(PieceId),
    /// A card in hand or on deck.
    Unplayed(Seat, CardId),
    /// A card in hand that nobody names.
    Unseen,
    Player(Seat),
    Space(Space),
    /// An amount, or the place of one of several effects.
    Number(u8),
    Yes,
    /// It declines a `may`, or picks no more.
    No,
}

pub(crate) type Options = SmallVec<[Choice; 8]>;

impl Piece {
    /// How a player picks it.
    pub fn choice(&self) -> Choice {
        if self.is_placed() { Choice::Card(self.id) } else { Choice::Unplayed(self.owner, self.card) }
    }
}
