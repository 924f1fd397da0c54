//! The search for one legal reading of a log, or the proof that there is none.
//!
//! It is depth first. Each dead end is remembered by the parts of the game that it depends on, and
//! the search jumps back over details that touch none of those. Its bounds are in steps, so a
//! verdict is the same on every machine.

mod blame;
mod key;
mod outcomes;
mod parts;
mod text;

use std::cell::OnceCell;

use foldhash::HashMap;

use super::known::{Diagram, Purse};
use super::log::{Deed, Fact};
use super::picks::Picks;
use super::script::Script;
use super::world::{Fault, Handling, World};
use crate::card::text::footprint::Aspects;
use crate::card::text::tree::Figure;
use crate::game::Outcome;
use crate::input::limits::{RESOURCE_STEPS, SEARCH_STEPS};
use blame::Blame;
use key::Key;
pub(super) use outcomes::Outcomes;
use parts::Parts;

/// The outcome taken at each entry that has several.
pub(super) type Reading = Vec<(usize, usize)>;

/// A world, just before an entry.
#[derive(Debug, Clone)]
pub(super) struct Point {
    pub at: usize,
    pub world: World,
}

pub(super) enum Found {
    Legal(Reading, World),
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
    pub fault: Option<Fault>,
    /// What the faults of the readings that came this far bear on, and those of all the others.
    pub aspects: Aspects,
    pub earlier_aspects: Aspects,
    /// Whether the fault would be the same however the lines before it were read.
    pub is_any_reading: bool,
}

pub(super) struct Search<'a> {
    pub script: &'a Script<'a>,
    pub diagram: Diagram,
    /// The entries that have been found at fault.
    pub handling: HashMap<usize, Handling>,
    /// An ending that does not count as a legal reading.
    pub unwanted: Option<Outcome>,
    /// Off, every dead end blames everything. Tests compare the two.
    pub is_narrow: bool,
    steps_left: u64,
    blame: OnceCell<Blame>,
}

/// An entry with an open detail, on the way to the present world.
struct Fork {
    before: Point,
    untried: std::vec::IntoIter<(World, Picks)>,
    /// How many outcomes there are, and how many have been taken.
    count: usize,
    taken: usize,
    open: Parts,
    /// What its failures so far depend on.
    blamed: Parts,
}

/// For each entry, the parts that its dead ends depend on, each with their keys and resources.
type DeadEnds = HashMap<usize, Vec<(Parts, HashMap<u128, Vec<Vec<Purse>>>)>>;

impl<'a> Search<'a> {
    /// `share` divides the usual limits, for searches that only add a hint.
    pub fn new(script: &'a Script<'a>, share: u64) -> Self {
        Self {
            script,
            diagram: Diagram::new(RESOURCE_STEPS / share),
            handling: HashMap::default(),
            unwanted: None,
            is_narrow: true,
            steps_left: SEARCH_STEPS / share + 2 * script.entries.len() as u64,
            blame: OnceCell::new(),
        }
    }

    pub fn is_spent(&self) -> bool {
        self.steps_left == 0 || self.diagram.work > self.diagram.limit
    }

    /// Whether a search with the full limits has used more than this fraction of either, or had a very long log.
    pub fn has_used(&self, share: u64) -> bool {
        self.script.entries.len() as u64 > SEARCH_STEPS / share / 8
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
        // A fully written log never needs the world as it was, so it is not copied until something is.
        let (mut world, mut picks) = (start.world.clone(), Picks::default());
        let is_plain = |this: &mut Self, at, world: &mut World, picks: &mut Picks| {
            this.attempt(at, world, picks, None).is_ok() && !picks.were_needed()
        };
        let end = self.script.entries.len();
        match (start.at..end).find(|&at| !is_plain(self, at, &mut world, &mut picks)) {
            _ if self.is_spent() => return Found::TooMany(Stuck { at: start.at, ..Stuck::default() }),
            None if self.unwanted.is_none() => return Found::Legal(Reading::new(), world),
            stop => {
                for at in start.at..stop.unwrap_or(end) {
                    is_plain(self, at, &mut start.world, &mut Picks::default());
                }
                start.at = stop.unwrap_or(end);
            }
        }
        self.explore(start.clone())
    }

    fn explore(&mut self, mut here: Point) -> Found {
        let (mut forks, mut dead_ends) = (Vec::<Fork>::new(), DeadEnds::default());
        let mut stuck = Stuck { at: here.at, ..Stuck::default() };
        loop {
            let blamed = if here.at == self.script.entries.len() {
                if self.unwanted.is_none() || self.unwanted != here.world.table.outcome {
                    return Found::Legal(reading(&forks), here.world);
                }
                self.close(here.at, Parts::BASES)
            } else if let Some(blamed) = self.recall(&dead_ends, &here) {
                blamed
            } else {
                let outcomes = self.outcomes(here.at, &here.world);
                if self.is_spent() {
                    return Found::TooMany(if here.at > stuck.at {
                        Stuck { at: here.at, reading: reading(&forks), ..Stuck::default() }
                    } else {
                        stuck
                    });
                }
                if outcomes.worlds.is_empty() {
                    self.note_failure(&mut stuck, &here, &outcomes, &forks)
                } else {
                    stuck.earlier_aspects |= self.aspects(here.at, &outcomes.faults);
                    here = self.go_on(here, outcomes, &mut forks);
                    continue;
                }
            };
            match self.back_up(blamed, &mut forks, &mut dead_ends) {
                Some(next) => here = next,
                None => return Found::Illegal(Stuck { is_any_reading: blamed == Parts::NONE, ..stuck }),
            }
        }
    }

