//! Produce, manage, cycle, repair, move and sell.

use smallvec::SmallVec;

use super::play::Checked;
use super::table::remove_one;
use super::{
    Act, Cards, Cycled, Dropped, Event, Fate, Hands, Missing, Piece, PieceId, Play, Resources, Seat, Shares,
    Space, Topic, Violation, Yield,
};
use crate::card::text::Clause;
use crate::card::{CardId, Kind};

/// Cards in one cycle, whatever the hand size.
pub(crate) const CYCLE_LIMIT: u32 = 5;

impl<R: Resources, H: Hands> Play<'_, R, H> {
    pub(super) fn produce(&mut self, seat: Seat) {
        let plain = |building: &Piece| Yield { building: building.id, always: 1, efficient: 0 };
        let mut yields: SmallVec<[Yield; 16]> = self.table.buildings(seat).map(plain).collect();
        self.rules.sentences(self.table, seat, Topic::Production).for_each(|(source, sentence)| {
            if let Clause::Produces(extra) = sentence.says
                && let Some(home) = self.table.home_building(source)
                && let Some(gained) = yields.iter_mut().find(|gained| gained.building == home.id)
            {
                let part = if sentence.efficient { &mut gained.efficient } else { &mut gained.always };
                *part = part.saturating_add(extra);
            }
        });
        self.resources.produce(seat, &yields, self.rules.cap());
        self.tell(|| Event::Produced {
            seat,
            amount: yields.iter().map(|gained| u32::from(gained.always)).sum(),
        });
    }

    pub(super) fn manage(&mut self, seat: Seat, drop: &[Dropped], pay: Option<&Shares>) -> Checked {
        let in_play =
            || drop.iter().filter_map(|card| if let Dropped::InPlay(id) = card { Some(*id) } else { None });
        Self::check_distinct(in_play())?;
        for &dropped in drop {
            match dropped {
                Dropped::OnDeck(card) if remove_one(&mut self.table.player_mut(seat).on_deck, card) => {}
                Dropped::OnDeck(card) => return Err(Violation::NothingToDrop(card)),
                Dropped::InPlay(id) => {
                    let owes = self.upkeep(&self.own(seat, id)?) > 0;
                    self.require(owes, || Violation::OwesNothing(id))?;
                }
            }
        }
        let mut owed = self.table.player(seat).on_deck.len() as u32;
        for at in 0..self.table.pieces.len() {
            let piece = &self.table.pieces[at];
            if piece.printed.bears_on(Topic::Upkeep)
                && piece.owner == seat
                && !in_play().any(|id| id == piece.id)
            {
                owed = owed.saturating_add(self.upkeep(&{ *piece }));
            }
        }
        self.tell(|| Event::Managed { seat, bill: owed });
        self.pay(seat, owed, pay, Violation::CannotManage { owed })?;
        for &dropped in drop {
            match dropped {
                Dropped::OnDeck(card) => {
                    self.tell(|| Event::DroppedFromDeck { seat, card });
                    self.hands.recycle(seat, &[card], false);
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
            self.hands.recycle_unseen(seat, count.min(held));
        } else {
            self.take_from_hand(seat, cards)?;
            self.hands.recycle(seat, cards, false);
        }
        self.tell(|| Event::Cycled { seat, count, cards: cards.into() });
        self.refill(seat, draw)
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
        let stray = cards.iter().find(|&&card| self.rules.cards[card].kind != Kind::Unit);
        stray.map_or(Ok(()), |&card| Err(Missing { card, beneath: false }))
    }

    pub(super) fn refill(&mut self, seat: Seat, named: Option<&Cards>) -> Checked {
        self.draw(seat, self.rules.house.hand_size.saturating_sub(self.hands.held(seat)), named)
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
            self.tell(|| Event::Drew { seat, count, cards: named.cloned() });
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
        self.pay(seat, 1, pay, Violation::CannotPay { owed: 1 })?;
        self.restore(piece, self.rules.house.repair_amount.try_into().unwrap_or(i16::MAX));
        Ok(())
    }

    pub(super) fn restore(&mut self, piece: Piece, up_to: i16) {
        let energy = up_to.min(piece.wounds.max(0));
        self.tell(|| Event::Repaired { piece, energy });
        self.table.update(piece.id, |piece| piece.wounds -= energy);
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
        let value = u32::from(self.rules.cards[piece.card].cost / 2);
        let shares = gain.map_or(&[][..], |shares| &shares[..]);
        let taken = shares.iter().fold(0, |sum, &(_, share)| share.saturating_add(sum));
        self.require(taken <= value, || Violation::GainTooMuch { value, taken })?;
        self.leave(&[card], Fate::Sold);
        for &(building, share) in shares {
            let is_own = self.table.buildings(seat).any(|own| own.id == building);
            self.require(is_own || share == 0, || Violation::GainElsewhere(building))?;
            let fits = share == 0 || self.resources.gain(seat, share, Some(building), self.rules.cap());
            self.require(fits, || Violation::GainOverCap)?;
        }
        if gain.is_none() && value > 0 {
            self.resources.gain(seat, value, None, self.rules.cap());
        }
        self.tell(|| Event::Gained {
            seat,
            amount: if gain.is_some() { taken } else { value },
            onto: gain.cloned(),
        });
        Ok(())
    }
}
