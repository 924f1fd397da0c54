//! The battle as it stands, and what each line does to it.
//!
//! Every action is checked in full before anything changes, so a refused line leaves no mark.

/// Adds to the trace. The words are put together only if someone is listening.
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
mod withdrawal;

use super::log::{Action, ArmyId, Log, Step, UnitId, on_line};
use super::playing_card::Card;
use super::{Event, Pile, State, Unit};
use crate::input::limits::PURSUIT_ASSUMPTIONS;
use crate::report::rules::pursuit::{CHECK_EACH_ONCE, PHASE};
use crate::report::words::list;
use crate::report::{Diagnostic, Rule};

pub(super) use cards::Play;
use screen::Screen;

/// Whether a line keeps the rules. The caller adds the place.
pub(super) type Ruling = Result<(), Diagnostic>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Phase {
    Checks,
    Withdrawal,
    Cards,
    Result,
}

/// A unit, and what the rules must remember of it.
#[derive(Debug, Clone)]
pub(super) struct Piece {
    pub unit: Unit,
    pub army: ArmyId,
    /// The line of its check.
    checked: Option<u32>,
    /// It need not check.
    excused: bool,
    /// The line of its free withdrawal.
    withdrew: Option<u32>,
    fled: bool,
    screened: bool,
    /// What has become of it, line by line, from the header on.
    history: Vec<Change>,
}

#[derive(Debug, Clone)]
struct Change {
    line: u32,
    state: State,
    pile: Pile,
    /// The rule that made it so. The header has none.
    rule: Option<&'static Rule>,
}

#[derive(Debug, Clone)]
pub(super) struct Field<'a> {
    pub log: &'a Log,
    pub pieces: Vec<Piece>,
    pub hands: Vec<Vec<Card>>,
    pub phase: Phase,
    /// The line on which the phase began.
    phase_line: u32,
    /// The line being played.
    line: u32,
    played: Vec<(Card, u32)>,
    /// The army that last played or passed, and where.
    last_turn: Option<(ArmyId, u32)>,
    /// The card that moves, attacks and powers now come under.
    pub card: Option<Play>,
    /// The last line's check, and whether it earned a promotion.
    last_check: Option<(UnitId, bool)>,
    screen: Option<Screen>,
    pub honors: Option<(ArmyId, u32)>,
    /// One more than the limit, if some were dropped.
    pub assumed: Vec<(u32, String)>,
    pub events: Option<Vec<Event>>,
}

impl<'a> Field<'a> {
    pub fn new(log: &'a Log) -> Self {
        let pieces = log.units.iter().map(|listed| Piece {
            unit: listed.unit.clone(),
            army: listed.army,
            checked: None,
            excused: false,
            withdrew: None,
            fled: false,
            screened: false,
            history: vec![Change {
                line: listed.line,
                state: listed.unit.state,
                pile: Pile::Field,
                rule: None,
            }],
        });
        Self {
            log,
            pieces: pieces.collect(),
            hands: log.armies.iter().map(|army| army.hand.clone()).collect(),
            phase: Phase::Checks,
            phase_line: 0,
            line: 0,
            played: Vec::new(),
            last_turn: None,
            card: None,
            last_check: None,
            screen: None,
            honors: None,
            assumed: Vec::new(),
            events: None,
        }
    }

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

    /// Goes on after a refused line, so that one slip is not reported on every later line too.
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

    /// Whether a line of this phase may come now.
    fn admits(&self, phase: Phase, what: &str) -> Ruling {
        if self.phase > phase {
            let (when, label) = match self.phase {
                Phase::Result => ("after the result", "the result is given here"),
                Phase::Cards => ("once the cards have begun", "the cards begin here"),
                _ => ("once the withdrawal has begun", "the withdrawal begins here"),
            };
            let fault = Diagnostic::illegal(&PHASE, format!("{what} cannot come {when}"));
            let fault = fault
                .also(on_line(self.phase_line), label)
                .hint(format!("it belongs above line {}", self.phase_line));
            return Err(match (phase, self.phase) {
                (Phase::Withdrawal, Phase::Cards) => {
                    fault.hint("under a card, a unit may `move` or `exit` with `spend N`")
                }
                _ => fault,
            });
        }
        if phase > Phase::Checks && self.phase == Phase::Checks { self.checks_done(None) } else { Ok(()) }
    }

