//! What a set of cards can ever buy, from its starting buildings on.

use std::collections::BTreeSet;

use crate::card::{CardId, CardSet, Colour, Kind, Tier};
use crate::house::House;

/// Why a card cannot be bought.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lack {
    /// Nothing that can be bought grants this tier.
    Grant(Tier),
    /// No building that can be bought receives a unit of this colour.
    Place(Colour),
    /// There is nothing for it to attach to.
    Host,
    /// There is no starting building.
    Start,
}

/// Every card that some chain of purchases can put in play: a fixed point over grants, places and hosts.
#[derive(Debug, Clone)]
pub(crate) struct Reach<'a> {
    cards: &'a CardSet,
    lower_too: bool,
    allowed: Allowed,
}

/// What the cards in play allow.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::deck) struct Allowed {
    grants: BTreeSet<Tier>,
    /// The colours of unit that some building receives.
    places: BTreeSet<Colour>,
    /// The kinds of card that can be a host.
    hosts: BTreeSet<Kind>,
}

impl<'a> Reach<'a> {
    /// What can be bought with just these cards in play.
    pub fn of_table(in_play: impl IntoIterator<Item = CardId>, cards: &'a CardSet, house: &House) -> Self {
        let mut reach = Self { cards, lower_too: house.grants_cover_lower, allowed: Allowed::default() };
        in_play.into_iter().for_each(|id| reach.add(id));
        reach
    }

    pub(in crate::deck) fn allowed(&self) -> &Allowed {
        &self.allowed
    }

    /// The reach of `pool`, such as a deck's cards or a faction's.
    pub fn new(pool: impl IntoIterator<Item = CardId>, cards: &'a CardSet, house: &House) -> Self {
        let mut reach = Self::of_table([], cards, house);
        let mut waiting: Vec<_> = pool.into_iter().filter(|&id| cards[id].kind != Kind::Faction).collect();
        loop {
            let before = waiting.len();
            waiting.retain(|&id| {
                let bought = reach.lack(id).is_none();
                if bought {
                    reach.add(id);
                }
                !bought
            });
            if waiting.len() == before {
                return reach;
            }
        }
    }

    /// Puts one card in play, whether or not it could be bought.
    pub fn add(&mut self, id: CardId) {
        let card = &self.cards[id];
        if card.kind == Kind::Faction {
            return;
        }
        self.allowed.grants.extend(&card.grants);
        if self.cards.text(id).is_attachment() && !card.is_starting_building() {
            return;
        }
        self.allowed.hosts.insert(card.kind);
        if card.kind == Kind::Building {
            self.allowed.places.extend(card.tier.iter().chain(&card.grants).filter_map(|tier| tier.colour));
        }
    }

    /// Whether cards of this tier can be bought. Tier 0 needs no grant.
    pub fn grants(&self, tier: Tier) -> bool {
        tier.number == 0 || self.allowed.grants.iter().any(|grant| grant.covers(tier, self.lower_too))
    }

    /// What keeps this card, which need not be in the pool, from being bought. A banner lacks nothing.
    pub fn lack(&self, id: CardId) -> Option<Lack> {
        let card = &self.cards[id];
        let tier = card.tier.unwrap_or_default();
        if card.kind == Kind::Faction || card.is_starting_building() {
            return None;
        }
        if !self.allowed.hosts.contains(&Kind::Building) {
            return Some(Lack::Start);
        }
        if !self.grants(tier) {
            return Some(Lack::Grant(tier));
        }
        let text = self.cards.text(id);
        if text.is_attachment() {
            return (!self.allowed.hosts.iter().any(|&host| text.attaches_to(host))).then_some(Lack::Host);
        }
        tier.colour
            .filter(|colour| card.kind == Kind::Unit && !self.allowed.places.contains(colour))
            .map(Lack::Place)
    }

    /// The cards of `pool` that can be bought now, and would by themselves let `id` be bought.
    pub fn unlocking(&self, id: CardId, pool: &[CardId]) -> Vec<CardId> {
        let opens = |&key: &CardId| {
            let mut wider = self.clone();
            wider.add(key);
            wider.lack(id).is_none()
        };
        pool.iter().copied().filter(|&key| self.lack(key).is_none()).filter(opens).collect()
    }

    /// A minimal chain of cards of `pool` that would let `id` be bought, in buying order.
    pub fn chain_to(&self, id: CardId, pool: &[CardId]) -> Option<Vec<CardId>> {
        self.chain_until(|reach| reach.lack(id).is_none(), pool)
    }

    pub(in crate::deck) fn chain_until(
        &self,
        goal: impl Fn(&Self) -> bool,
        pool: &[CardId],
    ) -> Option<Vec<CardId>> {
        let mut pool = pool.to_vec();
        pool.sort_by_key(|&key| (self.cards[key].kind != Kind::Building, self.cards[key].cost));
        let (mut wider, mut chain) = (self.clone(), Vec::new());
        while !goal(&wider) {
            let next =
                pool.iter().copied().find(|&key| wider.lack(key).is_none() && wider.is_widened_by(key))?;
            wider.add(next);
            chain.push(next);
        }
        let leads = |chain: &[CardId]| {
            let mut wider = self.clone();
            let bought = chain.iter().all(|&step| {
                let bought = wider.lack(step).is_none();
                wider.add(step);
                bought
            });
            bought && goal(&wider)
        };
        for step in (0..chain.len()).rev() {
            let spare = chain.remove(step);
            if !leads(&chain) {
                chain.insert(step, spare);
            }
        }
        Some(chain)
    }

    /// Whether this card in play would allow anything new.
    pub(in crate::deck) fn is_widened_by(&self, id: CardId) -> bool {
        let mut wider = self.clone();
        wider.add(id);
        wider.allowed != self.allowed
    }
}
