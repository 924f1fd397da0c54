//! The sets of cards in use: the server's own, and those that decks and logs choose for themselves.

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::SystemTime;

use axum::body::Bytes;
use cardlib::card::{Card, CardFiles, CardSet, Pin};
use cardlib::catalog::{Finder, Listing};
use cardlib::print::Printer;
use cardlib::report::{Diagnostic, Faults};
use serde_json::{Value, json};

use super::folder::{Folder, walk};
use super::lock;
use crate::context::{Context, Options};

const KEPT_SETS: usize = 8;
const KEPT_PICTURE_BYTES: usize = 32 << 20;

/// One set of cards, with what has been worked out from it.
pub struct Edition {
    pub cards: Arc<CardSet>,
    /// What a request's `set` calls it. The server's own has an empty name.
    name: String,
    /// New whenever the cards are read again, and part of each picture's address.
    pub stamp: String,
    factions: Vec<Value>,
    sources: Vec<PathBuf>,
    changed: Changed,
    finder: OnceLock<Finder>,
    pictures: Mutex<Pictures>,
}

#[derive(Default)]
struct Pictures {
    by_name_and_width: HashMap<(String, u32), Bytes>,
    bytes: usize,
}

/// When each file under some paths was last changed.
type Changed = Vec<Option<SystemTime>>;

fn changed(sources: &[PathBuf]) -> Changed {
    sources.iter().flat_map(|source| walk(source)).map(|path| path.metadata().ok()?.modified().ok()).collect()
}

impl Edition {
    fn read(
        name: String,
        sources: Vec<PathBuf>,
        read: impl FnOnce() -> Result<Arc<CardSet>, Faults>,
    ) -> Result<Arc<Self>, Faults> {
        let (changed, cards) = (changed(&sources), read()?);
        let mut colours: BTreeMap<_, _> = cards.cards().iter().map(|card| (&card.faction, None)).collect();
        for faction in cards.factions() {
            colours.entry(&faction.name).and_modify(|colour| *colour = faction.color.as_ref());
        }
        let factions = colours.iter().map(|(name, color)| json!({"name": name, "color": color})).collect();
        let stamp = format!("{:x}", RandomState::new().hash_one(&name));
        let (finder, pictures) = Default::default();
        Ok(Arc::new(Self { cards, name, stamp, factions, sources, changed, finder, pictures }))
    }

    pub fn finder(&self) -> &Finder {
        self.finder.get_or_init(|| Finder::new(self.cards.clone()))
    }

    pub fn describe(&self) -> Value {
        json!({
            "name": self.name,
            "stamp": self.stamp,
            "origin": self.cards.origin().to_string(),
            "cards": self.cards.cards().len(),
            "factions": self.factions,
        })
    }

    pub fn picture(&self, card: &Card, width: u32, printer: &Printer) -> Result<Bytes, Faults> {
        let key = (card.name.clone(), width);
        if let Some(kept) = lock(&self.pictures).by_name_and_width.get(&key) {
            return Ok(kept.clone());
        }
        let png = Bytes::from(printer.card_png(&self.cards, card, width)?);
        let mut kept = lock(&self.pictures);
        if kept.bytes > KEPT_PICTURE_BYTES {
            *kept = Default::default();
        }
        kept.bytes += png.len();
        kept.by_name_and_width.insert(key, png.clone());
        Ok(png)
    }
}

pub struct Stock {
    options: Options,
    /// The server's own cards, with the context that they came from.
    own: Mutex<(Arc<Context>, Arc<Edition>)>,
    pinned: Mutex<Vec<Arc<Edition>>>,
}

impl Stock {
    pub fn new(options: &Options) -> Result<Self, Faults> {
        let own = Self::read_own(Context::new(options.clone()))?;
        Ok(Self { options: options.clone(), own: Mutex::new(own), pinned: Mutex::default() })
    }

    fn read_own(context: Context) -> Result<(Arc<Context>, Arc<Edition>), Faults> {
        let edition = Edition::read(String::new(), context.options.cards.clone(), || context.cards())?;
        // The index is built while the browser opens, and not at the first key press.
        let early = edition.clone();
        let _ = std::thread::Builder::new()
            .spawn(move || early.finder().search("repair kind:unit", Listing::default()).is_ok());
        Ok((Arc::new(context), edition))
    }

