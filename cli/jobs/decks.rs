//! Finding and reading the deck that an argument, a request or a log names.

use std::path::Path;
use std::sync::Arc;

use cardlib::card::{CardSet, Pin};
use cardlib::deck::{Check, Deck, Draft, Format};
use cardlib::input::Source;
use cardlib::report::{Diagnostic, Faults, Place};

use super::cards::{LoadedSet, STARTER_SET};
use super::context::{Context, Front};
pub use crate::builtin::STARTER;
use crate::{builtin, files};

/// The endings of the files that are read as deck lists in a folder.
pub const LIST_ENDINGS: [&str; 8] = ["deck", "txt", "md", "csv", "tsv", "json", "xlsx", "ods"];

/// A deck list that has been read, with the cards that it was read with.
#[derive(Debug)]
pub struct DeckList {
    pub source: Source,
    pub deck: Deck,
    pub set: Arc<LoadedSet>,
}

impl DeckList {
    pub fn read(source: Source, set: Arc<LoadedSet>) -> Result<Self, Faults> {
        Ok(Self { deck: Deck::read(&source, &set.cards)?, source, set })
    }

    /// Its own name, or else its file's.
    pub fn title(&self) -> &str {
        let stem = || Path::new(self.source.name()).file_stem()?.to_str();
        self.deck.name().or_else(stem).unwrap_or("Deck")
    }

    /// The list to edit. A table, JSON or a share code becomes plain text first.
    pub fn as_text(&self) -> Result<Draft<'_>, Faults> {
        let cards = &self.set.cards;
        Draft::open(self.source.clone(), cards).or_else(|_| {
            Draft::open(Source::new(self.source.name(), self.deck.export(Format::Text, cards)?), cards)
        })
    }
}

/// The built-in decks: the NAME of each `starter:NAME`, and its list.
pub fn starters() -> Vec<(&'static str, &'static [u8])> {
    let decks = builtin::files("data/decks").into_iter();
    decks.filter_map(|(file, list)| Some((file.strip_suffix(".deck")?, list))).collect()
}

fn starter(name: &str) -> Result<Source, Faults> {
    let (file, decks) = (format!("{STARTER}{name}"), starters());
    match decks.iter().find(|(deck, _)| deck.eq_ignore_ascii_case(name.trim_end_matches(".deck"))) {
        // The pin goes last, so that the lines keep their numbers.
        Some((_, list)) => Source::decode(file, [list, &b"\ncards starter\n"[..]].concat()),
        None => {
            let names: Vec<_> = decks.iter().map(|(deck, _)| format!("{STARTER}{deck}")).collect();
            let fault = Diagnostic::error(format!("there is no built-in deck named `{name}`"));
            Err(fault.at(Place::in_file(file)).hint(format!("the decks are {}", names.join(", "))).into())
        }
    }
}

impl Context {
    /// The text of the list that `name` stands for: a file, `starter:NAME`, a share code or, in a terminal,
    /// `-`. A path starts from the folder of the file `beside`, which may be empty.
    pub fn deck_source(&self, name: &Path, beside: &Path) -> Result<Source, Faults> {
        let typed = name.to_str().unwrap_or_default();
        if let Some(deck) = typed.strip_prefix(STARTER) {
            return starter(deck);
        }
        match &self.front {
            Front::Terminal { .. } if typed == "-" && beside != "" => {
                Err(Diagnostic::error("a log's deck cannot come from standard input").into())
            }
            Front::Terminal { .. } if typed == "-" => files::read(name),
            Front::Terminal { .. } => {
                self.note_read([&*files::folder_of(beside).join(name)]);
                Deck::source(name, files::folder_of(beside))
            }
            Front::Server(folder) => {
                let file = folder.find(typed, &beside.to_string_lossy());
                match file.and_then(|file| file.ending_in(&LIST_ENDINGS)) {
                    Ok(file) => Deck::decode(&file.name, file.read()?),
                    Err(_) if Deck::is_share_code(typed) => Ok(Source::new("the share code", typed)),
                    Err(fault) => Err(fault.into()),
                }
            }
        }
    }

    /// The deck list that `name` stands for, as for [`Context::deck_source`].
    pub fn open_list(&self, name: &Path) -> Result<DeckList, Faults> {
        self.read_list(self.deck_source(name, Path::new(""))?, name)
    }

    /// The same, for a job that needs no card but the list's own. If the list has no finding, its set may be only
    /// an excerpt.
    pub fn open_list_alone(&self, name: &Path) -> Result<DeckList, Faults> {
        let (source, house) = (self.deck_source(name, Path::new(""))?, self.house()?);
        let has_no_finding = |list: &DeckList| {
            let check = list.deck.check(&list.set.cards, &house);
            check.violations.is_empty() && check.warnings.is_empty() && check.notes.is_empty()
        };
        let excerpt = self.excerpt_for(Deck::pin(&source).as_ref(), name, &[source.text()]);
        let list = excerpt.and_then(|set| DeckList::read(source.clone(), set).ok()).filter(has_no_finding);
        list.map_or_else(|| self.read_list(source, name), Ok)
    }

    /// Reads a list with the cards that it asks for. Its `cards` line starts from the folder of `file`.
    pub fn read_list(&self, source: Source, file: &Path) -> Result<DeckList, Faults> {
        let set = self.set_for_list(&source, file)?;
        DeckList::read(source, set)
    }

    /// The verdict on a list that may have been sent in. Unless the pool is locked, such a list can name cards of
    /// its own, and that gets a warning. Under house rules, so does a choice of another revision.
    pub fn check_list(&self, list: &DeckList) -> Result<Check, Faults> {
        let mut check = list.deck.check(&list.set.cards, &self.house()?);
        let is_doubtful = match Deck::pin(&list.source) {
            _ if self.chooses_cards() || list.source.name().starts_with(STARTER) => false,
            Some(Pin::Cards(path)) if path != STARTER_SET => true,
            Some(_) => self.options.house.is_some() && self.cards()?.origin() != list.set.cards.origin(),
            None => false,
        };
        if is_doubtful {
            let message =
                format!("the list chooses its own cards, and is checked with {}", list.set.cards.origin());
            let warning = Diagnostic::warning(message).at(Deck::pin_place(&list.source));
            check.warnings.push(
                warning.hint("to lock the pool, give --cards, or put `cards = \"PATH\"` in the house rules"),
            );
        }
        Ok(check)
    }

    /// The deck that an argument names, and the cards in use for it.
    pub fn deck(&self, name: &Path) -> Result<(Deck, Arc<CardSet>), Faults> {
        self.open_list(name).map(|list| (list.deck, list.set.cards.clone()))
    }

    /// The same, with the deck's text still unread.
    pub fn list(&self, name: &Path) -> Result<(Source, Arc<CardSet>), Faults> {
        let source = self.deck_source(name, Path::new(""))?;
        let set = self.set_for_list(&source, name)?;
        Ok((source, set.cards.clone()))
    }

    /// Cards that a list asks for and cannot have are reported on the line that asks.
    fn set_for_list(&self, source: &Source, file: &Path) -> Result<Arc<LoadedSet>, Faults> {
        let pin = Deck::pin(source);
        let is_own_choice = pin.is_some() && !self.chooses_cards();
        let locate = |fault: Diagnostic| {
            let has_no_place = fault.place().file().is_none();
            if is_own_choice && has_no_place { fault.at(Deck::pin_place(source)) } else { fault }
        };
        self.set_for(pin.as_ref(), file).map_err(|faults| faults.into_iter().map(locate).collect())
    }
}
