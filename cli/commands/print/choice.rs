//! Which cards the arguments ask for.

use std::sync::Arc;

use cardlib::card::{Card, CardSet};
use cardlib::catalog::{Finder, Listing};
use cardlib::deck::Deck;
use cardlib::print::Job;
use cardlib::report::{Diagnostic, Faults, Place};

use super::Args;
use crate::context::Context;

pub struct Choice {
    pub cards: Arc<CardSet>,
    /// Each with what the footer calls it.
    decks: Vec<(String, Deck)>,
    found: Vec<Card>,
    /// About the decks. They do not stop a print, even a strict one.
    pub warnings: Vec<Diagnostic>,
}

impl Choice {
    pub fn read(args: &Args, context: &Context) -> Result<Self, Faults> {
        let (mut decks, mut sets, mut warnings, mut faults) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for path in &args.decks {
            let (deck, cards) = match context.deck(path) {
                Ok(read) => read,
                Err(unreadable) => {
                    faults.extend(unreadable);
                    continue;
                }
            };
            let (check, file) = (deck.check(&cards, &context.house()?), path.display().to_string());
            warnings.extend(check.notes);
            // The job itself warns of unknown cards.
            let known =
                |violation: &&Diagnostic| violation.rule().is_none_or(|rule| rule.id != "deck.unknown-card");
            for violation in check.violations.iter().filter(known) {
                let place = Some(violation.place().clone()).filter(|place| place.file().is_some());
                let warning = Diagnostic::warning(format!("the deck is not legal: {}", violation.message()));
                let warning = warning.at(place.unwrap_or_else(|| Place::in_file(file.clone())));
                warnings.push(violation.hints().iter().fold(warning, Diagnostic::hint));
            }
            decks.push((deck.name().map_or(file, str::to_owned), deck));
            sets.push(cards);
        }
        if !faults.is_empty() {
            return Err(faults.into_iter().collect());
        }
        if sets.is_empty() || args.all || args.query.is_some() {
            sets.push(context.cards()?);
        }
        let cards = sets.remove(0);
        if let Some(other) = sets.iter().find(|other| other.origin() != cards.origin()) {
            let message =
                format!("one job cannot mix cards from {} and from {}", cards.origin(), other.origin());
            return Err(Diagnostic::error(message)
                .hint("print them one at a time, or choose with --cards or --revision")
                .into());
        }
        let mut found = Vec::new();
        if let Some(query) = &args.query {
            let mut listing = Listing::default();
            listing.limit = None;
            let result = Finder::new(cards.clone()).search(query, listing)?;
            if result.total == 0 {
                let fault =
                    Diagnostic::error(format!("no card matches `{query}`, so there is nothing to print"));
                return Err(result
                    .suggestions
                    .iter()
                    .fold(fault, |fault, near| fault.hint(format!("try `{near}`")))
                    .into());
            }
            found = result.cards;
        }
        Ok(Self { cards, decks, found, warnings })
    }

    pub fn job(&self, args: &Args) -> Job<'_> {
        let mut job = Job::new(&self.cards);
        for (name, deck) in &self.decks {
            job.add_deck(name, deck);
        }
        if let Some(query) = &args.query {
            job.add(query, self.found.iter().map(|card| (card, 1)));
        }
        if args.all {
            job.add("All cards", self.cards.cards().iter().map(|card| (card, 1)));
        }
        job.add_aids(args.aid.unwrap_or(0));
        job
    }
}
