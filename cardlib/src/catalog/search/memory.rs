//! An index of cards that are in memory.

use std::cell::LazyCell;
use std::sync::OnceLock;

use fixedbitset::FixedBitSet;
use foldhash::HashMap;

use super::{Index, IndexField, Tag, name_order};
use crate::card::text::Keywords;
use crate::card::{Card, Keyword, extra_names};
use crate::catalog::query::{Figures, Part, ValueTest, extra_key};
use crate::catalog::words::Words;

/// An inverted index: terms in order, each with its postings (cards and positions).
type Dictionary = Vec<(String, Vec<(u32, u32)>)>;

/// What is kept between searches. Each dictionary is built when a query first needs it.
#[derive(Debug)]
pub(super) struct Dictionaries {
    pub order: Vec<u32>,
    figures: Vec<Figures>,
    dictionaries: [OnceLock<Dictionary>; 4],
}

impl Dictionaries {
    pub fn new(cards: &[Card]) -> Self {
        let order = name_order(cards.iter());
        let figures = order.iter().map(|&at| Figures::of(&cards[at as usize])).collect();
        Self { order, figures, dictionaries: Default::default() }
    }
}

/// The dictionaries, with the cards that they were made for and those cards' declared keywords.
pub(super) struct InMemory<'a>(pub &'a Dictionaries, pub &'a [Card], pub &'a [Keyword]);

impl InMemory<'_> {
    fn fill(&self, field: IndexField) -> Dictionary {
        let mut terms = HashMap::<String, Vec<_>>::default();
        let mut add = |term: &str, place| match terms.get_mut(term) {
            Some(places) => places.push(place),
            None => drop(terms.insert(term.to_owned(), vec![place])),
        };
        let (mut word, keywords) = (String::new(), LazyCell::new(|| Keywords::of(self.2, self.1.iter())));
        for (number, card) in (0..).zip(self.0.order.iter().map(|&at| &self.1[at as usize])) {
            let IndexField::Words(part) = field else {
                Tag::all(card, &keywords).iter().for_each(|tag| add(tag, (number, 0)));
                continue;
            };
            let (mut words, mut position) = (Words::new(part.of(card)), 0);
            while words.next_into(&mut word).is_some() {
                add(&word, (number, position));
                position += 1;
            }
        }
        let mut terms: Dictionary = terms.into_iter().collect();
        terms.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        terms
    }

    /// The entries from `term` on.
    fn from(&self, field: IndexField, term: &str) -> &[(String, Vec<(u32, u32)>)] {
        let terms = self.0.dictionaries[field.number()].get_or_init(|| self.fill(field));
        &terms[terms.partition_point(|(other, _)| other.as_str() < term)..]
    }

    fn places(&self, field: IndexField, term: &str) -> &[(u32, u32)] {
        self.from(field, term).first().filter(|(found, _)| found == term).map_or(&[], |(_, places)| places)
    }
}

impl Index for InMemory<'_> {
    fn figures(&self) -> &[Figures] {
        &self.0.figures
    }

    fn terms(&self, field: IndexField, prefix: &str) -> Vec<String> {
        let terms = self.from(field, prefix).iter().map(|(term, _)| term);
        terms.take_while(|term| term.starts_with(prefix)).cloned().collect()
    }

    fn add_cards(&self, field: IndexField, term: &str, cards: &mut FixedBitSet) {
        self.places(field, term).iter().for_each(|&(card, _)| cards.insert(card as usize));
    }

    fn extra_names(&self) -> Vec<String> {
        extra_names(self.1).into_iter().map(String::from).collect()
    }

    // The cards are scanned, since a dictionary of every extra field could take more memory than they do.
    fn add_cards_with_extra(&self, key: &str, test: &ValueTest, cards: &mut FixedBitSet) {
        for name in extra_names(self.1).into_iter().filter(|name| extra_key(name) == key) {
            let passes =
                |&at: &u32| self.1[at as usize].extra.get(name).is_some_and(|value| test.accepts(value));
            cards.extend((0..).zip(&self.0.order).filter(|(_, at)| passes(at)).map(|(number, _)| number));
        }
    }

    fn add_positions(&self, part: Part, word: &str, among: &FixedBitSet, positions: &mut Vec<(u32, u32)>) {
        positions.extend(
            self.places(IndexField::Words(part), word)
                .iter()
                .filter(|(card, _)| among.contains(*card as usize)),
        );
    }
}
