//! A game as one seat sees it.

use serde::Serialize;

use crate::judge::{Happening, Menu, Snapshot};
use crate::simulate::Bot;

/// Who must act, and what they are being asked.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "AskedSeat"))]
#[non_exhaustive]
pub struct Asked {
    /// Counted from 0.
    pub seat: usize,
    /// The question, such as `Cycle up to 5 cards of your hand`.
    pub prompt: String,
}

/// All that one seat may know. It holds no other player's hand, the order of no deck, and no seed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SeatView {
    /// Whose view it is. A spectator has no seat.
    pub seat: Option<usize>,
    /// By seat: the bot that plays it, if one does.
    pub bots: Vec<Option<Bot>>,
    /// Whether the players have real cards.
    pub is_beside: bool,
    /// Whether the game is decided.
    pub is_over: bool,
    /// Who must act.
    pub asked: Option<Asked>,
    /// The table, with this seat's hand.
    pub table: Snapshot,
    /// What this seat can touch.
    pub menu: Menu,
    /// What has happened since this seat last moved, that move included.
    pub recent: Vec<Happening>,
    /// The log as this seat may see it. It is whole once the game is over.
    pub log: String,
    /// Whether this seat has a move to take back.
    pub can_undo: bool,
    /// The lines that broke a rule and were let stand.
    pub flags: Vec<String>,
}
