//! Routes for the `.deck` files of the served folder.

use std::fs;
use std::path::Path;

use axum::Json;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use cardlib::card::Kind;
use cardlib::deck::{Draft, Size};
use cardlib::house::House;
use cardlib::input::Source;
use cardlib::report::{Diagnostic, Faults, Verdict};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::files::{self, EditLock};
use crate::jobs::decks::{STARTER, starters};
use crate::jobs::{Context, ServedFolder, ServedPath, file_stem};
use crate::output::{NoVerdict, Unreadable};
use crate::serve::app::Shared;
use crate::serve::queue::Work;
use crate::serve::reply::Reply;
use crate::serve::sets::SetInfo;

#[derive(Serialize, TS)]
pub struct DeckIndex {
    decks: Vec<DeckSummary>,
}

#[derive(Serialize, TS)]
struct DeckSummary {
    file: String,
    name: String,
    built_in: bool,
    verdict: DeckVerdict,
    faction: Option<String>,
    sizes: Vec<Size>,
    /// The names of the cards that stand for it in the list.
    cover: Vec<String>,
    set: Option<SetInfo>,
}

#[derive(Serialize, TS)]
#[serde(untagged)]
enum DeckVerdict {
    Read(Verdict),
    Unread(NoVerdict),
}

pub async fn list(State(app): Shared) -> Reply<Json<DeckIndex>> {
    app.run(Work::Quick, |app, context| {
        let built_in = starters().into_iter().map(|(name, _)| format!("{STARTER}{name}"));
        let (files, house) = (app.folder.list(&["deck"]).into_iter().chain(built_in), context.house()?);
        Ok(Json(DeckIndex { decks: files.map(|file| summary(file, &house, context)).collect() }))
    })
    .await
}

fn summary(file: String, house: &House, context: &Context) -> DeckSummary {
    let built_in = file.starts_with(STARTER);
    let Ok(list) = context.open_list(Path::new(&file)) else {
        let (verdict, (faction, sizes, cover, set)) =
            (DeckVerdict::Unread(NoVerdict::Unreadable), Default::default());
        return DeckSummary { name: file.clone(), file, built_in, verdict, faction, sizes, cover, set };
    };
    let check = list.deck.check(&list.set.cards, house);
    let mut cover: Vec<_> = list.deck.listing(&list.set.cards).iter().filter_map(|line| line.card).collect();
    cover.sort_by_key(|card| (card.kind != Kind::Unit, std::cmp::Reverse(card.cost)));
    DeckSummary {
        file,
        name: list.title().into(),
        built_in,
        verdict: DeckVerdict::Read(check.verdict),
        faction: check.faction,
        sizes: check.sizes.into(),
        cover: cover.iter().take(3).map(|card| card.name.clone()).collect(),
        set: Some(SetInfo::of(&list.set, context)),
    }
}

#[derive(Debug, Deserialize)]
pub struct FileRequest {
    pub file: String,
}

/// A deck or a log, with its text.
#[derive(Serialize, TS)]
pub struct TextFile {
    file: String,
    text: String,
    built_in: bool,
}

impl TextFile {
    pub fn of(source: &Source) -> Json<Self> {
        let (file, text) = (source.name().to_owned(), source.text().to_owned());
        Json(Self { built_in: file.starts_with(STARTER), file, text })
    }
}

pub async fn open(
    State(app): Shared,
    Query(FileRequest { file }): Query<FileRequest>,
) -> Reply<Json<TextFile>> {
    app.run(Work::Quick, move |app, context| {
        Ok(TextFile::of(&if file.starts_with(STARTER) {
            context.deck_source(Path::new(&file), Path::new(""))?
        } else {
            decode(&deck_file(&app.folder, &file)?)?.0
        }))
    })
    .await
}

/// New decks go in `decks`, if there is such a folder.
pub fn new_deck_file(folder: &ServedFolder, name: &str) -> String {
    let has_decks_folder = folder.find("decks", "").is_ok_and(|decks| decks.path.is_dir());
    if has_decks_folder { format!("decks/{name}") } else { name.into() }
}

fn deck_file(folder: &ServedFolder, name: &str) -> Result<ServedPath, Diagnostic> {
    folder.find(name, "")?.ending_in(&["deck"])
}

/// The same, for a request that would change it.
fn own_deck_file(folder: &ServedFolder, name: &str) -> Result<ServedPath, Diagnostic> {
    if name.starts_with(STARTER) {
        return Err(Diagnostic::error("a built-in deck cannot be changed").hint("make a copy of it"));
    }
    deck_file(folder, name)
}

/// A file's text, and whether its lines end as on Windows.
fn decode(file: &ServedPath) -> Result<(Source, bool), Faults> {
    let bytes = file.read()?;
    let has_returns = bytes.contains(&b'\r');
    Ok((Source::decode(&*file.name, bytes)?, has_returns))
}

#[derive(Debug, Deserialize)]
pub struct SaveRequest {
    text: String,
    /// The file's text when it was last read, or nothing if it should not exist yet.
    base: Option<String>,
}

