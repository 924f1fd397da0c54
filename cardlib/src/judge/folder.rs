//! Opening the files that a log names, from a folder on disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::shelf::Shelf;
use crate::card::{CardSet, Origin, Pin};
use crate::deck::Deck;
use crate::input::Source;
use crate::report::{Diagnostic, Faults};

/// A [`Shelf`] that reads decks and card files from disk, with paths starting at the log's folder.
/// A path may lead out of that folder, so use it only for logs that you trust.
///
/// ```
/// use cardlib::input::Source;
/// use cardlib::judge::{Judge, LogFolder};
///
/// # let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/released/files-1");
/// // The log has the lines `cards cards.toml` and `player Ann deck iron.deck`.
/// let log = Source::read(&folder.join("game.rout"))?;
/// let case = Judge::default().hear(&log, &LogFolder::new(folder))?;
/// assert_eq!(case.judgement().winner.as_deref(), Some("Ann"));
/// # Ok::<(), cardlib::report::Faults>(())
/// ```
#[derive(Debug, Clone)]
pub struct LogFolder {
    path: PathBuf,
    cards: Option<Arc<CardSet>>,
}

impl LogFolder {
    /// For logs in this folder. Each must name its card files, or name a deck that does.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), cards: None }
    }

    /// Supplies the cards for logs that name none, or that name the very revision or starter set that these are.
    #[must_use]
    pub fn with_cards(self, cards: impl Into<Arc<CardSet>>) -> Self {
        Self { cards: Some(cards.into()), ..self }
    }
}

impl Shelf for LogFolder {
    fn cards(&self, pin: Option<&Pin>) -> Result<Arc<CardSet>, Faults> {
        let is_asked_for = |cards: &&Arc<CardSet>| match (pin, cards.origin()) {
            (Some(Pin::Revision { number, hash }), Origin::Revision { number: own, hash: own_hash }) => hash
                .as_ref()
                .map_or(number == own, |hash| own_hash.starts_with(hash) || hash.starts_with(own_hash)),
            (Some(Pin::Cards(_)), Origin::Starter) | (None, _) => true,
            _ => false,
        };
        let missing = match pin {
            Some(Pin::Cards(path)) if path != "starter" => {
                return CardSet::read(&[self.path.join(path.replace('\\', "/"))]).map(Arc::new);
            }
            Some(Pin::Cards(_)) => "the starter set is not at hand".into(),
            Some(Pin::Revision { number, .. }) => format!("revision {number} is not at hand"),
            None => "the log does not say which cards it uses".into(),
        };
        let fault = Diagnostic::error(missing).hint("name the card files in a `cards PATH` line");
        self.cards.as_ref().filter(is_asked_for).cloned().ok_or(fault.into())
    }

    fn deck(&self, path: &str) -> Result<Source, Faults> {
        // A log written on Windows names its decks with backslashes.
        Deck::source(Path::new(&path.replace('\\', "/")), &self.path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::card::{test_case, test_pool};
    use crate::judge::Judge;

    #[test]
    fn supplied_cards_serve_only_a_log_that_asks_for_no_others() {
        let players = "player Ann deck iron.deck start Iron Post\nplayer Bo deck tide.deck start Tide Post";
        let bare = LogFolder::new(test_case(""));
        let supplied = bare.clone().with_cards(test_pool().clone());
        let fault = |header: &str, folder: &LogFolder| {
            let log = Source::new("a.rout", format!("{header}\n{players}"));
            Judge::default().hear(&log, folder).err().map(|faults| faults.to_string()).unwrap_or_default()
        };
        assert_eq!([fault("", &supplied), fault("cards cards.toml", &bare)], ["", ""]);
        assert!(fault("", &bare).contains("does not say which cards"));
        assert!(fault("revision 3", &supplied).contains("revision 3 is not at hand"));
        assert!(fault("cards starter", &supplied).contains("starter set is not at hand"));
    }
}
