//! A CSV or TSV file to edit. Each cell stays as it was written, quotes and spaces included, until it is set.

use std::fmt;

use super::delimited::split_cell;
use super::model::guard;

/// Rows are numbered from 1 and columns from 0, as in a [`Sheet`](super::Sheet).
#[derive(Debug)]
pub(crate) struct Grid {
    /// Excel's `sep=` line, if there is one.
    preamble: String,
    delimiter: char,
    rows: Vec<Vec<String>>,
    ends_with_line_break: bool,
}

impl Grid {
    pub fn new(text: &str, delimiter: char) -> Self {
        let has_preamble = text.starts_with(&format!("sep={delimiter}"));
        let preamble = text.split_inclusive('\n').next().filter(|_| has_preamble).unwrap_or_default();
        let body = &text[preamble.len()..];
        let (mut rest, mut rows, mut row) = (body.strip_suffix('\n').unwrap_or(body), Vec::new(), Vec::new());
        loop {
            let after = split_cell(rest, delimiter).map_or("", |(_, after)| after);
            row.push(rest[..rest.len() - after.len()].to_owned());
            if !after.starts_with(delimiter) {
                rows.push(std::mem::take(&mut row));
            }
            let Some(next) = after.get(1..) else { break };
            rest = next;
        }
        Self { preamble: preamble.into(), delimiter, rows, ends_with_line_break: body.ends_with('\n') }
    }

    /// A cell as it is written.
    pub fn written(&self, row: u32, column: usize) -> &str {
        self.rows[row as usize - 1].get(column).map_or("", String::as_str)
    }

    pub fn is_filled(&self, row: u32, column: usize) -> bool {
        !self.written(row, column).trim_matches([' ', '"']).is_empty()
    }

    pub fn width(&self, row: u32) -> usize {
        self.rows[row as usize - 1].len()
    }

    pub fn set(&mut self, row: u32, column: usize, text: &str) {
        let text = guard(text);
        let needs_quotes = text.contains([self.delimiter, '"', '\n']);
        self.set_written(
            row,
            column,
            if needs_quotes { format!("\"{}\"", text.replace('"', "\"\"")) } else { text.into() },
        );
    }

    pub fn set_written(&mut self, row: u32, column: usize, written: String) {
        let row = &mut self.rows[row as usize - 1];
        if column < row.len() || !written.is_empty() {
            row.resize(row.len().max(column + 1), String::new());
            row[column] = written;
        }
    }

    /// Makes an empty column, and moves those from there on to the right.
    pub fn insert_column(&mut self, column: usize) {
        let reaches = |row: &&mut Vec<String>| row.len() >= column && **row != [""];
        self.rows.iter_mut().filter(reaches).for_each(|row| row.insert(column, String::new()));
    }

    /// Makes an empty row under `row`, as wide as that one.
    pub fn insert_row_under(&mut self, row: u32) {
        self.rows.insert(row as usize, vec![String::new(); self.width(row)]);
    }

    pub fn remove_row(&mut self, row: u32) {
        self.rows.remove(row as usize - 1);
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.rows.iter().map(|row| row.join(&self.delimiter.to_string())).collect();
        write!(
            f,
            "{}{}{}",
            self.preamble,
            lines.join("\n"),
            if self.ends_with_line_break { "\n" } else { "" }
        )
    }
}
