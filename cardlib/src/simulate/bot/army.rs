//! Where a bot's units stand, and which fights it starts.

use smallvec::SmallVec;

use super::force::Force;
use super::heuristic::Heuristic;
use super::worth::{best, fight_value};
use crate::card::Card;
use crate::card::text::tree::Activity;
use crate::game::{Action, Piece, Pieces, Seat, Side, Space};
use crate::simulate::view::{Fighter, View};

/// From this round on, a bot settles for worse odds with each that passes, so that games end.
const PATIENT_ROUNDS: f32 = 12.0;
const IMPATIENCE: f32 = 0.02;
const WORST_ODDS: f32 = 0.4;
/// The part of those odds at which it still reinforces an attack, and at which it still holds on.
const JOIN_ODDS: f32 = 0.8;
const HOLD_ODDS: f32 = 0.7;

impl Heuristic<'_> {
    /// The odds at which it attacks.
    pub fn wanted_odds(&self, view: &View<'_>) -> f32 {
        (self.preferences.plan.caution - (view.round as f32 - PATIENT_ROUNDS).max(0.0) * IMPATIENCE)
            .max(WORST_ODDS)
    }

    /// Moves the next defender that is not where it should be.
    pub fn move_defender(&mut self, view: &View<'_>) -> Option<Action> {
        let placed = self.placed;
        let is_free = |p: &&Piece| Some(p.id) > placed && p.is_defender() && p.banner.is_none();
        for unit in view.own().filter(is_free) {
            let Some(best_space) = self.best_space(view, unit).filter(|&best_space| best_space != unit.space)
            else {
                continue;
            };
            let to = towards(unit.space, best_space, view.speed(unit));
            if let Some(sprint) = (to != best_space).then(|| self.sprint(view, unit)).flatten() {
                return Some(sprint);
            }
            if to != unit.space {
                self.placed = Some(unit.id);
                return Some(Action::Move { unit: unit.id, to });
            }
        }
        None
    }

    /// Whether a unit does more good producing at home than fighting.
    fn is_worker(&self, view: &View<'_>, unit: &Piece) -> bool {
        view.merit(unit).income > 0.0
            && self.outlook.income_worth * 8.0 > fight_value(&view.rules.cards[unit.card])
    }

    fn best_space<'a>(&self, view: &View<'a>, unit: &'a Piece) -> Option<Space> {
        let (table, seat) = (view.table, view.seat);
        let nearest =
            |spaces: &mut dyn Iterator<Item = Space>| spaces.min_by_key(|s| s.0.abs_diff(unit.space.0));
        let building = |wanted: &dyn Fn(&'a Piece) -> bool| {
            nearest(&mut table.buildings(seat).filter(|&b| wanted(b)).map(|building| building.space))
        };
        if self.outlook.invaded && view.rules.house.fire_within_space {
            let invaders = table.pieces.iter().filter(|piece| piece.is_attacker() && piece.base == seat);
            return nearest(&mut invaders.map(|invader| invader.space));
        }
        if self.is_worker(view, unit) {
            return building(&|_| true);
        }
        if self.outlook.invaded || self.outlook.outgunned {
            let has_other_guard = |building: &Piece| {
                view.own().any(|p| p.is_defender() && p.space == building.space && p.id != unit.id)
            };
            let best_space =
                building(&|b| view.merit(unit).is_better_efficient && view.ask().is_efficient(b))
                    .or_else(|| building(&|b| view.is_guardable(b) && !has_other_guard(b)));
            if best_space.is_some() || self.outlook.invaded {
                return best_space;
            }
        }
        nearest(&mut [Side::Right, Side::Left].into_iter().map(|side| table.border(seat, side)))
    }

    /// Gives out a banner: to attack now, to reinforce an attack or, with nothing better to do, to be ready.
    pub fn maneuver(&self, view: &View<'_>) -> Option<(Action, f32)> {
        let is_ready = |unit: &Piece| {
            unit.owner == view.seat && unit.is_defender() && view.ask().check_maneuver(unit).is_ok()
        };
        let can_take_one = |unit: &Piece| {
            unit.is_defender() && view.opponents().any(|to| unit.banner != Some(to)) && is_ready(unit)
        };
        if self.outlook.invaded || !view.own().any(can_take_one) {
            return None;
        }
        let (fighters, wanted) = (view.fighters(|_| true), self.wanted_odds(view));
        best(view.opponents().filter_map(|to| {
            let is_fresh =
                |f: &&Fighter<'_>| f.banner != Some(to) && is_ready(f) && Force::of(view, [*f]).energy > 0.0;
            let fresh: SmallVec<[_; 8]> = fighters.iter().filter(is_fresh).collect();
            let units: Pieces = fresh.iter().map(|unit| unit.id).collect();
            let (sent, more) = (committed(view, &fighters, to), Force::of(view, fresh));
            let defence = defence(view, &fighters, to);
            let odds = sent.with(more).odds(defence);
            let is_there = view.own().any(|unit| unit.base == to);
            let gain = if odds < if is_there { wanted * JOIN_ODDS } else { wanted } {
                0.1 * odds
            } else if sent.odds(defence) < wanted {
                100.0 + odds
            } else {
                (more.damage + more.energy) * 0.5
            };
            (!units.is_empty()).then_some((Action::Maneuver { units, to }, gain))
        }))
    }

    /// The turn's clash, if one is worth having.
    pub fn pick_fight(&self, view: &View<'_>) -> Option<Action> {
        if !view.table.pieces.iter().any(|piece| piece.is_attacker() || piece.banner.is_some()) {
            return None;
        }
        let fighters = view.fighters(|_| true);
        if is_lost(view, &fighters) {
            return Some(Action::Concede);
        }
        let attacks =
            view.opponents().flat_map(|o| [self.attack(view, &fighters, o), intercept(view, &fighters, o)]);
        best(attacks.chain([self.defend(view, &fighters)]).flatten()).map(|(action, _)| action)
    }

    /// A clash gives the invaders a volley too, so it starts one only if it can stand up to them.
    fn defend(&self, view: &View<'_>, fighters: &[Fighter<'_>]) -> Option<(Action, f32)> {
        view.table.attacker_in(view.seat)?;
        let side = |own| {
            Force::of(view, fighters.iter().filter(|f| f.base == view.seat && (f.owner == view.seat) == own))
        };
        let clash = Action::Clash { base: view.seat, left: Pieces::new(), right: Pieces::new() };
        (side(true).odds(side(false)) >= 0.8).then_some((clash, 3.0))
    }

    fn attack(&self, view: &View<'_>, fighters: &[Fighter<'_>], base: Seat) -> Option<(Action, f32)> {
        let odds = committed(view, fighters, base).odds(defence(view, fighters, base));
        let (is_there, wanted) = (view.own().any(|unit| unit.base == base), self.wanted_odds(view));
        let joins = !self.outlook.invaded && odds >= if is_there { wanted * JOIN_ODDS } else { wanted };
        let mut entering: Pieces = view
            .own()
            .filter(|u| joins && u.banner == Some(base) && view.ask().may(Activity::Attack, u))
            .map(|u| u.id)
            .collect();
        if let [only] = entering[..]
            && !is_there
            && view.table.piece(only).is_some_and(|unit| !view.ask().may(Activity::AttackAlone, unit))
        {
            return None;
        }
        let leaves = || self.should_retreat(view, fighters, base);
        if entering.is_empty() && !(is_there && (odds >= wanted * HOLD_ODDS || leaves())) {
            return None;
        }
        // Where range matters, the nearer end of the row is the one with most to shoot at.
        let right = view.table.border(base, Side::Right);
        let pull: i32 =
            view.table.owned_by(base).map(|p| 2 * i32::from(p.space.0) - i32::from(right.0)).sum();
        let left = if pull <= 0 { std::mem::take(&mut entering) } else { Pieces::new() };
        Some((
            Action::Clash { base, left, right: entering },
            if is_there { 2.0 } else { 1.0 } + odds.min(9.0) / 10.0,
        ))
    }

    /// Whether its attackers in this base should go home: they are losing, or home will fall first.
    pub fn should_retreat(&self, view: &View<'_>, fighters: &[Fighter<'_>], base: Seat) -> bool {
        let side = |base, own| {
            Force::of(view, fighters.iter().filter(|f| f.base == base && (f.owner == view.seat) == own))
        };
        let bulk = |seat| {
            fighters
                .iter()
                .filter(|f| f.base == seat && f.owner == seat)
                .map(|f| f.energy as f32)
                .sum::<f32>()
        };
        let (own, enemy, invaders) = (side(base, true), side(base, false), side(view.seat, false));
        let loses_race = bulk(view.seat) * own.damage < bulk(base) * invaders.damage
            && side(view.seat, true).odds(invaders) < 1.0
            && side(view.seat, true).with(own).odds(invaders) >= 1.0;
        // A retreat forgoes its shot and is still shot at, so some must be able to live through it.
        loses_race || own.odds(enemy) < self.wanted_odds(view) * HOLD_ODDS && own.energy > enemy.damage
    }
}

