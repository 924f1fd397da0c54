//! One reading of a log, told again with its events.

use super::known::Purse;
use super::log::{Deed, Entry};
use super::picks::Picks;
use super::search::{Point, Reading, Search};
use crate::game::{Action, Event, Recorded};

/// What one entry did.
#[derive(Debug, Clone)]
pub(super) struct Scene {
    pub at: usize,
    pub events: Vec<Event>,
    /// Every player's resources afterwards.
    pub purses: Vec<Purse>,
    /// The line written out in full, if it could also have turned out otherwise.
    pub read_as: Option<String>,
    /// Whether a choice that some trigger asked for is open.
    pub has_open_trigger: bool,
}

#[derive(Debug, Clone)]
pub(super) struct Replay {
    pub here: Point,
    pub scenes: Vec<Scene>,
}

impl Replay {
    pub fn new(start: Point) -> Self {
        Self { here: start, scenes: Vec::new() }
    }

    /// Plays on until just before an entry.
    pub fn play_to(&mut self, end: usize, reading: &Reading, search: &mut Search<'_>) {
        while self.here.at < end && self.step(reading, search) {}
    }

    fn step(&mut self, reading: &Reading, search: &mut Search<'_>) -> bool {
        let Point { at, ref world } = self.here;
        let taken = reading.binary_search_by_key(&at, |&(at, _)| at).ok().map(|fork| reading[fork].1);
        let Some((after, picks)) = search.outcomes(at, world).worlds.into_iter().nth(taken.unwrap_or(0))
        else {
            return false;
        };
        let mut events = Vec::new();
        let told = search.attempt(at, &mut world.clone(), &mut picks.clone(), Some(&mut events));
        let has_open_trigger = taken.is_some() && !picks.sources.is_empty();
        let read_as = taken.and_then(|_| self.written_out(search, picks, &events));
        self.scenes.push(Scene { at, events, purses: after.purses.clone(), read_as, has_open_trigger });
        self.here = Point { at: at + 1, world: after };
        told.is_ok()
    }

    fn written_out(&self, search: &mut Search<'_>, mut picks: Picks, events: &[Event]) -> Option<String> {
        let (script, mut world) = (search.script, self.here.world.clone());
        let Entry { seat, deed, .. } = &script.entries[self.here.at];
        deed.verb().filter(|_| picks.sources.is_empty() || matches!(deed, Deed::Use { .. }))?;
        let action: Action =
            search.attempt_at(self.here.at, &mut world, &mut picks).reading(*seat, deed).ok()?;
        script.writer().recorded(
            &world.table,
            *seat,
            &Recorded { action: action.clone(), ..Recorded::of(*seat, &action, events) },
        )
    }

    /// Every event so far with its entry, the latest first.
    pub fn looking_back(&self) -> impl Iterator<Item = (usize, &Event)> {
        self.scenes.iter().rev().flat_map(|scene| scene.events.iter().rev().map(|event| (scene.at, event)))
    }
}
