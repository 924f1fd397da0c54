//! Filters on the designer's own fields.

use super::figure::Comparison;
use crate::catalog::words::{Pattern, Words};
use crate::input::loose_key;
use crate::report::Diagnostic;

/// Before a name, this asks for an extra field, even if a card's own field has that name too.
pub(super) const PREFIX: &str = "extra.";

/// An extra field's name without its case, accents, spaces and punctuation, so that `set_name` finds `set name`.
pub(crate) fn extra_key(name: &str) -> String {
    loose_key(name).chars().filter(|c| c.is_alphanumeric()).collect()
}

/// A test of one extra field's value.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum ValueTest {
    /// The value, or one item of a list, is this. It is a loose key.
    Is(String),
    /// The value is a number that passes each comparison.
    Number(Vec<(Comparison, String)>),
    /// The value holds these words in a row.
    Words(Vec<Pattern>),
    Present,
}

/// Reads `3`, `-0.5`, `25%` and `$4`.
fn number(text: &str) -> Option<f64> {
    text.trim_matches(['%', '$', '€', '£', ' '])
        .replace('−', "-")
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

impl ValueTest {
    /// The tests for a typed value, the strictest first. The first that some card passes is the one that counts.
    pub(super) fn for_value(
        comparison: Comparison,
        text: &str,
        words: Option<Vec<Pattern>>,
    ) -> Result<Vec<Self>, Diagnostic> {
        let bounds = match text.split_once("..").filter(|_| comparison == Comparison::Equal) {
            Some((low, high)) => vec![(Comparison::AtLeast, low), (Comparison::AtMost, high)],
            None => vec![(comparison, text)],
        };
        let bounds: Vec<_> = bounds
            .into_iter()
            .filter(|(_, end)| !end.is_empty())
            .map(|(sign, end)| (sign, end.to_owned()))
            .collect();
        let is_numeric = !bounds.is_empty() && bounds.iter().all(|(_, end)| number(end).is_some());
        let numeric = is_numeric.then_some(Self::Number(bounds));
        if comparison != Comparison::Equal {
            return numeric
                .map(|test| vec![test])
                .ok_or_else(|| Diagnostic::error(format!("`{text}` is not a number")));
        }
        let is_any = text.eq_ignore_ascii_case("any") || text == "*";
        let exact = (!text.contains('*') && numeric.is_none()).then(|| Self::Is(loose_key(text)));
        let looser = if is_any { Some(Self::Present) } else { words.map(Self::Words) };
        Ok([exact, numeric, looser].into_iter().flatten().collect())
    }

    pub fn accepts(&self, value: &str) -> bool {
        match self {
            Self::Is(wanted) => {
                loose_key(value) == *wanted
                    || value.split([',', ';', '|', '\n']).any(|item| loose_key(item) == *wanted)
            }
            Self::Number(bounds) => number(value).is_some_and(|own| {
                let order = |end: &str| own.partial_cmp(&number(end)?);
                bounds.iter().all(|(comparison, end)| order(end).is_some_and(|order| comparison.holds(order)))
            }),
            Self::Words(patterns) => Words::has_run(value, patterns),
            Self::Present => true,
        }
    }
}
