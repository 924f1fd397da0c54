//! Routes that compare, annotate and restore revisions.

use axum::Json;
use axum::extract::{Query, State};
use cardlib::catalog::Diff;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::card_files::design;
use crate::jobs::design::Stored;
use crate::serve::app::Shared;
use crate::serve::queue::Work;
use crate::serve::reply::Reply;
use crate::serve::sets::SetInfo;

#[derive(Debug, Deserialize)]
pub struct CompareRequest {
    from: u32,
    to: u32,
}

#[derive(Serialize, TS)]
pub struct RevisionComparison {
    from: SetInfo,
    to: SetInfo,
    #[serde(flatten)]
    diff: Diff,
}

pub async fn compare(
    State(app): Shared,
    Query(asked): Query<CompareRequest>,
) -> Reply<Json<RevisionComparison>> {
    app.run(Work::Reading, move |_, context| {
        let (from, to) = (context.set_at(asked.from)?, context.set_at(asked.to)?);
        let diff = Diff::between(&from.cards, &to.cards);
        Ok(Json(RevisionComparison {
            from: SetInfo::of(&from, context),
            to: SetInfo::of(&to, context),
            diff,
        }))
    })
    .await
}

#[derive(Debug, Serialize, Deserialize)]
pub struct RevisionNote {
    revision: u32,
    note: String,
}

pub async fn note(State(app): Shared, Json(asked): Json<RevisionNote>) -> Reply<Json<RevisionNote>> {
    design(app, move |_, sources| {
        sources.context.set_note(asked.revision, &asked.note)?;
        Ok(Json(asked))
    })
    .await
}

#[derive(Debug, Deserialize)]
pub struct RestoreRequest {
    revision: u32,
}

pub async fn restore(State(app): Shared, Json(asked): Json<RestoreRequest>) -> Reply<Json<Stored>> {
    design(app, move |_, sources| Ok(Json(sources.restore(asked.revision)?))).await
}
