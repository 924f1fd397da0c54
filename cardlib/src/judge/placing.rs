//! The parts of a position that may have several readings: places, hosts and energy.

use super::log::{Entry, Log, Placing, Statement};
use super::reading::Whose;
use super::state::{Attempt, Failure, Impossible};
use crate::card::text::footprint::Topics;
use crate::card::text::tree::{Filter, Test};
use crate::game::{Assumed, Bindings, Evaluator, Piece, Role, Seat};

/// Those parts of every position, in an order in which each can be settled.
pub(super) fn entries<'a>(log: &Log<'a>) -> Vec<Entry<'a>> {
    let (mut units, mut attaches, mut energies, mut arrived) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for &(line, seat, ref placing) in &log.placings {
        let mut number = |card| {
            arrived.push((seat, card));
            arrived.iter().filter(|&&other| other == (seat, card)).count() as u32
        };
        let entry = |statement| Entry { line, seat, statement };
        match *placing {
            Placing::Building { card, energy, .. } => {
                energies.push(entry(Statement::SetEnergy { card, number: number(card), energy }))
            }
            Placing::Unit { card, base, at, energy, banner, is_token: _ } => {
                let number = number(card);
                units.push(entry(Statement::PlaceUnit {
                    card,
                    number,
                    base: base.unwrap_or(seat),
                    at,
                    banner,
                }));
                energies.push(entry(Statement::SetEnergy { card, number, energy }));
            }
            Placing::Attached { card, on } => {
                attaches.push(entry(Statement::Attach { card, number: number(card), on }))
            }
            _ => {}
        }
    }
    [units, attaches, energies].concat()
}

impl Attempt<'_> {
    pub(super) fn set_up(&mut self, seat: Seat, statement: &Statement) -> Result<(), Failure> {
        let (Statement::PlaceUnit { card, number, .. }
        | Statement::Attach { card, number, .. }
        | Statement::SetEnergy { card, number, .. }) = *statement
        else {
            return Ok(());
        };
        let Some(&piece) =
            self.state.table.owned_by(seat).find(|piece| (piece.card, piece.number) == (card, number))
        else {
            return Ok(());
        };
        let settled = match *statement {
            Statement::PlaceUnit { base, at, banner, .. } => {
                let space = self
                    .space(base, at)
                    .map_err(|_| Failure::Position(Impossible::Place { base, spot: at }))?;
                let unit = Piece { base, space, banner, ..piece };
                // Text may have let it maneuver from off the border.
                let is_ready = self.state.table.is_on_own_border(&unit)
                    || unit.is_defender() && self.script.rules.has(Topics::ALLOWS);
                if banner.is_some_and(|banner| banner == seat || !is_ready) {
                    return Err(Failure::Position(Impossible::Banner(unit)));
                }
                unit
            }
            Statement::Attach { on, .. } => {
                let (script, table) = (self.script, self.state.table.clone());
                let (text, evaluator) =
                    (script.rules.cards.text(card), Evaluator::new(&script.rules, &table, &Assumed(0)));
                // A position does not show what the host was like at the purchase, so only its kind and side
                // are checked.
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
                    role: Role::Attached(host.map_err(|_| Failure::Position(Impossible::Host(on)))?.id),
                    ..piece
                }
            }
            Statement::SetEnergy { energy, .. } => {
                let full = self.play(|play| play.ask(|evaluator| evaluator.full_energy(&piece)));
                let energy = energy.unwrap_or(full);
                if !(1..=full).contains(&energy) {
                    return Err(Failure::Position(Impossible::Energy { card, energy, full }));
                }
                Piece { wounds: full - energy, ..piece }
            }
            _ => piece,
        };
        self.state.table.update(piece.id, |piece| *piece = settled);
        Ok(())
    }
}
