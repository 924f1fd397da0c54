//! The search for one legal reading of a log, or the proof that there is none.
//!
//! It is depth first. Each dead end is remembered by the parts of the game that it depends on, and
//! the search jumps back over details that touch none of those. If that takes long, it makes a
//! `guess`, and starts again with the guess first. Its bounds are in steps, so a verdict is the same
//! on every machine.

mod blame;
mod guess;
mod key;
mod outcomes;
mod parts;
mod text;

use std::cell::OnceCell;

use foldhash::HashMap;

use super::known::{Diagram, PossibleResources};
use super::log::{Fact, Statement};
use super::picks::Picks;
use super::script::Script;
use super::state::{Failure, GameState, Handling};
use crate::card::text::footprint::Aspects;
use crate::card::text::tree::Figure;
use crate::game::Outcome;
use crate::input::limits::{RESOURCE_STEPS, SEARCH_STEPS};
use blame::Blame;
use key::Key;
use parts::Parts;

/// Most logs are settled in fewer steps than this, and need no guess.
const UNGUIDED_STEPS: u64 = 2_000;
/// The nodes of one player's resources beyond which a first search narrows them.
const LARGE_DIAGRAM: u32 = 150;

/// Every way in which one entry can turn out.
#[derive(Debug, Default)]
pub(super) struct Outcomes {
    /// The different states that it can lead to, each with one set of answers that does.
    pub states: Vec<(GameState, Picks)>,
    /// Why its other readings fail.
    pub failures: Vec<Failure>,
    /// What the open details change, beyond what the line names.
    open: Parts,
    /// The states' keys, if there are several.
    keys: Vec<u128>,
    /// Whether a guess has left some readings out.
    has_untried: bool,
}

/// The outcome taken at each entry that has several.
pub(super) type Reading = Vec<(usize, usize)>;

/// A state, just before an entry.
#[derive(Debug, Clone)]
pub(super) struct Point {
    pub at: usize,
    pub state: GameState,
}

pub(super) enum Found {
    Legal(Reading, GameState),
    /// No reading gets past this entry.
    Illegal(Stuck),
    /// The steps ran out, and no reading tried got past this entry.
    TooMany(Stuck),
}

/// The furthest that any reading has come.
#[derive(Debug, Clone, Default)]
pub(super) struct Stuck {
    pub at: usize,
    pub reading: Reading,
    pub failure: Option<Failure>,
    /// What the faults of the readings that came this far bear on, and those of all the others.
    pub aspects: Aspects,
    pub earlier_aspects: Aspects,
    /// Whether the fault would be the same however the lines before it were read.
    pub is_any_reading: bool,
    /// Whether the proof of the fault looks at some player's resources.
    needs_resources: bool,
}

pub(super) struct Search<'a> {
    pub script: &'a Script<'a>,
    pub diagram: Diagram,
    /// The entries that have been found at fault, or that the players have let stand.
    pub handling: HashMap<usize, Handling>,
    /// An ending that does not count as a legal reading.
    pub unwanted: Option<Outcome>,
    /// Off, every dead end blames everything. Tests compare the two.
    pub uses_blame: bool,
    /// The steps that it takes before it stops to make a guess.
    pub unguided_steps: u64,
    steps_left: u64,
    /// Once a guess is made: the key of the state after each of its open entries.
    guess: Option<HashMap<usize, u128>>,
    blame: OnceCell<Blame>,
}

/// An entry with an open detail, on the way to the present state.
struct Fork {
    before: Point,
    /// The outcomes still to be tried, each with its place among them all. The next is last.
    untried: Vec<(usize, GameState)>,
    /// How many outcomes there are, and the place of the one that is being tried.
    count: usize,
    taken: usize,
    open: Parts,
    /// What its failures so far depend on.
    blamed: Parts,
}

/// For each entry, the parts that its dead ends depend on, each with their keys and resources.
type DeadEnds = HashMap<usize, Vec<(Parts, HashMap<u128, Vec<Vec<PossibleResources>>>)>>;

