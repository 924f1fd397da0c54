//! What a bot keeps, cycles, repairs, sells and buys, and which buildings pay.

use smallvec::{SmallVec, smallvec};

use super::heuristic::Heuristic;
use super::merit::Merit;
use super::outlook::Outlook;
use super::worth::{best, fight_value};
use crate::card::text::tree::{Activity, Figure};
use crate::card::{CardId, Kind};
use crate::game::{
    Action, Arrival, CYCLE_LIMIT, Cards, Cycled, Dropped, EFFICIENT, Piece, Shares, Side, Space,
};
use crate::simulate::view::View;

/// A card in hand is kept if it appeals at least this much beside the average of those to come.
const KEEP: f32 = 0.72;
/// What putting a card on deck is worth beside buying it at once.
const DELAY: f32 = 0.72;

impl Heuristic<'_> {
    /// Keeps what it can pay for, cards in play first, and no more on deck than leaves it able to buy.
    pub fn manage(&self, view: &View<'_>) -> Action {
        let mut dues = view.dues();
        if dues.is_empty() {
            return Action::pay_the_bill();
        }
        let rank = |dropped: &Dropped| match *dropped {
            Dropped::InPlay(id) => {
                view.table.piece(id).map_or(0.0, |p| 1e3 + fight_value(&view.rules.cards[p.card]))
            }
            Dropped::OnDeck(card) => self.outlook.appeal(card).unwrap_or(f32::MIN),
        };
        dues.sort_by(|a, b| rank(&b.0).total_cmp(&rank(&a.0)));
        let (mut funds, mut waiting, mut drop) = (view.funds(), 0, SmallVec::new());
        for (dropped, owed) in dues {
            let mut is_kept = owed <= funds;
            if let Dropped::OnDeck(card) = dropped {
                let can_wait =
                    waiting + 1 < self.outlook.income || view.cost(card) + 2 * (waiting as u32) < funds;
                is_kept &= can_wait && self.outlook.appeal(card).is_some();
                waiting += i32::from(is_kept);
            }
            if is_kept { funds -= owed } else { drop.push(dropped) }
        }
        // Text may take something off the sum of the dues.
        let is_sum_owed = !view.rules.has(Figure::ManageBill);
        Action::Manage { drop, pay: payment(view, view.funds() - funds).filter(|_| is_sum_owed) }
    }

    pub fn cycle(&self, view: &View<'_>) -> Action {
        Action::Cycle { cards: Cycled::Named(self.unwanted(view)), draw: None }
    }

    fn unwanted(&self, view: &View<'_>) -> Cards {
        let (mut sum, mut count) = (0.0, 0.0);
        for unit in &self.preferences.units {
            if let Some(appeal) = self.outlook.appeal(unit.id) {
                let to_come = unit.copies.saturating_sub(view.table.times_had(view.seat, unit.id)) as f32;
                (sum, count) = (sum + appeal * to_come, count + to_come);
            }
        }
        let mean = sum / count.max(1.0);
        let bar = mean - mean.abs() * (1.0 - KEEP);
        let is_unwanted = |card: &CardId| self.outlook.appeal(*card).is_none_or(|appeal| appeal < bar);
        view.hand.iter().copied().filter(is_unwanted).take(view.deck_left.min(CYCLE_LIMIT as usize)).collect()
    }

    /// What it can spend and still buy the dearest card on deck, after `turns` more turns' income.
    pub fn spare(&self, view: &View<'_>, turns: i32) -> u32 {
        let dearest = view.on_deck().iter().map(|&card| view.rules.cards[card].cost).max().unwrap_or(2);
        let saved = turns * (self.outlook.income - view.on_deck().len() as i32);
        view.funds().saturating_sub((i32::from(dearest) - saved).max(0).unsigned_abs())
    }

    pub fn repair(&self, view: &View<'_>) -> Option<Action> {
        if self.outlook.invaded || self.spare(view, 0) == 0 {
            return None;
        }
        let gain = |piece: &Piece| {
            let restored = f32::from(piece.wounds).min(view.ask().repair_amount(piece).into());
            restored * if piece.is_unit() { 1.0 } else { 0.5 }
        };
        let wounded = view.own().filter(|p| p.wounds > 0 && p.base == view.seat && !p.is_attached());
        let (piece, gain) = best(
            wounded
                .filter(|piece| view.ask().may(Activity::BeRepaired, piece))
                .map(|piece| (piece, gain(piece))),
        )?;
        let price = view.ask().repair_price(piece);
        let is_good = gain > self.outlook.price * price as f32 && price <= view.funds();
        is_good.then(|| Action::Repair { card: piece.id, pay: payment(view, price) })
    }

    /// Sells a unit that it cannot go on paying for or, under siege, a wreck before it is destroyed.
    pub fn sell(&mut self, view: &View<'_>) -> Option<Action> {
        let Outlook { income, invaded, outgunned, .. } = self.outlook;
        let is_insolvent = income < 0 && view.funds() <= income.unsigned_abs();
        if invaded && !view.rules.house.sell_engaged || !(is_insolvent || invaded && outgunned) {
            return None;
        }
        let is_burden = |unit: &Piece| unit.is_defender() && view.rules.cards.text(unit.card).manage() > 0;
        let sold =
            view.own().find(|piece| if is_insolvent { is_burden(piece) } else { is_wreck(view, piece) })?;
        self.has_sold = true;
        Some(Action::Sell { card: sold.id, gain: None })
    }

    /// The turn's one option: whichever gains most, else a fresh hand.
    pub fn option(&self, view: &View<'_>) -> Action {
        let purchase = self.purchase(view);
        let line_up = self.line_up(view, purchase.is_some());
        let mut offers = [purchase, line_up, self.maneuver(view)];
        let gains = offers.iter().enumerate().filter_map(|(at, offer)| Some((at, offer.as_ref()?.1)));
        match best(gains).and_then(|(at, _)| offers[at].take()) {
            Some((action, _)) => action,
            None => match self.unwanted(view) {
                cards if cards.is_empty() => Action::Pass,
                cards => Action::Cycle { cards: Cycled::Named(cards), draw: None },
            },
        }
    }

    pub fn purchase(&self, view: &View<'_>) -> Option<(Action, f32)> {
        let buildings = self.preferences.buildings.iter().map(|building| (building.id, 0.0));
        // A card on deck has had a turn spent on it already, and costs more with each that it waits.
        let head_start = 1.0 + 3.0 * self.outlook.price;
        let offers = view.on_deck().iter().map(|&card| (card, head_start)).chain(buildings);
        let offers = offers.filter_map(|(card, more)| Some((card, self.outlook.appeal(card)? + more)));
        let mut offers: SmallVec<[_; 16]> = offers.filter(|&(_, appeal)| appeal > 0.0).collect();
        offers.sort_by(|a, b| b.1.total_cmp(&a.1));
        offers.iter().find_map(|&(card, appeal)| {
            view.rules.check_offer(view.table, view.seat, card).ok()?;
            let cost = Some(view.cost(card)).filter(|&cost| cost <= view.funds())?;
            Some((Action::Buy { card, to: arrival(view, card)?, pay: payment(view, cost) }, appeal))
        })
    }

    /// The cards from hand that it could buy on the coming turns, one a turn.
    pub fn line_up(&self, view: &View<'_>, can_buy: bool) -> Option<(Action, f32)> {
        let waiting = view.on_deck();
        if !waiting.is_empty() && can_buy {
            return None;
        }
        let mut wanted: SmallVec<[_; 8]> =
            view.hand.iter().filter_map(|&card| Some((card, self.outlook.appeal(card)?))).collect();
        wanted.sort_by(|a, b| b.1.total_cmp(&a.1));
        let start = Budget { funds: view.funds().into(), income: self.outlook.income.into(), turns: 0 };
        let mut budget = waiting.iter().fold(start, |budget, &card| budget.after(view, card));
        let (mut cards, mut gain) = (Cards::new(), 0.0);
        for (card, appeal) in wanted {
            let after = budget.after(view, card);
            let net = appeal - self.outlook.price * after.turns as f32;
            let is_second_unique =
                view.rules.cards.text(card).is_unique() && (cards.contains(&card) || waiting.contains(&card));
            // The bot saves one turn longer for the first card on deck than for the others.
            let patience = if budget.turns == 0 { (budget.income - 1).max(0) } else { 0 };
            if after.funds + patience >= 0 && net > gain * 0.28 && !is_second_unique {
                (budget, gain) = (after, net.max(gain));
                cards.push(card);
            }
        }
        (!cards.is_empty()).then(|| (Action::OnDeck { cards, draw: None }, gain * DELAY))
    }
}

