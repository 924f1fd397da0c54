//! Deck lists: reading them as people write them, checking, building and studying them.
//!
//! ```
//! use cardlib::card::CardSet;
//! use cardlib::deck::{Deck, Draft};
//! use cardlib::house::House;
//! use cardlib::input::Source;
//! use cardlib::report::Verdict;
//!
//! let cards = CardSet::read(&["../tests/cases/cards.toml".into()])?;
//! let (list, house) = (Source::new("tanks.deck", "4x Tank # the plan"), House::default());
//! let check = Deck::read(&list, &cards)?.check(&cards, &house);
//! assert_eq!(check.violations[0].message(), "the unit deck has 4 cards, and must have exactly 30");
//!
//! let mut draft = Draft::open(list, &cards)?;
//! draft.fill(None, &house)?;
//! assert_eq!(draft.deck().check(&cards, &house).verdict, Verdict::Legal);
//! assert!(draft.text().contains("# the plan"));
//! # Ok::<(), cardlib::report::Faults>(())
//! ```

pub(crate) mod chance;
mod check;
mod diff;
mod draft;
mod export;
pub(crate) mod fill;
mod heading;
mod item;
mod json;
mod list;
mod model;
mod odds;
pub(crate) mod reach;
mod read;
mod share;
mod stats;
mod table;
#[cfg(test)]
mod tests;
mod tree;
mod words;
mod workbook;

pub use check::{Check, Size};
pub use diff::{Difference, FieldChange};
pub use draft::Draft;
pub use export::Format;
pub use model::{Deck, Listed};
pub use odds::{Hand, Odds, TurnOdds};
pub use stats::{Bar, Copies, Stats, Upkeep};
pub use tree::{Branch, Route, WeakPoint};
