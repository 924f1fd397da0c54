//! The start of a game: from its players' decks, or from a line of a log.

use super::saved::{Deal, Start};
use super::terms::{Terms, share_code};
use crate::card::{Card, CardId, CardSet, Kind, Origin, Pool};
use crate::chance::Chance;
use crate::deck::Deck;
use crate::game::{Dealt, Game, Opening, Rules, Seat};
use crate::house::House;
use crate::input::{Source, key};
use crate::judge::{Case, ENCLOSED, Judge, enclose};
use crate::notation::{Writer, check_players, one_line};
use crate::report::{Diagnostic, Faults};
use crate::simulate::{Bot, usual_start};

/// The longest name of a player, in characters.
const NAME_CHARS: usize = 40;
/// The most cards that are kept for a player who has no deck list.
const MOST_UNLISTED: usize = 300;

/// One seat of a new game. Two players' cards may come from different sets.
#[derive(Debug, Clone, Copy)]
pub struct Player<'a> {
    name: &'a str,
    deck: Option<&'a Deck>,
    cards: &'a CardSet,
    start: Option<&'a str>,
    bot: Option<Bot>,
}

impl<'a> Player<'a> {
    /// A person with a deck, which was read with these cards.
    pub fn new(name: &'a str, deck: &'a Deck, cards: &'a CardSet) -> Self {
        Self { name, deck: Some(deck), cards, start: None, bot: None }
    }

    /// A person with real cards and no list of them. They play the faction of their starting building.
    pub fn unlisted(name: &'a str, start: &'a str, cards: &'a CardSet) -> Self {
        Self { name, deck: None, cards, start: Some(start), bot: None }
    }

    /// The same, starting with this building and not with the one that a bot would take.
    #[must_use]
    pub fn starting_with(self, start: &'a str) -> Self {
        Self { start: Some(start), ..self }
    }

    /// The same seat, played by a bot.
    #[must_use]
    pub fn played_by(self, bot: Bot) -> Self {
        Self { bot: Some(bot), ..self }
    }
}

/// How a game is played.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The house rules. A game that goes on from a log keeps that log's.
    pub house: House,
    /// The house rules of the judge that will read the log. The log also names those that differ from these.
    pub usual_house: House,
    /// The same seed gives the same deal.
    pub seed: u64,
    /// Whether the players have real cards, so that nothing is dealt.
    pub is_beside: bool,
    /// Whether a roll says who goes first in a dealt game. Otherwise the first seat does.
    pub rolls: bool,
}

/// A player's cards in the game's own set.
struct Seated {
    list: Option<Vec<(CardId, u32)>>,
    start: Option<CardId>,
}

