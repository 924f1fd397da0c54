//! One game: the deal, and each player asked in turn until it ends or cannot.

use super::bot::{Player, Prompt};
use super::field::Field;
use super::log::Scribe;
use super::view::{View, known_to};
use crate::card::{CardId, Kind};
use crate::deck::chance::Chance;
use crate::game::{Action, Cycled, Game, Opening, Outcome, PieceId, Rules, Seat, Step, Verb, Violation};

/// A game is stuck after this many rounds in which no card came, went, or was hurt more than before.
pub(super) const STUCK_ROUNDS: u32 = 30;
/// Answers to one prompt beyond one a card, since an ability that costs nothing could be used for ever.
const EXTRA_ANSWERS: usize = 50;
/// The chance sequences that belong to one game: the seating, the deal, and one for each bot.
const STREAMS: u64 = 8;

pub(super) fn chance(seed: u64, game: u32, stream: u64) -> Chance {
    Chance::stream(seed, u64::from(game) * STREAMS + stream)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    Decided(Outcome),
    Stuck,
    OutOfRounds,
}

/// What the figures need of a game.
#[derive(Debug, Clone, Default)]
pub(super) struct Record {
    pub rounds: u32,
    pub bought: Vec<(Seat, CardId)>,
    /// By verb. A manage or cycle step counts only if a card was dropped or recycled in it.
    pub actions: [u32; Verb::AgreeDraw as usize + 1],
}

#[derive(Debug, Clone)]
pub(super) struct Sitting<'a> {
    pub rules: Rules<'a>,
    pub game: Game,
    /// By seat, each with the rules as it knows them.
    pub players: Vec<(Player<'a>, Rules<'a>)>,
    pub record: Record,
    pub scribe: Option<Scribe<'a>>,
}

impl<'a> Sitting<'a> {
    /// Deals a game between these sides, in seat order. The first seat takes the first turn.
    pub fn deal(field: &'a Field, seating: &[usize], seed: u64, game: u32) -> Self {
        let (rules, mut dealer) = (field.rules(seating), chance(seed, game, 1));
        let (mut openings, mut players) = (Vec::new(), Vec::new());
        for (seat, side) in (0..).map(Seat).zip(seating.iter().map(|&side| &field.sides[side])) {
            let units = side.list.iter().filter(|(card, _)| field.cards[*card].kind == Kind::Unit);
            let mut units: Vec<_> =
                units.flat_map(|&(card, copies)| std::iter::repeat_n(card, copies as usize)).collect();
            dealer.shuffle(&mut units);
            openings.push(Opening { start: side.start, units });
            let known = known_to(&rules, seat);
            let player = Player::new(side.bot, &known, &side.list, chance(seed, game, 2 + u64::from(seat.0)));
            players.push((player, known));
        }
        Self { game: Game::new(&rules, &openings), rules, players, record: Record::default(), scribe: None }
    }

    /// Plays to the end. A violation is a bot's fault.
    pub fn play(&mut self, most_rounds: u32) -> Result<Ending, Violation> {
        let mut progress = Progress::default();
        while self.record.rounds < most_rounds {
            self.record.rounds += 1;
            for seat in self.game.table.seats() {
                self.turn(seat)?;
            }
            if let Some(outcome) = self.game.table.outcome {
                return Ok(Ending::Decided(outcome));
            }
            if progress.idle_rounds(&self.game) >= STUCK_ROUNDS {
                return Ok(Ending::Stuck);
            }
        }
        Ok(Ending::OutOfRounds)
    }

    fn is_playing(&self, seat: Seat) -> bool {
        self.game.table.outcome.is_none() && !self.game.table.player(seat).out
    }

    fn turn(&mut self, seat: Seat) -> Result<(), Violation> {
        use Prompt::*;
        if !self.is_playing(seat) {
            return Ok(());
        }
        self.act(seat, &Action::Turn { from: Step::Produce })?;
        for prompt in [Manage, Cycle, Repair, Move, Sell, Prepare, Option, Strike, Clash] {
            self.ask(seat, prompt)?;
        }
        let table = &self.game.table;
        if table.turn.clash.is_none() {
            return Ok(());
        }
        let mut fighting: Vec<_> = table.remaining().filter(|&seat| table.has_card_in_clash(seat)).collect();
        fighting.sort_by_key(|&seat| table.choosing_rank(seat));
        for prompt in [Choose, Fire, Recover, Withdraw] {
            fighting.iter().try_for_each(|&seat| self.ask(seat, prompt))?;
        }
        self.act(seat, &Action::Resolve)
    }

    fn ask(&mut self, seat: Seat, prompt: Prompt) -> Result<(), Violation> {
        let answers = if prompt.repeats() { self.game.table.pieces.len() + EXTRA_ANSWERS } else { 1 };
        for _ in 0..answers {
            if !self.is_playing(seat) {
                break;
            }
            let (player, known) = &mut self.players[seat.index()];
            let view = View::of(&self.game, known, seat, self.record.rounds);
            let Some(action) = player.answer(prompt, &view) else { break };
            self.act(seat, &action)?;
        }
        Ok(())
    }

    fn act(&mut self, seat: Seat, action: &Action) -> Result<(), Violation> {
        let is_routine = match action {
            Action::Manage { drop, .. } => drop.is_empty(),
            Action::Cycle { cards: Cycled::Named(cards), .. } => cards.is_empty(),
            Action::Cycle { cards: Cycled::Unseen(count), .. } => *count == 0,
            _ => false,
        };
        self.record.actions[action.verb() as usize] += u32::from(!is_routine);
        if let Action::Buy { card, .. } = action {
            self.record.bought.push((seat, *card));
        }
        match &mut self.scribe {
            Some(scribe) => scribe.take(&mut self.game, &self.rules, seat, action),
            None => self.game.apply(&self.rules, seat, action, None),
        }
    }
}

/// Watches for a game in which nothing moves towards an end.
#[derive(Debug, Default)]
struct Progress {
    cards: (usize, Option<PieceId>),
    most_wounds: i64,
    idle: u32,
}

impl Progress {
    fn idle_rounds(&mut self, game: &Game) -> u32 {
        let pieces = &game.table.pieces;
        let cards = (pieces.len(), pieces.last().map(|piece| piece.id));
        let wounds = pieces.iter().map(|piece| i64::from(piece.wounds)).sum();
        if cards != self.cards || wounds > self.most_wounds {
            *self = Self { cards, most_wounds: wounds, idle: 0 };
        } else {
            self.idle += 1;
        }
        self.idle
    }
}