    fn close(&self, at: usize, parts: Parts) -> Parts {
        if self.is_narrow { self.blame().close(at, parts) } else { Parts::ALL }
    }

    fn blamed(&self, at: usize, faults: impl Iterator<Item = Fault>) -> Parts {
        self.close(at, faults.map(|fault| self.blame().of(self.script, at, fault)).collect())
    }

    fn aspects(&self, at: usize, faults: &[Fault]) -> Aspects {
        faults.iter().map(|fault| fault.aspects(&self.script.entries[at].deed)).collect()
    }

    /// Takes the first outcome, and keeps the others for later.
    fn go_on(&self, here: Point, outcomes: Outcomes, forks: &mut Vec<Fork>) -> Point {
        let Outcomes { worlds, faults, open } = outcomes;
        let (at, count, mut untried) = (here.at, worlds.len(), worlds.into_iter());
        let Some((world, picks)) = untried.next() else { return here };
        if picks.were_needed() {
            let open = if self.is_narrow { self.blame().open(at) | open } else { Parts::ALL };
            // Some shooter could fire, and has tried every target, so the others' faults explain nothing.
            let is_shot = matches!(self.script.entries[at].deed, Deed::Fire { .. });
            let telling = faults.into_iter().filter(|fault| !(is_shot && fault.is_of_actor()));
            forks.push(Fork {
                blamed: self.blamed(at, telling),
                before: here,
                untried,
                count,
                taken: 1,
                open,
            });
        }
        Point { at: at + 1, world }
    }

    fn note_failure(&self, stuck: &mut Stuck, here: &Point, outcomes: &Outcomes, forks: &[Fork]) -> Parts {
        let (table, aspects) = (&here.world.table, self.aspects(here.at, &outcomes.faults));
        let fault = outcomes.faults.iter().copied().rev().max_by_key(|fault| fault.depth());
        if here.at > stuck.at {
            stuck.earlier_aspects |= std::mem::take(&mut stuck.aspects);
        }
        if (here.at, fault.map(Fault::depth)) > (stuck.at, stuck.fault.map(Fault::depth)) {
            (stuck.at, stuck.reading, stuck.fault) = (here.at, reading(forks), fault);
        }
        *if here.at == stuck.at { &mut stuck.aspects } else { &mut stuck.earlier_aspects } |= aspects;
        let seat = self.script.entries[here.at].seat;
        let room = || table.buildings(seat).count() * usize::from(self.script.rules.cap());
        match fault {
            // No way of paying makes room for more. Only `because` passes the cap, and it blames everything.
            Some(Fault::Untrue(Fact::Total(total)))
                if total as usize > room() && !self.script.rules.has(Figure::Capacity) =>
            {
                self.close(here.at, Parts::base(seat))
            }
            _ => self.blamed(here.at, outcomes.faults.iter().copied()),
        }
    }

    /// The next world worth trying, after a dead end that depends on `blamed`.
    fn back_up(&self, mut blamed: Parts, forks: &mut Vec<Fork>, dead_ends: &mut DeadEnds) -> Option<Point> {
        loop {
            let fork = forks.last_mut()?;
            if blamed.meets(fork.open) {
                fork.blamed |= blamed;
                if let Some((world, _)) = fork.untried.next() {
                    fork.taken += 1;
                    return Some(Point { at: fork.before.at + 1, world });
                }
                blamed = fork.blamed;
            }
            let Point { at, world } = forks.pop()?.before;
            let key = Key::new(self.script, self.blame(), &world, at).of(blamed);
            let known = dead_ends.entry(at).or_default();
            let slot = known.iter().position(|(parts, _)| *parts == blamed).unwrap_or_else(|| {
                known.push((blamed, HashMap::default()));
                known.len() - 1
            });
            known[slot].1.entry(key).or_default().push(purses_in(&world, blamed).cloned().collect());
        }
    }

    /// What this world's dead end depends on, if a like world has been found to be one.
    fn recall(&mut self, dead_ends: &DeadEnds, here: &Point) -> Option<Parts> {
        let known = dead_ends.get(&here.at)?;
        let key = Key::new(self.script, self.blame(), &here.world, here.at);
        for (parts, dead) in known {
            for purses in dead.get(&key.of(*parts)).into_iter().flatten() {
                self.steps_left = self.steps_left.saturating_sub(1);
                let mut pairs = purses.iter().zip(purses_in(&here.world, *parts));
                if pairs.all(|(dead, mine)| dead.covers(mine, &mut self.diagram)) {
                    return (!self.is_spent()).then_some(*parts);
                }
            }
        }
        None
    }
}

fn purses_in(world: &World, parts: Parts) -> impl Iterator<Item = &Purse> {
    world
        .table
        .seats()
        .zip(&world.purses)
        .filter(move |&(seat, _)| parts.meets(Parts::purse(seat)))
        .map(|(_, purse)| purse)
}

fn reading(forks: &[Fork]) -> Reading {
    forks.iter().filter(|fork| fork.count > 1).map(|fork| (fork.before.at, fork.taken - 1)).collect()
}
