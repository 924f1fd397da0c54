//! Doubt, later faults, explanations and bad input.

use super::{expand, judge, told, try_case, with_case};
use crate::judge::Moment;
use crate::report::{Basis, Severity, Verdict};

const SMUGGLER: &str =
    "building Iron Post / building Mine / building Barracks / unit Smuggler at left / unit Scout at 1";

fn first(log: &str) -> (Verdict, &'static str, u32) {
    let judgement = judge(&expand(log));
    let first = &judgement.violations[0];
    (judgement.verdict, first.rule().unwrap().id, first.place().line().unwrap())
}

#[track_caller]
fn assert_tells(log: &str, parts: &[&str]) {
    let told = told(&judge(&expand(log)));
    for part in parts {
        assert!(told.contains(part), "`{part}` is not in:\n{told}");
    }
}

#[test]
fn unread_text_that_says_it_works_on_deck_casts_doubt_from_there() {
    let claim = |on_deck: &str| {
        let position = "position Bo / building Tide Post / unit Ogre at 1";
        first(&format!(
            "cards effects.csv / building Post / ondeck {on_deck} / {position} / turn Ann / expect Ogre energy 4"
        ))
    };
    assert_eq!((claim("Lurker").0, claim("Pawn").0), (Verdict::Undecided, Verdict::Illegal));
}

#[test]
fn unread_text_reaches_an_omission_a_payment_a_passenger_and_a_card_in_hand() {
    for log in [
        "unit Fanatic at left banner Bo / turn Ann from option / pass",
        "ondeck Cultist / turn Ann from option / buy Cultist",
        "unit Truck at 1 / unit Pawn at 1 / turn Ann / move Truck to right / expect Pawn at right",
        "unit Pawn at 1 / hand Charm / turn Ann / expect Pawn damage 3",
        "turn Ann / buy Annex",
        "unit Troop at 1 / turn Ann / expect Troop damage 2",
    ] {
        assert_eq!(
            first(&format!("cards effects.csv / building Post / {log}")).0,
            Verdict::Undecided,
            "{log}"
        );
    }
}

#[test]
fn unread_text_casts_doubt_on_the_run_text_that_it_may_alter() {
    for log in [
        "building Flag / unit Pawn in Bo at left / turn Ann / expect Pawn damage 2",
        "unit Jammer at 1 / position Bo / building Tide Post / unit Drummer at 1 / unit Pawn at 1 / turn Ann / expect Pawn damage 2",
        "unit Pawn at left banner Bo / position Bo / building Tollgate / turn Ann from option / clash Bo with Pawn on left",
    ] {
        assert_eq!(
            first(&format!("cards effects.csv / building Post / {log}")).0,
            Verdict::Undecided,
            "{log}"
        );
    }
}

#[test]
fn a_misspelt_ban_is_pointed_out() {
    assert_tells(
        r#"house banned = ["Scuot"] / building Iron Post / unit Scout at 1 / turn Ann"#,
        &["did you mean `Scout`"],
    );
}

#[test]
fn too_many_targets_are_called_that() {
    assert_tells(
        "cards effects.csv / building Post resources 2 / unit Zapper at 1 / position Bo / building Tide Post \
         / unit Ogre at 1 / unit Pawn at 1 / turn Ann / use Zapper on Ogre, Pawn",
        &["does not take that many targets"],
    );
}

#[test]
fn unread_text_casts_doubt_only_on_what_its_words_could_touch() {
    let doubted = |log: &str| first(&format!("{SMUGGLER} / {log}"));
    assert_eq!(doubted("turn Ann / move Smuggler to right"), (Verdict::Undecided, "move.speed", 12));
    assert_eq!(doubted("turn Bo / Ann: move Smuggler to 1"), (Verdict::Undecided, "turn.active", 12));
    assert_eq!(
        first("building Iron Post / ondeck Smuggler / turn Ann / buy Smuggler"),
        (Verdict::Undecided, "pay.available", 9)
    );

    // The Mine's sentence is about producing, and can no longer be read.
    let mine = |lines: &str| {
        judge(&format!(
            "cards 0~Mine\n{}",
            expand(&format!("building Iron Post / building Mine / unit Scout at 1 / turn Ann / {lines}"))
        ))
    };
    assert_eq!(mine("expect resources 4").verdict, Verdict::Undecided);
    assert_eq!(mine("expect Scout energy 9").verdict, Verdict::Illegal);
    let unaffected = mine("move Scout to 2");
    assert_eq!((unaffected.verdict, &*unaffected.unread[0].card), (Verdict::Legal, "Mine"));
}

