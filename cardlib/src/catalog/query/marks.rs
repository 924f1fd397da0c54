//! Where on a card a query's words are.

use std::ops::Range;

use super::{Part, Query};
use crate::card::Card;
use crate::catalog::words::Words;

/// The bytes of a card's fields to highlight. Each list is in order, and without overlaps.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Marks {
    /// In its name.
    pub name: Vec<Range<usize>>,
    /// In its text.
    pub text: Vec<Range<usize>>,
    /// In its flavor.
    pub flavor: Vec<Range<usize>>,
}

impl Query {
    /// Where the words that this query asks for stand on a card.
    pub fn marks(&self, card: &Card) -> Marks {
        let [name, text, flavor] = Part::ALL.map(|part| self.marks_in(part, part.of(card)));
        Marks { name, text, flavor }
    }

    fn marks_in(&self, part: Part, text: &str) -> Vec<Range<usize>> {
        let words: Vec<_> = Words::new(text).collect();
        let mut marks = Vec::new();
        for phrase in self.phrases().filter(|phrase| phrase.parts().any(|own| own == part)) {
            for run in words.windows(phrase.patterns.len()) {
                if phrase.patterns.iter().zip(run).all(|(pattern, (word, _))| pattern.accepts(word)) {
                    marks.push(run[0].1.start..run[run.len() - 1].1.end);
                }
            }
        }
        marks.sort_by_key(|mark| mark.start);
        marks.dedup_by(|next, kept| {
            let overlaps = next.start <= kept.end;
            if overlaps {
                kept.end = kept.end.max(next.end);
            }
            overlaps
        });
        marks
    }
}
