//! Judging a log of either game, and reporting the verdict.

use std::cell::{Cell, OnceCell, RefCell};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cardlib::cache::Cache;
use cardlib::card::{CardSet, Pin};
use cardlib::input::Source;
use cardlib::judge::{Case, Judge, Shelf};
use cardlib::pursuit::{Army, Battle, Grade};
use cardlib::report::{Diagnostic, Faults, Judgement, Ruleset, Verdict};
use serde::Serialize;
use ts_rs::TS;

use super::cards::LoadedSet;
use super::context::{Context, Front};
use crate::files;

/// The bytes of deck lists that one judge keeps.
const LIST_BYTES: usize = 16 << 20;

/// The verdict on a log of the card game.
#[derive(Debug, Serialize, TS)]
pub struct CardGameVerdict {
    #[serde(flatten)]
    pub judgement: Judgement,
    pub draw: bool,
    pub turns: u32,
    /// Where the cards came from.
    pub cards: String,
}

/// The verdict on a log of the rout phase.
#[derive(Debug, Serialize, TS)]
pub struct PursuitVerdict {
    #[serde(flatten)]
    pub judgement: Judgement,
    pub grade: Option<Grade>,
    /// As the log ends.
    pub armies: Vec<Army>,
}

/// A judged log: its verdict, and the game to ask for tables, traces and options.
pub enum Judged<'a> {
    CardGame(CardGameVerdict, Box<Case<'a>>),
    Pursuit(PursuitVerdict, Box<Battle>),
}

impl<'a> Judged<'a> {
    /// Refuses a log of the other game.
    pub fn into_case(self) -> Result<Box<Case<'a>>, Faults> {
        match self {
            Self::CardGame(_, case) => Ok(case),
            Self::Pursuit(..) => Err(Diagnostic::error("only the card game can be played here").into()),
        }
    }
}

/// Judges logs with one set of options. It keeps the deck lists that it reads, since a folder's logs name the
/// same few.
pub struct LogJudge<'a> {
    context: &'a Context,
    judge: Judge,
    /// By the log's folder and the path in the log.
    lists: Cache<(PathBuf, String), Result<Source, Faults>>,
    /// Whether to say which house rules would make a legal log illegal, which takes a pass for each.
    pub tries_house_rules: bool,
    /// Whether to read only the cards that a log names, at first. That is quicker for one log and a large catalogue.
    pub tries_excerpt: bool,
}

impl<'a> LogJudge<'a> {
    /// With `ignores_unread`, card text that the judge cannot run is played as if it were blank.
    pub fn new(context: &'a Context, ignores_unread: bool) -> Result<Self, Faults> {
        let judge = Judge::new(context.house()?);
        let judge = if ignores_unread { judge.ignoring_unread() } else { judge };
        let judge = if let Front::Server(_) = context.front { judge.remembering() } else { judge };
        let size_of = |list: &Result<Source, _>| list.as_ref().map_or(0, |list| list.text().len());
        Ok(Self {
            context,
            judge,
            lists: Cache::limited(LIST_BYTES, size_of),
            tries_house_rules: true,
            tries_excerpt: false,
        })
    }

    /// Judges a log whose paths start from the folder of `file`. It also gives the set that the log chose,
    /// which is known even if the log then proves unreadable.
    pub fn judge<'l>(
        &self,
        log: &'l Source,
        file: &Path,
    ) -> (Result<Judged<'l>, Faults>, Option<Arc<LoadedSet>>) {
        if Ruleset::of_log(log) == Ruleset::Pursuit {
            return (Battle::judge(log).map(pursuit), None);
        }
        let hear = |texts: Option<String>| {
            let files = LogFiles {
                judge: self,
                log: file,
                set: OnceCell::new(),
                texts: texts.map(|log| RefCell::new(vec![log])),
                is_excerpt: Cell::new(false),
            };
            (self.judge.hear(log, &files), files)
        };
        let (mut heard, mut files) = hear(self.tries_excerpt.then(|| log.text().into()));
        // Only the whole set can explain a fault, or say which card a short name means.
        let is_plain =
            |case: &Case<'_>| case.judgement().verdict == Verdict::Legal && case.judgement().notes.is_empty();
        if files.is_excerpt.get() && !heard.as_ref().is_ok_and(is_plain) {
            (heard, files) = hear(None);
        }
        (heard.map(|case| self.card_game(case)), files.set.into_inner())
    }

    fn card_game<'l>(&self, case: Case<'l>) -> Judged<'l> {
        let mut judgement = case.judgement().clone();
        judgement.notes.extend(self.tries_house_rules.then(|| case.stricter_tables()).flatten());
        let cards = case.cards().origin().to_string();
        let verdict = CardGameVerdict { judgement, draw: case.is_draw(), turns: case.turns(), cards };
        Judged::CardGame(verdict, Box::new(case))
    }
}

fn pursuit(battle: Battle) -> Judged<'static> {
    let (judgement, armies) = (battle.judgement().clone(), battle.snapshot(None).armies);
    Judged::Pursuit(PursuitVerdict { judgement, grade: battle.grade(), armies }, Box::new(battle))
}

/// The cards and decks that one log names.
struct LogFiles<'a> {
    judge: &'a LogJudge<'a>,
    log: &'a Path,
    set: OnceCell<Arc<LoadedSet>>,
    /// The log and its decks, if an excerpt of their cards is to be tried. The judge reads the decks first.
    texts: Option<RefCell<Vec<String>>>,
    is_excerpt: Cell<bool>,
}

impl Shelf for LogFiles<'_> {
    fn cards(&self, pin: Option<&Pin>) -> Result<Arc<CardSet>, Faults> {
        let context = self.judge.context;
        let excerpt = self.texts.as_ref().and_then(|texts| {
            context.excerpt_for(pin, self.log, &Vec::from_iter(texts.borrow().iter().map(String::as_str)))
        });
        self.is_excerpt.set(excerpt.is_some());
        let set = excerpt.map_or_else(|| context.set_for(pin, self.log), Ok)?;
        Ok(self.set.get_or_init(|| set).cards.clone())
    }

    fn enclosed(&self, cards: Arc<CardSet>) -> Result<Arc<CardSet>, Faults> {
        if self.judge.context.chooses_cards() { self.cards(None) } else { Ok(cards) }
    }

    fn deck(&self, path: &str) -> Result<Source, Faults> {
        // A log written on Windows names its decks with backslashes.
        let read = || self.judge.context.deck_source(Path::new(&path.replace('\\', "/")), self.log);
        let list =
            self.judge.lists.try_get(&(files::folder_of(self.log).to_owned(), path.to_owned()), read)?;
        self.texts.iter().for_each(|texts| texts.borrow_mut().push(list.text().into()));
        Ok(list)
    }
}
