//! The assumptions that a verdict lists: the open details, as the judge filled them in.

use super::log::{Entry, ListedResources, Placing, Statement};
use super::record::Record;
use super::replay::Played;
use super::script::Script;
use crate::game::{Action, Cycled, Recorded, Seat, Verb};
use crate::input::Line;
use crate::report::{Diagnostic, words};

/// `history` need cover only the entries with several outcomes.
pub(super) fn list(script: &Script<'_>, record: &Record, history: &[Played]) -> Vec<Diagnostic> {
    let mut assumed = Vec::new();
    let mut assume = |line: Line<'_>, what: String| assumed.push(Diagnostic::note(what).at(line.statement()));
    for (line, _, placing) in &script.log.placings {
        match placing {
            Placing::Building { card, resources: ListedResources::Nothing, .. } => {
                assume(*line, format!("{} holds no resources", script.card(*card)))
            }
            Placing::Building { card, resources: ListedResources::Open, .. } => {
                assume(*line, format!("{} holds whatever resources the log needs", script.card(*card)));
            }
            _ => {}
        }
    }
    for (seat, player) in (0..).map(Seat).zip(&script.log.players) {
        let name = player.name;
        let is_played = |(at, entry): &(usize, &Entry<'_>)| {
            let has_details = matches!(
                entry.statement.verb(),
                Some(Verb::Cycle | Verb::OnDeck | Verb::Buy | Verb::Repair | Verb::Use)
            );
            has_details && entry.seat == seat && !record.handling.contains_key(at)
        };
        let played: Vec<_> = script.entries[..record.end].iter().enumerate().filter(is_played).collect();
        let entries = || played.iter().map(|&(_, entry)| entry);
        if player.deck.is_none() {
            assume(player.line, format!("{name} has no deck list, so any card may turn up"));
        }
        let knows_hand = script
            .log
            .placings
            .iter()
            .any(|(_, of, placing)| *of == seat && matches!(placing, Placing::Hand { unseen: 0, .. }));
        let mut is_hidden = !knows_hand;
        let mut from_hand = entries().filter(|entry| {
            let takes = matches!(
                entry.statement,
                Statement::OnDeck { .. } | Statement::Cycle { cards: Cycled::Named(_), .. }
            );
            let is_trusted = takes && is_hidden;
            is_hidden |= (takes
                || matches!(entry.statement, Statement::Cycle { cards: Cycled::Unseen(1..), .. }))
                && entry.statement.draw().is_none();
            is_trusted
        });
        if let Some(first) = from_hand.next() {
            assume(
                first.line,
                format!("{name}'s unseen cards are whichever the log needs, of those that could be there"),
            );
        }
        let mut open = entries().filter(|entry| leaves_payment_open(script, entry));
        if let Some(first) = open.next() {
            let more = Some(open.count())
                .filter(|&more| more > 0)
                .map(|more| format!(", here and on {}", words::count(more, "later line")));
            let thrift = if record.is_narrowed { ", and lost little to the cap" } else { "" };
            assume(
                first.line,
                format!(
                    "{name} paid from whichever buildings the log needs{}{thrift}",
                    more.unwrap_or_default()
                ),
            );
        }
    }
    for played in history {
        let Entry { line, seat, statement } = &script.entries[played.at];
        let is_open = statement.is_setup() && record.reading.iter().any(|&(at, _)| at == played.at);
        match &played.read_as {
            Some(full) => assume(*line, format!("one way to read this line is `{full}`")),
            None if played.has_open_trigger => {
                let lines: Vec<_> = Recorded::of(*seat, &Action::Pass, &played.events)
                    .triggers
                    .iter()
                    .map(|trigger| format!("`{}`", script.writer().trigger(None, *seat, trigger)))
                    .collect();
                assume(*line, format!("one way for its triggers to go is {}", words::list(lines, "and")));
            }
            None if is_open => {
                assume(*line, "this line has several readings, and one that fits is taken".into())
            }
            None => {}
        }
    }
    assumed.sort_by_key(|note| note.place().line());
    assumed
}

fn leaves_payment_open(script: &Script<'_>, entry: &Entry<'_>) -> bool {
    match &entry.statement {
        Statement::Buy { card, pay: None, .. } => script.rules.cards[*card].cost > 0,
        Statement::Repair { pay: None, .. } | Statement::Use { pay: None, .. } => true,
        _ => false,
    }
}
