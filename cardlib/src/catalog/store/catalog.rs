//! Reading the catalogue: its revisions, their cards, and searches of them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sqlx::{query_as, query_scalar};

use super::database::Database;
use super::index::{self, StoredIndex};
use super::record::{CardRecord, FactionRecord, KeywordRecord, Stored, json};
use super::revision::Revision;
use crate::card::asset::PictureStore;
use crate::card::file::Fingerprint;
use crate::card::{Card, CardSet, Keyword, SheetOptions};
use crate::catalog::search::{card_named, search};
use crate::catalog::{Change, Finder, Found, Listing, Profile, Version};
use crate::report::words::count;
use crate::report::{Diagnostic, Faults};

/// How many cards one statement fetches. They come as a single row, since sqlx sends each row between
/// threads.
const FETCH_BATCH: usize = 2_000;

/// A stored catalogue that has at least one revision.
#[derive(Debug)]
pub struct Catalog {
    home: PathBuf,
    database: Arc<Database>,
    pub(super) latest: Revision,
}

impl Catalog {
    /// Opens the catalogue in `home`. If nothing has been imported there is none, and nothing is written.
    ///
    /// # Errors
    /// If it is damaged, or was made by a newer version.
    pub fn open(home: &Path) -> Result<Option<Self>, Faults> {
        Database::open(home)?.map_or(Ok(None), |database| Self::of(home, Arc::new(database)))
    }

    pub(super) fn of(home: &Path, database: Arc<Database>) -> Result<Option<Self>, Faults> {
        let latest = Revision::newest(&database, 1)?.pop();
        Ok(latest.map(|latest| Self { home: home.to_owned(), database, latest }))
    }

    /// The revision that was the newest when the catalogue was opened.
    pub fn latest(&self) -> &Revision {
        &self.latest
    }

    /// Every revision, oldest first.
    ///
    /// # Errors
    /// If the catalogue cannot be read.
    pub fn revisions(&self) -> Result<Vec<Revision>, Faults> {
        Revision::newest(&self.database, u32::MAX)
    }

    /// A revision by its number or, whatever its number here, by the start of its hash.
    ///
    /// # Errors
    /// If this catalogue does not have it.
    pub fn revision(&self, number: u32, hash: Option<&str>) -> Result<Revision, Faults> {
        Ok(Revision::choose(self.revisions()?, number, hash)?)
    }

    /// All the cards of a revision. Their pictures are read when they are wanted.
    ///
    /// # Errors
    /// If the catalogue cannot be read.
    pub fn cards(&self, revision: &Revision) -> Result<CardSet, Faults> {
        Ok(self.load(revision)?.cards)
    }

    /// Searches a revision just as a [`Finder`] would, but reads only the cards that it lists.
    ///
    /// # Errors
    /// If the query is malformed, or the catalogue cannot be read.
    pub fn search(&self, revision: &Revision, query: &str, listing: Listing) -> Result<Found, Faults> {
        let ask = |index: StoredIndex| {
            let found = search(&index, query, listing, |numbers| self.fetch(&index.ids(numbers)));
            let found = found.and_then(|found| Ok(Found { keywords: self.keywords(revision)?, ..found }));
            index.is_sound().then_some(found)
        };
        if let Some(found) = StoredIndex::open(&self.home, &revision.stamp).and_then(ask) {
            return found;
        }
        let Stored { cards, ids } = self.load(revision)?;
        index::build(
            &self.home,
            &revision.stamp,
            &cards.cards().iter().collect::<Vec<_>>(),
            cards.keywords(),
            &ids,
            &|_| {},
        );
        // Where no index can be written, the search is only slower.
        (StoredIndex::open(&self.home, &revision.stamp).and_then(ask))
            .unwrap_or_else(|| Finder::new(cards).search(query, listing))
    }

