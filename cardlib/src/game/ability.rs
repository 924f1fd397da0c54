//! Using an ability: its conditions, its limit, its cost and its effects.

use std::borrow::Cow;

use super::context::Context;
use super::marks::{Holder, Limited, Marking};
use super::play::Checked;
use super::question::{Details, Occasion};
use super::{Bindings, Choice, Evaluator, Event, Hands, Piece, PieceId, Play, Resources, Seat, Violation};
use crate::card::text::tree::{
    Ability, Activity, Cards, Condition, Effect, Figure, Filter, Limit, Quantity, Zone,
};

impl Ability {
    /// The cards in play among which it first picks one.
    pub fn first_pick(&self) -> Option<&Filter> {
        self.costs.iter().chain(&self.effects).find_map(|effect| match effect.object() {
            (Some(Cards::Pick(Quantity::Random(_), _)), _) => Some(None),
            (Some(Cards::Pick(_, filter)), None) => {
                Some(Some(filter).filter(|filter| filter.zone == Zone::Play))
            }
            (Some(Cards::Pick(_, _)), Some(_)) => Some(None),
            (Some(Cards::The(_) | Cards::Each(_)) | None, _) => {
                matches!(effect, Effect::May(_) | Effect::If(_, _) | Effect::OneOf(_)).then_some(None)
            }
        })?
    }
}

impl<'a> Evaluator<'a> {
    /// The ability printed in this place, if the card may use it now, whatever it costs.
    pub fn check_ability(&self, source: &Piece, place: usize) -> Checked<&'a Ability> {
        let (card, bindings) = (source.id, Bindings::of(source));
        let ability = self
            .rules
            .cards
            .text(source.card)
            .ability(place)
            .ok_or(Violation::NoSuchAbility { card, ability: place })?;
        match ability.when.iter().find(|condition| !self.holds(condition, &bindings)) {
            Some(condition) if *condition == Condition::Efficient => {
                return Err(Violation::NotEfficient(card));
            }
            Some(_) => return Err(Violation::AbilityNotNow { card, ability: place }),
            None => {}
        }
        if let Some(Limit::Times(most, _)) = ability.limit
            && self.table.marked(card, &Marking::Used(source.card, Limited::Ability(place))) >= most.into()
        {
            return Err(Violation::AbilityUsedUp { card, ability: place });
        }
        self.check(Activity::UseAbilities, source, None).map(|()| ability)
    }

    /// An ability's costs, with its price as text has changed it.
    fn costs<'e>(&self, source: &Piece, ability: &'e Ability) -> Cow<'e, [Effect]> {
        if !self.rules.has(Figure::AbilityCost) {
            return Cow::Borrowed(&ability.costs);
        }
        let mut costs = ability.costs.clone();
        match costs
            .iter_mut()
            .find_map(|cost| if let Effect::Pay(price, _) = cost { Some(price) } else { None })
        {
            Some(price) => *price = self.ability_price(source, *price),
            None => costs.insert(0, Effect::Pay(self.ability_price(source, 0), None)),
        }
        Cow::Owned(costs)
    }

    /// Each first target that an ability could have, or just `None` if it picks no card in play.
    pub fn aims(&self, source: &Piece, ability: &Ability) -> Vec<Option<&'a Piece>> {
        let Some(filter) = ability.first_pick() else { return vec![None] };
        self.table
            .pieces
            .iter()
            .filter(|piece| {
                self.fits(filter, piece, &Bindings::of(source)) && self.may_target(source.owner, piece)
            })
            .map(Some)
            .collect()
    }
}

impl<R: Resources, H: Hands> Play<'_, R, H> {
    /// `on` are the cards that the action names for it. Any other choice is asked for.
    pub(super) fn use_ability(
        &mut self,
        seat: Seat,
        card: PieceId,
        place: usize,
        on: &[Choice],
        details: Details,
    ) -> Checked {
        let (source, cards) = (self.own(seat, card)?, self.rules.cards);
        let ability = cards
            .text(source.card)
            .ability(place)
            .ok_or(Violation::NoSuchAbility { card, ability: place })?;
        let allowed = self.ask(|evaluator| evaluator.check_ability(&source, place).map(drop));
        self.insist(allowed)?;
        if let Some(Limit::Times(_, period)) = ability.limit {
            self.table.mark(
                Holder::Card(card),
                Marking::Used(source.card, Limited::Ability(place)),
                1,
                period.into(),
            );
        }
        self.tell(|| Event::Used { piece: source });
        self.choices.begin(self.table, &source, Occasion::Ability);
        let mut context =
            Context { named: on.into(), ability: Some(place), ..Context::of(self.table, &source) };
        let costs = self.ask(|evaluator| evaluator.costs(&source, ability));
        self.with_details(details, &mut context, |this, context| {
            for cost in costs.iter() {
                this.run(std::slice::from_ref(cost), context)?;
                this.require(context.is_done, || match *cost {
                    Effect::Pay(owed, None) => Violation::CannotPay { owed: owed.into() },
                    _ => Violation::CannotPayCost { card, ability: place },
                })?;
            }
            this.run(&ability.effects, context)
        })?;
        // With nothing to pick, a line may say that it is used on its own card.
        context.affected.extend((!context.has_choice).then_some(source));
        let is_affected =
            |choice: &&Choice| context.affected.iter().any(|piece| **choice == Choice::Card(piece.id));
        let stray = context
            .named
            .iter()
            .find(|choice| !is_affected(choice))
            .map(|choice| if let Choice::Card(id) = *choice { Some(id) } else { None });
        let stray = self.choices.end(self.table, &context.affected).err().or(stray);
        self.insist(
            stray
                .map_or(Ok(()), |target| Err(Violation::WrongAbilityTarget { card, ability: place, target })),
        )
    }
}
