//! Merged cells. The value of one belongs to each of its rows, in its first column.

use std::ops::Range;

use super::model::{Cell, CellFlags, Sheet};
use crate::input::limits::{SHEET_COLUMNS, SHEET_MERGES};
use crate::report::Diagnostic;

/// The row numbers and the columns of each merged range in a tab.
#[derive(Debug, Default)]
pub(super) struct Merges(Vec<(Range<u32>, Range<usize>)>);

impl Merges {
    pub fn add(&mut self, rows: Range<u32>, columns: Range<usize>) -> Result<(), Diagnostic> {
        if self.0.len() >= SHEET_MERGES {
            let fault = Diagnostic::error(format!("a tab is past the limit of {SHEET_MERGES} merged ranges"));
            return Err(fault.hint("unmerge its cells, or split it into several files"));
        }
        let columns = columns.start..columns.end.min(SHEET_COLUMNS);
        self.0.extend((!columns.is_empty()).then_some((rows, columns)));
        Ok(())
    }

    /// Copies each merged value down, and drops what the merged cells cover. An empty row stays empty.
    pub fn apply(mut self, tab: &mut Sheet) -> Result<(), Diagnostic> {
        if self.0.is_empty() {
            return Ok(());
        }
        self.0.sort_by_key(|(rows, _)| rows.start);
        let mut pending = self.0.into_iter().peekable();
        let mut copy = Sheet { earlier: tab.earlier, ..Sheet::default() };
        // For each column: the row at which its present merge ends, and the cell to put until then.
        let mut covering = Vec::<(u32, Cell<'_>)>::new();
        for row in tab.rows() {
            while let Some((rows, columns)) = pending.next_if(|(rows, _)| rows.start <= row.number) {
                covering.resize(covering.len().max(columns.end), Default::default());
                covering[columns.clone()].fill((rows.end, Cell::default()));
                if rows.start == row.number {
                    covering[columns.start].1 = row.get(columns.start);
                }
            }
            for column in 0..row.width.max(covering.len()) {
                match covering.get_mut(column).filter(|(end, _)| row.number < *end) {
                    Some((_, cell)) => {
                        copy.put(row.number, column, *cell)?;
                        cell.flags |= CellFlags::MERGED;
                    }
                    None => copy.put(row.number, column, row.get(column))?,
                }
            }
        }
        (tab.text, tab.ends, tab.flags, tab.rows) = (copy.text, copy.ends, copy.flags, copy.rows);
        Ok(())
    }
}
