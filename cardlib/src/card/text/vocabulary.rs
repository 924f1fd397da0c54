//! The words that a set brings with it: its keywords, its cards' names, its factions and its traits.

use foldhash::{HashMap, HashSet};

use super::KEYWORDS;
use super::outline::{Word, phrases_of, words_of};
use super::reach::is_rules_word;
use super::words::singulars;
use crate::card::{self, Card};
use crate::input::key;

/// The most words in a keyword's name.
const NAME_WORDS: usize = 4;

/// A short sentence that opens with one of these is no keyword, whatever brackets follow it.
const NOT_KEYWORDS: [&str; 22] = [
    "cannot", "can", "may", "do", "this", "it", "no", "not", "never", "only", "draw", "gain", "get",
    "produce", "deal", "destroy", "recycle", "take", "cost", "create", "you", "your",
];

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Definition {
    /// Without its number or colon.
    pub name: String,
    /// `N` stands for the keyword's number.
    pub means: String,
    pub number: Number,
    /// A declared keyword means the same on every card. Otherwise a card's own brackets win.
    pub is_declared: bool,
}

/// The number that follows a keyword.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Number {
    None,
    Any,
    /// Its brackets do not show which of their numbers is the keyword's.
    Only(u8),
}

/// A set's own keywords, by their standard words.
#[derive(Debug, Clone, Default)]
pub(crate) struct Keywords(HashMap<String, Definition>);

