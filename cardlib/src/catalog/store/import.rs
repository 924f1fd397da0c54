//! Adding a revision, wholly or not at all.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::checksum::{CheckedId, IndexKey};
use super::database::{Database, ImportLock};
use super::plan::Plan;
use super::record::Stored;
use super::sources::Withdrawn;
use super::{Catalog, Revision, index};
use crate::card::CardSet;
use crate::catalog::Diff;
use crate::input::key;
use crate::input::limits::CARDS;
use crate::report::{Diagnostic, Faults};

/// How to import. By default, cards are added and updated by name.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Import {
    /// Also retire the cards that are not imported.
    pub replace: bool,
    /// Only work out what would change, and write nothing.
    pub dry_run: bool,
    /// Also retire the cards that these files held at their last import, and that no imported file holds now.
    pub follow: bool,
}

/// How far an import has got.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// Another import must end first.
    Waiting,
    /// Cards are being stored and indexed.
    Storing {
        /// Cards done so far.
        done: usize,
        /// Cards in all.
        total: usize,
    },
}

/// What an import did.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Imported {
    /// The catalogue's newest revision afterwards. It is a new one if anything changed.
    pub revision: Option<Revision>,
    /// What changed or, in a dry run, would have.
    pub diff: Diff,
}

impl Import {
    /// Imports cards into the catalogue in `home`, which is made if there is none.
    ///
    /// # Errors
    /// If the catalogue cannot be read or written. It is then as it was.
    pub fn run(
        self,
        cards: &CardSet,
        home: &Path,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<Imported, Faults> {
        self.apply(cards, None, home, progress)
    }

    /// Makes a new revision with just the cards of an earlier one. The catalogue keeps its source files, and takes
    /// those of `rewritten`, which were changed to match, as imported.
    ///
    /// # Errors
    /// As for [`Import::run`].
    pub fn restore(earlier: &CardSet, rewritten: &[CardSet], home: &Path) -> Result<Imported, Faults> {
        Self { replace: true, ..Self::default() }.apply(earlier, Some(rewritten), home, &|_| {})
    }

    fn plan<'a>(
        self,
        catalog: Option<&Catalog>,
        old: Option<&'a Stored>,
        cards: &'a CardSet,
    ) -> Result<Plan<'a>, Faults> {
        let paths = Vec::from_iter(cards.provenance.files.iter().map(|file| file.path.clone()));
        let withdrawn = catalog.filter(|_| self.follow).map(|catalog| catalog.withdrawn(&paths));
        let Withdrawn { names, are_only_sources } = withdrawn.transpose()?.unwrap_or_default();
        // Files that gave the whole set also say which keywords and factions' looks are gone.
        let gave_all = |old: &Stored| old.cards.cards().iter().all(|card| names.contains(&key(&card.name)));
        Plan::new(old, cards, self.replace || are_only_sources && old.is_some_and(gave_all), &names)
    }

    fn apply(
        self,
        cards: &CardSet,
        rewritten: Option<&[CardSet]>,
        home: &Path,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<Imported, Faults> {
        if self.dry_run {
            let catalog = Catalog::open(home)?;
            let old = catalog.as_ref().map(|catalog| catalog.load(&catalog.latest)).transpose()?;
            let diff = self.plan(catalog.as_ref(), old.as_ref(), cards)?.diff;
            return Ok(Imported { revision: catalog.map(|catalog| catalog.latest), diff });
        }
        let lock = ImportLock::take(home, || progress(Progress::Waiting))?;
        let database = Arc::new(Database::for_writing(home, &lock)?);
        // On any failure from here on, closing the database rolls this back.
        database.execute("BEGIN IMMEDIATE")?;
        let catalog = Catalog::of(home, database.clone())?;
        let old = catalog.as_ref().map(|catalog| catalog.load(&catalog.latest)).transpose()?;
        let mut plan = self.plan(catalog.as_ref(), old.as_ref(), cards)?;
        database.link_retired(&mut plan, old.as_ref().map_or(&[], |old| &old.ids))?;
        if plan.members.len() > CARDS {
            let fault = Diagnostic::error(format!("the catalogue would pass the limit of {CARDS} cards"));
            return Err(fault.hint("import with `--replace`, or into another `--home`").into());
        }
        if self.replace && rewritten.is_none() {
            database.execute("DELETE FROM source; DELETE FROM source_cards")?;
        }
        rewritten
            .unwrap_or(std::slice::from_ref(cards))
            .iter()
            .try_for_each(|set| database.note_card_files(set))?;
        database.note_sources(&plan.pictures.files, true)?;
        let before = catalog.as_ref().map(|catalog| &*catalog.latest.stamp);
        if plan.diff.is_empty() {
            database.execute("COMMIT")?;
        } else {
            let stored = store(&database, &plan, &cards.origin().to_string(), home, progress);
            // A search that began a moment ago may still want the index of the revision before.
            index::prune(home, &[before, stored.as_deref().ok()]);
            stored?;
        }
        Ok(Imported { revision: Revision::newest(&database, 1)?.pop(), diff: plan.diff })
    }
}

/// Writes the rows and the index side by side, and commits. Gives the new revision's stamp.
fn store(
    database: &Database,
    plan: &Plan<'_>,
    sources: &str,
    home: &Path,
    progress: &(dyn Fn(Progress) + Sync),
) -> Result<String, Faults> {
    let (hashes, hash) = plan.hashes();
    let (next, steps) = (database.next(plan, hash)?, AtomicUsize::new(0));
    let advance = |more: usize| {
        let done = (steps.fetch_add(more, Ordering::Relaxed) + more) / 2;
        progress(Progress::Storing { done, total: plan.members.len() });
    };
    let cards: Vec<_> = plan.members.iter().map(|member| member.card).collect();
    let (key, ids) =
        (IndexKey::new(&next.stamp, &next.hash, &plan.keywords), CheckedId::all(&next.ids, &hashes));
    thread::scope(|scope| {
        // If the index cannot be built now, the next search tries again.
        let _ = thread::Builder::new()
            .spawn_scoped(scope, || index::build(home, &key, &cards, &plan.keywords, &ids, &advance));
        database.add_revision(plan, &next, sources, &advance)
    })?;
    database.execute("COMMIT")?;
    Ok(next.stamp)
}
