//! What is unfinished in the middle of an action: waiting triggers, cards that have left play, and damage
//! that is about to be dealt.

use std::collections::VecDeque;
use std::sync::Arc;

use smallvec::SmallVec;

use super::context::Context;
use super::{Piece, PieceId};
use crate::card::text::tree::{Effect, Triggered};

#[derive(Debug, Clone)]
pub(super) enum Waiting {
    Trigger(Arc<Triggered>, Context),
    /// Effects that were put off until now.
    Later(Arc<Vec<Effect>>, Context),
}

impl Waiting {
    pub fn source(&self) -> &Piece {
        let (Self::Trigger(_, context) | Self::Later(_, context)) = self;
        &context.this
    }
}

/// The triggers of one action.
#[derive(Debug, Default)]
pub(super) struct Queue {
    /// Those set off since the last one ran. They have yet to be put in order.
    pub fresh: Vec<Waiting>,
    pub waiting: VecDeque<Waiting>,
    /// How many have run.
    pub run: u32,
}

impl Queue {
    pub fn is_empty(&self) -> bool {
        self.fresh.is_empty() && self.waiting.is_empty()
    }
}

/// Cards that left play together, and whether they are bound for their decks.
#[derive(Debug)]
pub(super) struct Fallen {
    pub pieces: SmallVec<[Piece; 4]>,
    pub are_recycled: bool,
}

/// Where damage that is about to be dealt will go.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Struck {
    Target,
    Instead(PieceId),
    Nothing,
}
