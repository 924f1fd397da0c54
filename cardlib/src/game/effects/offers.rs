//! Effects that a player may take or leave: `you may`, and `choose one`.

use super::Context;
use crate::card::text::tree::{Cards, Effect, Filter, Referent, Zone};
use crate::game::choice::Options;
use crate::game::play::Checked;
use crate::game::{Choice, Event, Hands, Play, Resources, Violation};

impl<R: Resources, H: Hands> Play<'_, R, H> {
    /// Whether an effect is not plainly impossible.
    fn is_possible(&mut self, effect: &Effect, context: &Context) -> bool {
        let seat = context.this.owner;
        if let Effect::Pay(owed, _) = effect {
            u32::from(*owed) <= self.resources.most(seat)
        } else if let Effect::RemoveCounters(Some(count), counter, Cards::The(Referent::This)) = effect {
            self.table.counters(context.this.id, counter) >= (*count).into()
        } else if let Effect::Send(None, Cards::Pick(_, Filter { zone: Zone::Hand, nouns: _, tests: _ }), _) =
            effect
        {
            self.hands.held(seat) > 0
        } else {
            self.has_candidates(effect, context)
        }
    }

    /// A payment that a player has chosen to make must be made.
    fn check_paid(&self, effect: &Effect, is_done: bool) -> Checked {
        let Effect::Pay(owed, None) = *effect else { return Ok(()) };
        self.require(is_done, || Violation::CannotPay { owed: owed.into() })
    }

    /// `choose one`. An option that cannot be carried out is no way around the others.
    pub(super) fn run_one_of(&mut self, options: &[Vec<Effect>], context: &mut Context) -> Checked<bool> {
        let mut places = Options::new();
        for (place, option) in (0..).zip(options) {
            if option.first().is_none_or(|first| self.is_possible(first, context)) {
                places.push(Choice::Number(place));
            }
        }
        // If none is possible, the first is tried, so that an ability is refused for its lack of a target.
        if places.is_empty() {
            return self.run(options.first().map_or(&[], Vec::as_slice), context).map(|()| context.is_done);
        }
        let Choice::Number(place) = self.choose(context.this.owner, places, context)? else {
            return Ok(false);
        };
        let Some((first, rest)) = options[usize::from(place)].split_first() else { return Ok(false) };
        self.run(std::slice::from_ref(first), context)?;
        self.check_paid(first, context.is_done)?;
        if context.is_done || !matches!(first, Effect::Pay(_, _)) {
            self.run(rest, context)?;
        }
        Ok(context.is_done)
    }

    /// `you may`. It is not offered if it plainly could not be done.
    pub(super) fn offer(&mut self, effects: &[Effect], context: &mut Context) -> Checked<bool> {
        let (seat, Some((first, rest))) = (context.this.owner, effects.split_first()) else {
            return Ok(false);
        };
        let is_possible = self.is_possible(first, context);
        let options = [Choice::Yes].into_iter().filter(|_| is_possible).chain([Choice::No]).collect();
        let is_taken = self.choose(seat, options, context)? == Choice::Yes;
        self.tell(|| Event::Offered { is_taken });
        if !is_taken {
            return Ok(false);
        }
        self.run_loosely(std::slice::from_ref(first), context)?;
        let is_done = context.is_done;
        self.check_paid(first, is_done)?;
        self.run_loosely(if is_done { rest } else { &[] }, context).map(|()| is_done)
    }
}
