//! Random decks of every faction, and what holding each card causes in their games.
//!
//! Each deck is built around a random choice of its faction's cards. Since chance alone decides whether a card is
//! chosen, the difference between the scores with it and without it is its effect, whatever else is in the decks.

use crate::card::{CardId, CardSet, Kind};
use crate::chance::Chance;
use crate::deck::{faction_named, factions, of_faction};
use crate::house::House;
use crate::input::limits::BALANCED_CARDS;
use crate::report::findings::first_few;
use crate::report::{Diagnostic, Faults};
use crate::simulate::bot::Bot;
use crate::simulate::experiment::balance::report::Standing;
use crate::simulate::experiment::builder::{Builder, KINDS, List};
use crate::simulate::experiment::estimate::{Estimate, Sample};
use crate::simulate::experiment::trials::{Endings, Trial, Trials};
use crate::simulate::lineup::{Lineup, Listing};

/// A card is out of line only if its effect is surely more than this share of the games.
pub(super) const MARGIN: f64 = 0.05;
/// The copies of a chosen unit, and of a chosen building, where the faction has cards enough.
const COPIES: [u32; 2] = [4, 3];

/// A lineup with one side for each faction that can make a deck, and a warning for each that cannot.
pub(super) fn lineup(
    set: &CardSet,
    named: &[String],
    house: &House,
) -> Result<(Lineup, Vec<Diagnostic>), Faults> {
    let wanted = named.iter().map(|typed| faction_named(typed, set)).collect::<Result<Vec<_>, _>>()?;
    let is_wanted = |faction: &&str| wanted.is_empty() || wanted.contains(faction);
    let (limits, mut listings, mut left_out, mut size) = (house.copy_limits(set), Vec::new(), Vec::new(), 0);
    for faction in factions(set).into_iter().filter(is_wanted) {
        let mut cards = of_faction(faction, set);
        size += cards.len();
        if size > BALANCED_CARDS {
            let fault = Diagnostic::error(format!("there are more cards than the limit of {BALANCED_CARDS}"));
            return Err(fault.hint("choose some factions with --faction").into());
        }
        cards.retain(|&card| set[card].kind != Kind::Faction && limits.most(card, set) > 0);
        let supply = |kind: Kind| {
            let own = cards.iter().filter(|&&card| set[card].kind == kind);
            own.fold(0_u32, |sum, &card| sum.saturating_add(limits.most(card, set)))
        };
        let lack = if !cards.iter().any(|&card| set[card].is_starting_building()) {
            "it has no starting building, which is one of tier 0"
        } else if supply(Kind::Unit) < house.unit_deck || supply(Kind::Building) < house.building_deck {
            "it has too few cards to fill its decks"
        } else {
            let counts = cards.iter().map(|&card| (card, 1)).collect();
            listings.push(Listing { name: faction.into(), cards: set, counts, bot: Bot::default() });
            continue;
        };
        left_out.push(format!("{faction} is left out: {lack}"));
    }
    if listings.is_empty() {
        let fault = Diagnostic::error(format!("no faction of {} can make a deck", set.origin()));
        return Err(left_out.into_iter().take(12).fold(fault, Diagnostic::hint).into());
    }
    Ok((Lineup::of(listings, house)?, left_out.into_iter().map(Diagnostic::warning).collect()))
}

/// What holding one card causes.
#[derive(Debug, Clone)]
pub(super) struct Effect {
    pub card: CardId,
    pub estimate: Estimate,
    pub copies: f64,
    pub bought: f64,
}

impl Effect {
    pub fn standing(&self, tests: usize) -> Standing {
        match self.estimate.exceeds(MARGIN, tests) {
            true if self.estimate.value > 0.0 => Standing::Strong,
            true => Standing::Weak,
            false => Standing::InLine,
        }
    }
}

pub(super) struct Measured {
    /// Strongest first.
    pub effects: Vec<Effect>,
    pub endings: Endings,
}

pub(super) struct Field<'a> {
    pub lineup: &'a Lineup,
    /// By faction.
    pub builders: Vec<Builder<'a>>,
    /// By faction: how many units, and how many buildings, a random deck is built around.
    spreads: Vec<[usize; 2]>,
}

impl<'a> Field<'a> {
    pub fn new(lineup: &'a Lineup, set: &CardSet) -> Self {
        let builders: Vec<_> = (0..lineup.sides.len()).map(|side| Builder::new(lineup, side, set)).collect();
        let spreads = builders.iter().map(|builder| KINDS.map(|kind| spread(builder, kind))).collect();
        Self { lineup, builders, spreads }
    }

    /// The cards that are first of their kinds in `order`: `units` of them, or else as many as usual.
    pub fn chosen(&self, faction: usize, order: &[CardId], units: Option<usize>) -> Vec<CardId> {
        let ([usual, buildings], builder) = (self.spreads[faction], &self.builders[faction]);
        let first = |kind, count| builder.of_kind(order, kind).into_iter().take(count);
        first(Kind::Unit, units.unwrap_or(usual)).chain(first(Kind::Building, buildings)).collect()
    }

