//! What the other players see of an action: nothing of the cards in a hand or a deck.

use super::{Action, Cycled, Event, Seat, Table};
use crate::card::text::tree::{Destination, Zone};

impl Action {
    /// The action as anyone but its own player sees it.
    pub fn in_public(&self) -> Self {
        match self {
            Self::Cycle { cards: Cycled::Named(cards), draw: _ } => {
                Self::Cycle { cards: Cycled::Unseen(cards.len() as u32), draw: None }
            }
            _ => self.clone(),
        }
    }
}

impl Event {
    /// The event as a player sees it, if at all. A spectator has no seat. `before` is the table before the
    /// action.
    pub fn seen_by(&self, viewer: Option<Seat>, before: &Table) -> Option<Self> {
        let is_hidden = |seat: Seat| viewer != Some(seat);
        let unnamed = |seat, count| Self::Cycled { seat, count, cards: Default::default() };
        match *self {
            Self::Cycled { seat, count, .. } if is_hidden(seat) => Some(unnamed(seat, count)),
            Self::Drew { seat, count, .. } if is_hidden(seat) => {
                Some(Self::Drew { seat, count, cards: None })
            }
            Self::Picked { piece } if piece.zone == Zone::Hand && is_hidden(piece.owner) => None,
            // A card that was not on deck came from the hand. One that was may have come from there too.
            Self::Sent {
                seat,
                card,
                to: Destination::Recycled | Destination::Destroyed,
                was_destroyed: false,
            } if is_hidden(seat) && !before.player(seat).on_deck.contains(&card) => Some(unnamed(seat, 1)),
            _ => Some(self.clone()),
        }
    }
}
