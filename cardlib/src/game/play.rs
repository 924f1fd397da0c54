//! Taking an action: the checks and changes that every kind shares.

use super::turn::Turn;
use super::{
    Act, Action, Event, Hands, Outcome, Piece, PieceId, Resources, Seat, Shares, Side, Space, Step, Table,
    Verb, Violation,
};
use crate::card::{CardId, CardSet};
use crate::house::House;

/// What never changes during a game.
#[derive(Debug, Clone)]
pub(crate) struct Rules<'a> {
    pub cards: &'a CardSet,
    pub house: House,
    /// Each player's deck list with its counts, if it is known.
    pub lists: Vec<Option<&'a [(CardId, u32)]>>,
}

impl Rules<'_> {
    pub fn cap(&self) -> u8 {
        self.house.resource_cap.try_into().unwrap_or(u8::MAX)
    }

    /// Copies of a card in a player's list, if that is known.
    pub fn copies(&self, seat: Seat, card: CardId) -> Option<u32> {
        Some(
            self.lists[seat.index()]?
                .iter()
                .find(|(listed, _)| *listed == card)
                .map_or(0, |&(_, count)| count),
        )
    }
}

/// A game, borrowed for one action.
pub(crate) struct Play<'a, R, H> {
    pub rules: &'a Rules<'a>,
    pub table: &'a mut Table,
    pub resources: &'a mut R,
    pub hands: &'a mut H,
    /// `None` where nobody is listening.
    pub events: Option<&'a mut Vec<Event>>,
    /// Lets an action stand, where it can be carried out at all. The judge uses this to learn what
    /// the players thought had happened.
    pub lenient: bool,
}

pub(super) type Checked<T = ()> = Result<T, Violation>;

