//! A dealt game as people play it. They may skip ahead to any later action, and a step in which they have
//! nothing to decide passes by itself.

use super::moves::{ANSWER, DONE, Moves, Setting};
use super::refusal;
use super::saved::Waiting;
use crate::game::{
    Action, Cycled, Evaluator, Missing, Phase, Piece, Seat, Step, Verb, Violation, candidates,
};
use crate::judge::Meaning;
use crate::report::rules::card::{CLASH_ORDER, TEXT_TRIGGER, TURN_ACTIVE, TURN_GAME_OVER};
use crate::report::{Diagnostic, Faults, words};

/// Passes all that is left of the player's turn, or of their part in a clash.
pub(super) const END_TURN: &str = "end turn";
pub(super) const CONCEDE: &str = "concede";
pub(super) const AGREE_DRAW: &str = "agree draw";

/// The most moves that follow from one request. Only text that can never be answered comes near it.
const MOST_UNASKED: usize = 5_000;

#[derive(Debug, Clone)]
pub(super) struct DealtGame {
    pub moves: Moves,
    /// At most one for each seat.
    pub waiting: Vec<Waiting>,
}

impl DealtGame {
    /// Takes a person's line. After a refusal the game may be half changed.
    pub fn play(&mut self, on: Setting<'_>, seat: Seat, line: &str) -> Result<(), Faults> {
        if self.moves.game.table.outcome.is_some() {
            return Err(Diagnostic::illegal(&TURN_GAME_OVER, "the game is already decided").into());
        }
        let made = self.moves.made.len();
        self.waiting.retain(|waiting| waiting.seat != seat.0);
        self.begin(on, seat, line)?;
        self.go_on(on)?;
        self.moves.made.get_mut(made).into_iter().for_each(|first| first.chosen_by = Some(seat.0));
        Ok(())
    }

    fn begin(&mut self, on: Setting<'_>, seat: Seat, line: &str) -> Result<(), Faults> {
        let (table, word) = (&self.moves.game.table, line.to_lowercase());
        if [CONCEDE, AGREE_DRAW].contains(&&*word) && !table.player(seat).out {
            self.wait(seat, &word);
            return Ok(());
        }
        if let Some(question) = self.moves.question() {
            let (asked, source) = (question.seat, &on.rules.cards[question.source.card].name);
            let choice = word.strip_prefix(ANSWER).and_then(|words| self.moves.answer_named(on, words));
            let fault = Diagnostic::illegal(
                &TEXT_TRIGGER,
                format!("{} must first make a choice for {source}", on.terms.name(asked)),
            );
            let answers = question
                .options
                .iter()
                .map(|&choice| format!("`{ANSWER}{}`", self.moves.answer_words(on, question, choice)));
            return match choice {
                _ if asked != seat => Err(fault.into()),
                None => Err(fault.hint(format!("the answers are {}", words::list(answers, "and"))).into()),
                Some(choice) => self.moves.answer(on, choice).map_err(|violation| {
                    Diagnostic::illegal(
                        violation.rule(),
                        format!("{source}'s text cannot be carried out with that choice"),
                    )
                    .into()
                }),
            };
        }
        if word == DONE || word == END_TURN {
            return self.end(on, seat, &word);
        }
        match self.moves.meaning(on, seat, line)? {
            Meaning::ByHand(..) if table.player(seat).out => Err(refusal::not_asked(on, &self.moves, seat)),
            Meaning::ByHand(game, events) => {
                self.moves.take_by_hand(on, seat, line, *game, &events).map_err(refusal::of_routine)
            }
            Meaning::Actions(actor, actions) => self.choose(on, seat, actor, line, &actions),
        }
    }

    fn end(&mut self, on: Setting<'_>, seat: Seat, word: &str) -> Result<(), Faults> {
        let Some((_, phase)) = self.moves.decision.filter(|&(asked, _)| asked == seat) else {
            return Err(refusal::not_asked(on, &self.moves, seat));
        };
        if phase == Phase::Step(Step::Manage) {
            self.check(on, seat, &Action::pay_the_bill())
                .map_err(|violation| refusal::explain(on, &self.moves, seat, "manage", violation))?;
        }
        if word == END_TURN {
            self.wait(seat, END_TURN);
            return Ok(());
        }
        self.moves.pass(on).map_err(refusal::of_routine)
    }

