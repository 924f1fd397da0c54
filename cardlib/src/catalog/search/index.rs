//! What an index holds, wherever it is kept.

use fixedbitset::FixedBitSet;

use crate::card::Card;
use crate::card::text::{Keywords, Outline};
use crate::catalog::query::{Figures, Part, ValueTest};
use crate::input::{key, loose_key};

/// A dictionary in an index.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum IndexField {
    /// The words of a part of the card, with their positions.
    Words(Part),
    /// Whole values, each after the letter of its [`Tag`].
    Tags,
}

impl IndexField {
    pub const ALL: [Self; 4] =
        [Self::Words(Part::Name), Self::Words(Part::Text), Self::Words(Part::Flavor), Self::Tags];

    /// Its place in [`IndexField::ALL`].
    pub fn number(self) -> usize {
        if let Self::Words(part) = self { part as usize } else { 3 }
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Tag {
    Name,
    /// The name without its accents, if it has any.
    PlainName,
    FormerName,
    Faction,
    Keyword,
    Grant,
    Trait,
    /// The name of an extra field. Only a stored index has this tag and the next.
    ExtraName,
    /// The key of an extra field, a space, and its value.
    ExtraValue,
}

impl Tag {
    pub fn with(self, value: &str) -> String {
        let letter = match self {
            Self::Name => "n",
            Self::PlainName => "p",
            Self::FormerName => "o",
            Self::Faction => "f",
            Self::Keyword => "k",
            Self::Grant => "g",
            Self::Trait => "t",
            Self::ExtraName => "e",
            Self::ExtraValue => "x",
        };
        [letter, value].concat()
    }

    /// The tags of a card, its extra fields aside.
    pub fn all(card: &Card, keywords: &Keywords) -> Vec<String> {
        let name = key(&card.name);
        let mut tags = vec![Self::Name.with(&name), Self::Faction.with(&loose_key(&card.faction))];
        let plain = (!card.name.is_ascii()).then(|| loose_key(&card.name));
        tags.extend(plain.filter(|plain| *plain != name).map(|plain| Self::PlainName.with(&plain)));
        tags.extend(card.traits.iter().map(|name| Self::Trait.with(&loose_key(name))));
        tags.extend(card.formerly.iter().map(|name| Self::FormerName.with(&loose_key(name))));
        tags.extend(card.grants.iter().map(|grant| Self::Grant.with(&grant.to_string())));
        for text in [&card.text, &card.plays_as] {
            let names = Outline::of_markings(text, &card.name, keywords).keyword_names();
            tags.extend(names.iter().map(|name| Self::Keyword.with(&loose_key(name))));
        }
        tags
    }
}

/// The positions of `cards` in the order of their names, which is how an index numbers them.
pub(crate) fn name_order<'a>(cards: impl Iterator<Item = &'a Card>) -> Vec<u32> {
    let mut names: Vec<_> =
        cards.zip(0..).map(|(card, at)| (loose_key(&card.name), &card.name, at)).collect();
    names.sort_unstable();
    names.into_iter().map(|(.., at)| at).collect()
}

/// The lookups that a search is made of. Cards are numbered in [`name_order`], and a set of cards has
/// one bit for each number.
///
/// Matching and ranking are written once, over this, so that cards in memory and a stored catalogue
/// cannot give different results.
pub(crate) trait Index {
    /// Each card's figures.
    fn figures(&self) -> &[Figures];

    /// The terms that start with `prefix`, in order.
    fn terms(&self, field: IndexField, prefix: &str) -> Vec<String>;

    /// Adds the cards that have `term`.
    fn add_cards(&self, field: IndexField, term: &str, cards: &mut FixedBitSet);

    /// The names of the cards' extra fields, in order.
    fn extra_names(&self) -> Vec<String>;

    /// Adds the cards whose extra field with this [key](crate::catalog::query::extra_key) passes a test.
    fn add_cards_with_extra(&self, key: &str, test: &ValueTest, cards: &mut FixedBitSet);

    /// Adds each card and position at which `word` stands, in order, for the cards `among`.
    fn add_positions(&self, part: Part, word: &str, among: &FixedBitSet, positions: &mut Vec<(u32, u32)>);
}
