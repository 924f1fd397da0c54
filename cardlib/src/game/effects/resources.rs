//! Resources that text pays, gains, loses and moves.

use super::Context;
use crate::card::text::tree::{Affected, Cards, Portion, Referent, Transfer};
use crate::game::play::Checked;
use crate::game::{Choice, Event, Hands, PieceId, Play, Resources, Seat, Shares, Violation, Yield};

/// One building, or all of a player's.
type Store = (Seat, Option<PieceId>);

impl<R: Resources, H: Hands> Play<'_, R, H> {
    pub(super) fn pay_for_text(
        &mut self,
        owed: u32,
        from: Option<Referent>,
        context: &mut Context,
    ) -> Checked<bool> {
        let seat = context.this.owner;
        let building = match from {
            Some(card) => match self.stores(&Affected::Cards(Cards::The(card)), context, false)?[..] {
                [(owner, building)] if owner == seat => building,
                _ => return Ok(false),
            },
            None => None,
        };
        // An ability must be paid for, so there is nothing to ask first.
        if (context.ability.is_none() || building.is_some()) && !self.resources.holds(seat, building, owed) {
            return Ok(false);
        }
        let named = self.details.pay.take();
        let is_elsewhere = |&(other, share): &(PieceId, u32)| {
            share > 0 && building.is_some_and(|building| building != other)
        };
        self.require(!named.iter().flatten().any(is_elsewhere), || Violation::CannotPayThus)?;
        let shares = named.or(building.map(|building| Shares::from_slice(&[(building, owed)])));
        self.pay(seat, owed, shares.as_ref(), Violation::CannotPay { owed }).map(|()| true)
    }

    fn stores(&mut self, affected: &Affected, context: &mut Context, is_harm: bool) -> Checked<Vec<Store>> {
        Ok(match affected {
            Affected::Players(who) => {
                self.players(*who, context)?.into_iter().map(|seat| (seat, None)).collect()
            }
            Affected::Cards(cards) => {
                let picked = self.in_play_among(cards, context, is_harm)?;
                let buildings =
                    picked.iter().map(|piece| self.table.bearer(piece)).filter(|piece| piece.is_building());
                buildings.map(|building| (building.owner, Some(building.id))).collect()
            }
        })
    }

    pub(super) fn transfer(
        &mut self,
        Transfer { amount, from, to }: &Transfer,
        context: &mut Context,
    ) -> Checked<bool> {
        let counted = if let Portion::Exactly(amount) = amount { self.amount(amount, context) } else { 0 };
        let sources = from.as_ref().map(|from| self.stores(from, context, true)).transpose()?;
        let mut amount = match amount {
            Portion::Exactly(_) => counted.unsigned_abs().into(),
            Portion::All => u32::from(u16::MAX),
            Portion::UpTo(most) => match self.choose(
                context.this.owner,
                (0..=*most).rev().map(Choice::Number).collect(),
                context,
            )? {
                Choice::Number(count) => count.into(),
                Choice::Card(_)
                | Choice::Unplayed(_, _)
                | Choice::Unseen
                | Choice::Player(_)
                | Choice::Space(_)
                | Choice::Yes
                | Choice::No => 0,
            },
        };
        let targets = to.as_ref().map(|to| self.stores(to, context, false)).transpose()?;
        if targets.as_ref().is_some_and(Vec::is_empty) {
            return Ok(false);
        }
        if let Some(sources) = sources {
            amount = sources.into_iter().map(|store| self.take_up_to(store, amount)).sum();
        }
        for (seat, building) in targets.into_iter().flatten().filter(|_| amount > 0) {
            self.gain(seat, building, amount);
            self.tell(|| Event::Gained {
                seat,
                amount,
                onto: building.map(|building| Shares::from_slice(&[(building, amount)])),
            });
        }
        Ok(amount > 0)
    }

    /// Takes what there is, and says how much that was.
    fn take_up_to(&mut self, (seat, building): Store, wanted: u32) -> u32 {
        let amount = if self.resources.holds(seat, building, wanted) {
            wanted
        } else {
            self.ask(|evaluator| evaluator.resources(seat, building))
        };
        if amount > 0 && self.resources.pay(seat, amount, building) {
            self.tell(|| Event::Lost { seat, amount });
        }
        amount
    }

    /// Adds as much as fits, to one building or to any.
    pub(in crate::game) fn gain(&mut self, seat: Seat, building: Option<PieceId>, amount: u32) {
        let caps = self.caps(seat);
        self.gaining(seat, |this| match building {
            None => drop(this.resources.gain(seat, amount, None, &caps)),
            Some(building) => {
                let each = this.table.buildings(seat).zip(&caps).map(|(other, &cap)| {
                    let always = if other.id == building { amount.try_into().unwrap_or(u8::MAX) } else { 0 };
                    Yield { building: other.id, always, efficient: 0, cap }
                });
                this.resources.produce(seat, &each.collect::<Vec<_>>());
            }
        });
    }
}
