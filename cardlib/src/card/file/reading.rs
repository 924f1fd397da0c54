//! The cards gathered so far, and what must hold between them.

use std::collections::hash_map::Entry as Slot;
use std::sync::Arc;

use foldhash::HashMap;

use super::Provenance;
use super::entry::{Checker, Entry};
use super::field::CardField;
use crate::card::{Card, CardSet, Faction, Keyword, Origin};
use crate::input::key;
use crate::input::limits::{CARD_FAULTS, CARDS, SET_KEYWORDS};
use crate::report::{Diagnostic, Faults, Place};

#[derive(Debug, Default)]
pub(super) struct Reading {
    cards: Vec<Card>,
    factions: Vec<Faction>,
    keywords: Vec<Keyword>,
    /// Positions in those lists, by the keys of their names.
    names: HashMap<String, usize>,
    former_names: HashMap<String, usize>,
    faction_names: HashMap<String, usize>,
    keyword_names: HashMap<String, usize>,
    pub provenance: Provenance,
    /// How many cards, factions and keywords have been met, valid or not.
    pub entries: usize,
    faults: Faults,
}

impl Reading {
    pub fn fail(&mut self, fault: Diagnostic) {
        if !self.has_too_many_faults() {
            self.faults.push(fault);
        }
    }

    pub fn note(&mut self, read: Result<(), Faults>) {
        read.err().into_iter().flatten().for_each(|fault| self.fail(fault));
    }

    pub fn warn(&mut self, warning: Diagnostic) {
        if self.provenance.warnings.len() < CARD_FAULTS {
            self.provenance.warnings.push(warning);
        }
    }

    pub fn pass_over(&mut self, place: Place) {
        self.warn(Diagnostic::warning(format!("{place} holds no cards, and is passed over")));
    }

    /// Whether so many faults are listed that reading on is of no use.
    pub fn has_too_many_faults(&self) -> bool {
        self.faults.0.len() >= CARD_FAULTS
    }

    /// Refuses too many cards before any memory is spent on them.
    pub fn reserve(&mut self, cards: usize, file: Place) -> Result<(), Diagnostic> {
        if self.cards.len() + cards > CARDS {
            let fault = Diagnostic::error(format!("there are more cards than the limit of {CARDS}"));
            return Err(fault.at(file).hint("keep separate games in separate sets"));
        }
        self.names.reserve(cards);
        self.cards.reserve(cards);
        Ok(())
    }

    pub fn add_card(&mut self, entry: &Entry<'_>, file: &Arc<str>, line: u32) {
        let mut checker = Checker::new(entry);
        let (card, position) = (checker.card(), self.cards.len());
        self.provenance.lines.push((file.clone(), line));
        if let Some(first) = claim(&mut self.names, &card.name, position) {
            let fault = Diagnostic::error(format!("the name `{}` is used twice", card.name))
                .also(self.provenance.place(first), "it is first used here")
                .hint("names that differ only in letter case, spacing or apostrophes are the same");
            checker.fail(CardField::Name, fault);
        }
        for old in &card.formerly {
            if let Some(first) = claim(&mut self.former_names, old, position) {
                let fault = Diagnostic::error(format!("two cards were formerly `{old}`"))
                    .also(self.provenance.place(first), "this is the other");
                checker
                    .fail(CardField::Formerly, fault.hint("leave it on the one that old decks should get"));
            }
        }
        if entry.has(CardField::Color) || entry.has(CardField::Symbol) {
            self.declare(&mut checker, card.faction.clone());
        }
        if !card.plays_as.is_empty() {
            self.provenance.plays_as.insert(position, (entry.place)(&entry.spot(CardField::PlaysAs)));
        }
        self.cards.push(card);
        self.close(entry, checker);
    }

    pub fn add_faction(&mut self, entry: &Entry<'_>) {
        let mut checker = Checker::new(entry);
        let name = checker.required(CardField::Faction, "this faction has no name");
        self.declare(&mut checker, name);
        self.close(entry, checker);
    }

    pub fn add_keyword(&mut self, entry: &Entry<'_>) {
        let mut checker = Checker::new(entry);
        let keyword = checker.keyword();
        if checker.faults.is_empty() {
            self.define(&mut checker, keyword, (entry.place)(&entry.spot(CardField::Means)));
        }
        self.close(entry, checker);
    }

