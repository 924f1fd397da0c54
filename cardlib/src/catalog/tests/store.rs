//! Revisions, and what the store survives.

use std::fs;
use std::path::PathBuf;
use std::sync::{Mutex, mpsc};

use tempfile::tempdir;

use super::*;
use crate::card::test_pool;

fn units(rows: &str) -> CardSet {
    let rows: String = rows.split(';').map(|row| format!("unit|Iron|{row}\n")).collect();
    cards(&format!("kind|faction|name|cost|formerly|artist\n{rows}"))
}

fn listed(catalog: &Catalog, number: u32) -> String {
    let cards = catalog.cards(&catalog.revision(number, None).unwrap()).unwrap();
    cards.cards().iter().map(|card| format!("{}{}", card.name, card.cost)).collect::<Vec<_>>().join(" ")
}

fn changes(fields: &[FieldChange]) -> Vec<String> {
    fields.iter().map(|change| format!("{} {}", change.field(), change.values().join(">"))).collect()
}

#[test]
fn each_change_is_a_revision_and_the_old_ones_stay() {
    let home = tempdir().unwrap();
    let home = home.path();
    assert_eq!(import(&units("B|1;A|1"), home, false).diff.added, ["B", "A"]);
    assert!(import(&units("A|1"), home, false).diff.is_empty());
    let second = import(&units("C|1;A|2||Ann"), home, false);
    assert_eq!(changes(&second.diff.changed[0].fields), ["cost 1>2", "extra.artist >Ann"]);
    assert_eq!(import(&units("C|1;D|2|A|Ann"), home, true).diff.retired, ["B"]);

    let catalog = open(home);
    assert_eq!([1, 2, 3].map(|number| listed(&catalog, number)), ["B1 A1", "B1 A2 C1", "C1 D2"]);
    assert!(catalog.revision(4, None).is_err());
    let profile = catalog.profile(catalog.latest(), "a").unwrap();
    assert_eq!(profile.history.iter().map(|version| version.revision).collect::<Vec<_>>(), [1, 2, 3]);
    assert_eq!(changes(&profile.history[2].changes), ["name A>D", "formerly >A"]);
    let first = catalog.revision(1, None).unwrap();
    assert_eq!(names(&catalog.search(&first, "cost=1", Listing::default()).unwrap()), ["A", "B"]);

    let [old, new] = [&first, catalog.latest()].map(|revision| catalog.cards(revision).unwrap());
    let (forth, back) = (Diff::between(&old, &new), Diff::between(&new, &old));
    assert_eq!((&forth.added, &forth.retired), (&back.retired, &back.added));
    assert_eq!((&*forth.changed[0].name, &*back.changed[0].name), ("D", "A"));
}

#[test]
fn history_outlasts_a_retirement_and_an_undone_rename() {
    let home = tempdir().unwrap();
    for rows in ["A|1", "B|1|A", "A|1", "C|1", "A|2"] {
        import(&units(rows), home.path(), true);
    }
    let catalog = open(home.path());
    let history = catalog.profile(catalog.latest(), "A").unwrap().history;
    assert_eq!(history.iter().map(|version| version.revision).collect::<Vec<_>>(), [1, 2, 3, 5]);
}

#[test]
fn a_rename_declared_late_retires_the_leftover_once() {
    let home = tempdir().unwrap();
    for rows in ["Old|1", "New|1", "New|1|Old", "Old|5", "New|2|Old"] {
        import(&units(rows), home.path(), false);
    }
    assert_eq!([3, 5].map(|number| listed(&open(home.path()), number)), ["New1", "New2 Old5"]);
}

#[test]
fn the_hash_names_the_cards_on_any_machine() {
    let (here, there) = (tempdir().unwrap(), tempdir().unwrap());
    let hash = import(&units("A|1;B|2"), here.path(), false).revision.unwrap().hash;
    // Decks and logs quote it, so no release may change it.
    assert_eq!(hash, "768fcb");
    import(&units("B|2"), there.path(), false);
    assert!(open(there.path()).revision(1, Some(&hash)).is_err());
    import(&units("A|1"), there.path(), false);
    assert_eq!(open(there.path()).revision(1, Some(&hash)).unwrap().number, 2);
}

