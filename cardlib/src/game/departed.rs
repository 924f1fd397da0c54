//! Cards that have just left play, as they last stood. Text may ask about them until the action ends.

use super::{Piece, PieceId};
use crate::card::text::tree::Counter;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Departed {
    pub id: PieceId,
    pub damage: i16,
    pub speed: i16,
    /// What was left.
    pub energy: i16,
    pub resources: u32,
    pub counters: Vec<(Counter, i32)>,
    pub attachments: Vec<Piece>,
}

impl Departed {
    pub fn counters(&self, wanted: &Counter) -> i32 {
        self.counters.iter().find(|(counter, _)| counter == wanted).map_or(0, |&(_, count)| count)
    }
}
