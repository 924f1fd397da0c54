//! The cards gathered so far, and what must hold between them.

use std::collections::hash_map::Entry as Slot;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use foldhash::HashMap;

use super::Provenance;
use super::entry::{Checker, Entry};
use super::field::Field;
use super::value::excerpt;
use crate::card::asset::Content;
use crate::card::{Asset, Card, CardSet, Faction, Keyword, Origin};
use crate::input::limits::{CARD_FAULTS, CARDS, SET_KEYWORDS};
use crate::input::{key, nearest};
use crate::report::{Diagnostic, Faults, Place};

const PICTURE_ENDINGS: [&str; 4] = ["png", "jpg", "jpeg", "svg"];

/// Where the pictures of one card file are: from its folder, on disk or among files in memory.
pub(super) enum Pictures<'a> {
    /// With the folder that they must be inside, if there is one.
    Folder(&'a Path, Option<std::path::PathBuf>),
    Held(&'a Path, &'a [(&'a str, &'a [u8])]),
}

impl Pictures<'_> {
    pub fn find(&self, written: &str) -> Result<Asset, Diagnostic> {
        let name = written.replace('\\', "/");
        let ending = Path::new(&name).extension().unwrap_or_default();
        if !PICTURE_ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known)) {
            let fault = Diagnostic::error(format!("`{}` is not the name of a picture", excerpt(&name)));
            return Err(fault.hint("name a PNG, JPEG or SVG file, with its ending"));
        }
        let (Self::Folder(folder, _) | Self::Held(folder, _)) = self;
        let path = folder.join(&name);
        let content = match self {
            Self::Folder(_, fence) => {
                super::check_fence(&path, fence.as_deref())?;
                path.is_file().then(|| Content::File(path.clone()))
            }
            Self::Held(_, files) => files
                .iter()
                .find(|(held, _)| path == Path::new(held))
                .map(|(_, bytes)| Content::Bytes((*bytes).into())),
        };
        Ok(Asset { content: content.ok_or_else(|| missing(&name, &path))?, name })
    }
}

fn missing(name: &str, path: &Path) -> Diagnostic {
    let beside = fs::read_dir(Path::new(".").join(super::folder_of(path))).into_iter().flatten().flatten();
    let beside: Vec<_> =
        beside.take(2_000).map(|file| file.file_name().to_string_lossy().into_owned()).collect();
    let typed = path.file_name().unwrap_or_default().to_string_lossy();
    Diagnostic::error(format!("the picture `{name}` is missing"))
        .suggesting(nearest(&typed, beside.iter().map(String::as_str)))
        .hint(format!("the path starts from the card file's folder, so it is {}", path.display()))
}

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
    /// Cards, factions and keywords met so far, sound or not.
    pub entries: usize,
    faults: Faults,
}

impl Reading {
    pub fn fail(&mut self, fault: Diagnostic) {
        if !self.is_swamped() {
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
    pub fn is_swamped(&self) -> bool {
        self.faults.0.len() >= CARD_FAULTS
    }

    /// Refuses too many cards before any memory is spent on them.
    pub fn make_room(&mut self, cards: usize, file: Place) -> Result<(), Diagnostic> {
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
            checker.fail(Field::Name, fault);
        }
        for old in &card.formerly {
            if let Some(first) = claim(&mut self.former_names, old, position) {
                let fault = Diagnostic::error(format!("two cards were formerly `{old}`"))
                    .also(self.provenance.place(first), "this is the other");
                checker.fail(Field::Formerly, fault.hint("leave it on the one that old decks should get"));
            }
        }
        if entry.has(Field::Color) || entry.has(Field::Symbol) {
            self.declare(&mut checker, card.faction.clone());
        }
        if !card.plays_as.is_empty() {
            self.provenance.plays_as.insert(position, (entry.place)(&entry.spot(Field::PlaysAs)));
        }
        self.cards.push(card);
        self.close(entry, checker);
    }

    pub fn add_faction(&mut self, entry: &Entry<'_>) {
        let mut checker = Checker::new(entry);
        let name = checker.required(Field::Faction, "this faction has no name");
        self.declare(&mut checker, name);
        self.close(entry, checker);
    }

    pub fn add_keyword(&mut self, entry: &Entry<'_>) {
        let mut checker = Checker::new(entry);
        let keyword = checker.keyword();
        if checker.faults.is_empty() {
            self.define(&mut checker, keyword, (entry.place)(&entry.spot(Field::Means)));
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
                checker.fail(Field::Name, fault.hint("keep separate games in separate sets"));
            }
            self.keywords.push(new);
            return self.provenance.keywords.push(place);
        };
        let first = self.provenance.keywords[position].clone();
        if key(&known.means) != key(&new.means) {
            let fault = Diagnostic::error(format!("the keyword `{}` has two meanings", new.name))
                .also(first, "it is first defined here")
                .hint("keep one; names that differ only in letter case or the N are the same");
            checker.fail(Field::Means, fault);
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
            (Some(old), Some(color)) if *old != color => checker.fail(Field::Color, clash("colour", old)),
            (None, color) => known.color = color,
            _ => {}
        }
        match (&known.symbol, new.symbol) {
            (Some(old), Some(symbol)) if old.name != symbol.name && old.digest() != symbol.digest() => {
                checker.fail(Field::Symbol, clash("symbol", &old.name));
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
        if self.is_swamped() {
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

/// Takes a name for `position`, or says which other position has it.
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
