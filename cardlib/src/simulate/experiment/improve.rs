//! Searching for a better list.
//!
//! Each game plays a random variation of the current list. A regression of the scores on those variations says
//! what a copy of each card is worth, and the best swaps make the next round's list. So every game tells
//! something about a dozen cards.

use serde::Serialize;

use super::builder::{Builder, KINDS, List};
use super::compare::{Comparison, GAMES_A_DEAL, check_opponents};
use super::estimate::{Estimate, Sample};
use super::regression::{Features, Regression};
use super::trials::{Budget, Played, Trial, Trials};
use crate::card::{CardId, CardSet, Kind};
use crate::deck::build::fill;
use crate::deck::{Deck, of_faction};
use crate::house::House;
use crate::input::limits::IMPROVED_CARDS;
use crate::report::{Diagnostic, Faults, words};
use crate::simulate::deal::Seated;
use crate::simulate::fill::text_ratings;
use crate::simulate::lineup::{Entrant, Lineup, Listing};

/// The percentages of the games that go to the search, to measuring its swaps, and to confirming its result.
const SEARCH: u32 = 70;
const MEASURE: u32 = 15;
const CONFIRM: u32 = 15;
const ROUNDS: u32 = 12;
const LEAST_GAMES_A_ROUND: u32 = 300;
/// The share of its weight that a round's games keep in the next round.
const KEPT: f64 = 0.75;
/// A score's variance over that expected of what a copy is worth, and of what the first copy is worth besides.
const RIDGE: [f64; 2] = [500.0, 200.0];
/// A swap is made only if it is expected to gain this share of the games.
const LEAST_GAIN: f64 = 0.003;
/// The most by which a card's copies change in a round. The games say nothing of larger changes.
const STEP: u32 = 2;

/// The copies of one card, before and after.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "CopiesChange"))]
#[non_exhaustive]
pub struct Change {
    /// The card's name.
    pub name: String,
    /// Its copies in the list that was given.
    pub before: u32,
    /// Its copies in the new list.
    pub after: u32,
}

/// Some copies of one card in place of another, with what that adds to the score.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Swap {
    /// The card that goes.
    pub removed: String,
    /// The card that comes.
    pub added: String,
    /// How many copies.
    pub copies: u32,
    /// As a share of the games, averaged over making or not making each other swap.
    pub effect: f64,
    /// The lower end of its 95% interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// Whether it surely helps, allowing for the number of swaps.
    pub matters: bool,
}

/// The best list that a search found.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Improvement {
    /// The given list and the found one, on deals that the search never played.
    #[serde(flatten)]
    pub comparison: Comparison,
    /// What makes the new list of the given one. The search's changes are left out if they did not win more.
    pub changes: Vec<Change>,
    /// The search's changes, with the most helpful first.
    pub swaps: Vec<Swap>,
    /// The games of the search and the comparison together.
    pub games_in_all: u32,
}

