//! Every way in which one entry can turn out.

use std::rc::Rc;

use super::Search;
use super::key::Key;
use super::parts::Parts;
use crate::game::{Action, Event, Seat};
use crate::judge::known::Diagram;
use crate::judge::picks::Picks;
use crate::judge::world::{Attempt, Fault, Handling, World};

#[derive(Debug, Default)]
pub(in crate::judge) struct Outcomes {
    /// The different worlds that it can lead to, each with one set of answers that does.
    pub worlds: Vec<(World, Picks)>,
    /// Why its other readings fail.
    pub faults: Vec<Fault>,
    /// What the open details change, beyond what the line names.
    pub(super) open: Parts,
}

impl Search<'_> {
    pub fn attempt_at<'b>(
        &'b mut self,
        at: usize,
        world: &'b mut World,
        picks: &'b mut Picks,
    ) -> Attempt<'b> {
        let handling = self.handling.get(&at).copied().unwrap_or(Handling::Checked);
        Attempt { script: self.script, at, world, diagram: &mut self.diagram, picks, events: None, handling }
    }

    pub fn attempt(
        &mut self,
        at: usize,
        world: &mut World,
        picks: &mut Picks,
        events: Option<&mut Vec<Event>>,
    ) -> Result<(), Fault> {
        Attempt { events, ..self.attempt_at(at, world, picks) }.run()
    }

    pub fn outcomes(&mut self, at: usize, before: &World) -> Outcomes {
        let (outcomes, picks) = self.outcomes_with(at, before, Picks::default());
        // A `trigger` line settles the first trigger that it names, unless that leaves a doubt.
        let is_in_doubt = outcomes.worlds.is_empty() || picks.has_passed_over;
        if !is_in_doubt || self.is_spent() || self.script.trigger_lines(at).next().is_none() {
            return outcomes;
        }
        Outcomes { open: Parts::ALL, ..self.outcomes_with(at, before, Picks::deferring()).0 }
    }

    fn outcomes_with(&mut self, at: usize, before: &World, mut picks: Picks) -> (Outcomes, Picks) {
        let (mut outcomes, mut keys) = (Outcomes::default(), Vec::new());
        loop {
            let mut world = before.clone();
            let result = self.attempt(at, &mut world, &mut picks, None);
            self.steps_left = self.steps_left.saturating_sub(cost(before, &world, &picks));
            match result {
                Err(fault) if outcomes.faults.contains(&fault) => {}
                Err(fault) => outcomes.faults.push(fault),
                Ok(()) if !picks.were_needed() => outcomes.worlds.push((world, picks.rewound())),
                Ok(()) => {
                    let key = Key::new(self.script, self.blame(), &world, at + 1).of(Parts::ALL);
                    self.steps_left = self.steps_left.saturating_sub(keys.len() as u64 / 256);
                    let mut like = outcomes.worlds.iter_mut().zip(&keys).filter(|(_, other)| **other == key);
                    if !like.any(|((other, _), _)| other.absorb(&world, &mut self.diagram)) {
                        outcomes.worlds.push((world, picks.rewound()));
                        keys.push(key);
                    }
                }
            }
            if outcomes.worlds.len() > crate::input::limits::LINE_READINGS {
                self.steps_left = 0;
            }
            if !picks.advance() || self.is_spent() {
                let written = picks.sources.iter().map(|&(seat, card)| self.blame().written_by(seat, card));
                outcomes.open = Parts::purses(picks.split_purses) | written.collect();
                return (outcomes, picks);
            }
        }
    }

    /// Whether an action could be taken in this world, with some way of paying for it.
    pub fn allows(&mut self, world: &World, seat: Seat, action: &Action) -> bool {
        let (mut picks, mut tries) = (Picks::default(), 0);
        loop {
            let mut world = world.clone();
            let attempt = self.attempt_at(self.script.entries.len(), &mut world, &mut picks);
            if (Attempt { handling: Handling::Checked, ..attempt }).act(seat, action).is_ok() {
                return true;
            }
            tries += 1;
            if !picks.advance() || tries > crate::input::limits::LINE_READINGS {
                return false;
            }
        }
    }
}

/// A crowded table, a long list of like cards, or many ways for a hand to lie make one try several steps.
fn cost(before: &World, after: &World, picks: &Picks) -> u64 {
    let pieces = before.table.pieces.len();
    let changed = before.unseen.iter().zip(&after.unseen).filter(|(old, new)| !Rc::ptr_eq(old, new));
    (1 + pieces * (pieces + 16 * picks.asked()) / 2048
        + changed.map(|(_, new)| 2 * (new.ways() - 1)).sum::<usize>()) as u64
}

impl World {
    /// Takes in another world with the same key, if the two differ in at most one player's resources.
    fn absorb(&mut self, other: &Self, diagram: &mut Diagram) -> bool {
        let mut differing =
            self.purses.iter_mut().zip(&other.purses).filter(|(mine, theirs)| *mine != *theirs);
        match (differing.next(), differing.next()) {
            (Some((mine, theirs)), None) => mine.absorb(theirs, diagram),
            (Some(_), Some(_)) => return false,
            _ => {}
        }
        true
    }
}
