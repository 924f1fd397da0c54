//! Logs as people type them, and lines that cannot be read.

use proptest::prelude::*;

use super::{HEADER, all_as_marked, judge, rules_as_marked, source};
use crate::input::Source;
use crate::pursuit::{Battle, Campaign, verbs};
use crate::report::{Diagnostic, Style};

fn faults(log: &str) -> Vec<Diagnostic> {
    Battle::judge(&source(log)).err().unwrap_or_else(|| panic!("{log} was read")).into_iter().collect()
}

#[test]
fn how_a_line_is_typed_changes_nothing() {
    let clean = "pursuit 1; table 20 by 12; army Blue morale 30 broken edge south hand QH, high-joker;
        unit Old Guard battalion hearts full guards points 6 move 2 at 4 3; army Gray morale 80 hand 10C;
        unit Lancers troop spades full points 8 move 4 at 4 6; check Old Guard 4D; check Lancers 2S 3H;
        retreat Old Guard to 4 2.5; play Gray 10C; attack Old Guard by Lancers spend 2 reduced; pass Blue; honors Gray";
    let typed = "The Army of the Creek, 3 May; PURSUIT 1.; army “Blue” hand q♥\u{fe0f} and high joker, edge South, broken, morale 30;
        \tunit \"Old Guard\" Battalion, hearts, full, at 4, 3 move 2 points 6 guards.; army Gray: morale 80 hand 10♣;
        unit Lancers troop spade full points 8 move 4.0 at 4 6  # the best; table 20 x 12; checks old  guard: 4d; check Lancers#1 2S, 3H.;
        Blue: retreats Blue’s Old Guard to 4 2.5.; plays GRAY 10c; attacks “Old Guard” by Lancers reduced spend 2; passes Blue; honours Gray.";
    assert_eq!(rules_as_marked(typed).snapshot(None), rules_as_marked(clean).snapshot(None));
}

#[test]
fn a_name_may_hold_any_word() {
    for name in [
        "Light Company",
        "2nd Foot, King's Own",
        "Guard 2",
        "Stand to at Dawn",
        "Blue",
        "troop",
        "St. Cyr",
        "Blue's Own",
        "4D",
        "Full Hearts",
    ] {
        let log = format!(
            "army Blue morale 1 broken; unit {name} company hearts full points 2; unit Guard troop clubs full points 1;
            army Gray morale 1; check {name} 4D; check Guard 2C; exit {name} home; expect {name} veteran; expect Blue scores 9"
        );
        assert_eq!(rules_as_marked(&log).snapshot(None).armies[0].piles.veteran, [name]);
    }
    all_as_marked(&[
        "A title; army \"Army of Draw\" morale 1 broken; army Draw morale 99; result Draw crushing",
    ]);
}

#[test]
fn an_unreadable_line_gets_its_cause_and_a_suggestion() {
    for (line, cause, hint) in [
        ("chek Zouaves 4D", "expected an action", "`check`"),
        ("Gray plays JC", "expected an action", "`play Gray JC`"),
        ("Levy attacks Zouaves", "expected an action", "attack UNIT by UNIT"),
        ("check Zuaves 4D", "no unit named `Zuaves`", "`Zouaves`"),
        ("flee Nobody to 1 1", "no unit named `Nobody`", "lists Zouaves, Militia"),
        ("flee Gray's Zouaves", "Gray has no unit named", "other army"),
        ("check Zouaves 1H", "no playing card `1H`", "`AH`"),
        ("check Zouaves 11S", "no playing card `11S`", "`JS`"),
        ("check Zouaves jokr", "no playing card `jokr`", "`joker`"),
        ("check Zouaves 4D 5D 6D", "cannot read `6D`", "check UNIT CARD [CARD]"),
        ("play Grey JC", "no army named `Grey`", "`Gray`"),
        ("flee Zouaves to 21 3", "21 3 is off the table", "20 3"),
        ("flee Zouaves to 4 -1", "4 -1 is off the table", "4 0"),
        ("flee Zouaves to nan 1", "expected a position", "flee UNIT [to X Y]"),
        ("move Zouaves to 4 2", "`spend N`", "move UNIT"),
        ("move Zouaves spend -1", "a whole number", "move UNIT"),
        ("move Zouaves spend 99999999999", "limit of 1000000", "move UNIT"),
        ("exit Zouaves home flank", "contradicts", "exit UNIT"),
        ("screen Jagers against Levy in woud", "`village`, `wood` or `swamp`", "`wood`"),
        ("expect Zouaves vetran", "a state or a pile", "`veteran`"),
        ("expect Blue 48", "`scores N`", "expect ARMY scores N"),
        ("result Gray decisve", "found `decisve`", "`decisive`"),
        ("unit Old Guard batalion hearts full points 1", "found `batalion`", "`battalion`"),
        ("unit Foot battalion hearts full", "`points N`", "unit NAME"),
        ("unit Foot battalion hearts full points 1 points 2", "given twice", "unit NAME"),
        ("unit levy battalion hearts full points 1", "two units", "differ"),
        ("army Red morale 1 brokn", "found `brokn`", "`broken`"),
        ("army Red Army morale 1", "found `Army`", "quotes"),
        ("army Red morale 1 hand 2C, 2X", "no playing card `2X`", "2 to 10"),
        ("table 5 by 5", "given twice", "one `table`"),
        ("team Blue: Ann", "a whole number", "team ARMY"),
        ("pursuit 2", "format 2", "newer"),
    ] {
        let found = faults(&format!("HEADER;{line}"));
        let [fault] = &found[..] else { panic!("{line}: {found:?}") };
        assert_eq!(fault.place().line(), Some(12), "{line}");
        assert!(fault.message().contains(cause), "{line}: {}", fault.message());
        assert!(fault.hints().iter().any(|given| given.contains(hint)), "{line}: {:?}", fault.hints());
    }
}

