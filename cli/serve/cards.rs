//! Routes for searching and showing cards.

use axum::extract::{Query, State};
use cardlib::card::Origin;
use cardlib::catalog::{Listing, Profile};
use cardlib::judge::Judge;
use cardlib::pursuit;
use serde::Deserialize;
use serde_json::json;

use super::lane::Lane;
use super::reply::{Reply, at_most, json, png};
use super::{Shared, limits};

/// What the page needs as it opens. This is also when changed cards are taken up.
pub async fn about(State(app): Shared) -> Reply {
    Lane::Quick
        .run(app, |app| {
            let mut faults: Vec<_> = app.stock.refresh().err().into_iter().flatten().collect();
            let revisions = app
                .stock
                .context()
                .catalog()
                .and_then(|catalog| catalog.map(|it| it.revisions()).transpose());
            let revisions =
                revisions.map_err(|found| faults.extend(found)).ok().flatten().unwrap_or_default();
            let rout: Vec<_> = Judge::words().map(|word| json!({"word": word, "form": null})).collect();
            let pursuit: Vec<_> =
                pursuit::verbs().map(|(word, form)| json!({"word": word, "form": form})).collect();
            json(json!({
                "version": env!("CARGO_PKG_VERSION"),
                "folder": app.folder.name(),
                "set": app.stock.own().describe(),
                "revisions": revisions,
                "house": app.house.settings(),
                "verbs": {"rout": rout, "pursuit": pursuit},
                "limits": {"body": limits::BODY_BYTES, "games": limits::GAMES},
                "errors": faults,
            }))
        })
        .await
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Search {
    q: String,
    set: String,
    sort: Option<String>,
    reverse: bool,
    offset: usize,
    limit: Option<usize>,
}

pub async fn search(State(app): Shared, Query(asked): Query<Search>) -> Reply {
    Lane::Quick
        .run(app, move |app| {
            let mut listing = Listing::default();
            listing.sort = asked.sort.map(|sort| sort.parse()).transpose()?.unwrap_or_default();
            (listing.reverse, listing.offset) = (asked.reverse, asked.offset);
            listing.limit = Some(at_most(asked.limit.unwrap_or(60), limits::RESULTS, "results at a time")?);
            json(app.stock.named(&asked.set, &app.folder)?.finder().search(&asked.q, listing)?)
        })
        .await
}

#[derive(Debug, Deserialize)]
pub struct Typed {
    typed: String,
    #[serde(default)]
    set: String,
}

const COMPLETIONS: usize = 12;
/// The most words of a name that may have been typed so far.
const TYPED_WORDS: usize = 8;

/// The names that the last words of a half-typed line could begin, the longest beginning first.
pub async fn names(State(app): Shared, Query(asked): Query<Typed>) -> Reply {
    Lane::Quick
        .run(app, move |app| {
            let (set, typed) = (app.stock.named(&asked.set, &app.folder)?, asked.typed.to_lowercase());
            let starts =
                typed.rmatch_indices([' ', ',', '"']).map(|(at, _)| at + 1).chain([0]).take(TYPED_WORDS);
            let tails: Vec<_> = starts.map(|at| &typed[at..]).filter(|tail| !tail.is_empty()).collect();
            let mut found = Vec::new();
            for card in set.cards.cards() {
                let name = card.name.to_lowercase();
                let longest = tails.iter().rposition(|tail| name.starts_with(tail));
                found.extend(longest.map(|words| (std::cmp::Reverse(words), &card.name)));
            }
            found.sort_unstable();
            json(json!({"names": found.iter().take(COMPLETIONS).map(|(_, name)| name).collect::<Vec<_>>()}))
        })
        .await
}

#[derive(Debug, Deserialize)]
pub struct Named {
    name: String,
    #[serde(default)]
    set: String,
    width: Option<u32>,
    stamp: Option<String>,
}

pub async fn profile(State(app): Shared, Query(asked): Query<Named>) -> Reply {
    Lane::Quick
        .run(app, move |app| {
            let (set, context) = (app.stock.named(&asked.set, &app.folder)?, app.stock.context());
            if let Origin::Revision { number, hash } = set.cards.origin()
                && let Some(catalog) = context.catalog()?
            {
                return json(catalog.profile(&catalog.revision(*number, Some(hash))?, &asked.name)?);
            }
            json(Profile::of(&set.cards, &asked.name)?)
        })
        .await
}

pub async fn picture(State(app): Shared, Query(asked): Query<Named>) -> Reply {
    Lane::Pictures
        .run(app, move |app| {
            let width = at_most(asked.width.unwrap_or(480), limits::PICTURE_WIDTH, "pixels across")?;
            let set = app.stock.named(&asked.set, &app.folder)?;
            let picture = set.picture(set.cards.find(&asked.name)?, width, &app.printer)?;
            png(picture, asked.stamp.as_ref() == Some(&set.stamp))
        })
        .await
}
