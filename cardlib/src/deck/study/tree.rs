//! The tech tree: what unlocks what, the cheapest way to each tier, and what a tier hangs on.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use serde::Serialize;

use super::copies::Copies;
use crate::card::{CardId, CardSet, Kind, Tier};
use crate::deck::check::reach::Reach;
use crate::house::House;

/// Purchases that the search for the cheapest routes may try. A real deck needs a few hundred.
const SEARCH: usize = 20_000;

/// One tier of a deck.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Branch {
    /// The tier.
    pub tier: Tier,
    /// The deck's cards that grant it.
    pub granted_by: Vec<Copies>,
    /// The deck's cards that need it.
    pub unlocks: Vec<Copies>,
    /// The way to its grant, if there is one.
    pub route: Option<Route>,
}

/// A way to have a grant in play.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Route {
    /// The building to start with.
    pub start: String,
    /// What to buy, in order.
    pub buy: Vec<String>,
    /// Their printed costs together.
    pub cost: u32,
    /// Whether no way is cheaper. It is unknown only for a tree with very many branches.
    pub cheapest: bool,
}

/// A card of which the deck has one copy, and without which some of its cards cannot be bought.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct WeakPoint {
    /// The card's name.
    pub name: String,
    /// The tiers that its loss closes, whatever else is in play.
    pub always: Vec<Tier>,
    /// The tiers that its loss closes if it comes before their other sources are in play.
    pub early: Vec<Tier>,
}

pub(super) fn branches(counts: &[(CardId, u32)], cards: &CardSet, house: &House) -> Vec<Branch> {
    let pool: Vec<_> = counts.iter().map(|&(id, _)| id).collect();
    let named = pool.iter().flat_map(|&id| cards[id].tier.iter().chain(&cards[id].grants));
    let tiers: BTreeSet<_> = named.copied().filter(|tier| tier.number > 0).collect();
    let mut routes = routes(&tiers, &pool, cards, house);
    let those = |fits: &dyn Fn(CardId) -> bool| {
        counts.iter().filter(|&&(id, _)| fits(id)).map(|&copies| Copies::of(copies, cards)).collect()
    };
    let branch = |tier| Branch {
        tier,
        granted_by: those(&|id| {
            cards[id].grants.iter().any(|grant| grant.covers(tier, house.grants_cover_lower))
        }),
        unlocks: those(&|id| cards[id].tier == Some(tier)),
        route: routes.remove(&tier),
    };
    let mut branches: Vec<_> = tiers.iter().copied().map(branch).collect();
    branches.sort_by_key(|branch| {
        branch.route.as_ref().map_or((u32::MAX, 0), |route| (route.cost, route.buy.len()))
    });
    branches
}

/// A uniform-cost search over the sets of things in play: the cheapest first, then the one with fewest
/// purchases.
fn routes(tiers: &BTreeSet<Tier>, pool: &[CardId], cards: &CardSet, house: &House) -> BTreeMap<Tier, Route> {
    let route = |path: &[CardId], cheapest| Route {
        start: cards[path[0]].name.clone(),
        buy: path[1..].iter().map(|&id| cards[id].name.clone()).collect(),
        cost: path[1..].iter().map(|&id| u32::from(cards[id].cost)).sum(),
        cheapest,
    };
    let after = |path: &[CardId]| Reach::of_table(path.iter().copied(), cards, house);
    let whole = Reach::new(pool.iter().copied(), cards, house);
    let mut open: Vec<_> = tiers.iter().copied().filter(|&tier| whole.grants(tier)).collect();
    let starts: Vec<_> = pool.iter().copied().filter(|&id| cards[id].is_starting_building()).collect();
    let mut queue: BinaryHeap<_> = starts.iter().map(|&start| Reverse((0, 1, vec![start]))).collect();
    let (mut routes, mut seen, mut tried) = (BTreeMap::new(), BTreeSet::new(), 0);
    while let Some(Reverse((cost, length, path))) = queue.pop().filter(|_| !open.is_empty() && tried < SEARCH)
    {
        let reach = after(&path);
        if !seen.insert(reach.allowed().clone()) {
            continue;
        }
        routes.extend(open.extract_if(.., |tier| reach.grants(*tier)).map(|tier| (tier, route(&path, true))));
        tried += pool.len();
        for &id in pool.iter().filter(|&&id| reach.lack(id).is_none() && reach.is_widened_by(id)) {
            queue.push(Reverse((cost + u32::from(cards[id].cost), length + 1, [&path[..], &[id]].concat())));
        }
    }
    for tier in open {
        let chain = starts.first().and_then(|&start| {
            let chain = after(&[start]).chain_until(|reach| reach.grants(tier), pool)?;
            Some([vec![start], chain].concat())
        });
        routes.extend(chain.map(|path| (tier, route(&path, false))));
    }
    routes
}

pub(super) fn weak_points(counts: &[(CardId, u32)], cards: &CardSet, house: &House) -> Vec<WeakPoint> {
    // A destroyed card that is recycled can be bought again.
    if house.recycle_destroyed {
        return Vec::new();
    }
    let whole = Reach::new(counts.iter().map(|&(id, _)| id), cards, house);
    // Cards that need and grant the same are interchangeable, so only one of them is studied.
    let mut roles = BTreeMap::new();
    for &(id, copies) in counts.iter().filter(|&&(id, _)| whole.lack(id).is_none()) {
        let role = (cards[id].kind, cards[id].tier, &cards[id].grants, cards.text(id).is_attachment());
        roles.entry(role).or_insert((id, 0)).1 += copies;
    }
    let weak_point = |&(lost, _): &(CardId, u32)| {
        let rest = || roles.values().map(|&(id, _)| id).filter(move |&id| id != lost);
        let closed = |reach: Reach<'_>| -> BTreeSet<_> {
            rest().filter(|&id| reach.lack(id).is_some()).filter_map(|id| cards[id].tier).collect()
        };
        let always = closed(Reach::of_table(rest(), cards, house));
        let early: Vec<_> = closed(Reach::new(rest(), cards, house)).difference(&always).copied().collect();
        let name = cards[lost].name.clone();
        (!always.is_empty() || !early.is_empty()).then(|| WeakPoint {
            name,
            always: always.into_iter().collect(),
            early,
        })
    };
    let gives = |id: CardId| cards[id].kind == Kind::Building || !cards[id].grants.is_empty();
    roles.values().filter(|&&(id, copies)| copies == 1 && gives(id)).filter_map(weak_point).collect()
}
