//! Adding, changing and retiring a card in the file that holds it.

use std::slice;

use cardlib::card::{Card, CardChange, CardValues, OpenFile, Origin};
use cardlib::catalog::Revision;
use cardlib::report::{Diagnostic, Faults, Place};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::sources::{CardSources, Stored};
use crate::files::{self, EditLock};
use crate::jobs::ServedPath;

/// Where a card is written, and how.
#[derive(Debug, Serialize, TS)]
pub struct CardSource {
    /// The card file in the served folder that holds it, if one does.
    file: Option<String>,
    values: CardValues,
    /// Whether that file can be rewritten.
    is_editable: bool,
    /// The files that a new card may go to. One of them may not exist yet.
    files: Vec<String>,
    /// Whether the cards in use are the built-in ones.
    is_starter: bool,
}

/// A change to one card.
#[derive(Debug, Deserialize)]
pub struct CardEdit {
    pub file: String,
    /// The card's name in the file. A new card has none.
    pub name: Option<String>,
    /// The card's values when they were last read.
    pub base: Option<CardValues>,
    /// Without them, the card is retired.
    pub values: Option<CardValues>,
    #[serde(default)]
    pub note: String,
}

pub enum EditOutcome {
    /// With the card's values as the file now has them.
    Saved(Stored, Option<CardValues>),
    /// The file's card is no longer the one that was edited. With its values, unless it is gone.
    Conflict(Option<CardValues>),
}

