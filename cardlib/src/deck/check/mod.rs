//! The deck rules. Each finding names the figure found, the figure required, and a fix.

pub(crate) mod reach;

use foldhash::{HashMap, HashSet};
use serde::Serialize;

use self::reach::{Lack, Reach};
use crate::card::{CardId, CardSet, Kind};
use crate::deck::factions::of_faction;
use crate::deck::model::{Deck, Entry, required};
use crate::house::House;
use crate::input::key;
use crate::report::rules::card as rules;
use crate::report::words::{count, list};
use crate::report::{Basis, Diagnostic, Severity, Verdict};

/// The most cards that one hint names.
const NAMED: usize = 4;
/// The most unreachable cards for which a fix is suggested. Each costs a pass over the faction.
const MOST_FIXES: usize = 60;

/// The verdict on a deck, with every problem at once.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Check {
    /// Legal or illegal.
    pub verdict: Verdict,
    /// The broken rules.
    pub violations: Vec<Diagnostic>,
    /// What is allowed, but will not work.
    pub warnings: Vec<Diagnostic>,
    /// How doubtful lines were read, and cards that have been renamed.
    pub notes: Vec<Diagnostic>,
    /// The faction that most of the cards are of.
    pub faction: Option<String>,
    /// The unit, building and faction decks.
    pub sizes: [Size; 3],
}

/// How full one of the three decks is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Size {
    /// Which deck.
    pub kind: Kind,
    /// The cards in it, with unknown names under its heading.
    pub found: u32,
    /// The cards that it must hold.
    pub required: u32,
}

impl Size {
    /// What the deck is short of, such as `3 units`.
    pub fn missing(&self) -> Option<String> {
        (self.found < self.required).then(|| count(self.required - self.found, self.kind.noun()))
    }
}

impl std::fmt::Display for Size {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let of = if self.found == self.required { String::new() } else { format!("{} of ", self.found) };
        write!(f, "{of}{}", count(self.required, self.kind.noun()))
    }
}

struct Checker<'a> {
    deck: &'a Deck,
    cards: &'a CardSet,
    house: &'a House,
    faction: Option<&'a str>,
    found: Vec<Diagnostic>,
}

impl Deck {
    /// Applies every deck rule.
    pub fn check(&self, cards: &CardSet, house: &House) -> Check {
        let deck = &*self.among(cards);
        let mut checker = Checker { deck, cards, house, faction: deck.faction(cards), found: Vec::new() };
        let sizes = deck.sizes(cards, house);
        checker.unknown();
        checker.sizes(sizes);
        checker.kinds();
        checker.one_faction();
        checker.copies();
        checker.start_and_reach();
        checker.banners();
        checker.found.iter_mut().for_each(|found| house.reword(found));
        let (violations, warnings): (Vec<_>, _) =
            checker.found.into_iter().partition(|found| found.severity() == Severity::Illegal);
        Check {
            verdict: if violations.is_empty() { Verdict::Legal } else { Verdict::Illegal },
            violations,
            warnings,
            notes: deck.notes.clone(),
            faction: checker.faction.map(str::to_owned),
            sizes,
        }
    }

    pub(super) fn sizes(&self, cards: &CardSet, house: &House) -> [Size; 3] {
        Kind::ALL.map(|kind| {
            let is_of = |entry: &&Entry| entry.card.map(|id| cards[id].kind).or(entry.under) == Some(kind);
            let found = self.entries.iter().filter(is_of).map(|entry| entry.count).sum();
            Size { kind, found, required: required(kind, house) }
        })
    }
}

