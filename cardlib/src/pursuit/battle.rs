//! A log in, a verdict out.

use std::fmt;

use super::field::Battlefield;
use super::log::{Action, Claim, Log, Power, Step};
use super::{Event, Grade, Snapshot, options, setup};
use crate::input::Source;
use crate::input::limits::{LOG_FAULTS, PURSUIT_ASSUMPTIONS};
use crate::report::rules::pursuit::{CARD_ORDER, CARD_POINTS, CHECK_PROMOTE, CLAIM, TEAM_DEAL};
use crate::report::{Diagnostic, Faults, Judgement, Place};

/// A judged pursuit log, which can be shown as it stood after any line.
#[derive(Debug, Clone)]
pub struct Battle {
    pub(super) log: Log,
    pub(super) judgement: Judgement,
    grade: Option<Grade>,
    end: Snapshot,
}

impl Battle {
    /// Reads a log and rules on each line of it.
    ///
    /// # Errors
    /// Every line that cannot be read. Illegal play is no error: it is in the [judgement](Self::judgement).
    pub fn judge(log: &Source) -> Result<Self, Faults> {
        let log = Log::read(log)?;
        let Replay { mut field, faults, stopped, .. } = Replay::run(&log, None, false);
        let end = Snapshot::of(&field);
        let playable = setup::is_playable(&log);
        if playable && stopped.is_none() {
            field.finish();
        }

        let mut faults: Vec<_> = setup::faults(&log).into_iter().chain(faults).collect();
        faults.sort_by_key(|(line, _)| *line);
        let violations: Vec<_> = faults.into_iter().map(|(line, fault)| log.locate(fault, line)).collect();
        // A false claim or a wrong deal moves no unit, so the outcome is still known.
        let harmless =
            |fault: &Diagnostic| fault.rule().is_some_and(|rule| [&CLAIM, &TEAM_DEAL].contains(&rule));
        let settled = stopped.is_none() && violations.iter().all(harmless);

        let mut notes = Vec::new();
        if !playable && !log.steps.is_empty() {
            notes.push("the lines of play are not judged until the armies are mended".to_owned());
        }
        notes.extend(
            stopped.map(|line| format!("after {LOG_FAULTS} faults, nothing below line {line} is judged")),
        );
        if field.assumed.len() > PURSUIT_ASSUMPTIONS {
            field.assumed.truncate(PURSUIT_ASSUMPTIONS);
            notes.push(format!("only the first {PURSUIT_ASSUMPTIONS} assumptions are listed"));
        }
        field.assumed.sort_by_key(|(line, _)| *line);
        let assumption =
            |(line, message)| Diagnostic::note(message).at(Place { line: Some(line), ..log.source.whole() });

        let mut judgement = Judgement::new(violations, field.assumed.into_iter().map(assumption).collect());
        judgement.notes =
            notes.into_iter().map(|note| Diagnostic::note(note).at(log.source.whole())).collect();
        judgement.winner = end.leader.clone().filter(|_| settled);
        Ok(Self { grade: end.grade.filter(|_| settled), log, judgement, end })
    }

    /// The name of its log.
    pub fn file(&self) -> &str {
        self.log.source.name()
    }

    /// The verdict, with its violations and assumptions.
    pub fn judgement(&self) -> &Judgement {
        &self.judgement
    }

    /// How the battle came out, unless illegal play leaves that open.
    pub fn grade(&self) -> Option<Grade> {
        self.grade
    }

    /// The battle after a line, or as the log ends. Lines that break a rule are skipped.
    pub fn snapshot(&self, line: Option<u32>) -> Snapshot {
        line.map_or_else(|| self.end.clone(), |_| Snapshot::of(&Replay::run(&self.log, line, false).field))
    }

    /// The battle event by event.
    pub fn trace(&self) -> Vec<Event> {
        Replay::run(&self.log, None, true).field.events.unwrap_or_default()
    }

    /// What may be written after a line, or as the log ends. `CARD`, `N` and `X Y` stand for the player's part.
    pub fn options(&self, line: Option<u32>) -> Vec<String> {
        match setup::is_playable(&self.log) {
            true => options::list(Replay::run(&self.log, line, false).field),
            false => Vec::new(),
        }
    }

