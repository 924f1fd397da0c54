//! The factions of a card set, and the cards of each.

use foldhash::{HashMap, HashSet};

use crate::card::{CardId, CardSet};
use crate::input::{key, nearest};
use crate::report::Diagnostic;
use crate::report::words::list;

/// The names of the factions that have cards.
pub(crate) fn factions(cards: &CardSet) -> Vec<&str> {
    let mut seen = HashSet::default();
    cards.cards().iter().map(|card| &*card.faction).filter(|faction| seen.insert(key(faction))).collect()
}

pub(super) fn choose_among(fault: Diagnostic, factions: &[&str]) -> Diagnostic {
    let more = (factions.len() > 12).then_some(&"others");
    fault.hint(format!("the factions are {}", list(factions.iter().take(12).chain(more), "and")))
}

pub(crate) fn faction_named<'a>(typed: &str, cards: &'a CardSet) -> Result<&'a str, Diagnostic> {
    let factions = factions(cards);
    factions.iter().copied().find(|faction| key(faction) == key(typed)).ok_or_else(|| {
        let fault = Diagnostic::error(format!("there is no faction `{typed}` in {}", cards.origin()));
        choose_among(fault.suggesting(nearest(typed, factions.iter().copied())), &factions)
    })
}

/// Every card of a faction.
pub(crate) fn of_faction(faction: &str, cards: &CardSet) -> Vec<CardId> {
    let (wanted, mut seen) = (key(faction), HashMap::default());
    let is_wanted = |&id: &CardId| {
        let name = &cards[id].faction;
        *seen.entry(name).or_insert_with(|| key(name) == wanted)
    };
    cards.ids().filter(is_wanted).collect()
}
