//! Routes that work on a deck list's text, and touch no file of it.

use std::path::Path;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Query, State};
use axum::response::IntoResponse;
use cardlib::card::Kind;
use cardlib::deck::{Check, Deck, Listed, Stats};
use cardlib::input::Source;
use cardlib::report::{Diagnostic, Faults};
use cardlib::simulate::{Entrant, Options, Report, Simulation};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::deck_files::new_deck_file;
use crate::jobs::Context;
use crate::jobs::decks::DeckList;
use crate::limits;
use crate::serve::app::Shared;
use crate::serve::queue::Work;
use crate::serve::reply::{Reply, at_most};
use crate::serve::sets::{SetInfo, set_named};

/// A list as it stands in the page, with what one route needs besides.
#[derive(Debug, Deserialize)]
pub struct ListRequest<T> {
    text: String,
    /// Where it is kept, if it is.
    #[serde(default)]
    file: String,
    #[serde(flatten)]
    pub asked: T,
}

impl<T> ListRequest<T> {
    pub fn read(&self, context: &Context) -> Result<DeckList, Faults> {
        self.read_text(&self.text, context)
    }

    /// Another text, as if it were in the same file.
    pub fn read_text(&self, text: &str, context: &Context) -> Result<DeckList, Faults> {
        context.read_list(Source::new(&*self.file, text), Path::new(&self.file))
    }
}

/// All that the deck builder shows of a list.
#[derive(Serialize, TS)]
pub struct Study<'a> {
    text: &'a str,
    name: &'a str,
    set: SetInfo,
    listing: Vec<Listed<'a>>,
    check: Check,
    /// There are none while a name is unknown.
    stats: Option<Stats>,
}

fn study(list: &DeckList, context: &Context) -> Reply {
    let (deck, cards, house) = (&list.deck, &list.set.cards, context.house()?);
    let study = Study {
        text: list.source.text(),
        name: list.title(),
        set: SetInfo::of(&list.set, context),
        listing: deck.listing(cards),
        check: context.check_list(list)?,
        stats: deck.stats(cards, &house).ok(),
    };
    Ok(Json(study).into_response())
}

#[derive(Debug, Deserialize)]
pub struct Nothing {}

pub async fn check(State(app): Shared, Json(request): Json<ListRequest<Nothing>>) -> Reply {
    app.run(Work::Quick, move |_, context| study(&request.read(context)?, context)).await
}

#[derive(Debug, Deserialize, TS)]
#[serde(tag = "edit", rename_all = "lowercase")]
pub enum Edit {
    Add {
        name: String,
        count: u32,
    },
    Remove {
        name: String,
        count: u32,
    },
    /// Leaves just this many.
    Set {
        name: String,
        count: u32,
    },
    Rename {
        name: String,
    },
    Fill {
        #[ts(optional)]
        faction: Option<String>,
    },
}

pub async fn edit(State(app): Shared, Json(request): Json<ListRequest<Edit>>) -> Reply {
    app.run(Work::Quick, move |_, context| {
        let list = request.read(context)?;
        let mut draft = list.as_text()?;
        match &request.asked {
            Edit::Add { name, count } => draft.add(name, *count)?,
            Edit::Remove { name, count } => draft.remove(name, *count)?,
            Edit::Set { name, count } => draft.set_copies(name, *count)?,
            Edit::Rename { name } => draft.rename(name)?,
            Edit::Fill { faction } => drop(draft.fill(faction.as_deref(), &context.house()?)?),
        }
        study(&ListRequest { text: draft.text().into(), ..request }.read(context)?, context)
    })
    .await
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Upload {
    /// What the dropped file was called.
    pub name: String,
    /// The cards to read a list with, if it does not choose its own.
    set: String,
}

#[derive(Serialize, TS)]
pub struct ImportedDeck {
    text: String,
    name: String,
    /// Each name in it, with its count and, if it is a card's, its kind.
    counts: Vec<(String, u32, Option<Kind>)>,
}

/// Turns whatever was pasted or dropped into the text of a `.deck` file.
pub async fn import(
    State(app): Shared,
    Query(upload): Query<Upload>,
    bytes: Bytes,
) -> Reply<Json<ImportedDeck>> {
    app.run(Work::Reading, move |app, context| {
        let file = new_deck_file(&app.folder, upload.name.rsplit(['/', '\\']).next().unwrap_or_default());
        let source = Deck::decode(&file, bytes.into())?;
        let list = if Deck::pin(&source).is_some() {
            context.read_list(source, Path::new(&file))?
        } else {
            DeckList::read(source, set_named(&upload.set, context)?)?
        };
        let listing = list.deck.listing(&list.set.cards);
        if listing.iter().all(|line| line.card.is_none()) {
            let fault = Diagnostic::error(format!("this names no card of {}", list.set.cards.origin()));
            return Err(fault.hint("a list has a count and a card's name on each line").into());
        }
        let counts = listing.iter().map(|line| (line.name.into(), line.count, line.kind)).collect();
        Ok(Json(ImportedDeck { text: list.as_text()?.text().into(), name: list.title().into(), counts }))
    })
    .await
}

#[derive(Debug, Deserialize)]
pub struct ExportRequest {
    format: String,
}

#[derive(Serialize, TS)]
pub struct PlainText {
    pub text: String,
}

pub async fn export(
    State(app): Shared,
    Json(request): Json<ListRequest<ExportRequest>>,
) -> Reply<Json<PlainText>> {
    app.run(Work::Quick, move |_, context| {
        let (list, format) =
            (request.read(context)?, request.asked.format.parse().map_err(Diagnostic::error)?);
        Ok(Json(PlainText { text: list.deck.export(format, &list.set.cards)? }))
    })
    .await
}

#[derive(Debug, Deserialize)]
pub struct HandRequest {
    seed: u64,
}

pub async fn hand(State(app): Shared, Json(request): Json<ListRequest<HandRequest>>) -> Reply {
    app.run(Work::Quick, move |_, context| {
        let list = request.read(context)?;
        let hands = list.deck.hands(1, request.asked.seed, &list.set.cards, &context.house()?)?;
        Ok(Json(hands.first()).into_response())
    })
    .await
}

#[derive(Debug, Deserialize)]
pub struct SimulateRequest {
    against: String,
    games: u32,
    seed: Option<u64>,
}

#[derive(Serialize, TS)]
pub struct Playtest {
    #[serde(flatten)]
    report: Report,
    /// What is allowed in either deck, but will not work.
    warnings: Vec<Diagnostic>,
}

pub async fn simulate(
    State(app): Shared,
    Json(request): Json<ListRequest<SimulateRequest>>,
) -> Reply<Json<Playtest>> {
    let mut options = Options::default();
    options.games = at_most(request.asked.games, limits::GAMES, "games")?;
    options.seed = request.asked.seed.unwrap_or(options.seed);
    app.run_long(Work::Simulate, move |_, context, cancellation| {
        let lists = [request.read(context)?, context.open_list(Path::new(&request.asked.against))?];
        let entrants = lists.each_ref().map(|list| Entrant::new(list.title(), &list.deck, &list.set.cards));
        let house = context.house()?;
        let report =
            Simulation::new(&entrants, &house, options)?.run(|_| cancellation.stop_if_cancelled())?;
        let warnings = lists.iter().flat_map(|list| list.deck.check(&list.set.cards, &house).warnings);
        Ok(Json(Playtest { report, warnings: warnings.collect() }))
    })
    .await
}