    /// Takes the first of a line's readings that the engine accepts, now or when its step comes.
    fn choose(
        &mut self,
        on: Setting<'_>,
        seat: Seat,
        actor: Seat,
        line: &str,
        actions: &[Action],
    ) -> Result<(), Faults> {
        let Some(action) = actions.iter().find(|action| self.check(on, actor, action).is_ok()) else {
            let refusals = actions.iter().filter_map(|action| self.check(on, actor, action).err());
            // A copy that has acted says less than one that could.
            let violation = refusals.min_by_key(|it| {
                matches!(it, Violation::Acted { .. } | Violation::MovedAlready(_) | Violation::NotInClash(_))
            });
            return Err(refusal::explain(
                on,
                &self.moves,
                seat,
                line,
                violation.unwrap_or(Violation::Unanswered),
            ));
        };
        match action.verb() {
            Verb::Turn if self.moves.game.table.turn.active == Some(seat) => {
                return self.end(on, seat, END_TURN);
            }
            Verb::Turn => return Err(refusal::not_asked(on, &self.moves, seat)),
            Verb::Concede => return self.begin(on, seat, CONCEDE),
            Verb::AgreeDraw => {
                return Err(Diagnostic::illegal(&TURN_ACTIVE, "a draw is offered with `agree draw`").into());
            }
            _ => {}
        }
        if let Some(shooter) = self.unfired(on, seat, action) {
            let message = format!(
                "{} has yet to fire, and every shot comes before every move",
                on.rules.cards[shooter.card].name
            );
            return Err(Diagnostic::illegal(&CLASH_ORDER, message)
                .hint("fire with it, or say that the firing is done")
                .into());
        }
        if self.is_early(action) {
            self.wait(
                seat,
                &on.terms.writer().action(&self.moves.game.table, seat, action).unwrap_or_default(),
            );
            return Ok(());
        }
        self.moves.take(on, seat, action).map_err(refusal::of_routine)
    }

    fn wait(&mut self, seat: Seat, line: &str) {
        self.waiting.push(Waiting {
            seat: seat.0,
            line: line.into(),
            turn: self.moves.game.table.turn.number,
        });
    }

    /// Whether the engine accepts the action as far as its first question.
    fn check(&self, on: Setting<'_>, seat: Seat, action: &Action) -> Result<(), Violation> {
        let game = &self.moves.game;
        // The hand may be refilled on the way, and a card that is still to be drawn must not be guessed at.
        if let Action::OnDeck { cards, .. } | Action::Cycle { cards: Cycled::Named(cards), .. } = action {
            let copies = |among: &[_], card| among.iter().filter(|&&other| other == card).count();
            if let Some(&card) =
                cards.iter().find(|&&card| copies(cards, card) > copies(game.hand(seat), card))
            {
                return Err(Violation::NotInHand(Missing { card, beneath: false }));
            }
        }
        game.clone().apply(on.rules, seat, action, None)
    }

    /// Whether a person could take this action, with the first answer to any question.
    pub fn allows(&self, on: Setting<'_>, seat: Seat, action: &Action) -> bool {
        let game = &self.moves.game;
        game.pending.is_none()
            && Evaluator::new(on.rules, &game.table, &game.counts()).check_timing(seat, action.verb()).is_ok()
            && game.clone().force(on.rules, seat, action, None, |_, question| question.options[0]).is_ok()
    }

    /// Whether some decision comes before this action.
    fn is_early(&self, action: &Action) -> bool {
        match (self.moves.decision, action.verb()) {
            (Some((_, Phase::Step(now))), Verb::Use) => now == Step::Manage,
            (Some((_, Phase::Step(now))), verb) => self.moves.game.table.step_for(verb) > Some(now),
            (Some((_, phase)), Verb::Move | Verb::Retreat) => phase != Phase::Withdraw,
            _ => false,
        }
    }

    /// Another of the player's cards that would lose its shot if this move in a clash were taken.
    pub fn unfired(&self, on: Setting<'_>, seat: Seat, action: &Action) -> Option<Piece> {
        let (Action::Move { unit, .. } | Action::Retreat { unit, .. }) = action else { return None };
        self.moves.decision.filter(|&decision| decision == (seat, Phase::Fire))?;
        let table = &self.moves.game.table;
        self.useful(on, seat, &[Verb::Fire]).find_map(|shot| match shot {
            Action::Fire { shooter, .. } if shooter != *unit => table.piece(shooter).copied(),
            _ => None,
        })
    }

