//! A bot in a clash: who moves, and who shoots at what.

use super::army::towards;
use super::force::threat;
use super::heuristic::Heuristic;
use super::worth::best;
use crate::card::text::footprint::Topics;
use crate::card::text::tree::Figure;
use crate::game::{Act, Action, Piece, Pieces, Side};
use crate::simulate::view::{Fighter, View};

impl Heuristic<'_> {
    /// Names the units that will retreat or close in, and then the cards that will fire.
    pub fn choose(&mut self, view: &View<'_>) -> Option<Action> {
        let clash = view.table.turn.clash.filter(|clash| !clash.is_intercept)?;
        let must_close = view.rules.house.fire_within_space;
        if clash.chooser == Some(view.seat) || clash.host == view.seat && !must_close {
            return None;
        }
        let fighters = view.fighters(|_| true);
        let retreats = clash.host != view.seat && self.should_retreat(view, &fighters, clash.host);
        let moves = |unit: &Piece| {
            let is_idle = || !targets(view).any(|target| target.space == unit.space);
            unit.is_unit() && (retreats && can_retreat(view, unit) || must_close && is_idle())
        };
        let own = || fighters.iter().filter(|f| f.owner == view.seat && view.table.is_in_clash(f));
        let movers: Pieces = own().filter(|unit| moves(unit)).map(|unit| unit.id).collect();
        if movers.is_empty() {
            return None;
        }
        let shooters: Pieces =
            own().filter(|f| f.damage > 0 && !movers.contains(&f.id)).map(|f| f.id).collect();
        if !shooters.is_empty() {
            self.planned.push(Action::Choose { act: Act::WillFire, cards: shooters });
        }
        Some(Action::Choose { act: Act::WillMove, cards: movers })
    }

    /// Plans the whole volley: at the buildings if that ends the base, else at the greatest threats.
    pub fn fire(&mut self, view: &View<'_>) -> Option<Action> {
        if has_fired(view) {
            return further_shot(view);
        }
        let host = view.table.turn.clash?.host;
        let (mut shooters, mut enemies): (Vec<_>, Vec<_>) = view
            .fighters(|piece| view.table.is_in_clash(piece))
            .into_iter()
            .partition(|f| f.owner == view.seat);
        shooters.retain(|shooter| shooter.damage > 0 && matches!(shooter.act, Act::Ready | Act::WillFire));
        shooters.sort_by_key(|shooter| shooter.damage);
        let mut base: Vec<_> =
            enemies.iter().filter(|f| f.is_building() && f.owner == host).copied().collect();
        let is_open = !base.is_empty() && !base.iter().any(|building| view.is_shielded(building.piece));
        let damage: i64 = shooters.iter().map(|shooter| i64::from(shooter.damage)).sum();
        if is_open && damage >= base.iter().map(|building| i64::from(building.energy)).sum() {
            self.planned = volley(view, shooters.clone(), &mut base);
        }
        if !is_open || base.iter().any(|building| building.energy > 0) {
            enemies.retain(|enemy| !view.is_shielded(enemy.piece));
            self.planned = volley(view, shooters, &mut enemies);
        }
        self.planned.reverse();
        self.next_planned(view).or_else(|| further_shot(view))
    }

    /// Moves the next unit that chose to.
    pub fn withdraw(&self, view: &View<'_>) -> Option<Action> {
        let host = view.table.turn.clash?.host;
        let mut movers = view.own().filter(|unit| unit.act == Act::WillMove).peekable();
        movers.peek()?;
        let must_close = view.rules.house.fire_within_space;
        let retreats =
            host != view.seat && (!must_close || self.should_retreat(view, &view.fighters(|_| true), host));
        movers.find_map(|unit| {
            if retreats && can_retreat(view, unit) {
                return Some(Action::Retreat { unit: unit.id, to: Side::Right });
            }
            let goal = targets(view)
                .map(|target| target.space)
                .min_by_key(|space| space.0.abs_diff(unit.space.0))?;
            let to = towards(unit.space, goal, view.speed(unit));
            (to != unit.space).then_some(Action::Move { unit: unit.id, to })
        })
    }
}

/// A shot that no volley planned: a second one, or one whose target text has since ruled out.
fn further_shot(view: &View<'_>) -> Option<Action> {
    if !view.rules.has(Topics::SHOT_FIRST | Topics::TRIGGERS | Figure::Shots.into()) {
        return None;
    }
    let (evaluator, fighters) = (view.ask(), view.fighters(|piece| view.table.is_in_clash(piece)));
    let may_fire = |own: &&Fighter<'_>| {
        own.owner == view.seat
            && own.damage > 0
            && own.act != Act::WillMove
            && u32::from(own.shots) < evaluator.shots(own)
    };
    fighters.iter().filter(may_fire).find_map(|shooter| {
        let targets = fighters.iter().filter(|target| {
            target.owner != view.seat && target.energy > 0 && evaluator.check_shot(shooter, target).is_ok()
        });
        let (target, _) = best(
            targets
                .map(|target| (target.id, threat(view, target) / target.energy.max(shooter.damage) as f32)),
        )?;
        Some(Action::Fire { shooter: shooter.id, target })
    })
}

pub(super) fn has_fired(view: &View<'_>) -> bool {
    view.own().any(|piece| piece.act == Act::Fired)
}

fn can_retreat(view: &View<'_>, unit: &Piece) -> bool {
    unit.is_attacker() && view.table.retreat_distance(unit) <= view.speed(unit)
}

fn targets<'a>(view: &View<'a>) -> impl Iterator<Item = &'a Piece> {
    let in_clash = view.table.pieces.iter().filter(|piece| view.table.is_in_clash(piece));
    in_clash.filter(|&piece| piece.owner != view.seat && !view.is_shielded(piece))
}

/// Shares out the shots of `shooters`, weakest first, wasting little. It lowers the targets' energy.
fn volley(view: &View<'_>, mut shooters: Vec<Fighter<'_>>, targets: &mut [Fighter<'_>]) -> Vec<Action> {
    let is_open = !view.rules.house.fire_within_space
        && !view.table.pieces.iter().any(|piece| piece.printed.bears_on(Topics::FORBIDS));
    let reaches = |shooter: &Fighter<'_>, target: &Fighter<'_>| {
        is_open || view.ask().check_aim(shooter, target).is_ok()
    };
    let threats: Vec<_> = targets.iter().map(|target| threat(view, target)).collect();
    let mut shots = Vec::with_capacity(shooters.len());
    loop {
        let total: i32 = shooters.iter().fold(0, |sum, shooter| sum.saturating_add(shooter.damage));
        let merit = |(at, target): (usize, &Fighter<'_>)| {
            let weakest =
                shooters.iter().find(|shooter| reaches(shooter, target)).filter(|_| target.energy > 0)?;
            let spent = target.energy.max(weakest.damage) as f32;
            Some((at, threats[at] / spent * if target.energy <= total { 1.0 } else { 0.5 }))
        };
        let Some((at, _)) = best(targets.iter().enumerate().filter_map(merit)) else { return shots };
        let target = &mut targets[at];
        while target.energy > 0 {
            let enough = shooters.iter().position(|s| reaches(s, target) && s.damage >= target.energy);
            let Some(pick) = enough.or_else(|| shooters.iter().rposition(|s| reaches(s, target))) else {
                break;
            };
            let shooter = shooters.remove(pick);
            target.energy -= shooter.damage;
            shots.push(Action::Fire { shooter: shooter.id, target: target.id });
        }
    }
}
