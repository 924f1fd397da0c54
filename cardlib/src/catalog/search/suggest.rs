//! What may have been meant by a query that finds nothing.

use super::select::Selector;
use super::{IndexField, Tag};
use crate::catalog::query::{Phrase, Query, Test};
use crate::catalog::words::{Pattern, Words};
use crate::input::nearest;

/// Each correction reads a whole dictionary.
const MOST_CORRECTIONS: usize = 4;

impl Selector<'_> {
    /// The query with its unknown words respelt, if it then finds something.
    pub fn respelt(self, query: &Query) -> Option<String> {
        let (mut text, mut left) = (query.text.clone(), MOST_CORRECTIONS);
        // From the end, so that each change leaves the earlier spans as they were.
        for test in query.wanted().into_iter().rev() {
            let (Test::Phrase(phrase) | Test::Faction(phrase, _) | Test::Trait(phrase, _)) = test else {
                continue;
            };
            if !self.passing(test).is_clear() {
                continue;
            }
            left = left.checked_sub(1)?;
            let typed = &query.text[phrase.span.clone()];
            let meant = match test {
                Test::Faction(_, name) => self.respell_tag(Tag::Faction, name)?,
                Test::Trait(_, name) => self.respell_tag(Tag::Trait, name)?,
                _ => self.respell_words(phrase, typed),
            };
            text.replace_range(phrase.span.clone(), &meant);
        }
        let changed = self.parse(&text).ok().filter(|_| text != query.text)?;
        (!self.found(&changed).is_clear()).then_some(text)
    }

    fn respell_tag(self, tag: Tag, name: &str) -> Option<String> {
        let known = self.tags(tag, "");
        let near = nearest(name, known.iter().map(String::as_str)).into_iter().next();
        let meant =
            near.or_else(|| known.iter().map(String::as_str).find(|known| known.starts_with(name)))?;
        Some(if meant.contains(' ') { format!("\"{meant}\"") } else { meant.to_owned() })
    }

    fn respell_words(self, phrase: &Phrase, typed: &str) -> String {
        let known: Vec<_> =
            phrase.parts().flat_map(|part| self.0.terms(IndexField::Words(part), "")).collect();
        let uses = |word: &&str| -> usize {
            phrase.parts().map(|part| self.having(IndexField::Words(part), [word]).count_ones(..)).sum()
        };
        let (mut text, words) = (typed.to_owned(), Words::new(typed).collect::<Vec<_>>());
        let unknown = |pattern: &Pattern| !known.iter().any(|word| pattern.accepts(word));
        let slips = words.iter().zip(&phrase.patterns).rev().filter(|(_, pattern)| unknown(pattern));
        for ((word, span), _) in slips.take(MOST_CORRECTIONS) {
            let near = nearest(word, known.iter().map(String::as_str));
            let longer = || known.iter().map(String::as_str).filter(|known| known.starts_with(word)).min();
            if let Some(meant) = near.into_iter().rev().max_by_key(uses).or_else(longer) {
                text.replace_range(span.clone(), meant);
            }
        }
        text
    }

    /// The cards whose names are nearest to the name that the query is, or asks for.
    pub fn near_names(self, query: &Query) -> Vec<u32> {
        let asked = query.wanted().into_iter().find_map(|test| match test {
            Test::Named(name) if self.named(name).is_clear() => Some(name),
            _ => None,
        });
        let names = self.tags(Tag::Name, "");
        let near = nearest(asked.unwrap_or(&query.text), names.iter().map(String::as_str));
        self.tagged(Tag::Name, near).ones().map(|card| card as u32).collect()
    }
}
