//! Routes for the logs of both games.

use std::path::Path;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Query, State};
use cardlib::house::Setting;
use cardlib::input::Source;
use cardlib::judge::{Board, Choice, Happening, Moment, Position, PositionEdit, Snapshot, WrittenPosition};
use cardlib::pursuit;
use cardlib::report::Ruleset;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::deck_files::{FileRequest, TextFile};
use super::decks::{PlainText, Upload};
use crate::builtin;
use crate::jobs::decks::STARTER;
use crate::jobs::judge::{CardGameVerdict, Judged, LogJudge, PursuitVerdict};
use crate::output::Unreadable;
use crate::serve::app::Shared;
use crate::serve::queue::Work;
use crate::serve::reply::Reply;
use crate::serve::sets::{SetInfo, set_named};

const ENDINGS: [&str; 2] = ["rout", "pursuit"];

/// The built-in logs, each with its name.
fn examples() -> impl Iterator<Item = (String, &'static [u8])> {
    let is_log = |(name, _): &(&str, _)| !name.contains('/') && Ruleset::of_file(Path::new(name)).is_some();
    builtin::files("data/logs")
        .into_iter()
        .filter(is_log)
        .map(|(name, log)| (format!("{STARTER}{name}"), log))
}

#[derive(Serialize, TS)]
pub struct LogIndex {
    logs: Vec<LogSummary>,
}

#[derive(Serialize, TS)]
struct LogSummary {
    file: String,
    built_in: bool,
}

pub async fn list(State(app): Shared) -> Reply<Json<LogIndex>> {
    app.run(Work::Quick, |app, _| {
        let own = app.folder.list(&ENDINGS).into_iter().map(|file| LogSummary { file, built_in: false });
        let examples = examples().map(|(file, _)| LogSummary { file, built_in: true });
        Ok(Json(LogIndex { logs: own.chain(examples).collect() }))
    })
    .await
}

pub async fn open(
    State(app): Shared,
    Query(FileRequest { file }): Query<FileRequest>,
) -> Reply<Json<TextFile>> {
    app.run(Work::Quick, move |app, _| {
        let bytes = match examples().find(|(name, _)| *name == file) {
            Some((_, log)) => log.into(),
            None => app.folder.find(&file, "")?.ending_in(&ENDINGS)?.read()?,
        };
        Ok(TextFile::of(&Source::decode(file, bytes)?))
    })
    .await
}

/// The text of a dropped file, however it was saved.
pub async fn import(
    State(app): Shared,
    Query(upload): Query<Upload>,
    bytes: Bytes,
) -> Reply<Json<PlainText>> {
    app.run(Work::Quick, move |_, _| {
        Ok(Json(PlainText { text: Source::decode(upload.name, bytes.into())?.text().into() }))
    })
    .await
}

#[derive(Debug, Deserialize)]
pub struct JudgeRequest {
    text: String,
    /// Where it came from in the folder, which is where its paths start from.
    file: Option<String>,
    /// The line after which to show the game. Without it, the end.
    line: Option<u32>,
    /// As `rout judge --ignore-unread`.
    #[serde(default)]
    ignore_unread: bool,
    /// Whether to give the `board` in place of the `table` and the `options`.
    #[serde(default)]
    board: bool,
}

/// The answer for a log, whether or not it can be read.
#[derive(Serialize, TS)]
pub struct Ruling {
    file: String,
    game: Ruleset,
    /// The cards that a log of the card game chose.
    set: Option<SetInfo>,
    #[serde(flatten)]
    result: RulingResult,
}

#[derive(Serialize, TS)]
#[serde(untagged)]
enum RulingResult {
    CardGame(Box<CardGameRuling>),
    Pursuit(Box<PursuitRuling>),
    Unreadable(Unreadable),
}

