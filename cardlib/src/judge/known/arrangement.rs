//! One way in which a player's hand and unit deck may be made up.

use std::collections::VecDeque;

use smallvec::SmallVec;

use crate::card::CardId;
use crate::game::Cards;

/// One card of the hand or the deck.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Slot {
    Known(CardId),
    /// One of the cards in the bag with this number.
    Bag(u32),
    /// A card that has never been seen, and may be any card of the pool.
    Fresh,
}

/// A multiset of cards whose order is unknown: those recycled without being named, with those that stayed in
/// hand.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Bag {
    pub id: u32,
    /// Each is `Known` or `Fresh`. Sorted.
    pub cards: Slots,
}

pub(super) type Slots = SmallVec<[Slot; 6]>;

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Arrangement {
    /// Sorted.
    pub hand: Slots,
    /// Cards on top of the deck that have never been drawn.
    pub undrawn: u32,
    /// The cards beneath those, top first.
    pub recycled: VecDeque<Slot>,
    /// The multiset that the fresh slots are drawn from. With no deck list they may be any cards.
    pub pool: Option<SmallVec<[(CardId, u32); 16]>>,
    pub bags: Vec<Bag>,
}

fn remove(slots: &mut Slots, slot: Slot) -> bool {
    slots.iter().position(|&other| other == slot).map(|at| slots.remove(at)).is_some()
}

impl Arrangement {
    fn take_from_pool(&mut self, card: CardId) -> bool {
        let Some(pool) = &mut self.pool else { return true };
        pool.iter_mut()
            .find(|(other, count)| *other == card && *count > 0)
            .map(|(_, count)| *count -= 1)
            .is_some()
    }

    /// Records that a slot holds this card, if it can. A refusal changes nothing.
    fn reveal(&mut self, slot: Slot, card: CardId) -> bool {
        let Slot::Bag(id) = slot else { return slot == Slot::Fresh && self.take_from_pool(card) };
        let Some(at) = self.bags.iter().position(|bag| bag.id == id) else { return false };
        // Using a known copy leaves the fresh one free to be anything, so it is never the worse choice.
        remove(&mut self.bags[at].cards, Slot::Known(card))
            || self.bags[at].cards.contains(&Slot::Fresh)
                && self.take_from_pool(card)
                && remove(&mut self.bags[at].cards, Slot::Fresh)
    }

    /// Takes `card` from the hand, ignoring its first `skip` slots. If several slots could hold the card, the
    /// arrangements for the other slots go to `others`.
    pub fn take(&mut self, card: CardId, skip: usize, others: &mut Vec<Self>) -> bool {
        if let Some(at) = self.hand[skip..].iter().position(|&slot| slot == Slot::Known(card)) {
            self.hand.remove(skip + at);
            return true;
        }
        let is_new = |&at: &usize| {
            !matches!(self.hand[at], Slot::Known(_)) && !self.hand[skip..at].contains(&self.hand[at])
        };
        let candidates: SmallVec<[usize; 4]> = (skip..self.hand.len()).filter(is_new).collect();
        let Some((&last, earlier)) = candidates.split_last() else { return false };
        let take_at = |arrangement: &mut Self, at: usize| {
            arrangement.reveal(arrangement.hand[at], card).then(|| arrangement.hand.remove(at)).is_some()
        };
        for &at in earlier {
            let mut other = self.clone();
            if take_at(&mut other, at) {
                others.push(other);
            }
        }
        take_at(self, last)
    }

    /// Moves cards from the top of the deck to the end of the hand.
    pub fn draw(&mut self, count: u32) {
        let fresh = count.min(self.undrawn);
        self.undrawn -= fresh;
        self.hand.extend((0..fresh).map(|_| Slot::Fresh));
        self.hand.extend(self.recycled.drain(..self.recycled.len().min((count - fresh) as usize)));
    }

