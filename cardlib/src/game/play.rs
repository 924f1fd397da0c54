//! Taking an action: the checks and changes that every kind shares.

use std::cell::RefCell;

use super::evaluate::Further;
use super::marks::{Happened, Past};
use super::unfinished::{Fallen, Queue, Struck};
use super::{
    Act, Action, Choices, Counts, Details, Did, Evaluator, Event, Hands, Outcome, Piece, PieceId, Resources,
    Rules, Seat, Shares, Side, Space, Step, Table, Terms, Verb, Violation,
};
use crate::card::text::footprint::Topics;
use crate::card::text::tree::{Activity, Figure, Occurrence};

/// A game, borrowed for one action.
pub(crate) struct Play<'a, R, H> {
    pub rules: &'a Rules<'a>,
    pub table: &'a mut Table,
    pub resources: &'a mut R,
    pub hands: &'a mut H,
    pub choices: &'a mut dyn Choices,
    /// `None` where nobody is listening.
    pub events: Option<&'a mut Vec<Event>>,
    /// Lets an action stand, where it can be carried out at all. The judge uses this to learn what
    /// the players thought had happened.
    pub lenient: bool,
    pub(super) queue: Queue,
    /// What is still to be used of what a line says of the running ability or trigger.
    pub(super) details: Details,
    /// Cards that have left play, and that a waiting trigger may yet fetch back.
    pub(super) fallen: Vec<Fallen>,
    /// Text is running in place of a card's destruction, and the other dying cards wait for it.
    pub(super) is_replacing: bool,
    pub(super) is_running_text: bool,
    /// A building has left play, and the ends of its row have yet to close up.
    pub(super) has_loose_row: bool,
    /// The card that some damage is about to be dealt to, while text may redirect it.
    pub(super) struck: Option<Struck>,
}

pub(super) type Checked<T = ()> = Result<T, Violation>;

/// The engine's resources and hands, as the evaluator asks about them.
struct PlayCounts<'a, R, H>(RefCell<&'a mut R>, &'a H);

impl<R: Resources, H: Hands> Counts for PlayCounts<'_, R, H> {
    fn holds(&self, seat: Seat, on: Option<PieceId>, least: u32) -> bool {
        self.0.borrow_mut().holds(seat, on, least)
    }

    fn held(&self, seat: Seat) -> u32 {
        self.1.held(seat)
    }
}

impl<'a, R: Resources, H: Hands> Play<'a, R, H> {
    pub fn new(
        rules: &'a Rules<'a>,
        table: &'a mut Table,
        resources: &'a mut R,
        hands: &'a mut H,
        choices: &'a mut dyn Choices,
    ) -> Self {
        let (queue, details, fallen) = Default::default();
        Self {
            rules,
            table,
            resources,
            hands,
            choices,
            events: None,
            lenient: false,
            queue,
            details,
            fallen,
            is_replacing: false,
            is_running_text: false,
            has_loose_row: false,
            struck: None,
        }
    }

