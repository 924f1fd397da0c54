//! A game as it is stored: the log that it opened with, the deal, and every move since.

use serde::{Deserialize, Serialize};

use crate::simulate::Bot;

pub(super) const FORMAT: u32 = 1;

/// All that [`Game::load`](super::Game::load) needs. It holds the hidden cards, so show it to no player.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedGame {
    pub(super) format: u32,
    pub(super) start: Start,
    pub(super) moves: Vec<Move>,
    #[serde(default)]
    pub(super) waiting: Vec<Waiting>,
    #[serde(default)]
    pub(super) proposal: Option<Proposal>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Start {
    /// The log before the first move. Its decks are share codes.
    pub log: String,
    /// The lines that hold the cards, as they end a log.
    pub cards: String,
    /// By seat.
    pub bots: Vec<Option<Bot>>,
    /// For the bots, and for dice in card text.
    pub seed: u64,
    /// By seat. Beside real cards there are none.
    pub deals: Vec<Deal>,
}

/// A hand, and a unit deck with its top first.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Deal {
    pub hand: Vec<String>,
    pub deck: Vec<String>,
}

/// A line of the log with its details open, or `done`, or `answer WORDS`. Bots' moves, dice and the steps that
/// passed by themselves are all stored, so that a replay asks nobody.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Move {
    pub seat: u8,
    pub line: String,
    /// The person whose request began with this move. An undo goes back to here.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chosen_by: Option<u8>,
}

/// A move that a person has made, and whose moment has not come.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Waiting {
    pub seat: u8,
    pub line: String,
    /// The number of the turn that it was made in.
    pub turn: u32,
}

/// What one player asks, and the others must agree to.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Proposal {
    pub kind: Proposed,
    pub by: u8,
    /// The people who have yet to agree.
    pub awaited: Vec<u8>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Proposed {
    Undo,
    Draw,
}
