//! Which cards pass a test.

use super::{Bits, Index, Shelf, Tag};
use crate::catalog::query::{Part, Phrase, Query, Test};
use crate::catalog::words::{Pattern, Words};
use crate::input::{key, loose_key};

/// An index, with the questions that are built from its lookups.
#[derive(Clone, Copy)]
pub(super) struct Selector<'a>(pub &'a dyn Index);

impl Selector<'_> {
    pub fn size(self) -> usize {
        self.0.figures().len()
    }

    /// The cards that a query finds: those that pass its test, and the one whose name it is.
    pub fn found(self, query: &Query) -> Bits {
        self.passing(&query.test).or(&self.named(&query.text))
    }

    pub fn passing(self, test: &Test) -> Bits {
        let (none, all) = (|| Bits::none(self.size()), || Bits::all(self.size()));
        match test {
            Test::All(tests) => tests.iter().fold(all(), |cards, test| {
                if cards.is_empty() { cards } else { cards.and(&self.passing(test)) }
            }),
            Test::Any(tests) => tests.iter().fold(none(), |cards, test| cards.or(&self.passing(test))),
            Test::Not(test) => all().without(&self.passing(test)),
            Test::Phrase(phrase) => phrase
                .parts()
                .fold(none(), |cards, part| cards.or(&self.saying(part, &phrase.patterns, all()))),
            Test::Named(name) => self.named(name),
            Test::Faction(phrase, typed) => self.in_group(Tag::Faction, phrase, typed),
            Test::Trait(phrase, typed) => self.in_group(Tag::Trait, phrase, typed),
            Test::Keyword(keyword) => self.tagged(Tag::Keyword, [keyword]),
            Test::Compare(figure, comparison, operand) => {
                Bits::of(self.0.figures(), |figures| figures.pass(*figure, *comparison, *operand))
            }
            Test::Grants(test) => {
                let passes = |grant: &String| grant.parse().is_ok_and(|grant| test.accepts_tier(grant));
                self.tagged(Tag::Grant, self.tags(Tag::Grant, "").into_iter().filter(passes))
            }
        }
    }

    /// The values of a tag that start with `prefix`.
    pub fn tags(self, tag: Tag, prefix: &str) -> Vec<String> {
        let mut tags = self.0.terms(Shelf::Tags, &tag.with(prefix));
        tags.iter_mut().for_each(|tag| drop(tag.drain(..1)));
        tags
    }

    pub fn tagged(self, tag: Tag, values: impl IntoIterator<Item = impl AsRef<str>>) -> Bits {
        self.having(Shelf::Tags, values.into_iter().map(|value| tag.with(value.as_ref())))
    }

    pub fn having(self, shelf: Shelf, terms: impl IntoIterator<Item = impl AsRef<str>>) -> Bits {
        let mut cards = Bits::none(self.size());
        terms.into_iter().for_each(|term| self.0.add_cards(shelf, term.as_ref(), &mut cards));
        cards
    }

    /// The card with this name; failing that, those that have it but for accents, or once had it.
    pub fn named(self, name: &str) -> Bits {
        let (exact, plain) = (self.tagged(Tag::Name, [key(name)]), [loose_key(name)]);
        if !exact.is_empty() {
            return exact;
        }
        let alike = self.tagged(Tag::Name, &plain).or(&self.tagged(Tag::PlainName, &plain));
        if alike.is_empty() { self.tagged(Tag::FormerName, &plain) } else { alike }
    }

    /// The cards of the faction or trait with this name; failing that, of those with these words in their names.
    fn in_group(self, tag: Tag, phrase: &Phrase, typed: &str) -> Bits {
        let exact = self.tagged(tag, [loose_key(typed)]);
        let fits = |name: &String| {
            let words: Vec<_> = Words::new(name).map(|(word, _)| word).collect();
            let mut runs = words.windows(phrase.patterns.len());
            runs.any(|run| phrase.patterns.iter().zip(run).all(|(pattern, word)| pattern.accepts(word)))
        };
        if exact.is_empty() {
            return self.tagged(tag, self.tags(tag, "").into_iter().filter(fits));
        }
        exact
    }

    /// The words on the cards that a pattern accepts.
    fn forms(self, part: Part, pattern: &Pattern) -> Vec<String> {
        if let Pattern::Exact(word) = pattern {
            return vec![word.clone()];
        }
        let mut words = self.0.terms(Shelf::Words(part), pattern.root());
        words.retain(|word| pattern.accepts(word));
        words
    }

    /// The cards `among` these on which the patterns stand in a row.
    pub fn saying(self, part: Part, patterns: &[Pattern], mut among: Bits) -> Bits {
        let mut slots = Vec::new();
        for pattern in patterns {
            if among.is_empty() {
                return among;
            }
            let forms = self.forms(part, pattern);
            among = among.and(&self.having(Shelf::Words(part), &forms));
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
            among = Bits::none(self.size());
            here.iter().for_each(|&(card, _)| among.insert(card));
            if among.is_empty() {
                break;
            }
            ends = Some(here);
        }
        among
    }
}
