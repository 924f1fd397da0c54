//! The one free move of each unit of a broken army.

use super::movement::Pace;
use super::{Battlefield, Phase, Ruling};
use crate::pursuit::log::{ExitEdge, UnitId, on_line};
use crate::pursuit::{Point, State};
use crate::report::Diagnostic;
use crate::report::rules::pursuit::{WITHDRAW_ONCE, WITHDRAW_STAND};

impl Battlefield<'_> {
    pub(super) fn stand(&mut self, id: UnitId) -> Ruling {
        self.may_withdraw(id)?;
        self.steady(id, "stand")?;
        self.pieces[id].unit.standing = true;
        tell!(self, "{} stands, and covers the retreat", self.name(id));
        self.withdrawn(id)
    }

    pub(super) fn retreat(&mut self, id: UnitId, to: Option<Point>) -> Ruling {
        self.may_withdraw(id)?;
        self.steady(id, "retreat")?;
        self.travel(id, to, Pace::Retreat)?;
        self.withdrawn(id)
    }

    pub(super) fn flee(&mut self, id: UnitId, to: Option<Point>) -> Ruling {
        self.may_withdraw(id)?;
        self.travel(id, to, Pace::Flee)?;
        self.pieces[id].fled = true;
        self.withdrawn(id)
    }

    pub(super) fn exit_freely(&mut self, id: UnitId, way: ExitEdge) -> Ruling {
        self.may_withdraw(id)?;
        self.exit(id, way)?;
        self.withdrawn(id)
    }

    pub(super) fn may_withdraw(&self, id: UnitId) -> Ruling {
        if self.phase < Phase::Result {
            self.before_honors()?;
        }
        self.admits(Phase::Withdrawal, "a free withdrawal")?;
        let (name, piece) = (self.name(id), &self.pieces[id]);
        let under_a_card = format!(
            "under one of {}'s cards, it may `move {name} to X Y spend N`",
            self.army_name(piece.army)
        );
        if !self.is_routing(piece.army) {
            let message =
                format!("{name} has no free withdrawal: {} is not broken", self.army_name(piece.army));
            return Err(Diagnostic::illegal(&WITHDRAW_ONCE, message).hint(under_a_card));
        }
        self.present(id, &WITHDRAW_ONCE)?;
        piece.withdrew.map_or(Ok(()), |line| {
            Err(Diagnostic::illegal(&WITHDRAW_ONCE, format!("{name} has already withdrawn"))
                .labelled("a second withdrawal")
                .also(on_line(line), "its free withdrawal")
                .hint(under_a_card))
        })
    }

    fn steady(&self, id: UnitId, verb: &str) -> Ruling {
        let (name, unit) = (self.name(id), self.unit(id));
        if unit.may_stand() {
            return Ok(());
        }
        let refuse =
            |why: String| Diagnostic::illegal(&WITHDRAW_STAND, format!("{name} cannot {verb}: it is {why}"));
        let fault = match unit.state {
            State::Full => {
                refuse(format!("a {} unit", unit.suit)).also(on_line(self.log.units[id].line), "its suit")
            }
            state => self.with_cause(refuse(state.to_string()), id),
        };
        let range = unit.movement.map(|range| format!(" up to {range}")).unwrap_or_default();
        Err(fault.hint(format!(
            "{name} could have fled{range}, or left the table with `exit` if an edge is that near"
        )))
    }

    fn withdrawn(&mut self, id: UnitId) -> Ruling {
        self.pieces[id].withdrew = Some(self.line);
        self.enter(Phase::Withdrawal);
        Ok(())
    }

    pub(super) fn assume_withdrawals(&mut self) {
        for (id, listed) in self.log.units.iter().enumerate() {
            let piece = &self.pieces[id];
            if self.is_routing(piece.army) && piece.unit.in_field() && piece.withdrew.is_none() {
                let message = format!(
                    "{} has no logged withdrawal, so it is where the header put it",
                    listed.unit.name
                );
                self.assume_on(listed.line, message);
            }
        }
    }
}
