//! Experiments that answer a question with a budget of bots' games: which list is better, how to improve
//! one, and which cards are out of line.

mod balance;
mod builder;
mod compare;
mod estimate;
mod improve;
mod regression;
#[cfg(test)]
mod tests;
mod trials;

pub use balance::{Balance, CardEffect, FactionDeck, OneCardDeck, Standing};
pub use compare::{Comparison, Finding};
pub use improve::{Change, Improvement, Swap};
pub use trials::Budget;
