//! What an action did. A [`Piece`] here is the card as it was just before.

use std::sync::Arc;

use super::{Act, Cards, Outcome, Piece, Seat, Shares, Side, Space, Step};
use crate::card::CardId;
use crate::card::text::tree::{Counter, Destination, Figure, Standing, Until, Zone};

/// How a card leaves play.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fate {
    Sold,
    Dropped,
    Destroyed,
    /// By card text.
    Recycled,
    /// To its owner's hand, or on deck.
    Returned(Zone),
}

impl Fate {
    /// What becomes of an attachment that follows its host.
    pub fn of_attachment(self) -> Self {
        if let Self::Returned(_) = self { Self::Recycled } else { self }
    }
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
    /// By a shot, or else by card text.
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
    /// The events up to the matching `TriggerEnded` are this card's trigger.
    Triggered {
        piece: Piece,
    },
    TriggerEnded,
    /// A `may`.
    Offered {
        is_taken: bool,
    },
    Rolled {
        piece: Piece,
        roll: u8,
    },
    /// A card is picked for an effect. It need not be in play.
    Picked {
        piece: Piece,
    },
    /// The text of `by` changes a figure of the event that follows.
    Adjusted {
        card: CardId,
        figure: Figure,
        by: CardId,
        change: String,
    },
    /// A lasting effect on a card, or else on a player.
    Changed {
        piece: Option<Piece>,
        seat: Seat,
        standing: Arc<Standing>,
        amount: i32,
        until: Until,
    },
    Shielded {
        piece: Piece,
        damage: u8,
    },
    Prevented {
        piece: Piece,
        damage: i32,
    },
    /// It now has so many.
    Countered {
        piece: Piece,
        counter: Counter,
        count: i32,
    },
    Lost {
        seat: Seat,
        amount: u32,
    },
    Created {
        piece: Piece,
    },
    Attached {
        piece: Piece,
        host: Piece,
    },
    /// Text sends a card that is not in play.
    Sent {
        seat: Seat,
        card: CardId,
        to: Destination,
        was_destroyed: bool,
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
