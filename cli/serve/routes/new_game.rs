//! Routes for beginning a game, and for listing those that the server holds.

use std::collections::BTreeMap;
use std::path::Path;

use axum::Json;
use axum::extract::State;
use cardlib::deck::Format;
use cardlib::input::Source;
use cardlib::play::{Game, Options, Player};
use cardlib::report::{Diagnostic, Faults};
use cardlib::simulate::Bot;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::play::let_bots_play;
use crate::jobs::Context;
use crate::jobs::decks::DeckList;
use crate::jobs::judge::{Judged, LogJudge};
use crate::limits;
use crate::serve::app::Shared;
use crate::serve::queue::Work;
use crate::serve::reply::Reply;
use crate::serve::sets::SetInfo;
use crate::serve::token::random;

const NAMES: [&str; 6] = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"];

#[derive(Serialize, TS)]
pub struct GameIndex {
    games: Vec<GameSummary>,
    /// The kinds of bot, the usual one first.
    bots: Vec<Bot>,
    /// The most open games.
    limit: usize,
    /// Whether other devices are let in.
    is_shared: bool,
    warnings: Vec<Diagnostic>,
}

#[derive(Serialize, TS)]
struct GameSummary {
    id: String,
    players: Vec<String>,
    /// Its log in the served folder, once it is over.
    file: Option<String>,
}

