//! What never changes during a game.

use foldhash::HashSet;

use super::Seat;
use crate::card::text::footprint::{Aspects, Topics};
use crate::card::text::tree::Figure;
use crate::card::{Card, CardId, CardSet, Kind};
use crate::house::House;

#[derive(Debug, Clone)]
pub(crate) struct Rules<'a> {
    pub cards: &'a CardSet,
    pub house: House,
    /// Each player's deck list with its counts, if it is known.
    pub lists: Vec<Option<&'a [(CardId, u32)]>>,
    /// Every card that may turn up, sorted: those of the lists, any others named, and their tokens.
    pub pool: Vec<CardId>,
    /// What those cards' text bears on.
    pub topics: Topics,
    /// What it may ask about a card that has just left play.
    pub recalled: Aspects,
}

impl<'a> Rules<'a> {
    pub fn new(
        cards: &'a CardSet,
        house: House,
        lists: Vec<Option<&'a [(CardId, u32)]>>,
        named: &[CardId],
    ) -> Self {
        let listed = lists.iter().flatten().flat_map(|list| list.iter().map(|&(card, _)| card));
        let mut pool: Vec<_> = listed.chain(named.iter().copied()).collect();
        pool.sort_unstable();
        pool.dedup();
        let (mut topics, mut recalled, mut done) = (Topics::empty(), Aspects::empty(), 0);
        while let Some(&card) = pool.get(done) {
            let text = cards.text(card);
            for token in text.tokens.iter().filter_map(|token| cards.token(&token.name)) {
                pool.extend((!pool.contains(&token)).then_some(token));
            }
            (topics, recalled, done) = (topics | text.topics, recalled | text.recalled, done + 1);
        }
        pool.sort_unstable();
        Self { cards, house, lists, pool, topics, recalled }
    }

    /// Whether the text of any card in the game bears on one of these.
    pub fn has(&self, topics: impl Into<Topics>) -> bool {
        self.topics.intersects(topics.into())
    }

    /// Makes room for `because` lines, which may name a card that has left play, and may change any figure.
    pub fn allow_changes_by_hand(&mut self) {
        self.topics |=
            [Figure::Damage, Figure::Speed, Figure::Energy].into_iter().map(Topics::from).collect::<Topics>();
        self.topics |= Topics::HISTORY | Topics::LOWERS_ENERGY;
    }

    /// Whether a card has text that cannot be run.
    pub fn has_unread(&self, card: CardId) -> bool {
        !self.cards.text(card).unread.is_empty()
    }

    /// The most that a building holds, unless text says otherwise.
    pub fn cap(&self) -> u8 {
        self.house.resource_cap.try_into().unwrap_or(u8::MAX)
    }

    /// Copies of a card in a player's list, if that is known.
    pub fn copies(&self, seat: Seat, card: CardId) -> Option<u32> {
        let listed = self.lists[seat.index()]?.iter().find(|(listed, _)| *listed == card);
        Some(listed.map_or(0, |&(_, count)| count))
    }

    /// The cards that could be in a player's decks.
    pub fn cards_of(&self, seat: Seat) -> impl Iterator<Item = CardId> {
        let pool = self.pool.iter().copied();
        pool.filter(move |&card| self.copies(seat, card) != Some(0) && !self.cards.is_token(card))
    }

    /// Stand-ins for the units that a player with no deck list may hold, and that the log never names: one for each
    /// value of each figure.
    pub fn unnamed_units(&self) -> Vec<CardId> {
        let mut seen = HashSet::default();
        let is_new = |&id: &CardId| {
            let Card { kind, cost, damage, speed, energy, .. } = self.cards[id];
            let figures = [cost, damage, speed, energy].into_iter().enumerate();
            kind == Kind::Unit
                && self.pool.binary_search(&id).is_err()
                && figures.filter(|&figure| seen.insert(figure)).count() > 0
        };
        self.cards.ids().filter(is_new).collect()
    }

    /// Whether some text in the game creates tokens of this card.
    pub fn makes_token(&self, card: CardId) -> bool {
        let mut tokens = self.pool.iter().flat_map(|&maker| &self.cards.text(maker).tokens);
        tokens.any(|token| self.cards.token(&token.name) == Some(card))
    }
}
