//! The strength of cards in a fight.

use super::merit::Use;
use crate::card::text::footprint::Topics;
use crate::game::Piece;
use crate::simulate::view::{Fighter, View};

/// The damage or the energy that a card's abilities can add in a clash, with its owner's resources.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct AbilityStrength {
    pub damage: f32,
    pub energy: f32,
}

impl AbilityStrength {
    #[inline]
    pub fn by(view: &View<'_>, piece: &Piece) -> Self {
        if !piece.printed.bears_on(Topics::ABILITIES) {
            return Self::default();
        }
        let strength = |used: &Use| {
            // Resources are spent once, and a fight takes some rounds.
            let uses =
                view.piles[piece.owner.index()].total().max(1) as f32 / (used.price as f32).max(0.2) * 0.5;
            let uses = if used.repeats { uses } else { uses.min(1.0) };
            // A boost all goes into one shot.
            let damage = uses * f32::from(used.harm) + (uses * f32::from(used.boost)).min(3.0);
            Self { damage, energy: uses * f32::from(used.repair) }
        };
        view.merit(piece).uses.iter().map(strength).fold(Self::default(), Self::or)
    }

    pub fn or(self, other: Self) -> Self {
        Self { damage: self.damage.max(other.damage), energy: self.energy.max(other.energy) }
    }
}

/// The armed cards of one side, added up.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Force {
    pub damage: f32,
    pub energy: f32,
    /// The most that any one of them can buy: they all spend the same resources.
    abilities: AbilityStrength,
}

impl Force {
    pub fn of<'a: 'b, 'b>(view: &View<'a>, fighters: impl IntoIterator<Item = &'b Fighter<'a>>) -> Self {
        let mut force = Self::default();
        for fighter in fighters.into_iter().filter(|fighter| fighter.energy > 0) {
            let abilities = AbilityStrength::by(view, fighter);
            force.abilities = force.abilities.or(abilities);
            if fighter.damage > 0 || abilities.damage + abilities.energy > 0.0 {
                force.damage += fighter.damage as f32;
                // The enemy can shoot a building last, so its energy counts for half.
                force.energy += fighter.energy as f32 * if fighter.is_building() { 0.5 } else { 1.0 };
            }
        }
        force
    }

    pub fn plain(damage: u8, energy: u8) -> Self {
        Self { damage: damage.into(), energy: energy.into(), ..Self::default() }
    }

    pub fn with(self, other: Self) -> Self {
        let (damage, energy) = (self.damage + other.damage, self.energy + other.energy);
        Self { damage, energy, abilities: self.abilities.or(other.abilities) }
    }

    /// Above 1 if this side should win a fight to the end, by Lanchester's square law.
    pub fn odds(self, other: Self) -> f32 {
        let strength = |f: Self| (f.damage + f.abilities.damage) * (f.energy + f.abilities.energy);
        (strength(self) / strength(other).max(0.1)).sqrt()
    }
}

/// What it is worth to be rid of an enemy card, or to keep one's own.
pub(super) fn threat(view: &View<'_>, fighter: &Fighter<'_>) -> f32 {
    let card = &view.rules.cards[fighter.card];
    let does_more = view.merit(fighter).parts + view.table.attachments(fighter.id).count();
    let worth = 2.0 * fighter.damage as f32 + 0.3 * f32::from(card.cost) + 0.5 * does_more as f32 + 0.5;
    let abilities = AbilityStrength::by(view, fighter);
    worth * if fighter.is_building() { 0.6 } else { 1.0 } + 0.5 * (abilities.damage + abilities.energy)
}
