//! Kills, rival writers, a full disk, a lost index and a damaged store.

use std::fs;
use std::process::{Child, Stdio};

use super::{search, two_revisions};
use crate::harness::{Desk, repository};

const MANY: usize = 3_000;

fn write_many(desk: &Desk, name: &str) {
    let rows =
        (0..MANY).map(|number| format!("{name} {number},unit,Iron,{}\n", "Words. ".repeat(number % 9)));
    desk.write(&format!("{name}.csv"), format!("name,kind,faction,text\n{}", rows.collect::<String>()));
}

fn start_import(desk: &Desk, file: &str) -> Child {
    desk.command(&["catalog", "import", file]).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

/// The number of cards, on which the index and the newest revision must agree.
fn size(desk: &Desk) -> usize {
    let total = desk.run(&["search", "--limit", "1", "--json"]).exits(0).json()["total"].take();
    let history = desk.run(&["catalog", "history", "--json"]).exits(0).json();
    assert_eq!(history["revisions"].as_array().unwrap().last().unwrap()["cards"], total);
    total.as_u64().unwrap() as usize
}

#[test]
fn a_killed_import_leaves_the_old_revision_or_the_new() {
    // As it opens the store, as it writes rows and the index, and as it commits.
    let moments: [fn(&Desk) -> bool; 3] = [
        |desk| desk.path(".home/catalog.sqlite-wal").exists(),
        |desk| fs::read_dir(desk.path(".home/index")).unwrap().count() > 2,
        |desk| fs::metadata(desk.path(".home/catalog.sqlite-wal")).is_ok_and(|log| log.len() > 0),
    ];
    let mut interrupted = 0;
    for has_come in moments {
        let desk = two_revisions();
        write_many(&desk, "a");
        let mut import = start_import(&desk, "a.csv");
        while !has_come(&desk) && import.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        import.kill().unwrap();
        import.wait().unwrap();
        let left = size(&desk);
        assert!([2, 2 + MANY].contains(&left), "{left}");
        interrupted += usize::from(left == 2);
        desk.run(&["catalog", "import", "a.csv"]).exits(0);
        assert_eq!(size(&desk), 2 + MANY);
    }
    assert!(interrupted > 0);
}

#[test]
fn two_imports_into_a_new_home_both_land() {
    let desk = Desk::new();
    ["a", "b"].into_iter().for_each(|name| write_many(&desk, name));
    let imports = ["a.csv", "b.csv"].map(|file| start_import(&desk, file));
    for mut import in imports {
        while import.try_wait().unwrap().is_none() {
            desk.run(&["search", "words", "--limit", "1"]).exits(0);
        }
        assert!(import.wait().unwrap().success());
    }
    assert_eq!(size(&desk), 2 * MANY);
}

#[test]
fn a_deleted_index_is_rebuilt_unasked() {
    let desk = two_revisions();
    fs::remove_dir_all(desk.path(".home/index")).unwrap();
    assert_eq!(search(&desk, &["cost<3"]), ["Ranger"]);
    assert_eq!(fs::read_dir(desk.path(".home/index")).unwrap().count(), 1);
}

/// A limit on the size of files fails a write just as a full disk does.
#[cfg(unix)]
#[test]
fn without_room_an_import_changes_nothing_and_a_search_still_works() {
    let desk = two_revisions();
    write_many(&desk, "a");
    let run = |blocks: u32, arguments: &str| {
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" --home .home {arguments}");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_rout")]).current_dir(desk.path("")).output().unwrap()
    };
    let import = run(200, "catalog import a.csv");
    assert_eq!(import.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&import.stderr).contains("check that the disk has room"));
    assert_eq!(size(&desk), 2);
    fs::remove_dir_all(desk.path(".home/index")).unwrap();
    assert!(String::from_utf8_lossy(&run(0, "search cost:2").stdout).contains("Ranger"));
}

/// Changes the first byte of each place where `text` is stored.
fn flip_bit(desk: &Desk, text: &str) {
    let mut bytes = fs::read(desk.path(".home/catalog.sqlite")).unwrap();
    let places: Vec<_> = (0..bytes.len()).filter(|&at| bytes[at..].starts_with(text.as_bytes())).collect();
    assert!(!places.is_empty(), "{text}");
    places.into_iter().for_each(|at| bytes[at] ^= 2);
    desk.write(".home/catalog.sqlite", bytes);
}

#[test]
fn a_flipped_bit_is_found_and_the_sound_revisions_can_be_saved() {
    let desk = two_revisions();
    desk.write("third.csv", "name,kind,faction,cost,energy,text\nOgre,unit,Iron,5,6,+1 speed\n");
    desk.run(&["catalog", "import", "third.csv"]).exits(0);
    flip_bit(&desk, "1 speed");
    for line in
        ["search ogre", "card ogre", "catalog export -o -", "catalog import first.csv", "catalog check"]
    {
        desk.run(&Vec::from_iter(line.split(' ')))
            .exits(2)
            .warns("revision 3 is not as it was imported")
            .warns("revisions 1 and 2 are sound: `rout catalog export --revision 2 -o saved.toml`");
    }
    let history =
        desk.run(&["catalog", "history", "--changes", "--json"]).exits(1).warns("revision 3 is damaged");
    assert_eq!([0, 1, 2].map(|at| history.json()["revisions"][at]["sound"] == true), [true, true, false]);

    desk.run(&["catalog", "export", "--revision", "2", "-o", "saved.toml"]).exits(0);
    fs::rename(desk.path(".home/catalog.sqlite"), desk.path("damaged.sqlite")).unwrap();
    let hash = &desk.run(&["catalog", "import", "saved.toml", "--json"]).exits(0).json()["hash"];
    assert_eq!(*hash, history.json()["revisions"][1]["hash"]);
}

#[test]
fn a_damaged_old_version_is_left_out_of_a_cards_history() {
    let desk = two_revisions();
    flip_bit(&desk, "1 damage");
    let card = desk.run(&["card", "ranger", "--json"]).exits(0).warns("revision 1 is damaged");
    assert!(card.json()["history"].as_array().unwrap().len() == 1 && !card.out.contains("3 damage"));
}

#[test]
fn a_store_of_the_released_format_gets_the_same_check() {
    let (desk, released) = (Desk::new(), repository("tests/released/catalog-1/catalog.sqlite"));
    desk.write(".home/catalog.sqlite", fs::read(released).unwrap());
    desk.run(&["catalog", "history"]).exits(0);
    flip_bit(&desk, "arracks");
    desk.run(&["search"]).exits(2).warns("is not as it was imported");
    desk.run(&["catalog", "history"]).exits(1).says("(damaged)");
}

#[test]
fn a_store_that_was_cut_short_is_not_taken_for_the_starter_set() {
    let desk = two_revisions();
    let whole = fs::read(desk.path(".home/catalog.sqlite")).unwrap();
    for length in [0, 50, 100, 600, 16_384, whole.len() / 2] {
        desk.write(".home/catalog.sqlite", &whole[..length]);
        for args in [&["search"][..], &["catalog", "history"], &["catalog", "import", "first.csv"]] {
            desk.run(args).exits(2).warns("is damaged").warns("from a backup");
        }
        assert_eq!(fs::read(desk.path(".home/catalog.sqlite")).unwrap(), whole[..length]);
    }
}
