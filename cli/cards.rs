//! Which cards are in use.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use cardlib::card::{CardSet, Pin};
use cardlib::report::{Diagnostic, Faults};

use crate::builtin;
use crate::context::Context;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Choice {
    Starter,
    Files(Vec<PathBuf>),
}

/// The sets read so far, since a folder of logs asks for the same one again and again.
#[derive(Debug, Default)]
pub struct Loaded(Mutex<HashMap<Choice, Arc<CardSet>>>);

impl Context {
    /// The cards for a command that has no log or deck.
    pub fn cards(&self) -> Result<Arc<CardSet>, Faults> {
        self.cards_for(None, Path::new(""))
    }

    /// The stored catalogue as it was after an import, whatever the options say.
    pub fn cards_at(&self, revision: u32) -> Result<Arc<CardSet>, Faults> {
        Err(Diagnostic::error(format!("there is no revision {revision}: nothing has been imported")).into())
    }

    /// The cards for a log or deck in `folder` that may make its own choice.
    pub fn cards_for(&self, pin: Option<&Pin>, folder: &Path) -> Result<Arc<CardSet>, Faults> {
        let choice = match (&self.options.cards[..], pin) {
            ([only], _) if only == "starter" => Choice::Starter,
            (paths @ [_, ..], _) => Choice::Files(paths.to_vec()),
            (_, Some(Pin::Cards(path))) if path != "starter" => Choice::Files(vec![folder.join(path)]),
            (_, Some(Pin::Revision { .. })) => {
                return Err(Diagnostic::error("nothing has been imported").into());
            }
            _ => Choice::Starter,
        };
        let mut loaded = self.loaded.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(cards) = loaded.get(&choice) {
            return Ok(cards.clone());
        }
        let cards = Arc::new(match &choice {
            Choice::Starter => CardSet::starter(&builtin::files("data/cards"))?,
            Choice::Files(paths) => CardSet::read(paths)?,
        });
        loaded.insert(choice, cards.clone());
        Ok(cards)
    }
}
