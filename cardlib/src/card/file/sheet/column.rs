//! What one column of a table of cards fills.

use super::headings::guess;
use super::rows::clipped;
use crate::card::file::field::{CARD_FIELDS, CardField, EXTRA, FACTION_COLUMNS, OTHER_HEADINGS, spelling};
use crate::card::file::options::{SheetOptions, Target, same_heading};
use crate::input::sheet::{Row, letters};

/// A column may fill a field, an extra field, both or neither.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Column {
    pub field: Option<CardField>,
    pub extra: Option<String>,
    pub reason: Reason,
}

/// Why a column is read as it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Reason {
    Heading,
    /// Its heading is one that other games use. A value that the field cannot hold is then only a warning.
    Guess,
    /// The option at this position in [`SheetOptions::columns`] says so.
    Option(usize),
    NoHeading,
    /// It belongs to a table beside the cards.
    SideTable,
}

/// The name of the extra field that a heading makes.
fn extra_name(heading: &str) -> String {
    match heading.strip_prefix(EXTRA) {
        Some(name) => name.to_owned(),
        None => heading.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" "),
    }
}

/// The field whose own name a heading is.
fn named_field(heading: &str) -> Option<CardField> {
    CardField::find(heading, &CARD_FIELDS).or_else(|| CardField::find(heading, &FACTION_COLUMNS))
}

/// The field that a heading could stand for, whatever the other columns are.
pub(super) fn possible_field(heading: &str) -> Option<CardField> {
    let other = || CardField::find(heading, &OTHER_HEADINGS);
    named_field(heading).or_else(other).or_else(|| Some(guess(heading)?.0))
}

/// The heading under which an extra field is read back as itself.
pub(in crate::card::file) fn extra_heading(name: &str) -> String {
    let is_plain = !name.is_empty() && named_field(name).is_none() && extra_name(name) == name;
    if is_plain && CardField::once_extra(name).is_none() { name.to_owned() } else { format!("{EXTRA}{name}") }
}

impl Column {
    pub const fn unread(reason: Reason) -> Self {
        Self { field: None, extra: None, reason }
    }

    /// The columns under a row of headings, by their own names and the options alone.
    pub fn all(row: Row<'_>, options: &SheetOptions) -> Vec<Self> {
        let mut columns: Vec<_> = row.cells().map(|heading| Self::headed(clipped(heading))).collect();
        for (position, (typed, target)) in options.columns.iter().enumerate() {
            let is_named = |&at: &usize| match clipped(row.cell(at)) {
                "" => typed.eq_ignore_ascii_case(&letters(at)),
                heading => same_heading(typed, heading),
            };
            // A column without a heading may lie to the right of the last one that has one.
            let (Some(at), Some(target)) = ((0..row.width + 26).find(is_named), Target::named(target)) else {
                continue;
            };
            columns.resize(columns.len().max(at + 1), Self::unread(Reason::NoHeading));
            let own_name = || Some(extra_name(clipped(row.cell(at)))).filter(|name| !name.is_empty());
            let (field, extra) = match target {
                Target::Field(field) => (Some(field), columns[at].extra.take()),
                Target::Extra(name) => (None, name.or_else(own_name).or_else(|| Some(typed.to_lowercase()))),
                Target::Ignore => (None, None),
            };
            let displaced =
                columns.iter_mut().filter(|other| other.reason == Reason::Heading && other.field == field);
            displaced.for_each(|other| {
                other.extra = other.field.take().map(|field| field.name().into()).or(other.extra.take())
            });
            columns[at] = Self { field, extra, reason: Reason::Option(position) };
        }
        columns
    }

    fn headed(heading: &str) -> Self {
        match named_field(heading) {
            _ if heading.is_empty() => Self::unread(Reason::NoHeading),
            Some(field) => Self { field: Some(field), extra: None, reason: Reason::Heading },
            None => Self { field: None, extra: Some(extra_name(heading)), reason: Reason::Heading },
        }
    }

    /// Whether nothing has yet made it more than an extra field.
    pub fn is_spare(&self) -> bool {
        self.field.is_none() && self.reason == Reason::Heading
    }

    /// Whether it is spare, and has this one of the [`OTHER_HEADINGS`].
    pub fn has_other_heading(&self, other: &str) -> bool {
        self.is_spare() && self.extra.as_ref().is_some_and(|name| spelling(name) == other)
    }
}
