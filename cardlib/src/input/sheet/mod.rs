//! Spreadsheets of every kind, as numbered rows of text.

mod delimited;
mod grid;
mod merged;
mod model;
mod number_format;
mod ods;
#[cfg(test)]
mod tests;
mod workbook;
mod xlsx;
mod xlsx_layout;
mod xml;

use std::path::Path;

pub(crate) use grid::Grid;
pub(crate) use model::{CellFlags, Row, Sheet, guard, letters, unguard};

use super::Source;
use crate::report::{Diagnostic, Faults, Place};

/// The endings of the files that are read as spreadsheets.
pub(crate) const ENDINGS: [&str; 6] = ["csv", "tsv", "tab", "xlsx", "xlsm", "ods"];

const ZIP: &[u8] = b"PK\x03\x04";
/// An XLS file, or an XLSX file that has a password.
const COMPOUND: &[u8] = b"\xd0\xcf\x11\xe0";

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
        Self::read_chosen(name, bytes, headings, &mut |_, is_hidden| !is_hidden)
    }

    /// The same, for the tabs that `choose` accepts. It is given each tab's name, and whether it is hidden.
    pub fn read_chosen(
        name: &str,
        bytes: Vec<u8>,
        headings: &[&str],
        choose: &mut dyn FnMut(&str, bool) -> bool,
    ) -> Result<Vec<Self>, Faults> {
        let placed = |fault: Diagnostic| fault.at(Place::in_file(name));
        let mut tabs = if bytes.starts_with(COMPOUND) {
            return Err(placed(workbook::compound_fault(&bytes)).into());
        } else if bytes.starts_with(ZIP) {
            workbook::read(&bytes, choose).map_err(placed)?
        } else {
            vec![delimited::read(&Source::decode(name, bytes)?, headings)?]
        };
        tabs.retain(|tab| !tab.rows.is_empty());
        let several = tabs.len() > 1;
        for tab in &mut tabs {
            let title = tab.title().filter(|_| several);
            tab.name = title.map_or_else(|| name.into(), |title| format!("{name} [{title}]").into());
        }
        Ok(tabs)
    }
}
