//! Exporting cards so that they read back the same, pictures included.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

use super::write::{delimited, json, keyword_rows, rows, toml, xlsx};
use crate::card::asset::digest;
use crate::card::{Asset, CardSet};
use crate::input::read_bytes;
use crate::report::{Diagnostic, Faults};

/// A kind of card file that can be written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// TOML.
    Toml,
    /// JSON, in the TOML's shape.
    Json,
    /// Text with commas between the cells.
    Csv,
    /// Text with tabs between the cells.
    Tsv,
    /// An Excel workbook.
    Xlsx,
}

impl Format {
    /// The format whose files have this ending, such as `csv`.
    pub fn named(ending: &str) -> Option<Self> {
        let all = [
            ("toml", Self::Toml),
            ("json", Self::Json),
            ("csv", Self::Csv),
            ("tsv", Self::Tsv),
            ("xlsx", Self::Xlsx),
        ];
        all.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(ending)).map(|(_, format)| format)
    }

    /// The format that a file's ending stands for.
    pub fn of_file(path: &Path) -> Option<Self> {
        Self::named(path.extension()?.to_str()?)
    }
}

/// A card file that is ready to be written.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Export {
    /// The file.
    pub bytes: Vec<u8>,
    /// The pictures that it names and that its folder lacks, each with the path to write it to.
    pub pictures: Vec<(PathBuf, Asset)>,
}

impl CardSet {
    /// These cards as a file in `folder`. Nothing is written.
    ///
    /// A picture keeps its name, unless that leads out of the folder or belongs to another picture.
    ///
    /// # Errors
    /// If a picture cannot be read, or the format cannot hold the cards.
    pub fn export(&self, format: Format, folder: &Path) -> Result<Export, Faults> {
        let mut pictures = ExportedPictures { folder, taken: HashMap::new(), missing: Vec::new() };
        let (mut cards, mut factions) = (Cow::from(self.cards()), self.factions().to_vec());
        for at in 0..cards.len() {
            if let Some(moved) = pictures.place(cards[at].art.as_ref())? {
                cards.to_mut()[at].art = Some(moved);
            }
        }
        for faction in &mut factions {
            faction.symbol = pictures.place(faction.symbol.as_ref())?.or(faction.symbol.take());
        }
        let failed =
            |cause: &dyn std::fmt::Display| Diagnostic::error(format!("cannot write the cards: {cause}"));
        let keywords = self.keywords();
        let table = |delimiter| delimited(rows(&cards, &factions, keywords), delimiter);
        let bytes = match format {
            Format::Toml => toml(&cards, &factions, keywords).into_bytes(),
            Format::Json => json(&cards, &factions, keywords).map_err(|cause| failed(&cause))?,
            Format::Csv => table(b',').map_err(|cause| failed(&cause))?,
            Format::Tsv => table(b'\t').map_err(|cause| failed(&cause))?,
            Format::Xlsx => xlsx(rows(&cards, &factions, &[]), keyword_rows(keywords))
                .map_err(|cause| failed(&cause).hint("CSV holds more"))?,
        };
        Ok(Export { bytes, pictures: pictures.missing })
    }
}

impl Asset {
    /// This picture as a card file in `folder` would name it, and the path to write it to if it is not there yet.
    /// It is placed as [`CardSet::export`] places it.
    ///
    /// # Errors
    /// If it cannot be read, or other files are in its way.
    pub fn placed_in(&self, folder: &Path) -> Result<(Self, Option<PathBuf>), Faults> {
        let mut pictures = ExportedPictures { folder, taken: HashMap::new(), missing: Vec::new() };
        let placed = pictures.place(Some(self))?.unwrap_or_else(|| self.clone());
        Ok((placed, pictures.missing.pop().map(|(path, _)| path)))
    }
}

/// The pictures in the folder, once the export is written.
struct ExportedPictures<'a> {
    folder: &'a Path,
    /// Digests, by name.
    taken: HashMap<String, String>,
    missing: Vec<(PathBuf, Asset)>,
}

impl ExportedPictures<'_> {
    /// The picture under another name, if it needs one.
    fn place(&mut self, picture: Option<&Asset>) -> Result<Option<Asset>, Faults> {
        let Some(picture) = picture else { return Ok(None) };
        let own = picture.digest()?;
        if self.claim(&picture.name, &own, picture) {
            return Ok(None);
        }
        let file = Path::new(&picture.name).file_name().unwrap_or_default().to_string_lossy();
        let names = [format!("art/{file}"), format!("art/{}-{file}", &own[..own.len().min(8)])];
        let name = names.into_iter().find(|name| self.claim(name, &own, picture)).ok_or_else(|| {
            Diagnostic::error(format!("other files are in the way of the picture `{}`", picture.name))
                .hint("export to an empty folder")
        })?;
        Ok(Some(Asset { name, content: picture.content.clone() }))
    }

    fn claim(&mut self, name: &str, own: &str, picture: &Asset) -> bool {
        let path = self.folder.join(name);
        let inside =
            Path::new(name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        let holds = match self.taken.get(name) {
            Some(other) => return other == own,
            None if path.symlink_metadata().is_ok() => {
                read_bytes(&path).map(|bytes| digest(&bytes)).unwrap_or_default()
            }
            None if inside => {
                self.missing.push((path, picture.clone()));
                own.to_owned()
            }
            None => return false,
        };
        self.taken.entry(name.to_owned()).or_insert(holds) == own
    }
}
