//! Rosters and gains over a series of battles.

use super::{judge, source};
use crate::pursuit::Campaign;
use crate::report::{Severity, Style, Verdict};

/// Blue loses. Foot and Horse become veterans, Mob is slaughtered, Guns captured and Levy defeated.
const FIRST: &str = "army Blue morale 0 broken edge south;
    unit Foot battalion hearts full points 1 coins 2; unit Horse troop hearts full points 1 strength 1;
    unit Mob battalion clubs broken points 1; unit Guns battery clubs static points 1; unit Levy company clubs full points 1;
    army Gray morale 90 hand QC; unit Guard squadron spades full points 1;
    check Foot 2C; check Horse 2C; check Mob 2D; check Guns 2C; check Levy 2C; check Guard 2C;
    exit Foot home; exit Horse flank; exit Levy home; play Gray QC; capture Guns by Guard";

/// A unit of Blue's in the next battle that breaks the rule, and one that keeps it.
pub(super) const CASES: [(&str, &str, &str); 5] = [
    ("campaign.roster", "Mob battalion clubs full", "Levy company clubs full"),
    ("campaign.roster", "GUNS battery clubs full", "Foot battalion hearts full"),
    ("campaign.roster", "Foot battalion hearts full coins 4", "Foot battalion hearts full coins 3"),
    ("campaign.roster", "Horse troop hearts full strength 3", "Horse troop hearts full strength 2 coins 9"),
    ("campaign.gains", "Foot battalion hearts full coins 2", "Foot battalion hearts full coins 3"),
];

fn campaign(logs: &[&str]) -> Campaign {
    Campaign::judge(logs.iter().map(|log| Ok(source(log)))).unwrap()
}

fn with_unit(unit: &str) -> String {
    format!("army Gray morale 0 broken; army blue morale 0; unit {unit} points 1")
}

#[test]
fn each_roster_is_held_against_the_battles_before() {
    let interlude = "army Blue morale 0 broken; army Gray morale 0";
    for (id, breaks, keeps) in CASES {
        for earlier in [&[FIRST][..], &[FIRST, interlude]] {
            let findings = |unit| {
                let campaign = campaign(&[earlier, &[&with_unit(unit)]].concat());
                let judgement = campaign.battles().last().unwrap().judgement();
                ([judgement.violations.clone(), judgement.notes.clone()].concat(), campaign.next_header())
            };
            let (found, header) = findings(breaks);
            assert_eq!((found.len(), found[0].place().line()), (1, Some(3)), "{breaks}");
            assert!(found[0].render(Style::Plain).contains(id), "{breaks}");
            // A gain that is missing may have been lost in the battle, so it only warns.
            assert_eq!(found[0].severity() == Severity::Illegal, id == "campaign.roster");
            assert_eq!(header.is_none(), id == "campaign.roster");
            assert_eq!(findings(keeps).0, [], "{keeps}");
        }
    }
}

#[test]
fn three_battles() {
    let second = "army Blue morale 0 broken; unit Foot battalion hearts full points 1; unit Fresh company spades full points 2;
        army Gray morale 50; check Foot 2C; check Fresh 2C; exit Foot home; exit Fresh home";
    let third = "table 9 by 7.5; army Gray morale 9 broken; army Blue morale 9 edge west;
        unit Foot battalion hearts full guards points 1 move 2 coins 4 at 1 1; unit Levy company clubs broken points 1; check Foot 2S; promote Levy";
    let campaign = campaign(&[FIRST, second, third]);
    assert_eq!(campaign.verdict(), Verdict::Legal);
    let [blue, gray] = campaign.generals() else { panic!("two generals") };
    assert_eq!((blue.victories, blue.defeats, blue.draws, blue.cards, blue.options), (0, 2, 1, 9, 0));
    assert_eq!((gray.victories, gray.defeats, gray.draws, gray.cards, gray.options), (2, 0, 1, 7, 2));
    let gains: Vec<_> =
        blue.veterans.iter().map(|veteran| (&*veteran.unit, veteran.coins, veteran.strength)).collect();
    assert_eq!(gains, [("Foot", 2, 0), ("Horse", 0, 1), ("Fresh", 0, 1)]);
    assert_eq!(blue.lost, ["Mob", "Guns"]);

    let header = campaign.next_header().unwrap();
    let lines: Vec<_> =
        header.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    assert_eq!(
        lines,
        [
            "pursuit 1",
            "table 9 by 7.5",
            "army Gray morale 0",
            "unit Guard squadron spades full points 1",
            "army Blue morale 0 edge west",
            "unit Foot battalion hearts full guards points 1 move 2 coins 4",
            "unit Horse troop hearts full points 1 strength 2",
            "unit Levy company clubs full guards points 1",
            "unit Fresh company spades full points 2 strength 1",
        ]
    );
    assert_eq!(judge(&header).judgement().violations[0].rule().unwrap().id, "pursuit.setup");
}

#[test]
fn a_name_that_both_rosters_have_is_written_once() {
    let second = "army Blue morale 0 broken; army Gray morale 0; unit Levy troop clubs full points 1";
    let armies = judge(&campaign(&[FIRST, second]).next_header().unwrap()).snapshot(None).armies;
    let has_levy = |army: usize| armies[army].piles.field.contains(&"Levy".into());
    assert_eq!([has_levy(0), has_levy(1)], [false, true]);
}

#[test]
fn a_battle_with_illegal_play_counts_for_nothing() {
    let campaign = campaign(&[&format!("{FIRST}; sweep"), &with_unit("Mob battalion clubs full")]);
    assert_eq!(campaign.battles()[1].judgement().verdict, Verdict::Legal);
    assert_eq!((campaign.verdict(), campaign.generals()[0].defeats), (Verdict::Illegal, 0));
}

#[test]
fn coins_that_may_have_been_earned_or_regained_are_not_refused() {
    let foot = |coins| with_unit(&format!("Foot battalion hearts full coins {coins}"));
    for (between, coins) in [(format!("{}; sweep", foot(3)), 4), (foot(1), 3)] {
        let campaign = campaign(&[FIRST, &between, &foot(coins)]);
        assert_eq!(campaign.battles()[2].judgement().verdict, Verdict::Legal, "{between}");
    }
}
