//! The other things that a bot could do, for a search to try.

use super::economy::{arrival, payment};
use super::heuristic::Heuristic;
use crate::card::CardId;
use crate::game::{Action, Cards, Piece, Pieces};
use crate::simulate::view::View;

/// How many purchases, and how many cards for the deck, are tried: those that appeal most.
const PURCHASES: usize = 4;
const CARDS_FOR_DECK: usize = 2;

impl Heuristic<'_> {
    /// Purchases, single cards to put on deck, and a banner for every unit that can take one.
    pub fn options(&self, view: &View<'_>) -> Vec<Action> {
        let by_appeal = |mut cards: Vec<CardId>| {
            let appeal = |card: &CardId| self.outlook.appeal(*card).unwrap_or(f32::MIN);
            cards.retain(|&card| self.outlook.appeal(card).is_some());
            cards.sort_by(|one, other| appeal(other).total_cmp(&appeal(one)).then(one.cmp(other)));
            cards.dedup();
            cards.into_iter()
        };
        let buildings = self.preferences.buildings.iter().map(|building| building.id);
        let buy = |card: CardId| {
            let cost = Some(view.cost(card)).filter(|&cost| cost <= view.funds())?;
            view.rules.check_offer(view.table, view.seat, card).ok()?;
            Some(Action::Buy { card, to: arrival(view, card)?, pay: payment(view, cost) })
        };
        let purchases = by_appeal(view.on_deck().iter().copied().chain(buildings).collect()).filter_map(buy);
        let on_deck = by_appeal(view.hand.into())
            .map(|card| Action::OnDeck { cards: Cards::from_slice(&[card]), draw: None });
        let line_up = self.line_up(view, false).map(|(action, _)| action);
        let maneuver = self.maneuver(view).map(|(action, _)| action);
        purchases.take(PURCHASES).chain(on_deck.take(CARDS_FOR_DECK)).chain(line_up).chain(maneuver).collect()
    }

    /// Each clash that it could start, with every unit that can join in.
    pub fn fights(&self, view: &View<'_>) -> Vec<Action> {
        let ids = |wanted: &dyn Fn(&Piece) -> bool| -> Pieces {
            view.own().filter(|unit| wanted(unit)).map(|unit| unit.id).collect()
        };
        let mut fights = Vec::new();
        if view.table.attacker_in(view.seat).is_some() {
            fights.push(Action::Clash { base: view.seat, left: Pieces::new(), right: Pieces::new() });
        }
        for other in view.opponents() {
            let left = ids(&|unit| unit.banner == Some(other));
            if !left.is_empty() || view.own().any(|unit| unit.base == other) {
                fights.push(Action::Clash { base: other, left, right: Pieces::new() });
            }
            if view.table.owned_by(other).any(|unit| unit.banner == Some(view.seat)) {
                fights.push(Action::Intercept {
                    enemy: other,
                    with: ids(&|unit| view.table.is_on_own_border(unit)),
                });
            }
        }
        fights
    }
}
