//! Routes that bring card files and pictures into the served folder, and follow them there.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::sync::Arc;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Query, State};
use cardlib::report::{Diagnostic, Faults};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::deck_files::FileRequest;
use super::page::About;
use crate::jobs::design::{BringPreview, Brought, CARD_ENDINGS, CardSources, Stored, stamp_of};
use crate::jobs::{ServedPath, offset};
use crate::serve::app::{App, Shared};
use crate::serve::queue::Work;
use crate::serve::reply::{Reply, Settings, setting};

/// This much of a TOML or JSON file is looked at, to tell whether it holds cards.
const SAMPLE_BYTES: u64 = 64 << 10;

/// Runs a designer's job, after any other that is under way.
pub async fn design<T: Send + 'static>(
    app: Arc<App>,
    job: impl FnOnce(&App, &CardSources<'_>) -> Reply<T> + Send + 'static,
) -> Reply<T> {
    app.run(Work::Design, |app, context| job(app, &CardSources { context, folder: &app.folder })).await
}

#[derive(Serialize, TS)]
pub struct CardFileIndex {
    files: Vec<CardFileSummary>,
}

#[derive(Serialize, TS)]
struct CardFileSummary {
    /// A file, or a folder that holds several.
    file: String,
    is_folder: bool,
    /// Whether the cards in use come from it.
    is_source: bool,
}

pub async fn list(State(app): Shared) -> Reply<Json<CardFileIndex>> {
    app.run(Work::Quick, |app, context| {
        let sources = CardSources { context, folder: &app.folder }.files()?;
        let found =
            app.folder.list(&CARD_ENDINGS).into_iter().filter_map(|name| app.folder.find(&name, "").ok());
        let (mut files, mut folders) = (Vec::new(), BTreeMap::<String, usize>::new());
        for file in found.filter(|file| sources.contains(file) || may_hold_cards(file)) {
            file.name
                .rsplit_once('/')
                .into_iter()
                .for_each(|(folder, _)| *folders.entry(folder.into()).or_default() += 1);
            files.push(CardFileSummary {
                is_source: sources.contains(&file),
                file: file.name,
                is_folder: false,
            });
        }
        let folders = folders.into_iter().filter(|&(_, files)| files > 1);
        files.extend(folders.map(|(file, _)| CardFileSummary { file, is_folder: true, is_source: false }));
        files.sort_by(|a, b| a.file.cmp(&b.file));
        Ok(Json(CardFileIndex { files }))
    })
    .await
}

/// Leaves out an editor's lock files, and templates, house rules and other settings.
fn may_hold_cards(file: &ServedPath) -> bool {
    let (stem, ending) = file.stem_and_ending();
    let looks_like_cards = || {
        let mut start = Vec::new();
        let read = File::open(&file.path).and_then(|file| file.take(SAMPLE_BYTES).read_to_end(&mut start));
        let start = String::from_utf8_lossy(&start).to_lowercase().replace([' ', '\0'], "");
        read.is_ok() && ["[[card", "[[keyword", "\"faction\":"].iter().any(|mark| start.contains(mark))
    };
    !stem.starts_with('~') && (!["toml", "json"].contains(&&*ending.to_lowercase()) || looks_like_cards())
}

/// `name` is a file that is sent as the body, and `file` one that is in the served folder.
fn brought(settings: Settings, body: Bytes) -> Result<Brought, Faults> {
    let mut brought = Brought::default();
    for (key, text) in settings {
        match &*key {
            "name" => (brought.name, brought.bytes) = (text, Some(body.to_vec())),
            "file" => (brought.name, brought.bytes) = (text, None),
            "column" => brought.options.map_column(&text)?,
            "set" => brought.options.set_value(&text)?,
            "tab" => brought.options.choose_tab(&text),
            "replace" => brought.replace = setting(&key, &text)?,
            "note" => brought.note = text,
            "token" => {}
            _ => return Err(Diagnostic::error(format!("an import has no setting `{key}`")).into()),
        }
    }
    if brought.name.is_empty() {
        let fault = Diagnostic::error("the card file has no name");
        return Err(fault
            .hint("give `name` with a file's bytes, or `file` for one in the served folder")
            .into());
    }
    Ok(brought)
}

pub async fn preview(
    State(app): Shared,
    Query(settings): Query<Settings>,
    body: Bytes,
) -> Reply<Json<BringPreview>> {
    design(app, move |_, sources| Ok(Json(sources.preview(&brought(settings, body)?)?))).await
}

pub async fn import(
    State(app): Shared,
    Query(settings): Query<Settings>,
    body: Bytes,
) -> Reply<Json<Stored>> {
    design(app, move |app, sources| {
        let stored = sources.bring(brought(settings, body)?)?;
        if sources.context.chooses_cards() {
            app.current().use_cards(Vec::new());
        }
        Ok(Json(stored))
    })
    .await
}

#[derive(Serialize, TS)]
pub struct KeptPicture {
    /// Its name in the served folder or, for art, its path from the card file.
    file: String,
    notes: Vec<Diagnostic>,
}

pub async fn put_picture(
    State(app): Shared,
    Query(FileRequest { file }): Query<FileRequest>,
    body: Bytes,
) -> Reply<Json<KeptPicture>> {
    design(app, move |app, sources| {
        let notes = Vec::from_iter(sources.put_picture(&file, &body, &app.printer())?);
        Ok(Json(KeptPicture { file, notes }))
    })
    .await
}

#[derive(Debug, Deserialize)]
pub struct ArtRequest {
    /// What the picture was called.
    name: String,
    /// The card file that will name it.
    file: String,
}

pub async fn add_art(
    State(app): Shared,
    Query(asked): Query<ArtRequest>,
    body: Bytes,
) -> Reply<Json<KeptPicture>> {
    design(app, move |app, sources| {
        Ok(Json(KeptPicture {
            file: sources.add_art(&asked.name, &body, &asked.file, &app.printer())?,
            notes: Vec::new(),
        }))
    })
    .await
}

#[derive(Debug, Deserialize)]
pub struct ConvertRequest {
    file: Option<String>,
    format: String,
}

pub async fn convert(State(app): Shared, Json(asked): Json<ConvertRequest>) -> Reply<Json<Stored>> {
    design(app, move |app, sources| {
        let (file, stored) = sources.convert(asked.file.as_deref(), &asked.format)?;
        if sources.uses_files() {
            app.current().use_cards(vec![file.short_path().into()]);
        }
        Ok(Json(stored))
    })
    .await
}

/// The page asks for this every second or two, to learn what it must fetch again.
#[derive(Serialize, TS)]
pub struct Followed {
    /// Changes whenever `/api/about` would.
    about: String,
    /// Changes with the served folder's decks and card files, and with the duplex offset.
    files: String,
}

/// Imports the card files that have been saved since they were last imported.
pub async fn follow(State(app): Shared) -> Reply<Json<Followed>> {
    design(app, |app, sources| {
        // The state is copied, so that `/api/about` does not wait for an import.
        let mut state = app.following().clone();
        if let Err(faults) = sources.follow(&mut state) {
            state.errors = faults.into_iter().collect();
        }
        *app.following() = state;
        app.current().refresh(false);
        let names = app.folder.list(&[&["deck"][..], &CARD_ENDINGS].concat());
        let offset = sources.context.options.home().map(|home| home.join(offset::FILE));
        let files = stamp_of(names.iter().map(|name| app.folder.root().join(name)).chain(offset));
        let about = About::of(app)?.stamp();
        Ok(Json(Followed { about, files: format!("{files:x}-{}", app.current().pinned_changes) }))
    })
    .await
}
