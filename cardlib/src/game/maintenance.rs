//! Produce, manage, cycle, repair, move and sell.

use super::play::Checked;
use super::table::remove_one;
use super::{
    Act, Cards, Cycled, Dropped, Event, Fate, Hands, Holder, Marking, Missing, Piece, PieceId, Play,
    Resources, Seat, Shares, Space, Violation,
};
use crate::card::text::tree::{Activity, Figure, Zone};
use crate::card::{CardId, Kind};

/// Cards in one cycle, whatever the hand size.
pub(crate) const CYCLE_LIMIT: u32 = 5;

impl<R: Resources, H: Hands> Play<'_, R, H> {
    pub(super) fn produce(&mut self, seat: Seat) {
        let yields = self.ask(|evaluator| evaluator.yields(seat));
        if self.events.is_some() {
            // Extra production from Efficient text gets no event, since asking about it would branch the judge's search.
            let told: Vec<_> = self
                .table
                .buildings(seat)
                .zip(&yields)
                .filter(|(_, gained)| gained.always != 1 && gained.efficient == 0)
                .map(|(building, _)| *building)
                .collect();
            told.iter().for_each(|building| {
                self.tell_terms(Figure::Production, building, |evaluator, building| {
                    evaluator.terms(Figure::Production, building, None)
                })
            });
        }
        self.gaining(seat, |this| this.resources.produce(seat, &yields));
        self.tell(|| Event::Produced {
            seat,
            amount: yields.iter().map(|gained| u32::from(gained.always)).sum(),
        });
    }

    pub(super) fn manage(&mut self, seat: Seat, drop: &[Dropped], pay: Option<&Shares>) -> Checked {
        Self::check_distinct(
            drop.iter().filter_map(|card| if let Dropped::InPlay(id) = card { Some(*id) } else { None }),
        )?;
        let mut dues = self.ask(|evaluator| evaluator.dues(seat));
        for &dropped in drop {
            match dropped {
                Dropped::OnDeck(card) if remove_one(&mut self.table.player_mut(seat).on_deck, card) => {}
                Dropped::OnDeck(card) => return Err(Violation::NothingToDrop(card)),
                Dropped::InPlay(id) => _ = self.own(seat, id)?,
            }
            match (dues.iter().position(|&(card, _)| card == dropped), dropped) {
                (Some(at), _) => _ = dues.remove(at),
                (None, Dropped::InPlay(id)) => self.require(false, || Violation::OwesNothing(id))?,
                (None, Dropped::OnDeck(card)) => {
                    self.require(false, || Violation::OwesNothingOnDeck(card))?
                }
            }
        }
        let owed = self.ask(|evaluator| evaluator.bill(seat, &dues));
        self.tell(|| Event::Managed { seat, bill: owed });
        self.pay(seat, owed, pay, Violation::CannotManage { owed })?;
        for &dropped in drop {
            match dropped {
                Dropped::OnDeck(card) => {
                    self.tell(|| Event::DroppedFromDeck { seat, card });
                    self.recycle_named(seat, &[card], Zone::OnDeck);
                }
                Dropped::InPlay(id) => self.leave(&[id], Fate::Dropped),
            }
        }
        Ok(())
    }

    pub(super) fn cycle(&mut self, seat: Seat, cycled: &Cycled, draw: Option<&Cards>) -> Checked {
        let (count, cards) = match cycled {
            Cycled::Named(cards) => (cards.len() as u32, &cards[..]),
            Cycled::Unseen(count) => (*count, &[][..]),
        };
        self.require(count <= CYCLE_LIMIT, || Violation::CycleTooMany(count))?;
        if cards.is_empty() {
            let held = self.hands.held(seat);
            self.require(count <= held, || Violation::HandTooSmall { held })?;
            self.recycle_unseen(seat, count.min(held))?;
        } else {
            self.take_from_hand(seat, cards)?;
            self.recycle_named(seat, cards, Zone::Hand);
        }
        self.tell(|| Event::Cycled { seat, count, cards: cards.into() });
        self.refill(seat, draw)
    }

    fn recycle_named(&mut self, seat: Seat, cards: &[CardId], from: Zone) {
        self.hands.recycle(seat, cards, false);
        cards.iter().for_each(|&card| self.raise_recycled(seat, card, from));
    }

    pub(super) fn take_from_hand(&mut self, seat: Seat, cards: &[CardId]) -> Checked {
        let held = self.hands.held(seat);
        self.require(cards.len() <= held as usize, || Violation::HandTooSmall { held })?;
        for &card in cards {
            if let Err(missing) = self.of_unit_deck(&[card]).and_then(|()| self.hands.take(seat, card)) {
                self.require(false, || Violation::NotInHand(missing))?;
            }
        }
        Ok(())
    }

    /// With no deck list any card may turn up, but only in the deck of its kind.
    fn of_unit_deck(&self, cards: &[CardId]) -> Result<(), Missing> {
        let stray = cards
            .iter()
            .find(|&&card| self.rules.cards[card].kind != Kind::Unit || self.rules.cards.is_token(card));
        stray.map_or(Ok(()), |&card| Err(Missing { card, beneath: false }))
    }

    pub(super) fn refill(&mut self, seat: Seat, named: Option<&Cards>) -> Checked {
        let size = self.ask(|evaluator| evaluator.hand_size(seat));
        self.draw(seat, size.saturating_sub(self.hands.held(seat)), named)
    }

    /// A deck that runs out gives what it has.
    pub(super) fn draw(&mut self, seat: Seat, wanted: u32, named: Option<&Cards>) -> Checked {
        let left = self.hands.left(seat);
        let (due, count) = (wanted.min(left), named.map_or(wanted.min(left), |cards| cards.len() as u32));
        self.require(count == due, || Violation::WrongDraw { due, named: count })?;
        if count > 0 {
            let named_cards = named.map(|cards| &cards[..]);
            let possible = self.of_unit_deck(named_cards.unwrap_or_default());
            if let Err(missing) = possible.and_then(|()| self.hands.draw(seat, count.min(left), named_cards))
            {
                self.require(false, || Violation::CannotDraw(missing))?;
            }
            let cards =
                self.events.as_ref().and_then(|_| named.cloned().or_else(|| self.hands.drawn(seat, count)));
            self.tell(|| Event::Drew { seat, count, cards });
        }
        Ok(())
    }

    pub(super) fn repair(&mut self, seat: Seat, card: PieceId, pay: Option<&Shares>) -> Checked {
        let piece = self.own(seat, card)?;
        if piece.is_attached() {
            return Err(Violation::RepairAttachment(card));
        }
        if let Some(attacker) = self.table.attacker_in(piece.base) {
            self.require(false, || Violation::RepairEngaged { card, attacker: attacker.id })?;
        }
        self.check_text(Activity::BeRepaired, &piece)?;
        for figure in [Figure::RepairPrice, Figure::RepairAmount] {
            self.tell_terms(figure, &piece, |evaluator, piece| evaluator.terms(figure, piece, None));
        }
        let (owed, energy, first) = self.ask(|evaluator| {
            let terms = evaluator.terms(Figure::RepairPrice, &piece, None);
            // Where several cards each change `the first repair`, one repair uses up only one of them.
            let first = terms
                .iter()
                .find_map(|term| Some((term.source.id, term.adjustment?.clone(), term.adjustment?.first?)));
            (evaluator.repair_price(&piece), evaluator.repair_amount(&piece), first)
        });
        if let Some((source, adjustment, period)) = first {
            self.table.mark(Holder::Card(source), Marking::Applied(adjustment.into()), 1, period.into());
        }
        self.pay(seat, owed, pay, Violation::CannotPay { owed })?;
        self.restore(piece, energy);
        Ok(())
    }

    pub(super) fn move_defender(&mut self, seat: Seat, id: PieceId, to: Space) -> Checked {
        let unit = Some(self.own(seat, id)?).filter(Piece::is_unit).ok_or(Violation::NotADefender(id))?;
        self.require(unit.is_defender(), || Violation::NotADefender(id))?;
        self.require(unit.act == Act::Ready, || Violation::MovedAlready(id))?;
        self.walk(unit, to)
    }

    pub(super) fn sell(&mut self, seat: Seat, card: PieceId, gain: Option<&Shares>) -> Checked {
        let piece = self.own(seat, card)?;
        self.require(!piece.is_attached(), || Violation::SellAttachment(card))?;
        let may_sell = self.rules.house.sell_engaged || self.table.attacker_in(piece.base).is_none();
        self.require(may_sell, || Violation::SellEngaged(card))?;
        self.check_text(Activity::BeSold, &piece)?;
        self.tell_terms(Figure::SaleValue, &piece, |evaluator, piece| {
            evaluator.terms(Figure::SaleValue, piece, None)
        });
        let value = self.ask(|evaluator| evaluator.sale_value(&piece));
        let shares = gain.map_or(&[][..], |shares| &shares[..]);
        let taken = shares.iter().fold(0, |sum, &(_, share)| share.saturating_add(sum));
        self.require(taken <= value, || Violation::GainTooMuch { value, taken })?;
        self.leave(&[card], Fate::Sold);
        let (caps, before) =
            (self.caps(seat), self.events.as_ref().and_then(|_| self.resources.piles(seat).cloned()));
        self.gaining(seat, |this| {
            for &(building, share) in shares {
                let is_own = this.table.buildings(seat).any(|own| own.id == building);
                this.require(is_own || share == 0, || Violation::GainElsewhere(building))?;
                let fits = share == 0 || this.resources.gain(seat, share, Some(building), &caps);
                this.require(fits, || Violation::GainOverCap)?;
            }
            if gain.is_none() && value > 0 {
                this.resources.gain(seat, value, None, &caps);
            }
            Ok(())
        })?;
        let onto = gain.cloned().or_else(|| Some(self.resources.piles(seat)?.more_than(&before?)));
        self.tell(|| Event::Gained { seat, amount: if gain.is_some() { taken } else { value }, onto });
        Ok(())
    }
}
