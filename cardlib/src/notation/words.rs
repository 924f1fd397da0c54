//! The wording that logs, snapshots and messages share.

use crate::card::CardSet;
use crate::card::text::tree::Counter;
use crate::card::text::wording;
use crate::game::{Piece, Table};

/// `3`, or `2 to 4`.
pub(crate) fn range([least, most]: [u32; 2]) -> String {
    if least == most { least.to_string() } else { format!("{least} to {most}") }
}

/// `Rifleman#2`, with its number only if its owner has had several.
pub(crate) fn piece_name(cards: &CardSet, table: &Table, piece: &Piece) -> String {
    let name = &cards[piece.card].name;
    if table.times_had(piece.owner, piece.card) > 1 {
        format!("{name}#{}", piece.number)
    } else {
        name.clone()
    }
}

/// `2`, `2 stone`, `1 +1 damage`: as a position gives them after `counters`.
pub(crate) fn counters(counter: &Counter, count: i32) -> String {
    match counter {
        Counter::Named(name) if name.is_empty() => count.to_string(),
        Counter::Named(name) if name.chars().all(char::is_alphanumeric) => format!("{count} {name}"),
        Counter::Named(name) => format!("{count} \"{name}\""),
        Counter::Bonus(amounts) => format!("{count} {}", wording::bonus(*amounts)),
    }
}
