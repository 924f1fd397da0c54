//! A guess at a legal reading of a long log, by local search.
//!
//! It reads each line as a sensible player would have meant it. Where that fails, it changes one earlier detail at
//! a time, and keeps the change that gets further. The complete search then tries the guess first, so a bad guess
//! can cost time but never a verdict.

use super::key::Key;
use super::parts::Parts;
use super::{Outcomes, Point, Search, resources_in};
use crate::chance::Chance;
use crate::game::{Outcome, Violation};
use crate::judge::log::Statement;
use crate::judge::picks::Picks;
use crate::judge::state::{Failure, GameState};

/// The most answers on one line that are not the likeliest.
const DISCREPANCIES: usize = 3;
/// The most other outcomes of one line that are tried in one round.
const ALTERNATIVES: usize = 12;
/// The rounds in a row that may get no further.
const IDLE_ROUNDS: usize = 12;
/// The most like lines that one repair changes.
const LONGEST_STREAK: usize = 4;

/// One of an entry's outcomes: its place among those with at most so many discrepancies.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
struct Way {
    discrepancies: usize,
    place: usize,
}

/// An entry that has been played.
struct Played {
    before: GameState,
    way: Way,
    /// What another outcome could change, if there is one.
    open: Parts,
}

/// A reading from some entry up to its first fault.
struct Path {
    from: usize,
    played: Vec<Played>,
    last: GameState,
    failures: Vec<Failure>,
}

impl Path {
    fn end(&self) -> usize {
        self.from + self.played.len()
    }

    fn before(&self, at: usize) -> &GameState {
        self.played.get(at - self.from).map_or(&self.last, |played| &played.before)
    }

    /// Takes another way at the entry before `rest`.
    fn go_on_with(&mut self, way: Way, rest: Self) {
        self.played.truncate(rest.from - self.from);
        self.played.last_mut().into_iter().for_each(|changed| changed.way = way);
        self.played.extend(rest.played);
        (self.last, self.failures) = (rest.last, rest.failures);
    }

    /// How far it gets, and then how near it comes to passing that entry.
    fn progress(&self, search: &Search<'_>) -> (usize, i64) {
        let Self { last: GameState { table, resources, .. }, .. } = self;
        let nearness = |failure: &Failure| match *failure {
            Failure::WrongResult(Outcome::Win(winner)) => {
                let standing =
                    table.pieces.iter().filter(|piece| piece.is_building() && piece.owner != winner);
                -standing.map(|piece| i64::from(piece.printed.energy) - i64::from(piece.wounds)).sum::<i64>()
            }
            Failure::Broke(Violation::CannotPay { owed } | Violation::CannotManage { owed }) => {
                let seat = search.script.entries[self.end()].seat;
                i64::from(resources[seat.index()].total(&search.diagram)[1]) - i64::from(owed)
            }
            _ => 0,
        };
        (self.end(), self.failures.iter().map(nearness).min().unwrap_or(0))
    }
}

/// A fault of the best path so far, and how to go about repairing it.
#[derive(Clone, Copy)]
struct Repair<'a> {
    path: &'a Path,
    /// What the fault depends on.
    blamed: Parts,
    /// A changed entry, its new way, and how many more lines of the same words are to go that way too.
    streak: (usize, Way, usize),
}

