//! One player's hand and unit deck, as far as the log has shown them.

use std::rc::Rc;

use super::arrangement::{Arrangement, Bag, Slot};
use crate::card::CardId;
use crate::chance::Chance;
use crate::game::{Cards, Dealt, Hands, Missing, Seat};

/// Past this many arrangements, they are merged and what they disagree on is forgotten. That favours the
/// player.
const MOST_ARRANGEMENTS: usize = 24;

/// Every way that the hidden cards may lie. There are several only after a `cycle N`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(in crate::judge) struct Unseen {
    /// Never empty. All have hands and decks of the same sizes.
    arrangements: Vec<Arrangement>,
    bags_made: u32,
    /// Whether the log began without showing the hand.
    is_inferred: bool,
}

impl Unseen {
    /// `pool` is the multiset of the `fresh` cards, if it is known. `drawn` of them are in hand.
    pub fn new(known: &[CardId], drawn: u32, fresh: u32, pool: Option<&[(CardId, u32)]>) -> Self {
        let hand = known.iter().map(|&card| Slot::Known(card)).collect();
        let mut arrangement =
            Arrangement { hand, undrawn: fresh, pool: pool.map(Into::into), ..Arrangement::default() };
        arrangement.draw(drawn.min(fresh));
        arrangement.normalise();
        Self { arrangements: vec![arrangement], bags_made: 0, is_inferred: drawn > 0 }
    }

    pub fn exactly(Dealt { hand, deck }: &Dealt) -> Self {
        let mut arrangement = Arrangement {
            hand: hand.iter().copied().map(Slot::Known).collect(),
            recycled: deck.iter().copied().map(Slot::Known).collect(),
            ..Arrangement::default()
        };
        arrangement.normalise();
        Self { arrangements: vec![arrangement], bags_made: 0, is_inferred: false }
    }

    /// A hand and a deck that fit all that has been shown. Cards that were never seen come from the deck list.
    pub fn deal(&self, chance: &mut Chance) -> Dealt {
        let Arrangement { hand, undrawn, recycled, pool, mut bags } =
            self.arrangements[chance.below(self.arrangements.len())].clone();
        let copies = |(card, count): (CardId, u32)| std::iter::repeat_n(card, count as usize);
        let mut fresh: Vec<_> = pool.into_iter().flatten().flat_map(copies).collect();
        chance.shuffle(&mut fresh);
        bags.iter_mut().for_each(|bag| chance.shuffle(&mut bag.cards));
        let mut reveal = |slot: Slot| {
            let slot = match slot {
                Slot::Bag(id) => bags.iter_mut().find(|bag| bag.id == id)?.cards.pop()?,
                Slot::Known(_) | Slot::Fresh => slot,
            };
            if let Slot::Known(card) = slot { Some(card) } else { fresh.pop() }
        };
        let hand = hand.into_iter().filter_map(&mut reveal).collect();
        let deck = std::iter::repeat_n(Slot::Fresh, undrawn as usize).chain(recycled);
        Dealt { hand, deck: deck.filter_map(reveal).collect() }
    }

    pub fn arrangements(&self) -> usize {
        self.arrangements.len()
    }

    pub fn held(&self) -> u32 {
        self.arrangements[0].hand.len() as u32
    }

    pub fn left(&self) -> u32 {
        self.arrangements[0].undrawn + self.arrangements[0].recycled.len() as u32
    }

    /// The cards that are in hand in every arrangement.
    pub fn known(&self) -> Cards {
        let mut agreed = self.arrangements[0].clone();
        self.arrangements[1..].iter().for_each(|arrangement| agreed.forget_differences(arrangement));
        agreed.known_in_hand()
    }

    /// Takes a card from every arrangement that can have it, and drops the others. A refusal changes nothing.
    fn take(&mut self, card: CardId, skip: usize) -> Result<(), Missing> {
        let (mut kept, mut others) = (0, Vec::new());
        for at in 0..self.arrangements.len() {
            if self.arrangements[at].take(card, skip, &mut others) {
                if kept < at {
                    self.arrangements.swap(kept, at);
                }
                kept += 1;
            }
        }
        if kept == 0 && others.is_empty() {
            return Err(Missing {
                card,
                beneath: self.arrangements.iter().any(|arrangement| arrangement.has_beneath(card)),
            });
        }
        self.arrangements.truncate(kept);
        self.arrangements.append(&mut others);
        Ok(())
    }

