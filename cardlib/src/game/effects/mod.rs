//! Carrying out the effects of an ability or a trigger.

mod lasting;
mod offers;
mod picking;
mod resources;
mod zones;

use super::context::Context;
use super::marks::{Expiry, Holder, Marking};
use super::play::Checked;
use super::question::Details;
use super::unfinished::Struck;
use super::{Bindings, Cards, Event, Hands, Outcome, Piece, Play, Resources, Table, Violation};
use crate::card::text::tree::{Activity, Affected, Amount, Counter, Effect, Trigger};

impl Context {
    pub fn of(table: &Table, source: &Piece) -> Self {
        // An attachment is seen where its host last stood.
        let Piece { base, space, .. } = *table.bearer(source);
        Self {
            this: Piece { base, space, ..*source },
            subject: None,
            other: None,
            chosen: Vec::new(),
            player: None,
            damage: 0,
            roll: 0,
            is_done: false,
            has_happened: false,
            ability: None,
            named: Vec::new(),
            affected: Vec::new(),
            has_choice: false,
        }
    }

    pub fn bindings(&self) -> Bindings<'_> {
        Bindings {
            this: &self.this,
            subject: self.subject.as_ref(),
            other: self.other.as_ref(),
            chosen: &self.chosen,
            player: self.player,
            damage: self.damage,
            roll: self.roll,
            is_done: self.is_done,
        }
    }

    /// Each card as it is now, or as it last was in play.
    fn refresh(&mut self, table: &Table) {
        let own_role = self.this.role;
        for piece in [&mut self.this]
            .into_iter()
            .chain(&mut self.subject)
            .chain(&mut self.other)
            .chain(&mut self.chosen)
        {
            *piece = table.piece(piece.id).copied().unwrap_or(*piece);
        }
        // An attachment that has outlived its host still speaks of that host.
        if !self.this.is_attached() {
            self.this.role = own_role;
        }
    }
}

