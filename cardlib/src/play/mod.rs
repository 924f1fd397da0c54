//! Playing a game: against bots, with people, or beside real cards.
//!
//! A [`Game`] says who must act and what they are being asked. It takes each move as a line of the log, wholly
//! or not at all, and gives each seat its own view and its own log.
//!
//! ```
//! use cardlib::card::CardSet;
//! use cardlib::deck::Deck;
//! use cardlib::input::Source;
//! use cardlib::play::{Game, Options, Player};
//! use cardlib::simulate::Bot;
//!
//! let cards = CardSet::read(&["../tests/cases/cards.toml".into()])?;
//! let deck = Deck::read(&Source::read("../tests/cases/iron.deck".as_ref())?, &cards)?;
//! let players = [Player::new("Ann", &deck, &cards), Player::new("Bo", &deck, &cards).played_by(Bot::Heuristic)];
//! let mut game = Game::new(&players, &Options::default())?;
//! assert_eq!(game.asked().map(|asked| asked.seat), Some(0));
//!
//! let refusal = game.play(0, "buy Grenadier").unwrap_err();
//! assert_eq!(refusal.iter().next().and_then(|fault| fault.rule()).map(|rule| rule.id), Some("buy.on-deck"));
//!
//! game.play(0, "end turn")?;
//! game.play_bots()?;
//! assert!(game.log(Some(0)).contains("turn Bo"));
//!
//! let saved = game.save();
//! assert_eq!(Game::load(saved)?.log(Some(0)), game.log(Some(0)));
//! # Ok::<(), cardlib::report::Faults>(())
//! ```

mod asking;
mod beside;
mod bots;
mod dealt;
mod game;
mod moves;
mod opening;
mod refusal;
mod saved;
mod terms;
#[cfg(test)]
mod tests;
mod view;

pub use game::Game;
pub use opening::{Options, Player};
pub use saved::SavedGame;
pub use view::{Asked, SeatView};
