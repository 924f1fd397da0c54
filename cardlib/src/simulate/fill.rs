//! Filling a deck list, with each card's text valued as the bots value it.

use foldhash::HashMap;

use super::bot::{ListMerits, best_start, text_factors};
use crate::card::{CardId, CardSet, Kind};
use crate::deck::Draft;
use crate::game::Rules;
use crate::house::House;
use crate::input::limits::BALANCED_CARDS;
use crate::report::Faults;

/// The least and the most that text can make of a card's share of the slots.
const RATINGS: (f32, f32) = (0.1, 3.0);

impl Draft<'_> {
    /// Completes the list to a legal deck whose cards can all be bought, and returns what was added. Cards whose
    /// text the bots value get more copies. `faction` is for a list that has no cards and no `faction:` line.
    ///
    /// # Errors
    /// If adding cards cannot make such a deck.
    pub fn fill(&mut self, faction: Option<&str>, house: &House) -> Result<Vec<(String, u32)>, Faults> {
        let cards = self.cards();
        self.fill_by(faction, house, &|pool| text_ratings(pool, cards, house))
    }
}

/// How much more each card of a faction is wanted for its text. A faction too large to try out gets none.
pub(super) fn text_ratings(pool: &[CardId], cards: &CardSet, house: &House) -> HashMap<CardId, f32> {
    let rules = Rules::new(cards, *house, Vec::new(), &[]);
    let list: Vec<_> =
        pool.iter().filter(|&&card| cards[card].kind != Kind::Faction).map(|&card| (card, 1)).collect();
    let Some(start) = (list.len() <= BALANCED_CARDS).then(|| best_start(&rules, &list)).flatten() else {
        return HashMap::default();
    };
    let factors = text_factors(&rules, &list, &ListMerits::new(cards, *house, &list, start));
    factors.into_iter().map(|(card, factor)| (card, factor.clamp(RATINGS.0, RATINGS.1))).collect()
}
