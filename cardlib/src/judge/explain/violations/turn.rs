//! Whose turn, and which step.

use crate::game::Violation::{self, *};
use crate::game::{Event, Step, Verb};
use crate::judge::explain::Explainer;
use crate::report::Diagnostic;

impl Explainer<'_, '_> {
    pub(super) fn of_the_turn(&self, blank: Diagnostic, violation: Violation) -> Diagnostic {
        let (who, seat) = (self.actor(), self.entry().seat);
        let active = self.table().turn.active.map_or("nobody", |active| self.player(active));
        let verb_at = |at: usize| self.script().entries[at].statement.verb();
        let is_turn = |event: &Event| matches!(event, Event::TurnBegan { .. });
        match violation {
            GameOver => {
                self.caused(blank.saying("the game is already decided".into()), "decided here", |e| {
                    matches!(e, Event::Ended(_))
                })
            }
            OutOfOrder { next: Some(next) } if !self.table().player(seat).out => {
                let told =
                    blank.saying(format!("it is {}'s turn after {active}'s, not {who}'s", self.player(next)));
                self.caused(told, "the last turn began here", is_turn)
                    .hint(format!("a turn with nothing done is still written: `turn {}`", self.player(next)))
            }
            OutOfOrder { .. } | PlayerOut => {
                let told = blank.saying(format!("{who} is out of the game"));
                self.caused(
                    told,
                    "out after this line",
                    |event| matches!(event, Event::Out { seat: out, .. } if *out == seat),
                )
            }
            NotActive => self.caused(
                blank.saying(format!("{who} cannot do this on {active}'s turn")),
                "the turn began here",
                is_turn,
            ),
            NoCardInClash => blank.saying(format!("{who} has no card in this clash")),
            NoClash => blank
                .saying("no clash is running".into())
                .hint("a clash begins with `clash PLAYER` or `intercept PLAYER with CARDS`"),
            StepPassed { step, now } => {
                let why = if now <= Step::Repair && verb_at(self.at) == Some(Verb::Manage) {
                    "is done".into()
                } else {
                    format!("is over: the turn has reached {}", reached(now))
                };
                let closed = |at| {
                    verb_at(at).is_some_and(|verb| {
                        verb > verb_at(self.at).unwrap_or(verb)
                            || verb == Verb::Manage && step == Step::Manage
                    })
                };
                self.first_this_turn(blank.saying(format!("the {step} step {why}")), "it ended here", closed)
            }
            SecondOption { now: Step::AfterOption } => {
                let told = blank.saying(format!("{who} has already used this turn's option"));
                let is_option = |e: &Event| {
                    matches!(
                        e,
                        Event::Bought { .. }
                            | Event::PutOnDeck { .. }
                            | Event::Bannered { .. }
                            | Event::Passed { .. }
                            | Event::Cycled { .. }
                    )
                };
                self.caused(told, "the option was used here", is_option)
            }
            SecondOption { .. } => {
                let is_clash =
                    |e: &Event| matches!(e, Event::ClashBegan { .. } | Event::InterceptBegan { .. });
                self.caused(
                    blank.saying(format!("the clash has ended {who}'s turn")),
                    "the clash began here",
                    is_clash,
                )
            }
            NotYours(id) => self.about(blank, id, &format!("is not {who}'s card")),
            NamedTwice(id) => self.about(blank, id, "is named twice"),
            NothingToDrop(card) => self
                .on(blank, card)
                .saying(format!("{who} has no {} left to drop, on deck or in play", self.card(card))),
            NoSuchSpace { base, space } => {
                blank.saying(format!("{}'s base has no space {}", self.player(base), space.0))
            }
            _ => blank.saying("that card is not in play".into()),
        }
    }
}

fn reached(step: Step) -> String {
    match step {
        Step::Option | Step::AfterOption => "the micro phase".into(),
        Step::Clash | Step::Over => "its clash".into(),
        step => format!("the {step} step"),
    }
}