impl<'a> Search<'a> {
    /// `share` divides the usual limits, for searches that only add a hint.
    pub fn new(script: &'a Script<'a>, share: u64) -> Self {
        let mut diagram = script.log.spare_diagram.take();
        // Earlier work counts against a verdict's limit, so a used diagram decides nothing that a new one would not.
        diagram.limit = if share == 1 { RESOURCE_STEPS } else { diagram.work + RESOURCE_STEPS / share };
        // A claim about resources may need any total, and itself keeps the diagram small.
        diagram.narrows_above = (!script.log.claims_resources).then_some(LARGE_DIAGRAM);
        diagram.has_narrowed = false;
        Self {
            script,
            diagram,
            handling: script.standing().map(|at| (at, Handling::Forced)).collect(),
            unwanted: None,
            uses_blame: true,
            unguided_steps: UNGUIDED_STEPS + 2 * script.entries.len() as u64,
            steps_left: SEARCH_STEPS / share + 2 * script.entries.len() as u64,
            guess: None,
            blame: OnceCell::new(),
        }
    }

    pub fn is_spent(&self) -> bool {
        self.steps_left == 0 || self.diagram.work > self.diagram.limit
    }

    /// Whether a search with the full limits has used more than this fraction of either, or had a very long log.
    pub fn has_used(&self, share: u64) -> bool {
        self.script.entries.len() as u64 > SEARCH_STEPS / share / 8
            || self.guess.is_some()
            || self.diagram.work > RESOURCE_STEPS / share
            || self.steps_left < SEARCH_STEPS - SEARCH_STEPS / share
    }

    /// Lifts the limits, to retell a reading that has been found within them. Returns what was left.
    pub fn borrow_steps(&mut self) -> (u64, u64) {
        let left = (self.steps_left, self.diagram.limit.saturating_sub(self.diagram.work));
        (self.steps_left, self.diagram.limit) = (u64::MAX, self.diagram.work + RESOURCE_STEPS);
        left
    }

    /// Puts the limits back. Work on resources stays in memory, so what was borrowed of it counts.
    pub fn return_steps(&mut self, (steps, work): (u64, u64)) {
        self.steps_left = steps;
        self.diagram.limit = (self.diagram.limit - RESOURCE_STEPS + work).min(RESOURCE_STEPS);
    }

    fn blame(&self) -> &Blame {
        self.blame.get_or_init(|| Blame::new(self.script))
    }

    /// Searches on from `start`, and moves that up to the first entry that is open or at fault.
    pub fn run(&mut self, start: &mut Point) -> Found {
        match self.search(start) {
            // A reading that is legal with some ways for resources to lie is legal. A fault must hold for them all.
            Found::Illegal(Stuck { needs_resources: true, .. }) | Found::TooMany(_)
                if self.diagram.has_narrowed =>
            {
                self.stop_narrowing();
                self.search(start)
            }
            found => found,
        }
    }

    /// From now on, every way for resources to lie is kept.
    pub fn stop_narrowing(&mut self) {
        (self.diagram.narrows_above, self.diagram.has_narrowed) = (None, false);
    }

    fn search(&mut self, start: &mut Point) -> Found {
        // A fully written log never needs the state as it was, so it is not copied until something is.
        let (mut state, mut picks) = (start.state.clone(), Picks::default());
        let is_plain = |this: &mut Self, at, state: &mut GameState, picks: &mut Picks| {
            this.attempt(at, state, picks, None).is_ok() && !picks.were_needed() && !this.diagram.has_narrowed
        };
        let end = self.script.entries.len();
        match (start.at..end).find(|&at| !is_plain(self, at, &mut state, &mut picks)) {
            _ if self.is_spent() => return Found::TooMany(Stuck { at: start.at, ..Stuck::default() }),
            None if self.unwanted.is_none() => return Found::Legal(Reading::new(), state),
            stop => {
                for at in start.at..stop.unwrap_or(end) {
                    is_plain(self, at, &mut start.state, &mut Picks::default());
                }
                start.at = stop.unwrap_or(end);
            }
        }
        let unguided = if self.unwanted.is_some() { u64::MAX } else { self.unguided_steps };
        match self.explore(start.clone(), self.steps_left.saturating_sub(unguided)) {
            Found::TooMany(_) if !self.is_spent() => {
                self.make_guess(start);
                // Most of the steps are kept for a search with every way for resources to lie.
                let reserve = if self.diagram.has_narrowed { self.steps_left / 4 * 3 } else { 0 };
                self.explore(start.clone(), reserve)
            }
            found => found,
        }
    }

