//! Whose turn it is, and how far it has come.

use std::fmt;

use super::Seat;

/// The earliest part of the turn that is still open.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Step {
    Produce,
    Manage,
    Cycle,
    Repair,
    Move,
    Sell,
    Option,
    /// The option is used, and only a clash may follow.
    AfterOption,
    Clash,
    #[default]
    Over,
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Produce => "produce",
            Self::Manage => "manage",
            Self::Cycle => "cycle",
            Self::Repair => "repair",
            Self::Move => "move",
            Self::Sell => "sell",
            Self::Option | Self::AfterOption => "option",
            Self::Clash => "clash",
            Self::Over => "end",
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Clash {
    /// The base's owner, or the interceptor: who chooses first.
    pub host: Seat,
    pub is_intercept: bool,
    /// Who chose last.
    pub chooser: Option<Seat>,
    pub fired: bool,
    pub moved: bool,
    /// Its dead are being destroyed, and what follows from that is being run.
    pub is_resolving: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Turn {
    /// Nobody, before the first turn.
    pub active: Option<Seat>,
    /// Counted from 1 through the game.
    pub number: u32,
    pub step: Step,
    pub clash: Option<Clash>,
    /// How many starts and ends of steps have had their triggers.
    pub edges: u8,
    /// Those beyond the first option, which only card text allows.
    pub further_options: u8,
    pub further_purchases: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Outcome {
    Win(Seat),
    Draw,
}
