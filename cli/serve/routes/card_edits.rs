//! Routes for the card editor.

use std::hash::{DefaultHasher, Hash, Hasher};

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use cardlib::card::{CardValues, Sentence};
use cardlib::print::ArtCrop;
use cardlib::report::{Diagnostic, Place};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::card_files::design;
use crate::jobs::design::{CardEdit, CardSource, CardSources, EditOutcome, Stored};
use crate::output::Unreadable;
use crate::serve::app::Shared;
use crate::serve::queue::Work;
use crate::serve::reply::{Reply, png};

/// Pixels across the face of a card that is being edited.
const PROOF_WIDTH: u32 = 720;

#[derive(Debug, Deserialize)]
pub struct SourceRequest {
    name: Option<String>,
}

pub async fn source(State(app): Shared, Query(asked): Query<SourceRequest>) -> Reply<Json<CardSource>> {
    design(app, move |_, sources| Ok(Json(sources.source_of(asked.name.as_deref())?))).await
}

#[derive(Debug, Deserialize)]
pub struct ProofRequest {
    /// The card file, where the path of its art starts.
    #[serde(default)]
    file: String,
    /// The card that it would replace.
    name: Option<String>,
    /// Without them, it is that card as it stands.
    values: Option<CardValues>,
}

/// What a card would be, if it were saved.
#[derive(Serialize, TS)]
pub struct CardProof {
    /// The `stamp` of its face, unless that cannot be drawn.
    picture: Option<String>,
    art: Option<ArtCrop>,
    sentences: Vec<Sentence>,
    /// One about a field has that field as its column.
    findings: Vec<Diagnostic>,
}

pub async fn proof(State(app): Shared, Json(asked): Json<ProofRequest>) -> Reply<Json<CardProof>> {
    app.run(Work::Pictures, move |app, context| {
        let (sources, cards, name) =
            (CardSources { context, folder: &app.folder }, context.cards()?, asked.name.as_deref());
        let (card, mut findings) = match &asked.values {
            Some(values) => sources.card_of(&asked.file, name, values)?,
            None => (cards.find(name.unwrap_or_default())?.clone(), Vec::new()),
        };
        let (set, printer) = (cards.with_card(name, card.clone()), app.printer());
        let (sentences, (printing, art)) = (set.sentences(&card), printer.proof(&set, &card));
        if !card.plays_as.is_empty() && sentences.iter().any(|sentence| sentence.stop.is_some()) {
            let fault = Diagnostic::error("the judge must be able to read all of this")
                .at(Place::in_column("plays_as"));
            findings.push(fault.hint("`nothing` gives the card no effect"));
        }
        findings.extend(printing);
        let picture = printer.card_png(&set, &card, PROOF_WIDTH).ok().map(|face| {
            let mut hasher = DefaultHasher::new();
            face.hash(&mut hasher);
            let stamp = format!("{:x}", hasher.finish());
            app.pictures.get(&proof_key(&stamp), || Ok(Bytes::from(face)));
            stamp
        });
        Ok(Json(CardProof { picture, art, sentences, findings }))
    })
    .await
}

/// A proof is kept among the cards' pictures, under a stamp that is no set's.
fn proof_key(stamp: &str) -> (String, String, u32) {
    (format!("proof {stamp}"), String::new(), PROOF_WIDTH)
}

#[derive(Debug, Deserialize)]
pub struct StampRequest {
    stamp: String,
}

pub async fn proof_picture(State(app): Shared, Query(asked): Query<StampRequest>) -> Reply {
    let gone = || Err(Diagnostic::error("there is no such proof, or it is no longer kept").into());
    png(app.pictures.try_get(&proof_key(&asked.stamp), gone)?, true)
}

#[derive(Serialize, TS)]
pub struct SavedCard {
    #[serde(flatten)]
    stored: Stored,
    /// As the file now has them. A retired card has none.
    values: Option<CardValues>,
}

/// The refusal of a save.
#[derive(Serialize, TS)]
pub struct CardConflict {
    #[serde(flatten)]
    refusal: Unreadable,
    /// What the file holds now, unless the card was taken out.
    values: Option<CardValues>,
}

pub async fn save(State(app): Shared, Json(edit): Json<CardEdit>) -> Reply {
    design(app, move |_, sources| match sources.save(&edit)? {
        EditOutcome::Saved(stored, values) => Ok(Json(SavedCard { stored, values }).into_response()),
        EditOutcome::Conflict(values) => {
            let (name, fate) =
                (edit.name.unwrap_or_default(), if values.is_some() { "changed" } else { "removed" });
            let fault = Diagnostic::error(format!(
                "{name} was {fate} in {} elsewhere, so it is not saved over",
                edit.file
            ));
            Ok((StatusCode::CONFLICT, Json(CardConflict { refusal: Unreadable::new(fault.into()), values }))
                .into_response())
        }
    })
    .await
}

pub async fn add_banners(State(app): Shared) -> Reply<Json<Stored>> {
    design(app, |_, sources| Ok(Json(sources.add_banners()?))).await
}
