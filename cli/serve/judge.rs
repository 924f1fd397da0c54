//! Routes for the logs of both games.

use std::cell::OnceCell;
use std::path::Path;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Query, State};
use cardlib::input::Source;
use cardlib::judge::Moment;
use cardlib::pursuit::Battle;
use cardlib::report::{Faults, Ruleset};
use serde::Deserialize;
use serde_json::{Value, json};

use super::decks::Upload;
use super::lane::Lane;
use super::reply::{Reply, json};
use super::shelf::{Beside, STARTER};
use super::{App, Shared};
use crate::{builtin, output};

const ENDINGS: [&str; 2] = ["rout", "pursuit"];

/// The built-in logs, each with its name.
fn examples() -> impl Iterator<Item = (String, &'static [u8])> {
    let is_log = |(name, _): &(&str, _)| !name.contains('/') && Ruleset::of_file(Path::new(name)).is_some();
    builtin::files("data/logs")
        .into_iter()
        .filter(is_log)
        .map(|(name, log)| (format!("{STARTER}{name}"), log))
}

pub async fn list(State(app): Shared) -> Reply {
    Lane::Quick
        .run(app, |app| {
            let own =
                app.folder.list(&ENDINGS).into_iter().map(|file| json!({"file": file, "built_in": false}));
            let examples = examples().map(|(file, _)| json!({"file": file, "built_in": true}));
            json(json!({"logs": own.chain(examples).collect::<Vec<_>>()}))
        })
        .await
}

#[derive(Debug, Deserialize)]
pub struct File {
    file: String,
}

pub async fn open(State(app): Shared, Query(File { file }): Query<File>) -> Reply {
    Lane::Quick
        .run(app, move |app| {
            let bytes = match examples().find(|(name, _)| *name == file) {
                Some((_, log)) => log.into(),
                None => app.folder.find(&file, "")?.ending_in(&ENDINGS)?.read()?,
            };
            json(json!({"text": Source::decode(&*file, bytes)?.text(), "file": file}))
        })
        .await
}

/// The text of a dropped file, however it was saved.
pub async fn import(State(app): Shared, Query(upload): Query<Upload>, bytes: Bytes) -> Reply {
    Lane::Quick
        .run(app, move |_| json(json!({"text": Source::decode(upload.name, bytes.into())?.text()})))
        .await
}

#[derive(Debug, Deserialize)]
pub struct Log {
    text: String,
    /// Where it came from in the folder, which is where its paths start from.
    file: Option<String>,
    /// The line after which to show the game. Without it, the end.
    line: Option<u32>,
}

/// A log that cannot be read is an answer like any other: half-typed logs are most of what is sent.
pub async fn rule(State(app): Shared, Json(log): Json<Log>) -> Reply {
    Lane::Reading
        .run(app, move |app| {
            let source = Source::new(log.file.as_deref().unwrap_or("the log"), log.text);
            let (game, shelf) =
                (Ruleset::of_log(&source), Beside { app, log: source.name(), set: OnceCell::new() });
            let ruled = match game {
                Ruleset::Pursuit => battle(&source, log.line),
                _ => card_game(&source, log.line, app, &shelf),
            };
            let mut answer = ruled.unwrap_or_else(|faults| output::unreadable_json(&faults));
            answer["file"] = json!(source.name());
            answer["game"] = json!(game);
            answer["set"] = json!(shelf.set.get().map(|set| set.describe()));
            json(answer)
        })
        .await
}

fn card_game(source: &Source, line: Option<u32>, app: &App, shelf: &Beside<'_>) -> Result<Value, Faults> {
    let (case, moment) = (app.judge.hear(source, shelf)?, line.map_or(Moment::End, Moment::Line));
    let mut judgement = case.judgement().clone();
    judgement.notes.extend(case.stricter_tables());
    let mut answer = json!(judgement);
    answer["draw"] = json!(case.is_draw());
    answer["turns"] = json!(case.turns());
    answer["house"] = json!(case.house().settings());
    // With too few or too many players there is a verdict, but no table.
    answer["table"] = json!(case.table(moment).ok());
    answer["trace"] = json!(case.trace(Moment::End).unwrap_or_default());
    answer["options"] = json!(case.options(moment).unwrap_or_default());
    Ok(answer)
}

fn battle(source: &Source, line: Option<u32>) -> Result<Value, Faults> {
    let battle = Battle::judge(source)?;
    let mut answer = json!(battle.judgement());
    answer["grade"] = json!(battle.grade());
    answer["snapshot"] = json!(battle.snapshot(line));
    answer["trace"] = json!(battle.trace());
    answer["options"] = battle.options(line).into_iter().map(|line| json!({"line": line})).collect();
    Ok(answer)
}