    /// One card as it is in a revision, with its history up to then.
    ///
    /// # Errors
    /// If there is no such card, or the catalogue cannot be read.
    pub fn profile(&self, revision: &Revision, name: &str) -> Result<Profile, Faults> {
        // A name that is typed exactly needs no other card.
        let exact = |index: StoredIndex| Some(index.ids(&[card_named(&index, name)?]));
        let alone = match StoredIndex::open(&self.home, &revision.stamp).and_then(exact) {
            Some(ids) => {
                let cards = CardSet::new(self.fetch(&ids)?, Vec::new(), revision.origin());
                Some(Stored { cards: cards.with_keywords(self.keywords(revision)?), ids })
            }
            None => None,
        };
        // Text may refer to other cards' names, traits and keywords, and then needs the whole set to be read.
        let reads_alone =
            |Stored { cards, .. }: &Stored| cards.ids().all(|id| cards.text(id).unread.is_empty());
        let Stored { cards, ids } = alone.filter(reads_alone).map_or_else(|| self.load(revision), Ok)?;
        let mut profile = Profile::of(&cards, name)?;
        let lineage = query_as(
            "WITH RECURSIVE line AS (
                SELECT id, revision, previous FROM card WHERE id = ?
                UNION SELECT card.id, card.revision, card.previous FROM line JOIN card ON card.id = line.previous
            )
            SELECT id, number, imported FROM line JOIN revision ON number = line.revision ORDER BY number",
        );
        let lineage = lineage.bind(ids[profile.id.0 as usize]);
        let lineage: Vec<(u32, u32, String)> = self.database.run(async |to| lineage.fetch_all(to).await)?;
        let versions = self.fetch(&lineage.iter().map(|(id, ..)| *id).collect::<Vec<_>>())?;
        let steps = versions.windows(2).map(|pair| Change::between(&pair[0], &pair[1]).fields);
        profile.history = (lineage.into_iter().zip([Vec::new()].into_iter().chain(steps)))
            .map(|((_, revision, imported), changes)| Version { revision, imported, changes })
            .collect();
        Ok(profile)
    }

    /// A warning, if an imported card file (or, with `pictures`, a picture) has changed since.
    ///
    /// # Errors
    /// If the catalogue cannot be read.
    pub fn staleness(&self, pictures: bool) -> Result<Option<Diagnostic>, Faults> {
        let select =
            "SELECT '[' || coalesce(group_concat(fingerprint), '') || ']' FROM source WHERE is_picture <= ?";
        let files: String =
            self.database.run(async |to| query_scalar(select).bind(pictures).fetch_one(to).await)?;
        let mut changed =
            self.decode::<Vec<Fingerprint>>(&files)?.into_iter().filter(Fingerprint::has_changed);
        Ok(changed.next().map(|first| {
            let files = match changed.count() {
                0 => format!("{} has changed since it was", first.path),
                others => {
                    format!("{} and {} have changed since they were", first.path, count(others, "other file"))
                }
            };
            Diagnostic::warning(format!("{files} imported")).hint(
                "`rout catalog import` brings the catalogue up to date; `--cards` uses files as they are",
            )
        }))
    }

    /// The options that each spreadsheet was last imported with, by its path.
    ///
    /// # Errors
    /// If the catalogue cannot be read.
    pub fn sheet_options(&self) -> Result<HashMap<PathBuf, SheetOptions>, Faults> {
        let select =
            "SELECT '[' || coalesce(group_concat(fingerprint), '') || ']' FROM source WHERE is_picture = 0";
        let files: String = self.database.run(async |to| query_scalar(select).fetch_one(to).await)?;
        let files =
            self.decode::<Vec<Fingerprint>>(&files)?.into_iter().filter(|file| !file.options.is_empty());
        Ok(files.map(|file| (file.path.into(), file.options)).collect())
    }

    fn decode<T: serde::de::DeserializeOwned>(&self, json: &str) -> Result<T, Faults> {
        serde_json::from_str(json).map_err(|cause| self.database.damaged(cause))
    }

    pub(super) fn load(&self, revision: &Revision) -> Result<Stored, Faults> {
        let select =
            query_as("SELECT factions, members FROM revision WHERE number = ?").bind(revision.number);
        let (factions, members): (String, String) =
            self.database.run(async |to| select.fetch_one(to).await)?;
        let (ids, store) =
            (self.decode::<Vec<u32>>(&members)?, self.database.clone() as Arc<dyn PictureStore>);
        let factions = self.decode::<Vec<FactionRecord>>(&factions)?;
        let factions = factions.into_iter().map(|record| record.into_faction(&store)).collect();
        let cards = CardSet::new(self.fetch(&ids)?, factions, revision.origin());
        Ok(Stored { cards: cards.with_keywords(self.keywords(revision)?), ids })
    }

    fn keywords(&self, revision: &Revision) -> Result<Vec<Keyword>, Faults> {
        // A version 1 store lacks the table, until an import adds it. That may happen while this is open.
        let has_table =
            query_scalar("SELECT EXISTS (SELECT 1 FROM sqlite_schema WHERE name = 'keyword_list')");
        if !self.database.run::<bool>(async |to| has_table.fetch_one(to).await)? {
            return Ok(Vec::new());
        }
        let select = query_scalar("SELECT body FROM keyword_list WHERE revision = ?").bind(revision.number);
        let body: Option<String> = self.database.run(async |to| select.fetch_optional(to).await)?;
        let records = self.decode::<Vec<KeywordRecord>>(body.as_deref().unwrap_or("[]"))?;
        Ok(records.into_iter().map(KeywordRecord::into_keyword).collect())
    }

    /// The cards with these ids, in this order.
    fn fetch(&self, ids: &[u32]) -> Result<Vec<Card>, Faults> {
        let (mut cards, store) =
            (Vec::with_capacity(ids.len()), self.database.clone() as Arc<dyn PictureStore>);
        for batch in ids.chunks(FETCH_BATCH) {
            let select = query_scalar(
                "SELECT '[' || coalesce(group_concat(body, ',' ORDER BY wanted.key), '') || ']'
                FROM json_each(?) AS wanted CROSS JOIN card ON card.id = wanted.value",
            );
            let bodies: String =
                self.database.run(async |to| select.bind(json(batch)).fetch_one(to).await)?;
            let records = self.decode::<Vec<CardRecord<'_>>>(&bodies)?;
            cards.extend(records.into_iter().filter_map(|record| record.into_card(&store)));
        }
        if cards.len() == ids.len() { Ok(cards) } else { Err(self.database.damaged("cards are missing")) }
    }
}
