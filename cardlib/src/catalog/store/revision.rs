//! One state of the catalogue.

use super::database::Database;
use crate::card::Origin;
use crate::input::limits::TEXT_CHARS;
use crate::report::{Diagnostic, Faults};

/// How many digits of a hash are shown.
const SHORT_HASH: usize = 6;

/// The catalogue as it was after an import that changed something.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Revision {
    /// Counted from 1 on this machine.
    #[serde(rename = "revision")]
    pub number: u32,
    /// A short hash of its cards, factions and keywords, the same on every machine.
    pub hash: String,
    /// When it was made, as in `2026-03-01T18:30:00Z`.
    pub imported: String,
    /// The files and folders that were imported.
    pub sources: String,
    /// How many cards it has.
    pub cards: u32,
    /// How many of them are new.
    pub added: u32,
    /// How many of them changed.
    pub changed: u32,
    /// How many cards it dropped.
    pub retired: u32,
    /// What the designer says of it. Empty if nothing.
    pub note: String,
    #[serde(skip)]
    pub(super) whole_hash: String,
    #[serde(skip)]
    pub(super) stamp: String,
}

type Row = (u32, String, String, String, String, u32, u32, u32, u32);

impl Revision {
    /// What verdicts and printed sheets call its cards.
    pub fn origin(&self) -> Origin {
        Origin::Revision { number: self.number, hash: self.hash.clone() }
    }

    /// A note as it would be stored.
    ///
    /// # Errors
    /// If it is too long.
    pub fn checked_note(note: &str) -> Result<String, Faults> {
        if note.chars().count() > TEXT_CHARS {
            return Err(Diagnostic::error(format!(
                "the note is longer than the limit of {TEXT_CHARS} characters"
            ))
            .into());
        }
        Ok(note.trim().replace("\r\n", "\n").replace('\0', ""))
    }

    /// The last `most` revisions, oldest first.
    pub(super) fn newest(database: &Database, most: u32) -> Result<Vec<Self>, Faults> {
        let select = sqlx::query_as(
            "SELECT number, hash, stamp, imported, sources, cards, added, changed, retired
            FROM revision ORDER BY number DESC LIMIT ?",
        );
        let rows: Vec<Row> =
            database.run(async |connection| select.bind(most).fetch_all(connection).await)?;
        let mut notes: Vec<(u32, String)> = Vec::new();
        if database.has_table("revision_note")? {
            let select = sqlx::query_as("SELECT revision, text FROM revision_note");
            notes = database.run(async |connection| select.fetch_all(connection).await)?;
        }
        let mut notes = foldhash::HashMap::from_iter(notes);
        let revision =
            |(number, whole_hash, stamp, imported, sources, cards, added, changed, retired): Row| {
                let hash = whole_hash.chars().take(SHORT_HASH).collect();
                let note = notes.remove(&number).unwrap_or_default();
                Self {
                    number,
                    hash,
                    imported,
                    sources,
                    cards,
                    added,
                    changed,
                    retired,
                    note,
                    whole_hash,
                    stamp,
                }
            };
        Ok(rows.into_iter().rev().map(revision).collect())
    }

    pub(super) fn choose(mut all: Vec<Self>, number: u32, hash: Option<&str>) -> Result<Self, Diagnostic> {
        let Some(hash) = hash.map(str::to_lowercase) else {
            let newest = all.len();
            return all.into_iter().find(|revision| revision.number == number).ok_or_else(|| {
                Diagnostic::error(format!("there is no revision {number}: the newest is {newest}"))
                    .hint("`rout catalog history` lists them")
            });
        };
        all.retain(|revision| revision.whole_hash.starts_with(&hash));
        all.into_iter().max_by_key(|revision| (revision.number == number, revision.number)).ok_or_else(|| {
            Diagnostic::error(format!("this catalogue does not have the cards of revision {number} {hash}"))
                .hint("export them where they are, and import that file here with `--replace`")
        })
    }
}
