//! Bringing in a card file that was sent, or one that is in the served folder.

use std::slice;

use cardlib::card::{CardFiles, SheetOptions, Survey};
use cardlib::catalog::{Diff, Import, Revision};
use cardlib::report::Faults;
use serde::Serialize;
use ts_rs::TS;

use super::sources::{CARD_ENDINGS, CardSources, Stored, contents, with_paths};
use crate::files::EditLock;
use crate::jobs::ServedPath;

/// A card file to bring in, and how.
#[derive(Debug, Default)]
pub struct Brought {
    /// Its name in the served folder. Without `bytes`, it may be a folder of card files.
    pub name: String,
    /// The file, if it was sent.
    pub bytes: Option<Vec<u8>>,
    pub options: SheetOptions,
    /// Whether to retire every card that it lacks.
    pub replace: bool,
    pub note: String,
}

/// What bringing a file in would do.
#[derive(Debug, Serialize, TS)]
pub struct BringPreview {
    /// Its name in the served folder.
    file: String,
    /// Whether it would take the place of a file that differs.
    replaces_file: bool,
    #[serde(flatten)]
    survey: Survey,
    pictures: Vec<NamedPicture>,
    /// How many cards it holds, and how the catalogue would change. Neither is known while there are faults.
    cards: Option<usize>,
    changes: Option<Diff>,
}

#[derive(Debug, Serialize, TS)]
struct NamedPicture {
    /// Its name in the served folder.
    file: String,
    is_missing: bool,
}

impl Brought {
    fn add_to(&self, reader: CardFiles, file: &ServedPath) -> CardFiles {
        let mut reader =
            if self.options.is_empty() { reader } else { reader.with_options(self.options.clone()) };
        match &self.bytes {
            Some(bytes) => reader.add_bytes(file.short_path(), bytes.clone()),
            None => reader.add_path(file.short_path()),
        }
        reader
    }

    fn differs_from(&self, file: &ServedPath) -> bool {
        self.bytes
            .as_ref()
            .is_some_and(|bytes| !file.is_free() && contents(file).ok().as_ref() != Some(bytes))
    }

    fn import(&self, dry_run: bool) -> Import {
        let mut import = Import::default();
        (import.replace, import.dry_run) = (self.replace, dry_run);
        import
    }
}

impl CardSources<'_> {
    /// Where a file is kept. One that was sent replaces only an earlier version that the cards came from.
    fn destination(&self, brought: &Brought) -> Result<ServedPath, Faults> {
        let file = self.folder.find(&brought.name, "")?;
        if brought.bytes.is_none() && !file.name.is_empty() && file.path.is_dir() {
            return Ok(file);
        }
        let file = file.ending_in(&CARD_ENDINGS)?;
        if !brought.differs_from(&file) || self.files()?.contains(&file) {
            return Ok(file);
        }
        let (stem, ending) = file.stem_and_ending();
        let same = self.folder.numbered(stem, ending, &file.name).find(|other| !brought.differs_from(other));
        Ok(same.map_or_else(|| self.folder.free_name(stem, ending, &file.name), Ok)?)
    }

    /// Reads the file, and writes nothing. A picture that is missing is listed, and is no fault yet.
    pub fn preview(&self, brought: &Brought) -> Result<BringPreview, Faults> {
        let file = self.destination(brought)?;
        let (mut survey, mut cards) = brought.add_to(self.reader()?.surveying(), &file).survey();
        if cards.is_none() && !brought.replace {
            let others = self.others(slice::from_ref(&file))?;
            let together = with_paths(brought.add_to(self.reader()?.surveying(), &file), &others).survey();
            if together.1.is_some() {
                (survey.findings, cards) = (together.0.findings, together.1);
            }
        }
        let pictures = survey.pictures.iter().filter_map(|path| self.folder.holding(path));
        let pictures = pictures
            .map(|picture| NamedPicture { is_missing: picture.is_free(), file: picture.name })
            .collect();
        let stored = cards.as_ref().map(|cards| self.import(cards, brought.import(true), "")).transpose()?;
        Ok(BringPreview {
            replaces_file: brought.differs_from(&file),
            file: file.name,
            survey,
            pictures,
            cards: cards.map(|cards| cards.cards().len()),
            changes: stored.map(|stored| stored.diff),
        })
    }

    /// Keeps the file in the served folder, and imports it. A file with faults is not kept.
    pub fn bring(&self, mut brought: Brought) -> Result<Stored, Faults> {
        Revision::checked_note(&brought.note)?;
        let file = self.destination(&brought)?;
        let read = |brought: &Brought| {
            let add = |reader: CardFiles| brought.add_to(reader.reporting_columns(), &file);
            if brought.replace {
                add(self.reader()?).finish()
            } else {
                self.read_with(slice::from_ref(&file), add)
            }
        };
        let (mut cards, mut note) = (read(&brought)?, None);
        if let Some(bytes) = brought.bytes.take() {
            let _lock = (!file.is_free()).then(|| EditLock::take(&file.path)).transpose()?;
            note = self.write_keeping_old(&file, &bytes)?;
            // The catalogue remembers the file as it is on the disk.
            cards = read(&brought)?;
        }
        let mut stored = self.import(&cards, brought.import(false), &brought.note)?;
        stored.warnings.extend(note);
        Ok(stored.about(&[file]))
    }
}
