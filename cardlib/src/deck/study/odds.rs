//! Drawing from the unit deck: exact odds, and sample hands.
//!
//! A recycled card goes to the bottom, so no card is seen twice until all have been seen.

use std::collections::BTreeMap;

use serde::Serialize;

use super::copies::Copies;
use crate::card::{Card, CardId, CardSet, Kind};
use crate::catalog::Query;
use crate::chance::Chance;
use crate::deck::check::reach::{Lack, Reach};
use crate::deck::model::Deck;
use crate::house::House;
use crate::input::limits::{ODDS_TURNS, SAMPLE_HANDS};
use crate::report::{Diagnostic, Faults};

/// The most cards that one cycle recycles, whatever the hand size.
const CYCLE: u32 = 5;

/// The chance of having drawn enough of the cards wanted.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Odds {
    /// The cards of the unit deck that match.
    pub matching: Vec<Copies>,
    /// The buildings and banners that match. They are never drawn.
    pub never_drawn: Vec<Copies>,
    /// The cards in the unit deck.
    pub deck_size: u32,
    /// How many of the matching copies are wanted.
    pub at_least: u32,
    /// The chances by the end of each of the player's own turns. Turn 0 is the opening hand.
    pub turns: Vec<TurnOdds>,
}

/// Chances from 0 to 1, for each way of playing.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TurnOdds {
    /// The turn.
    pub turn: u32,
    /// The hand is kept, so nothing is drawn.
    pub without_cycling: f64,
    /// No cycling, but one card goes on deck each turn and is replaced.
    pub one_on_deck: f64,
    /// As many cards as may be are cycled in each maintenance phase.
    pub with_cycling: f64,
    /// The micro option is a cycle too.
    pub cycling_twice: f64,
}

/// The top of a shuffled unit deck.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Hand<'a> {
    /// The opening hand.
    pub hand: Vec<&'a Card>,
    /// The names in it whose tier one of the deck's starting buildings opens.
    pub ready: Vec<&'a str>,
    /// What a full cycle would draw, in order.
    pub next: Vec<&'a Card>,
}

impl Deck {
    /// The exact chance of having seen `at_least` copies that match a query, turn by turn.
    ///
    /// # Errors
    /// If a name is unknown, or `turns` is beyond the limit.
    pub fn odds(
        &self,
        wanted: &Query,
        at_least: u32,
        turns: u32,
        cards: &CardSet,
        house: &House,
    ) -> Result<Odds, Faults> {
        if turns > ODDS_TURNS {
            return Err(Diagnostic::error(format!("odds go up to turn {ODDS_TURNS}, not {turns}")).into());
        }
        let counts = self.known_among(cards)?.counts();
        let is_unit = |&(id, _): &(CardId, u32)| cards[id].kind == Kind::Unit;
        let deck_size: u32 = counts.iter().filter(|copies| is_unit(copies)).map(|&(_, copies)| copies).sum();
        let found = wanted.found_in(cards);
        let (matching, never_drawn): (Vec<_>, Vec<_>) =
            counts.into_iter().filter(|&(id, _)| found.contains(&id)).partition(is_unit);
        let hits = matching.iter().map(|&(_, copies)| copies).sum();
        let (hand, cycle) = (house.hand_size, house.hand_size.min(CYCLE));
        let by_seen = chances(deck_size, hits, at_least, hand + 2 * cycle * turns);
        let turn = |turn: u32| {
            let chance = |each_turn: u32| by_seen[(hand + each_turn * turn).min(deck_size) as usize];
            TurnOdds {
                turn,
                without_cycling: chance(0),
                one_on_deck: chance(hand.min(1)),
                with_cycling: chance(cycle),
                cycling_twice: chance(2 * cycle),
            }
        };
        let named = |counts: Vec<_>| counts.into_iter().map(|copies| Copies::of(copies, cards)).collect();
        let turns = (0..=turns).map(turn).collect();
        Ok(Odds { matching: named(matching), never_drawn: named(never_drawn), deck_size, at_least, turns })
    }

    /// Sample opening hands, each from a fresh shuffle. They depend on the seed and the cards in the
    /// deck, and not on the order of the list.
    ///
    /// # Errors
    /// If a name is unknown, the unit deck is empty, or `hands` is beyond the limit.
    pub fn hands<'a>(
        &self,
        hands: u32,
        seed: u64,
        cards: &'a CardSet,
        house: &House,
    ) -> Result<Vec<Hand<'a>>, Faults> {
        if hands > SAMPLE_HANDS {
            return Err(Diagnostic::error(format!(
                "at most {SAMPLE_HANDS} hands are dealt at once, not {hands}"
            ))
            .into());
        }
        let mut counts = self.known_among(cards)?.counts();
        counts.sort_by_key(|&(id, _)| &cards[id].name);
        let starts = counts.iter().filter(|&&(id, _)| cards[id].is_starting_building());
        let openings: Vec<_> = starts.map(|&(id, _)| Reach::of_table([id], cards, house)).collect();
        counts.retain(|&(id, _)| cards[id].kind == Kind::Unit);
        let units: Vec<_> =
            counts.iter().flat_map(|&(id, copies)| std::iter::repeat_n(id, copies as usize)).collect();
        if units.is_empty() {
            return Err(Diagnostic::error("the unit deck is empty, so there is nothing to draw")
                .at(self.file.clone())
                .into());
        }
        let deal = |number: u32| {
            let mut units = units.clone();
            Chance::stream(seed, number.into()).shuffle(&mut units);
            let (hand, rest) = units.split_at(units.len().min(house.hand_size as usize));
            let ready = hand.iter().filter(|&&id| {
                openings.iter().any(|reach| matches!(reach.lack(id), None | Some(Lack::Host)))
            });
            Hand {
                hand: hand.iter().map(|&id| &cards[id]).collect(),
                ready: ready.map(|&id| &*cards[id].name).collect(),
                next: rest.iter().take(hand.len().min(CYCLE as usize)).map(|&id| &cards[id]).collect(),
            }
        };
        Ok((0..hands).map(deal).collect())
    }
}

/// For each number of cards seen, up to `most`, the chance that `at_least` of them are hits.
fn chances(size: u32, hits: u32, at_least: u32, most: u32) -> Vec<f64> {
    // The chance of each number of hits so far, with all that are enough counted as one.
    let mut found = BTreeMap::from([(0, 1.0)]);
    let enough = |found: &BTreeMap<u32, f64>| match found.get(&at_least) {
        Some(_) if found.len() == 1 => 1.0,
        chance => chance.map_or(0.0, |chance| chance.min(1.0)),
    };
    let mut chances = vec![enough(&found)];
    for seen in 0..most.min(size) {
        let mut next = BTreeMap::new();
        for (so_far, chance) in found {
            let hit =
                if so_far == at_least { 0.0 } else { f64::from(hits - so_far) / f64::from(size - seen) };
            for (then, share) in [(so_far + 1, hit), (so_far, 1.0 - hit)] {
                if share > 0.0 {
                    *next.entry(then).or_default() += chance * share;
                }
            }
        }
        found = next;
        chances.push(enough(&found));
    }
    chances
}
