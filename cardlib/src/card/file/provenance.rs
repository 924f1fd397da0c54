//! What is known of the files that a set was read from.

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::options::SheetOptions;
use crate::input::{FileStamp, read_bytes};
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
    /// For a stored set, the revision in which each card last changed.
    pub revisions: Vec<u32>,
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
    #[serde(flatten)]
    stamp: FileStamp,
    checksum: u32,
    /// The options that had an effect when the file was read.
    #[serde(default, skip_serializing_if = "SheetOptions::is_empty")]
    pub options: SheetOptions,
    /// The positions of its cards in the set that it was read into.
    #[serde(skip)]
    pub cards: Range<usize>,
}

impl Fingerprint {
    /// `stamp` was taken before `bytes` were read.
    pub fn new(path: PathBuf, stamp: Option<FileStamp>, bytes: &[u8]) -> Self {
        let stamp = FileStamp { size: bytes.len() as u64, ..stamp.unwrap_or_default() };
        let path = path.to_string_lossy().into_owned();
        Self { path, stamp, checksum: crc32fast::hash(bytes), options: SheetOptions::default(), cards: 0..0 }
    }

    /// A deleted file does not count as changed, since there is nothing to import again.
    pub fn has_changed(&self) -> bool {
        let path = Path::new(&self.path);
        let rewritten = || read_bytes(path).is_ok_and(|bytes| crc32fast::hash(&bytes) != self.checksum);
        FileStamp::of(path).is_some_and(|now| now.size != self.stamp.size || now != self.stamp && rewritten())
    }
}