    fn enter(&mut self, phase: Phase) {
        if self.phase < Phase::Cards && phase >= Phase::Cards {
            self.assume_withdrawals();
        }
        if self.phase < phase {
            (self.phase, self.phase_line) = (phase, self.line);
        }
    }

    fn assume(&mut self, message: String) {
        self.assume_on(self.line, message);
    }

    fn assume_on(&mut self, line: u32, message: String) {
        if self.assumed.len() <= PURSUIT_ASSUMPTIONS {
            self.assumed.push((line, message));
        }
    }

    /// Sets a unit's morale, and remembers why.
    fn set_state(&mut self, id: UnitId, state: State, rule: &'static Rule) {
        let piece = &mut self.pieces[id];
        piece.unit.state = state;
        piece.history.push(Change { line: self.line, state, pile: Pile::Field, rule: Some(rule) });
    }

    /// Takes a unit off the table.
    fn send(&mut self, id: UnitId, pile: Pile, rule: &'static Rule) {
        let piece = &mut self.pieces[id];
        (piece.unit.pile, piece.unit.at, piece.unit.standing) = (pile, None, false);
        piece.history.push(Change { line: self.line, state: piece.unit.state, pile, rule: Some(rule) });
        let owner = piece.army;
        let (holder, heap) = match pile {
            Pile::Slaughtered => (enemy(owner), "slaughter"),
            Pile::Captured => (enemy(owner), "veteran"),
            Pile::Veteran => (owner, "veteran"),
            _ => (owner, "defeated"),
        };
        tell!(self, "{} goes to {}'s {heap} pile", self.name(id), self.army_name(holder));
    }

    /// One reduction, which may eliminate the unit.
    fn reduce(&mut self, id: UnitId, rule: &'static Rule) {
        match self.unit(id).state.reduced() {
            Some(state) => {
                self.set_state(id, state, rule);
                tell!(self, "{} is now {state}", self.name(id));
            }
            None => self.send(id, Pile::Slaughtered, rule),
        }
    }

    /// Refuses a unit that has left the table.
    fn present(&self, id: UnitId, rule: &'static Rule) -> Ruling {
        match self.unit(id).pile {
            Pile::Field => Ok(()),
            pile => {
                let message = format!("{} is no longer in the field: it is {pile}", self.name(id));
                Err(self.with_cause(Diagnostic::illegal(rule, message), id))
            }
        }
    }

    /// Points at the line that made a unit what it is.
    fn with_cause(&self, fault: Diagnostic, id: UnitId) -> Diagnostic {
        let last = self.pieces[id].history.last();
        last.into_iter()
            .fold(fault, |fault, change| fault.also(on_line(change.line), change.label(self.name(id))))
    }

    pub fn unit(&self, id: UnitId) -> &Unit {
        &self.pieces[id].unit
    }

    fn name(&self, id: UnitId) -> &'a str {
        &self.log.units[id].unit.name
    }

    pub fn army_name(&self, army: ArmyId) -> &'a str {
        &self.log.armies[army].name
    }

    /// Some units' names, cut short if they are many.
    fn names(&self, ids: impl IntoIterator<Item = UnitId>, joiner: &str) -> String {
        let mut names: Vec<_> = ids.into_iter().map(|id| self.name(id).to_owned()).collect();
        if names.len() > 8 {
            let others = names.split_off(6).len();
            names.push(format!("{others} others"));
        }
        list(names, joiner)
    }

    pub fn is_routing(&self, army: ArmyId) -> bool {
        self.log.armies[army].broken
    }

    /// An army's units that are on the table.
    pub fn in_field(&self, army: ArmyId) -> impl Iterator<Item = UnitId> {
        let here = move |(_, piece): &(_, &Piece)| piece.army == army && piece.unit.in_field();
        self.pieces.iter().enumerate().filter(here).map(|(id, _)| id)
    }
}

impl Change {
    fn label(&self, name: &str) -> String {
        match (self.rule, self.pile) {
            (None, _) => format!("{name} begins {}", self.state),
            (_, Pile::Field) => format!("{name} is {} after this", self.state),
            (_, pile) => format!("{name} is {pile} after this"),
        }
    }
}

pub(super) fn enemy(army: ArmyId) -> ArmyId {
    army ^ 1
}
