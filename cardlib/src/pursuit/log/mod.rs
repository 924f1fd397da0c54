//! Reading a `.pursuit` log. Nothing here knows a rule: a line is read, or it is a fault.

mod action;
mod header;
mod model;
mod play;
mod verb;
mod words;

use super::word::Word;
use crate::input::limits::{LOG_FAULTS, PURSUIT_UNITS};
use crate::input::{Cursor, Names, Source, is_title, log_lines, read_format};
use crate::report::{Diagnostic, Faults, Ruleset};

pub(super) use action::{Action, ArmyId, Claim, ExitEdge, Outcome, Power, Terrain, UnitId};
use header::Heading;
pub(super) use model::{ArmyLine, Log, Step, TeamLine, UnitLine, on_line};
pub(super) use verb::Verb;
pub use verb::verbs;
pub(super) use words::quoted;

impl Log {
    pub fn read(source: &Source) -> Result<Self, Faults> {
        let lines: Vec<_> = log_lines(source)?.collect();
        let mut log = Self {
            source: source.clone(),
            table: None,
            armies: Vec::new(),
            units: Vec::new(),
            teams: Vec::new(),
            steps: Vec::with_capacity(lines.len()),
            army_names: Names::default(),
            unit_names: Names::default(),
        };
        let lines: Vec<_> =
            without_title(&lines).iter().map(|&line| (line, { line }.verb(Verb::SPELLINGS))).collect();
        let mut faults = Vec::new();
        // The table comes before the positions on it, and the names before the lines that use them.
        for pass in [Pass::Table, Pass::Names, Pass::Play] {
            let mut found = 0;
            let mut play_began = None;
            for &(line, verb) in &lines {
                if verb.is_some_and(|verb| !verb.is_heading()) {
                    play_began.get_or_insert(line.line.number);
                }
                if Pass::of(verb) != pass {
                    continue;
                }
                if log.armies.len() + log.units.len() >= PURSUIT_UNITS && pass == Pass::Names {
                    let message =
                        format!("the log has more than the limit of {PURSUIT_UNITS} armies and units");
                    return Err(Diagnostic::error(message).at(line.place()).into());
                }
                if let Err(fault) = log.read_line(line, verb, play_began) {
                    faults.push(fault);
                    found += 1;
                    if found > LOG_FAULTS {
                        break;
                    }
                }
            }
        }
        faults.sort_by_key(|fault| fault.place().line());
        if faults.len() > LOG_FAULTS {
            faults.truncate(LOG_FAULTS);
            let message = format!("only the first {LOG_FAULTS} unreadable lines are shown");
            faults.push(Diagnostic::error(message).at(source.whole()));
        }
        if faults.is_empty() && log.armies.is_empty() {
            let fault = Diagnostic::error("the log names no army").at(source.whole());
            faults.push(fault.hint(format!("begin with two lines of the form `{}`", Verb::Army.form())));
        }
        Faults::from_iter(faults).or(log)
    }

    fn read_line(
        &mut self,
        line: Cursor<'_>,
        verb: Option<Verb>,
        play_began: Option<u32>,
    ) -> Result<(), Diagnostic> {
        let number = line.line.number;
        match verb {
            Some(verb @ (Verb::Table | Verb::Army | Verb::Unit)) => {
                self.read_heading(line, verb)?;
                play_began.map_or(Ok(()), |began| {
                    let fault = Diagnostic::error(format!("this `{verb}` line comes after play has begun"));
                    Err(fault.at(line.place()).hint(format!("move it into the header, above line {began}")))
                })
            }
            Some(Verb::Team) => self.read_team(line),
            None if read_format(line, Ruleset::Pursuit)? => Ok(()),
            _ => self.read_action(line).map(|action| self.steps.push(Step { line: number, action })),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Pass {
    Table,
    Names,
    Play,
}

impl Pass {
    fn of(verb: Option<Verb>) -> Self {
        match verb {
            Some(Verb::Table) => Self::Table,
            Some(Verb::Army | Verb::Unit) => Self::Names,
            _ => Self::Play,
        }
    }
}

fn without_title<'a, 'b>(lines: &'a [Cursor<'b>]) -> &'a [Cursor<'b>] {
    let readable = |line: &Cursor<'_>| {
        !matches!(read_format(*line, Ruleset::Pursuit), Ok(false)) || Heading::is_readable(*line)
    };
    let Some(first) = lines.iter().take(LOG_FAULTS).position(readable) else { return lines };
    let titles = lines[..first].iter().take_while(|&&line| is_title(line, lines[first], Verb::SPELLINGS));
    &lines[titles.count()..]
}