impl Search<'_> {
    /// Looks for a legal reading from `start`, with up to half of what is left of each limit.
    pub(super) fn make_guess(&mut self, start: &Point) {
        let limits = (self.steps_left / 2, self.diagram.work.midpoint(self.diagram.limit));
        let mut path = self.follow(start.at, start.state.clone(), None);
        let (mut chance, mut idle) = (Chance::stream(0, 0), 0);
        while path.end() < self.script.entries.len() && idle < IDLE_ROUNDS {
            let before = path.end();
            if !self.repair(&mut path, limits, idle, &mut chance) {
                break;
            }
            idle = if path.end() > before { 0 } else { idle + 1 };
        }
        let open = (path.from..path.end()).filter(|at| path.played[at - path.from].open != Parts::NONE);
        self.guess = Some(open.map(|at| (at, self.key(path.before(at + 1), at + 1))).collect());
    }

    /// The outcomes with the fewest discrepancies, from `least` on.
    fn likeliest(&mut self, at: usize, before: &GameState, least: usize) -> (usize, Outcomes) {
        let outcomes = self.outcomes_among(at, before, Picks::guessing(least));
        if outcomes.states.is_empty() && outcomes.has_untried && least < DISCREPANCIES {
            return self.likeliest(at, before, least + 1);
        }
        (least, outcomes)
    }

    /// Plays on to the first fault. A repair keeps to the ways of its path, and stops where it would only repeat that
    /// path's fault.
    fn follow(&mut self, from: usize, state: GameState, repair: Option<Repair<'_>>) -> Path {
        let (entries, mut repeats) = (self.script.entries, repair.map_or(0, |repair| repair.streak.2));
        let mut path = Path { from, played: Vec::new(), last: state, failures: Vec::new() };
        for (at, entry) in entries.iter().enumerate().skip(from) {
            let mut wanted = Way::default();
            if let Some(Repair { path: earlier, blamed, streak: (changed, way, _) }) = repair {
                let is_turn = matches!(entry.statement, Statement::Turn { from: _ }) && at <= earlier.end();
                if is_turn && self.is_no_better(&path.last, earlier.before(at), at, blamed) {
                    break;
                }
                let is_like =
                    (entry.seat, &entry.statement) == (entries[changed].seat, &entries[changed].statement);
                wanted = earlier.played.get(at - earlier.from).map_or(wanted, |played| played.way);
                if is_like && repeats > 0 {
                    (wanted, repeats) = (way, repeats - 1);
                }
            }
            let (discrepancies, mut outcomes) = self.likeliest(at, &path.last, wanted.discrepancies);
            if outcomes.states.is_empty() || self.is_spent() {
                path.failures = outcomes.failures;
                break;
            }
            let is_open = outcomes.has_untried || outcomes.states.len() > 1;
            let open = if is_open { self.blame().open(at) | outcomes.open } else { Parts::NONE };
            let place = if wanted.place < outcomes.states.len() { wanted.place } else { 0 };
            let before = std::mem::replace(&mut path.last, outcomes.states.swap_remove(place).0);
            // Discrepancies that only this state forced are not handed on to a repair.
            let way = if place == 0 { Way::default() } else { Way { discrepancies, place } };
            path.played.push(Played { before, way, open });
        }
        path
    }

    fn is_no_better(&mut self, state: &GameState, other: &GameState, at: usize, parts: Parts) -> bool {
        let [mine, theirs] = [state, other].map(|it| Key::new(self.script, self.blame(), it, at).of(parts));
        let mut resources = resources_in(other, parts).zip(resources_in(state, parts));
        mine == theirs && resources.all(|(theirs, mine)| theirs.covers(mine, &mut self.diagram))
    }

    /// The entries that the path's fault may depend on, and the parts through which it does. The nearest come
    /// first, and those that change what the failed check looked at count as nearer.
    fn suspects(&self, path: &Path) -> (Vec<usize>, Parts) {
        let (end, open) = (path.end(), |at: &usize| path.played[at - path.from].open);
        let named: Parts =
            path.failures.iter().map(|&fault| self.blame().of(self.script, end, fault)).collect();
        let blamed = self.close(end, named);
        let mut suspects: Vec<_> = (path.from..end).filter(|at| blamed.meets(open(at))).collect();
        suspects.sort_by_key(|at| (end - at) * if named.meets(open(at)) { 1 } else { 4 });
        (suspects, blamed)
    }

    /// One round: tries other outcomes for the suspects, until the path gets past its fault. After `idle` rounds it
    /// also changes several like lines at once, and keeps some changes that do no harm. Says whether to go on.
    fn repair(
        &mut self,
        path: &mut Path,
        (steps, work): (u64, u64),
        idle: usize,
        chance: &mut Chance,
    ) -> bool {
        let (suspects, blamed) = self.suspects(path);
        for &at in &suspects {
            let (discrepancies, outcomes) = self.likeliest(at, path.before(at), 1);
            let taken = self.key(path.before(at + 1), at + 1);
            let others = outcomes.states.into_iter().zip(outcomes.keys).enumerate().take(ALTERNATIVES);
            for (place, ((state, _), _)) in others.filter(|(_, (_, key))| *key != taken) {
                if self.steps_left <= steps || self.diagram.work > work {
                    return false;
                }
                let way = Way { discrepancies, place };
                let repair = Repair { path, blamed, streak: (at, way, idle % LONGEST_STREAK) };
                let tried = self.follow(at + 1, state, Some(repair));
                let (new, old) = (tried.progress(self), path.progress(self));
                let is_as_good = new == old && idle >= LONGEST_STREAK && chance.below(3) == 0;
                if new.0 > old.0 || !tried.failures.is_empty() && (new > old || is_as_good) {
                    path.go_on_with(way, tried);
                }
                if new.0 > old.0 {
                    return true;
                }
            }
        }
        !suspects.is_empty()
    }
}
