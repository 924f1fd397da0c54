//! When a bot pays for an ability.

use std::cell::OnceCell;

use smallvec::SmallVec;

use super::Prompt;
use super::economy::payment;
use super::fight::has_fired;
use super::force::threat;
use super::heuristic::Heuristic;
use super::merit::Use;
use super::score::{CARD, ENERGY, EXTRA_CARDS, without_passing_effects};
use super::worth::best;
use crate::card::text::footprint::Topics;
use crate::card::text::tree::Figure;
use crate::game::{Act, Action, Piece};
use crate::simulate::view::{Fighter, View};

/// The most targets on which it tries an ability whose gain it cannot foresee.
const TRIED_TARGETS: usize = 4;

impl Use {
    /// Whether it did none of the things whose gain a bot can foresee.
    fn is_unforeseen(&self) -> bool {
        [self.harm, self.repair, self.boost, self.haste, self.draws] == [0; 5]
    }

    fn suits(&self, prompt: Prompt) -> bool {
        self.is_unforeseen()
            || match prompt {
                Prompt::Prepare => self.draws > 0,
                Prompt::Fire => self.boost > 0,
                _ => self.harm > 0 || self.repair > 0,
            }
    }

    /// What it should gain on this target, if that can be foreseen.
    fn gain(
        &self,
        prompt: Prompt,
        view: &View<'_>,
        fighters: &[Fighter<'_>],
        target: Option<&Fighter<'_>>,
        spare: u32,
    ) -> Option<f32> {
        let has_room = view.hand.len() < (view.rules.house.hand_size + EXTRA_CARDS) as usize;
        let affordable = if self.repeats { spare.checked_div(self.price).unwrap_or(u32::MAX) } else { 1 };
        match (prompt, target) {
            _ if self.is_unforeseen() => None,
            (Prompt::Prepare, _) => {
                Some(if has_room && view.deck_left > 0 && view.on_deck().is_empty() { CARD } else { 0.0 })
            }
            (Prompt::Fire, Some(shooter)) => {
                Some(f32::from(self.boost) * boost_gain(view, fighters, shooter))
            }
            (_, Some(target)) => Some(aimed_gain(view, self, target, affordable).unwrap_or(0.0)),
            (_, None) => None,
        }
    }
}

/// Tries actions on copies of one table, which is itself scored only once.
struct AbilityTrial<'v, 'a> {
    prompt: Prompt,
    view: &'v View<'a>,
    /// What a resource is worth.
    price: f32,
    score: OnceCell<f32>,
    firepower: OnceCell<f32>,
}

impl<'v, 'a> AbilityTrial<'v, 'a> {
    fn new(prompt: Prompt, view: &'v View<'a>, price: f32) -> Self {
        Self { prompt, view, price, score: OnceCell::new(), firepower: OnceCell::new() }
    }

    /// What an action gains, with its price taken off.
    fn gain(&self, action: &Action) -> Option<f32> {
        let (view, after) = (self.view, self.view.after(action)?);
        if self.prompt != Prompt::Fire {
            let lasting = |game| view.on(&without_passing_effects(game)).score(self.price);
            return Some(lasting(after) - self.score.get_or_init(|| lasting(view.copy())));
        }
        let after = view.on(&after);
        let gain = after.score(self.price) - self.score.get_or_init(|| view.score(self.price));
        // The score already counts what is not a mark, and firepower is slow to work out.
        if after.table.marks == view.table.marks {
            return Some(gain);
        }
        Some(gain + after.firepower() - self.firepower.get_or_init(|| view.firepower()))
    }
}

impl Heuristic<'_> {
    /// The use that gains most for its cost, from what the next purchase does not need.
    pub fn use_ability(&self, prompt: Prompt, view: &View<'_>) -> Option<Action> {
        let has_any = || view.own().any(|piece| piece.printed.bears_on(Topics::ABILITIES));
        if !self.preferences.has_abilities || !has_any() || prompt == Prompt::Fire && has_fired(view) {
            return None;
        }
        let (evaluator, spare) = (view.ask(), self.spare(view, i32::from(prompt != Prompt::Prepare)));
        let is_quiet = || prompt == Prompt::Strike && !view.table.pieces.iter().any(Piece::is_attacker);
        let (mut fighters, mut offers) = (None, SmallVec::<[_; 8]>::new());
        let (trial, mut seen) =
            (AbilityTrial::new(prompt, view, self.outlook.price), SmallVec::<[_; 8]>::new());
        for (source, place, ability) in view.abilities() {
            let Some(used) =
                view.merit(source).uses.get(place).filter(|used| used.price <= spare && used.suits(prompt))
            else {
                continue;
            };
            if !used.is_unforeseen() && is_quiet() || evaluator.check_ability(source, place).is_err() {
                continue;
            }
            // Trying is slow, and a second copy in the same state would gain the same.
            let state = (source.card, place, view.table.is_in_clash(source), source.wounds);
            if used.is_unforeseen() && seen.contains(&state) {
                continue;
            }
            seen.push(state);
            let (least, aims) = (self.outlook.price * used.price as f32, evaluator.aims(source, ability));
            if aims.is_empty() {
                continue;
            }
            let fighters = if prompt == Prompt::Prepare {
                &[][..]
            } else {
                fighters.get_or_insert_with(|| view.fighters(|_| true))
            };
            let mut tries = 0..TRIED_TARGETS;
            let gains = aims.into_iter().filter_map(|aim| {
                let aimed = aim.or((prompt == Prompt::Fire).then(|| view.table.bearer(source)));
                let target = aimed.and_then(|aimed| fighters.iter().find(|fighter| fighter.id == aimed.id));
                let tried = || Some(trial.gain(&using(view, source, place, used, aim))? + least);
                Some((
                    aim,
                    used.gain(prompt, view, fighters, target, spare)
                        .or_else(|| tries.next().and_then(|_| tried()))?,
                ))
            });
            let Some((aim, gain)) = best(gains).filter(|&(_, gain)| gain > least + 0.01) else { continue };
            // The sample table may mislead, unless the ability does one plain thing that no other text answers.
            let is_plain = !used.is_unforeseen()
                && !used.has_side_effects
                && (ability.costs.len(), ability.effects.len(), used.price.min(1)) == (1, 1, 1)
                && !view.rules.has(Topics::TRIGGERS | Topics::FORBIDS | Figure::DamageTaken.into());
            offers.push((
                using(view, source, place, used, aim),
                gain / (used.price as f32 + 0.1),
                (!is_plain).then_some(least),
            ));
        }
        offers.sort_by(|a, b| b.1.total_cmp(&a.1));
        // Any other ability is tried on a copy of this game before the bot pays.
        let does_good = |(action, _, least): &(Action, f32, Option<f32>)| {
            least.is_none_or(|least| trial.gain(action).is_some_and(|gain| gain + least > 0.0))
        };
        offers.into_iter().find(does_good).map(|(action, _, _)| action)
    }

