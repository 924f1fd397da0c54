//! Searching, importing, exporting and checking cards, as a user would.

mod durability;
mod excerpt;

use crate::harness::{Desk, case, repository};

const FIRST: &str =
    "name,kind,faction,cost,energy,text\nScout,unit,Iron,1,1,+1 damage\nOgre,unit,Iron,5,6,\n";
const SECOND: &str = "name,kind,faction,cost,energy,formerly\nRanger,unit,Iron,2,1,Scout\n";

/// The names that a search lists.
fn search(desk: &Desk, arguments: &[&str]) -> Vec<String> {
    let found = desk.run(&[&["search", "--json"], arguments].concat()).exits(0).json();
    found["cards"].as_array().unwrap().iter().map(|card| card["name"].as_str().unwrap().to_owned()).collect()
}

fn two_revisions() -> Desk {
    let desk = Desk::new();
    for (name, sheet) in [("first.csv", FIRST), ("second.csv", SECOND)] {
        desk.write(name, sheet);
        desk.run(&["catalog", "import", name]).exits(0);
    }
    desk
}

#[test]
fn the_starter_set_needs_no_home_and_has_no_findings() {
    let desk = Desk::new();
    assert_eq!(search(&desk, &["kind:banner", "--limit", "0"]).len(), 24);
    desk.run(&["catalog", "check", "--strict"]).exits(0).says("0 faults and 0 warnings");
    desk.run(&["catalog", "history"]).exits(0).says("Nothing has been imported");
    assert!(!desk.path(".home").exists());
}

#[test]
fn init_gives_the_starter_set_and_overwrites_nothing() {
    let desk = Desk::new();
    desk.run(&["init", "set"]).exits(0);
    desk.run(&["catalog", "diff", "starter", "set/cards"]).exits(0).says("0 added, 0 changed, 0 retired");
    desk.write("set/decks/forge.deck", "mine");
    let again = desk.run(&["init", "set", "--json"]).exits(0).json();
    assert_eq!(
        (again["written"].as_array().unwrap().len(), &*desk.read("set/decks/forge.deck")),
        (0, "mine")
    );
    assert!(!desk.path("set/templates/web").exists());
}

#[test]
fn a_negation_may_stand_among_options() {
    let desk = two_revisions();
    assert_eq!(search(&desk, &["-ogre", "--limit", "5"]), ["Ranger"]);
    assert_eq!(search(&desk, &["--sort", "-cost", "-kind:building"]), ["Ogre", "Ranger"]);
    desk.run(&["--revision", "1", "search", "-ogre"]).exits(0).says("Scout");
}

#[test]
fn piped_results_are_plain_and_faults_exit_with_2() {
    let desk = Desk::new();
    let listed = desk.run_with_pool(&["search", "barracks"]).exits(0);
    assert!(
        !listed.out.contains('\x1b') && listed.out.lines().nth(1).unwrap().starts_with("Barracks  building")
    );
    desk.run_with_pool(&["search", "baracks"]).exits(0).warns("did you mean `Barracks`?");
    let refused = desk.run_with_pool(&["search", "cots>3", "--json"]).exits(2).warns("^^^^");
    assert_eq!(refused.json()["verdict"], "unreadable");
    desk.run_with_pool(&["card", "baracks"]).exits(2).warns("did you mean `Barracks`?");
}

#[test]
fn history_diff_and_card_show_what_changed() {
    let desk = two_revisions();
    desk.run(&["catalog", "history"])
        .exits(0)
        .says("2 cards: 0 added, 1 changed, 0 retired  from second.csv");
    desk.run(&["catalog", "diff", "1", "2"]).exits(0).says("name Scout → Ranger").says("cost 1 → 2");
    let card = desk.run(&["card", "scout", "--json"]).exits(0).warns("now called Ranger").json();
    assert_eq!(card["history"][1]["changes"][1], serde_json::json!({"field": "cost", "from": 1, "to": 2}));
    desk.run(&["card", "scout", "--revision", "1"]).exits(0).says("+1 damage");
    desk.run(&["search", "--revision", "3"]).exits(2).warns("there is no revision 3");
}

#[test]
fn the_cards_in_use_follow_the_precedence() {
    let desk = two_revisions();
    let hash = desk.run(&["catalog", "history", "--json"]).json()["revisions"][0]["hash"]
        .as_str()
        .unwrap()
        .to_owned();
    let used = |deck: &str, options: &[&str]| {
        desk.write("a.deck", format!("{deck}\n1 Ogre\n"));
        let checked = desk.run(&[&["deck", "check", "a.deck", "--json"], options].concat()).json();
        checked["cards"].as_str().unwrap_or("refused").to_owned()
    };
    assert!(used("", &[]).starts_with("revision 2"));
    assert_eq!(used("revision 1", &[]), format!("revision 1 {hash}"));
    assert_eq!(used(&format!("revision 9 {hash}"), &[]), format!("revision 1 {hash}"));
    assert_eq!(used("revision 1 000000", &[]), "refused");
    assert!(used("revision 1", &["--revision", "2"]).starts_with("revision 2"));
    assert_eq!(used("revision 1", &["--revision", "2", "--cards", "first.csv"]), "first.csv");
}

#[test]
fn a_changed_file_is_pointed_out_until_it_is_imported() {
    let desk = two_revisions();
    desk.write("second.csv", SECOND);
    assert_eq!(desk.run(&["search"]).exits(0).err, "");
    desk.write("second.csv", format!("{SECOND}\n"));
    desk.run(&["search"]).exits(0).warns("second.csv has changed since it was imported");
    desk.run(&["catalog", "import", "second.csv"]).exits(0).says("Nothing has changed since revision 2");
    assert_eq!(desk.run(&["search"]).exits(0).err, "");
}

