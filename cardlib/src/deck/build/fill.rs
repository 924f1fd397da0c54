//! Completing a partial list. It only adds, and the same list always gets the same cards.

use foldhash::{HashMap, HashSet};

use crate::card::{CardId, CardSet, Kind};
use crate::deck::check::reach::Reach;
use crate::deck::factions::{choose_among, faction_named, factions, of_faction};
use crate::deck::model::{Deck, required};
use crate::house::{CopyLimits, House};
use crate::input::key;
use crate::report::rules::card as rules;
use crate::report::words::{count, list};
use crate::report::{Diagnostic, Faults, Severity};

/// The most starting buildings that are tried for a list that has none.
const STARTS: usize = 20;

/// Given a faction's cards, it says how much each is wanted beside the others. 1 is usual.
pub(crate) type Rater<'a> = &'a dyn Fn(&[CardId]) -> HashMap<CardId, f32>;

/// The copies to add to make `deck` legal, with every card within reach. `Deck::default()` is empty.
pub(crate) fn fill(
    deck: &Deck,
    faction: Option<&str>,
    cards: &CardSet,
    house: &House,
    rate: Rater<'_>,
) -> Result<Vec<(CardId, u32)>, Faults> {
    let here = |fault: Diagnostic| fault.at(deck.file.clone());
    obstacles(deck, cards, house).or(())?;
    let own = deck.faction(cards);
    let faction = match (faction.or(own), &factions(cards)[..]) {
        (Some(typed), _) => faction_named(typed, cards)?,
        (None, [only]) => only,
        (None, all) => {
            let fault = Diagnostic::error("the list has no card to tell its faction by");
            return Err(here(choose_among(fault.hint("add a card, or give --faction NAME"), all)).into());
        }
    };
    if let Some(own) = own.filter(|own| key(own) != key(faction) && deck.known().next().is_some()) {
        return Err(here(Diagnostic::error(format!("the list's cards are {own}, not {faction}"))).into());
    }
    let held = deck.counts();
    let (limits, mut pool) = (house.copy_limits(cards), of_faction(faction, cards));
    pool.retain(|&id| limits.most(id, cards) > 0);
    let mut filler = Filler {
        cards,
        house,
        limits: &limits,
        ratings: &rate(&pool),
        faction,
        pool,
        copies: held.iter().copied().collect(),
        room: deck.sizes(cards, house).map(|size| size.required.saturating_sub(size.found)),
    };
    filler.pool.sort_by_key(|&id| (cards[id].kind, cards[id].cost));
    let filled = filler.with_start().map_err(here)?;
    let held: HashMap<_, _> = held.into_iter().collect();
    let added = |id: CardId| Some((id, filled.copies.get(&id)? - held.get(&id).unwrap_or(&0)));
    Ok(filled.pool.iter().filter_map(|&id| added(id)).filter(|&(_, copies)| copies > 0).collect())
}

/// The violations that no added card would mend.
fn obstacles(deck: &Deck, cards: &CardSet, house: &House) -> Faults {
    let check = deck.check(cards, house);
    let counts = [&rules::DECK_UNIT_COUNT, &rules::DECK_BUILDING_COUNT, &rules::DECK_FACTION_COUNT];
    let short = counts.into_iter().zip(check.sizes).filter(|(_, size)| size.found < size.required);
    let mendable: Vec<_> = short.map(|(rule, _)| rule.id).chain([rules::DECK_START.id]).collect();
    let stay =
        check.violations.into_iter().filter(|found| found.rule().is_some_and(|r| !mendable.contains(&r.id)));
    stay.map(|mut fault| {
        fault.0.severity = Severity::Error;
        fault.hint("filling only adds cards, so mend this first")
    })
    .collect()
}

#[derive(Clone)]
struct Filler<'a> {
    cards: &'a CardSet,
    house: &'a House,
    limits: &'a CopyLimits,
    ratings: &'a HashMap<CardId, f32>,
    faction: &'a str,
    /// The faction's cards, the cheapest of each kind first.
    pool: Vec<CardId>,
    copies: HashMap<CardId, u32>,
    /// How many more cards each deck can take, by kind.
    room: [u32; 3],
}

impl<'a> Filler<'a> {
    fn held(&self) -> impl Iterator<Item = CardId> {
        self.pool.iter().copied().filter(|id| self.copies.contains_key(id))
    }

