//! Counts of games. They are whole numbers, so the order in which they are added changes nothing.

use super::lineup::Lineup;
use super::runner::{Ending, Record};
use super::stall::Stalls;
use crate::game::{Outcome, Seat};

/// How the games at one table ended.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Results {
    pub draws: u64,
    pub stuck: u64,
    pub out_of_rounds: u64,
    pub first_player_wins: u64,
}

/// What one side did with one card.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Uses {
    pub purchases: u64,
    /// Games in which it was bought, then those of them that somebody won, then those that this side won.
    pub games: u64,
    pub decided: u64,
    pub won: u64,
}

#[derive(Debug, Clone)]
pub(super) struct Tally {
    /// By table.
    pub results: Vec<Results>,
    /// By table, then side.
    pub wins: Vec<Vec<u64>>,
    /// By side, then card.
    pub uses: Vec<Vec<Uses>>,
    /// The games that ended, by their number of rounds.
    pub lengths: Vec<u64>,
    /// By verb.
    pub actions: Vec<u64>,
    pub stalls: Stalls,
}

impl Tally {
    pub fn new(lineup: &Lineup, tables: usize, rounds: u32) -> Self {
        let sides = lineup.sides.len();
        Self {
            results: vec![Results::default(); tables],
            wins: vec![vec![0; sides]; tables],
            uses: vec![vec![Uses::default(); lineup.cards.cards().len()]; sides],
            lengths: vec![0; rounds as usize + 1],
            actions: vec![0; Record::default().actions.len()],
            stalls: Stalls::default(),
        }
    }

    pub fn add(&mut self, table: usize, seating: &[usize], ending: Ending, mut record: Record) {
        let (results, mut winner) = (&mut self.results[table], None);
        match ending {
            Ending::Decided(Outcome::Win(seat)) => {
                winner = Some(seat);
                self.wins[table][seating[seat.index()]] += 1;
                results.first_player_wins += u64::from(seat == Seat(0));
            }
            Ending::Decided(Outcome::Draw) => results.draws += 1,
            Ending::Stuck => results.stuck += 1,
            Ending::OutOfRounds => results.out_of_rounds += 1,
        }
        self.lengths[record.rounds as usize] += u64::from(matches!(ending, Ending::Decided(_)));
        add_each(&mut self.actions, &record.actions.map(u64::from));
        record.bought.sort_unstable();
        for copies in record.bought.chunk_by(|one, next| one == next) {
            let (seat, card) = copies[0];
            let (decided, won) = (winner.is_some().into(), (winner == Some(seat)).into());
            let uses = Uses { purchases: copies.len() as u64, games: 1, decided, won };
            self.uses[seating[seat.index()]][card.0 as usize].add(&uses);
        }
    }

    pub fn merged(mut self, other: &Self) -> Self {
        self.results.iter_mut().zip(&other.results).for_each(|(sum, more)| sum.add(more));
        self.wins.iter_mut().zip(&other.wins).for_each(|(sums, more)| add_each(sums, more));
        self.uses.iter_mut().flatten().zip(other.uses.iter().flatten()).for_each(|(sum, more)| sum.add(more));
        add_each(&mut self.lengths, &other.lengths);
        add_each(&mut self.actions, &other.actions);
        self.stalls.add(&other.stalls);
        self
    }
}

fn add_each(sums: &mut [u64], more: &[u64]) {
    sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
}

impl Results {
    pub fn add(&mut self, more: &Self) {
        self.draws += more.draws;
        self.stuck += more.stuck;
        self.out_of_rounds += more.out_of_rounds;
        self.first_player_wins += more.first_player_wins;
    }

    pub fn unfinished(&self) -> u64 {
        self.stuck + self.out_of_rounds
    }
}

impl Uses {
    fn add(&mut self, more: &Self) {
        self.purchases += more.purchases;
        self.games += more.games;
        self.decided += more.decided;
        self.won += more.won;
    }
}
