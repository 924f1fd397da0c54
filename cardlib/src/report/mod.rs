//! Diagnostics, verdicts, and the rules that they cite.

mod diagnostic;
mod place;
mod render;
pub(crate) mod rules;
mod verdict;
pub(crate) mod words;

pub use diagnostic::{Diagnostic, Faults, Severity};
pub use place::Place;
pub use render::{Style, printable};
pub use rules::{Basis, Rule, Ruleset};
pub use verdict::{Judgement, Unread, Verdict};
