//! Card files: TOML, JSON and spreadsheets, in and out.
//!
//! Each format hands over its cards as [`Entry`](entry::Entry) values, which are checked in one place.

mod document;
mod entry;
mod export;
pub(crate) mod field;
mod from_cards;
mod json;
mod keyword_sheet;
mod pictures;
mod provenance;
mod reading;
mod rows;
mod sheet;
#[cfg(test)]
mod tests;
mod toml;
mod value;
mod write;

use std::collections::HashSet;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

pub use export::{Export, Format};
use pictures::{Pictures, check_inside, folder_of};
pub(crate) use provenance::{Fingerprint, Provenance};
use reading::{NotCards, Reading};

use super::{CardSet, Origin};
use crate::input::sheet::ENDINGS;
use crate::input::{FileStamp, Sheet, Source, folder, read_bytes, read_limited};
use crate::report::{Diagnostic, Faults, Place};

impl CardSet {
    /// Reads card files and folders of them: TOML, JSON, CSV, TSV, XLSX or ODS.
    ///
    /// # Errors
    /// Every fault in them, each with its place.
    pub fn read(paths: &[PathBuf]) -> Result<Self, Faults> {
        let mut files = CardFiles::default();
        paths.iter().for_each(|path| files.add_path(path));
        files.finish()
    }
}

/// Card files from several places, read as one set. Faults wait until [`CardFiles::finish`].
#[derive(Debug, Default)]
pub struct CardFiles {
    reading: Reading,
    /// What was asked for. `None` is the starter set.
    names: Vec<Option<String>>,
    /// A file that is named twice is read once, and a link cannot lead round in a circle.
    visited: HashSet<PathBuf>,
    /// The folder, with its links resolved, outside which nothing is read.
    root: Option<PathBuf>,
}

impl CardFiles {
    /// For paths that a stranger chose: a card file, link or picture outside `folder` is a fault.
    pub fn within(folder: &Path) -> Self {
        Self { root: Some(fs::canonicalize(folder).unwrap_or_else(|_| folder.into())), ..Self::default() }
    }

    /// Adds a file, or every card file in a folder and the folders inside it.
    pub fn add_path(&mut self, path: &Path) {
        self.names.push(Some(path.display().to_string()));
        let mut entries = folder::visible(walkdir::WalkDir::new(path).follow_links(true).sort_by_file_name());
        while let Some(entry) = entries.next() {
            let is_entered = entry.as_ref().is_ok_and(|entry| entry.file_type().is_dir());
            let is_loop = entry.as_ref().is_err_and(|error| error.loop_ancestor().is_some());
            let (next, cause) = entry
                .map_err(folder::parts)
                .map_or_else(|(next, cause)| (next, Some(cause)), |entry| (entry.into_path(), None));
            let whole = fs::canonicalize(&next).unwrap_or_else(|_| next.clone());
            let place = || Place::in_file(next.display().to_string());
            // A name that starts with `~` is an editor's lock file.
            let is_lock = next.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"~"));
            let is_wanted = next == path || !is_lock && !is_loop && (next.is_dir() || is_card_file(&next));
            let cause = cause.filter(|_| next.is_dir());
            let read = if !is_wanted || cause.is_none() && !self.visited.insert(whole.clone()) {
                Ok(())
            } else if let Err(outside) = check_inside(&next, self.root.as_deref()) {
                Err(outside.at(place()).into())
            } else if let Some(cause) = cause {
                Err(Diagnostic::error(format!("cannot read {}: {cause}", next.display())).at(place()).into())
            } else if is_entered {
                continue;
            } else {
                self.add_file(&next, whole, next == path)
            };
            self.reading.note(read);
            if is_entered {
                entries.skip_current_dir();
            }
        }
    }

    /// Adds a stream, or a file that is in memory. Its pictures are looked for from the working folder.
    pub fn add_stream(&mut self, name: &str, stream: impl Read) {
        self.names.push(Some(name.to_owned()));
        let pictures = Pictures::Folder(Path::new(""), self.root.clone());
        let read = read_limited(name, stream, 0).and_then(|bytes| self.parse(name, bytes, &pictures, true));
        self.reading.note(read);
    }

    /// Adds the starter set, from its card files and pictures, each with its path.
    pub fn add_starter(&mut self, files: &[(&str, &[u8])]) {
        self.names.push(None);
        for (path, bytes) in files.iter().filter(|(path, _)| is_card_file(Path::new(path))) {
            let read =
                self.parse(path, bytes.to_vec(), &Pictures::Held(folder_of(Path::new(path)), files), true);
            self.reading.note(read);
        }
    }

    /// The cards of all the files.
    ///
    /// # Errors
    /// Every fault in them, each with its place; or that they hold no cards.
    pub fn finish(self) -> Result<CardSet, Faults> {
        let named = |name: Option<String>| name.unwrap_or_else(|| "starter".into());
        self.reading.finish(match self.names[..] {
            [None] => Origin::Starter,
            _ => Origin::Files(self.names.into_iter().map(named).collect()),
        })
    }

    fn add_file(&mut self, path: &Path, whole: PathBuf, asked_for: bool) -> Result<(), Faults> {
        let stamp = FileStamp::of(path);
        let bytes = read_bytes(path)?;
        let (fingerprint, before) = (Fingerprint::new(whole, stamp, &bytes), self.reading.entries);
        let pictures = Pictures::Folder(folder_of(path), self.root.clone());
        self.parse(&path.display().to_string(), bytes, &pictures, asked_for)?;
        if self.reading.entries > before && path.is_file() {
            self.reading.provenance.files.push(fingerprint);
        }
        Ok(())
    }

    fn parse(
        &mut self,
        name: &str,
        bytes: Vec<u8>,
        pictures: &Pictures<'_>,
        asked_for: bool,
    ) -> Result<(), Faults> {
        let reading = &mut self.reading;
        let read = if Sheet::is_sheet(name, &bytes) {
            sheet::read(name, bytes, pictures, reading)?
        } else {
            let source = Source::decode(name, bytes)?;
            match Format::of_file(Path::new(name)).unwrap_or_else(|| sniff(source.text())) {
                Format::Toml => toml::read(&source, pictures, reading)?,
                Format::Json => json::read(&source, pictures, reading)?,
                _ => sheet::read(name, source.text().into(), pictures, reading)?,
            }
        };
        match read {
            Some(NotCards(fault)) if asked_for => return Err(fault.into()),
            Some(_) => reading.pass_over(Place::in_file(name)),
            None => {}
        }
        Ok(())
    }
}

/// The format of a text whose name does not say.
fn sniff(text: &str) -> Format {
    let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'));
    let first = first.unwrap_or_default();
    if first.starts_with("[[") || first.split_once('=').is_some_and(|(key, _)| key.trim() == "format") {
        Format::Toml
    } else if first.starts_with(['{', '[']) {
        Format::Json
    } else {
        Format::Csv
    }
}

fn is_card_file(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    ENDINGS.iter().chain(&["toml", "json"]).any(|known| ending.eq_ignore_ascii_case(known))
}
