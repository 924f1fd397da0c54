//! The cells of one tab, within the limits.

use std::borrow::Cow;
use std::sync::Arc;

use crate::input::limits::{CELL_BYTES, SHEET_BYTES, SHEET_CELLS, SHEET_COLUMNS};
use crate::report::{Diagnostic, Place};
use std::fmt::Display;

/// A CSV or TSV file, or one tab of a workbook. Cells are trimmed and [unguarded](unguard).
#[derive(Debug, Default)]
pub(crate) struct Sheet {
    pub(super) name: Arc<str>,
    /// Every cell's text, end to end.
    pub(super) text: String,
    /// Where each cell ends in `text`.
    pub(super) ends: Vec<u32>,
    /// Each row's number, and where its cells start in `ends`.
    pub(super) rows: Vec<(u32, u32)>,
    pub(super) delimited: bool,
    /// The cells and bytes of the workbook's earlier tabs, which count towards the limits.
    pub(super) earlier: (usize, usize),
}

/// A row that has something in it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Row<'a> {
    sheet: &'a Sheet,
    /// As a spreadsheet shows it: from 1, empty rows counted.
    pub number: u32,
    first: usize,
    /// Cells up to the last filled one.
    pub width: usize,
}

impl Sheet {
    /// The rows that have something in them.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> + Clone {
        self.rows.iter().enumerate().map(|(index, &(number, first))| {
            let end = self.rows.get(index + 1).map_or(self.ends.len(), |&(_, next)| next as usize);
            Row { sheet: self, number, first: first as usize, width: end - first as usize }
        })
    }

    /// The file, and the tab if there are several.
    pub fn whole(&self) -> Place {
        Place::in_file(self.name.clone())
    }

    /// Whether it came from text, in which a stray delimiter shifts the cells after it.
    pub fn is_delimited(&self) -> bool {
        self.delimited
    }

    /// The tab that follows `earlier` in a workbook.
    pub(super) fn tab(name: &str, earlier: &[Self]) -> Self {
        let used = |last: &Self| (last.earlier.0 + last.ends.len(), last.earlier.1 + last.text.len());
        Self { name: name.into(), earlier: earlier.last().map(used).unwrap_or_default(), ..Self::default() }
    }

    /// Fills a cell. They come row by row, from the left.
    pub(super) fn put(&mut self, row: u32, column: usize, text: &str) -> Result<(), Diagnostic> {
        let text = unguard(text.trim());
        if text.is_empty() {
            return Ok(());
        }
        let past = |limit: String| {
            let fault =
                Diagnostic::error(format!("the spreadsheet is past the limit of {limit} in row {row}"));
            Err(fault.hint("look for stray cells, or split it into several files"))
        };
        if column >= SHEET_COLUMNS {
            return past(format!("{SHEET_COLUMNS} columns"));
        } else if text.len() > CELL_BYTES {
            return past(format!("{} MB in one cell", CELL_BYTES >> 20));
        } else if self.earlier.0 + self.ends.len() >= SHEET_CELLS {
            return past(format!("{SHEET_CELLS} cells"));
        } else if (self.earlier.1 + self.text.len() + text.len()) as u64 > SHEET_BYTES {
            return past(format!("{} MB of text", SHEET_BYTES >> 20));
        }
        let first = match self.rows.last() {
            Some(&(number, first)) if number == row => first as usize,
            _ => {
                self.rows.push((row, self.ends.len() as u32));
                self.ends.len()
            }
        };
        self.ends.resize(self.ends.len().max(first + column), self.text.len() as u32);
        if text.contains('\r') {
            self.text.push_str(&text.replace("\r\n", "\n").replace('\r', "\n"));
        } else {
            self.text.push_str(text);
        }
        self.ends.push(self.text.len() as u32);
        Ok(())
    }
}

impl<'a> Row<'a> {
    /// The text in a column, counted from 0. Past the end of the row it is empty.
    pub fn cell(&self, column: usize) -> &'a str {
        if column >= self.width {
            return "";
        }
        let (ends, at) = (&self.sheet.ends, self.first + column);
        &self.sheet.text[at.checked_sub(1).map_or(0, |before| ends[before] as usize)..ends[at] as usize]
    }

    pub fn cells(self) -> impl Iterator<Item = &'a str> + Clone {
        (0..self.width).map(move |column| self.cell(column))
    }

    /// A cell's place. Its column is called `heading`, or by its letter if that is empty.
    pub fn place(&self, column: usize, heading: &str) -> Place {
        let column = if heading.is_empty() { letters(column) } else { heading.to_owned() };
        Place { line: Some(self.number), column: Some(column), ..self.sheet.whole() }
    }
}

/// `A` to `Z`, then `AA`.
pub(super) fn letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.into() } else { format!("{}{last}", letters(column / 26 - 1)) }
}

fn is_formula_like(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@'])
}

/// Text for a CSV cell. An apostrophe goes before what a spreadsheet would run as a formula.
pub(crate) fn guard(text: &str) -> Cow<'_, str> {
    if is_formula_like(text) { format!("'{text}").into() } else { text.into() }
}

/// The text that [`guard`] was given.
pub(crate) fn unguard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| is_formula_like(text)).unwrap_or(cell)
}

pub(super) fn damaged(cause: impl Display) -> Diagnostic {
    Diagnostic::error(format!("this is not a readable XLSX or ODS workbook: {cause}"))
        .hint("open it in a spreadsheet program, and save it again as XLSX, ODS or CSV")
}
