use serde::{Serialize, Serializer};

use super::{Basis, Place, Rule};

/// How much a diagnostic matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// The input cannot be read, or the output cannot be written.
    Error,
    /// A rule of the game is broken.
    Illegal,
    /// A person must settle it.
    Undecided,
    /// Allowed, but probably not meant.
    Warning,
    /// For information, such as something taken on trust.
    Note,
}

/// One finding about a card file, deck, query, template or log.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(as = "DiagnosticJson<'static>"))]
pub struct Diagnostic(pub(crate) Box<Parts>);

/// Boxed, so that a `Result` that may hold a diagnostic stays small.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Parts {
    pub severity: Severity,
    pub message: String,
    pub rule: Option<(&'static Rule, Basis)>,
    /// The rule's words, where a house rule has changed them.
    pub house_wording: Option<String>,
    pub place: Place,
    pub label: Option<String>,
    pub related: Vec<(Place, String)>,
    pub hints: Vec<String>,
    /// The line of an earlier violation without which this one would not arise.
    pub follows: Option<u32>,
}

impl Parts {
    pub fn rule_text(&self) -> Option<String> {
        self.house_wording.clone().or_else(|| self.rule.map(|(rule, basis)| rule.quote(basis)))
    }
}

impl Diagnostic {
    pub(crate) fn new(severity: Severity, message: impl Into<String>) -> Self {
        Self(Box::new(Parts {
            severity,
            message: message.into(),
            rule: None,
            house_wording: None,
            place: Place::default(),
            label: None,
            related: Vec::new(),
            hints: Vec::new(),
            follows: None,
        }))
    }

    /// Unreadable input, bad usage or a failed write.
    pub fn error(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, message)
    }

    /// Something allowed, but probably not meant.
    pub fn warning(message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, message)
    }

    /// Something for information.
    pub fn note(message: impl Into<String>) -> Self {
        Self::new(Severity::Note, message)
    }

    /// A broken rule.
    pub(crate) fn illegal(rule: &'static Rule, message: impl Into<String>) -> Self {
        Self::new(Severity::Illegal, message).citing(rule)
    }

    pub(crate) fn citing(mut self, rule: &'static Rule) -> Self {
        self.0.rule = Some((rule, rule.basis));
        self
    }

    /// Says that the failing clause rests on another basis than its rule as a whole.
    pub(crate) fn resting_on(mut self, basis: Basis) -> Self {
        if let Some((_, old)) = &mut self.0.rule {
            *old = basis;
        }
        self
    }

    /// Sets the place.
    #[must_use]
    pub fn at(mut self, place: Place) -> Self {
        self.0.place = place;
        self
    }

    /// Sets the few words shown under the place.
    pub(crate) fn labelled(mut self, label: impl Into<String>) -> Self {
        self.0.label = Some(label.into());
        self
    }

    /// Points at a second place, such as the cause.
    pub(crate) fn also(mut self, place: Place, label: impl Into<String>) -> Self {
        self.0.related.push((place, label.into()));
        self
    }

    /// Adds a line of advice.
    #[must_use]
    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hints.push(hint.into());
        self
    }

    /// Offers near misses, if there are any.
    pub(crate) fn suggesting<S: AsRef<str>>(self, names: impl IntoIterator<Item = S>) -> Self {
        let quoted: Vec<_> = names.into_iter().map(|n| format!("`{}`", n.as_ref())).collect();
        if quoted.is_empty() {
            return self;
        }
        self.hint(format!("did you mean {}?", super::words::list(&quoted, "or")))
    }

    /// How much it matters.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// What is wrong, in one sentence. It may hold users' text: see [`printable`](super::printable).
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The rule that it cites.
    pub fn rule(&self) -> Option<&'static Rule> {
        self.0.rule.map(|(rule, _)| rule)
    }

    /// What the failing clause of that rule rests on.
    pub fn basis(&self) -> Option<Basis> {
        self.0.rule.map(|(_, basis)| basis)
    }

    /// Where it is.
    pub fn place(&self) -> &Place {
        &self.0.place
    }

    /// Its lines of advice.
    pub fn hints(&self) -> &[String] {
        &self.0.hints
    }
}

/// A diagnostic as it is serialised.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct DiagnosticJson<'a> {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rule: Option<&'a str>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    basis: Option<Basis>,
    file: Option<&'a str>,
    line: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    column: Option<&'a str>,
    message: &'a str,
    severity: Severity,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rule_text: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
    related: Vec<RelatedPlace<'a>>,
    hints: &'a [String],
    #[serde(default, skip_serializing_if = "Option::is_none")]
    follows: Option<u32>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct RelatedPlace<'a> {
    file: Option<&'a str>,
    line: Option<u32>,
    message: &'a str,
}

impl Serialize for Diagnostic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let parts = &*self.0;
        let related = parts.related.iter();
        let related = related.map(|(at, message)| RelatedPlace { file: at.file(), line: at.line, message });
        let json = DiagnosticJson {
            rule: self.rule().map(|rule| rule.id),
            basis: self.basis(),
            file: parts.place.file(),
            line: parts.place.line,
            column: parts.place.column.as_deref(),
            message: &parts.message,
            severity: parts.severity,
            rule_text: parts.rule_text(),
            label: parts.label.as_deref(),
            related: related.collect(),
            hints: &parts.hints,
            follows: parts.follows,
        };
        json.serialize(serializer)
    }
}

/// Everything that made an input unreadable or a job fail: the library's one error type.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Faults(pub(crate) Vec<Diagnostic>);

impl Faults {
    /// The faults, in the order of the input.
    pub fn iter(&self) -> std::slice::Iter<'_, Diagnostic> {
        self.0.iter()
    }

    pub(crate) fn push(&mut self, fault: Diagnostic) {
        self.0.push(fault);
    }

    /// `value`, unless a fault was found on the way to it.
    pub(crate) fn or<T>(self, value: T) -> Result<T, Self> {
        if self.0.is_empty() { Ok(value) } else { Err(self) }
    }
}

impl From<Diagnostic> for Faults {
    fn from(fault: Diagnostic) -> Self {
        Self(vec![fault])
    }
}

impl FromIterator<Diagnostic> for Faults {
    fn from_iter<I: IntoIterator<Item = Diagnostic>>(faults: I) -> Self {
        Self(faults.into_iter().collect())
    }
}

impl IntoIterator for Faults {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
