use std::fmt;

use serde::Serialize;

use super::{Diagnostic, Severity};

/// The answer to "was this allowed?". Unreadable input gets [`Faults`](super::Faults) instead.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Some way of filling in the open details breaks no rule.
    Legal,
    /// Every way breaks one.
    Illegal,
    /// A person must settle it.
    Undecided,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Legal => "legal",
            Self::Illegal => "illegal",
            Self::Undecided => "undecided",
        })
    }
}

/// What the judge found in a log of either game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Judgement {
    /// The verdict on the log as a whole.
    pub verdict: Verdict,
    /// The winner, if every legal reading has the same one.
    pub winner: Option<String>,
    /// The broken rules, and the lines that a person must settle. The first decides the verdict.
    pub violations: Vec<Diagnostic>,
    /// What the log left open, or the judge took on trust.
    pub assumptions: Vec<Diagnostic>,
    /// Anything else that a reader should know.
    pub notes: Vec<Diagnostic>,
    /// The sentences of card text that were in play, and that the judge cannot run.
    pub unread: Vec<Unread>,
}

/// A sentence of card text that the judge cannot run.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Unread {
    /// The card's name.
    pub card: String,
    /// The sentence, without its reminders and its full stop.
    pub text: String,
}

impl Judgement {
    /// A judgement whose verdict is that of its first violation.
    pub(crate) fn new(violations: Vec<Diagnostic>, assumptions: Vec<Diagnostic>) -> Self {
        let verdict = match violations.first().map(Diagnostic::severity) {
            None => Verdict::Legal,
            Some(Severity::Illegal) => Verdict::Illegal,
            Some(_) => Verdict::Undecided,
        };
        Self { verdict, winner: None, violations, assumptions, notes: Vec::new(), unread: Vec::new() }
    }
}
