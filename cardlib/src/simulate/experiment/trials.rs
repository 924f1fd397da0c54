//! Playing an experiment's games on every core, with a result that depends only on the seed.

use std::sync::atomic::{AtomicU32, Ordering};

use rayon::prelude::*;

use crate::card::CardId;
use crate::chance::Chance;
use crate::game::{Outcome, Seat};
use crate::input::limits::SIMULATED_GAMES;
use crate::report::words::count;
use crate::report::{Diagnostic, Faults};
use crate::simulate::bot::Bot;
use crate::simulate::deal::{Seated, chance, refused};
use crate::simulate::lineup::Lineup;
use crate::simulate::options::Options;
use crate::simulate::report::Rate;
use crate::simulate::runner::{Ending, GameRunner};
use crate::simulate::stall::Stalls;

/// Trials whose results are held in memory at once.
const BATCH: u32 = 4096;
/// A report warns if more than this share of its games did not end.
const MANY_UNFINISHED: f64 = 0.1;

/// How much an experiment may play.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Budget {
    /// The most games, in all.
    pub games: u32,
    /// The same seed gives the same result, on any number of threads.
    pub seed: u64,
    /// Who plays every deck.
    pub bot: Bot,
}

impl Budget {
    /// So many games of the usual bot, with the usual seed.
    pub fn of(games: u32) -> Self {
        Self { games, seed: Options::default().seed, bot: Bot::default() }
    }

    pub(super) fn check(self, least: u32) -> Result<(), Diagnostic> {
        if (least..=SIMULATED_GAMES).contains(&self.games) {
            return Ok(());
        }
        let games = self.games;
        Err(Diagnostic::error(format!(
            "the number of games must be from {least} to {SIMULATED_GAMES}, not {games}"
        )))
    }

    /// This percentage of the games.
    pub(super) fn part(self, percent: u32) -> u32 {
        (u64::from(self.games) * u64::from(percent) / 100) as u32
    }
}

/// One game between two decks, as the first of them saw it.
#[derive(Debug, Clone)]
pub(super) struct Played {
    /// 1 for a win and 0 for a loss. A drawn or unfinished game is half.
    pub score: f64,
    pub went_first: bool,
    /// What each deck bought.
    pub bought: [Vec<CardId>; 2],
    /// Why it did not end, if it did not.
    stalls: Option<Stalls>,
}

/// How some games ended for one deck.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Endings {
    pub games: u64,
    pub wins: u64,
    pub losses: u64,
    pub unfinished: u64,
    pub first_player_wins: u64,
    pub stalls: Stalls,
}

impl Endings {
    pub fn add(&mut self, game: &Played) {
        let (has_won, has_lost) = (game.score > 0.5, game.score < 0.5);
        self.games += 1;
        self.wins += u64::from(has_won);
        self.losses += u64::from(has_lost);
        self.first_player_wins += u64::from(if game.went_first { has_won } else { has_lost });
        self.unfinished += u64::from(game.stalls.is_some());
        self.stalls.add(&game.stalls.unwrap_or_default());
    }

    pub fn decided(&self) -> u64 {
        self.wins + self.losses
    }

    /// Of the decided games.
    pub fn won(&self) -> Rate {
        Rate::new(self.wins, self.decided())
    }

    /// The mean score.
    pub fn score(&self) -> f64 {
        0.5 + (self.wins as f64 - self.losses as f64) / 2.0 / self.games.max(1) as f64
    }

    /// What makes the figures from these games, with these of the lineup's cards, unreliable.
    pub fn doubts(&self, lineup: &Lineup, cards: impl IntoIterator<Item = CardId>) -> Vec<Diagnostic> {
        let mut doubts = Vec::from_iter(lineup.unread_warning(cards));
        if self.unfinished as f64 > MANY_UNFINISHED * self.games as f64 {
            let (share, games) = (100 * self.unfinished / self.games, count(self.games, "game"));
            let message = format!(
                "{share}% of {games} did not end. Each counts as half a win, which shrinks every difference"
            );
            doubts
                .push(self.stalls.reasons().into_iter().fold(Diagnostic::warning(message), Diagnostic::hint));
        }
        doubts
    }
}

/// An experiment under way.
pub(super) struct Trials<'a> {
    pub budget: Budget,
    progress: &'a (dyn Fn(u32) + Sync),
    played: AtomicU32,
    /// The first deal that no trial has had.
    next_deal: u32,
}

/// One deal, with which any number of games may be played.
#[derive(Clone, Copy)]
pub(super) struct Trial<'a> {
    /// Its place in its run, from 0.
    pub number: usize,
    deal: u32,
    trials: &'a Trials<'a>,
}

impl<'a> Trials<'a> {
    pub fn new(budget: Budget, progress: &'a (dyn Fn(u32) + Sync)) -> Self {
        Self { budget, progress, played: AtomicU32::new(0), next_deal: 0 }
    }

    pub fn played(&self) -> u32 {
        self.played.load(Ordering::Relaxed)
    }

    /// Runs `count` trials on deals that have not been used, and gives `take` their results in order.
    pub fn run<R: Send>(
        &mut self,
        count: u32,
        trial: impl Fn(Trial<'_>) -> Result<R, Faults> + Sync,
        mut take: impl FnMut(usize, R),
    ) -> Result<(), Faults> {
        for first in (0..count).step_by(BATCH as usize) {
            let run = |number: u32| {
                trial(Trial { number: number as usize, deal: self.next_deal + number, trials: self })
            };
            let results: Result<Vec<_>, _> =
                (first..count.min(first + BATCH)).into_par_iter().map(run).collect();
            (first as usize..).zip(results?).for_each(|(number, result)| take(number, result));
        }
        self.next_deal += count;
        Ok(())
    }
}

impl Trial<'_> {
    /// For the trial's own choices, such as the lists to play.
    pub fn chance(self) -> Chance {
        chance(self.trials.budget.seed, self.deal, 0)
    }

    pub fn play(self, lineup: &Lineup, decks: [Seated<'_>; 2], went_first: bool) -> Result<Played, Faults> {
        let Budget { seed, bot, games: _ } = self.trials.budget;
        let [own, other] = decks.map(|deck| Seated { bot, ..deck });
        let (seats, seat) = if went_first { ([own, other], Seat(0)) } else { ([other, own], Seat(1)) };
        let mut runner = GameRunner::deal(lineup, &seats, seed, self.deal);
        let ending = runner.play(Options::default().rounds).map_err(|why| refused(seed, self.deal, &why))?;
        (self.trials.progress)(self.trials.played.fetch_add(1, Ordering::Relaxed) + 1);
        let score = match ending {
            Ending::Decided(Outcome::Win(winner)) => f64::from(u8::from(winner == seat)),
            Ending::Decided(Outcome::Draw) | Ending::Stuck | Ending::OutOfRounds => 0.5,
        };
        let bought = [true, false].map(|is_own| {
            let purchases = runner.record.bought.iter().filter(|(buyer, _)| (*buyer == seat) == is_own);
            purchases.map(|&(_, card)| card).collect()
        });
        Ok(Played { score, went_first, bought, stalls: runner.stalls(ending) })
    }
}
