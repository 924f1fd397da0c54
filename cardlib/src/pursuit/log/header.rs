//! The header: the table, the armies, their units and their teams.

use super::words::{Read, card, length, maybe, maybe_card, parts, point, side_length, whole, word};
use super::{ArmyLine, Log, TeamLine, UnitLine, Verb};
use crate::input::Cursor;
use crate::input::limits::PURSUIT_NAME_CHARS;
use crate::pursuit::playing_card::Card;
use crate::pursuit::word::Word;
use crate::pursuit::{Kind, Pile, State, Suit, Table, Unit};
use crate::report::Diagnostic;

const ARMY_PARTS: [&str; 6] = ["morale", "broken", "edge", "hand", "objectives", "slaughtered"];
const UNIT_PARTS: [&str; 6] = ["guards", "points", "move", "strength", "coins", "at"];

/// A header line, as far as it could be read.
pub(super) enum Heading {
    Table(Table),
    Army(ArmyLine),
    Unit(Unit),
}

impl Heading {
    pub fn is_readable(mut line: Cursor<'_>) -> bool {
        let verb = line.verb(Verb::SPELLINGS);
        verb.is_some_and(|verb| matches!(Self::read(line, verb, None), Ok((_, Ok(())))))
    }

    /// A fault after the name comes back beside the heading, so that later lines may still use the name.
    fn read(mut line: Cursor<'_>, verb: Verb, table: Option<Table>) -> Read<(Self, Read<()>)> {
        let line = &mut line;
        match verb {
            Verb::Table => {
                let width = side_length(line)?;
                line.one_of(&[("by", ()), ("x", ()), ("×", ())]).ok_or_else(|| line.expected("`by`"))?;
                Ok((Self::Table(Table { width, height: side_length(line)? }), line.finish()))
            }
            Verb::Army => {
                let name = new_name(line, "the army's name", Cursor::label)?;
                let mut army = ArmyLine { line: line.line.number, name, ..ArmyLine::default() };
                let rest = read_army(line, &mut army);
                Ok((Self::Army(army), rest))
            }
            Verb::Unit => {
                let mut unit = Unit {
                    name: new_name(line, "the unit's name", unit_name)?,
                    kind: Kind::Battalion,
                    suit: Suit::Clubs,
                    state: State::Full,
                    guards: false,
                    points: 0,
                    movement: None,
                    strength: None,
                    coins: None,
                    at: None,
                    pile: Pile::Field,
                    standing: false,
                };
                let rest = read_unit(line, &mut unit, table);
                Ok((Self::Unit(unit), rest))
            }
            _ => Err(line.expected("a line of the header")),
        }
    }
}

fn new_name<'a>(
    line: &mut Cursor<'a>,
    what: &str,
    take: fn(&mut Cursor<'a>) -> Option<&'a str>,
) -> Read<String> {
    let (before, start) = (*line, line.position());
    let name =
        take(line).filter(|name| !crate::input::key(name).is_empty()).ok_or_else(|| before.expected(what))?;
    if name.chars().count() > PURSUIT_NAME_CHARS {
        let message = format!("this name is longer than the limit of {PURSUIT_NAME_CHARS} characters");
        return Err(Diagnostic::error(message).at(line.place_since(start)));
    }
    line.mark(':');
    line.mark(',');
    Ok(name.to_owned())
}

/// A unit's name runs up to its type, and may itself hold such a word: `Light Company company`.
fn unit_name<'a>(line: &mut Cursor<'a>) -> Option<&'a str> {
    let mut after = *line;
    if let Some(name) = after.quoted()
        && maybe::<Kind>(&mut { after }).is_some()
    {
        *line = after;
        return Some(name);
    }
    // The name ends where the most of TYPE SUIT STATE fit after it, so that a typo in one of them is found.
    let (mut best, mut end) = (None, *line);
    while end.word().is_some() || end.mark(',') || end.mark(':') || end.mark('=') {
        let mut next = end;
        let mut fits = |found: fn(&mut Cursor<'a>) -> bool| {
            next.mark(',');
            let fit = found(&mut next);
            if !fit {
                next.word();
            }
            u8::from(fit)
        };
        let fit = fits(|at| maybe::<Kind>(at).is_some())
            + fits(|at| maybe::<Suit>(at).is_some())
            + fits(|at| maybe::<State>(at).is_some());
        if fit > best.map_or(0, |(fit, _)| fit) {
            best = Some((fit, end));
        }
    }
    let Some((_, end)) = best else { return line.label() };
    let name = &line.line.text[end.since(line.position())];
    let inside = line.quoted().filter(|_| line.position() == end.position());
    *line = end;
    Some(inside.unwrap_or(name.trim_end_matches(':')))
}

