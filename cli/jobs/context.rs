//! What a job runs in: the options, the files that it may reach, and the choice of cards.

use std::cell::Cell;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Once, OnceLock, PoisonError};

use cardlib::cache::Cache;
use cardlib::card::{CardFiles, CardSet, Origin, Pin};
use cardlib::catalog::{Catalog, Imported, Profile, Revision};
use cardlib::house::House;
use cardlib::report::{Diagnostic, Faults};

use super::cards::{LoadedSet, STARTER_SET, SetSource, read_cards, with_sheet_options};
use super::folder::ServedFolder;
use super::house;

use crate::options::Options;

/// How many sets the server keeps, beside its own.
const SERVED_SETS: usize = 8;

/// Who asks for the jobs.
#[derive(Debug, Clone)]
pub enum Front {
    /// A command. It may name any file, and `warn` shows it the warnings about a set when that is first read.
    Terminal { warn: fn(&Diagnostic) },
    /// The web server. It may name only files in this folder, and sends a set's warnings with each reply.
    Server(ServedFolder),
}

/// It is shared between threads, and reads each set of cards once.
#[derive(Debug)]
pub struct Context {
    pub options: Options,
    pub(super) front: Front,
    house: OnceLock<Result<House, Faults>>,
    catalog: OnceLock<Result<Option<Catalog>, Faults>>,
    default_set: OnceLock<Result<Arc<LoadedSet>, Faults>>,
    sets: Cache<SetSource, Result<Arc<LoadedSet>, Faults>>,
    stored_warnings: Once,
    /// Whether to say of every spreadsheet which column became which field.
    reports_columns: bool,
    /// The decks, card files, templates and pictures that a command has read.
    inputs: Mutex<HashSet<PathBuf>>,
}

impl Context {
    pub fn new(options: Options, front: Front) -> Self {
        let sets = match front {
            Front::Terminal { .. } => Cache::default(),
            Front::Server(_) => Cache::limited(SERVED_SETS, |_| 1),
        };
        let (house, catalog, default_set, inputs) = Default::default();
        Self {
            options,
            front,
            house,
            catalog,
            default_set,
            sets,
            stored_warnings: Once::new(),
            reports_columns: false,
            inputs,
        }
    }

    /// A context with the same options that has read nothing yet.
    pub fn reopened(&self) -> Self {
        Self::new(self.options.clone(), self.front.clone())
    }

    /// A context that says of every spreadsheet that it reads which column became which field.
    pub fn reporting_columns(&self) -> Self {
        Self { reports_columns: true, ..self.reopened() }
    }

    pub fn house(&self) -> Result<House, Faults> {
        let read = |path: &PathBuf| House::read(&house::source(path)?);
        self.house.get_or_init(|| self.options.house.as_ref().map_or(Ok(House::default()), read)).clone()
    }

    /// The cards that `--cards`, `--revision` or the house rules' lock choose. They win over a deck's or log's own
    /// choice.
    fn chosen_source(&self) -> Result<Option<SetSource>, Faults> {
        let file = self.options.house.as_deref().unwrap_or(Path::new(""));
        Ok(match (&self.options.cards[..], self.options.revision) {
            ([_, ..], _) => Some(SetSource::Files(self.options.cards.clone())),
            ([], Some(number)) => Some(SetSource::Revision(number, None)),
            ([], None) => self.house()?.pool().and_then(|pool| SetSource::pinned(pool, file)),
        })
    }

    /// Whether a deck's or log's own choice of cards is overruled.
    pub fn chooses_cards(&self) -> bool {
        !matches!(self.chosen_source(), Ok(None))
    }

    /// The stored catalogue, if anything has been imported. It is opened once, and only when asked for.
    pub fn catalog(&self) -> Result<Option<&Catalog>, Faults> {
        let open = || self.options.home().map_or(Ok(None), |home| Catalog::open(&home));
        self.catalog.get_or_init(open).as_ref().map(Option::as_ref).map_err(Faults::clone)
    }

    /// The set for a job that has no log or deck.
    pub fn default_set(&self) -> Result<Arc<LoadedSet>, Faults> {
        self.default_set.get_or_init(|| self.load(&self.default_source(true)?)).clone()
    }

    /// The cards of [`Context::default_set`].
    pub fn cards(&self) -> Result<Arc<CardSet>, Faults> {
        Ok(self.default_set()?.cards.clone())
    }

    /// The set for the log or deck `beside`, whose own choice is `pin`.
    pub fn set_for(&self, pin: Option<&Pin>, beside: &Path) -> Result<Arc<LoadedSet>, Faults> {
        self.pinned_source(pin, beside)?.map_or_else(|| self.default_set(), |source| self.load(&source))
    }

