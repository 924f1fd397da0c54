//! What each kind of line hangs on, and what text would have to bear on to excuse each fault.

use crate::card::text::footprint::Aspects;
use crate::game::{Step, Violation};
use crate::judge::log::{Fact, Statement};
use crate::judge::state::{Failure, Impossible};

/// Whether the cards that a line names are there, and where they stand.
const CARDS: Aspects = Aspects::PRESENCE.union(Aspects::PLACE);
const PAYING: Aspects = Aspects::RESOURCES.union(Aspects::PRICES);

impl Fact {
    fn aspects(self) -> Aspects {
        match self {
            Self::Energy(_, _) => Aspects::ENERGY | Aspects::BODY | Aspects::PRESENCE,
            Self::Damage(_, _) => Aspects::ENERGY | Aspects::SHOOTING | Aspects::PRESENCE,
            Self::Speed(_, _) => Aspects::MOVING | Aspects::PRESENCE,
            Self::Counters(_, _) => Aspects::COUNTERS | Aspects::PRESENCE,
            Self::Resources(_, _) => Aspects::RESOURCES | Aspects::PRESENCE,
            Self::At(_, _) => CARDS,
            Self::Gone(_) => Aspects::PRESENCE,
            Self::Total(_) => Aspects::RESOURCES,
        }
    }
}

impl Statement {
    /// What the action needs, which text could take away, and what the line claims, which any change could falsify.
    pub(super) fn aspects(&self) -> (Aspects, Aspects) {
        let none = Aspects::empty();
        let (needs, claims) = match self {
            Self::Turn { from: _ } | Self::Pass => (Aspects::TURN, none),
            Self::Manage { drop: _, pay: _ } => {
                (Aspects::RESOURCES | Aspects::UPKEEP | Aspects::ON_DECK | Aspects::PRESENCE, none)
            }
            Self::Bill { by: _, verb: _ } => (Aspects::UPKEEP, none),
            Self::Cycle { cards: _, draw: _ } | Self::OnDeck { cards: _, draw: _ } => {
                (Aspects::HIDDEN | Aspects::TURN, none)
            }
            Self::Repair { card: _, pay: _ } => (Aspects::REPAIRING | PAYING | CARDS, none),
            Self::Move { unit: _, from, to: _ } => (Aspects::MOVING | CARDS, from.map_or(none, |_| CARDS)),
            Self::Sell { card: _, gain } => {
                (Aspects::SELLING | Aspects::PRESENCE, if gain.is_some() { PAYING } else { none })
            }
            Self::Buy { card: _, at: _, on: _, pay: _ } => {
                (Aspects::BUYING | PAYING | Aspects::ON_DECK | Aspects::PRESENCE, none)
            }
            Self::Maneuver { units: _, to: _ }
            | Self::Clash { base: _, left: _, right: _, open: _ }
            | Self::Intercept { enemy: _, with: _ } => (Aspects::ATTACKING | CARDS, none),
            Self::Choose { act: _, cards: _ } => (Aspects::SHOOTING | Aspects::MOVING | CARDS, none),
            Self::Fire { shooter: _, target: _ } => (Aspects::SHOOTING | CARDS, none),
            Self::Retreat { unit: _, to: _ } => (Aspects::MOVING | Aspects::ATTACKING | CARDS, none),
            Self::Use { card: _, ability: _, on: _, draw: _, pay: _ } => {
                (Aspects::ABILITIES | PAYING | CARDS | Aspects::COUNTERS, none)
            }
            Self::Trigger { card: _, is_declined: _, on: _, draw: _, pay: _ } => (none, Aspects::STATE),
            Self::Expect(fact) | Self::Because { card: _, fact } => return (none, fact.aspects()),
            Self::Result(_) => return (none, Aspects::OUTCOME | Aspects::PRESENCE),
            Self::Concede | Self::AgreeDraw => (none, none),
            // A position is as its writer saw it, and the end of a clash is never wrong.
            Self::BecauseOf(_)
            | Self::Resolve
            | Self::PlaceUnit { card: _, number: _, base: _, at: _, banner: _ }
            | Self::Attach { number: _, card: _, on: _ }
            | Self::SetEnergy { card: _, number: _, energy: _ } => return (none, none),
        };
        let drawn = if self.draw().is_some() { Aspects::HIDDEN } else { none };
        let paid = if self.shares().is_some() { Aspects::PRICES } else { none };
        (needs | Aspects::OUTCOME, claims | drawn | paid)
    }
}

