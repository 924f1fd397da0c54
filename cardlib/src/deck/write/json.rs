//! Writing a deck as JSON.

use serde_json::json;

use super::lines::{parts, pin_line};
use crate::card::CardSet;
use crate::deck::model::Deck;

pub(super) fn write(deck: &Deck, cards: &CardSet) -> String {
    let listing = deck.listing(cards);
    let lines = listing.iter().flat_map(|line| {
        parts(line.count).map(|count| json!({"count": count, "name": line.name, "kind": line.kind}))
    });
    let value = json!({
        "format": 1,
        "name": deck.name,
        "pin": deck.pin.as_ref().map(pin_line),
        "deck": lines.collect::<Vec<_>>(),
    });
    format!("{value:#}\n")
}
