//! A deck in figures.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::copies::Copies;
use super::tree::{self, Branch, WeakPoint};
use crate::card::text::{KEYWORDS, tree::Figure};
use crate::card::{CardId, CardSet, Kind};
use crate::deck::model::Deck;
use crate::house::House;
use crate::report::Faults;

/// How a deck is made up. Costs are as printed, and banners count nowhere.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Stats {
    /// The copies at each cost, from the lowest to the highest.
    pub curve: Vec<Bar>,
    /// The mean cost of a card of the unit deck.
    pub mean_unit_cost: Option<f64>,
    /// The mean cost of a card of the building deck.
    pub mean_building_cost: Option<f64>,
    /// The copies of each tier.
    pub tiers: Vec<Bar>,
    /// The copies with each keyword.
    pub keywords: Vec<Bar>,
    /// What the deck owes and earns.
    pub upkeep: Upkeep,
    /// Each tier that the deck needs or grants, the cheapest to reach first.
    pub tree: Vec<Branch>,
    /// The single cards that a tier hangs on.
    pub weak_points: Vec<WeakPoint>,
}

/// One bar of a chart.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Bar {
    /// The cost, tier or keyword.
    pub label: String,
    /// Copies in the unit deck.
    pub units: u32,
    /// Copies in the building deck.
    pub buildings: u32,
}

/// Resources a turn with the whole deck in play: one of each Unique card, and Efficient text off.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Upkeep {
    /// The cards with Manage, by what one copy owes.
    pub cards: BTreeMap<u32, Vec<Copies>>,
    /// The manage bill.
    pub owed: u32,
    /// The production, before the cap.
    pub produced: u32,
}

impl Deck {
    /// The cost curve, the tier and keyword mix, the upkeep and the tech tree.
    ///
    /// # Errors
    /// If a name is unknown, since the figures would then be wrong.
    pub fn stats(&self, cards: &CardSet, house: &House) -> Result<Stats, Faults> {
        let mut counts = self.known_among(cards)?.counts();
        counts.retain(|&(id, _)| cards[id].kind != Kind::Faction);
        let sum = |kind, of: &dyn Fn(CardId) -> u32| -> u32 {
            counts
                .iter()
                .filter(|&&(id, _)| cards[id].kind == kind)
                .map(|&(id, copies)| copies * of(id))
                .sum()
        };
        let bar = |label: String, has: &dyn Fn(CardId) -> bool| {
            let copies = |kind| sum(kind, &|id| has(id).into());
            Bar { label, units: copies(Kind::Unit), buildings: copies(Kind::Building) }
        };
        let mean = |kind| {
            let copies = Some(sum(kind, &|_| 1)).filter(|&copies| copies > 0)?;
            Some(f64::from(sum(kind, &|id| cards[id].cost.into())) / f64::from(copies))
        };
        let costs = || counts.iter().map(|&(id, _)| cards[id].cost);
        let costs = costs().min().unwrap_or(1)..=costs().max().unwrap_or(0);
        let tiers: BTreeSet<_> = counts.iter().map(|&(id, _)| cards[id].tier.unwrap_or_default()).collect();
        Ok(Stats {
            curve: costs.map(|cost| bar(cost.to_string(), &|id| cards[id].cost == cost)).collect(),
            mean_unit_cost: mean(Kind::Unit),
            mean_building_cost: mean(Kind::Building),
            tiers: (tiers.into_iter())
                .map(|tier| bar(tier.to_string(), &|id| cards[id].tier.unwrap_or_default() == tier))
                .collect(),
            keywords: KEYWORDS
                .map(|word| bar(word.into(), &|id| cards.text(id).keywords.iter().any(|own| own == word)))
                .into(),
            upkeep: upkeep(&counts, cards),
            tree: tree::branches(&counts, cards, house),
            weak_points: tree::weak_points(&counts, cards, house),
        })
    }
}

fn upkeep(counts: &[(CardId, u32)], cards: &CardSet) -> Upkeep {
    let mut upkeep = Upkeep::default();
    for &(id, copies) in counts {
        let text = cards.text(id);
        let in_play = if text.is_unique() { 1 } else { copies };
        let extra = text.always(Figure::Production);
        let own = u32::from(cards[id].kind == Kind::Building && !text.is_attachment());
        upkeep.produced = upkeep.produced.saturating_add(in_play.saturating_mul(own + extra));
        upkeep.owed = upkeep.owed.saturating_add(in_play.saturating_mul(text.manage()));
        if text.manage() > 0 {
            upkeep.cards.entry(text.manage()).or_default().push(Copies::of((id, copies), cards));
        }
    }
    upkeep
}
