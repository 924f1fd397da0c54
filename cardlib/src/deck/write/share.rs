//! Writing a deck as a share code. `docs/deck-lists.md` gives the layout.

use std::collections::BTreeMap;

use data_encoding::BASE64URL_NOPAD;

use super::lines::{parts, pin_line};
use crate::card::{CardSet, Pin};
use crate::deck::model::Deck;
use crate::deck::read::share::{PREFIX, short};
use crate::input::key;

pub(super) fn write(deck: &Deck, cards: &CardSet) -> String {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (id, copies) in deck.counts() {
        for part in parts(copies) {
            groups.entry(part).or_default().push(key(&cards[id].name));
        }
    }
    // A path means nothing on another machine.
    let pin = deck.pin.as_ref().filter(|pin| !matches!(pin, Pin::Cards(path) if path != "starter"));
    let mut bytes = Vec::new();
    for text in [deck.name.clone(), pin.map(pin_line)].map(Option::unwrap_or_default) {
        push_number(&mut bytes, text.len());
        bytes.extend(text.bytes());
    }
    groups.values_mut().for_each(|names| names.sort());
    bytes.extend(short(&groups.values().flatten().cloned().collect::<Vec<_>>().join("\n")));
    for (copies, names) in groups {
        push_number(&mut bytes, copies as usize);
        push_number(&mut bytes, names.len());
        bytes.extend(names.iter().flat_map(|name| short(name)));
    }
    bytes.extend(crc32fast::hash(&bytes).to_be_bytes());
    format!("{PREFIX}{}", BASE64URL_NOPAD.encode(&bytes))
}

/// Writes a LEB128 varint: seven bits a byte, the lowest first.
fn push_number(bytes: &mut Vec<u8>, mut number: usize) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}
