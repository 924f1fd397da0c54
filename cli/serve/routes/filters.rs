//! The route for the buttons under a search box.

use axum::Json;
use axum::extract::{Query, State};
use cardlib::catalog::{self, Toggle};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::serve::app::Shared;
use crate::serve::queue::Work;
use crate::serve::reply::Reply;
use crate::serve::sets::{faction_term, factions, set_named};

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct FiltersRequest {
    q: String,
    set: String,
}

#[derive(Serialize, TS)]
pub struct Filters {
    groups: Vec<FilterGroup>,
}

#[derive(Serialize, TS)]
struct FilterGroup {
    name: &'static str,
    buttons: Vec<FilterButton>,
}

#[derive(Serialize, TS)]
struct FilterButton {
    /// Such as `unit`, `green` or a faction's name.
    value: String,
    #[serde(flatten)]
    toggle: Toggle,
}

pub async fn list(State(app): Shared, Query(asked): Query<FiltersRequest>) -> Reply<Json<Filters>> {
    app.run(Work::Quick, move |_, context| {
        let set = set_named(&asked.set, context)?;
        let group = |name, values: &[&str], term: fn(&str) -> String| {
            let toggles =
                catalog::Query::toggles(&asked.q, &Vec::from_iter(values.iter().copied().map(term)));
            let button = |(&value, toggle): (&&str, _)| FilterButton { value: value.into(), toggle };
            FilterGroup { name, buttons: values.iter().zip(toggles).map(button).collect() }
        };
        let factions: Vec<_> = factions(&set.cards).into_keys().collect();
        let cost = |cost: &str| {
            cost.strip_suffix('+').map_or(format!("cost:{cost}"), |least| format!("cost>={least}"))
        };
        let keywords = ["ability", "attach", "efficient", "manage", "unique"];
        let groups = vec![
            group("Faction", &factions, faction_term),
            group("Kind", &["unit", "building", "banner"], |kind| format!("kind:{kind}")),
            group("Tier", &["green", "cyan", "yellow", "magenta"], |colour| format!("tier:{colour}")),
            group("Cost", &["0", "1", "2", "3", "4", "5+"], cost),
            group("Keyword", &keywords, |keyword| format!("keyword:{keyword}")),
        ];
        Ok(Json(Filters { groups }))
    })
    .await
}
