//! Logs in the players' own words.

use serde_json::{Value, json};

use super::games::{Detail, write_game};
use super::{expand, judge, told, try_case, with_case};
use crate::assert_compared;
use crate::game::random::seeds;
use crate::judge::Moment;
use crate::report::{Diagnostic, Verdict};

/// Ann's Rifleman may enter Bo's base, and her Tank is there already.
const TABLE: &str = "building Iron Post resources 6 / building Barracks / unit Scout at 1 / unit Rifleman at left banner Bo
unit Tank in Bo at 1 / ondeck Medic / position Bo / building Tide Post / building Pearl Bed / unit Diver at 1 / unit Gull at 2";
const CALM: &str = "building Iron Post resources 6 / building Barracks / unit Scout at 1 / unit Scout at 2 / unit Rifleman at left
ondeck Rifleman / position Bo / building Reef";

fn story(log: &str) -> (Verdict, Vec<String>) {
    with_case(log, |case| {
        let trace = case.trace(Moment::End).unwrap();
        (case.judgement().verdict, trace.into_iter().map(|happening| happening.text).collect())
    })
}

#[track_caller]
fn assert_same(table: &str, notation: &str, wordings: &[&str]) {
    let wanted = story(&expand(&format!("{table} / {notation}")));
    assert_eq!(wanted.0, Verdict::Legal, "{}", told(&judge(&expand(&format!("{table} / {notation}")))));
    for wording in wordings {
        assert_eq!(story(&expand(&format!("{table} / {wording}"))), wanted, "{wording}");
    }
}

fn faults(log: &str) -> Vec<Diagnostic> {
    try_case(&expand(log), |_| ()).expect_err(log).into_iter().collect()
}

#[track_caller]
fn assert_refused(log: &str, part: &str) {
    let faults = faults(log);
    let told = format!("{}; {}", faults[0].message(), faults[0].hints().join("; "));
    assert!(faults.len() == 1 && told.contains(part), "{log}\n`{part}` is not in {faults:#?}");
}

#[test]
fn a_turn_may_be_labelled_in_many_ways() {
    assert_same(
        CALM,
        "turn Ann / pass / turn Bo / pass",
        &[
            "turn 1 Ann / pass / Turn 2: Bo / pass",
            "T1 Ann: pass / T1 Bo: nothing",
            "Turn 3 - Ann / - pass / Turn 4 – Bo / • passes",
            "Round 1 (Ann): pass / R1, Bo passes.",
            "Ann's turn / Ann passes / Bo’s turn: Bo does nothing",
            "Ann T1: passed / Bo, turn 2: pass",
            "**Turn 1: Ann** / pass / turn Bo: pass",
            "T1 Ann: / T1 Ann: pass / t2 bo pass",
        ],
    );
    assert_same(CALM, "turn Ann from option / pass", &["T9 Ann from option: pass"]);
}

#[test]
fn maintenance_and_options_in_the_players_words() {
    assert_same(
        CALM,
        "turn Ann / manage / move Scout#1 to left / buy Mine at right paying 2 from Iron Post",
        &[
            "T1 Ann: pay upkeep, move Scout from 1 to left, build Mine at right paying 2 from Iron Post",
            "turn Ann / Ann pays upkeep. Scout#1 moves to the left border; then Ann buys the Mine at right, paid 2 from Post",
            "turn Ann / upkeep and moved the Scout from Iron Post to left and bought a Mine at right, pay 2 from Iron Post!",
        ],
    );
    assert_same(
        CALM,
        "turn Ann / cycle 2x Gull / ondeck 2x Diver, Ximena, Captain of the Tide, Strike at Dawn",
        &[
            "T1 Ann: cycled 2 Gulls, on deck two Divers + Ximena + Strike at Dawn",
            "T1 Ann: cycles Gull x2 and puts both Divers, Ximena, Captain of the Tide and Strike on deck",
        ],
    );
    assert_same(
        CALM,
        "turn Ann / move Scout to left / move Scout to left / maneuver Rifleman to Bo",
        &[
            "T1 Ann: move 2 Scouts to left, sends Rifleman at Bo",
            "T1 Ann: both Scouts move to left - sent the Rifleman to Bo's base",
        ],
    );
    assert_same(CALM, "turn Ann / Bo: concede / result Ann", &["turn Ann / Bo resigns, Ann wins"]);
}