    /// Whether a copy of the card is known to lie too deep in the deck to be drawn.
    pub fn has_beneath(&self, card: CardId) -> bool {
        self.recycled.contains(&Slot::Known(card))
            || self.bags.iter().any(|bag| bag.cards.contains(&Slot::Known(card)))
    }

    /// One arrangement for each card that the hand's first bag slot could be. Empty if the hand has no bag
    /// slot.
    pub fn split_bag(&self) -> Vec<Self> {
        let Some(at) = self.hand.iter().position(|slot| matches!(slot, Slot::Bag(_))) else {
            return Vec::new();
        };
        let Some(bag) = self.bags.iter().position(|bag| Slot::Bag(bag.id) == self.hand[at]) else {
            return Vec::new();
        };
        let kinds = self.bags[bag].cards.chunk_by(|a, b| a == b).map(|run| run[0]);
        let split = |card| {
            let mut arrangement = self.clone();
            remove(&mut arrangement.bags[bag].cards, card);
            arrangement.hand[at] = card;
            arrangement.normalise();
            arrangement
        };
        kinds.map(split).collect()
    }

    /// Recycles `count` unnamed cards of the hand. Bags with a slot in the hand are merged into the new bag.
    /// That loses some information, which can only favour the player.
    pub fn recycle_unseen(&mut self, count: usize, id: u32) {
        if self.hand.iter().any(|&slot| slot != self.hand[0]) {
            let mut cards: Slots =
                self.hand.iter().copied().filter(|slot| !matches!(slot, Slot::Bag(_))).collect();
            for old in self.bags.extract_if(.., |bag| self.hand.contains(&Slot::Bag(bag.id))) {
                cards.extend(old.cards);
                self.recycled
                    .iter_mut()
                    .filter(|slot| **slot == Slot::Bag(old.id))
                    .for_each(|slot| *slot = Slot::Bag(id));
            }
            cards.sort_unstable();
            self.bags.push(Bag { id, cards });
            self.hand.fill(Slot::Bag(id));
        }
        self.recycled.extend(self.hand.drain(..count));
    }

    /// Puts the arrangement in normal form, so that equivalent ones are equal: a bag that hides nothing is
    /// dissolved.
    pub fn normalise(&mut self) {
        let Self { hand, recycled, bags, .. } = self;
        bags.retain(|bag| {
            let slot = Slot::Bag(bag.id);
            let is_plain = bag.cards.first() == bag.cards.last() || !recycled.contains(&slot);
            if is_plain {
                let slots = hand.iter_mut().chain(recycled.iter_mut()).filter(|other| **other == slot);
                slots.zip(&bag.cards).for_each(|(slot, &card)| *slot = card);
            }
            !is_plain
        });
        hand.sort_unstable();
    }

    pub fn known_in_hand(&self) -> Cards {
        self.hand
            .iter()
            .filter_map(|slot| if let Slot::Known(card) = slot { Some(*card) } else { None })
            .collect()
    }

    /// Forgets where every card is, except for the known cards on which `other` agrees.
    pub fn forget_differences(&mut self, other: &Self) {
        let mut forgotten: Slots = self.bags.drain(..).flat_map(|bag| bag.cards).collect();
        let mut theirs = other.hand.clone();
        for slot in &mut self.hand {
            if !matches!(slot, Slot::Known(_)) || !remove(&mut theirs, *slot) {
                forgotten.push(std::mem::replace(slot, Slot::Fresh));
            }
        }
        for (slot, theirs) in self.recycled.iter_mut().zip(&other.recycled) {
            if !matches!(slot, Slot::Known(_)) || slot != theirs {
                forgotten.push(std::mem::replace(slot, Slot::Fresh));
            }
        }
        for (card, count) in self.pool.iter_mut().flatten() {
            *count += forgotten.iter().filter(|&&slot| slot == Slot::Known(*card)).count() as u32;
        }
        self.hand.sort_unstable();
    }
}
