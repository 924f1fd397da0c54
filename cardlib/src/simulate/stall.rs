//! Why a game did not end.

use serde::Serialize;

use crate::card::CardId;
use crate::deck::check::reach::Reach;
use crate::game::{Evaluator, Game, Rules, Seat};
use crate::report::words::count;

/// How many unfinished games had each cause, as their last table shows. A game may have several.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Stalls {
    /// A player had no unit left in hand, on deck or in the deck.
    pub empty_decks: u64,
    /// A player had units left, but no grant or building for any of them.
    pub missing_grant: u64,
    /// A player's buildings were nine tenths full, with nothing that the bot would spend it on.
    pub piled_up_resources: u64,
    /// Every player had armed units, and none won with them.
    pub standoff: u64,
}

impl Stalls {
    /// The causes in one game.
    pub(super) fn of(game: &Game, rules: &Rules<'_>) -> Self {
        let (table, counts) = (&game.table, game.counts());
        let evaluator = Evaluator::new(rules, table, &counts);
        let left = |seat: Seat| -> Vec<CardId> {
            let dealt = &game.dealt[seat.index()];
            dealt.hand.iter().chain(&dealt.deck).chain(&table.player(seat).on_deck).copied().collect()
        };
        let lacks_grant = |seat: Seat| {
            let reach =
                Reach::of_table(table.owned_by(seat).map(|piece| piece.card), rules.cards, &rules.house);
            !left(seat).is_empty() && left(seat).into_iter().all(|card| reach.lack(card).is_some())
        };
        let is_piled_up = |seat: Seat| {
            let room: u32 =
                table.buildings(seat).map(|building| u32::from(evaluator.capacity(building))).sum();
            room > 0 && 10 * game.piles[seat.index()].total() >= 9 * room
        };
        let is_armed =
            |seat: Seat| table.owned_by(seat).any(|piece| piece.is_unit() && evaluator.damage(piece) > 0);
        Self {
            empty_decks: table.remaining().any(|seat| left(seat).is_empty()).into(),
            missing_grant: table.remaining().any(lacks_grant).into(),
            piled_up_resources: table.remaining().any(is_piled_up).into(),
            standoff: table.remaining().all(is_armed).into(),
        }
    }

    pub(super) fn add(&mut self, more: &Self) {
        self.empty_decks += more.empty_decks;
        self.missing_grant += more.missing_grant;
        self.piled_up_resources += more.piled_up_resources;
        self.standoff += more.standoff;
    }

    /// The causes that occurred, in words, with the commonest first.
    pub fn reasons(&self) -> Vec<String> {
        let mut causes = [
            (self.empty_decks, "a player's unit deck was empty"),
            (self.missing_grant, "a player lacked the grant for every unit left"),
            (self.piled_up_resources, "a player's resources had piled up unspent"),
            (self.standoff, "every player still had armed units"),
        ];
        causes.sort_by_key(|&(games, _)| std::cmp::Reverse(games));
        let occurred = causes.into_iter().filter(|&(games, _)| games > 0);
        occurred.map(|(games, cause)| format!("in {}, {cause}", count(games, "game"))).collect()
    }
}
