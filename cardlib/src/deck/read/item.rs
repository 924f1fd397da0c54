//! A count and a name, in any of the ways that people write them.
//!
//! A text has several readings, from the most literal on, and the first that names a card is taken.
//! So the catalogue settles whether `88 Battery` is one card or 88.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use crate::card::{CardId, CardSet};
use crate::input::sheet::unguard;
use crate::input::{key, number_word, singulars};

const TIMES: [char; 6] = ['x', 'X', '×', '✕', '✖', '*'];
/// What may stand between a count and a name, beside space.
const BETWEEN: [char; 10] = [':', ',', ';', '|', '=', '-', '–', '—', '.', '…'];
/// Emphasis, quotes and links around a name or a whole item.
const WRAPPERS: [(&str, &str); 13] = [
    ("**", "**"),
    ("*", "*"),
    ("_", "_"),
    ("`", "`"),
    ("\"", "\""),
    ("“", "”"),
    ("„", "“"),
    ("«", "»"),
    ("'", "'"),
    ("‘", "’"),
    ("[", "]"),
    ("[b]", "[/b]"),
    ("|", "|"),
];
/// The most words of a name that are tried as its plural one.
const NAME_WORDS: usize = 8;

/// One count and name. Its texts are slices of the line that was read: see [`span`].
#[derive(Debug, Clone, Copy)]
pub(in crate::deck) struct Item<'a> {
    pub figure: Option<&'a str>,
    pub name: &'a str,
    pub card: Option<CardId>,
}

/// Where in `line` a part of it is.
pub(super) fn span(line: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr().saturating_sub(line.as_ptr().addr()).min(line.len());
    start..(start + part.len()).min(line.len())
}

pub(in crate::deck) fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}'))
}

/// The number that a figure stands for, if it is a whole one. `4.0` comes from spreadsheets.
pub(in crate::deck) fn value(figure: &str) -> Option<u32> {
    if let Some(number) = number_word(figure) {
        return Some(number);
    }
    let plain: String = figure.nfkc().map(|c| if c == ',' { '.' } else { c }).collect();
    // `1,000` and `1.000` are not 1.
    let is_grouped =
        plain.rsplit_once('.').is_some_and(|(_, end)| end.len() == 3 && !end.contains(['e', 'E']));
    let number: f64 =
        plain.parse().ok().filter(|_| plain.starts_with(|c: char| c.is_ascii_digit()) && !is_grouped)?;
    (number.fract() == 0.0).then_some(number as u32)
}

impl<'a> Item<'a> {
    /// The first reading that names a card.
    pub fn find(text: &'a str, cards: &CardSet) -> Option<Self> {
        layers(text).flat_map(readings).find_map(|(figure, name)| {
            let (name, card) = layers(name).find_map(|name| Some((name, named(name, cards)?)))?;
            Some(Self { figure, name, card: Some(card) })
        })
    }

    /// The first reading that is a count and the plural of a card's name.
    pub fn find_plural(text: &'a str, cards: &CardSet) -> Option<Self> {
        layers(text).flat_map(readings).find_map(|(figure, name)| {
            // A larger number is more likely a year in a title.
            figure.and_then(value).filter(|&count| count < 100)?;
            let (name, card) = layers(name).find_map(|name| Some((name, plural_of(name, cards)?)))?;
            Some(Self { figure, name, card: Some(card) })
        })
    }

    /// The card that a cell of names holds, with the count from another cell.
    pub fn in_cell(cell: &'a str, figure: &'a str, cards: &CardSet) -> Self {
        let card = cards.id(&text_of(cell)).or_else(|| layers(cell).find_map(|name| named(name, cards)));
        let card = card.or_else(|| plural_of(cell, cards));
        let bare = |c: char| c.is_whitespace() || TIMES.contains(&c) || c == '\'';
        Self { figure: Some(figure.trim_matches(bare)), name: cell, card }
    }

    /// The likeliest reading of a text that names no card.
    pub fn guess(text: &'a str) -> Self {
        let text = layers(text).last().unwrap_or(text);
        let item = |(figure, name)| Self { figure, name: layers(name).last().unwrap_or(name), card: None };
        let counted = readings(text).skip(1).map(item).find(|item| item.figure.and_then(value).is_some());
        counted.unwrap_or_else(|| item((None, text)))
    }