impl Improvement {
    /// Searches the legal lists of the deck's faction that keep every copy of the `pinned` cards. A list that is
    /// short, or that breaks a ban or a copy limit, first loses the forbidden copies and is filled up.
    ///
    /// # Errors
    /// As for [`Comparison::play`], and if a pinned card is not in the list or the faction is too large.
    pub fn search(
        entrant: Entrant<'_>,
        pinned: &[String],
        against: &[Entrant<'_>],
        house: &House,
        budget: Budget,
        progress: impl Fn(u32) + Sync,
    ) -> Result<Self, Faults> {
        check_opponents(against)?;
        budget.check((100 * GAMES_A_DEAL * against.len() as u32).div_ceil(CONFIRM))?;
        let (set, given) = (entrant.cards, List::of(entrant.deck.counts_among(entrant.cards)?));
        let legal = mended(&given, entrant, house)?;
        Lineup::check(against, house)?;
        let whole_pool = pool(&legal, set, house)?;
        let listing = |name: &str, list: &List| Listing {
            name: name.into(),
            counts: list.counts().into(),
            ..entrant.listing()
        };
        let lineup_with =
            |own: Vec<_>| Lineup::of(own.into_iter().chain(against.iter().map(Entrant::listing)), house);

        let lineup = lineup_with(vec![listing(entrant.name, &whole_pool)])?;
        let mut builder = Builder::new(&lineup, 0, set);
        let in_set = |card: CardId| set.id(&lineup.printed_names[card.0 as usize]);
        let in_lineup = |list: &List| {
            List::of(builder.pool.iter().filter_map(|&card| Some((card, list.copies(in_set(card)?)))))
        };
        let start = in_lineup(&legal);
        builder.pinned = in_lineup(&pins(pinned, &given, &legal, set)?);
        let mut trials = Trials::new(budget, &progress);
        let search = Search { lineup: &lineup, builder };
        let (end, worth) = search.climb(&start, &mut trials)?;
        let mut swaps = search.measure(&start, &end, &worth, &mut trials)?;

        let banners = legal.counts().iter().copied().filter(|&(card, _)| set[card].kind == Kind::Faction);
        let found = List::of(
            end.counts().iter().filter_map(|&(card, copies)| Some((in_set(card)?, copies))).chain(banners),
        );
        let lineup = lineup_with(vec![listing(entrant.name, &legal), listing("The new list", &found)])?;
        let mut comparison = Comparison::of_lineup(&lineup, budget.part(CONFIRM), &mut trials)?;
        if legal != given {
            comparison.warnings.insert(0, mending(entrant.name, &changes(&given, &legal, set)));
        }
        comparison.warnings.extend(house.unknown_names(set));
        let kept = if comparison.difference > 0.0 { &found } else { &legal };
        swaps.retain(|_| *kept != legal);
        Ok(Self { comparison, changes: changes(&given, kept, set), swaps, games_in_all: trials.played() })
    }
}

/// The list within the copy limits, and filled up.
fn mended(given: &List, entrant: Entrant<'_>, house: &House) -> Result<List, Faults> {
    let (set, limits) = (entrant.cards, house.copy_limits(entrant.cards));
    let Err(violations) = Lineup::check(&[entrant], house) else { return Ok(given.clone()) };
    let allowed =
        List::of(given.counts().iter().map(|&(card, copies)| (card, copies.min(limits.most(card, set)))));
    let deck = Deck::of(entrant.name, allowed.counts(), set);
    let added =
        fill(&deck, None, set, house, &|pool| text_ratings(pool, set, house)).map_err(|_| violations)?;
    Ok(List::of(allowed.counts().iter().copied().chain(added)))
}

/// The warning that a list was changed before the search, with each change.
fn mending(name: &str, changes: &[Change]) -> Diagnostic {
    let message = format!("{name} was not legal, so it was first mended, and is compared as mended");
    let told = |verb: &str, copies: fn(&Change) -> u32| {
        let cards = changes.iter().filter(|change| copies(change) > 0);
        let cards: Vec<_> = cards.map(|change| format!("{} {}", copies(change), change.name)).collect();
        (!cards.is_empty()).then(|| format!("{verb} {}", words::list(cards, "and")))
    };
    let removed = told("removed", |change| change.before.saturating_sub(change.after));
    let added = told("added", |change| change.after.saturating_sub(change.before));
    removed.into_iter().chain(added).fold(Diagnostic::warning(message), Diagnostic::hint)
}

/// The list, with one copy of every other card that it could hold.
fn pool(list: &List, set: &CardSet, house: &House) -> Result<List, Diagnostic> {
    let (faction, limits) =
        (list.cards().next().map_or("", |card| &set[card].faction), house.copy_limits(set));
    let cards = of_faction(faction, set).into_iter().filter(|&card| limits.most(card, set) > 0);
    let pool = List::of(cards.map(|card| (card, list.copies(card).max(1))));
    if pool.counts().len() > IMPROVED_CARDS {
        let size = pool.counts().len();
        let fault = Diagnostic::error(format!(
            "{faction} has {size} cards, and the limit for a search is {IMPROVED_CARDS}"
        ));
        return Err(fault.hint("give the cards to choose from with `--cards`"));
    }
    Ok(pool)
}

/// The copies of the named cards in the `given` list, all of which must be left in the `legal` one.
fn pins(names: &[String], given: &List, legal: &List, set: &CardSet) -> Result<List, Diagnostic> {
    let pin = |name: &String| {
        let card = set.id(name).ok_or_else(|| set.unknown(name))?;
        let refusal = |why: String| Diagnostic::error(format!("{} cannot be pinned: {why}", set[card].name));
        match (given.copies(card), legal.copies(card)) {
            (0, _) => Err(refusal("it is not in the list".into()).hint("add it with `rout deck add` first")),
            (held, allowed) if allowed < held => {
                Err(refusal(format!("the list has {held}, and the house rules allow {allowed}")))
            }
            (held, _) => Ok((card, held)),
        }
    };
    let mut pins = names.iter().map(pin).collect::<Result<Vec<_>, _>>()?;
    pins.sort_unstable();
    pins.dedup();
    Ok(List::of(pins))
}

fn changes(before: &List, after: &List, set: &CardSet) -> Vec<Change> {
    let either = List::of(before.counts().iter().chain(after.counts()).copied());
    let mut cards: Vec<_> =
        either.cards().filter(|&card| before.copies(card) != after.copies(card)).collect();
    cards.sort_by_key(|&card| set[card].kind);
    let change = |card: CardId| Change {
        name: set[card].name.clone(),
        before: before.copies(card),
        after: after.copies(card),
    };
    cards.into_iter().map(change).collect()
}

/// The lineup's first side holds the pool, and the rest are the opponents.
struct Search<'a> {
    lineup: &'a Lineup,
    builder: Builder<'a>,
}