    /// More speed for a unit that would fall short of its post, if the resources would be lost anyway.
    pub fn sprint(&self, view: &View<'_>, unit: &Piece) -> Option<Action> {
        if !self.outlook.overflows(view.funds()) {
            return None;
        }
        let mut uses = view
            .merit(unit)
            .uses
            .iter()
            .enumerate()
            .filter(|(_, used)| used.haste > 0 && used.price <= self.spare(view, 0));
        uses.find_map(|(place, used)| {
            let action = using(view, unit, place, used, None);
            let after = view.after(&action)?;
            (view.on(&after).speed(after.table.piece(unit.id)?) > view.speed(unit)).then_some(action)
        })
    }
}

fn using(view: &View<'_>, source: &Piece, ability: usize, used: &Use, target: Option<&Piece>) -> Action {
    let on = target.map(Piece::choice).into_iter().collect();
    let is_payable_anyhow = view
        .rules
        .cards
        .text(source.card)
        .ability(ability)
        .is_some_and(|ability| ability.is_paid_from_anywhere());
    Action::Use {
        card: source.id,
        ability,
        on,
        draw: None,
        pay: payment(view, used.price).filter(|_| is_payable_anyhow && !view.rules.has(Figure::AbilityCost)),
    }
}

/// What a point of damage is worth to a card that is about to fire: nothing, once there is enough
/// for all the enemies, or for any that its one shot could hit.
fn boost_gain(view: &View<'_>, fighters: &[Fighter<'_>], shooter: &Fighter<'_>) -> f32 {
    let in_clash = || fighters.iter().filter(|fighter| view.table.is_in_clash(fighter));
    let lack: i64 =
        in_clash().map(|f| i64::from(if f.owner == view.seat { -f.damage } else { f.energy })).sum();
    let will_fire =
        shooter.owner == view.seat && view.table.is_in_clash(shooter) && shooter.act != Act::WillMove;
    f32::from(will_fire && lack > 0 && in_clash().any(|f| f.owner != view.seat && f.energy > shooter.damage))
}

/// What one use gains: most if the `affordable` uses would finish an enemy or save a dying card.
fn aimed_gain(view: &View<'_>, used: &Use, target: &Fighter<'_>, affordable: u32) -> Option<f32> {
    let is_repair = target.owner == view.seat;
    let (step, needed) = match (is_repair, used.harm, used.repair) {
        (false, harm @ 1.., _) if target.energy > 0 => (harm, target.energy),
        (true, _, repair @ 1..) if target.wounds > 0 => (repair, 1 - target.energy),
        _ => return None,
    };
    let uses = needed.unsigned_abs().div_ceil(step.into());
    if needed > 0 && uses <= affordable && (!is_repair || needed <= target.wounds.into()) {
        return Some((threat(view, target) + 1.0) / uses as f32);
    }
    // A card that will die all the same gains nothing.
    let felt = if is_repair { target.wounds.min(step.into()) } else { step.into() };
    (target.energy > 0).then_some(f32::from(felt) * ENERGY)
}