impl Failure {
    /// What text would have to bear on to make the line legal.
    pub(in crate::judge) fn aspects(self, statement: &Statement) -> Aspects {
        match self {
            Self::Broke(violation) => of_violation(violation, statement),
            Self::Absent(_) | Self::NoSuchPlace { base: _, spot: _ } => CARDS,
            Self::Untrue(fact) => fact.aspects(),
            Self::WrongResult(_) => Aspects::OUTCOME | Aspects::PRESENCE,
            Self::Position(Impossible::Energy { card: _, energy: 1.., full: _ } | Impossible::Host(_)) => {
                Aspects::BODY
            }
            Self::Position(Impossible::Banner(_)) => Aspects::ATTACKING,
            Self::Position(
                Impossible::Place { base: _, spot: _ } | Impossible::Energy { card: _, energy: _, full: _ },
            )
            | Self::NoText(_)
            | Self::Unworkable(_) => Aspects::empty(),
        }
    }
}

fn of_violation(violation: Violation, statement: &Statement) -> Aspects {
    use Violation::*;
    // Text that is about a kind of action may allow it at another time.
    let own_kind = statement.aspects().0 - Aspects::STATE - Aspects::PRICES;
    match violation {
        GameOver | PlayerOut | WrongBanner(_) => Aspects::OUTCOME | Aspects::PRESENCE,
        OutOfOrder { next: _ } => Aspects::TURN | Aspects::OUTCOME,
        SecondOption { now: Step::AfterOption } => Aspects::TURN,
        NotActive | NoClash | StepPassed { step: _, now: _ } | SecondOption { now: _ } | AbilityOutOfTurn => {
            Aspects::TURN | own_kind
        }
        NoCardInClash
        | NotInPlay(_)
        | NotYours(_)
        | NamedTwice(_)
        | NoSuchSpace { base: _, space: _ }
        | NotInClash(_) => own_kind | CARDS,
        WrongPayment { owed: _, paid: _ } | NotOwnBuilding(_) | CannotPay { owed: _ } | CannotPayThus
            if matches!(statement, Statement::Manage { .. }) =>
        {
            Aspects::RESOURCES | Aspects::UPKEEP | Aspects::ON_DECK | Aspects::PRESENCE
        }
        WrongPayment { owed: _, paid: _ } | GainTooMuch { value: _, taken: _ } => Aspects::PRICES,
        NotOwnBuilding(_) | GainElsewhere(_) => PAYING | Aspects::PRESENCE,
        CannotPay { owed: _ } | CannotPayThus | GainOverCap => PAYING,
        CannotManage { owed: _ } | NothingToDrop(_) | OwesNothing(_) | OwesNothingOnDeck(_) => {
            Aspects::RESOURCES | Aspects::UPKEEP | Aspects::ON_DECK | Aspects::PRESENCE
        }
        CycleTooMany(_)
        | HandTooSmall { held: _ }
        | NotInHand(_)
        | WrongDraw { due: _, named: _ }
        | CannotDraw(_) => Aspects::HIDDEN,
        NotOnDeck(_) => Aspects::ON_DECK | Aspects::BUYING,
        NotInBuildingDeck(_) | NoGrant(_) | SecondUnique(_) | WrongPlace { card: _, space: _ } => {
            Aspects::BUYING | CARDS
        }
        NeedsHost(_) | NotAnAttachment(_) | WrongHost { card: _, host: _ } => Aspects::BUYING | CARDS,
        RepairEngaged { card: _, attacker: _ } | RepairAttachment(_) | SellAttachment(_) | SellEngaged(_) => {
            own_kind | CARDS
        }
        NotADefender(_)
        | TooFar { unit: _, distance: _, speed: _ }
        | MovedAlready(_)
        | CannotMove(_)
        | MoveInIntercept(_) => Aspects::MOVING | CARDS,
        TooSlowToLeaveIntercept(_)
        | DefenderRetreats(_)
        | TooSlowToRetreat { unit: _, distance: _, speed: _ } => own_kind | CARDS,
        NotOnBorder(_)
        | NoBanner { unit: _, base: _ }
        | NotEngaged(_)
        | NoIntercepts
        | CannotIntercept(_)
        | NothingToIntercept(_) => Aspects::ATTACKING | CARDS,
        ChoseLate | ChoseOutOfOrder { after: _ } | ShotAfterMove | Acted { card: _, act: _ } => {
            Aspects::SHOOTING | Aspects::MOVING | Aspects::TURN
        }
        WrongTarget(_) | Guarded { target: _, guard: _ } | OutOfRange { shooter: _, target: _ } => {
            Aspects::SHOOTING | CARDS
        }
        NoSuchAbility { card: _, ability: _ } | AbilityUsedUp { card: _, ability: _ } => {
            Aspects::ABILITIES | Aspects::PRESENCE
        }
        // These hang on conditions, which may be about anything.
        ShotFirst { first: _, by: _ }
        | Forbidden { by: _, card: _, activity: _ }
        | NotEfficient(_)
        | AbilityNotNow { card: _, ability: _ }
        | WrongAbilityTarget { card: _, ability: _, target: _ }
        | CannotPayCost { card: _, ability: _ }
        | NoSuchTrigger(_)
        | Unanswered => own_kind | Aspects::STATE,
    }
}
