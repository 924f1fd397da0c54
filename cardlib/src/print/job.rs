//! What is to be printed.

use std::sync::atomic::{AtomicUsize, Ordering};

use foldhash::HashMap;

use super::Printer;
use super::colour::Rgb;
use super::template::Field;
use crate::card::{Asset, Card, CardSet};
use crate::deck::Deck;
use crate::input::key;
use crate::report::{Diagnostic, Severity};

/// Cards to print, in lots such as decks.
pub struct Job<'a> {
    pub(super) set: &'a CardSet,
    pub(super) lots: Vec<Lot<'a>>,
    pub(super) aids: u32,
    /// For names in decks that are no card's.
    pub(super) left_out: Vec<Diagnostic>,
    pub(super) progress: Progress<'a>,
}

pub(super) struct Lot<'a> {
    pub name: String,
    pub cards: Vec<(&'a Card, u32)>,
}

impl<'a> Job<'a> {
    /// An empty job. `set` gives the factions' looks, and the origin that each sheet names.
    pub fn new(set: &'a CardSet) -> Self {
        Self { set, lots: Vec::new(), aids: 0, left_out: Vec::new(), progress: Progress::default() }
    }

    /// Adds cards, each with its number of copies, under a name for the sheets' footers.
    pub fn add(&mut self, name: &str, cards: impl IntoIterator<Item = (&'a Card, u32)>) {
        let cards = cards.into_iter().filter(|(_, copies)| *copies > 0).collect();
        self.lots.push(Lot { name: name.into(), cards });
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

    /// Drops the cards that `printer` would print just as it printed them from `earlier`.
    pub fn keep_changed_since(&mut self, earlier: &CardSet, printer: &Printer) {
        let set = self.set;
        // These count only where the template uses them.
        let optional: Vec<_> =
            printer.front.fields().filter(|field| matches!(field, Field::Extra(_) | Field::Traits)).collect();
        let symbol =
            |set: &CardSet, faction: &str| set.faction(faction).and_then(|faction| faction.symbol.clone());
        let mut factions = HashMap::default();
        let mut is_same = |now: &Card, then: &Card| {
            let faction = &now.faction;
            let same_faction = *factions.entry(key(faction)).or_insert_with(|| {
                Rgb::of_faction(faction, set) == Rgb::of_faction(faction, earlier)
                    && same_picture(symbol(set, faction).as_ref(), symbol(earlier, faction).as_ref())
            });
            same_faction
                && printed(now) == printed(then)
                && optional.iter().all(|field| field.of(now) == field.of(then))
                && same_picture(now.art.as_ref(), then.art.as_ref())
        };
        for lot in &mut self.lots {
            lot.cards
                .retain(|(card, _)| !earlier.id(&card.name).is_some_and(|id| is_same(card, &earlier[id])));
        }
    }

    /// The number of cards, with their copies, and without reference cards.
    pub fn copies(&self) -> u64 {
        self.lots.iter().flat_map(|lot| &lot.cards).map(|(_, copies)| u64::from(*copies)).sum()
    }

    /// Has `report` called, from any thread, with what is being made, how many are done and of how many.
    pub fn on_progress(&mut self, report: &'a (dyn Fn(&'static str, usize, usize) + Sync)) {
        self.progress = Progress(Some(report));
    }
}

fn printed(card: &Card) -> impl PartialEq {
    let words = (&card.name, &card.faction, &card.text, &card.flavor, &card.emblem);
    (words, card.kind, [card.cost, card.damage, card.speed, card.energy], card.tier, &card.grants)
}

/// By content: a file may have been moved, or painted over under its old name.
fn same_picture(now: Option<&Asset>, then: Option<&Asset>) -> bool {
    match (now, then) {
        (Some(now), Some(then)) => now.bytes().is_ok_and(|now| then.bytes().is_ok_and(|then| now == then)),
        _ => now.is_none() && then.is_none(),
    }
}

type Report<'a> = &'a (dyn Fn(&'static str, usize, usize) + Sync);

#[derive(Clone, Copy, Default)]
pub(super) struct Progress<'a>(Option<Report<'a>>);

pub(super) struct Stage<'a> {
    progress: Progress<'a>,
    what: &'static str,
    done: AtomicUsize,
    total: usize,
}

impl<'a> Progress<'a> {
    pub fn stage(self, what: &'static str, total: usize) -> Stage<'a> {
        Stage { progress: self, what, done: AtomicUsize::new(0), total }
    }
}

impl Stage<'_> {
    pub fn step(&self) {
        if let Some(report) = self.progress.0 {
            report(self.what, self.done.fetch_add(1, Ordering::Relaxed) + 1, self.total);
        }
    }
}
