//! Many games, on every core. Each depends only on the seed and its own number.

use std::sync::atomic::{AtomicU32, Ordering};

use rayon::prelude::*;

use super::deal::{Seated, chance, refused};
use super::files::LogFiles;
use super::lineup::{Entrant, Lineup};
use super::options::Options;
use super::report::Report;
use super::runner::{Ending, GameRunner, STUCK_ROUNDS};
use super::tally::Tally;
use crate::house::House;
use crate::input::limits::{PAIRED_DECKS, SIMULATED_GAMES, SIMULATED_ROUNDS};
use crate::notation::LogWriter;
use crate::report::{Diagnostic, Faults};

/// The players' names in a log, in the order in which their decks were given. A deck's own name could be
/// mistaken for a card's, or for a word of the notation.
const PLAYERS: [&str; 6] = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"];

/// A play-test, checked and ready to run.
#[derive(Debug, Clone)]
pub struct Simulation {
    pub(super) lineup: Lineup,
    pub(super) options: Options,
    /// The sides that meet: all together, or each pair.
    pub(super) tables: Vec<Vec<usize>>,
    log_files: LogFiles,
}

impl Simulation {
    /// Prepares to play these decks against each other.
    ///
    /// # Errors
    /// If there are too few or too many decks, games or rounds. Otherwise the violations of every
    /// illegal deck, whose severity is [`Illegal`](crate::report::Severity::Illegal).
    pub fn new(entrants: &[Entrant<'_>], house: &House, options: Options) -> Result<Self, Faults> {
        check_sizes(entrants.len(), options)?;
        let (lineup, sides) = (Lineup::new(entrants, house)?, entrants.len());
        let tables = if options.pairs {
            (0..sides).flat_map(|one| (one + 1..sides).map(move |other| vec![one, other])).collect()
        } else {
            vec![(0..sides).collect()]
        };
        Ok(Self { log_files: LogFiles::new(&lineup)?, lineup, options, tables })
    }

    /// How many games there are in all.
    pub fn games(&self) -> u32 {
        self.options.games * self.tables.len() as u32
    }

    /// Plays every game. After each, on any thread, `progress` is told how many have been played.
    ///
    /// # Errors
    /// Only if the engine refuses a bot's action, which is a fault in this library.
    pub fn run(&self, progress: impl Fn(u32) + Sync) -> Result<Report, Faults> {
        let (played, empty) =
            (AtomicU32::new(0), || Tally::new(&self.lineup, self.tables.len(), self.options.rounds));
        let add_game = |mut tally: Tally, index| {
            let (table, seating) = self.seating(index);
            let mut runner = self.deal(&seating, index);
            let ending =
                runner.play(self.options.rounds).map_err(|why| refused(self.options.seed, index, &why))?;
            tally.stalls.add(&runner.stalls(ending).unwrap_or_default());
            tally.add(table, &seating, ending, runner.record);
            progress(played.fetch_add(1, Ordering::Relaxed) + 1);
            Ok::<_, Faults>(tally)
        };
        let parts = (0..self.games()).into_par_iter().try_fold(empty, add_game);
        let tally = parts.try_reduce(empty, |one, other| Ok(one.merged(&other)))?;
        Ok(Report::new(&self.lineup, &self.options, &self.tables, &tally))
    }

    /// A game's log, with every detail written. It is played again for the purpose.
    ///
    /// Games are counted from 1. The log expects [`Simulation::files`] in its own folder.
    ///
    /// # Errors
    /// If there is no game of that number.
    pub fn log(&self, game: u32) -> Result<String, Faults> {
        let index = game.checked_sub(1).filter(|&index| index < self.games()).ok_or_else(|| {
            Diagnostic::error(format!(
                "there is no game {game}: they are numbered from 1 to {}",
                self.games()
            ))
        })?;
        let (table, seating) = self.seating(index);
        let name = |side| self.tables[table].iter().zip(PLAYERS).find(|(other, _)| *other == side);
        let players: Vec<_> = seating.iter().filter_map(name).map(|(_, name)| name.to_owned()).collect();
        let mut runner = self.deal(&seating, index);
        let title = format!("Played by bots: game {game} of seed {}.", self.options.seed);
        let (cards, headers) = (&self.log_files.cards.0, self.log_files.players(&self.lineup, &seating));
        runner.log = Some(LogWriter::new(&runner.rules, &runner.game, &title, cards, &players, &headers));
        let outcome =
            match runner.play(self.options.rounds).map_err(|why| refused(self.options.seed, index, &why))? {
                Ending::Decided(outcome) => Ok(outcome),
                Ending::Stuck => Err(format!("nothing has changed for {STUCK_ROUNDS} rounds")),
                Ending::OutOfRounds => Err("the last round has been played".into()),
            };
        Ok(runner.log.map(|log| log.finish(outcome)).unwrap_or_default())
    }

    /// The name and text of each file that the logs name: the cards and decks as they were played.
    pub fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        let LogFiles { cards, decks } = &self.log_files;
        [cards].into_iter().chain(decks).map(|(name, text)| (&name[..], &text[..]))
    }

    /// A game's table, and its sides in seat order.
    ///
    /// Tables take turns, so that a longer run begins with the games of a shorter one. At a table of
    /// N, each N games in a row share one random order, and each side goes first in one of them.
    pub(super) fn seating(&self, index: u32) -> (usize, Vec<usize>) {
        let tables = self.tables.len() as u32;
        let (table, game) = ((index % tables) as usize, index / tables);
        let mut seating = self.tables[table].clone();
        let seats = seating.len() as u32;
        chance(self.options.seed, game / seats, 0).shuffle(&mut seating[1..]);
        seating.rotate_left((game % seats) as usize);
        (table, seating)
    }

    /// Deals a game between these sides, in seat order.
    pub(super) fn deal(&self, seating: &[usize], index: u32) -> GameRunner<'_> {
        let seats: Vec<_> = seating.iter().map(|&side| Seated::of(&self.lineup.sides[side])).collect();
        GameRunner::deal(&self.lineup, &seats, self.options.seed, index)
    }
}

fn check_sizes(decks: usize, options: Options) -> Result<(), Faults> {
    let mut faults = Faults::default();
    if decks < 2 {
        let fault = Diagnostic::error(format!("a game needs at least 2 decks, not {decks}"));
        faults.push(fault.hint("name a deck twice to play it against itself"));
    } else if options.pairs && decks > PAIRED_DECKS {
        faults.push(Diagnostic::error(format!("at most {PAIRED_DECKS} decks can be paired, not {decks}")));
    } else if !options.pairs && decks > PLAYERS.len() {
        let fault = Diagnostic::error(format!("a table seats at most {} decks, not {decks}", PLAYERS.len()));
        faults.push(fault.hint("play them in pairs instead"));
    }
    for (what, asked, most) in
        [("games", options.games, SIMULATED_GAMES), ("rounds", options.rounds, SIMULATED_ROUNDS)]
    {
        if !(1..=most).contains(&asked) {
            faults.push(Diagnostic::error(format!(
                "the number of {what} must be from 1 to {most}, not {asked}"
            )));
        }
    }
    faults.or(())
}
