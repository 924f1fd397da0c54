//! Finding the card files that a path stands for.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::pictures::check_inside;
use crate::input::folder;
use crate::input::sheet::ENDINGS;
use crate::report::{Diagnostic, Place};

#[derive(Debug, Default)]
pub(super) struct FileFinder {
    /// The folder, with its links resolved, outside which nothing is read.
    pub root: Option<PathBuf>,
    /// What has been met, with links resolved, so that a file that is named twice is read once.
    visited: HashSet<PathBuf>,
}

pub(super) fn resolved(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.into())
}

pub(super) fn is_card_file(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    ENDINGS.iter().chain(&["toml", "json"]).any(|known| ending.eq_ignore_ascii_case(known))
}

/// Whether something inside a folder is read. A name that starts with `~` is an editor's lock file.
fn is_wanted(path: &Path) -> bool {
    let is_lock = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"~"));
    !is_lock && (path.is_dir() || is_card_file(path))
}

impl FileFinder {
    /// The file at `start`, or the card files in that folder, in the order of their names. What may not or cannot
    /// be entered is a fault in its place.
    pub fn files(&mut self, start: &Path) -> Vec<Result<PathBuf, Diagnostic>> {
        let mut entries = folder::visible(WalkDir::new(start).follow_links(true).sort_by_file_name());
        let mut found = Vec::new();
        while let Some(entry) = entries.next() {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => match self.admit(entry.path(), start) {
                    Some(Ok(_)) => {}
                    refusal => {
                        found.extend(refusal);
                        entries.skip_current_dir();
                    }
                },
                Ok(entry) => found.extend(self.admit(entry.path(), start)),
                // A link to a folder above it leads to nothing new.
                Err(error) if error.loop_ancestor().is_some() => {}
                Err(error) => match folder::parts(error) {
                    (path, cause) if path.is_dir() && (path == start || is_wanted(&path)) => {
                        let unreadable =
                            Diagnostic::error(format!("cannot read {}: {cause}", path.display()));
                        found.push(self.check_inside(&path).and(Err(unreadable.at(place(&path)))));
                    }
                    // The file is missing or its link is broken, which reading it will report.
                    (path, _) => found.extend(self.admit(&path, start)),
                },
            }
        }
        found
    }

    /// `None` if the path is not wanted or has been met. A fault if it is outside the root.
    fn admit(&mut self, path: &Path, start: &Path) -> Option<Result<PathBuf, Diagnostic>> {
        let is_new = (path == start || is_wanted(path)) && self.visited.insert(resolved(path));
        is_new.then(|| self.check_inside(path).map(|()| path.to_owned()))
    }

    fn check_inside(&self, path: &Path) -> Result<(), Diagnostic> {
        check_inside(path, self.root.as_deref()).map_err(|fault| fault.at(place(path)))
    }
}

fn place(path: &Path) -> Place {
    Place::in_file(path.display().to_string())
}