fn read_army(line: &mut Cursor<'_>, army: &mut ArmyLine) -> Read<()> {
    let (mut morale, after_name) = (None, *line);
    let read = parts(line, &ARMY_PARTS, |key, line| {
        match key {
            "morale" => morale = Some(whole(line)?),
            "broken" => army.broken = true,
            "edge" => army.edge = Some(word(line)?),
            "hand" => army.hand = hand(line)?,
            "objectives" => army.objectives = whole(line)?,
            _ => army.slaughtered = whole(line)?,
        }
        Ok(())
    });
    read.map_err(|fault| match line.position() == after_name.position() && fault.hints().is_empty() {
        true => fault.hint("an army's name is one word, or several in double quotes"),
        false => fault,
    })?;
    army.morale = morale.ok_or_else(|| line.expected("`morale N`"))?;
    Ok(())
}

fn hand(line: &mut Cursor<'_>) -> Read<Vec<Card>> {
    let mut hand = vec![card(line)?];
    loop {
        let promised = line.mark(',') | line.keyword("and");
        let ends = line.is_done() || ARMY_PARTS.iter().any(|key| line.peek().eq_ignore_ascii_case(key));
        match maybe_card(line) {
            Some(next) => hand.push(next),
            None if promised && !ends => hand.push(card(line)?),
            None => return Ok(hand),
        }
    }
}

fn read_unit(line: &mut Cursor<'_>, unit: &mut Unit, table: Option<Table>) -> Read<()> {
    unit.kind = word(line)?;
    line.mark(',');
    unit.suit = word(line)?;
    line.mark(',');
    unit.guards = line.keyword("guards");
    unit.state = word(line)?;
    let mut points = None;
    parts(line, &UNIT_PARTS, |key, line| {
        match key {
            "guards" => unit.guards = true,
            "points" => points = Some(whole(line)?),
            "move" => unit.movement = Some(length(line)?),
            "strength" => unit.strength = Some(whole(line)?),
            "coins" => unit.coins = Some(whole(line)?),
            _ => unit.at = Some(point(line, table)?),
        }
        Ok(())
    })?;
    unit.points = points.ok_or_else(|| line.expected("`points N`"))?;
    Ok(())
}

impl Log {
    pub(super) fn read_heading(&mut self, whole_line: Cursor<'_>, verb: Verb) -> Read<()> {
        let mut line = whole_line;
        line.word();
        let (heading, rest) = Heading::read(line, verb, self.table).map_err(|fault| verb.explain(fault))?;
        let fault = |message: String| Diagnostic::error(message).at(whole_line.place());
        match heading {
            Heading::Table(_) if self.table.is_some() => {
                return Err(fault("the table's size is given twice".into()).hint("keep one `table` line"));
            }
            Heading::Table(table) => self.table = Some(table),
            Heading::Army(army) => {
                if let Some(taken) = self.army_names.insert(&army.name, self.armies.len()) {
                    return Err(fault(format!("two armies are named `{}`", army.name))
                        .also(self.place(self.armies[taken].line), "the first")
                        .hint("give each army a name of its own"));
                }
                self.armies.push(army);
            }
            Heading::Unit(unit) => {
                if let Some(taken) = self.unit_names.insert(&unit.name, self.units.len()) {
                    return Err(fault(format!("two units are named `{}`", unit.name))
                        .also(self.place(self.units[taken].line), "the first")
                        .hint("unit names differ across both armies"));
                }
                let army = self.armies.len().saturating_sub(1);
                self.units.push(UnitLine { line: line.line.number, army, unit });
                if self.armies.is_empty() {
                    let fault = fault("this unit belongs to no army".into());
                    return Err(fault.hint("put it below its `army` line"));
                }
            }
        }
        rest.map_err(|fault| verb.explain(fault))
    }

    pub(super) fn read_team(&mut self, whole_line: Cursor<'_>) -> Read<()> {
        let mut line = whole_line;
        line.word();
        let army = self.army(&mut line)?;
        line.mark(':');
        let players = players(&mut line).map_err(|fault| Verb::Team.explain(fault))?;
        if let Some(first) = self.teams.iter().find(|team| team.army == army) {
            return Err(Diagnostic::error(format!("{} has two `team` lines", self.armies[army].name))
                .at(whole_line.place())
                .also(self.place(first.line), "the first")
                .hint("list all its players on one line, the leader first"));
        }
        self.teams.push(TeamLine { line: line.line.number, army, players });
        Ok(())
    }
}

fn players(line: &mut Cursor<'_>) -> Read<Vec<(String, u32)>> {
    let mut players = Vec::new();
    while players.is_empty() || !line.is_done() {
        players.push((new_name(line, "a player's name", Cursor::label)?, whole(line)?));
        line.mark(',');
        line.keyword("and");
    }
    Ok(players)
}