    /// Calls `question` with an evaluator of the game as it stands.
    #[inline]
    pub fn ask<T>(&mut self, question: impl FnOnce(Evaluator<'_>) -> T) -> T {
        question(Evaluator::new(
            self.rules,
            self.table,
            &PlayCounts(RefCell::new(self.resources), self.hands),
        ))
    }

    /// Takes the action, after any steps that it skips, and runs the triggers that it sets off.
    ///
    /// A refusal may leave part of it done, so that the judge need not copy the table for each line. The judge
    /// then discards that state, and [`Game::apply`](super::Game::apply) restores the one before.
    pub fn apply(&mut self, seat: Seat, action: &Action) -> Checked {
        let verb = action.verb();
        if let Err(violation) = self.table.check_timing(seat, verb) {
            let is_allowed = violation == Violation::SecondOption { now: Step::AfterOption }
                && self.take_further(seat, action);
            self.require(is_allowed, || violation)?;
        }
        let step = self.table.step_for(verb);
        match (action, step) {
            (Action::Turn { from: _ }, _) => self.reach(Step::Over)?,
            (&Action::Reach(step), _) | (_, Some(step)) => self.reach(step)?,
            _ if self.table.is_bill_due(seat, verb) => self.apply(seat, &Action::pay_the_bill())?,
            _ => {}
        }
        if self.table.outcome.is_some() && !self.lenient && verb != Verb::Reach {
            // A trigger at the end of a turn may decide the game just before the next one.
            return if verb == Verb::Turn && self.rules.has(Topics::TRIGGERS) {
                Ok(())
            } else {
                Err(Violation::GameOver)
            };
        }
        match action {
            Action::Turn { from } => self.begin_turn(seat, *from)?,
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
            Action::Choose { act, cards } => self.choose_act(seat, *act, cards)?,
            Action::Fire { shooter, target } => self.fire(seat, *shooter, *target)?,
            Action::Retreat { unit, to } => self.retreat(seat, *unit, *to)?,
            Action::Use { card, ability, on, draw, pay } => {
                self.use_ability(
                    seat,
                    *card,
                    *ability,
                    on,
                    Details { pay: pay.clone(), draw: draw.clone() },
                )?;
            }
            Action::Resolve => self.resolve()?,
            Action::Reach(_) => {}
            Action::Answer(_) => return Err(Violation::Unanswered),
            Action::Concede => self.put_out(&[seat], true)?,
            Action::AgreeDraw => self.end(Outcome::Draw),
        }
        let next = match step {
            Some(Step::Manage) => Step::Cycle,
            Some(Step::Cycle) => Step::Repair,
            Some(Step::Option) => Step::AfterOption,
            _ => Step::Produce,
        };
        self.table.turn.step = self.table.turn.step.max(next);
        self.conclude()?;
        step.filter(|&step| step <= Step::Cycle).map_or(Ok(()), |step| self.close_step(step))
    }

    /// Uses up an option or a purchase beyond the first, if text allows one.
    fn take_further(&mut self, seat: Seat, action: &Action) -> bool {
        let card = if let Action::Buy { card, to: _, pay: _ } = action { Some(*card) } else { None };
        let further = self.ask(|evaluator| evaluator.further(seat, action.verb(), card));
        let turn = &mut self.table.turn;
        match further {
            Some(Further::Option) => turn.further_options = turn.further_options.saturating_add(1),
            Some(Further::Purchase) => turn.further_purchases = turn.further_purchases.saturating_add(1),
            None => {}
        }
        further.is_some()
    }

    /// Notes what a card has done, if some text in the game asks.
    pub(super) fn note(&mut self, card: PieceId, did: Did) {
        if self.rules.has(Topics::HISTORY) {
            self.table.update(card, |piece| piece.did |= did);
        }
    }

    pub(super) fn remember(&mut self, seat: Seat, what: Happened) {
        if self.rules.has(Topics::HISTORY) {
            self.table.history.push(Past { turn: self.table.turn.number, seat, what });
        }
    }

    /// Tells which cards' text changes a figure.
    pub(super) fn tell_terms(
        &mut self,
        figure: Figure,
        piece: &Piece,
        terms: impl for<'e> FnOnce(&Evaluator<'e>, &'e Piece) -> Terms<'e>,
    ) {
        if self.events.is_some() {
            let told = |term: &super::Term<'_>| Event::Adjusted {
                card: piece.card,
                figure,
                by: term.source.card,
                change: term.words(),
            };
            let told: Vec<_> = self.ask(|evaluator| terms(&evaluator, piece).iter().map(told).collect());
            self.events.iter_mut().for_each(|events| events.extend(told.iter().cloned()));
        }
    }

    /// Like [`Play::require`], for a check that has been made.
    pub(super) fn insist(&self, checked: Checked) -> Checked {
        if self.lenient { Ok(()) } else { checked }
    }

    /// Refuses what text forbids a card.
    #[inline]
    pub(super) fn check_text(&mut self, activity: Activity, piece: &Piece) -> Checked {
        let checked = self.ask(|evaluator| evaluator.check(activity, piece, None));
        self.insist(checked)
    }

