//! The games that the server holds. Each change is on disk before anybody is told of it.
//!
//! A game's file is in a hidden folder, which no route can read, since it holds the hands and the decks.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::http::StatusCode;
use cardlib::play::{Game, SavedGame};
use cardlib::report::{Diagnostic, Faults};
use serde::{Deserialize, Serialize};
use tokio::sync::watch;

use super::reply::{Refusal, Reply};
use super::token::{is_same, new_token, random};
use crate::files::{self, EditLock};
use crate::jobs::ServedFolder;
use crate::limits;

const HIDDEN_FOLDER: &str = ".rout-games";
const ENDING: &str = "game";
/// Where the logs of finished games go.
const LOG_FOLDER: &str = "games";

/// What is known of a game without playing it again.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Record {
    /// Counts every change, an undo among them, so it never repeats.
    #[serde(rename = "move")]
    pub counter: u64,
    pub is_over: bool,
    pub players: Vec<String>,
    /// By seat.
    pub tokens: Vec<String>,
    /// By seat: the name of the set that its cards' faces come from.
    pub sets: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct GameFile {
    #[serde(flatten)]
    record: Record,
    game: SavedGame,
}

/// A game at one value of its counter. The game itself is played again when it is first asked for.
#[derive(Debug, Clone)]
pub struct Version {
    pub record: Record,
    game: Option<Arc<Game>>,
}

#[derive(Debug)]
pub struct HostedGame {
    pub id: String,
    path: PathBuf,
    folder: ServedFolder,
    pub latest: watch::Sender<Version>,
    /// Held from reading a move until the bots have replied. Looking at the game does not need it.
    pub moving: Arc<tokio::sync::Mutex<()>>,
    /// Whether it was over before this server started.
    was_over: bool,
}

#[derive(Debug)]
pub struct Games {
    folder: ServedFolder,
    path: PathBuf,
    hosted: Mutex<BTreeMap<String, Arc<HostedGame>>>,
    /// The files that could not be read at the start. They are left as they are.
    pub warnings: Vec<Diagnostic>,
}

fn read(path: &Path) -> Result<GameFile, Faults> {
    // The cause could quote a hidden card, so only its place is told.
    let damaged = |cause: serde_json::Error| {
        Diagnostic::error(format!(
            "the saved game {} is damaged at column {}",
            path.display(),
            cause.column()
        ))
        .into()
    };
    serde_json::from_slice(&cardlib::input::read_bytes(path)?).map_err(damaged)
}

impl Games {
    /// Finds the games that an earlier server left in the folder.
    pub fn open(folder: &ServedFolder) -> Result<Self, Faults> {
        let path = folder.find("", "")?.path.join(HIDDEN_FOLDER);
        let mut games = Self { folder: folder.clone(), path, hosted: Mutex::default(), warnings: Vec::new() };
        let paths = fs::read_dir(&games.path).into_iter().flatten().flatten().map(|entry| entry.path());
        for path in paths.filter(|path| path.extension().is_some_and(|ending| ending == ENDING)) {
            let id = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            match read(&path) {
                Ok(GameFile { record, .. }) => {
                    let hosted = games.host(&id, record);
                    games.hosted().insert(id, hosted);
                }
                Err(faults) => {
                    games.warnings.extend(faults.iter().map(|fault| Diagnostic::warning(fault.message())))
                }
            }
        }
        Ok(games)
    }

    fn hosted(&self) -> MutexGuard<'_, BTreeMap<String, Arc<HostedGame>>> {
        self.hosted.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn host(&self, id: &str, record: Record) -> Arc<HostedGame> {
        Arc::new(HostedGame {
            id: id.into(),
            path: self.path.join(format!("{id}.{ENDING}")),
            folder: self.folder.clone(),
            was_over: record.is_over,
            latest: watch::Sender::new(Version { record, game: None }),
            moving: Arc::default(),
        })
    }

    /// Every game, the one that changed last first.
    pub fn all(&self) -> Vec<Arc<HostedGame>> {
        let mut all = Vec::from_iter(self.hosted().values().cloned());
        all.sort_by_cached_key(|game| {
            std::cmp::Reverse(fs::metadata(&game.path).and_then(|file| file.modified()).ok())
        });
        all
    }

