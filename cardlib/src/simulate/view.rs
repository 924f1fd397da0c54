//! What one player can see. A bot is given nothing else.

use std::ops::Deref;

use smallvec::SmallVec;

use crate::card::CardId;
use crate::card::text::{Clause, Effect, Sentence, Stat};
use crate::game::{Action, Dealt, Dropped, EFFICIENT, Game, Piece, Piles, Rules, Seat, Table};

/// The face-up table and the player's own hand: no other hand, and the order of no deck.
#[derive(Debug, Clone, Copy)]
pub(super) struct View<'a> {
    pub seat: Seat,
    /// Counted from 1. In a round, each player has one turn.
    pub round: u32,
    /// They hold this player's deck list alone: see [`known_to`].
    pub rules: &'a Rules<'a>,
    pub table: &'a Table,
    pub piles: &'a [Piles],
    pub hand: &'a [CardId],
    /// How many cards the player's unit deck holds.
    pub deck_left: usize,
}

/// The rules without the other players' deck lists.
pub(super) fn known_to<'a>(rules: &Rules<'a>, seat: Seat) -> Rules<'a> {
    let lists = rules.lists.iter().enumerate().map(|(other, list)| list.filter(|_| other == seat.index()));
    Rules { cards: rules.cards, house: rules.house, lists: lists.collect() }
}

/// A unit or building with its numbers as they stand.
#[derive(Debug, Clone, Copy)]
pub(super) struct Fighter<'a> {
    pub piece: &'a Piece,
    pub damage: i32,
    /// What is left.
    pub energy: i32,
}

impl Deref for Fighter<'_> {
    type Target = Piece;

    fn deref(&self) -> &Piece {
        self.piece
    }
}

impl<'a> View<'a> {
    pub fn of(game: &'a Game, rules: &'a Rules<'a>, seat: Seat, round: u32) -> Self {
        let (hand, deck_left) = (game.hand(seat), game.dealt[seat.index()].deck.len());
        Self { seat, round, rules, table: &game.table, piles: &game.piles, hand, deck_left }
    }

    pub fn funds(&self) -> u32 {
        self.piles[self.seat.index()].total()
    }

    pub fn on_deck(&self) -> &'a [CardId] {
        &self.table.player(self.seat).on_deck
    }

    pub fn own(&self) -> impl Iterator<Item = &'a Piece> + use<'a> {
        self.table.owned_by(self.seat)
    }

    pub fn opponents(&self) -> impl Iterator<Item = Seat> + use<'a> {
        let seat = self.seat;
        self.table.remaining().filter(move |&other| other != seat)
    }

    pub fn sentences(&self, piece: &Piece) -> &'a [Sentence] {
        if piece.printed.has_text() { &self.rules.cards.text(piece.card).sentences } else { &[] }
    }

    pub fn is_efficient(&self, building: &Piece) -> bool {
        self.piles[building.owner.index()].on(building.id) >= EFFICIENT
    }

    /// Whether a sentence of this card, Efficient or not, holds now.
    pub fn holds(&self, piece: &Piece, efficient: bool) -> bool {
        !efficient || self.table.home_building(piece).is_some_and(|home| self.is_efficient(home))
    }

    /// What this card says that holds now.
    pub fn clauses(&self, piece: &'a Piece) -> impl Iterator<Item = Clause> {
        self.sentences(piece).iter().filter(|said| self.holds(piece, said.efficient)).map(|said| said.says)
    }

    pub fn speed(&self, unit: &Piece) -> u16 {
        self.rules.stat(self.table, unit, Stat::Speed, |home| self.is_efficient(home)).unsigned_abs()
    }

    pub fn cost(&self, card: CardId) -> u32 {
        self.rules.cost(self.table, self.seat, card, |home| self.is_efficient(home))
    }

    /// The units and buildings that `wanted` picks. The bonuses in play are gathered once for them all.
    pub fn fighters(&self, wanted: impl Fn(&Piece) -> bool) -> Vec<Fighter<'a>> {
        let mut bonuses = SmallVec::<[(&Piece, Clause); 16]>::new();
        for source in self.table.pieces.iter().filter(|piece| piece.printed.has_text()) {
            let is_bonus = |said: &&Sentence| matches!(said.says, Clause::Bonus { .. });
            let said = self.sentences(source).iter().filter(is_bonus);
            bonuses.extend(said.filter(|said| self.holds(source, said.efficient)).map(|s| (source, s.says)));
        }
        let fighter = |piece: &'a Piece| {
            let mut damage = i32::from(self.rules.cards[piece.card].damage) + i32::from(piece.boost[0]);
            let mut energy = i32::from(piece.printed.energy) - i32::from(piece.wounds);
            for &(source, says) in bonuses.iter().filter(|(source, _)| source.owner == piece.owner) {
                damage = damage.saturating_add(self.rules.bonus(source, says, piece, Stat::Damage));
                energy = energy.saturating_add(self.rules.bonus(source, says, piece, Stat::Energy));
            }
            Fighter { piece, damage: damage.clamp(0, i16::MAX.into()), energy: energy.min(i16::MAX.into()) }
        };
        let mut fighters = Vec::with_capacity(self.table.pieces.len());
        fighters.extend(self.table.pieces.iter().filter(|p| !p.is_attached() && wanted(p)).map(fighter));
        fighters
    }

    /// Each of the player's cards that owes something in the manage step, with the amount.
    pub fn dues(&self) -> Vec<(Dropped, u32)> {
        let owed = |piece| {
            self.clauses(piece)
                .map(|says| if let Clause::Manage(cost) = says { cost.into() } else { 0 })
                .sum()
        };
        let in_play = self.own().map(|piece| (Dropped::InPlay(piece.id), owed(piece)));
        let on_deck = self.on_deck().iter().map(|&card| (Dropped::OnDeck(card), 1));
        on_deck.chain(in_play.filter(|&(_, owed)| owed > 0)).collect()
    }

    /// The abilities that the player has now: the card, its place among the card's, cost and effect.
    pub fn abilities(&self) -> impl Iterator<Item = (&'a Piece, usize, u32, Effect)> {
        self.own().filter(|piece| piece.printed.has_text()).flat_map(move |piece| {
            let text = self.rules.cards.text(piece.card);
            (0..text.ability_count()).filter_map(move |place| {
                let (efficient, cost, effect) = text.ability(place)?;
                self.holds(piece, efficient).then_some((piece, place, cost.into(), effect))
            })
        })
    }

    /// Whether a guard would keep shots off this building.
    pub fn is_guardable(&self, building: &'a Piece) -> bool {
        building.is_building()
            && (self.rules.house.guards_protect
                || self.clauses(building).any(|says| says == Clause::CannotBeShotWhileGuarded))
    }

    pub fn is_shielded(&self, piece: &'a Piece) -> bool {
        self.is_guardable(piece) && self.table.guard_of(piece).is_some()
    }

    /// Whether the engine would take this action. It is tried with every deck and other hand empty.
    pub fn allows(&self, action: &Action) -> bool {
        let hand = |seat| if seat == self.seat { self.hand } else { &[] };
        let dealt = self.table.seats().map(|seat| Dealt { hand: hand(seat).into(), deck: [].into() });
        let mut game = Game { table: self.table.clone(), piles: self.piles.into(), dealt: dealt.collect() };
        game.apply(self.rules, self.seat, action, None).is_ok()
    }
}
