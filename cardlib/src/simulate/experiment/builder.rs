//! Lists that experiments build and vary. Each keeps the copy limits, and has no banners.

use crate::card::{CardId, CardSet, Kind};
use crate::chance::Chance;
use crate::deck::check::reach::Reach;
use crate::game::Rules;
use crate::house::House;
use crate::simulate::bot::{Bot, best_start};
use crate::simulate::deal::Seated;
use crate::simulate::lineup::{Lineup, Side};

pub(super) const KINDS: [Kind; 2] = [Kind::Unit, Kind::Building];

/// Cards with their copies, sorted by card.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct List(Vec<(CardId, u32)>);

impl List {
    pub fn of(counts: impl IntoIterator<Item = (CardId, u32)>) -> Self {
        let mut list = Self::default();
        counts.into_iter().for_each(|(card, copies)| list.set(card, list.copies(card) + copies));
        list
    }

    pub fn counts(&self) -> &[(CardId, u32)] {
        &self.0
    }

    pub fn cards(&self) -> impl Iterator<Item = CardId> + Clone {
        self.0.iter().map(|&(card, _)| card)
    }

    pub fn copies(&self, card: CardId) -> u32 {
        self.0.binary_search_by_key(&card, |&(held, _)| held).map_or(0, |at| self.0[at].1)
    }

    pub fn set(&mut self, card: CardId, copies: u32) {
        match (self.0.binary_search_by_key(&card, |&(held, _)| held), copies) {
            (Ok(at), 0) => _ = self.0.remove(at),
            (Ok(at), _) => self.0[at].1 = copies,
            (Err(_), 0) => {}
            (Err(at), _) => self.0.insert(at, (card, copies)),
        }
    }

    /// Replaces copies of one card with another.
    pub fn replace(&mut self, old: CardId, new: CardId, copies: u32) {
        self.set(old, self.copies(old) - copies);
        self.set(new, self.copies(new) + copies);
    }
}

/// One faction's cards in a lineup, and what a list may hold of each.
#[derive(Debug, Clone)]
pub(super) struct Builder<'a> {
    pub cards: &'a CardSet,
    house: House,
    /// The units and buildings.
    pub pool: Vec<CardId>,
    /// By card: the most copies.
    most: Vec<u32>,
    /// The copies that no swap may take out.
    pub pinned: List,
    /// The side that holds the whole pool. Its starting building stands in where a list has none.
    side: &'a Side,
}

impl<'a> Builder<'a> {
    /// The pool is the list of the lineup's side at this place. `set` is what that side's cards came from.
    pub fn new(lineup: &'a Lineup, side: usize, set: &CardSet) -> Self {
        let (limits, side) = (lineup.house.copy_limits(set), &lineup.sides[side]);
        let most =
            lineup.printed_names.iter().map(|name| set.id(name).map_or(0, |card| limits.most(card, set)));
        let pool =
            side.list.iter().map(|&(card, _)| card).filter(|&card| lineup.cards[card].kind != Kind::Faction);
        let (cards, house) = (&lineup.cards, lineup.house);
        Self { cards, house, pool: pool.collect(), most: most.collect(), pinned: List::default(), side }
    }

    pub fn most(&self, card: CardId) -> u32 {
        self.most[card.0 as usize]
    }

    pub fn of_kind(&self, cards: &[CardId], kind: Kind) -> Vec<CardId> {
        cards.iter().copied().filter(|&card| self.cards[card].kind == kind).collect()
    }

    pub fn size(&self, kind: Kind) -> u32 {
        if kind == Kind::Unit { self.house.unit_deck } else { self.house.building_deck }
    }

    /// How many more cards of a kind the list needs.
    pub fn room(&self, list: &List, kind: Kind) -> u32 {
        let held =
            list.0.iter().filter(|(card, _)| self.cards[*card].kind == kind).map(|&(_, copies)| copies);
        self.size(kind).saturating_sub(held.sum())
    }

