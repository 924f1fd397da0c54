//! Routes that answer a question with bots' games: comparing two lists, improving one, and a set's balance.

use std::path::PathBuf;

use axum::Json;
use axum::extract::{Query, State};
use cardlib::simulate::{Balance, Bot, Budget, Comparison, Improvement};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::decks::ListRequest;
use crate::jobs::Context;
use crate::jobs::experiments::NamedDeck;
use crate::limits;
use crate::serve::app::Shared;
use crate::serve::queue::Work;
use crate::serve::reply::{Reply, at_most};

#[derive(Debug, Deserialize)]
pub struct Experiment {
    games: u32,
    seed: Option<u64>,
    #[serde(default)]
    strong: bool,
    /// Any name, under which `progress` then answers for it.
    #[serde(default)]
    job: String,
}

impl Experiment {
    /// Runs `work` in the bots' queue. It stops if the request is abandoned.
    fn run<T, W>(&self, State(app): Shared, work: W) -> impl Future<Output = Reply<Json<T>>> + use<T, W>
    where
        T: Send + 'static,
        W: FnOnce(&Context, Budget, &(dyn Fn(u32) + Sync)) -> Reply<T> + Send + 'static,
    {
        let (mut budget, job) = (Budget::of(self.games), self.job.clone());
        budget.seed = self.seed.unwrap_or(budget.seed);
        budget.bot = if self.strong { Bot::Strong } else { budget.bot };
        async move {
            at_most(budget.games, limits::EXPERIMENT_GAMES, "games")?;
            app.run_long(Work::Simulate, move |app, context, cancellation| {
                app.experiment.send_replace((job, 0));
                let progress = |played: u32| {
                    cancellation.stop_if_cancelled();
                    app.experiment.send_modify(|(_, most)| *most = played.max(*most));
                };
                work(context, budget, &progress).map(Json)
            })
            .await
        }
    }
}

#[derive(Debug, Deserialize)]
pub struct WithExperiment<T> {
    #[serde(flatten)]
    experiment: Experiment,
    #[serde(flatten)]
    request: T,
}

#[derive(Debug, Deserialize)]
pub struct CompareRequest {
    /// The text of the list to compare with.
    before: String,
    against: Vec<PathBuf>,
}

pub async fn compare(
    app: Shared,
    Json(WithExperiment { experiment, request }): Json<WithExperiment<ListRequest<CompareRequest>>>,
) -> Reply<Json<Comparison>> {
    let compare = move |context: &Context, budget, progress: &(dyn Fn(u32) + Sync)| {
        let (before, now) = (request.read_text(&request.asked.before, context)?, request.read(context)?);
        let decks = [NamedDeck::of("the earlier list", &before), NamedDeck::of("This list", &now)];
        Ok(context.compare(&decks, &request.asked.against, budget, progress)?)
    };
    experiment.run(app, compare).await
}

#[derive(Debug, Deserialize)]
pub struct ImproveRequest {
    against: Vec<PathBuf>,
    #[serde(default)]
    pin: Vec<String>,
}

#[derive(Serialize, TS)]
pub struct ImprovedDeck {
    #[serde(flatten)]
    found: Improvement,
    /// The list with the changes made. Nothing is saved.
    text: String,
}

pub async fn improve(
    app: Shared,
    Json(WithExperiment { experiment, request }): Json<WithExperiment<ListRequest<ImproveRequest>>>,
) -> Reply<Json<ImprovedDeck>> {
    let improve = move |context: &Context, budget, progress: &(dyn Fn(u32) + Sync)| {
        let (list, ImproveRequest { against, pin }) = (request.read(context)?, &request.asked);
        let (found, draft) = context.improve(&list, pin, against, budget, progress)?;
        Ok(ImprovedDeck { found, text: draft.text().into() })
    };
    experiment.run(app, improve).await
}

#[derive(Debug, Deserialize)]
pub struct BalanceRequest {
    #[serde(default)]
    factions: Vec<String>,
}

pub async fn balance(
    app: Shared,
    Json(WithExperiment { experiment, request }): Json<WithExperiment<BalanceRequest>>,
) -> Reply<Json<Balance>> {
    let measure = move |context: &Context, budget, progress: &(dyn Fn(u32) + Sync)| {
        let cards = context.default_set()?.cards.clone();
        Ok(Balance::measure(&cards, &request.factions, &context.house()?, budget, progress)?)
    };
    experiment.run(app, measure).await
}

#[derive(Debug, Deserialize)]
pub struct JobQuery {
    job: String,
}

#[derive(Serialize, TS)]
pub struct JobProgress {
    /// There is no count while the job waits for another to end.
    played: Option<u32>,
}

pub async fn progress(State(app): Shared, Query(asked): Query<JobQuery>) -> Json<JobProgress> {
    let (job, played) = &*app.experiment.borrow();
    Json(JobProgress { played: (*job == asked.job).then_some(*played) })
}
