//! Faults in a set's design, found by trying to build its decks, run its text and print it.
//!
//! ```
//! use cardlib::card::CardFiles;
//! use cardlib::house::House;
//! use cardlib::lint::Review;
//!
//! let mut files = CardFiles::default();
//! files.add_stream("cards.csv", "name,kind,faction,energy\nScout,unit,Iron,2\n".as_bytes());
//! let review = Review::of(&files.finish()?, &House::default());
//! assert!(review.faults[0].message().contains("no starting building"));
//! # Ok::<(), cardlib::report::Faults>(())
//! ```

mod factions;
#[cfg(test)]
mod tests;
mod text;

use crate::card::{CardId, CardSet, Kind};
use crate::house::House;
use crate::print::{self, Printer};
use crate::report::findings::Findings;
use crate::report::{Diagnostic, Place, Severity};

/// What a check of a set found.
#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Review {
    /// What keeps cards from being played or printed.
    pub faults: Vec<Diagnostic>,
    /// What may be meant, such as sentences that the judge cannot run.
    pub warnings: Vec<Diagnostic>,
    /// How many cards have text.
    pub with_text: usize,
    /// How many of those the judge wholly runs.
    pub run: usize,
}

impl Review {
    /// Checks that each faction can make a legal deck and buy all its cards, and reads every sentence.
    pub fn of(cards: &CardSet, house: &House) -> Self {
        let mut review = Self::default();
        review.factions(cards, house);
        review.text(cards);
        review.energy(cards);
        review
    }

    /// Also lays out every card, and adds a fault for each thing that would not print as it should.
    #[must_use]
    pub fn with_printing(mut self, cards: &CardSet, printer: &Printer) -> Self {
        let mut faults = Findings::default();
        for (card, mut finding) in print::check(printer, cards) {
            finding.0.severity = Severity::Error;
            faults.push_about(
                &card.name,
                match cards.id(&card.name) {
                    Some(id) if finding.place().line().is_none() => finding.at(place(cards, id)),
                    _ => finding,
                },
            );
        }
        self.faults.extend(faults.into_list());
        self
    }

    fn energy(&mut self, cards: &CardSet) {
        let mut warnings = Findings::default();
        for (id, card) in cards.ids().zip(cards.cards()) {
            if card.kind != Kind::Faction && card.energy == 0 && !cards.text(id).is_attachment() {
                let warning =
                    Diagnostic::warning(format!("{} has no energy, so it cannot stay in play", card.name));
                warnings.push_about(&card.name, warning.at(place(cards, id)).hint("give it at least 1"));
            }
        }
        self.warnings.extend(warnings.into_list());
    }
}

fn place(cards: &CardSet, id: CardId) -> Place {
    cards.provenance.place(id.0 as usize)
}
