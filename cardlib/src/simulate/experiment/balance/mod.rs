//! Which cards of a set are too strong or too weak, and how its factions stand.

mod costs;
mod decks;
mod field;
mod report;

use foldhash::HashMap;

use self::field::{Field, Measured};
pub use self::report::{Balance, CardEffect, FactionDeck, OneCardDeck, Standing};
use super::trials::{Budget, Trials};
use crate::card::{CardId, CardSet};
use crate::house::House;
use crate::report::Faults;
use crate::simulate::report::{CAVEAT, Rate};

/// The percentages of the games that go to the cards' effects, to fair costs, and to the factions' decks.
const EFFECTS: u32 = 44;
const COSTS: u32 = 20;
const DECKS: u32 = 36;
const LEAST_GAMES: u32 = 20;

impl Balance {
    /// Builds decks of these `factions`, or of all if none is named, and measures what each card causes.
    /// `progress` is told how many games have been played.
    ///
    /// # Errors
    /// If a faction is unknown, none can make a deck, or the cards or the games are too many.
    pub fn measure(
        set: &CardSet,
        factions: &[String],
        house: &House,
        budget: Budget,
        progress: impl Fn(u32) + Sync,
    ) -> Result<Self, Faults> {
        budget.check(LEAST_GAMES)?;
        let (lineup, left_out) = field::lineup(set, factions, house)?;
        let (field, mut trials) = (Field::new(&lineup, set), Trials::new(budget, &progress));
        let Measured { effects, endings } = field.measure(budget.part(EFFECTS), &mut trials)?;
        let standings: HashMap<CardId, Standing> =
            effects.iter().map(|card| (card.card, card.standing(effects.len()))).collect();
        let out_of_line: Vec<_> =
            effects.iter().filter(|card| standings[&card.card] != Standing::InLine).collect();
        let fair_costs = costs::search(&lineup, set, &out_of_line, budget.part(COSTS), &mut trials)?;
        let decks = decks::play(&field, &effects, budget.part(DECKS), &mut trials)?;
        let card = |measured: &field::Effect| {
            let (card, [low, high]) = (&lineup.cards[measured.card], measured.estimate.interval());
            CardEffect {
                name: lineup.printed_names[measured.card.0 as usize].clone(),
                effect: measured.estimate.value,
                low,
                high,
                standing: standings[&measured.card],
                faction: card.faction.clone(),
                kind: card.kind,
                cost: card.cost,
                fair_cost: fair_costs.get(&measured.card).copied().unwrap_or(Some(card.cost)),
                copies: measured.copies,
                bought: measured.bought,
                has_unread_text: !lineup.unread[measured.card.0 as usize].is_empty(),
            }
        };
        let mut warnings = endings.doubts(&lineup, effects.iter().map(|effect| effect.card));
        warnings.extend(left_out.into_iter().chain(house.unknown_names(set)).chain(field.doubts(&effects)));
        Ok(Self {
            warnings,
            cards: effects.iter().map(card).collect(),
            factions: decks.factions,
            pairings: decks.pairings,
            one_card_decks: decks.one_card_decks,
            first_player: Rate::new(endings.first_player_wins, endings.decided()),
            unfinished: Rate::new(endings.unfinished, endings.games),
            stalls: endings.stalls,
            games: trials.played(),
            seed: budget.seed,
            origin: set.origin().to_string(),
            house: house.changes().iter().map(ToString::to_string).collect(),
            caveat: CAVEAT,
        })
    }
}