    /// Searches until it is done, or has only `reserve` steps left.
    fn explore(&mut self, mut here: Point, reserve: u64) -> Found {
        let (mut forks, mut dead_ends) = (Vec::<Fork>::new(), DeadEnds::default());
        let mut stuck = Stuck { at: here.at, ..Stuck::default() };
        loop {
            let blamed = if here.at == self.script.entries.len() {
                if self.unwanted.is_none() || self.unwanted != here.state.table.outcome {
                    return Found::Legal(reading(&forks), here.state);
                }
                self.close(here.at, Parts::BASES)
            } else if let Some(blamed) = self.recall(&dead_ends, &here) {
                blamed
            } else {
                let outcomes = self.outcomes(here.at, &here.state);
                if self.is_spent() || self.steps_left <= reserve {
                    return Found::TooMany(if here.at > stuck.at {
                        Stuck { at: here.at, reading: reading(&forks), ..Stuck::default() }
                    } else {
                        stuck
                    });
                }
                if outcomes.states.is_empty() {
                    self.note_failure(&mut stuck, &here, &outcomes, &forks)
                } else {
                    stuck.earlier_aspects |= self.aspects(here.at, &outcomes.failures);
                    here = self.go_on(here, outcomes, &mut forks);
                    continue;
                }
            };
            match self.back_up(blamed, &mut forks, &mut dead_ends) {
                Ok(next) => here = next,
                Err(proof) => {
                    let (is_any_reading, needs_resources) =
                        (blamed == Parts::NONE, proof.meets(Parts::RESOURCES));
                    return Found::Illegal(Stuck { is_any_reading, needs_resources, ..stuck });
                }
            }
        }
    }

    fn close(&self, at: usize, parts: Parts) -> Parts {
        if self.uses_blame { self.blame().close(at, parts) } else { Parts::ALL }
    }

    fn blamed(&self, at: usize, failures: impl Iterator<Item = Failure>) -> Parts {
        self.close(at, failures.map(|failure| self.blame().of(self.script, at, failure)).collect())
    }

    fn aspects(&self, at: usize, failures: &[Failure]) -> Aspects {
        failures.iter().map(|failure| failure.aspects(&self.script.entries[at].statement)).collect()
    }

    /// Takes the guessed outcome, or else the first, and keeps the others for later.
    fn go_on(&self, here: Point, outcomes: Outcomes, forks: &mut Vec<Fork>) -> Point {
        let Outcomes { states, failures, open, keys, has_untried: _ } = outcomes;
        let (at, count, is_open) =
            (here.at, states.len(), states.iter().any(|(_, picks)| picks.were_needed()));
        let mut untried: Vec<_> = states.into_iter().map(|(state, _)| state).enumerate().rev().collect();
        if let Some(guessed) = self.guess.as_ref().and_then(|guess| guess.get(&at)) {
            untried.sort_by_key(|&(place, _)| keys.get(place) == Some(guessed));
        }
        let Some((taken, state)) = untried.pop() else { return here };
        if is_open {
            let open = if self.uses_blame { self.blame().open(at) | open } else { Parts::ALL };
            // Some shooter could fire, and has tried every target, so the others' faults explain nothing.
            let is_shot = matches!(self.script.entries[at].statement, Statement::Fire { .. });
            let telling = failures.into_iter().filter(|failure| !(is_shot && failure.is_of_actor()));
            forks.push(Fork { blamed: self.blamed(at, telling), before: here, untried, count, taken, open });
        }
        Point { at: at + 1, state }
    }

