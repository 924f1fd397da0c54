//! The page's own files, which are built in. No address here reaches the disk.

use std::sync::LazyLock;

use axum::http::{Method, StatusCode, Uri, header};
use axum::response::IntoResponse;

use super::reply::{Refusal, Reply};
use crate::builtin;

const SCREENS: [&str; 5] = ["/", "/cards", "/decks", "/print", "/judge"];

const KINDS: [(&str, &str); 5] = [
    (".html", "text/html; charset=utf-8"),
    (".js", "text/javascript; charset=utf-8"),
    (".css", "text/css; charset=utf-8"),
    (".svg", "image/svg+xml"),
    (".ttf", "font/ttf"),
];

static FILES: LazyLock<Vec<(&str, &[u8])>> = LazyLock::new(|| builtin::files("templates"));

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
