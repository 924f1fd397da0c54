//! Moves, exits and ranges: measured where the log gives the figures, and taken on trust where not.

use super::{Battlefield, Ruling, enemy};
use crate::pursuit::ground::{exceeds, figure};
use crate::pursuit::log::{ExitEdge, UnitId, on_line};
use crate::pursuit::{Pile, Point, Side, State};
use crate::report::rules::pursuit::{EXIT_EDGE, MOVE_COVER, MOVE_DISTANCE, MOVE_HOMEWARD};
use crate::report::words::list;
use crate::report::{Diagnostic, Rule};

/// How near to a standing unit no pursuer may come.
const COVER: f64 = 1.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Pace {
    Retreat,
    Flee,
    Card,
}

impl Battlefield<'_> {
    /// Moves a unit. Without `to`, its position is unknown from here on.
    pub(super) fn travel(&mut self, id: UnitId, to: Option<Point>, pace: Pace) -> Ruling {
        let (name, army, unit) = (self.name(id), self.pieces[id].army, self.unit(id));
        let (path, mut trusted) = (unit.at.zip(to), Vec::new());
        match path.zip(unit.movement) {
            Some(((from, to), movement)) => self.within_movement(id, from, to, movement, pace)?,
            None if pace == Pace::Retreat => trusted.push("within half its movement"),
            None => trusted.push("within its movement"),
        }
        if self.screen.is_some_and(|screen| path.is_none() || self.unit(screen.unit).at.is_none()) {
            trusted.push("no farther than the screen allows");
        }
        if self.is_routing(army) {
            match path.zip(self.log.armies[army].edge) {
                Some(((from, to), edge)) => self.homeward(id, from, to, edge)?,
                None => trusted.push("towards its own edge"),
            }
        } else if !self.clear_of_cover(id, to)? {
            trusted.push("clear of every standing unit");
        }
        let verb = match pace {
            Pace::Retreat => "retreats",
            Pace::Flee => "flees",
            Pace::Card => "moves",
        };
        if !trusted.is_empty() {
            self.assume(format!("{name} {verb} {}", list(trusted, "and")));
        }
        tell!(
            self,
            "{name} {verb}{}{}{}",
            path.map(|(from, to)| format!(" {}", figure(from.distance(to), 0.0))).unwrap_or_default(),
            to.map(|to| format!(" to {to}")).unwrap_or_default(),
            if path.is_some_and(|(from, to)| self.is_slowed(id, from, to)) {
                ", slowed by the screen"
            } else {
                ""
            }
        );
        let unit = &mut self.pieces[id].unit;
        (unit.at, unit.standing) = (to, false);
        Ok(())
    }

    /// How far a unit may go on this path.
    fn allowance(&self, id: UnitId, from: Point, to: Point, movement: f64) -> f64 {
        (movement - f64::from(self.is_slowed(id, from, to))).max(0.0)
    }

    fn within_movement(&self, id: UnitId, from: Point, to: Point, movement: f64, pace: Pace) -> Ruling {
        let base = if pace == Pace::Retreat { movement / 2.0 } else { movement };
        let (length, allowed) = (from.distance(to), self.allowance(id, from, to, base));
        if !exceeds(length, allowed) {
            return Ok(());
        }
        let (name, length, shown) = (self.name(id), figure(length, allowed), figure(allowed, -1.0));
        let mut limit = match pace {
            Pace::Retreat => format!("a retreat is half its movement of {movement}"),
            _ => format!("its movement is {movement}"),
        };
        let screen = self.screen.filter(|_| self.is_slowed(id, from, to));
        limit.extend(screen.map(|_| ", less 1 for the screen"));
        let fault = Diagnostic::illegal(&MOVE_DISTANCE, format!("{name} cannot move {length}: {limit}"))
            .labelled(format!("{length} from {from}; {shown} allowed"))
            .hint(format!("on that line, its movement reaches {}", from.towards(to, allowed)));
        Err(screen.into_iter().fold(fault, |fault, screen| fault.also(on_line(screen.line), "the screen")))
    }

    pub(super) fn homeward(&self, id: UnitId, from: Point, to: Point, edge: Side) -> Ruling {
        let gain = edge.gain(from, to);
        if exceeds(gain, 0.0) {
            return Ok(());
        }
        let (name, army) = (self.name(id), self.pieces[id].army);
        let how = match exceeds(0.0, gain) {
            true => format!("{} farther from", figure(-gain, 0.0)),
            false => "no nearer to".into(),
        };
        let needed = match edge {
            Side::North => format!("y above {}", from.y),
            Side::South => format!("y below {}", from.y),
            Side::East => format!("x above {}", from.x),
            Side::West => format!("x below {}", from.x),
        };
        Err(Diagnostic::illegal(
            &MOVE_HOMEWARD,
            format!("{name} is routing, but ends {how} its own {edge} edge"),
        )
        .labelled(format!("from {from}"))
        .also(on_line(self.log.armies[army].line), format!("{}'s edge is the {edge}", self.army_name(army)))
        .hint(format!("{name} could have ended its move with {needed}")))
    }

    /// Refuses a pursuer's move past a standing unit. Returns `false` if the log gives too little to measure
    /// it.
    pub(super) fn clear_of_cover(&self, id: UnitId, to: Option<Point>) -> Result<bool, Diagnostic> {
        let (from, mut measured) = (self.unit(id).at, true);
        for other in self.in_field(enemy(self.pieces[id].army)).filter(|&other| self.unit(other).standing) {
            let Some((post, to)) = self.unit(other).at.zip(to) else {
                measured = false;
                continue;
            };
            measured &= from.is_some();
            let nearest = post.distance_to_path(from.unwrap_or(to), to);
            let draws_away = from.is_some_and(|from| !exceeds(post.distance(from), nearest))
                && exceeds(post.distance(to), COVER);
            let home = self.log.armies[self.pieces[other].army].edge;
            let passes = home.is_some_and(|edge| exceeds(edge.gain(post, to), 0.0));
            if !exceeds(nearest, COVER) && (passes || !draws_away) {
                let (name, stander, nearest) = (self.name(id), self.name(other), figure(nearest, COVER));
                let stood = on_line(self.pieces[other].withdrew.unwrap_or(self.line));
                return Err(Diagnostic::illegal(&MOVE_COVER, format!("{name} cannot come within {COVER} of {stander}, which stands"))
                    .labelled(format!("this path comes to {nearest} from {post}"))
                    .also(stood, format!("{stander} stands at {post}"))
                    .hint(format!("{name} could have kept more than {COVER} away, or attacked {stander} from within its movement range")));
            }
        }
        Ok(measured)
    }

    pub(super) fn exit(&mut self, id: UnitId, way: ExitEdge) -> Ruling {
        let (name, piece) = (self.name(id), &self.pieces[id]);
        if !self.is_routing(piece.army) {
            let message =
                format!("{name} cannot leave the table: {} is pursuing", self.army_name(piece.army));
            return Err(Diagnostic::illegal(&EXIT_EDGE, message)
                .hint("a pursuer's units stay in the field, where they count double"));
        }
        let state = piece.unit.state;
        let good_order = state == State::Full && (piece.screened || piece.unit.may_stand() && !piece.fled);
        let edge = if way == ExitEdge::Home { "its own edge" } else { "a flank" };
        if !self.edge_in_range(id, way).map_err(|fault| self.other_way(fault, id, way))? {
            self.assume(format!("{name} is within its movement of {edge}"));
        }
        tell!(self, "{name} leaves by {edge}, {}", if good_order { "in good order" } else { "in disorder" });
        let pile = match way {
            _ if good_order => Pile::Veteran,
            ExitEdge::Flank if state.is_spent() => Pile::Slaughtered,
            _ => Pile::Defeated,
        };
        self.send(id, pile, &EXIT_EDGE);
        Ok(())
    }

    /// Refuses an exit if no edge that could be meant is near enough. Returns `false` if that is not known.
    fn edge_in_range(&self, id: UnitId, way: ExitEdge) -> Result<bool, Diagnostic> {
        let (unit, home) = (self.unit(id), self.log.armies[self.pieces[id].army].edge);
        let Some((at, movement)) = unit.at.zip(unit.movement) else { return Ok(false) };
        let sides = match (home, way) {
            (Some(home), ExitEdge::Home) => &[home][..],
            (Some(home), ExitEdge::Flank) => &home.flanks(),
            (None, _) => &Side::ALL,
        };
        let exits: Vec<_> =
            sides.iter().filter_map(|&side| Some((side, side.nearest(at, self.log.table)?))).collect();
        if exits.iter().any(|&(_, exit)| !exceeds(at.distance(exit), self.allowance(id, at, exit, movement)))
        {
            return Ok(home.is_some());
        }
        let nearest = exits.iter().min_by(|(_, a), (_, b)| at.distance(*a).total_cmp(&at.distance(*b)));
        let Some(&(side, exit)) = nearest.filter(|_| exits.len() == sides.len()) else { return Ok(false) };
        let allowed = self.allowance(id, at, exit, movement);
        let length = figure(at.distance(exit), allowed);
        let slowed = if allowed < movement { ", less 1 for the screen" } else { "" };
        let message = format!(
            "{} cannot exit: the {side} edge is {length} away, and its movement is {movement}{slowed}",
            unit.name
        );
        Err(Diagnostic::illegal(&EXIT_EDGE, message).labelled(format!("from {at}")))
    }

    fn other_way(&self, fault: Diagnostic, id: UnitId, way: ExitEdge) -> Diagnostic {
        let other = if way == ExitEdge::Home { ExitEdge::Flank } else { ExitEdge::Home };
        fault.hint(match self.edge_in_range(id, other) {
            Ok(true) => format!("`exit {} {other}` is within its movement", self.name(id)),
            _ => "it could have moved towards its own edge, and left under a later card".into(),
        })
    }

    /// How far apart two units are, and how far the first reaches, if the log tells.
    fn range(&self, by: UnitId, target: UnitId) -> Option<(f64, f64)> {
        Some((self.unit(by).at?.distance(self.unit(target).at?), self.unit(by).movement?))
    }

    /// Whether one unit may be within its movement range of another.
    pub fn reaches(&self, by: UnitId, target: UnitId) -> bool {
        self.range(by, target).is_none_or(|(apart, range)| !exceeds(apart, range))
    }

    pub(super) fn within_reach(&mut self, by: UnitId, target: UnitId, rule: &'static Rule) -> Ruling {
        let (actor, name) = (self.name(by), self.name(target));
        match self.range(by, target) {
            None => self.assume(format!("{name} is within the movement range of {actor}")),
            Some((apart, range)) if exceeds(apart, range) => {
                let message =
                    format!("{name} is {} from {actor}, whose movement is {range}", figure(apart, range));
                let places =
                    [by, target].map(|id| self.unit(id).at.map(|at| format!("{} is at {at}", self.name(id))));
                return Err(
                    Diagnostic::illegal(rule, message).labelled(list(places.into_iter().flatten(), "and"))
                );
            }
            Some(_) => {}
        }
        Ok(())
    }
}