#[test]
fn a_failed_import_or_a_dry_run_changes_nothing() {
    let desk = two_revisions();
    desk.write("bad.csv", "name,kind,faction,cost\nNew,unit,Iron,1\nBad,unti,Iron,100\n");
    let errors = desk.run(&["catalog", "import", "bad.csv", "--json"]).exits(2).json()["errors"].take();
    assert_eq!(
        (&errors[0]["line"], &errors[0]["column"], &errors[1]["column"]),
        (&3.into(), &"kind".into(), &"cost".into())
    );
    desk.run(&["catalog", "import", "second.csv", "--replace", "--dry-run"]).exits(0).says("- Ogre");
    assert_eq!(search(&desk, &[]), ["Ogre", "Ranger"]);
}

#[test]
fn an_export_imports_elsewhere_with_the_same_hash() {
    let desk = Desk::new();
    desk.pipe(FIRST, &["catalog", "import", "starter", "-"]).exits(0);
    let hash = desk.run(&["catalog", "history", "--json"]).json()["revisions"][0]["hash"].take();
    for ending in ["toml", "csv", "xlsx", "json"] {
        let file = format!("out/{ending}/cards.{ending}");
        desk.run(&["catalog", "export", "-o", &file]).exits(2).warns("its folder does not exist");
        std::fs::create_dir_all(desk.path(&format!("out/{ending}"))).unwrap();
        desk.run(&["catalog", "export", "-o", &file]).exits(0);
        assert_eq!(
            desk.run(&["catalog", "import", &file, "--home", ending, "--json"]).exits(0).json()["hash"],
            hash
        );
    }
    assert!(desk.read("out/csv/cards.csv").contains(",'+1 damage,"));
}

#[test]
fn check_fails_on_design_faults_and_lists_free_text() {
    let checked = Desk::new().run(&["catalog", "check", &case("cards.toml")]);
    checked.exits(1).says("the judge cannot run a sentence of").says("can never be bought");
}

#[test]
fn check_reports_text_that_does_not_print() {
    let desk = Desk::new();
    let long = "Unique. ".repeat(400);
    desk.write(
        "a.csv",
        format!("name,kind,faction,energy,text\nSaga,unit,Forge,1,{long}\n盾,unit,Forge,1,\n"),
    );
    let review = desk.run(&["catalog", "check", "starter", "a.csv", "--json"]).exits(1).json();
    let lines: Vec<_> = review["faults"].as_array().unwrap().iter().map(|fault| &fault["line"]).collect();
    assert_eq!(lines, [2, 3], "{review}");
}

/// These files were written by the first release. They are never to be made anew.
#[test]
fn the_first_formats_still_open() {
    let (desk, kept) = (Desk::new(), repository("tests/released/catalog-1"));
    desk.write(".home/catalog.sqlite", std::fs::read(kept.join("catalog.sqlite")).unwrap());
    assert_eq!(search(&desk, &["bunks"]), ["Barracks"]);
    desk.run(&["card", "barracks"]).exits(0).says("name Bunkhouse → Barracks; cost 2 → 1");
    let cards = kept.join("cards.toml").display().to_string();
    desk.run(&["catalog", "import", &cards, "--replace"])
        .exits(0)
        .says("Nothing has changed since revision 2");
    let afresh = desk.run(&["catalog", "import", &cards, "--home", "new", "--json"]).exits(0).json();
    assert_eq!(afresh["hash"], desk.run(&["catalog", "history", "--json"]).json()["revisions"][1]["hash"]);
}

/// Where no file may grow, the store opens as it does on a read-only disk.
#[cfg(unix)]
#[test]
fn a_version_1_store_is_read_where_nothing_can_be_written() {
    let (desk, kept) =
        (Desk::new(), std::fs::read(repository("tests/released/catalog-1/catalog.sqlite")).unwrap());
    desk.write(".home/catalog.sqlite", &kept);
    for command in ["search bunks", "card barracks", "catalog diff 1 2", "catalog export -o -"] {
        let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" --home .home {command}");
        let mut shell = std::process::Command::new("sh");
        let run = shell
            .args(["-c", &script, env!("CARGO_BIN_EXE_rout")])
            .current_dir(desk.path(""))
            .output()
            .unwrap();
        assert!(String::from_utf8_lossy(&run.stdout).contains("Barracks"), "{run:?}");
    }
    assert!(std::fs::read(desk.path(".home/catalog.sqlite")).unwrap() == kept);
}

#[test]
fn a_keyword_alone_makes_a_revision_and_shows_in_the_reports() {
    let desk = two_revisions();
    desk.write("words.csv", "keyword,means\nVeteran,This gets +1 damage.\n");
    let report = desk.run(&["catalog", "import", "words.csv", "--json"]).exits(0).json();
    let fields = serde_json::json!([{"field": "means", "from": "", "to": "This gets +1 damage."}]);
    assert_eq!(report["keywords"], serde_json::json!([{"name": "Veteran", "fields": fields}]));
    assert_eq!((&report["revision"], &report["factions"]), (&3.into(), &serde_json::json!([])));
    desk.run(&["catalog", "diff", "2", "3"])
        .exits(0)
        .says("~ keyword Veteran")
        .says("0 retired; 1 keyword changed");
}
