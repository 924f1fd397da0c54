//! One entry of a battle's trace.

use serde::Serialize;

/// One thing that happened.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "BattleEvent"))]
#[non_exhaustive]
pub struct Event {
    /// The line that made it happen.
    pub line: u32,
    /// What happened. It holds the log's names: see [`printable`](crate::report::printable).
    pub text: String,
    /// Whether the line broke a rule, and was skipped.
    pub refused: bool,
}
