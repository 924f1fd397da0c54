//! Finding the header of a table of cards, and settling what each of its columns fills.

use std::ops::Range;

use super::column::{Column, Reason};
use super::headings::{COMMON_HEADINGS, guess};
use super::rows::{TITLE_ROWS, clipped, rows_under};
use super::side_tables;
use super::tab_name::TabName;
use crate::card::file::field::{CardField, EXTRA, OTHER_HEADINGS};
use crate::card::file::options::{SheetOptions, Target};
use crate::card::file::pictures::Pictures;
use crate::card::file::value;
use crate::input::Sheet;
use crate::input::sheet::{CellFlags, Row};
use crate::report::Diagnostic;

/// The fields that every card has.
pub(super) const REQUIRED: [CardField; 3] = [CardField::Name, CardField::Kind, CardField::Faction];
/// This many of a column's values are tried, to see whether a field can hold them.
const SAMPLE: usize = 50;

pub(super) struct Header<'a> {
    pub tab: &'a Sheet,
    pub row: Row<'a>,
    pub columns: Vec<Column>,
    pub supplied: Vec<Supplied>,
    pub side_tables: Vec<Range<usize>>,
    /// The columns whose heading suggests a field that cannot hold their values, each with the first cause.
    pub misfits: Vec<(usize, CardField, Diagnostic)>,
}

/// A value for the cards whose row does not give one.
pub(super) struct Supplied {
    pub target: Target,
    pub text: String,
    /// Its position in [`SheetOptions::values`]. It is `None` if the tab's name gave it.
    pub option: Option<usize>,
}

/// Whether a field that a column was guessed to be can hold one of its cells.
pub(super) fn check_cell(
    row: Row<'_>,
    at: usize,
    field: CardField,
    pictures: &Pictures<'_>,
) -> Result<(), Diagnostic> {
    match field {
        CardField::Art if !value::is_nothing(row.cell(at)) => pictures.find(row.cell(at)).map(drop),
        _ => value::check(field, cell_for(row, at, field)),
    }
}

/// A cell as the sheet shows it, except that a number is read without its format: `$3.00` is a cost of 3.
pub(super) fn cell_for(row: Row<'_>, at: usize, field: CardField) -> &str {
    let is_plain_tier = field == CardField::Tier && row.value(at) == "0";
    if field.is_number() || is_plain_tier { row.value(at) } else { row.cell(at) }
}

