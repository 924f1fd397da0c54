//! The cards, decks, rules engine, judge and printer of the game Rout.
//!
//! Each job's module opens with a working example.
//!
//! | to | use |
//! |---|---|
//! | search cards, and keep their versions | [`catalog`] |
//! | check, build and study a deck | [`deck`] |
//! | print cards | [`print`](mod@print) |
//! | judge a logged game | [`judge`], or [`pursuit`] for the wargame |
//! | play-test decks with bots | [`simulate`] |
//! | find faults in a set's design | [`lint`] |
//!
//! Cards come from [`card::CardFiles`], and text from [`input::Source`]. Every error is a
//! [`report::Faults`]. The library never touches the terminal or the environment.

// Each module uses only those above it.

pub mod report;

pub mod input;

pub mod card;

pub mod house;

pub mod catalog;

pub mod deck;

mod game;

mod notation;

pub mod judge;

pub mod simulate;

pub mod pursuit;

pub mod print;

pub mod lint;

/// Settings under which a property test tries the same cases on every run.
#[cfg(test)]
fn seeded(seed: u64, cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(seed), failure_persistence: None, ..Config::default() }
}
