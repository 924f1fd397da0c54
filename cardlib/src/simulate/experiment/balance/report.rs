//! The figures of a balance report.

use serde::Serialize;

use crate::card::Kind;
use crate::deck::Copies;
use crate::report::Diagnostic;
use crate::simulate::report::{Pairing, Rate};
use crate::simulate::stall::Stalls;

/// How the cards and factions of a set stand.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Balance {
    /// What makes the figures unreliable, and what was left out.
    pub warnings: Vec<Diagnostic>,
    /// The units and buildings, strongest first.
    pub cards: Vec<CardEffect>,
    /// Each faction with the best deck that was tried for it.
    pub factions: Vec<FactionDeck>,
    /// Those decks against each other, by their places in `factions`.
    pub pairings: Vec<Pairing>,
    /// The decks of a single unit that dominate, best first.
    pub one_card_decks: Vec<OneCardDeck>,
    /// Decided games between random decks that whoever went first won.
    pub first_player: Rate,
    /// Games between random decks that did not end.
    pub unfinished: Rate,
    /// Why they did not.
    pub stalls: Stalls,
    /// The games that were played in all.
    pub games: u32,
    /// The seed.
    pub seed: u64,
    /// Where the cards came from.
    pub origin: String,
    /// The house rules that are not at their default.
    pub house: Vec<String>,
    /// What to show beside the figures.
    pub caveat: &'static str,
}

/// Whether a card is out of line.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Standing {
    /// It surely adds more than 5 points, allowing for the number of cards tested.
    Strong,
    /// The games do not show that it is strong or weak.
    InLine,
    /// It surely costs more than 5 points.
    Weak,
}

/// What one card causes.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct CardEffect {
    /// Its name.
    pub name: String,
    /// The share of games gained when it takes the place of another card of its faction and kind.
    pub effect: f64,
    /// The lower end of the effect's 95% interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// Whether it is out of line.
    pub standing: Standing,
    /// Its faction.
    pub faction: String,
    /// A unit or a building.
    pub kind: Kind,
    /// Its printed cost.
    pub cost: u8,
    /// The cost at which its effect was nearest 0, or its own if it is in line. There is none if no cost that was
    /// tried brought it into line.
    pub fair_cost: Option<u8>,
    /// The copies of it that a deck held, on average. The effect is of them all.
    pub copies: f64,
    /// The share of those decks' games in which it was bought.
    pub bought: f64,
    /// Whether some of its text was played as blank.
    pub has_unread_text: bool,
}

/// A faction's best deck.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct FactionDeck {
    /// The faction.
    pub name: String,
    /// The deck's units and then its buildings.
    pub deck: Vec<Copies>,
    /// Its share of the decided games against the other factions' best decks.
    pub won: Rate,
}

/// A deck whose units are all one card.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct OneCardDeck {
    /// The unit.
    pub name: String,
    /// Its faction.
    pub faction: String,
    /// The deck's share of the decided games against random decks of every faction.
    pub won: Rate,
}
