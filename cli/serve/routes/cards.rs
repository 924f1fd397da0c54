//! Routes for searching and showing cards.

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Query, State};
use cardlib::card::Card;
use cardlib::catalog::{Found, Listing, Profile};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::limits;
use crate::serve::app::Shared;
use crate::serve::queue::Work;
use crate::serve::reply::{Reply, at_most, png};
use crate::serve::sets::{pin_named, set_named};

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct SearchRequest {
    q: String,
    set: String,
    sort: Option<String>,
    reverse: bool,
    offset: usize,
    limit: Option<usize>,
}

pub async fn search(State(app): Shared, Query(asked): Query<SearchRequest>) -> Reply<Json<Found>> {
    app.run(Work::Quick, move |_, context| {
        let mut listing = Listing::default();
        listing.sort = asked.sort.map(|sort| sort.parse()).transpose()?.unwrap_or_default();
        (listing.reverse, listing.offset) = (asked.reverse, asked.offset);
        listing.limit = Some(at_most(asked.limit.unwrap_or(60), limits::RESULTS, "results at a time")?);
        Ok(Json(set_named(&asked.set, context)?.finder().search(&asked.q, listing)?))
    })
    .await
}

#[derive(Debug, Deserialize)]
pub struct NamesRequest {
    typed: String,
    #[serde(default)]
    set: String,
}

#[derive(Serialize, TS)]
pub struct Completions {
    names: Vec<String>,
}

const COMPLETIONS: usize = 12;
/// The most words of a name that may have been typed so far.
const TYPED_WORDS: usize = 8;

/// The names that the last words of a half-typed line could begin, the longest beginning first.
pub async fn names(State(app): Shared, Query(asked): Query<NamesRequest>) -> Reply<Json<Completions>> {
    app.run(Work::Quick, move |_, context| {
        let (set, typed) = (set_named(&asked.set, context)?, asked.typed.to_lowercase());
        let starts = typed.rmatch_indices([' ', ',', '"']).map(|(at, _)| at + 1).chain([0]).take(TYPED_WORDS);
        let tails: Vec<_> = starts.map(|at| &typed[at..]).filter(|tail| !tail.is_empty()).collect();
        let mut found = Vec::new();
        for card in set.cards.cards() {
            let name = card.name.to_lowercase();
            let longest = tails.iter().rposition(|tail| name.starts_with(tail));
            found.extend(longest.map(|words| (std::cmp::Reverse(words), &card.name)));
        }
        found.sort_unstable();
        let names = found.into_iter().take(COMPLETIONS).map(|(_, name)| name.clone()).collect();
        Ok(Json(Completions { names }))
    })
    .await
}

#[derive(Debug, Deserialize)]
pub struct MatchRequest {
    typed: String,
    faction: Option<String>,
    #[serde(default)]
    set: String,
}

#[derive(Serialize, TS)]
pub struct NameMatches {
    /// The cards whose names hold what was typed, the best first.
    matches: Vec<Card>,
    /// Cards that may be meant, but only if the user says so: other factions', or those a typo away.
    others: Vec<Card>,
}

pub async fn matches(State(app): Shared, Query(asked): Query<MatchRequest>) -> Reply<Json<NameMatches>> {
    app.run(Work::Quick, move |_, context| {
        let cards = &set_named(&asked.set, context)?.cards;
        let matches: Vec<_> = cards
            .matching(&asked.typed, asked.faction.as_deref())
            .into_iter()
            .take(COMPLETIONS)
            .cloned()
            .collect();
        let mut others = cards.matching(&asked.typed, None);
        if others.is_empty() {
            others = cards.near(&asked.typed);
        }
        let others = others.into_iter().filter(|other| matches.iter().all(|card| card.name != other.name));
        Ok(Json(NameMatches { others: others.take(COMPLETIONS - matches.len()).cloned().collect(), matches }))
    })
    .await
}

#[derive(Debug, Deserialize)]
pub struct CardRequest {
    name: String,
    #[serde(default)]
    set: String,
    width: Option<u32>,
    stamp: Option<String>,
}

pub async fn profile(State(app): Shared, Query(asked): Query<CardRequest>) -> Reply<Json<Profile>> {
    app.run(Work::Quick, move |_, context| {
        Ok(Json(context.profile(pin_named(&asked.set)?.as_ref(), &asked.name)?.0))
    })
    .await
}

pub async fn picture(State(app): Shared, Query(asked): Query<CardRequest>) -> Reply {
    app.run(Work::Pictures, move |app, context| {
        let width = at_most(asked.width.unwrap_or(480), limits::PICTURE_WIDTH, "pixels across")?;
        let set = set_named(&asked.set, context)?;
        let card = set.cards.find(&asked.name)?;
        let draw = || app.printer().card_png(&set.cards, card, width).map(Bytes::from);
        let picture = app.pictures.try_get(&(set.stamp.clone(), card.name.clone(), width), draw)?;
        png(picture, asked.stamp.as_ref() == Some(&set.stamp))
    })
    .await
}
