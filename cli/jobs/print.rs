//! Building a print job from decks, a search and a revision to compare with.

use std::path::PathBuf;
use std::sync::Arc;

use cardlib::card::{Card, CardSet};
use cardlib::catalog::Listing;
use cardlib::deck::Check;
use cardlib::print::{Job, Printer};
use cardlib::report::{Diagnostic, Faults, Place};

use super::cards::LoadedSet;
use super::context::Context;
use super::decks::DeckList;

/// Which cards are wanted.
#[derive(Debug, Clone, Default)]
pub struct Selection {
    pub decks: Vec<PathBuf>,
    /// One of each card that this search finds.
    pub query: Option<String>,
    /// Whether a search that finds nothing is only a warning, as it is while it is being typed.
    pub allows_no_match: bool,
    /// One of each card with these names.
    pub cards: Vec<String>,
    /// One of every card.
    pub all: bool,
    /// The extra field that says how many of each to print, in place of one, for `query` and `all`.
    pub copies: Option<String>,
    /// Sets of reference cards.
    pub aids: u32,
    /// Only the cards that would print differently than they did in this revision.
    pub changed_since: Option<u32>,
}

impl Selection {
    /// Whether it has cards that are in no deck.
    fn has_loose_cards(&self) -> bool {
        self.all || self.query.is_some() || !self.cards.is_empty()
    }

    fn is_one_deck(&self) -> bool {
        self.decks.len() == 1 && !self.has_loose_cards() && self.changed_since.is_none()
    }
}

/// A selection whose decks and cards have been read.
#[derive(Debug)]
pub struct PrintPlan<'a> {
    selection: &'a Selection,
    pub set: Arc<LoadedSet>,
    /// In the selection's order.
    pub decks: Vec<(DeckList, Check)>,
    named: Vec<Card>,
    found: Vec<Card>,
    /// How many to print of each card that was found, and of each card of the set.
    found_copies: Vec<u32>,
    all_copies: Vec<u32>,
    earlier: Option<Arc<CardSet>>,
    /// About the decks and the search. They do not stop a print, even a strict one.
    pub warnings: Vec<Diagnostic>,
}

impl<'a> PrintPlan<'a> {
    pub fn read(selection: &'a Selection, context: &Context) -> Result<Self, Faults> {
        let (mut decks, mut warnings, mut faults) = (Vec::new(), Vec::new(), Vec::new());
        for name in &selection.decks {
            match if selection.is_one_deck() {
                context.open_list_alone(name)
            } else {
                context.open_list(name)
            } {
                Ok(list) => {
                    let check = list.deck.check(&list.set.cards, &context.house()?);
                    warnings.extend(deck_warnings(&check, &name.display().to_string()));
                    decks.push((list, check));
                }
                Err(unreadable) => faults.extend(unreadable),
            }
        }
        if !faults.is_empty() {
            return Err(faults.into_iter().collect());
        }
        let set = common_set(&decks, selection, context)?;
        let named =
            selection.cards.iter().map(|name| set.cards.find(name).cloned()).collect::<Result<_, _>>()?;
        let mut found = Vec::new();
        if let Some(query) = &selection.query {
            let result = set.finder().search(query, Listing::default())?;
            let suggest = |finding| {
                let hints = result.suggestions.iter().map(|near| format!("try `{near}`"));
                hints.fold(finding, Diagnostic::hint)
            };
            if result.total == 0 && selection.allows_no_match {
                warnings.push(suggest(Diagnostic::warning(format!("no card matches `{query}`"))));
            } else if result.total == 0 {
                let message = format!("no card matches `{query}`, so there is nothing to print");
                return Err(suggest(Diagnostic::error(message)).into());
            }
            warnings.extend(result.notes);
            found = result.cards;
        }
        let copies = |cards: &[Card]| match &selection.copies {
            Some(field) => set.cards.copies(cards, field),
            None => Ok(vec![1; cards.len()]),
        };
        let (found_copies, all_copies) =
            (copies(&found)?, copies(if selection.all { set.cards.cards() } else { &[] })?);
        warnings.extend(copies_note(selection, &set.cards));
        let earlier = selection.changed_since.map(|revision| context.cards_at(revision)).transpose()?;
        Ok(Self { selection, set, decks, named, found, found_copies, all_copies, earlier, warnings })
    }

    /// The job, or `None` if only changed cards are wanted and none has changed.
    pub fn job(&self, printer: &Printer) -> Option<Job<'_>> {
        let (mut job, selection) = (Job::new(&self.set.cards), self.selection);
        for ((list, _), file) in self.decks.iter().zip(&selection.decks) {
            job.add_deck(list.deck.name().unwrap_or(&file.display().to_string()), &list.deck);
        }
        if let Some(query) = &selection.query {
            job.add(query, self.found.iter().zip(self.found_copies.iter().copied()));
        }
        if !self.named.is_empty() {
            job.add("Chosen cards", self.named.iter().map(|card| (card, 1)));
        }
        if selection.all {
            job.add("All cards", self.set.cards.cards().iter().zip(self.all_copies.iter().copied()));
        }
        job.add_aids(selection.aids);
        let listed = job.copies();
        if let Some(earlier) = &self.earlier {
            job.keep_changed_since(earlier, printer);
        }
        (listed == 0 || job.copies() > 0 || selection.aids > 0).then_some(job)
    }
}

/// Says that the cards have counts which are not printed, or that counts were asked for where they do not apply.
fn copies_note(selection: &Selection, cards: &CardSet) -> Option<Diagnostic> {
    match (&selection.copies, selection.all || selection.query.is_some()) {
        (None, true) => cards.copies_field().map(|field| {
            let typed = field.replace(' ', "_");
            Diagnostic::note(format!(
                "one of each card is printed; `--copies {typed}` prints the counts in that column"
            ))
        }),
        (Some(_), false) => {
            Some(Diagnostic::warning("`--copies` has no effect on a deck, which has its own counts"))
        }
        _ => None,
    }
}

/// The one set that all the cards come from.
fn common_set(
    decks: &[(DeckList, Check)],
    selection: &Selection,
    context: &Context,
) -> Result<Arc<LoadedSet>, Faults> {
    let mut sets: Vec<_> = decks.iter().map(|(list, _)| list.set.clone()).collect();
    if sets.is_empty() || selection.has_loose_cards() {
        sets.push(context.default_set()?);
    }
    let first = sets[0].cards.origin();
    if let Some(other) = sets.iter().map(|set| set.cards.origin()).find(|&other| other != first) {
        let fault = Diagnostic::error(format!("one job cannot mix cards from {first} and from {other}"));
        return Err(fault.hint("print them one at a time, or choose with --cards or --revision").into());
    }
    Ok(sets.swap_remove(0))
}

/// A deck's notes, and its violations as warnings. The printer itself warns of unknown cards.
fn deck_warnings(check: &Check, file: &str) -> Vec<Diagnostic> {
    let is_known =
        |violation: &&Diagnostic| violation.rule().is_none_or(|rule| rule.id != "deck.unknown-card");
    let as_warning = |violation: &Diagnostic| {
        let place = Some(violation.place().clone()).filter(|place| place.file().is_some());
        let warning = Diagnostic::warning(format!("the deck is not legal: {}", violation.message()));
        let warning = warning.at(place.unwrap_or_else(|| Place::in_file(file)));
        violation.hints().iter().fold(warning, Diagnostic::hint)
    };
    check.notes.iter().cloned().chain(check.violations.iter().filter(is_known).map(as_warning)).collect()
}
