//! The other Rout: the closing phase of James LaFond's horse-and-musket wargame *Battle*.
//!
//! A [`Battle`] is one judged log, and a [`Campaign`] a series of them.
//!
//! ```
//! use cardlib::input::Source;
//! use cardlib::pursuit::{Battle, Grade};
//!
//! let log = "
//!     army Blue morale 30 broken
//!       unit Militia battalion clubs broken points 2
//!     army Gray morale 80
//!     check Militia 9H
//! ";
//! let battle = Battle::judge(&Source::new("ford.pursuit", log))?;
//! assert_eq!(battle.judgement().winner.as_deref(), Some("Gray"));
//! assert_eq!(battle.grade(), Some(Grade::Decisive));
//! assert_eq!(battle.snapshot(None).armies[1].piles.slaughtered, ["Militia"]);
//! # Ok::<(), cardlib::report::Faults>(())
//! ```

/// Declares an enum whose values are words of the log. Further spellings follow the first.
macro_rules! words {
    ($(#[$doc:meta])* $vis:vis enum $name:ident {
        $($(#[$about:meta])* $value:ident = $word:literal $(| $also:literal)*,)*
    }) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        $(#[$doc])*
        #[non_exhaustive]
        $vis enum $name {
            $($(#[$about])* #[serde(rename = $word)] $value,)*
        }

        impl crate::pursuit::word::Word for $name {
            const WORDS: &[(&str, Self)] = &[$(($word, Self::$value),)*];
            const SPELLINGS: &[(&str, Self)] = &[$(($word, Self::$value), $(($also, Self::$value),)*)*];
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(match self {
                    $(Self::$value => $word,)*
                })
            }
        }
    };
}

mod battle;
mod campaign;
mod event;
mod field;
mod ground;
mod log;
mod options;
mod playing_card;
mod score;
mod setup;
mod snapshot;
#[cfg(test)]
mod tests;
mod unit;
mod word;

pub use battle::Battle;
pub use campaign::{Campaign, General, Veteran};
pub use event::Event;
pub use ground::{Point, Side, Table};
pub use log::verbs;
pub use playing_card::Suit;
pub use score::{Grade, Term};
pub use snapshot::{Army, Piles, Snapshot};
pub use unit::{Kind, Pile, State, Unit};
