//! Judging a log from end to end: the first fault, and then what comes after it.

use super::explain::Explainer;
use super::log::Statement;
use super::record::{Finding, Record};
use super::replay::Replay;
use super::script::Script;
use super::search::{Found, Point, Reading, Search, Stuck};
use super::setup::{Setup, open};
use super::state::{GameState, Handling};
use super::{assumed, doubt};
use crate::card::text::footprint::Aspects;
use crate::game::{Outcome, Violation};
use crate::input::limits::LOG_FAULTS;
use crate::report::{Diagnostic, Judgement, Severity, Verdict};

/// A search that only adds a hint gets the usual step limit divided by this.
pub(super) const HINT_DIVISOR: u64 = 8;
/// The same for a note on a legal log, which nobody should wait for.
pub(super) const NOTE_DIVISOR: u64 = 128;

/// The first line at fault, if there is one. It is `None` if the steps run out.
pub(super) fn first_fault(script: &Script<'_>, divisor: u64) -> Option<Option<u32>> {
    let mut search = Search::new(script, divisor);
    let (mut start, violations) = open(&mut search);
    if let Some(line) = violations.iter().filter_map(|violation| violation.place().line()).min() {
        return Some(Some(line));
    }
    match search.run(&mut start) {
        Found::Legal(..) => Some(None),
        Found::Illegal(stuck) => Some(Some(script.entries[stuck.at].line.number)),
        Found::TooMany(_) => None,
    }
}

/// Judges a whole log. `header` holds the violations of its deck lists.
pub(super) fn judge(script: &Script<'_>, mut header: Vec<Diagnostic>) -> (Judgement, Record) {
    let mut search = Search::new(script, 1);
    let Setup { state, mut violations, excusable, .. } =
        Setup::new(script.log, &script.rules, &mut search.diagram);
    let (opening, mut start) = (Point { at: 0, state: state.clone() }, Point { at: 0, state });
    let (mut replay, mut findings, mut notes) =
        (Replay::new(start.clone()), Vec::<Finding>::new(), Vec::new());
    let (reading, end, last) = loop {
        let (stuck, is_proved) = match search.run(&mut start) {
            Found::Legal(reading, state) => break (reading, script.entries.len(), Some(state)),
            Found::Illegal(stuck) => (stuck, true),
            Found::TooMany(stuck) => (stuck, false),
        };
        let is_first = findings.is_empty() && header.is_empty() && violations.is_empty();
        let diagnostic = explain(&mut search, &mut replay, &start, &stuck, is_proved);
        let line = script.entries[stuck.at].line;
        if is_proved || is_first {
            let had_forks = !stuck.reading.is_empty() || start.at < stuck.at;
            let aspects =
                stuck.aspects | if stuck.is_any_reading { Aspects::empty() } else { stuck.earlier_aspects };
            findings.push(Finding { at: stuck.at, diagnostic, aspects, had_forks });
        }
        let is_over = stuck.failure == Some(Violation::GameOver.into());
        if is_over || !is_proved || findings.len() >= LOG_FAULTS {
            if !is_over && (is_proved || !is_first) {
                let why = if is_proved {
                    "there are too many faults"
                } else {
                    "the open details are too many to try"
                };
                notes.push(
                    Diagnostic::note(format!("nothing is judged beyond this line: {why}"))
                        .at(line.statement()),
                );
            }
            break (stuck.reading, stuck.at, None);
        }
        // The lines that follow belong to the player named, even out of turn.
        let is_turn = matches!(script.entries[stuck.at].statement, Statement::Turn { .. })
            && !search.handling.contains_key(&stuck.at);
        search.handling.insert(stuck.at, if is_turn { Handling::Forced } else { Handling::Skipped });
    };
    let mut record = Record {
        reading,
        end,
        has_fault: !(findings.is_empty() && header.is_empty() && violations.is_empty()),
        outcome: None,
        handling: search.handling.clone(),
        was_long: search.has_used(HINT_DIVISOR),
        is_narrowed: search.diagram.has_narrowed,
    };
    let excusable = violations
        .iter_mut()
        .enumerate()
        .filter_map(|(at, told)| Some((told, excusable.iter().find(|(of, _)| *of == at)?.1)));
    let lent = search.borrow_steps();
    let weighed = doubt::weigh(&mut search, opening, &record, &mut findings, excusable);
    replay.play_to(record.reading.last().map_or(0, |&(at, _)| at + 1), &record.reading, &mut search);
    search.return_steps(lent);
    mark_consequences(
        script,
        &mut findings,
        violations.iter().any(|told| told.severity() == Severity::Undecided),
    );
    header.extend(violations);
    let mut judgement = Judgement::new(in_order(script, header, findings, weighed.doubt), Vec::new());
    if let (Verdict::Legal, Some(last), false) = (judgement.verdict, last, weighed.is_outcome_in_doubt) {
        record.outcome = agreed_outcome(&mut search, start, &record, &last);
    }
    if let Some(Outcome::Win(seat)) = record.outcome {
        judgement.winner = Some(script.player(seat).into());
    }
    judgement.assumptions = assumed::list(script, &record, &replay.history);
    judgement.notes = [weighed.notes, notes, script.log.notes.clone()].concat();
    // A log may carry only its own cards, so a restricted name that is none of them matters only if it is nearly one.
    let unknown = script.rules.house.unknown_names(script.rules.cards);
    judgement.notes.extend(unknown.filter(|warning| !warning.hints().is_empty()));
    judgement.unread = weighed.unread;
    (judgement, record)
}

