//! A log that could be read: its header, and its lines of play.

use super::UnitId;
use super::action::{Action, ArmyId};
use crate::input::{Cursor, Names, Source};
use crate::pursuit::playing_card::Card;
use crate::pursuit::{Side, Table, Unit};
use crate::report::{Diagnostic, Place};

/// A log that could be read.
#[derive(Debug, Clone)]
pub(in crate::pursuit) struct Log {
    pub source: Source,
    pub table: Option<Table>,
    pub armies: Vec<ArmyLine>,
    pub units: Vec<UnitLine>,
    pub teams: Vec<TeamLine>,
    pub steps: Vec<Step>,
    pub(super) army_names: Names<ArmyId>,
    pub(super) unit_names: Names<UnitId>,
}

#[derive(Debug, Clone, Default)]
pub(in crate::pursuit) struct ArmyLine {
    pub line: u32,
    pub name: String,
    pub morale: u32,
    pub broken: bool,
    pub edge: Option<Side>,
    pub hand: Vec<Card>,
    pub objectives: u32,
    pub slaughtered: u32,
}

#[derive(Debug, Clone)]
pub(in crate::pursuit) struct UnitLine {
    pub line: u32,
    pub army: ArmyId,
    pub unit: Unit,
}

#[derive(Debug, Clone)]
pub(in crate::pursuit) struct TeamLine {
    pub line: u32,
    pub army: ArmyId,
    /// Each player and their cards, the leader first.
    pub players: Vec<(String, u32)>,
}

#[derive(Debug, Clone, Copy)]
pub(in crate::pursuit) struct Step {
    pub line: u32,
    pub action: Action,
}

impl Log {
    /// Gives a finding the text of the lines that it names by number. This scans the log.
    pub fn locate(&self, mut found: Diagnostic, line: u32) -> Diagnostic {
        for (place, _) in found.0.related.iter_mut().filter(|(place, _)| place.file.is_none()) {
            *place = self.place(place.line.unwrap_or(line));
        }
        found.at(self.place(line))
    }

    pub fn place(&self, line: u32) -> Place {
        let found = self.source.lines().find(|other| other.number == line);
        found.map_or_else(|| self.source.whole(), |line| Cursor::new(line).place())
    }
}

/// A line by its number alone, for [`Log::locate`] to fill in.
pub(in crate::pursuit) fn on_line(line: u32) -> Place {
    Place { line: Some(line), ..Place::default() }
}
