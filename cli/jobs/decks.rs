//! Finding and reading the deck that an argument, a request or a log names.

use std::path::Path;
use std::sync::Arc;

use cardlib::card::CardSet;
use cardlib::deck::{Deck, Draft, Format};
use cardlib::input::Source;
use cardlib::report::{Diagnostic, Faults, Place};

use super::cards::LoadedSet;
use super::context::{Context, Front};
use crate::{builtin, files};

/// Built-in decks and logs have this before their names.
pub const STARTER: &str = "starter:";

/// The endings of the files that the server reads as deck lists.
const LIST_ENDINGS: [&str; 8] = ["deck", "txt", "md", "csv", "tsv", "json", "xlsx", "ods"];

/// A deck list that has been read, with the cards that it was read with.
#[derive(Debug)]
pub struct DeckList {
    pub source: Source,
    pub deck: Deck,
    pub set: Arc<LoadedSet>,
}

impl DeckList {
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

    /// Reads a list with the cards that it asks for. Its `cards` line starts from the folder of `file`.
    pub fn read_list(&self, source: Source, file: &Path) -> Result<DeckList, Faults> {
        let set = self.set_for_list(&source, file)?;
        Ok(DeckList { deck: Deck::read(&source, &set.cards)?, source, set })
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
        let is_own_choice = pin.is_some() && !self.options.chooses_cards();
        let locate = |fault: Diagnostic| {
            let has_no_place = fault.place().file().is_none();
            if is_own_choice && has_no_place { fault.at(Deck::pin_place(source)) } else { fault }
        };
        self.set_for(pin.as_ref(), file).map_err(|faults| faults.into_iter().map(locate).collect())
    }
}