    fn reach(&self) -> Reach<'a> {
        Reach::new(self.held(), self.cards, self.house)
    }

    fn held_of(&self, id: CardId) -> u32 {
        self.copies.get(&id).copied().unwrap_or(0)
    }

    fn has_room(&self, id: CardId) -> bool {
        self.room[self.cards[id].kind as usize] > 0 && self.held_of(id) < self.limits.most(id, self.cards)
    }

    fn take(&mut self, id: CardId) -> bool {
        let fits = self.has_room(id);
        if fits {
            self.room[self.cards[id].kind as usize] -= 1;
            *self.copies.entry(id).or_default() += 1;
        }
        fits
    }

    fn with_start(self) -> Result<Self, Diagnostic> {
        let is_start = |id: &CardId| self.cards[*id].is_starting_building();
        if self.held().any(|id| is_start(&id)) {
            return self.complete();
        }
        let mut fault = Diagnostic::error(format!("{} has no starting building", self.faction))
            .hint("give one of its buildings tier 0");
        for start in self.pool.iter().copied().filter(is_start).take(STARTS) {
            let mut filler = self.clone();
            if !filler.take(start) {
                let message =
                    format!("the building deck has no room for {}, to start with", self.cards[start].name);
                return Err(Diagnostic::error(message).hint("remove 1 building"));
            }
            match filler.complete() {
                Ok(filled) => return Ok(filled),
                Err(why) => fault = why,
            }
        }
        Err(fault)
    }

    fn complete(mut self) -> Result<Self, Diagnostic> {
        self.unlock()?;
        let mut reach = self.reach();
        while let Some(id) = self.best(Kind::Building, &reach).or_else(|| self.best(Kind::Unit, &reach)) {
            self.take(id);
            reach.add(id);
        }
        self.banners();
        let Some(kind) = Kind::ALL.into_iter().find(|&kind| self.room[kind as usize] > 0) else {
            return Ok(self);
        };
        let needed = required(kind, self.house);
        let found = count(needed - self.room[kind as usize], kind.noun());
        let usable = if kind == Kind::Faction { "" } else { " that can be bought" };
        let message = format!("{} can supply {found}{usable}, and the deck needs {needed}", self.faction);
        Err(Diagnostic::error(message).hint(match self.house.max_copies.filter(|_| kind != Kind::Faction) {
            Some(limit) => format!("the faction needs more cards, or the house a max_copies above {limit}"),
            None if kind == Kind::Faction => {
                "`rout catalog banners -o banners.csv` makes those that it lacks".into()
            }
            None => "the faction needs more cards".into(),
        }))
    }

    /// Adds what the listed cards need in order to be bought.
    fn unlock(&mut self) -> Result<(), Diagnostic> {
        loop {
            let reach = self.reach();
            let locked = self.held().filter(|&id| reach.lack(id).is_some());
            // Unlocking the deepest card often unlocks the others on the way.
            let Some(locked) = locked.max_by_key(|&id| self.cards[id].tier.map(|tier| tier.number)) else {
                return Ok(());
            };
            let usable = |id: &CardId| self.held_of(*id) > 0 || self.has_room(*id);
            let usable: Vec<_> = self.pool.iter().copied().filter(usable).collect();
            let chain = reach.chain_to(locked, &usable);
            if chain.is_some_and(|chain| chain.into_iter().all(|id| self.held_of(id) > 0 || self.take(id))) {
                continue;
            }
            let name = &self.cards[locked].name;
            return Err(match reach.chain_to(locked, &self.pool) {
                Some(chain) => {
                    let names = list(chain.iter().map(|&id| &self.cards[id].name), "and");
                    Diagnostic::error(format!("{name} needs {names}, for which the deck has no room"))
                        .hint(format!("remove {name}, or make room"))
                }
                None => Diagnostic::error(format!("no card of {} ever lets {name} be bought", self.faction))
                    .hint(format!("remove {name}")),
            });
        }
    }

    /// Slots are shared out in proportion to the cards' weights.
    fn best(&self, kind: Kind, reach: &Reach<'_>) -> Option<CardId> {
        let fits =
            |&id: &CardId| self.cards[id].kind == kind && self.has_room(id) && reach.lack(id).is_none();
        let claim = |&id: &CardId| std::cmp::Reverse(self.weight(id, reach) * 1000 / (self.held_of(id) + 1));
        self.pool.iter().copied().filter(fits).min_by_key(claim)
    }

    fn weight(&self, id: CardId, reach: &Reach<'_>) -> u32 {
        let (card, text, held) = (&self.cards[id], self.cards.text(id), self.held_of(id));
        let rated = |usual: f32| (usual * self.ratings.get(&id).unwrap_or(&1.0)).round().max(1.0) as u32;
        let is_key = card.kind == Kind::Building && !card.grants.is_empty();
        match held {
            0 if reach.is_widened_by(id) => 160,
            // A spare keeps one lost building from closing a tier.
            1 if is_key => 400,
            1.. if text.is_unique() => rated(20.0),
            _ if text.is_unique() || text.is_attachment() => rated(60.0),
            _ if is_key || card.kind == Kind::Unit && card.cost <= 3 => rated(120.0),
            _ => rated(90.0),
        }
    }

    /// One of each emblem, and repeats only if the faction has too few.
    fn banners(&mut self) {
        let cards = self.cards;
        let banners: Vec<_> =
            self.pool.iter().copied().filter(|&id| cards[id].kind == Kind::Faction).collect();
        let emblem = |id: CardId| key(cards[id].emblem_or_name());
        let mut seen: HashSet<_> =
            banners.iter().filter(|&&id| self.held_of(id) > 0).map(|&id| emblem(id)).collect();
        let new = banners.iter().filter(|&&id| seen.insert(emblem(id)));
        new.for_each(|&id| _ = self.take(id));
        while banners.iter().filter(|&&id| self.take(id)).count() > 0 {}
    }
}
