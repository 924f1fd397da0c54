//! End-to-end tests: each runs the built program as a user would.

mod balance;
mod catalog;
mod deck;
mod everyday;
mod fuzz;
mod harness;
mod imports;
mod judge;
mod manual;
mod overwrite;
mod pack;
mod print;
mod pursuit;
mod released;
mod released_answers;
mod robustness;
mod serve;
mod sheets;
mod simulate;
