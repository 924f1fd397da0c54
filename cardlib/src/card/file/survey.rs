//! How card files were read, for a user to check and correct before importing them.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::Serialize;

use super::value::excerpt;
use crate::input::Sheet;
use crate::report::Diagnostic;

/// A table shows this many of its first rows, and as many again that have findings.
const SHOWN_ROWS: usize = 100;

/// What [`CardFiles::survey`](super::CardFiles::survey) saw, whether or not the files hold faults.
#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Survey {
    /// Each sheet that holds cards, or might.
    pub tables: Vec<SheetTable>,
    /// The names of a workbook's tabs, hidden ones included.
    pub tabs: Vec<String>,
    /// The faults, and then the warnings and notes.
    pub findings: Vec<Diagnostic>,
    /// The path of each picture that the files name. It need not exist.
    #[serde(skip)]
    pub pictures: BTreeSet<PathBuf>,
}

/// One CSV or TSV file, or one tab of a workbook.
#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SheetTable {
    /// The `file` of the findings about it.
    pub name: String,
    /// The name on its tab.
    pub tab: Option<String>,
    /// The number of the row of headings.
    pub header: u32,
    /// From the left.
    pub columns: Vec<SheetColumn>,
    /// The required fields that nothing fills.
    pub missing: Vec<&'static str>,
    /// Each field that has a value for the rows that give none, with that value.
    pub supplied: Vec<(String, String)>,
    /// The first rows under the headings, and those with findings.
    pub rows: Vec<SheetRow>,
    /// How many filled rows stand under the headings.
    pub total: usize,
    #[serde(skip)]
    pub(super) delimiter: Option<char>,
}

/// What a column fills: a field, an extra field, both or neither.
#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SheetColumn {
    /// Its heading, or its letter if it has none.
    pub heading: String,
    /// The name of the field.
    pub field: Option<&'static str>,
    /// The name of the extra field.
    pub extra: Option<String>,
    /// Whether the field is guessed from a heading that other games use.
    pub is_guess: bool,
}

/// A row, with long cells cut short.
#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SheetRow {
    /// As a spreadsheet program shows it.
    pub number: u32,
    /// From the left.
    pub cells: Vec<String>,
}

impl SheetTable {
    pub(super) fn with_rows(mut self, sheet: &Sheet, findings: &[Diagnostic]) -> Self {
        let places = findings.iter().map(Diagnostic::place).filter(|place| place.file() == Some(&self.name));
        let marked: BTreeSet<_> = places.filter_map(|place| place.line()).collect();
        let rows = sheet.rows().filter(|row| row.number > self.header);
        let later = rows.clone().skip(SHOWN_ROWS).filter(|row| marked.contains(&row.number));
        self.total = rows.clone().count();
        self.rows = (rows.take(SHOWN_ROWS).chain(later.take(SHOWN_ROWS)))
            .map(|row| SheetRow {
                number: row.number,
                cells: row.cells().map(|cell| excerpt(cell).into()).collect(),
            })
            .collect();
        self
    }
}
