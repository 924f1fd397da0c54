//! What card text forbids, and its triggers and limits.

use crate::card::text::tree::{Activity, Change};
use crate::card::text::wording;
use crate::game::Violation::{self, *};
use crate::game::{Event, PieceId};
use crate::judge::explain::Explainer;
use crate::judge::log::Statement;
use crate::report::Diagnostic;

impl Explainer<'_, '_> {
    pub(super) fn of_text(&self, blank: Diagnostic, violation: Violation) -> Option<Diagnostic> {
        let quoting = |id: PieceId, says: &str| {
            let quote = self.table().piece(id).map(|piece| self.quote(piece.card));
            quote.into_iter().fold(self.about(blank.clone(), id, says), Diagnostic::hint)
        };
        Some(match violation {
            Forbidden { by, card, activity } => {
                let other = match self.entry().statement {
                    Statement::Fire { target, .. } if activity == Activity::Shoot => {
                        format!(" at {}", self.card(target.card))
                    }
                    Statement::Fire { shooter, .. } => format!(" by {}", self.card(shooter.card)),
                    _ if activity == Activity::MovePast => " the cards on its way".into(),
                    _ => String::new(),
                };
                let forbidden = wording::change(&Change::Cannot(activity, None), false);
                let told = self.on(blank, card).saying(format!(
                    "{} {forbidden}{other}: the text of {} forbids it",
                    self.card(card),
                    self.card(by)
                ));
                let is_cause = |event: &Event| matches!(event, Event::Changed { piece: Some(piece), .. } if piece.card == card);
                self.caused(told.hint(self.quote(by)), "an effect on it began here", is_cause)
            }
            ShotFirst { first, by } => {
                blank.saying(format!("{} must be shot first", self.piece(first))).hint(self.quote(by))
            }
            AbilityNotNow { card, .. } => quoting(card, "cannot use that ability now"),
            AbilityUsedUp { card, .. } => {
                let is_use = |event: &Event| matches!(event, Event::Used { piece } if piece.id == card);
                self.caused(
                    quoting(card, "has used that ability as often as it may"),
                    "it was last used here",
                    is_use,
                )
            }
            CannotPayCost { card, .. } => quoting(card, "has an ability whose cost cannot be paid"),
            NoSuchTrigger(card) => {
                let told = self
                    .on(blank, card)
                    .saying(format!("no trigger of {} goes as this line says", self.card(card)));
                let has_text = !self.script().rules.cards[card].script().is_empty();
                told.hint(if has_text {
                    self.quote(card)
                } else {
                    format!("{} has no text", self.card(card))
                })
            }
            Unanswered => blank.saying("a trigger cannot go as the lines after this one say".into()),
            _ => return None,
        })
    }
}