impl Search<'_> {
    fn play(&self, trial: Trial<'_>, list: &List) -> Result<Played, Faults> {
        let opponents = &self.lineup.sides[1..];
        let opponent = Seated::of(&opponents[trial.number / 2 % opponents.len()]);
        trial.play(self.lineup, [self.builder.seated(list), opponent], trial.number.is_multiple_of(2))
    }

    /// Two for each card: the change in its copies, and in whether the list holds it at all.
    fn features(&self, from: &List, to: &List) -> Features {
        let gone = from.cards().filter(|&card| to.copies(card) == 0);
        let each = to.cards().chain(gone).flat_map(|card| {
            let change =
                |most: u32| f64::from(to.copies(card).min(most)) - f64::from(from.copies(card).min(most));
            [(2 * card.0 as usize, change(u32::MAX)), (2 * card.0 as usize + 1, change(1))]
        });
        each.filter(|&(_, change)| change != 0.0).collect()
    }

    /// The last round's list, and what the regression then made of each feature.
    fn climb(&self, start: &List, trials: &mut Trials<'_>) -> Result<(List, Vec<f64>), Faults> {
        let games = trials.budget.part(SEARCH);
        let rounds = (games / LEAST_GAMES_A_ROUND).clamp(1, ROUNDS);
        let size = self.builder.pool.iter().map(|card| card.0 as usize + 1).max().unwrap_or(0);
        let (mut regression, mut list, mut worth) =
            (Regression::new(RIDGE.repeat(size)), start.clone(), Vec::new());
        for round in 0..rounds {
            let trial = |trial: Trial<'_>| {
                let varied = self.builder.varied(&list, &mut trial.chance());
                Ok((self.features(&list, &varied), self.play(trial, &varied)?.score))
            };
            trials.run(games / rounds, trial, |_, (features, score)| regression.add(&features, score))?;
            worth = regression.solve(KEPT);
            // The later steps are shorter, so that the list settles.
            list = self.step(&list, &worth, 4 + 8 * (rounds - 1 - round) / rounds);
        }
        Ok((list, worth))
    }

    /// The list after the swaps that are expected to gain most.
    fn step(&self, from: &List, worth: &[f64], swaps: u32) -> List {
        let mut list = from.clone();
        for _ in 0..swaps {
            let is_near = |card: CardId, copies: u32| copies.abs_diff(from.copies(card)) <= STEP;
            let removable = list.cards().filter(|&old| is_near(old, list.copies(old) - 1));
            let pairs = removable.flat_map(|old| self.builder.pool.iter().map(move |&new| (old, new)));
            let is_like =
                |old: CardId, new: CardId| self.builder.cards[old].kind == self.builder.cards[new].kind;
            let rated = pairs
                .filter(|&(old, new)| is_like(old, new) && is_near(new, list.copies(new) + 1))
                .filter_map(|(old, new)| {
                    let next = self.builder.swapped(&list, old, new)?;
                    let gain: f64 =
                        self.features(&list, &next).iter().map(|&(feature, by)| worth[feature] * by).sum();
                    Some((next, gain))
                });
            match rated.max_by(|one, other| one.1.total_cmp(&other.1)) {
                Some((next, gain)) if gain > LEAST_GAIN => list = next,
                _ => break,
            }
        }
        list
    }

    /// The changes as swaps. The cards that are worth least are paired with those worth most.
    fn paired(&self, start: &List, end: &List, worth: &[f64]) -> Vec<(CardId, CardId, u32)> {
        let (mut list, mut swaps) = (start.clone(), Vec::new());
        for kind in KINDS {
            let mut cards = self.builder.of_kind(&self.builder.pool, kind);
            cards.sort_by(|one, other| worth[2 * one.0 as usize].total_cmp(&worth[2 * other.0 as usize]));
            while let Some(&old) = cards.iter().find(|&&card| list.copies(card) > end.copies(card))
                && let Some(&new) = cards.iter().rfind(|&&card| list.copies(card) < end.copies(card))
            {
                let copies = (list.copies(old) - end.copies(old)).min(end.copies(new) - list.copies(new));
                list.replace(old, new, copies);
                swaps.push((old, new, copies));
            }
        }
        swaps
    }

    /// A factorial experiment: each game makes each swap or not, by chance.
    fn measure(
        &self,
        start: &List,
        end: &List,
        worth: &[f64],
        trials: &mut Trials<'_>,
    ) -> Result<Vec<Swap>, Faults> {
        let swaps = self.paired(start, end, worth);
        let trial = |trial: Trial<'_>| {
            let (mut chance, mut list) = (trial.chance(), start.clone());
            let made: Vec<_> = swaps.iter().map(|_| chance.below(2)).collect();
            for (&(old, new, copies), &made) in swaps.iter().zip(&made) {
                list.replace(old, new, copies * made as u32);
            }
            Ok((made, self.play(trial, &list)?.score))
        };
        let mut scores = vec![[Sample::default(); 2]; swaps.len()];
        let games = if swaps.is_empty() { 0 } else { trials.budget.part(MEASURE) };
        trials.run(games, trial, |_, (made, score)| {
            scores.iter_mut().zip(made).for_each(|(scores, made)| scores[made].add(score));
        })?;
        let name = |card: CardId| self.lineup.printed_names[card.0 as usize].clone();
        let measured = |(&(old, new, copies), [without, with]): (&(CardId, CardId, u32), [Sample; 2])| {
            let estimate = Estimate::between(with, without);
            let ([low, high], matters) =
                (estimate.interval(), estimate.value > 0.0 && estimate.exceeds(0.0, swaps.len()));
            Swap { removed: name(old), added: name(new), copies, effect: estimate.value, low, high, matters }
        };
        let mut measured: Vec<_> = swaps.iter().zip(scores).map(measured).collect();
        measured.sort_by(|one, other| other.effect.total_cmp(&one.effect));
        Ok(measured)
    }
}
