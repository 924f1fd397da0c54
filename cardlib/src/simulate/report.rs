//! The figures of a play-test.

use std::collections::BTreeMap;

use serde::Serialize;

use super::bot::Bot;
use super::lineup::Lineup;
use super::options::Options;
use super::stall::Stalls;
use super::tally::{Results, Tally};
use crate::card::{CardId, Kind};
use crate::game::Verb;

pub(super) const CAVEAT: &str =
    "These figures describe bots, not people: a card that needs a plan may do better in human hands.";

const COUNTED: [(&str, Verb); 16] = [
    ("drop", Verb::Manage),
    ("cycle", Verb::Cycle),
    ("repair", Verb::Repair),
    ("move", Verb::Move),
    ("sell", Verb::Sell),
    ("buy", Verb::Buy),
    ("ondeck", Verb::OnDeck),
    ("maneuver", Verb::Maneuver),
    ("pass", Verb::Pass),
    ("clash", Verb::Clash),
    ("intercept", Verb::Intercept),
    ("choose", Verb::Choose),
    ("fire", Verb::Fire),
    ("retreat", Verb::Retreat),
    ("use", Verb::Use),
    ("concede", Verb::Concede),
];

/// What a play-test found. A decided game is one that somebody won.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "SimulationReport"))]
#[non_exhaustive]
pub struct Report {
    /// All the games: the wins, the draws and the unfinished.
    pub games: u64,
    /// By deck, in the order given.
    pub wins: Vec<u64>,
    /// Games that left nobody in.
    pub draws: u64,
    /// Games that could not end, or had not by the last round.
    pub unfinished: u64,
    /// Those of the unfinished that were stopped because nothing was changing.
    pub stuck: u64,
    /// Why the unfinished did not end.
    pub stalls: Stalls,
    /// The seed.
    pub seed: u64,
    /// The rounds that a game was given.
    pub round_limit: u32,
    /// The players in each game.
    pub seats: usize,
    /// The house rules that are not at their default.
    pub house: Vec<String>,
    /// Decided games won by whoever went first. With no advantage, it is one in `seats`.
    pub first_player: Rate,
    /// The length of the games that ended, if any did.
    pub rounds: Option<Length>,
    /// By deck, in the order given.
    pub decks: Vec<DeckFigures>,
    /// Each pair of decks, if they played in pairs.
    pub pairings: Vec<Pairing>,
    /// How often each kind of action was taken, by its word in a log.
    pub actions: BTreeMap<&'static str, u64>,
    /// The unread text in the decks, which was played as if it were not there.
    pub ignored: Vec<Ignored>,
    /// What to show beside the figures.
    pub caveat: &'static str,
}

/// A count out of a total, with Wilson's 95% confidence interval for the true share.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Rate {
    /// How many.
    pub count: u64,
    /// Out of how many.
    pub of: u64,
    /// From 0 to 1, unless the total is 0.
    pub share: Option<f64>,
    /// The interval's lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

/// Game lengths in rounds, in each of which every player has a turn.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Length {
    /// The mean.
    pub mean: f64,
    /// The fewest.
    pub shortest: usize,
    /// A tenth of the games had ended by this round.
    pub tenth: usize,
    /// Half had.
    pub median: usize,
    /// Nine tenths had.
    pub nine_tenths: usize,
    /// The most.
    pub longest: usize,
}

/// How one deck did.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct DeckFigures {
    /// The entrant's name.
    pub name: String,
    /// Who played it.
    pub bot: Bot,
    /// Where its cards came from.
    pub origin: String,
    /// Of its decided games.
    pub won: Rate,
    /// Its units and then its buildings, each from the cheapest.
    pub cards: Vec<CardFigures>,
}

/// How one card did in one deck.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct CardFigures {
    /// Its name.
    pub name: String,
    /// A unit or a building.
    pub kind: Kind,
    /// Its copies in the deck.
    pub copies: u32,
    /// Whether one of them began each game in play, which is no purchase.
    pub starts: bool,
    /// Copies bought, in all the games together.
    pub purchases: u64,
    /// The deck's games in which it was bought.
    pub bought: Rate,
    /// Of the decided games in which it was bought, those that the deck won.
    pub won: Rate,
}

/// The games between two decks.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Pairing {
    /// Their places in [`Report::decks`], from 0.
    pub decks: [usize; 2],
    /// Each one's share of the decided games.
    pub won: [Rate; 2],
    /// Games that left nobody in.
    pub draws: u64,
    /// Games that did not end.
    pub unfinished: u64,
}

/// A sentence that the engine cannot run.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Ignored {
    /// The card's name.
    pub card: String,
    /// The sentence, without its full stop.
    pub text: String,
}

