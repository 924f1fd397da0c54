//! Replaying one reading of a log, to collect its events.

use super::known::PossibleResources;
use super::log::{Entry, Statement};
use super::picks::Picks;
use super::search::{Point, Reading, Search};
use crate::game::{Action, Event, Recorded};

/// What one entry did.
#[derive(Debug, Clone)]
pub(super) struct Played {
    pub at: usize,
    pub events: Vec<Event>,
    /// Every player's resources afterwards.
    pub resources: Vec<PossibleResources>,
    /// The line written out in full, if it could also have turned out otherwise.
    pub read_as: Option<String>,
    /// Whether a choice that some trigger asked for is open.
    pub has_open_trigger: bool,
}

#[derive(Debug, Clone)]
pub(super) struct Replay {
    pub here: Point,
    pub history: Vec<Played>,
}

impl Replay {
    pub fn new(start: Point) -> Self {
        Self { here: start, history: Vec::new() }
    }

    /// Plays on until just before an entry.
    pub fn play_to(&mut self, end: usize, reading: &Reading, search: &mut Search<'_>) {
        while self.here.at < end && self.step(reading, search) {}
    }

    fn step(&mut self, reading: &Reading, search: &mut Search<'_>) -> bool {
        let Point { at, ref state } = self.here;
        let taken = reading.binary_search_by_key(&at, |&(at, _)| at).ok().map(|fork| reading[fork].1);
        let Some((after, picks)) = search.outcomes(at, state).states.into_iter().nth(taken.unwrap_or(0))
        else {
            return false;
        };
        let mut events = Vec::new();
        let told = search.attempt(at, &mut state.clone(), &mut picks.clone(), Some(&mut events));
        let has_open_trigger = taken.is_some() && !picks.sources.is_empty();
        let read_as = taken.and_then(|_| self.written_out(search, picks, &events));
        self.history.push(Played {
            at,
            events,
            resources: after.resources.clone(),
            read_as,
            has_open_trigger,
        });
        self.here = Point { at: at + 1, state: after };
        told.is_ok()
    }

    fn written_out(&self, search: &mut Search<'_>, mut picks: Picks, events: &[Event]) -> Option<String> {
        let (script, mut state) = (search.script, self.here.state.clone());
        let Entry { seat, statement, .. } = &script.entries[self.here.at];
        statement
            .verb()
            .filter(|_| picks.sources.is_empty() || matches!(statement, Statement::Use { .. }))?;
        let action: Action =
            search.attempt_at(self.here.at, &mut state, &mut picks).reading(*seat, statement).ok()?;
        script.writer().recorded(
            &state.table,
            *seat,
            &Recorded { action: action.clone(), ..Recorded::of(*seat, &action, events) },
        )
    }

    /// Every event so far with its entry, the latest first.
    pub fn looking_back(&self) -> impl Iterator<Item = (usize, &Event)> {
        self.history
            .iter()
            .rev()
            .flat_map(|played| played.events.iter().rev().map(|event| (played.at, event)))
    }
}