/// A half-destroyed building that neither fights nor is needed, and fetches what lies on it or more.
fn is_wreck(view: &View<'_>, building: &Piece) -> bool {
    let card = &view.rules.cards[building.card];
    let others = || view.table.buildings(view.seat).filter(|other| other.id != building.id);
    let is_spare = |grant| others().any(|other| view.rules.cards[other.card].grants.contains(grant));
    building.is_building()
        && 2 * i32::from(building.wounds) >= card.energy.max(1).into()
        && card.damage == 0
        && card.cost / 2 >= view.piles[view.seat.index()].on(building.id)
        && others().count() >= 2
        && card.grants.iter().all(is_spare)
}

/// What is left after buying one card from on deck in each of some turns.
#[derive(Debug, Clone, Copy)]
struct Budget {
    funds: i64,
    income: i64,
    turns: i64,
}

impl Budget {
    /// One card more, which has been paid for on deck in every one of those turns.
    fn after(self, view: &View<'_>, card: CardId) -> Self {
        let (turns, upkeep) = (self.turns + 1, view.rules.cards.text(card).manage());
        let funds = self.funds + self.income - turns - i64::from(view.cost(card));
        Self { funds, income: self.income - i64::from(upkeep), turns }
    }
}

/// Where a card is best put. The buildings that receive units keep to the right, beside a border.
pub(super) fn arrival(view: &View<'_>, card: CardId) -> Option<Arrival> {
    let (right, bought) = (view.table.border(view.seat, Side::Right), &view.rules.cards[card]);
    let merit = |to: Arrival| match to {
        Arrival::On(host) => view.table.piece(host).map_or(0.0, |host| {
            let is_kin = host.is_building() == (bought.kind == Kind::Building);
            let sturdiness = fight_value(&view.rules.cards[host.card]) - f32::from(host.wounds);
            sturdiness / (1 + view.table.attachments(host.id).count()) as f32 + if is_kin { 1e3 } else { 0.0 }
        }),
        Arrival::At(space) if bought.kind == Kind::Unit => -f32::from(space.0.min(right.0 - space.0)),
        Arrival::At(space) if space == right => f32::from(u8::from(!bought.grants.is_empty())),
        Arrival::At(Space(0)) => 0.5,
        Arrival::At(_gap) => 2.0,
    };
    best(view.ask().arrivals(view.seat, card).into_iter().map(|to| (to, merit(to)))).map(|(to, _)| to)
}