    /// The allowed actions of these kinds that could do any good.
    fn useful<'a>(
        &'a self,
        on: Setting<'a>,
        seat: Seat,
        verbs: &'a [Verb],
    ) -> impl Iterator<Item = Action> + 'a {
        let (game, table) = (&self.moves.game, &self.moves.game.table);
        let is_wasted = move |action: &Action| match *action {
            Action::Sell { card, .. } => table.buildings(seat).all(|building| building.id == card),
            Action::Repair { card, .. } => table.piece(card).is_some_and(|piece| piece.wounds == 0),
            // A unit's text may give a shot of 0 some effect.
            Action::Fire { shooter, target } => {
                table.piece(shooter).zip(table.piece(target)).is_some_and(|(shooter, target)| {
                    let has_text = shooter.is_unit() && !on.rules.cards[shooter.card].script().is_empty();
                    !has_text && Evaluator::new(on.rules, table, &game.counts()).shot(shooter, target) == 0
                })
            }
            _ => false,
        };
        let actions = candidates(on.rules, table, seat, game.hand(seat)).into_iter();
        actions.filter(move |action| {
            verbs.contains(&action.verb()) && !is_wasted(action) && self.allows(on, seat, action)
        })
    }

    fn has_decision(&self, on: Setting<'_>, seat: Seat, phase: Phase) -> bool {
        let game = &self.moves.game;
        let has_unread = || game.table.owned_by(seat).any(|piece| on.rules.has_unread(piece.card));
        let verbs: &[Verb] = match phase {
            Phase::Step(Step::Manage) => {
                return !Evaluator::new(on.rules, &game.table, &game.counts()).dues(seat).is_empty();
            }
            Phase::Step(Step::Cycle) => return !game.hand(seat).is_empty(),
            Phase::Step(Step::Repair) => &[Verb::Repair],
            Phase::Step(Step::Move) => &[Verb::Move],
            Phase::Step(Step::Sell) => &[Verb::Sell],
            Phase::Step(Step::Option) => return true,
            // Text that is played by hand gets a last chance in each turn and clash.
            Phase::Step(_) | Phase::AfterFire if has_unread() => return true,
            Phase::Step(_) => {
                &[Verb::Buy, Verb::OnDeck, Verb::Maneuver, Verb::Clash, Verb::Intercept, Verb::Use]
            }
            // Firing in the order of choosing tells each player as much as the choices would.
            Phase::Choose => return false,
            Phase::Fire => &[Verb::Fire],
            Phase::AfterFire => &[Verb::Use],
            Phase::Withdraw => &[Verb::Move, Verb::Retreat],
        };
        self.useful(on, seat, verbs).next().is_some()
    }

    /// Makes every move that needs nobody, until a person or a bot must be asked.
    pub fn go_on(&mut self, on: Setting<'_>) -> Result<(), Faults> {
        for _ in 0..MOST_UNASKED {
            let table = &self.moves.game.table;
            let is_current = |waiting: &Waiting| waiting.turn == table.turn.number || is_leaving(waiting);
            self.waiting.retain(|waiting| {
                table.outcome.is_none() && is_current(waiting) && !table.player(Seat(waiting.seat)).out
            });
            if table.outcome.is_some() || !self.move_unasked(on).map_err(refusal::of_routine)? {
                return Ok(());
            }
        }
        Err(Diagnostic::error("card text keeps the game from going on").into())
    }

    /// Says whether there was such a move.
    fn move_unasked(&mut self, on: Setting<'_>) -> Result<bool, Violation> {
        let table = &self.moves.game.table;
        let leaving = self.waiting.iter().position(is_leaving);
        // Once the game is as good as over, nobody is asked to finish the action or the clash.
        let is_skipped = |seat: Seat| {
            let mut leaving = self.waiting.iter().filter(|waiting| is_leaving(waiting));
            leaving.any(|waiting| {
                waiting.seat == seat.0 || waiting.line == AGREE_DRAW || table.remaining().count() == 2
            })
        };
        if let Some(question) = self.moves.question() {
            if !question.is_chance && !is_skipped(question.seat) {
                return Ok(false);
            }
            let mut options = question.options.clone();
            if question.is_chance {
                self.moves.chance(on).shuffle(&mut options);
            }
            return options
                .iter()
                .find_map(|&choice| self.moves.answer(on, choice).ok())
                .map(|()| true)
                .ok_or(Violation::Unanswered);
        }
        let Some((seat, phase)) = self.moves.decision else { return Ok(false) };
        // A log cannot end a game in the middle of a clash, so the clash resolves first.
        if let Some(at) = leaving.filter(|_| table.turn.clash.is_none()) {
            let Waiting { seat, line, .. } = self.waiting.remove(at);
            let action = if line == CONCEDE { Action::Concede } else { Action::AgreeDraw };
            return self.moves.take(on, Seat(seat), &action).map(|()| true);
        }
        match self.waiting.iter().position(|waiting| waiting.seat == seat.0) {
            _ if is_skipped(seat) => self.moves.pass(on).map(|()| true),
            Some(at) => self.take_waiting(on, seat, at).map(|()| true),
            None if on.terms.bot(seat).is_some() || self.has_decision(on, seat, phase) => Ok(false),
            None => self.moves.pass(on).map(|()| true),
        }
    }

    /// Takes a waiting move if its moment has come, and otherwise passes.
    fn take_waiting(&mut self, on: Setting<'_>, seat: Seat, at: usize) -> Result<(), Violation> {
        let line = self.waiting[at].line.clone();
        let action = match self.moves.meaning(on, seat, &line) {
            _ if line == END_TURN => None,
            Ok(Meaning::Actions(_, actions)) => actions.into_iter().next(),
            Ok(Meaning::ByHand(..)) | Err(_) => None,
        };
        let is_due = line != END_TURN && action.as_ref().is_none_or(|action| !self.is_early(action));
        if !is_due && self.moves.pass(on).is_ok() {
            return Ok(());
        }
        self.waiting.remove(at);
        if !is_due || action.is_none_or(|action| self.moves.take(on, seat, &action).is_err()) {
            self.moves.remark(seat, format!("`{line}` could no longer be done when its moment came"));
        }
        Ok(())
    }
}

fn is_leaving(waiting: &Waiting) -> bool {
    [CONCEDE, AGREE_DRAW].contains(&&*waiting.line)
}
