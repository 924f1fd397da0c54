//! The decks and cards that a request, a deck or a log may name.

use std::cell::OnceCell;
use std::path::Path;
use std::sync::Arc;

use cardlib::card::{CardSet, Pin};
use cardlib::deck::Deck;
use cardlib::input::Source;
use cardlib::judge::Shelf;
use cardlib::report::Faults;

use super::App;
use super::stock::Edition;

/// Built-in decks and logs have this before their names.
pub const STARTER: &str = "starter:";

const LIST_ENDINGS: [&str; 8] = ["deck", "txt", "md", "csv", "tsv", "json", "xlsx", "ods"];

/// A deck list that has been read.
pub struct List {
    pub source: Source,
    pub deck: Deck,
    pub set: Arc<Edition>,
}

impl List {
    /// Its own name, or else its file's.
    pub fn title(&self) -> &str {
        let stem = || Path::new(self.source.name()).file_stem()?.to_str();
        self.deck.name().or_else(stem).unwrap_or("Deck")
    }
}

impl App {
    /// A file in the folder, `starter:NAME` or a share code, as the file `beside` names it.
    pub(super) fn deck_source(&self, typed: &str, beside: &str) -> Result<Source, Faults> {
        if typed.starts_with(STARTER) {
            return crate::decks::source(Path::new(typed), Path::new(""));
        }
        match self.folder.find(typed, beside).and_then(|file| file.ending_in(&LIST_ENDINGS)) {
            Ok(file) => Deck::decode(&file.name, file.read()?),
            Err(_) if Deck::is_share_code(typed) => Ok(Source::new("the share code", typed)),
            Err(fault) => Err(fault.into()),
        }
    }

    /// Reads a list with the cards that it asks for. Its name says where its `cards` line starts from.
    pub(super) fn list(&self, source: Source) -> Result<List, Faults> {
        let set = self.stock.pinned(Deck::pin(&source).as_ref(), source.name(), &self.folder)?;
        Ok(List { deck: Deck::read(&source, &set.cards)?, source, set })
    }
}

/// What one log can reach.
pub struct Beside<'a> {
    pub app: &'a App,
    pub log: &'a str,
    /// The cards that the judge asked for, known even if the log then proves unreadable.
    pub set: OnceCell<Arc<Edition>>,
}

impl Shelf for Beside<'_> {
    fn cards(&self, pin: Option<&Pin>) -> Result<Arc<CardSet>, Faults> {
        let set = self.app.stock.pinned(pin, self.log, &self.app.folder)?;
        Ok(self.set.get_or_init(|| set).cards.clone())
    }

    fn deck(&self, path: &str) -> Result<Source, Faults> {
        self.app.deck_source(path, self.log)
    }
}
