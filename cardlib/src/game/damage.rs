//! Dealing damage, and repairing it.

use super::evaluate::total;
use super::marks::{Expiry, Holder, Marking};
use super::play::Checked;
use super::unfinished::Struck;
use super::{Did, Event, Hands, Piece, Play, Resources};
use crate::card::text::footprint::Topics;
use crate::card::text::tree::{Figure, Occurrence};

impl<R: Resources, H: Hands> Play<'_, R, H> {
    /// Deals damage to a card, unless text redirects it. Gives the damage that this card took.
    pub(super) fn wound(&mut self, piece: Piece, by: Piece, dealt: i16, shot: bool) -> Checked<i16> {
        // Damage that is dealt while other damage waits is not redirected, so that two cards cannot pass it to and fro.
        if dealt <= 0 || !self.rules.has(Topics::TRIGGERS) || self.struck.is_some() {
            return Ok(self.take_damage(piece, by, dealt, shot));
        }
        let struck = self.redirect(&piece, &by, dealt)?;
        let now = match struck {
            Struck::Target => self.table.piece(piece.id),
            Struck::Instead(other) => self.table.piece(other),
            Struck::Nothing => None,
        };
        let taken = now.copied().map_or(0, |now| self.take_damage(now, by, dealt, shot));
        Ok(if struck == Struck::Target { taken } else { 0 })
    }

    /// Puts damage on a card as it now stands, and gives how much that was.
    fn take_damage(&mut self, piece: Piece, by: Piece, dealt: i16, shot: bool) -> i16 {
        let damage = if dealt > 0 { self.soften(&piece, &by, dealt, shot) } else { 0 };
        let asks_kills = damage > 0 && self.rules.has(Topics::KILLS);
        let fells = asks_kills && (1..=damage).contains(&self.ask(|evaluator| evaluator.energy_left(&piece)));
        self.tell(|| Event::Damaged { piece, by, damage, shot });
        self.table.update(piece.id, |piece| piece.wounds = piece.wounds.saturating_add(damage));
        if damage == 0 {
            return 0;
        }
        if self.table.turn.clash.is_some() {
            self.note(by.id, Did::DAMAGE);
        }
        let piece = Piece { wounds: piece.wounds.saturating_add(damage), ..piece };
        self.raise_with(Occurrence::IsDamaged, &piece, Some(&by), damage);
        self.raise_with(Occurrence::Damages, &by, Some(&piece), damage);
        if shot {
            self.raise_with(Occurrence::Hits, &by, Some(&piece), damage);
        }
        if fells {
            self.table.unmark(piece.id, |what| matches!(what, Marking::FelledBy(_)));
            self.table.mark(Holder::Card(piece.id), Marking::FelledBy(by.id), 1, Expiry::Turn);
            self.raise_felled(&by, &piece);
        }
        damage
    }

    /// What is left of some damage after the target's text and its shields.
    fn soften(&mut self, piece: &Piece, by: &Piece, dealt: i16, shot: bool) -> i16 {
        let mut damage = i32::from(dealt);
        if self.rules.has(Topics::from(Figure::DamageTaken) | Figure::ShotDamageTaken.into()) {
            self.tell_terms(Figure::DamageTaken, piece, |evaluator, piece| {
                evaluator.taken_terms(piece, by, shot)
            });
            let firsts;
            (damage, firsts) = self.ask(|evaluator| {
                let terms = evaluator.taken_terms(piece, by, shot);
                let firsts =
                    terms.iter().filter_map(|term| Some((term.adjustment?.clone(), term.adjustment?.first?)));
                (total(damage, &terms).max(0), firsts.collect::<Vec<_>>())
            });
            for (adjustment, period) in firsts {
                self.table.mark(
                    Holder::Card(piece.id),
                    Marking::Applied(adjustment.into()),
                    1,
                    period.into(),
                );
            }
        }
        let is_shield =
            |mark: &super::marks::Mark| mark.on == Holder::Card(piece.id) && mark.what == Marking::Shield;
        if self.table.marks.iter().any(is_shield) {
            let before = damage;
            for shield in self.table.marks.iter_mut().filter(|mark| is_shield(mark)) {
                let stopped = shield.count.min(damage);
                (shield.count, damage) = (shield.count - stopped, damage - stopped);
            }
            self.table.marks.retain(|mark| mark.count > 0 || mark.what != Marking::Shield);
            self.tell(|| Event::Prevented { piece: *piece, damage: before - damage });
        }
        damage as i16
    }

    /// Leaves a card with this much energy, or all that it can have. That is neither damage nor a repair to any text.
    pub(super) fn set_energy(&mut self, piece: Piece, by: Piece, energy: i16) {
        let wounds = self.ask(|evaluator| evaluator.full_energy(&piece)).saturating_sub(energy).max(0);
        self.tell(|| match wounds.saturating_sub(piece.wounds) {
            damage @ 1.. => Event::Damaged { piece, by, damage, shot: false },
            less => Event::Repaired { piece, energy: less.saturating_neg() },
        });
        self.table.update(piece.id, |piece| piece.wounds = wounds);
    }

    pub(super) fn restore(&mut self, piece: Piece, up_to: i16) {
        let energy = up_to.min(piece.wounds.max(0));
        self.tell(|| Event::Repaired { piece, energy });
        self.table.update(piece.id, |piece| piece.wounds -= energy);
        if energy > 0 {
            self.raise(Occurrence::Repaired, &Piece { wounds: piece.wounds - energy, ..piece });
        }
    }
}
