//! The game under one reading of the log, and how an entry changes it.

use std::cell::RefCell;
use std::rc::Rc;

use super::answers::Chooser;
use super::known::{Diagram, PartlyKnownHands, PartlyKnownResources, PossibleResources, Unseen};
use super::log::{Entry, Fact, Mention, Spot, Statement};
use super::picks::Picks;
use super::script::Script;
use crate::card::CardId;
use crate::card::text::footprint::Topics;
use crate::chance::Chance;
use crate::game::{Action, Event, Game, Outcome, Piece, Play, Seat, Step, Table, Violation};
use crate::notation::Known;
use crate::report::Rule;
use crate::report::rules::card as rules;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct GameState {
    pub table: Table,
    pub resources: Vec<PossibleResources>,
    pub unseen: Vec<Rc<Unseen>>,
    /// The `trigger` and `decline` entries still to come whose triggers have run.
    pub settled: Vec<usize>,
}

impl GameState {
    /// The state in which nothing is open.
    pub fn of(game: &Game) -> Self {
        Self {
            table: game.table.clone(),
            resources: game.piles.iter().cloned().map(PossibleResources::exactly).collect(),
            unseen: game.dealt.iter().map(|dealt| Rc::new(Unseen::exactly(dealt))).collect(),
            settled: Vec::new(),
        }
    }

    /// One game that fits this state. Chance settles the hidden cards.
    pub fn deal(&self, diagram: &mut Diagram, chance: &mut Chance) -> Game {
        Game {
            table: self.table.clone(),
            piles: self.resources.iter().map(|possible| possible.settled(diagram)).collect(),
            dealt: self.unseen.iter().map(|unseen| unseen.deal(chance)).collect(),
            pending: None,
        }
    }

    pub fn known(&self, seat: Seat, diagram: &Diagram) -> Known {
        let (possible, unseen) = (&self.resources[seat.index()], &self.unseen[seat.index()]);
        Known {
            resources: possible.total(diagram),
            on_buildings: possible.ranges(diagram),
            hand: unseen.held(),
            in_hand: unseen.known(),
            deck: unseen.left(),
        }
    }
}

/// Why a reading fails.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Failure {
    Broke(Violation),
    /// No card in play fits the name, or none that the line has not already named.
    Absent(Mention),
    NoSuchPlace {
        base: Seat,
        spot: Spot,
    },
    Untrue(Fact),
    WrongResult(Outcome),
    /// `because` names a card that has no text, or has not been in play lately.
    NoText(Mention),
    /// `because` asks for something that no text could bring about.
    Unworkable(Fact),
    Position(Impossible),
}

/// What is wrong with a line of a position, where that depends on the rest of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Impossible {
    Place { base: Seat, spot: Spot },
    Banner(Piece),
    Host(Mention),
    Energy { card: CardId, energy: i16, full: i16 },
}

impl From<Violation> for Failure {
    fn from(violation: Violation) -> Self {
        Self::Broke(violation)
    }
}

impl Failure {
    pub fn rule(self) -> &'static Rule {
        match self {
            Self::Broke(violation) => violation.rule(),
            Self::Absent(_) => &rules::CARD_ABSENT,
            Self::NoSuchPlace { .. } => &rules::PLACE_EXISTS,
            Self::Untrue(_) | Self::WrongResult(_) | Self::Unworkable(_) => &rules::CLAIM,
            Self::NoText(_) => &rules::TEXT_OVERRIDE,
            Self::Position(_) => &rules::SETUP_POSITION,
        }
    }

    /// Whether the failure is only that this copy of a card cannot act, so that another copy might.
    pub fn is_of_actor(self) -> bool {
        use Violation::*;
        matches!(self, Self::Broke(NotInClash(_) | Acted { .. } | NotADefender(_) | MovedAlready(_)))
    }

    /// How near to legal the reading came. Of a line's several faults, the nearest is reported.
    pub fn depth(self) -> u8 {
        use Violation::*;
        match self {
            Self::Broke(GameOver | PlayerOut | Unanswered) => 0,
            Self::Absent(_) | Self::NoSuchPlace { .. } => 1,
            Self::Broke(NotInClash(_) | NotADefender(_) | NoSuchAbility { .. }) => 2,
            _ if self.is_of_actor() => 3,
            Self::Broke(CannotPay { .. } | CannotPayThus | CannotManage { .. } | WrongPayment { .. }) => 5,
            _ => 4,
        }
    }
}

/// How an entry is treated. Only one that has been found at fault is anything but `Checked`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Handling {
    Checked,
    Skipped,
    /// The entry's checks are waived, and it is carried out as far as it can be.
    Forced,
}

