//! The order of the results.

use std::cmp::Reverse;
use std::str::FromStr;

use fixedbitset::FixedBitSet;

use super::select::Selector;
use super::{IndexField, Tag};
use crate::catalog::query::{Figure, Part, Query};
use crate::input::{loose_key, nearest};
use crate::report::words::list;
use crate::report::{Diagnostic, Faults};

/// What results are ordered by. Equal cards go by relevance, then by name.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sort {
    /// The best match first.
    #[default]
    Relevance,
    /// From A to Z.
    Name,
    /// Units, buildings, then banners.
    Kind,
    /// By the faction's name.
    Faction,
    /// The cheapest first.
    Cost,
    /// The least damage first.
    Damage,
    /// The slowest first.
    Speed,
    /// The least energy first.
    Energy,
    /// By number, then colour. Banners come last.
    Tier,
}

const SORTS: [(&str, Sort); 9] = [
    ("relevance", Sort::Relevance),
    ("name", Sort::Name),
    ("kind", Sort::Kind),
    ("faction", Sort::Faction),
    ("cost", Sort::Cost),
    ("damage", Sort::Damage),
    ("speed", Sort::Speed),
    ("energy", Sort::Energy),
    ("tier", Sort::Tier),
];

impl FromStr for Sort {
    type Err = Faults;

    fn from_str(text: &str) -> Result<Self, Faults> {
        let names = SORTS.map(|(name, _)| name);
        let found = SORTS.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
        found.map(|(_, sort)| sort).ok_or_else(|| {
            let fault =
                Diagnostic::error(format!("cannot sort by `{text}`")).suggesting(nearest(text, names));
            fault.hint(format!("use {}", list(names, "or"))).into()
        })
    }
}

/// Which of the results to list, and in what order. The default is all, the best first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listing {
    /// The order.
    pub sort: Sort,
    /// Whether to turn that order round.
    pub reverse: bool,
    /// How many to pass over.
    pub offset: usize,
    /// The most to list.
    pub limit: Option<usize>,
}

/// The scores of a match by name. Each outweighs everything below it.
const TYPED_NAME: u32 = 1 << 30;
const NAME_AMONG_FILTERS: u32 = 1 << 29;
const START_OF_NAME: u32 = 1 << 28;
const ALL_IN_NAME: u32 = 1 << 27;

fn weight(part: Part) -> u32 {
    match part {
        Part::Name => 8,
        Part::Text => 3,
        Part::Flavor => 1,
    }
}

impl Selector<'_> {
    /// The part of `found` that a listing asks for, in order.
    pub fn list(self, query: &Query, found: &FixedBitSet, listing: Listing) -> Vec<u32> {
        let (scores, key) = (self.scores(query, found), self.sort_key(listing.sort));
        let entry = |(card, score): (u32, u32)| {
            let first = key.as_ref().map_or(!score, |key| key(card));
            (if listing.reverse { !first } else { first }, Reverse(score), card)
        };
        let mut entries: Vec<_> = scores.into_iter().map(entry).collect();
        let end = listing.limit.map_or(usize::MAX, |limit| limit.saturating_add(listing.offset));
        if end < entries.len() {
            entries.select_nth_unstable(end);
            entries.truncate(end);
        }
        entries.sort_unstable();
        entries.into_iter().skip(listing.offset).map(|(.., card)| card).collect()
    }

    /// Each found card with its relevance. Scores are integers computed from sets of cards alone, so that every index
    /// gives the same.
    fn scores(self, query: &Query, found: &FixedBitSet) -> Vec<(u32, u32)> {
        let mut scores: Vec<_> = found.ones().map(|card| (card as u32, 0)).collect();
        let mut award = |cards: &FixedBitSet, points: u32| {
            if !cards.is_disjoint(found) {
                for (card, score) in &mut scores {
                    *score += points * u32::from(cards.contains(*card as usize));
                }
            }
        };
        award(&self.named(&query.text), TYPED_NAME);
        let phrases: Vec<_> = query.phrases().collect();
        if phrases.is_empty() {
            return scores;
        }
        let typed: Vec<_> = phrases.iter().map(|phrase| &query.text[phrase.span.clone()]).collect();
        let name = typed.join(" ").replace(['"', '“', '”', '*'], "");
        award(&self.named(&name), NAME_AMONG_FILTERS);
        for tag in [Tag::Name, Tag::PlainName] {
            award(&self.tagged(tag, self.tags(tag, &loose_key(&name))), START_OF_NAME);
        }
        let mut all_in_name = found.clone();
        for phrase in &phrases {
            for part in phrase.parts() {
                let cards = self.with_phrase(part, &phrase.patterns, self.all());
                // Inverse document frequency: a rare word scores more than a common one. So does the exact
                // form that was typed.
                let rarity = 1 + (self.size() / cards.count_ones(..).max(1)).max(1).ilog2();
                award(&cards, weight(part) * (8 + rarity));
                if let [only] = &phrase.patterns[..] {
                    award(&self.having(IndexField::Words(part), [only.typed()]), weight(part) * 2);
                }
                if part == Part::Name {
                    all_in_name &= cards;
                }
            }
        }
        if phrases.iter().all(|phrase| phrase.parts().any(|part| part == Part::Name)) {
            award(&all_in_name, ALL_IN_NAME);
        }
        let in_a_row: Vec<_> = phrases.iter().flat_map(|phrase| phrase.patterns.clone()).collect();
        for part in Part::ALL.into_iter().filter(|_| phrases.len() > 1) {
            award(&self.with_phrase(part, &in_a_row, found.clone()), weight(part) * 16);
        }
        scores
    }

    /// Each card's place in an order other than relevance.
    fn sort_key(&self, sort: Sort) -> Option<Box<dyn Fn(u32) -> u32 + '_>> {
        let get = |card: u32, figure| self.0.figures()[card as usize].get(figure).map_or(255, u32::from);
        let figure = match sort {
            Sort::Relevance => return None,
            Sort::Name => return Some(Box::new(|card| card)),
            Sort::Tier => {
                return Some(Box::new(move |card| {
                    get(card, Figure::TierNumber) << 8 | get(card, Figure::TierColour)
                }));
            }
            Sort::Faction => {
                let mut places = vec![0; self.size()];
                for (place, faction) in (0..).zip(self.tags(Tag::Faction, "")) {
                    self.tagged(Tag::Faction, [faction]).ones().for_each(|card| places[card] = place);
                }
                return Some(Box::new(move |card| places[card as usize]));
            }
            Sort::Kind => Figure::Kind,
            Sort::Cost => Figure::Cost,
            Sort::Damage => Figure::Damage,
            Sort::Speed => Figure::Speed,
            Sort::Energy => Figure::Energy,
        };
        Some(Box::new(move |card| get(card, figure)))
    }
}
