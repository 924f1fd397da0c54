//! The page's own files, which are built in, and what it needs as it opens.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

use axum::Json;
use axum::extract::State;
use axum::http::{Method, StatusCode, Uri, header};
use axum::response::IntoResponse;
use cardlib::catalog::{Catalog, Revision};
use cardlib::house::Setting;
use cardlib::judge::Judge;
use cardlib::pursuit;
use cardlib::report::Diagnostic;
use serde::Serialize;
use ts_rs::TS;

use crate::jobs::paper::LETTER_COUNTRIES;
use crate::serve::app::{App, Shared};
use crate::serve::queue::Work;
use crate::serve::reply::{Refusal, Reply};
use crate::serve::sets::SetInfo;
use crate::{builtin, limits};

const SCREENS: [&str; 7] = ["/", "/cards", "/decks", "/design", "/print", "/play", "/judge"];

const KINDS: [(&str, &str); 5] = [
    (".html", "text/html; charset=utf-8"),
    (".js", "text/javascript; charset=utf-8"),
    (".css", "text/css; charset=utf-8"),
    (".svg", "image/svg+xml"),
    (".ttf", "font/ttf"),
];

static FILES: LazyLock<Vec<(&str, &[u8])>> = LazyLock::new(|| builtin::files("templates"));

/// No address here reaches the disk.
pub async fn file(method: Method, address: Uri) -> Reply {
    let path = if SCREENS.contains(&address.path()) { "/web/index.html" } else { address.path() };
    let is_ours = matches!(method, Method::GET | Method::HEAD)
        && ["/web/", "/fonts/"].iter().any(|top| path.starts_with(top));
    let found = FILES.iter().find(|(name, _)| is_ours && path.get(1..) == Some(name));
    let (Some((_, bytes)), Some((ending, kind))) =
        (found, KINDS.iter().find(|(ending, _)| path.ends_with(ending)))
    else {
        return Err(Refusal::new(StatusCode::NOT_FOUND, "there is nothing at this address"));
    };
    let keep = if *ending == ".ttf" { "private, max-age=86400" } else { "no-cache" };
    Ok(([(header::CONTENT_TYPE, *kind), (header::CACHE_CONTROL, keep)], *bytes).into_response())
}

#[derive(Serialize, TS)]
pub struct About {
    version: &'static str,
    folder: String,
    /// The server's own cards.
    set: SetInfo,
    revisions: Vec<Revision>,
    /// Whether `--cards` or `--revision` chose the cards, so that they are not the catalogue's newest.
    is_chosen: bool,
    house: Vec<Setting>,
    /// Where the usual paper is Letter, and not A4.
    letter_countries: Vec<&'static str>,
    verbs: Verbs,
    limits: Limits,
    /// Why changed cards could not be read again.
    errors: Vec<Diagnostic>,
    /// Such as that a file has changed since it was imported.
    warnings: Vec<Diagnostic>,
}

/// The words that a line of each game's log may start with.
#[derive(Serialize, TS)]
struct Verbs {
    rout: Vec<Verb>,
    pursuit: Vec<Verb>,
}

#[derive(Serialize, TS)]
struct Verb {
    word: &'static str,
    /// The whole line, as a pattern.
    form: Option<&'static str>,
}

#[derive(Serialize, TS)]
struct Limits {
    /// Bytes in a request.
    body: usize,
    /// Bytes in a card file or picture.
    upload: usize,
    /// Games in a simulation.
    games: u32,
    /// Games in a comparison, an improvement or a balance report.
    experiment_games: u32,
}

impl About {
    pub fn of(app: &App) -> Reply<Self> {
        let (context, mut errors) = (app.context(), app.following().errors.clone());
        errors.extend(app.current().errors.iter().cloned());
        let revisions = context.catalog().and_then(|catalog| catalog.map(Catalog::revisions).transpose());
        let revisions = revisions.map_err(|faults| errors.extend(faults)).ok().flatten().unwrap_or_default();
        let staleness = context.staleness(true).map_err(|faults| errors.extend(faults)).ok().flatten();
        let verbs = Verbs {
            rout: Judge::words().map(|word| Verb { word, form: None }).collect(),
            pursuit: pursuit::verbs().map(|(word, form)| Verb { word, form: Some(form) }).collect(),
        };
        Ok(Self {
            version: env!("CARGO_PKG_VERSION"),
            folder: app.folder.name(),
            set: SetInfo::of(&*context.default_set()?, &context),
            revisions,
            is_chosen: context.chooses_cards(),
            house: context.house()?.settings(),
            letter_countries: LETTER_COUNTRIES.into(),
            verbs,
            limits: Limits {
                body: limits::BODY_BYTES,
                upload: limits::UPLOAD_BYTES,
                games: limits::GAMES,
                experiment_games: limits::EXPERIMENT_GAMES,
            },
            errors,
            warnings: staleness.into_iter().chain(app.printer().notes().iter().cloned()).collect(),
        })
    }

    /// A hash of all of it.
    pub fn stamp(&self) -> String {
        let mut hasher = DefaultHasher::new();
        serde_json::to_string(self).ok().hash(&mut hasher);
        format!("{:x}", hasher.finish())
    }
}

pub async fn about(State(app): Shared) -> Reply<Json<About>> {
    app.run(Work::Quick, |app, _| About::of(app).map(Json)).await
}
