//! Which cards pass a test.

use fixedbitset::{Block, FixedBitSet};

use super::{Index, IndexField, Tag};
use crate::catalog::query::{Figures, Part, Phrase, Query, Test};
use crate::catalog::words::{Pattern, Words};
use crate::input::{key, loose_key};
use crate::report::Faults;

/// An index, with the questions that are built from its lookups.
#[derive(Clone, Copy)]
pub(super) struct Selector<'a>(pub &'a dyn Index);

impl Selector<'_> {
    pub fn size(self) -> usize {
        self.0.figures().len()
    }

    /// Reads a query about these cards.
    pub fn parse(self, text: &str) -> Result<Query, Faults> {
        Query::parse_with(text, &|| self.0.extra_names())
    }

    /// The cards that a query finds: those that pass its test, and the one whose name it is.
    pub fn found(self, query: &Query) -> FixedBitSet {
        let mut cards = self.passing(&query.test);
        cards |= self.named(&query.text);
        cards
    }

    fn none(self) -> FixedBitSet {
        FixedBitSet::with_capacity(self.size())
    }

    pub fn all(self) -> FixedBitSet {
        let mut cards = self.none();
        cards.insert_range(..);
        cards
    }

    fn union(self, sets: impl IntoIterator<Item = FixedBitSet>) -> FixedBitSet {
        let mut cards = self.none();
        sets.into_iter().for_each(|set| cards |= set);
        cards
    }

    pub fn passing(self, test: &Test) -> FixedBitSet {
        match test {
            Test::All(tests) => {
                let mut cards = self.all();
                for test in tests {
                    if cards.is_clear() {
                        break;
                    }
                    cards &= self.passing(test);
                }
                cards
            }
            Test::Any(tests) => self.union(tests.iter().map(|test| self.passing(test))),
            Test::Not(test) => {
                let mut cards = self.passing(test);
                cards.toggle_range(..);
                cards
            }
            Test::Phrase(phrase) => {
                self.union(phrase.parts().map(|part| self.with_phrase(part, &phrase.patterns, self.all())))
            }
            Test::Named(name) => self.named(name),
            Test::Faction(phrase, typed) => self.in_group(Tag::Faction, phrase, typed),
            Test::Trait(phrase, typed) => self.in_group(Tag::Trait, phrase, typed),
            Test::Keyword(keyword) => self.tagged(Tag::Keyword, [keyword]),
            Test::Extra(key, tests) => {
                let mut cards = self.none();
                for test in tests {
                    self.0.add_cards_with_extra(key, test, &mut cards);
                    if !cards.is_clear() {
                        break;
                    }
                }
                cards
            }
            Test::Compare(figure, comparison, operand) => {
                // Filling a whole block at a time needs no branch for each card.
                let block = |cards: &[Figures]| {
                    cards.iter().rev().fold(0, |block, card| {
                        block << 1 | Block::from(card.pass(*figure, *comparison, *operand))
                    })
                };
                FixedBitSet::with_capacity_and_blocks(
                    self.size(),
                    self.0.figures().chunks(Block::BITS as usize).map(block),
                )
            }
            Test::Grants(test) => {
                let passes = |grant: &String| grant.parse().is_ok_and(|grant| test.accepts_tier(grant));
                self.tagged(Tag::Grant, self.tags(Tag::Grant, "").into_iter().filter(passes))
            }
        }
    }

    /// The values of a tag that start with `prefix`.
    pub fn tags(self, tag: Tag, prefix: &str) -> Vec<String> {
        let mut tags = self.0.terms(IndexField::Tags, &tag.with(prefix));
        tags.iter_mut().for_each(|tag| drop(tag.drain(..1)));
        tags
    }

    pub fn tagged(self, tag: Tag, values: impl IntoIterator<Item = impl AsRef<str>>) -> FixedBitSet {
        self.having(IndexField::Tags, values.into_iter().map(|value| tag.with(value.as_ref())))
    }

    pub fn having(self, field: IndexField, terms: impl IntoIterator<Item = impl AsRef<str>>) -> FixedBitSet {
        let mut cards = self.none();
        terms.into_iter().for_each(|term| self.0.add_cards(field, term.as_ref(), &mut cards));
        cards
    }

    /// The card with this name; failing that, those that have it but for accents, or once had it.
    pub fn named(self, name: &str) -> FixedBitSet {
        let (exact, plain) = (self.tagged(Tag::Name, [key(name)]), [loose_key(name)]);
        if !exact.is_clear() {
            return exact;
        }
        let alike = self.union([Tag::Name, Tag::PlainName].map(|tag| self.tagged(tag, &plain)));
        if alike.is_clear() { self.tagged(Tag::FormerName, &plain) } else { alike }
    }

    /// The cards of the faction or trait with this name; failing that, of those with these words in their names.
    fn in_group(self, tag: Tag, phrase: &Phrase, typed: &str) -> FixedBitSet {
        let exact = self.tagged(tag, [loose_key(typed)]);
        let fits = |name: &String| Words::has_run(name, &phrase.patterns);
        if exact.is_clear() {
            return self.tagged(tag, self.tags(tag, "").into_iter().filter(fits));
        }
        exact
    }

    /// The words on the cards that a pattern accepts.
    fn forms(self, part: Part, pattern: &Pattern) -> Vec<String> {
        if let Pattern::Exact(word) = pattern {
            return vec![word.clone()];
        }
        let mut words = self.0.terms(IndexField::Words(part), pattern.root());
        words.retain(|word| pattern.accepts(word));
        words
    }

    /// A phrase search: the cards `among` these in which the patterns match consecutive words.
    pub fn with_phrase(self, part: Part, patterns: &[Pattern], mut among: FixedBitSet) -> FixedBitSet {
        let mut slots = Vec::new();
        for pattern in patterns {
            if among.is_clear() {
                return among;
            }
            let forms = self.forms(part, pattern);
            among &= self.having(IndexField::Words(part), &forms);
            slots.push(forms);
        }
        if slots.len() < 2 {
            return among;
        }
        // Where the phrase so far ends, on each card that still has it.
        let mut ends: Option<Vec<(u32, u32)>> = None;
        for forms in slots {
            let mut here = Vec::new();
            forms.iter().for_each(|word| self.0.add_positions(part, word, &among, &mut here));
            here.sort();
            if let Some(ends) = ends {
                let mut wanted = ends.into_iter().map(|(card, position)| (card, position + 1)).peekable();
                here.retain(|place| {
                    while wanted.next_if(|next| next < place).is_some() {}
                    wanted.peek() == Some(place)
                });
            }
            among.clear();
            here.iter().for_each(|&(card, _)| among.insert(card as usize));
            if among.is_clear() {
                break;
            }
            ends = Some(here);
        }
        among
    }
}
