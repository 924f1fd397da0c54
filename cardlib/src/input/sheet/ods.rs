//! OpenDocument spreadsheets.
//!
//! They are read as a stream, since a few bytes can repeat a cell a billion times, and calamine
//! would lay all of those out before any limit could be applied.

use std::io::Read;

use foldhash::HashSet;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};

use super::merged::Merges;
use super::model::{Cell, CellFlags, Sheet, damaged};
use super::xml::{self, attribute};
use crate::input::limits::{SHEET_COLUMNS, TEXT_CHARS};
use crate::report::Diagnostic;

/// Elements that may hold paragraphs or cells which are not the tab's own, besides drawings.
const PASSED_OVER: [&str; 6] = [
    "office:annotation",
    "office:forms",
    "table:dde-links",
    "table:tracked-changes",
    "text:note",
    "text:ruby-text",
];

pub(super) fn read(
    content: impl Read,
    choose: &mut dyn FnMut(&str, bool) -> bool,
) -> Result<Vec<Sheet>, Diagnostic> {
    let mut reader = OdsReader::default();
    xml::scan(content, |event| reader.take(event, choose))?;
    if reader.in_tab {
        return Err(damaged("it ends inside a tab"));
    }
    Ok(reader.tabs)
}

#[derive(Default)]
struct OdsReader {
    tabs: Vec<Sheet>,
    in_tab: bool,
    styles: Styles,
    /// How many elements are open inside one that is passed over, that one included.
    skipped_depth: usize,
    /// Whether a picture in what is passed over counts. It does not in a chart, a comment or another tab.
    counts_pictures: bool,
    /// For each column of the tab, whether its default style is struck out.
    struck_columns: Vec<bool>,
    merges: Merges,
    row: OpenRow,
    cell: Option<OpenCell>,
}

/// The names of the styles that matter.
#[derive(Default)]
struct Styles {
    /// The one whose definition is being read.
    open: Option<String>,
    hidden_tabs: HashSet<String>,
    struck: HashSet<String>,
}

#[derive(Default)]
struct OpenRow {
    /// How many rows are above it.
    above: u32,
    repeats: u32,
    is_hidden: bool,
    /// Whether its default style is struck out, if it has one.
    is_struck: Option<bool>,
    column: usize,
    /// The filled cells so far, each with its first column.
    cells: Vec<(usize, OpenCell)>,
}

#[derive(Default)]
struct OpenCell {
    repeats: usize,
    /// A number's or date's own value.
    value: String,
    /// The value of any other cell, which counts only if it shows nothing.
    fallback: Option<String>,
    text: String,
    flags: CellFlags,
    has_formula: bool,
    in_paragraph: bool,
}

fn count(tag: &BytesStart<'_>, name: &str) -> u32 {
    attribute(tag, name).and_then(|count| count.parse().ok()).unwrap_or(1)
}

impl Styles {
    fn is_struck(&self, tag: &BytesStart<'_>, name: &str) -> Option<bool> {
        attribute(tag, name).map(|style| self.struck.contains(&style))
    }
}

impl OdsReader {
    fn take(
        &mut self,
        event: &Event<'_>,
        choose: &mut dyn FnMut(&str, bool) -> bool,
    ) -> Result<(), Diagnostic> {
        let paragraph = self.cell.as_mut().filter(|cell| cell.in_paragraph && self.skipped_depth == 0);
        match (event, paragraph) {
            (Event::Start(tag), _) if self.skipped_depth > 0 => self.skip(tag),
            (Event::End(_), _) if self.skipped_depth > 0 => self.skipped_depth -= 1,
            (Event::Start(tag), _) => self.open(tag, choose)?,
            (Event::End(tag), _) => self.close(tag.name().0)?,
            (Event::Text(text), Some(cell)) => cell.text.push_str(text),
            (Event::CData(text), Some(cell)) => cell.text.push_str(text),
            (Event::GeneralRef(name), Some(cell)) => {
                cell.text.extend(name.resolve_char_ref().map_err(damaged)?);
                cell.text.extend(resolve_predefined_entity(name));
            }
            _ => {}
        }
        Ok(())
    }

    fn skip(&mut self, tag: &BytesStart<'_>) {
        self.skipped_depth += 1;
        match (tag.name().0, self.tabs.last_mut()) {
            ("draw:object", _) => self.counts_pictures = false,
            // A frame may hold the same picture in several formats.
            ("draw:image", Some(tab)) if std::mem::take(&mut self.counts_pictures) => {
                tab.add_picture(
                    self.cell.as_ref().map(|_| (self.row.above.saturating_add(1), self.row.column)),
                );
            }
            _ => {}
        }
    }

