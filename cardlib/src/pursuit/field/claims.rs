//! The score, and the `expect` and `result` lines that are checked against it.

use super::{Battlefield, Phase, Ruling, enemy};
use crate::pursuit::log::{ArmyId, Claim, UnitId, on_line};
use crate::pursuit::score::{HONORS_POINTS, grading, outcome};
use crate::pursuit::{Grade, Pile, Term};
use crate::report::rules::pursuit::{CARD_POINTS, CLAIM, VICTORY_GRADE, VICTORY_SUM};
use crate::report::{Basis, Diagnostic, Rule};

/// The most lines that a wrong score points at.
const MOST_CAUSES: usize = 12;

impl Battlefield<'_> {
    /// The units that an army counts in one pile: the enemy's, if slaughtered or captured.
    pub fn pile(&self, army: ArmyId, pile: Pile) -> impl Iterator<Item = UnitId> {
        let owner = if pile.is_lost() { enemy(army) } else { army };
        (0..self.pieces.len()).filter(move |&id| self.pieces[id].army == owner && self.unit(id).pile == pile)
    }

    pub fn terms(&self, army: ArmyId) -> [Term; 7] {
        let header = &self.log.armies[army];
        let points = |pile| self.pile(army, pile).map(|id| u64::from(self.unit(id).points)).sum::<u64>();
        let honors = self.honors.is_some_and(|(declarer, _)| declarer == army);
        [
            Term::new("morale", 1, header.morale.into()),
            Term::new("defeated", 1, points(Pile::Defeated)),
            Term::new("field", 2, points(Pile::Field)),
            Term::new("slaughtered", 2, points(Pile::Slaughtered) + u64::from(header.slaughtered)),
            Term::new("veterans", 3, points(Pile::Veteran) + points(Pile::Captured)),
            Term::new("objectives", 1, header.objectives.into()),
            Term::new("honors", 1, if honors { HONORS_POINTS } else { 0 }),
        ]
    }

    pub fn score(&self, army: ArmyId) -> u64 {
        self.terms(army).iter().map(|term| term.score).sum()
    }

    /// The army with a victory as things stand, and the grade. There must be two armies.
    pub fn outcome(&self) -> (Option<ArmyId>, Grade) {
        outcome([self.score(0), self.score(1)])
    }

    fn sum(&self, army: ArmyId) -> String {
        let terms = self.terms(army).into_iter().filter(|term| term.score > 0 || term.name == "morale");
        let working: Vec<_> = terms.map(|term| format!("{term} {}", term.name)).collect();
        format!("{} scores {} = {}", self.army_name(army), working.join(" + "), self.score(army))
    }

    pub(super) fn expect(&self, claim: Claim) -> Ruling {
        let (id, claimed) = match claim {
            Claim::Scores(army, claimed) => return self.expect_score(army, claimed),
            // A unit keeps its state in a pile, unless it was eliminated.
            Claim::State(id, state)
                if self.unit(id).state == state && self.unit(id).pile != Pile::Slaughtered =>
            {
                return Ok(());
            }
            Claim::Pile(id, pile) if self.unit(id).pile == pile => return Ok(()),
            Claim::Guards(id) if self.unit(id).guards => return Ok(()),
            Claim::State(id, state) => (id, state.to_string()),
            Claim::Pile(id, Pile::Field) => (id, "in the field".into()),
            Claim::Pile(id, pile) => (id, pile.to_string()),
            Claim::Guards(id) => (id, "guards".into()),
        };
        let (name, piece) = (self.name(id), &self.pieces[id]);
        let truth = match (piece.unit.pile, claim) {
            (Pile::Field, Claim::Pile(..)) => "in the field".into(),
            (Pile::Field, _) => piece.unit.state.to_string(),
            (pile @ Pile::Slaughtered, _) | (pile, Claim::Pile(..)) => pile.to_string(),
            (pile, _) => format!("{} and {pile}", piece.unit.state),
        };
        let fault = Diagnostic::illegal(&CLAIM, format!("{name} is {truth}, not {claimed}"));
        let fault = piece
            .history
            .iter()
            .fold(fault, |fault, change| fault.also(on_line(change.line), change.label(name)));
        // An attack's outcome is taken from the log, so no rule explains it.
        let rule = piece.history.last().and_then(|change| change.rule).filter(|&rule| rule != &CARD_POINTS);
        Err(rule.into_iter().fold(fault, by_rule))
    }

    fn expect_score(&self, army: ArmyId, claimed: u64) -> Ruling {
        let score = self.score(army);
        if score == claimed {
            return Ok(());
        }
        let message = format!("{} scores {score}, not {claimed}", self.army_name(army));
        let mut fault = Diagnostic::illegal(&CLAIM, message);
        let mut causes = Vec::new();
        for (pile, times) in
            [(Pile::Defeated, 1), (Pile::Slaughtered, 2), (Pile::Veteran, 3), (Pile::Captured, 3)]
        {
            causes.extend(self.pile(army, pile).filter_map(|id| {
                let label = format!("{} is {pile}: {times} × {}", self.name(id), self.unit(id).points);
                Some((self.pieces[id].history.last()?.line, label))
            }));
        }
        let honors = self.honors.filter(|&(declarer, _)| declarer == army);
        causes.extend(honors.map(|(_, line)| (line, format!("Honors of War: {HONORS_POINTS}"))));
        for (line, label) in causes.into_iter().take(MOST_CAUSES) {
            fault = fault.also(on_line(line), label);
        }
        Err(by_rule(fault.hint(self.sum(army)), &VICTORY_SUM))
    }

    pub(super) fn result(&mut self, winner: Option<ArmyId>, grade: Option<Grade>) -> Ruling {
        self.admits(Phase::Result, "the result")?;
        let (true_winner, true_grade) = self.outcome();
        let words = |winner: Option<ArmyId>, grade: Option<Grade>| match winner {
            Some(army) => format!(
                "a {}victory for {}",
                grade.map(|grade| format!("{grade} ")).unwrap_or_default(),
                self.army_name(army)
            ),
            None => "a draw".into(),
        };
        let truth = words(true_winner, Some(true_grade));
        if winner != true_winner || grade.is_some_and(|grade| grade != true_grade) {
            let fault =
                Diagnostic::illegal(&CLAIM, format!("the result is {truth}, not {}", words(winner, grade)))
                    .labelled(grading([self.score(0), self.score(1)]))
                    .hint(self.sum(0))
                    .hint(self.sum(1));
            return Err(by_rule(fault, &VICTORY_GRADE));
        }
        self.enter(Phase::Result);
        self.card = None;
        tell!(self, "the result is {truth}");
        Ok(())
    }
}

/// Adds the rule that brought about the true state.
fn by_rule(fault: Diagnostic, rule: &'static Rule) -> Diagnostic {
    fault.hint(format!("by {}: {}", rule.id, rule.quote(Basis::Ruling)))
}
