//! Two lists against the same opponents, on the same deals and in both seats.

use serde::Serialize;

use super::builder::List;
use super::estimate::{Estimate, Sample};
use super::trials::{Budget, Endings, Trial, Trials};
use crate::card::CardId;
use crate::house::House;
use crate::input::limits::PAIRED_DECKS;
use crate::report::{Diagnostic, Faults};
use crate::simulate::deal::Seated;
use crate::simulate::lineup::{Entrant, Lineup};
use crate::simulate::report::{CAVEAT, Rate};

/// Each list plays each deal in both seats.
pub(super) const GAMES_A_DEAL: u32 = 4;
/// The smallest difference that is worth more games.
const SMALLEST_DIFFERENCE: f64 = 0.01;
/// In fewer games than this, the size of a difference is mostly noise.
const FEW_GAMES: u64 = 100;

/// What a comparison says of the second list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "ComparisonFinding"))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Finding {
    /// The whole interval is above 0.
    Better,
    /// The whole interval is below 0.
    Worse,
    /// The interval holds 0.
    TooClose,
    /// The lists hold the same cards, so there is no difference.
    Same,
}

/// How a second list does beside a first. A score is the share of games won, with a drawn or unfinished game
/// counted as half.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Comparison {
    /// What makes the figures unreliable.
    pub warnings: Vec<Diagnostic>,
    /// The second list's score less the first's.
    pub difference: f64,
    /// The lower end of its 95% interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// What follows from that interval.
    pub finding: Finding,
    /// The finding in words.
    pub sentence: String,
    /// If they are too close: the games that would show a difference of this size, or of 1 point if it is less.
    pub games_needed: Option<u64>,
    /// The names of the first and the second.
    pub decks: [String; 2],
    /// Their scores.
    pub scores: [f64; 2],
    /// Their shares of the decided games.
    pub won: [Rate; 2],
    /// The opponents' names.
    pub against: Vec<String>,
    /// The games of both together.
    pub games: u64,
    /// Those that did not end.
    pub unfinished: u64,
    /// The seed.
    pub seed: u64,
    /// What to show beside the figures.
    pub caveat: &'static str,
}

