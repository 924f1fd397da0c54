//! Reading the catalogue: its revisions, their cards, and searches of them.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sqlx::{query, query_as};

use super::checksum::{CheckedId, IndexKey};
use super::database::{Database, ImportLock, RECOVERY};
use super::excerpt::{NameTable, Wanted};
use super::index::{self, StoredIndex};
use super::read::RevisionChecker;
use super::record::Stored;
use super::revision::Revision;
use super::sources::{SourceFile, Withdrawn};
use crate::card::file::Fingerprint;
use crate::card::{Card, CardSet, Keyword, SheetOptions};
use crate::catalog::search::{card_named, search};
use crate::catalog::{Change, Finder, Found, Listing, Profile, Version};
use crate::report::words::{count, list};
use crate::report::{Diagnostic, Faults};

/// A revision of no more cards than this is always read whole, and an excerpt holds no more.
const EXCERPT_CARDS: usize = 1_000;

/// A stored catalogue that has at least one revision. The cards that it gives are checked against the hash
/// that they were imported with.
#[derive(Debug)]
pub struct Catalog {
    home: PathBuf,
    database: Arc<Database>,
    pub(super) latest: Revision,
    /// Whether damage has hidden a revision newer than `latest`.
    has_lost_revision: bool,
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
        let has_lost_revision = database.has_lost_revision()?;
        match Revision::newest(&database, 1)?.pop() {
            None if has_lost_revision => Err(database.damaged("its revisions are missing")),
            latest => {
                Ok(latest.map(|latest| Self { home: home.to_owned(), database, latest, has_lost_revision }))
            }
        }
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
        let Stored { cards, ids, .. } = self.load(revision)?;
        self.with_revisions(cards, ids, revision)
    }

    /// Those cards of a large revision that these deck lists or logs name in full, with all that their text
    /// depends on. It is much quicker than [`Catalog::cards`], but cannot serve for a name that is misspelt or cut
    /// short, nor for advice on other cards. There is none where it would save little.
    ///
    /// # Errors
    /// If the catalogue cannot be read.
    pub fn excerpt(&self, revision: &Revision, texts: &[&str]) -> Result<Option<CardSet>, Faults> {
        if revision.cards as usize <= EXCERPT_CARDS || self.check_latest(revision).is_err() {
            return Ok(None);
        }
        let ((factions, faction_records), keywords) =
            (self.database.factions(revision)?, self.database.keywords(revision)?);
        let digest =
            IndexKey::new(&revision.stamp, &revision.whole_hash, &keywords).digest + &faction_records;
        let table = self.name_table(revision, &digest)?;
        let (mut held, mut wanted) = (BTreeMap::new(), table.named_in(texts));
        while !wanted.is_empty() {
            if held.len() + wanted.len() > EXCERPT_CARDS {
                return Ok(None);
            }
            let cards = self.fetch(&Vec::from_iter(wanted.values().copied()), revision)?;
            let named: Wanted = table.named_by(cards.iter());
            held.extend(wanted.into_iter().zip(cards).map(|((place, id), card)| (place, (card, id.id()))));
            wanted = named.into_iter().filter(|(place, _)| !held.contains_key(place)).collect();
        }
        let (cards, ids) = held.into_values().unzip();
        let cards = CardSet::new(cards, factions, revision.origin()).with_keywords(keywords);
        self.with_revisions(cards, ids, revision).map(Some)
    }

    /// A table that opens vouches for the factions and keywords in `digest`, since it is made only from a revision
    /// that has been checked whole.
    fn name_table(&self, revision: &Revision, digest: &str) -> Result<NameTable, Faults> {
        let folder = index::folder(&self.home, &revision.stamp);
        if let Some(table) = NameTable::open(&folder, digest) {
            return Ok(table);
        }
        let Stored { cards, ids, hashes } = self.load(revision)?;
        let table = NameTable::of(&cards, &CheckedId::all(&ids, &hashes));
        // Where it cannot be saved, the next command is only slower.
        let _ = table.save(&folder, digest);
        Ok(table)
    }

    /// Notes the revision in which each card last changed. `ids` are those of the stored cards.
    fn with_revisions(
        &self,
        mut cards: CardSet,
        ids: Vec<u32>,
        revision: &Revision,
    ) -> Result<CardSet, Faults> {
        // Each revision gives the next ids to the cards that it adds or changes.
        let revisions = self.revisions()?;
        let last_ids = revisions.iter().scan(0_u32, |last, revision| {
            *last = last.saturating_add(revision.added).saturating_add(revision.changed);
            Some(*last)
        });
        let last_ids: Vec<_> = last_ids.collect();
        let brought =
            |id: u32| revisions.get(last_ids.partition_point(|&last| last < id)).unwrap_or(revision).number;
        cards.provenance.revisions = ids.into_iter().map(brought).collect();
        Ok(cards)
    }

    /// Searches a revision just as a [`Finder`] would, but reads only the cards that it lists.
    ///
    /// # Errors
    /// If the query is malformed, or the catalogue cannot be read.
    pub fn search(&self, revision: &Revision, query: &str, listing: Listing) -> Result<Found, Faults> {
        let ask = |(index, keywords): (StoredIndex, Vec<Keyword>)| {
            let found = search(&index, query, listing, |numbers| self.fetch(&index.ids(numbers), revision));
            index.is_sound().then(|| Ok(Found { keywords, ..found? }))
        };
        if let Some(found) = self.index(revision).and_then(ask) {
            return found;
        }
        let Stored { cards, ids, hashes } = self.load(revision)?;
        let key = IndexKey::new(&revision.stamp, &revision.whole_hash, cards.keywords());
        let (all, ids) = (Vec::from_iter(cards.cards()), CheckedId::all(&ids, &hashes));
        index::build(&self.home, &key, &all, cards.keywords(), &ids, &|_| {});
        // Where no index can be written, the search is only slower.
        self.index(revision).and_then(ask).unwrap_or_else(|| Finder::new(cards).search(query, listing))
    }

    /// One card as it is in a revision, with its history up to then.
    ///
    /// # Errors
    /// If there is no such card, or the catalogue cannot be read.
    pub fn profile(&self, revision: &Revision, name: &str) -> Result<Profile, Faults> {
        // A name that is typed exactly needs no other card.
        let exact = |(index, keywords): (StoredIndex, Vec<Keyword>)| {
            let id = index.ids(&[card_named(&index, name)?]);
            let cards = CardSet::new(self.fetch(&id, revision).ok()?, Vec::new(), revision.origin());
            Some((cards.with_keywords(keywords), vec![id[0].id()]))
        };
        // Text may refer to other cards' names, traits and keywords, and then needs the whole set to be read.
        let reads_alone = |(cards, _): &(CardSet, _)| cards.ids().all(|id| cards.text(id).unread.is_empty());
        let (cards, ids) = match self.index(revision).and_then(exact).filter(reads_alone) {
            Some(alone) => alone,
            None => self.load(revision).map(|stored| (stored.cards, stored.ids))?,
        };
        let mut profile = Profile::of(&cards, name)?;
        let id = ids[profile.id.0 as usize];
        self.add_history(&mut profile, id)?;
        Ok(profile)
    }

    /// Adds the versions that led to the stored card `id`. Those of damaged revisions are left out.
    fn add_history(&self, profile: &mut Profile, id: u32) -> Result<(), Faults> {
        let lineage = query_as(
            "WITH RECURSIVE line AS (
                SELECT id, revision, previous FROM card WHERE id = ?
                UNION SELECT card.id, card.revision, card.previous FROM line JOIN card ON card.id = line.previous
            )
            SELECT id, number, imported FROM line JOIN revision ON number = line.revision ORDER BY number",
        );
        let mut lineage: Vec<(u32, u32, String)> =
            self.database.run(async |to| lineage.bind(id).fetch_all(to).await)?;
        let (revisions, mut checker) = (self.revisions()?, RevisionChecker::new(&self.database, false));
        lineage.retain(|&(version, number, _)| {
            let is_sound = version == id
                || revisions.iter().any(|revision| revision.number == number && checker.is_sound(revision));
            let warning = format!("revision {number} is damaged, so this card's history leaves it out");
            profile.notes.extend((!is_sound).then(|| Diagnostic::warning(warning)));
            is_sound
        });
        let (versions, _) = self.database.fetch(&Vec::from_iter(lineage.iter().map(|(id, ..)| *id)))?;
        let steps = versions.windows(2).map(|pair| Change::between(&pair[0], &pair[1]).fields);
        profile.history = (lineage.into_iter().zip([Vec::new()].into_iter().chain(steps)))
            .map(|((_, revision, imported), changes)| Version { revision, imported, changes })
            .collect();
        Ok(())
    }

    /// A warning, if an imported card file (or, with `pictures`, a picture) has changed since.
    ///
    /// # Errors
    /// If the catalogue cannot be read.
    pub fn staleness(&self, pictures: bool) -> Result<Option<Diagnostic>, Faults> {
        let mut changed = self.sources(pictures)?.into_iter().filter(Fingerprint::has_changed);
        Ok(changed.next().map(|first| {
            let first = dunce::simplified(Path::new(&first.path)).display();
            let files = match changed.count() {
                0 => format!("{first} has changed since it was"),
                others => format!("{first} and {} have changed since they were", count(others, "other file")),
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
        let files = self.sources(false)?.into_iter().filter(|file| !file.options.is_empty());
        Ok(files.map(|file| (file.path.into(), file.options)).collect())
    }

    /// The catalogue's own files, and the card files and pictures that it was imported from.
    ///
    /// # Errors
    /// If the catalogue cannot be read.
    pub fn files(&self) -> Result<Vec<PathBuf>, Faults> {
        let sources = self.sources(true)?.into_iter().map(|file| file.path.into());
        Ok(Database::files(&self.home).into_iter().chain(sources).collect())
    }

    /// Reads every revision with its pictures. It gives the numbers of those that are not as they were
    /// imported and, if there are any, a warning that says how to recover.
    ///
    /// # Errors
    /// If not even the list of revisions can be read.
    pub fn damage(&self) -> Result<(Vec<u32>, Option<Diagnostic>), Faults> {
        let mut checker = RevisionChecker::new(&self.database, true);
        let (mut sound, mut damaged) = (Vec::new(), Vec::new());
        for revision in self.revisions()? {
            let is_sound = self.check_latest(&revision).is_ok() && checker.is_sound(&revision);
            if is_sound { &mut sound } else { &mut damaged }.push(revision.number);
        }
        let revisions = |numbers: &[u32]| match numbers {
            [only] => format!("revision {only} is"),
            _ => format!("revisions {} are", list(numbers, "and")),
        };
        let save = sound.last().map_or("no revision is sound".into(), |last| {
            format!(
                "{} sound: `rout catalog export --revision {last} -o saved.toml` saves the last",
                revisions(&sound)
            )
        });
        let warning =
            Diagnostic::warning(format!("{} damaged", revisions(&damaged))).hint(save).hint(RECOVERY);
        let warning = (!damaged.is_empty()).then_some(warning);
        Ok((damaged, warning))
    }

    /// The card files that it was imported from, the latest first, and then the pictures.
    ///
    /// # Errors
    /// If the catalogue cannot be read.
    pub fn source_files(&self) -> Result<Vec<SourceFile>, Faults> {
        self.database.source_files()
    }

    /// Stops counting a card file among those that it was imported from. Its cards stay.
    ///
    /// # Errors
    /// If the catalogue cannot be written.
    pub fn forget_source(&self, file: &Path) -> Result<(), Faults> {
        let lock = ImportLock::take(&self.home, || {})?;
        let path = file.canonicalize().unwrap_or_else(|_| file.into());
        Database::for_writing(&self.home, &lock)?.forget_source(&path.to_string_lossy())
    }

    /// Replaces a revision's note. An empty one takes it away.
    ///
    /// # Errors
    /// If the note is too long, or the catalogue cannot be written.
    pub fn set_note(&self, revision: &Revision, note: &str) -> Result<(), Faults> {
        let note = Revision::checked_note(note)?;
        let lock = ImportLock::take(&self.home, || {})?;
        let insert =
            query("INSERT OR REPLACE INTO revision_note VALUES (?, ?)").bind(revision.number).bind(note);
        Database::for_writing(&self.home, &lock)?.run(async |to| insert.execute(to).await.map(drop))
    }

    /// The files whose change means that the catalogue in `home` may have changed.
    pub fn store_files(home: &Path) -> Vec<PathBuf> {
        Database::files(home)[..2].into()
    }

    fn sources(&self, pictures: bool) -> Result<Vec<Fingerprint>, Faults> {
        let pictures = if pictures { self.database.fingerprints(true)? } else { Vec::new() };
        Ok([self.database.fingerprints(false)?, pictures].concat())
    }

    pub(super) fn withdrawn(&self, paths: &[String]) -> Result<Withdrawn, Faults> {
        self.database.withdrawn(paths)
    }

    pub(super) fn load(&self, revision: &Revision) -> Result<Stored, Faults> {
        let stored = self.check_latest(revision).and_then(|()| self.database.load(revision));
        stored.map_err(|faults| self.with_sound_revisions(faults))
    }

    fn check_latest(&self, revision: &Revision) -> Result<(), Faults> {
        let is_in_doubt = self.has_lost_revision && revision.number == self.latest.number;
        if is_in_doubt { Err(self.database.damaged("its newest revision is missing")) } else { Ok(()) }
    }

    /// Adds to a failed read which revisions can still be had.
    fn with_sound_revisions(&self, faults: Faults) -> Faults {
        let Ok((_, Some(damage))) = self.damage() else { return faults };
        faults.into_iter().map(|fault| damage.hints().iter().take(1).fold(fault, Diagnostic::hint)).collect()
    }

    /// A revision's search index, if it has a sound one, and the keywords that it vouches for.
    fn index(&self, revision: &Revision) -> Option<(StoredIndex, Vec<Keyword>)> {
        self.check_latest(revision).ok()?;
        let keywords = self.database.keywords(revision).ok()?;
        let key = IndexKey::new(&revision.stamp, &revision.whole_hash, &keywords);
        Some((StoredIndex::open(&self.home, &key)?, keywords))
    }

    /// The cards that a revision's index names, in this order.
    fn fetch(&self, wanted: &[CheckedId], revision: &Revision) -> Result<Vec<Card>, Faults> {
        let ids: Vec<_> = wanted.iter().map(|wanted| wanted.id()).collect();
        let fetched = self.database.fetch(&ids).and_then(|(cards, hashes)| {
            if CheckedId::all(&ids, &hashes) == wanted {
                Ok(cards)
            } else {
                Err(self.database.changed(revision))
            }
        });
        fetched.map_err(|faults| self.with_sound_revisions(faults))
    }
}
