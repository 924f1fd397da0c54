//! Finding the pictures that a card file names, without leaving the folder that may be read.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use super::value::excerpt;
use crate::card::Asset;
use crate::card::asset::Content;
use crate::input::nearest;
use crate::report::Diagnostic;

/// Looking for a near name lists a folder, so only this many missing pictures of a file get a suggestion.
const SUGGESTIONS: usize = 100;

/// Where the pictures of one card file are.
pub(super) struct Pictures<'a> {
    /// The folder that their paths start from.
    folder: &'a Path,
    storage: Storage<'a>,
    missing: Cell<usize>,
    /// In a survey, the paths that were asked for. One that is missing may then still be supplied.
    pub named: Option<RefCell<BTreeSet<PathBuf>>>,
}

enum Storage<'a> {
    /// With the root that pictures must be inside, if there is one.
    Disk(Option<PathBuf>),
    Memory(&'a [(&'a str, &'a [u8])]),
}

impl<'a> Pictures<'a> {
    pub fn on_disk(folder: &'a Path, root: Option<PathBuf>) -> Self {
        Self { folder, storage: Storage::Disk(root), missing: Cell::new(0), named: None }
    }

    pub fn in_memory(folder: &'a Path, files: &'a [(&'a str, &'a [u8])]) -> Self {
        Self { folder, storage: Storage::Memory(files), missing: Cell::new(0), named: None }
    }

    pub fn find(&self, written: &str) -> Result<Asset, Diagnostic> {
        let name = written.replace('\\', "/");
        let ending = Path::new(&name).extension().unwrap_or_default();
        if !Asset::ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known)) {
            let fault = Diagnostic::error(format!("`{}` is not the name of a picture", excerpt(&name)));
            return Err(fault.hint("name a PNG, JPEG, WebP or SVG file, with its ending"));
        }
        let path = self.folder.join(&name);
        let content = match &self.storage {
            Storage::Disk(root) if self.named.is_some() && may_be_supplied(&name, &path, root.as_deref()) => {
                Some(Content::Bytes([].into()))
            }
            Storage::Disk(root) => {
                check_inside(&path, root.as_deref())?;
                path.is_file().then(|| Content::File(path.clone()))
            }
            Storage::Memory(files) => files
                .iter()
                .find(|(name, _)| path == Path::new(name))
                .map(|(_, bytes)| Content::Bytes((*bytes).into())),
        };
        if let Some(named) = self.named.as_ref().filter(|_| content.is_some()) {
            named.borrow_mut().insert(path.clone());
        }
        Ok(Asset { content: content.ok_or_else(|| self.missing(&name, &path))?, name })
    }

    fn missing(&self, name: &str, path: &Path) -> Diagnostic {
        let mut fault = Diagnostic::error(format!("the picture `{name}` is missing"));
        if self.missing.replace(self.missing.get() + 1) < SUGGESTIONS {
            let beside = fs::read_dir(Path::new(".").join(folder_of(path))).into_iter().flatten().flatten();
            let beside: Vec<_> =
                beside.take(2_000).map(|file| file.file_name().to_string_lossy().into_owned()).collect();
            let typed = path.file_name().unwrap_or_default().to_string_lossy();
            fault = fault.suggesting(nearest(&typed, beside.iter().map(String::as_str)));
        }
        fault.hint(format!("the path starts from the card file's folder, so it is {}", path.display()))
    }
}

/// Whether a picture is missing from a place where it could be put.
fn may_be_supplied(name: &str, path: &Path, root: Option<&Path>) -> bool {
    let is_below =
        Path::new(name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    let path = Path::new(".").join(path);
    let existing = path.ancestors().find(|above| above.symlink_metadata().is_ok());
    is_below && existing.is_some_and(|folder| folder.is_dir() && check_inside(folder, root).is_ok())
}

/// Refuses a path outside the root. A missing file gets the same error, so that it reveals nothing about the
/// outside.
pub(super) fn check_inside(path: &Path, root: Option<&Path>) -> Result<(), Diagnostic> {
    let is_inside = |root| {
        fs::canonicalize(path).is_ok_and(|real| real.starts_with(root) && (real.is_file() || real.is_dir()))
    };
    if root.is_none_or(is_inside) {
        return Ok(());
    }
    Err(Diagnostic::error(format!(
        "{} is missing, or is outside the folder that may be read",
        path.display()
    )))
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}