    fn note_failure(&self, stuck: &mut Stuck, here: &Point, outcomes: &Outcomes, forks: &[Fork]) -> Parts {
        let (table, aspects) = (&here.state.table, self.aspects(here.at, &outcomes.failures));
        let failure = outcomes.failures.iter().copied().rev().max_by_key(|failure| failure.depth());
        if here.at > stuck.at {
            stuck.earlier_aspects |= std::mem::take(&mut stuck.aspects);
        }
        if (here.at, failure.map(Failure::depth)) > (stuck.at, stuck.failure.map(Failure::depth)) {
            (stuck.at, stuck.reading, stuck.failure) = (here.at, reading(forks), failure);
        }
        *if here.at == stuck.at { &mut stuck.aspects } else { &mut stuck.earlier_aspects } |= aspects;
        let seat = self.script.entries[here.at].seat;
        let room = || table.buildings(seat).count() * usize::from(self.script.rules.cap());
        match failure {
            // No way of paying makes room for more. Only `because` passes the cap, and it blames everything.
            Some(Failure::Untrue(Fact::Total(total)))
                if total as usize > room() && !self.script.rules.has(Figure::Capacity) =>
            {
                self.close(here.at, Parts::base(seat))
            }
            _ => self.blamed(here.at, outcomes.failures.iter().copied()),
        }
    }

    /// The next state worth trying, after a dead end that depends on `blamed`. If there is none, the error is what
    /// all the dead ends depend on.
    fn back_up(
        &self,
        mut blamed: Parts,
        forks: &mut Vec<Fork>,
        dead_ends: &mut DeadEnds,
    ) -> Result<Point, Parts> {
        loop {
            let fork = forks.last_mut().ok_or(blamed)?;
            if blamed.meets(fork.open) {
                fork.blamed |= blamed;
                if let Some((place, state)) = fork.untried.pop() {
                    fork.taken = place;
                    return Ok(Point { at: fork.before.at + 1, state });
                }
                blamed = fork.blamed;
            }
            let Point { at, state } = forks.pop().ok_or(blamed)?.before;
            let key = Key::new(self.script, self.blame(), &state, at).of(blamed);
            let known = dead_ends.entry(at).or_default();
            let slot = known.iter().position(|(parts, _)| *parts == blamed).unwrap_or_else(|| {
                known.push((blamed, HashMap::default()));
                known.len() - 1
            });
            known[slot].1.entry(key).or_default().push(resources_in(&state, blamed).cloned().collect());
        }
    }

    /// What this state's dead end depends on, if a like state has been found to be one.
    fn recall(&mut self, dead_ends: &DeadEnds, here: &Point) -> Option<Parts> {
        let known = dead_ends.get(&here.at)?;
        let key = Key::new(self.script, self.blame(), &here.state, here.at);
        for (parts, dead) in known {
            for resources in dead.get(&key.of(*parts)).into_iter().flatten() {
                self.steps_left = self.steps_left.saturating_sub(1);
                let mut pairs = resources.iter().zip(resources_in(&here.state, *parts));
                if pairs.all(|(dead, mine)| dead.covers(mine, &mut self.diagram)) {
                    return (!self.is_spent()).then_some(*parts);
                }
            }
        }
        None
    }
}

impl Drop for Search<'_> {
    fn drop(&mut self) {
        self.script.log.spare_diagram.put_back(std::mem::take(&mut self.diagram));
    }
}

fn resources_in(state: &GameState, parts: Parts) -> impl Iterator<Item = &PossibleResources> {
    state
        .table
        .seats()
        .zip(&state.resources)
        .filter(move |&(seat, _)| parts.meets(Parts::resources(seat)))
        .map(|(_, possible)| possible)
}

fn reading(forks: &[Fork]) -> Reading {
    forks.iter().filter(|fork| fork.count > 1).map(|fork| (fork.before.at, fork.taken)).collect()
}