    /// A part of [`Context::set_for`] that holds the cards named in `texts`, if that is a large stored revision and
    /// this is a command. The server keeps whole sets. Faults are left for the whole set to report.
    pub(super) fn excerpt_for(
        &self,
        pin: Option<&Pin>,
        beside: &Path,
        texts: &[&str],
    ) -> Option<Arc<LoadedSet>> {
        let Front::Terminal { .. } = self.front else { return None };
        let source =
            self.pinned_source(pin, beside).ok()?.map_or_else(|| self.default_source(true), Ok).ok()?;
        let SetSource::Revision(number, hash) = &source else { return None };
        let (catalog, revision) = self.revision(*number, hash.as_deref()).ok()?;
        // The house rules name cards too.
        let house = Vec::from_iter(self.house().ok()?.changes().iter().map(ToString::to_string)).join("\n");
        let cards = catalog.excerpt(&revision, &[texts, &[&house]].concat()).ok()??;
        LoadedSet::new(source, false, || Ok(cards)).ok()
    }

    /// The stored catalogue as it was after an import, whatever the options say.
    pub fn cards_at(&self, revision: u32) -> Result<Arc<CardSet>, Faults> {
        Ok(self.set_at(revision)?.cards.clone())
    }

    /// The set of [`Context::cards_at`].
    pub fn set_at(&self, revision: u32) -> Result<Arc<LoadedSet>, Faults> {
        self.load(&SetSource::Revision(revision, None))
    }

    /// The cards in these files and folders, `starter` or `-`, whatever the options say.
    pub fn cards_in(&self, paths: &[PathBuf]) -> Result<Arc<CardSet>, Faults> {
        Ok(self.load(&SetSource::Files(paths.to_vec()))?.cards.clone())
    }

    /// The revision that [`Context::cards`] would load, if it would load one.
    pub fn stored(&self) -> Result<Option<(&Catalog, Revision)>, Faults> {
        match self.default_source(false)? {
            SetSource::Revision(number, hash) => self.revision(number, hash.as_deref()).map(Some),
            _ => Ok(None),
        }
    }

    /// One card of the set that `pin` chooses, with its history if that set is a revision.
    pub fn profile(&self, pin: Option<&Pin>, name: &str) -> Result<(Profile, Origin), Faults> {
        match self.pinned_source(pin, Path::new(""))?.map_or_else(|| self.default_source(false), Ok)? {
            SetSource::Revision(number, hash) => {
                let (catalog, revision) = self.revision(number, hash.as_deref())?;
                Ok((catalog.profile(&revision, name)?, revision.origin()))
            }
            source => {
                let set = self.load(&source)?;
                Ok((Profile::of(&set.cards, name)?, set.cards.origin().clone()))
            }
        }
    }

    /// Replaces the note of a revision.
    pub fn set_note(&self, number: u32, note: &str) -> Result<(), Faults> {
        let (catalog, revision) = self.revision(number, None)?;
        catalog.set_note(&revision, note)
    }

    /// Gives a note to the revision that an import has just made, if it made one.
    pub fn note_import(&self, imported: &Imported, note: &str) -> Result<(), Faults> {
        let made =
            imported.revision.as_ref().filter(|_| !imported.diff.is_empty() && !note.trim().is_empty());
        made.map_or(Ok(()), |revision| self.reopened().set_note(revision.number, note))
    }

    /// A warning, if the newest revision is in use and a file has changed since it was imported.
    /// `pictures` says whether a changed picture counts.
    pub fn staleness(&self, pictures: bool) -> Result<Option<Diagnostic>, Faults> {
        if self.chooses_cards() {
            return Ok(None);
        }
        self.catalog()?.map_or(Ok(None), |catalog| catalog.staleness(pictures))
    }

    /// Drops the sets whose files have changed, other than the default one, and says whether there were any.
    pub fn drop_changed_sets(&self) -> bool {
        let (default, has_dropped) = (self.default_set().ok(), Cell::new(false));
        self.sets.retain(|set| {
            let is_default = |set| default.as_ref().is_some_and(|default| Arc::ptr_eq(default, set));
            let is_current = set.as_ref().is_ok_and(|set| is_default(set) || !set.has_changed());
            has_dropped.set(has_dropped.get() || !is_current);
            is_current
        });
        has_dropped.get()
    }

    /// Whether the stored catalogue's newest revision is no longer the one that this context knows.
    pub fn has_new_revision(&self) -> bool {
        let latest = |context: &Self| context.catalog().map(|stored| Some(stored?.latest().origin()));
        latest(self) != latest(&self.reopened())
    }