    /// The last line of each turn: a card with all that comes under it, or a pass.
    pub fn turns(&self) -> Vec<u32> {
        let mut ends = Vec::new();
        for step in &self.log.steps {
            match ends.last_mut() {
                _ if step.action.is_turn() => ends.push(step.line),
                Some(end) if !step.action.is_claim() && !matches!(step.action, Action::Honors(_)) => {
                    *end = step.line
                }
                _ => {}
            }
        }
        ends
    }
}

/// The outcome in a few words, such as `Gray wins a decisive victory, 134 to 48`.
impl fmt::Display for Battle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scores = || self.end.armies.iter().map(|army| army.score);
        let (high, low) = (scores().max().unwrap_or(0), scores().min().unwrap_or(0));
        match (&self.judgement.winner, self.grade) {
            (Some(winner), Some(grade)) => write!(f, "{winner} wins a {grade} victory, {high} to {low}"),
            (None, Some(_)) => write!(f, "a draw, {high} to {low}"),
            (_, None) => f.write_str("no result until the log is mended"),
        }
    }
}

/// Plays the lines in order, going on after a fault.
struct Replay<'a> {
    field: Battlefield<'a>,
    faults: Vec<(u32, Diagnostic)>,
    /// The line at which there were too many faults to go on.
    stopped: Option<u32>,
    /// For each unit, the first skipped line that might have changed it.
    doubted: Vec<Option<u32>>,
    /// The first skipped action of all, on which any score may depend.
    first_skipped: Option<u32>,
    /// A skipped `play` or `pass`, until the next one that stands.
    skipped_turn: Option<u32>,
    /// The action just before this one, if it was skipped.
    just_skipped: Option<u32>,
}

impl<'a> Replay<'a> {
    fn run(log: &'a Log, last_line: Option<u32>, traced: bool) -> Self {
        let mut replay = Self {
            field: Battlefield::new(log),
            faults: Vec::new(),
            stopped: None,
            doubted: vec![None; log.units.len()],
            first_skipped: None,
            skipped_turn: None,
            just_skipped: None,
        };
        replay.field.events = traced.then(Vec::new);
        let steps = if setup::is_playable(log) { &log.steps[..] } else { &[] };
        for &step in steps.iter().take_while(|step| last_line.is_none_or(|last| step.line <= last)) {
            replay.play(step);
            if replay.faults.len() >= LOG_FAULTS {
                replay.stopped = Some(step.line);
                break;
            }
        }
        replay
    }

    fn play(&mut self, step: Step) {
        let Step { line, action } = step;
        let Err(mut fault) = self.field.apply(step) else {
            self.skipped_turn = self.skipped_turn.filter(|_| !action.is_turn());
            self.just_skipped = self.just_skipped.filter(|_| action.is_claim());
            return;
        };
        let cause = self.cause(action, &fault);
        fault.0.follows = cause;
        self.field.skip(action, &fault);
        self.faults.push((line, fault));
        if action.is_claim() {
            return;
        }
        let root = Some(cause.unwrap_or(line));
        (self.first_skipped, self.just_skipped) = (self.first_skipped.or(root), root);
        if action.is_turn() {
            self.skipped_turn = root;
        }
        let changed: Vec<_> = match action {
            Action::Power(Power::Sweep) => (0..self.doubted.len()).collect(),
            Action::Attack { target, .. } => vec![target],
            _ => action.units().collect(),
        };
        changed.into_iter().for_each(|id| self.doubted[id] = self.doubted[id].or(root));
    }

    /// The earlier fault without which this one might not arise.
    fn cause(&self, action: Action, fault: &Diagnostic) -> Option<u32> {
        let of_units = || action.units().filter_map(|id| self.doubted[id]).min();
        let rule = fault.rule()?;
        match action {
            Action::Result(..) | Action::Expect(Claim::Scores(..)) if rule == &CLAIM => self.first_skipped,
            Action::Play { .. } | Action::Pass(_) => self.skipped_turn.filter(|_| rule == &CARD_ORDER),
            Action::Promote(_) if rule == &CHECK_PROMOTE => self.just_skipped,
            Action::Expect(_) | Action::Check { .. } => of_units(),
            _ if self.skipped_turn.is_some() => self.skipped_turn,
            // A skipped line spends no points, so it cannot be why a card has too few.
            _ if rule == &CARD_POINTS => None,
            _ => of_units(),
        }
    }
}
