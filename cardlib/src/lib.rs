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
//! | play a game, or keep its log beside real cards | [`play`] |
//! | play-test decks with bots | [`simulate`] |
//! | find faults in a set's design | [`lint`] |
//!
//! Cards come from files ([`card::CardSet::read`]) or from values ([`card::CardSet::from_cards`]), and text
//! from [`input::Source`]. [`print::Printer::open`] reads a template, and [`judge::LogFolder`] opens the decks
//! that a log names. Every error is a [`report::Faults`]. The library never touches the terminal or the
//! environment.
//!
//! The `typescript` feature adds ts-rs declarations to the types that the web page reads as JSON.

// Each module uses only those above it.

pub mod cache;

mod chance;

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

pub mod play;

pub mod pursuit;

pub mod print;

pub mod lint;

/// Runs a property test on the same cases in every run. A case that panics is shrunk and reported.
#[cfg(test)]
fn for_cases<S: proptest::strategy::Strategy>(seed: u64, cases: u32, values: S, test: impl FnMut(S::Value)) {
    use proptest::test_runner::{Config, RngSeed, TestRunner};
    let config =
        Config { cases, rng_seed: RngSeed::Fixed(seed), failure_persistence: None, ..Config::default() };
    let test = std::cell::RefCell::new(test);
    let result = TestRunner::new(config).run(&values, |value| {
        test.borrow_mut()(value);
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
}

/// Fails unless a property test compared at least `least` cases, so that it cannot pass by skipping them.
#[cfg(test)]
#[track_caller]
fn assert_compared(what: &str, count: usize, least: usize) {
    println!("{what}: {count}");
    assert!(count >= least, "only {count} {what} were compared, not {least}");
}
