//! What one player can see. A bot is given nothing else.

use std::ops::Deref;

use super::bot::{Merit, Merits};
use crate::card::CardId;
use crate::card::text::footprint::Topics;
use crate::card::text::tree::{Ability, Activity, Figure};
use crate::game::{Action, Dealt, Dues, Evaluator, Exact, Game, Piece, Piles, Rules, Seat, Table};

/// The most cards that an action is expected to draw, when it is tried.
const TRIED_DRAWS: usize = 5;

/// The face-up table and the player's own hand: no other hand, and the order of no deck.
#[derive(Debug, Clone, Copy)]
pub(super) struct View<'a> {
    pub seat: Seat,
    /// Counted from 1. In a round, each player has one turn.
    pub round: u32,
    /// They hold this player's deck list alone: see [`known_to`].
    pub rules: &'a Rules<'a>,
    pub merits: &'a Merits<'a>,
    pub table: &'a Table,
    pub piles: &'a [Piles],
    pub hand: &'a [CardId],
    /// How many cards the player's unit deck holds.
    pub deck_left: usize,
    counts: Exact<'a>,
}

/// The rules without the other players' deck lists.
pub(super) fn known_to<'a>(rules: &Rules<'a>, seat: Seat) -> Rules<'a> {
    let lists = rules.lists.iter().enumerate().map(|(other, list)| list.filter(|_| other == seat.index()));
    Rules { lists: lists.collect(), pool: Vec::new(), ..*rules }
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
    pub fn of(game: &'a Game, rules: &'a Rules<'a>, merits: &'a Merits<'a>, seat: Seat, round: u32) -> Self {
        let (hand, deck_left, counts) = (game.hand(seat), game.dealt[seat.index()].deck.len(), game.counts());
        Self { seat, round, rules, merits, table: &game.table, piles: &game.piles, hand, deck_left, counts }
    }

    /// The same player's view of a copy.
    pub fn on<'b>(&self, copy: &'b Game) -> View<'b>
    where
        'a: 'b,
    {
        View::of(copy, self.rules, self.merits, self.seat, self.round)
    }

    pub fn ask(&self) -> Evaluator<'_> {
        Evaluator::new(self.rules, self.table, &self.counts)
    }

    pub fn funds(&self) -> u32 {
        self.piles[self.seat.index()].total()
    }

    pub fn held(&self, seat: Seat) -> u32 {
        self.counts.held[seat.index()]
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

    pub fn merit(&self, piece: &Piece) -> &'a Merit {
        self.merits.of(piece.owner).of(piece.card)
    }

    pub fn speed(&self, unit: &Piece) -> u16 {
        self.ask().speed(unit).unsigned_abs()
    }

    pub fn cost(&self, card: CardId) -> u32 {
        self.ask().cost(self.seat, card)
    }

    /// The units and buildings that `wanted` picks. The text in play is gathered once for them all.
    pub fn fighters(&self, wanted: impl Fn(&Piece) -> bool) -> Vec<Fighter<'a>> {
        let (evaluator, mut fighters) = (self.ask(), Vec::with_capacity(self.table.pieces.len()));
        for piece in self.table.pieces.iter().filter(|piece| !piece.is_attached() && wanted(piece)) {
            fighters.push(Fighter {
                piece,
                damage: piece.printed.damage.into(),
                energy: piece.printed.energy.into(),
            });
        }
        evaluator.figures(Figure::Damage, &mut fighters, |fighter| (fighter.piece, &mut fighter.damage));
        evaluator.figures(Figure::Energy, &mut fighters, |fighter| (fighter.piece, &mut fighter.energy));
        fighters.iter_mut().for_each(|fighter| fighter.energy -= i32::from(fighter.wounds));
        fighters
    }

    /// Each of the player's cards that owes something in the manage step, with the amount.
    pub fn dues(&self) -> Dues {
        self.ask().dues(self.seat)
    }

    /// The abilities on the player's cards, each with its card and its place there.
    pub fn abilities(&self) -> impl Iterator<Item = (&'a Piece, usize, &'a Ability)> + use<'a> {
        let cards = self.rules.cards;
        let sources = self.own().filter(|piece| piece.printed.bears_on(Topics::ABILITIES));
        sources.flat_map(move |piece| {
            cards.text(piece.card).abilities().map(move |(place, ability)| (piece, place, ability))
        })
    }

    /// Whether a guard would keep shots off this building.
    pub fn is_guardable(&self, building: &Piece) -> bool {
        building.is_building() && (self.rules.house.guards_protect || self.merit(building).wants_guard)
    }

    /// Whether nothing at all may shoot it.
    pub fn is_shielded(&self, piece: &Piece) -> bool {
        self.rules.house.guards_protect && self.table.guard_of(piece).is_some()
            || !self.ask().may(Activity::BeShot, piece)
    }

    /// The game as this player knows it. Any card stands in for those that are hidden.
    pub fn copy(&self) -> Game {
        let stand_in = self.hand.first().copied().unwrap_or(CardId(0));
        let unseen = |count: usize| std::iter::repeat_n(stand_in, count);
        let dealt = self.table.seats().map(|seat| match seat == self.seat {
            true => Dealt { hand: self.hand.into(), deck: unseen(self.deck_left.min(TRIED_DRAWS)).collect() },
            false => Dealt { hand: unseen(self.held(seat) as usize).collect(), deck: [].into() },
        });
        Game { table: self.table.clone(), piles: self.piles.into(), dealt: dealt.collect(), pending: None }
    }

    /// A copy after an action, with the first answer to each choice, unless the engine refuses it.
    pub fn after(&self, action: &Action) -> Option<Game> {
        let mut copy = self.copy();
        // Few actions ask anything, and those that do not need no second copy to go back to.
        let taken = copy.try_unasked(self.rules, self.seat, action).unwrap_or_else(|| {
            copy = self.copy();
            copy.complete(self.rules, self.seat, action, None, |_, question| question.options[0])
        });
        taken.ok().map(|()| copy)
    }

    pub fn allows(&self, action: &Action) -> bool {
        self.after(action).is_some()
    }
}
