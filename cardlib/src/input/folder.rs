//! Walking a folder.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

/// The deepest that [`walk`] goes.
const DEPTH: usize = 32;

/// The files in a folder and in the folders inside it, the nearest first. A link counts as a file.
/// Hidden files and folders are left out. An error holds a folder that cannot be read, and the cause.
///
/// It stops after looking at `most` files and folders, or 32 folders down.
pub fn walk(
    folder: &Path,
    most: usize,
) -> impl Iterator<Item = Result<PathBuf, (PathBuf, io::Error)>> + use<> {
    // walkdir goes depth first, so this is iterative deepening: one pass for each depth.
    let (folder, mut depth, mut has_deeper) = (folder.to_owned(), 1, false);
    let mut pass = visible(WalkDir::new(&folder).max_depth(depth));
    let mut reported = HashSet::new();
    let entries = std::iter::from_fn(move || {
        loop {
            match pass.next() {
                Some(Ok(entry)) if entry.depth() == depth => {
                    has_deeper |= entry.file_type().is_dir();
                    return Some((!entry.file_type().is_dir()).then(|| Ok(entry.into_path())));
                }
                Some(Err(error)) => {
                    let (path, cause) = parts(error);
                    if reported.insert(path.clone()) {
                        return Some(Some(Err((path, cause))));
                    }
                }
                Some(_) => {}
                None if has_deeper && depth < DEPTH => {
                    (depth, has_deeper) = (depth + 1, false);
                    pass = visible(WalkDir::new(&folder).max_depth(depth));
                }
                None => return None,
            }
        }
    });
    entries.take(most).flatten()
}

/// Leaves out hidden files and folders, except the one that the walk starts at.
pub(crate) fn visible(walk: WalkDir) -> walkdir::FilterEntry<fn(&DirEntry) -> bool> {
    walk.into_iter()
        .filter_entry(|entry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b"."))
}

/// The path and the cause of a failed step of a walk.
pub(crate) fn parts(error: walkdir::Error) -> (PathBuf, io::Error) {
    let path = error.path().map(Path::to_owned).unwrap_or_default();
    (path, error.into_io_error().unwrap_or_else(|| io::Error::other("its links form a loop")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn near_files_come_first_and_hidden_ones_never() {
        let top = tempfile::tempdir().unwrap();
        for name in ["a/b/far", "z/middle", "near", ".git/hidden", "a/.hidden"] {
            let path = top.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, "").unwrap();
        }
        let names = |most| {
            Vec::from_iter(walk(top.path(), most).map(|file| file.unwrap().file_name().unwrap().to_owned()))
        };
        assert_eq!(names(usize::MAX), ["near", "middle", "far"]);
        assert_eq!(names(3), ["near"]);
        let missing: Vec<_> =
            walk(&top.path().join("missing"), 9).map(|file| file.unwrap_err().1.kind()).collect();
        assert_eq!(missing, [io::ErrorKind::NotFound]);
    }
}