#[test]
fn every_unreadable_line_is_reported_and_no_other() {
    let lines = |log| faults(log).iter().map(|fault| fault.place().line()).collect::<Vec<_>>();
    let log = "armie Red; army A morale x; unit U troop harts full points 1; check U 2C; chek U; unit V troop clubs full points 1";
    assert_eq!(lines(log), [1, 2, 3, 5, 6].map(Some));
    assert_eq!(lines("# nothing"), [None]);
}

#[test]
fn limits_are_refusals() {
    let units: String = (0..500).map(|n| format!("unit U{n} troop clubs full points 1;")).collect();
    assert!(faults(&format!("army A morale 1; {units}"))[0].message().contains("limit of 500"));
    assert!(faults(&format!("army {} morale 1", "A".repeat(101)))[0].message().contains("limit of 100"));
    assert_eq!(faults(&format!("HEADER; {}", "what;".repeat(500))).len(), 101);
    assert_eq!(judge(&format!("CHECKED; {}", "sweep;".repeat(500))).judgement().violations.len(), 100);
    let long = judge(&format!("CHECKED; play Gray 6S; {}", "move Levy spend 0;".repeat(2_100)));
    assert_eq!((long.judgement().assumptions.len(), long.judgement().notes.len()), (2_000, 1));
}

/// Judges and shows any text, and says whether it could be read.
fn survives(text: String) -> bool {
    let log = Source::new("any.pursuit", text);
    let campaign = Campaign::judge([Ok(log.clone()), Ok(log)]);
    let is_readable = campaign.is_ok();
    let found = match campaign {
        Err(faults) => faults.into_iter().collect(),
        Ok(campaign) => {
            let battle = &campaign.battles()[1];
            let _ = (battle.trace(), battle.snapshot(Some(15)), battle.options(None), battle.to_string());
            if let Some(header) = campaign.next_header() {
                Battle::judge(&Source::new("next", header)).unwrap();
            }
            battle.judgement().violations.clone()
        }
    };
    assert!(found.iter().all(|fault| !fault.render(Style::Plain).is_empty()));
    is_readable
}

fn token() -> impl Strategy<Value = String> {
    let marks = ", : . # \" “ ” ' ’s = -1 0 1e9 0.5 1000000 ♠ é \u{200b} \u{301} high by to spend against as of jack scores";
    let words = HEADER.split_whitespace().chain(marks.split(' ')).chain(verbs().map(|(verb, _)| verb));
    prop_oneof![9 => prop::sample::select(words.collect::<Vec<_>>()).prop_map(String::from), 1 => ".{0,4}"]
}

/// A line that can be read, whatever the rules make of it.
fn action() -> impl Strategy<Value = String> {
    let unit = "(Zouaves|Militia|Hussars|Jagers|Lancers|Levy|Dragoons)";
    let (army, card, to) = (
        "(Blue|Gray)",
        "(QH|5C|KD|JH|JC|KC|6S|QD|2S|joker( as (jack|queen) of clubs)?)",
        "( to 1?[0-9] [0-9])?",
    );
    let forms = format!(
        "check {unit} 2[CDHS]|(promote|stand|remove) {unit}|(retreat|flee) {unit}{to}|exit {unit} (home|flank)( spend 1)?|\
        play {army} {card}|pass {army}|move {unit}{to} spend [0-9]|attack {unit} by {unit} spend 1( reduced)?|sweep|\
        screen {unit} against {unit}( in swamp)?{to}|(eliminate|capture) {unit} by {unit}|expect {unit} (full|veteran)|expect {army} scores 1"
    );
    prop::string::string_regex(&forms).unwrap()
}

#[test]
fn no_text_makes_the_reader_panic() {
    let words = prop::collection::vec((token(), " ?| | "), 0..9);
    let (cases, mut readable) = (("(?s).{0,80}", prop::collection::vec((0..22_usize, words), 0..6)), 0);
    crate::for_cases(7, 300, cases, |(any, lines)| {
        let line = |(verb, words): &(usize, Vec<(String, String)>)| {
            let words: String = words.iter().flat_map(|(word, gap)| [word.as_str(), gap]).collect();
            format!("{} {words}\n", verbs().nth(*verb).unwrap().0)
        };
        let lines: String = lines.iter().map(line).collect();
        readable += [any, format!("{HEADER}{lines}"), lines].map(survives).iter().filter(|&&is| is).count();
    });
    crate::assert_compared("readable logs", readable, 1);
}

#[test]
fn no_name_makes_a_header_that_cannot_be_read_back() {
    let mut readable = 0;
    crate::for_cases(7, 300, prop::collection::vec((token(), " ?"), 1..4), |name| {
        let name: String = name.into_iter().map(|(word, gap)| word + &gap).collect();
        let logs = [
            format!("army A morale 1 broken\nunit {name} troop clubs full points 1\narmy B morale 1"),
            format!("army {name} morale 1 broken\narmy \"B{name}\" morale 1"),
        ];
        readable += logs.map(survives).iter().filter(|&&is| is).count();
    });
    crate::assert_compared("readable headers", readable, 1);
}

#[test]
fn no_play_makes_the_judge_panic() {
    let mut readable = 0;
    crate::for_cases(7, 300, prop::collection::vec(action(), 0..16), |lines| {
        let log = format!("CHECKED; {}", lines.join(";"));
        judge(&log);
        readable += usize::from(survives(source(&log).text().to_owned()));
    });
    crate::assert_compared("readable logs", readable, 1);
}
