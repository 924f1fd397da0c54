//! The open details of one line, tried one combination after another.

use crate::card::CardId;
use crate::game::Seat;

/// Enumerates the answers to an entry's open details by re-execution. Code that meets an open detail asks
/// [`Picks::among`], and is run again until [`Picks::advance`] says that every combination has been tried.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Picks {
    /// Each answer given, with the number of possible ones.
    made: Vec<(usize, usize)>,
    asked: usize,
    /// A bit for each player about whose resources a question had two possible answers.
    pub split_resources: u8,
    /// The cards whose text has asked for a choice.
    pub sources: Vec<(Seat, CardId)>,
    /// Whether a `trigger` line may be left for a later trigger than the first that it names.
    pub may_defer: bool,
    /// Whether a trigger had an open choice, though some line nearby names its card.
    pub has_passed_over: bool,
}

impl Picks {
    pub fn deferring() -> Self {
        Self { may_defer: true, ..Self::default() }
    }

    /// One of `count` possibilities, from 0.
    pub fn among(&mut self, count: usize) -> usize {
        if count < 2 {
            return 0;
        }
        if self.asked == self.made.len() {
            self.made.push((0, count));
        }
        self.asked += 1;
        self.made[self.asked - 1].0
    }

    pub fn one_of<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.among(items.len())).copied()
    }

    pub fn asked(&self) -> usize {
        self.asked
    }

    /// Whether any detail was open.
    pub fn were_needed(&self) -> bool {
        !self.made.is_empty()
    }

    /// The same answers, to be given again from the first.
    pub fn rewound(&self) -> Self {
        Self { asked: 0, ..self.clone() }
    }

    /// Moves to the next combination, if there is one.
    pub fn advance(&mut self) -> bool {
        self.asked = 0;
        while let Some((answer, count)) = self.made.pop() {
            if answer + 1 < count {
                self.made.push((answer + 1, count));
                return true;
            }
        }
        false
    }
}