#[derive(Serialize, TS)]
struct CardGameRuling {
    #[serde(flatten)]
    verdict: CardGameVerdict,
    house: Vec<Setting>,
    /// After the line asked for. With too few or too many players there is a verdict, but no table.
    table: Option<Snapshot>,
    /// Of the whole log.
    trace: Vec<Happening>,
    options: Vec<Choice>,
    /// The table to play on, if it was asked for.
    board: Option<Board>,
}

#[derive(Serialize, TS)]
struct PursuitRuling {
    #[serde(flatten)]
    verdict: PursuitVerdict,
    /// After the line asked for.
    snapshot: pursuit::Snapshot,
    /// Of the whole log.
    trace: Vec<pursuit::Event>,
    options: Vec<NextLine>,
}

#[derive(Serialize, TS)]
struct NextLine {
    line: String,
}

/// A log that cannot be read is an answer like any other: half-typed logs are most of what is sent.
pub async fn rule(State(app): Shared, Json(asked): Json<JudgeRequest>) -> Reply<Json<Ruling>> {
    app.run(Work::Reading, move |_, context| {
        let log = Source::new(asked.file.as_deref().unwrap_or("the log"), asked.text);
        let (judged, set) = LogJudge::new(context, asked.ignore_unread)?.judge(&log, Path::new(log.name()));
        let result = match judged {
            Ok(judged) => with_views(judged, asked.line, asked.board),
            Err(faults) => RulingResult::Unreadable(Unreadable::new(faults)),
        };
        let set = set.map(|set| SetInfo::of(&set, context));
        Ok(Json(Ruling { file: log.name().into(), game: Ruleset::of_log(&log), set, result }))
    })
    .await
}

fn with_views(judged: Judged<'_>, line: Option<u32>, has_board: bool) -> RulingResult {
    match judged {
        Judged::CardGame(verdict, case) => {
            let moment = line.map_or(Moment::End, Moment::Line);
            RulingResult::CardGame(Box::new(CardGameRuling {
                verdict,
                house: case.house().settings(),
                table: (!has_board).then(|| case.table(moment).ok()).flatten(),
                trace: case.trace(Moment::End).unwrap_or_default(),
                options: (!has_board).then(|| case.options(moment).ok()).flatten().unwrap_or_default(),
                board: has_board.then(|| case.board(moment).ok()).flatten(),
            }))
        }
        Judged::Pursuit(verdict, battle) => RulingResult::Pursuit(Box::new(PursuitRuling {
            verdict,
            snapshot: battle.snapshot(line),
            trace: battle.trace(),
            options: battle.options(line).into_iter().map(|line| NextLine { line }).collect(),
        })),
    }
}

/// The log with all that its verdict rests on written into it.
pub async fn export(State(app): Shared, Json(asked): Json<JudgeRequest>) -> Reply<Json<PlainText>> {
    app.run(Work::Reading, move |_, context| {
        let log = Source::new(asked.file.as_deref().unwrap_or("the log"), asked.text);
        let text = match LogJudge::new(context, false)?.judge(&log, Path::new(log.name())).0? {
            Judged::CardGame(_, case) => case.portable(&log, context.house()?)?,
            Judged::Pursuit(..) => log.text().into(),
        };
        Ok(Json(PlainText { text }))
    })
    .await
}

#[derive(Debug, Deserialize)]
pub struct PositionRequest {
    position: Position,
    edit: Option<PositionEdit>,
    #[serde(default)]
    set: String,
}

#[derive(Serialize, TS)]
pub struct PositionReply {
    /// After the edit.
    position: Position,
    #[serde(flatten)]
    written: WrittenPosition,
}

/// Makes one edit to a position that is being set up, and writes it.
pub async fn position(State(app): Shared, Json(asked): Json<PositionRequest>) -> Reply<Json<PositionReply>> {
    app.run(Work::Quick, move |_, context| {
        let (mut position, set) = (asked.position, set_named(&asked.set, context)?);
        if let Some(edit) = &asked.edit {
            position.edit(edit, &set.cards)?;
        }
        Ok(Json(PositionReply { written: position.write(&set.cards, context.house()?)?, position }))
    })
    .await
}
