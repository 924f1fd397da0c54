//! Importing the served folder's card files again when they are saved.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::time::{Duration, Instant};

use cardlib::catalog::Import;
use cardlib::report::{Diagnostic, Faults};

use super::sources::{CardSources, with_paths};
use crate::jobs::ServedPath;

/// A file that has been still for this long is taken to be wholly saved.
const SETTLING: Duration = Duration::from_millis(250);
/// How long faults stand before their files are read again, in case the cause was elsewhere.
const RETRY: Duration = Duration::from_secs(5);

/// What following the files last came to.
#[derive(Debug, Clone, Default)]
pub struct FollowState {
    /// Why changed files could not be imported.
    pub errors: Vec<Diagnostic>,
    /// The stamp of the changed files that were last tried, and when.
    tried: Option<(u64, Instant)>,
}

/// A hash of some files' names, sizes and times.
pub fn stamp_of(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> u64 {
    let mut hasher = DefaultHasher::new();
    for path in paths {
        let about = fs::metadata(&path).ok().map(|about| (about.len(), about.modified().ok()));
        (path.as_ref(), about).hash(&mut hasher);
    }
    hasher.finish()
}

impl CardSources<'_> {
    /// Imports the source files that have changed, or whose pictures have. With faults, the cards stay as they are.
    pub fn follow(&self, state: &mut FollowState) -> Result<(), Faults> {
        let catalog = if self.context.chooses_cards() { None } else { self.context.catalog()? };
        let mut changed = catalog.map(|catalog| catalog.source_files()).transpose()?.unwrap_or_default();
        changed.retain(|file| file.has_changed && self.folder.holding(&file.path).is_some());
        if changed.is_empty() {
            *state = FollowState::default();
            return Ok(());
        }
        let stamp = || stamp_of(changed.iter().map(|file| &file.path));
        let before = stamp();
        if state
            .tried
            .is_some_and(|(tried, at)| tried == before && (state.errors.is_empty() || at.elapsed() < RETRY))
        {
            return Ok(());
        }
        std::thread::sleep(SETTLING);
        if stamp() != before {
            return Ok(());
        }
        let changed: Vec<_> = changed.iter().filter_map(|file| self.folder.holding(&file.path)).collect();
        let mut files = self.files()?;
        files.retain(|file| changed.contains(file) || self.names_any(file, &changed));
        let errors = if files.is_empty() { None } else { self.import_again(&files).err() };
        *state = FollowState {
            errors: errors.into_iter().flatten().collect(),
            tried: Some((before, Instant::now())),
        };
        Ok(())
    }

    fn names_any(&self, file: &ServedPath, pictures: &[ServedPath]) -> bool {
        let is_changed =
            |path: &Path| self.folder.holding(path).is_some_and(|picture| pictures.contains(&picture));
        self.read(std::slice::from_ref(file)).is_ok_and(|cards| cards.picture_files().any(is_changed))
    }

    fn import_again(&self, files: &[ServedPath]) -> Result<(), Faults> {
        // Some programs empty a file before they write it, so an empty one retires nothing.
        let cards = self.read_with(files, |reader| with_paths(reader, files))?;
        self.import(&cards, Import::default(), "").map(drop)
    }
}
