//! Screening: light troops slowing an enemy's move.

use super::state::Screen;
use super::{Battlefield, Phase, Ruling};
use crate::pursuit::ground::{exceeds, figure};
use crate::pursuit::log::{Action, Terrain, UnitId, on_line};
use crate::pursuit::{Kind, Point, State};
use crate::report::Diagnostic;
use crate::report::rules::pursuit::{MOVE_DISTANCE, SCREEN_ABLE};

const FALL_BACK: f64 = 0.5;

impl Battlefield<'_> {
    pub(super) fn screen(
        &mut self,
        id: UnitId,
        against: UnitId,
        terrain: Option<Terrain>,
        to: Option<Point>,
    ) -> Ruling {
        self.admits(Phase::Cards, "a screen")?;
        self.not_over()?;
        self.present(id, &SCREEN_ABLE)?;
        self.present(against, &SCREEN_ABLE)?;
        self.able_to_screen(id, against, terrain)?;
        let (name, mover, army) = (self.name(id), self.name(against), self.pieces[against].army);
        if self.card.is_none_or(|play| play.army != army) && self.may_withdraw(against).is_err() {
            let army = self.army_name(army);
            let message = format!("{name} cannot screen now: {mover} cannot move until {army} plays a card");
            let hint = format!("write the screen under {army}'s card, on the line before the move");
            return Err(Diagnostic::illegal(&SCREEN_ABLE, message).hint(hint));
        }
        if let Some(to) = to.filter(|&to| self.unit(id).at != Some(to)) {
            self.fall_back(id, against, to)?;
        }
        self.pieces[id].screened = true;
        self.screen = Some(Screen { unit: id, against, line: self.line });
        self.enter(Phase::Withdrawal);
        tell!(
            self,
            "{name} screens against {mover}{}",
            to.map(|to| format!(", falling back to {to}")).unwrap_or_default()
        );
        Ok(())
    }

    fn able_to_screen(&self, id: UnitId, against: UnitId, terrain: Option<Terrain>) -> Ruling {
        let (unit, mover) = (self.unit(id), self.unit(against));
        let why = match (unit.kind, terrain) {
            _ if self.pieces[id].army == self.pieces[against].army => {
                format!("{} is on its own side", mover.name)
            }
            (kind, _) if !kind.is_light() => format!("it is a {kind}"),
            _ if unit.state != State::Full => format!("it is {}", unit.state),
            (Kind::Company, None) => "it is a company, and the line names no village, wood or swamp".into(),
            (Kind::Company, Some(Terrain::Swamp)) if !mover.kind.is_foot() => {
                format!("a swamp serves only against foot, and {} is a {}", mover.name, mover.kind)
            }
            _ => return Ok(()),
        };
        let mut fault = Diagnostic::illegal(&SCREEN_ABLE, format!("{} cannot screen: {why}", unit.name));
        if unit.kind.is_light() && unit.state != State::Full {
            fault = self.with_cause(fault, id);
        }
        let army = self.pieces[id].army;
        let able = |kind| {
            let fit =
                |&other: &UnitId| self.unit(other).kind == kind && self.unit(other).state == State::Full;
            self.names(self.in_field(army).filter(fit), "or")
        };
        let (troops, companies) = (able(Kind::Troop), able(Kind::Company));
        if !troops.is_empty() {
            fault = fault.hint(format!("{troops} may screen against an enemy anywhere"));
        }
        if !companies.is_empty() {
            fault = fault.hint(format!("{companies} may screen against an enemy `in village` or `in wood`"));
        }
        Err(fault)
    }

    fn fall_back(&mut self, id: UnitId, against: UnitId, to: Point) -> Ruling {
        let (name, army) = (self.name(id), self.pieces[id].army);
        if !self.is_routing(army) {
            self.clear_of_cover(id, Some(to))?;
        }
        match self.unit(id).at {
            None => self.assume(format!("{name} falls back no more than half a space")),
            Some(from) if exceeds(from.distance(to), FALL_BACK) => {
                let length = figure(from.distance(to), FALL_BACK);
                let message =
                    format!("{name} cannot fall back {length}: a screen falls back half a space at most");
                return Err(Diagnostic::illegal(&MOVE_DISTANCE, message)
                    .labelled(format!("{length} from {from}"))
                    .hint(format!("on that line, half a space reaches {}", from.towards(to, FALL_BACK))));
            }
            Some(from) => self.goes_back(id, against, from, to)?,
        }
        let unit = &mut self.pieces[id].unit;
        (unit.at, unit.standing) = (Some(to), false);
        Ok(())
    }

    /// Whether a screen falls back: away from the mover or, for a routing unit, towards its own edge.
    fn goes_back(&mut self, id: UnitId, against: UnitId, from: Point, to: Point) -> Ruling {
        let (name, mover, army) = (self.name(id), self.name(against), self.pieces[id].army);
        let routing = self.is_routing(army);
        let away = self.unit(against).at.map(|foe| exceeds(foe.distance(to), foe.distance(from)));
        let home = self.log.armies[army].edge.filter(|_| routing);
        match (home, away) {
            (Some(edge), Some(false)) => return self.homeward(id, from, to, edge),
            (Some(edge), None) if exceeds(edge.gain(from, to), 0.0) => {}
            (_, Some(true)) => {}
            (_, Some(false)) if !routing => {
                let message = format!("{name} does not fall back: it ends no farther from {mover}");
                return Err(
                    Diagnostic::illegal(&SCREEN_ABLE, message).hint("it could have stayed where it was")
                );
            }
            _ => self.assume(format!("the way that {name} goes is back from {mover}")),
        }
        Ok(())
    }

    /// Refuses any line after a screen but the move that it was made against.
    pub(super) fn follows_screen(&self, action: Action) -> Ruling {
        let Some(screen) = self.screen.filter(|screen| action.mover() != Some(screen.against)) else {
            return Ok(());
        };
        // A fault in the line itself is reported first, since it is more useful than "out of place".
        Self { screen: None, events: None, ..self.clone() }.act(action)?;
        let mover = self.name(screen.against);
        let message = match action {
            Action::Screen { .. } => format!(
                "only one unit may screen against a move, and {} already does",
                self.name(screen.unit)
            ),
            _ => format!("a screen against {mover} must be followed by the move of {mover}"),
        };
        Err(Diagnostic::illegal(&SCREEN_ABLE, message)
            .labelled(format!("{mover} should move here"))
            .also(on_line(screen.line), "the screen")
            .hint("write a screen on the line just before the move that it slows"))
    }

    /// Whether a move is known to advance on the screen made against it.
    pub(super) fn is_slowed(&self, id: UnitId, from: Point, to: Point) -> bool {
        let post = self.screen.and_then(|screen| self.unit(screen.unit).at);
        post.zip(self.unit(id).movement).is_some_and(|(post, range)| {
            exceeds(post.distance(from), post.distance(to)) && !exceeds(post.distance(to), range)
        })
    }
}