    /// Saves a new game, and forgets the oldest finished ones, whose logs stay in the folder.
    pub fn add(&self, game: Game, sets: Vec<String>) -> Reply<Arc<HostedGame>> {
        let tokens = game.players().iter().map(|_| new_token()).collect::<Result<_, _>>()?;
        let record = Record { counter: 0, is_over: false, players: game.players().into(), tokens, sets };
        let hosted = self.host(&format!("{:012x}", random()? >> 80), record);
        {
            let mut all = self.hosted();
            if all.values().filter(|game| !game.record().is_over).count() >= limits::OPEN_GAMES {
                let fault = Diagnostic::error(format!("the limit is {} open games", limits::OPEN_GAMES));
                return Err(Refusal(
                    StatusCode::TOO_MANY_REQUESTS,
                    fault.hint("finish or close one first").into(),
                ));
            }
            all.insert(hosted.id.clone(), hosted.clone());
        }
        hosted.store(game).inspect_err(|_| drop(self.hosted().remove(&hosted.id)))?;
        for old in self.all().iter().filter(|game| game.record().is_over).skip(limits::FINISHED_GAMES) {
            self.forget(old);
        }
        Ok(hosted)
    }

    pub fn forget(&self, game: &HostedGame) {
        self.hosted().remove(&game.id);
        // A file that stays behind only brings the game back at the next start.
        let _ = fs::remove_file(&game.path);
        game.latest.send_modify(|version| version.record.counter += 1);
    }

    /// A game, and the seat that a token is for.
    pub fn seat(&self, id: &str, token: &str) -> Reply<(Arc<HostedGame>, usize)> {
        let game = self.hosted().get(id).cloned();
        let game = game.ok_or_else(|| {
            Refusal::new(StatusCode::NOT_FOUND, "there is no such game: it may have been closed")
        })?;
        let seat = game
            .seat_of(token)
            .ok_or_else(|| Refusal::new(StatusCode::FORBIDDEN, "that is no seat of this game"))?;
        Ok((game, seat))
    }

    /// Whether this is the token of a seat in a game that has been open while this server ran.
    pub fn admits(&self, token: &str) -> bool {
        self.hosted().values().any(|game| !game.was_over && game.seat_of(token).is_some())
    }
}

impl HostedGame {
    pub fn record(&self) -> Record {
        self.latest.borrow().record.clone()
    }

    fn seat_of(&self, token: &str) -> Option<usize> {
        self.latest.borrow().record.tokens.iter().position(|own| is_same(token, own))
    }

    /// The game as it stands.
    pub fn current(&self) -> Result<(Record, Arc<Game>), Faults> {
        let Version { record, game } = self.latest.borrow().clone();
        game.map_or_else(|| self.load(read(&self.path)?), |game| Ok((record, game)))
    }

    /// The same, with any move that another server has made in this folder.
    pub fn on_disk(&self) -> Result<(Record, Arc<Game>), Faults> {
        // A file that has been lost is written again with the next move.
        match read(&self.path) {
            Ok(file) if file.record.counter > self.record().counter => self.load(file),
            _ => self.current(),
        }
    }

    fn load(&self, GameFile { record, game }: GameFile) -> Result<(Record, Arc<Game>), Faults> {
        let game = Arc::new(Game::load(game)?);
        self.latest.send_if_modified(|version| {
            let is_newer = record.counter > version.record.counter;
            if is_newer || record.counter == version.record.counter {
                *version = Version { record: record.clone(), game: Some(game.clone()) };
            }
            is_newer
        });
        Ok((record, game))
    }

    /// Writes the game after a change, and its log if it is over. Only then are the seats told.
    pub fn store(&self, game: Game) -> Result<(), Faults> {
        let before = self.record();
        let record = Record { counter: before.counter + 1, is_over: game.is_over(), ..before.clone() };
        let file = GameFile { record, game: game.save() };
        let bytes = serde_json::to_vec(&file)
            .map_err(|cause| Diagnostic::error(format!("cannot save the game: {cause}")))?;
        if before.counter == 0 {
            files::write_with_folders(&self.path, &bytes)?;
        } else {
            // The folder may have been removed, and the write below reports it if it cannot be made again.
            let _ = fs::create_dir_all(files::folder_of(&self.path));
            let _lock = EditLock::take(&self.path)?;
            if read(&self.path).is_ok_and(|file| file.record.counter > before.counter) {
                return Err(Diagnostic::error("another server has just moved in this game").into());
            }
            if game.is_over() {
                self.write_log(&game)?;
            }
            files::write(&self.path, &bytes)?;
        }
        self.latest.send_replace(Version { record: file.record, game: Some(game.into()) });
        Ok(())
    }

    /// The name of the game's log in the served folder.
    pub fn log_name(&self) -> String {
        let plain = |name: &String| {
            String::from_iter(name.to_lowercase().chars().filter(|c| c.is_alphanumeric()).take(8))
        };
        let players = Vec::from_iter(self.latest.borrow().record.players.iter().map(plain));
        format!("{LOG_FOLDER}/{}-{}.rout", players.join("-"), self.id)
    }

    pub fn write_log(&self, game: &Game) -> Result<(), Faults> {
        let file = self.folder.find(&self.log_name(), "")?.ending_in(&["rout"])?;
        files::write_with_folders(&file.path, game.whole_log().as_bytes())
    }
}
