//! Card files in TOML.
//!
//! Each `[[table]]` is parsed alone. That keeps memory small, and a slip in one hides no fault in another.

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use super::builder::NotCards;
use super::builder::SetBuilder;
use super::document::Document;
use super::entry::{Node, Pair, Value};
use super::pictures::Pictures;
use crate::input::Source;
use crate::input::limits::CARDS;
use crate::report::Diagnostic;

pub(super) fn read(
    source: &Source,
    pictures: &Pictures<'_>,
    builder: &mut SetBuilder,
) -> Result<Option<NotCards>, Diagnostic> {
    let (text, mut document) = (source.text(), Document::new(source, pictures));
    let starts: Vec<_> = table_starts(text).take(2 * CARDS).collect();
    let is_card =
        |at: &&usize| !["[[faction", "[[keyword"].iter().any(|other| text[**at..].starts_with(other));
    builder.reserve(starts.iter().filter(is_card).count(), source.whole())?;
    let mut start = 0;
    for end in starts.into_iter().chain([text.len()]) {
        let piece = std::mem::replace(&mut start, end)..end;
        document.check_size(&piece)?;
        builder.check_memory(|| source.whole())?;
        let pairs = match DeTable::parse(&text[piece.clone()]) {
            _ if builder.has_too_many_faults() => break,
            Ok(table) => pairs(table.into_inner(), piece.start),
            Err(fault) => {
                let at = fault.span().unwrap_or_default();
                let place = document.place(&(piece.start + at.start..piece.start + at.end));
                let hint = hint(place.text.as_deref().unwrap_or_default());
                builder.fail(
                    Diagnostic::error(format!("this is not TOML: {}", fault.message())).at(place).hint(hint),
                );
                continue;
            }
        };
        for Pair { key, key_at, node } in pairs {
            let single = if let Value::Text(text) = &node.value { &**text } else { "" };
            let Some(section) = document.section(&key, &key_at, single)? else { continue };
            match node.value {
                Value::List(tables) => {
                    tables.into_iter().for_each(|table| document.add(section, table, builder))
                }
                _ => document.add(section, node, builder),
            }
        }
    }
    Ok(document.finish(builder))
}

fn hint(line: &str) -> &'static str {
    match line.split_once('=').map(|(_, value)| value.trim_start()) {
        Some(value) if value.starts_with(['“', '”', '‘']) => "use straight quotes (\"), not curly ones",
        Some(value) if value.contains('\\') => "write a path with `/`, and a backslash as `\\\\`",
        _ => "each card starts with `[[card]]`, and gives each key once, as in `name = \"Barracks\"`",
    }
}

/// Where each line that starts with `[[` and a letter begins, outside strings.
fn table_starts(text: &str) -> impl Iterator<Item = usize> {
    let mut at_line_start = true;
    toml_parser::Source::new(text).lex().filter_map(move |token| {
        let (kind, start) = (token.kind(), token.span().start());
        let opens = |name: &str| name.trim_start().starts_with(char::is_alphabetic);
        let found = at_line_start && text[start..].strip_prefix("[[").is_some_and(opens);
        at_line_start = kind == TokenKind::Newline || at_line_start && kind == TokenKind::Whitespace;
        found.then_some(start)
    })
}

fn pairs(table: DeTable<'_>, offset: usize) -> Vec<Pair<'_>> {
    let mut pairs: Vec<_> = (table.into_iter())
        .map(|(key, value)| {
            let key_at = offset + key.span().start..offset + key.span().end;
            Pair { key: key.into_inner(), key_at, node: node(value, offset) }
        })
        .collect();
    pairs.sort_by_key(|pair| pair.key_at.start);
    pairs
}

/// Converts a value recursively. The parser has already limited the depth.
fn node(value: Spanned<DeValue<'_>>, offset: usize) -> Node<'_> {
    let at = offset + value.span().start..offset + value.span().end;
    let value = match value.into_inner() {
        DeValue::String(text) => Value::Text(text),
        DeValue::Integer(number) => {
            let decimal = i128::from_str_radix(number.as_str(), number.radix());
            Value::Text(decimal.map_or_else(|_| number.to_string(), |number| number.to_string()).into())
        }
        DeValue::Float(number) => Value::Text(number.as_str().to_owned().into()),
        DeValue::Boolean(truth) => Value::Text(truth.to_string().into()),
        DeValue::Datetime(when) => Value::Text(when.to_string().into()),
        DeValue::Array(items) => Value::List(items.into_iter().map(|item| node(item, offset)).collect()),
        DeValue::Table(table) => Value::Table(pairs(table, offset)),
    };
    Node { at, value }
}
