//! `rout judge` and `rout rules`.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::harness::{Desk, case, repository};

const DISPUTE: &str = "\
player Ann
player Bo
position Ann
  building Iron Post resources 3
  building Barracks
  unit Scout at left banner Bo
  ondeck Grenadier
position Bo
  building Tide Post energy 5
turn Ann
  sell Barracks
  buy Grenadier at 1
";

/// Each log in these folders states its verdict in a `#=>` comment, on the line at fault.
#[test]
fn the_cases_get_the_verdicts_that_they_state() {
    let run = Desk::new().run_with_pool(&["judge", "--json", &case("judge"), &case("games")]).exits(2);
    let reports: Vec<Value> = run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(reports.len(), 67);
    for report in reports {
        let log = fs::read_to_string(Path::new(report["file"].as_str().unwrap())).unwrap();
        let (line, stated) = (1..)
            .zip(log.lines())
            .find_map(|(number, line)| Some((number, line.split_once("#=>")?.1)))
            .unwrap();
        let stated: Vec<_> = stated.split_whitespace().collect();
        let first = &report["violations"][0];
        assert_eq!(report["verdict"], stated[0], "{report}");
        match stated[..] {
            ["legal", winner] => assert_eq!(report["winner"], winner, "{report}"),
            ["illegal" | "undecided", ref rules @ ..] => {
                assert_eq!(first["line"], line, "{report}");
                assert!(rules.is_empty() || rules.iter().any(|rule| first["rule"] == *rule), "{report}");
            }
            _ => {}
        }
    }
}

#[test]
fn logs_that_hang_on_card_text_never_get_the_opposite_verdict() {
    let run = Desk::new().run(&["judge", "--json", &case("text"), &case("voices")]);
    let (mut logs, mut right) = (0, 0);
    for report in run.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let log = fs::read_to_string(Path::new(report["file"].as_str().unwrap())).unwrap();
        let stated = log.split_once("#=>").unwrap().1.split_whitespace().next().unwrap();
        assert!(report["verdict"] == stated || report["verdict"] == "undecided", "{report}");
        let counts = Path::new(report["file"].as_str().unwrap()).starts_with(case("text"));
        (logs, right) = (logs + u32::from(counts), right + u32::from(counts && report["verdict"] == stated));
    }
    assert!(logs >= 168 && right * 10 >= logs * 9, "{right} of {logs}");
}

#[test]
fn unread_text_is_quoted_and_can_be_played_as_blank() {
    let desk = Desk::new();
    desk.write("cards.csv", "name,kind,faction,energy,tier,text\nPost,building,Iron,5,0,\nMint,building,Iron,3,0,Produces resources on feast days.\n");
    desk.write("game.rout", "cards cards.csv\nplayer Ann\nplayer Bo\nposition Ann\nbuilding Mint\nposition Bo\nbuilding Post\nturn Ann\nexpect resources 3\n");
    let doubted = desk.run(&["judge", "game.rout", "--json"]).json();
    assert_eq!((&doubted["verdict"], &doubted["unread"][0]["card"]), (&"undecided".into(), &"Mint".into()));
    let blank = desk.run(&["judge", "game.rout", "--ignore-unread"]).exits(1);
    assert!(blank.out.contains("was played as blank, as --ignore-unread asks: Mint says"), "{}", blank.out);
    let check = desk.run(&["catalog", "check", "cards.csv"]);
    assert!(check.out.starts_with("0 of 1 card with text run"), "{}", check.out);
}

#[test]
fn a_ruling_shows_the_line_its_cause_the_rule_and_what_was_legal() {
    let desk = Desk::new();
    desk.write("friday.rout", DISPUTE);
    let run = desk.run_with_pool(&["judge", "friday.rout"]).exits(1);
    let ruling = "\
illegal: Ann cannot buy Grenadier: nothing in Ann's base grants green 2
  --> friday.rout:12:7
   |
11 |   sell Barracks
   |   ------------- the last green 2 grant left play here
12 |   buy Grenadier at 1
   |       ^^^^^^^^^ needs green 2; the base grants green 1
   |
   = rule buy.grant (printed): One of your cards in your own base";
    assert!(run.out.starts_with(ruling), "{}", run.out);
    run.says("Ann could have bought: Iron Post (2), Barracks (1)").says("illegal at line 12");
}

