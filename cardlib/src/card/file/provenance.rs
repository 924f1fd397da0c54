//! What is known of the files that a set was read from.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::UNIX_EPOCH;

use crate::input::read_bytes;
use crate::report::{Diagnostic, Place};

/// Empty for a set that came from no files.
#[derive(Debug, Clone, Default)]
pub(crate) struct Provenance {
    pub warnings: Vec<Diagnostic>,
    pub files: Vec<Fingerprint>,
    /// Each card's file, and its line or row.
    pub lines: Vec<(Arc<str>, u32)>,
    /// The place of each keyword's `means`, by the keyword's position.
    pub keywords: Vec<Place>,
    /// The place of each `plays_as` value, by its card's position.
    pub plays_as: HashMap<usize, Place>,
}

impl Provenance {
    /// Where the card at this position was written, if that is known.
    pub fn place(&self, card: usize) -> Place {
        let known =
            |(file, line): &(Arc<str>, u32)| Place { line: Some(*line), ..Place::in_file(file.clone()) };
        self.lines.get(card).map(known).unwrap_or_default()
    }
}

/// Enough of a file to tell later, and usually without reading it, whether it has changed.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Fingerprint {
    pub path: String,
    /// Nanoseconds since 1970.
    modified: u64,
    size: u64,
    checksum: u32,
}

impl Fingerprint {
    /// To be asked before the file is read, so that a change in between is noticed.
    pub fn modified(path: &Path) -> u64 {
        let since = || fs::metadata(path).ok()?.modified().ok()?.duration_since(UNIX_EPOCH).ok();
        since().map_or(0, |since| since.as_nanos() as u64)
    }

    pub fn new(path: PathBuf, modified: u64, bytes: &[u8]) -> Self {
        let path = path.to_string_lossy().into_owned();
        Self { path, modified, size: bytes.len() as u64, checksum: crc32fast::hash(bytes) }
    }

    /// A file that is gone has not changed: what was imported from it is all that there is.
    pub fn has_changed(&self) -> bool {
        let path = Path::new(&self.path);
        let rewritten = || read_bytes(path).is_ok_and(|bytes| crc32fast::hash(&bytes) != self.checksum);
        fs::metadata(path).is_ok_and(|now| {
            now.is_file() && (now.len() != self.size || Self::modified(path) != self.modified && rewritten())
        })
    }
}
