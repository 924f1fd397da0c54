//! Spreadsheets of every kind, as numbered rows of text.

mod delimited;
mod ods;
#[cfg(test)]
mod tests;
mod workbook;

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use super::Source;
use super::limits::{CELL_BYTES, SHEET_BYTES, SHEET_CELLS, SHEET_COLUMNS};
use crate::report::{Diagnostic, Faults, Place};

/// The endings of the files that are read as spreadsheets.
pub(crate) const ENDINGS: [&str; 6] = ["csv", "tsv", "tab", "xlsx", "xlsm", "ods"];

const ZIP: &[u8] = b"PK\x03\x04";
/// An XLS file, or any workbook that has a password.
const COMPOUND: &[u8] = b"\xd0\xcf\x11\xe0";

/// A CSV or TSV file, or one tab of a workbook. Cells are trimmed and [unguarded](unguard).
#[derive(Debug, Default)]
pub(crate) struct Sheet {
    name: Arc<str>,
    /// Every cell's text, end to end.
    text: String,
    /// Where each cell ends in `text`.
    ends: Vec<u32>,
    /// Each row's number, and where its cells start in `ends`.
    rows: Vec<(u32, u32)>,
    delimited: bool,
    /// The cells and bytes of the workbook's earlier tabs, which count towards the limits.
    earlier: (usize, usize),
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
    /// Whether a file is a spreadsheet, by its ending or its first bytes.
    pub fn is_sheet(name: &str, bytes: &[u8]) -> bool {
        let ending = Path::new(name).extension().unwrap_or_default();
        ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known))
            || [ZIP, COMPOUND].iter().any(|magic| bytes.starts_with(magic))
    }

    /// Every visible tab that has something in it; a CSV or TSV file is one tab.
    ///
    /// `headings` are columns that the caller expects. They help to tell which delimiter is in use.
    pub fn read(name: &str, bytes: Vec<u8>, headings: &[&str]) -> Result<Vec<Self>, Faults> {
        let placed = |fault: Diagnostic| fault.at(Place::in_file(name));
        if bytes.starts_with(COMPOUND) {
            let fault = Diagnostic::error("this workbook is in the old XLS format, or has a password");
            return Err(placed(fault.hint("save it as XLSX, ODS or CSV, without a password")).into());
        }
        let mut tabs = if bytes.starts_with(ZIP) {
            workbook::read(&bytes).map_err(placed)?
        } else {
            vec![delimited::read(&Source::decode(name, bytes)?, headings)?]
        };
        tabs.retain(|tab| !tab.rows.is_empty());
        let several = tabs.len() > 1;
        for tab in &mut tabs {
            tab.name = if several { format!("{name} [{}]", tab.name).into() } else { name.into() };
        }
        Ok(tabs)
    }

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
    fn tab(name: &str, earlier: &[Self]) -> Self {
        let used = |last: &Self| (last.earlier.0 + last.ends.len(), last.earlier.1 + last.text.len());
        Self { name: name.into(), earlier: earlier.last().map(used).unwrap_or_default(), ..Self::default() }
    }

    /// Fills a cell. They come row by row, from the left.
    fn put(&mut self, row: u32, column: usize, text: &str) -> Result<(), Diagnostic> {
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
fn letters(column: usize) -> String {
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