fn explain(
    search: &mut Search<'_>,
    replay: &mut Replay,
    start: &Point,
    stuck: &Stuck,
    is_proved: bool,
) -> Diagnostic {
    let line = search.script.entries[stuck.at].line;
    let Some(failure) = stuck.failure.filter(|_| is_proved) else {
        let doubt = Diagnostic::new(
            Severity::Undecided,
            "the open details are too many to try, and no reading tried gets past this line",
        );
        let doubt = doubt
            .at(line.statement())
            .hint("settle some details above it: `#` numbers, payments, or where bought cards went");
        return match stuck.failure {
            Some(failure) => doubt.citing(failure.rule()).labelled("the readings tried break this rule"),
            None => doubt,
        };
    };
    // The entries that every reading shares are replayed once. The rest are undone, since the next fault may
    // have another reading.
    let lent = search.borrow_steps();
    replay.play_to(start.at, &Reading::new(), search);
    let (shared, told) = (replay.here.clone(), replay.history.len());
    replay.play_to(stuck.at, &stuck.reading, search);
    let mut explainer = Explainer { search, replay, at: stuck.at };
    let mut diagnostic = explainer.explain(failure);
    if !stuck.reading.is_empty() && !failure.rule().id.starts_with("turn.") {
        diagnostic = diagnostic
            .hint("the figures are those of one reading of the open details; no other gets further");
    }
    replay.here = shared;
    replay.history.truncate(told);
    search.return_steps(lent);
    diagnostic
}

/// Marks each fault that follows from an earlier one. It does so if it goes away when the earlier lines are
/// forced through, as the players believed that they had happened.
fn mark_consequences(script: &Script<'_>, findings: &mut [Finding], is_position_in_doubt: bool) {
    // The unread text that a person must rule on may have changed anything.
    let first = findings
        .iter()
        .position(|finding| is_position_in_doubt || finding.diagnostic.severity() == Severity::Undecided);
    for finding in findings.iter_mut().skip(first.unwrap_or(usize::MAX)) {
        finding.diagnostic.0.severity = Severity::Undecided;
    }
    if findings.len() < 2 {
        return;
    }
    let mut search = Search::new(script, 4);
    let (mut start, _) = open(&mut search);
    let (mut stood, mut unworkable, mut judged_to) = (Vec::new(), Vec::new(), script.entries.len());
    while stood.len() < 2 * LOG_FAULTS {
        match search.run(&mut start) {
            Found::Legal(..) => break,
            Found::TooMany(stuck) => {
                judged_to = stuck.at;
                break;
            }
            Found::Illegal(Stuck { at, .. }) if search.handling.insert(at, Handling::Forced).is_some() => {
                search.handling.insert(at, Handling::Skipped);
                unworkable.push(at);
            }
            Found::Illegal(Stuck { at, .. }) => stood.push(at),
        }
    }
    let cards = |at: usize| script.entries[at].statement.mentions().into_iter().map(|name| name.card);
    let shares_a_card = |a: usize, b: usize| cards(a).any(|card| cards(b).any(|other| other == card));
    for index in 1..findings.len() {
        let at = findings[index].at;
        let is_claim =
            |at: usize| matches!(script.entries[at].statement, Statement::Expect(_) | Statement::Result(_));
        let earlier =
            || findings[..index].iter().rev().map(|finding| finding.at).filter(|&earlier| !is_claim(earlier));
        let cause = if at < judged_to && stood.contains(&at) {
            earlier().find(|earlier| unworkable.contains(earlier) && shares_a_card(*earlier, at))
        } else {
            earlier().find(|&earlier| shares_a_card(earlier, at)).or_else(|| earlier().next())
        };
        let root = cause.and_then(|cause| findings[..index].iter().find(|finding| finding.at == cause));
        let follows = root.and_then(|root| root.diagnostic.0.follows.or(root.diagnostic.place().line()));
        findings[index].diagnostic.0.follows = follows;
    }
}

/// Orders the findings: the header's faults by line, then those of play. If there are none, the findings are
/// each `because` on unread text and the first line that such text puts in `doubt`.
fn in_order(
    script: &Script<'_>,
    mut header: Vec<Diagnostic>,
    findings: Vec<Finding>,
    doubt: Option<Diagnostic>,
) -> Vec<Diagnostic> {
    let (setup, play): (Vec<_>, Vec<_>) =
        findings.into_iter().partition(|finding| script.entries[finding.at].statement.is_setup());
    header.extend(setup.into_iter().map(|finding| finding.diagnostic));
    header.sort_by_key(|violation| violation.place().line());
    header.extend(play.into_iter().map(|finding| finding.diagnostic));
    if header.is_empty() {
        let entries = if script.log.has_because { script.entries } else { &[] };
        header
            .extend(entries.iter().filter_map(|entry| super::explain::because_on_unread_text(script, entry)));
        let is_earlier = |doubt: &Diagnostic| {
            header.first().is_none_or(|first| doubt.place().line() < first.place().line())
        };
        header.splice(0..0, doubt.filter(is_earlier));
    }
    header
}

/// How the game ended, if no legal reading ends otherwise.
fn agreed_outcome(
    search: &mut Search<'_>,
    mut start: Point,
    record: &Record,
    last: &GameState,
) -> Option<Outcome> {
    let outcome = last.table.outcome?;
    let is_stated = |statement: &Statement| match statement {
        Statement::Result(_) | Statement::AgreeDraw => true,
        Statement::Concede => search.script.log.players.len() == 2,
        _ => false,
    };
    if !record.is_one_of_several(record.end)
        || search.script.entries.iter().any(|entry| is_stated(&entry.statement))
    {
        return Some(outcome);
    }
    search.unwanted = Some(outcome);
    search.stop_narrowing();
    matches!(search.run(&mut start), Found::Illegal(_)).then_some(outcome)
}
