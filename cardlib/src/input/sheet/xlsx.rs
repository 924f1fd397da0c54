//! The cells of an XLSX workbook.

use std::borrow::Cow;
use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Style, Xlsx};

use super::model::{Cell, CellFlags, Sheet, damaged};
use super::number_format::{DATES_END, NumberFormat};
use super::xlsx_layout::{CellKind, Package};
use crate::report::Diagnostic;

/// The built-in formats for a date, and a date with a time, that each computer shows in its own way.
const LOCAL_DATES: [u32; 2] = [14, 22];

/// Reads cell by cell, since a whole range would take memory for every empty cell above a stray one.
pub(super) fn read(
    bytes: &[u8],
    choose: &mut dyn FnMut(&str, bool) -> bool,
) -> Result<Vec<Sheet>, Diagnostic> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut package = Package::open(bytes)?;
    let is_1904 = book.has_1904_epoch();
    let (mut tabs, mut styles) = (Vec::new(), None);
    for about in book.sheets_metadata().to_vec() {
        if about.typ != SheetType::WorkSheet || !choose(&about.name, about.visible != SheetVisible::Visible) {
            continue;
        }
        let mut tab = Sheet::tab(&about.name, &tabs);
        let layout = package.layout(&about.name, &mut tab)?;
        let mut kinds = layout.cells.into_iter();
        let mut cells = book.worksheet_cells_reader(&about.name).map_err(damaged)?;
        let styles = styles.get_or_insert_with(|| {
            Vec::from_iter(cells.styles().iter().map(|style| CellStyle::of(style, is_1904)))
        });
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
            let ((row, column), data, style) = (cell.get_position(), cell.get_value(), styles.get(style));
            let (row, column) = (row.saturating_add(1), column as usize);
            let mut flags = match kinds.next().unwrap_or_default() {
                CellKind::Picture => {
                    tab.add_picture(Some((row, column)));
                    continue;
                }
                CellKind::Uncalculated => CellFlags::UNCALCULATED,
                CellKind::PartlyStruck => CellFlags::STRUCK,
                CellKind::Plain | CellKind::ZeroFormula => CellFlags::empty(),
            };
            flags.set(CellFlags::ERROR, matches!(data, DataRef::Error(_)));
            if style.is_some_and(|style| style.is_struck) {
                flags |= CellFlags::STRUCK;
            }
            let format = style.and_then(|style| style.format.as_ref());
            let value = plain(data);
            match &format.and_then(|format| format.show(number(data)?)) {
                Some(shown) => tab.put(row, column, Cell { shown, value: &value, flags })?,
                None => tab.put(row, column, Cell { shown: &value, value: "", flags })?,
            }
        }
        layout.merges.apply(&mut tab)?;
        tabs.push(tab);
    }
    Ok(tabs)
}

struct CellStyle {
    /// `None` if numbers are shown plainly.
    format: Option<NumberFormat>,
    is_struck: bool,
}

impl CellStyle {
    fn of(style: &Style, is_1904: bool) -> Self {
        let format = style
            .number_format
            .as_ref()
            .filter(|format| !format.format_id.is_some_and(|id| LOCAL_DATES.contains(&id)));
        Self {
            format: format.and_then(|format| NumberFormat::parse(&format.format_code, is_1904)),
            is_struck: style.font.as_ref().is_some_and(|font| font.has_strikethrough()),
        }
    }
}

fn number(data: &DataRef<'_>) -> Option<f64> {
    match data {
        DataRef::Float(number) => Some(*number),
        DataRef::DateTime(when) => Some(when.as_f64()),
        _ => None,
    }
}

fn plain<'a>(data: &'a DataRef<'_>) -> Cow<'a, str> {
    match data {
        DataRef::SharedString(text) => (*text).into(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.into(),
        DataRef::Int(number) => number.to_string().into(),
        // Spreadsheets show 15 digits, which hides the error in a sum such as 0.1 + 0.2.
        DataRef::Float(number) => format!("{number:.14e}").parse().unwrap_or(*number).to_string().into(),
        DataRef::Bool(truth) => if *truth { "TRUE" } else { "FALSE" }.into(),
        DataRef::DateTime(when) if (1.0..DATES_END).contains(&when.as_f64()) && when.is_datetime() => {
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
