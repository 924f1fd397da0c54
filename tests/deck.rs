//! `rout deck`, as a user runs it.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use crate::harness::{Desk, case};

fn rules(found: &Value) -> BTreeSet<&str> {
    found.as_array().unwrap().iter().map(|found| found["rule"].as_str().unwrap()).collect()
}

#[test]
fn every_case_gets_its_expected_verdict() {
    let desk = Desk::new();
    for row in fs::read_to_string(case("decks/expected.tsv")).unwrap().lines().skip(1) {
        let [file, verdict, broken, warnings] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let run = desk.run_with_pool(&["deck", "check", &case(&format!("decks/{file}")), "--json"]);
        let report = run.exits(i32::from(verdict == "illegal")).json();
        let [broken, warned] = [broken, warnings].map(|ids| ids.split(' ').filter(|&id| id != "-").collect());
        assert_eq!((&report["verdict"], rules(&report["violations"])), (&json!(verdict), broken), "{file}");
        assert!(warnings == "*" || rules(&report["warnings"]) == warned, "{file}");
    }
}

#[test]
fn several_decks_are_all_checked() {
    let decks = ["missing.deck".into(), case("decks/misspelt.deck"), case("tide.deck")];
    let run =
        Desk::new().run_with_pool(&["deck", "check", "--json", &decks[0], &decks[1], &decks[2]]).exits(2);
    let reports: Vec<Value> = run.out.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(
        reports.iter().map(|report| &report["verdict"]).collect::<Vec<_>>(),
        ["unreadable", "illegal", "legal"]
    );
    assert_eq!(reports[1]["file"], decks[1]);
}

#[test]
fn a_built_in_deck_brings_its_own_cards() {
    let desk = Desk::new();
    desk.run(&["catalog", "import", &case("cards.toml")]).exits(0);
    desk.run(&["deck", "check", "starter:forge"]).exits(0).says("the starter set");
    let code = desk.run(&["deck", "export", "starter:forge", "--format", "code"]).exits(0).out;
    desk.run(&["deck", "new", "mine.deck", "--from", code.trim()]).exits(0).says(": legal");
    desk.run(&["deck", "check", "starter:frog"]).exits(2).warns("starter:forge");
}

#[test]
fn from_an_empty_file_to_a_legal_deck_in_every_form() {
    let desk = Desk::new();
    let deck = |args: &[&str]| desk.run_with_pool(&[&["deck"], args].concat());
    deck(&["new", "a.deck", "--name", "Tanks"]).exits(0).says("add 30 units");
    deck(&["new", "a.deck"]).exits(2).warns("already exists");
    deck(&["add", "a.deck", "4", "tank", "Iron Post"]).exits(0).says("+4 Tank").says("add Factory");
    let before = desk.read("a.deck");
    deck(&["add", "a.deck", "Scout", "Snipr"]).exits(2).warns("did you mean `Sniper`");
    deck(&["fill", "a.deck", "--dry-run"]).exits(0).says(": legal");
    assert_eq!(desk.read("a.deck"), before);
    deck(&["fill", "a.deck"]).exits(0);
    for file in ["b.deck", "b.md", "b.csv", "b.json", "b.code"] {
        deck(&["export", "a.deck", "-o", file]).exits(0);
        deck(&["diff", "a.deck", file]).exits(0).says("no differences").says("after: legal: Tanks");
    }
    deck(&["remove", "a.deck", "Tank", "--all"]).exits(0).says("26 of 30 units");
    deck(&["diff", "b.csv", "a.deck"]).exits(0).says("-4  Tank");
    deck(&["add", "b.csv", "Tank"]).exits(2).warns("--from b.csv");
}

#[test]
fn an_edited_file_keeps_its_line_ends_and_mark() {
    let desk = Desk::new();
    desk.write("a.deck", "\u{feff}# mine\r\n2 Gull\r\n");
    desk.run_with_pool(&["deck", "add", "a.deck", "aether elan"]).exits(0);
    assert_eq!(desk.read("a.deck"), "\u{feff}# mine\r\n2 Gull\r\n1 Æther Élan\r\n");
    assert_eq!(
        desk.pipe("2 Gull", &["deck", "add", "-", "Gull", "--cards", &case("cards.toml")]).exits(0).out,
        "3 Gull\n"
    );
}

#[test]
fn one_list_across_two_revisions() {
    let desk = Desk::new();
    let cards = fs::read_to_string(case("cards.toml")).unwrap();
    for cards in [cards.clone(), cards.replace("grants = [\"cyan 1\"]", "grants = [\"cyan 2\"]")] {
        desk.write("cards.toml", cards);
        desk.run(&["catalog", "import", "cards.toml"]).exits(0);
    }
    let run = desk.run(&["deck", "diff", &case("tide.deck"), "--from", "1"]).exits(0);
    run.says("~  Reef").says("grants: cyan 1 → cyan 2").says("Gull can never be bought");
}

#[test]
fn studying_a_deck() {
    let (desk, iron) = (Desk::new(), case("iron.deck"));
    let deck =
        |command, more: &[&str]| desk.run_with_pool(&[&["deck", command, &iron], more].concat()).exits(0);
    deck("stats", &[]).says("Iron Post → Barracks → Citadel").says("losing the only Iron Post");
    deck("show", &["--text"]).says("Manage 1.");
    deck("odds", &["oracle", "--turn", "2"]).says("16.7%").says("50.0%");
    assert_eq!(deck("odds", &["oracle", "--json"]).json()["turns"][5]["with_cycling"], 1.0);
    let negated = |more: &[&str]| deck("odds", &[more, &["--json"]].concat()).json()["turns"].clone();
    assert_eq!(negated(&["-tier:green", "-t", "2"]), negated(&["--turn", "2", "(-tier:green)"]));
    let dealt = deck("draw", &["--json"]).json();
    assert_eq!(deck("draw", &["--json", "--seed", &dealt["seed"].to_string()]).json(), dealt);
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let desk = Desk::new();
    desk.write("a.deck", "name: \x1b[2JA\nUnits\n2 \x1b]0;x\x07\n");
    for args in
        [&["check", "a.deck"][..], &["show", "a.deck"], &["stats", "a.deck"], &["add", "a.deck", "Gull"]]
    {
        let run = desk.run_with_pool(&[&["deck"], args].concat());
        let all = run.out + &run.err;
        assert!(all.contains('␛') && !all.contains(['\x1b', '\x07']), "{all}");
    }
}

/// Only root may give a file away, so for anyone else this checks just the permissions.
#[cfg(unix)]
#[test]
fn an_edit_keeps_the_files_owner_and_permissions() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    let desk = Desk::new();
    desk.write("a.deck", "2 Gull\n");
    fs::set_permissions(desk.path("a.deck"), fs::Permissions::from_mode(0o640)).unwrap();
    let _ = chown(desk.path("a.deck"), Some(1234), Some(5678));
    let about = || fs::metadata(desk.path("a.deck")).map(|it| (it.uid(), it.gid(), it.mode())).unwrap();
    let before = about();
    desk.run_with_pool(&["deck", "add", "a.deck", "Gull"]).exits(0);
    assert_eq!((about(), &*desk.read("a.deck")), (before, "3 Gull\n"));
}