pub async fn list(State(app): Shared) -> Reply<Json<GameIndex>> {
    app.run(Work::Quick, |app, _| {
        let games = app.games.all().into_iter().map(|game| {
            let record = game.record();
            GameSummary {
                id: game.id.clone(),
                file: record.is_over.then(|| game.log_name()),
                players: record.players,
            }
        });
        let (bots, warnings) = (Bot::all().collect(), app.games.warnings.clone());
        Ok(Json(GameIndex {
            games: games.collect(),
            bots,
            limit: limits::OPEN_GAMES,
            is_shared: app.token.is_some(),
            warnings,
        }))
    })
    .await
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GameRequest {
    seats: Vec<SeatRequest>,
    seed: Option<u64>,
    /// Changes to the server's house rules.
    #[serde(default)]
    house: BTreeMap<String, Value>,
    #[serde(default)]
    beside: bool,
    #[serde(default)]
    roll: bool,
    /// The log to go on from.
    log: Option<LogRequest>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct SeatRequest {
    name: Option<String>,
    deck: Option<String>,
    /// The starting building.
    start: Option<String>,
    /// `true` for the usual kind, or a kind's name.
    #[serde(default)]
    bot: Value,
}

#[derive(Debug, Deserialize)]
struct LogRequest {
    text: String,
    file: Option<String>,
    line: Option<u32>,
}

#[derive(Serialize, TS)]
pub struct NewGame {
    id: String,
    seats: Vec<NewSeat>,
}

#[derive(Serialize, TS)]
struct NewSeat {
    /// A bot's token shows the game as a spectator sees it.
    token: String,
    name: String,
    bot: Option<Bot>,
}

pub async fn create(State(app): Shared, Json(asked): Json<GameRequest>) -> Reply<Json<NewGame>> {
    let (hosted, bots) = (app.clone())
        .run(Work::Games, move |app, context| {
            let (game, sets) = begin(&asked, context)?;
            let bots = game.bots().to_vec();
            Ok((app.games.add(game, sets)?, bots))
        })
        .await?;
    let_bots_play(app, hosted.clone(), hosted.moving.clone().lock_owned().await).await?;
    let record = hosted.record();
    let seats = record.tokens.into_iter().zip(record.players).zip(bots).map(|((token, name), bot)| NewSeat {
        token,
        name,
        bot,
    });
    Ok(Json(NewGame { id: hosted.id.clone(), seats: seats.collect() }))
}

impl SeatRequest {
    fn bot(&self) -> Result<Option<Bot>, Diagnostic> {
        match &self.bot {
            Value::Null | Value::Bool(false) => Ok(None),
            Value::Bool(true) => Ok(Some(Bot::default())),
            kind => Bot::deserialize(kind)
                .map(Some)
                .map_err(|cause| Diagnostic::error(format!("there is no such bot: {cause}"))),
        }
    }
}

/// The game, and the name of the set that each seat's cards come from.
fn begin(asked: &GameRequest, context: &Context) -> Result<(Game, Vec<String>), Faults> {
    if !(2..=NAMES.len()).contains(&asked.seats.len()) {
        return Err(
            Diagnostic::error(format!("a game takes two to six seats, not {}", asked.seats.len())).into()
        );
    }
    let mut options = Options::default();
    (options.house, options.usual_house) = (context.house()?, context.house()?);
    (options.is_beside, options.rolls) = (asked.beside, asked.roll);
    options.seed = asked.seed.unwrap_or(random()? as u64);
    for (key, value) in &asked.house {
        options.house.set(key, &value.as_str().map_or_else(|| value.to_string(), String::from))?;
    }
    let open =
        |seat: &SeatRequest| seat.deck.as_ref().map(|deck| context.open_list(Path::new(deck))).transpose();
    let lists = asked.seats.iter().map(open).collect::<Result<Vec<_>, _>>()?;
    let bots = asked.seats.iter().map(SeatRequest::bot).collect::<Result<Vec<_>, _>>()?;
    match &asked.log {
        Some(_) if !asked.house.is_empty() => {
            Err(Diagnostic::error("a game that goes on from a log keeps that log's house rules").into())
        }
        Some(log) => from_log(log, &lists, &bots, &options, context),
        None => from_decks(&asked.seats, &lists, &bots, &options, context),
    }
}

fn from_decks(
    seats: &[SeatRequest],
    lists: &[Option<DeckList>],
    bots: &[Option<Bot>],
    options: &Options,
    context: &Context,
) -> Result<(Game, Vec<String>), Faults> {
    let (usual, mut players, mut sets) = (context.default_set()?, Vec::new(), Vec::new());
    let is_free = |name: &&str| {
        !seats.iter().any(|seat| seat.name.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(name)))
    };
    let mut free_names = NAMES.into_iter().filter(is_free);
    for ((seat, list), bot) in seats.iter().zip(lists).zip(bots) {
        let name = seat.name.as_deref().or_else(|| free_names.next()).unwrap_or_default();
        let player = match (list, seat.start.as_deref()) {
            (Some(list), None) => Player::new(name, &list.deck, &list.set.cards),
            (Some(list), Some(start)) => Player::new(name, &list.deck, &list.set.cards).starting_with(start),
            (None, Some(start)) => Player::unlisted(name, start, &usual.cards),
            (None, None) => {
                let fault = Diagnostic::error(format!("{name}'s seat has no `deck`"));
                return Err(fault.hint("beside real cards, a `start` building is enough").into());
            }
        };
        players.push(bot.map_or(player, |bot| player.played_by(bot)));
        sets.push(SetInfo::of(list.as_ref().map_or(&usual, |list| &list.set), context).into_name());
    }
    Ok((Game::new(&players, options)?, sets))
}

/// A seat's deck takes the place of the one that the log names, if it names one.
fn from_log(
    asked: &LogRequest,
    lists: &[Option<DeckList>],
    bots: &[Option<Bot>],
    options: &Options,
    context: &Context,
) -> Result<(Game, Vec<String>), Faults> {
    let (name, mut judge) = (asked.file.as_deref().unwrap_or("the log"), LogJudge::new(context, false)?);
    judge.tries_house_rules = false;
    let code = |list: &DeckList| list.deck.export(Format::Code, &list.set.cards);
    let codes =
        lists.iter().map(|list| list.as_ref().map(code).transpose()).collect::<Result<Vec<_>, _>>()?;
    let mut log = Source::new(name, &*asked.text);
    if codes.iter().any(Option::is_some) {
        let codes = Vec::from_iter(codes.iter().map(|code| Some(code.as_ref()?.trim())));
        let text = judge.judge(&log, Path::new(name)).0.and_then(Judged::into_case)?.with_decks(&log, &codes);
        log = Source::new(name, text);
    }
    let (judged, set) = judge.judge(&log, Path::new(name));
    let game = Game::from_log(&log, &*judged?.into_case()?, asked.line, bots, options)?;
    Ok((game, vec![set.map(|set| SetInfo::of(&set, context).into_name()).unwrap_or_default(); bots.len()]))
}