impl<R: Resources, H: Hands> Play<'_, R, H> {
    /// Takes the action, after any steps that it skips. A refusal may leave part of it done.
    pub fn apply(&mut self, seat: Seat, action: &Action) -> Checked {
        let verb = action.verb();
        if let Err(violation) = self.table.check_timing(seat, verb) {
            self.require(false, || violation)?;
        }
        let step = self.table.step_for(verb);
        self.catch_up(seat, verb, step)?;
        if self.table.outcome.is_some() && !self.lenient {
            return Err(Violation::GameOver);
        }
        match action {
            Action::Turn { from } => self.begin_turn(seat, *from),
            Action::Manage { drop, pay } => self.manage(seat, drop, pay.as_ref())?,
            Action::Cycle { cards, draw } => self.cycle(seat, cards, draw.as_ref())?,
            Action::Repair { card, pay } => self.repair(seat, *card, pay.as_ref())?,
            Action::Move { unit, to } if step.is_none() => self.move_in_clash(seat, *unit, *to)?,
            Action::Move { unit, to } => self.move_defender(seat, *unit, *to)?,
            Action::Sell { card, gain } => self.sell(seat, *card, gain.as_ref())?,
            Action::Buy { card, to, pay } => self.buy(seat, *card, *to, pay.as_ref())?,
            Action::OnDeck { cards, draw } => self.put_on_deck(seat, cards, draw.as_ref())?,
            Action::Maneuver { units, to } => self.maneuver(seat, units, *to)?,
            Action::Pass => self.tell(|| Event::Passed { seat }),
            Action::Clash { base, left, right } => self.clash(seat, *base, left, right)?,
            Action::Intercept { enemy, with } => self.intercept(seat, *enemy, with)?,
            Action::Choose { act, cards } => self.choose(seat, *act, cards)?,
            Action::Fire { shooter, target } => self.fire(seat, *shooter, *target)?,
            Action::Retreat { unit, to } => self.retreat(seat, *unit, *to)?,
            Action::Use { card, ability, target, draw, pay } => {
                self.use_ability(seat, *card, *ability, *target, draw.as_ref(), pay.as_ref())?;
            }
            Action::Resolve => self.resolve(),
            Action::Concede => self.put_out(&[seat], true),
            Action::AgreeDraw => self.end(Outcome::Draw),
        }
        let next = match step {
            Some(Step::Manage) => Step::Cycle,
            Some(Step::Cycle) => Step::Repair,
            Some(Step::Option) => Step::AfterOption,
            _ => Step::Produce,
        };
        self.table.turn.step = self.table.turn.step.max(next);
        self.settle();
        Ok(())
    }

    /// Steps that are not written still happen.
    fn catch_up(&mut self, seat: Seat, verb: Verb, step: Option<Step>) -> Checked {
        let Some(active) = self.table.turn.active else { return Ok(()) };
        if self.table.is_bill_due(seat, verb) {
            self.apply(active, &Action::pay_the_bill())?;
        }
        let Some(step) = step.or((verb == Verb::Turn).then_some(Step::Over)) else { return Ok(()) };
        if self.table.turn.step == Step::Cycle && step > Step::Cycle {
            self.refill(active, None)?;
        }
        if verb == Verb::Turn {
            self.resolve();
        }
        if self.table.turn.step == Step::Move && step > Step::Move {
            self.table.pieces.iter_mut().for_each(|piece| piece.act = Act::Ready);
        }
        self.table.turn.step = self.table.turn.step.max(step);
        Ok(())
    }

    fn begin_turn(&mut self, seat: Seat, from: Step) {
        self.table.pieces.iter_mut().for_each(|piece| (piece.boost, piece.act) = ([0; 2], Act::Ready));
        self.table.turn = Turn { active: Some(seat), step: from.max(Step::Manage), clash: None };
        self.tell(|| Event::TurnBegan { seat, from });
        if from == Step::Produce {
            self.produce(seat);
        }
    }

    pub(super) fn tell(&mut self, event: impl FnOnce() -> Event) {
        if let Some(events) = &mut self.events {
            events.push(event());
        }
    }

    /// A check that the action could be carried out in spite of.
    pub(super) fn require(&self, holds: bool, violation: impl FnOnce() -> Violation) -> Checked {
        if holds || self.lenient { Ok(()) } else { Err(violation()) }
    }

    pub(super) fn in_play(&self, id: PieceId) -> Checked<Piece> {
        self.table.piece(id).copied().ok_or(Violation::NotInPlay(id))
    }

    pub(super) fn own(&self, seat: Seat, id: PieceId) -> Checked<Piece> {
        Some(self.in_play(id)?).filter(|piece| piece.owner == seat).ok_or(Violation::NotYours(id))
    }

    pub(super) fn check_distinct(ids: impl Iterator<Item = PieceId> + Clone) -> Checked {
        let twice =
            ids.clone().enumerate().find(|&(at, id)| ids.clone().take(at).any(|earlier| earlier == id));
        twice.map_or(Ok(()), |(_, id)| Err(Violation::NamedTwice(id)))
    }

    pub(super) fn check_space(&self, base: Seat, space: Space) -> Checked {
        if space <= self.table.border(base, Side::Right) {
            Ok(())
        } else {
            Err(Violation::NoSuchSpace { base, space })
        }
    }

    /// `short` is the violation if all the player's buildings together hold too little.
    pub(super) fn pay(&mut self, seat: Seat, owed: u32, from: Option<&Shares>, short: Violation) -> Checked {
        let mut amount = owed;
        if let Some(shares) = from {
            amount = shares.iter().fold(0, |sum, &(_, share)| share.saturating_add(sum));
            self.require(amount == owed, || Violation::WrongPayment { owed, paid: amount })?;
            for &(building, share) in shares {
                let piece = self.in_play(building)?;
                self.require(piece.owner == seat && piece.is_building(), || {
                    Violation::NotOwnBuilding(building)
                })?;
                let paid = self.resources.pay(seat, share, Some(building));
                self.require(paid, || Violation::CannotPayThus)?;
            }
        } else if owed > 0 {
            let paid = self.resources.pay(seat, owed, None);
            self.require(paid, || short)?;
        }
        if amount > 0 {
            self.tell(|| Event::Paid { seat, amount, from: from.cloned() });
        }
        Ok(())
    }

    /// Moves a unit within its base, at no more than its speed.
    pub(super) fn walk(&mut self, unit: Piece, to: Space) -> Checked {
        self.check_space(unit.base, to)?;
        let distance = unit.space.0.abs_diff(to.0);
        let speed = self.speed(&unit);
        self.require(i32::from(distance) <= speed.into(), || Violation::TooFar {
            unit: unit.id,
            distance,
            speed,
        })?;
        self.tell(|| Event::Moved { piece: unit, to });
        self.table.update(unit.id, |unit| {
            (unit.space, unit.act) = (to, Act::Moved);
            unit.banner = unit.banner.filter(|_| distance == 0);
        });
        Ok(())
    }
}
