//! The earlier lines that brought a fault about.

use super::Explainer;
use crate::card::text::tree::Figure;
use crate::game::{Event, Fate, Piece, PieceId, Seat};
use crate::judge::known::PossibleResources;
use crate::notation::words::range;
use crate::report::Diagnostic;

/// The most earlier lines that are shown to explain a figure.
const HISTORY: usize = 8;

impl Explainer<'_, '_> {
    /// Points at the latest events for which `label` gives a text.
    pub(super) fn earlier(
        &self,
        mut told: Diagnostic,
        most: usize,
        label: impl Fn(&Event) -> Option<String>,
    ) -> Diagnostic {
        let found: Vec<_> = self
            .replay
            .looking_back()
            .filter_map(|(at, event)| Some((at, label(event)?)))
            .take(most)
            .collect();
        for (at, label) in found.into_iter().rev() {
            told = told.also(self.line_of(at), label);
        }
        told
    }

    /// Points at the latest event of which `is_cause` holds.
    pub(super) fn caused(
        &self,
        told: Diagnostic,
        label: &str,
        is_cause: impl Fn(&Event) -> bool,
    ) -> Diagnostic {
        self.earlier(told, 1, |event| is_cause(event).then(|| label.into()))
    }

    /// Points at the first line of this turn that has such an event.
    pub(super) fn first_this_turn(
        &self,
        told: Diagnostic,
        label: &str,
        is_cause: impl Fn(usize) -> bool,
    ) -> Diagnostic {
        let this_turn = self
            .replay
            .history
            .iter()
            .rev()
            .take_while(|played| !played.events.iter().any(|e| matches!(e, Event::TurnBegan { .. })));
        match this_turn.filter(|played| !played.events.is_empty() && is_cause(played.at)).last() {
            Some(played) => told.also(self.line_of(played.at), label),
            None => {
                self.caused(told, "the turn began here", |event| matches!(event, Event::TurnBegan { .. }))
            }
        }
    }

    /// Points at where the last such card left play.
    pub(super) fn left_play(&self, told: Diagnostic, is_meant: impl Fn(&Piece) -> bool) -> Diagnostic {
        self.earlier(told, 1, |event| {
            let Event::Left { piece, fate } = event else { return None };
            let how = match fate {
                Fate::Sold => "was sold here",
                Fate::Dropped => "was dropped here",
                Fate::Destroyed => "was destroyed after this line",
                Fate::Recycled => "was recycled after this line",
                Fate::Returned(_) => "was taken out of play after this line",
            };
            is_meant(piece).then(|| format!("{} {how}", self.name_of(piece)))
        })
    }

    /// Points at how a unit came to be where it is.
    pub(super) fn placed(&self, told: Diagnostic, id: PieceId) -> Diagnostic {
        self.earlier(told, 1, |event| match event {
            Event::Bought { piece } if piece.id == id => Some("it arrived here".into()),
            Event::Moved { piece, .. } if piece.id == id => Some("it last moved here".into()),
            Event::Entered { piece, .. } if piece.id == id => Some("it entered that base here".into()),
            Event::Retreated { piece, .. } if piece.id == id => Some("it retreated here".into()),
            _ => None,
        })
    }

    /// Shows, line by line, how a player's resources came to be what they are: on one building, or on all.
    pub(super) fn resource_history(
        &self,
        mut told: Diagnostic,
        seat: Seat,
        building: Option<PieceId>,
    ) -> Diagnostic {
        let figure = |resources: &[PossibleResources]| {
            let (possible, diagram) = (&resources[seat.index()], &self.search.diagram);
            match building {
                Some(id) => possible
                    .ranges(diagram)
                    .into_iter()
                    .find(|(other, _)| *other == id)
                    .map(|(_, held)| held.map(u32::from)),
                None => Some(possible.total(diagram)),
            }
        };
        let (history, mut lines) = (&self.replay.history, Vec::new());
        for (index, played) in history.iter().enumerate().rev() {
            let Some(after) = figure(&played.resources).filter(|_| lines.len() < HISTORY) else { break };
            let before = index.checked_sub(1).and_then(|earlier| figure(&history[earlier].resources));
            let is_theirs = self.script().entries[played.at].seat == seat;
            let cause = played.events.iter().filter_map(|event| match event {
                Event::Produced { seat: of, .. } if *of == seat => Some("produce".to_owned()),
                Event::Managed { seat: of, bill: 1.. } if *of == seat => Some("manage".into()),
                Event::Paid { seat: of, amount, .. } if *of == seat => Some(format!("pays {amount}")),
                Event::Gained { seat: of, amount: amount @ 1.., .. } if *of == seat => {
                    Some(format!("gains up to {amount}"))
                }
                Event::Lost { seat: of, amount } if *of == seat => Some(format!("loses {amount}")),
                Event::Adjusted {
                    figure: Figure::Production | Figure::Cost | Figure::SaleValue,
                    by,
                    change,
                    ..
                } if is_theirs => Some(format!("{change} from {}", self.card(*by))),
                Event::Triggered { piece } if piece.owner == seat && before != Some(after) => {
                    Some(format!("{} triggers", self.card(piece.card)))
                }
                Event::Left { piece, .. } if piece.owner == seat && piece.is_building() => {
                    Some(format!("loses {}", self.card(piece.card)))
                }
                Event::Bought { piece } if Some(piece.id) == building => Some("arrives".into()),
                _ => None,
            });
            let cause = cause.collect::<Vec<_>>().join(", ");
            let is_claim =
                matches!(self.script().entries[played.at].statement, crate::judge::log::Statement::Expect(_));
            if before != Some(after) && (is_claim && before.is_some() || !cause.is_empty()) {
                lines.push((
                    played.at,
                    format!("{}: now {}", if is_claim { "claimed" } else { &cause }, range(after)),
                ));
            }
        }
        for (at, label) in lines.into_iter().rev() {
            told = told.also(self.line_of(at), label);
        }
        told
    }

    /// Shows each wound and repair of a card, with the text that changed its size.
    pub(super) fn energy_history(&self, mut told: Diagnostic, id: PieceId) -> Diagnostic {
        let mut lines = Vec::new();
        for played in &self.replay.history {
            let mut causes = String::new();
            for event in &played.events {
                let label = match event {
                    Event::Adjusted { by, change, .. } => {
                        causes += &format!(", {change} from {}", self.card(*by));
                        continue;
                    }
                    Event::Prevented { damage, .. } => {
                        causes += &format!(", {damage} prevented");
                        continue;
                    }
                    Event::Damaged { piece, by, damage, .. } if piece.id == id => {
                        let causes = causes
                            .strip_prefix(", ")
                            .map(|causes| format!(" ({causes})"))
                            .unwrap_or_default();
                        Some(format!(
                            "{damage} damage from {}{causes}: {} in all",
                            self.card(by.card),
                            piece.wounds.saturating_add(*damage)
                        ))
                    }
                    Event::Repaired { piece, energy } if piece.id == id => {
                        Some(format!("{energy} repaired: {} damage left", piece.wounds - energy))
                    }
                    _ => None,
                };
                lines.extend(label.map(|label| (played.at, label)));
                causes.clear();
            }
        }
        for (at, label) in lines.split_off(lines.len().saturating_sub(HISTORY)) {
            told = told.also(self.line_of(at), label);
        }
        told
    }
}
