//! What may be done next. Each line is tried on the rules themselves before it is offered.

use super::field::{Battlefield, Phase, enemy};
use super::log::{Step, Verb, quoted};
use super::playing_card::Card;
use super::{Kind, State};
use crate::input::{Cursor, Source};

/// Lines that are tried, which bounds the work when hundreds of units could each attack every other.
const MOST_TRIED: usize = 10_000;

/// A line to try, and the more general form in which it is offered.
struct Candidate {
    tried: String,
    shown: String,
}

fn exact(line: String) -> Candidate {
    open(&line, "", "")
}

fn open(line: &str, tried: &str, shown: &str) -> Candidate {
    Candidate { tried: format!("{line}{tried}"), shown: format!("{line}{shown}") }
}

pub(super) fn list(mut field: Battlefield<'_>) -> Vec<String> {
    field.assumed.clear();
    let mut trial = field.clone();
    let legal = |candidate: &Candidate| {
        let source = Source::new("", candidate.tried.as_str());
        let action = source.lines().next().and_then(|line| field.log.read_action(Cursor::new(line)).ok());
        let accepted = action.is_some_and(|action| trial.apply(Step { line: 0, action }).is_ok());
        if accepted {
            trial.clone_from(&field);
        }
        accepted
    };
    let candidates = [by_units(&field), against_units(&field), by_armies(&field)].into_iter().flatten();
    candidates.filter(legal).map(|candidate| candidate.shown).collect()
}

fn by_units(field: &Battlefield<'_>) -> Vec<Candidate> {
    // The lowest card that can be drawn stands for them all.
    let free = Card::pack().find(|card| field.hands.iter().all(|hand| !hand.contains(card)));
    let (owed, mut lines) = (field.checks_owed(None), Vec::new());
    for id in field.in_field(0).chain(field.in_field(1)) {
        let unit = field.unit(id);
        let name = quoted(&unit.name);
        if let Some(card) = free.filter(|_| owed.contains(&id)) {
            lines.push(open(&format!("check {name} "), &card.to_string(), "CARD"));
        }
        if !unit.guards || unit.state != State::Full {
            lines.push(exact(format!("promote {name}")));
        }
        lines.push(exact(format!("stand {name}")));
        lines.extend(["retreat", "flee"].map(|verb| open(&format!("{verb} {name}"), "", " to X Y")));
        lines.push(open(&format!("move {name}"), " spend 1", " to X Y spend N"));
        for way in ["home", "flank"] {
            let exit = format!("exit {name} {way}");
            lines.extend([open(&exit, " spend 1", " spend N"), exact(exit)]);
        }
        lines.push(exact(format!("remove {name}")));
    }
    lines
}

/// Attacks, powers and screens, which each name a unit of either side.
fn against_units(field: &Battlefield<'_>) -> Vec<Candidate> {
    let moving = |&army: &usize| {
        field.card.map_or(field.phase < Phase::Cards && field.is_routing(army), |play| play.army == army)
    };
    let power = field.card.and_then(|play| Some(field.verb_of(play, play.face?.0)));
    let by_unit = power.filter(|verb| matches!(verb, Verb::Eliminate | Verb::Capture));
    let mut lines = Vec::new();
    for army in (0..2).filter(moving) {
        for (own, foe) in
            field.in_field(army).flat_map(|own| field.in_field(enemy(army)).map(move |foe| (own, foe)))
        {
            let (ours, theirs) = (quoted(&field.unit(own).name), quoted(&field.unit(foe).name));
            if field.reaches(own, foe) && !field.is_routing(army) {
                lines.push(open(
                    &format!("attack {theirs} by {ours}"),
                    " spend 1",
                    " spend N [reduced or eliminated]",
                ));
                lines.extend(by_unit.map(|verb| exact(format!("{verb} {theirs} by {ours}"))));
            }
            match field.unit(foe).kind {
                Kind::Troop => lines.push(exact(format!("screen {theirs} against {ours}"))),
                Kind::Company => {
                    lines.push(open(&format!("screen {theirs} against {ours} in "), "wood", "TERRAIN"))
                }
                _ => {}
            }
            if lines.len() >= MOST_TRIED {
                return lines;
            }
        }
    }
    lines
}

fn by_armies(field: &Battlefield<'_>) -> Vec<Candidate> {
    let mut lines = vec![exact("sweep".into())];
    for (army, hand) in field.hands.iter().enumerate() {
        let name = quoted(field.army_name(army));
        for card in hand {
            let named = if card.is_joker() { " [as jack or queen of SUIT]" } else { "" };
            lines.push(open(&format!("play {name} {card}"), "", named));
        }
        lines.extend((!hand.is_empty()).then(|| exact(format!("pass {name}"))));
        lines.push(exact(format!("honors {name}")));
    }
    lines
}
