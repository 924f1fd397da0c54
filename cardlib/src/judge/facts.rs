//! `expect`, which checks a fact, and `because`, which makes one so.

use super::log::{Fact, Mention};
use super::reading::Whose;
use super::world::{Attempt, Fault};
use crate::game::{Fate, Piece, Seat, Table, Violation};

impl Mention {
    /// A fact's card is the speaker's, unless they have never had one of that name in play.
    pub(super) fn whose_in_fact(self, table: &Table, speaker: Seat) -> Whose {
        if table.times_had(speaker, self.card) > 0 { Whose::Own } else { Whose::Others }
    }
}

impl Attempt<'_> {
    pub(super) fn expect(&mut self, seat: Seat, fact: Fact) -> Result<(), Fault> {
        let whose = |name: Mention| name.whose_in_fact(&self.world.table, seat);
        let holds = match fact {
            Fact::Total(total) => self.world.purses[seat.index()].claim_total(total, self.diagram),
            Fact::Gone(name) => self.is_gone(seat, name, whose(name)),
            Fact::Energy(name, energy) => self
                .pick(seat, name, whose(name))
                .is_ok_and(|piece| self.play(|play| play.energy_left(&piece)) == energy),
            Fact::Resources(name, count) => {
                let piece = self.pick(seat, name, whose(name));
                piece.is_ok_and(|piece| {
                    self.world.purses[piece.owner.index()].claim(piece.id, count, self.diagram)
                })
            }
            Fact::At(name, spot) => self.pick(seat, name, whose(name)).is_ok_and(|piece| {
                let Piece { base, space, .. } = *self.world.table.bearer(&piece);
                self.space(base, spot) == Ok(space)
            }),
        };
        if holds { Ok(()) } else { Err(Fault::Untrue(fact)) }
    }

    /// With several copies, it is enough that one has left play.
    fn is_gone(&self, speaker: Seat, name: Mention, whose: Whose) -> bool {
        let table = &self.world.table;
        let is_meant = |&seat: &Seat| {
            name.owner.map_or((seat == speaker) == (whose == Whose::Own), |owner| owner == seat)
        };
        let has_lost_one = |seat: Seat| {
            let in_play = table.owned_by(seat).filter(|piece| name.fits(piece)).count() as u32;
            match name.number {
                Some(number) => number <= table.times_had(seat, name.card) && in_play == 0,
                None => {
                    in_play < table.times_had(seat, name.card) || self.script.began_without(seat, name.card)
                }
            }
        };
        name.candidates(table, speaker, whose).next().is_none()
            || table.seats().filter(is_meant).any(has_lost_one)
    }

    pub(super) fn because(&mut self, seat: Seat, source: Mention, fact: Fact) -> Result<(), Fault> {
        let table = &self.world.table;
        if table.outcome.is_some() {
            return Err(Violation::GameOver.into());
        }
        // Anyone's card may have done it, and the log need not say whose.
        let is_in_play = table.pieces.iter().any(|piece| source.fits(piece));
        if !is_in_play || self.script.rules.cards.text(source.card).free.is_empty() {
            return Err(Fault::NoFreeText(source));
        }
        let Some(name) = fact.card() else { return Err(Fault::Unworkable(fact)) };
        let piece = self.pick(seat, name, name.whose_in_fact(table, seat))?;
        let is_done = match fact {
            Fact::Energy(_, energy) if !piece.is_attached() => {
                let wounds = self.play(|play| play.full_energy(&piece)).saturating_sub(energy);
                self.world.table.update(piece.id, |piece| piece.wounds = wounds);
                true
            }
            Fact::Resources(_, count) => {
                let purse = &mut self.world.purses[piece.owner.index()];
                u8::try_from(count)
                    .is_ok_and(|count| count <= 99 && purse.set(piece.id, [count; 2], self.diagram))
            }
            Fact::At(_, spot) if !piece.is_attached() => {
                let to = self.space(piece.base, spot)?;
                self.world.table.carry(piece.id, to);
                true
            }
            Fact::Gone(_) => {
                self.play(|play| play.leave(&[piece.id], Fate::Destroyed));
                true
            }
            _ => false,
        };
        self.play(|play| play.settle());
        if is_done { Ok(()) } else { Err(Fault::Unworkable(fact)) }
    }
}
