//! One word of card text, as it was written and as it is read.

use std::ops::Range;

/// A word, a number or a mark.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Word {
    /// In its standard spelling, with no ending. A number is its digits, with any sign.
    pub standard: String,
    pub written: String,
    /// Whether it had the ending of a plural, or of a verb's third person.
    pub is_inflected: bool,
    pub span: Range<usize>,
    /// What stands in the brackets that follow it.
    pub reminder: Option<String>,
    pub follows_hyphen: bool,
}

/// What [`Word::standard`] is for the card's own name, and for a name in quotes.
pub(super) const OWN_NAME: &str = "~";
pub(super) const QUOTED: &str = "\"";

impl Word {
    pub fn is_capitalised(&self) -> bool {
        self.written.starts_with(char::is_uppercase) || self.standard == QUOTED
    }

    /// What stood between it and the word before.
    pub fn joiner(&self, before: Option<&Self>) -> &'static str {
        match before {
            Some(_) if self.follows_hyphen => "-",
            Some(before) if before.span.end < self.span.start => " ",
            _ => "",
        }
    }

    pub fn number(&self) -> Option<u8> {
        self.standard.parse().ok().filter(|&number| number <= 99 && !self.standard.starts_with('+'))
    }

    pub fn signed(&self) -> Option<i8> {
        let number = self.standard.starts_with(['+', '-']).then(|| self.standard.parse().ok())?;
        number.filter(|number| (-99..=99).contains(number))
    }
}
