//! The micro options but for clash and cycle: buy, on deck and maneuver.

use super::play::Checked;
use super::table::remove_one;
use super::{
    Arrival, Bindings, Cards, Did, Evaluator, Event, Expiry, Hands, Happened, Holder, Marking, Piece,
    PieceId, Play, Resources, Role, Rules, Seat, Shares, Space, Table, Violation,
};
use crate::card::text::footprint::Topics;
use crate::card::text::tree::{Activity, Figure, Licence, Occurrence, Zone};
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
    #[inline]
    pub fn unique_rival<'a>(&self, table: &'a Table, seat: Seat, card: CardId) -> Option<&'a Piece> {
        let is_rival =
            |piece: &&Piece| piece.card == card && (piece.owner == seat || self.house.unique_on_table);
        self.cards.text(card).is_unique().then(|| table.pieces.iter().find(is_rival)).flatten()
    }
}

impl<'a> Evaluator<'a> {
    /// Whether an Attach card of this player's may lie on a card.
    fn is_host(&self, offered: &Piece, host: &Piece) -> bool {
        let mut hosts = self.rules.cards.text(offered.card).hosts();
        (host.owner != offered.owner || host.base == offered.owner)
            && !host.is_attached()
            && hosts.any(|filter| self.fits(filter, host, &Bindings::of(offered)))
            && self.may(Activity::HaveAttachments, host)
    }

    fn is_place(&self, seat: Seat, card: CardId, space: Space) -> bool {
        self.has_room(self.table.building_at(seat, space).map(|building| building.card), card)
    }

    /// Whether a card may arrive in a space that has this building, or none.
    fn has_room(&self, there: Option<CardId>, card: CardId) -> bool {
        let cards = self.rules.cards;
        match (cards[card].kind, there) {
            (Kind::Building, there) => there.is_none(),
            (_, there) => there.is_some_and(|building| cards[building].receives(&cards[card])),
        }
    }

    pub fn check_arrival(&self, seat: Seat, card: CardId, to: Arrival) -> Checked {
        let is_attachment = self.rules.cards.text(card).is_attachment();
        match to {
            Arrival::At(_) if is_attachment => Err(Violation::NeedsHost(card)),
            Arrival::At(space) if self.is_place(seat, card, space) => Ok(()),
            Arrival::At(space) => Err(Violation::WrongPlace { card, space }),
            Arrival::On(_) if !is_attachment => Err(Violation::NotAnAttachment(card)),
            Arrival::On(host) => {
                let piece = self.table.piece(host).ok_or(Violation::NotInPlay(host))?;
                let fits = self.is_host(&Piece::offered(self.rules, seat, card), piece);
                if fits { Ok(()) } else { Err(Violation::WrongHost { card, host }) }
            }
        }
    }

    /// Everywhere that this card could arrive.
    pub fn arrivals(&self, seat: Seat, card: CardId) -> smallvec::SmallVec<[Arrival; 16]> {
        if self.rules.cards.text(card).is_attachment() {
            let offered = Piece::offered(self.rules, seat, card);
            return self
                .table
                .pieces
                .iter()
                .filter(|host| self.is_host(&offered, host))
                .map(|host| Arrival::On(host.id))
                .collect();
        }
        let mut row =
            smallvec::SmallVec::<[_; 24]>::from_elem(None, usize::from(self.table.player(seat).width) + 2);
        for building in self.table.buildings(seat) {
            row.get_mut(usize::from(building.space.0))
                .into_iter()
                .for_each(|space| *space = Some(building.card));
        }
        (0..=u16::MAX)
            .zip(&row[..])
            .filter(|&(_, &there)| self.has_room(there, card))
            .map(|(space, _)| Arrival::At(Space(space)))
            .collect()
    }

    /// Whether a unit stands where it may be given a banner, and text lets it take one.
    pub fn check_maneuver(&self, unit: &Piece) -> Checked {
        let is_licensed = || unit.is_defender() && self.is_licensed(unit, &Licence::ManeuverAnywhere);
        if !self.table.is_on_own_border(unit) && !is_licensed() {
            return Err(Violation::NotOnBorder(unit.id));
        }
        [Activity::Maneuver, Activity::Attack]
            .into_iter()
            .try_for_each(|activity| self.check(activity, unit, None))
    }
}

