//! One player's hand and unit deck, as far as the log has shown them.

use std::rc::Rc;

use super::way::{Bag, Slot, Way};
use crate::card::CardId;
use crate::game::{Cards, Hands, Missing, Seat};

/// With more ways than this, what they disagree on is forgotten, to the player's benefit.
const MOST_WAYS: usize = 24;

/// Every way that the hidden cards may lie. There are several only after a `cycle N`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(in crate::judge) struct Unseen {
    /// Never empty. All have hands and decks of the same sizes.
    ways: Vec<Way>,
    bags_made: u32,
}

impl Unseen {
    /// `pool` is what the `fresh` cards are between them, if that is known. `drawn` of them are in hand.
    pub fn new(known: &[CardId], drawn: u32, fresh: u32, pool: Option<&[(CardId, u32)]>) -> Self {
        let hand = known.iter().map(|&card| Slot::Known(card)).collect();
        let mut way = Way { hand, undrawn: fresh, pool: pool.map(Into::into), ..Way::default() };
        way.draw(drawn.min(fresh));
        way.tidy();
        Self { ways: vec![way], bags_made: 0 }
    }

    pub fn ways(&self) -> usize {
        self.ways.len()
    }

    pub fn held(&self) -> u32 {
        self.ways[0].hand.len() as u32
    }

    pub fn left(&self) -> u32 {
        self.ways[0].undrawn + self.ways[0].recycled.len() as u32
    }

    /// The cards that are in hand whichever way it is.
    pub fn known(&self) -> Cards {
        let mut agreed = self.ways[0].clone();
        self.ways[1..].iter().for_each(|way| agreed.blur(way));
        agreed.known_in_hand()
    }

    /// Takes a card from every way that can have it, and drops the rest. A refusal changes nothing.
    fn take(&mut self, card: CardId, skip: usize) -> Result<(), Missing> {
        let (mut kept, mut others) = (0, Vec::new());
        for at in 0..self.ways.len() {
            if self.ways[at].take(card, skip, &mut others) {
                if kept < at {
                    self.ways.swap(kept, at);
                }
                kept += 1;
            }
        }
        if kept == 0 && others.is_empty() {
            return Err(Missing { card, beneath: self.ways.iter().any(|way| way.has_beneath(card)) });
        }
        self.ways.truncate(kept);
        self.ways.append(&mut others);
        Ok(())
    }

    fn tidy(&mut self) {
        self.ways.iter_mut().for_each(Way::tidy);
        if self.ways.len() > 1 {
            dedup(&mut self.ways);
        }
        if self.ways.len() > MOST_WAYS {
            let others = self.ways.split_off(1);
            others.iter().for_each(|other| self.ways[0].blur(other));
        }
    }

    fn recycle_unseen(&mut self, count: u32) {
        // Saying what the hand's cards from older bags are loses nothing, so do that while there is room.
        loop {
            let split = |way: &Way| {
                Some(way.split_bag()).filter(|ways| !ways.is_empty()).unwrap_or_else(|| vec![way.clone()])
            };
            let mut ways: Vec<_> = self.ways.iter().flat_map(split).collect();
            dedup(&mut ways);
            if ways.len() > MOST_WAYS / 2 || ways == self.ways {
                break;
            }
            self.ways = ways;
        }
        self.bags_made += 1;
        self.ways.iter_mut().for_each(|way| way.recycle_unseen(count as usize, self.bags_made));
        self.tidy();
    }

    fn draw(&mut self, count: u32, named: Option<&[CardId]>) -> Result<(), Missing> {
        let held = self.held() as usize;
        self.ways.iter_mut().for_each(|way| way.draw(count));
        let mut result = Ok(());
        for (done, &card) in named.unwrap_or_default().iter().take(count as usize).enumerate() {
            result = self.take(card, held + done);
            if result.is_err() {
                break;
            }
            self.ways.iter_mut().for_each(|way| way.hand.insert(held + done, Slot::Known(card)));
            // A long list could multiply the ways without end. Names left unchecked favour the player.
            if self.ways.len() > MOST_WAYS * 8 {
                break;
            }
        }
        self.tidy();
        result
    }
}

fn dedup(ways: &mut Vec<Way>) {
    let mut kept = Vec::with_capacity(ways.len());
    for way in ways.drain(..) {
        if !kept.contains(&way) {
            kept.push(way);
        }
    }
    *ways = kept;
}

/// Every player's hidden cards, borrowed for one action. They are shared until they change.
pub(in crate::judge) struct Screen<'a> {
    pub unseen: &'a mut [Rc<Unseen>],
    /// Whether the search does not tell the copies of a card apart, so that their ages are not known.
    pub is_alike: &'a dyn Fn(CardId) -> bool,
}

impl Screen<'_> {
    fn of(&mut self, seat: Seat) -> &mut Unseen {
        Rc::make_mut(&mut self.unseen[seat.index()])
    }
}

impl Hands for Screen<'_> {
    fn held(&self, seat: Seat) -> u32 {
        self.unseen[seat.index()].held()
    }

    fn left(&self, seat: Seat) -> u32 {
        self.unseen[seat.index()].left()
    }

    fn take(&mut self, seat: Seat, card: CardId) -> Result<(), Missing> {
        let unseen = self.of(seat);
        unseen.take(card, 0).map(|()| unseen.tidy())
    }

    fn known(&self, seat: Seat) -> Cards {
        self.unseen[seat.index()].known()
    }

    fn give(&mut self, seat: Seat, card: CardId) {
        let unseen = self.of(seat);
        unseen.ways.iter_mut().for_each(|way| way.hand.push(Slot::Known(card)));
        unseen.tidy();
    }

    fn recycle(&mut self, seat: Seat, cards: &[CardId], by_age: bool) {
        let is_unordered = by_age && cards.len() > 1 && cards.iter().any(|&card| (self.is_alike)(card));
        let known = cards.iter().map(|&card| Slot::Known(card));
        let unseen = self.of(seat);
        if !is_unordered {
            return unseen.ways.iter_mut().for_each(|way| way.recycled.extend(known.clone()));
        }
        unseen.bags_made += 1;
        let mut bag = Bag { id: unseen.bags_made, cards: known.collect() };
        bag.cards.sort_unstable();
        for way in &mut unseen.ways {
            way.recycled.extend(cards.iter().map(|_| Slot::Bag(bag.id)));
            way.bags.push(bag.clone());
        }
        unseen.tidy();
    }

    fn recycle_unseen(&mut self, seat: Seat, count: u32) {
        if count > 0 {
            self.of(seat).recycle_unseen(count);
        }
    }

    fn draw(&mut self, seat: Seat, count: u32, named: Option<&[CardId]>) -> Result<(), Missing> {
        self.of(seat).draw(count, named)
    }
}
