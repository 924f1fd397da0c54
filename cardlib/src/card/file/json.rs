//! Card files in JSON: the TOML's shape, or just a list of cards.
//!
//! Values are first taken as raw text, whose position in the file gives each fault its line.

use std::fmt;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::builder::NotCards;
use super::builder::SetBuilder;
use super::document::{Document, Section};
use super::entry::{Node, Pair, Span, Value};
use super::pictures::Pictures;
use crate::input::Source;
use crate::input::limits::CARDS;
use crate::report::Diagnostic;

/// The deepest nesting that is read: a card, its `extra`, and one extra field. Anything deeper is a fault.
const DEPTH: usize = 2;

pub(super) fn read(
    source: &Source,
    pictures: &Pictures<'_>,
    builder: &mut SetBuilder,
) -> Result<Option<NotCards>, Diagnostic> {
    let (file, mut document) = (File(source.text()), Document::new(source, pictures));
    let Members(top) = serde_json::from_str(file.0).map_err(|fault| {
        let line_start: usize =
            file.0.split_inclusive('\n').take(fault.line().saturating_sub(1)).map(str::len).sum();
        let (at, cause) = (line_start + fault.column().saturating_sub(1), fault.to_string());
        Diagnostic::error(format!(
            "cannot read this JSON: {}",
            cause.split(" at line ").next().unwrap_or_default()
        ))
        .at(document.place(&(at..at + 1)))
        .hint("a card file is like `{\"format\": 1, \"card\": [{\"name\": \"Barracks\"}]}`")
    })?;
    let mut sections = Vec::new();
    for (key, value) in top.iter().filter_map(|&(key, value)| Some((key?, value))) {
        let section = document.section(&File::text(key), &file.span_of(key), value.trim_matches('"'))?;
        sections.extend(section.map(|section| (section, value)));
    }
    if top.first().is_some_and(|(key, _)| key.is_none()) {
        sections.push((Section::Cards, file.0.trim()));
    }
    for (section, value) in sections {
        let tables = if value.starts_with('[') { File::members(value) } else { vec![(None, value)] };
        builder.reserve(tables.len(), source.whole())?;
        for (_, table) in tables {
            document.check_size(&file.span_of(table))?;
            if !builder.has_too_many_faults() {
                document.add(section, file.node(table, DEPTH), builder);
                builder.check_memory(|| source.whole())?;
            }
        }
    }
    Ok(document.finish(builder))
}

/// The text of a file that is known to be JSON.
#[derive(Clone, Copy)]
struct File<'a>(&'a str);

impl<'a> File<'a> {
    fn span_of(self, part: &str) -> Span {
        let start = part.as_ptr().addr() - self.0.as_ptr().addr();
        start..start + part.len()
    }

    fn members(raw: &str) -> Vec<Member<'_>> {
        serde_json::from_str(raw).map_or(Vec::new(), |Members(members)| members)
    }

    /// Half of a surrogate pair is JSON but not text, and is kept as it was written.
    fn text(raw: &str) -> std::borrow::Cow<'_, str> {
        match raw.strip_prefix('"').and_then(|inside| inside.strip_suffix('"')) {
            Some(inside) if inside.contains('\\') => {
                serde_json::from_str(raw).map_or(inside.into(), String::into)
            }
            Some(inside) => inside.into(),
            None if raw == "null" => "".into(),
            None => raw.into(),
        }
    }

    fn node(self, raw: &'a str, depth: usize) -> Node<'a> {
        let members = || if depth == 0 { Vec::new() } else { Self::members(raw) }.into_iter();
        let pair = |(key, value): Member<'a>| {
            Some(Pair {
                key: Self::text(key?),
                key_at: self.span_of(key?),
                node: self.node(value, depth - 1),
            })
        };
        let value = match raw.as_bytes().first() {
            Some(b'[') => Value::List(members().map(|(_, item)| self.node(item, depth - 1)).collect()),
            Some(b'{') => Value::Table(members().filter_map(pair).collect()),
            _ => Value::Text(Self::text(raw)),
        };
        Node { at: self.span_of(raw), value }
    }
}

/// The raw key, which an item of a list lacks, and the raw value.
type Member<'a> = (Option<&'a str>, &'a str);

/// The members of an object or list, up to one past the most that there may be.
struct Members<'a>(Vec<Member<'a>>);

impl<'a> Members<'a> {
    fn push(&mut self, key: Option<&'a RawValue>, value: &'a RawValue) {
        if self.0.len() <= CARDS {
            self.0.push((key.map(RawValue::get), value.get()));
        }
    }
}

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object or a list")
    }

    fn visit_str<E: de::Error>(self, _: &str) -> Result<Self, E> {
        Err(E::invalid_type(de::Unexpected::Other("a string"), &self))
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(item) = items.next_element()? {
            self.push(None, item);
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut pairs: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = pairs.next_entry()? {
            self.push(Some(key), value);
        }
        Ok(self)
    }
}