    /// Like [`Item::guess`], but a typo in `88 Battery` keeps its number. This scans the catalogue.
    pub fn guess_among(text: &'a str, cards: &CardSet) -> Self {
        let (counted, text) = (Self::guess(text), layers(text).last().unwrap_or(text));
        let has_figure =
            |name: &&str| counted.figure.is_some_and(|end| name.starts_with(end) || name.ends_with(end));
        let is_meant = |name: &str| {
            edit_distance(text, name) <= 2 && edit_distance(text, name) < edit_distance(counted.name, name)
        };
        if cards.cards().iter().map(|card| &*card.name).filter(has_figure).any(is_meant) {
            return Self { figure: None, name: text, card: None };
        }
        counted
    }
}

/// The edit distance between two names, if it is small.
pub(super) fn edit_distance(typed: &str, name: &str) -> usize {
    if typed.len().abs_diff(name.len()) > 6 {
        return usize::MAX;
    }
    strsim::osa_distance(&typed.to_lowercase(), &name.to_lowercase())
}

/// The card of this name, which may be escaped, or be followed by its own faction, kind or tier.
fn named(name: &str, cards: &CardSet) -> Option<CardId> {
    let escaped = || name.contains(['\\', '"']).then(|| unescape(name)).and_then(|name| cards.id(&name));
    let described = || {
        let (name, remark) = name.strip_suffix([')', ']'])?.rsplit_once(['(', '['])?;
        let id = layers(name).find_map(|name| cards.id(name))?;
        let card = &cards[id];
        let tier = card.tier.map(|tier| tier.to_string()).unwrap_or_default();
        let facts = [&card.faction, card.kind.noun(), &card.kind.to_string(), &tier].map(key);
        remark.split(',').all(|part| facts.contains(&key(part))).then_some(id)
    };
    cards.id(name).or_else(escaped).or_else(described)
}

/// The one card that `name` is the plural of. Any of its words may be the plural one, as in `Men-at-Arms`.
pub(super) fn plural_of(name: &str, cards: &CardSet) -> Option<CardId> {
    let name = name.to_lowercase();
    let ends = name.match_indices([' ', '-', ',']).map(|(at, _)| at).chain([name.len()]).take(NAME_WORDS);
    let name = &name;
    let ones = ends.flat_map(|end| singulars(&name[..end]).map(move |start| start + &name[end..]));
    let mut found = ones.filter_map(|one| cards.id(&one));
    found.next().filter(|&first| found.all(|other| other == first))
}

/// The number of a line such as `3. Scout`, and the rest.
pub(super) fn ordinal(text: &str) -> Option<(u32, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = text[..text.len() - rest.len()].parse().ok().filter(|&number| number > 0)?;
    rest.strip_prefix(['.', ')'])
        .filter(|rest| rest.starts_with(char::is_whitespace))
        .map(|r| (number, trim(r)))
}

/// What a cell says, without its doubled quotes or the apostrophe that keeps it from being a formula.
pub(super) fn text_of(cell: &str) -> String {
    unguard(cell).replace("\"\"", "\"")
}

/// Without Markdown's backslashes and CSV's doubled quotes.
pub(super) fn unescape(text: &str) -> String {
    let mut plain = String::new();
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        let escapes = |next: &char| c == '\\' && next.is_ascii_punctuation() || c == '"' && *next == '"';
        plain.push(chars.next_if(escapes).unwrap_or(c));
    }
    plain
}

/// The text, and then what is left as each wrapper or closing mark comes off.
fn layers(text: &str) -> impl Iterator<Item = &str> {
    let peel = |text: &&'_ str| {
        let text: &str = text;
        let link = text.strip_prefix('[').and_then(|link| link.strip_suffix(')')?.split_once("]("));
        let wrapped =
            || WRAPPERS.iter().rev().find_map(|(open, close)| text.strip_prefix(open)?.strip_suffix(close));
        let cells = || Some(text.trim_matches([',', ';'])).filter(|inner| inner.len() < text.len());
        let inner = link.map(|(label, _)| label).or_else(wrapped).or_else(cells);
        inner.or_else(|| text.strip_suffix(['.', '\\'])).map(|inner| span(text, trim(inner)))
    };
    std::iter::successors(Some(trim(text)), move |text| peel(text).map(|inner| &text[inner]))
        .take(6)
        .filter(|text| !text.is_empty())
}

