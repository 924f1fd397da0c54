//! How good a table is for one player. A bot compares two scores to learn what some text did.

use super::force::{Force, threat};
use crate::card::text::tree::Activity;
use crate::game::{Act, Expiry, Game, Outcome, Piece, Seat};
use crate::simulate::view::View;

const WIN: f32 = 1000.0;
/// What a point of energy, a card in hand, a card on deck and a counter are worth.
pub(super) const ENERGY: f32 = 0.5;
pub(super) const CARD: f32 = 0.7;
const ON_DECK: f32 = 1.0;
const COUNTER: f32 = 0.4;
/// In a lead: what a point of energy, or a saved resource, is worth beside a point of income or of armed force.
const SPARE: f32 = 0.15;
/// The cards that it will draw beyond a full hand.
pub(super) const EXTRA_CARDS: u32 = 2;

impl View<'_> {
    /// 1 for this player, and -1 for any other.
    pub(super) fn sign(&self, seat: Seat) -> f32 {
        if seat == self.seat { 1.0 } else { -1.0 }
    }

    /// `price` is what a resource is worth.
    pub(super) fn score(&self, price: f32) -> f32 {
        if self.table.outcome == Some(Outcome::Win(self.seat)) || self.table.player(self.seat).out {
            return if self.table.player(self.seat).out { -WIN } else { WIN };
        }
        let mut score = 0.0;
        for fighter in self.fighters(|_| true).iter().filter(|fighter| fighter.energy > 0) {
            let counters = self.table.all_counters(fighter.id).map(|(_, count)| count).sum::<i32>();
            let worth = threat(self, fighter)
                + 1.0
                + ENERGY * fighter.energy as f32
                + COUNTER * counters.min(9) as f32;
            score += self.sign(fighter.owner) * worth;
        }
        for seat in self.table.remaining() {
            let held = self.held(seat).min(self.rules.house.hand_size + EXTRA_CARDS);
            let (funds, waiting) = (self.piles[seat.index()].total(), self.table.player(seat).on_deck.len());
            score += self.sign(seat) * (price * funds as f32 + CARD * held as f32 + ON_DECK * waiting as f32);
        }
        score
    }

    /// How far this player is ahead of the best of the others, in armed force, income and savings.
    pub(in crate::simulate) fn lead(&self) -> f32 {
        let fighters = self.fighters(|_| true);
        let wealth = |seat: Seat| {
            let own = || fighters.iter().filter(move |fighter| fighter.owner == seat);
            let force = Force::of(self, own());
            let funds = self.piles[seat.index()].total() as f32;
            (force.damage * force.energy).sqrt()
                + SPARE * own().map(|fighter| fighter.energy as f32).sum::<f32>()
                + self.ask().income(seat) as f32
                + SPARE * funds
        };
        wealth(self.seat) - self.opponents().map(wealth).fold(0.0, f32::max)
    }

    /// The damage that this player's cards can still shoot in the clash, less what the others' can.
    pub(super) fn firepower(&self) -> f32 {
        let evaluator = self.ask();
        let in_clash = || self.table.pieces.iter().filter(|piece| self.table.is_in_clash(piece));
        let volley = |shooter: &Piece| {
            let mut most = 0;
            for target in in_clash().filter(|target| target.owner != shooter.owner) {
                if evaluator.check_aim(shooter, target).is_err() {
                    continue;
                }
                let shot = evaluator.shot(shooter, target);
                let damage = evaluator.damage_taken(target, shooter, shot, true);
                most = most.max(damage.min(evaluator.energy_left(target)));
                // A target that feels the whole shot is as good as any.
                if most >= shot {
                    break;
                }
            }
            let shots = evaluator.shots(shooter).saturating_sub(shooter.shots.into());
            self.sign(shooter.owner) * f32::from(most) * shots as f32
        };
        in_clash()
            .filter(|piece| piece.act != Act::WillMove && evaluator.may(Activity::Shoot, piece))
            .map(volley)
            .sum()
    }
}

/// Ends the effects that would not outlast the turn, so that they count in no score.
pub(super) fn without_passing_effects(mut game: Game) -> Game {
    game.table.marks.retain(|mark| ![Expiry::Clash, Expiry::Turn, Expiry::Purchase].contains(&mark.expiry));
    game
}
