//! Morale checks and promotion.

use super::{Battlefield, Phase, Ruling, enemy};
use crate::pursuit::log::{UnitId, on_line};
use crate::pursuit::playing_card::Card;
use crate::pursuit::{State, Suit};
use crate::report::Diagnostic;
use crate::report::rules::pursuit::{
    CHECK_BROKEN_ARMY, CHECK_DRAW, CHECK_EACH_ONCE, CHECK_PROMOTE, CHECK_UNBROKEN_ARMY,
};

impl Battlefield<'_> {
    /// The units that must check before `checker` does, or before play goes on.
    pub fn checks_owed(&self, checker: Option<UnitId>) -> Vec<UnitId> {
        if checker.is_some_and(|id| self.is_routing(self.pieces[id].army)) {
            return Vec::new();
        }
        let owes = |id: &UnitId| {
            let piece = &self.pieces[*id];
            piece.checked.is_none() && !piece.excused && (checker.is_none() || self.is_routing(piece.army))
        };
        (0..self.pieces.len()).filter(owes).collect()
    }

    pub(super) fn checks_done(&self, checker: Option<UnitId>) -> Ruling {
        let owed = self.checks_owed(checker);
        let Some(&first) = owed.first() else { return Ok(()) };
        let names = self.names(owed, "and");
        let message = match checker {
            Some(id) => format!("{} cannot check before the broken army's {names}", self.name(id)),
            None => format!("play goes on without a morale check for {names}"),
        };
        Err(Diagnostic::illegal(&CHECK_EACH_ONCE, message)
            .labelled("too early")
            .also(on_line(self.log.units[first].line), "this unit has not checked")
            .hint(format!("write `check {} CARD` above this line", self.name(first))))
    }

    pub(super) fn check(&mut self, id: UnitId, first: Card, second: Option<Card>) -> Ruling {
        self.admits(Phase::Checks, "a morale check")?;
        let name = self.name(id);
        if let Some(line) = self.pieces[id].checked {
            let fault = Diagnostic::illegal(&CHECK_EACH_ONCE, format!("{name} has already checked"));
            return Err(fault.labelled("a second check").also(on_line(line), "its check"));
        }
        self.checks_done(Some(id))?;
        [Some(first), second].into_iter().flatten().try_for_each(|card| self.drawable(card))?;

        let (unit, routing) = (self.unit(id), self.is_routing(self.pieces[id].army));
        let (state, guards) = (unit.state, unit.guards);
        let suit = if state.is_spent() { Suit::Clubs } else { unit.suit };
        let unshakable = guards && state == State::Full && !routing;
        let draws_again = suit == Suit::Spades && first.suit() == Some(Suit::Spades) && !unshakable;
        if draws_again != second.is_some() {
            return Err(self.wrong_draw(id, first, unshakable, draws_again));
        }
        let last = second.unwrap_or(first);
        let fails = !unshakable && last.suit().is_none_or(|drawn| drawn > suit || drawn == Suit::Spades);

        self.pieces[id].checked = Some(self.line);
        self.last_check = Some((id, unshakable && first.suit().is_none_or(|drawn| drawn == Suit::Spades)));
        tell!(
            self,
            "{name} checks as {}, draws {first}{} and {}",
            if unshakable { "guards".into() } else { suit.to_string() },
            second.map(|card| format!(", then {card},")).unwrap_or_default(),
            if fails { "fails" } else { "passes" }
        );
        let after = match (routing, fails, state) {
            (true, true, _) if suit == Suit::Spades && last.is_joker() => State::Broken,
            (true, true, _) => {
                self.reduce(id, &CHECK_BROKEN_ARMY);
                return Ok(());
            }
            (false, true, State::Full) => State::Demoralized,
            (false, false, State::Demoralized) if guards || suit == Suit::Hearts => State::Full,
            _ => state,
        };
        self.set_state(id, after, if routing { &CHECK_BROKEN_ARMY } else { &CHECK_UNBROKEN_ARMY });
        if after != state {
            tell!(self, "{name} is now {after}");
        }
        Ok(())
    }

    fn drawable(&self, card: Card) -> Ruling {
        let Some(army) = self.hands.iter().position(|hand| hand.contains(&card)) else { return Ok(()) };
        let message = format!("{card} cannot be drawn: it is in {}'s hand", self.army_name(army));
        Err(Diagnostic::illegal(&CHECK_DRAW, message)
            .also(on_line(self.log.armies[army].line), format!("{card} is held here"))
            .hint("any card that is in neither hand may be drawn"))
    }

    fn wrong_draw(&self, id: UnitId, first: Card, unshakable: bool, draws_again: bool) -> Diagnostic {
        let (name, unit) = (self.name(id), self.unit(id));
        if draws_again {
            let message = format!("{name} must draw again: it is a spades unit, and {first} is a spade");
            return Diagnostic::illegal(&CHECK_DRAW, message)
                .labelled("one card")
                .hint(format!("write both cards: `check {name} {first} CARD`"));
        }
        let why = match unit.suit {
            _ if unshakable => "guards of an unbroken army at full morale cannot fail".into(),
            Suit::Spades if unit.state.is_spent() => format!("a {} unit checks as clubs", unit.state),
            Suit::Spades => format!("{first} is not a spade"),
            suit => format!("it is a {suit} unit"),
        };
        Diagnostic::illegal(&CHECK_DRAW, format!("{name} draws just one card: {why}"))
            .labelled("two cards")
            .hint(format!("`check {name} {first}` would have been legal"))
    }

    pub(super) fn promote(&mut self, id: UnitId) -> Ruling {
        let name = self.name(id);
        let refuse =
            |why: String| Diagnostic::illegal(&CHECK_PROMOTE, format!("{name} cannot be promoted: {why}"));
        let guards = match self.last_check {
            Some((guards, true)) => guards,
            Some((checker, false)) => {
                let piece = &self.pieces[checker];
                let before = piece.history.iter().rev().nth(1).map(|change| change.state);
                let why = match before {
                    _ if self.is_routing(piece.army) => "is in a broken army",
                    _ if !piece.unit.guards => "is not a guards unit",
                    Some(State::Full) => "drew neither a spade nor a joker",
                    _ => "was not at full morale when it drew",
                };
                let line = on_line(piece.checked.unwrap_or(self.line));
                return Err(refuse(format!("{} {why}", self.name(checker)))
                    .also(line, "this check earns no promotion"));
            }
            None => return Err(refuse("the line before is not a check by guards".into())),
        };
        let army = self.pieces[guards].army;
        let could_be = |field: &Self, fault: Diagnostic| {
            let near = field.in_field(army).filter(|&other| other != guards && field.reaches(guards, other));
            match field.names(near, "or") {
                names if names.is_empty() => {
                    fault.hint(format!("no other unit is in range of {}", field.name(guards)))
                }
                names => fault.hint(format!("{} could have promoted {names}", field.name(guards))),
            }
        };
        if self.pieces[id].army != army {
            return Err(could_be(self, refuse(format!("it is {}'s unit", self.army_name(enemy(army))))));
        }
        self.within_reach(guards, id, &CHECK_PROMOTE).map_err(|fault| could_be(self, fault))?;
        self.set_state(id, State::Full, &CHECK_PROMOTE);
        let piece = &mut self.pieces[id];
        (piece.unit.guards, piece.excused) = (true, true);
        tell!(self, "{name} is promoted to guards by {}, at full morale", self.name(guards));
        Ok(())
    }
}
