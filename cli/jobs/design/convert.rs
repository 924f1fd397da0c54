//! Writing cards that cannot be edited where they are to a file that can.

use std::collections::HashSet;
use std::slice;

use cardlib::card::{CardSet, Format};
use cardlib::report::{Diagnostic, Faults};

use super::sources::{CardSources, Stored, with_paths};
use crate::files;
use crate::jobs::ServedPath;

impl CardSources<'_> {
    /// Writes a new file with this ending, which the cards then come from. It takes the cards of the source file
    /// `from` or, with none, those that no source file holds. With `--cards`, it takes them all.
    pub fn convert(&self, from: Option<&str>, ending: &str) -> Result<(ServedPath, Stored), Faults> {
        self.check_changeable()?;
        let format =
            Format::named(ending).filter(|format| matches!(format, Format::Toml | Format::Csv | Format::Tsv));
        let format = format.ok_or_else(|| {
            Diagnostic::error(format!("cards are converted to toml, csv or tsv, not `{ending}`"))
        })?;
        let from = from.map(|name| self.source_named(name)).transpose()?;
        let new = match &from {
            Some(from) => self.folder.free_name(from.stem_and_ending().0, ending, &from.name)?,
            None => self.folder.free_name("cards", ending, "")?,
        };
        let export = |cards: &CardSet| cards.export(format, files::folder_of(new.short_path()));
        let export = match &from {
            _ if self.uses_files() => export(&*self.context.cards()?)?,
            Some(from) => export(&with_paths(self.reader()?, slice::from_ref(from)).finish()?)?,
            None => export(&self.cards_without_a_file()?)?,
        };
        export.pictures.iter().try_for_each(|(path, picture)| self.write_picture(path, picture))?;
        files::write(&new.path, &export.bytes)?;
        let stored = self.store(slice::from_ref(&new), "")?;
        if let Some(from) = from.filter(|_| !self.uses_files()) {
            self.context.catalog()?.into_iter().try_for_each(|catalog| catalog.forget_source(&from.path))?;
        }
        Ok((new, stored))
    }

    fn source_named(&self, name: &str) -> Result<ServedPath, Faults> {
        let unknown = || Diagnostic::error(format!("the cards in use do not come from {name}"));
        Ok(self.files()?.into_iter().find(|file| file.name == name).ok_or_else(unknown)?)
    }

    fn cards_without_a_file(&self) -> Result<CardSet, Faults> {
        let all = self.context.cards()?;
        let mut cards = all.cards().to_vec();
        for file in self.files()? {
            let open = self.open(&file)?;
            let held: HashSet<_> = open.cards().iter().map(|card| &card.name).collect();
            cards.retain(|card| !held.contains(&card.name));
        }
        let mut factions = all.factions().to_vec();
        factions.retain(|faction| cards.iter().any(|card| card.faction.eq_ignore_ascii_case(&faction.name)));
        CardSet::from_cards("the cards to convert", &cards, &factions, all.keywords())
    }
}
