//! Getting from one step of a turn to a later one, with all that happens on the way unwritten.

use super::marks::Expiry;
use super::play::Checked;
use super::turn::Turn;
use super::{Act, Action, Did, Event, Hands, Play, Resources, Seat, Step};
use crate::card::text::footprint::Topics;
use crate::card::text::tree::{Moment, Stage};

const STAGES: [Stage; 7] =
    [Stage::Produce, Stage::Manage, Stage::Cycle, Stage::Repair, Stage::Move, Stage::Sell, Stage::Micro];

/// How many starts and ends of steps come before this one's start.
fn edges_before(step: Step) -> u8 {
    2 * match step {
        Step::AfterOption | Step::Clash | Step::Over => Step::Option,
        Step::Produce
        | Step::Manage
        | Step::Cycle
        | Step::Repair
        | Step::Move
        | Step::Sell
        | Step::Option => step,
    } as u8
}

impl<R: Resources, H: Hands> Play<'_, R, H> {
    /// Passes the starts and ends of steps, with their triggers, until so many have passed.
    #[inline]
    fn pass_edges(&mut self, edges: u8) -> Checked {
        while self.rules.has(Topics::TRIGGERS) && self.table.turn.edges < edges && self.is_turn_running() {
            let stage = STAGES[usize::from(self.table.turn.edges / 2)];
            self.raise_moment(if self.table.turn.edges.is_multiple_of(2) {
                Moment::Start(stage)
            } else {
                Moment::End(stage)
            });
            self.table.turn.edges += 1;
            self.conclude()?;
        }
        Ok(())
    }

    fn is_turn_running(&self) -> bool {
        self.table.outcome.is_none()
            && self.table.turn.active.is_some_and(|active| !self.table.player(active).out)
    }

    /// Goes on to a step. Those that are not written still happen. `Over` also ends the turn.
    pub(super) fn reach(&mut self, step: Step) -> Checked {
        let Some(active) = self.table.turn.active else { return Ok(()) };
        if self.table.turn.step == Step::Manage && step > Step::Manage {
            self.apply(active, &Action::pay_the_bill())?;
        }
        if self.table.turn.step == Step::Cycle && step > Step::Cycle {
            self.pass_edges(edges_before(Step::Cycle) + 1)?;
            self.refill(active, None)?;
        }
        if self.table.turn.step == Step::Move && step > Step::Move {
            self.table.pieces.iter_mut().for_each(|piece| (piece.act, piece.origin) = (Act::Ready, None));
        }
        self.pass_edges(edges_before(step) + 1)?;
        if step == Step::Over {
            self.resolve()?;
            self.pass_edges(2 * STAGES.len() as u8)?;
        }
        self.table.turn.step = self.table.turn.step.max(step);
        Ok(())
    }

    /// A step that happens once is over with its action.
    pub(super) fn close_step(&mut self, step: Step) -> Checked {
        self.pass_edges(edges_before(step) + 2)
    }

    pub(super) fn begin_turn(&mut self, seat: Seat, from: Step) -> Checked {
        // What lasts until the turn of a player who is out ends when that turn would have come.
        let (seats, last) = (self.table.players.len(), self.table.turn.active.unwrap_or(seat));
        let after_last = |other: Seat| (other.index() + seats - last.index() - 1) % seats;
        self.expire(|expiry| match expiry {
            Expiry::Clash | Expiry::Turn | Expiry::Purchase => true,
            Expiry::StartOfTurn(whose) => after_last(whose) <= after_last(seat),
            Expiry::AfterTurn(_) | Expiry::Never => false,
        })?;
        if self.table.outcome.is_some() {
            return Ok(());
        }
        for mark in self.table.marks.iter_mut().filter(|mark| mark.expiry == Expiry::AfterTurn(seat)) {
            mark.expiry = Expiry::Turn;
        }
        for piece in &mut self.table.pieces {
            (piece.act, piece.origin, piece.did) = (Act::Ready, None, piece.did & Did::SHOOT);
        }
        let Turn { active, number, .. } = self.table.turn;
        if let Some(last) = active {
            self.table.player_mut(last).last_turn = number;
        }
        let (step, edges) = (from.max(Step::Manage), edges_before(from));
        self.table.turn = Turn { active: Some(seat), number: number + 1, step, edges, ..Turn::default() };
        if self.table.player(seat).out {
            self.table.turn.step = Step::Over;
        }
        self.tell(|| Event::TurnBegan { seat, from });
        if from == Step::Produce {
            self.raise_moment(Moment::TurnStart);
            self.conclude()?;
            if self.is_turn_running() {
                self.raise_moment(Moment::Start(Stage::Produce));
                self.table.turn.edges = 1;
                self.produce(seat);
                // With no triggers, nothing more happens before the action itself is concluded.
                if self.rules.has(Topics::TRIGGERS) {
                    self.conclude()?;
                }
            }
        }
        self.pass_edges(edges_before(step) + 1)
    }
}
