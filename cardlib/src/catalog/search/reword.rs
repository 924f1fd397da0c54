//! Queries in plain English, such as `gale unit not unique`, whose words were meant as filters.

use std::ops::Range;

use fixedbitset::FixedBitSet;

use super::Tag;
use super::select::Selector;
use crate::catalog::query::{Part, Query};
use crate::catalog::words::{Pattern, Words};
use crate::input::loose_key;
use crate::report::Diagnostic;

const NEGATIONS: [&str; 7] = ["not", "no", "non", "without", "except", "excluding", "isn't"];
const FIGURES: [&str; 5] = ["cost", "damage", "speed", "energy", "tier"];
const KINDS: [&str; 3] = ["unit", "building", "banner"];
const COLOURS: [&str; 4] = ["green", "cyan", "yellow", "magenta"];
/// What may stand between a figure and a number.
const COMPARISONS: [(&[&str], &str); 9] = [
    (&["under"], "<"),
    (&["below"], "<"),
    (&["less", "than"], "<"),
    (&["at", "most"], "<="),
    (&["over"], ">"),
    (&["above"], ">"),
    (&["more", "than"], ">"),
    (&["at", "least"], ">="),
    (&[], ":"),
];
/// The most words in a faction's name that are looked for.
const FACTION_WORDS: usize = 5;

/// A word that is searched for as a word: it is not in quotes, negated or after a field.
struct Word {
    key: String,
    span: Range<usize>,
    /// Whether only space stands between it and the word before.
    follows: bool,
}

/// Some words, and what was meant by them.
struct Rewording {
    words: Range<usize>,
    meant: String,
}

impl Rewording {
    fn is_negation(&self) -> bool {
        self.meant.starts_with('-')
    }
}

fn bare_words(query: &Query) -> Vec<Word> {
    let mut words = Vec::<Word>::new();
    for span in query.phrases().filter(|phrase| phrase.part.is_none()).map(|phrase| phrase.span.clone()) {
        let follows =
            words.last().is_some_and(|last| query.text[last.span.end..span.start].trim().is_empty());
        let typed = &query.text[span.clone()];
        if typed.starts_with(char::is_alphanumeric) {
            words.push(Word { key: loose_key(typed), span, follows });
        }
    }
    words
}

