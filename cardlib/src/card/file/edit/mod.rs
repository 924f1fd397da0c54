//! Changing cards in the designer's own file, so that all else in it stays as it was written.

mod change;
mod sheet;
#[cfg(test)]
mod tests;
mod toml;

use std::path::{Path, PathBuf};

pub use change::CardChange;
use foldhash::HashMap;

use super::export::Format;
use super::field::EXTRA;
use super::files::{CardFiles, FileContents};
use super::values::CardValues;
use crate::card::Card;
use crate::input::{Source, key, read_bytes, rewrite};
use crate::report::{Diagnostic, Faults, Place};

/// One card file as it was read, ready to have cards added, changed and taken out.
pub struct OpenFile {
    reader: CardFiles,
    path: PathBuf,
    bytes: Vec<u8>,
    contents: FileContents,
}

impl CardFiles {
    /// Reads one file with these settings, to edit it. A new TOML file is begun if there is none at `path`.
    ///
    /// # Errors
    /// Every fault in the file.
    pub fn open(self, path: &Path) -> Result<OpenFile, Faults> {
        let is_new = path.symlink_metadata().is_err() && Format::of_file(path) == Some(Format::Toml);
        let bytes = if is_new {
            super::write::toml(&[], &[], &[]).into_bytes()
        } else {
            self.check_inside(path)?;
            read_bytes(path)?
        };
        Ok(OpenFile { contents: self.contents(path, bytes.clone())?, reader: self, path: path.into(), bytes })
    }
}

impl OpenFile {
    /// Its cards, in order.
    pub fn cards(&self) -> &[Card] {
        &self.contents.cards
    }

    /// The card with this name.
    pub fn card(&self, name: &str) -> Option<&Card> {
        let wanted = key(name);
        self.cards().iter().find(|card| key(&card.name) == wanted)
    }

    /// Whether it is TOML, CSV or TSV. A workbook or a JSON file cannot be rewritten without loss.
    pub fn is_editable(&self) -> bool {
        match &self.contents.table {
            Some(table) => table.delimiter.is_some(),
            None => Format::of_file(&self.path) == Some(Format::Toml),
        }
    }

    /// A card's values, without the extra fields that only repeat a column which fills another field.
    pub fn values(&self, card: &Card) -> CardValues {
        let mut values = CardValues::of(card);
        let columns = self.contents.table.iter().flat_map(|table| &table.columns);
        for name in columns.filter_map(|column| column.field.and(column.extra.as_ref())) {
            values.0.remove(&format!("{EXTRA}{name}"));
        }
        values
    }

    /// The file's bytes after these changes. Nothing is written.
    ///
    /// # Errors
    /// If the file is not editable or lacks a card, or the result would not read back as just those changes.
    pub fn changed(&self, changes: &[CardChange]) -> Result<Vec<u8>, Faults> {
        let name = self.path.display().to_string();
        let refuse = |why: String| {
            Diagnostic::error(format!("cannot change {name}: {why}")).at(Place::in_file(&*name))
        };
        if !self.is_editable() {
            return Err(refuse("only tables of cards in TOML, CSV and TSV files are rewritten".into()).into());
        }
        let positions: HashMap<_, _> =
            self.cards().iter().enumerate().map(|(at, card)| (key(&card.name), at)).collect();
        let locate = |old: &str| {
            positions.get(&key(old)).copied().ok_or_else(|| refuse(format!("it has no card `{old}`")))
        };
        let mut located = Vec::new();
        for change in changes {
            located.push((change.old_name().map(locate).transpose()?, change.new_card()));
        }
        let source = Source::decode(&*name, self.bytes.clone())?;
        let text = match &self.contents.table {
            Some(table) => sheet::edit(source.text(), table, &self.contents, &located),
            None => toml::edit(source.text(), self.cards(), &located).map_err(refuse)?,
        };
        let bytes = rewrite(&self.bytes, &text);
        match self.first_misread(&self.reader.contents(&self.path, bytes.clone())?.cards, &located) {
            Some(what) => Err(refuse(format!("{what} would not be read back as it is meant"))
                .hint("nothing was changed; make this change in the file itself")
                .into()),
            None => Ok(bytes),
        }
    }

    /// The first thing in which `found` is not this file's cards with the changes made.
    fn first_misread(&self, found: &[Card], changes: &[change::Located<'_>]) -> Option<String> {
        let mut wanted: Vec<_> = self.cards().iter().map(Some).collect();
        for &(old, new) in changes {
            match old {
                Some(at) => wanted[at] = new,
                None => wanted.push(new),
            }
        }
        let supplied = self.contents.table.iter().flat_map(|table| &table.supplied);
        let supplied: Vec<_> =
            supplied.map(|(name, _)| name).filter(|name| name.starts_with(EXTRA)).collect();
        let mut found: HashMap<_, _> = found.iter().map(|card| (key(&card.name), card)).collect();
        for card in wanted.into_iter().flatten() {
            let Some(read) = found.remove(&key(&card.name)) else { return Some(card.name.clone()) };
            let (meant, read) = (self.values(card).0, self.values(read).0);
            let mut names = meant.keys().chain(read.keys().filter(|name| !supplied.contains(name)));
            if let Some(field) = names.find(|&name| meant.get(name) != read.get(name)) {
                return Some(format!("the {field} of {}", card.name));
            }
        }
        found.into_values().next().map(|card| card.name.clone())
    }
}
