//! The parts of a position that may have several readings: places, hosts and energy.

use super::log::{Deed, Entry, Log, Placing};
use super::reading::Whose;
use super::world::{Attempt, Fault, Impossible};
use crate::card::text::footprint::Topics;
use crate::card::text::tree::{Filter, Test};
use crate::game::{Assumed, Bindings, Evaluator, Piece, Role, Seat};

/// Those parts of every position, in an order in which each can be settled.
pub(super) fn entries<'a>(log: &Log<'a>) -> Vec<Entry<'a>> {
    let (mut stands, mut attaches, mut wounds, mut arrived) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for &(line, seat, ref placing) in &log.placings {
        let mut number = |card| {
            arrived.push((seat, card));
            arrived.iter().filter(|&&other| other == (seat, card)).count() as u32
        };
        let entry = |deed| Entry { line, seat, deed };
        match *placing {
            Placing::Building { card, energy, .. } => {
                wounds.push(entry(Deed::Wound { card, number: number(card), energy }))
            }
            Placing::Unit { card, base, at, energy, banner, is_token: _ } => {
                let number = number(card);
                stands.push(entry(Deed::Stand { card, number, base: base.unwrap_or(seat), at, banner }));
                wounds.push(entry(Deed::Wound { card, number, energy }));
            }
            Placing::Attached { card, on } => {
                attaches.push(entry(Deed::Attach { card, number: number(card), on }))
            }
            _ => {}
        }
    }
    [stands, attaches, wounds].concat()
}

impl Attempt<'_> {
    pub(super) fn set_up(&mut self, seat: Seat, deed: &Deed) -> Result<(), Fault> {
        let (Deed::Stand { card, number, .. }
        | Deed::Attach { card, number, .. }
        | Deed::Wound { card, number, .. }) = *deed
        else {
            return Ok(());
        };
        let Some(&piece) =
            self.world.table.owned_by(seat).find(|piece| (piece.card, piece.number) == (card, number))
        else {
            return Ok(());
        };
        let settled = match *deed {
            Deed::Stand { base, at, banner, .. } => {
                let space = self
                    .space(base, at)
                    .map_err(|_| Fault::Position(Impossible::Place { base, spot: at }))?;
                let unit = Piece { base, space, banner, ..piece };
                // Text may have let it maneuver from off the border.
                let is_ready = self.world.table.is_on_own_border(&unit)
                    || unit.is_defender() && self.script.rules.has(Topics::ALLOWS);
                if banner.is_some_and(|banner| banner == seat || !is_ready) {
                    return Err(Fault::Position(Impossible::Banner(unit)));
                }
                unit
            }
            Deed::Attach { on, .. } => {
                let (script, table) = (self.script, self.world.table.clone());
                let (text, evaluator) =
                    (script.rules.cards.text(card), Evaluator::new(&script.rules, &table, &Assumed(0)));
                // What the host was like when the card came no longer shows, so only its kind and side are checked.
                let kept = |filter: &Filter| {
                    let tests = filter.tests.iter().filter(|test| {
                        matches!(test, Test::Yours | Test::Enemy | Test::Colour(_) | Test::Family(_))
                    });
                    Filter { tests: tests.cloned().collect(), ..filter.clone() }
                };
                let bears = |host: &Piece| {
                    let fits = |filter| evaluator.fits(&kept(filter), host, &Bindings::of(&piece));
                    !host.is_attached() && (!text.is_attachment() || text.hosts().any(fits))
                };
                let whose = if text.is_attachment() { script.whose_host(card) } else { Whose::Anyone };
                let host = self.pick_where(seat, on, whose, bears);
                Piece {
                    role: Role::Attached(host.map_err(|_| Fault::Position(Impossible::Host(on)))?.id),
                    ..piece
                }
            }
            Deed::Wound { energy, .. } => {
                let full = self.play(|play| play.ask(|evaluator| evaluator.full_energy(&piece)));
                let energy = energy.unwrap_or(full);
                if !(1..=full).contains(&energy) {
                    return Err(Fault::Position(Impossible::Energy { card, energy, full }));
                }
                Piece { wounds: full - energy, ..piece }
            }
            _ => piece,
        };
        self.world.table.update(piece.id, |piece| *piece = settled);
        Ok(())
    }
}
