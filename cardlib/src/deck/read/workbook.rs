//! A deck in an XLSX or ODS file.

use super::heading::Section;
use super::table::Table;
use crate::deck::model::Deck;
use crate::input::limits::DECK_LINES;
use crate::input::{Sheet, Source};
use crate::report::words::list;
use crate::report::{Diagnostic, Faults, Place};

impl Deck {
    /// The text of a deck's file. A workbook becomes lines of cells, numbered as its rows are.
    ///
    /// # Errors
    /// If the file is neither text nor a workbook, or several of its tabs hold a deck.
    pub fn decode(name: &str, bytes: Vec<u8>) -> Result<Source, Faults> {
        // With no name to go by, only a workbook's first bytes count. CSV is read as it stands.
        if !Sheet::is_sheet("", &bytes) {
            return Source::decode(name, bytes);
        }
        let tabs = Sheet::read(name, bytes, &[])?;
        let tabs: Vec<_> = tabs.iter().map(|tab| (label(tab, name), text(tab))).collect();
        let is_part = |(label, _): &&(String, String)| matches!(Section::read(label), Some(Section::Of(_)));
        let parts: String =
            tabs.iter().filter(is_part).map(|(label, text)| format!("{label}\n{text}")).collect();
        if !parts.is_empty() {
            return Ok(Source::new(name, parts));
        }
        let has_counts = |(_, text): &&(String, String)| {
            text.lines()
                .filter_map(Table::headed)
                .any(|table| table.pairs.iter().any(|pair| pair.1.is_some()))
        };
        match &tabs.iter().filter(has_counts).collect::<Vec<_>>()[..] {
            [] => Ok(Source::new(name, tabs.first().map_or("", |(_, text)| text))),
            [(_, text)] => Ok(Source::new(name, text)),
            several => {
                let labels = list(several.iter().map(|(label, _)| label), "and");
                let fault =
                    Diagnostic::error(format!("the tabs {labels} each hold a deck")).at(Place::in_file(name));
                Err(fault.hint("save the one that is meant as CSV, or hide the others").into())
            }
        }
    }
}

/// A tab's own name, if the workbook has several.
fn label(tab: &Sheet, file: &str) -> String {
    let place = tab.whole();
    place.file().and_then(|name| name.strip_prefix(file)).unwrap_or_default().trim().to_owned()
}

fn text(tab: &Sheet) -> String {
    let (mut text, mut lines) = (String::new(), 0);
    // One line past the limit is enough to be refused.
    for row in tab.rows().take(DECK_LINES + 1) {
        let number = (row.number as usize).min(DECK_LINES + 1);
        text += &"\n".repeat(number.saturating_sub(lines + 1));
        // A count may be shown as `3.00` or `3 pcs`. Only plain digits are kept as shown, for a name like `007`.
        let is_digits = |at: usize| row.cell(at).starts_with('0') && row.cell(at).parse::<u32>().is_ok();
        let cells = (0..row.width).map(|at| if is_digits(at) { row.cell(at) } else { row.value(at) });
        text += &cells.map(|cell| cell.replace(['\t', '\n'], " ")).collect::<Vec<_>>().join("\t");
        text.push('\n');
        lines = number;
    }
    text
}
