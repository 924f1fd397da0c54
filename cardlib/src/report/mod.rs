//! Diagnostics, verdicts, and the rules that they cite.

mod diagnostic;
pub(crate) mod findings;
mod place;
mod render;
pub(crate) mod rules;
mod style;
mod verdict;
pub(crate) mod words;

pub use diagnostic::{Diagnostic, Faults, Severity};
pub use place::Place;
pub use rules::{Basis, Rule, Ruleset};
pub use style::{Style, printable};
pub use verdict::{Judgement, Unread, Verdict};
