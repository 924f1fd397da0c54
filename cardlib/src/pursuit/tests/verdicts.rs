//! Scores and grades, and what a judgement says beside its verdict.

use proptest::prelude::*;

use super::{judge, rules_as_marked};
use crate::pursuit::Grade;
use crate::report::{Basis, Style};

#[test]
fn the_boundaries_of_each_grade() {
    use Grade::{Crushing, Decisive, Draw, Marginal};
    let grades = [
        (0, 0, Draw),
        (24, 0, Draw),
        (30, 10, Draw),
        (50, 26, Draw),
        (51, 26, Marginal),
        (59, 30, Marginal),
        (50, 25, Decisive),
        (74, 25, Decisive),
        (75, 25, Crushing),
        (25, 0, Crushing),
    ];
    for (high, low, grade) in grades {
        for (a, b, winner) in [(high, low, "A"), (low, high, "B")] {
            let battle = judge(&format!("army A morale {a} broken; army B morale {b}"));
            assert_eq!(battle.grade(), Some(grade), "{a} to {b}");
            assert_eq!(battle.judgement().winner.as_deref(), (grade != Draw).then_some(winner));
        }
    }
}

#[test]
fn each_term_of_the_sum() {
    let log = "CHECKED; exit Jagers home; play Gray QD; move Dragoons spend 1; attack Militia by Dragoons spend 1 reduced;
        capture Hussars by Dragoons; play Blue 5C; move Zouaves to 4 1 spend 2; honors Gray";
    let armies = rules_as_marked(log).snapshot(None).armies;
    let scores = |army: usize| armies[army].terms.iter().map(|term| term.score).collect::<Vec<_>>();
    assert_eq!((scores(0), armies[0].score), (vec![30, 0, 12, 0, 9, 0, 0], 51));
    assert_eq!((scores(1), armies[1].score), (vec![80, 0, 30, 4, 12, 10, 20], 156));
}

#[test]
fn what_cannot_be_measured_is_assumed() {
    let assumed = |log: &str| -> Vec<_> {
        rules_as_marked(log).judgement().assumptions.iter().map(|note| note.message().to_owned()).collect()
    };
    let withdrawn = "CHECKED; stand Zouaves; exit Jagers home; flee Hussars to 14 4";
    assert!(assumed(&format!("{withdrawn}; exit Militia home")).is_empty());
    assert_eq!(assumed(withdrawn), ["Militia has no logged withdrawal, so it is where the header put it"]);
    assert_eq!(
        assumed(&format!("{withdrawn}; flee Militia; play Gray JC; eliminate Militia by Dragoons")),
        [
            "Militia flees within its movement and towards its own edge",
            "Militia is within the movement range of Dragoons"
        ]
    );
    assert_eq!(
        assumed("BLUE; check Levy 2C"),
        ["the log ends before Lancers and Dragoons checked, and is scored as it stands"]
    );
}

#[test]
fn later_faults_are_new_or_follow_from_the_first() {
    let follows = |log: &str| -> Vec<_> {
        let battle = judge(log);
        let violations = &battle.judgement().violations;
        let first = violations[0].place().line();
        violations.iter().map(|fault| (fault.rule().unwrap().id, fault.0.follows == first)).collect()
    };
    assert_eq!(
        follows("CHECKED; exit Zouaves home; stand Hussars; expect Zouaves veteran; expect Levy full"),
        [("exit.edge", false), ("withdraw.stand", false), ("claim", true), ("claim", false)]
    );
    assert_eq!(
        follows("CHECKED; play Blue 5C; play Gray AS; move Levy spend 1; play Blue QH; expect Gray scores 1"),
        [("card.in-hand", false), ("card.points", true), ("card.order", true), ("claim", true)]
    );
    assert_eq!(follows("BLUE; stand Zouaves; flee Militia; pass Gray"), [("check.each-once", false)]);
}

#[test]
fn illegal_play_names_no_winner_but_a_false_claim_does() {
    assert_eq!(judge("CHECKED; stand Hussars").judgement().winner, None);
    assert_eq!(judge("CHECKED; result draw").judgement().winner.as_deref(), Some("Gray"));
}

#[test]
fn a_ruling_shows_its_cause_its_figures_and_what_was_legal() {
    let battle =
        judge("CHECKED; play Gray 6S; screen Hussars against Dragoons; move Dragoons to 14 6.999 spend 1");
    let shown = battle.judgement().violations[0].render(Style::Plain);
    for part in [
        "Dragoons cannot move 3.001: its movement is 4, less 1 for the screen",
        "screen Hussars against Dragoons",
        "rule move.distance (printed)",
        "its movement reaches 14 7",
    ] {
        assert!(shown.contains(part), "{part} is not in {shown}");
    }
    let king = judge("CHECKED; play Gray KC; sweep; move Levy spend 1");
    assert_eq!(king.judgement().violations[0].basis(), Some(Basis::Ruling));
}

#[test]
fn a_snapshot_after_a_line() {
    let battle = judge("CHECKED; stand Zouaves; play Gray JC; eliminate Militia by Lancers; pass Blue");
    let [played, passed] = battle.turns()[..] else { panic!("two turns") };
    let (before, after) = (battle.snapshot(Some(played - 1)), battle.snapshot(Some(played)));
    let lancers = |snapshot: &crate::pursuit::Snapshot| snapshot.armies[1].units[0].at.unwrap().to_string();
    assert_eq!([lancers(&before), lancers(&after)], ["9 4", "9 1"]);
    assert_eq!(before.armies[1].playing, Some(("JC".into(), 11)));
    assert!(after.armies[0].units[0].standing);
    assert_eq!(battle.snapshot(Some(passed)), battle.snapshot(None));
    assert_eq!(battle.trace().last().unwrap().text, "Blue passes");
}

/// Plays whatever is offered, now and then with a refused line between.
#[test]
fn what_is_offered_is_legal_and_a_refused_line_leaves_no_mark() {
    let mut played = 0;
    crate::for_cases(7, 40, prop::collection::vec(any::<prop::sample::Index>(), 30), |picks| {
        let mut log = "HEADER;".to_owned();
        for pick in picks {
            let battle = rules_as_marked(&log);
            let end = battle.snapshot(None);
            let counted = |army: &crate::pursuit::Army| {
                let piles = &army.piles;
                [&piles.field, &piles.defeated, &piles.veteran, &piles.captured, &piles.slaughtered]
                    .map(Vec::len)
            };
            assert_eq!(end.armies.iter().flat_map(counted).sum::<usize>(), 7);
            assert_eq!(&judge(&format!("{log} move Levy to 0 0 spend 18")).snapshot(None), &end);

            let options = battle.options(None);
            if options.is_empty() {
                break;
            }
            let fillings = [
                ("CARD", ["2C", "2D", "2S", "high-joker"][pick.index(4)]),
                (" to X Y", ""),
                ("spend N", "spend 1"),
                ("TERRAIN", "village"),
                ("[reduced or eliminated]", "reduced"),
                ("[as jack or queen of SUIT]", "as queen of hearts"),
            ];
            let line = fillings
                .iter()
                .fold(pick.get(&options).clone(), |line, (part, filling)| line.replace(part, filling));
            log += &format!("{line};");
            played += 1;
        }
    });
    crate::assert_compared("offered lines", played, 1);
}