/// The refusal of a save.
#[derive(Serialize, TS)]
pub struct Conflict {
    #[serde(flatten)]
    refusal: Unreadable,
    /// What the file holds now, unless it was removed.
    text: Option<String>,
}

/// Writes a deck, unless its file is no longer what the edits were made to.
pub async fn save(
    State(app): Shared,
    Query(FileRequest { file }): Query<FileRequest>,
    Json(save): Json<SaveRequest>,
) -> Reply {
    app.run(Work::Quick, move |app, _| {
        let file = own_deck_file(&app.folder, &file)?;
        let new = Source::decode(&*file.name, save.text.into_bytes())?;
        let _lock = EditLock::take(&file.path)?;
        let old = file.path.exists().then(|| decode(&file)).transpose()?;
        let now = old.as_ref().map(|(source, _)| source.text());
        // A save that is sent again, because its answer was lost, has nothing left to do.
        if now != Some(new.text()) {
            if now != save.base.as_deref() {
                let fate = if now.is_some() { "changed" } else { "removed" };
                let message = format!("{} was {fate} elsewhere, so it is not saved over", file.name);
                let refusal = Unreadable::new(Diagnostic::error(message).into());
                let conflict = Conflict { refusal, text: now.map(str::to_owned) };
                return Ok((StatusCode::CONFLICT, Json(conflict)).into_response());
            }
            let ending = if matches!(old, Some((_, true))) { "\r\n" } else { "\n" };
            files::write(&file.path, new.text().replace('\n', ending).as_bytes())?;
        }
        Ok(TextFile::of(&new).into_response())
    })
    .await
}

#[derive(Debug, Deserialize)]
pub struct CreateRequest {
    name: String,
    faction: Option<String>,
    /// Without it, the list is empty.
    text: Option<String>,
    /// A deck that it is a copy of, and goes beside, so that its `cards` line still holds.
    beside: Option<String>,
    /// Whether this was sent before and got no answer, so that its file may be there already.
    #[serde(default)]
    is_repeat: bool,
}

/// Writes a new deck, under a file name that is not taken.
pub async fn create(
    State(app): Shared,
    Json(new): Json<CreateRequest>,
) -> Reply<(StatusCode, Json<TextFile>)> {
    app.run(Work::Quick, move |app, context| {
        let name = Some(new.name.trim()).filter(|name| !name.is_empty());
        let text = match new.text {
            Some(text) => text,
            None => Draft::new("", name, new.faction.as_deref(), None, &*context.cards()?)?.text().into(),
        };
        let source = Source::decode("the list", text.into_bytes())?;

        let stem = file_stem(&new.name);
        let beside = new.beside.filter(|deck| !deck.starts_with(STARTER));
        let beside = beside.unwrap_or_else(|| new_deck_file(&app.folder, "new.deck"));
        let beside = app.folder.find(&beside, "")?.name;
        let _lock = EditLock::take(&app.folder.free_name(&stem, "deck", &beside)?.path)?;
        let taken =
            app.folder.numbered(&stem, "deck", &beside).take_while(|file| new.is_repeat && !file.is_free());
        let made =
            taken.filter(|file| decode(file).is_ok_and(|(held, _)| held.text() == source.text())).last();
        let file = made.map_or_else(|| app.folder.free_name(&stem, "deck", &beside), Ok)?;
        if file.is_free() {
            files::write(&file.path, source.text().as_bytes())?;
        }
        Ok((StatusCode::CREATED, TextFile::of(&Source::new(file.name, source.text()))))
    })
    .await
}

/// Removes a deck's file. The answer holds its text, which a save puts back.
pub async fn delete(
    State(app): Shared,
    Query(FileRequest { file }): Query<FileRequest>,
) -> Reply<Json<TextFile>> {
    app.run(Work::Quick, move |app, _| {
        let file = own_deck_file(&app.folder, &file)?;
        let _lock = EditLock::take(&file.path)?;
        let (source, _) = decode(&file)?;
        fs::remove_file(&file.path)
            .map_err(|cause| Diagnostic::error(format!("cannot delete {}: {}", file.name, cause.kind())))?;
        Ok(TextFile::of(&source))
    })
    .await
}

#[derive(Debug, Deserialize)]
pub struct MoveRequest {
    file: String,
    /// The deck's name, which the file's is made from.
    name: String,
}

/// Renames a deck's file, in its own folder and over no other.
pub async fn rename(State(app): Shared, Json(asked): Json<MoveRequest>) -> Reply<Json<TextFile>> {
    app.run(Work::Quick, move |app, _| {
        let (old, stem) = (own_deck_file(&app.folder, &asked.file)?, file_stem(&asked.name));
        let _lock = EditLock::take(&old.path)?;
        let (source, _) = decode(&old)?;
        let new = if old.stem_and_ending().0 == stem {
            old.clone()
        } else {
            app.folder.free_name(&stem, "deck", &old.name)?
        };
        fs::rename(&old.path, &new.path)
            .map_err(|cause| Diagnostic::error(format!("cannot rename {}: {}", old.name, cause.kind())))?;
        Ok(TextFile::of(&Source::new(new.name, source.text())))
    })
    .await
}
