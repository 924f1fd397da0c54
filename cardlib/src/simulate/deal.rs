//! Seating bots, and dealing their game.

use super::bot::{Bot, ListMerits, Merits, best_start};
use super::lineup::{Lineup, Side};
use super::lookahead;
use super::runner::GameRunner;
use super::seat::BotSeat;
use crate::card::CardId;
use crate::chance::Chance;
use crate::game::{Game, Opening, Order, Rules, Seat, Violation};
use crate::report::Diagnostic;

/// The chance sequences that belong to one game: the seating, the deal, and one for each bot.
const STREAMS: u64 = 8;

pub(super) fn chance(seed: u64, game: u32, stream: u64) -> Chance {
    Chance::stream(seed, u64::from(game) * STREAMS + stream)
}

/// What one seat brings to a game.
#[derive(Debug, Clone, Copy)]
pub(super) struct Seated<'a> {
    pub bot: Bot,
    pub list: &'a [(CardId, u32)],
    /// The same cards, in the order that they have before the shuffle.
    pub dealing_order: &'a [(CardId, u32)],
    pub start: CardId,
    pub merits: &'a ListMerits,
}

impl<'a> Seated<'a> {
    pub fn of(side: &'a Side) -> Self {
        Self {
            bot: side.bot,
            list: &side.list,
            dealing_order: &side.list,
            start: side.start,
            merits: &side.merits,
        }
    }
}

impl<'a> GameRunner<'a> {
    /// Deals a game between these, in seat order. The first seat takes the first turn.
    pub fn deal(lineup: &'a Lineup, seats: &[Seated<'a>], seed: u64, game: u32) -> Self {
        let lists = seats.iter().map(|seated| Some(seated.list)).collect();
        let (rules, mut dealer) =
            (Rules::new(&lineup.cards, lineup.house, lists, &[]), chance(seed, game, 1));
        let (mut openings, mut players) = (Vec::new(), Vec::new());
        let merits = Merits::new(seats.iter().map(|seated| seated.merits));
        for (seat, seated) in (0..).map(Seat).zip(seats) {
            openings.push(Opening::shuffled(&lineup.cards, seated.dealing_order, seated.start, &mut dealer));
            let chance = chance(seed, game, 2 + u64::from(seat.0));
            players.push(bot_seat(seated.bot, &rules, merits.clone(), seat, chance));
        }
        let game = Game::new(&rules, &openings);
        Self::new(rules, game, Order::BetweenTurns { first: Seat(0) }, players)
    }
}

fn bot_seat<'a>(bot: Bot, rules: &Rules<'a>, merits: Merits<'a>, seat: Seat, chance: Chance) -> BotSeat<'a> {
    let mut seated = BotSeat::new(bot, rules, merits, seat, chance);
    seated.advisor = (bot == Bot::Strong).then_some(lookahead::advise);
    seated
}

/// The fault for an action of a bot's that the engine refused. Games are counted from 0.
pub(super) fn refused(seed: u64, game: u32, why: &Violation) -> Diagnostic {
    Diagnostic::error(format!("a bot broke a rule in game {} of seed {seed}: {why:?}", game + 1))
        .hint("this is a fault in rout, not in the decks: please report it, with the decks and cards")
}

/// What bots have measured of the cards in a game that people play with them.
#[derive(Debug)]
pub(crate) struct Studied(Vec<ListMerits>);

impl Studied {
    pub fn new(rules: &Rules<'_>) -> Self {
        let measure = |list| Some(ListMerits::new(rules.cards, rules.house, list, best_start(rules, list)?));
        Self(rules.lists.iter().map(|list| list.and_then(measure).unwrap_or_default()).collect())
    }

    /// A bot that takes a seat at any point of a game.
    pub fn seat<'a>(
        &'a self,
        bot: Bot,
        rules: &Rules<'a>,
        seat: Seat,
        chance: Chance,
        game: &Game,
        round: u32,
    ) -> BotSeat<'a> {
        bot_seat(bot, rules, Merits::new(&self.0), seat, chance).joining(game, round)
    }
}

/// The starting building that a bot would take from this list.
pub(crate) fn usual_start(rules: &Rules<'_>, list: &[(CardId, u32)]) -> Option<CardId> {
    best_start(rules, list)
}
