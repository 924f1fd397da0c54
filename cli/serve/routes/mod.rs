//! One file for each screen's routes. A route reads its request, calls a job, and returns a typed reply.

mod cards;
mod deck_files;
mod decks;
mod filters;
mod judge;
mod page;
mod print;
#[cfg(test)]
mod types;

use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};

use super::app::App;
use super::guard;

pub fn router(app: Arc<App>) -> Router {
    Router::new()
        .route("/api/about", get(page::about))
        .route("/api/cards", get(cards::search))
        .route("/api/cards/names", get(cards::names))
        .route("/api/cards/filters", get(filters::list))
        .route("/api/card", get(cards::profile))
        .route("/api/card.png", get(cards::picture))
        .route("/api/decks", get(deck_files::list).post(deck_files::create))
        .route("/api/deck", get(deck_files::open).put(deck_files::save))
        .route("/api/deck/check", post(decks::check))
        .route("/api/deck/edit", post(decks::edit))
        .route("/api/deck/import", post(decks::import))
        .route("/api/deck/export", post(decks::export))
        .route("/api/deck/hand", post(decks::hand))
        .route("/api/deck/simulate", post(decks::simulate))
        .route("/api/print", get(print::summary))
        .route("/api/print.pdf", get(print::file))
        .route("/api/print.png", get(print::sheet))
        .route("/api/logs", get(judge::list))
        .route("/api/log", get(judge::open))
        .route("/api/log/import", post(judge::import))
        .route("/api/log/judge", post(judge::rule))
        .route("/api/log/position", post(judge::position))
        .fallback(page::file)
        // `read_body` applies the limit.
        .layer(DefaultBodyLimit::disable())
        .layer(axum::middleware::from_fn_with_state(app.clone(), guard::read_body))
        .layer(axum::middleware::from_fn_with_state(app.clone(), guard::admit))
        .with_state(app)
}
