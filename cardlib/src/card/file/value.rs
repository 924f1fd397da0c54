//! Single values, in the forms that people write them.

use std::borrow::Cow;

use super::field::{CardField, KEYWORD, TRAIT_MARKS};
use crate::card::{Colour, Kind, Tier};
use crate::input::{loose_key, nearest};
use crate::report::Diagnostic;

/// What a spreadsheet leaves of a formula that failed, such as text typed as `+1 damage`.
const FORMULA_ERRORS: [&str; 8] =
    ["#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#N/A", "#NUM!", "#NULL!", "#ERROR!"];

/// Normalises a text, so that every format can hold it.
pub(super) fn normalise(text: &str) -> Cow<'_, str> {
    if text.bytes().any(|byte| matches!(byte, b'\r' | 0 | 0x1a | 0xef)) {
        let text = text.replace("\r\n", "\n").replace('\r', "\n").replace(['\0', '\x1a', '\u{feff}'], "");
        return text.trim().to_owned().into();
    }
    text.trim().into()
}

pub(super) fn text(field: &str, text: &str, most: usize) -> Result<String, Diagnostic> {
    if text.len() > most && text.chars().nth(most).is_some() {
        let fault = Diagnostic::error(format!("{field} is longer than the limit of {most} characters"));
        return Err(fault.hint("shorten it, or look for a quote that closes too late"));
    } else if FORMULA_ERRORS.contains(&text) {
        let fault = Diagnostic::error(format!("{field} is `{text}`, a spreadsheet's error"));
        return Err(
            fault.hint("mend the formula; if it is text that starts with =, + or -, type ' before it")
        );
    }
    Ok(text.to_owned())
}

/// A name is one line, with single spaces.
pub(super) fn one_line(name: String) -> String {
    if name.contains(['\n', '\t']) || name.contains("  ") {
        return name.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
    }
    name
}

pub(super) fn is_nothing(text: &str) -> bool {
    is_blank(text) || text.eq_ignore_ascii_case("none")
}

/// Empty, or a dash that stands for empty.
pub(super) fn is_blank(text: &str) -> bool {
    matches!(text, "" | "-" | "--" | "–" | "—" | "−")
}

/// A value cut to a length that a message can hold.
pub(super) fn excerpt(text: &str) -> Cow<'_, str> {
    let end = text.floor_char_boundary(60);
    if end < text.len() { format!("{}…", &text[..end]).into() } else { text.into() }
}

/// A number or a set word, whatever its case, accents or width, and without a full stop.
fn plain(text: &str) -> String {
    let mut plain = loose_key(&excerpt(text));
    plain.truncate(plain.trim_end_matches('.').len());
    plain
}

pub(super) fn number(field: &str, text: &str) -> Result<u8, Diagnostic> {
    if let Ok(number @ 0..=99) = text.parse() {
        return Ok(number);
    }
    let digits = plain(text).replace(',', ".");
    // `1,000` and `1.000` may be a thousand.
    let is_doubtful =
        digits.split_once('.').is_some_and(|(_, fraction)| fraction.len() == 3 && !fraction.contains('e'));
    match digits.parse::<f64>() {
        Ok(number @ 0.0..=99.0) if number.fract() == 0.0 && !is_doubtful => Ok(number as u8),
        _ if is_nothing(text) => Ok(0),
        _ => {
            Err(Diagnostic::error(format!("{field} is `{}`, not a whole number from 0 to 99", excerpt(text)))
                .hint("write a number in that range, or leave it empty for 0"))
        }
    }
}

pub(super) fn kind(text: &str) -> Result<Kind, Diagnostic> {
    let kinds = [
        ("unit", Kind::Unit),
        ("building", Kind::Building),
        ("faction", Kind::Faction),
        ("banner", Kind::Faction),
    ];
    let plain = plain(text);
    let singular = plain.strip_suffix('s').unwrap_or(&plain);
    let found = kinds.into_iter().find(|(name, _)| *name == singular);
    found.map(|(_, kind)| kind).ok_or_else(|| {
        let text = excerpt(text);
        let message = if text.is_empty() {
            "this card has no kind".into()
        } else {
            format!("`{text}` is not a kind of card")
        };
        (Diagnostic::error(message).suggesting(nearest(&text, kinds.map(|(name, _)| name))))
            .hint("use unit, building or faction (also: banner)")
    })
}

/// Whether a row with this kind defines a keyword.
pub(super) fn is_keyword_kind(text: &str) -> bool {
    matches!(plain(text).strip_prefix(KEYWORD), Some("" | "s"))
}

pub(super) fn tier(text: &str) -> Result<Tier, Diagnostic> {
    if is_nothing(text) {
        return Ok(Tier::default());
    }
    let text = excerpt(text);
    text.parse().or_else(|why: String| plain(&text).parse().map_err(|_| why)).map_err(|why| {
        let word =
            text.split(|c: char| !c.is_alphabetic()).next().filter(|word| Colour::named(word).is_none());
        Diagnostic::error(why).suggesting(nearest(word.unwrap_or_default(), Colour::ALL.map(Colour::name)))
    })
}

/// `#rrggbb`, from that or `#rgb`, with or without the `#`.
pub(super) fn color(text: &str) -> Result<String, Diagnostic> {
    let digits = text.trim_start_matches('#').to_ascii_lowercase();
    match digits.len() {
        _ if !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) => None,
        3 if text.starts_with('#') => Some(digits.chars().flat_map(|digit| [digit, digit]).collect()),
        6 => Some(digits),
        _ => None,
    }
    .map(|digits| format!("#{digits}"))
    .ok_or_else(|| {
        Diagnostic::error(format!("`{}` is not a colour", excerpt(text)))
            .hint("write it as #rrggbb, as in #7a4b2a")
    })
}

/// The items of a list that is written in one cell.
///
/// Names and rulings hold commas of their own. A list in JSON's form can hold anything.
pub(super) fn split(field: CardField, cell: &str) -> Vec<String> {
    if is_nothing(cell) {
        return Vec::new();
    } else if cell.starts_with('[')
        && let Ok(items) = serde_json::from_str(cell)
    {
        return items;
    }
    let marks: &[char] = match field {
        CardField::Grants => return split_grants(cell),
        CardField::Traits => &TRAIT_MARKS,
        _ if cell.contains('\n') => &['\n'],
        CardField::Formerly => &[';', '|'],
        _ => &['|'],
    };
    cell.split(marks).map(String::from).collect()
}

/// Each grant ends with its number, so anything may stand between two.
fn split_grants(cell: &str) -> Vec<String> {
    let (mut grants, mut after_number) = (vec![String::new()], false);
    for c in cell.replace(" and ", ",").chars() {
        let is_mark = ",;|/+&\n".contains(c);
        if is_mark || after_number && c.is_alphabetic() {
            grants.push(String::new());
        }
        after_number = c.is_ascii_digit() || after_number && c.is_whitespace();
        if let Some(grant) = grants.last_mut().filter(|_| !is_mark) {
            grant.push(c);
        }
    }
    grants
}

/// A list in one cell, in the plainest form that [`split`] reads back.
pub(super) fn join(field: CardField, items: &[String]) -> String {
    let plain = items.join(if matches!(field, CardField::Grants | CardField::Traits) { ", " } else { "\n" });
    if split(field, &plain).iter().map(|item| item.trim()).eq(items) {
        return plain;
    }
    serde_json::Value::from(items).to_string()
}
