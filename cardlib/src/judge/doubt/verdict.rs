//! Putting the doubts into a verdict.

use super::{Doubts, Sentence};
use crate::card::text::footprint::Aspects;
use crate::game::Event;
use crate::judge::log::Statement;
use crate::judge::record::{Finding, Record};
use crate::judge::replay::Replay;
use crate::judge::script::Script;
use crate::judge::search::{Point, Search};
use crate::report::rules::card::TEXT_FORBIDS;
use crate::report::{Diagnostic, Severity, Unread};

const SETTLE: &str = "to settle it, give the card a `plays_as` that the judge can run, write what happened as \
    `because CARD: FACT` or `because CARD: ACTION`, or play the sentence as blank with --ignore-unread";

/// What unread text does to a verdict, apart from the faults that it may excuse.
#[derive(Debug, Default)]
pub(in crate::judge) struct Weighed {
    /// The first entry that it could forbid or falsify, in words.
    pub doubt: Option<Diagnostic>,
    pub is_outcome_in_doubt: bool,
    pub unread: Vec<Unread>,
    pub notes: Vec<Diagnostic>,
}

fn quote(script: &Script<'_>, (card, place): Sentence) -> String {
    format!("{} says \"{}.\"", script.card(card), script.rules.cards.text(card).unread[place].written)
}

fn leave_to_a_person(told: &mut Diagnostic, script: &Script<'_>, sentence: Sentence) {
    told.0.severity = Severity::Undecided;
    let question = format!("a person must settle whether this allows it: {}", quote(script, sentence));
    told.0.hints.extend([question, "without that sentence, the line is illegal".into(), SETTLE.into()]);
}

/// Replays the recorded reading, and makes each fault that unread text could excuse undecided.
/// `header` has the faults of the position that it could excuse.
pub(in crate::judge) fn weigh<'d>(
    search: &mut Search<'_>,
    start: Point,
    record: &Record,
    findings: &mut [Finding],
    header: impl Iterator<Item = (&'d mut Diagnostic, Aspects)>,
) -> Weighed {
    let script = search.script;
    if !script.rules.pool.iter().any(|&card| script.has_unread(card)) {
        return Weighed::default();
    }
    let (mut doubts, mut replay, mut weighed) = (Doubts::new(script), Replay::new(start), Weighed::default());
    let is_heeded = !script.log.ignores_unread;
    doubts.approach(None, &replay.here.state.table, true);
    for (told, aspects) in header.filter(|_| is_heeded) {
        doubts
            .in_position(aspects)
            .into_iter()
            .for_each(|sentence| leave_to_a_person(told, script, sentence));
    }
    for (at, entry) in script.entries.iter().enumerate().take(record.end + 1) {
        // A reading that lost a card to an open choice says nothing of the others.
        let is_only_reading = !record.is_one_of_several(at)
            && findings.iter().all(|finding| finding.at < at || !finding.had_forks);
        doubts.approach(Some(entry), &replay.here.state.table, is_only_reading);
        if let Some(finding) = findings
            .iter_mut()
            .find(|finding| finding.at == at && finding.diagnostic.severity() == Severity::Illegal)
            && let Some(sentence) = doubts.because_of(entry, finding.aspects).filter(|_| is_heeded)
        {
            leave_to_a_person(&mut finding.diagnostic, script, sentence);
        }
        let is_first_turn = replay.here.state.table.turn.active.is_none();
        replay.play_to(at + 1, &record.reading, search);
        let events: Vec<Event> = replay.history.pop().map(|played| played.events).unwrap_or_default();
        // A `because` on unread text is left to a person anyway.
        let is_excused =
            matches!(entry.statement, Statement::Because { card, .. } if script.has_unread(card.card));
        if is_heeded && weighed.doubt.is_none() && !is_excused {
            weighed.doubt = doubts.against(entry, &events, is_first_turn).map(|sentence| {
                let message = format!(
                    "unread text on {} could forbid this line, or make it untrue",
                    script.card(sentence.0)
                );
                let doubt = Diagnostic::new(Severity::Undecided, message)
                    .citing(&TEXT_FORBIDS)
                    .at(entry.line.statement());
                doubt.hint(quote(script, sentence)).hint("without unread text, the log is legal").hint(SETTLE)
            });
        }
        doubts.pass(entry, &events, &replay.here.state.table);
    }
    doubts.approach(None, &replay.here.state.table, false);
    weighed.is_outcome_in_doubt = is_heeded && doubts.reach_the_outcome();
    for &(card, place) in &doubts.met {
        let text = script.rules.cards.text(card).unread[place].written.clone();
        let how = if is_heeded { "was not run" } else { "was played as blank, as --ignore-unread asks" };
        weighed
            .notes
            .push(Diagnostic::note(format!("unread text in play {how}: {}", quote(script, (card, place)))));
        weighed.unread.push(Unread { card: script.card(card).into(), text });
    }
    weighed
}
