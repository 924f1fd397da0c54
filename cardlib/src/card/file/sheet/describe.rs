//! Describing a tab's columns for a survey.

use super::column::{Column, Reason};
use super::header::REQUIRED;
use super::rows::{TITLE_ROWS, clipped, rows_under};
use super::tabs::Table;
use crate::card::file::field::{CardField, EXTRA};
use crate::card::file::options::{SheetOptions, Target};
use crate::card::file::survey::{SheetColumn, SheetTable};
use crate::input::Sheet;
use crate::input::sheet::{Row, letters};

/// `None` for a tab of keywords, or one that repeats others.
pub(super) fn describe(tab: &Sheet, table: &Table<'_>, options: &SheetOptions) -> Option<SheetTable> {
    match table {
        Table::Cards(header) | Table::Incomplete(header) => {
            let supplied = header.supplied.iter().filter_map(|supplied| match &supplied.target {
                Target::Field(field) => Some((field.name().to_owned(), supplied.text.clone())),
                Target::Extra(name) => Some((format!("{EXTRA}{}", name.as_ref()?), supplied.text.clone())),
                Target::Ignore => None,
            });
            Some(with_columns(tab, header.row, &header.columns, supplied.collect()))
        }
        // Its headings may be in another language, so the user is shown the likeliest row of them.
        Table::Other => {
            let row = tab.rows().take(TITLE_ROWS).rev().max_by_key(|row| row.filled().count())?;
            Some(with_columns(tab, row, &Column::all(row, options), options.values.clone()))
        }
        Table::Keywords(_) | Table::Repeated => None,
    }
}

fn with_columns(
    tab: &Sheet,
    header: Row<'_>,
    columns: &[Column],
    supplied: Vec<(String, String)>,
) -> SheetTable {
    let width = rows_under(tab, header).map(|row| row.width).fold(columns.len(), usize::max);
    let column = |at: usize| {
        let column = columns.get(at).cloned().unwrap_or(Column::unread(Reason::NoHeading));
        SheetColumn {
            heading: if header.cell(at).is_empty() { letters(at) } else { clipped(header.cell(at)).into() },
            field: column.field.map(CardField::name),
            extra: column.extra,
            is_guess: column.reason == Reason::Guess,
        }
    };
    let is_missing = |field: &CardField| {
        columns.iter().all(|column| column.field != Some(*field))
            && supplied.iter().all(|(name, _)| name != field.name())
    };
    SheetTable {
        name: tab.whole().file().unwrap_or_default().into(),
        tab: tab.title().map(str::to_owned),
        header: header.number,
        columns: (0..width).map(column).collect(),
        missing: REQUIRED.into_iter().filter(is_missing).map(CardField::name).collect(),
        supplied,
        delimiter: tab.delimiter,
        ..SheetTable::default()
    }
}
