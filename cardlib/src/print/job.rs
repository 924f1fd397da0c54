//! What is to be printed.

use super::progress::Progress;
use crate::card::{Card, CardSet};
use crate::deck::Deck;
use crate::report::{Diagnostic, Severity};

/// Cards to print, in named batches such as decks.
pub struct Job<'a> {
    pub(super) set: &'a CardSet,
    pub(super) batches: Vec<Batch<'a>>,
    pub(super) aids: u32,
    /// A warning for each name in a deck that is no card's.
    pub(super) left_out: Vec<Diagnostic>,
    pub(super) progress: Progress<'a>,
}

pub(super) struct Batch<'a> {
    pub name: String,
    pub cards: Vec<(&'a Card, u32)>,
}

impl<'a> Job<'a> {
    /// An empty job. `set` gives the factions' looks, and the origin that each sheet names.
    pub fn new(set: &'a CardSet) -> Self {
        Self { set, batches: Vec::new(), aids: 0, left_out: Vec::new(), progress: Progress::default() }
    }

    /// Adds cards, each with its number of copies, under a name for the sheets' footers.
    pub fn add(&mut self, name: &str, cards: impl IntoIterator<Item = (&'a Card, u32)>) {
        let cards = cards.into_iter().filter(|(_, copies)| *copies > 0).collect();
        self.batches.push(Batch { name: name.into(), cards });
    }

    /// Adds a deck, legal or not. A name that is no card's gets a warning.
    pub fn add_deck(&mut self, name: &str, deck: &'a Deck) {
        self.add(name, deck.listing(self.set).into_iter().filter_map(|line| Some((line.card?, line.count))));
        for mut unknown in deck.unknown(self.set) {
            unknown.0.severity = Severity::Warning;
            self.left_out.push(unknown.hint("it is not printed"));
        }
    }

    /// Adds this many sets of reference cards.
    pub fn add_aids(&mut self, sets: u32) {
        self.aids = self.aids.saturating_add(sets);
    }

    /// The number of cards, with their copies, and without reference cards.
    pub fn copies(&self) -> u64 {
        self.batches.iter().flat_map(|batch| &batch.cards).map(|(_, copies)| u64::from(*copies)).sum()
    }

    /// Has `report` called, from any thread, with what is being made, how many are done and of how many.
    pub fn on_progress(&mut self, report: &'a (dyn Fn(&'static str, usize, usize) + Sync)) {
        self.progress = Progress(Some(report));
    }
}