impl<R: Resources, H: Hands> Play<'_, R, H> {
    /// Runs with what a line says of a payment and of draws, all of which must be used.
    pub(super) fn with_details(
        &mut self,
        details: Details,
        context: &mut Context,
        run: impl FnOnce(&mut Self, &mut Context) -> Checked,
    ) -> Checked {
        let (outer, named) =
            (std::mem::replace(&mut self.details, details), self.details.draw.as_ref().map_or(0, Cards::len));
        let was_running = std::mem::replace(&mut self.is_running_text, true);
        run(self, context)?;
        self.is_running_text = was_running;
        let Details { pay, draw } = std::mem::replace(&mut self.details, outer);
        let (paid, left) = (
            pay.iter().flatten().fold(0, |sum, &(_, share)| share.saturating_add(sum)),
            draw.map_or(0, |cards| cards.len()),
        );
        self.require(paid == 0, || Violation::WrongPayment { owed: 0, paid })?;
        self.require(left == 0, || Violation::WrongDraw { due: (named - left) as u32, named: named as u32 })
    }

    pub(super) fn run(&mut self, effects: &[Effect], context: &mut Context) -> Checked {
        for effect in effects {
            if self.table.outcome.is_some() || self.table.player(context.this.owner).out {
                break;
            }
            context.refresh(self.table);
            context.is_done = self.effect(effect, context)?;
            // A condition that holds, or a choice that is made, is not yet anything done.
            context.has_happened |=
                context.is_done && !matches!(effect, Effect::If(_, _) | Effect::Choose(_));
            if matches!(effect, Effect::Pay(_, _)) && !context.is_done {
                break;
            }
            self.settle()?;
        }
        Ok(())
    }

    fn amount(&mut self, amount: &Amount, context: &Context) -> i16 {
        self.ask(|evaluator| evaluator.amount(amount, &context.bindings())).clamp(0, i16::MAX.into()) as i16
    }

    /// Says whether it happened. An amount is counted before cards are picked, since it may be about an earlier pick.
    fn effect(&mut self, effect: &Effect, context: &mut Context) -> Checked<bool> {
        match effect {
            Effect::Damage(amount, cards) => {
                let damage = self.amount(amount, context);
                let (targets, by) = (self.standing(cards, context, true)?, context.this);
                for &piece in &targets {
                    self.wound(piece, by, damage, false)?;
                }
                Ok(!targets.is_empty())
            }
            Effect::Repair(amount, cards) => {
                let energy = amount.as_ref().map_or(i16::MAX, |amount| self.amount(amount, context));
                let mut targets = self.standing(cards, context, false)?;
                self.ask(|evaluator| targets.retain(|piece| evaluator.may(Activity::BeRepaired, piece)));
                targets.iter().for_each(|&piece| self.restore(piece, energy));
                Ok(!targets.is_empty())
            }
            Effect::Pay(owed, from) => self.pay_for_text((*owed).into(), *from, context),
            Effect::Resources(transfer) => self.transfer(transfer, context),
            Effect::Draw(who, amount) => {
                let wanted = self.amount(amount, context).unsigned_abs().into();
                for seat in self.players(*who, context)? {
                    let due = self.hands.left(seat).min(wanted) as usize;
                    let named = self.details.draw.as_mut().filter(|_| seat == context.this.owner);
                    let named: Option<Cards> =
                        named.map(|cards| cards.drain(..due.min(cards.len())).collect());
                    self.draw(seat, wanted, named.as_ref())?;
                }
                Ok(true)
            }
            Effect::Send(who, cards, to) => self.send(*who, cards, *to, context),
            Effect::Move(cards, route) => self.move_by_text(cards, *route, context),
            Effect::Lasting(standing, until) => self.make_last(standing, *until, context),
            Effect::Prevent(damage, cards, until) => {
                let targets = self.standing(cards, context, false)?;
                for piece in &targets {
                    self.tell(|| Event::Shielded { piece: *piece, damage: *damage });
                    self.table.mark(
                        Holder::Card(piece.id),
                        Marking::Shield,
                        (*damage).into(),
                        Expiry::of(*until, context.this.owner, piece.owner),
                    );
                }
                Ok(!targets.is_empty())
            }
            Effect::Redirect(cards) => {
                let struck = match cards {
                    Some(cards) => {
                        self.standing(cards, context, true)?.first().map(|piece| Struck::Instead(piece.id))
                    }
                    None => Some(Struck::Nothing),
                };
                let Some(struck) = struck.filter(|_| self.struck.is_some()) else { return Ok(false) };
                if let Some(piece) = context.subject {
                    self.tell(|| Event::Prevented { piece, damage: context.damage.into() });
                }
                self.struck = Some(struck);
                Ok(true)
            }
            Effect::SetEnergy(energy, cards) => {
                let targets = self.standing(cards, context, false)?;
                targets.iter().for_each(|&piece| self.set_energy(piece, context.this, (*energy).into()));
                Ok(!targets.is_empty())
            }
            Effect::Roll(sides) => self.roll(*sides, context).map(|()| true),
            Effect::AddCounters(amount, counter, cards) => {
                let is_harm = counter.bonuses().any(|(_, amount)| amount < 0);
                let (added, targets) =
                    (self.amount(amount, context), self.in_play_among(cards, context, is_harm)?);
                targets.iter().for_each(|piece| self.change_counters(piece, counter, added.into()));
                Ok(!targets.is_empty())
            }
            Effect::RemoveCounters(count, counter, cards) => {
                let mut targets = self.in_play_among(cards, context, false)?;
                targets.retain(|piece| self.table.counters(piece.id, counter) >= count.map_or(1, i32::from));
                targets.iter().for_each(|piece| {
                    self.change_counters(piece, counter, -count.map_or(i32::MAX, i32::from))
                });
                Ok(!targets.is_empty())
            }
            Effect::Create(amount, token) => {
                let count = self.amount(amount, context);
                Ok(self.create(token, count.unsigned_abs().into(), context))
            }
            Effect::AttachTo(cards) => self.attach_by_text(cards, context),
            Effect::Choose(Affected::Cards(cards)) => Ok(!self.pick(cards, None, context, true)?.is_empty()),
            Effect::Choose(Affected::Players(who)) => Ok(!self.players(*who, context)?.is_empty()),
            Effect::Look => Ok(true),
            Effect::Win => {
                self.end(Outcome::Win(context.this.owner));
                Ok(true)
            }
            Effect::May(inner) => self.offer(inner, context),
            Effect::If(when, inner) => {
                let holds = self.ask(|evaluator| evaluator.all_hold(when, &context.bindings()));
                self.run_loosely(if holds { inner } else { &[] }, context).map(|()| holds)
            }
            Effect::OneOf(options) => self.run_one_of(options, context),
            Effect::Later(period, effects) => {
                let kept =
                    Context { ability: None, named: Vec::new(), affected: Vec::new(), ..context.clone() };
                self.table.mark(
                    Holder::Player(context.this.owner),
                    Marking::Later(effects.clone(), kept.into()),
                    1,
                    (*period).into(),
                );
                Ok(true)
            }
        }
    }

    /// Runs effects that need no legal target, even in an ability.
    fn run_loosely(&mut self, effects: &[Effect], context: &mut Context) -> Checked {
        let ability = context.ability.take();
        self.run(effects, context)?;
        context.ability = ability;
        Ok(())
    }

    fn change_counters(&mut self, piece: &Piece, counter: &Counter, by: i32) {
        let before = self.table.counters(piece.id, counter);
        let count = before.saturating_add(by).clamp(0, 9_999);
        self.table.set_counters(piece.id, counter, count);
        self.tell(|| Event::Countered { piece: *piece, counter: counter.clone(), count });
        self.raise_other(|_, source, trigger| {
            matches!(trigger, Trigger::Counters(wanted, at) if source.id == piece.id && wanted == counter && (before + 1..=count).contains(&(*at).into()))
        });
    }
}
