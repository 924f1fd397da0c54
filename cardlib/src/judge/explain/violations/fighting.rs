//! Clashes and abilities.

use crate::card::text::tree::{Ability, Cards, Effect};
use crate::card::text::wording;
use crate::game::Violation::{self, *};
use crate::game::{Act, Assumed, Evaluator, Event, PieceId, Verb};
use crate::judge::explain::Explainer;
use crate::notation::ORDINALS;
use crate::report::Diagnostic;

impl Explainer<'_, '_> {
    pub(super) fn of_fighting(&self, blank: Diagnostic, violation: Violation) -> Diagnostic {
        let (who, seat, table) = (self.actor(), self.entry().seat, self.table());
        let verb_is = |verbs: &'static [Verb]| {
            move |at: usize| {
                self.script().entries[at].statement.verb().is_some_and(|verb| verbs.contains(&verb))
            }
        };
        let is_move = |event: &Event| matches!(event, Event::Moved { .. } | Event::Retreated { .. });
        match violation {
            NoBanner { unit, base } => {
                let told = self.about(
                    blank,
                    unit,
                    &format!("does not carry {}'s banner: {}", self.player(base), self.whereabouts(unit)),
                );
                self.placed(told, unit)
                    .hint("a unit gets a banner with `maneuver`, and loses it when it moves or enters")
            }
            NotEngaged(base) if base == seat => {
                blank.saying(format!("there is no attacker in {who}'s base to clash with"))
            }
            NotEngaged(base) => {
                blank.saying(format!("{who} has no attacker in {}'s base", self.player(base)))
            }
            NoIntercepts => blank.saying("this table has intercepts = false".into()),
            CannotIntercept(id) => self.placed(
                self.about(blank, id, &format!("is not a defender on a border: {}", self.whereabouts(id))),
                id,
            ),
            NothingToIntercept(enemy) => {
                blank.saying(format!("none of {}'s units carries {who}'s banner", self.player(enemy)))
            }
            MoveInIntercept(id) => self.about(blank, id, "cannot move in an intercept, except to retreat"),
            TooSlowToLeaveIntercept(id) => {
                self.about(blank, id, "has speed 0, and a retreat from an intercept takes 1")
            }
            ChoseLate => self.first_this_turn(
                blank.saying("choices come before any shot or move".into()),
                "the first shot was here",
                verb_is(&[Verb::Fire, Verb::Retreat]),
            ),
            ChoseOutOfOrder { after } => {
                let told = blank.saying(format!("{who} must choose before {}", self.player(after)));
                self.caused(told, "this choice came too early", |event| matches!(event, Event::Chose { .. }))
            }
            NotInClash(id) => self.placed(
                self.about(blank, id, &format!("takes no part in this clash: {}", self.whereabouts(id))),
                id,
            ),
            CannotMove(id) => self.about(blank, id, "is not a unit, so it cannot move"),
            Acted { card, act } => {
                let done = match act {
                    Act::WillFire => "was chosen to fire",
                    Act::WillMove => "was chosen to move",
                    Act::Fired => "has already fired",
                    Act::Retreated => "has already retreated",
                    Act::Moved | Act::Ready => "has already moved",
                };
                self.caused(
                    self.about(blank, card, &format!("{done} in this clash")),
                    &format!("it {done} here").replace("has already ", ""),
                    |event| match event {
                        Event::Chose { piece, .. }
                        | Event::Moved { piece, .. }
                        | Event::Retreated { piece, .. } => piece.id == card,
                        Event::Damaged { by, shot, .. } => *shot && by.id == card,
                        _ => false,
                    },
                )
            }
            WrongTarget(id) if table.piece(id).is_some_and(|piece| piece.owner == seat) => {
                self.about(blank, id, &format!("is {who}'s own card"))
            }
            WrongTarget(id) => self.placed(
                self.about(blank, id, &format!("cannot be shot in this clash: {}", self.whereabouts(id))),
                id,
            ),
            Guarded { target, guard } => {
                let why = format!(
                    "cannot be shot while {} guards it: this table has guards_protect = true",
                    self.piece(guard)
                );
                self.placed(self.about(blank, target, &why), guard)
            }
            OutOfRange { shooter, target } => self.about(
                blank,
                shooter,
                &format!(
                    "is not in the space of {}, and this table has fire_range = \"space\"",
                    self.piece(target)
                ),
            ),
            ShotAfterMove => self.caused(
                blank.saying("the shots are over: a unit has already moved".into()),
                "a move was made here",
                is_move,
            ),
            DefenderRetreats(id) => self.about(blank, id, "is a defender, and has nowhere to retreat to"),
            TooSlowToRetreat { unit, distance, speed } => {
                let told = self.about(
                    blank,
                    unit,
                    &format!("has speed {speed}, and needs {distance} to get past a border"),
                );
                self.with_speed(self.placed(told.labelled(self.whereabouts(unit)), unit), unit)
            }
            _ => self.of_abilities(blank, violation),
        }
    }

    fn of_abilities(&self, blank: Diagnostic, violation: Violation) -> Diagnostic {
        let text = |id| self.table().piece(id).map(|piece| self.script().rules.cards.text(piece.card));
        match violation {
            NoSuchAbility { card, ability } => match text(card).map_or(0, |text| text.ability_count()) {
                0 => self.about(blank, card, "has no ability"),
                count if ability < count => self.about(blank, card, "has that ability only in unread text"),
                _ => self.about(
                    blank,
                    card,
                    &format!("has no {} ability", ORDINALS.get(ability).unwrap_or(&"such")),
                ),
            },
            NotEfficient(id) => {
                let told = self.about(
                    blank,
                    id,
                    "has that ability only while its building holds 5 or more resources",
                );
                match self.table().piece(id).and_then(|piece| self.table().home_building(piece)) {
                    Some(home) => self.resource_history(told, home.owner, Some(home.id)),
                    None => told.labelled("it has no building"),
                }
            }
            WrongAbilityTarget { card, ability, target } => {
                let ability = text(card).and_then(|text| text.ability(ability));
                let wanted =
                    ability.map_or_else(String::new, |ability| self.wanted_targets(card, ability, target));
                match target {
                    Some(id) => self
                        .on_piece(blank, id)
                        .saying(format!(
                            "{} cannot be used on {}: it {wanted}",
                            self.piece(card),
                            self.piece(id)
                        ))
                        .labelled(self.whereabouts(id)),
                    None => self.about(blank, card, &format!("has no target: it {wanted}")),
                }
            }
            _ => blank.saying(format!(
                "{} can use an ability only on their own turn, or in a clash that they have a card in",
                self.actor()
            )),
        }
    }

    /// What an ability asks for, in words that follow `it`.
    fn wanted_targets(&self, card: PieceId, ability: &Ability, named: Option<PieceId>) -> String {
        let table = self.table();
        let aims = table
            .piece(card)
            .map(|source| Evaluator::new(&self.script().rules, table, &Assumed(0)).aims(source, ability));
        let is_fit = aims.into_iter().flatten().flatten().any(|aim| Some(aim.id) == named);
        let picks = |effect: &&Effect| matches!(effect.object().0, Some(Cards::Pick(_, _)));
        match ability.first_pick() {
            Some(_) if is_fit => "does not take that many targets".into(),
            Some(filter) => format!("needs {}", wording::indefinite(filter)),
            None if Effect::flattened(&ability.effects).iter().any(picks) => {
                "cannot take these targets".into()
            }
            None => "takes no target in play".into(),
        }
    }
}
