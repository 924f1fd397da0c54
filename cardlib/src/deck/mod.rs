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

pub(crate) mod build;
pub(crate) mod check;
mod factions;
mod model;
mod read;
mod study;
#[cfg(test)]
mod tests;
mod write;

pub use build::Draft;
pub use check::{Check, Size};
pub(crate) use factions::{faction_named, factions, of_faction};
pub use model::{Deck, Listed};
pub use study::{
    Bar, Branch, Copies, Difference, FieldChange, Hand, Odds, Route, Stats, TurnOdds, Upkeep, WeakPoint,
};
pub use write::Format;