    pub fn context(&self) -> Arc<Context> {
        lock(&self.own).0.clone()
    }

    pub fn own(&self) -> Arc<Edition> {
        lock(&self.own).1.clone()
    }

    /// Takes up card files that were edited, or a new import. On a fault, the earlier cards stay.
    pub fn refresh(&self) -> Result<(), Faults> {
        let pinned = lock(&self.pinned).clone();
        let is_fresh = |edition: &Arc<Edition>| changed(&edition.sources) == edition.changed;
        *lock(&self.pinned) = pinned.into_iter().filter(is_fresh).collect();
        let (own, context) = (self.own(), Context::new(self.options.clone()));
        let is_imported = context.stored()?.is_some_and(|(_, now)| now.origin() != *own.cards.origin());
        if is_imported || !is_fresh(&own) {
            let own = Self::read_own(context)?;
            *lock(&self.own) = own;
        }
        Ok(())
    }

    /// The set that [`Edition::describe`] gave this name.
    pub fn named(&self, name: &str, folder: &Folder) -> Result<Arc<Edition>, Faults> {
        let pin = match name.split_once(' ') {
            None if name.is_empty() => return Ok(self.own()),
            Some(("cards", path)) => Some(Pin::Cards(path.into())),
            Some(("revision", rest)) => {
                let mut words = rest.split(' ');
                let number = words.next().and_then(|number| number.parse().ok());
                number.map(|number| Pin::Revision { number, hash: words.next().map(str::to_owned) })
            }
            _ => None,
        };
        let pin = pin.ok_or_else(|| {
            Diagnostic::error(format!("there is no set `{name}`")).hint("write `cards PATH` or `revision N`")
        })?;
        self.pinned(Some(&pin), "", folder)
    }

    /// The set that the file `beside` asks for. As for every command, `--cards` and `--revision` win.
    pub fn pinned(&self, pin: Option<&Pin>, beside: &str, folder: &Folder) -> Result<Arc<Edition>, Faults> {
        match pin.filter(|_| self.options.cards.is_empty() && self.options.revision.is_none()) {
            Some(Pin::Cards(path)) if path == "starter" => match self.own() {
                own if *own.cards.origin() == cardlib::card::Origin::Starter => Ok(own),
                _ => self
                    .keep("cards starter".into(), Vec::new(), || crate::cards::read_quietly(&[path.into()])),
            },
            Some(Pin::Cards(path)) => {
                let inside = folder.find(path, beside)?;
                self.keep(format!("cards ./{}", inside.name), vec![inside.path.clone()], || {
                    let mut files = CardFiles::within(folder.path());
                    files.add_path(&inside.path);
                    files.finish()
                })
            }
            Some(Pin::Revision { number, hash }) => self.revision(*number, hash.as_deref()),
            _ => Ok(self.own()),
        }
    }

    /// The stored catalogue as it was after an import, whatever the options say.
    pub fn revision(&self, number: u32, hash: Option<&str>) -> Result<Arc<Edition>, Faults> {
        let context = self.context();
        let catalog = context.catalog()?.ok_or_else(|| {
            Diagnostic::error(format!("there is no revision {number}: nothing has been imported"))
        })?;
        let revision = catalog.revision(number, hash)?;
        match self.own() {
            own if *own.cards.origin() == revision.origin() => Ok(own),
            _ => self.keep(revision.origin().to_string(), Vec::new(), || catalog.cards(&revision)),
        }
    }

    fn keep(
        &self,
        name: String,
        sources: Vec<PathBuf>,
        read: impl FnOnce() -> Result<CardSet, Faults>,
    ) -> Result<Arc<Edition>, Faults> {
        if let Some(kept) = lock(&self.pinned).iter().find(|kept| kept.name == name) {
            return Ok(kept.clone());
        }
        let edition = Edition::read(name, sources, || read().map(Arc::new))?;
        let mut pinned = lock(&self.pinned);
        pinned.insert(0, edition.clone());
        pinned.truncate(KEPT_SETS);
        Ok(edition)
    }
}