impl Comparison {
    /// Plays both lists against each opponent in turn. `progress` is told how many games have been played.
    ///
    /// # Errors
    /// If there is no opponent, or too many, or too few games for them. Otherwise the violations of every illegal
    /// deck.
    pub fn play(
        lists: [Entrant<'_>; 2],
        against: &[Entrant<'_>],
        house: &House,
        budget: Budget,
        progress: impl Fn(u32) + Sync,
    ) -> Result<Self, Faults> {
        check_opponents(against)?;
        budget.check(GAMES_A_DEAL * against.len() as u32)?;
        let lineup = Lineup::new(&[&lists, against].concat(), house)?;
        let mut comparison = Self::of_lineup(&lineup, budget.games, &mut Trials::new(budget, &progress))?;
        comparison.warnings.extend(house.unknown_names(lists[1].cards));
        Ok(comparison)
    }

    /// The lineup's first two sides are the lists, and the rest their opponents.
    pub(super) fn of_lineup(lineup: &Lineup, games: u32, trials: &mut Trials<'_>) -> Result<Self, Faults> {
        let (lists, opponents) = lineup.sides.split_at(2);
        let held = [0, 1].map(|side| List::of(lists[side].list.iter().copied()));
        let orders = aligned(&held);
        let deal = |trial: Trial<'_>| {
            let opponent = Seated::of(&opponents[trial.number % opponents.len()]);
            let play = |(side, went_first): (usize, bool)| {
                let own = Seated { dealing_order: &orders[side], ..Seated::of(&lists[side]) };
                trial.play(lineup, [own, opponent], went_first)
            };
            [(0, true), (0, false), (1, true), (1, false)]
                .into_iter()
                .map(play)
                .collect::<Result<Vec<_>, _>>()
        };
        let (mut differences, mut endings, mut all) =
            (Sample::default(), [Endings::default(); 2], Endings::default());
        let each = games / GAMES_A_DEAL / opponents.len() as u32;
        trials.run(each * opponents.len() as u32, deal, |_, games| {
            differences.add((games[2].score + games[3].score - games[0].score - games[1].score) / 2.0);
            for (at, game) in games.iter().enumerate() {
                endings[at / 2].add(game);
                all.add(game);
            }
        })?;
        let is_same = held[0] == held[1];
        let estimate =
            if is_same { Estimate { value: 0.0, error: 0.0 } } else { Estimate::paired(differences) };
        let finding = match estimate.interval() {
            _ if is_same => Finding::Same,
            [low, _] if low > 0.0 => Finding::Better,
            [_, high] if high < 0.0 => Finding::Worse,
            _ => Finding::TooClose,
        };
        let needed =
            estimate.observations_to_show(estimate.value.abs().max(SMALLEST_DIFFERENCE)) * all.games as f64;
        let [low, high] = estimate.interval();
        let mut comparison = Self {
            warnings: all
                .doubts(lineup, lineup.sides.iter().flat_map(|side| &side.list).map(|&(card, _)| card)),
            difference: estimate.value,
            low,
            high,
            finding,
            sentence: String::new(),
            games_needed: (finding == Finding::TooClose)
                .then(|| rounded_up(needed.max(2.0 * all.games as f64).max(FEW_GAMES as f64))),
            decks: [0, 1].map(|side| lists[side].name.clone()),
            scores: endings.map(|endings| endings.score()),
            won: endings.map(|endings| endings.won()),
            against: opponents.iter().map(|side| side.name.clone()).collect(),
            games: all.games,
            unfinished: all.unfinished,
            seed: trials.budget.seed,
            caveat: CAVEAT,
        };
        comparison.sentence = comparison.in_words();
        Ok(comparison)
    }

    fn in_words(&self) -> String {
        let ([first, second], points) = (&self.decks, 100.0 * self.difference.abs());
        let by = |low: f64, high: f64| {
            format!("by {points:.1} points ({:.1} to {:.1})", 100.0 * low, 100.0 * high)
        };
        match (self.finding, self.games_needed) {
            (Finding::Better, _) => format!("{second} is better than {first}, {}.", by(self.low, self.high)),
            (Finding::Worse, _) => format!("{second} is worse than {first}, {}.", by(-self.high, -self.low)),
            (Finding::Same, _) => {
                format!("{first} and {second} play the same cards, so they are too close to tell apart.")
            }
            (Finding::TooClose, _) if self.games < FEW_GAMES => format!(
                "{first} and {second} are too close to tell in so few games. Try {} or more.",
                self.games_needed.unwrap_or_default(),
            ),
            (Finding::TooClose, needed) => format!(
                "{first} and {second} are too close to tell. About {} games would show a difference of {:.1} points.",
                needed.unwrap_or_default(),
                points.max(100.0 * SMALLEST_DIFFERENCE),
            ),
        }
    }
}

pub(super) fn check_opponents(against: &[Entrant<'_>]) -> Result<(), Diagnostic> {
    if (1..=PAIRED_DECKS).contains(&against.len()) {
        return Ok(());
    }
    Err(Diagnostic::error(format!("there must be from 1 to {PAIRED_DECKS} opponents, not {}", against.len())))
}

/// Each list with the copies that both hold first. One shuffle then puts those in the same places in both
/// decks, so that the two games differ only once a changed card is drawn.
fn aligned(lists: &[List; 2]) -> [Vec<(CardId, u32)>; 2] {
    let shared =
        List::of(lists[0].cards().map(|card| (card, lists[0].copies(card).min(lists[1].copies(card)))));
    lists.each_ref().map(|list| {
        let own = list.counts().iter().map(|&(card, copies)| (card, copies - shared.copies(card)));
        shared.counts().iter().copied().chain(own).collect()
    })
}

/// Up to two significant figures.
fn rounded_up(number: f64) -> u64 {
    let step = 10_u64.pow((number as u64).max(10).ilog10() - 1);
    (number.ceil() as u64).next_multiple_of(step)
}