    /// A random deck, and the cards that it was built around.
    pub fn random(&self, faction: usize, chance: &mut Chance) -> (List, Vec<CardId>) {
        let mut order = self.builders[faction].pool.clone();
        chance.shuffle(&mut order);
        let chosen = self.chosen(faction, &order, None);
        (self.builders[faction].around(&chosen, &order), chosen)
    }

    /// Plays random decks against each other. Every faction meets every faction, itself too.
    pub fn measure(&self, games: u32, trials: &mut Trials<'_>) -> Result<Measured, Faults> {
        let count = self.builders.len();
        let factions = |number: usize| [number % count, (number + number / count) % count];
        let trial = |trial: Trial<'_>| {
            let (mut chance, [first, second]) = (trial.chance(), factions(trial.number));
            let decks = [first, second].map(|faction| self.random(faction, &mut chance));
            let seats = [self.builders[first].seated(&decks[0].0), self.builders[second].seated(&decks[1].0)];
            Ok((trial.play(self.lineup, seats, true)?, decks))
        };
        let (mut endings, mut of_faction) = (Endings::default(), vec![Sample::default(); count]);
        // By card: the scores of the decks built around it, their copies of it, and whether they bought it.
        let mut of_card = vec![[Sample::default(); 3]; self.lineup.cards.cards().len()];
        trials.run(games, trial, |number, (game, decks)| {
            endings.add(&game);
            for (side, (list, chosen)) in decks.iter().enumerate() {
                let score = if side == 0 { game.score } else { 1.0 - game.score };
                of_faction[factions(number)[side]].add(score);
                for card in chosen {
                    let seen =
                        [score, list.copies(*card).into(), u8::from(game.bought[side].contains(card)).into()];
                    of_card[card.0 as usize]
                        .iter_mut()
                        .zip(seen)
                        .for_each(|(sample, value)| sample.add(value));
                }
            }
        })?;
        let mut effects = Vec::new();
        for (builder, all) in self.builders.iter().zip(of_faction) {
            effects.extend(builder.pool.iter().map(|&card| {
                let [with, copies, bought] = of_card[card.0 as usize];
                Effect {
                    card,
                    estimate: Estimate::between(with, all.without(with)),
                    copies: copies.mean(),
                    bought: bought.mean(),
                }
            }));
        }
        effects.sort_by(|one, other| other.estimate.value.total_cmp(&one.estimate.value));
        Ok(Measured { effects, endings })
    }

    /// Warnings about the cards whose effects say little.
    pub fn doubts(&self, effects: &[Effect]) -> Vec<Diagnostic> {
        let name = |card: CardId| &*self.lineup.printed_names[card.0 as usize];
        let (mut locked, mut needed) = (Vec::new(), Vec::new());
        for (builder, spreads) in self.builders.iter().zip(&self.spreads) {
            let reach = builder.reach(builder.pool.iter().copied());
            locked.extend(builder.pool.iter().copied().filter(|&card| reach.lack(card).is_some()).map(name));
            for (kind, &spread) in KINDS.into_iter().zip(spreads) {
                let cards = builder.of_kind(&builder.pool, kind);
                needed.extend(cards.iter().copied().filter(|_| spread == cards.len()).map(name));
            }
        }
        let is_idle =
            |effect: &&Effect| effect.copies > 0.0 && effect.bought == 0.0 && effect.estimate.error < MARGIN;
        let idle = effects.iter().filter(is_idle).map(|effect| name(effect.card));
        let idle: Vec<_> = idle.filter(|card| !locked.contains(card)).collect();
        let doubts = [
            (locked, "nothing in their faction lets these be bought"),
            (needed, "these have no measured effect, since there is nothing to swap them for"),
            (idle, "the bots never bought these, so their effect is that of a dead card"),
        ];
        let doubts = doubts.into_iter().filter(|(names, _)| !names.is_empty());
        doubts.map(|(names, why)| Diagnostic::warning(format!("{why}: {}", first_few(&names)))).collect()
    }
}

/// How many cards of a kind are chosen: at most half, which measures best, but enough to fill the deck under the
/// usual copy limit.
fn spread(builder: &Builder<'_>, kind: Kind) -> usize {
    let (cards, size) = (builder.of_kind(&builder.pool, kind), builder.size(kind));
    let mut limits: Vec<_> = cards.iter().map(|&card| builder.most(card)).collect();
    limits.sort_unstable();
    let least = limits.get(limits.len() / 2).map_or(0, |&usual| size.div_ceil(usual)) as usize;
    let wanted = (size.div_ceil(COPIES[kind as usize]) as usize).min(cards.len().div_ceil(2));
    wanted.max(least).min(cards.len().saturating_sub(1).max(1)).min(cards.len())
}
