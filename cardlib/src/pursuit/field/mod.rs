//! The battle as it stands, and what each line does to it.
//!
//! Every action is checked in full before anything changes, so a refused line leaves no mark.

/// Adds to the trace. The text is formatted only if a trace is being kept.
macro_rules! tell {
    ($field:expr, $($words:tt)*) => {
        if $field.events.is_some() {
            let event = crate::pursuit::Event { line: $field.line, text: format!($($words)*), refused: false };
            $field.events.get_or_insert_default().push(event);
        }
    };
}

mod cards;
mod claims;
mod morale;
mod movement;
mod powers;
mod screen;
mod state;
mod withdrawal;

use super::Event;
use super::log::{Action, Step};
use crate::report::Diagnostic;
use crate::report::rules::pursuit::CHECK_EACH_ONCE;

pub(super) use state::{Battlefield, Phase, enemy};
use state::{Play, Ruling};

impl Battlefield<'_> {
    /// Plays one line. There must be two armies.
    pub fn apply(&mut self, Step { line, action }: Step) -> Ruling {
        self.line = line;
        // A claim is no action, so it never comes between two lines that must follow each other.
        if let Action::Expect(claim) = action {
            return self.expect(claim);
        }
        self.follows_screen(action)?;
        let assumed = self.assumed.len();
        self.act(action).inspect_err(|_| self.assumed.truncate(assumed))?;
        if !matches!(action, Action::Check { .. }) {
            self.last_check = None;
        }
        if !matches!(action, Action::Screen { .. }) {
            self.screen = None;
        }
        Ok(())
    }

    fn act(&mut self, action: Action) -> Ruling {
        match action {
            Action::Check { unit, first, second } => self.check(unit, first, second),
            Action::Promote(unit) => self.promote(unit),
            Action::Stand(unit) => self.stand(unit),
            Action::Retreat(unit, to) => self.retreat(unit, to),
            Action::Flee(unit, to) => self.flee(unit, to),
            Action::Exit { unit, way, spend: None } => self.exit_freely(unit, way),
            Action::Exit { unit, way, spend: Some(spend) } => self.exit_under_card(unit, way, spend),
            Action::Play { army, card, named } => self.play(army, card, named),
            Action::Pass(army) => self.pass(army),
            Action::Honors(army) => self.declare_honors(army),
            Action::Move { unit, to, spend } => self.move_under_card(unit, to, spend),
            Action::Attack { target, by, spend, outcome } => self.attack(target, by, spend, outcome),
            Action::Screen { unit, against, terrain, to } => self.screen(unit, against, terrain, to),
            Action::Power(power) => self.use_power(power),
            Action::Expect(claim) => self.expect(claim),
            Action::Result(winner, grade) => self.result(winner, grade),
        }
    }

    /// Goes on after a refused line, so that one mistake is not reported on every later line too.
    pub fn skip(&mut self, action: Action, fault: &Diagnostic) {
        if let Some(events) = &mut self.events {
            events.push(Event { line: self.line, text: fault.message().to_owned(), refused: true });
        }
        match action {
            Action::Expect(_) => return,
            Action::Check { unit, .. } => self.pieces[unit].excused = true,
            // The lines under a refused card must not be charged to the card before it.
            Action::Play { .. } => self.card = None,
            _ => {}
        }
        if fault.rule() == Some(&CHECK_EACH_ONCE) {
            let checker = if let Action::Check { unit, .. } = action { Some(unit) } else { None };
            for id in self.checks_owed(checker) {
                self.pieces[id].excused = true;
            }
        }
        (self.last_check, self.screen) = (None, None);
    }

    /// Lists what the end of the log leaves undone.
    pub fn finish(&mut self) {
        let owed = self.checks_owed(None);
        if owed.is_empty() {
            return self.enter(Phase::Result);
        }
        let message =
            format!("the log ends before {} checked, and is scored as it stands", self.names(owed, "and"));
        self.line = self.line.max(self.log.units.last().map_or(0, |listed| listed.line));
        self.assume(message);
    }
}
