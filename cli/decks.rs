//! Finding the deck that an argument or a log names.

use std::path::Path;
use std::sync::Arc;

use cardlib::card::CardSet;
use cardlib::deck::Deck;
use cardlib::input::{Source, read_bytes};
use cardlib::report::{Diagnostic, Faults, Place};

use crate::context::Context;
use crate::{builtin, files};

/// The built-in decks: the NAME of each `starter:NAME`, and its list.
pub fn starters() -> Vec<(&'static str, &'static [u8])> {
    let decks = builtin::files("data/decks").into_iter();
    decks.filter_map(|(file, list)| Some((file.strip_suffix(".deck")?, list))).collect()
}

/// The list that `name` stands for: a file in `folder`, `-`, `starter:NAME` or a share code.
pub fn source(name: &Path, folder: &Path) -> Result<Source, Faults> {
    let (path, typed) = (folder.join(name), name.to_str().unwrap_or_default());
    if let Some(deck) = typed.strip_prefix("starter:") {
        starter(deck)
    } else if typed == "-" {
        files::read(name)
    } else if Deck::is_share_code(typed) && !path.exists() {
        Ok(Source::new("the share code", typed))
    } else {
        Deck::decode(&path.display().to_string(), read_bytes(&path)?)
    }
}

fn starter(name: &str) -> Result<Source, Faults> {
    let (file, decks) = (format!("starter:{name}"), starters());
    match decks.iter().find(|(deck, _)| deck.eq_ignore_ascii_case(name.trim_end_matches(".deck"))) {
        // The pin goes last, so that the lines keep their numbers.
        Some((_, list)) => Source::decode(file, [list, &b"\ncards starter\n"[..]].concat()),
        None => {
            let names: Vec<_> = decks.iter().map(|(deck, _)| format!("starter:{deck}")).collect();
            let fault = Diagnostic::error(format!("there is no built-in deck named `{name}`"));
            Err(fault.at(Place::in_file(file)).hint(format!("the decks are {}", names.join(", "))).into())
        }
    }
}

impl Context {
    /// The deck that an argument names, and the cards in use for it.
    pub fn deck(&self, name: &Path) -> Result<(Deck, Arc<CardSet>), Faults> {
        let (source, cards) = self.list(name)?;
        Ok((Deck::read(&source, &cards)?, cards))
    }

    /// The same, before it is read.
    pub fn list(&self, name: &Path) -> Result<(Source, Arc<CardSet>), Faults> {
        let source = source(name, Path::new(""))?;
        let pin = Deck::pin(&source);
        let is_own_choice = pin.is_some() && self.options.cards.is_empty() && self.options.revision.is_none();
        let locate = |fault: Diagnostic| {
            if is_own_choice && fault.place().file().is_none() {
                fault.at(Deck::pin_place(&source))
            } else {
                fault
            }
        };
        let cards = self
            .cards_for(pin.as_ref(), files::folder_of(name))
            .map_err(|faults| faults.into_iter().map(locate).collect::<Faults>())?;
        Ok((source, cards))
    }
}
