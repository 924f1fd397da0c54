//! Triggers: noticing what sets them off, the queue in which they wait, and running them.

use std::sync::Arc;

use super::context::Context;
use super::marks::{Expiry, Holder, Limited, Marking};
use super::play::Checked;
use super::question::Occasion;
use super::unfinished::{Struck, Waiting};
use super::{Event, Hands, Piece, Play, Resources, Seat, Violation};
use crate::card::text::footprint::Topics;
use crate::card::text::tree::*;
use crate::card::text::{Passive, each_passive};
use crate::input::limits::TRIGGERS;

impl<R: Resources, H: Hands> Play<'_, R, H> {
    /// The triggers in play that `waits_for` gives a context, and whose conditions hold.
    fn set_off(
        &mut self,
        unplayed: Option<&Piece>,
        waits_for: impl Fn(&super::Evaluator<'_>, &Piece, &Trigger) -> Option<Context>,
    ) -> Vec<(Arc<Triggered>, Context)> {
        self.ask(|evaluator| {
            let mut found = Vec::new();
            let mut look = |source: &Piece, passive: Passive<'_>| {
                let Passive::Triggered(triggered) = passive else { return };
                let Some(context) = waits_for(&evaluator, source, &triggered.trigger) else { return };
                let is_purchase = matches!(triggered.trigger, Trigger::Card(_, Occurrence::Bought | Occurrence::Arrives, _));
                let evaluator = if is_purchase { evaluator.before_payment() } else { evaluator };
                if evaluator.all_hold(&triggered.when, &context.bindings()) {
                    found.push((triggered.clone(), context));
                }
            };
            evaluator.each_passive(Topics::TRIGGERS, &mut look);
            // Out of play, a card's text is only about itself.
            if let Some(source) = unplayed {
                each_passive(&evaluator.rules.cards.text(source.card).clauses, &mut |_| true, &mut |passive| {
                    if matches!(passive, Passive::Triggered(own) if matches!(own.trigger, Trigger::Card(Cards::The(Referent::This), _, _))) {
                        look(source, passive);
                    }
                });
            }
            found
        })
    }

    fn enqueue(&mut self, found: Vec<(Arc<Triggered>, Context)>) {
        let room = (TRIGGERS as usize * 10).saturating_sub(self.queue.fresh.len());
        self.queue.fresh.extend(
            found.into_iter().take(room).map(|(triggered, context)| Waiting::Trigger(triggered, context)),
        );
    }

    fn occurred(
        &mut self,
        occurrence: Occurrence,
        subject: &Piece,
        other: Option<&Piece>,
        damage: i16,
    ) -> Vec<(Arc<Triggered>, Context)> {
        // A card in hand or on deck is described as a card like any other.
        let described = Piece { is_offered: !subject.is_placed(), ..*subject };
        self.set_off(Some(subject).filter(|subject| !subject.is_placed()), |evaluator, source, trigger| {
            let Trigger::Card(cards, wanted, second) = trigger else { return None };
            if *wanted != occurrence {
                return None;
            }
            let player =
                matches!(occurrence, Occurrence::Enters | Occurrence::ForceEnters).then_some(subject.base);
            let context = Context {
                subject: Some(*subject),
                other: other.copied(),
                damage,
                player,
                ..Context::of(evaluator.table, source)
            };
            let bindings = context.bindings();
            // An attachment takes part in its host's clashes.
            let is_clash = matches!(occurrence, Occurrence::BeginsClash | Occurrence::EndsClash);
            let is_borne = is_clash
                && *cards == Cards::The(Referent::This)
                && evaluator.table.bearer(source).id == subject.id;
            let is_second = |second| other.is_some_and(|other| evaluator.includes(second, other, &bindings));
            ((is_borne || evaluator.includes(cards, &described, &bindings))
                && second.as_ref().is_none_or(is_second))
            .then_some(context)
        })
    }

    /// Something has happened to a card.
    #[inline]
    pub(super) fn raise(&mut self, occurrence: Occurrence, subject: &Piece) {
        self.raise_with(occurrence, subject, None, 0);
    }

    #[inline]
    pub(super) fn raise_with(
        &mut self,
        occurrence: Occurrence,
        subject: &Piece,
        other: Option<&Piece>,
        damage: i16,
    ) {
        if self.rules.has(Topics::TRIGGERS) {
            let mut found = self.occurred(occurrence, subject, other, damage);
            found.retain(|(triggered, _)| occurrence != Occurrence::Destroys || !triggered.grants_a_shot());
            self.enqueue(found);
        }
    }

    /// A card has taken another's energy to 0. Only a further shot is granted before that one is destroyed.
    pub(super) fn raise_felled(&mut self, by: &Piece, piece: &Piece) {
        let mut found = self.occurred(Occurrence::Destroys, by, Some(piece), 0);
        found.retain(|(triggered, _)| triggered.grants_a_shot());
        self.enqueue(found);
    }

    /// Something has happened that is no card's event. `is_it` is given each trigger, and the card that has it.
    pub(super) fn raise_other(&mut self, is_it: impl Fn(&super::Evaluator<'_>, &Piece, &Trigger) -> bool) {
        if self.rules.has(Topics::TRIGGERS) {
            let found = self.set_off(None, |evaluator, source, trigger| {
                is_it(evaluator, source, trigger).then(|| Context::of(evaluator.table, source))
            });
            self.enqueue(found);
        }
    }

    pub(super) fn raise_moment(&mut self, moment: Moment) {
        let Some(active) = self.table.turn.active else { return };
        self.raise_other(|evaluator, source, trigger| {
            matches!(*trigger, Trigger::Time(wanted, whose) if wanted == moment && evaluator.includes_player(whose, active, &super::Bindings::of(source)))
        });
    }

    /// Does something that may add resources, and notices the cards that become Efficient by it.
    pub(super) fn gaining<T>(&mut self, seat: Seat, gain: impl FnOnce(&mut Self) -> T) -> T {
        if !self.rules.has(Topics::TRIGGERS) {
            return gain(self);
        }
        let waiting = self.set_off(None, |evaluator, source, trigger| {
            let is_theirs = || evaluator.table.home_building(source).is_some_and(|home| home.owner == seat);
            (*trigger == Trigger::BecomesEfficient && is_theirs() && !evaluator.is_efficient(source))
                .then(|| Context::of(evaluator.table, source))
        });
        let gained = gain(self);
        let risen = self.ask(|evaluator| {
            waiting.into_iter().filter(|(_, context)| evaluator.is_efficient(&context.this)).collect()
        });
        self.enqueue(risen);
        gained
    }

    /// Runs, at once, the text that takes the place of a card's destruction. Says whether any did.
    pub(super) fn replace_destruction(&mut self, piece: &Piece) -> Checked<bool> {
        for (triggered, context) in self.occurred(Occurrence::WouldBeDestroyed, piece, None, 0) {
            if self.queue.run < TRIGGERS && self.run_trigger(&triggered, context)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Runs, at once, the text that waits for damage to be about to be dealt, until some of it redirects that.
    pub(super) fn redirect(&mut self, piece: &Piece, by: &Piece, dealt: i16) -> Checked<Struck> {
        self.struck = Some(Struck::Target);
        for (triggered, context) in self.occurred(Occurrence::WouldBeDamaged, piece, Some(by), dealt) {
            if self.queue.run < TRIGGERS && self.struck == Some(Struck::Target) {
                self.run_trigger(&triggered, context)?;
            }
        }
        Ok(self.struck.take().unwrap_or(Struck::Target))
    }

    /// Destroys what has no energy left, and then runs every trigger, with those that they set off.
    #[inline]
    pub fn conclude(&mut self) -> Checked {
        self.settle()?;
        if !self.queue.is_empty() {
            self.run_queue()?;
        }
        self.recycle_fallen();
        self.forget_departures();
        Ok(())
    }

    #[inline(never)]
    fn run_queue(&mut self) -> Checked {
        while !self.queue.is_empty() {
            let (seats, active) = (self.table.players.len(), self.table.turn.active.map_or(0, Seat::index));
            let rank = |waiting: &Waiting| {
                ((waiting.source().owner.index() + seats - active) % seats, waiting.source().id)
            };
            self.queue.fresh.sort_by_key(rank);
            self.queue.waiting.extend(self.queue.fresh.drain(..));
            let next = self
                .queue
                .waiting
                .pop_front()
                .filter(|_| self.queue.run < TRIGGERS && self.table.outcome.is_none());
            match next {
                None => self.queue.waiting.clear(),
                Some(waiting) if self.table.player(waiting.source().owner).out => {}
                Some(Waiting::Trigger(triggered, context)) => drop(self.run_trigger(&triggered, context)?),
                Some(Waiting::Later(effects, context)) => drop(self.run_effects(&effects, context)?),
            }
            self.settle()?;
        }
        Ok(())
    }

    /// Says whether anything came of it.
    fn run_trigger(&mut self, triggered: &Arc<Triggered>, context: Context) -> Checked<bool> {
        let (source, used) =
            (context.this, Marking::Used(context.this.card, Limited::Trigger(triggered.clone())));
        let (most, period) = match triggered.limit {
            Some(Limit::Times(times, period)) => (times.into(), Some(period)),
            Some(Limit::First(period)) => (1, Some(period)),
            None => (i32::MAX, None),
        };
        let is_outside =
            triggered.limit == Some(Limit::First(Period::Clash)) && self.table.turn.clash.is_none();
        if is_outside || period.is_some() && self.table.marked(source.id, &used) >= most {
            return Ok(false);
        }
        // The use is counted before the effect runs, since that may take the card out of play.
        let count = |this: &mut Self, uses| {
            period.into_iter().for_each(|period| {
                this.table.mark(Holder::Card(source.id), used.clone(), uses, period.into())
            })
        };
        count(self, 1);
        let has_happened = self.run_effects(&triggered.effects, context)?;
        if !has_happened && matches!(triggered.limit, Some(Limit::Times(_, _))) {
            count(self, -1);
            self.table.marks.retain(|mark| mark.count != 0 || mark.what != used);
        }
        Ok(has_happened)
    }

    fn run_effects(&mut self, effects: &[Effect], mut context: Context) -> Checked<bool> {
        self.queue.run += 1;
        let (source, is_optional) =
            (context.this, Effect::flattened(effects).iter().any(|effect| matches!(effect, Effect::May(_))));
        self.tell(|| Event::Triggered { piece: source });
        let details = self.choices.begin(self.table, &source, Occasion::Trigger { is_optional });
        self.with_details(details, &mut context, |this, context| this.run(effects, context))?;
        context.affected.extend((!context.has_choice).then_some(context.this));
        self.choices.end(self.table, &context.affected).map_err(|_| Violation::NoSuchTrigger(source.card))?;
        self.tell(|| Event::TriggerEnded);
        Ok(context.has_happened)
    }

    /// Ends the marks that last until now, after the effects that waited for it.
    pub(super) fn expire(&mut self, has_ended: impl Fn(Expiry) -> bool) -> Checked {
        if self.table.marks.is_empty() {
            return Ok(());
        }
        for mark in self
            .table
            .marks
            .extract_if(.., |mark| has_ended(mark.expiry) && matches!(mark.what, Marking::Later(_, _)))
        {
            if let Marking::Later(effects, context) = mark.what {
                let times = mark.count.clamp(0, TRIGGERS as i32) as usize;
                self.queue.fresh.extend(std::iter::repeat_n(Waiting::Later(effects, *context), times));
            }
        }
        self.conclude()?;
        self.table.marks.retain(|mark| !has_ended(mark.expiry));
        self.conclude()
    }
}
