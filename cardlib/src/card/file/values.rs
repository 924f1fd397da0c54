//! A card as the fields of a form hold it.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::entry::{Checker, Entry, Node, Pair, Span, Value};
use super::field::{CARD_FIELDS, CardField, EXTRA, FieldValue};
use super::pictures::{Pictures, folder_of};
use super::value;
use super::walk::resolved;
use crate::card::Card;
use crate::report::{Diagnostic, Place};

/// A card's fields by name, each written as in a spreadsheet's cell. An extra field is like `extra.artist`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct CardValues(pub(super) BTreeMap<String, String>);

/// A field of a card as one cell holds it.
pub(super) fn cell(field: CardField, card: &Card) -> String {
    match field.of(card) {
        FieldValue::Number(number) => number.to_string(),
        FieldValue::Text(text) => text,
        FieldValue::List(items) => value::join(field, &items),
    }
}

impl CardValues {
    /// The fields that are not empty.
    pub fn of(card: &Card) -> Self {
        let own = CARD_FIELDS.into_iter().map(|(name, field)| (name.to_owned(), cell(field, card)));
        let extra = card.extra.iter().map(|(name, text)| (format!("{EXTRA}{name}"), text.clone()));
        Self(own.chain(extra).filter(|(_, text)| !text.is_empty()).collect())
    }

    /// The card that these make in the card file `file`, whose pictures must be inside the folder `root`.
    /// A field that has a fault is left empty, and is the fault's column.
    pub fn read(&self, file: &Path, root: &Path) -> (Card, Vec<Diagnostic>) {
        // A field's span is its position among these. One that is not given is read as empty.
        let own = CARD_FIELDS.map(|(name, _)| name);
        let others = self.0.keys().map(String::as_str).filter(|name| !own.contains(name));
        let names: Vec<_> = own.into_iter().chain(others).collect();
        let place = |at: &Span| Place::in_column(names[at.start]);
        let pictures = Pictures::on_disk(folder_of(file), Some(resolved(root)));
        let mut entry =
            Entry { at: 0..0, fields: Vec::new(), extra: Vec::new(), place: &place, pictures: &pictures };
        let mut faults = Vec::new();
        for (at, &name) in names.iter().enumerate() {
            let node =
                Node { at: at..at, value: Value::Text(self.0.get(name).map_or("", String::as_str).into()) };
            match (CARD_FIELDS.get(at), name.strip_prefix(EXTRA).filter(|key| !key.trim().is_empty())) {
                (Some(&(_, field)), _) => entry.fields.push((field, node)),
                (None, Some(key)) => entry.extra.push(Pair { key: key.into(), key_at: at..at, node }),
                (None, None) => faults.push(Diagnostic::error(format!("`{name}` is not a field of a card"))),
            }
        }
        let mut checker = Checker::new(&entry);
        let card = checker.card();
        faults.extend(checker.faults.into_iter().map(|(at, fault)| fault.at(place(&at))));
        (card, faults)
    }
}
