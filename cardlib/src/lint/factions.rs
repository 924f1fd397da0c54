//! Whether each faction can be played.

use std::collections::{BTreeMap, BTreeSet};

use super::{Review, place};
use crate::card::{CardId, CardSet, Kind, Tier};
use crate::deck::Deck;
use crate::deck::build::fill;
use crate::deck::check::reach::{Lack, Reach};
use crate::house::House;
use crate::input::{key, nearest};
use crate::report::Diagnostic;
use crate::report::words::list;

/// The most names in one message.
const NAMED: usize = 6;
/// The most factions that a name is compared with, in case it is a typo for one.
const COMPARED: usize = 50;

struct Faction<'a> {
    name: &'a str,
    cards: &'a CardSet,
    pool: Vec<CardId>,
}

impl Review {
    pub(super) fn factions(&mut self, cards: &CardSet, house: &House) {
        let mut by_key = BTreeMap::new();
        for id in cards.ids() {
            let name = &cards[id].faction;
            by_key
                .entry(key(name))
                .or_insert_with(|| Faction { name, cards, pool: Vec::new() })
                .pool
                .push(id);
        }
        for declared in cards.factions().iter().filter(|declared| !by_key.contains_key(&key(&declared.name)))
        {
            let warning = Diagnostic::warning(format!("the faction {} has no cards", declared.name));
            let used = by_key.values().take(COMPARED).map(|faction| faction.name);
            self.warnings.push(warning.suggesting(nearest(&declared.name, used)));
        }
        let mut factions: Vec<_> = by_key.into_values().collect();
        factions.sort_by_key(|faction| std::cmp::Reverse(faction.pool.len()));
        let model =
            factions.iter().map(|faction| (faction.name, faction.emblems())).find(|(_, own)| !own.is_empty());
        for (rank, faction) in factions.iter().enumerate() {
            let larger = factions[..rank.min(COMPARED)].iter().map(|faction| faction.name);
            self.faults.extend(faction.without_deck(house, &nearest(faction.name, larger)));
            self.faults.extend(faction.out_of_reach(house));
            self.warnings.extend(faction.idle_grants(house));
            self.warnings
                .extend(model.as_ref().and_then(|(name, emblems)| faction.odd_emblems(name, emblems)));
        }
    }
}

