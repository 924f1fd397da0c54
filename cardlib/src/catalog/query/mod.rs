//! What a typed query asks for.

mod figure;
mod filter;
mod marks;
mod parse;

use std::ops::Range;

pub(super) use figure::{Comparison, Figure, Figures, Operand};
pub use marks::Marks;

use super::words::Pattern;
use crate::card::Card;
use crate::report::{Diagnostic, Faults};

/// A search for cards, in the language that `docs/search.md` describes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Query {
    pub(super) text: String,
    pub(super) test: Test,
    /// A fault that is reported only if nothing is found, since the words may be meant as words.
    pub(super) doubt: Option<Diagnostic>,
    /// The keywords that are not the rulebook's, each with the fault to give if no card has it.
    pub(super) own_keywords: Vec<(String, Diagnostic)>,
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
    /// Reads a query. An empty one finds every card.
    ///
    /// # Errors
    /// If it is malformed. Each fault points into the text and has a hint.
    pub fn parse(text: &str) -> Result<Self, Faults> {
        parse::parse(text)
    }

    /// Whether a search of this card alone would find it. For many cards, use a [`Finder`](super::Finder).
    pub(crate) fn matches(&self, card: &Card) -> bool {
        super::search::matches(self, card)
    }

    /// A query that finds nothing but the card whose name is `text`, however odd that is.
    pub(super) fn only_a_name(text: &str) -> Self {
        Self {
            text: text.to_owned(),
            test: Test::Named(text.to_owned()),
            doubt: None,
            own_keywords: Vec::new(),
        }
    }

    /// The simple tests that count for a card, not against it.
    pub(super) fn wanted(&self) -> Vec<&Test> {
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

    /// The words and phrases that count for a card, in the order typed.
    pub(super) fn phrases(&self) -> impl Iterator<Item = &Phrase> {
        self.wanted()
            .into_iter()
            .filter_map(|test| if let Test::Phrase(phrase) = test { Some(phrase) } else { None })
    }
}
