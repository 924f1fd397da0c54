//! The engine's refusals, in words.

mod fighting;
mod maintenance;
mod options;
mod text;
mod turn;

use super::Explainer;
use crate::game::Violation::{self, *};
use crate::game::{Missing, PieceId, Role};
use crate::house::House;
use crate::judge::log::Statement;
use crate::judge::words::site;
use crate::report::{Basis, Diagnostic};

impl Explainer<'_, '_> {
    pub(super) fn violation(&self, blank: Diagnostic, violation: Violation) -> Diagnostic {
        let told = match violation.rule().topic {
            _ if let Some(told) = self.of_text(blank.clone(), violation) => told,
            "The turn" => self.of_the_turn(blank, violation),
            "Resources" | "Maintenance" => self.of_maintenance(blank, violation),
            "Micro options" => self.of_options(blank, violation),
            _ => self.of_fighting(blank, violation),
        };
        match self.basis(violation) {
            Some(basis) => told.resting_on(basis),
            None => told,
        }
    }

    /// The basis of the clause that failed, where it differs from that of its rule.
    fn basis(&self, violation: Violation) -> Option<Basis> {
        let (house, usual) = (self.script().rules.house, House::default());
        match violation {
            RepairEngaged { .. } | CannotDraw(Missing { beneath: true, .. }) => Some(Basis::Ruling),
            NoIntercepts | SellEngaged(_) | OutOfRange { .. } | Guarded { .. } => Some(Basis::House),
            SecondUnique(rival)
                if self.table().piece(rival).is_some_and(|rival| rival.owner != self.entry().seat) =>
            {
                Some(Basis::House)
            }
            GainOverCap if house.resource_cap != usual.resource_cap => Some(Basis::House),
            WrongDraw { .. }
                if house.hand_size != usual.hand_size
                    && matches!(self.entry().statement, Statement::Cycle { .. }) =>
            {
                Some(Basis::House)
            }
            WrongDraw { due, named }
                if named > due && due == self.state().unseen[self.entry().seat.index()].left() =>
            {
                Some(Basis::Ruling)
            }
            _ => None,
        }
    }

    fn about(&self, blank: Diagnostic, id: PieceId, says: &str) -> Diagnostic {
        self.on_piece(blank, id).saying(format!("{} {says}", self.piece(id)))
    }

    fn whereabouts(&self, id: PieceId) -> String {
        let table = self.table();
        table.piece(id).map_or_else(String::new, |piece| match piece.role {
            Role::Attached(host) => format!("it is attached to {}", self.piece(host)),
            Role::Building => format!("it is a building in {}'s base", self.player(piece.base)),
            Role::Unit => format!("it is {}", site(self.script(), table, piece)),
        })
    }
}
