//! One game: the deal, and each player asked in turn until it ends or cannot.

use super::bot::{Merits, Player, Prompt};
use super::lineup::Lineup;

use super::view::{View, known_to};
use crate::card::text::footprint::Topics;
use crate::card::text::tree::Figure;
use crate::card::{CardId, Kind};
use crate::chance::Chance;
use crate::game::{
    Action, Choice, Cycled, Game, Opening, Outcome, Phase, PieceId, Question, Rules, Seat, Step, Verb,
    Violation,
};
use crate::notation::LogWriter;

/// A game is stuck after this many rounds in which no card came, went, or was hurt more than before.
pub(super) const STUCK_ROUNDS: u32 = 30;
/// Answers to one prompt beyond one a card, since an ability that costs nothing could be used for ever.
const EXTRA_ANSWERS: usize = 50;
/// The most answers to one choice that are tried.
const TRIED_ANSWERS: usize = 8;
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
pub(super) struct GameRunner<'a> {
    pub rules: Rules<'a>,
    merits: &'a Merits,
    pub game: Game,
    /// By seat, each with the rules as it knows them.
    pub players: Vec<(Player<'a>, Rules<'a>)>,
    pub record: Record,
    pub log: Option<LogWriter<'a>>,
}

impl<'a> GameRunner<'a> {
    /// Deals a game between these sides, in seat order. The first seat takes the first turn.
    pub fn deal(lineup: &'a Lineup, seating: &[usize], seed: u64, game: u32) -> Self {
        let (rules, mut dealer) = (lineup.rules(seating), chance(seed, game, 1));
        let (mut openings, mut players) = (Vec::new(), Vec::new());
        for (seat, side) in (0..).map(Seat).zip(seating.iter().map(|&side| &lineup.sides[side])) {
            let units = side.list.iter().filter(|(card, _)| lineup.cards[*card].kind == Kind::Unit);
            let mut units: Vec<_> =
                units.flat_map(|&(card, copies)| std::iter::repeat_n(card, copies as usize)).collect();
            dealer.shuffle(&mut units);
            openings.push(Opening { start: side.start, units });
            let known = known_to(&rules, seat);
            let player = Player::new(side.bot, &known, &side.list, chance(seed, game, 2 + u64::from(seat.0)));
            players.push((player, known));
        }
        Self {
            game: Game::new(&rules, &openings),
            rules,
            merits: &lineup.merits,
            players,
            record: Record::default(),
            log: None,
        }
    }

    /// Plays to the end. A violation is a bot's fault.
    pub fn play(&mut self, most_rounds: u32) -> Result<Ending, Violation> {
        let mut progress = Progress::default();
        while self.record.rounds < most_rounds {
            self.record.rounds += 1;
            self.round()?;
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

    /// Gives one turn to each player who is still in.
    fn round(&mut self) -> Result<(), Violation> {
        let mut next = Some(self.game.table.next_seat().unwrap_or(Seat(0)));
        while let Some(seat) = next.filter(|&seat| self.is_playing(seat)) {
            self.turn(seat)?;
            next = self.game.table.next_seat().filter(|&next| next > seat);
        }
        Ok(())
    }

    fn is_in_clash(&self) -> bool {
        self.game.table.turn.clash.is_some() && self.game.table.outcome.is_none()
    }

    fn turn(&mut self, seat: Seat) -> Result<(), Violation> {
        self.act(seat, &Action::Turn { from: Step::Produce })?;
        Phase::of_turn().try_for_each(|phase| self.phase(seat, phase))?;
        if self.is_in_clash() {
            let order = self.game.table.clash_order();
            for phase in Phase::OF_CLASH {
                order.iter().try_for_each(|&seat| self.phase(seat, phase))?;
            }
        }
        if self.is_in_clash() { self.act(seat, &Action::Resolve) } else { Ok(()) }
    }

    fn phase(&mut self, seat: Seat, phase: Phase) -> Result<(), Violation> {
        // A step's triggers run before the player is asked, who then sees what they did.
        if let Phase::Step(step) = phase
            && self.rules.has(Topics::TRIGGERS)
            && Step::AFTER_MANAGE.contains(&step)
            && self.is_playing(seat)
        {
            self.act(seat, &Action::Reach(step))?;
        }
        Prompt::during(phase).iter().try_for_each(|&prompt| self.ask(seat, prompt))
    }

    fn ask(&mut self, seat: Seat, prompt: Prompt) -> Result<(), Violation> {
        if prompt == Prompt::Further
            && !self.rules.has(Topics::from(Figure::Options) | Figure::Purchases.into())
        {
            return Ok(());
        }
        let answers = if prompt.repeats() { self.game.table.pieces.len() + EXTRA_ANSWERS } else { 1 };
        for _ in 0..answers {
            if !self.is_playing(seat) {
                break;
            }
            let (player, known) = &mut self.players[seat.index()];
            let view = View::of(&self.game, known, self.merits, seat, self.record.rounds);
            let Some(action) = player.answer(prompt, &view) else { break };
            match self.act(seat, &action) {
                // A hidden card or another player's choice can foil an ability. It is then taken back.
                Err(_) if action.verb() == Verb::Use => break,
                taken => taken?,
            }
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
        let (rules, merits, round, players) =
            (&self.rules, self.merits, self.record.rounds, &mut self.players);
        let answer = |game: &Game, question: &Question| {
            let (player, known) = &mut players[question.seat.index()];
            if question.is_chance {
                return player.pick_at_random(&question.options);
            }
            let rated = question.options.iter().take(TRIED_ANSWERS).filter_map(|&choice: &Choice| {
                let mut copy = game.clone();
                copy.complete(rules, question.seat, &Action::Answer(choice), None, |_, next| next.options[0])
                    .ok()?;
                Some((choice, player.rate(&View::of(&copy, known, merits, question.seat, round))))
            });
            rated
                .reduce(|best, next| if next.1 > best.1 { next } else { best })
                .map_or(question.options[0], |(choice, _)| choice)
        };
        let (before, mut events) = (self.log.as_ref().map(|_| self.game.table.clone()), Vec::new());
        let listener = before.as_ref().map(|_| &mut events);
        if action.verb() == Verb::Use {
            self.game.complete(rules, seat, action, listener, answer)?;
        } else {
            // Any other refusal ends the play-test, so no copy is kept to go back to.
            self.game = std::mem::take(&mut self.game).into_next(rules, seat, action, listener, answer)?;
        }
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
