//! Play-testing: bots play whole games through the engine that the judge uses.
//!
//! ```
//! use cardlib::card::CardSet;
//! use cardlib::deck::Deck;
//! use cardlib::house::House;
//! use cardlib::input::Source;
//! use cardlib::simulate::{Bot, Entrant, Options, Simulation};
//!
//! let cards = CardSet::read(&["../tests/cases/cards.toml".into()])?;
//! let deck = Deck::read(&Source::read("../tests/cases/iron.deck".as_ref())?, &cards)?;
//! let entrants = [Entrant::new("bot", &deck, &cards), Entrant::new("dice", &deck, &cards).played_by(Bot::Random)];
//! let mut options = Options::default();
//! options.games = 10;
//!
//! let simulation = Simulation::new(&entrants, &House::default(), options)?;
//! let report = simulation.run(|_games_played| {})?;
//! assert!(report.wins[0] > report.wins[1]);
//! assert!(simulation.log(1)?.contains("turn Ann"));
//! # Ok::<(), cardlib::report::Faults>(())
//! ```

mod bot;
mod deal;
mod experiment;
mod files;
mod fill;
mod lineup;
mod lookahead;
mod options;
mod report;
mod runner;
mod seat;
mod series;
mod stall;
mod tally;
#[cfg(test)]
mod tests;
mod view;

pub use bot::Bot;
pub(crate) use deal::{Studied, usual_start};
pub use experiment::{
    Balance, Budget, CardEffect, Change, Comparison, FactionDeck, Finding, Improvement, OneCardDeck,
    Standing, Swap,
};
pub use lineup::Entrant;
pub use options::Options;
pub use report::{CardFigures, DeckFigures, Ignored, Length, Pairing, Rate, Report};
pub(crate) use seat::BotSeat;
pub use series::Simulation;
pub use stall::Stalls;
