//! No command writes over a file that it read, or over a file of another kind, without `--force`.

use std::fs;

use crate::harness::{Desk, case};

const CARDS: &str = "name,kind,faction,energy,art\nTank,unit,Iron,5,unit-tank.png\nScout,unit,Iron,1,\n";

/// A card file with a picture, a deck, house rules and a few files that no command here reads.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("c.csv", CARDS);
    image::RgbImage::new(400, 400).save(desk.path("unit-tank.png")).unwrap();
    desk.write("d.deck", "# mine\n2 Tank\n");
    desk.write("house.toml", "unit_deck = 2\n");
    desk.write("other.csv", "name,kind,faction\nTank,unit,Iron\n");
    desk.write("draft.csv", "name,cost\nTank,5\nScout,1\n");
    desk.write("other.json", r#"{"card": [{"name": "Tank", "kind": "unit", "faction": "Iron"}]}"#);
    desk.write("notes.md", "# Friday\n\nBring dice.\n\n- 2 Tank\n- ask Bo about the rules\n");
    desk.write("README", "Read me.\n");
    desk
}

#[track_caller]
fn keeps(desk: &Desk, file: &str, line: &str, why: &str) {
    let before = fs::read(desk.path(file)).unwrap();
    desk.run(&Vec::from_iter(line.split(' '))).exits(2).warns(why);
    assert!(fs::read(desk.path(file)).unwrap() == before, "{line}");
}

#[test]
fn a_file_that_was_read_is_kept() {
    let desk = desk();
    desk.write("set/a.toml", fs::read(case("cards.toml")).unwrap());
    desk.write("pinned.deck", "cards c.csv\n1 Tank\n");
    for (file, line) in [
        ("c.csv", "deck export d.deck --cards c.csv -o c.csv"),
        ("c.csv", "deck export pinned.deck -o set/../c.csv"),
        ("d.deck", "deck export d.deck --cards c.csv -o ./d.deck"),
        ("c.csv", "catalog export --cards c.csv -o c.csv"),
        ("set/a.toml", "catalog export --cards set -o set/a.toml"),
        ("house.toml", "catalog export --cards c.csv --house house.toml -o house.toml"),
        ("unit-tank.png", "print d.deck --cards c.csv --png --dpi 36 -o ."),
    ] {
        keeps(&desk, file, line, "this command reads it");
    }
    desk.run(&["catalog", "import", "c.csv"]).exits(0);
    keeps(&desk, "c.csv", "catalog export -o c.csv", "imported from it");
    keeps(&desk, ".home/catalog.sqlite", "catalog export --format csv -o .home/catalog.sqlite", "reads it");
    let mut piped = desk.command(&["catalog", "export", "--cards", "-", "-o", "other.csv"]);
    let piped = piped.stdin(fs::File::open(desk.path("other.csv")).unwrap()).output().unwrap();
    assert_eq!(piped.status.code(), Some(2));

    desk.run(&["deck", "export", "d.deck", "-o", "d.deck", "--force"]).exits(0);
    assert_eq!(desk.read("d.deck"), "Units\n2 Tank\n");
    desk.run(&["catalog", "export", "-o", "c.csv", "--force"]).exits(0);
    assert_ne!(desk.read("c.csv"), CARDS);
}

#[test]
fn a_file_of_another_kind_is_kept() {
    let desk = desk();
    desk.run(&["deck", "export", "d.deck", "--cards", "c.csv", "-o", "deck.csv"]).exits(0);
    desk.write("out/copies.txt", "Ann has my second copy.\n");
    desk.write("out/rout.1", "Not a manual page.\n");
    for (file, command) in [
        ("other.csv", "deck export d.deck -o other.csv"),
        ("draft.csv", "deck export d.deck -o draft.csv"),
        ("other.json", "deck export d.deck -o other.json"),
        ("notes.md", "deck export d.deck -o notes.md"),
        ("house.toml", "deck export d.deck --format text -o house.toml"),
        ("house.toml", "catalog export -o house.toml"),
        ("deck.csv", "catalog export -o deck.csv"),
        ("d.deck", "catalog export --format toml -o d.deck"),
        ("README", "print d.deck -o README"),
        ("out/copies.txt", "print d.deck --png --dpi 36 -o out"),
        ("out/rout.1", "man -o out"),
    ] {
        keeps(&desk, file, &format!("{command} --cards c.csv"), "it does not seem to be");
    }
    keeps(&desk, "house.toml", "deck add house.toml Tank --cards c.csv", "only a text list");
    desk.run(&["print", "d.deck", "--cards", "c.csv", "-o", "notes.md", "--force"]).exits(0);
    assert!(fs::read(desk.path("notes.md")).unwrap().starts_with(b"%PDF"));
}

#[cfg(unix)]
#[test]
fn a_link_is_no_way_round() {
    let desk = desk();
    for link in ["link.csv", "link.deck", "link.pdf", "game-0001.rout"] {
        std::os::unix::fs::symlink("c.csv", desk.path(link)).unwrap();
    }
    fs::hard_link(desk.path("c.csv"), desk.path("hard.csv")).unwrap();
    keeps(&desk, "c.csv", "catalog export --cards c.csv -o link.csv", "reads it");
    keeps(&desk, "hard.csv", "catalog export --cards c.csv -o hard.csv", "reads it");
    keeps(&desk, "c.csv", "deck export starter:forge -o link.deck", "does not seem to be a deck list");
    keeps(&desk, "c.csv", "print --aid -o link.pdf", "does not seem to be a PDF");
    keeps(&desk, "c.csv", "deck add link.deck Stoker", "only a text list");
    let simulate = "deck simulate starter:forge starter:gale --games 1 --save .";
    keeps(&desk, "c.csv", simulate, "does not seem to be a log");
}

#[test]
fn a_commands_own_earlier_output_is_replaced() {
    let desk = desk();
    let twice = |first: String, second: String| {
        for line in [first, second] {
            desk.run(&Vec::from_iter(line.split(' '))).exits(0);
        }
    };
    for file in ["a.deck", "a.txt", "a.md", "a.csv", "a.json", "a.code", "a"] {
        twice(
            format!("deck export starter:forge -o {file}"),
            format!("deck export d.deck --cards c.csv -o {file}"),
        );
    }
    let exports =
        ["toml", "json", "csv", "tsv", "xlsx"].map(|ending| format!("catalog export -o b.{ending}"));
    let prints =
        ["-o a.pdf", "--png --dpi 36 -o png", "--tts --dpi 36 -o tts"].map(|to| format!("print d.deck {to}"));
    for line in exports.iter().chain(&prints).chain([&"man -o man".into()]) {
        twice(format!("{line} --cards c.csv"), format!("{line} --cards c.csv"));
    }
}
