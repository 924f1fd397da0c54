//! Zipped workbooks: their unpacked size, and XLSX.

use std::borrow::Cow;
use std::io::{self, BufReader, Cursor, Read};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::model::damaged;
use super::{Sheet, ods};
use crate::input::limits::{SHEET_BYTES, SHEET_STRINGS_BYTES};
use crate::report::Diagnostic;

fn too_large(what: &str, limit: u64) -> Diagnostic {
    Diagnostic::error(format!("unpacked, the {what} is larger than the limit of {} MB", limit >> 20))
        .hint("save the cards' tab as CSV")
}

pub(super) fn read(bytes: &[u8]) -> Result<Vec<Sheet>, Diagnostic> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    // An archive may misstate its sizes, so they are measured.
    let mut room = SHEET_BYTES;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let is_strings = part.name_raw().to_ascii_lowercase().ends_with(b"sharedstrings.xml");
        let size = match part.size() {
            stated if stated > room => stated,
            _ => io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(damaged)?,
        };
        room = room.checked_sub(size).ok_or_else(|| too_large("workbook", SHEET_BYTES))?;
        if is_strings && size > SHEET_STRINGS_BYTES {
            return Err(too_large("workbook's text", SHEET_STRINGS_BYTES));
        }
    }
    match archive.by_name("content.xml") {
        Ok(content) => ods::read(BufReader::new(content)),
        Err(_) => xlsx(bytes),
    }
}

/// Cell by cell: a whole range would take memory for every empty cell above a stray one.
fn xlsx(bytes: &[u8]) -> Result<Vec<Sheet>, Diagnostic> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut tabs = Vec::new();
    for about in book.sheets_metadata().to_vec() {
        if about.typ != SheetType::WorkSheet || about.visible != SheetVisible::Visible {
            continue;
        }
        let mut tab = Sheet::tab(&about.name, &tabs);
        let mut cells = book.worksheet_cells_reader(&about.name).map_err(damaged)?;
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            let (row, column) = cell.get_position();
            tab.put(row.saturating_add(1), column as usize, &shown(cell.get_value()))?;
        }
        tabs.push(tab);
    }
    Ok(tabs)
}

fn shown<'a>(value: &'a DataRef<'_>) -> Cow<'a, str> {
    match value {
        DataRef::SharedString(text) => (*text).into(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.into(),
        DataRef::Int(number) => number.to_string().into(),
        // Spreadsheets show 15 digits, which hides the error in a sum such as 0.1 + 0.2.
        DataRef::Float(number) => format!("{number:.14e}").parse().unwrap_or(*number).to_string().into(),
        DataRef::Bool(truth) => if *truth { "TRUE" } else { "FALSE" }.into(),
        DataRef::DateTime(when) if (1.0..3e6).contains(&when.as_f64()) && when.is_datetime() => {
            match when.to_ymd_hms_milli() {
                (year, month, day, 0, 0, ..) => format!("{year}-{month:02}-{day:02}"),
                (year, month, day, hour, minute, ..) => {
                    format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}")
                }
            }
            .into()
        }
        DataRef::DateTime(span) => {
            let minutes = (span.as_f64() * 1440.0).round() as i64;
            format!("{}:{:02}", minutes / 60, minutes % 60).into()
        }
        DataRef::Error(fault) => fault.to_string().into(),
        DataRef::Empty => "".into(),
    }
}
