//! What a card is worth, from its numbers and text. A point is about one damage or one energy.

use smallvec::SmallVec;

use super::merit::Use;
use crate::card::text::Text;
use crate::card::{Card, CardId, Colour, Kind, Tier};
use crate::chance::Chance;
use crate::game::Rules;

/// The resources that an ability is expected to have to spend in a clash.
const ABILITY_FUNDS: f32 = 8.4;

/// A set of tiers, one bit each.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Tiers(u64);

impl Tiers {
    fn bit(tier: Tier) -> usize {
        tier.colour.map_or(4, |colour| colour as usize) * 10 + usize::from(tier.number % 10)
    }

    pub fn add(&mut self, grant: Tier, lower_too: bool) {
        let lowest = if lower_too { 0 } else { grant.number };
        (lowest..=grant.number).for_each(|number| self.0 |= 1 << Self::bit(Tier { number, ..grant }));
    }

    pub fn has(self, tier: Tier) -> bool {
        tier.number == 0 || self.0 >> Self::bit(tier) & 1 == 1
    }
}

pub(super) fn colour(card: &Card) -> Option<Colour> {
    card.tier?.colour
}

/// How a bot means to play on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::simulate) struct Plan {
    /// The odds that it wants before it attacks, early in the game.
    pub caution: f32,
    /// The income, after upkeep, that it builds towards.
    pub wanted_income: f32,
}

/// How a bot values the cards of its own list, with the random biases that it has for one game.
#[derive(Debug, Clone)]
pub(super) struct Preferences<'a> {
    /// The units and the buildings of its list.
    pub units: Vec<Listed<'a>>,
    pub buildings: Vec<Listed<'a>>,
    pub plan: Plan,
    pub has_abilities: bool,
}

/// A card of a bot's own list.
#[derive(Debug, Clone)]
pub(super) struct Listed<'a> {
    pub id: CardId,
    pub copies: u32,
    pub card: &'a Card,
    pub text: &'a Text,
    /// A factor near 1, so that no two games follow the same script.
    pub noise: f32,
    /// What each of its grants opens up.
    pub unlocks: SmallVec<[f32; 2]>,
}

impl<'a> Preferences<'a> {
    pub fn new(rules: &Rules<'a>, list: &[(CardId, u32)], chance: &mut Chance) -> Self {
        let cards = rules.cards;
        let mut between = |low: f32, high: f32| low + (high - low) * chance.below(1000) as f32 / 1000.0;
        let (caution, further_income) = (between(1.0, 1.38), between(4.7, 8.8));
        // Every card of the set gets its factor, so that two lists on one deal share those of their common cards.
        let noise: Vec<_> = cards.cards().iter().map(|_| between(0.85, 1.15)).collect();
        let listed = |&(id, copies): &(CardId, u32)| Listed {
            id,
            copies,
            card: &cards[id],
            text: cards.text(id),
            noise: noise[id.0 as usize],
            unlocks: cards[id].grants.iter().map(|&grant| unlocked(rules, list, grant, 2)).collect(),
        };
        let of_kind =
            |kind| Vec::from_iter(list.iter().filter(|(id, _)| cards[*id].kind == kind).map(listed));
        let (units, buildings) = (of_kind(Kind::Unit), of_kind(Kind::Building));
        // The income that the bot wants follows the cost of its units, weighted by their strength.
        let (mut spent, mut weight) = (0.0, 0.0);
        for unit in &units {
            let wish = fight_value(unit.card) * unit.copies as f32;
            (spent, weight) = (spent + wish * f32::from(unit.card.cost), weight + wish);
        }
        let has_abilities = list.iter().any(|&(id, _)| cards.text(id).abilities().next().is_some());
        let plan = Plan { caution, wanted_income: spent / weight.max(1.0) + further_income };
        Self { units, buildings, plan, has_abilities }
    }

    pub fn listed(&self) -> impl Iterator<Item = &Listed<'a>> {
        self.units.iter().chain(&self.buildings)
    }
}

impl Use {
    pub(super) fn worth(&self) -> f32 {
        let uses =
            (ABILITY_FUNDS / (self.price as f32).max(0.5)).min(if self.repeats { f32::MAX } else { 2.0 });
        let fight = f32::from(self.harm) + f32::from(self.repair) * 0.6 + f32::from(self.boost) * 0.7;
        uses * if fight > 0.0 { fight } else { (0.3 * self.points).max(0.2) }
    }
}

/// A card's worth in a fight. Damage and energy count for most when it has both.
pub(super) fn fight_value(card: &Card) -> f32 {
    let (damage, energy) = (f32::from(card.damage), f32::from(card.energy));
    (damage + energy) / 2.0 + (damage * energy).sqrt() + f32::from(card.speed.min(5)) * 0.15
}

/// What the cards behind a grant are worth, with those up to `depth` grants further on.
fn unlocked(rules: &Rules<'_>, list: &[(CardId, u32)], grant: Tier, depth: u32) -> f32 {
    let is_opened = |tier: Tier| tier.number > 0 && grant.covers(tier, rules.house.grants_cover_lower);
    let (mut worth, mut further) = (0.0, Vec::new());
    for &(id, copies) in list.iter().filter(|(id, _)| rules.cards[*id].tier.is_some_and(is_opened)) {
        worth += (fight_value(&rules.cards[id]) + 1.0) * copies as f32 * 2.4
            / rules.house.unit_deck.max(10) as f32;
        further.extend(rules.cards[id].grants.iter().filter(|&&next| depth > 0 && next != grant));
    }
    further.sort_unstable();
    further.dedup();
    worth + 0.3 * further.into_iter().map(|next| unlocked(rules, list, next, depth - 1)).sum::<f32>()
}

/// The starting building that opens up most of the list.
pub(in crate::simulate) fn best_start(rules: &Rules<'_>, list: &[(CardId, u32)]) -> Option<CardId> {
    let worth = |id: CardId| {
        let card = &rules.cards[id];
        fight_value(card) * 0.1
            + card.grants.iter().map(|&grant| unlocked(rules, list, grant, 2)).sum::<f32>()
    };
    let starts = list.iter().filter(|(id, _)| rules.cards[*id].is_starting_building());
    best(starts.map(|&(id, _)| (id, worth(id)))).map(|(id, _)| id)
}

/// The item that scores highest, with its score. The first wins a tie.
pub(super) fn best<T>(scored: impl IntoIterator<Item = (T, f32)>) -> Option<(T, f32)> {
    scored.into_iter().reduce(|best, next| if next.1 > best.1 { next } else { best })
}
