//! The battle as it stands, and the small changes and lookups that every rule uses.

use crate::input::limits::PURSUIT_ASSUMPTIONS;
use crate::pursuit::log::{ArmyId, Log, UnitId, on_line};
use crate::pursuit::playing_card::{Card, Face};
use crate::pursuit::{Event, Pile, State, Suit, Unit};
use crate::report::rules::pursuit::PHASE;
use crate::report::words::list;
use crate::report::{Diagnostic, Rule};

/// Whether a line keeps the rules. The caller adds the place.
pub(in crate::pursuit) type Ruling = Result<(), Diagnostic>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::pursuit) enum Phase {
    Checks,
    Withdrawal,
    Cards,
    Result,
}

/// A unit, and what the rules must remember of it.
#[derive(Debug, Clone)]
pub(in crate::pursuit) struct Piece {
    pub unit: Unit,
    pub army: ArmyId,
    /// The line of its check.
    pub(super) checked: Option<u32>,
    /// The unit need not check its morale.
    pub(super) excused: bool,
    /// The line of its free withdrawal.
    pub(super) withdrew: Option<u32>,
    pub(super) fled: bool,
    pub(super) screened: bool,
    /// What has become of it, line by line, from the header on.
    pub(super) history: Vec<Change>,
}

#[derive(Debug, Clone)]
pub(super) struct Change {
    pub(super) line: u32,
    pub(super) state: State,
    pub(super) pile: Pile,
    /// The rule that made it so. The header has none.
    pub(super) rule: Option<&'static Rule>,
}

/// The card on the table.
#[derive(Debug, Clone, Copy)]
pub(in crate::pursuit) struct Play {
    pub army: ArmyId,
    pub card: Card,
    /// What it is, or as a joker stands for, if that has a power.
    pub face: Option<(Face, Suit)>,
    pub line: u32,
    pub left: u32,
    /// The line of the last move or attack under it.
    pub(super) spent: Option<u32>,
    /// The line on which its power was used.
    pub(super) used: Option<u32>,
}

/// A screen that waits for the enemy's move.
#[derive(Debug, Clone, Copy)]
pub(super) struct Screen {
    pub unit: UnitId,
    pub against: UnitId,
    pub line: u32,
}

#[derive(Debug, Clone)]
pub(in crate::pursuit) struct Battlefield<'a> {
    pub log: &'a Log,
    pub pieces: Vec<Piece>,
    pub hands: Vec<Vec<Card>>,
    pub phase: Phase,
    /// The line on which the phase began.
    pub(super) phase_line: u32,
    /// The line being played.
    pub(super) line: u32,
    pub(super) played: Vec<(Card, u32)>,
    /// The army that last played or passed, and where.
    pub(super) last_turn: Option<(ArmyId, u32)>,
    /// The card that moves, attacks and powers now come under.
    pub card: Option<Play>,
    /// The last line's check, and whether it earned a promotion.
    pub(super) last_check: Option<(UnitId, bool)>,
    pub(super) screen: Option<Screen>,
    pub honors: Option<(ArmyId, u32)>,
    /// The assumptions, with their lines. There is one more than the limit if some were dropped.
    pub assumed: Vec<(u32, String)>,
    pub events: Option<Vec<Event>>,
}

impl<'a> Battlefield<'a> {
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

    /// Whether a line of this phase may come now.
    pub(super) fn admits(&self, phase: Phase, what: &str) -> Ruling {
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

    pub(super) fn enter(&mut self, phase: Phase) {
        if self.phase < Phase::Cards && phase >= Phase::Cards {
            self.assume_withdrawals();
        }
        if self.phase < phase {
            (self.phase, self.phase_line) = (phase, self.line);
        }
    }

    pub(super) fn assume(&mut self, message: String) {
        self.assume_on(self.line, message);
    }

    pub(super) fn assume_on(&mut self, line: u32, message: String) {
        if self.assumed.len() <= PURSUIT_ASSUMPTIONS {
            self.assumed.push((line, message));
        }
    }

    /// Sets a unit's morale, and remembers why.
    pub(super) fn set_state(&mut self, id: UnitId, state: State, rule: &'static Rule) {
        let piece = &mut self.pieces[id];
        piece.unit.state = state;
        piece.history.push(Change { line: self.line, state, pile: Pile::Field, rule: Some(rule) });
    }

    /// Takes a unit off the table.
    pub(super) fn send(&mut self, id: UnitId, pile: Pile, rule: &'static Rule) {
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
    pub(super) fn reduce(&mut self, id: UnitId, rule: &'static Rule) {
        match self.unit(id).state.reduced() {
            Some(state) => {
                self.set_state(id, state, rule);
                tell!(self, "{} is now {state}", self.name(id));
            }
            None => self.send(id, Pile::Slaughtered, rule),
        }
    }

    /// Refuses a unit that has left the table.
    pub(super) fn present(&self, id: UnitId, rule: &'static Rule) -> Ruling {
        match self.unit(id).pile {
            Pile::Field => Ok(()),
            pile => {
                let message = format!("{} is no longer in the field: it is {pile}", self.name(id));
                Err(self.with_cause(Diagnostic::illegal(rule, message), id))
            }
        }
    }

    /// Points at the line that made a unit what it is.
    pub(super) fn with_cause(&self, fault: Diagnostic, id: UnitId) -> Diagnostic {
        let last = self.pieces[id].history.last();
        last.into_iter()
            .fold(fault, |fault, change| fault.also(on_line(change.line), change.label(self.name(id))))
    }

    pub fn unit(&self, id: UnitId) -> &Unit {
        &self.pieces[id].unit
    }

    pub(super) fn name(&self, id: UnitId) -> &'a str {
        &self.log.units[id].unit.name
    }

    pub fn army_name(&self, army: ArmyId) -> &'a str {
        &self.log.armies[army].name
    }

    /// Some units' names, cut short if they are many.
    pub(super) fn names(&self, ids: impl IntoIterator<Item = UnitId>, joiner: &str) -> String {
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
    pub(super) fn label(&self, name: &str) -> String {
        match (self.rule, self.pile) {
            (None, _) => format!("{name} begins {}", self.state),
            (_, Pile::Field) => format!("{name} is {} after this", self.state),
            (_, pile) => format!("{name} is {pile} after this"),
        }
    }
}

pub(in crate::pursuit) fn enemy(army: ArmyId) -> ArmyId {
    army ^ 1
}
