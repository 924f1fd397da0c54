//! `Ability N: EFFECT`.

use super::play::Checked;
use super::{Cards, Event, Hands, Piece, PieceId, Play, Resources, Seat, Shares, Table, Violation};
use crate::card::text::{Effect, Stat};

impl Table {
    /// Whether an effect of `source` may be aimed at `target`.
    pub fn is_target(&self, source: &Piece, effect: Effect, target: &Piece) -> bool {
        match effect {
            Effect::Deal { to, .. } => {
                let source = self.bearer(source);

                // Two players' cards in one base are engaged, since one of them is an attacker.
                let engaged = source.base == target.base || source.in_intercept && target.in_intercept;
                target.is(to) && target.owner != source.owner && engaged
            }
            Effect::Repair { on, .. } => target.is(on) && target.owner == source.owner,
            Effect::Boost { .. } => target.id == source.id,
            Effect::Draw(_) => false,
        }
    }
}

impl Effect {
    pub fn needs_target(self) -> bool {
        matches!(self, Self::Deal { .. } | Self::Repair { .. })
    }
}

impl<R: Resources, H: Hands> Play<'_, R, H> {
    pub(super) fn use_ability(
        &mut self,
        seat: Seat,
        card: PieceId,
        ability: usize,
        target: Option<PieceId>,
        draw: Option<&Cards>,
        pay: Option<&Shares>,
    ) -> Checked {
        let source = self.own(seat, card)?;
        let printed = self.rules.cards.text(source.card).ability(ability);
        let (efficient, cost, effect) = printed.ok_or(Violation::NoSuchAbility { card, ability })?;
        let has_it = self.holds(&source, efficient);
        self.require(has_it, || Violation::NotEfficient(card))?;
        let aimed = target.map(|id| self.in_play(id)).transpose()?;
        let allowed =
            aimed.map_or(!effect.needs_target(), |piece| self.table.is_target(&source, effect, &piece));
        self.require(allowed, || Violation::WrongAbilityTarget { card, ability, target })?;
        self.tell(|| Event::Used { piece: source });
        let owed = cost.into();
        self.pay(seat, owed, pay, Violation::CannotPay { owed })?;
        match (effect, aimed) {
            (Effect::Deal { damage, .. }, Some(piece)) => self.wound(piece, source, damage.into(), false),
            (Effect::Repair { energy, .. }, Some(piece)) => self.restore(piece, energy.into()),
            (Effect::Boost { stat, amount }, _) => {
                self.tell(|| Event::Boosted { piece: source, stat, amount });
                self.table.update(card, |piece| {
                    let boost = &mut piece.boost[usize::from(stat == Stat::Speed)];
                    *boost = boost.saturating_add(amount.into());
                });
            }
            _ => {}
        }
        self.draw(seat, if let Effect::Draw(cards) = effect { cards.into() } else { 0 }, draw)
    }
}
