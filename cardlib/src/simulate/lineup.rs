//! The decks that take part, and one set that holds their cards and no others.

use std::collections::BTreeSet;

use super::bot::{Bot, ListMerits, best_start};
use crate::card::{CardId, CardSet, Kind, Pool};
use crate::deck::Deck;
use crate::game::Rules;
use crate::house::House;
use crate::report::findings::first_few;
use crate::report::{Diagnostic, Faults};

/// A deck to be played, with its own cards: two entrants may come from different sets or revisions.
#[derive(Debug, Clone, Copy)]
pub struct Entrant<'a> {
    pub(super) name: &'a str,
    pub(super) deck: &'a Deck,
    pub(super) cards: &'a CardSet,
    bot: Bot,
}

impl<'a> Entrant<'a> {
    /// A deck that the report will call `name`, played by the heuristic bot.
    pub fn new(name: &'a str, deck: &'a Deck, cards: &'a CardSet) -> Self {
        Self { name, deck, cards, bot: Bot::default() }
    }

    /// The same, played by another bot.
    #[must_use]
    pub fn played_by(self, bot: Bot) -> Self {
        Self { bot, ..self }
    }

    pub(super) fn listing(&self) -> Listing<'a> {
        Listing { name: self.name.into(), cards: self.cards, counts: self.deck.counts(), bot: self.bot }
    }
}

/// Some cards of a set that will make one side. They need not be a legal deck.
#[derive(Debug, Clone)]
pub(super) struct Listing<'a> {
    pub name: String,
    pub cards: &'a CardSet,
    pub counts: Vec<(CardId, u32)>,
    pub bot: Bot,
}

#[derive(Debug, Clone)]
pub(super) struct Side {
    pub name: String,
    pub bot: Bot,
    /// Where its cards came from.
    pub origin: String,
    /// In an order of its own, so that the order of a file's lines changes no game.
    pub list: Vec<(CardId, u32)>,
    pub start: CardId,
    pub merits: ListMerits,
}

#[derive(Debug, Clone)]
pub(super) struct Lineup {
    pub cards: CardSet,
    /// By card: its own name. In `cards`, different cards of one name have been told apart.
    pub printed_names: Vec<String>,
    /// By card: the sentences that the judge cannot run. In `cards`, each plays as what it can run.
    pub unread: Vec<Vec<String>>,
    pub house: House,
    pub sides: Vec<Side>,
}

impl Lineup {
    /// The faults are those of [`Lineup::check`].
    pub fn new(entrants: &[Entrant<'_>], house: &House) -> Result<Self, Faults> {
        Self::check(entrants, house)?;
        Self::of(entrants.iter().map(Entrant::listing), house)
    }

    /// The faults are the violations of every illegal deck.
    pub fn check(entrants: &[Entrant<'_>], house: &House) -> Result<(), Faults> {
        let violations =
            entrants.iter().flat_map(|entrant| entrant.deck.check(entrant.cards, house).violations);
        violations.collect::<Faults>().or(())
    }

    pub fn of<'a>(listings: impl IntoIterator<Item = Listing<'a>>, house: &House) -> Result<Self, Faults> {
        let mut pool = Pool::default();
        let lists: Vec<_> = listings
            .into_iter()
            .map(|listing| (pool.add_deck(&listing.counts, listing.cards), listing))
            .collect();
        let cards = pool.to_set();
        let rules = Rules::new(&cards, *house, Vec::new(), &[]);
        let mut sides = Vec::new();
        for (list, Listing { name, cards: set, counts: _, bot }) in lists {
            let start = best_start(&rules, &list)
                .ok_or_else(|| Diagnostic::error(format!("{name} has no starting building")))?;
            let merits = ListMerits::new(&cards, *house, &list, start);
            sides.push(Side { name, bot, origin: set.origin().to_string(), list, start, merits });
        }
        Ok(Self { cards, printed_names: pool.printed_names, unread: pool.unread, house: *house, sides })
    }

    /// The same, with some cards at other costs.
    pub fn repriced(&self, costs: &[(CardId, u8)]) -> Self {
        let mut cards = self.cards.cards().to_vec();
        costs.iter().for_each(|&(card, cost)| cards[card.0 as usize].cost = cost);
        Self { cards: CardSet::new(cards, Vec::new(), self.cards.origin().clone()), ..self.clone() }
    }

    /// The warning that some of these cards have text that the bots play as blank.
    pub fn unread_warning(&self, cards: impl IntoIterator<Item = CardId>) -> Option<Diagnostic> {
        let cards: BTreeSet<_> =
            cards.into_iter().filter(|&card| self.cards[card].kind != Kind::Faction).collect();
        let unread = cards.iter().map(|card| card.0 as usize).filter(|&card| !self.unread[card].is_empty());
        let names: Vec<_> = unread.map(|card| &*self.printed_names[card]).collect();
        let (some, all, few) = (names.len(), cards.len(), first_few(&names));
        let warning = Diagnostic::warning(format!(
            "unread text on {some} of the {all} cards is played as blank: {few}"
        ));
        (some > 0).then(|| {
            warning.hint("`rout catalog check` shows where reading stopped, and a wording that runs")
        })
    }
}