/// Each way to part a text into a figure and a name.
fn readings(text: &str) -> impl Iterator<Item = (Option<&str>, &str)> {
    let counted = count_first(text).into_iter().chain(count_last(text));
    std::iter::once((None, text)).chain(counted.map(|(figure, name)| (Some(figure), name)))
}

fn is_numeral(c: char) -> bool {
    matches!(c, '0'..='9' | '０'..='９' | '.' | ',')
}

/// `4 Name`, `4x Name`, `4 x Name`, `x4 Name`, `(4) Name`, `4 - Name`, `4,Name`, `four copies of Name`.
fn count_first(text: &str) -> Vec<(&str, &str)> {
    let opened = text.trim_start_matches(['(', '[', '*', '"', '`']);
    let start = trim(opened.strip_prefix(TIMES).unwrap_or(opened));
    let numeral = &start[..start.find(|c| !is_numeral(c)).unwrap_or(start.len())];
    let word = opened.split(' ').next().filter(|word| value(word).is_some());
    // In `4,88 Battery` the comma parts two cells.
    let figures = [numeral.split(',').next(), Some(numeral), word];
    let mut found = Vec::new();
    for figure in figures.into_iter().flatten().map(|figure| figure.trim_end_matches(['.', ','])) {
        if !figure.starts_with(char::is_alphanumeric) {
            continue;
        }
        let after = &text[span(text, figure).end..];
        let times = after.trim_start().strip_prefix(TIMES);
        let words =
            ["copies of ", "copy of ", "copies ", "of "].iter().find_map(|w| trim(after).strip_prefix(w));
        // An x that touches a name is more likely its first letter, as in `2 Ximena`.
        let apart = times.filter(|rest| !rest.starts_with(char::is_alphanumeric) || after.starts_with(TIMES));
        for rest in [apart, Some(after), words, times].into_iter().flatten() {
            let rest = if opened.len() < text.len() {
                rest.trim_start_matches([')', ']', '*', '"', '`'])
            } else {
                rest
            };
            let rest = rest.strip_prefix(')').unwrap_or(rest);
            let bare = rest.trim_start_matches(|c: char| c.is_whitespace() || BETWEEN.contains(&c));
            found.extend([(figure, trim(bare)), (figure, trim(rest))]);
        }
    }
    found.retain(|(_, name)| !name.is_empty());
    found
}

/// `Name x4`, `Name (4)`, `Name (x4)`, `Name 4x`, `Name: 4`, `Name 4`, `Name (4 copies)`.
fn count_last(text: &str) -> Vec<(&str, &str)> {
    let closed = trim(text.trim_end_matches([')', ']', '*', '"', '`']));
    let end = ["copies", "copy"].iter().find_map(|word| closed.strip_suffix(word));
    let end = trim(end.or(closed.strip_suffix(TIMES)).unwrap_or(closed));
    let numeral = &end[end.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.').len()..];
    let figure = numeral.trim_start_matches('.');
    let before = &text[..span(text, figure).start];
    // Outside a cell of its own, `2.0` is a version and not a count.
    let version = figure.contains('.') && !before.trim_end_matches(' ').ends_with([',', ';', '\t', '|']);
    let negative = before.ends_with('-') && before[..before.len() - 1].ends_with([' ', '\t', ',', ';']);
    if figure.is_empty() || version {
        return Vec::new();
    }
    let figure = if negative { &text[before.len() - 1..before.len() + figure.len()] } else { figure };
    let times = before.trim_end().strip_suffix(TIMES);
    let apart = times.filter(|rest| !rest.ends_with(char::is_alphanumeric));
    // `Mark2` is not two of `Mark`.
    let plain = Some(before).filter(|rest| !rest.ends_with(char::is_alphanumeric));
    let mut found = Vec::new();
    for rest in [apart, plain, times].into_iter().flatten() {
        let opener = if closed.len() < text.len() {
            rest.strip_suffix("**").or(rest.strip_suffix(['(', '[', '"', '`']))
        } else {
            None
        };
        let rest = opener.unwrap_or(rest);
        let bare = rest.trim_end_matches(|c: char| c.is_whitespace() || BETWEEN.contains(&c));
        let one_mark = trim(rest).strip_suffix(BETWEEN).unwrap_or(rest);
        found.extend([bare, one_mark, rest].map(|name| (figure, trim(name))));
    }
    found.retain(|(_, name)| !name.is_empty());
    found
}
