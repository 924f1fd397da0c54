//! Which cards are in use.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Once, OnceLock, PoisonError};

use cardlib::card::{CardFiles, CardSet, Pin};
use cardlib::catalog::{Catalog, Revision};
use cardlib::report::{Diagnostic, Faults};

use crate::context::Context;
use crate::{builtin, output};

/// Where a path may stand, this names the built-in set.
const STARTER: &str = "starter";

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Choice {
    Files(Vec<PathBuf>),
    Revision(u32, Option<String>),
    /// The stored catalogue or, until there is one, the starter set.
    Latest,
}

/// What has been read so far, since a folder of logs asks for the same cards again and again.
#[derive(Debug)]
pub struct Loaded {
    sets: Mutex<HashMap<Choice, Result<Arc<CardSet>, Faults>>>,
    catalog: OnceLock<Result<Option<Catalog>, Faults>>,
    staleness: Once,
}

impl Default for Loaded {
    fn default() -> Self {
        Self { sets: Mutex::default(), catalog: OnceLock::new(), staleness: Once::new() }
    }
}

/// Reads card files and folders, `starter` or `-`, and shows what was doubtful in them.
pub fn read(paths: &[PathBuf]) -> Result<CardSet, Faults> {
    read_quietly(paths).inspect(|cards| cards.warnings().iter().for_each(output::warn))
}

/// Like [`read`], but leaves the warnings to the caller.
pub fn read_quietly(paths: &[PathBuf]) -> Result<CardSet, Faults> {
    let mut files = CardFiles::default();
    for path in paths {
        match path.to_str() {
            Some(STARTER) => files.add_starter(&builtin::files("data/cards")),
            Some("-") => files.add_stream("standard input", io::stdin().lock()),
            _ => files.add_path(path),
        }
    }
    files.finish()
}

impl Context {
    /// The cards for a command that has no log or deck.
    pub fn cards(&self) -> Result<Arc<CardSet>, Faults> {
        self.cards_for(None, Path::new(""))
    }

    /// The cards for a log or deck in `folder` that may make its own choice.
    pub fn cards_for(&self, pin: Option<&Pin>, folder: &Path) -> Result<Arc<CardSet>, Faults> {
        self.load(self.choice(pin, folder))
    }

    /// The stored catalogue as it was after an import, whatever the options say.
    pub fn cards_at(&self, revision: u32) -> Result<Arc<CardSet>, Faults> {
        self.load(Choice::Revision(revision, None))
    }

    /// The stored catalogue, if anything has been imported. It is opened once, and only when asked for.
    pub fn catalog(&self) -> Result<Option<&Catalog>, Faults> {
        let open = || self.home().map_or(Ok(None), |home| Catalog::open(&home));
        self.loaded.catalog.get_or_init(open).as_ref().map(Option::as_ref).map_err(Faults::clone)
    }

    /// The revision that [`Context::cards`] would load, if it would load one.
    pub fn stored(&self) -> Result<Option<(&Catalog, Revision)>, Faults> {
        self.find(&self.choice(None, Path::new("")), false)
    }

    fn choice(&self, pin: Option<&Pin>, folder: &Path) -> Choice {
        match (self.options.revision, pin) {
            _ if !self.options.cards.is_empty() => Choice::Files(self.options.cards.clone()),
            (Some(number), _) => Choice::Revision(number, None),
            (_, Some(Pin::Cards(path))) if path == STARTER => Choice::Files(vec![path.into()]),
            (_, Some(Pin::Cards(path))) => Choice::Files(vec![folder.join(path.replace('\\', "/"))]),
            (_, Some(Pin::Revision { number, hash })) => Choice::Revision(*number, hash.clone()),
            _ => Choice::Latest,
        }
    }

    /// `pictures` says whether it matters that one has changed since it was imported.
    fn find(&self, choice: &Choice, pictures: bool) -> Result<Option<(&Catalog, Revision)>, Faults> {
        match choice {
            Choice::Files(_) => Ok(None),
            Choice::Revision(number, hash) => {
                let catalog = self.catalog()?.ok_or_else(|| {
                    Diagnostic::error(format!("there is no revision {number}: nothing has been imported"))
                        .hint("import those cards with `rout catalog import`, or name them with `--cards`")
                })?;
                Ok(Some((catalog, catalog.revision(*number, hash.as_deref())?)))
            }
            Choice::Latest => {
                let Some(catalog) = self.catalog()? else { return Ok(None) };
                let stale = catalog.staleness(pictures)?;
                self.loaded.staleness.call_once(|| stale.iter().for_each(output::warn));
                Ok(Some((catalog, catalog.latest().clone())))
            }
        }
    }

    fn load(&self, choice: Choice) -> Result<Arc<CardSet>, Faults> {
        let load = |choice: &Choice| match (self.find(choice, true)?, choice) {
            (Some((catalog, revision)), _) => catalog.cards(&revision),
            (_, Choice::Files(paths)) => read(paths),
            _ => read(&[STARTER.into()]),
        };
        let mut sets = self.loaded.sets.lock().unwrap_or_else(PoisonError::into_inner);
        sets.entry(choice).or_insert_with_key(|choice| load(choice).map(Arc::new)).clone()
    }
}
