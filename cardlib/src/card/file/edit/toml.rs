//! Changing cards in a TOML file, with its comments, order and layout kept.

use toml_edit::{
    Array, ArrayOfTables, Decor, DocumentMut, InlineTable, Item, RawString, Table, TableLike, Value,
};

use super::change::{Located, changed_extras, changed_fields};
use crate::card::Card;
use crate::card::file::field::{CARD_FIELDS, CardField, FieldValue};

/// The edited text, or why there is none. `cards` are the file's own, in order.
pub(super) fn edit(text: &str, cards: &[Card], changes: &[Located<'_>]) -> Result<String, String> {
    let mut document: DocumentMut =
        text.parse().map_err(|fault: toml_edit::TomlError| fault.message().to_owned())?;
    let section =
        document.iter().map(|(key, _)| key).find(|key| ["card", "cards"].contains(&&*key.to_lowercase()));
    let section = section.unwrap_or("card").to_owned();
    let list = document.entry(&section).or_insert(Item::ArrayOfTables(ArrayOfTables::new()));
    let mut removed = Vec::new();
    for &(old, new) in changes {
        let Some(new) = new else {
            removed.extend(old);
            continue;
        };
        let table = old.or_else(|| append(list)).and_then(|at| list.get_mut(at)?.as_table_like_mut());
        write(table.ok_or("its cards are not one list of `[[card]]` tables")?, old.map(|at| &cards[at]), new);
    }
    removed.sort_unstable();
    let mut orphaned = String::new();
    for at in removed.into_iter().rev() {
        orphaned.insert_str(0, &remove(list, at));
    }
    let trailing = orphaned + document.trailing().as_str().unwrap_or_default();
    document.set_trailing(trailing);
    Ok(document.to_string())
}

/// Adds an empty card, and gives its position.
fn append(list: &mut Item) -> Option<usize> {
    if let Some(tables) = list.as_array_of_tables_mut() {
        tables.push(Table::new());
        return Some(tables.len() - 1);
    }
    let tables = list.as_array_mut()?;
    tables.push(InlineTable::new());
    Some(tables.len() - 1)
}

/// Takes a card out. A comment above it may head the cards that follow, so it goes to the next one. If there is
/// none, it is returned.
fn remove(list: &mut Item, at: usize) -> String {
    if let Some(tables) = list.as_array_mut().filter(|tables| at < tables.len()) {
        tables.remove(at);
    }
    let Some(tables) = list.as_array_of_tables_mut().filter(|tables| at < tables.len()) else {
        return String::new();
    };
    let above = |table: &Table| table.decor().prefix().and_then(RawString::as_str).unwrap_or("\n").to_owned();
    let comment = tables.get(at).map(above).filter(|above| above.contains('#')).unwrap_or_default();
    tables.remove(at);
    match tables.get_mut(at) {
        Some(next) if !comment.is_empty() => {
            let both = comment + above(next).trim_start_matches('\n');
            next.decor_mut().set_prefix(both);
            String::new()
        }
        _ => comment,
    }
}

fn write(table: &mut dyn TableLike, old: Option<&Card>, new: &Card) {
    for field in changed_fields(old, new) {
        let spelt =
            table.iter().map(|(key, _)| key).find(|key| CardField::find(key, &CARD_FIELDS) == Some(field));
        let (key, value) = (spelt.unwrap_or(field.name()).to_owned(), field.of(new));
        let is_empty = value.is_empty() || value == FieldValue::Number(0) && spelt.is_none();
        let value = match value {
            FieldValue::Number(number) => i64::from(number).into(),
            FieldValue::Text(text) => text.into(),
            FieldValue::List(items) => Array::from_iter(items).into(),
        };
        set(table, &key, value, is_empty);
    }
    let extras = changed_extras(old, new);
    if extras.is_empty() {
        return;
    }
    let spelt = table.iter().map(|(key, _)| key).find(|key| key.eq_ignore_ascii_case("extra"));
    let key = spelt.unwrap_or("extra").to_owned();
    if !table.get(&key).is_some_and(Item::is_table_like) {
        table.insert(&key, Item::Value(InlineTable::new().into()));
    }
    let Some(item) = table.get_mut(&key) else { return };
    if let Some(own) = item.as_table_like_mut() {
        extras.into_iter().for_each(|(name, text)| set(own, name, text.into(), text.is_empty()));
    }
    // The spaces inside the braces belong to the first and last fields, which may have changed.
    item.as_inline_table_mut().into_iter().for_each(InlineTable::fmt);
    if item.as_inline_table().is_some_and(InlineTable::is_empty) {
        set(table, &key, InlineTable::new().into(), true);
    }
}

/// Sets a key, and keeps the comments around it. An empty one is taken out, unless it has comments.
fn set(table: &mut dyn TableLike, key: &str, mut value: Value, is_empty: bool) {
    let has_comment = |decor: &Decor| {
        [decor.prefix(), decor.suffix()]
            .into_iter()
            .flatten()
            .any(|raw| raw.as_str().is_some_and(|raw| raw.contains('#')))
    };
    let has_comment_above = table.key(key).is_some_and(|key| has_comment(key.leaf_decor()));
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) if !is_empty || has_comment_above || has_comment(old.decor()) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        _ if is_empty => drop(table.remove(key)),
        _ => drop(table.insert(key, Item::Value(value))),
    }
}
