//! Reading a deck: telling its forms apart, and reading each.

mod heading;
pub(super) mod item;
pub(super) mod json;
pub(super) mod list;
pub(super) mod share;
mod table;
mod words;
mod workbook;

use self::list::{List, too_many_cards};
use self::share::Code;
use self::table::Column;
use crate::deck::model::Deck;

use crate::card::{CardSet, Pin};
use crate::input::Source;
use crate::input::limits::{DECK_BYTES, DECK_CARDS};
use crate::report::{Diagnostic, Faults, Place};

impl Deck {
    /// Whether a text, such as a command's argument, is meant as a share code.
    pub fn is_share_code(text: &str) -> bool {
        !share::find(text).is_empty()
    }

    /// The text of the deck that `name` stands for: a file in `folder`, or else a share code.
    ///
    /// # Errors
    /// If the file cannot be read or decoded.
    pub fn source(name: &std::path::Path, folder: &std::path::Path) -> Result<Source, Faults> {
        let path = folder.join(name);
        match name.to_str().filter(|typed| Self::is_share_code(typed) && !path.exists()) {
            Some(code) => Ok(Source::new("the share code", code)),
            None => Self::decode(&path.display().to_string(), crate::input::read_bytes(&path)?),
        }
    }

    /// The cards that a list asks for in a `revision` or `cards` line.
    pub fn pin(source: &Source) -> Option<Pin> {
        within_limit(source).ok()?;
        if json::is_json(source.text()) {
            return json::pin(&json::parse(source).ok()?);
        }
        let in_code = || Code::read(share::find(source.text()).first()?).ok()?.pin;
        let in_table = || heading::pin_in(&table::first_cell(source, Column::Pin)?);
        source.lines().find_map(|line| heading::pin(line)?.ok()).or_else(in_table).or_else(in_code)
    }

    /// Where a list makes that choice, for reporting cards that cannot be had.
    pub fn pin_place(source: &Source) -> Place {
        source
            .lines()
            .find(|&line| heading::pin(line).is_some())
            .map_or_else(|| source.whole(), |line| line.statement())
    }

    /// Reads a list in text, Markdown, CSV or JSON, or a share code.
    ///
    /// A name that is no card's is kept, for [`Deck::check`] to report.
    ///
    /// # Errors
    /// If a count is impossible, a share code is damaged, or the list is beyond the limits.
    pub fn read(source: &Source, cards: &CardSet) -> Result<Self, Faults> {
        within_limit(source)?;
        let deck = if let Some(code) = share_code(source, cards)? {
            let deck = Code::read(&code).and_then(|code| code.deck(source, cards));
            deck.map_err(|fault| fault.at(source.whole()))?
        } else if json::is_json(source.text()) {
            json::read(source, cards)?
        } else {
            List::read(source, cards)?.deck
        };
        if deck.entries.iter().map(|entry| u64::from(entry.count)).sum::<u64>() > DECK_CARDS.into() {
            return Err(too_many_cards(source).into());
        }
        Ok(deck)
    }
}

/// The share code that a text holds, unless the text is a list of cards that only mentions one.
pub(super) fn share_code(source: &Source, cards: &CardSet) -> Result<Option<String>, Diagnostic> {
    let mut codes = share::find(source.text());
    let lists_cards = || List::read(source, cards).is_ok_and(|list| list.deck.known().next().is_some());
    if codes.is_empty() || json::is_json(source.text()) || lists_cards() {
        return Ok(None);
    }
    if codes.len() > 1 {
        let fault = Diagnostic::error(format!("this text holds {} share codes", codes.len()));
        return Err(fault.at(source.whole()).hint("keep each deck in its own file"));
    }
    Ok(codes.pop())
}

fn within_limit(source: &Source) -> Result<(), Diagnostic> {
    if source.text().len() <= DECK_BYTES {
        return Ok(());
    }
    let message = format!("the list is larger than the limit of {} MB", DECK_BYTES >> 20);
    Err(Diagnostic::error(message).at(source.whole()).hint("keep each deck in its own file"))
}
