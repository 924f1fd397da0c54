//! Effects that last, as marks on the cards or players that they were done to.

use std::sync::Arc;

use super::Context;
use crate::card::text::footprint::Footprint;
use crate::card::text::tree::*;
use crate::game::marks::{Expiry, Holder, Mark, Marking};
use crate::game::play::Checked;
use crate::game::{Bindings, Event, Hands, Piece, Play, Resources};

fn is_harm(change: &Change) -> bool {
    match change {
        Change::Figure(Adjustment { figure, operation, against: _, least: _, first: _, stacks: _ }) => {
            let is_burden = [
                Figure::Cost,
                Figure::Manage,
                Figure::DamageTaken,
                Figure::ShotDamageTaken,
                Figure::RepairPrice,
                Figure::AbilityCost,
                Figure::ManageBill,
            ]
            .contains(figure);
            is_burden == matches!(operation, Operation::Add(_) | Operation::Multiply(2..))
        }
        Change::Cannot(activity, _) | Change::Only(activity, _) => {
            ![Activity::BeShot, Activity::BeIntercepted, Activity::BeTargeted].contains(activity)
        }
        Change::Loses(_) => true,
        Change::May(_) | Change::ShotFirst { by: _, before: _ } | Change::Splash(_, _) | Change::Has(_) => {
            false
        }
    }
}

/// Whether a change to each of some cards is a rule for the time being, and so holds also for those that come to
/// fit later. A change to what cards are, such as their damage, is made only to those that fit now,
/// unless it is about where they stand.
fn is_rule(change: &Change, cards: &Filter, until: Until) -> bool {
    let is_about_play = match change {
        Change::Figure(adjustment) => {
            let places = [Test::Attacking, Test::Defending, Test::InYourBase, Test::InEnemyBase];
            let is_of_place =
                adjustment.figure != Figure::Energy && places.iter().any(|place| cards.has(place));
            (is_of_place || !Counter::FIGURES.contains(&adjustment.figure)) && adjustment.first.is_none()
        }
        Change::Cannot(_, _)
        | Change::Only(_, _)
        | Change::May(_)
        | Change::ShotFirst { by: _, before: _ } => true,
        Change::Splash(_, _) | Change::Has(_) | Change::Loses(_) => false,
    };
    let has_one_end = [Until::EndOfClash, Until::EndOfTurn, Until::YourNextTurn].contains(&until)
        || until == Until::AfterItsNextTurn && cards.has(&Test::Yours);
    is_about_play
        && cards.referents().next().is_none()
        && has_one_end
        && !Footprint::of_change(change).mentions(Referent::Subject)
}

impl<R: Resources, H: Hands> Play<'_, R, H> {
    pub(super) fn make_last(
        &mut self,
        standing: &Arc<Standing>,
        until: Until,
        context: &mut Context,
    ) -> Checked<bool> {
        let (you, picked_before) = (context.this.owner, context.chosen.clone());
        let adjustment =
            if let Change::Figure(adjustment) = &standing.change { Some(adjustment) } else { None };
        let holders: Vec<_> = match &standing.subject {
            Affected::Players(who) => self
                .players(*who, context)?
                .into_iter()
                .map(|seat| (Holder::Player(seat), seat, None))
                .collect(),
            // The cards that a change to buying is about are not yet in play.
            Affected::Cards(Cards::Each(filter))
                if filter.zone != Zone::Play || standing.change.is_of_purchase() =>
            {
                vec![(Holder::Player(you), you, None)]
            }
            Affected::Cards(cards @ Cards::Each(filter)) if is_rule(&standing.change, filter, until) => {
                self.pick(cards, None, context, true)?;
                vec![(Holder::Player(you), you, None)]
            }
            Affected::Cards(cards) => {
                let picked = self.in_play_among(cards, context, is_harm(&standing.change))?;
                picked.into_iter().map(|piece| (Holder::Card(piece.id), piece.owner, Some(piece))).collect()
            }
        };
        // Which copy made it no longer matters, so like effects are equal.
        let what = Marking::Change(
            standing.clone(),
            Piece::unplayed(self.rules, you, context.this.card, Zone::Hand),
        );
        for &(on, owner, piece) in &holders {
            let expiry = Expiry::of(until, you, owner);
            let (count, adds_up) = match adjustment.map(|adjustment| &adjustment.operation) {
                Some(
                    operation @ (Operation::Add(amount)
                    | Operation::Subtract(amount)
                    | Operation::Set(amount)),
                ) => {
                    let bindings = Bindings {
                        subject: context.subject.as_ref().or(piece.as_ref()),
                        chosen: &picked_before,
                        ..context.bindings()
                    };
                    (
                        self.ask(|evaluator| evaluator.amount(amount, &bindings)),
                        !matches!(operation, Operation::Set(_))
                            && adjustment.is_some_and(|change| change.stacks),
                    )
                }
                Some(Operation::Multiply(_) | Operation::Halve | Operation::AtMost(_)) | None => (1, false),
            };
            self.tell(|| Event::Changed {
                piece,
                seat: owner,
                standing: standing.clone(),
                amount: count,
                until,
            });
            let is_like =
                |mark: &&Mark| (mark.on, mark.expiry, mark.count) == (on, expiry, count) && mark.what == what;
            if adds_up {
                self.table.mark(on, what.clone(), count, expiry);
            } else if self.table.marks.iter().filter(is_like).count() < COPIES {
                self.table.marks.push(Mark { on, what: what.clone(), count, expiry });
            }
        }
        Ok(!holders.is_empty())
    }
}

/// The most copies of one lasting effect that a card bears, where they cannot be added into one.
const COPIES: usize = 16;
