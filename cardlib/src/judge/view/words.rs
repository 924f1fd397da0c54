//! The table in a sentence's words.

use crate::card::text::tree::Counter;
use crate::card::text::wording;
use crate::game::{Piece, Seat, Space, Table, Verb};
use crate::judge::log::{VERBS, Word};
use crate::judge::script::Script;

/// `3`, or `2 to 4`.
pub(in crate::judge) fn range([least, most]: [u32; 2]) -> String {
    if least == most { least.to_string() } else { format!("{least} to {most}") }
}

/// `Rifleman#2`, with its number only if its owner has had several.
pub(in crate::judge) fn piece_name(script: &Script<'_>, table: &Table, piece: &Piece) -> String {
    let name = script.card(piece.card);
    if table.times_had(piece.owner, piece.card) > 1 {
        format!("{name}#{}", piece.number)
    } else {
        name.into()
    }
}

/// `Bo's Diver`, or just `Diver` if it is `speaker`'s.
pub(in crate::judge) fn possessive_piece(
    script: &Script<'_>,
    table: &Table,
    piece: &Piece,
    speaker: Option<Seat>,
) -> String {
    let name = piece_name(script, table, piece);
    if speaker == Some(piece.owner) { name } else { format!("{}'s {name}", script.player(piece.owner)) }
}

/// `on the left border`, `at space 2`.
pub(in crate::judge) fn place(table: &Table, base: Seat, space: Space) -> String {
    table
        .side(base, space)
        .map_or_else(|| format!("at space {}", space.0), |side| format!("on the {} border", side.word()))
}

/// `at space 2 of Bo's base`.
pub(in crate::judge) fn site(script: &Script<'_>, table: &Table, piece: &Piece) -> String {
    format!("{} of {}'s base", place(table, piece.base, piece.space), script.player(piece.base))
}

pub(in crate::judge) fn verb_word(verb: Verb) -> &'static str {
    VERBS.iter().find(|(_, word)| *word == Word::Does(verb)).map_or("", |(word, _)| word)
}

/// `2`, `2 stone`, `1 +1 damage`: as a position gives them after `counters`.
pub(in crate::judge) fn counters(counter: &Counter, count: i32) -> String {
    match counter {
        Counter::Named(name) if name.is_empty() => count.to_string(),
        Counter::Named(name) if name.chars().all(char::is_alphanumeric) => format!("{count} {name}"),
        Counter::Named(name) => format!("{count} \"{name}\""),
        Counter::Bonus(figure, amount) => format!("{count} {amount:+} {}", wording::figure(*figure)),
    }
}
