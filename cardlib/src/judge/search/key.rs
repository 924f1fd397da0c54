//! When two worlds are the same as far as the rest of the log can tell.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;

use super::blame::{Blame, Parts};
use crate::card::Kind;
use crate::game::{Piece, Table};
use crate::judge::script::Script;
use crate::judge::world::World;

/// 128 bits, so that two different tables never meet under one key in practice.
fn hash(value: impl Hash) -> u128 {
    let [low, high] = [1, 2].map(|seed| FixedState::with_seed(seed).hash_one(&value));
    u128::from(high) << 64 | u128::from(low)
}

/// A world's key in pieces, each with the part of the game that it belongs to. Resources are left out.
pub(super) struct Key(Vec<(Parts, u128)>);

impl Key {
    pub fn new(script: &Script<'_>, blame: &Blame, world: &World, at: usize) -> Self {
        let table = &world.table;
        let standing = table.pieces.iter().filter(|piece| !piece.is_attached());
        let mut keys: Vec<_> = standing
            .map(|piece| (blame.cards(piece.owner, piece.card), piece_key(script, table, piece, at)))
            .collect();
        for (seat, player) in table.seats().zip(&table.players) {
            keys.push((
                Parts::base(seat),
                hash((seat, player.width, player.out, &player.built, table.outcome.filter(|_| player.out))),
            ));
            keys.push((Parts::hidden(seat), hash((seat, &world.unseen[seat.index()]))));
        }
        Self(keys)
    }

    /// Equal for worlds whose `parts` differ only in which of two like units is which.
    pub fn of(&self, parts: Parts) -> u128 {
        self.0.iter().filter(|(part, _)| parts.meets(*part)).fold(0, |sum, (_, key)| sum.wrapping_add(*key))
    }
}

fn piece_key(script: &Script<'_>, table: &Table, piece: &Piece, at: usize) -> u128 {
    // A building's id says which resources are its own.
    let is_building = script.rules.cards[piece.card].kind == Kind::Building;
    let id = if is_building || script.is_numbered(piece.card, at) { piece.id.0 } else { u32::MAX };
    let attachments = table.attachments(piece.id).filter(|attached| attached.id != piece.id);
    let borne =
        attachments.fold(0_u128, |sum, attached| sum.wrapping_add(piece_key(script, table, attached, at)));
    let Piece { card, owner, base, space, wounds, banner, boost, act, in_intercept, .. } = *piece;
    let seats =
        [owner.0, base.0, banner.map_or(u8::MAX, |seat| seat.0), act as u8 | u8::from(in_intercept) << 7];
    hash((id, card, u32::from_le_bytes(seats), space, wounds, boost[0], boost[1], borne))
}
