//! How replies describe a set of cards, and how requests name one.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use cardlib::card::{CardSet, Pin};
use cardlib::report::{Diagnostic, Faults};
use serde::Serialize;
use ts_rs::TS;

use crate::jobs::{Context, LoadedSet, SetSource};

/// The cards that a reply rests on.
#[derive(Debug, Serialize, TS)]
pub struct SetInfo {
    /// What a request's `set` calls them. The server's own set has an empty name.
    name: String,
    /// New whenever the cards are read again, and part of each picture's address.
    stamp: String,
    origin: String,
    cards: usize,
    factions: Vec<FactionInfo>,
    /// What was doubtful in the card files.
    warnings: Vec<Diagnostic>,
}

#[derive(Debug, Serialize, TS)]
struct FactionInfo {
    name: String,
    color: Option<String>,
    /// The query that finds its cards.
    term: String,
}

impl SetInfo {
    pub fn of(set: &LoadedSet, context: &Context) -> Self {
        let cards = &set.cards;
        let name = match &set.source {
            source if context.default_set().is_ok_and(|default| default.source == *source) => String::new(),
            SetSource::Served(file) => format!("cards ./{}", file.name),
            SetSource::Revision(..) => cards.origin().to_string(),
            // A request can name no other files outside the served folder.
            SetSource::Files(_) => "cards starter".into(),
        };
        let faction = |(name, color): (&str, Option<&String>)| FactionInfo {
            name: name.into(),
            color: color.cloned(),
            term: faction_term(name),
        };
        Self {
            name,
            stamp: set.stamp.clone(),
            origin: cards.origin().to_string(),
            cards: cards.cards().len(),
            factions: factions(cards).into_iter().map(faction).collect(),
            warnings: cards.warnings().to_vec(),
        }
    }

    pub fn into_name(self) -> String {
        self.name
    }

    pub fn without_warnings(self) -> Self {
        Self { warnings: Vec::new(), ..self }
    }
}

/// The factions that have cards, with their declared colours.
pub fn factions(cards: &CardSet) -> BTreeMap<&str, Option<&String>> {
    let mut colours: BTreeMap<_, _> = cards.cards().iter().map(|card| (&*card.faction, None)).collect();
    for faction in cards.factions() {
        colours.entry(&faction.name).and_modify(|colour| *colour = faction.color.as_ref());
    }
    colours
}

pub fn faction_term(name: &str) -> String {
    if name.chars().all(char::is_alphanumeric) {
        format!("faction:{}", name.to_lowercase())
    } else {
        format!("faction:\"{}\"", name.replace('"', " "))
    }
}

/// The choice of cards that a [`SetInfo`]'s name stands for.
pub fn pin_named(name: &str) -> Result<Option<Pin>, Diagnostic> {
    let unknown =
        || Diagnostic::error(format!("there is no set `{name}`")).hint("write `cards PATH` or `revision N`");
    match name.split_once(' ') {
        None if name.is_empty() => Ok(None),
        Some(("cards", path)) => Ok(Some(Pin::Cards(path.into()))),
        Some(("revision", rest)) => {
            let mut words = rest.split(' ');
            let number = words.next().and_then(|number| number.parse().ok()).ok_or_else(unknown)?;
            Ok(Some(Pin::Revision { number, hash: words.next().map(str::to_owned) }))
        }
        _ => Err(unknown()),
    }
}

/// The set that a [`SetInfo`]'s name stands for.
pub fn set_named(name: &str, context: &Context) -> Result<Arc<LoadedSet>, Faults> {
    match pin_named(name)? {
        // `--cards` overrules a deck's choice, but not the page's when it shows an old revision.
        Some(Pin::Revision { number, .. }) if context.chooses_cards() => context.set_at(number),
        pin => context.set_for(pin.as_ref(), Path::new("")),
    }
}
