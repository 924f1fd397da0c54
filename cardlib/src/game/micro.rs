//! The micro options but for clash and cycle: buy, on deck and maneuver.

use super::play::Checked;
use super::table::remove_one;
use super::{
    Arrival, Cards, Event, Hands, Piece, PieceId, Play, Resources, Role, Rules, Seat, Shares, Space, Table,
    Violation,
};
use crate::card::{CardId, Kind, Tier};

impl Rules<'_> {
    /// The grants of a player's cards in their own base, each with its card.
    pub fn grants<'a>(&'a self, table: &'a Table, seat: Seat) -> impl Iterator<Item = (&'a Piece, Tier)> {
        let at_home = table.owned_by(seat).filter(move |piece| table.bearer(piece).base == seat);
        at_home.flat_map(|piece| self.cards[piece.card].grants.iter().map(move |&grant| (piece, grant)))
    }

    /// Every check on a purchase but its place and price.
    pub fn check_offer(&self, table: &Table, seat: Seat, id: CardId) -> Checked {
        let (card, player) = (&self.cards[id], table.player(seat));
        if card.kind == Kind::Building {
            let in_deck = match self.copies(seat, id) {
                Some(copies) => player.built.iter().filter(|&&built| built == id).count() < copies as usize,
                None => player.built.len() < self.house.building_deck as usize,
            };
            if !in_deck {
                return Err(Violation::NotInBuildingDeck(id));
            }
        } else if !player.on_deck.contains(&id) {
            return Err(Violation::NotOnDeck(id));
        }
        if let Some(tier) = card.tier.filter(|tier| tier.number > 0)
            && !self.grants(table, seat).any(|(_, grant)| grant.covers(tier, self.house.grants_cover_lower))
        {
            return Err(Violation::NoGrant(id));
        }
        self.unique_rival(table, seat, id).map_or(Ok(()), |rival| Err(Violation::SecondUnique(rival.id)))
    }

    /// The card in play that keeps this player from having another of its name.
    pub fn unique_rival<'a>(&self, table: &'a Table, seat: Seat, card: CardId) -> Option<&'a Piece> {
        let is_rival =
            |piece: &&Piece| piece.card == card && (piece.owner == seat || self.house.unique_on_table);
        self.cards.text(card).is_unique().then(|| table.pieces.iter().find(is_rival)).flatten()
    }

    pub fn check_arrival(&self, table: &Table, seat: Seat, card: CardId, to: Arrival) -> Checked {
        let text = self.cards.text(card);
        match to {
            Arrival::At(_) if text.is_attachment() => Err(Violation::NeedsHost(card)),
            Arrival::At(space) => {
                let fits = match (self.cards[card].kind, table.building_at(seat, space)) {
                    (Kind::Building, there) => there.is_none(),
                    (_, there) => {
                        there.is_some_and(|building| self.cards[building.card].receives(&self.cards[card]))
                    }
                };
                if fits { Ok(()) } else { Err(Violation::WrongPlace { card, space }) }
            }
            Arrival::On(_) if !text.is_attachment() => Err(Violation::NotAnAttachment(card)),
            Arrival::On(host) => {
                let piece = table.piece(host).ok_or(Violation::NotInPlay(host))?;
                let of_kind =
                    [Kind::Unit, Kind::Building].iter().any(|&k| piece.is(Some(k)) && text.attaches_to(k));
                let fits = of_kind && piece.owner == seat && piece.base == seat;
                if fits { Ok(()) } else { Err(Violation::WrongHost { card, host }) }
            }
        }
    }

    /// Everywhere that this card could arrive.
    pub fn arrivals<'a>(
        &'a self,
        table: &'a Table,
        seat: Seat,
        card: CardId,
    ) -> impl Iterator<Item = Arrival> + 'a {
        let spaces = (0..=table.border(seat, super::Side::Right).0).map(|space| Arrival::At(Space(space)));
        let hosts = table.owned_by(seat).map(|host| Arrival::On(host.id));
        spaces.chain(hosts).filter(move |&to| self.check_arrival(table, seat, card, to).is_ok())
    }
}

impl<R: Resources, H: Hands> Play<'_, R, H> {
    pub(super) fn buy(&mut self, seat: Seat, card: CardId, to: Arrival, pay: Option<&Shares>) -> Checked {
        if let Err(violation) = self.rules.check_offer(self.table, seat, card) {
            self.require(false, || violation)?;
        }
        if let Arrival::At(space) = to {
            self.check_space(seat, space)?;
        }
        let is_building = self.rules.cards[card].kind == Kind::Building;
        match self.rules.check_arrival(self.table, seat, card, to) {
            Err(misplaced @ Violation::WrongPlace { .. }) if !is_building => {
                self.require(false, || misplaced)?
            }
            checked => checked?,
        }
        let owed = self.cost(seat, card);
        self.pay(seat, owed, pay, Violation::CannotPay { owed })?;
        remove_one(&mut self.table.player_mut(seat).on_deck, card);
        let (role, space) = match to {
            Arrival::On(host) => (Role::Attached(host), Space(0)),
            Arrival::At(space) if !is_building => (Role::Unit, space),
            Arrival::At(space) => {
                let side = self.table.side(seat, space);
                (Role::Building, side.map_or(space, |side| self.table.extend_row(seat, side)))
            }
        };
        let piece = self.table.add(self.rules, seat, card, role, space);
        if piece.is_building() {
            self.resources.open(seat, piece.id);
        }
        self.tell(|| Event::Bought { piece });
        Ok(())
    }

    pub(super) fn put_on_deck(&mut self, seat: Seat, cards: &Cards, draw: Option<&Cards>) -> Checked {
        self.take_from_hand(seat, cards)?;
        cards.iter().for_each(|&card| self.table.put_on_deck(seat, card));
        self.tell(|| Event::PutOnDeck { seat, cards: cards.clone() });
        self.draw(seat, cards.len() as u32, draw)
    }

    pub(super) fn maneuver(&mut self, seat: Seat, units: &[PieceId], to: Seat) -> Checked {
        if to == seat || self.table.player(to).out {
            return Err(Violation::WrongBanner(to));
        }
        Self::check_distinct(units.iter().copied())?;
        for &id in units {
            let piece = self.own(seat, id)?;
            self.require(self.table.is_on_own_border(&piece), || Violation::NotOnBorder(id))?;
            self.tell(|| Event::Bannered { piece, to });
            self.table.update(id, |unit| unit.banner = Some(to));
        }
        Ok(())
    }
}