impl<'a> Header<'a> {
    /// The first row that names every required field, or else the one that names the most fields.
    pub fn find(tab: &'a Sheet, options: &SheetOptions, pictures: &Pictures<'_>) -> Option<Self> {
        let rows = || tab.rows().take(TITLE_ROWS);
        let is_complete = |row: &Row<'a>| {
            let mut header = Self::new(tab, *row, options);
            header.use_other_headings();
            header.missing().next().is_none()
        };
        let score = |row: Row<'a>| {
            let mut header = Self::new(tab, row, options);
            header.use_other_headings();
            header.use_common_headings(|_, _| Ok(()));
            header.supply_options(options);
            let (has_name, count) = (header.column(CardField::Name).is_some(), header.field_count());
            (count > 2 || has_name && count > 1 || header.missing().next().is_none()).then_some(count)
        };
        let best = || rows().rev().filter_map(|row| Some((score(row)?, row))).max_by_key(|(score, _)| *score);
        let mut row = rows().find(is_complete).or_else(|| Some(best()?.1))?;
        // Under a row of group headings, such as `Stats`, the other headings are merged over both rows.
        while let Some(next) = rows_under(tab, row).next()
            && next.filled().any(|at| next.flags(at).contains(CellFlags::MERGED))
            && score(next) >= score(row)
        {
            row = next;
        }
        let mut header = Self::new(tab, row, options);
        header.mark_side_tables();
        header.use_other_headings();
        header.supply_options(options);
        header
            .use_common_headings(|at, field| fits(tab, row, at, |row| check_cell(row, at, field, pictures)));
        Some(header)
    }

    fn new(tab: &'a Sheet, row: Row<'a>, options: &SheetOptions) -> Self {
        let (supplied, side_tables, misfits) = Default::default();
        Self { tab, row, columns: Column::all(row, options), supplied, side_tables, misfits }
    }

    fn mark_side_tables(&mut self) {
        let is_chosen = |at: usize| {
            self.columns
                .get(at)
                .is_some_and(|column| matches!(column.reason, Reason::Option(_)) && column.field.is_some())
        };
        self.side_tables = side_tables::find(self.tab, self.row)
            .into_iter()
            .filter(|block| !block.clone().any(is_chosen))
            .collect();
        for block in &self.side_tables {
            self.columns.resize(self.columns.len().max(block.end), Column::unread(Reason::NoHeading));
            self.columns[block.clone()].fill(Column::unread(Reason::SideTable));
        }
    }

    fn use_other_headings(&mut self) {
        for (other, field) in OTHER_HEADINGS {
            let is_it = |&at: &usize| {
                self.columns[at].has_other_heading(other)
                    && !(field.was_extra() && self.row.cell(at).starts_with(EXTRA))
            };
            if let Some(at) = (0..self.columns.len()).find(is_it).filter(|_| self.column(field).is_none()) {
                self.columns[at] = Column { field: Some(field), extra: None, reason: Reason::Heading };
            }
        }
    }

    /// Guesses the fields that are still missing. `check` says whether a field can hold a column's values.
    fn use_common_headings(&mut self, check: impl Fn(usize, CardField) -> Result<(), Diagnostic>) {
        let is_open = |&at: &usize| self.columns[at].is_spare() && !self.row.cell(at).starts_with(EXTRA);
        let open = (0..self.columns.len()).filter(is_open);
        let mut guesses: Vec<_> =
            open.filter_map(|at| Some((guess(clipped(self.row.cell(at)))?, at))).collect();
        guesses.sort_by_key(|&((_, rank), _)| rank);
        for (field, _) in COMMON_HEADINGS {
            let (mut taken, mut misfit) = (None, None);
            for &((_, rank), at) in guesses.iter().filter(|((guessed, _), _)| *guessed == field) {
                let continues_text = field == CardField::Text && taken == Some(rank);
                if self.has(field) && !continues_text {
                    break;
                }
                match check(at, field) {
                    Ok(()) => {
                        (self.columns[at].field, self.columns[at].reason, taken) =
                            (Some(field), Reason::Guess, Some(rank))
                    }
                    Err(cause) => misfit = misfit.or(Some((at, field, cause))),
                }
            }
            self.misfits.extend(misfit.filter(|_| taken.is_none()));
        }
    }

    fn supply_options(&mut self, options: &SheetOptions) {
        for (position, (name, text)) in options.values.iter().enumerate() {
            if let Some(target) = Target::named(name) {
                self.supply(Supplied { target, text: text.clone(), option: Some(position) });
            }
        }
    }

    /// Takes a missing kind from the tab's name, and a missing faction if `accept` agrees to it.
    pub fn supply_from_tab_name(&mut self, accept: impl Fn(&str) -> bool) {
        let TabName { kind, faction } = self.tab.title().map(TabName::read).unwrap_or_default();
        let from_name = |field, text| Supplied { target: Target::Field(field), text, option: None };
        if let Some(kind) = kind.filter(|_| !self.has(CardField::Kind) || self.misread_type().is_some()) {
            self.supply(from_name(CardField::Kind, kind.noun().into()));
        }
        if let Some(faction) = faction.filter(|name| !self.has(CardField::Faction) && accept(name)) {
            self.supply(from_name(CardField::Faction, faction));
        }
    }

    fn supply(&mut self, supplied: Supplied) {
        if supplied.target == Target::Field(CardField::Kind)
            && let Some(at) = self.misread_type()
        {
            let extra = Some(self.row.cell(at).to_lowercase());
            self.columns[at] = Column { field: None, extra, reason: Reason::Heading };
        }
        self.supplied.push(supplied);
    }

    /// A `Type` column that was taken for the kind, but holds other words, such as `Infantry`.
    fn misread_type(&self) -> Option<usize> {
        let at = self.column(CardField::Kind)?;
        let is_other = self.columns[at].reason == Reason::Heading
            && CardField::find(self.row.cell(at), &OTHER_HEADINGS).is_some();
        (is_other && fits(self.tab, self.row, at, |row| value::kind(row.cell(at)).map(drop)).is_err())
            .then_some(at)
    }

    /// Each column that fills a field, with that field.
    pub fn fields(&self) -> impl Iterator<Item = (usize, CardField)> + Clone {
        self.columns.iter().enumerate().filter_map(|(at, column)| Some((at, column.field?)))
    }

    /// How many fields have a column. `traits` does not count, since a tab of notes may have that too.
    pub fn field_count(&self) -> usize {
        self.fields().filter(|&(at, field)| !field.was_extra() && self.column(field) == Some(at)).count()
    }

    pub fn column(&self, field: CardField) -> Option<usize> {
        self.columns.iter().position(|column| column.field == Some(field))
    }

    pub fn supplied(&self, field: CardField) -> Option<&str> {
        let found = self.supplied.iter().find(|supplied| supplied.target == Target::Field(field));
        found.map(|supplied| supplied.text.as_str())
    }

    /// Whether a field has a column or a supplied value.
    pub fn has(&self, field: CardField) -> bool {
        self.column(field).is_some() || self.supplied(field).is_some()
    }

    pub fn missing(&self) -> impl Iterator<Item = CardField> {
        REQUIRED.into_iter().filter(|&field| !self.has(field))
    }

    pub fn rows(&self) -> impl DoubleEndedIterator<Item = Row<'a>> + Clone + use<'a> {
        rows_under(self.tab, self.row)
    }

    /// The values in a field's column, empty ones aside.
    pub fn values(&self, field: CardField) -> impl Iterator<Item = &'a str> + use<'a> {
        let (column, rows) = (self.column(field), self.rows());
        rows.filter_map(move |row| Some(row.cell(column?))).filter(|cell| !cell.is_empty())
    }
}

/// Passes a column if at least half of its first values pass `check`. The error is the first that failed.
fn fits(
    tab: &Sheet,
    header: Row<'_>,
    at: usize,
    check: impl Fn(Row<'_>) -> Result<(), Diagnostic>,
) -> Result<(), Diagnostic> {
    let has_value = |row: &Row<'_>| {
        !value::is_nothing(row.cell(at))
            && !row.flags(at).intersects(CellFlags::ERROR | CellFlags::UNCALCULATED)
    };
    let checks: Vec<_> = rows_under(tab, header).filter(has_value).take(SAMPLE).map(check).collect();
    let passed = checks.iter().filter(|check| check.is_ok()).count();
    if passed * 2 >= checks.len() { Ok(()) } else { checks.into_iter().collect() }
}