    /// Records files that a command has read, so that it does not write over them.
    pub fn note_read<'a>(&self, files: impl IntoIterator<Item = &'a Path>) {
        if let Front::Terminal { .. } = self.front {
            self.inputs
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .extend(files.into_iter().map(Into::into));
        }
    }

    /// Those files and the house rules and, if the catalogue was opened, its own files and its sources.
    pub(super) fn files_read(&self) -> Vec<PathBuf> {
        let catalog = self.catalog.get().and_then(|catalog| catalog.as_ref().ok()?.as_ref());
        // A damaged list of sources must not stop the export of a sound revision.
        let mut files = catalog.and_then(|catalog| catalog.files().ok()).unwrap_or_default();
        files.extend(self.inputs.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned());
        files.extend(self.options.house.clone());
        files
    }

    fn warn(&self, warning: &Diagnostic) {
        if let Front::Terminal { warn } = self.front {
            warn(warning);
        }
    }

    /// The first of `--cards`, `--revision`, the house rules' lock, the newest revision and the starter set.
    fn default_source(&self, pictures: bool) -> Result<SetSource, Faults> {
        let latest = || self.catalog().map(|stored| Some(SetSource::Revision(stored?.latest().number, None)));
        let source = match self.chosen_source()?.map_or_else(latest, |chosen| Ok(Some(chosen)))? {
            Some(stored @ SetSource::Revision(..)) => stored,
            other => return Ok(other.unwrap_or_else(SetSource::starter)),
        };
        let unused =
            Some(self.options.sheet_options()?).filter(|options| !options.is_empty()).map(|options| {
                Diagnostic::warning(format!("`{options}` has no effect on the stored catalogue"))
                    .hint("give it to `rout catalog import`, or name the spreadsheet with `--cards`")
            });
        let warnings: Vec<_> = self.staleness(pictures)?.into_iter().chain(unused).collect();
        if !warnings.is_empty() {
            self.stored_warnings.call_once(|| warnings.iter().for_each(|warning| self.warn(warning)));
        }
        Ok(source)
    }

    /// What `pin` chooses, unless an option overrules it.
    fn pinned_source(&self, pin: Option<&Pin>, beside: &Path) -> Result<Option<SetSource>, Faults> {
        Ok(match (pin.filter(|_| !self.chooses_cards()), &self.front) {
            (Some(Pin::Cards(path)), Front::Server(folder)) if path != STARTER_SET => {
                Some(SetSource::Served(folder.find(path, &beside.to_string_lossy())?))
            }
            (pin, _) => pin.and_then(|pin| SetSource::pinned(pin, beside)),
        })
    }

    fn revision(&self, number: u32, hash: Option<&str>) -> Result<(&Catalog, Revision), Faults> {
        let catalog = self.catalog()?.ok_or_else(|| {
            Diagnostic::error(format!("there is no revision {number}: nothing has been imported"))
                .hint("import those cards with `rout catalog import`, or name them with `--cards`")
        })?;
        Ok((catalog, catalog.revision(number, hash)?))
    }

    fn load(&self, source: &SetSource) -> Result<Arc<LoadedSet>, Faults> {
        if let Some(Ok(default)) = self.default_set.get()
            && default.source == *source
        {
            return Ok(default.clone());
        }
        let load = || {
            // A hash is turned into a number, so that each revision is read once.
            if let SetSource::Revision(number, Some(hash)) = source {
                return self.load(&SetSource::Revision(self.revision(*number, Some(hash))?.1.number, None));
            }
            let set =
                LoadedSet::new(source.clone(), matches!(self.front, Front::Server(_)), || self.read(source))?;
            self.note_read(set.cards.files());
            set.cards.warnings().iter().for_each(|warning| self.warn(warning));
            Ok(set)
        };
        match self.front {
            Front::Terminal { .. } => Result::clone(&self.sets.get(source, load)),
            // The user may mend a broken file while the server runs, so a failure is not kept.
            Front::Server(_) => self.sets.try_get(source, load),
        }
    }

    fn read(&self, source: &SetSource) -> Result<CardSet, Faults> {
        match source {
            SetSource::Files(paths) => {
                let files = with_sheet_options(CardFiles::default(), &self.options, paths)?;
                read_cards(if self.reports_columns { files.reporting_columns() } else { files }, paths)
            }
            SetSource::Served(file) => {
                let mut files =
                    with_sheet_options(CardFiles::within(&file.root), &self.options, &source.paths())?;
                files.add_path(&file.path);
                files.finish()
            }
            SetSource::Revision(number, hash) => {
                let (catalog, revision) = self.revision(*number, hash.as_deref())?;
                catalog.cards(&revision)
            }
        }
    }
}
