//! OpenDocument spreadsheets.
//!
//! They are read as a stream, since a few bytes can repeat a cell a billion times, and calamine
//! would lay all of those out before any limit could be applied.

use std::io::BufRead;

use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::Sheet;
use super::model::damaged;
use crate::input::limits::{SHEET_COLUMNS, TEXT_CHARS};
use crate::report::Diagnostic;

/// The row being read.
#[derive(Default)]
struct Pending {
    above: u32,
    repeats: u32,
    /// The filled cells so far: first column, repeats and text.
    cells: Vec<(usize, usize, String)>,
    column: usize,
    cell_repeats: usize,
    /// A number's or date's own value, which wins over the way that it is shown.
    value: Option<String>,
    text: String,
    in_paragraph: bool,
}

pub(super) fn read(content: impl BufRead) -> Result<Vec<Sheet>, Diagnostic> {
    let mut xml = Reader::from_reader(content);
    xml.config_mut().expand_empty_elements = true;
    let (mut buffer, mut skipped) = (Vec::new(), Vec::new());
    let (mut tabs, mut row) = (Vec::new(), Pending::default());
    let (mut style, mut hidden_styles) = (None, Vec::new());
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(tag) => match tag.name().0 {
                "style:style" => style = attribute(&tag, "style:name"),
                "style:table-properties"
                    if attribute(&tag, "table:display").is_some_and(|d| d == "false") =>
                {
                    hidden_styles.extend(style.take());
                }
                "table:table"
                    if !attribute(&tag, "table:style-name").is_some_and(|s| hidden_styles.contains(&s)) =>
                {
                    tabs.push(Sheet::tab(&attribute(&tag, "table:name").unwrap_or_default(), &tabs));
                    row = Pending::default();
                }
                "table:table" | "office:annotation" | "draw:frame" | "table:shapes" => {
                    xml.read_to_end_into(tag.name(), &mut skipped).map_err(damaged)?;
                }
                _ => row.open(&tag),
            },
            Event::End(tag) => match (tag.name().0, tabs.last_mut()) {
                ("text:p", _) => row.in_paragraph = false,
                ("table:table-cell" | "table:covered-table-cell", _) => row.end_cell(),
                ("table:table-row", Some(tab)) => row.end(tab)?,
                _ => {}
            },
            Event::Text(text) if row.in_paragraph => row.text.push_str(&text),
            Event::CData(text) if row.in_paragraph => row.text.push_str(&text),
            Event::GeneralRef(name) if row.in_paragraph => {
                row.text.extend(name.resolve_char_ref().map_err(damaged)?);
                row.text.extend(resolve_predefined_entity(&name));
            }
            Event::Eof => return Ok(tabs),
            _ => {}
        }
    }
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    let found = tag.try_get_attribute(name).ok()??;
    Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}

impl Pending {
    fn open(&mut self, tag: &BytesStart<'_>) {
        let count = |name| attribute(tag, name).and_then(|count| count.parse::<u32>().ok()).unwrap_or(1);
        match tag.name().0 {
            "table:table-row" => self.repeats = count("table:number-rows-repeated"),
            "table:table-cell" | "table:covered-table-cell" => {
                self.cell_repeats = count("table:number-columns-repeated") as usize;
                self.value = attribute(tag, "office:value").or_else(|| attribute(tag, "office:date-value"));
                self.text.clear();
            }
            "text:p" => {
                self.in_paragraph = true;
                self.text.push('\n');
            }
            "text:line-break" => self.text.push('\n'),
            "text:tab" => self.text.push('\t'),
            "text:s" => {
                let room = TEXT_CHARS.saturating_sub(self.text.len()).max(1);
                self.text.extend(std::iter::repeat_n(' ', room.min(count("text:c") as usize)));
            }
            _ => {}
        }
    }

    fn end_cell(&mut self) {
        let text = self.value.take().unwrap_or_else(|| self.text.trim().to_owned());
        // One cell past the limit is enough for the row to be refused.
        if !text.is_empty() && self.cell_repeats > 0 && self.cells.len() <= SHEET_COLUMNS {
            self.cells.push((self.column, self.cell_repeats, text));
        }
        self.column = self.column.saturating_add(self.cell_repeats);
    }

    fn end(&mut self, tab: &mut Sheet) -> Result<(), Diagnostic> {
        let last = self.above.saturating_add(self.repeats);
        for above in (self.above..last).take_while(|_| !self.cells.is_empty()) {
            for (first, repeats, text) in &self.cells {
                (*first..).take(*repeats).try_for_each(|column| tab.put(above + 1, column, text))?;
            }
        }
        *self = Self { above: last, ..Self::default() };
        Ok(())
    }
}