    /// The most that each of a player's buildings holds, in the order of their ids.
    pub(super) fn caps(&mut self, seat: Seat) -> smallvec::SmallVec<[u8; 16]> {
        self.ask(|evaluator| {
            evaluator.table.buildings(seat).map(|building| evaluator.capacity(building)).collect()
        })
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
        let (mut amount, before) =
            (owed, self.events.as_ref().and_then(|_| self.resources.piles(seat).cloned()));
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
        if amount > 0 && self.events.is_some() {
            let from = from.cloned().or_else(|| Some(before?.more_than(self.resources.piles(seat)?)));
            self.tell(|| Event::Paid { seat, amount, from });
        }
        Ok(())
    }

    /// A unit's speed for a move, if text lets it move. Units of one force move together, so what holds
    /// with those that have moved put back holds too.
    pub(super) fn pace(&mut self, unit: &Piece) -> Checked<i16> {
        let pace = |evaluator: Evaluator<'_>| {
            evaluator.check(Activity::Move, unit, None).map(|()| evaluator.speed(unit))
        };
        self.tell_terms(Figure::Speed, unit, |evaluator, unit| evaluator.terms(Figure::Speed, unit, None));
        let mut found = self.ask(pace);
        if self.rules.has(Topics::ESCORTS) && self.table.pieces.iter().any(|piece| piece.origin.is_some()) {
            let mut earlier = self.table.clone();
            for piece in &mut earlier.pieces {
                (piece.base, piece.space) = piece.origin.unwrap_or((piece.base, piece.space));
            }
            let then = pace(Evaluator::new(
                self.rules,
                &earlier,
                &PlayCounts(RefCell::new(self.resources), self.hands),
            ));
            found = found.map(|now| now.max(then.unwrap_or(0))).or(then);
        }
        if self.lenient { Ok(found.unwrap_or(0)) } else { found }
    }

    /// Notes where a unit stood before it moves in this step, if some text in the game cares.
    pub(super) fn note_origin(&mut self, unit: &Piece) {
        if self.rules.has(Topics::ESCORTS) {
            self.table.update(unit.id, |piece| piece.origin = Some((unit.base, unit.space)));
        }
    }

    /// The cards that a unit moves past on its way to a space.
    fn passed(&self, unit: &Piece, to: Space) -> Vec<Piece> {
        let between = unit.space.min(to).0 + 1..unit.space.max(to).0;
        let is_passed = |piece: &&Piece| {
            !piece.is_attached() && piece.base == unit.base && between.contains(&piece.space.0)
        };
        self.table.pieces.iter().filter(is_passed).copied().collect()
    }

    /// Refuses a way that text blocks.
    pub(super) fn check_way(&mut self, unit: &Piece, to: Space) -> Checked {
        if !self.rules.has(Topics::BLOCKS) {
            return Ok(());
        }
        let passed = self.passed(unit, to);
        let checked = self.ask(|evaluator| {
            passed.iter().try_for_each(|other| evaluator.check(Activity::MovePast, unit, Some(other)))
        });
        self.insist(checked)
    }

    pub(super) fn raise_move(&mut self, unit: &Piece, to: Space) {
        if to != unit.space {
            self.note(unit.id, Did::MOVE);
        }
        if self.rules.has(Topics::TRIGGERS) && to != unit.space {
            let moved = Piece { space: to, ..*unit };
            self.raise(Occurrence::Moves, &moved);
            self.passed(unit, to)
                .iter()
                .for_each(|other| self.raise_with(Occurrence::MovesPast, &moved, Some(other), 0));
        }
    }

    /// Moves a unit within its base, at no more than its speed.
    pub(super) fn walk(&mut self, unit: Piece, to: Space) -> Checked {
        self.check_space(unit.base, to)?;
        let (distance, speed) = (unit.space.0.abs_diff(to.0), self.pace(&unit)?);
        self.require(i32::from(distance) <= speed.into(), || Violation::TooFar {
            unit: unit.id,
            distance,
            speed,
        })?;
        self.check_way(&unit, to)?;
        self.tell(|| Event::Moved { piece: unit, to });
        self.note_origin(&unit);
        self.table.update(unit.id, |unit| {
            (unit.space, unit.act) = (to, Act::Moved);
            unit.banner = unit.banner.filter(|_| distance == 0);
        });
        self.raise_move(&unit, to);
        Ok(())
    }
}