    /// A keyword may be defined again, as in two files that each use it, but not with another meaning.
    fn define(&mut self, checker: &mut Checker<'_>, new: Keyword, place: Place) {
        if self.keywords.len() > SET_KEYWORDS {
            return;
        }
        let position = *self.keyword_names.entry(new.key()).or_insert(self.keywords.len());
        let Some(known) = self.keywords.get_mut(position) else {
            if position == SET_KEYWORDS {
                let fault =
                    Diagnostic::error(format!("there are more keywords than the limit of {SET_KEYWORDS}"));
                checker.fail(CardField::Name, fault.hint("keep separate games in separate sets"));
            }
            self.keywords.push(new);
            return self.provenance.keywords.push(place);
        };
        let first = self.provenance.keywords[position].clone();
        if key(&known.means) != key(&new.means) {
            let fault = Diagnostic::error(format!("the keyword `{}` has two meanings", new.name))
                .also(first, "it is first defined here")
                .hint("keep one; names that differ only in letter case or the N are the same");
            checker.fail(CardField::Means, fault);
        } else if known.reminder.is_empty() {
            known.reminder = new.reminder;
        } else if !new.reminder.is_empty() && new.reminder != known.reminder {
            let warning = Diagnostic::warning(format!("the keyword `{}` has two reminders", new.name));
            self.warn(warning.at(place).also(first, "this one's reminder is kept"));
        }
    }

    /// A faction may be declared again and again, as in a spreadsheet, but not in two ways.
    fn declare(&mut self, checker: &mut Checker<'_>, name: String) {
        let new = checker.faction(name);
        if new.color.is_none() && new.symbol.is_none() {
            return;
        }
        let Some(known) = claim(&mut self.faction_names, &new.name, self.factions.len()) else {
            return self.factions.push(new);
        };
        let known = &mut self.factions[known];
        let clash = |what: &str, old: &str| {
            Diagnostic::error(format!("{} already has another {what}, `{old}`", new.name))
                .hint("give it once, or the same each time")
        };
        match (&known.color, new.color) {
            (Some(old), Some(color)) if *old != color => checker.fail(CardField::Color, clash("colour", old)),
            (None, color) => known.color = color,
            _ => {}
        }
        match (&known.symbol, new.symbol) {
            (Some(old), Some(symbol)) if old.name != symbol.name && old.digest() != symbol.digest() => {
                checker.fail(CardField::Symbol, clash("symbol", &old.name));
            }
            (None, symbol) => known.symbol = symbol,
            _ => {}
        }
    }

    fn close(&mut self, entry: &Entry<'_>, mut checker: Checker<'_>) {
        self.entries += 1;
        checker.faults.sort_by_key(|(at, _)| at.start);
        checker.faults.into_iter().for_each(|(at, fault)| self.fail(fault.at((entry.place)(&at))));
    }

    pub fn finish(mut self, origin: Origin) -> Result<CardSet, Faults> {
        if self.has_too_many_faults() {
            let fault = Diagnostic::error(format!("the reading stops at the limit of {CARD_FAULTS} faults"));
            self.faults.push(fault.hint("mend these, and try again"));
        } else if self.entries == 0 && self.faults.0.is_empty() {
            let fault = Diagnostic::error(format!("there are no cards in {origin}"));
            self.faults.push(fault.hint("cards are read from TOML, JSON, CSV, TSV, XLSX and ODS files"));
        }
        self.faults.or(())?;
        let mut set = CardSet::new(self.cards, self.factions, origin).with_keywords(self.keywords);
        set.provenance = self.provenance;
        crate::card::text::faults(&set).or(set)
    }
}

/// Reserves a name for `position`, or says which other position has it.
fn claim(names: &mut HashMap<String, usize>, name: &str, position: usize) -> Option<usize> {
    match names.entry(key(name)) {
        Slot::Occupied(taken) => Some(*taken.get()).filter(|&first| first != position),
        Slot::Vacant(_) if name.is_empty() => None,
        Slot::Vacant(free) => {
            free.insert(position);
            None
        }
    }
}

/// What a reader reports for a well-formed file that holds something other than cards.
pub(super) struct NotCards(pub Diagnostic);