    pub fn reach(&self, cards: impl IntoIterator<Item = CardId>) -> Reach<'a> {
        Reach::new(cards, self.cards, &self.house)
    }

    pub fn has_start(&self, list: &List) -> bool {
        list.cards().any(|card| self.cards[card].is_starting_building())
    }

    /// The list as a bot brings it to a game.
    pub fn seated<'b>(&'b self, list: &'b List) -> Seated<'b> {
        let start = best_start(&Rules::new(self.cards, self.house, Vec::new(), &[]), &list.0);
        Seated {
            bot: Bot::default(),
            list: &list.0,
            dealing_order: &list.0,
            start: start.unwrap_or(self.side.start),
            merits: &self.side.merits,
        }
    }

    /// A list that shares its slots evenly among the `chosen` cards. It also has a starting building and one copy
    /// of whatever they need in order to be bought. Those, and any cards beyond the limits of the chosen, are the
    /// first in `order` that will do.
    pub fn around(&self, chosen: &[CardId], order: &[CardId]) -> List {
        let mut list = List::default();
        let starts = chosen.iter().chain(order).find(|&&card| self.cards[card].is_starting_building());
        for &card in starts.into_iter().chain(chosen) {
            self.add_first_copy(&mut list, card);
        }
        let mut reach = self.reach(list.cards());
        for &card in chosen {
            if let Some(chain) = reach.lack(card).and_then(|_| reach.chain_to(card, order)) {
                chain.into_iter().for_each(|key| self.add_first_copy(&mut list, key));
                reach = self.reach(list.cards());
            }
        }
        for kind in KINDS {
            let (mut room, mut sharing) = (self.room(&list, kind), self.of_kind(chosen, kind));
            let mut others = self.of_kind(order, kind).into_iter();
            while room > 0 {
                sharing.retain(|&card| list.copies(card) < self.most(card));
                if sharing.is_empty() {
                    let Some(next) = others.next() else { break };
                    sharing.push(next);
                    continue;
                }
                for &card in sharing.iter().take(room as usize) {
                    list.set(card, list.copies(card) + 1);
                    room -= 1;
                }
            }
        }
        list
    }

    fn add_first_copy(&self, list: &mut List, card: CardId) {
        if list.copies(card) == 0 && self.room(list, self.cards[card].kind) > 0 {
            list.set(card, 1);
        }
    }

    /// The list with one card in place of another, if that is legal and leaves no further card out of reach.
    /// What the new card needs takes the place of the cards with most copies.
    pub fn swapped(&self, list: &List, old: CardId, new: CardId) -> Option<List> {
        let is_spare = |list: &List, card: CardId| list.copies(card) > self.pinned.copies(card);
        if old == new || !is_spare(list, old) || list.copies(new) >= self.most(new) {
            return None;
        }
        let mut next = list.clone();
        next.replace(old, new, 1);
        if next.copies(old) > 0 && next.copies(new) > 1 {
            return Some(next);
        }
        let mut reach = self.reach(next.cards());
        if reach.lack(new).is_some() {
            for key in reach.chain_to(new, &self.pool)? {
                let is_like =
                    |&card: &CardId| self.cards[card].kind == self.cards[key].kind && is_spare(&next, card);
                let spare = next.cards().filter(is_like).max_by_key(|&card| next.copies(card))?;
                next.replace(spare, key, u32::from(next.copies(key) == 0));
            }
            reach = self.reach(next.cards());
        }
        let was_locked = |card| list.copies(card) > 0 && self.reach(list.cards()).lack(card).is_some();
        let is_sound =
            self.has_start(&next) && next.cards().all(|card| reach.lack(card).is_none() || was_locked(card));
        is_sound.then_some(next)
    }

    /// The list after some random swaps of one or two copies each.
    pub fn varied(&self, list: &List, chance: &mut Chance) -> List {
        /// One swap is tried for every so many slots.
        const SLOTS_A_SWAP: u32 = 5;
        let mut list = list.clone();
        for kind in KINDS {
            let pool = self.of_kind(&self.pool, kind);
            for _ in 0..self.size(kind).div_ceil(SLOTS_A_SWAP) {
                let held = self.of_kind(&Vec::from_iter(list.cards()), kind);
                let picked = held.get(chance.below(held.len())).zip(pool.get(chance.below(pool.len())));
                let Some((&old, &new)) = picked else { break };
                for _ in 0..if kind == Kind::Unit { 2 } else { 1 + chance.below(2) } {
                    list = self.swapped(&list, old, new).unwrap_or(list);
                }
            }
        }
        list
    }
}
