//! How messages name the cards and places of a table.

use super::log::{VERBS, Word};
use super::script::Script;
use crate::game::{Piece, Seat, Space, Table, Verb};
use crate::notation::words::piece_name;

/// `Bo's Diver`, or just `Diver` if it is `speaker`'s.
pub(super) fn possessive_piece(
    script: &Script<'_>,
    table: &Table,
    piece: &Piece,
    speaker: Option<Seat>,
) -> String {
    let name = piece_name(script.rules.cards, table, piece);
    if speaker == Some(piece.owner) { name } else { format!("{}'s {name}", script.player(piece.owner)) }
}

/// `on the left border`, `at space 2`.
pub(super) fn place(table: &Table, base: Seat, space: Space) -> String {
    table
        .side(base, space)
        .map_or_else(|| format!("at space {}", space.0), |side| format!("on the {} border", side.word()))
}

/// `at space 2 of Bo's base`.
pub(super) fn site(script: &Script<'_>, table: &Table, piece: &Piece) -> String {
    format!("{} of {}'s base", place(table, piece.base, piece.space), script.player(piece.base))
}

pub(super) fn verb_word(verb: Verb) -> &'static str {
    VERBS.iter().find(|(_, word)| *word == Word::Does(verb)).map_or("", |(word, _)| word)
}