impl Rate {
    pub(super) fn new(count: u64, of: u64) -> Self {
        const Z: f64 = 1.959_964;
        let (hits, total) = (count as f64, of as f64);
        let spread = Z * (hits * (total - hits) / total.max(1.0) + Z * Z / 4.0).sqrt();
        let end = |sign: f64| ((hits + Z * Z / 2.0 + sign * spread) / (total + Z * Z)).clamp(0.0, 1.0);
        let (low, high) =
            (if count == 0 { 0.0 } else { end(-1.0) }, if count == of { 1.0 } else { end(1.0) });
        Self { count, of, share: (of > 0).then(|| hits / total), low, high }
    }
}

impl Length {
    /// `games` counts the games of each length.
    pub(super) fn new(games: &[u64]) -> Option<Self> {
        let total: u64 = games.iter().sum();
        let reached = |wanted: u64| {
            let mut sum = 0;
            games.iter().position(|count| {
                sum += count;
                sum >= wanted.max(1)
            })
        };
        Some(Self {
            shortest: reached(1)?,
            tenth: reached(total.div_ceil(10))?,
            median: reached(total.div_ceil(2))?,
            nine_tenths: reached((9 * total).div_ceil(10))?,
            longest: reached(total)?,
            mean: games.iter().zip(0..).map(|(count, rounds)| count * rounds).sum::<u64>() as f64
                / total as f64,
        })
    }
}

impl Report {
    /// `tables` are the sides that met: all together, or each pair.
    pub(super) fn new(lineup: &Lineup, options: &Options, tables: &[Vec<usize>], tally: &Tally) -> Self {
        let decks: Vec<_> =
            (0..lineup.sides.len()).map(|side| deck(lineup, options, tables, tally, side)).collect();
        let wins: Vec<_> = decks.iter().map(|deck| deck.won.count).collect();
        let mut all = Results::default();
        tally.results.iter().for_each(|results| all.add(results));
        let pairing = |(table, sides): (usize, &Vec<usize>)| {
            let (decks, wins) = (<[usize; 2]>::try_from(&sides[..]).ok()?, &tally.wins[table]);
            let won = decks.map(|side| Rate::new(wins[side], wins.iter().sum()));
            let results = &tally.results[table];
            Some(Pairing { decks, won, draws: results.draws, unfinished: results.unfinished() })
        };
        let is_listed =
            |id: &CardId| lineup.sides.iter().any(|side| side.list.iter().any(|(card, _)| card == id));
        let ignored = lineup
            .cards
            .ids()
            .filter(|&id| lineup.cards[id].kind != Kind::Faction)
            .filter(is_listed)
            .flat_map(|id| {
                let card = &lineup.printed_names[id.0 as usize];
                lineup.unread[id.0 as usize]
                    .iter()
                    .map(|text| Ignored { card: card.clone(), text: text.clone() })
            });
        Self {
            games: u64::from(options.games) * tables.len() as u64,
            draws: all.draws,
            unfinished: all.unfinished(),
            stuck: all.stuck,
            stalls: tally.stalls,
            seed: options.seed,
            round_limit: options.rounds,
            seats: if options.pairs { 2 } else { decks.len() },
            house: lineup.house.changes().iter().map(ToString::to_string).collect(),
            first_player: Rate::new(all.first_player_wins, wins.iter().sum()),
            rounds: Length::new(&tally.lengths),
            pairings: tables.iter().enumerate().filter(|_| options.pairs).filter_map(pairing).collect(),
            actions: COUNTED.into_iter().map(|(word, verb)| (word, tally.actions[verb as usize])).collect(),
            ignored: ignored.collect(),
            caveat: CAVEAT,
            wins,
            decks,
        }
    }
}

fn deck(
    lineup: &Lineup,
    options: &Options,
    tables: &[Vec<usize>],
    tally: &Tally,
    index: usize,
) -> DeckFigures {
    let side = &lineup.sides[index];
    let (mut games, mut decided, mut won) = (0, 0, 0);
    for (_, wins) in tables.iter().zip(&tally.wins).filter(|(sides, _)| sides.contains(&index)) {
        games += u64::from(options.games);
        decided += wins.iter().sum::<u64>();
        won += wins[index];
    }
    let mut list = side.list.clone();
    list.retain(|&(card, _)| lineup.cards[card].kind != Kind::Faction);
    list.sort_by_key(|&(card, _)| (lineup.cards[card].kind, lineup.cards[card].cost));
    let card = |(card, copies): (CardId, u32)| {
        let uses = &tally.uses[index][card.0 as usize];
        CardFigures {
            name: lineup.printed_names[card.0 as usize].clone(),
            kind: lineup.cards[card].kind,
            copies,
            starts: card == side.start,
            purchases: uses.purchases,
            bought: Rate::new(uses.games, games),
            won: Rate::new(uses.won, uses.decided),
        }
    };
    DeckFigures {
        name: side.name.clone(),
        bot: side.bot,
        origin: side.origin.clone(),
        won: Rate::new(won, decided),
        cards: list.into_iter().map(card).collect(),
    }
}
