//! The cards, decks, rules engine, judge and printer of the game Rout.
//!
//! The library never touches the terminal or the environment. Each module uses only those
//! listed before it.

pub mod report;

pub mod input;

pub mod card;

pub mod house;

pub mod catalog;

pub mod deck;

pub mod game;

pub mod judge;

pub mod simulate;

pub mod pursuit;

pub mod print;

pub mod lint;
