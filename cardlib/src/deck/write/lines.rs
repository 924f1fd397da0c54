//! The single lines of a text list, each written so that it reads back the same.

use crate::card::{CardSet, Kind, Pin};
use crate::deck::read::item::{self, Item};
use crate::input::limits::DECK_COPIES;

/// The heading of a deck.
pub(in crate::deck) fn title(kind: Kind) -> &'static str {
    match kind {
        Kind::Unit => "Units",
        Kind::Building => "Buildings",
        Kind::Faction => "Banners",
    }
}

/// A heading that reads as one, even where a card has its name.
pub(in crate::deck) fn heading_line(title: &str, cards: &CardSet) -> String {
    if Item::find(title, cards).is_some() { format!("## {title}") } else { title.to_owned() }
}

/// Splits a count into parts that are each small enough for a line.
pub(super) fn parts(count: u32) -> impl Iterator<Item = u32> {
    (0..count).step_by(DECK_COPIES as usize).map(move |done| (count - done).min(DECK_COPIES))
}

pub(super) fn is_plain(name: &str) -> bool {
    !name.is_empty() && name == item::trim(name) && !name.contains(char::is_control)
}

pub(in crate::deck) fn name_line(name: &str, cards: &CardSet) -> String {
    let bare = is_plain(name) && !name.contains(['#', '/', '"', '|']) && !name.ends_with([',', ';']);
    let line = format!("name: {name}");
    if bare && Item::find(&line, cards).is_none() {
        line
    } else {
        format!("name: {}", serde_json::json!(name))
    }
}

/// A line that reads as `count` of this card, even where `2 Guns` is itself a card.
pub(in crate::deck) fn card_line(count: u32, written: &str, name: &str, cards: &CardSet) -> String {
    let written = written.replace(['\n', '\r'], " ");
    let [plain, others @ ..] =
        [format!("{count} {written}"), format!("{count}x {written}"), format!("{count} \"{written}\"")];
    let reads_back = |line: &String| {
        let item = Item::find(line, cards).unwrap_or_else(|| Item::guess(line));
        item.card == cards.id(name) && item.figure.and_then(item::value) == Some(count)
    };
    if reads_back(&plain) { plain } else { others.into_iter().find(reads_back).unwrap_or(plain) }
}

pub(in crate::deck) fn pin_line(pin: &Pin) -> String {
    match pin {
        Pin::Cards(path) if path.contains([' ', '#', ',', ';', '(']) => format!("cards \"{path}\""),
        Pin::Cards(path) => format!("cards {path}"),
        Pin::Revision { number, hash: None } => format!("revision {number}"),
        Pin::Revision { number, hash: Some(hash) } => format!("revision {number} {hash}"),
    }
}
