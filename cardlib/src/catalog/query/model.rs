//! A query as a tree of tests.

use std::ops::Range;

use super::extra::ValueTest;
use super::figure::{Comparison, Figure, Operand};
use crate::card::Card;
use crate::catalog::words::Pattern;
use crate::report::Diagnostic;

/// A search for cards, in the language that `docs/search.md` describes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Query {
    pub(in crate::catalog) text: String,
    pub(in crate::catalog) test: Test,
    /// Where each term that is outside all brackets was typed.
    pub(super) terms: Vec<Range<usize>>,
    /// A fault that is reported only if nothing is found, since the words may be meant as words.
    pub(in crate::catalog) fault_if_empty: Option<Diagnostic>,
    /// The keywords that are not the rulebook's, each with the fault to give if no card has it.
    pub(in crate::catalog) own_keywords: Vec<(String, Diagnostic)>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Test {
    All(Vec<Test>),
    Any(Vec<Test>),
    Not(Box<Test>),
    Phrase(Phrase),
    Named(String),
    Faction(Phrase, String),
    Trait(Phrase, String),
    Keyword(String),
    /// The [key](super::extra_key) of an extra field, and tests of its value. The first that any card passes counts.
    Extra(String, Vec<ValueTest>),
    /// A card's own kind, numbers and tier.
    Compare(Figure, Comparison, Operand),
    /// One of its grants, taken as a tier, passes this test.
    Grants(Box<Test>),
}

/// One word, or several in a row.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Phrase {
    /// `None` is any of the three.
    pub part: Option<Part>,
    pub patterns: Vec<Pattern>,
    /// Where it was typed.
    pub span: Range<usize>,
}

/// The parts of a card that hold words.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    Name,
    Text,
    Flavor,
}

impl Part {
    pub const ALL: [Self; 3] = [Self::Name, Self::Text, Self::Flavor];

    pub fn of(self, card: &Card) -> &str {
        match self {
            Self::Name => &card.name,
            Self::Text => &card.text,
            Self::Flavor => &card.flavor,
        }
    }
}

impl Phrase {
    pub fn parts(&self) -> impl Iterator<Item = Part> + use<> {
        let only = self.part;
        Part::ALL.into_iter().filter(move |part| only.is_none_or(|only| only == *part))
    }
}

impl Query {
    /// A query that finds nothing but the card whose name is `text`, however odd that is.
    pub(in crate::catalog) fn only_a_name(text: &str) -> Self {
        Self {
            text: text.to_owned(),
            test: Test::Named(text.to_owned()),
            terms: Vec::new(),
            fault_if_empty: None,
            own_keywords: Vec::new(),
        }
    }

    /// The leaf tests that are not negated.
    pub(in crate::catalog) fn wanted(&self) -> Vec<&Test> {
        let (mut pending, mut wanted) = (vec![(&self.test, true)], Vec::new());
        while let Some((test, is_wanted)) = pending.pop() {
            match test {
                Test::All(tests) | Test::Any(tests) => {
                    pending.extend(tests.iter().rev().map(|test| (test, is_wanted)));
                }
                Test::Not(test) => pending.push((test, !is_wanted)),
                _ if is_wanted => wanted.push(test),
                _ => {}
            }
        }
        wanted
    }

    /// The words and phrases that are not negated, in the order typed.
    pub(in crate::catalog) fn phrases(&self) -> impl Iterator<Item = &Phrase> {
        self.wanted()
            .into_iter()
            .filter_map(|test| if let Test::Phrase(phrase) = test { Some(phrase) } else { None })
    }
}
