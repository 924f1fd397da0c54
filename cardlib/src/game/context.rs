//! The state of a running ability or trigger.

use super::{Choice, Piece, Seat};

/// What the words of one ability or trigger point at, as it runs.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Context {
    pub this: Piece,
    pub subject: Option<Piece>,
    pub other: Option<Piece>,
    pub chosen: Vec<Piece>,
    pub player: Option<Seat>,
    pub damage: i16,
    /// The last roll of a die, or 0.
    pub roll: u8,
    /// Whether the last effect happened, and whether any has.
    pub is_done: bool,
    pub has_happened: bool,
    /// The printed place of the ability, while it must have a legal target.
    pub ability: Option<usize>,
    /// Cards that the action named, and that have not been picked yet.
    pub named: Vec<Choice>,
    /// Every card that it has been about.
    pub affected: Vec<Piece>,
    /// Whether it has had cards to pick among.
    pub has_choice: bool,
}

impl Context {
    pub fn cards(&self) -> impl Iterator<Item = &Piece> {
        [&self.this].into_iter().chain(&self.subject).chain(&self.other).chain(&self.chosen)
    }
}