impl Keywords {
    pub fn of<'a>(declared: &[card::Keyword], cards: impl Iterator<Item = &'a Card>) -> Self {
        let mut keywords = Self::default();
        for keyword in declared {
            let mut words = words_of(&keyword.name);
            words.pop_if(|word| word.standard == ":");
            let takes_number = words.len() > 1 && words.pop_if(|word| is_placeholder(word)).is_some();
            let number = if takes_number { Number::Any } else { Number::None };
            keywords.define(&words, keyword.means.clone(), number, true);
        }
        let texts = cards.flat_map(|card| [(&card.plays_as, card), (&card.text, card)]);
        for (text, card) in texts.filter(|(text, _)| text.contains('(')) {
            phrases_of(text, &card.name).iter().for_each(|phrase| keywords.gather(&phrase.words));
        }
        keywords
    }

    /// Notes each `Armor 1 (takes 1 less damage)` that opens a clause, or follows `has` or `gains`.
    fn gather(&mut self, words: &[Word]) {
        for (last, word) in words.iter().enumerate() {
            let Some(means) = &word.reminder else { continue };
            let end = if word.number().is_some() { last } else { last + 1 };
            let is_boundary =
                |word: &Word| [",", ":", ";", "and", "have", "gain", "get"].contains(&&*word.standard);
            let start =
                words[..end].iter().rev().take(NAME_WORDS + 1).take_while(|word| !is_boundary(word)).count();
            let (name, opens) = (&words[end - start..end], words.get(end - start));
            let is_plain =
                |word: &Word| word.written.chars().all(char::is_alphabetic) && word.number().is_none();
            let is_title =
                name.len() <= 2 || name.len() <= NAME_WORDS && name.iter().all(Word::is_capitalised);
            let is_name = opens
                .is_some_and(|first| first.is_capitalised() && !NOT_KEYWORDS.contains(&&*first.standard));
            let ends_clause = words.get(last + 1).is_none_or(|next| is_boundary(next) || start < end);
            if is_name && is_title && ends_clause && name.iter().all(is_plain) {
                let (means, number) = with_placeholder(means, word.number());
                self.define(name, means, number, false);
            }
        }
    }

    fn define(&mut self, words: &[Word], means: String, number: Number, is_declared: bool) {
        let name = words.iter().map(|word| &*word.written).collect::<Vec<_>>().join(" ");
        let is_built_in =
            |word: &Word| KEYWORDS.iter().any(|known| known.eq_ignore_ascii_case(&word.written));
        if words.first().is_some_and(|first| !is_built_in(first)) {
            self.0.entry(standard(words)).or_insert(Definition { name, means, number, is_declared });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether a keyword's meaning names it, itself or through other keywords.
    pub(super) fn refers_to_itself(&self, keyword: &Definition) -> bool {
        let (mut pending, mut seen) = (vec![keyword], HashSet::default());
        while let Some(next) = pending.pop() {
            let words = words_of(&next.means);
            // `Guard` may mean `cannot be shot while a unit guards it`, but no sentence is just that verb.
            let is_named = |at: &usize| {
                *at == 0 && words.len() <= 2
                    || *at > 0 && words[*at].is_capitalised()
                    || !is_rules_word(&words[*at].standard)
            };
            for (named, _) in (0..words.len()).filter(is_named).filter_map(|at| self.at(&words[at..])) {
                if named.name == keyword.name {
                    return true;
                }
                pending.extend(seen.insert(&named.name).then_some(named));
            }
        }
        false
    }

    /// The keyword with the longest name that these words open with, and the length of that name.
    pub(super) fn at(&self, words: &[Word]) -> Option<(&Definition, usize)> {
        let lengths = (1..=NAME_WORDS.min(words.len())).rev().filter(|_| !self.is_empty());
        lengths.into_iter().find_map(|length| Some((self.0.get(&standard(&words[..length]))?, length)))
    }
}

fn standard(words: &[Word]) -> String {
    words.iter().map(|word| &*word.standard).collect::<Vec<_>>().join(" ")
}

pub(super) fn is_placeholder(word: &Word) -> bool {
    ["N", "X"].contains(&&*word.written)
}

/// A definition in brackets, with `N` in place of the keyword's number.
fn with_placeholder(means: &str, number: Option<u8>) -> (String, Number) {
    let Some(number) = number else { return (means.into(), Number::None) };
    let words = words_of(means);
    let is_it = |word: &&Word| word.number().or(word.signed().map(i8::unsigned_abs)) == Some(number);
    match words.iter().filter(is_it).collect::<Vec<_>>()[..] {
        [only] => {
            let sign = only.standard.trim_end_matches(|c: char| c.is_ascii_digit());
            (format!("{}{sign}N{}", &means[..only.span.start], &means[only.span.end..]), Number::Any)
        }
        [] if words.iter().any(is_placeholder) => (means.into(), Number::Any),
        _ => (means.into(), Number::Only(number)),
    }
}

impl Definition {
    /// What it means with this number, if that is known.
    pub fn with_number(&self, number: Option<u8>) -> Option<String> {
        match (self.number, number) {
            (Number::None, None) => Some(self.means.clone()),
            (Number::Only(only), Some(number)) if only == number => Some(self.means.clone()),
            (Number::Any, Some(number)) => Some(fill(&self.means, number)),
            _ => None,
        }
    }
}

pub(super) fn fill(means: &str, number: u8) -> String {
    let mut filled = means.to_owned();
    for word in words_of(means).iter().rev().filter(|word| is_placeholder(word)) {
        filled.replace_range(word.span.clone(), &number.to_string());
    }
    filled
}

/// What reading a card needs to know of its set.
#[derive(Debug, Clone, Default)]
pub(crate) struct Vocabulary {
    pub keywords: Keywords,
    /// Factions and traits, as they are written, by their keys.
    families: HashMap<String, String>,
}

impl Vocabulary {
    pub fn of(declared: &[card::Keyword], cards: &[Card]) -> Self {
        let (mut families, mut last_faction) = (HashMap::default(), "");
        for card in cards {
            let is_new = std::mem::replace(&mut last_faction, &card.faction) != card.faction;
            for family in card.traits.iter().chain(is_new.then_some(&card.faction)) {
                families.entry(key(family)).or_insert_with(|| family.clone());
            }
        }
        Self { keywords: Keywords::of(declared, cards.iter()), families }
    }

    /// The faction or trait that these words name, in the singular or the plural.
    pub(super) fn family(&self, written: &str) -> Option<(&str, bool)> {
        let find = |name: &str| self.families.get(&key(name)).map(String::as_str);
        let plural = || singulars(written).find_map(|name| find(&name)).map(|name| (name, true));
        find(written).map(|name| (name, false)).or_else(plural)
    }
}
