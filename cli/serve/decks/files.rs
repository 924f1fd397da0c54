//! Routes for the `.deck` files of the folder.

use axum::Json;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use cardlib::card::Kind;
use cardlib::deck::Draft;
use cardlib::input::Source;
use cardlib::report::{Diagnostic, Faults};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::serve::folder::Inside;
use crate::serve::lane::Lane;
use crate::serve::reply::{Reply, json};
use crate::serve::shelf::STARTER;
use crate::serve::{App, Shared, lock};
use crate::{decks, files, output};

pub async fn list(State(app): Shared) -> Reply {
    Lane::Quick
        .run(app, |app| {
            let starters = decks::starters().into_iter().map(|(name, _)| format!("{STARTER}{name}"));
            let files = app.folder.list(&["deck"]).into_iter().chain(starters);
            json(json!({"decks": files.map(|file| summary(app, &file)).collect::<Vec<_>>()}))
        })
        .await
}

fn summary(app: &App, file: &str) -> Value {
    let built_in = file.starts_with(STARTER);
    let Ok(list) = app.deck_source(file, "").and_then(|source| app.list(source)) else {
        return json!({"file": file, "name": file, "built_in": built_in, "verdict": "unreadable", "sizes": [], "cover": []});
    };
    let check = list.deck.check(&list.set.cards, &app.house);
    let mut cover: Vec<_> = list.deck.listing(&list.set.cards).iter().filter_map(|line| line.card).collect();
    cover.sort_by_key(|card| (card.kind != Kind::Unit, std::cmp::Reverse(card.cost)));
    json!({
        "file": file,
        "name": list.title(),
        "built_in": built_in,
        "verdict": check.verdict,
        "faction": check.faction,
        "sizes": check.sizes,
        "cover": cover.iter().take(3).map(|card| &card.name).collect::<Vec<_>>(),
        "set": list.set.describe(),
    })
}

#[derive(Debug, Deserialize)]
pub struct File {
    file: String,
}

pub async fn open(State(app): Shared, Query(File { file }): Query<File>) -> Reply {
    Lane::Quick
        .run(app, move |app| {
            let built_in = file.starts_with(STARTER);
            let source =
                if built_in { app.deck_source(&file, "")? } else { decode(&app.deck_file(&file)?)?.0 };
            json(json!({"file": source.name(), "text": source.text(), "built_in": built_in}))
        })
        .await
}

impl App {
    /// New decks go in `decks`, if the folder has one.
    pub(super) fn new_deck_file(&self, name: &str) -> String {
        let has_shelf = self.folder.find("decks", "").is_ok_and(|decks| decks.path.is_dir());
        if has_shelf { format!("decks/{name}") } else { name.into() }
    }

    fn deck_file(&self, name: &str) -> Result<Inside, Diagnostic> {
        self.folder.find(name, "")?.ending_in(&["deck"])
    }
}

/// A file's text, and whether its lines end as on Windows.
fn decode(file: &Inside) -> Result<(Source, bool), Faults> {
    let bytes = file.read()?;
    let has_returns = bytes.contains(&b'\r');
    Ok((Source::decode(&*file.name, bytes)?, has_returns))
}

#[derive(Debug, Deserialize)]
pub struct Save {
    text: String,
    /// The file's text when it was last read, or nothing if it should not exist yet.
    base: Option<String>,
}

/// Writes a deck, unless its file is no longer what the edits were made to.
pub async fn save(State(app): Shared, Query(File { file }): Query<File>, Json(save): Json<Save>) -> Reply {
    Lane::Quick
        .run(app, move |app| {
            if file.starts_with(STARTER) {
                return Err(Diagnostic::error("a built-in deck cannot be changed")
                    .hint("make a copy of it")
                    .into());
            }
            let (file, new) = (app.deck_file(&file)?, Source::decode(file, save.text.into_bytes())?);
            let _saving = lock(&app.saving);
            let old = file.path.exists().then(|| decode(&file)).transpose()?;
            let now = old.as_ref().map(|(source, _)| source.text());
            // A save that is sent again, because its answer was lost, has nothing left to do.
            if now != Some(new.text()) {
                if now != save.base.as_deref() {
                    let fate = if now.is_some() { "changed" } else { "removed" };
                    let fault = Diagnostic::error(format!(
                        "{} was {fate} elsewhere, so it is not saved over",
                        file.name
                    ));
                    let mut body = output::unreadable_json(&fault.into());
                    body["text"] = json!(now);
                    return Ok((StatusCode::CONFLICT, Json(body)).into_response());
                }
                let ending = if matches!(old, Some((_, true))) { "\r\n" } else { "\n" };
                files::write(&file.path, new.text().replace('\n', ending).as_bytes())?;
            }
            json(json!({"file": file.name, "text": new.text()}))
        })
        .await
}

#[derive(Debug, Deserialize)]
pub struct New {
    name: String,
    faction: Option<String>,
    /// Without it, the list is empty.
    text: Option<String>,
    /// A deck that it is a copy of, and goes beside, so that its `cards` line still holds.
    beside: Option<String>,
}

/// Writes a new deck, under a file name that is not taken.
pub async fn create(State(app): Shared, Json(new): Json<New>) -> Reply {
    Lane::Quick
        .run(app, move |app| {
            let name = Some(new.name.trim()).filter(|name| !name.is_empty());
            let text = match new.text {
                Some(text) => text,
                None => {
                    Draft::new("", name, new.faction.as_deref(), None, &app.stock.own().cards)?.text().into()
                }
            };
            let source = Source::decode("the list", text.into_bytes())?;

            let nowhere_yet = app.new_deck_file("new.deck");
            let beside = new.beside.filter(|deck| !deck.starts_with(STARTER));
            let beside = &app.deck_file(&beside.unwrap_or(nowhere_yet))?.name;
            let (stem, _saving) = (file_stem(&new.name), lock(&app.saving));
            let names =
                (1..10_000).map(|n| if n == 1 { format!("{stem}.deck") } else { format!("{stem}-{n}.deck") });
            let mut places = names.filter_map(|name| app.folder.find(&name, beside).ok());
            let file = places.find(|file| file.path.symlink_metadata().is_err());
            let file =
                file.ok_or_else(|| Diagnostic::error("there is no room for that deck in the served folder"))?;
            files::write(&file.path, source.text().as_bytes())?;
            Ok((StatusCode::CREATED, Json(json!({"file": file.name, "text": source.text()}))).into_response())
        })
        .await
}

/// `Heavy Industry!` is kept in `heavy-industry.deck`.
fn file_stem(name: &str) -> String {
    let name: String = name.to_lowercase().chars().take(50).collect();
    let words: Vec<_> = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "deck".into() } else { words.join("-") }
}
