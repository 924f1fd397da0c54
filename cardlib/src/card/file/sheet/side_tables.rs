//! Finding the designer's working tables beside the cards.

use std::ops::Range;

use super::column::possible_field;
use super::rows::{clipped, is_total_label, rows_under};
use crate::card::file::field::CardField;
use crate::input::Sheet;
use crate::input::sheet::Row;

/// A block with a name column and this many fields is a second table of cards, not a working table.
const CARD_TABLE_FIELDS: usize = 4;

/// The columns of each side table.
///
/// Empty columns divide a tab into blocks. The block with the most fields holds the cards. Another block is a side
/// table if it mostly repeats the cards' headings, or if it has no field of its own and goes on where there are no
/// cards. Any other block holds more columns of the same cards.
pub(super) fn find(tab: &Sheet, header: Row<'_>) -> Vec<Range<usize>> {
    let blocks = blocks(tab, header);
    let fields = |block: &Range<usize>| -> Vec<_> {
        block.clone().filter_map(|at| possible_field(clipped(header.cell(at)))).collect()
    };
    let Some(main) = blocks.iter().rev().max_by_key(|block| fields(block).len()) else { return Vec::new() };
    let main_fields = fields(main);
    let has_heading = |heading: &str| main.clone().any(|at| header.cell(at).eq_ignore_ascii_case(heading));
    let is_side_table = |block: &&Range<usize>| {
        let own = fields(block);
        let new = own.iter().filter(|field| !main_fields.contains(field)).count();
        let repeated = (*block)
            .clone()
            .filter(|&at| !header.cell(at).is_empty() && has_heading(header.cell(at)))
            .count();
        let is_alone = |row: Row<'_>| {
            let cells = || (*block).clone().map(|at| row.cell(at)).filter(|cell| !cell.is_empty());
            main.clone().all(|at| row.cell(at).is_empty())
                && cells().count() > 1
                && !cells().any(is_total_label)
        };
        let holds_cards = own.contains(&CardField::Name) && own.len() >= CARD_TABLE_FIELDS;
        !holds_cards && (repeated >= new.max(1) || new == 0 && rows_under(tab, header).any(is_alone))
    };
    blocks.iter().filter(|block| *block != main).filter(is_side_table).cloned().collect()
}

/// The runs of columns that have something in them, if the header has a gap that could divide two.
fn blocks(tab: &Sheet, header: Row<'_>) -> Vec<Range<usize>> {
    if header.cells().skip_while(|heading| heading.is_empty()).all(|heading| !heading.is_empty()) {
        return Vec::new();
    }
    let mut used = Vec::new();
    for row in std::iter::once(header).chain(rows_under(tab, header)) {
        used.resize(used.len().max(row.width), false);
        row.filled().for_each(|at| used[at] = true);
    }
    let columns: Vec<_> = (0..used.len()).filter(|&at| used[at]).collect();
    columns.chunk_by(|left, right| left + 1 == *right).map(|run| run[0]..run[0] + run.len()).collect()
}