impl Checker<'_> {
    /// The cards that a hint may suggest.
    fn pool(&self) -> Vec<CardId> {
        let (cards, limits) = (self.cards, self.house.copy_limits(self.cards));
        let mut pool: Vec<_> =
            self.faction.map_or_else(|| cards.ids().collect(), |faction| of_faction(faction, cards));
        pool.retain(|&id| limits.most(id, cards) > 0);
        pool
    }

    fn any_of(&self, ids: impl IntoIterator<Item = CardId>) -> Option<String> {
        let names = ids.into_iter().take(NAMED).map(|id| &self.cards[id].name);
        Some(list(names, "or")).filter(|names| !names.is_empty())
    }

    /// The faction's banners whose emblems the deck lacks.
    fn missing_banners(&self) -> Vec<CardId> {
        let emblem =
            |id: CardId| (self.cards[id].kind == Kind::Faction).then(|| key(self.cards[id].emblem_or_name()));
        let mut held: HashSet<_> = self.deck.known().filter_map(|(id, _)| emblem(id)).collect();
        self.pool().into_iter().filter(|&id| emblem(id).is_some_and(|emblem| held.insert(emblem))).collect()
    }

    fn unknown(&mut self) {
        let none_known = self.deck.known().next().is_none();
        for (index, mut fault) in self.deck.unknown(self.cards).into_iter().enumerate() {
            fault.0.severity = Severity::Illegal;
            if none_known && index == 0 {
                fault = fault.hint("no name in this list is known: to use other cards, give --cards PATH");
            }
            self.found.push(fault.citing(&rules::DECK_UNKNOWN_CARD));
        }
    }

    fn sizes(&mut self, sizes: [Size; 3]) {
        // An unknown name under no heading may be what any deck lacks, and is already reported.
        let loose: u32 =
            self.deck.unknown_entries().filter(|entry| entry.under.is_none()).map(|e| e.count).sum();
        let short: u32 = sizes.iter().map(|size| size.required.saturating_sub(size.found)).sum();
        for Size { kind, found, required: needed } in sizes {
            if found == needed || found < needed && short <= loose {
                continue;
            }
            let rule = match kind {
                Kind::Unit => &rules::DECK_UNIT_COUNT,
                Kind::Building => &rules::DECK_BUILDING_COUNT,
                Kind::Faction => &rules::DECK_FACTION_COUNT,
            };
            let by_house = needed != required(kind, &House::default());
            let why = if by_house { format!(" (house rule {kind}_deck)") } else { String::new() };
            let message =
                format!("the {kind} deck has {}, and must have exactly {needed}{why}", count(found, "card"));
            let change = count(found.abs_diff(needed), kind.noun());
            let banners = (kind == Kind::Faction && found > 0).then(|| self.missing_banners());
            let fix = match banners.filter(|banners| !banners.is_empty()) {
                _ if found > needed => format!("remove {change}"),
                Some(banners) => {
                    let names = banners.iter().take(6).map(|&id| &self.cards[id].name);
                    format!("add {change}; the deck lacks {}", list(names, "and"))
                }
                None => format!("add {change}, or let `rout deck fill` choose"),
            };
            let fault = Diagnostic::illegal(rule, message).at(self.deck.file.clone()).hint(fix);
            self.found.push(if by_house { fault.resting_on(Basis::House) } else { fault });
        }
    }

    fn kinds(&mut self) {
        for (id, entry) in self.deck.known() {
            let kind = self.cards[id].kind;
            if let Some(under) = entry.under.filter(|&under| under != kind) {
                let (name, is, heading) = (&entry.name, kind.noun(), under.noun());
                let message = format!("{name} is a {is}, but is listed among the {heading}s");
                let fault = Diagnostic::illegal(&rules::DECK_KIND, message).at(entry.place.clone());
                self.found.push(fault.hint(format!("move it to the {is}s, where it is already counted")));
            }
        }
    }

    fn one_faction(&mut self) {
        let Some(faction) = self.faction else { return };
        let is_foreign = |id: CardId| key(&self.cards[id].faction) != key(faction);
        let (foreign, own): (Vec<_>, Vec<_>) = self.deck.known().partition(|&(id, _)| is_foreign(id));
        if foreign.is_empty() {
            return;
        }
        let own_copies: u32 = own.iter().map(|(_, entry)| entry.count).sum();
        let total = own_copies + foreign.iter().map(|(_, entry)| entry.count).sum::<u32>();
        let (pool, banners) = (self.pool(), self.missing_banners());
        let reach = Reach::new(own.iter().map(|&(id, _)| id), self.cards, self.house);
        for (index, (id, entry)) in foreign.into_iter().enumerate() {
            let card = &self.cards[id];
            let message = format!(
                "{} is of the {} faction, but {own_copies} of the deck's {total} cards are {faction}",
                card.name, card.faction
            );
            let choice = if card.kind == Kind::Faction { &banners } else { &pool };
            let fits = |other: &CardId| {
                self.cards[*other].kind == card.kind && matches!(reach.lack(*other), None | Some(Lack::Start))
            };
            let mut alike: Vec<_> =
                choice.iter().copied().take_while(|_| index < MOST_FIXES).filter(fits).collect();
            alike.sort_by_key(|&other| {
                let other = &self.cards[other];
                (other.tier != card.tier, other.emblem != card.emblem, other.cost.abs_diff(card.cost))
            });
            let such = self.any_of(alike.into_iter().take(2)).map(|names| format!(", such as {names}"));
            let fix =
                format!("replace it with a {} of {faction}{}", card.kind.noun(), such.unwrap_or_default());
            let fault = Diagnostic::illegal(&rules::DECK_ONE_FACTION, message);
            self.found.push(fault.at(entry.place.clone()).hint(fix));
        }
    }

    fn copies(&mut self) {
        self.found.extend(self.house.unknown_names(self.cards));
        let limits = self.house.copy_limits(self.cards);
        let totals: HashMap<_, _> = self.deck.counts().into_iter().collect();
        let mut so_far = HashMap::<_, u32>::default();
        for (id, entry) in self.deck.known() {
            let Some((limit, key)) = limits.rule_for(id, self.cards) else { continue };
            let copies = so_far.entry(id).or_default();
            // Reported once, on the line that passes the limit.
            if *copies <= limit && *copies + entry.count > limit {
                let (name, total) = (&entry.name, totals[&id]);
                let fault = if limits.is_banned(id) {
                    Diagnostic::illegal(&rules::DECK_BANNED, format!("{name} is banned (house rule {key})"))
                } else {
                    let held = count(total, "copy");
                    let message =
                        format!("the deck has {held} of {name}, and may have {limit} (house rule {key})");
                    Diagnostic::illegal(&rules::DECK_COPIES, message)
                };
                let fix = format!("replace {} with other cards", count(total - limit, "copy"));
                self.found.push(fault.resting_on(Basis::House).at(entry.place.clone()).hint(fix));
            }
            *copies += entry.count;
        }
    }

    fn start_and_reach(&mut self) {
        // A misspelt building may be the very one that is missed.
        let in_doubt =
            self.deck.unknown_entries().any(|entry| entry.under.is_none_or(|kind| kind == Kind::Building));
        let is_start = |id: &CardId| self.cards[*id].is_starting_building();
        if in_doubt {
            return;
        }
        if self.deck.known().any(|(id, _)| is_start(&id)) {
            return self.reach();
        }
        let fix = match self.any_of(self.pool().into_iter().filter(is_start)) {
            Some(names) => format!("add {names}"),
            None => "this faction has no building of tier 0 in the cards in use".into(),
        };
        let message = "the building deck has 0 starting buildings, and must have at least 1";
        self.found
            .push(Diagnostic::illegal(&rules::DECK_START, message).at(self.deck.file.clone()).hint(fix));
    }

    fn reach(&mut self) {
        let reach = Reach::new(self.deck.known().map(|(id, _)| id), self.cards, self.house);
        let (mut told, mut pool) = (HashSet::default(), None);
        for (id, entry) in self.deck.known() {
            let Some(lack) = reach.lack(id).filter(|_| told.insert(id)) else { continue };
            let why = match lack {
                Lack::Grant(tier) => format!("nothing that this deck can buy grants {tier}"),
                Lack::Place(colour) => format!("no building that this deck can buy receives a {colour} unit"),
                Lack::Host | Lack::Start => "this deck can buy nothing for it to attach to".into(),
            };
            let warning = Diagnostic::warning(format!("{} can never be bought: {why}", entry.name));
            let mut warning = warning.citing(&rules::DECK_UNREACHABLE).at(entry.place.clone());
            if told.len() <= MOST_FIXES {
                let pool = pool.get_or_insert_with(|| self.pool());
                warning = warning.hint(self.fix(id, lack, &reach, pool));
            }
            self.found.push(warning);
        }
    }

    fn fix(&self, id: CardId, lack: Lack, reach: &Reach<'_>, pool: &[CardId]) -> String {
        let mut keys = reach.unlocking(id, pool);
        keys.sort_by_key(|&key| (self.cards[key].kind != Kind::Building, self.cards[key].cost));
        match (self.any_of(keys), lack) {
            (Some(names), Lack::Grant(tier)) => format!("add {names}, which grants {tier}"),
            (Some(names), _) => format!("add {names}"),
            (None, _) => match reach.chain_to(id, pool) {
                Some(chain) => format!("add {}", list(chain.iter().map(|&id| &self.cards[id].name), "and")),
                None => "no card of this faction leads to it: replace it".into(),
            },
        }
    }

    fn banners(&mut self) {
        let mut seen = HashMap::<_, &Entry>::default();
        let mut fix = None;
        for (id, entry) in self.deck.known().filter(|&(id, _)| self.cards[id].kind == Kind::Faction) {
            let emblem = self.cards[id].emblem_or_name();
            let earlier = seen.insert(key(emblem), entry);
            if earlier.is_none() && entry.count == 1 {
                continue;
            }
            let mut warning = Diagnostic::warning(format!("the emblem {emblem} is listed more than once"))
                .citing(&rules::DECK_BANNERS)
                .at(entry.place.clone());
            if let Some(earlier) = earlier.filter(|earlier| earlier.place.line != entry.place.line) {
                warning = warning.also(earlier.place.clone(), "it is also here");
            }
            if let Some(names) = fix.get_or_insert_with(|| self.any_of(self.missing_banners())) {
                warning = warning.hint(format!("replace one with {names}"));
            }
            self.found.push(warning);
        }
    }
}
