//! `rout judge` on pursuit logs, and `rout campaign`.

use std::fs;

use serde_json::json;

use crate::harness::{Desk, case, repository};

fn example(name: &str) -> String {
    repository("data/logs").join(name).display().to_string()
}

#[test]
fn every_case_gets_the_verdict_that_it_states() {
    let (desk, mut judged) = (Desk::new(), 0);
    for file in fs::read_dir(case("pursuit")).unwrap() {
        let log = fs::read_to_string(file.unwrap().path()).unwrap();
        let (line, marker) =
            (1..).zip(log.lines()).find_map(|(n, line)| Some((n, line.split_once("#=>")?.1))).unwrap();
        let words: Vec<_> = marker.split_whitespace().collect();
        let run = desk.pipe(&log.replace(marker, ""), &["judge", "-", "--json"]);
        let report = run.exits(i32::from(words[0] == "illegal")).json();
        assert_eq!(report["verdict"], words[0], "{log}");
        match words[..] {
            ["legal", winner] => assert_eq!(report["winner"], winner),
            ["illegal", ref rules @ ..] => {
                let first = &report["violations"][0];
                assert!(
                    first["line"] == line && rules.iter().any(|rule| first["rule"] == *rule),
                    "{log}{first}"
                );
            }
            _ => {}
        }
        judged += 1;
    }
    assert!(judged >= 14);
}

#[test]
fn the_example_has_a_score_sheet_and_json() {
    let (desk, log) = (Desk::new(), example("mill-creek.pursuit"));
    let run = desk.run(&["judge", &log]).exits(0).says("Gray's slaughter pile: Levy, Long Guns");
    run.says("Veterans and captives  3 × 20 = 60   3 × 5 = 15")
        .says("legal: Gray wins a marginal victory, 167 to 102");

    let report = desk.run(&["judge", &log, "--json"]).exits(0).json();
    assert_eq!(
        json!([report["winner"], report["grade"], report["assumptions"]]),
        json!(["Gray", "marginal", []])
    );
    assert_eq!(report["armies"][0]["score"], 102);
    assert_eq!(report["armies"][0]["piles"]["defeated"], json!(["Militia"]));
    assert_eq!(report["armies"][1]["piles"]["captured"], json!(["Switzers"]));
}

#[test]
fn a_line_shows_the_armies_and_a_map() {
    let (desk, log) = (Desk::new(), example("mill-creek.pursuit"));
    let run = desk.run(&["judge", &log, "--line", "44", "--options", "--trace"]).exits(0);
    assert!(!run.out.contains("plays 6C"), "{}", run.out);
    run.says(" 4 | . . . . . . . . . . A!. . . . C . . . . . |")
        .says("playing 9H with 6 left")
        .says("at 10 4, standing")
        .says("  44  Lancers moves 3 to 16 7, slowed by the screen")
        .says("attack Hussars by Lancers spend N");
    desk.run(&["judge", &log, "--turn", "2"]).exits(0).says("After line 49");
    desk.run(&["judge", &log, "--turn", "7"]).exits(2).warns("the log has 6");
    desk.run(&["judge", &log, "--line", "999"]).exits(2).warns("no line 999");

    let unplaced = desk.run(&["judge", &example("campaign/1-ford.pursuit"), "--trace"]).exits(0);
    assert!(!unplaced.says("Blue: routing").out.contains("+--"));
}

#[test]
fn a_log_reads_the_same_however_it_was_saved() {
    let desk = Desk::new();
    let log =
        fs::read_to_string(example("mill-creek.pursuit")).unwrap().replace("  ", "\t").replace('\n', "\r\n");
    desk.write(
        "notes.txt",
        format!("\u{feff}Friday’s battle\r\n{log}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );
    desk.run(&["judge", "notes.txt"]).exits(0).says("167 to 102");
}

#[test]
fn names_never_reach_the_terminal_as_controls() {
    let desk = Desk::new();
    desk.write("a.pursuit", "army \x07A morale 99 broken\nunit \x07U troop clubs full points 1 at 1 1\narmy B morale 1\ncheck \x07U 2C");
    for args in [&["judge", "a.pursuit", "--trace", "--options"][..], &["campaign", "a.pursuit"]] {
        assert!(!desk.run(args).exits(0).says("␇U").out.contains('\x07'));
    }
}

#[test]
fn a_campaign_writes_the_header_that_the_next_battle_starts_from() {
    let (desk, logs) = (Desk::new(), example("campaign"));
    let run =
        desk.run(&["campaign", &logs, "-o", "next.pursuit"]).exits(0).says("Blue: won 1, lost 1, drew 1");
    run.says("cards: 8 (1 extra)").says("veteran Hussars: strength +2");
    let header = desk.read("next.pursuit");
    assert_eq!(desk.run(&["campaign", &logs, "-o", "-"]).exits(0).out, header);
    desk.run(&["campaign", &logs, "-o", "next.pursuit"]).exits(2).warns("already exists");

    desk.write("next.pursuit", header.replace("Gray morale 0", "Gray morale 0 broken"));
    let report = desk.run(&["campaign", &logs, "next.pursuit", "--json"]).exits(0).json();
    assert_eq!(
        (report["battles"].as_array().unwrap().len(), &report["generals"][0]["draws"]),
        (4, &json!(2))
    );

    desk.write("next.pursuit", desk.read("next.pursuit") + "unit Long Guns battery diamonds full points 5\n");
    let report =
        desk.run(&["campaign", &logs, "next.pursuit", "--json", "-o", "after.pursuit"]).exits(1).json();
    assert_eq!(report["violations"][0]["rule"], "campaign.roster");
    assert!(report["next_header"].is_null() && !desk.path("after.pursuit").exists());
}

#[test]
fn a_folder_is_taken_in_the_order_of_its_numbers() {
    let desk = Desk::new();
    for name in ["battle10", "Battle9"] {
        desk.write(&format!("war/{name}.pursuit"), "army A morale 1 broken\narmy B morale 1");
    }
    desk.run(&["campaign", "war"]).exits(0).says("1. war/Battle9.pursuit").says("2. war/battle10.pursuit");
}

#[test]
fn every_unreadable_log_of_a_campaign_is_reported() {
    let desk = Desk::new();
    desk.write("a.pursuit", "army A morale lots");
    desk.write("b.rout", "rout 1\nplayer Ann");
    let run = desk.run(&["campaign", "a.pursuit", "b.rout", "c.pursuit", "--json"]).exits(2);
    let report = run.warns("a log of the card game").json();
    let files: Vec<_> =
        report["errors"].as_array().unwrap().iter().map(|fault| fault["file"].clone()).collect();
    assert_eq!(files, ["a.pursuit", "b.rout", "c.pursuit"]);
}
