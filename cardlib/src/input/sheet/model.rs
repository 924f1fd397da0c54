//! The cells of one tab, within the limits.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;

use crate::input::limits::{CELL_BYTES, SHEET_BYTES, SHEET_CELLS, SHEET_COLUMNS};
use crate::report::{Diagnostic, Place};

/// In [`Sheet::text`], this stands between a formatted number's value and the way that it is shown.
const VALUE_END: char = '\0';

bitflags::bitflags! {
    /// What is known of a cell beside its text.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub(crate) struct CellFlags: u8 {
        /// A formula failed, and the text is its error.
        const ERROR = 1;
        /// A formula was saved without its result.
        const UNCALCULATED = 1 << 1;
        /// Some or all of the text is struck out.
        const STRUCK = 1 << 2;
        /// The text comes from a merged cell that starts in a row above.
        const MERGED = 1 << 3;
        /// A number is shown in another way than its plain value.
        const FORMATTED = 1 << 4;
    }
}

/// One cell, as a reader found it.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Cell<'a> {
    pub shown: &'a str,
    /// A number's or date's plain value. Empty for text.
    pub value: &'a str,
    pub flags: CellFlags,
}

/// A CSV or TSV file, or one tab of a workbook. Cells are trimmed and [unguarded](unguard).
#[derive(Debug, Default)]
pub(crate) struct Sheet {
    /// What diagnostics call it.
    pub(super) name: Arc<str>,
    /// The name on a workbook's tab.
    pub(super) title: Option<String>,
    /// Every cell's text, end to end.
    pub(super) text: String,
    /// Where each cell ends in `text`.
    pub(super) ends: Vec<u32>,
    pub(super) flags: Vec<CellFlags>,
    /// Each row's number, and where its cells start in `ends`.
    pub(super) rows: Vec<(u32, u32)>,
    /// The numbers of the hidden rows, in order.
    pub(super) hidden: Vec<Range<u32>>,
    /// How many pictures lie on the tab, and the row and column of the first, if it has any.
    pub(super) pictures: (usize, Option<(u32, usize)>),
    pub(super) is_ragged: bool,
    /// What stands between the cells of a CSV or TSV file.
    pub delimiter: Option<char>,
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
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> + DoubleEndedIterator + Clone {
        self.rows.iter().enumerate().map(|(index, &(number, first))| {
            let end = self.rows.get(index + 1).map_or(self.ends.len(), |&(_, next)| next as usize);
            Row { sheet: self, number, first: first as usize, width: end - first as usize }
        })
    }

    /// The file, and the tab if there are several.
    pub fn whole(&self) -> Place {
        Place::in_file(self.name.clone())
    }

    /// The name on the tab. A CSV or TSV file has none.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// Whether it is text whose lines differ in their number of delimiters, so that one may be stray.
    pub fn is_ragged(&self) -> bool {
        self.is_ragged
    }

    /// How many pictures lie on the tab, and where the first is.
    pub fn pictures(&self) -> (usize, Place) {
        let (count, first) = self.pictures;
        let (line, column) = first.map(|(row, column)| (row, letters(column))).unzip();
        (count, Place { line, column, ..self.whole() })
    }

    /// The tab that follows `earlier` in a workbook.
    pub(super) fn tab(title: &str, earlier: &[Self]) -> Self {
        let used = |last: &Self| (last.earlier.0 + last.ends.len(), last.earlier.1 + last.text.len());
        let earlier = earlier.last().map(used).unwrap_or_default();
        Self { title: Some(title.into()), earlier, ..Self::default() }
    }

    pub(super) fn add_picture(&mut self, cell: Option<(u32, usize)>) {
        let cell = cell.filter(|&(_, column)| column < SHEET_COLUMNS);
        self.pictures = (self.pictures.0 + 1, self.pictures.1.or(cell));
    }

    /// Marks rows as hidden. They come from the top.
    pub(super) fn hide(&mut self, rows: Range<u32>) {
        match self.hidden.last_mut() {
            Some(last) if last.end == rows.start => last.end = rows.end,
            _ => self.hidden.push(rows),
        }
    }

