//! Cards as the bytes of each format.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};

use rust_xlsxwriter::{Workbook, Worksheet, XlsxError};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::field::FORMAT;
use super::field::{CARD_FIELDS, CardField, FACTION_COLUMNS, FieldValue, KEYWORD, KEYWORD_FIELDS};
use super::sheet::extra_heading;
use super::value;
use crate::card::{Asset, Card, Faction, Keyword};
use crate::input::key;
use crate::input::sheet::{guard, unguard};

/// The fields of a card that are not empty.
fn filled(card: &Card) -> impl Iterator<Item = (&'static str, FieldValue)> {
    CARD_FIELDS.into_iter().map(|(name, field)| (name, field.of(card))).filter(|(_, value)| !value.is_empty())
}

/// A faction's colour and symbol.
fn look(faction: &Faction) -> [Option<&str>; 2] {
    [faction.color.as_deref(), faction.symbol.as_ref().map(Asset::name)]
}

fn definition(keyword: &Keyword) -> [(&'static str, &str); 3] {
    let values = [&keyword.name, &keyword.means, &keyword.reminder];
    std::array::from_fn(|at| (KEYWORD_FIELDS[at].0, values[at].as_str()))
}

pub(super) fn toml(cards: &[Card], factions: &[Faction], keywords: &[Keyword]) -> String {
    let mut text = format!("format = {FORMAT}\n");
    let line =
        |text: &mut String, name: &str, value: toml::Value| text.push_str(&format!("{name} = {value}\n"));
    for faction in factions {
        text.push_str("\n[[faction]]\n");
        let [color, symbol] = look(faction);
        for (name, value) in [("name", Some(&*faction.name)), ("color", color), ("symbol", symbol)] {
            value.into_iter().for_each(|value| line(&mut text, name, value.into()));
        }
    }
    for keyword in keywords {
        text.push_str("\n[[keyword]]\n");
        for (name, value) in definition(keyword).into_iter().filter(|(_, value)| !value.is_empty()) {
            line(&mut text, name, value.into());
        }
    }
    for card in cards {
        text.push_str("\n[[card]]\n");
        for (name, value) in filled(card) {
            let value = match value {
                FieldValue::Number(number) => number.into(),
                FieldValue::Text(text) => text.into(),
                FieldValue::List(items) => items.into(),
            };
            line(&mut text, name, value);
        }
        if !card.extra.is_empty() {
            line(&mut text, "extra", card.extra.clone().into());
        }
    }
    text
}

pub(super) fn json(
    cards: &[Card],
    factions: &[Faction],
    keywords: &[Keyword],
) -> serde_json::Result<Vec<u8>> {
    struct Filled<'a>(&'a Card);

    impl Serialize for Filled<'_> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let mut map = serializer.serialize_map(None)?;
            filled(self.0).try_for_each(|(name, value)| map.serialize_entry(name, &value))?;
            if !self.0.extra.is_empty() {
                map.serialize_entry("extra", &self.0.extra)?;
            }
            map.end()
        }
    }

    #[derive(serde::Serialize)]
    struct File<'a> {
        format: u32,
        faction: &'a [Faction],
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        keyword: &'a [Keyword],
        card: Vec<Filled<'a>>,
    }

    let file = File {
        format: FORMAT,
        faction: factions,
        keyword: keywords,
        card: cards.iter().map(Filled).collect(),
    };
    Ok([serde_json::to_vec_pretty(&file)?, vec![b'\n']].concat())
}

pub(super) enum Cell {
    Number(u8),
    Text(String),
}

