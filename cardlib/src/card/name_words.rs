//! Finding cards by the words of their names: a plural, or a part of a name.

use foldhash::HashMap;

use super::{Card, CardId};
use crate::input::{loose_key, singulars};

/// The most typed words that are tried as one name.
const LONGEST: usize = 8;
/// A word that is in more names than this picks out none of them.
const COMMONEST: usize = 2_000;

/// A card whose name holds the words that a text starts with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Fit {
    pub card: CardId,
    /// The bytes of the text that those words take.
    pub length: usize,
    /// Whether they are all the words of the name.
    pub is_whole: bool,
    /// Whether one of them is in the plural.
    pub is_plural: bool,
}

/// An inverted index from each word to the names that hold it.
#[derive(Debug, Clone, Default)]
pub(crate) struct NameWords(HashMap<String, Vec<CardId>>);

fn is_apostrophe(c: char) -> bool {
    matches!(c, '\'' | '’')
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || is_apostrophe(c)
}

fn word_key(word: &str) -> String {
    loose_key(word).replace(is_apostrophe, "")
}

fn words_of(name: &str) -> impl Iterator<Item = String> {
    name.split(|c| !is_in_word(c)).map(word_key).filter(|word| !word.is_empty())
}

/// The words that `text` starts with, each with its end. Only spaces and hyphens may stand between them.
fn leading_words(text: &str) -> Vec<(String, usize)> {
    let (mut words, mut rest) = (Vec::new(), text);
    while words.len() < LONGEST && rest.starts_with(char::is_alphanumeric) {
        let (word, after) = rest.split_at(rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()));
        words.push((word_key(word), text.len() - after.len()));
        rest = after.strip_prefix('-').unwrap_or(after.trim_start());
    }
    words
}

impl NameWords {
    pub fn of<'a>(cards: impl Iterator<Item = (CardId, &'a Card)>) -> Self {
        let mut index = Self::default();
        for (id, card) in cards {
            for word in words_of(&card.name) {
                let holders = index.0.entry(word).or_default();
                holders.extend((holders.last() != Some(&id) && holders.len() <= COMMONEST).then_some(id));
            }
        }
        index
    }

    /// Every way in which the first words of `text` are words of a name, in a row. One may be in the plural.
    pub fn fits<'a>(&self, text: &str, name_of: impl Fn(CardId) -> &'a str) -> Vec<Fit> {
        let typed = leading_words(text);
        let Some((first, _)) = typed.first() else { return Vec::new() };
        let holders =
            [first.clone()].into_iter().chain(singulars(first)).filter_map(|word| self.0.get(&word));
        let mut cards: Vec<_> = holders.flatten().copied().collect();
        cards.sort_unstable();
        cards.dedup();
        let mut fits = Vec::new();
        for &card in cards.iter().filter(|_| cards.len() <= COMMONEST) {
            let name: Vec<_> = words_of(name_of(card)).collect();
            for start in 0..name.len() {
                let mut is_plural = false;
                for (count, ((word, length), own)) in (1..).zip(typed.iter().zip(&name[start..])) {
                    if word != own {
                        if is_plural || singulars(word).all(|one| one != *own) {
                            break;
                        }
                        is_plural = true;
                    }
                    fits.push(Fit { card, length: *length, is_whole: count == name.len(), is_plural });
                }
            }
        }
        fits
    }
}
