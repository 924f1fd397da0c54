//! A log of the card game in, a verdict out.
//!
//! ```
//! use std::sync::Arc;
//!
//! use cardlib::card::CardFiles;
//! use cardlib::input::Source;
//! use cardlib::judge::Judge;
//! use cardlib::report::Verdict;
//!
//! let mut files = CardFiles::default();
//! files.add_stream("cards.csv", "name,kind,faction,energy,tier\nPost,building,Iron,8,0\n".as_bytes());
//! let cards = Arc::new(files.finish()?);
//! let log = Source::new("friday.rout", "player Ann start Post\nplayer Bo start Post\nturn Ann\nturn Ann");
//!
//! let case = Judge::default().hear(&log, &cards)?;
//! assert_eq!(case.judgement().verdict, Verdict::Illegal);
//! assert_eq!(case.judgement().violations[0].rule().map(|rule| rule.id), Some("turn.order"));
//! # Ok::<(), cardlib::report::Faults>(())
//! ```

mod answers;
mod assumed;
mod bans;
mod case;
mod doubt;
mod enclosed;
mod exact;
mod explain;
mod facts;
mod folder;
mod house_hints;
mod judging;
mod known;
mod likely;
mod log;
mod picks;
mod placing;
mod portable;
mod reading;
mod record;
mod replay;
mod script;
mod search;
mod setup;
mod shelf;
mod state;
#[cfg(test)]
mod tests;
mod view;
mod words;

pub use case::Case;
pub use folder::LogFolder;
pub use shelf::Shelf;
pub use view::{Board, Choice, Happening, Moment};

pub(crate) use enclosed::{ENCLOSED, enclose, read as read_enclosed};
pub(crate) use exact::{Exchange, Meaning};
pub(crate) use portable::Resumed;
pub(crate) use script::LET_STAND;
pub(crate) use view::Narrator;

use std::sync::Arc;

use crate::card::Pin;
use crate::house::House;
use crate::input::Source;
pub use crate::notation::{Menu, Position, PositionEdit, Snapshot, WrittenPosition};
use crate::report::Faults;
use log::{HEADER_WORDS, Log, Preamble, VERBS};

/// The judge of the card game. One may hear many logs, on many threads.
#[derive(Debug, Default)]
pub struct Judge {
    house: House,
    ignores_unread: bool,
    lets_stand: bool,
    remembers: bool,
    lists: shelf::Lists,
}

impl Judge {
    /// A judge for a table with these house rules. A log's own `house` lines win.
    pub fn new(house: House) -> Self {
        Self { house, ..Self::default() }
    }

    /// The same judge, playing the card text that it cannot run as if it were blank.
    #[must_use]
    pub fn ignoring_unread(self) -> Self {
        Self { ignores_unread: true, ..self }
    }

    /// The same judge, for logs that come again with a line more, as while they are typed. The process then keeps
    /// what was worked out about the open payments of the last few, in up to about 300 MB. No verdict changes.
    #[must_use]
    pub fn remembering(self) -> Self {
        Self { remembers: true, ..self }
    }

    /// The same judge, carrying out the lines that are marked as let stand, as the players did.
    pub(crate) fn letting_stand(self) -> Self {
        Self { lets_stand: true, ..self }
    }

    /// Reads a log and rules on it.
    ///
    /// # Errors
    /// Every line that cannot be read, and every fault in the cards and decks that the log names.
    /// Illegal play is no error: it is in the [`Case`].
    pub fn hear<'a>(&self, source: &'a Source, shelf: &dyn Shelf) -> Result<Case<'a>, Faults> {
        let preamble = Preamble::read(source)?;
        let texts: Vec<_> =
            preamble.players.iter().map(|player| player.deck.map(|path| shelf.deck(path))).collect();
        let cards = match &preamble.pin {
            Some((Pin::Cards(path), _)) if path == ENCLOSED && enclosed::is_in(source) => {
                shelf.enclosed(Arc::new(enclosed::read(source)?))?
            }
            _ => self.lists.cards(&preamble, &texts, shelf)?,
        };
        let decks = || {
            let listed = |(player, text): (_, &Option<Result<Source, Faults>>)| {
                Some(self.lists.read(player, text.clone()?, &cards, self.house).ok()?.counts.clone())
            };
            preamble.players.iter().zip(&texts).map(listed).collect()
        };
        let log = Log::read(source, &preamble, &cards, &decks, self.house);
        let (house, mut faults) = (log.as_ref().map_or(self.house, |log| log.house), Faults::default());
        let mut lists = Vec::new();
        for (player, text) in preamble.players.iter().zip(texts) {
            let list = text.map(|text| self.lists.read(player, text, &cards, house)).transpose();
            lists.push(list.unwrap_or_else(|found| {
                faults.0.extend(found);
                None
            }));
        }
        let mut log = log.map_err(|found| faults.clone().into_iter().chain(found).collect::<Faults>())?;
        faults.or(())?;
        log.entries.splice(0..0, placing::entries(&log));
        (log.ignores_unread, log.lets_stand) = (self.ignores_unread, self.lets_stand);
        if self.remembers {
            log.spare_diagram = known::SpareDiagram::remembered(source.text()).into();
        }
        Ok(Case::new(log, cards, lists))
    }

    /// The words that a line may start with, for an editor to complete.
    pub fn words() -> impl Iterator<Item = &'static str> {
        let header = HEADER_WORDS.iter().map(|(word, _)| *word).filter(|word| *word != "ondeck");
        VERBS.iter().map(|(verb, _)| *verb).chain(header)
    }
}
