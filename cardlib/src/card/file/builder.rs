//! Gathering the entries of card files into a set, and checking them against one another.

use std::collections::hash_map::Entry as Slot;
use std::sync::Arc;

use foldhash::HashMap;

use super::entry::{Checker, Entry};
use super::field::CardField;
use super::provenance::Provenance;
use crate::card::{Card, CardSet, Faction, Keyword, Origin};
use crate::input::key;
use crate::input::limits::{CARD_FAULTS, CARDS, SET_KEYWORDS};
use crate::report::findings::Findings;
use crate::report::{Diagnostic, Faults, Place};

/// About how many bytes a card's map of extra fields takes, and each field in it, besides their text.
const EXTRA_MAP_BYTES: usize = 500;
const EXTRA_FIELD_BYTES: usize = 100;
/// Free memory is checked each time that the extra fields have grown by this much.
const MEMORY_CHECK_BYTES: usize = 8 << 20;

#[derive(Debug, Default)]
pub(super) struct SetBuilder {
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
    faults: Findings,
    warnings: Findings,
    /// About how much memory the extra fields take, and how much they took when it was last checked.
    extra_bytes: usize,
    checked_bytes: usize,
}

impl SetBuilder {
    pub fn fail(&mut self, fault: Diagnostic) {
        if !self.has_too_many_faults() {
            self.faults.push(fault);
        }
    }

    pub fn fail_on(&mut self, read: Result<(), Faults>) {
        read.err().into_iter().flatten().for_each(|fault| self.fail(fault));
    }

    pub fn warn(&mut self, warning: Diagnostic) {
        if self.warnings.len() < CARD_FAULTS {
            self.warnings.push(warning);
        }
    }

    pub fn pass_over(&mut self, place: Place) {
        self.warn(Diagnostic::warning(format!("{place} holds no cards, and is passed over")));
    }

    /// Whether the limit on listed faults is reached, so that reading should stop.
    pub fn has_too_many_faults(&self) -> bool {
        self.faults.len() >= CARD_FAULTS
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

    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    /// Refuses to go on if the extra fields leave too little memory, where otherwise the program would abort.
    ///
    /// In memory they are up to fifty times their size in a CSV file, and a job may copy them twice more.
    pub fn check_memory(&mut self, place: impl FnOnce() -> Place) -> Result<(), Diagnostic> {
        if self.extra_bytes < self.checked_bytes + MEMORY_CHECK_BYTES {
            return Ok(());
        }
        self.checked_bytes = self.extra_bytes;
        let mut room = Vec::<u8>::new();
        let is_free = room.try_reserve_exact(self.extra_bytes.saturating_mul(3)).is_ok();
        // An allocation that is never used could be optimised away.
        std::hint::black_box(&room);
        if is_free {
            return Ok(());
        }
        let message = format!(
            "there is not enough memory for the extra fields of more than {} cards",
            self.cards.len()
        );
        Err(Diagnostic::error(message)
            .at(place())
            .hint("delete the columns that no template or search uses, or leave each out with `--column HEADING=ignore`"))
    }

    pub fn add_card(&mut self, entry: &Entry<'_>, file: &Arc<str>, line: u32) {
        let mut checker = Checker::new(entry);
        let (card, position) = (checker.card(), self.cards.len());
        self.provenance.lines.push((file.clone(), line));
        if let Some(first) = reserve_name(&mut self.names, &card.name, position) {
            let fault = Diagnostic::error(format!("the name `{}` is used twice", card.name))
                .also(self.provenance.place(first), "it is first used here")
                .hint("names that differ only in letter case, spacing or apostrophes are the same");
            checker.fail(CardField::Name, fault);
        }
        for old in &card.formerly {
            if let Some(first) = reserve_name(&mut self.former_names, old, position) {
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
            self.provenance.plays_as.insert(position, (entry.place)(&entry.span_of(CardField::PlaysAs)));
        }
        let fields = card.extra.iter().map(|(name, text)| EXTRA_FIELD_BYTES + name.len() + text.len());
        self.extra_bytes += fields.sum::<usize>() + if card.extra.is_empty() { 0 } else { EXTRA_MAP_BYTES };
        self.cards.push(card);
        self.finish_entry(entry, checker);
    }

    pub fn add_faction(&mut self, entry: &Entry<'_>) {
        let mut checker = Checker::new(entry);
        let name = checker.required(CardField::Faction, "this faction has no name");
        self.declare(&mut checker, name);
        self.finish_entry(entry, checker);
    }

    pub fn add_keyword(&mut self, entry: &Entry<'_>) {
        let mut checker = Checker::new(entry);
        let keyword = checker.keyword();
        if checker.faults.is_empty() {
            self.define(&mut checker, keyword, (entry.place)(&entry.span_of(CardField::Means)));
        }
        self.finish_entry(entry, checker);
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
        let Some(known) = reserve_name(&mut self.faction_names, &new.name, self.factions.len()) else {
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

    fn finish_entry(&mut self, entry: &Entry<'_>, mut checker: Checker<'_>) {
        self.entries += 1;
        checker.faults.sort_by_key(|(at, _)| at.start);
        checker.faults.into_iter().for_each(|(at, fault)| self.fail(fault.at((entry.place)(&at))));
    }

    pub fn warnings_so_far(&self) -> Vec<Diagnostic> {
        self.warnings.clone().into_list()
    }

    /// The cards alone, without the checks that need a whole set.
    pub fn into_cards(self) -> Result<Vec<Card>, Faults> {
        Faults(self.faults.into_list()).or(self.cards)
    }

    pub fn finish(mut self, origin: Origin) -> Result<CardSet, Faults> {
        let is_cut_short = self.has_too_many_faults();
        let mut faults = Faults(self.faults.into_list());
        if is_cut_short {
            let fault = Diagnostic::error(format!("the reading stops at the limit of {CARD_FAULTS} faults"));
            faults.push(fault.hint("mend these, and try again"));
        } else if self.entries == 0 && faults.0.is_empty() {
            let fault = Diagnostic::error(format!("there are no cards in {origin}"));
            faults.push(fault.hint("cards are read from TOML, JSON, CSV, TSV, XLSX and ODS files"));
        }
        faults.or(())?;
        self.provenance.warnings = self.warnings.into_list();
        let mut set = CardSet::new(self.cards, self.factions, origin).with_keywords(self.keywords);
        set.provenance = self.provenance;
        crate::card::text::faults(&set).or(set)
    }
}

/// Reserves a name for `position`, or says which other position has it.
fn reserve_name(names: &mut HashMap<String, usize>, name: &str, position: usize) -> Option<usize> {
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
pub(super) struct NotCards(pub Faults);
