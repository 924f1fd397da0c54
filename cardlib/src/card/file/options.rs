//! What the user says about how to read a spreadsheet.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::field::{CARD_FIELDS, CardField, EXTRA, FACTION_COLUMNS, spelling};
use super::value;
use crate::input::{key, nearest};
use crate::report::words::list;
use crate::report::{Diagnostic, Faults};

/// How to read spreadsheets whose headings are not the usual ones. The default changes nothing.
///
/// ```
/// use cardlib::card::{CardFiles, SheetOptions};
///
/// let mut options = SheetOptions::default();
/// options.map_column("Punch=damage")?;
/// options.set_value("faction=Iron")?;
/// let mut files = CardFiles::default().with_options(options);
/// files.add_stream("cards.csv", "Name,Kind,Punch\nOgre,unit,4\n".as_bytes());
/// let cards = files.finish()?;
/// assert_eq!((cards.find("ogre")?.damage, &*cards.find("ogre")?.faction), (4, "Iron"));
/// # Ok::<(), cardlib::report::Faults>(())
/// ```
// A catalogue stores this as JSON, beside each imported file.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct SheetOptions {
    /// Each heading, with the name of its [`Target`].
    pub(super) columns: Vec<(String, String)>,
    /// The name of each [`Target`], with its value.
    pub(super) values: Vec<(String, String)>,
    pub(super) tabs: Vec<String>,
}

/// What a column or a supplied value fills.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Target {
    Field(CardField),
    /// An extra field, under this name or else under the column's heading.
    Extra(Option<String>),
    Ignore,
}

impl Target {
    pub fn named(name: &str) -> Option<Self> {
        let field = CardField::find(name, &CARD_FIELDS).or_else(|| CardField::find(name, &FACTION_COLUMNS));
        match (field, name.strip_prefix(EXTRA)) {
            (Some(field), _) => Some(Self::Field(field)),
            (_, Some(name)) if !name.is_empty() => Some(Self::Extra(Some(name.to_owned()))),
            _ if name.eq_ignore_ascii_case("extra") => Some(Self::Extra(None)),
            _ => name.eq_ignore_ascii_case("ignore").then_some(Self::Ignore),
        }
    }
}

/// Whether a typed heading is that of a column.
pub(super) fn same_heading(typed: &str, heading: &str) -> bool {
    key(&spelling(typed)) == key(&spelling(heading))
}

fn not_a_field(name: &str) -> Diagnostic {
    let names = CARD_FIELDS.map(|(name, _)| name);
    Diagnostic::error(format!("`{name}` is not a field of a card"))
        .suggesting(nearest(name, names))
        .hint(format!("the fields are {}; one of your own is `extra.{name}`", list(names, "and")))
}

impl SheetOptions {
    /// Reads a column as a field, given `HEADING=FIELD`. The field may also be `extra`, `extra.NAME` or
    /// `ignore`. A column that has no heading goes by its letter.
    ///
    /// # Errors
    /// If it is not of that form, or there is no such field.
    pub fn map_column(&mut self, mapping: &str) -> Result<(), Faults> {
        let parts = mapping.rsplit_once('=').map(|(heading, field)| (heading.trim(), field.trim()));
        let (heading, field) =
            parts.filter(|(heading, field)| !heading.is_empty() && !field.is_empty()).ok_or_else(|| {
                Diagnostic::error(format!("`{mapping}` is not a heading and a field"))
                    .hint("write it as in `ATK=damage`")
            })?;
        match (Target::named(field), Target::named(heading)) {
            (Some(_), _) => self.add_column(heading, field),
            (None, Some(Target::Field(_))) => {
                let fault = Diagnostic::error(format!("`{field}` is not a field of a card"));
                return Err(fault.hint(format!("the heading comes first: `{field}={heading}`")).into());
            }
            (None, _) => return Err(not_a_field(field).into()),
        }
        Ok(())
    }

