//! The game under one reading of the log, and how an entry changes it.

use std::rc::Rc;

use super::known::{Diagram, Ledger, Purse, Screen, Unseen};
use super::log::{Deed, Entry, Fact, Mention, Spot};
use super::picks::Picks;
use super::script::Script;
use crate::card::CardId;
use crate::game::{Action, Event, Outcome, Piece, Play, Seat, Table, Violation};
use crate::report::Rule;
use crate::report::rules::card as rules;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct World {
    pub table: Table,
    pub purses: Vec<Purse>,
    pub unseen: Vec<Rc<Unseen>>,
}

/// Why a reading fails.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Fault {
    Broke(Violation),
    /// No card in play fits the name, or none that the line has not already named.
    Absent(Mention),
    NoSuchPlace {
        base: Seat,
        spot: Spot,
    },
    Untrue(Fact),
    WrongResult(Outcome),
    /// `because` names a card that is not in play, or has no free text.
    NoFreeText(Mention),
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

impl From<Violation> for Fault {
    fn from(violation: Violation) -> Self {
        Self::Broke(violation)
    }
}

impl Fault {
    pub fn rule(self) -> &'static Rule {
        match self {
            Self::Broke(violation) => violation.rule(),
            Self::Absent(_) => &rules::CARD_ABSENT,
            Self::NoSuchPlace { .. } => &rules::PLACE_EXISTS,
            Self::Untrue(_) | Self::WrongResult(_) | Self::Unworkable(_) => &rules::CLAIM,
            Self::NoFreeText(_) => &rules::TEXT_OVERRIDE,
            Self::Position(_) => &rules::SETUP_POSITION,
        }
    }

    /// Whether free text on a card that the line names could make the line legal.
    pub fn is_excusable(self) -> bool {
        let never = [
            &rules::TURN_ORDER,
            &rules::TURN_ACTIVE,
            &rules::TURN_GAME_OVER,
            &rules::TEXT_OVERRIDE,
            &rules::SETUP_POSITION,
        ];
        never.iter().all(|rule| rule.id != self.rule().id)
    }

    /// Whether it is just that this copy of a card cannot act.
    pub fn is_of_actor(self) -> bool {
        use Violation::*;
        matches!(self, Self::Broke(NotInClash(_) | Acted { .. } | NotADefender(_) | MovedAlready(_)))
    }

    /// How near to legal the reading came. Of a line's several faults, the nearest is reported.
    pub fn depth(self) -> u8 {
        use Violation::*;
        match self {
            Self::Broke(GameOver | PlayerOut) => 0,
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
    /// It stands as far as it can be carried out.
    Forced,
}

/// One try at one entry: a world, and the answers to the entry's open details.
pub(super) struct Attempt<'a> {
    pub script: &'a Script<'a>,
    /// The entry's place in the script.
    pub at: usize,
    pub world: &'a mut World,
    pub diagram: &'a mut Diagram,
    pub picks: &'a mut Picks,
    pub events: Option<&'a mut Vec<Event>>,
    pub handling: Handling,
}

impl Attempt<'_> {
    /// Carries out the entry. After a fault the world may be half changed.
    pub fn run(&mut self) -> Result<(), Fault> {
        let Entry { seat, ref deed, .. } = self.script.entries[self.at];
        if self.handling == Handling::Skipped {
            // An unpaid bill would otherwise be reported again on every line of the turn.
            if matches!(deed, Deed::Manage { .. } | Deed::Bill { .. }) {
                self.world.table.waive_bill(seat);
            }
            return Ok(());
        }
        match deed {
            Deed::Expect(fact) => self.expect(seat, *fact),
            Deed::Because { card, fact } => self.because(seat, *card, *fact),
            Deed::Result(outcome) if self.world.table.outcome == Some(*outcome) => Ok(()),
            Deed::Result(outcome) => Err(Fault::WrongResult(*outcome)),
            Deed::Bill { by, verb } if self.world.table.is_bill_due(*by, *verb) => {
                self.act(seat, &Action::pay_the_bill())
            }
            Deed::Resolve if self.world.table.turn.clash.is_some() => self.act(seat, &Action::Resolve),
            Deed::Bill { .. } | Deed::Resolve => Ok(()),
            Deed::Stand { .. } | Deed::Attach { .. } | Deed::Wound { .. } => self.set_up(seat, deed),
            _ => {
                // Whose turn it is comes before which cards are meant.
                if let (Some(verb), Handling::Checked) = (deed.verb(), self.handling) {
                    self.world.table.check_timing(seat, verb)?;
                }
                let action = self.reading(seat, deed)?;
                self.act(seat, &action)
            }
        }
    }

    pub fn act(&mut self, seat: Seat, action: &Action) -> Result<(), Fault> {
        Ok(self.play(|play| play.apply(seat, action))?)
    }

    /// Lends the world to the engine.
    pub fn play<T>(&mut self, with: impl FnOnce(&mut Play<'_, Ledger<'_>, Screen<'_>>) -> T) -> T {
        let World { table, purses, unseen } = self.world;
        with(&mut Play {
            rules: &self.script.rules,
            table,
            resources: &mut Ledger { purses, diagram: self.diagram, picks: self.picks },
            hands: &mut Screen { unseen, is_alike: &|card| self.script.is_alike(card) },
            events: self.events.as_deref_mut(),
            lenient: self.handling == Handling::Forced,
        })
    }
}