    /// Fills a cell. They come row by row, from the left.
    pub(super) fn put(&mut self, row: u32, column: usize, cell: Cell<'_>) -> Result<(), Diagnostic> {
        let text = match unguard(cell.shown.trim()) {
            "" if cell.flags.contains(CellFlags::UNCALCULATED) => "=",
            "" if cell.flags.contains(CellFlags::ERROR) => "#",
            "" => cell.value,
            shown => shown,
        };
        if text.is_empty() {
            return Ok(());
        }
        let past = |limit: String| {
            let fault =
                Diagnostic::error(format!("the spreadsheet is past the limit of {limit} in row {row}"));
            Err(fault.hint("look for stray cells, or split it into several files"))
        };
        let bytes = text.len() + cell.value.len();
        if column >= SHEET_COLUMNS {
            return past(format!("{SHEET_COLUMNS} columns"));
        } else if bytes > CELL_BYTES {
            return past(format!("{} MB in one cell", CELL_BYTES >> 20));
        } else if self.earlier.0 + self.ends.len() >= SHEET_CELLS {
            return past(format!("{SHEET_CELLS} cells"));
        } else if (self.earlier.1 + self.text.len() + bytes) as u64 > SHEET_BYTES {
            return past(format!("{} MB of text", SHEET_BYTES >> 20));
        }
        let first = match self.rows.last() {
            Some(&(number, first)) if number == row => first as usize,
            _ => {
                self.rows.push((row, self.ends.len() as u32));
                self.ends.len()
            }
        };
        if self.ends.len() < first + column {
            self.ends.resize(first + column, self.text.len() as u32);
            self.flags.resize(first + column, CellFlags::empty());
        }
        let mut flags = cell.flags;
        flags.set(CellFlags::FORMATTED, !cell.value.is_empty() && cell.value != text);
        if flags.contains(CellFlags::FORMATTED) {
            self.text.push_str(cell.value);
            self.text.push(VALUE_END);
        }
        if text.contains('\r') {
            self.text.push_str(&text.replace("\r\n", "\n").replace('\r', "\n"));
        } else {
            self.text.push_str(text);
        }
        self.ends.push(self.text.len() as u32);
        self.flags.push(flags);
        Ok(())
    }
}

impl<'a> Row<'a> {
    pub(super) fn get(&self, column: usize) -> Cell<'a> {
        if column >= self.width {
            return Cell::default();
        }
        let (Sheet { text, ends, flags, .. }, at) = (self.sheet, self.first + column);
        let text = &text[at.checked_sub(1).map_or(0, |before| ends[before] as usize)..ends[at] as usize];
        let parts = flags[at].contains(CellFlags::FORMATTED).then(|| text.split_once(VALUE_END));
        let (value, shown) = parts.flatten().unwrap_or(("", text));
        Cell { shown, value, flags: flags[at] }
    }

    /// The text in a column, counted from 0, as the sheet shows it. Past the end of the row it is empty.
    pub fn cell(&self, column: usize) -> &'a str {
        self.get(column).shown
    }

    /// The same without a number's format: `0.25` for a cell that shows `25%`.
    pub fn value(&self, column: usize) -> &'a str {
        let cell = self.get(column);
        if cell.value.is_empty() { cell.shown } else { cell.value }
    }

    pub fn flags(&self, column: usize) -> CellFlags {
        if column < self.width { self.sheet.flags[self.first + column] } else { CellFlags::empty() }
    }

    pub fn cells(self) -> impl Iterator<Item = &'a str> + Clone {
        (0..self.width).map(move |column| self.cell(column))
    }

    /// The columns that have text.
    pub fn filled(self) -> impl Iterator<Item = usize> + Clone {
        (0..self.width).filter(move |&column| !self.cell(column).is_empty())
    }

    /// Whether the row is hidden, by hand or by a filter.
    pub fn is_hidden(&self) -> bool {
        let hidden = &self.sheet.hidden;
        let next = hidden.get(hidden.partition_point(|rows| rows.end <= self.number));
        next.is_some_and(|rows| rows.contains(&self.number))
    }

    /// The row as a whole.
    pub fn whole(&self) -> Place {
        Place { line: Some(self.number), ..self.sheet.whole() }
    }

    /// A cell's place. Its column is called `heading`, or by its letter if that is empty.
    pub fn place(&self, column: usize, heading: &str) -> Place {
        let column = if heading.is_empty() { letters(column) } else { heading.to_owned() };
        Place { column: Some(column), ..self.whole() }
    }
}

/// `A` to `Z`, then `AA`.
pub(crate) fn letters(column: usize) -> String {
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