    fn open(
        &mut self,
        tag: &BytesStart<'_>,
        choose: &mut dyn FnMut(&str, bool) -> bool,
    ) -> Result<(), Diagnostic> {
        let has = |name, value: &str| attribute(tag, name).is_some_and(|own| own == value);
        match tag.name().0 {
            "style:style" => self.styles.open = attribute(tag, "style:name"),
            "style:table-properties" if has("table:display", "false") => {
                self.styles.hidden_tabs.extend(self.styles.open.clone());
            }
            "style:text-properties" => {
                let is_struck =
                    attribute(tag, "style:text-line-through-style").is_some_and(|line| line != "none");
                self.styles.struck.extend(self.styles.open.clone().filter(|_| is_struck));
            }
            "table:table" => {
                let title = attribute(tag, "table:name").unwrap_or_default();
                let style = attribute(tag, "table:style-name").unwrap_or_default();
                if !self.in_tab && choose(&title, self.styles.hidden_tabs.contains(&style)) {
                    self.tabs.push(Sheet::tab(&title, &self.tabs));
                    (self.in_tab, self.row, self.struck_columns) = (true, OpenRow::default(), Vec::new());
                } else {
                    (self.skipped_depth, self.counts_pictures) = (1, false);
                }
            }
            "table:table-column" => {
                let end = self
                    .struck_columns
                    .len()
                    .saturating_add(count(tag, "table:number-columns-repeated") as usize);
                let is_struck = self.styles.is_struck(tag, "table:default-cell-style-name");
                self.struck_columns.resize(end.min(SHEET_COLUMNS), is_struck == Some(true));
            }
            "table:table-row" => {
                self.row.repeats = count(tag, "table:number-rows-repeated");
                self.row.is_hidden =
                    attribute(tag, "table:visibility").is_some_and(|state| state != "visible");
                self.row.is_struck = self.styles.is_struck(tag, "table:default-cell-style-name");
            }
            "table:table-cell" | "table:covered-table-cell" => self.open_cell(tag)?,
            name if name.starts_with("draw:") || name.starts_with("dr3d:") || PASSED_OVER.contains(&name) => {
                (self.skipped_depth, self.counts_pictures) = (1, self.in_tab && name.starts_with("draw:"));
            }
            _ => self.cell.iter_mut().for_each(|cell| cell.open_text(tag, &self.styles)),
        }
        Ok(())
    }

    fn open_cell(&mut self, tag: &BytesStart<'_>) -> Result<(), Diagnostic> {
        let first = |names: &[&str]| names.iter().find_map(|name| attribute(tag, name));
        let (top, left) = (self.row.above.saturating_add(1), self.row.column);
        let spans = [count(tag, "table:number-rows-spanned"), count(tag, "table:number-columns-spanned")];
        if spans.iter().any(|&span| span > 1) {
            self.merges
                .add(top..top.saturating_add(spans[0]), left..left.saturating_add(spans[1] as usize))?;
        }
        let is_struck = (self.styles.is_struck(tag, "table:style-name").or(self.row.is_struck))
            .or_else(|| self.struck_columns.get(left).copied());
        let mut flags = CellFlags::empty();
        flags.set(CellFlags::STRUCK, is_struck == Some(true));
        flags.set(CellFlags::ERROR, attribute(tag, "calcext:value-type").is_some_and(|kind| kind == "error"));
        self.cell = Some(OpenCell {
            repeats: count(tag, "table:number-columns-repeated") as usize,
            value: first(&["office:value", "office:date-value"]).unwrap_or_default(),
            fallback: first(&["office:string-value", "office:boolean-value", "office:time-value"]),
            has_formula: attribute(tag, "table:formula").is_some(),
            flags,
            ..OpenCell::default()
        });
        Ok(())
    }

    fn close(&mut self, name: &str) -> Result<(), Diagnostic> {
        match (name, self.tabs.last_mut()) {
            ("style:style", _) => self.styles.open = None,
            ("text:p" | "text:h", _) => self.cell.iter_mut().for_each(|cell| cell.in_paragraph = false),
            ("table:table-cell" | "table:covered-table-cell", _) => {
                self.cell.take().into_iter().for_each(|cell| self.row.add(cell));
            }
            ("table:table-row", Some(tab)) => self.row.finish(tab)?,
            ("table:table", Some(tab)) => {
                self.in_tab = false;
                std::mem::take(&mut self.merges).apply(tab)?;
            }
            _ => {}
        }
        Ok(())
    }
}

impl OpenCell {
    fn open_text(&mut self, tag: &BytesStart<'_>, styles: &Styles) {
        match tag.name().0 {
            "text:p" | "text:h" => {
                self.in_paragraph = true;
                self.text.push('\n');
            }
            "text:line-break" => self.text.push('\n'),
            "text:tab" => self.text.push('\t'),
            "text:s" => {
                let room = TEXT_CHARS.saturating_sub(self.text.len()).max(1);
                self.text.extend(std::iter::repeat_n(' ', room.min(count(tag, "text:c") as usize)));
            }
            "text:span" if styles.is_struck(tag, "text:style-name") == Some(true) => {
                self.flags |= CellFlags::STRUCK
            }
            _ => {}
        }
    }
}

impl OpenRow {
    fn add(&mut self, mut cell: OpenCell) {
        // A formula whose result is empty text still has a paragraph.
        let is_blank = cell.text.is_empty() && cell.value.is_empty() && cell.fallback.is_none();
        cell.flags.set(CellFlags::UNCALCULATED, cell.has_formula && is_blank);
        if cell.text.trim().is_empty() {
            cell.text = cell.fallback.take().unwrap_or_default();
        }
        let is_filled = !cell.text.trim().is_empty()
            || !cell.value.is_empty()
            || cell.flags.intersects(CellFlags::UNCALCULATED | CellFlags::ERROR);
        let first = self.column;
        self.column = first.saturating_add(cell.repeats);
        // One cell past the limit is enough for the row to be refused.
        if is_filled && cell.repeats > 0 && self.cells.len() <= SHEET_COLUMNS {
            self.cells.push((first, cell));
        }
    }

    fn finish(&mut self, tab: &mut Sheet) -> Result<(), Diagnostic> {
        let last = self.above.saturating_add(self.repeats);
        if self.is_hidden {
            tab.hide(self.above.saturating_add(1)..last.saturating_add(1));
        }
        for above in (self.above..last).take_while(|_| !self.cells.is_empty()) {
            for (first, open) in &self.cells {
                let cell = Cell { shown: &open.text, value: &open.value, flags: open.flags };
                (*first..).take(open.repeats).try_for_each(|column| tab.put(above + 1, column, cell))?;
            }
        }
        *self = Self { above: last, ..Self::default() };
        Ok(())
    }
}