/// One try at one entry: a state, and the answers to the entry's open details.
pub(super) struct Attempt<'a> {
    pub script: &'a Script<'a>,
    /// The entry's place in the script.
    pub at: usize,
    pub state: &'a mut GameState,
    pub diagram: &'a mut Diagram,
    pub picks: &'a mut Picks,
    pub events: Option<&'a mut Vec<Event>>,
    pub handling: Handling,
}

impl Attempt<'_> {
    /// Carries out the entry. After a fault the state may be half changed.
    pub fn run(&mut self) -> Result<(), Failure> {
        let Entry { seat, ref statement, .. } = self.script.entries[self.at];
        if self.handling == Handling::Skipped {
            // An unpaid bill would otherwise be reported again on every line of the turn.
            if matches!(statement, Statement::Manage { .. } | Statement::Bill { .. }) {
                self.state.table.waive_bill(seat);
            }
            self.state.settled.retain(|&line| line != self.at);
            return Ok(());
        }
        match statement {
            Statement::Expect(fact) => self.expect(seat, *fact),
            Statement::Because { card, fact } => self.because(seat, *card, *fact),
            Statement::BecauseOf(card) => self.check_source(*card),
            Statement::Result(outcome) => {
                // A trigger later in the turn may be what ends the game.
                self.go_on_until(|this| this.state.table.outcome.is_some())?;
                if self.state.table.outcome == Some(*outcome) {
                    Ok(())
                } else {
                    Err(Failure::WrongResult(*outcome))
                }
            }
            Statement::Trigger { card, .. } => {
                self.go_on_until(|this| this.state.settled.contains(&this.at))?;
                let place = self.state.settled.iter().position(|&line| line == self.at);
                place
                    .map(|place| self.state.settled.remove(place))
                    .map(drop)
                    .ok_or(Violation::NoSuchTrigger(card.card).into())
            }
            Statement::Bill { by, verb } if self.state.table.is_bill_due(*by, *verb) => {
                self.act(seat, &Action::pay_the_bill())
            }
            Statement::Resolve if self.state.table.turn.clash.is_some() => self.act(seat, &Action::Resolve),
            Statement::Bill { .. } | Statement::Resolve => Ok(()),
            Statement::PlaceUnit { .. } | Statement::Attach { .. } | Statement::SetEnergy { .. } => {
                self.set_up(seat, statement)
            }
            _ => {
                // Whose turn it is comes before which cards are meant.
                if self.script.because_of(self.at).is_some_and(|source| self.script.has_unread(source.card)) {
                    self.handling = Handling::Forced;
                }
                if let (Some(verb), Handling::Checked) = (statement.verb(), self.handling) {
                    if self.state.table.check_timing(seat, verb).is_err() {
                        self.play(|play| play.ask(|evaluator| evaluator.check_timing(seat, verb)))?;
                    }
                    // The triggers on the way to the line's step also come first, since they may bring or
                    // take the cards that it names.
                    let step =
                        self.state.table.step_for(verb).filter(|_| self.script.rules.has(Topics::TRIGGERS));
                    step.map_or(Ok(()), |step| self.act(seat, &Action::Reach(step)))?;
                }
                let action = self.reading(seat, statement)?;
                self.act(seat, &action)
            }
        }
    }

    pub fn act(&mut self, seat: Seat, action: &Action) -> Result<(), Failure> {
        Ok(self.play(|play| play.apply(seat, action))?)
    }

    /// Passes through the unwritten steps of the turn, so that their triggers run.
    pub fn go_on_until(&mut self, is_there: impl Fn(&Self) -> bool) -> Result<(), Failure> {
        for step in Step::AFTER_MANAGE {
            let turn = self.state.table.turn;
            let is_on_the_way =
                self.script.rules.has(Topics::TRIGGERS) && turn.clash.is_none() && turn.step <= step;
            if let Some(active) =
                turn.active.filter(|_| is_on_the_way && self.state.table.outcome.is_none() && !is_there(self))
            {
                self.act(active, &Action::Reach(step))?;
            }
        }
        Ok(())
    }

    /// Calls the engine on this state.
    pub fn play<T>(
        &mut self,
        with: impl FnOnce(&mut Play<'_, PartlyKnownResources<'_, '_>, PartlyKnownHands<'_>>) -> T,
    ) -> T {
        let (GameState { table, resources, unseen, settled }, script) = (&mut *self.state, self.script);
        let (picks, is_alike) = (RefCell::new(&mut *self.picks), |card| script.is_alike(card));
        let mut lent = PartlyKnownResources { resources, diagram: self.diagram, picks: &picks };
        let mut hands = PartlyKnownHands { unseen, is_alike: &is_alike };
        let mut choices = Chooser::new(script, self.at, settled, &picks);
        let mut play = Play::new(&script.rules, table, &mut lent, &mut hands, &mut choices);
        (play.events, play.lenient) = (self.events.as_deref_mut(), self.handling == Handling::Forced);
        with(&mut play)
    }
}