#[test]
fn a_clash_in_the_players_words() {
    assert_same(
        TABLE,
        "turn Ann / clash Bo with Rifleman on right / fire Rifleman at Gull / Bo: fire Gull at Rifleman / retreat Tank to left",
        &[
            "T1 Ann: attack! Rifleman hits Gull, Gull hits back, Tank retreats left",
            "T1 Ann: attacks Bo with Rifleman from the right, shoots Gull with Rifleman / T1 Bo: fire Gull at Rifleman / T1 Ann: retreat Tank to left",
            "turn Ann / Rifleman attacks Bo / Ann's Rifleman shoots at Bo's Gull / Bo shoots Gull at Rifleman / Tank retreats to the left",
            "turn Ann / attack with Rifleman and Tank, attack Gull with Rifleman; Gull fires at the Rifleman and Ann retreats Tank left",
        ],
    );
}

#[test]
fn what_an_attack_leaves_open_is_tried_every_way() {
    let verdict = |lines: &str| judge(&expand(&format!("{TABLE} / turn Ann / {lines}"))).verdict;
    for claim in ["Rifleman at left", "Rifleman at right"] {
        assert_eq!(verdict(&format!("clash Bo with Rifleman / expect {claim}")), Verdict::Legal);
    }
    assert_eq!(verdict("attack Bo / turn Bo / turn Ann / move Rifleman to 1"), Verdict::Legal);
    assert_eq!(verdict("attack Bo / fire Rifleman at Diver"), Verdict::Legal);
    assert_eq!(verdict("clash Bo / turn Bo / turn Ann / clash again, Rifleman shoots Diver"), Verdict::Legal);
    for illegal in
        ["clash Bo / fire Rifleman at Diver", "attack Bo / fire Scout at Diver", "attack Bo with Scout"]
    {
        assert_eq!(verdict(illegal), Verdict::Illegal, "{illegal}");
    }
}

#[test]
fn where_a_move_starts_is_checked_and_picks_the_unit() {
    let log = |lines: &str| expand(&format!("{CALM} / turn Ann / {lines}"));
    assert_eq!(judge(&log("move Scout from 2 to right / expect Scout#2 at right")).verdict, Verdict::Legal);
    assert_eq!(judge(&log("move Scout from 2 to right / expect Scout#1 at right")).verdict, Verdict::Illegal);
    let wrong = told(&judge(&log("move Rifleman from 1 to 2")));
    assert!(wrong.contains("Rifleman is on the left border"), "{wrong}");
}

#[test]
fn a_violation_underlines_its_own_action() {
    let judgement = judge(&expand(&format!("{CALM} / T1 Ann: build Mine, sends Rifleman at Bo")));
    let place = judgement.violations[0].place();
    assert_eq!(&place.text.as_ref().unwrap()[place.span.clone()], "sends Rifleman at Bo");
}

#[test]
fn a_short_name_is_read_if_one_card_in_the_game_fits() {
    let notes = |log: &str| told(&judge(&expand(log)));
    assert!(notes(&format!("{CALM} / turn Ann / sell Post")).contains("`Post` is read as Iron Post"));
    assert_refused(&format!("{TABLE} / turn Ann / sell Post"), "`Post` could be Iron Post or Tide Post");
    assert_refused(&format!("{CALM} / turn Ann / buy Post"), "could be");
    assert_refused(&format!("{CALM} / turn Ann / buy Pearl Bad"), "did you mean `Pearl Bed`?");

    let iron = "player Ann deck iron.deck start Post / player Bo deck iron.deck start Iron Post / turn Ann";
    assert!(notes(&format!("{iron} / ondeck 2 riflemen")).contains("`riflemen` is read as Rifleman"));
    assert!(notes(iron).contains("`Post` is read as Iron Post"));
    assert_refused(&format!("{iron} / ondeck Ximena"), "there is no card named `Ximena`");
}

#[test]
fn what_cannot_be_read_gets_the_nearest_that_can() {
    for (line, part) in [
        ("biy Mine at lft", "`buy Mine at left`"),
        ("buy Mine for 2", "`buy Mine`"),
        ("build Mine, draw 1", "`build Mine`"),
        ("cycle 2, draw 2", "name the cards"),
        ("move Scout 2", "`move Scout to 2`"),
        ("play Medic", "`buy Medic`"),
        ("pay upkeep 2", "`pay upkeep`"),
        ("end turn", "the next turn ends it"),
        ("clash Bo, Tank hits Diver 3", "`Tank hits Diver`"),
        ("clash Bo, Tank kills Diver", "`Tank shoots Diver`; to claim that a card was destroyed"),
        ("retreat Tank", "it is written `retreat CARD to left or right`"),
        ("Ann does not buy Mine", "expected an action"),
        ("what a game", "docs/notation.md"),
    ] {
        assert_refused(&format!("{TABLE} / turn Ann / {line}"), part);
    }
}

