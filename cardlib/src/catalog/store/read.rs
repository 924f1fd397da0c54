//! Reading revisions from the database, and checking them against their hashes.

use std::sync::Arc;

use foldhash::HashMap;
use sqlx::{query_as, query_scalar};

use super::checksum::{RecordHash, record_hash, revision_hash};
use super::database::Database;
use super::record::{CardRecord, FactionRecord, KeywordRecord, Stored, json};
use super::revision::Revision;
use crate::card::asset::PictureStore;
use crate::card::{Card, CardSet, Faction, Keyword};
use crate::report::Faults;

/// How many cards one statement fetches. They come as a single row, since sqlx sends each row between
/// threads.
const FETCH_BATCH: usize = 2_000;

impl Database {
    pub fn decode<'a, T: serde::Deserialize<'a>>(&self, json: &'a str) -> Result<T, Faults> {
        serde_json::from_str(json).map_err(|cause| self.damaged(cause))
    }

    /// All the cards of a revision, if they still have its hash.
    pub fn load(self: &Arc<Self>, revision: &Revision) -> Result<Stored, Faults> {
        let ((factions, ids), keywords) = (self.contents(revision)?, self.keywords(revision)?);
        let (cards, hashes) = self.fetch(&ids)?;
        if revision_hash(&hashes, &factions, &keywords) != revision.whole_hash {
            return Err(self.changed(revision));
        }
        let store = self.clone() as Arc<dyn PictureStore>;
        let factions = factions.into_iter().map(|record| record.into_faction(&store)).collect();
        let cards = CardSet::new(cards, factions, revision.origin()).with_keywords(keywords);
        Ok(Stored { cards, ids, hashes })
    }

    pub fn changed(&self, revision: &Revision) -> Faults {
        self.damaged(format!("revision {} is not as it was imported", revision.number))
    }

    /// A revision's factions, and the ids of its cards.
    fn contents(&self, revision: &Revision) -> Result<(Vec<FactionRecord>, Vec<u32>), Faults> {
        let select =
            query_as("SELECT factions, members FROM revision WHERE number = ?").bind(revision.number);
        let (factions, members): (String, String) = self.run(async |to| select.fetch_one(to).await)?;
        Ok((self.decode(&factions)?, self.decode(&members)?))
    }

    /// A revision's factions, unchecked, and the JSON that they were read from.
    pub fn factions(self: &Arc<Self>, revision: &Revision) -> Result<(Vec<Faction>, String), Faults> {
        let select = query_scalar("SELECT factions FROM revision WHERE number = ?").bind(revision.number);
        let (body, store): (String, _) =
            (self.run(async |to| select.fetch_one(to).await)?, self.clone() as Arc<dyn PictureStore>);
        let records = self.decode::<Vec<FactionRecord>>(&body)?;
        Ok((records.into_iter().map(|record| record.into_faction(&store)).collect(), body))
    }

    /// A revision's keywords, unchecked.
    pub fn keywords(&self, revision: &Revision) -> Result<Vec<Keyword>, Faults> {
        if !self.has_table("keyword_list")? {
            return Ok(Vec::new());
        }
        let select = query_scalar("SELECT body FROM keyword_list WHERE revision = ?").bind(revision.number);
        let body: Option<String> = self.run(async |to| select.fetch_optional(to).await)?;
        let records = self.decode::<Vec<KeywordRecord>>(body.as_deref().unwrap_or("[]"))?;
        Ok(records.into_iter().map(KeywordRecord::into_keyword).collect())
    }

    /// The cards with these ids, in this order, and their records' hashes for the caller to check.
    pub fn fetch(self: &Arc<Self>, ids: &[u32]) -> Result<(Vec<Card>, Vec<RecordHash>), Faults> {
        let (mut cards, mut hashes) = (Vec::with_capacity(ids.len()), Vec::with_capacity(ids.len()));
        let store = self.clone() as Arc<dyn PictureStore>;
        for batch in ids.chunks(FETCH_BATCH) {
            // A record's JSON holds no line break.
            let select = query_scalar(
                "SELECT coalesce(group_concat(body, char(10) ORDER BY wanted.key), '')
                FROM json_each(?) AS wanted CROSS JOIN card ON card.id = wanted.value",
            );
            let bodies: String = self.run(async |to| select.bind(json(batch)).fetch_one(to).await)?;
            for body in bodies.lines() {
                cards.extend(self.decode::<CardRecord<'_>>(body)?.into_card(&store));
                hashes.push(record_hash(body));
            }
        }
        let is_whole = cards.len() == ids.len() && hashes.len() == ids.len();
        if is_whole { Ok((cards, hashes)) } else { Err(self.damaged("cards are missing")) }
    }

    /// Whether cards are stored whose revision is not, as when damage hides the newest one.
    pub fn has_lost_revision(&self) -> Result<bool, Faults> {
        let select = query_scalar(
            "SELECT coalesce((SELECT revision FROM card ORDER BY id DESC LIMIT 1), 0)
                > (SELECT coalesce(max(number), 0) FROM revision)",
        );
        self.run(async |to| select.fetch_one(to).await)
    }
}

/// Checks revisions one after another, and reads only once each card and picture that they share.
pub(super) struct RevisionChecker<'a> {
    database: &'a Arc<Database>,
    /// By id. `None` is a card whose picture is damaged.
    cards: HashMap<u32, Option<RecordHash>>,
    /// Whether each picture is sound, by its digest. `None` if pictures are not checked.
    pictures: Option<HashMap<String, bool>>,
}

impl<'a> RevisionChecker<'a> {
    pub fn new(database: &'a Arc<Database>, checks_pictures: bool) -> Self {
        Self { database, cards: HashMap::default(), pictures: checks_pictures.then(HashMap::default) }
    }

    /// Whether a revision can be read, and is as it was imported.
    pub fn is_sound(&mut self, revision: &Revision) -> bool {
        self.hash_of(revision).is_some_and(|hash| hash == revision.whole_hash)
    }

    fn hash_of(&mut self, revision: &Revision) -> Option<String> {
        let (factions, ids) = self.database.contents(revision).ok()?;
        let unread: Vec<_> = ids.iter().copied().filter(|id| !self.cards.contains_key(id)).collect();
        for batch in unread.chunks(FETCH_BATCH) {
            let (cards, hashes) = self.database.fetch(batch).ok()?;
            for ((&id, card), hash) in batch.iter().zip(cards).zip(hashes) {
                let art = card.art.map(|art| art.digest()).transpose().ok()?;
                let is_sound = art.is_none_or(|digest| self.has_picture(&digest));
                self.cards.insert(id, is_sound.then_some(hash));
            }
        }
        let hashes: Vec<_> = ids.iter().map(|id| self.cards[id]).collect::<Option<_>>()?;
        let has_symbols =
            factions.iter().filter_map(FactionRecord::symbol).all(|digest| self.has_picture(digest));
        let keywords = self.database.keywords(revision).ok()?;
        has_symbols.then(|| revision_hash(&hashes, &factions, &keywords))
    }

    fn has_picture(&mut self, digest: &str) -> bool {
        let Some(pictures) = &mut self.pictures else { return true };
        *pictures.entry(digest.into()).or_insert_with(|| self.database.picture(digest).is_ok())
    }
}
