//! The armies and the score sheet, as text.

use cardlib::pursuit::{Army, Pile, Snapshot, Term};
use unicode_width::UnicodeWidthStr;

use super::map;

/// Rows in columns, with the columns listed in `right` set flush right.
fn columns(rows: &[Vec<String>], right: impl Fn(usize) -> bool) -> String {
    let widest =
        |column| rows.iter().filter_map(|row| row.get(column)).map(|cell: &String| cell.width()).max();
    let widths: Vec<_> = (0..).map_while(widest).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate().filter(|(_, (_, width))| **width > 0);
        let cells = cells.map(|(column, (cell, width))| {
            let space = " ".repeat(width - cell.width());
            if right(column) { space + cell } else { format!("{cell}{space}") }
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

pub(super) fn armies(battle: &Snapshot) -> String {
    let listed = battle.armies.iter().enumerate().map(|(side, army)| {
        let mut about = vec![if army.broken { "routing" } else { "pursuing" }.to_owned()];
        about.extend(army.edge.map(|edge| format!("{edge} edge")));
        about.push(if army.hand.is_empty() {
            "no cards".into()
        } else {
            format!("holds {}", army.hand.join(" "))
        });
        about.extend(army.playing.as_ref().map(|(card, left)| format!("playing {card} with {left} left")));
        format!("{}: {}\n{}", army.name, about.join(", "), units(side, army)).trim_end().to_owned()
    });
    listed.collect::<Vec<_>>().join("\n\n")
}

fn units(side: usize, army: &Army) -> String {
    let rows = army.units.iter().enumerate().map(|(index, unit)| {
        let place = match (unit.pile, unit.at) {
            (Pile::Field, Some(at)) => format!("at {at}"),
            (Pile::Field, None) => "in the field".into(),
            (pile, _) => pile.to_string(),
        };
        vec![
            format!("  {}", unit.at.map_or(' ', |_| map::letter(side, index))),
            unit.name.clone(),
            format!("{} {}{}", unit.suit, unit.kind, if unit.guards { ", guards" } else { "" }),
            unit.state.to_string(),
            format!("points {}", unit.points),
            unit.movement.map(|range| format!("move {range}")).unwrap_or_default(),
            place + if unit.standing { ", standing" } else { "" },
        ]
    });
    columns(&rows.collect::<Vec<_>>(), |_| false)
}

/// Each army's piles, and each term of the victory sum.
pub(super) fn scores(battle: &Snapshot) -> String {
    let (Some(grade), [first, second]) = (battle.grade, &battle.armies[..]) else { return String::new() };
    let working = |term: &Term| {
        if term.times > 1 && term.points > 0 {
            format!("{term} = {}", term.score)
        } else {
            term.score.to_string()
        }
    };
    let mut rows = vec![vec![String::new(), first.name.clone(), second.name.clone()]];
    for (ours, theirs) in first.terms.iter().zip(&second.terms) {
        rows.push(vec![label(ours.name).into(), working(ours), working(theirs)]);
    }
    rows.push(vec!["Score".into(), first.score.to_string(), second.score.to_string()]);
    let graded = |army: &Army| {
        if battle.leader.as_ref() == Some(&army.name) || battle.leader.is_none() {
            grade.to_string()
        } else {
            String::new()
        }
    };
    rows.push(vec!["Grade".into(), graded(first), graded(second)]);
    let parts =
        [[piles(first), piles(second)].concat().trim_end().to_owned(), columns(&rows, |column| column > 0)];
    parts.join("\n\n").trim_start_matches('\n').to_owned()
}

fn label(term: &str) -> &str {
    match term {
        "morale" => "Final morale",
        "defeated" => "Defeated",
        "field" => "In the field",
        "slaughtered" => "Enemies slaughtered",
        "veterans" => "Veterans and captives",
        "objectives" => "Objectives",
        "honors" => "Honors of War",
        other => other,
    }
}

fn piles(army: &Army) -> String {
    let captives = army.piles.captured.iter().map(|name| format!("{name} (captured)"));
    let veterans: Vec<_> = army.piles.veteran.iter().cloned().chain(captives).collect();
    let piles =
        [("defeated", &army.piles.defeated), ("veteran", &veterans), ("slaughter", &army.piles.slaughtered)];
    let filled = piles.into_iter().filter(|(_, units)| !units.is_empty());
    filled.map(|(pile, units)| format!("{}'s {pile} pile: {}\n", army.name, units.join(", "))).collect()
}
