//! CSV and TSV.
//!
//! General readers let a quote that never closes swallow the rest of the file, and drop the quotes
//! from a TSV cell such as `"Red" Rackham`. Either would change cards silently.

use std::borrow::Cow;

use super::model::{Cell, CellFlags, Sheet, letters};
use crate::input::Source;
use crate::report::{Diagnostic, Place};

const DELIMITERS: [char; 4] = ['|', ';', '\t', ','];
const SAMPLE_BYTES: usize = 32 << 10;

pub(super) fn read(source: &Source, headings: &[&str]) -> Result<Sheet, Diagnostic> {
    let text = source.text();
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    // Excel's own way to name the delimiter.
    let named = DELIMITERS.into_iter().find(|mark| sample.starts_with(&format!("sep={mark}")));
    let best = || DELIMITERS.into_iter().max_by_key(|&mark| delimiter_score(sample, mark, headings));
    let text = if named.is_some() { text.split_once('\n').map_or("", |(_, rest)| rest) } else { text };
    let delimiter = named.or_else(best).unwrap_or(',');
    let mut sheet =
        Sheet { text: String::with_capacity(text.len()), delimiter: Some(delimiter), ..Sheet::default() };
    // A spreadsheet program gives every line the same number of delimiters.
    let (mut last_column, mut width) = (None, None);
    for (row, column, cell) in cells(text, delimiter) {
        let place = || Place { line: Some(row), column: Some(letters(column)), ..source.whole() };
        let cell = cell.ok_or_else(|| {
            let fault = Diagnostic::error("the quote that opens this cell does not close it").at(place());
            fault.hint("put the whole cell in quotes, and write each quote inside it twice")
        })?;
        if let Some(ended) = last_column.replace(column).filter(|_| column == 0) {
            sheet.is_ragged |= *width.get_or_insert(ended) != ended;
        }
        sheet.put(row, column, interpreted(&cell)).map_err(|fault| fault.at(source.whole()))?;
    }
    // The last line may end in a delimiter, after which no cell is found.
    sheet.is_ragged |= last_column > width;
    Ok(sheet)
}

/// A cell that a spreadsheet program would take for a formula is marked. `="007"` is a way to write text.
fn interpreted(text: &str) -> Cell<'_> {
    let plain = |shown| Cell { shown, ..Cell::default() };
    let Some(formula) = text.strip_prefix('=') else { return plain(text) };
    let quoted = formula.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    if let Some(inside) = quoted.filter(|inside| !inside.contains('"')) {
        return plain(inside);
    }
    let after_name = formula.trim_start_matches(|c: char| c.is_ascii_uppercase() || c == '$');
    let is_call_or_reference =
        after_name.len() < formula.len() && after_name.starts_with(|c: char| c == '(' || c.is_ascii_digit());
    let mut cell = plain(text);
    cell.flags.set(CellFlags::UNCALCULATED, is_call_or_reference || formula.starts_with('"'));
    cell
}

/// Ranks a delimiter: by how many known headings it gives in one row, then by how many rows it splits.
fn delimiter_score(sample: &str, delimiter: char, headings: &[&str]) -> (usize, usize) {
    let (mut most, mut here, mut split) = (0, 0, 0);
    for (_, column, cell) in cells(sample, delimiter) {
        let cell = cell.unwrap_or_default();
        let cell = cell.trim();
        let known = headings.iter().any(|heading| heading.eq_ignore_ascii_case(cell));
        here = if column == 0 { 0 } else { here } + usize::from(known);
        most = most.max(here);
        split += usize::from(column == 1);
    }
    (most, split)
}

/// Each cell's row, column and text. A cell whose quote never closes has no text, and is the last.
fn cells(mut text: &str, delimiter: char) -> impl Iterator<Item = (u32, usize, Option<Cow<'_, str>>)> {
    let (mut row, mut column) = (1, 0);
    std::iter::from_fn(move || {
        if text.is_empty() {
            return None;
        }
        let (cell, rest) = split_cell(text, delimiter).unzip();
        let found = (row, column, cell);
        let rest = rest.unwrap_or_default();
        (row, column) = if rest.starts_with('\n') { (row + 1, 0) } else { (row, column + 1) };
        text = rest.get(1..).unwrap_or_default();
        Some(found)
    })
}

/// The first cell, and the text from the mark that ends it.
pub(super) fn split_cell(text: &str, delimiter: char) -> Option<(Cow<'_, str>, &str)> {
    let bare = || {
        let end = text.bytes().position(|byte| byte == delimiter as u8 || byte == b'\n');
        let (cell, rest) = text.split_at(end.unwrap_or(text.len()));
        (cell.into(), rest)
    };
    let Some(inside) = text.trim_start_matches(' ').strip_prefix('"') else { return Some(bare()) };
    let mut end = inside.find('"')?;
    while inside[end + 1..].starts_with('"') {
        end += 2 + inside[end + 2..].find('"')?;
    }
    let (cell, rest) = (&inside[..end], inside[end + 1..].trim_start_matches(' '));
    if rest.is_empty() || rest.starts_with([delimiter, '\n']) {
        return Some((
            if cell.contains('"') { cell.replace("\"\"", "\"").into() } else { cell.into() },
            rest,
        ));
    }
    // Words follow the closing quote, so the quotes are the cell's own.
    (!cell.contains([delimiter, '\n'])).then(bare)
}
