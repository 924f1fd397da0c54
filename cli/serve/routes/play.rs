//! Routes for one seat of a game.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::IntoResponse;
use cardlib::play::{Game, SeatView};
use cardlib::report::{Diagnostic, Faults, Severity};
use serde::{Deserialize, Serialize};
use tokio::sync::OwnedMutexGuard;
use ts_rs::TS;

use crate::serve::app::{App, Shared};
use crate::serve::games::HostedGame;
use crate::serve::queue::Work;
use crate::serve::reply::{Refusal, Reply, failure};
use crate::serve::sets::{SetInfo, set_named};

/// How long a request with `after` waits for a move.
const LONG_POLL: Duration = Duration::from_secs(20);

#[derive(Debug, Deserialize)]
pub struct SeatQuery {
    #[serde(default)]
    seat: String,
    /// The answer waits until the counter is no longer this.
    after: Option<u64>,
}

#[derive(Serialize, TS)]
pub struct GameReply {
    id: String,
    #[serde(rename = "move")]
    counter: u64,
    /// Its log in the served folder, once it is over.
    file: Option<String>,
    /// By seat: where its cards' faces come from.
    sets: Vec<SetInfo>,
    #[serde(flatten)]
    view: SeatView,
}

async fn reply(app: Arc<App>, hosted: Arc<HostedGame>, seat: usize) -> Reply<Json<GameReply>> {
    app.run(Work::Games, move |_, context| {
        let (record, game) = hosted.current()?;
        // The game has its own cards, so a set that has gone only loses their faces.
        let set = |name: &String| {
            set_named(name, context)
                .or_else(|_| context.default_set())
                .map(|set| SetInfo::of(&set, context).without_warnings())
        };
        Ok(Json(GameReply {
            id: hosted.id.clone(),
            counter: record.counter,
            file: record.is_over.then(|| hosted.log_name()),
            sets: record.sets.iter().map(set).collect::<Result<_, _>>()?,
            view: game.view(Some(seat)),
        }))
    })
    .await
}

/// Lets the bots play in their own queue. They go on even if the request is abandoned.
pub async fn let_bots_play(app: Arc<App>, hosted: Arc<HostedGame>, moving: OwnedMutexGuard<()>) -> Reply<()> {
    let played = tokio::spawn(async move {
        let (_moving, asked) = (moving, hosted.clone());
        let game = app.clone().run(Work::Games, move |_, _| Ok(asked.current()?.1)).await?;
        if !game.is_bot_asked() {
            return Ok(());
        }
        app.run(Work::Bots, move |_, _| {
            let mut game = Game::clone(&game);
            game.play_bots()?;
            Ok(hosted.store(game)?)
        })
        .await
    });
    played.await.map_err(failure)?
}

pub async fn view(
    State(app): Shared,
    Path(id): Path<String>,
    Query(asked): Query<SeatQuery>,
) -> Reply<Json<GameReply>> {
    let (hosted, _) = app.games.seat(&id, &asked.seat)?;
    // A server may have been stopped between a move and the bots' reply. If they fail, the game is still shown.
    if let Ok(moving) = hosted.moving.clone().try_lock_owned() {
        let _ = let_bots_play(app.clone(), hosted.clone(), moving).await;
    }
    let mut latest = hosted.latest.subscribe();
    let changed =
        async { drop(latest.wait_for(|version| Some(version.record.counter) != asked.after).await) };
    let _ = tokio::time::timeout(LONG_POLL, changed).await;
    let (hosted, seat) = app.games.seat(&id, &asked.seat)?;
    reply(app, hosted, seat).await
}

#[derive(Debug, Deserialize)]
pub struct MoveRequest {
    line: String,
    #[serde(rename = "move")]
    counter: u64,
    /// Beside real cards: whether to take the line even if it breaks a rule.
    #[serde(default)]
    stand: bool,
}

/// A move that was not taken. `errors` is what every refusal has, and holds the same as `violations`.
#[derive(Serialize, TS)]
pub struct RefusedMove {
    #[ts(type = r#""illegal" | "undecided" | "unreadable""#)]
    verdict: &'static str,
    violations: Faults,
    errors: Faults,
    #[serde(rename = "move")]
    counter: u64,
}

