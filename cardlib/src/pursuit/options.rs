//! What may be done next. Each line is tried on the rules themselves before it is offered.

use super::Kind;
use super::field::{Field, enemy};
use super::log::{Step, Verb, quoted};
use super::playing_card::Card;
use crate::input::{Cursor, Source};

/// Lines that are tried, which bounds the work when every unit could attack every other.
const MOST_TRIED: usize = 3_000;

pub(super) fn list(field: &Field<'_>) -> Vec<String> {
    let mut field = field.clone();
    field.assumed.clear();
    let legal = |(tried, _): &(String, String)| {
        let source = Source::new("", tried.as_str());
        let action = source.lines().next().and_then(|line| field.log.read_action(Cursor::new(line)).ok());
        action.is_some_and(|action| field.clone().apply(Step { line: 0, action }).is_ok())
    };
    candidates(&field).into_iter().take(MOST_TRIED).filter(legal).map(|(_, shown)| shown).collect()
}

/// Lines to try, each with the more general form in which it is offered.
fn candidates(field: &Field<'_>) -> Vec<(String, String)> {
    let name = |id| quoted(&field.unit(id).name);
    let exact = |line: String| (line.clone(), line);
    let open = |line: String, tried: &str, shown: &str| (format!("{line}{tried}"), format!("{line}{shown}"));
    let mut lines = Vec::new();

    // Any card that needs no second draw stands for them all.
    let free = Card::pack().find(|card| field.hands.iter().all(|hand| !hand.contains(card)));
    for id in field.checks_owed(None) {
        lines.extend(free.map(|card| open(format!("check {} ", name(id)), &card.to_string(), "CARD")));
    }
    for id in field.in_field(0).chain(field.in_field(1)) {
        let unit = name(id);
        if !field.unit(id).guards || field.unit(id).state != super::State::Full {
            lines.push(exact(format!("promote {unit}")));
        }
        lines.push(exact(format!("stand {unit}")));
        lines.extend(["retreat", "flee"].map(|verb| open(format!("{verb} {unit}"), "", " to X Y")));
        lines.push(open(format!("move {unit}"), " spend 1", " to X Y spend N"));
        for way in ["home", "flank"] {
            lines.push(exact(format!("exit {unit} {way}")));
            lines.push(open(format!("exit {unit} {way}"), " spend 1", " spend N"));
        }
    }
    for army in [0, 1] {
        let player = quoted(field.army_name(army));
        for card in &field.hands[army] {
            let named = if card.is_joker() { " [as jack or queen of SUIT]" } else { "" };
            lines.push(open(format!("play {player} {card}"), "", named));
        }
        if !field.hands[army].is_empty() {
            lines.push(exact(format!("pass {player}")));
        }
        lines.push(exact(format!("honors {player}")));
    }
    let Some(play) = field.card else { return lines };
    let power = play.face.map(|(face, _)| field.verb_of(play, face));
    lines.push(exact("sweep".into()));
    for own in field.in_field(play.army) {
        if power == Some(Verb::Remove) {
            lines.push(exact(format!("remove {}", name(own))));
        }
        for foe in field.in_field(enemy(play.army)) {
            let (ours, theirs) = (name(own), name(foe));
            if field.reaches(own, foe) && !field.is_routing(play.army) {
                lines.push(open(
                    format!("attack {theirs} by {ours}"),
                    " spend 1",
                    " spend N [reduced or eliminated]",
                ));
                let by_unit = power.filter(|verb| matches!(verb, Verb::Eliminate | Verb::Capture));
                lines.extend(by_unit.map(|verb| exact(format!("{verb} {theirs} by {ours}"))));
            }
            match field.unit(foe).kind {
                Kind::Troop => lines.push(exact(format!("screen {theirs} against {ours}"))),
                Kind::Company => {
                    lines.push(open(format!("screen {theirs} against {ours} in "), "wood", "TERRAIN"))
                }
                _ => {}
            }
        }
    }
    lines
}
