//! The victory sum and the grade.

use std::fmt;

use serde::Serialize;

pub(super) const HONORS_POINTS: u64 = 20;
/// The least lead that is a victory.
const WINNING_LEAD: u64 = 25;

words! {
    /// How a battle came out.
    pub enum Grade {
        /// The scores differ by less than 25.
        Draw = "draw",
        /// The winner has under twice the loser's points.
        Marginal = "marginal",
        /// Twice or more.
        Decisive = "decisive",
        /// Three times or more.
        Crushing = "crushing",
    }
}

/// One term of an army's victory sum.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Term {
    /// `morale`, `defeated`, `field`, `slaughtered`, `veterans`, `objectives` or `honors`.
    pub name: &'static str,
    /// The points before they are multiplied.
    pub points: u64,
    /// The multiplier.
    pub times: u64,
    /// What the term adds to the score.
    pub score: u64,
}

impl Term {
    pub(super) fn new(name: &'static str, times: u64, points: u64) -> Self {
        Self { name, points, times, score: times * points }
    }
}

/// The term's working, such as `2 × 14`.
impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.times {
            1 => write!(f, "{}", self.points),
            times => write!(f, "{times} × {}", self.points),
        }
    }
}

/// The army with a victory, if either has one, and the grade.
pub(super) fn outcome([first, second]: [u64; 2]) -> (Option<usize>, Grade) {
    let (high, low) = (first.max(second), first.min(second));
    let grade = match high {
        _ if high - low < WINNING_LEAD => return (None, Grade::Draw),
        _ if high >= 3 * low => Grade::Crushing,
        _ if high >= 2 * low => Grade::Decisive,
        _ => Grade::Marginal,
    };
    (Some(usize::from(second > first)), grade)
}

/// Why two scores get their grade.
pub(super) fn grading(scores: [u64; 2]) -> String {
    let (high, low) = (scores[0].max(scores[1]), scores[0].min(scores[1]));
    match outcome(scores).1 {
        Grade::Draw => format!("{high} and {low} differ by {}, which is under {WINNING_LEAD}", high - low),
        Grade::Marginal => format!("{high} leads by {}, but is under twice {low}", high - low),
        Grade::Decisive => format!("{high} is at least twice {low}, but under three times"),
        Grade::Crushing => format!("{high} is at least three times {low}"),
    }
}
