mod moves;
mod random;

use std::sync::Arc;

use super::terms::{LOG, OwnCards};
use super::{Game, Options, Player};
use crate::card::{CardSet, test_case, test_pool};
use crate::deck::Deck;
use crate::input::Source;
use crate::judge::{Judge, LogFolder};
use crate::report::{Faults, Judgement};
use crate::simulate::Bot;

const NAMES: [&str; 3] = ["Ann", "Bo Peep", "Cy"];

fn deck(name: &str) -> Deck {
    Deck::read(&Source::read(&test_case(name)).unwrap(), test_pool()).unwrap()
}

fn new_game(decks: &[Deck], cards: &CardSet, bots: &[Option<Bot>], options: &Options) -> Game {
    let player = |((name, deck), bot): ((_, _), &Option<Bot>)| {
        let player = Player::new(name, deck, cards);
        bot.map_or(player, |bot| player.played_by(bot))
    };
    Game::new(&Vec::from_iter(NAMES.into_iter().zip(decks).zip(bots).map(player)), options).unwrap()
}

/// A game that goes on from the end of a log.
fn from_log(log: &str, cards: &CardSet, bots: &[Option<Bot>], options: &Options) -> Result<Game, Faults> {
    let (log, folder) = (Source::new(LOG, log), LogFolder::new(test_case("")).with_cards(cards.clone()));
    Game::from_log(&log, &Judge::default().hear(&log, &folder)?, None, bots, options)
}

/// The verdict on a whole log, with no file at hand.
fn judged(log: &str) -> Judgement {
    let source = Source::new(LOG, log);
    let case = Judge::default().ignoring_unread().hear(&source, &LogFolder::new("nowhere"));
    case.unwrap_or_else(|faults| panic!("{faults}\n{log}")).judgement().clone()
}

fn is_playable(log: &str, cards: &CardSet) -> bool {
    !OwnCards(Arc::new(cards.clone())).hear(&Source::new(LOG, log)).unwrap().is_stuck()
}

/// The rule that refuses a line. The game must be as it was.
#[track_caller]
fn refusal(game: &mut Game, seat: usize, line: &str) -> &'static str {
    let before = game.save();
    let faults = game.play(seat, line).expect_err(line);
    assert_eq!(game.save(), before);
    faults.iter().next().unwrap().rule().map_or("unreadable", |rule| rule.id)
}
