//! The order in which a turn asks the players what they do.

use smallvec::SmallVec;

use super::{Seat, Step, Table};

impl Step {
    /// The steps that can be reached after the manage step, in order. Each has triggers of its own.
    pub const AFTER_MANAGE: [Self; 6] =
        [Self::Cycle, Self::Repair, Self::Move, Self::Sell, Self::Option, Self::Over];
}

/// A part of a turn in which one player decides something.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Phase {
    /// A step of the active player's, from [`Step::Manage`] to [`Step::AfterOption`].
    Step(Step),
    /// In a clash: saying which cards will fire and which will move.
    Choose,
    Fire,
    /// In a clash: after the last shot, while an ability can still save a dying card.
    AfterFire,
    /// In a clash: moves and retreats.
    Withdraw,
}

impl Phase {
    /// The phases before any clash, in order. The active player decides in each.
    pub fn of_turn() -> impl Iterator<Item = Self> {
        // The clash, if there is one, comes between the option and the end of the turn.
        let steps = Step::AFTER_MANAGE.map(|step| if step == Step::Over { Step::AfterOption } else { step });
        [Step::Manage].into_iter().chain(steps).map(Self::Step)
    }

    /// The phases of a clash, in order. In each, the players decide in [`Table::clash_order`].
    pub const OF_CLASH: [Self; 4] = [Self::Choose, Self::Fire, Self::AfterFire, Self::Withdraw];
}

impl Table {
    /// The players who have a card in the running clash, in the order in which they choose.
    pub fn clash_order(&self) -> SmallVec<[Seat; 6]> {
        let mut seats: SmallVec<[_; 6]> =
            self.remaining().filter(|&seat| self.has_card_in_clash(seat)).collect();
        seats.sort_by_key(|&seat| self.choosing_rank(seat));
        seats
    }
}