/// A payment that spares the buildings that Efficient text looks at. `None` leaves it to the fullest.
pub(super) fn payment(view: &View<'_>, amount: u32) -> Option<Shares> {
    if amount == 0 || !view.merits.of(view.seat).uses_efficient {
        return None;
    }
    let before = &view.piles[view.seat.index()];
    // By slot: whether Efficient text looks at the building, and whether other text produces on it.
    let mut homes: SmallVec<[_; 16]> = smallvec![(false, false); before.counts.len()];
    for piece in view.own().filter(|piece| !piece.printed.topics.is_empty()) {
        let Merit { uses_efficient, produces, .. } = *view.merit(piece);
        let home = (uses_efficient || produces).then(|| before.slot(view.table.home_building(piece)?.id));
        if let Some(slot) = home.flatten() {
            homes[slot] = (homes[slot].0 || uses_efficient, homes[slot].1 || produces);
        }
    }
    // Kept that full, a productive building would lose its extra production to the cap.
    const SPARED: (bool, bool) = (true, false);
    if !homes.contains(&SPARED) {
        return None;
    }
    let mut counts = SmallVec::<[u8; 16]>::from_slice(&before.counts);
    for _ in 0..amount {
        let readiness = |(held, home): &(&mut u8, &(bool, bool))| match **held {
            held @ ..=EFFICIENT if **home == SPARED => -i32::from(held),
            held => held.into(),
        };
        *counts.iter_mut().zip(&homes[..]).filter(|(held, _)| **held > 0).max_by_key(readiness)?.0 -= 1;
    }
    let paid = before.counts.iter().zip(&counts[..]).map(|(before, after)| u32::from(before - after));
    Some(before.buildings.iter().copied().zip(paid).filter(|&(_, share)| share > 0).collect())
}
