//! How a bot's game stands, and so what it would give for a resource or a card.

use super::force::Force;
use super::merit::{ListMerits, Merit};
use super::worth::{Listed, Preferences, Tiers, colour};
use crate::card::text::tree::Figure;
use crate::card::{CardId, Kind};
use crate::chance::Chance;
use crate::game::{Dropped, Rules};
use crate::simulate::view::View;

/// How many more units a bonus to all of them is expected to reach.
const UNITS_TO_COME: f32 = 4.0;

#[derive(Debug, Clone, Default)]
pub(super) struct Outlook {
    /// What its buildings produce in a turn, less the upkeep of its cards in play.
    pub income: i32,
    /// The most that its buildings hold.
    pub storage: u32,
    /// The points that one more resource a turn is worth.
    pub income_worth: f32,
    /// The points that one resource is worth.
    pub price: f32,
    /// Whether attackers are in its base.
    pub invaded: bool,
    /// Whether some opponent's units outweigh all that it has.
    pub outgunned: bool,
    pub grants: Tiers,
    /// Those of its buildings alone.
    pub built_grants: Tiers,
    /// Its units in play.
    pub units: f32,
    /// By card: its worth less its price, or `None` while it could not be bought.
    appeals: Vec<Option<f32>>,
}

impl Outlook {
    pub fn appeal(&self, card: CardId) -> Option<f32> {
        self.appeals.get(card.0 as usize).copied().flatten()
    }

    /// Whether some of the next turn's production would be lost to the cap.
    pub fn overflows(&self, funds: u32) -> bool {
        funds.saturating_add_signed(self.income) > self.storage
    }

    pub fn renew(&mut self, view: &View<'_>, preferences: &Preferences<'_>) {
        let appeals = std::mem::take(&mut self.appeals);
        *self = Self { appeals, invaded: view.table.attacker_in(view.seat).is_some(), ..Self::default() };
        let (places, has_host) = self.count_income(view);
        self.weigh_armies(view);
        self.set_prices(view, preferences);
        let reach = view.funds().saturating_add_signed(2 * (self.income - 1).max(0)).min(self.storage);
        let has_cost_changes = view.ask().has_cost_changes(view.seat);
        self.appeals.clear();
        self.appeals.resize(view.rules.cards.cards().len(), None);
        let merits = view.merits.of(view.seat);
        preferences.listed().for_each(|listed @ &Listed { id, card, text, .. }| {
            let has_place = if text.is_attachment() {
                has_host || text.attaches_to(Kind::Building)
            } else {
                card.kind == Kind::Building || colour(card).is_none_or(|colour| places[colour as usize])
            };
            let may_be_cheaper = has_cost_changes || text.topics.contains(Figure::Cost.into());
            if has_place
                && card.tier.is_none_or(|tier| self.grants.has(tier))
                && (u32::from(card.cost) <= reach || may_be_cheaper && view.cost(id) <= reach)
                && view.rules.unique_rival(view.table, view.seat, id).is_none()
            {
                self.appeals[id.0 as usize] =
                    Some(self.worth(listed, merits.of(id)) - self.price * f32::from(card.cost));
            }
        });
    }

    /// What it would be worth to have one more of this card in play.
    #[inline]
    fn worth(&self, Listed { card, text, noise, unlocks, .. }: &Listed<'_>, merit: &Merit) -> f32 {
        let is_building = card.kind == Kind::Building;
        let mut worth = match (is_building, text.is_attachment()) {
            (true, true) => f32::from(card.energy) * 0.1,
            (true, false) => self.income_worth + merit.fight_value * 0.8,
            // An attached unit fights only once its host is destroyed.
            (false, true) => merit.fight_value * 0.8,
            (false, false) => merit.fight_value,
        };
        let income_worth = if merit.income < 0.0 { self.income_worth.max(0.7) } else { self.income_worth };
        worth += merit.lift * (self.units + UNITS_TO_COME);
        worth += merit.points + merit.income * income_worth + merit.discount * (self.income_worth + 1.0);
        worth += merit.ability_value * if is_building { 0.5 } else { 1.0 };
        // A unit's grant is lost when it leaves the base, so a building with the same grant is still wanted.
        let held = if is_building { self.built_grants } else { self.grants };
        for (&grant, unlocks) in card.grants.iter().zip(unlocks) {
            worth += unlocks * if held.has(grant) { 0.03 } else { 1.0 } * if is_building { 1.0 } else { 0.4 };
        }
        worth * noise
    }

    /// Counts income and grants. Gives the colours that a building receives, and whether a unit is home.
    fn count_income(&mut self, view: &View<'_>) -> ([bool; 4], bool) {
        let (mut places, mut has_host) = ([false; 4], false);
        let lower_too = view.rules.house.grants_cover_lower;
        for piece in view.own() {
            let (card, bearer) = (&view.rules.cards[piece.card], view.table.bearer(piece));
            has_host |= piece.is_defender();
            self.units += f32::from(piece.is_unit());
            for &grant in card.grants.iter().filter(|_| bearer.base == view.seat) {
                self.grants.add(grant, lower_too);
                if bearer.is_building() {
                    self.built_grants.add(grant, lower_too);
                }
            }
            if piece.is_building() {
                self.storage += u32::from(view.ask().capacity(piece));
                let colours = card.tier.iter().chain(&card.grants).filter_map(|tier| tier.colour);
                colours.for_each(|colour| places[colour as usize] = true);
            }
        }
        let dues = view.dues().into_iter().filter(|(card, _)| matches!(card, Dropped::InPlay(_)));
        let upkeep: u32 = dues.map(|(_, owed)| owed).sum();
        self.income = view.ask().income(view.seat) as i32 - upkeep as i32;
        (places, has_host)
    }

    fn weigh_armies(&mut self, view: &View<'_>) {
        let fighters = view.fighters(|piece| piece.is_unit() || piece.owner == view.seat);
        let force = |seat| Force::of(view, fighters.iter().filter(|fighter| fighter.owner == seat));
        let own = force(view.seat);
        self.outgunned = view.opponents().any(|other| force(other).odds(own) > 1.0);
    }

    fn set_prices(&mut self, view: &View<'_>, preferences: &Preferences<'_>) {
        let (funds, income) = (view.funds(), self.income as f32);
        let peace = match (self.invaded, self.outgunned) {
            (true, true) => 0.3,
            (false, false) => 1.0,
            _ => 0.6,
        };
        // Saved resources lower the need for income.
        let need = preferences.plan.wanted_income - income - (funds as f32 - income).max(0.0) * 0.15;
        self.income_worth = (need * 1.9 * peace).max(0.4);
        let plenty = (funds as f32 / (income.max(0.0) + 2.0)).max(1.0);
        self.price = if self.overflows(funds) { 0.1 } else { (self.income_worth * 0.21 / plenty).max(0.2) };
    }
}

/// For each card of a list: its worth in the middle of a game, over what it would be worth without its text.
pub(in crate::simulate) fn text_factors(
    rules: &Rules<'_>,
    list: &[(CardId, u32)],
    merits: &ListMerits,
) -> Vec<(CardId, f32)> {
    let preferences = Preferences::new(rules, list, &mut Chance::stream(0, 0));
    let outlook = Outlook { income_worth: 3.0, units: 2.0, ..Outlook::default() };
    let factor = |listed: &Listed<'_>| {
        let merit = merits.of(listed.id);
        let blank = Merit { fight_value: merit.fight_value, ..Merit::default() };
        (listed.id, (outlook.worth(listed, merit) + 1.0) / (outlook.worth(listed, &blank) + 1.0))
    };
    preferences.listed().map(factor).collect()
}
