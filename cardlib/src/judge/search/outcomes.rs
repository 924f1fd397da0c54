//! Every way in which one entry can turn out.

use std::rc::Rc;

use super::key::Key;
use super::parts::Parts;
use super::{Outcomes, Search};
use crate::game::{Action, Event, Seat};
use crate::judge::known::Diagram;
use crate::judge::picks::Picks;
use crate::judge::state::{Attempt, Failure, GameState, Handling};

impl Search<'_> {
    pub fn attempt_at<'b>(
        &'b mut self,
        at: usize,
        state: &'b mut GameState,
        picks: &'b mut Picks,
    ) -> Attempt<'b> {
        let handling = self.handling.get(&at).copied().unwrap_or(Handling::Checked);
        Attempt { script: self.script, at, state, diagram: &mut self.diagram, picks, events: None, handling }
    }

    pub fn attempt(
        &mut self,
        at: usize,
        state: &mut GameState,
        picks: &mut Picks,
        events: Option<&mut Vec<Event>>,
    ) -> Result<(), Failure> {
        Attempt { events, ..self.attempt_at(at, state, picks) }.run()
    }

    pub fn outcomes(&mut self, at: usize, before: &GameState) -> Outcomes {
        self.outcomes_among(at, before, Picks::default())
    }

    /// The outcomes of the combinations that `first` goes on to.
    pub(super) fn outcomes_among(&mut self, at: usize, before: &GameState, mut first: Picks) -> Outcomes {
        let (outcomes, picks) = self.outcomes_with(at, before, first.clone());
        // A `trigger` line settles the first trigger that it names, unless that leaves a doubt.
        let is_in_doubt = outcomes.states.is_empty() || picks.has_passed_over;
        if !is_in_doubt || self.is_spent() || self.script.trigger_lines(at).next().is_none() {
            return outcomes;
        }
        first.may_defer = true;
        Outcomes { open: Parts::ALL, ..self.outcomes_with(at, before, first).0 }
    }

    pub(super) fn key(&self, state: &GameState, at: usize) -> u128 {
        Key::new(self.script, self.blame(), state, at).of(Parts::ALL)
    }

    fn outcomes_with(&mut self, at: usize, before: &GameState, mut picks: Picks) -> (Outcomes, Picks) {
        let (mut outcomes, mut keys) = (Outcomes::default(), Vec::new());
        loop {
            let mut state = before.clone();
            let result = self.attempt(at, &mut state, &mut picks, None);
            self.steps_left = self.steps_left.saturating_sub(cost(before, &state, &picks));
            match result {
                Err(failure) if outcomes.failures.contains(&failure) => {}
                Err(failure) => outcomes.failures.push(failure),
                // Keys are slow to work out, and most entries have one outcome.
                Ok(()) if outcomes.states.is_empty() => outcomes.states.push((state, picks.rewound())),
                Ok(()) => {
                    if keys.is_empty() {
                        keys.push(self.key(&outcomes.states[0].0, at + 1));
                    }
                    let key = self.key(&state, at + 1);
                    self.steps_left = self.steps_left.saturating_sub(keys.len() as u64 / 256);
                    let mut like = outcomes.states.iter_mut().zip(&keys).filter(|(_, other)| **other == key);
                    if !like.any(|((other, _), _)| other.absorb(&state, &mut self.diagram)) {
                        outcomes.states.push((state, picks.rewound()));
                        keys.push(key);
                    }
                }
            }
            if outcomes.states.len() > crate::input::limits::LINE_READINGS {
                self.steps_left = 0;
            }
            if !picks.advance() || self.is_spent() {
                let written = picks.sources.iter().map(|&(seat, card)| self.blame().written_by(seat, card));
                outcomes.open = Parts::resources_of(picks.split_resources) | written.collect();
                (outcomes.keys, outcomes.has_untried) = (keys, picks.has_untried);
                return (outcomes, picks);
            }
        }
    }

    /// Whether an action could be taken in this state, with some way of paying for it.
    pub fn allows(&mut self, state: &GameState, seat: Seat, action: &Action) -> bool {
        let (mut picks, mut tries) = (Picks::default(), 0);
        loop {
            let mut state = state.clone();
            let attempt = self.attempt_at(self.script.entries.len(), &mut state, &mut picks);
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
fn cost(before: &GameState, after: &GameState, picks: &Picks) -> u64 {
    let pieces = before.table.pieces.len();
    let changed = before.unseen.iter().zip(&after.unseen).filter(|(old, new)| !Rc::ptr_eq(old, new));
    (1 + pieces * (pieces + 16 * picks.asked()) / 2048
        + changed.map(|(_, new)| 2 * (new.arrangements() - 1)).sum::<usize>()) as u64
}

impl GameState {
    /// Takes in another state with the same key, if the two differ in at most one player's resources.
    fn absorb(&mut self, other: &Self, diagram: &mut Diagram) -> bool {
        let mut differing =
            self.resources.iter_mut().zip(&other.resources).filter(|(mine, theirs)| *mine != *theirs);
        match (differing.next(), differing.next()) {
            (Some((mine, theirs)), None) => mine.absorb(theirs, diagram),
            (Some(_), Some(_)) => return false,
            _ => {}
        }
        true
    }
}
