//! The order in which a turn asks the players what they do.

use smallvec::SmallVec;

use super::{Action, Rules, Seat, Step, Table};
use crate::card::text::footprint::Topics;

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

/// The phases of a clash, in order. In each, the players decide in [`Table::clash_order`].
const CLASH_PHASES: [Phase; 4] = [Phase::Choose, Phase::Fire, Phase::AfterFire, Phase::Withdraw];

/// What a game needs next.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Request {
    /// An action that nobody decides on, such as the start of a turn. It is requested once.
    Routine(Seat, Action),
    /// This player acts, as often as the phase allows. It is requested until [`Order::pass`] is called, or the
    /// table has gone beyond the phase.
    Decision(Seat, Phase),
}

/// Who is asked next, and for what. People and bots are both asked through it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Order {
    /// `first` takes the next turn if there has been none.
    BetweenTurns { first: Seat },
    /// `is_reached` says that the triggers on the way to the step have run.
    Step { step: Step, is_reached: bool },
    /// `passed` counts the decisions that are over: one for each player in each phase.
    Clash { seats: SmallVec<[Seat; 6]>, passed: usize },
}

impl Order {
    /// The order for a table at any point of a game.
    pub fn at(table: &Table, first: Seat) -> Self {
        let seats = table.clash_order();
        match (table.turn.clash, table.turn.step) {
            (Some(clash), _) => {
                let phases_over = if clash.moved { 3 } else { usize::from(clash.fired) };
                Self::Clash { passed: phases_over * seats.len(), seats }
            }
            (None, Step::Produce | Step::Clash | Step::Over) => Self::BetweenTurns { first },
            (None, step) => Self::Step { step, is_reached: false },
        }
    }

    /// What comes next, or `None` once the game is decided.
    #[inline]
    pub fn request(&mut self, rules: &Rules<'_>, table: &Table) -> Option<Request> {
        while table.outcome.is_none() {
            let active = table.turn.active;
            match self {
                Self::BetweenTurns { first } => {
                    let seat = table.next_seat().unwrap_or(*first);
                    *self = Self::Step { step: Step::Manage, is_reached: true };
                    return Some(Request::Routine(seat, Action::Turn { from: Step::Produce }));
                }
                Self::Step { step, is_reached } if !table.player(active?).out && table.turn.step <= *step => {
                    // A step's triggers run before the player is asked, who then sees what they did.
                    let has_triggers = rules.has(Topics::TRIGGERS) && Step::AFTER_MANAGE.contains(step);
                    return Some(if !std::mem::replace(is_reached, true) && has_triggers {
                        Request::Routine(active?, Action::Reach(*step))
                    } else {
                        Request::Decision(active?, Phase::Step(*step))
                    });
                }
                Self::Step { .. } => self.pass(table),
                Self::Clash { .. } if table.turn.clash.is_none() => {
                    *self = Self::BetweenTurns { first: active? }
                }
                Self::Clash { seats, passed } if *passed >= CLASH_PHASES.len() * seats.len() => {
                    *self = Self::BetweenTurns { first: active? };
                    return Some(Request::Routine(active?, Action::Resolve));
                }
                Self::Clash { seats, passed } => match seats[*passed % seats.len()] {
                    seat if table.player(seat).out => *passed += 1,
                    seat => return Some(Request::Decision(seat, CLASH_PHASES[*passed / seats.len()])),
                },
            }
        }
        None
    }

    /// Ends the decision that was last requested.
    #[inline]
    pub fn pass(&mut self, table: &Table) {
        match self {
            Self::BetweenTurns { .. } => {}
            Self::Step { step: Step::AfterOption, .. } => {
                let seats = if table.turn.clash.is_some() { table.clash_order() } else { SmallVec::new() };
                *self = Self::Clash { seats, passed: 0 };
            }
            Self::Step { step, .. } => {
                let next = Step::AFTER_MANAGE.into_iter().find(|next| next > step && *next != Step::Over);
                *self = Self::Step { step: next.unwrap_or(Step::AfterOption), is_reached: false };
            }
            Self::Clash { passed, .. } => *passed += 1,
        }
    }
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
