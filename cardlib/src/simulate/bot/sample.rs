//! A made-up table in the middle of a game, on which a bot tries one card's text.

use super::merit::Merits;
use crate::card::text::footprint::Topics;
use crate::card::{CardId, Kind};
use crate::game::{
    Action, Arrival, Choice, Choices, Game, Opening, PieceId, Pieces, Play, Question, Role, Rules, Seat,
    Side, Space, Step, Table,
};
use crate::simulate::view::View;

const OWN: Seat = Seat(0);
const ENEMY: Seat = Seat(1);
/// Each side has this many units and buildings. Their own text is blank.
pub(super) const UNITS: usize = 5;
const BUILDINGS: u16 = 3;
/// Each of those cards is this much sturdier than it is printed, and this much damaged, so that
/// damage and repairs both show.
const WOUNDS: u8 = 3;

#[derive(Clone, Copy)]
pub(super) struct Sample<'a> {
    pub rules: &'a Rules<'a>,
    pub merits: &'a Merits<'a>,
    /// Both sides play it.
    pub list: &'a [(CardId, u32)],
    pub start: CardId,
}

struct FirstOption;

impl Choices for FirstOption {
    fn choose(&mut self, _table: &Table, question: &Question) -> Option<Choice> {
        question.options.first().copied()
    }
}

impl Sample<'_> {
    pub fn view<'b>(&'b self, game: &'b Game) -> View<'b> {
        View::of(game, self.rules, self.merits, OWN, 1)
    }

    /// Takes an action if it can. A lenient one is taken though it breaks a rule.
    fn take(&self, game: &mut Game, seat: Seat, action: &Action, lenient: bool) {
        let (mut next, mut choices) = (game.clone(), FirstOption);
        let mut play = Play::new(self.rules, &mut next.table, &mut next.piles, &mut next.dealt, &mut choices);
        play.lenient = lenient;
        if play.apply(seat, action).is_ok() {
            *game = next;
        }
    }

    fn table(&self, held: u8) -> Game {
        let cards = self.rules.cards;
        let is_unit = |card: &CardId| cards[*card].kind == Kind::Unit && !cards.text(*card).is_attachment();
        let units: Vec<_> = self
            .list
            .iter()
            .flat_map(|&(card, copies)| std::iter::repeat_n(card, copies as usize))
            .filter(is_unit)
            .collect();
        let opening = Opening { start: self.start, units: units.clone() };
        let mut game = Game::new(self.rules, &[opening.clone(), opening]);
        for seat in [OWN, ENEMY] {
            for _ in 1..BUILDINGS {
                let space = game.table.extend_row(seat, Side::Right);
                game.piles[seat.index()]
                    .open(game.table.add(self.rules, seat, self.start, Role::Building, space).id);
            }
            for (&card, at) in units.iter().step_by(units.len().div_ceil(UNITS).max(1)).zip(0..) {
                game.table.add(self.rules, seat, card, Role::Unit, Space(1 + at % BUILDINGS));
            }
            game.piles[seat.index()].counts.fill(held);
        }
        for piece in &mut game.table.pieces {
            (piece.printed.topics, piece.wounds) = (Topics::empty(), WOUNDS.into());
            piece.printed.energy = piece.printed.energy.saturating_add(WOUNDS).max(WOUNDS + 1);
        }
        game
    }

    /// The table just after the card is bought for nothing, with `held` resources on each building and a guard on it.
    pub fn with(&self, card: CardId, held: u8) -> Option<(Game, PieceId)> {
        let mut game = self.table(held);
        self.take(&mut game, OWN, &Action::Turn { from: Step::Option }, true);
        if self.rules.cards[card].kind == Kind::Unit {
            game.table.put_on_deck(OWN, card);
        }
        let (view, last) = (self.view(&game), game.table.pieces.last()?.id);
        // Where no building receives it, a unit is put at the first.
        let to = view.ask().arrivals(OWN, card).pop().unwrap_or(Arrival::At(Space(1)));
        self.take(&mut game, OWN, &Action::Buy { card, to, pay: Some([].into_iter().collect()) }, true);
        let bought = *game.table.pieces.iter().find(|piece| piece.id > last && piece.card == card)?;
        game.table.update(bought.id, |piece| piece.printed.topics &= self.rules.topics);
        game.piles[OWN.index()].counts.iter_mut().for_each(|count| *count = held.max(*count));
        if let Some(guard) =
            game.table.pieces.iter_mut().find(|piece| piece.is_unit()).filter(|_| bought.is_building())
        {
            guard.space = bought.space;
        }
        Some((game, bought.id))
    }

    /// At the start of a clash with the enemy's units.
    pub fn invaded(&self, game: &Game) -> Game {
        let mut game = game.clone();
        game.table
            .pieces
            .iter_mut()
            .filter(|piece| piece.owner == ENEMY && piece.is_unit())
            .for_each(|unit| unit.base = OWN);
        self.take(
            &mut game,
            OWN,
            &Action::Clash { base: OWN, left: Pieces::new(), right: Pieces::new() },
            true,
        );
        game
    }

    /// After that clash, in which the card shoots all that it may and is shot at by every enemy.
    pub fn fought(&self, game: &Game, card: PieceId) -> Game {
        let mut game = self.invaded(game);
        let card = game.table.piece(card).map_or(card, |piece| game.table.bearer(piece).id);
        let enemies: Pieces =
            game.table.owned_by(ENEMY).filter(|piece| piece.base == OWN).map(|piece| piece.id).collect();
        for &target in &enemies {
            self.take(&mut game, OWN, &Action::Fire { shooter: card, target }, false);
        }
        for &shooter in enemies.iter().take(2) {
            self.take(&mut game, ENEMY, &Action::Fire { shooter, target: card }, false);
        }
        self.take(&mut game, OWN, &Action::Resolve, true);
        game
    }

    /// At the option of the player's next turn.
    pub fn next_turn(&self, game: &Game) -> Game {
        let mut game = game.clone();
        for action in [Action::Turn { from: Step::Produce }, Action::Reach(Step::Option)] {
            self.take(&mut game, OWN, &action, true);
        }
        game
    }
}
