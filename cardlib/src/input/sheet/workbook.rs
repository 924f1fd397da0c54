//! Workbooks: their unpacked size, their passwords, and which format each is in.

use std::io::{self, Cursor, Read};

use memchr::memmem;
use zip::ZipArchive;

use super::model::{Sheet, damaged};
use super::{ods, xlsx};
use crate::input::limits::{SHEET_BYTES, SHEET_STRINGS_BYTES};
use crate::report::Diagnostic;

/// The start of an ODS file's manifest, in which encryption is declared for every part.
const MANIFEST_BYTES: u64 = 1 << 20;

fn too_large(what: &str, limit: u64) -> Diagnostic {
    Diagnostic::error(format!("unpacked, the {what} is larger than the limit of {} MB", limit >> 20))
        .hint("save the cards' tab as CSV")
}

fn has_password() -> Diagnostic {
    Diagnostic::error("this workbook has a password").hint("open it, and save a copy without one")
}

/// Why a file in Microsoft's compound format is not read.
pub(super) fn compound_fault(bytes: &[u8]) -> Diagnostic {
    let stream: Vec<_> = "EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes).collect();
    if memmem::find(bytes, &stream).is_some() {
        return has_password();
    }
    Diagnostic::error("this workbook is in the old XLS format").hint("save it as XLSX, ODS or CSV")
}

pub(super) fn read(
    bytes: &[u8],
    choose: &mut dyn FnMut(&str, bool) -> bool,
) -> Result<Vec<Sheet>, Diagnostic> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if let Ok(part) = archive.by_name("META-INF/manifest.xml") {
        let mut manifest = Vec::new();
        part.take(MANIFEST_BYTES).read_to_end(&mut manifest).map_err(damaged)?;
        if memmem::find(&manifest, b":encryption-data").is_some() {
            return Err(has_password());
        }
    }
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
        Ok(content) => ods::read(content, choose),
        Err(_) => xlsx::read(bytes, choose),
    }
}
