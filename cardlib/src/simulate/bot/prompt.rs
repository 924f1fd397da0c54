//! The questions of a turn, in the order in which a bot is asked them.

use crate::game::{Phase, Step};

/// What a player is being asked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::simulate) enum Prompt {
    Manage,
    Cycle,
    Repair,
    Move,
    Sell,
    /// Abilities before the option.
    Prepare,
    Option,
    /// An option or purchase beyond the first, where text allows one.
    Further,
    /// Abilities after the option.
    Strike,
    Clash,
    Choose,
    /// Shots, and abilities before them.
    Fire,
    /// Abilities after every shot.
    Recover,
    /// Moves and retreats in a clash.
    Withdraw,
}

impl Prompt {
    /// What a player is asked in a phase, in order.
    pub fn during(phase: Phase) -> &'static [Self] {
        match phase {
            Phase::Step(Step::Manage) => &[Self::Manage],
            Phase::Step(Step::Cycle) => &[Self::Cycle],
            Phase::Step(Step::Repair) => &[Self::Repair],
            Phase::Step(Step::Move) => &[Self::Move],
            Phase::Step(Step::Sell) => &[Self::Sell],
            Phase::Step(Step::Option) => &[Self::Prepare, Self::Option],
            Phase::Step(Step::AfterOption) => &[Self::Further, Self::Strike, Self::Clash],
            Phase::Step(Step::Produce | Step::Clash | Step::Over) => &[],
            Phase::Choose => &[Self::Choose],
            Phase::Fire => &[Self::Fire],
            Phase::AfterFire => &[Self::Recover],
            Phase::Withdraw => &[Self::Withdraw],
        }
    }

    /// Whether the player is asked again until it has no answer.
    pub fn repeats(self) -> bool {
        !matches!(self, Self::Manage | Self::Cycle | Self::Option | Self::Clash)
    }
}
