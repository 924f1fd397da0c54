//! Reading a set of cards.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use cardlib::card::{CardFiles, CardSet, Format, Pin};
use cardlib::catalog::{Catalog, Finder};
use cardlib::input::Watch;
use cardlib::report::Faults;

use super::folder::ServedPath;
use crate::options::Options;
use crate::{builtin, files};

/// Where a path may stand, this names the built-in set.
pub const STARTER_SET: &str = "starter";

/// Where a set of cards is read from.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum SetSource {
    /// Card files and folders, `starter` or `-`.
    Files(Vec<PathBuf>),
    /// A card file or folder that may name nothing outside the served folder.
    Served(ServedPath),
    /// A revision of the stored catalogue, by its number or the start of its hash.
    Revision(u32, Option<String>),
}

impl SetSource {
    pub fn starter() -> Self {
        Self::Files(vec![STARTER_SET.into()])
    }

    /// What the `cards` or `revision` line of the file `beside` names.
    pub fn pinned(pin: &Pin, beside: &Path) -> Option<Self> {
        match pin {
            Pin::Cards(path) if path == STARTER_SET => Some(Self::starter()),
            // A file written on Windows has backslashes in its paths.
            Pin::Cards(path) => {
                Some(Self::Files(vec![files::folder_of(beside).join(path.replace('\\', "/"))]))
            }
            Pin::Revision { number, hash } => Some(Self::Revision(*number, hash.clone())),
            _ => None,
        }
    }

    /// The files and folders on disk that it reads.
    pub fn paths(&self) -> Vec<PathBuf> {
        match self {
            Self::Files(paths) => {
                paths.iter().filter(|&path| path != STARTER_SET && path != "-").cloned().collect()
            }
            Self::Served(file) => vec![file.path.clone()],
            Self::Revision(..) => Vec::new(),
        }
    }
}

/// A set of cards that has been read.
#[derive(Debug)]
pub struct LoadedSet {
    pub cards: Arc<CardSet>,
    pub source: SetSource,
    /// Random, so it is new whenever the cards are read again.
    pub stamp: String,
    watch: Watch,
    finder: OnceLock<Finder>,
}

impl LoadedSet {
    pub(super) fn new(
        source: SetSource,
        watches_pictures: bool,
        read: impl FnOnce() -> Result<CardSet, Faults>,
    ) -> Result<Arc<Self>, Faults> {
        // The files are looked at first, so that a change made while they are read still shows.
        let mut watch = Watch::default();
        source.paths().iter().for_each(|path| watch.add(path));
        let (cards, stamp) = (Arc::new(read()?), format!("{:x}", RandomState::new().hash_one(&source)));
        cards.picture_files().take_while(|_| watches_pictures).for_each(|path| watch.add(path));
        Ok(Arc::new(Self { cards, source, stamp, watch, finder: OnceLock::new() }))
    }

    /// A search of these cards, whose index is built on first use.
    pub fn finder(&self) -> &Finder {
        self.finder.get_or_init(|| Finder::new(self.cards.clone()))
    }

    /// Whether a file has been added, edited or removed since the cards were read.
    pub fn has_changed(&self) -> bool {
        self.watch.has_changed()
    }
}

/// Sets `files` to read spreadsheets as the options say, and as each was last imported.
pub fn with_sheet_options(
    files: CardFiles,
    options: &Options,
    paths: &[PathBuf],
) -> Result<CardFiles, Faults> {
    let may_be_sheet = |path: &PathBuf| {
        path != STARTER_SET
            && path != "-"
            && !matches!(Format::of_file(path), Some(Format::Toml | Format::Json))
    };
    // Card files must stay readable when the catalogue is not, so a failure here is passed over.
    let stored = || Catalog::open(&options.home()?).ok()??.sheet_options().ok();
    let remembered = paths.iter().any(may_be_sheet).then(stored).flatten().unwrap_or_default();
    Ok(files.with_options(options.sheet_options()?).with_remembered(remembered))
}

/// Reads card files and folders, `starter` or `-` into `files`.
pub fn read_cards(mut files: CardFiles, paths: &[PathBuf]) -> Result<CardSet, Faults> {
    for path in paths {
        match path.to_str() {
            Some(STARTER_SET) => files.add_starter(&builtin::files("data/cards")),
            Some("-") => files.add_stream("standard input", io::stdin().lock()),
            _ => files.add_path(path),
        }
    }
    files.finish()
}