/// The header, the cards, a row for each faction that has no card to carry its look, and the keywords.
pub(super) fn rows<'a>(
    cards: &'a [Card],
    factions: &'a [Faction],
    keywords: &'a [Keyword],
) -> impl Iterator<Item = Vec<Cell>> {
    let text = |text: Option<&str>| Cell::Text(text.unwrap_or_default().to_owned());
    let is_used =
        |field: &CardField| !field.was_extra() || cards.iter().any(|card| !field.of(card).is_empty());
    let fields: Vec<_> = CARD_FIELDS.into_iter().map(|(_, field)| field).filter(is_used).collect();
    // A card's extra field named `means` or `reminder` shares the keywords' column.
    let mut extras: BTreeSet<_> =
        cards.iter().flat_map(|card| card.extra.keys()).map(String::as_str).collect();
    let shared = if keywords.is_empty() {
        Vec::new()
    } else {
        vec![CardField::Means.name(), CardField::Reminder.name()]
    };
    extras.retain(|key| !shared.contains(key));
    let extras: Vec<_> = shared.into_iter().chain(extras).collect();
    let headings = fields.iter().map(|field| field.name()).chain(FACTION_COLUMNS.map(|(name, _)| name));
    let headings = headings.map(|name| name.replace('_', " "));
    let headings: Vec<_> = headings.chain(extras.iter().map(|key| extra_heading(key))).collect();
    let header = headings.iter().cloned().map(Cell::Text).collect();
    let keyword_row = move |keyword: &Keyword| {
        let filled = [&definition(keyword)[..], &[(CardField::Kind.name(), KEYWORD)]].concat();
        let cell =
            |heading: &String| filled.iter().find(|(name, _)| name == heading).map(|&(_, value)| value);
        headings.iter().map(cell).map(text).collect()
    };
    let looks: HashMap<_, _> = factions.iter().map(|faction| (key(&faction.name), look(faction))).collect();
    let used: BTreeSet<_> = cards.iter().map(|card| key(&card.faction)).collect();
    let unused = factions.iter().filter(move |faction| !used.contains(&key(&faction.name)));
    let entries = cards
        .iter()
        .map(|card| (Some(card), &card.faction))
        .chain(unused.map(|faction| (None, &faction.name)));
    let row = move |(card, faction): (Option<&Card>, &String)| {
        let own = fields.iter().map(|&field| match card.map(|card| field.of(card)) {
            Some(FieldValue::List(items)) => Cell::Text(value::join(field, &items)),
            Some(FieldValue::Text(text)) => Cell::Text(text),
            Some(FieldValue::Number(number)) => Cell::Number(number),
            None => text((field == CardField::Faction).then_some(faction)),
        });
        let look = looks.get(&key(faction)).copied().unwrap_or_default().map(text);
        let extra =
            extras.iter().map(|key| text(card.and_then(|card| card.extra.get(*key)).map(String::as_str)));
        own.chain(look).chain(extra).collect()
    };
    std::iter::once(header).chain(entries.map(row)).chain(keywords.iter().map(keyword_row))
}

/// The header and rows of a table of keywords, or nothing if there are none.
pub(super) fn keyword_rows(keywords: &[Keyword]) -> Vec<Vec<Cell>> {
    let header = keywords.first().map(|_| KEYWORD_FIELDS.map(|(name, _)| name));
    let rows = keywords.iter().map(|keyword| definition(keyword).map(|(_, value)| value));
    header.into_iter().chain(rows).map(|row| row.map(|text| Cell::Text(text.to_owned())).into()).collect()
}

pub(super) fn delimited(rows: impl Iterator<Item = Vec<Cell>>, delimiter: u8) -> csv::Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
    for row in rows {
        writer.write_record(row.into_iter().map(|cell| match cell {
            Cell::Number(number) => number.to_string(),
            Cell::Text(text) => guard(&text).into_owned(),
        }))?;
    }
    let bytes = writer.into_inner().map_err(|failed| failed.into_error())?;
    // Without a byte-order mark, Excel takes UTF-8 for Windows-1252.
    Ok(if bytes.is_ascii() { bytes } else { ["\u{feff}".as_bytes(), &bytes].concat() })
}

pub(super) fn xlsx(
    cards: impl Iterator<Item = Vec<Cell>>,
    keywords: Vec<Vec<Cell>>,
) -> Result<Vec<u8>, XlsxError> {
    let mut book = Workbook::new();
    fill_tab(book.add_worksheet().set_name("Cards")?, cards)?;
    if !keywords.is_empty() {
        fill_tab(book.add_worksheet().set_name("Keywords")?, keywords.into_iter())?;
    }
    book.save_to_buffer()
}

fn fill_tab(tab: &mut Worksheet, rows: impl Iterator<Item = Vec<Cell>>) -> Result<(), XlsxError> {
    tab.set_freeze_panes(1, 1)?;
    let number = rust_xlsxwriter::Format::new().set_align(rust_xlsxwriter::FormatAlign::Top);
    // Formatted as text, `+1 damage` stays text even when it is edited.
    let words = number.clone().set_num_format("@").set_text_wrap();
    let heading = words.clone().set_bold();
    for (row, cells) in (0..).zip(rows) {
        for (column, cell) in (0..=u16::MAX).zip(cells) {
            match cell {
                Cell::Number(figure) => tab.write_number_with_format(row, column, figure, &number)?,
                Cell::Text(text) if !text.is_empty() => {
                    let text = if unguard(&text) == text { Cow::from(&text) } else { guard(&text) };
                    tab.write_string_with_format(row, column, text, if row == 0 { &heading } else { &words })?
                }
                Cell::Text(_) => continue,
            };
        }
    }
    tab.set_autofit_max_width(400).autofit();
    Ok(())
}
