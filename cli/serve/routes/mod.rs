//! One file for each screen's routes. A route reads its request, calls a job, and returns a typed reply.

mod card_edits;
mod card_files;
mod cards;
mod deck_files;
mod decks;
mod experiments;
mod filters;
mod judge;
mod new_game;
mod pack;
mod page;
mod play;
mod print;
mod review;
mod revisions;
#[cfg(test)]
mod types;

use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post, put};

use super::app::App;
use super::guard;

pub fn router(app: Arc<App>) -> Router {
    Router::new()
        .route("/api/about", get(page::about))
        .route("/api/cards", get(cards::search))
        .route("/api/cards/names", get(cards::names))
        .route("/api/cards/filters", get(filters::list))
        .route("/api/cards/matches", get(cards::matches))
        .route("/api/cards/files", get(card_files::list))
        .route("/api/cards/preview", post(card_files::preview))
        .route("/api/cards/import", post(card_files::import))
        .route("/api/cards/convert", post(card_files::convert))
        .route("/api/cards/banners", post(card_edits::add_banners))
        .route("/api/cards/check", get(review::check))
        .route("/api/follow", post(card_files::follow))
        .route("/api/picture", put(card_files::put_picture))
        .route("/api/revisions/diff", get(revisions::compare))
        .route("/api/revisions/note", put(revisions::note))
        .route("/api/revisions/restore", post(revisions::restore))
        .route("/api/pack.html", get(pack::file))
        .route("/api/card", get(cards::profile).put(card_edits::save))
        .route("/api/card/source", get(card_edits::source))
        .route("/api/card/proof", post(card_edits::proof))
        .route("/api/card/proof.png", get(card_edits::proof_picture))
        .route("/api/card/art", post(card_files::add_art))
        .route("/api/card.png", get(cards::picture))
        .route("/api/decks", get(deck_files::list).post(deck_files::create))
        .route("/api/deck", get(deck_files::open).put(deck_files::save).delete(deck_files::delete))
        .route("/api/deck/move", post(deck_files::rename))
        .route("/api/deck/check", post(decks::check))
        .route("/api/deck/edit", post(decks::edit))
        .route("/api/deck/import", post(decks::import))
        .route("/api/deck/export", post(decks::export))
        .route("/api/deck/hand", post(decks::hand))
        .route("/api/deck/simulate", post(decks::simulate))
        .route("/api/deck/compare", post(experiments::compare))
        .route("/api/deck/improve", post(experiments::improve))
        .route("/api/cards/balance", post(experiments::balance))
        .route("/api/progress", get(experiments::progress))
        .route("/api/print", get(print::summary))
        .route("/api/print.pdf", get(print::file))
        .route("/api/print.png", get(print::sheet))
        .route("/api/logs", get(judge::list))
        .route("/api/log", get(judge::open))
        .route("/api/log/import", post(judge::import))
        .route("/api/log/judge", post(judge::rule))
        .route("/api/log/position", post(judge::position))
        .route("/api/log/export", post(judge::export))
        .route("/api/games", get(new_game::list).post(new_game::create))
        .route("/api/games/{id}", get(play::view).post(play::take).delete(play::close))
        .route("/api/games/{id}/invitation", get(play::invitation))
        .fallback(page::file)
        // `read_body` applies the limit.
        .layer(DefaultBodyLimit::disable())
        .layer(axum::middleware::from_fn_with_state(app.clone(), guard::read_body))
        .layer(axum::middleware::from_fn_with_state(app.clone(), guard::admit))
        .with_state(app)
}
