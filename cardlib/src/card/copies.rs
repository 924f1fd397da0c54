//! A column of the designer's own that says how many copies of each card to print.

use super::file::value;
use super::{Card, CardSet, extra_names};
use crate::input::limits::DECK_COPIES;
use crate::input::{loose_key, nearest};
use crate::report::findings::{Findings, first_few};
use crate::report::{Diagnostic, Faults, Place};

/// The usual headings of such a column, the plainest first.
const HEADINGS: [&str; 9] = [
    "qty",
    "quantity",
    "copies",
    "count",
    "amount",
    "number of copies",
    "no of copies",
    "card count",
    "print count",
];

/// A heading or the name of an extra field, without its case, accents and punctuation.
fn words(heading: &str) -> String {
    loose_key(&heading.replace(|c: char| !c.is_alphanumeric(), " "))
}

impl CardSet {
    /// The extra field that seems to hold each card's number of copies, such as `qty`.
    pub fn copies_field(&self) -> Option<&str> {
        let names = extra_names(self.cards());
        HEADINGS.into_iter().find_map(|heading| names.iter().copied().find(|name| words(name) == heading))
    }

    /// How many copies of each of `cards` their extra field `name` asks for. A card that lacks it has one.
    ///
    /// # Errors
    /// If no card of the set has that field, or a value is not a count.
    pub fn copies(&self, cards: &[Card], name: &str) -> Result<Vec<u32>, Faults> {
        let (names, typed) = (extra_names(self.cards()), name.strip_prefix("extra.").unwrap_or(name));
        let found = names.get(typed).or_else(|| names.iter().find(|known| words(known) == words(typed)));
        let Some(&name) = found else {
            let fault = Diagnostic::error(format!(
                "no card in {} has a column or extra field `{name}`",
                self.origin()
            ));
            let known = Vec::from_iter(names.iter().copied());
            let fault = fault.suggesting(nearest(typed, names));
            let hint = if known.is_empty() {
                "add such a column".into()
            } else {
                format!("they have {}", first_few(&known))
            };
            return Err(fault.hint(hint).into());
        };
        let mut faults = Findings::default();
        let mut copies = |card: &Card| {
            let Some(text) = card.extra.get(name) else { return 1 };
            count(text).unwrap_or_else(|| {
                let message =
                    format!("{name} is `{}`, not a count from 0 to {DECK_COPIES}", value::excerpt(text));
                let place = self
                    .id(&card.name)
                    .map_or_else(Place::default, |id| self.provenance.place(id.0 as usize));
                faults.push(Diagnostic::error(message).at(place).hint(format!("the card is {}", card.name)));
                0
            })
        };
        let counts = cards.iter().map(&mut copies).collect();
        Faults(faults.into_list()).or(counts)
    }
}

/// Reads `3`, `3x`, `x3` and `3.0`, and a dash as none.
fn count(text: &str) -> Option<u32> {
    let digits = text.trim_matches(['x', 'X', '×', ' ']);
    let whole = digits.parse().ok().filter(|&count| count <= DECK_COPIES);
    whole.or_else(|| value::number("", digits).ok().filter(|_| !digits.is_empty()).map(u32::from))
}
