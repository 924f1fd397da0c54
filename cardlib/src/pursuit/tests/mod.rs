//! Logs that state their own verdict: `#! RULE` marks the line of the first violation.

mod campaign;
mod cards;
mod morale;
mod reading;
mod rules;
mod verdicts;

use super::Battle;
use crate::input::Source;

const HEADER: &str = "\
pursuit 1
table 20 by 12
army Blue morale 30 broken edge south hand QH, 5C, KD, JH
  unit Zouaves battalion hearts full points 6 move 2 at 4 3
  unit Militia battalion clubs broken points 2 move 2 at 9 1
  unit Hussars troop diamonds full points 4 move 4 at 14 5
  unit Jagers company hearts full points 3 move 3 at 2 2
army Gray morale 80 edge north hand JC, KC, 6S, joker, QD objectives 10
  unit Lancers troop spades full guards points 8 move 4 at 9 4
  unit Levy battalion clubs demoralized points 2 move 2 at 4 6
  unit Dragoons squadron diamonds full points 5 move 4 at 14 10
";
const BLUE_CHECKS: &str = "check Zouaves 4D; check Militia 9C; check Hussars 3D; check Jagers 2C";
const GRAY_CHECKS: &str = "check Lancers 2H; check Levy 4C; check Dragoons 3C";

/// A log in which `;` ends a line, `HEADER` is the header above, `BLUE` adds Blue's checks, and
/// `CHECKED` everyone's. No check changes anything.
fn source(log: &str) -> Source {
    let log = log.replace("CHECKED;", &format!("BLUE; {GRAY_CHECKS};"));
    let log = log.replace("BLUE;", &format!("HEADER; {BLUE_CHECKS};")).replace("HEADER;", HEADER);
    Source::new("test.pursuit", log.replace(';', "\n"))
}

#[track_caller]
fn judge(log: &str) -> Battle {
    Battle::judge(&source(log)).unwrap_or_else(|faults| panic!("{log}\n{faults}"))
}

/// Checks that the first violation is the one marked, or that there is none.
#[track_caller]
fn rules_as_marked(log: &str) -> Battle {
    let (battle, source) = (judge(log), source(log));
    let marked = source.lines().find_map(|line| Some((line.number, line.text.split_once("#!")?.1.trim())));
    let first = battle.judgement().violations.first();
    let found = first.map(|fault| (fault.place().line().unwrap(), fault.rule().unwrap().id));
    assert_eq!(found, marked, "{log}\n{:?}", first.map(|fault| fault.message()));
    battle
}

#[track_caller]
fn all_as_marked(logs: &[&str]) {
    for log in logs {
        rules_as_marked(log);
    }
}
