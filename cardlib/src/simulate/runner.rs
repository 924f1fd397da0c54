//! One game: each player is asked in turn until it ends or cannot.

use super::seat::BotSeat;
use super::stall::Stalls;
use crate::card::CardId;
use crate::game::{
    Action, Cycled, Game, Order, Outcome, PieceId, Question, Request, Rules, Seat, Verb, Violation,
};
use crate::notation::LogWriter;

/// A game is stuck after this many rounds in which no card came, went, or was hurt more than before.
pub(super) const STUCK_ROUNDS: u32 = 30;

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
pub(super) struct GameRunner<'a> {
    pub rules: Rules<'a>,
    pub game: Game,
    order: Order,
    /// By seat.
    pub players: Vec<BotSeat<'a>>,
    pub record: Record,
    pub log: Option<LogWriter<'a>>,
}

impl<'a> GameRunner<'a> {
    pub fn new(rules: Rules<'a>, game: Game, order: Order, players: Vec<BotSeat<'a>>) -> Self {
        Self { rules, game, order, players, record: Record::default(), log: None }
    }

    /// Why the game did not end, if it did not.
    pub fn stalls(&self, ending: Ending) -> Option<Stalls> {
        matches!(ending, Ending::Stuck | Ending::OutOfRounds).then(|| Stalls::of(&self.game, &self.rules))
    }

    /// Plays to the end. A violation is a bot's fault.
    pub fn play(&mut self, most_rounds: u32) -> Result<Ending, Violation> {
        let mut progress = Progress::default();
        while let Some(request) = self.order.request(&self.rules, &self.game.table) {
            match request {
                Request::Decision(seat, phase) => {
                    self.players[seat.index()].begin(phase);
                    self.finish_decision(seat)?;
                }
                Request::Routine(seat, action) => {
                    let last = self.game.table.turn.active;
                    if action.verb() == Verb::Turn && last.is_none_or(|last| seat <= last) {
                        if last.is_some() && progress.idle_rounds(&self.game) >= STUCK_ROUNDS {
                            return Ok(Ending::Stuck);
                        } else if self.record.rounds >= most_rounds {
                            break;
                        }
                        self.record.rounds += 1;
                    }
                    self.act(seat, &action)?;
                }
            }
        }
        Ok(self.game.table.outcome.map_or(Ending::OutOfRounds, Ending::Decided))
    }

    /// Takes a bot's remaining actions in the phase that it has begun, and passes on.
    pub fn finish_decision(&mut self, seat: Seat) -> Result<(), Violation> {
        while let Some(action) = self.players[seat.index()].act(&self.game, self.record.rounds) {
            match self.act(seat, &action) {
                // A hidden card or another player's choice can foil an ability. It is then taken back.
                Err(_) if action.verb() == Verb::Use => self.players[seat.index()].go_on(),
                taken => taken?,
            }
        }
        self.order.pass(&self.game.table);
        Ok(())
    }

    pub fn act(&mut self, seat: Seat, action: &Action) -> Result<(), Violation> {
        let is_routine = match action {
            Action::Manage { drop, .. } => drop.is_empty(),
            Action::Cycle { cards: Cycled::Named(cards), .. } => cards.is_empty(),
            Action::Cycle { cards: Cycled::Unseen(count), .. } => *count == 0,
            _ => false,
        };
        let (rules, round, players) = (&self.rules, self.record.rounds, &mut self.players);
        let answer = |game: &Game, question: &Question| {
            players[question.seat.index()].choose(rules, game, question, round)
        };
        let (before, mut events) = (self.log.as_ref().map(|_| self.game.table.clone()), Vec::new());
        let listener = before.as_ref().map(|_| &mut events);
        // A refused ability is taken back. Any other refusal ends the play-test, so no copy is kept to go back to.
        self.game.force(rules, seat, action, listener, answer)?;
        if let Some((log, before)) = self.log.as_mut().zip(before) {
            log.write(rules, &before, seat, action, &events);
        }
        if let Some(count) = self.record.actions.get_mut(action.verb() as usize) {
            *count += u32::from(!is_routine);
        }
        if let Action::Buy { card, .. } = action {
            self.record.bought.push((seat, *card));
        }
        Ok(())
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