impl Faction<'_> {
    fn names(&self, ids: &[CardId]) -> String {
        let more = (ids.len() > NAMED).then(|| format!("{} more", ids.len() - NAMED));
        list(ids.iter().take(NAMED).map(|&id| self.cards[id].name.clone()).chain(more), "and")
    }

    fn without_deck(&self, house: &House, near: &[&str]) -> Option<Diagnostic> {
        // Each faction gets a set of its own, so that checking it takes time in proportion to its size.
        let own = self.pool.iter().map(|&id| self.cards[id].clone()).collect();
        let own = CardSet::new(own, Vec::new(), self.cards.origin().clone())
            .with_keywords(self.cards.keywords().to_vec());
        let why = fill(&Deck::default(), Some(self.name), &own, house, &|_| Default::default())
            .err()?
            .into_iter()
            .next()?;
        let fault = Diagnostic::error(format!("{} cannot make a legal deck: {}", self.name, why.message()));
        let fault = fault.at(place(self.cards, *self.pool.first()?)).suggesting(near);
        Some(why.hints().iter().fold(fault, Diagnostic::hint))
    }

    /// One fault for each thing that is lacking, with the cards that lack it.
    fn out_of_reach(&self, house: &House) -> Vec<Diagnostic> {
        let reach = Reach::new(self.pool.iter().copied(), self.cards, house);
        let mut lacks = Vec::<(Lack, Vec<CardId>)>::new();
        for (id, lack) in self.pool.iter().filter_map(|&id| Some((id, reach.lack(id)?))) {
            // Without a starting building, the tiers that nothing grants are still worth knowing.
            let ungranted = self.cards[id].tier.filter(|&tier| lack == Lack::Start && tier.number > 0);
            let lack = ungranted.map_or(lack, Lack::Grant);
            match lacks.iter_mut().find(|(known, _)| *known == lack) {
                Some((_, ids)) => ids.push(id),
                None => lacks.push((lack, vec![id])),
            }
        }
        let can_start = self.pool.iter().any(|&id| self.cards[id].is_starting_building());
        let fault = |(lack, ids): (Lack, Vec<CardId>)| {
            let (why, hint) = self.explain(lack, can_start, house)?;
            let fault = Diagnostic::error(format!("{} can never be bought: {why}", self.names(&ids)));
            Some(fault.at(place(self.cards, ids[0])).hint(hint))
        };
        lacks.into_iter().filter_map(fault).collect()
    }

    /// The cause and its remedy, unless it only follows from the lack of a starting building.
    fn explain(&self, lack: Lack, can_start: bool, house: &House) -> Option<(String, String)> {
        let name = self.name;
        Some(match lack {
            Lack::Grant(tier) => {
                let grants = |&id: &CardId| {
                    let card = &self.cards[id];
                    card.kind != Kind::Faction
                        && card.grants.iter().any(|own| own.covers(tier, house.grants_cover_lower))
                };
                let why = match &self.pool.iter().copied().filter(grants).collect::<Vec<_>>()[..] {
                    [] => format!("nothing in {name} grants {tier}"),
                    _ if !can_start => return None,
                    keys => format!(
                        "{tier} is granted only by {}, which cannot be bought first",
                        self.names(keys)
                    ),
                };
                (why, format!("let a card that can be bought grant {tier}, or change the tier"))
            }
            Lack::Place(colour) => (
                format!("{name} can buy no building for {colour} units to arrive at"),
                format!("give one of its buildings a {colour} tier or grant"),
            ),
            Lack::Host => {
                (format!("{name} can buy nothing to attach to"), "add a card that can be the host".into())
            }
            Lack::Start => return None,
        })
    }

    fn idle_grants(&self, house: &House) -> Vec<Diagnostic> {
        let tiers: BTreeSet<_> = self.pool.iter().filter_map(|&id| self.cards[id].tier).collect();
        let is_idle = |grant: &&Tier| !tiers.iter().any(|&tier| grant.covers(tier, house.grants_cover_lower));
        let mut idle = BTreeMap::<Tier, Vec<CardId>>::new();
        for &id in &self.pool {
            self.cards[id]
                .grants
                .iter()
                .filter(is_idle)
                .for_each(|&grant| idle.entry(grant).or_default().push(id));
        }
        let warning = |(grant, ids): (Tier, Vec<CardId>)| {
            Diagnostic::warning(format!(
                "no card of {} needs {grant}, the grant of {}",
                self.name,
                self.names(&ids)
            ))
            .at(place(self.cards, ids[0]))
        };
        idle.into_iter().map(warning).collect()
    }

    fn emblems(&self) -> BTreeSet<String> {
        let banners = self.pool.iter().map(|&id| &self.cards[id]).filter(|card| card.kind == Kind::Faction);
        banners.filter_map(|banner| banner.emblem.as_deref().map(key)).collect()
    }

    /// A banner points at another player by its emblem, so every faction needs the same ones.
    fn odd_emblems(&self, model: &str, emblems: &BTreeSet<String>) -> Option<Diagnostic> {
        let own = self.emblems();
        let odd: Vec<_> = own.symmetric_difference(emblems).take(NAMED).collect();
        let banner =
            self.pool.iter().find(|&&id| self.cards[id].kind == Kind::Faction).filter(|_| !odd.is_empty())?;
        let message = format!("{} and {model} differ in their emblems: {}", self.name, list(odd, "and"));
        Some(
            Diagnostic::warning(message)
                .at(place(self.cards, *banner))
                .hint("give every faction the same six"),
        )
    }
}
