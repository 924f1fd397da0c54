//! Each faction's best deck, how those do against each other, and the decks of one unit that dominate.

use super::field::{Effect, Field};
use super::report::{FactionDeck, OneCardDeck};
use crate::card::{CardId, Kind};
use crate::deck::Copies;
use crate::report::Faults;
use crate::simulate::experiment::builder::List;
use crate::simulate::experiment::trials::{Budget, Endings, Trial, Trials};
use crate::simulate::report::{Pairing, Rate};

/// The numbers of its strongest units around which a faction's deck is tried, beside the usual number.
const BEST_UNITS: [usize; 3] = [2, 3, 5];
/// Successive halving: for each round, its percentage of the games, and how many of a faction's decks go on.
const ROUNDS: [(u32, usize); 2] = [(22, 12), (24, 6)];
/// The percentages of the games that measure the decks that are left, and that the best play against each other.
const FINAL: u32 = 38;
const PAIRINGS: u32 = 16;
/// A deck dominates if it surely wins more than this share of its decided games against random decks.
const DOMINANT: f64 = 0.7;

pub(super) struct Decks {
    pub factions: Vec<FactionDeck>,
    pub pairings: Vec<Pairing>,
    pub one_card_decks: Vec<OneCardDeck>,
}

struct Candidate {
    faction: usize,
    list: List,
    /// Its only unit, if it has but one.
    unit: Option<CardId>,
    /// Its last round against random decks, and its points from all of them.
    endings: Endings,
    points: f64,
}

/// Each figure comes from other games than those that picked its deck.
pub(super) fn play(
    field: &Field<'_>,
    effects: &[Effect],
    games: u32,
    trials: &mut Trials<'_>,
) -> Result<Decks, Faults> {
    let factions = 0..field.builders.len();
    let mut candidates: Vec<_> =
        factions.clone().flat_map(|faction| candidates(field, faction, effects)).collect();
    let budget = Budget { games, ..trials.budget };
    for (percent, going_on) in ROUNDS {
        rank(field, &mut candidates, budget.part(percent), trials)?;
        let mut kept = vec![0; factions.len()];
        candidates.retain(|candidate| {
            kept[candidate.faction] += 1;
            kept[candidate.faction] <= going_on
        });
    }
    rank(field, &mut candidates, budget.part(FINAL), trials)?;
    let best: Vec<_> =
        factions.filter_map(|faction| candidates.iter().find(|deck| deck.faction == faction)).collect();
    let pairings = pair(field, &best, budget.part(PAIRINGS), trials)?;
    let name = |card: CardId| field.lineup.printed_names[card.0 as usize].clone();
    let faction_deck = |deck: &&Candidate| {
        let mut counts = deck.list.counts().to_vec();
        counts.sort_by_key(|&(card, copies)| (field.lineup.cards[card].kind, std::cmp::Reverse(copies)));
        let own = pairings.iter().filter_map(|pairing| {
            Some(pairing.won[pairing.decks.iter().position(|&at| at == deck.faction)?])
        });
        let (wins, decided) =
            own.fold((0, 0), |(wins, decided), rate| (wins + rate.count, decided + rate.of));
        FactionDeck {
            name: field.lineup.sides[deck.faction].name.clone(),
            deck: counts.into_iter().map(|(card, count)| Copies { name: name(card), count }).collect(),
            won: Rate::new(wins, decided),
        }
    };
    let dominant = |deck: &Candidate| {
        let (won, faction) = (deck.endings.won(), field.lineup.sides[deck.faction].name.clone());
        let dominates = won.low > DOMINANT && 2 * won.of > deck.endings.games;
        Some(OneCardDeck { name: name(deck.unit.filter(|_| dominates)?), faction, won })
    };
    let (factions, one_card_decks) =
        (best.iter().map(faction_deck).collect(), candidates.iter().filter_map(dominant).collect());
    Ok(Decks { factions, pairings, one_card_decks })
}

/// Decks of the faction's strongest cards, and one of each unit that may fill a deck alone.
fn candidates(field: &Field<'_>, faction: usize, effects: &[Effect]) -> Vec<Candidate> {
    let builder = &field.builders[faction];
    let order: Vec<_> =
        effects.iter().map(|effect| effect.card).filter(|card| builder.pool.contains(card)).collect();
    let strongest =
        [None].into_iter().chain(BEST_UNITS.map(Some)).map(|units| field.chosen(faction, &order, units));
    let alone = builder
        .of_kind(&order, Kind::Unit)
        .into_iter()
        .filter(|&unit| builder.most(unit) >= builder.size(Kind::Unit));
    let alone = alone.map(|unit| [vec![unit], field.chosen(faction, &order, Some(0))].concat());
    let mut candidates = Vec::<Candidate>::new();
    for list in strongest.chain(alone).map(|chosen| builder.around(&chosen, &order)) {
        let units = builder.of_kind(&Vec::from_iter(list.cards()), Kind::Unit);
        let unit = units.first().copied().filter(|_| units.len() == 1);
        if candidates.iter().all(|other| other.list != list) {
            candidates.push(Candidate { faction, list, unit, endings: Endings::default(), points: 0.0 });
        }
    }
    candidates
}

/// Plays each against random decks of every faction, and puts the best first.
fn rank(
    field: &Field<'_>,
    decks: &mut [Candidate],
    games: u32,
    trials: &mut Trials<'_>,
) -> Result<(), Faults> {
    let trial = |trial: Trial<'_>| {
        let (deck, round) = (&decks[trial.number % decks.len()], trial.number / decks.len());
        let faction = round / 2 % field.builders.len();
        let (opponent, _) = field.random(faction, &mut trial.chance());
        let seats =
            [field.builders[deck.faction].seated(&deck.list), field.builders[faction].seated(&opponent)];
        trial.play(field.lineup, seats, round.is_multiple_of(2))
    };
    let mut endings = vec![Endings::default(); decks.len()];
    trials.run(games, trial, |number, game| endings[number % decks.len()].add(&game))?;
    let each = f64::from(games) / decks.len() as f64;
    for (deck, endings) in decks.iter_mut().zip(endings) {
        (deck.endings, deck.points) = (endings, deck.points + endings.score() * each);
    }
    decks.sort_by(|one, other| other.points.total_cmp(&one.points));
    Ok(())
}

fn pair(
    field: &Field<'_>,
    decks: &[&Candidate],
    games: u32,
    trials: &mut Trials<'_>,
) -> Result<Vec<Pairing>, Faults> {
    let pairs: Vec<_> =
        (0..decks.len()).flat_map(|one| (one + 1..decks.len()).map(move |other| [one, other])).collect();
    let trial = |trial: Trial<'_>| {
        let seats =
            pairs[trial.number / 2 % pairs.len()].map(|at| field.builders[at].seated(&decks[at].list));
        trial.play(field.lineup, seats, trial.number.is_multiple_of(2))
    };
    let mut endings = vec![Endings::default(); pairs.len()];
    let games = if pairs.is_empty() { 0 } else { games };
    trials.run(games, trial, |number, game| endings[number / 2 % pairs.len()].add(&game))?;
    let pairing = |(&decks, endings): (&[usize; 2], Endings)| Pairing {
        decks,
        won: [endings.wins, endings.losses].map(|wins| Rate::new(wins, endings.decided())),
        draws: endings.games - endings.decided() - endings.unfinished,
        unfinished: endings.unfinished,
    };
    Ok(pairs.iter().zip(endings).filter(|(_, endings)| endings.games > 0).map(pairing).collect())
}
