//! One state of the catalogue.

use super::database::Database;
use crate::card::Origin;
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

    /// The last `most` revisions, oldest first.
    pub(super) fn newest(database: &Database, most: u32) -> Result<Vec<Self>, Faults> {
        let select = sqlx::query_as(
            "SELECT number, hash, stamp, imported, sources, cards, added, changed, retired
            FROM revision ORDER BY number DESC LIMIT ?",
        );
        let rows: Vec<Row> =
            database.run(async |connection| select.bind(most).fetch_all(connection).await)?;
        let revision =
            |(number, whole_hash, stamp, imported, sources, cards, added, changed, retired): Row| {
                let hash = whole_hash.chars().take(SHORT_HASH).collect();
                Self { number, hash, imported, sources, cards, added, changed, retired, whole_hash, stamp }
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