#[test]
fn art_is_kept_with_each_revision() {
    let folder = tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("a.csv"), "name,kind,faction,art,faction symbol\nA,unit,Iron,a.png,a.png").unwrap();
    for picture in ["first", "second"] {
        fs::write(path("a.png"), picture).unwrap();
        import(&CardSet::read(&[path("a.csv")]).unwrap(), &path("home"), false);
    }
    let catalog = open(&path("home"));
    let [old, new] = [1, 2].map(|number| catalog.cards(&catalog.revision(number, None).unwrap()).unwrap());
    assert_eq!(new.cards(), CardSet::read(&[path("a.csv")]).unwrap().cards());
    assert_ne!(old.cards(), new.cards());
    assert_eq!(catalog.staleness(true).unwrap(), None);
    fs::write(path("a.png"), "a third").unwrap();
    assert_eq!([false, true].map(|pictures| catalog.staleness(pictures).unwrap().is_some()), [false, true]);
    for picture in [&old.cards()[0].art, &old.factions()[0].symbol] {
        assert_eq!(&*picture.as_ref().unwrap().bytes().unwrap(), b"first");
    }
}

#[test]
fn a_dry_run_writes_nothing() {
    let folder = tempdir().unwrap();
    let dry = Import { dry_run: true, replace: true, follow: false };
    assert_eq!(dry.run(&units("A|1"), &folder.path().join("home"), &|_| {}).unwrap().diff.added, ["A"]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    import(&units("A|1"), folder.path(), false);
    assert_eq!(dry.run(&units("B|1"), folder.path(), &|_| {}).unwrap().diff.retired, ["A"]);
    assert_eq!(open(folder.path()).latest().number, 1);
}

fn inside(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn a_damaged_or_foreign_index_is_rebuilt() {
    let (home, other) = (tempdir().unwrap(), tempdir().unwrap());
    import(test_pool(), home.path(), false);
    import(&units("A|1"), other.path(), false);
    let catalog = open(home.path());
    let search =
        || catalog.search(catalog.latest(), "your units or cost>3", Listing::default()).unwrap().cards;
    let (expected, index) = (search(), inside(&home.path().join("index")).remove(0));
    assert!(expected.len() > 5);
    for ending in ["idx", "pos", "term", "fast", "json"] {
        let is_it = |file: &PathBuf| {
            file.extension().is_some_and(|own| own == ending) && !file.ends_with(".managed.json")
        };
        let file = inside(&index).into_iter().find(is_it).unwrap();
        let mut bytes = fs::read(&file).unwrap();
        bytes[..20].iter_mut().for_each(|byte| *byte ^= 4);
        fs::write(&file, &bytes).unwrap();
        assert_eq!(search(), expected, "{ending}");
        assert_ne!(fs::read(&file).ok(), Some(bytes), "{ending}");
    }
    fs::remove_dir_all(&index).unwrap();
    fs::rename(inside(&other.path().join("index")).remove(0), &index).unwrap();
    assert_eq!(search(), expected);
}

#[test]
fn a_second_import_waits_while_searches_go_on() {
    let home = tempdir().unwrap();
    let home = home.path();
    import(&units("A|1"), home, false);
    std::thread::scope(|scope| {
        // In the middle of its transaction, the first import starts the second and a search.
        let once = Mutex::new(Some(()));
        let midway = |_| {
            let mut once = once.lock().unwrap();
            if once.take().is_some() {
                let (tell, told) = mpsc::channel();
                let tell = move |progress| tell.send(progress).unwrap_or(());
                scope.spawn(move || Import::default().run(&units("C|1"), home, &tell).unwrap());
                assert_eq!(told.recv().unwrap(), Progress::Waiting);
                let catalog = open(home);
                assert_eq!(names(&catalog.search(catalog.latest(), "", Listing::default()).unwrap()), ["A"]);
            }
        };
        Import::default().run(&units("B|1"), home, &midway).unwrap();
    });
    assert_eq!([2, 3].map(|number| listed(&open(home), number)), ["A1 B1", "A1 B1 C1"]);
}

#[test]
fn an_import_that_fails_midway_changes_nothing() {
    let folder = tempdir().unwrap();
    import(&units("A|1"), folder.path(), false);
    let stop = |_| std::panic::resume_unwind(Box::new(()));
    let run = std::panic::AssertUnwindSafe(|| Import::default().run(&units("A|2"), folder.path(), &stop));
    assert!(std::panic::catch_unwind(run).is_err());
    assert_eq!(open(folder.path()).revisions().unwrap().len(), 1);
    assert_eq!(import(&units("A|3"), folder.path(), false).revision.unwrap().number, 2);
}

#[test]
fn a_newer_or_damaged_store_is_refused_untouched() {
    let home = tempdir().unwrap();
    import(&units("A|1"), home.path(), false);
    let file = home.path().join("catalog.sqlite");
    let sound = fs::read(&file).unwrap();
    // Byte 63 of SQLite's header ends `user_version`.
    for (at, cause) in [(63, "a newer version"), (0, "is damaged")] {
        let mut bytes = sound.clone();
        bytes[at] = 99;
        fs::write(&file, &bytes).unwrap();
        assert!(Catalog::open(home.path()).unwrap_err().to_string().contains(cause));
        let refusal = Import::default().run(&units("B|1"), home.path(), &|_| {}).unwrap_err();
        assert!(refusal.to_string().contains(cause));
        assert!(fs::read(&file).unwrap() == bytes);
    }
}

#[test]
fn keywords_merge_by_name_and_count_in_the_hash() {
    let (home, other) = (tempdir().unwrap(), tempdir().unwrap());
    let (home, words) = (home.path(), |rows: &str| cards(&format!("name|means|reminder\n{rows}")));
    let plain = import(&units("A|1"), home, false).revision.unwrap();
    import(&words("Armor N|Manage 1\nSwift|Manage 2"), home, false);
    let third = import(&words("armor|Manage 3|Tough"), home, false);
    assert_eq!(
        changes(&third.diff.keywords[0].fields),
        ["name Armor N>armor", "means Manage 1>Manage 3", "reminder >Tough"]
    );
    assert!(import(&words("Swift|Manage 2"), home, false).diff.is_empty());
    import(&words("Swift|Manage 2\narmor|Manage 3|Tough"), other.path(), false);
    assert_eq!(
        import(&units("A|1"), other.path(), false).revision.unwrap().hash,
        third.revision.unwrap().hash
    );
    let last = import(&units("A|1"), home, true);
    assert_eq!((last.diff.keywords.len(), last.revision.unwrap().hash), (2, plain.hash));

    let catalog = open(home);
    let meanings = |number| {
        let cards = catalog.cards(&catalog.revision(number, None).unwrap()).unwrap();
        cards.keywords().iter().map(|keyword| &*keyword.means).collect::<Vec<_>>().join(" ")
    };
    assert_eq!([1, 2, 3, 4].map(meanings), ["", "Manage 1 Manage 2", "Manage 3 Manage 2", ""]);
    assert_ne!(catalog.revision(1, None).unwrap().hash, catalog.revision(2, None).unwrap().hash);
}

#[test]
fn traits_are_found_alike_in_memory_and_in_the_index() {
    let set = cards(
        "name\tkind\tfaction\ttraits\nA\tunit\tX\tHound, Élite\nB\tunit\tX\tWar Beast\nHound\tunit\tX\n",
    );
    let home = tempdir().unwrap();
    import(&set, home.path(), false);
    let (catalog, finder) = (open(home.path()), Finder::new(set));
    for (query, expected) in [
        ("trait:hound", "A"),
        ("traits:Hounds trait:elite", "A"),
        ("trait:beast", "B"),
        ("trait:\"war beast\"", "B"),
        ("-trait:hound", "B Hound"),
        ("trait:huond", ""),
    ] {
        let stored = catalog.search(catalog.latest(), query, Listing::default());
        for found in [stored, finder.search(query, Listing::default())].map(Result::unwrap) {
            assert_eq!(names(&found).join(" "), expected, "{query}");
            assert_eq!(found.suggestions.contains(&"trait:hound".into()), expected.is_empty(), "{query}");
        }
    }
}

#[test]
fn a_version_1_store_is_read_untouched_and_migrated_by_an_import() {
    use sqlx::{Connection, SqliteConnection};
    let released = fs::read(crate::card::test_case("../released/catalog-1/catalog.sqlite")).unwrap();
    // The second is a store whose migration was built with other line ends.
    for change in ["SELECT 1", "UPDATE _sqlx_migrations SET checksum = x'00'"] {
        let home = tempdir().unwrap();
        let file = home.path().join("catalog.sqlite");
        fs::write(&file, &released).unwrap();
        let before = open(home.path()).revisions().unwrap();
        assert!(listed(&open(home.path()), 2).contains("Barracks1"));
        assert!(fs::read(&file).unwrap() == released && !home.path().join("import.lock").exists());
        futures_executor::block_on(async {
            let options = sqlx::sqlite::SqliteConnectOptions::new().filename(&file);
            let mut connection = SqliteConnection::connect_with(&options).await.unwrap();
            sqlx::raw_sql(change).execute(&mut connection).await.unwrap();
            connection.close().await.unwrap();
        });

        let reader = open(home.path());
        import(&cards("name|means\nSwift|nothing"), home.path(), false);
        let after = reader.revisions().unwrap();
        assert_eq!(after[..2], before);
        assert_eq!([1, 2].map(|at| reader.cards(&after[at]).unwrap().keywords().len()), [0, 1]);
    }
}

/// `ROUT_STRIDE=1` tries every byte that is in use.
#[test]
fn no_flipped_bit_gives_other_cards() {
    let folder = tempdir().unwrap();
    let (home, path) = (folder.path(), |name| folder.path().join(name));
    fs::write(path("a.png"), "a picture").unwrap();
    fs::write(path("words.csv"), "name,means\nSwift,+1 speed").unwrap();
    for cost in [1, 2] {
        let rows = format!(
            "name,kind,faction,cost,art,faction color\nA,unit,Iron,{cost},a.png,#123456\nB,unit,Iron,3,,"
        );
        fs::write(path("a.csv"), rows).unwrap();
        import(&CardSet::read(&[path("a.csv"), path("words.csv")]).unwrap(), home, false);
    }
    let read = |by_index: bool| -> Result<String, crate::report::Faults> {
        let Some(catalog) = Catalog::open(home)? else { return Ok("the starter set".into()) };
        if by_index {
            let found = catalog.search(catalog.latest(), "", Listing::default())?;
            return Ok(serde_json::json!([found.cards, found.keywords]).to_string());
        }
        let set = catalog.cards(catalog.latest())?;
        let art = set.find("A")?.art.as_ref().map(|art| art.bytes()).transpose()?;
        let cards = std::collections::BTreeMap::from_iter(set.cards().iter().map(|card| (&card.name, card)));
        Ok(serde_json::json!([cards, set.factions(), set.keywords(), art, catalog.latest().hash]).to_string())
    };
    let (sound, expected) =
        (fs::read(path("catalog.sqlite")).unwrap(), [false, true].map(|by| read(by).unwrap()));
    let stride = std::env::var("ROUT_STRIDE").map_or(37, |stride| stride.parse().unwrap());
    let mut refused = 0;
    for at in (0..sound.len()).filter(|&at| sound[at] != 0).step_by(stride) {
        let mut bytes = sound.clone();
        bytes[at] ^= 1 << (at % 3);
        fs::write(path("catalog.sqlite"), bytes).unwrap();
        for (by_index, expected) in [false, true].into_iter().zip(&expected) {
            match read(by_index) {
                Ok(cards) => assert_eq!(cards, *expected, "byte {at}"),
                Err(_) => refused += 1,
            }
        }
    }
    crate::assert_compared("refusals of a damaged store", refused, 20);
}