#[test]
fn words_with_two_meanings_are_refused() {
    for (lines, part) in [
        ("turn Ann / ondeck Scouts", "does not say how many"),
        ("turn Ann / Tank attacks Diver", "no clash has begun"),
        ("turn Bo / attack Ann", "write `clash Bo`"),
        ("turn Ann / clash again", "one base to clash at again"),
        ("turn Ann / clash Bo / Diver shoots back", "one card to shoot back at"),
        ("turn Ann / clash Bo / Rifleman attacks Bo", "a clash is already running"),
        ("unit Tank at 1 / turn Ann / clash Bo / Tank shoots Tank", "`Ann's Tank` or `Bo's Tank`"),
        ("T1 Ann: clash Bo / T1 Bo: move Diver to 2", "could begin Bo's turn"),
        ("turn Ann / attack with Rifleman, Tank and Scout shoot Diver", "cannot read `shoot Diver`"),
        ("T1 Bob: pass", "no player named `Bob`"),
        ("turn Ann / Turn 2", "a turn begins like"),
    ] {
        assert_refused(&format!("{TABLE} / {lines}"), part);
    }
}

#[test]
fn a_gap_in_the_turns_numbers_gets_a_note() {
    let notes = |turns: &str| told(&judge(&expand(&format!("{TABLE} / {turns}"))));
    assert_eq!(notes("T4 Ann / T4 Bo / T5 Ann / turn Bo / T7 Ann"), "");
    assert!(notes("T4 Ann / T4 Bo / T6 Ann").contains("turn 6 does not follow"));
}

#[test]
fn a_title_in_the_players_words_stays_a_title() {
    for title in ["Ann wins", "Turn 3 - Ann", "Friday\nT1 Bo: pass", "Bo resigns"] {
        let log = format!("{title}\nrout 1\nplayer Ann start Iron Post\nplayer Bo start Tide Post\nturn Ann");
        assert_eq!(
            with_case(&log, |case| (case.judgement().verdict, case.turns())),
            (Verdict::Legal, 1),
            "{title}"
        );
    }
}

#[test]
fn a_log_without_players_is_told_which_lines_it_needs() {
    let log = "Friday, Sam v Kit\n\nT1 Sam: on deck Scout\nT1 Kit: builds Reef";
    let faults = Vec::from_iter(try_case(log, |_| ()).unwrap_err());
    assert_eq!(faults.len(), 1, "{faults:#?}");
    assert!(faults[0].hints()[0].ends_with("`player Sam start Iron Post` and `player Kit start Tide Post`"));
}

#[test]
fn a_log_of_too_many_long_lists_is_refused() {
    let log = format!("{TABLE} / turn Ann / {}", "ondeck 200x Scout\n".repeat(10_001));
    assert_refused(&log, "more than the limit");
}

/// A written game with each turn on one line, in the players' words.
fn jotted(lines: &[String]) -> String {
    const WORDS: [(&str, &str); 7] = [
        ("manage", "pays upkeep"),
        ("buy", "builds"),
        ("ondeck", "on deck"),
        ("fire", "shoots"),
        ("maneuver", "sends"),
        ("cycle", "cycled"),
        ("sell", "sold"),
    ];
    let (mut log, mut turns, mut active, mut length) = (String::new(), 0, "", 0);
    for line in lines.iter().map(|line| line.trim()) {
        let (verb, rest) = line.split_once(' ').unwrap_or((line, ""));
        if verb == "turn" {
            (turns, active, length) = (turns + 1, rest, 0);
            log += &format!("\nT{turns} {active}:");
        } else if turns == 0 || line.contains(':') {
            log += &format!("\n{line}");
            length = usize::MAX;
        } else {
            let verb = WORDS.iter().find(|(word, _)| *word == verb).map_or(verb, |(_, own)| own);
            let lead = match length {
                0 => " ".into(),
                1..2_000 => ", ".into(),
                _ => format!("\nT{turns} {active}: "),
            };
            length = if length >= 2_000 { line.len() } else { length + line.len() };
            log += format!("{lead}{verb} {rest}").trim_end();
        }
    }
    log
}

#[test]
fn a_whole_game_reads_the_same_in_the_players_words() {
    let end = |log: &str| -> (Verdict, Value) {
        with_case(log, |case| {
            (case.judgement().verdict, json!(case.table(Moment::End).unwrap())["players"].take())
        })
    };
    let mut actions = 0;
    for seed in seeds(6) {
        let lines = write_game(seed, 30, Detail::Full).lines;
        assert_eq!(end(&jotted(&lines)), end(&lines.join("\n")), "seed {seed}");
        actions += lines.len();
    }
    assert_compared("actions", actions, 500);
}