/// Its units that are in a base or carry its banner.
fn committed(view: &View<'_>, fighters: &[Fighter<'_>], base: Seat) -> Force {
    Force::of(
        view,
        fighters.iter().filter(|f| f.owner == view.seat && (f.base == base || f.banner == Some(base))),
    )
}

/// What an attack on a base would meet: all that is there, and the best card that its owner has on deck.
fn defence(view: &View<'_>, fighters: &[Fighter<'_>], base: Seat) -> Force {
    let on_deck = view.table.player(base).on_deck.iter().map(|&card| &view.rules.cards[card]);
    let force = |card: &Card| Force::plain(card.damage, card.energy);
    let next = best(on_deck.map(|card| (force(card), fight_value(card)))).map(|(force, _)| force);
    let there = Force::of(view, fighters.iter().filter(|f| f.base == base && f.owner != view.seat));
    there.with(next.unwrap_or(Force::plain(1, 1)))
}

/// Meets units that carry its banner away from their buildings, if it is much the stronger.
fn intercept(view: &View<'_>, fighters: &[Fighter<'_>], enemy: Seat) -> Option<(Action, f32)> {
    let coming = || fighters.iter().filter(|f| f.owner == enemy && f.banner == Some(view.seat));
    let weakest = coming().map(|unit| unit.energy).min().filter(|_| view.rules.house.intercepts)?;
    let ready = || fighters.iter().filter(|f| f.owner == view.seat && view.table.is_on_own_border(f));
    let own = Force::of(view, ready());
    let is_good = own.odds(Force::of(view, coming())) >= 1.25 && own.damage >= weakest as f32;
    is_good.then(|| (Action::Intercept { enemy, with: ready().map(|unit| unit.id).collect() }, 0.5))
}

/// With no unit left, and invaders enough to level the base twice over in one volley.
fn is_lost(view: &View<'_>, fighters: &[Fighter<'_>]) -> bool {
    let own = || fighters.iter().filter(|fighter| fighter.owner == view.seat);
    let invaders = || fighters.iter().filter(|f| f.base == view.seat && f.is_attacker() && f.damage > 0);
    !view.rules.house.fire_within_space
        && own().all(|fighter| fighter.is_building())
        && invaders().count() > own().count()
        && invaders().map(|f| i64::from(f.damage)).sum::<i64>()
            >= 2 * own().map(|f| i64::from(f.energy)).sum::<i64>()
}

/// As far along the way as a speed allows.
pub(super) fn towards(from: Space, to: Space, speed: u16) -> Space {
    Space(to.0.clamp(from.0.saturating_sub(speed), from.0.saturating_add(speed)))
}