impl<R: Resources, H: Hands> Play<'_, R, H> {
    pub(super) fn buy(&mut self, seat: Seat, card: CardId, to: Arrival, pay: Option<&Shares>) -> Checked {
        self.insist(self.rules.check_offer(self.table, seat, card))?;
        if let Arrival::At(space) = to {
            self.check_space(seat, space)?;
        }
        let offered = Piece::offered(self.rules, seat, card);
        match self.ask(|evaluator| evaluator.check_arrival(seat, card, to)) {
            Err(misplaced @ Violation::WrongPlace { .. }) if !offered.is_building() => {
                self.require(false, || misplaced)?
            }
            Err(misplaced @ (Violation::NotAnAttachment(_) | Violation::WrongHost { .. })) if matches!(to, Arrival::On(host) if self.table.piece(host).is_some_and(|host| !host.is_attached())) =>
            {
                self.require(false, || misplaced)?;
            }
            checked => checked?,
        }
        self.check_text(Activity::BeBought, &offered)?;
        self.tell_terms(Figure::Cost, &offered, |evaluator, offered| evaluator.cost_terms(offered));
        let owed = self.ask(|evaluator| evaluator.cost(seat, card));
        self.note_efficient(seat);
        self.use_up_discounts(&offered);
        self.pay(seat, owed, pay, Violation::CannotPay { owed })?;
        remove_one(&mut self.table.player_mut(seat).on_deck, card);
        self.remember(seat, Happened::Bought(card));
        self.arrive(seat, card, to);
        Ok(())
    }

    /// Efficient is looked at before anything is paid, also for what a purchase sets off or allows.
    fn note_efficient(&mut self, seat: Seat) {
        if !self.rules.has(Topics::EFFICIENT_PURCHASE) {
            return;
        }
        self.table.marks.retain(|mark| mark.what != Marking::WasEfficient);
        let efficient: Vec<_> = self.ask(|evaluator| {
            let asks = |piece: &&Piece| {
                piece.printed.bears_on(Topics::EFFICIENT_PURCHASE) && evaluator.is_efficient(piece)
            };
            evaluator.table.owned_by(seat).filter(asks).map(|piece| piece.id).collect()
        });
        efficient
            .into_iter()
            .for_each(|card| self.table.mark(Holder::Card(card), Marking::WasEfficient, 1, Expiry::Turn));
    }

    /// Ends the lasting effects that were for the next purchase of such a card.
    fn use_up_discounts(&mut self, offered: &Piece) {
        if self.table.marks.iter().any(|mark| mark.expiry == Expiry::Purchase) {
            let used: Vec<_> = self.ask(|evaluator| {
                evaluator
                    .cost_terms(offered)
                    .iter()
                    .filter(|term| term.is_lasting)
                    .map(|term| *term.source)
                    .collect()
            });
            self.table.marks.retain(|mark| {
                mark.expiry != Expiry::Purchase
                    || !matches!(&mark.what, Marking::Change(_, source) if used.contains(source))
            });
        }
    }

    /// Puts a card in play, in a place that has been checked.
    pub(super) fn arrive(&mut self, seat: Seat, card: CardId, to: Arrival) -> Piece {
        let (role, space) = match to {
            Arrival::On(host) => (Role::Attached(host), Space(0)),
            Arrival::At(space) if self.rules.cards[card].kind != Kind::Building => (Role::Unit, space),
            Arrival::At(space) => {
                let side = self.table.side(seat, space);
                (Role::Building, side.map_or(space, |side| self.table.extend_row(seat, side)))
            }
        };
        let piece = self.table.add(self.rules, seat, card, role, space);
        if piece.is_building() {
            self.resources.open(seat, piece.id);
        }
        let is_its_own = |mark: &&mut super::Mark| {
            mark.on == Holder::Player(seat) && matches!(mark.what, Marking::Used(of, _) if of == card)
        };
        self.table.marks.iter_mut().filter(is_its_own).for_each(|mark| mark.on = Holder::Card(piece.id));
        self.tell(|| Event::Bought { piece });
        self.note(piece.id, Did::ARRIVE);
        self.raise(Occurrence::Bought, &piece);
        self.raise(Occurrence::Arrives, &piece);
        piece
    }

    pub(super) fn put_on_deck(&mut self, seat: Seat, cards: &Cards, draw: Option<&Cards>) -> Checked {
        self.take_from_hand(seat, cards)?;
        cards.iter().for_each(|&card| self.table.put_on_deck(seat, card));
        self.tell(|| Event::PutOnDeck { seat, cards: cards.clone() });
        for &card in cards.iter().filter(|_| self.rules.has(Topics::TRIGGERS)) {
            self.raise(Occurrence::PutOnDeck, &Piece::unplayed(self.rules, seat, card, Zone::OnDeck));
        }
        self.draw(seat, cards.len() as u32, draw)
    }

    pub(super) fn maneuver(&mut self, seat: Seat, units: &[PieceId], to: Seat) -> Checked {
        if to == seat || self.table.player(to).out {
            return Err(Violation::WrongBanner(to));
        }
        Self::check_distinct(units.iter().copied())?;
        for &id in units {
            let piece = self.own(seat, id)?;
            let checked = self.ask(|evaluator| evaluator.check_maneuver(&piece));
            self.insist(checked)?;
            self.tell(|| Event::Bannered { piece, to });
            self.table.update(id, |unit| unit.banner = Some(to));
            self.raise(Occurrence::Maneuvers, &piece);
        }
        Ok(())
    }
}