#[test]
fn because_makes_a_fact_so_and_leaves_the_log_undecided() {
    let facts = ["Scout at right", "Scout energy 4", "Mine resources 6", "Barracks at left", "Scout gone"];
    let lines = facts.map(|fact| {
        format!("because Smuggler: {fact} / expect {fact}")
            .replace("expect Barracks at left", "expect Barracks at 1")
    });
    let log = format!("{SMUGGLER} / turn Ann / {}", lines.join(" / "));
    assert_eq!(first(&log), (Verdict::Undecided, "text.override", 12));
    assert_eq!(judge(&expand(&log)).violations.len(), facts.len());
    assert_eq!(first(&format!("{log} / move Scout to 1")), (Verdict::Undecided, "card.absent", 22));
}

#[test]
fn later_faults_are_told_apart_from_consequences() {
    let log = "building Iron Post / ondeck Scout / turn Ann / buy Scout at 1 / turn Bo / buy Reef at 7 / turn Ann / move Scout to left / sell Tank";
    let judgement = judge(&expand(log));
    let found: Vec<_> =
        judgement.violations.iter().map(|found| (found.place().line().unwrap(), found.0.follows)).collect();
    assert_eq!(found, [(9, None), (11, None), (13, Some(9)), (14, None)], "{}", told(&judgement));
}

#[test]
fn nothing_is_convicted_after_a_line_that_a_person_must_settle() {
    let judgement = judge(&expand(&format!("{SMUGGLER} / turn Ann / move Smuggler to right / sell Tank")));
    assert_eq!(
        judgement.violations.iter().map(|found| found.severity()).collect::<Vec<_>>(),
        [Severity::Undecided; 2]
    );
}

#[test]
fn a_winner_is_named_only_if_every_reading_agrees() {
    let siege = "player Ann / player Bo / position Ann / building Iron Post / unit Rifleman in Bo at 1 / unit Rifleman in Bo at 1
attached Scope on Rifleman#1 / position Bo / building Tide Post energy 2 / turn Ann / clash Bo / fire Rifleman";
    let winner = |rest: &str| judge(&expand(&format!("{siege}{rest}"))).winner;
    assert_eq!(winner(" at Tide Post"), None);
    assert_eq!(winner("#1 at Tide Post").as_deref(), Some("Ann"));
    assert_eq!(winner(" at Tide Post / fire Rifleman at Tide Post").as_deref(), Some("Ann"));
    assert_eq!(winner(" at Tide Post / result Ann").as_deref(), Some("Ann"));
}

#[test]
fn a_violation_shows_its_cause_its_basis_and_what_was_legal() {
    let log = "building Iron Post resources 4 / building Barracks / ondeck Grenadier / turn Ann / sell Barracks / buy Grenadier at 1";
    assert_tells(
        log,
        &[
            "the last green 2 grant left play here",
            "needs green 2; the base grants green 1",
            "could have bought: Iron Post (2), Barracks (1)",
        ],
    );
    let guarded = "house guards_protect = true / building Iron Post / unit Scout in Bo at 1 / position Bo / building Tide Post / unit Diver at 1
turn Ann / clash Bo / fire Scout at Tide Post";
    assert_tells(guarded, &["legal with guards_protect = false", "legal here: `fire Scout at Bo's Diver`"]);
    assert_eq!(judge(&expand(guarded)).violations[0].basis(), Some(Basis::House));
    let stricter =
        with_case(&expand(&guarded.replace("true", "false")), |case| case.stricter_tables().unwrap());
    assert_eq!(stricter.message(), "it would be illegal with guards_protect = true (line 12)");
}

#[test]
fn a_wrong_claim_shows_how_the_figure_came_about() {
    let log = "building Iron Post resources 2 / turn Ann / buy Mine at left / turn Bo / turn Ann / expect resources 9";
    assert_tells(
        log,
        &["Ann has 4 resources in all, not 9", "produce: now 3", "pays 2: now 1", "produce: now 4"],
    );
}