    /// Gives a value to the cards whose sheet lacks that column or leaves it empty, given `FIELD=VALUE`.
    ///
    /// # Errors
    /// If it is not of that form, there is no such field, or the field cannot hold the value.
    pub fn set_value(&mut self, setting: &str) -> Result<(), Faults> {
        let parts = setting.split_once('=').map(|(field, text)| (field.trim(), text.trim()));
        let (name, text) =
            parts.filter(|(field, text)| !field.is_empty() && !text.is_empty()).ok_or_else(|| {
                Diagnostic::error(format!("`{setting}` is not a field and a value"))
                    .hint("write it as in `faction=Iron`")
            })?;
        match Target::named(name) {
            Some(Target::Field(field @ (CardField::Name | CardField::Formerly))) => {
                let fault = Diagnostic::error(format!("cards cannot share their `{}`", field.name()));
                return Err(fault
                    .hint(format!("name its column: `--column HEADING={}`", field.name()))
                    .into());
            }
            Some(Target::Field(field)) => value::check(field, text)?,
            Some(Target::Extra(Some(_))) => {}
            _ => return Err(not_a_field(name).into()),
        }
        self.add_value(name, text);
        Ok(())
    }

    /// Reads the tab with this name, even if it is hidden. Once any is chosen, the others are left out.
    pub fn choose_tab(&mut self, name: &str) {
        if !self.has_tab(name) {
            self.tabs.push(name.trim().to_owned());
        }
    }

    /// Whether these change nothing.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn add_column(&mut self, heading: &str, field: &str) {
        self.columns.retain(|(other, _)| !same_heading(other, heading));
        self.columns.push((heading.to_owned(), field.to_owned()));
    }

    pub(super) fn add_value(&mut self, field: &str, text: &str) {
        self.values.retain(|(other, _)| Target::named(other) != Target::named(field));
        self.values.push((field.to_owned(), text.to_owned()));
    }

    pub(super) fn has_tab(&self, name: &str) -> bool {
        self.tabs.iter().any(|chosen| key(chosen) == key(name))
    }

    /// Adds `other`'s options to these. Where the two disagree, `other` wins.
    pub(super) fn extend(&mut self, other: &Self) {
        other.columns.iter().for_each(|(heading, field)| self.add_column(heading, field));
        other.values.iter().for_each(|(field, text)| self.add_value(field, text));
        other.tabs.iter().for_each(|tab| self.choose_tab(tab));
    }

    /// The remembered options that still count beside `given`: those for other fields, and the tabs if it has none.
    pub(super) fn not_replaced_by(&self, given: &Self) -> Self {
        let given_fields =
            given.columns.iter().map(|(_, field)| field).chain(given.values.iter().map(|(field, _)| field));
        let targets: Vec<_> = given_fields.filter_map(|field| Target::named(field)).collect();
        let is_replaced = |field: &str| {
            Target::named(field).is_some_and(|own| {
                !matches!(own, Target::Extra(None) | Target::Ignore) && targets.contains(&own)
            })
        };
        let mut kept = self.clone();
        kept.columns.retain(|(heading, field)| {
            !is_replaced(field) && !given.columns.iter().any(|(other, _)| same_heading(other, heading))
        });
        kept.values.retain(|(field, _)| !is_replaced(field));
        kept.tabs.retain(|_| given.tabs.is_empty());
        kept
    }

    /// The options among these that `used` lacks.
    pub(super) fn without(&self, used: &Self) -> Self {
        let mut rest = self.clone();
        rest.columns
            .retain(|(heading, _)| !used.columns.iter().any(|(other, _)| same_heading(other, heading)));
        rest.values.retain(|(field, _)| {
            !used.values.iter().any(|(other, _)| Target::named(other) == Target::named(field))
        });
        rest.tabs.retain(|tab| !used.has_tab(tab));
        rest
    }
}

/// The options as they are typed on a command line.
impl fmt::Display for SheetOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pair = |(left, right): &(String, String)| format!("{left}={right}");
        let columns = self.columns.iter().map(|mapping| ("column", pair(mapping)));
        let values = self.values.iter().map(|setting| ("set", pair(setting)));
        let typed = columns.chain(values).chain(self.tabs.iter().map(|tab| ("tab", tab.clone())));
        let typed: Vec<_> =
            typed.map(|(option, argument)| format!("--{option} {}", quoted(&argument))).collect();
        f.write_str(&typed.join(" "))
    }
}

/// An argument as a shell needs it.
pub(super) fn quoted(argument: &str) -> String {
    if argument.chars().all(|c| c.is_alphanumeric() || "=._-".contains(c)) {
        return argument.to_owned();
    }
    format!("'{}'", argument.replace('\'', r"'\''"))
}
