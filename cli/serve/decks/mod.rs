//! Routes for decks. Those here work on a list's text, and touch no file of it.

mod files;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Query, State};
use cardlib::deck::{Deck, Draft, Format};
use cardlib::input::Source;
use cardlib::report::{Diagnostic, Faults};
use cardlib::simulate::{Entrant, Options, Simulation};
pub use files::{create, list, open, save};
use serde::Deserialize;
use serde_json::json;

use super::lane::Lane;
use super::reply::{Reply, at_most, json};
use super::shelf::List;
use super::{App, Shared, limits};

/// A list as it stands in the page, with what one route needs besides.
#[derive(Debug, Deserialize)]
pub struct Text<T> {
    text: String,
    /// Where it is kept, if it is.
    #[serde(default)]
    file: String,
    #[serde(flatten)]
    asked: T,
}

impl<T> Text<T> {
    fn read(&self, app: &App) -> Result<List, Faults> {
        app.list(Source::new(&*self.file, &*self.text))
    }
}

impl List {
    /// The list to edit. A table, JSON or a share code becomes plain text first.
    fn draft(&self) -> Result<Draft<'_>, Faults> {
        let cards = &self.set.cards;
        Draft::open(self.source.clone(), cards).or_else(|_| {
            Draft::open(Source::new(self.source.name(), self.deck.export(Format::Text, cards)?), cards)
        })
    }

    fn study(&self, app: &App) -> Reply {
        let (deck, cards) = (&self.deck, &self.set.cards);
        json(json!({
            "text": self.source.text(),
            "name": self.title(),
            "set": self.set.describe(),
            "listing": deck.listing(cards).iter().map(|line| {
                json!({"count": line.count, "name": line.name, "kind": line.kind, "card": line.card})
            }).collect::<Vec<_>>(),
            "check": deck.check(cards, &app.house),
            "stats": deck.stats(cards, &app.house).ok(),
        }))
    }
}

#[derive(Debug, Deserialize)]
pub struct Nothing {}

pub async fn check(State(app): Shared, Json(list): Json<Text<Nothing>>) -> Reply {
    Lane::Quick.run(app, move |app| list.read(app)?.study(app)).await
}

#[derive(Debug, Deserialize)]
#[serde(tag = "edit", rename_all = "lowercase")]
pub enum Edit {
    Add { name: String, count: u32 },
    Remove { name: String, count: u32 },
    Fill { faction: Option<String> },
}

pub async fn edit(State(app): Shared, Json(text): Json<Text<Edit>>) -> Reply {
    Lane::Quick
        .run(app, move |app| {
            let list = text.read(app)?;
            let mut draft = list.draft()?;
            match &text.asked {
                Edit::Add { name, count } => draft.add(name, *count)?,
                Edit::Remove { name, count } => draft.remove(name, *count)?,
                Edit::Fill { faction } => drop(draft.fill(faction.as_deref(), &app.house)?),
            }
            app.list(Source::new(text.file, draft.text()))?.study(app)
        })
        .await
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Upload {
    /// What the dropped file was called.
    pub name: String,
}

/// Turns whatever was pasted or dropped into the text of a `.deck` file.
pub async fn import(State(app): Shared, Query(upload): Query<Upload>, bytes: Bytes) -> Reply {
    Lane::Reading
        .run(app, move |app| {
            let name = upload.name.rsplit(['/', '\\']).next().unwrap_or_default();
            let list = app.list(Deck::decode(&app.new_deck_file(name), bytes.into())?)?;
            if list.deck.listing(&list.set.cards).iter().all(|line| line.card.is_none()) {
                let fault = Diagnostic::error(format!("this names no card of {}", list.set.cards.origin()));
                return Err(fault.hint("a list has a count and a card's name on each line").into());
            }
            json(json!({"text": list.draft()?.text(), "name": list.title()}))
        })
        .await
}

#[derive(Debug, Deserialize)]
pub struct Form {
    format: String,
}

pub async fn export(State(app): Shared, Json(text): Json<Text<Form>>) -> Reply {
    Lane::Quick
        .run(app, move |app| {
            let (list, format) = (text.read(app)?, text.asked.format.parse().map_err(Diagnostic::error)?);
            json(json!({"text": list.deck.export(format, &list.set.cards)?}))
        })
        .await
}

#[derive(Debug, Deserialize)]
pub struct Shuffle {
    seed: u64,
}

pub async fn hand(State(app): Shared, Json(text): Json<Text<Shuffle>>) -> Reply {
    Lane::Quick
        .run(app, move |app| {
            let list = text.read(app)?;
            json(list.deck.hands(1, text.asked.seed, &list.set.cards, &app.house)?.first())
        })
        .await
}

#[derive(Debug, Deserialize)]
pub struct Match {
    against: String,
    games: u32,
    seed: Option<u64>,
}

pub async fn simulate(State(app): Shared, Json(text): Json<Text<Match>>) -> Reply {
    let mut options = Options::default();
    options.games = at_most(text.asked.games, limits::GAMES, "games")?;
    options.seed = text.asked.seed.unwrap_or(options.seed);
    Lane::Simulate
        .run(app, move |app| {
            let lists = [text.read(app)?, app.list(app.deck_source(&text.asked.against, "")?)?];
            let entrants =
                lists.each_ref().map(|list| Entrant::new(list.title(), &list.deck, &list.set.cards));
            json(Simulation::new(&entrants, &app.house, options)?.run(|_| {})?)
        })
        .await
}
