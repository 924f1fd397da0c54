//! The costs at which cards would be fair, found by playing them at other costs.

use foldhash::HashMap;

use super::field::{Effect, Field, MARGIN};
use crate::card::{CardId, CardSet};
use crate::report::Faults;
use crate::simulate::experiment::estimate::Estimate;
use crate::simulate::experiment::trials::Trials;
use crate::simulate::lineup::Lineup;

const ROUNDS: u32 = 5;
/// A first guess at the share of its cost that a card must gain to lose one point of effect.
const COST_A_POINT: f64 = 0.04;
const MOST_COST: f64 = 99.0;

/// The costs at which one card has been played, each with its effect.
struct Tried(Vec<(u8, Estimate)>);

/// The fair cost of each of these cards, if it has one. They are all repriced in the same games, so each cost is
/// fair in a set whose other faults are mended too.
pub(super) fn search(
    lineup: &Lineup,
    set: &CardSet,
    cards: &[&Effect],
    games: u32,
    trials: &mut Trials<'_>,
) -> Result<HashMap<CardId, Option<u8>>, Faults> {
    let first =
        |effect: &&Effect| (effect.card, Tried(vec![(lineup.cards[effect.card].cost, effect.estimate)]));
    let mut tried: Vec<_> = cards.iter().map(first).collect();
    for _ in (0..ROUNDS).filter(|_| !cards.is_empty()) {
        let costs: Vec<_> = tried.iter().map(|(card, tried)| (*card, tried.next())).collect();
        let repriced = lineup.repriced(&costs);
        for effect in Field::new(&repriced, set).measure(games / ROUNDS, trials)?.effects {
            if let Some((_, tried)) = tried.iter_mut().find(|(card, _)| *card == effect.card) {
                tried.add(repriced.cards[effect.card].cost, effect.estimate);
            }
        }
    }
    Ok(tried.iter().map(|(card, tried)| (*card, tried.fairest())).collect())
}

impl Tried {
    /// Two measures at one cost are pooled, each weighted by its precision.
    fn add(&mut self, cost: u8, new: Estimate) {
        let Some((_, old)) = self.0.iter_mut().find(|(tried, _)| *tried == cost) else {
            return self.0.push((cost, new));
        };
        let [kept, added] = [old.error, new.error].map(|error| error.powi(-2));
        let value = (old.value * kept + new.value * added) / (kept + added);
        *old = Estimate { value, error: (kept + added).powf(-0.5) };
    }

    /// By false position between the dearest cost that is too low and the cheapest that is too high. Until there
    /// are both, it steps onwards by the size of the effect.
    fn next(&self) -> u8 {
        let point = |&(cost, effect): &(u8, Estimate)| (f64::from(cost), effect.value);
        let cheap =
            self.0.iter().filter(|(_, effect)| effect.value > 0.0).max_by_key(|(cost, _)| *cost).map(point);
        let dear =
            self.0.iter().filter(|(_, effect)| effect.value <= 0.0).min_by_key(|(cost, _)| *cost).map(point);
        let step = |cost: f64, effect: f64| (cost.max(2.0) * 100.0 * effect.abs() * COST_A_POINT).max(1.0);
        let cost = match (cheap, dear) {
            (Some((low, above)), Some((high, below))) => {
                let root = low + (high - low) * above / (above - below);
                if high - low > 1.0 { root.clamp(low + 1.0, high - 1.0) } else { root }
            }
            (Some((cost, effect)), None) => cost + step(cost, effect),
            (None, Some((cost, effect))) => cost - step(cost, effect),
            (None, None) => 0.0,
        };
        cost.round().clamp(0.0, MOST_COST) as u8
    }

    /// The other cost whose effect is nearest 0, if that is in line or the effect changes sign beside it.
    fn fairest(&self) -> Option<u8> {
        let distance = |effect: &Estimate| effect.value.abs() + effect.error;
        let (cost, effect) =
            self.0.iter().skip(1).min_by(|one, other| distance(&one.1).total_cmp(&distance(&other.1)))?;
        let is_crossed = self
            .0
            .iter()
            .any(|(other, beside)| other.abs_diff(*cost) == 1 && beside.value * effect.value < 0.0);
        (effect.value.abs() <= MARGIN || is_crossed).then_some(*cost)
    }
}