    fn normalise(&mut self) {
        self.arrangements.iter_mut().for_each(Arrangement::normalise);
        if self.arrangements.len() > 1 {
            dedup(&mut self.arrangements);
        }
        if self.arrangements.len() > MOST_ARRANGEMENTS {
            let others = self.arrangements.split_off(1);
            others.iter().for_each(|other| self.arrangements[0].forget_differences(other));
        }
    }

    fn recycle_unseen(&mut self, count: u32) {
        // Splitting the hand's slots of older bags loses no information, so it is done while the limit
        // allows.
        loop {
            let split = |arrangement: &Arrangement| {
                Some(arrangement.split_bag())
                    .filter(|arrangements| !arrangements.is_empty())
                    .unwrap_or_else(|| vec![arrangement.clone()])
            };
            let mut arrangements: Vec<_> = self.arrangements.iter().flat_map(split).collect();
            dedup(&mut arrangements);
            if arrangements.len() > MOST_ARRANGEMENTS / 2 || arrangements == self.arrangements {
                break;
            }
            self.arrangements = arrangements;
        }
        self.bags_made += 1;
        self.arrangements
            .iter_mut()
            .for_each(|arrangement| arrangement.recycle_unseen(count as usize, self.bags_made));
        self.normalise();
    }

    fn draw(&mut self, count: u32, named: Option<&[CardId]>) -> Result<(), Missing> {
        let held = self.held() as usize;
        self.arrangements.iter_mut().for_each(|arrangement| arrangement.draw(count));
        let mut result = Ok(());
        for (done, &card) in named.unwrap_or_default().iter().take(count as usize).enumerate() {
            result = self.take(card, held + done);
            if result.is_err() {
                break;
            }
            self.arrangements
                .iter_mut()
                .for_each(|arrangement| arrangement.hand.insert(held + done, Slot::Known(card)));
            // A long list could multiply the arrangements without end. Names left unchecked favour the
            // player.
            if self.arrangements.len() > MOST_ARRANGEMENTS * 8 {
                break;
            }
        }
        self.normalise();
        result
    }
}

fn dedup(arrangements: &mut Vec<Arrangement>) {
    let mut kept = Vec::with_capacity(arrangements.len());
    for arrangement in arrangements.drain(..) {
        if !kept.contains(&arrangement) {
            kept.push(arrangement);
        }
    }
    *arrangements = kept;
}

/// Every player's hidden cards, borrowed for one action. They are copied on write.
pub(in crate::judge) struct PartlyKnownHands<'a> {
    pub unseen: &'a mut [Rc<Unseen>],
    /// Whether the search treats the copies of a card as interchangeable, so that their order of arrival is
    /// unknown.
    pub is_alike: &'a dyn Fn(CardId) -> bool,
}

impl PartlyKnownHands<'_> {
    fn of(&mut self, seat: Seat) -> &mut Unseen {
        Rc::make_mut(&mut self.unseen[seat.index()])
    }
}

impl Hands for PartlyKnownHands<'_> {
    fn held(&self, seat: Seat) -> u32 {
        self.unseen[seat.index()].held()
    }

    fn left(&self, seat: Seat) -> u32 {
        self.unseen[seat.index()].left()
    }

    fn take(&mut self, seat: Seat, card: CardId) -> Result<(), Missing> {
        let unseen = self.of(seat);
        unseen.take(card, 0).map(|()| unseen.normalise())
    }

    fn known(&self, seat: Seat) -> Cards {
        self.unseen[seat.index()].known()
    }

    fn is_inferred(&self, seat: Seat) -> bool {
        self.unseen[seat.index()].is_inferred
    }

    fn give(&mut self, seat: Seat, card: CardId) {
        let unseen = self.of(seat);
        unseen.arrangements.iter_mut().for_each(|arrangement| arrangement.hand.push(Slot::Known(card)));
        unseen.normalise();
    }

    fn recycle(&mut self, seat: Seat, cards: &[CardId], by_age: bool) {
        let is_unordered = by_age && cards.len() > 1 && cards.iter().any(|&card| (self.is_alike)(card));
        let known = cards.iter().map(|&card| Slot::Known(card));
        let unseen = self.of(seat);
        if !is_unordered {
            return unseen
                .arrangements
                .iter_mut()
                .for_each(|arrangement| arrangement.recycled.extend(known.clone()));
        }
        unseen.bags_made += 1;
        let mut bag = Bag { id: unseen.bags_made, cards: known.collect() };
        bag.cards.sort_unstable();
        for arrangement in &mut unseen.arrangements {
            arrangement.recycled.extend(cards.iter().map(|_| Slot::Bag(bag.id)));
            arrangement.bags.push(bag.clone());
        }
        unseen.normalise();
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
