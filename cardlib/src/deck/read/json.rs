//! A deck as JSON.

use serde_json::Value;

use super::heading::{self, Section};
use super::item::span;
use super::list::copies;
use super::table::Column;
use crate::card::{CardSet, Kind, Pin};
use crate::deck::model::{Deck, Entry};
use crate::input::Source;
use crate::input::limits::DECK_LINE_BYTES;
use crate::report::{Diagnostic, Faults};

/// The text without the comments above it, or the fence that it had in Markdown.
fn body(text: &str) -> &str {
    let is_aside =
        |line: &&str| line.trim().is_empty() || ["#", "//", "```"].iter().any(|mark| line.starts_with(mark));
    let skipped: usize = text.split_inclusive('\n').take_while(is_aside).map(str::len).sum();
    text[skipped..].trim_end().trim_end_matches("```")
}

/// Whether a text is meant as JSON. `[Units]` is not.
pub(in crate::deck) fn is_json(text: &str) -> bool {
    let text = body(text).trim_start();
    let inside = |bracket| text.strip_prefix(bracket).map(str::trim_start);
    inside('{').is_some_and(|rest| rest.starts_with(['"', '}']))
        || inside('[').is_some_and(|rest| rest.starts_with(['"', '{']))
}

pub(super) fn parse(source: &Source) -> Result<Value, Diagnostic> {
    // Blank lines stand in for what is skipped, so that a fault has its true line.
    let (text, body) = (source.text(), body(source.text()));
    let above = text[..span(text, body).start].matches('\n').count();
    serde_json::from_str(&("\n".repeat(above) + body)).map_err(|cause| {
        let line = source.lines().nth(cause.line().saturating_sub(1));
        let column = cause.column().saturating_sub(1);
        let place = line.map_or_else(|| source.whole(), |line| line.place(column..column + 1));
        Diagnostic::error(format!("this is not valid JSON: {cause}")).at(place).hint(SHAPE)
    })
}

pub(super) fn pin(value: &Value) -> Option<Pin> {
    heading::pin_in(value["pin"].as_str()?)
}

const SHAPE: &str = r#"a deck in JSON is {"deck": [{"count": 4, "name": "NAME"}, ...]}"#;

pub(super) fn read(source: &Source, cards: &CardSet) -> Result<Deck, Faults> {
    let value = parse(source)?;
    let fault = |message: String| Diagnostic::error(message).at(source.whole());
    if value["format"].as_u64().is_some_and(|format| format != 1) {
        let message = format!("this deck is in format {}, and this program reads format 1", value["format"]);
        return Err(fault(message).hint("a newer rout may read it").into());
    }
    let mut parts: Vec<(Option<Kind>, &Value)> = Vec::new();
    for (field, part) in
        value.as_object().into_iter().flatten().filter(|(_, part)| part.is_array() || part.is_object())
    {
        match Section::read(field) {
            Some(Section::Of(kind)) => parts.push((Some(kind), part)),
            Some(Section::Mixed | Section::Deck | Section::Within) => parts.push((None, part)),
            _ => {}
        }
    }
    if value.is_array() || value.as_object().is_some_and(|fields| fields.values().all(Value::is_number)) {
        parts.push((None, &value));
    }
    if parts.is_empty() {
        return Err(fault("this JSON holds no list of cards".into()).hint(SHAPE).into());
    }
    let (mut entries, mut faults) = (Vec::new(), Faults::default());
    for (under, part) in parts {
        let listed = part.as_array().into_iter().flatten().map(|item| {
            let field = |column| item.as_object()?.iter().find(|(key, _)| Column::named(key) == Some(column));
            let name = item.as_str().or_else(|| field(Column::Name)?.1.as_str());
            (name, field(Column::Count).map(|(_, count)| count))
        });
        let mapped = part.as_object().into_iter().flatten().map(|(name, count)| (Some(&**name), Some(count)));
        for (number, (name, count)) in (1..).zip(listed.chain(mapped)) {
            let figure = count.map(|count| count.as_str().map_or_else(|| count.to_string(), str::to_owned));
            match (name.filter(|name| name.len() <= DECK_LINE_BYTES), copies(figure.as_deref())) {
                (None, _) => faults.push(fault(format!("item {number} has no card's name")).hint(SHAPE)),
                (Some(name), Err(wrong)) => {
                    faults.push(wrong.at(source.whole()).labelled(format!("the count of {name}")))
                }
                (Some(name), Ok(count)) => {
                    entries.push(Entry { under, ..Entry::of(name, count, source.whole(), cards) })
                }
            }
        }
    }
    let name = value["name"].as_str().map(str::to_owned);
    faults.or(Deck { file: source.whole(), name, pin: pin(&value), entries, ..Deck::default() })
}