impl CardSources<'_> {
    /// Finds the card with this name or, with none, only where a new card may go.
    pub fn source_of(&self, name: Option<&str>) -> Result<CardSource, Faults> {
        self.check_changeable()?;
        let cards = self.context.cards()?;
        let card = name.map(|name| cards.find(name)).transpose()?;
        let (values, is_starter) =
            (card.map(CardValues::of).unwrap_or_default(), *cards.origin() == Origin::Starter);
        let mut source = CardSource { file: None, values, is_editable: false, files: Vec::new(), is_starter };
        let mut faults = None;
        for file in self.files()? {
            let Ok(open) = self.open(&file).map_err(|found| faults = Some(found)) else { continue };
            if let Some(own) = card.and_then(|card| open.card(&card.name)).filter(|_| source.file.is_none()) {
                (source.file, source.values, source.is_editable) =
                    (Some(file.name.clone()), open.values(own), open.is_editable());
            }
            source.files.extend(open.is_editable().then_some(file.name));
        }
        // The card may be in the file that cannot be read.
        if let Some(faults) = faults.filter(|_| card.is_some() && source.file.is_none()) {
            return Err(faults);
        }
        source.files.sort();
        if source.files.is_empty() && !self.uses_files() {
            source.files.push(self.folder.free_name("cards", "toml", "")?.name);
        }
        Ok(source)
    }

    /// The card that an edit's values make, and its faults. A card that is renamed remembers its old name.
    pub fn card_of(
        &self,
        file: &str,
        old_name: Option<&str>,
        values: &CardValues,
    ) -> Result<(Card, Vec<Diagnostic>), Faults> {
        let (mut card, mut faults) =
            values.read(self.folder.find(file, "")?.short_path(), self.folder.root());
        let cards = self.context.cards()?;
        let (old, namesake) = (old_name.and_then(|name| cards.named(name)), cards.named(&card.name));
        if namesake.is_some_and(|other| old.is_none_or(|old| old.name != other.name)) {
            let fault = Diagnostic::error(format!("there is already a card named `{}`", card.name));
            faults.push(fault.at(Place::in_column("name")).hint("choose another name"));
        } else if let Some(old) = old.filter(|_| namesake.is_none()) {
            card.rename_from(&old.name);
        }
        Ok((card, faults))
    }

    /// Writes an edit to its file, unless that card has changed there since it was read.
    pub fn save(&self, edit: &CardEdit) -> Result<EditOutcome, Faults> {
        self.check_changeable()?;
        Revision::checked_note(&edit.note)?;
        let file = self.folder.find(&edit.file, "")?.ending_in(&["toml", "csv", "tsv", "tab"])?;
        if !self.files()?.contains(&file) && (self.uses_files() || !file.is_free()) {
            let fault = Diagnostic::error(format!("the cards in use do not come from {}", file.name));
            return Err(fault.hint("bring that file in first").into());
        }
        // A value that cannot be read counts as blank, so it could pass for one that is already saved.
        let faults =
            edit.values.iter().flat_map(|values| values.read(file.short_path(), self.folder.root()).1);
        let faults: Vec<_> = faults.collect();
        if !faults.is_empty() {
            return Err(faults.into_iter().collect());
        }
        let _lock = EditLock::take(&file.path)?;
        let open = self.open(&file)?;
        let held = |name: &str| open.card(name).map(|card| open.values(card));
        let now = edit.name.as_deref().and_then(held);
        let new = edit
            .values
            .as_ref()
            .map(|values| self.card_of(&file.name, edit.name.as_deref(), values))
            .transpose()?;
        // A save that is sent again, because its answer was lost, has nothing left to write.
        let is_done = match &new {
            Some((card, _)) => {
                let is_in_place = now.is_none() || now == held(&card.name);
                is_in_place && open.card(&card.name).is_some_and(|own| is_result_of(own, card, edit, &open))
            }
            None => now.is_none(),
        };
        let name = new.as_ref().map(|(card, _)| card.name.clone());
        if !is_done {
            if edit.name.is_some() && (now.is_none() || now != edit.base) {
                return Ok(EditOutcome::Conflict(now));
            }
            let change = match (edit.name.clone(), new) {
                (_, Some((_, faults))) if !faults.is_empty() => return Err(faults.into_iter().collect()),
                (Some(name), Some((card, _))) => CardChange::Replace(name, card),
                (None, Some((card, _))) => CardChange::Add(card),
                (_, None) if self.context.cards()?.cards().len() == 1 => {
                    return Err(Diagnostic::error("the last card of a set cannot be retired").into());
                }
                (name, None) => CardChange::Remove(name.unwrap_or_default()),
            };
            self.write_changes(&file, &open, &[change])?;
        }
        let (stored, open) = (self.store(slice::from_ref(&file), &edit.note)?, self.open(&file)?);
        Ok(EditOutcome::Saved(stored, name.and_then(|name| Some(open.values(open.card(&name)?)))))
    }

    /// Adds the banners that each faction lacks, to a file that holds its cards or else to a new one.
    pub fn add_banners(&self) -> Result<Stored, Faults> {
        self.check_changeable()?;
        let (mut banners, mut written) = (self.context.cards()?.missing_banners(&[])?, Vec::new());
        let new_file =
            (!self.uses_files()).then(|| self.folder.free_name("banners", "toml", "")).transpose()?;
        for file in self.files()?.into_iter().chain(new_file) {
            let _lock = EditLock::take(&file.path)?;
            let open = self.open(&file)?;
            let belongs = |banner: &mut Card| {
                file.is_free() || open.cards().iter().any(|card| card.faction == banner.faction)
            };
            let own = banners.extract_if(.., |banner| open.is_editable() && belongs(banner));
            let changes: Vec<_> = own.map(CardChange::Add).collect();
            if !changes.is_empty() {
                self.write_changes(&file, &open, &changes)?;
                written.push(file);
            }
        }
        if written.is_empty() {
            let fault = Diagnostic::error("no banner is missing that a file in the served folder could take");
            return Err(fault.hint("`rout catalog banners` writes them to a new file").into());
        }
        self.store(&written, "")
    }

    /// Rewrites a file, unless its cards would then have a fault. The caller holds its lock.
    pub(super) fn write_changes(
        &self,
        file: &ServedPath,
        open: &OpenFile,
        changes: &[CardChange],
    ) -> Result<(), Faults> {
        let bytes = open.changed(changes)?;
        self.read_with(slice::from_ref(file), |reader| {
            let mut reader = reader.allowing_no_cards();
            reader.add_bytes(file.short_path(), bytes.clone());
            reader
        })?;
        files::write(&file.path, &bytes)
    }
}

/// Whether a file's card is what saving `wanted` would have made.
fn is_result_of(own: &Card, wanted: &Card, edit: &CardEdit, open: &OpenFile) -> bool {
    let mut renamed = wanted.clone();
    edit.name.iter().for_each(|old| renamed.rename_from(old));
    open.values(own) == open.values(&renamed)
}