#[test]
fn ways_of_writing_change_nothing() {
    let clean = expand("building Iron Post resources 6 / ondeck 2x Scout / unit Tank at left / turn Ann / manage drop Scout / move Tank to right
buy Scout at 1 paying 1 from Iron Post / turn Bo / pass / expect Ann's Tank at right");
    let typed = "Friday night, game 2\nROUT 1\nplayer Ann.\nplayer “Bo”\nposition ann\n\tbuilding  iron post, resources 6
on deck Scout and Scout\nunit Tank at left in Ann\nposition Bo:\nbuilding Tide Post\nTurn Ann.\nAnn: manages drops Ann’s Scout
moves “Tank”#1 to right border. # far\nbuys Scout paying 1 from Ann's Iron Post#1 at Iron Post\nturn Bo\npasses\nexpects Tank at right.";
    let end = |log: &str| {
        with_case(log, |case| {
            (case.judgement().verdict, serde_json::json!(case.table(Moment::End).unwrap())["players"].clone())
        })
    };
    assert_eq!(end(typed), end(&clean));
    assert_eq!(end(&clean).0, Verdict::Legal);
}

#[test]
fn every_unreadable_line_is_reported_with_its_nearest_word() {
    let log = "building Iron Post / unit Scuot at 1 / turn Ann / biy Mine / buy Mine at lft / Bob: pass / fire Scout / sell Ann's Rifelman / roll Ann 6";
    let faults = try_case(&expand(log), |_| ()).unwrap_err();
    let found: Vec<_> = faults
        .iter()
        .map(|fault| (fault.place().line().unwrap(), fault.hints().first().map_or("", |hint| hint)))
        .collect();
    let near = |word| format!("did you mean `{word}`?");
    let wanted = [
        (5, near("Scout")),
        (9, near("buy")),
        (10, near("left")),
        (11, near("Bo")),
        (12, "it is written `fire CARD at CARD`".into()),
        (13, near("Rifleman")),
        (14, "a log holds one game".into()),
    ];
    assert_eq!(found, wanted.iter().map(|(line, hint)| (*line, &**hint)).collect::<Vec<_>>());
}

#[test]
fn a_header_that_cannot_be_read_is_never_illegal_play() {
    for log in [
        "",
        "rout 2\nplayer Ann start Iron Post\nplayer Bo start Tide Post",
        "playr Ann start Iron Post\nplayer Bo start Tide Post\nplayer Cy start Tide Post",
        "player Ann\nplayer Bo start Tide Post",
        "player Ann start Iron Post\nplayer ann start Tide Post",
        "player Ann deck missing.deck start Iron Post\nplayer Bo start Tide Post",
        "house guards = true\nplayer Ann start Iron Post\nplayer Bo start Tide Post",
        "player Ann start Iron Post\nplayer Bo start Tide Post\nbuy Barracks",
        "player Ann start Iron Post\nplayer Bo start Tide Post\nturn Ann\nturn Bo from move",
    ] {
        assert!(try_case(log, |_| ()).is_err(), "{log}");
    }
}

#[test]
fn too_many_open_details_are_undecided_and_never_illegal() {
    let row = format!(
        "house building_deck = 200 / {}turn Ann / repair Mine",
        "building Mine resources ? / ".repeat(102)
    );
    let judgement = judge(&expand(&row));
    assert_eq!(judgement.verdict, Verdict::Undecided);
    assert!(told(&judgement).contains("too many to try"));
}

#[test]
fn a_total_with_no_room_in_one_reading_may_fit_in_another() {
    let log = |reefs: [u8; 2], total| {
        let [first, second] = reefs;
        judge(&expand(&format!(
            "building Iron Post / unit Rifleman in Bo at 1 / position Bo / building Tide Post resources 6
building Reef resources 6 energy {first} / building Reef resources 6 energy {second}
turn Ann / clash Bo / fire Rifleman at Reef / Bo: expect resources {total}"
        )))
    };
    for reefs in [[1, 3], [3, 1]] {
        let verdicts = [12, 13, 18, 19].map(|total| log(reefs, total).verdict);
        assert_eq!(verdicts, [Verdict::Legal, Verdict::Illegal, Verdict::Legal, Verdict::Illegal]);
    }
}
