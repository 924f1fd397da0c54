//! Kills, rival writers, a full disk and a lost index.

use std::fs;
use std::process::{Child, Stdio};

use super::{search, two_revisions};
use crate::harness::Desk;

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
