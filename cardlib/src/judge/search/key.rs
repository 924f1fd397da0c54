//! When two states are the same as far as the rest of the log can tell.
//!
//! Every field is named here, so that a new one cannot be left out of the key by mistake.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;

use super::blame::Blame;
use super::parts::Parts;
use crate::card::Kind;
use crate::card::text::footprint::Topics;
use crate::game::{Happened, Holder, Mark, Marking, Past, Piece, PieceId, Player, Table};
use crate::judge::script::Script;
use crate::judge::state::GameState;

/// 128 bits, so that two different tables never meet under one key in practice.
fn hash(value: impl Hash) -> u128 {
    let [low, high] = [1, 2].map(|seed| FixedState::with_seed(seed).hash_one(&value));
    u128::from(high) << 64 | u128::from(low)
}

/// A state's key in pieces, each with the part of the game that it belongs to. Resources are left out.
pub(super) struct Key(Vec<(Parts, u128)>);

impl Key {
    pub fn new(
        script: &Script<'_>,
        blame: &Blame,
        GameState { table, resources: _, unseen, settled }: &GameState,
        at: usize,
    ) -> Self {
        let Table {
            pieces,
            players,
            turn,
            outcome,
            marks,
            history,
            arrivals: _,
            departed: _,
            may_have_dying: _,
        } = table;
        let named: Vec<_> = marks.iter().flat_map(Mark::names).collect();
        let standing = pieces.iter().filter(|piece| !piece.is_attached());
        let mut keys: Vec<_> = standing
            .map(|piece| (blame.cards(piece.owner, piece.card), piece_key(script, table, piece, at, &named)))
            .collect();
        keys.push((Parts::ALL, hash((turn, outcome, settled))));
        for (seat, Player { width, out, on_deck, built, had, last_turn }) in table.seats().zip(players) {
            keys.push((Parts::base(seat), hash((seat, width, out, built, last_turn))));
            keys.push((Parts::hidden(seat), hash((seat, &unseen[seat.index()], on_deck))));
            // Without text that brings cards, the log alone says how many a player has had.
            keys.extend(
                had.iter()
                    .filter(|_| blame.has_arrivals)
                    .map(|&(card, times)| (blame.cards(seat, card), hash((seat, card, times)))),
            );
        }
        for mark in marks {
            let Holder::Player(seat) = mark.on else { continue };
            let part = match &mark.what {
                Marking::Change(_, source) => blame.cards(source.owner, source.card),
                Marking::Later(_, context) => blame.cards(context.this.owner, context.this.card),
                Marking::Used(card, _) => blame.cards(seat, *card),
                Marking::Counter(_)
                | Marking::Shield
                | Marking::Applied(_)
                | Marking::FelledBy(_)
                | Marking::WasEfficient => Parts::ALL,
            };
            keys.push((part, hash(mark)));
        }
        for past @ Past { turn: _, seat, what } in
            history.iter().filter(|_| script.rules.has(Topics::HISTORY))
        {
            match what {
                Happened::Destroyed(card) | Happened::Left(card) => {
                    keys.push((blame.cards(*seat, *card), hash(past)))
                }
                // These are lines of the log, the same in every reading.
                Happened::Bought(_) | Happened::WasAttacked => {}
            }
        }
        Self(keys)
    }

    /// Equal for states whose `parts` differ only in which of two like units is which.
    pub fn of(&self, parts: Parts) -> u128 {
        self.0.iter().filter(|(part, _)| parts.meets(*part)).fold(0, |sum, (_, key)| sum.wrapping_add(*key))
    }
}

/// `named` are the cards that some mark points at.
fn piece_key(script: &Script<'_>, table: &Table, piece: &Piece, at: usize, named: &[PieceId]) -> u128 {
    let Piece {
        id,
        card,
        owner,
        number,
        role: _,
        base,
        space,
        wounds,
        banner,
        act,
        shots,
        origin,
        did,
        in_intercept,
        printed,
        zone: _,
        is_offered: _,
        is_recycled: _,
    } = *piece;
    // A building's id says which resources are its own.
    let is_distinct = script.rules.cards[card].kind == Kind::Building
        || script.is_numbered(card, at)
        || named.contains(&id);
    let attachments = table
        .attachments(id)
        .filter(|attached| attached.id != id)
        .map(|attached| piece_key(script, table, attached, at, named));
    let marks = table.marks_on(id).map(|Mark { on: _, what, count, expiry }| hash((what, count, expiry)));
    let borne = attachments.chain(marks).fold(0_u128, u128::wrapping_add);
    let banner = banner.map_or(u8::MAX, |seat| seat.0);
    let bytes =
        [owner.0, base.0, banner, act as u8, shots, did.bits(), in_intercept.into(), printed.is_token.into()];
    let figures = printed.is_token.then_some(printed);
    hash((
        is_distinct.then_some((id, number)),
        card,
        u64::from_le_bytes(bytes),
        space,
        wounds,
        origin,
        figures,
        borne,
    ))
}