impl RefusedMove {
    fn new(faults: Faults, counter: u64) -> Self {
        let verdict = match faults.iter().next().map(Diagnostic::severity) {
            Some(Severity::Illegal) => "illegal",
            Some(Severity::Undecided) => "undecided",
            _ => "unreadable",
        };
        Self { verdict, violations: faults.clone(), errors: faults, counter }
    }
}

pub async fn take(
    State(app): Shared,
    Path(id): Path<String>,
    Query(query): Query<SeatQuery>,
    Json(asked): Json<MoveRequest>,
) -> Reply {
    let moving = app.games.seat(&id, &query.seat)?.0.moving.clone().lock_owned().await;
    // The game may have been closed in the meantime.
    let (hosted, seat) = app.games.seat(&id, &query.seat)?;
    let moved = hosted.clone();
    let (moving, refused) = (app.clone())
        .run(Work::Games, move |_, _| {
            let (record, game) = moved.on_disk()?;
            if asked.counter != record.counter {
                let stale = Diagnostic::error(format!(
                    "the game is at move {}, not {}",
                    record.counter, asked.counter
                ));
                return Ok((
                    moving,
                    Some((StatusCode::CONFLICT, RefusedMove::new(stale.into(), record.counter))),
                ));
            }
            let mut game = Game::clone(&game);
            let played =
                if asked.stand { game.let_stand(seat, &asked.line) } else { game.play(seat, &asked.line) };
            if played.is_ok() {
                moved.store(game).map_err(|faults| Refusal(StatusCode::INTERNAL_SERVER_ERROR, faults))?;
            }
            Ok((
                moving,
                played.err().map(|faults| {
                    (StatusCode::UNPROCESSABLE_ENTITY, RefusedMove::new(faults, record.counter))
                }),
            ))
        })
        .await?;
    if let Some((status, refused)) = refused {
        return Ok((status, Json(refused)).into_response());
    }
    // The move stands even if the bots cannot reply yet. They are asked again when the game is next looked at.
    let _ = let_bots_play(app.clone(), hosted.clone(), moving).await;
    Ok(reply(app, hosted, seat).await?.into_response())
}

#[derive(Serialize, TS)]
pub struct ClosedGame {
    /// The log that it leaves in the served folder.
    file: String,
}

/// Ends a game unfinished. Only the first person's seat may, which is that of whoever began it.
pub async fn close(
    State(app): Shared,
    Path(id): Path<String>,
    Query(query): Query<SeatQuery>,
) -> Reply<Json<ClosedGame>> {
    let (hosted, seat) = app.games.seat(&id, &query.seat)?;
    let moving = hosted.moving.clone().lock_owned().await;
    app.run(Work::Games, move |app, _| {
        let (_moving, (_, game)) = (moving, hosted.on_disk()?);
        if game.bots().iter().position(Option::is_none).is_some_and(|first| first != seat) {
            return Err(Refusal::new(
                StatusCode::FORBIDDEN,
                "only the first person's seat can close a game: concede instead",
            ));
        }
        if !game.is_over() {
            hosted.write_log(&game)?;
        }
        app.games.forget(&hosted);
        Ok(Json(ClosedGame { file: hosted.log_name() }))
    })
    .await
}

#[derive(Serialize, TS)]
pub struct Invitation {
    link: String,
    /// The link's QR code: a string for each row, with `#` for a dark module.
    code: Vec<String>,
}

/// The link that opens a seat on another device.
pub async fn invitation(
    State(app): Shared,
    Path(id): Path<String>,
    Query(query): Query<SeatQuery>,
    headers: HeaderMap,
) -> Reply<Json<Invitation>> {
    app.games.seat(&id, &query.seat)?;
    // The guard has checked that this is an address of the server's.
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let is_local = ["127.", "localhost", "[::1]"].iter().any(|start| host.starts_with(start));
    let host = app.addresses.first().filter(|_| is_local).map_or_else(|| host.into(), ToString::to_string);
    let link = format!("http://{host}/play?game={id}&seat={}", query.seat);
    let drawn = qrcode::QrCode::new(&link)
        .map_err(failure)?
        .render::<char>()
        .quiet_zone(false)
        .dark_color('#')
        .light_color('.')
        .build();
    Ok(Json(Invitation { link, code: drawn.lines().map(String::from).collect() }))
}
