//! Single values, in the forms that people write them.

use std::borrow::Cow;

use super::field::{CardField, KEYWORD, TRAIT_MARKS};
use crate::card::{Colour, Kind, Tier};
use crate::input::{loose_key, nearest};
use crate::report::Diagnostic;

/// What a spreadsheet leaves of a formula that failed, such as text typed as `+1 damage`.
#[rustfmt::skip]
const FORMULA_ERRORS: [&str; 45] = [
    "#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#N/A", "#NUM!", "#NULL!", "#ERROR!", "#SPILL!", "#CALC!", "#FIELD!",
    "#BLOCKED!", "#CONNECT!", "#BUSY!", "#UNKNOWN!", "#PYTHON!", "#GETTING_DATA", "#DATA!", "#EXTERNAL!",
    // As Excel writes them to CSV in German, French, Spanish, Italian, Portuguese, Dutch and Russian.
    "#BEZUG!", "#WERT!", "#NV", "#ZAHL!", "#ÜBERLAUF!", "#NOM?", "#VALEUR!", "#NOMBRE!", "#¿NOMBRE?", "#¡REF!",
    "#¡VALOR!", "#¡DIV/0!", "#¡NUM!", "#N/D", "#NOME?", "#RIF!", "#VALORE!", "#VALOR!", "#NAAM?", "#VERW!",
    "#WAARDE!", "#N/B", "#ИМЯ?", "#ССЫЛКА!", "#ЗНАЧ!", "#Н/Д",
];

/// Whether a text is one of those errors, or LibreOffice's `Err:509`.
pub(super) fn is_spreadsheet_error(text: &str) -> bool {
    let is_code = |code: &str| code.len() == 3 && code.bytes().all(|byte| byte.is_ascii_digit());
    text.starts_with('#') && FORMULA_ERRORS.contains(&text) || text.strip_prefix("Err:").is_some_and(is_code)
}

pub(super) fn spreadsheet_error(what: &str, error: &str) -> Diagnostic {
    Diagnostic::error(format!("{what} is `{error}`, a spreadsheet's error"))
        .hint("mend the formula; if it is text that starts with =, + or -, type ' before it")
}

/// Whether a field can hold a text, as far as that can be told without the rest of the card.
pub(super) fn check(field: CardField, text: &str) -> Result<(), Diagnostic> {
    match field {
        _ if field.is_number() => number(field.name(), text).map(drop),
        CardField::Kind => kind(text).map(drop),
        CardField::Tier => tier(text).map(drop),
        CardField::Grants => split(field, text).iter().try_for_each(|grant| tier(grant.trim()).map(drop)),
        CardField::Color => color(text).map(drop),
        CardField::Text | CardField::Flavor if text.parse::<u32>().is_ok() => {
            Err(Diagnostic::error(format!("{} is `{text}`, a number and not words", field.name())))
        }
        _ => Ok(()),
    }
}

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
    } else if is_spreadsheet_error(text) {
        return Err(spreadsheet_error(field, text));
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
pub(in crate::card) fn excerpt(text: &str) -> Cow<'_, str> {
    let end = text.floor_char_boundary(60);
    if end < text.len() { format!("{}…", &text[..end]).into() } else { text.into() }
}

/// A number or a fixed word without its case, accents, full-width letters and full stop.
fn folded(text: &str) -> String {
    let mut plain = loose_key(&excerpt(text));
    plain.truncate(plain.trim_end_matches('.').len());
    plain
}

pub(in crate::card) fn number(field: &str, text: &str) -> Result<u8, Diagnostic> {
    if let Ok(number @ 0..=99) = text.parse() {
        return Ok(number);
    }
    let digits = folded(text).replace(',', ".");
    // `1,000` and `1.000` may be a thousand.
    let is_doubtful =
        digits.split_once('.').is_some_and(|(_, fraction)| fraction.len() == 3 && !fraction.contains('e'));
    match digits.parse::<f64>() {
        Ok(number @ 0.0..=99.0) if number.fract() == 0.0 && !is_doubtful => Ok(number as u8),
        _ if is_nothing(text) || text.eq_ignore_ascii_case("n/a") => Ok(0),
        _ if is_spreadsheet_error(text) => Err(spreadsheet_error(field, text)),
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
    let plain = folded(text);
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
    matches!(folded(text).strip_prefix(KEYWORD), Some("" | "s"))
}

pub(super) fn tier(text: &str) -> Result<Tier, Diagnostic> {
    if is_nothing(text) {
        return Ok(Tier::default());
    }
    let text = excerpt(text);
    text.parse().or_else(|why: String| folded(&text).parse().map_err(|_| why)).map_err(|why| {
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
