//! Spreadsheets as designers keep them, through the commands.

use crate::harness::{Desk, case};

const FOREIGN: &str = "Name,Type,Punch,HP\nOgre,unit,4,5\n";
const OPTIONS: [&str; 4] = ["--column", "Punch=damage", "--set", "faction=Iron"];

fn sheet(name: &str) -> String {
    case(&format!("sheets/{name}"))
}

#[test]
fn an_import_remembers_its_options_for_that_file() {
    let desk = Desk::new();
    let ogre = |args: &[&str]| {
        let card = desk.run(&[&["card", "ogre", "--json"], args].concat()).exits(0).json();
        format!("{} {} {}", card["faction"].as_str().unwrap(), card["damage"], card["speed"])
    };
    desk.write("a.csv", FOREIGN);
    desk.write("b.csv", FOREIGN);
    desk.run(&["search", "--cards", "a.csv"]).exits(2).warns("--set faction=NAME");
    assert_eq!(ogre(&[&["--cards", "a.csv"], &OPTIONS[..]].concat()), "Iron 4 0");
    desk.run(&[&["catalog", "import", "a.csv"], &OPTIONS[..]].concat()).exits(0).warns("Punch as damage");

    desk.write("a.csv", FOREIGN.replace('4', "6"));
    assert_eq!(ogre(&["--cards", "./a.csv"]), "Iron 6 0");
    desk.run(&["catalog", "import", "a.csv", "--replace"])
        .exits(0)
        .warns("`--column Punch=damage --set faction=Iron`");
    assert_eq!(ogre(&[]), "Iron 6 0");
    desk.run(&["catalog", "import", "b.csv"]).exits(2);

    desk.run(&["catalog", "import", "a.csv", "--column", "punch=speed"]).exits(0);
    desk.run(&["catalog", "import", "a.csv"]).exits(0).says("Nothing has changed");
    assert_eq!(ogre(&[]), "Iron 0 6");
    desk.run(&["catalog", "import", "a.csv", "--forget", "--set", "faction=Moss"]).exits(0);
    assert_eq!(ogre(&["--cards", "a.csv"]), "Moss 0 0");
    desk.run(&["search", "--set", "cost=1"]).exits(0).warns("no effect on the stored catalogue");
}

#[test]
fn options_apply_to_the_cards_that_a_deck_names() {
    let desk = Desk::new();
    desk.write("a.csv", FOREIGN);
    desk.write("a.deck", "cards a.csv\n3 Ogre\n");
    let odds =
        desk.run(&[&["deck", "odds", "a.deck", "hp:5", "--json"], &OPTIONS[..]].concat()).exits(0).json();
    assert_eq!(odds["matching"][0]["name"], "Ogre");
}

#[test]
fn an_import_and_a_check_say_what_each_column_became() {
    let (desk, file) = (Desk::new(), sheet("qty.csv"));
    let report = "read name, kind, faction, cost, energy";
    desk.run(&["catalog", "import", &file]).exits(0).warns(report).warns("kept as extra fields: qty");
    desk.run(&["catalog", "check", &file]).warns(report);
    assert!(!desk.run(&["search", "--cards", &file]).exits(0).err.contains(report));
}

#[test]
fn a_tab_is_picked() {
    let found = Desk::new()
        .run(&["search", "--json", "--cards", &sheet("tab-per-faction.xlsx"), "--tab", "Moss"])
        .json();
    assert_eq!((&found["total"], &found["cards"][0]["faction"]), (&1.into(), &"Moss".into()));
}

#[test]
fn markup_hides_nothing_from_the_judge() {
    let verdict = Desk::new().run(&["judge", &sheet("markup.rout"), "--json"]).exits(1).json();
    assert_eq!(verdict["violations"][0]["rule"], "buy.unique");
}

#[test]
fn a_column_of_counts_is_printed_on_request() {
    let (desk, file) = (Desk::new(), sheet("qty.csv"));
    let print = |args: &[&str]| {
        desk.run(&[&["print", "--no-art", "--json", "-o", "a.pdf", "--cards", &file], args].concat())
    };
    assert_eq!(print(&["--all"]).exits(0).warns("`--copies qty`").json()["cards"], 2);
    assert_eq!(print(&["--all", "--copies", "qty"]).exits(0).json()["cards"], 3);
    assert_eq!(print(&["--query", "gunner", "--copies", "Qty"]).exits(0).json()["cards"], 3);
    print(&["--all", "--copies", "count"]).exits(2).warns("they have qty");
}

#[test]
fn own_columns_are_searched() {
    for query in ["extra.rarity:rare", "rarity:rare"] {
        let found =
            Desk::new().run(&["search", query, "--json", "--cards", &sheet("rarity.csv")]).exits(0).json();
        assert_eq!((&found["total"], &found["cards"][0]["name"]), (&1.into(), &"Gunner".into()));
    }
}

#[test]
fn plain_english_gets_the_query_that_was_meant() {
    let desk = Desk::new();
    desk.run(&["search", "manage not unique"]).exits(0).warns("did you mean `manage -unique`?");
    desk.run(&["search", "gale unit cost<=3"])
        .exits(0)
        .warns("did you mean `faction:gale kind:unit cost<=3`?");
}

#[test]
fn banners_complete_a_faction_and_overwrite_nothing() {
    let desk = Desk::new();
    let cards = "name,kind,faction,energy,tier,grants\nPost,building,Reed,3,0,G1\nImp,unit,Reed,1,G1\n";
    desk.write("set/reed.csv", cards);
    desk.run(&["catalog", "check", "set"]).exits(1).says("rout catalog banners");
    desk.run(&["catalog", "banners", "--cards", "set", "-o", "set/reed.csv"]).exits(2);
    assert_eq!(desk.read("set/reed.csv"), cards);
    let piped = desk.run(&["catalog", "banners", "reed", "--cards", "set"]).exits(0).out;
    desk.run(&["catalog", "banners", "--cards", "set", "-o", "set/banners.csv"])
        .exits(0)
        .says("Wrote 6 banners");
    assert_eq!(desk.read("set/banners.csv"), piped);
    desk.run(&["catalog", "check", "set", "--strict"]).exits(0);
    desk.run(&["catalog", "banners", "--cards", "set", "-o", "set/banners.csv"])
        .exits(0)
        .warns("no banner is missing");
}

#[test]
#[cfg(target_os = "linux")]
fn extra_fields_that_would_not_fit_in_memory_are_refused() {
    let desk = Desk::new();
    let (headings, cells) =
        ((0..190).map(|column| format!(",c{column}")).collect::<String>(), ",x".repeat(190));
    let rows: String = (0..15_000).map(|row| format!("\nA{row},unit,F{cells}")).collect();
    desk.write("wide.csv", format!("name,kind,faction{headings}{rows}"));
    let mut shell = std::process::Command::new("/bin/sh");
    shell.args([
        "-c",
        "ulimit -v 300000; exec \"$@\"",
        "sh",
        env!("CARGO_BIN_EXE_rout"),
        "search",
        "--cards",
    ]);
    let output = shell.arg(desk.path("wide.csv")).env("ROUT_HOME", desk.path("home")).output().unwrap();
    assert_eq!(output.status.code(), Some(2), "{output:?}");
    assert!(String::from_utf8_lossy(&output.stderr).contains("not enough memory for the extra fields"));
}
