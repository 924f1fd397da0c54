//! Cards named in separate words, as a shell hands them over.

use super::item::{self, Item};
use super::list::copies;
use crate::card::CardSet;
use crate::deck::model::Deck;
use crate::report::Faults;

/// The most words that are tried as one card.
const LONGEST: usize = 16;

impl Deck {
    /// Reads words such as `2`, `Shift`, `Guard`, `Stoker x2` as names and copies. A name may be unknown.
    ///
    /// # Errors
    /// If a count is impossible.
    pub fn items(mut words: &[String], cards: &CardSet) -> Result<Vec<(String, u32)>, Faults> {
        let is_count = |word: Option<&String>| word.is_some_and(|word| item::value(word).is_some());
        // The 2 is the tank's in `Scout 2 Tank`, and the scout's in `Scout 2 Tank 3`.
        let counts_lead = is_count(words.first()) || !is_count(words.last());
        let known = |words: &[String]| {
            (1..=words.len().min(LONGEST)).rev().find(|&length| {
                let steals = |figure| counts_lead && length < words.len() && words[length - 1] == figure;
                Item::find(&words[..length].join(" "), cards)
                    .is_some_and(|item| !item.figure.is_some_and(steals))
            })
        };
        let mut items = Vec::new();
        while !words.is_empty() {
            let is_next = |&at: &usize| {
                known(&words[at..]).is_some() || words[at].contains(' ') && !is_count(words.get(at - 1))
            };
            let length = known(words).or_else(|| (1..words.len()).find(is_next)).unwrap_or(words.len());
            let text = words[..length].join(" ");
            let item = Item::find(&text, cards).unwrap_or_else(|| Item::guess_among(&text, cards));
            items.push((item.card.map_or(item.name, |id| &cards[id].name).to_owned(), copies(item.figure)?));
            words = &words[length..];
        }
        Ok(items)
    }
}
