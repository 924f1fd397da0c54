//! End-to-end tests: each runs the built program as a user would.

mod catalog;
mod deck;
mod harness;
mod judge;
mod print;
mod pursuit;
mod serve;
mod simulate;
