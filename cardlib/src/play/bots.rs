//! Bots in a game with people.

use super::dealt::{AGREE_DRAW, DealtGame};
use super::moves::Setting;
use super::refusal;
use crate::chance::Chance;
use crate::game::{Action, Evaluator, Phase, Seat, Violation};
use crate::report::Faults;
use crate::simulate::{Bot, BotSeat, Studied};

/// Bots that have no person left to play with agree a draw after this many rounds.
const MOST_ROUNDS: u32 = 100;

impl DealtGame {
    /// Who must act.
    pub fn asked(&self) -> Option<Seat> {
        self.moves.question().map(|question| question.seat).or(self.moves.decision.map(|(seat, _)| seat))
    }

    /// Plays until a person must act, or the game is over.
    pub fn play_bots(&mut self, on: Setting<'_>) -> Result<(), Faults> {
        let mut seats: Vec<Option<BotSeat<'_>>> = vec![None; on.terms.names().len()];
        while let Some((seat, bot)) = self.asked().and_then(|seat| Some((seat, on.terms.bot(seat)?))) {
            let (game, table) = (&self.moves.game, &self.moves.game.table);
            let round = table.turn.number.div_ceil(seats.len() as u32);
            if round > MOST_ROUNDS && table.remaining().all(|seat| on.terms.bot(seat).is_some()) {
                return self.play(on, seat, AGREE_DRAW);
            }
            let seated = seats[seat.index()].get_or_insert_with(|| {
                // A bot keeps its tastes for the whole game, but one that plays by chance must not repeat itself.
                let chance = match bot {
                    Bot::Random => self.moves.chance(on),
                    _ => Chance::stream(on.terms.start.seed, 1 + u64::from(seat.0)),
                };
                on.terms
                    .studied
                    .get_or_init(|| Studied::new(on.rules))
                    .seat(bot, on.rules, seat, chance, game, round)
            });
            match self.moves.decision {
                Some((_, phase)) => self.decide(on, seated, seat, phase, round),
                None => self.choose_for(on, seated, round),
            }
            .map_err(refusal::of_routine)?;
            self.go_on(on)?;
        }
        Ok(())
    }

    fn choose_for(&mut self, on: Setting<'_>, bot: &mut BotSeat<'_>, round: u32) -> Result<(), Violation> {
        let question = self.moves.question().ok_or(Violation::Unanswered)?.clone();
        let best = bot.choose(on.rules, &self.moves.game, &question, round);
        [best]
            .iter()
            .chain(&question.options)
            .find_map(|&choice| self.moves.answer(on, choice).ok())
            .ok_or(Violation::Unanswered)
    }

    /// Takes a bot's actions in one phase, unless somebody else must be asked on the way.
    fn decide(
        &mut self,
        on: Setting<'_>,
        bot: &mut BotSeat<'_>,
        seat: Seat,
        phase: Phase,
        round: u32,
    ) -> Result<(), Violation> {
        let turn = self.moves.game.table.turn.number;
        bot.begin(phase);
        while let Some(action) = bot.act(&self.moves.game, round) {
            if self.moves.take(on, seat, &action).is_err() {
                bot.go_on();
            }
            while self.moves.question().is_some_and(|question| question.seat == seat && !question.is_chance) {
                self.choose_for(on, bot, round)?;
            }
            if self.moves.decision != Some((seat, phase)) || self.moves.game.table.turn.number != turn {
                return Ok(());
            }
        }
        // Only a bill that it cannot pay keeps it from passing.
        self.moves.pass(on).or_else(|_| {
            let game = &self.moves.game;
            let dues = Evaluator::new(on.rules, &game.table, &game.counts()).dues(seat);
            let drop = dues.iter().map(|&(card, _)| card).collect();
            self.moves.take(on, seat, &Action::Manage { drop, pay: None })
        })
    }
}
