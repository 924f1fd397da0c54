//! The open details of one line, tried one combination after another.

use crate::card::CardId;
use crate::game::Seat;

/// Enumerates the answers to an entry's open details by re-execution. Code that meets an open detail asks
/// [`Picks::among`], and is run again until [`Picks::advance`] says that every combination has been tried.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Picks {
    made: Vec<Pick>,
    asked: usize,
    /// For a guess: how many answers may be other than the likeliest. Those about resources are not counted.
    discrepancies: Option<usize>,
    /// Whether that limit has left some combination untried.
    pub has_untried: bool,
    /// A bit for each player about whose resources a question had two possible answers.
    pub split_resources: u8,
    /// The cards whose text has asked for a choice.
    pub sources: Vec<(Seat, CardId)>,
    /// Whether a `trigger` line may be left for a later trigger than the first that it names.
    pub may_defer: bool,
    /// Whether a trigger had an open choice, though some line nearby names its card.
    pub has_passed_over: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Pick {
    answer: usize,
    /// How many answers are possible.
    count: usize,
    is_of_resources: bool,
}

impl Picks {
    /// Tries only the combinations in which at most so many answers are not the likeliest.
    pub fn guessing(discrepancies: usize) -> Self {
        Self { discrepancies: Some(discrepancies), ..Self::default() }
    }

    /// Whether the possibilities must be offered with the likeliest first.
    pub fn is_guessing(&self) -> bool {
        self.discrepancies.is_some()
    }

    /// One of `count` possibilities, from 0.
    pub fn among(&mut self, count: usize) -> usize {
        if count < 2 { 0 } else { self.ask(Pick { answer: 0, count, is_of_resources: false }) }
    }

    /// Yes or no to a question about a player's resources, where both are possible.
    pub fn of_resources(&mut self, seat: Seat) -> bool {
        self.split_resources |= 1 << seat.0;
        self.ask(Pick { answer: 0, count: 2, is_of_resources: true }) == 0
    }

    fn ask(&mut self, first: Pick) -> usize {
        if self.asked == self.made.len() {
            self.made.push(first);
        }
        self.asked += 1;
        self.made[self.asked - 1].answer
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
        while let Some(pick) = self.made.pop() {
            if pick.answer + 1 == pick.count {
                continue;
            }
            let earlier = || self.made.iter().filter(|pick| pick.answer > 0 && !pick.is_of_resources).count();
            if pick.is_of_resources || self.discrepancies.is_none_or(|most| earlier() < most) {
                self.made.push(Pick { answer: pick.answer + 1, ..pick });
                return true;
            }
            self.has_untried = true;
        }
        false
    }
}