pub(super) fn from_decks(players: &[Player<'_>], options: &Options) -> Result<Terms, Faults> {
    let names: Vec<_> = players.iter().map(|player| player.name.trim().to_owned()).collect();
    check_names(&names)?;
    let checked = players.iter().filter_map(|player| Some(player.deck?.check(player.cards, &options.house)));
    checked.flat_map(|check| check.violations).collect::<Faults>().or(())?;
    let mut pool = Pool::keeping_unread();
    let seated = players.iter().map(|player| seat(player, &mut pool)).collect::<Result<Vec<_>, _>>()?;
    let (cards, mut dealer) = (pool.to_set(), Chance::stream(options.seed, 0));
    let (rules, writer) = (Rules::new(&cards, options.house, Vec::new(), &[]), Writer::new(&cards, &names));
    let is_starter = players.iter().all(|player| *player.cards.origin() == Origin::Starter);
    let mut lines = vec!["rout 1".into(), format!("cards {}", if is_starter { "starter" } else { ENCLOSED })];
    lines.extend(
        options.house.stated_beside(&options.usual_house).iter().map(|setting| format!("house {setting}")),
    );
    let (mut openings, mut emblems) = (Vec::new(), Vec::new());
    for ((seat, player), Seated { list, start }) in (0..).map(Seat).zip(players).zip(&seated) {
        let code = list.as_ref().map(|list| share_code(list, &cards)).transpose()?;
        let list = list.as_deref().unwrap_or_default();
        let start = start.or_else(|| usual_start(&rules, list));
        let start =
            start.ok_or_else(|| Diagnostic::error(format!("{} has no starting building", player.name)))?;
        let is_free =
            |card: &Card| card.kind == Kind::Faction && !emblems.contains(&key(card.emblem_or_name()));
        let banner =
            list.iter().map(|&(card, _)| card).find(|&card| is_free(&cards[card]) && !options.is_beside);
        emblems.extend(banner.map(|banner| key(cards[banner].emblem_or_name())));
        let title = player.deck.and_then(Deck::name).map(|name| format!("  # {}", one_line(name)));
        lines.push(
            writer.player_line(seat, code.as_deref(), Some(start), banner) + &title.unwrap_or_default(),
        );
        openings.push(Opening::shuffled(&cards, list, start, &mut dealer));
    }
    let mut deals = Vec::new();
    if !options.is_beside {
        let game = Game::new(&rules, &openings);
        lines.extend(options.rolls.then(|| roll(&writer, &mut dealer)));
        let holding = game.table.seats().filter(|&seat| !game.hand(seat).is_empty());
        lines.extend(holding.map(|seat| writer.hand_line(seat, game.hand(seat))));
        deals = named(&game.dealt, &cards);
    }
    let bots = players.iter().map(|player| player.bot).collect();
    let start =
        Start { log: lines.join("\n") + "\n", cards: enclose(&cards)?, bots, seed: options.seed, deals };
    checked_terms(start, options)
}

pub(super) fn from_log(
    log: &Source,
    case: &Case<'_>,
    line: Option<u32>,
    bots: &[Option<Bot>],
    options: &Options,
) -> Result<Terms, Faults> {
    let (log, cards) = case.parted(log, options.usual_house, line)?;
    let start = Start { log, cards, bots: bots.into(), seed: options.seed, deals: Vec::new() };
    let hinted = |fault: Diagnostic| {
        if fault.rule().is_some() { fault.hint("play can go on only from before a fault") } else { fault }
    };
    let mut terms =
        checked_terms(start, options).map_err(|faults| Faults::from_iter(faults.into_iter().map(hinted)))?;
    if terms.opened.game.table.outcome.is_some() {
        return Err(Diagnostic::error("the game is over at that line").hint("choose an earlier one").into());
    }
    if !options.is_beside {
        terms.start.deals = named(&terms.opened.game.dealt, &terms.shelf.0);
    }
    Ok(terms)
}

fn checked_terms(start: Start, options: &Options) -> Result<Terms, Faults> {
    let terms = Terms::new(start)?;
    if options.is_beside && terms.start.bots.iter().any(Option::is_some) {
        return Err(Diagnostic::error("a bot cannot play with real cards").into());
    }
    match terms.opened.lists.iter().position(Option::is_none).filter(|_| !options.is_beside) {
        Some(seat) => {
            let fault = Diagnostic::error(format!("{} has no deck to be dealt from", terms.names()[seat]));
            Err(fault.hint("choose a deck, or play beside real cards").into())
        }
        None => Ok(terms),
    }
}

fn check_names(names: &[String]) -> Result<(), Diagnostic> {
    check_players(&Vec::from_iter(names.iter().map(String::as_str)))?;
    let is_word =
        |name: &str| Judge::words().chain(["draw", "rout", "ondeck"]).any(|word| key(word) == key(name));
    match names.iter().find(|name| is_word(name) || name.contains('#') || name.chars().count() > NAME_CHARS) {
        Some(name) => Err(Diagnostic::error(format!("a player cannot be called `{}`", one_line(name)))
            .hint(format!("a name has at most {NAME_CHARS} characters and no `#`, and is not a word that begins a line of a log"))),
        None => Ok(()),
    }
}

fn seat(player: &Player<'_>, pool: &mut Pool) -> Result<Seated, Diagnostic> {
    let set = player.cards;
    let start = player.start.map(|name| set.id(name).ok_or_else(|| set.unknown(name))).transpose()?;
    let list = player.deck.map(|deck| pool.add_deck(&deck.counts(), set));
    if let Some(start) = start.filter(|_| list.is_none()) {
        pool.add_cards(
            set.ids().filter(|&card| set[card].faction == set[start].faction).take(MOST_UNLISTED),
            set,
        );
    }
    Ok(Seated { list, start: start.map(|start| pool.add(start, set)) })
}

/// A `roll` line with a single highest die.
fn roll(writer: &Writer<'_>, chance: &mut Chance) -> String {
    loop {
        let dice: Vec<_> = writer.players.iter().map(|_| chance.below(6) + 1).collect();
        if dice.iter().filter(|&die| Some(die) == dice.iter().max()).count() == 1 {
            let each = (0..).map(Seat).zip(dice).map(|(seat, die)| format!("{} {die}", writer.player(seat)));
            return format!("roll {}", Vec::from_iter(each).join(", "));
        }
    }
}

fn named(dealt: &[Dealt], cards: &CardSet) -> Vec<Deal> {
    let name = |&card: &CardId| cards[card].name.clone();
    let deal = |Dealt { hand, deck }: &Dealt| Deal {
        hand: hand.iter().map(name).collect(),
        deck: deck.iter().map(name).collect(),
    };
    dealt.iter().map(deal).collect()
}
