//! What an action did. A [`Piece`] here is the card as it was just before.

use super::{Act, Cards, Outcome, Piece, Seat, Shares, Side, Space, Step};
use crate::card::CardId;
use crate::card::text::Stat;

/// How a card leaves play.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fate {
    Sold,
    Dropped,
    Destroyed,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Event {
    TurnBegan {
        seat: Seat,
        from: Step,
    },
    /// Before the cap, and before any Efficient extra.
    Produced {
        seat: Seat,
        amount: u32,
    },
    Managed {
        seat: Seat,
        bill: u32,
    },
    Paid {
        seat: Seat,
        amount: u32,
        from: Option<Shares>,
    },
    Gained {
        seat: Seat,
        amount: u32,
        onto: Option<Shares>,
    },
    Cycled {
        seat: Seat,
        count: u32,
        cards: Cards,
    },
    Drew {
        seat: Seat,
        count: u32,
        cards: Option<Cards>,
    },
    PutOnDeck {
        seat: Seat,
        cards: Cards,
    },
    DroppedFromDeck {
        seat: Seat,
        card: CardId,
    },
    Bought {
        piece: Piece,
    },
    Repaired {
        piece: Piece,
        energy: i16,
    },
    Moved {
        piece: Piece,
        to: Space,
    },
    Bannered {
        piece: Piece,
        to: Seat,
    },
    Passed {
        seat: Seat,
    },
    ClashBegan {
        seat: Seat,
        base: Seat,
    },
    InterceptBegan {
        seat: Seat,
        enemy: Seat,
    },
    Entered {
        piece: Piece,
        base: Seat,
        side: Side,
    },
    Chose {
        piece: Piece,
        act: Act,
    },
    /// By a shot, or else by an ability.
    Damaged {
        piece: Piece,
        by: Piece,
        damage: i16,
        shot: bool,
    },
    Retreated {
        piece: Piece,
        side: Side,
    },
    Used {
        piece: Piece,
    },
    Boosted {
        piece: Piece,
        stat: Stat,
        amount: i8,
    },
    Resolved,
    Left {
        piece: Piece,
        fate: Fate,
    },
    /// An attachment outlived its host.
    Stayed {
        piece: Piece,
    },
    Out {
        seat: Seat,
        conceded: bool,
    },
    Ended(Outcome),
}
