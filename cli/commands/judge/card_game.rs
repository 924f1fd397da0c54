//! `rout judge` for a log of the card game.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use cardlib::card::{CardSet, Pin};
use cardlib::house::House;
use cardlib::input::Source;
use cardlib::judge::{Case, Choice, Happening, Judge, Moment, Shelf};
use cardlib::report::{Diagnostic, Faults, printable};
use serde_json::{Map, json};

use super::{Ruled, View};
use crate::context::Context;
use crate::{decks, output};

/// The judge of one run, with the deck lists read so far: a folder's logs name the same few.
pub(super) struct Court {
    judge: Judge,
    lists: Mutex<HashMap<(PathBuf, String), Source>>,
}

const MOST_LISTS: usize = 256;
const LONGEST_LIST: usize = 64 << 10;

impl Court {
    pub fn new(house: House, ignores_unread: bool) -> Self {
        let judge = Judge::new(house);
        Self { judge: if ignores_unread { judge.ignoring_unread() } else { judge }, lists: Mutex::default() }
    }
}

/// The files beside a log, and the catalogue.
struct Beside<'a> {
    folder: &'a Path,
    court: &'a Court,
    context: &'a Context,
}

impl Shelf for Beside<'_> {
    fn cards(&self, pin: Option<&Pin>) -> Result<Arc<CardSet>, Faults> {
        self.context.cards_for(pin, self.folder)
    }

    fn deck(&self, path: &str) -> Result<Source, Faults> {
        if path == "-" {
            return Err(Diagnostic::error("a log's deck cannot come from standard input").into());
        }
        let lists = || self.court.lists.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (self.folder.to_owned(), path.to_owned());
        if let Some(list) = lists().get(&key) {
            return Ok(list.clone());
        }
        // A log written on Windows names its decks with backslashes.
        let list = decks::source(Path::new(&path.replace('\\', "/")), self.folder)?;
        if lists().len() < MOST_LISTS && list.text().len() <= LONGEST_LIST {
            lists().insert(key, list.clone());
        }
        Ok(list)
    }
}

/// `is_alone` is false among several logs, where the time for extra hints is better saved.
pub(super) fn rule(
    log: &Source,
    folder: &Path,
    view: View,
    court: &Court,
    is_alone: bool,
    context: &Context,
) -> Result<Ruled, Faults> {
    let case = court.judge.hear(log, &Beside { folder, court, context })?;
    let mut judgement = case.judgement().clone();
    judgement.notes.extend(is_alone.then(|| case.stricter_tables()).flatten());
    let house: Map<_, _> = case
        .house()
        .changes()
        .into_iter()
        .map(|setting| (setting.key.into(), setting.value.into()))
        .collect();
    let mut ruled = Ruled { summary: summary(&case), judgement, fields: Map::new(), shown: String::new() };
    let about = [
        ("game", json!("rout")),
        ("draw", json!(case.is_draw())),
        ("turns", json!(case.turns())),
        ("cards", json!(case.cards().origin().to_string())),
        ("house", house.into()),
    ];
    ruled.fields.extend(about.map(|(key, value)| (key.to_owned(), value)));
    let moment = view.line.map(Moment::Line).or(view.turn.map(Moment::Turn));
    let mut show = |key: &str, value, text: String| {
        ruled.fields.insert(key.into(), value);
        ruled.shown += &(text + "\n\n");
    };
    if view.position {
        let position = case.position(moment.unwrap_or(Moment::End))?;
        show("position", json!(position), printable(&position).into());
    }
    if view.trace {
        let trace = case.trace(moment.unwrap_or(Moment::End))?;
        show("trace", json!(trace), story(&trace));
    }
    if let Some(moment) = moment.filter(|_| !view.position) {
        let table = case.table(moment)?;
        show("table", json!(table), table.draw(output::width().unwrap_or(100), output::style()));
    }
    if view.options {
        let options = case.options(moment.unwrap_or(Moment::End))?;
        show("options", json!(options), menu(&options));
    }
    Ok(ruled)
}

fn summary(case: &Case<'_>) -> String {
    let ending = match &case.judgement().winner {
        Some(winner) => format!("{winner} wins; "),
        None if case.is_draw() => "a draw; ".into(),
        None => String::new(),
    };
    let house: Vec<_> = case.house().changes().iter().map(|setting| format!("; {setting}")).collect();
    let turns = if case.turns() == 1 { "1 turn".into() } else { format!("{} turns", case.turns()) };
    format!("{ending}{turns}; cards: {}{}", case.cards().origin(), house.concat())
}

fn story(trace: &[Happening]) -> String {
    let (bold, mut last_line) = (anstyle::Style::new().bold(), 0);
    let width = trace.iter().map(|happening| happening.line.to_string().len()).max().unwrap_or(0);
    let tell = |happening: &Happening| {
        let is_new = std::mem::replace(&mut last_line, happening.line) != happening.line;
        let (line, text) =
            (if is_new { happening.line.to_string() } else { String::new() }, printable(&happening.text));
        if happening.event == "turn" {
            format!("{line:>width$}  {bold}{text}{bold:#}")
        } else {
            format!("{line:>width$}    {text}")
        }
    };
    trace.iter().map(tell).collect::<Vec<_>>().join("\n")
}

fn menu(options: &[Choice]) -> String {
    if options.is_empty() {
        return "Nothing more may be done.".into();
    }
    let lines: Vec<_> = options.iter().map(|choice| format!("  {}\n", printable(&choice.line))).collect();
    format!(
        "Legal next lines:\n{}A list may name any of its cards. Anyone still in may concede.",
        lines.concat()
    )
}
