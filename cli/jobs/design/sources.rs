//! The served folder's card files that the cards in use come from.

use std::path::{Path, PathBuf};

use cardlib::card::{CardFiles, CardSet, OpenFile};
use cardlib::catalog::{Catalog, Diff, Import, Imported};
use cardlib::report::{Diagnostic, Faults};
use serde::Serialize;
use ts_rs::TS;

use crate::files;
use crate::jobs::{Context, ServedFolder, ServedPath};

pub const CARD_ENDINGS: [&str; 8] = ["toml", "json", "csv", "tsv", "tab", "xlsx", "xlsm", "ods"];

pub struct CardSources<'a> {
    pub context: &'a Context,
    pub folder: &'a ServedFolder,
}

/// What a change to the cards came to.
#[derive(Debug, Default, Serialize, TS)]
pub struct Stored {
    /// The catalogue's newest revision afterwards. There is none while the server uses `--cards`.
    pub revision: Option<u32>,
    pub hash: Option<String>,
    #[serde(flatten)]
    pub diff: Diff,
    /// The card files that were read or written, by their names in the served folder.
    pub files: Vec<String>,
    pub warnings: Vec<Diagnostic>,
}

impl Stored {
    pub(super) fn of(Imported { revision, diff, .. }: Imported) -> Self {
        let (revision, hash) = revision.map(|revision| (revision.number, revision.hash)).unzip();
        Self { revision, hash, diff, ..Self::default() }
    }

    pub(super) fn about(self, files: &[ServedPath]) -> Self {
        Self { files: files.iter().map(|file| file.name.clone()).collect(), ..self }
    }
}

impl CardSources<'_> {
    /// Whether the server reads card files as they are, and keeps no revisions.
    pub fn uses_files(&self) -> bool {
        !self.context.options.cards.is_empty()
    }

    /// Those that are in the served folder, the last imported first.
    pub fn files(&self) -> Result<Vec<ServedPath>, Faults> {
        let paths: Vec<PathBuf> = if self.uses_files() {
            self.context.cards()?.files().map(Path::to_owned).collect()
        } else {
            let sources = self.context.catalog()?.map(Catalog::source_files).transpose()?.unwrap_or_default();
            sources.into_iter().filter(|file| !file.is_picture).map(|file| file.path).collect()
        };
        Ok(paths
            .iter()
            .filter_map(|path| self.folder.holding(path))
            .filter(|file| file.path.is_file())
            .collect())
    }

    /// A reader that stays inside the served folder, and reads each sheet as it was last imported.
    pub(super) fn reader(&self) -> Result<CardFiles, Faults> {
        let root = self.folder.root();
        crate::jobs::with_sheet_options(CardFiles::within(root), &self.context.options, &[root.into()])
    }

    pub(super) fn open(&self, file: &ServedPath) -> Result<OpenFile, Faults> {
        self.reader()?.open(file.short_path())
    }

    /// The source files that are not among `files`.
    pub(super) fn others(&self, files: &[ServedPath]) -> Result<Vec<ServedPath>, Faults> {
        let is_given =
            |other: &ServedPath| files.iter().any(|file| Path::new(&other.name).starts_with(&file.name));
        Ok(self.files()?.into_iter().filter(|other| !is_given(other)).collect())
    }

    /// Reads `files`, which `add` gives to a reader. Their text may need the keywords or names of the other source
    /// files, so those are read too if these fail alone.
    pub(super) fn read_with(
        &self,
        files: &[ServedPath],
        add: impl Fn(CardFiles) -> CardFiles,
    ) -> Result<CardSet, Faults> {
        add(self.reader()?).finish().or_else(|faults| {
            let others = Some(self.others(files)?)
                .filter(|others| !others.is_empty())
                .ok_or_else(|| faults.clone())?;
            with_paths(add(self.reader()?), &others).finish().map_err(|_| faults)
        })
    }

    pub(super) fn read(&self, files: &[ServedPath]) -> Result<CardSet, Faults> {
        self.read_with(files, |reader| with_paths(reader.allowing_no_cards(), files))
    }

    /// What is doubtful in the source files. The stored cards do not remember it.
    pub fn warnings(&self) -> Result<Vec<Diagnostic>, Faults> {
        let mut warnings = Vec::new();
        for file in self.files()? {
            match self.read(&[file]) {
                Ok(cards) => warnings.extend_from_slice(cards.warnings()),
                Err(faults) => warnings.extend(faults),
            }
        }
        Ok(warnings)
    }

    /// Imports source files that have changed. A card that they no longer hold is retired.
    pub(super) fn store(&self, files: &[ServedPath], note: &str) -> Result<Stored, Faults> {
        if self.uses_files() {
            return Ok(Stored::default().about(files));
        }
        Ok(self.import(&self.read(files)?, Import::default(), note)?.about(files))
    }

    pub(super) fn import(&self, cards: &CardSet, mut import: Import, note: &str) -> Result<Stored, Faults> {
        import.follow = true;
        let imported = import.run(cards, &self.context.options.home_to_write()?, &|_| {})?;
        if !import.dry_run {
            self.context.note_import(&imported, note)?;
        }
        Ok(Stored { warnings: cards.warnings().into(), ..Stored::of(imported) })
    }

    /// Refuses a change while the server shows an old revision.
    pub(super) fn check_changeable(&self) -> Result<(), Diagnostic> {
        match self.context.options.revision.filter(|_| !self.uses_files()) {
            Some(number) => {
                Err(Diagnostic::error(format!("the server shows revision {number}, which cannot change"))
                    .hint("start `rout serve` without `--revision`"))
            }
            None => Ok(()),
        }
    }

    /// Writes a file that was sent. Whatever else had its name is kept beside it, with `.bak` added.
    pub(super) fn write_keeping_old(
        &self,
        file: &ServedPath,
        bytes: &[u8],
    ) -> Result<Option<Diagnostic>, Faults> {
        let mut note = None;
        if !file.is_free() {
            let old = contents(file)?;
            if old == bytes {
                return Ok(None);
            }
            let (stem, ending) = file.stem_and_ending();
            let backup = self.folder.free_name(stem, &format!("{ending}.bak"), &file.name)?;
            files::write(&backup.path, &old)?;
            note = Some(Diagnostic::note(format!("the earlier {} is kept as {}", file.name, backup.name)));
        }
        files::write_with_folders(&file.path, bytes).map(|()| note)
    }
}

/// A plain file's bytes. Opening a pipe would wait for its other end.
pub(super) fn contents(file: &ServedPath) -> Result<Vec<u8>, Faults> {
    if !file.path.is_file() {
        return Err(Diagnostic::error(format!("{} is not a file", file.name)).into());
    }
    cardlib::input::read_bytes(&file.path)
}

pub(super) fn with_paths(mut reader: CardFiles, files: &[ServedPath]) -> CardFiles {
    files.iter().for_each(|file| reader.add_path(file.short_path()));
    reader
}
