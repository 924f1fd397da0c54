//! The files that the catalogue was imported from, and which cards each held.

use std::path::PathBuf;

use foldhash::HashSet;
use sqlx::{query, query_as, query_scalar};

use super::database::Database;
use super::record::json;
use crate::card::CardSet;
use crate::card::file::Fingerprint;
use crate::input::key;
use crate::report::Faults;

/// A card file or picture that was imported.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct SourceFile {
    /// With its links resolved.
    pub path: PathBuf,
    /// Whether it is art or a symbol.
    pub is_picture: bool,
    /// Whether it differs from what was imported. One that has been removed does not.
    pub has_changed: bool,
}

/// What importing some files again means for the cards that they held before.
#[derive(Default)]
pub(super) struct Withdrawn {
    /// The keys of the names that they held, and that no other imported file holds.
    pub names: HashSet<String>,
    /// Whether no other file has been imported.
    pub are_only_sources: bool,
}

impl Database {
    pub fn fingerprints(&self, are_pictures: bool) -> Result<Vec<Fingerprint>, Faults> {
        let select =
            "SELECT '[' || coalesce(group_concat(fingerprint), '') || ']' FROM source WHERE is_picture = ?";
        self.decode(
            &self.run::<String>(async |to| query_scalar(select).bind(are_pictures).fetch_one(to).await)?,
        )
    }

    /// The card files, the last imported first, and then the pictures.
    pub fn source_files(&self) -> Result<Vec<SourceFile>, Faults> {
        let (mut files, mut order) = (self.fingerprints(false)?, Vec::<String>::new());
        if self.has_table("source_cards")? {
            order = self.run(async |to| {
                query_scalar("SELECT path FROM source_cards ORDER BY rowid").fetch_all(to).await
            })?;
        }
        files.sort_by_cached_key(|file| std::cmp::Reverse(order.iter().position(|path| *path == file.path)));
        let source = |file: Fingerprint, is_picture| SourceFile {
            has_changed: file.has_changed(),
            path: file.path.into(),
            is_picture,
        };
        let pictures = self.fingerprints(true)?.into_iter().map(|file| source(file, true));
        Ok(files.into_iter().map(|file| source(file, false)).chain(pictures).collect())
    }

    pub fn withdrawn(&self, paths: &[String]) -> Result<Withdrawn, Faults> {
        if !self.has_table("source_cards")? {
            return Ok(Withdrawn::default());
        }
        let select = query_as("SELECT path, names FROM source_cards");
        let lists: Vec<(String, String)> = self.run(async |to| select.fetch_all(to).await)?;
        let (mut own, mut others) = (HashSet::default(), HashSet::default());
        for (path, names) in lists {
            let names = self.decode::<Vec<String>>(&names)?;
            if paths.contains(&path) { &mut own } else { &mut others }
                .extend(names.iter().map(|name| key(name)));
        }
        let are_only_sources = self.fingerprints(false)?.iter().all(|file| paths.contains(&file.path));
        Ok(Withdrawn { names: &own - &others, are_only_sources })
    }

    /// Records the card files that `set` was read from.
    pub fn note_card_files(&self, set: &CardSet) -> Result<(), Faults> {
        self.note_sources(&set.provenance.files, false)?;
        for file in &set.provenance.files {
            let names = Vec::from_iter(set.cards()[file.cards.clone()].iter().map(|card| &card.name));
            let insert = query("INSERT OR REPLACE INTO source_cards VALUES (?, ?)")
                .bind(&file.path)
                .bind(json(&names));
            self.run(async |to| insert.execute(to).await)?;
        }
        Ok(())
    }

    pub fn note_sources(&self, files: &[Fingerprint], are_pictures: bool) -> Result<(), Faults> {
        let insert =
            query("INSERT OR REPLACE INTO source SELECT ?, value ->> 'path', value FROM json_each(?)");
        self.run(async |to| insert.bind(are_pictures).bind(json(files)).execute(to).await.map(drop))
    }

    pub fn forget_source(&self, path: &str) -> Result<(), Faults> {
        for delete in ["DELETE FROM source WHERE path = ?", "DELETE FROM source_cards WHERE path = ?"] {
            self.run(async |to| query(delete).bind(path).execute(to).await)?;
        }
        Ok(())
    }
}
