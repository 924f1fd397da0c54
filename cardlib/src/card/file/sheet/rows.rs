//! What tables of cards and tables of keywords share.

use crate::card::file::builder::SetBuilder;
use crate::card::file::entry::{Node, Value};
use crate::card::file::field::spelling;
use crate::card::file::value::{self, excerpt};
use crate::input::Sheet;
use crate::input::sheet::{CellFlags, Row};
use crate::report::Diagnostic;

/// Filled rows that may stand above the header.
pub(super) const TITLE_ROWS: usize = 100;

/// Labels that only a row of totals has.
const TOTAL_LABELS: [&str; 7] = ["total", "totals", "sum", "subtotal", "grand total", "average", "averages"];
/// Words that may start such a label, but also a card's name.
const TOTAL_WORDS: [&str; 8] = ["avg", "avg.", "mean", "median", "count", "min", "max", "number"];

pub(super) fn rows_under<'a>(
    tab: &'a Sheet,
    header: Row<'_>,
) -> impl DoubleEndedIterator<Item = Row<'a>> + Clone + use<'a> {
    let number = header.number;
    tab.rows().filter(move |row| row.number > number)
}

/// In ragged CSV or TSV, a row that is wider than the header has a stray delimiter, which is a fault.
pub(super) fn fits_header(row: Row<'_>, header_width: usize, tab: &Sheet, builder: &mut SetBuilder) -> bool {
    let fits = row.width <= header_width || !tab.is_ragged();
    if !fits {
        let fault =
            Diagnostic::error(format!("this row has {} cells, and the header has {header_width}", row.width));
        let hint = "put quotes round a cell that holds the delimiter, or give the column a heading";
        builder.fail(fault.at(row.place(row.width - 1, "")).hint(hint));
    }
    fits
}

/// The start of a cell. Any row may be tried as the header, so a cell of any length may come here.
pub(super) fn clipped(heading: &str) -> &str {
    &heading[..heading.floor_char_boundary(1_000)]
}

pub(super) fn is_total_label(cell: &str) -> bool {
    cell.len() < 20 && cell.contains(char::is_alphabetic) && TOTAL_LABELS.contains(&&*spelling(cell))
}

/// Whether a cell is like `Total cost` or `Max`.
pub(super) fn starts_with_total_label(cell: &str) -> bool {
    let label = spelling(clipped(cell));
    let first = label.split(' ').next().unwrap_or_default();
    TOTAL_LABELS.contains(&first) || TOTAL_WORDS.contains(&first)
}

/// Why a cell has no value, if it is a formula that failed or was never worked out.
pub(super) fn cell_fault(row: Row<'_>, at: usize) -> Option<Diagnostic> {
    if row.flags(at).contains(CellFlags::UNCALCULATED) {
        let fault = Diagnostic::error("this cell is a formula that was saved without its result");
        return Some(fault.hint("open the file in a spreadsheet program, recalculate it, and save it again"));
    }
    // `value::text` reports the well-known errors, with the field's name.
    let is_unknown_error =
        row.flags(at).contains(CellFlags::ERROR) && !value::is_spreadsheet_error(row.cell(at));
    is_unknown_error.then(|| value::spreadsheet_error("this cell", &excerpt(row.cell(at))))
}

/// A cell as the value `text`, or as its fault.
pub(super) fn node<'a>(row: Row<'_>, at: usize, text: &'a str) -> Node<'a> {
    Node { at: at..at, value: cell_fault(row, at).map_or(Value::Text(text.into()), Value::Unreadable) }
}