#[test]
fn the_table_the_trace_and_the_options_are_shown_as_text_and_json() {
    let desk = Desk::new();
    desk.write("friday.rout", DISPUTE);
    let args = ["judge", "friday.rout", "--line", "11", "--trace", "--options"];
    let table = "\
┌ left ───────┬ 1 ────────────────┬ right ┐
│ Scout       │                   │       │
│  energy 1/1 │                   │       │
│  banner Bo  │                   │       │
├─────────────┼───────────────────┼───────┤
│             │ Iron Post         │       │
│             │  energy 8/8       │       │
│             │  3 to 4 resources │       │
└─────────────┴───────────────────┴───────┘";
    desk.run_with_pool(&args)
        .exits(1)
        .says(table)
        .says("Ann's Barracks is sold")
        .says("  clash Bo with Scout on left\n");
    let report = desk.run_with_pool(&[&args[..], &["--json"]].concat()).exits(1).json();
    assert_eq!(report["table"]["players"][0]["resources"], json!([3, 4]));
    assert_eq!(
        report["trace"][0],
        json!({"line": 10, "event": "turn", "player": "Ann", "text": "Ann begins a turn"})
    );
    assert!(
        report["options"]
            .as_array()
            .unwrap()
            .contains(&json!({"player": "Ann", "verb": "pass", "line": "pass"}))
    );
    desk.run_with_pool(&["judge", "friday.rout", "--turn", "2"]).exits(2).warns("the log has 1 turn");
}

#[test]
fn a_written_position_starts_a_new_log() {
    let desk = Desk::new();
    let position = desk
        .run_with_pool(&["judge", &case("games/explicit-02.rout"), "--turn", "20", "--position"])
        .exits(0)
        .out;
    for deck in ["iron.deck", "tide.deck"] {
        fs::copy(case(deck), desk.path(deck)).unwrap();
    }
    desk.write("resumed.rout", position + "  pass\n");
    desk.run_with_pool(&["judge", "resumed.rout"]).exits(0).says("legal: 1 turn");
}

#[test]
fn several_logs_get_a_summary_and_the_gravest_exit_code() {
    let desk = Desk::new();
    desk.write("logs/a.rout", DISPUTE);
    desk.write("logs/deep/b.ROUT", DISPUTE.replace("  sell Barracks\n", ""));
    desk.write("logs/notes.txt", "not a log");
    desk.run_with_pool(&["judge", "logs"])
        .exits(1)
        .says("2 logs: 1 legal, 1 illegal, 0 undecided, 0 unreadable");
    let run = desk.run_with_pool(&["judge", "missing.rout", "logs", "--json"]).exits(2);
    let verdicts: Vec<_> =
        run.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["verdict"].clone()).collect();
    assert_eq!(verdicts, ["unreadable", "illegal", "legal"]);
}

#[test]
fn a_log_names_its_own_cards_and_its_house_lines_win() {
    let desk = Desk::new();
    desk.write("set/pool.toml", fs::read(case("cards.toml")).unwrap());
    desk.write("house.toml", "resource_cap = 2");
    let legal = DISPUTE.replace("  sell Barracks\n", "");
    desk.write("logs/a.rout", format!("cards ../set/pool.toml\n{legal}"));
    desk.run(&["judge", "logs/a.rout"]).exits(0).says("pool.toml");
    desk.run(&["judge", "logs/a.rout", "--house", "house.toml"]).exits(1).says("legal with resource_cap = 6");
    let utf_16 = format!("\u{feff}Friday\r\nhouse resource_cap = 6\r\n{}", legal.replace('\n', ".\r\n"));
    desk.write("saved.txt", utf_16.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    desk.run_with_pool(&["judge", "saved.txt", "--house", "house.toml"]).exits(0);
    desk.pipe(&legal, &["judge", "-", "--cards", "set/pool.toml"]).exits(0);
}

#[test]
fn the_example_logs_need_no_set_up() {
    let log = |name: &str| repository("data/logs").join(name).display().to_string();
    assert!(
        Desk::new().run(&["judge", "--json", &log("full-game.rout")]).exits(0).json()["winner"].is_string()
    );
    Desk::new().run(&["judge", &log("disputed.rout")]).exits(1).says("rule buy.grant");
}

#[test]
fn rules_are_found_by_id_and_by_words() {
    let desk = Desk::new();
    let ids = |args: &[&str]| {
        let found = desk.run(&[&["rules", "--json"], args].concat()).exits(0).json();
        found["rules"]
            .as_array()
            .unwrap()
            .iter()
            .map(|rule| rule["id"].as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(ids(&["BUY.GRANT"]), ["buy.grant"]);
    assert_eq!(ids(&["claim"]), ["claim", "claim"]);
    assert_eq!(ids(&["claim", "--game", "pursuit"]), ["claim"]);
    assert_eq!(ids(&["repairs", "engaged"])[0], "repair.unengaged");
    desk.run(&["rules", "move.once"]).exits(0).says("move.once (ruling)").says("Why: ");
    desk.run(&["rules", "buy.grnat"]).exits(0).warns("did you mean `buy.grant`?");
}
