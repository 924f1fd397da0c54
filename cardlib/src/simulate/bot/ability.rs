//! When a bot pays for an ability.

use super::Prompt;
use super::economy::payment;
use super::fight::{has_fired, threat};
use super::heuristic::{Heuristic, best};
use crate::card::text::{Clause, Effect, Stat};
use crate::game::{Act, Action, Piece, PieceId};
use crate::simulate::view::{Fighter, View};

/// The cards that it will draw beyond a full hand.
const EXTRA_CARDS: usize = 2;

/// The damage or the energy that a card's abilities can add in a clash, with its owner's resources.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Bought {
    pub damage: f32,
    pub energy: f32,
}

impl Bought {
    pub fn by(view: &View<'_>, piece: &Piece) -> Self {
        let mut most = Self::default();
        for said in view.sentences(piece) {
            let Clause::Ability { cost, effect } = said.says else { continue };
            // Resources are spent once, and a fight takes some rounds.
            let uses = view.piles[piece.owner.index()].total().max(1) as f32 / f32::from(cost).max(0.2) * 0.5;
            most = most.or(match effect {
                Effect::Deal { damage, .. } => Self { damage: uses * f32::from(damage), energy: 0.0 },
                Effect::Repair { energy, .. } => Self { damage: 0.0, energy: uses * f32::from(energy) },
                // It all goes into one shot.
                Effect::Boost { stat: Stat::Damage, amount } => {
                    Self { damage: (uses * f32::from(amount)).min(3.0), energy: 0.0 }
                }
                Effect::Boost { .. } | Effect::Draw(_) => continue,
            });
        }
        most
    }

    pub fn or(self, other: Self) -> Self {
        Self { damage: self.damage.max(other.damage), energy: self.energy.max(other.energy) }
    }
}

impl Heuristic<'_> {
    /// The use that gains most for its cost, from what the next purchase does not need.
    pub fn use_ability(&self, prompt: Prompt, view: &View<'_>) -> Option<Action> {
        let is_quiet = match prompt {
            Prompt::Prepare => !view.on_deck().is_empty(),
            Prompt::Strike => !view.table.pieces.iter().any(Piece::is_attacker),
            Prompt::Fire => has_fired(view),
            _ => false,
        };
        if !self.taste.has_abilities || is_quiet {
            return None;
        }
        let spare = self.spare(view, i32::from(prompt != Prompt::Prepare));
        let mut fighters = None;
        let uses = view.abilities().filter(|&(_, _, cost, _)| cost <= spare).filter_map(|ability| {
            let (source, _, cost, effect) = ability;
            let (target, gain) = match (prompt, effect) {
                (Prompt::Prepare, Effect::Draw(1..)) => (None, self.draw_gain(view)?),
                (Prompt::Fire, Effect::Boost { stat: Stat::Damage, amount: amount @ 1.. }) => {
                    let fighters = fighters.get_or_insert_with(|| view.fighters(|_| true));
                    (None, f32::from(amount) * boost_gain(view, fighters, source)?)
                }
                (Prompt::Strike | Prompt::Recover, Effect::Deal { .. } | Effect::Repair { .. }) => {
                    let fighters = fighters.get_or_insert_with(|| view.fighters(|_| true));
                    let targets =
                        fighters.iter().filter(|target| view.table.is_target(source, effect, target));
                    let affordable = spare.checked_div(cost).unwrap_or(u32::MAX);
                    best(
                        targets.filter_map(|t| Some((Some(t.id), aimed_gain(view, effect, t, affordable)?))),
                    )?
                }
                _ => return None,
            };
            (gain > self.outlook.price * cost as f32)
                .then_some(((ability, target), gain / (cost as f32 + 0.1)))
        });
        best(uses).map(|(((source, place, cost, _), target), _)| using(view, source, place, cost, target))
    }

    /// More speed for a unit that would fall short of its post, if the resources would be lost anyway.
    pub fn sprint(&self, view: &View<'_>, unit: &Piece) -> Option<Action> {
        if !unit.printed.has_text() || !self.outlook.overflows(view.funds()) {
            return None;
        }
        view.abilities().find_map(|(source, place, cost, effect)| {
            let hastens = matches!(effect, Effect::Boost { stat: Stat::Speed, amount: 1.. });
            (hastens && source.id == unit.id && cost <= self.spare(view, 0))
                .then(|| using(view, source, place, cost, None))
        })
    }

    fn draw_gain(&self, view: &View<'_>) -> Option<f32> {
        let has_room = view.hand.len() < view.rules.house.hand_size as usize + EXTRA_CARDS;
        (has_room && view.deck_left > 0).then_some(0.7)
    }
}

fn using(view: &View<'_>, source: &Piece, ability: usize, cost: u32, target: Option<PieceId>) -> Action {
    Action::Use { card: source.id, ability, target, draw: None, pay: payment(view, cost) }
}

/// What a point of damage is worth to a card that is about to fire: nothing, once there is enough
/// for all the enemies, or for any that its one shot could hit.
fn boost_gain(view: &View<'_>, fighters: &[Fighter<'_>], source: &Piece) -> Option<f32> {
    let in_clash = || fighters.iter().filter(|fighter| view.table.is_in_clash(fighter));
    let shooter = in_clash().find(|fighter| fighter.id == source.id && fighter.act != Act::WillMove)?;
    let lack: i64 =
        in_clash().map(|f| i64::from(if f.owner == view.seat { -f.damage } else { f.energy })).sum();
    (lack > 0 && in_clash().any(|f| f.owner != view.seat && f.energy > shooter.damage)).then_some(1.0)
}

/// What one use gains: most if the `affordable` uses would finish an enemy or save a dying card.
fn aimed_gain(view: &View<'_>, effect: Effect, target: &Fighter<'_>, affordable: u32) -> Option<f32> {
    let (step, needed) = match effect {
        Effect::Deal { damage: damage @ 1.., .. } if target.energy > 0 => (damage, target.energy),
        Effect::Repair { energy: energy @ 1.., .. } if target.wounds > 0 => (energy, 1 - target.energy),
        _ => return None,
    };
    let is_repair = matches!(effect, Effect::Repair { .. });
    let uses = needed.unsigned_abs().div_ceil(step.into());
    if needed > 0 && uses <= affordable && (!is_repair || needed <= target.wounds.into()) {
        return Some((threat(view, target) + 1.0) / uses as f32);
    }
    // A card that will die all the same gains nothing.
    let felt = if is_repair { target.wounds.min(step.into()) } else { step.into() };
    (target.energy > 0).then_some(f32::from(felt) * 0.5)
}
