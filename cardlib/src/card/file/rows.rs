//! What tables of cards and tables of keywords share.

use super::reading::Reading;
use crate::input::Sheet;
use crate::input::sheet::Row;
use crate::report::Diagnostic;

/// Filled rows that may stand above the header.
pub(super) const TITLE_ROWS: usize = 100;

/// In CSV and TSV, a row that is wider than the header has a stray delimiter, which is a fault.
pub(super) fn fits_header(row: Row<'_>, header: Row<'_>, tab: &Sheet, reading: &mut Reading) -> bool {
    let fits = row.width <= header.width || !tab.is_delimited();
    if !fits {
        let fault = Diagnostic::error(format!(
            "this row has {} cells, and the header has {}",
            row.width, header.width
        ));
        let hint = "put quotes round a cell that holds the delimiter, or give the column a heading";
        reading.fail(fault.at(row.place(row.width - 1, "")).hint(hint));
    }
    fits
}

/// The start of a cell. Any row may be tried as the header, so a cell of any length may come here.
pub(super) fn clipped(heading: &str) -> &str {
    &heading[..heading.floor_char_boundary(1_000)]
}
