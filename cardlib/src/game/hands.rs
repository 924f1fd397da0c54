//! Hands and unit decks: what the engine asks of them, and their exact form.

use std::collections::VecDeque;

use super::table::remove_one;
use super::{Cards, Seat};
use crate::card::CardId;

/// A card that cannot be where a player says it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Missing {
    pub card: CardId,
    /// Whether a copy is known to lie further down the deck.
    pub beneath: bool,
}

/// The engine's only way to hidden cards. A refusal may leave part of the change made.
pub(crate) trait Hands {
    /// Cards in hand.
    fn held(&self, seat: Seat) -> u32;
    /// Cards in the unit deck.
    fn left(&self, seat: Seat) -> u32;
    /// The cards that are surely in hand.
    fn known(&self, seat: Seat) -> Cards;
    /// Whether all that is known of a hand has been worked out from other lines, since it was never shown.
    fn is_inferred(&self, _seat: Seat) -> bool {
        false
    }
    /// The last cards drawn, where they are played with and not inferred.
    fn drawn(&self, _seat: Seat, _count: u32) -> Option<Cards> {
        None
    }
    fn take(&mut self, seat: Seat, card: CardId) -> Result<(), Missing>;
    fn give(&mut self, seat: Seat, card: CardId);
    /// Puts cards at the bottom of the deck, in order. `by_age` says that the order is that in which
    /// they came into play, rather than one that a player named.
    fn recycle(&mut self, seat: Seat, cards: &[CardId], by_age: bool);
    /// Recycles cards from the hand, which holds that many, without saying which.
    fn recycle_unseen(&mut self, seat: Seat, count: u32);
    /// Draws `count` cards, which the deck holds. If they are named, it is in any order.
    fn draw(&mut self, seat: Seat, count: u32, named: Option<&[CardId]>) -> Result<(), Missing>;
}

/// One player's hand, in the order drawn, and unit deck, top first.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Dealt {
    pub hand: Cards,
    pub deck: VecDeque<CardId>,
}

impl Hands for Vec<Dealt> {
    fn held(&self, seat: Seat) -> u32 {
        self[seat.index()].hand.len() as u32
    }

    fn left(&self, seat: Seat) -> u32 {
        self[seat.index()].deck.len() as u32
    }

    fn take(&mut self, seat: Seat, card: CardId) -> Result<(), Missing> {
        let Dealt { hand, deck } = &mut self[seat.index()];
        if remove_one(hand, card) { Ok(()) } else { Err(Missing { card, beneath: deck.contains(&card) }) }
    }

    fn known(&self, seat: Seat) -> Cards {
        self[seat.index()].hand.clone()
    }

    fn drawn(&self, seat: Seat, count: u32) -> Option<Cards> {
        let hand = &self[seat.index()].hand;
        Some(hand[hand.len().saturating_sub(count as usize)..].into())
    }

    fn give(&mut self, seat: Seat, card: CardId) {
        self[seat.index()].hand.push(card);
    }

    fn recycle(&mut self, seat: Seat, cards: &[CardId], _by_age: bool) {
        self[seat.index()].deck.extend(cards);
    }

    fn recycle_unseen(&mut self, seat: Seat, count: u32) {
        let Dealt { hand, deck } = &mut self[seat.index()];
        deck.extend(hand.drain(..count as usize));
    }

    fn draw(&mut self, seat: Seat, count: u32, named: Option<&[CardId]>) -> Result<(), Missing> {
        let Dealt { hand, deck } = &mut self[seat.index()];
        let mut drawn: Cards = deck.drain(..count as usize).collect();
        hand.extend_from_slice(&drawn);
        match named.unwrap_or_default().iter().find(|&&card| !remove_one(&mut drawn, card)) {
            Some(&card) => Err(Missing { card, beneath: deck.contains(&card) }),
            None => Ok(()),
        }
    }
}