impl Selector<'_> {
    /// A note with the query that was probably meant, if that finds other cards than `found`.
    pub fn rewording(self, query: &Query, found: &FixedBitSet) -> Option<Diagnostic> {
        let words = bare_words(query);
        let mut rewordings = Vec::new();
        let mut at = 0;
        while at < words.len() {
            let run: Vec<_> = words[at..]
                .iter()
                .enumerate()
                .take_while(|(index, word)| *index == 0 || word.follows)
                .map(|(_, word)| &*word.key)
                .collect();
            let next = query.text[words[at].span.end..].trim_start();
            let (length, meant) = negation(&run, next).or_else(|| self.filter(&run)).unzip();
            rewordings.extend(meant.map(|meant| Rewording { words: at..at + length.unwrap_or(1), meant }));
            at += length.unwrap_or(1);
        }
        // A word that stands beside its neighbour on a card that was found is meant as a word: `enemy unit`.
        let is_plain = |at: usize| rewordings.iter().all(|other| !other.words.contains(&at));
        let is_phrase = |Rewording { words: own, .. }: &Rewording| {
            let before = own
                .start
                .checked_sub(1)
                .filter(|&at| words[own.start].follows && is_plain(at))
                .map(|at| at..own.end);
            let after = (words.get(own.end).is_some_and(|next| next.follows) && is_plain(own.end))
                .then(|| own.start..own.end + 1);
            let is_figure =
                own.len() > 1 && words[own.clone()].iter().any(|word| FIGURES.contains(&&*word.key));
            [before, after, is_figure.then(|| own.clone())]
                .into_iter()
                .flatten()
                .any(|run| self.has_run(&words[run], found))
        };
        let rewordings: Vec<_> = rewordings.iter().filter(|rewording| !is_phrase(rewording)).collect();
        if rewordings.is_empty() || !self.named(&query.text).is_clear() {
            return None;
        }
        let mut text = query.text.clone();
        for Rewording { words: own, meant } in rewordings.iter().rev() {
            let end = words[own.end - 1].span.end;
            let space = if meant == "-" { text[end..].len() - text[end..].trim_start().len() } else { 0 };
            text.replace_range(words[own.start].span.start..end + space, meant);
        }
        let meant = self.found(&self.parse(&text).ok()?);
        let is_better = meant != *found
            && (!meant.is_clear() || rewordings.iter().any(|rewording| rewording.is_negation()));
        let typed = rewordings.iter().map(|Rewording { words: own, .. }| {
            format!("`{}`", &query.text[words[own.start].span.start..words[own.end - 1].span.end])
        });
        let verb = if rewordings.len() == 1 { "is" } else { "are" };
        let message = format!(
            "{} {verb} searched for in the cards' words; did you mean `{text}`?",
            crate::report::words::list(typed, "and")
        );
        is_better.then(|| Diagnostic::note(message))
    }

    /// The filter that the first of these words stand for, and how many they are.
    fn filter(self, words: &[&str]) -> Option<(usize, String)> {
        let faction = (1..=words.len().min(FACTION_WORDS)).rev().find_map(|length| {
            let name = words[..length].join(" ");
            let quote = if length > 1 { "\"" } else { "" };
            (!self.tagged(Tag::Faction, [&name]).is_clear())
                .then(|| (length, format!("faction:{quote}{name}{quote}")))
        });
        faction.or_else(|| figure(words)).or_else(|| kind(words[0]).map(|filter| (1, filter)))
    }

    /// Whether these words stand in a row on one of the cards.
    fn has_run(self, words: &[Word], cards: &FixedBitSet) -> bool {
        let words = words.iter().flat_map(|word| Words::new(&word.key));
        let patterns: Vec<_> = words.map(|(word, _)| Pattern::any_form(word)).collect();
        Part::ALL.into_iter().any(|part| !self.with_phrase(part, &patterns, cards.clone()).is_clear())
    }
}

/// `not`, `not a` or `non-unique`. `next` is the rest of the query after the first word.
fn negation(words: &[&str], next: &str) -> Option<(usize, String)> {
    if let Some(word) = words[0].strip_prefix("non-") {
        return Some((1, format!("-{}", kind(word).unwrap_or_else(|| word.to_owned()))));
    }
    let has_term = next.starts_with(|c: char| c.is_alphabetic() || "\"“(".contains(c));
    let has_article = matches!(words, [_, "a" | "an", _, ..]);
    (NEGATIONS.contains(&words[0]) && has_term).then(|| (1 + usize::from(has_article), "-".into()))
}

fn kind(word: &str) -> Option<String> {
    let singular = word.strip_suffix('s').unwrap_or(word);
    KINDS.contains(&singular).then(|| format!("kind:{singular}"))
}

/// `cost 3`, `3 cost`, `cost under 3`, `green`, `green 2` and `tier green 2`.
fn figure(words: &[&str]) -> Option<(usize, String)> {
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let tier = usize::from(words[0] == "tier");
    match &words[tier..] {
        [colour, number, ..] if COLOURS.contains(colour) && is_number(number) => {
            return Some((tier + 2, format!("tier:{colour}{number}")));
        }
        [colour, ..] if COLOURS.contains(colour) => return Some((tier + 1, format!("tier:{colour}"))),
        [number, figure, ..] if tier == 0 && is_number(number) && FIGURES.contains(figure) => {
            return Some((2, format!("{figure}:{number}")));
        }
        _ => {}
    }
    let figure = Some(words[0].trim_end_matches('s')).filter(|figure| FIGURES.contains(figure))?;
    COMPARISONS.into_iter().find_map(|(between, sign)| {
        let number = words[1..].strip_prefix(between)?.first().filter(|number| is_number(number))?;
        Some((between.len() + 2, format!("{figure}{sign}{number}")))
    })
}
