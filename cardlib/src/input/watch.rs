//! Telling whether files have changed.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::folder::visible;

/// The most files and folders that are looked at under one watched path.
const MOST_FILES: usize = 200_000;

/// When a file was last changed, and its size. Catalogues store these fields.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FileStamp {
    /// Nanoseconds since 1970.
    pub modified: u64,
    pub size: u64,
}

impl FileStamp {
    /// `None` if there is no plain file at `path`. Take it before reading, so that a change in between shows.
    pub fn of(path: &Path) -> Option<Self> {
        let about = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        let since = about.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        Some(Self { modified: since.map_or(0, |since| since.as_nanos() as u64), size: about.len() })
    }
}

/// Files and folders whose changes matter. It polls, which works on every disk and with every editor.
#[derive(Debug, Clone, Default)]
pub struct Watch {
    /// Each watched path, with the files under it as they were last seen.
    seen: BTreeMap<PathBuf, BTreeMap<PathBuf, FileStamp>>,
    ignored: PathBuf,
}

impl Watch {
    /// A watch that overlooks one file or folder, such as output that is written among the input.
    pub fn ignoring(path: &Path) -> Self {
        Self { ignored: path.into(), ..Self::default() }
    }

    /// Starts to watch a file or folder, unless it is watched already. It need not exist yet.
    pub fn add(&mut self, path: &Path) {
        if !self.seen.contains_key(path) {
            self.seen.insert(path.into(), self.stamps(path));
        }
    }

    /// Whether a file has been added, changed or removed since it was last seen.
    pub fn has_changed(&self) -> bool {
        self.seen.iter().any(|(path, seen)| self.stamps(path) != *seen)
    }

    /// Looks at every file again, and says whether any had changed.
    pub fn update(&mut self) -> bool {
        let now = self.seen.keys().map(|path| (path.clone(), self.stamps(path))).collect();
        std::mem::replace(&mut self.seen, now) != self.seen
    }

    fn stamps(&self, path: &Path) -> BTreeMap<PathBuf, FileStamp> {
        let ignored = self.ignored.canonicalize().ok();
        let is_ignored = |file: &Path| {
            ignored.as_ref().is_some_and(|ignored| file.canonicalize().is_ok_and(|real| real == *ignored))
        };
        let entries = visible(WalkDir::new(path).follow_links(true));
        let entries = entries.filter_entry(|entry| entry.depth() == 0 || !is_ignored(entry.path()));
        let stamped = |file: PathBuf| FileStamp::of(&file).map(|stamp| (file, stamp));
        entries.take(MOST_FILES).flatten().filter_map(|entry| stamped(entry.into_path())).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn added_changed_and_removed_files_are_noticed_and_ignored_ones_are_not() {
        let folder = tempfile::tempdir().unwrap();
        let [cards, output] = ["cards.csv", "out.pdf"].map(|name| folder.path().join(name));
        let mut watch = Watch::ignoring(&output);
        watch.add(folder.path());
        fs::write(&output, "x").unwrap();
        assert!(!watch.has_changed());
        for content in [Some("a"), Some("ab"), None] {
            content.map_or_else(|| fs::remove_file(&cards), |text| fs::write(&cards, text)).unwrap();
            assert_eq!([watch.has_changed(), watch.update(), watch.update()], [true, true, false]);
        }
    }
}
