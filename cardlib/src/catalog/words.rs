//! The words of a text, as both the cards and the queries are cut into them.

use std::ops::Range;

use rust_stemmers::{Algorithm, Stemmer};
use unicode_normalization::char::is_combining_mark;

use crate::input::loose_key;

const LONGEST_WORD: usize = 120;

/// Reads words without their case or accents.
///
/// `1.0` is one word. The sign of `+1` is a word of its own, so that `+1` and `-1` differ and `1`
/// finds both. So is each character of a script that has no spaces.
pub(super) struct Words<'a> {
    text: &'a str,
    at: usize,
}

pub(super) fn is_minus(c: char) -> bool {
    matches!(c, '-' | '−' | '–')
}

fn stands_alone(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{20000}'..='\u{2ffff}')
}

fn is_letter(c: char) -> bool {
    c.is_alphanumeric() && c != 'ʼ'
}

impl<'a> Words<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    /// Puts the next word in `word`, and says where it stood.
    pub fn next_into(&mut self, word: &mut String) -> Option<Range<usize>> {
        word.clear();
        let (start, first) = self.start()?;
        self.at = start + first.len_utf8();
        if !is_letter(first) {
            word.push(if first == '+' { '+' } else { '-' });
            return Some(start..self.at);
        }
        if !stands_alone(first) {
            self.at = self.end();
        }
        let written = &self.text[start..self.at];
        let written = &written[..written.floor_char_boundary(LONGEST_WORD)];
        if written.is_ascii() {
            word.push_str(written);
            word.make_ascii_lowercase();
        } else {
            word.push_str(&loose_key(written));
        }
        Some(start..self.at)
    }

    /// Whether a text has words in a row that the patterns accept.
    pub fn has_run(text: &str, patterns: &[Pattern]) -> bool {
        let words: Vec<_> = Words::new(text).map(|(word, _)| word).collect();
        let mut runs = words.windows(patterns.len());
        runs.any(|run| patterns.iter().zip(run).all(|(pattern, word)| pattern.accepts(word)))
    }

    fn digit_at(&self, at: usize) -> bool {
        self.text.as_bytes().get(at).is_some_and(u8::is_ascii_digit)
    }

    fn start(&self) -> Option<(usize, char)> {
        let is_sign = |at: usize, c: char| {
            (c == '+' || is_minus(c))
                && self.digit_at(at + c.len_utf8())
                && !self.text[..at].ends_with(is_letter)
        };
        let mut rest = self.text[self.at..].char_indices().map(|(at, c)| (self.at + at, c));
        rest.find(|&(at, c)| is_letter(c) && !is_mark(c) || is_sign(at, c))
    }

    fn end(&self) -> usize {
        let continues = |at: usize, c: char| match c {
            '.' => self.digit_at(at - 1) && self.digit_at(at + 1),
            _ if c.is_ascii() => c.is_ascii_alphanumeric(),
            _ => is_letter(c) && !stands_alone(c) || is_mark(c) || c == '\u{ad}',
        };
        let mut rest = self.text[self.at..].char_indices().map(|(at, c)| (self.at + at, c));
        rest.find(|&(at, c)| !continues(at, c)).map_or(self.text.len(), |(at, _)| at)
    }
}

fn is_mark(c: char) -> bool {
    !c.is_ascii() && is_combining_mark(c)
}

impl Iterator for Words<'_> {
    type Item = (String, Range<usize>);

    fn next(&mut self) -> Option<Self::Item> {
        let mut word = String::new();
        self.next_into(&mut word).map(|span| (word, span))
    }
}

/// What one word of a query accepts.
///
/// Cards are indexed by their words as written, and a stem is looked up as all the words that have it.
/// So a prefix works on whole words, and an import stems nothing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Pattern {
    Exact(String),
    Prefix(String),
    Stem { typed: String, stem: String },
}

fn stem(word: &str) -> String {
    Stemmer::create(Algorithm::English).stem(word).into_owned()
}

impl Pattern {
    /// `word` and its other English forms.
    pub fn any_form(word: String) -> Self {
        if word.len() > 2 && word.bytes().all(|byte| byte.is_ascii_lowercase()) {
            Self::Stem { stem: stem(&word), typed: word }
        } else {
            Self::Exact(word)
        }
    }

    pub fn typed(&self) -> &str {
        let (Self::Exact(typed) | Self::Prefix(typed) | Self::Stem { typed, .. }) = self;
        typed
    }

    /// What every accepted word starts with. Stemming may change two letters: `dying` becomes `die`.
    pub fn root(&self) -> &str {
        match self {
            Self::Stem { stem, .. } => &stem[..stem.len().saturating_sub(2).max(1)],
            _ => self.typed(),
        }
    }

    pub fn accepts(&self, word: &str) -> bool {
        match self {
            Self::Exact(exact) => word == exact,
            Self::Prefix(prefix) => word.starts_with(prefix),
            Self::Stem { stem: wanted, .. } => word.starts_with(self.root()) && stem(word) == *wanted,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_lose_case_and_accents_but_keep_signs_and_decimals() {
        let words = |text| Words::new(text).map(|(word, _)| word).collect::<Vec<_>>().join(" ");
        assert_eq!(words("L’Æther E\u{301}lan, Man-at-Arms."), "l aether elan man at arms");
        assert_eq!(words("Mark 1.0: +1 {damage}, −2, 3-4."), "mark 1.0 + 1 damage - 2 3 4");
        assert_eq!(words("鉄の盾x"), "鉄 の 盾 x");
    }

    #[test]
    fn a_stem_accepts_the_other_forms() {
        for (typed, other) in
            [("repairs", "repair"), ("die", "dying"), ("allies", "ally"), ("ability", "abilities")]
        {
            assert!(Pattern::any_form(typed.into()).accepts(other), "{typed}");
            assert!(Pattern::any_form(other.into()).accepts(typed), "{other}");
        }
        assert!(!Pattern::any_form("repair".into()).accepts("repay"));
    }
}
