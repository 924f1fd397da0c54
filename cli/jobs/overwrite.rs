//! Refusing to write over a file that was read, or over a file of another kind.

use std::collections::HashSet;
use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Read;
use std::path::Path;

use cardlib::card::CardSet;
use cardlib::deck::Deck;
use cardlib::input::Source;
use cardlib::report::{Diagnostic, Faults, Place};
use same_file::Handle;

use super::context::Context;
use crate::files;

/// How the CSV of a deck starts. It has the columns of a card file too.
const DECK_COLUMNS: &str = "count,name,kind,";
/// The lines of a written list that hold no card: its name, its pin and its headings.
const DECK_HEADING_LINES: usize = 6;

/// What a command writes.
#[derive(Debug, Clone, Copy)]
pub enum FileKind<'a> {
    Cards,
    /// An earlier list is read with these cards.
    Deck(&'a CardSet),
    Log,
    /// The cards or a deck of saved games, where the file of that name holds something else.
    SavedWithLogs,
    Pdf,
    Pack,
    /// A PNG, its list of copies, or a saved object of Tabletop Simulator.
    PictureExport,
    ManPage,
}

impl FileKind<'_> {
    fn noun(self) -> &'static str {
        match self {
            Self::Cards => "a card file",
            Self::Deck(_) => "a deck list",
            Self::Log => "a log",
            Self::SavedWithLogs => "as an earlier simulation saved it",
            Self::Pdf => "a PDF",
            Self::Pack => "an earlier pack",
            Self::PictureExport => "part of an earlier export",
            Self::ManPage => "a manual page",
        }
    }

    /// Whether a file is of this kind. One that is doubtful is not.
    pub fn describes(self, path: &Path) -> bool {
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let has_text = |test: &dyn Fn(&str) -> bool| Source::read(path).is_ok_and(|file| test(file.text()));
        match (self, &*ending) {
            (Self::Cards, _) => is_card_file(path) && !has_text(&|text| text.starts_with(DECK_COLUMNS)),
            (Self::Deck(_), "deck") | (Self::Log, "rout") => true,
            (Self::Deck(cards), _) => Source::read(path).is_ok_and(|file| is_deck(&file, path, cards)),
            (Self::Log | Self::SavedWithLogs, _) => false,
            (Self::Pdf, _) => starts_with(path, b"%PDF-"),
            (Self::Pack, _) => starts_with(path, super::pack::OPENING.as_bytes()),
            (Self::PictureExport, "png") => starts_with(path, b"\x89PNG"),
            (Self::PictureExport, "json") => has_text(&|text| text.contains("\"ObjectStates\"")),
            (Self::PictureExport, _) => has_text(&|text| text.lines().all(|line| line.ends_with(".png"))),
            (Self::ManPage, _) => has_text(&|text| text.lines().any(|line| line.starts_with(".TH "))),
        }
    }
}

fn is_card_file(path: &Path) -> bool {
    CardSet::read(&[path.into()]).is_ok()
}

/// Whether a file holds a deck as `rout deck export` writes one, and nothing else.
fn is_deck(file: &Source, path: &Path, cards: &CardSet) -> bool {
    let (text, lines) = (file.text(), file.text().lines().filter(|line| !line.trim().is_empty()).count());
    if text.starts_with(DECK_COLUMNS) || lines == 1 && Deck::is_share_code(text) {
        return true;
    } else if let Ok(json) = text.parse::<serde_json::Value>() {
        return json["deck"].is_array();
    }
    let Ok(deck) = Deck::read(file, cards) else { return false };
    let listing = deck.listing(cards);
    let is_list = !listing.is_empty() && listing.iter().all(|line| line.kind.is_some());
    let is_table = text.lines().next().is_some_and(|first| first.contains([',', ';', '\t']))
        && !path.extension().is_some_and(|ending| ending == "md" || ending == "txt");
    is_list && !is_table && lines <= listing.len() + DECK_HEADING_LINES && !is_card_file(path)
}

fn starts_with(path: &Path, signature: &[u8]) -> bool {
    let mut start = vec![0; signature.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == signature
}

/// The same for every path and link to one file. It is a hash, so that no file need be kept open.
fn identity(file: &Handle) -> u64 {
    let mut hasher = DefaultHasher::new();
    file.hash(&mut hasher);
    hasher.finish()
}

/// `None` for what is not a plain file. Opening a pipe would wait for its other end.
fn identity_of(path: &Path) -> Option<u64> {
    Some(identity(&path.is_file().then(|| Handle::from_path(path).ok())??))
}

impl Context {
    /// Checks the files that a command is about to write. Call it once the command has read all that it
    /// needs, unless `--force` was given.
    pub fn check_overwrite(
        &self,
        outputs: impl IntoIterator<Item = impl AsRef<Path>>,
        kind: FileKind<'_>,
    ) -> Result<(), Faults> {
        let (mut inputs, mut faults) = (None, Vec::new());
        for output in outputs {
            let path = output.as_ref();
            if path == "-" || !path.is_file() {
                continue;
            }
            let inputs = inputs.get_or_insert_with(|| {
                let files = self.files_read().into_iter().filter_map(|file| identity_of(&file));
                HashSet::<_>::from_iter(files.chain(Handle::stdin().as_ref().map(identity)))
            });
            let is_empty = path.metadata().is_ok_and(|about| about.len() == 0);
            let why = if identity_of(path).is_some_and(|file| inputs.contains(&file)) {
                "this command reads it, or the catalogue was imported from it".to_owned()
            } else if !is_empty && !kind.describes(&files::target_of(path)) {
                format!("it does not seem to be {}", kind.noun())
            } else {
                continue;
            };
            let name = path.display().to_string();
            let fault =
                Diagnostic::error(format!("{name} is not written over: {why}")).at(Place::in_file(name));
            faults.push(fault.hint("choose another name, or give --force to replace it"));
        }
        if faults.is_empty() { Ok(()) } else { Err(faults.into_iter().collect()) }
    }
}
