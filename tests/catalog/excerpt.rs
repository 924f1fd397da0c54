//! One deck's jobs read only a part of a large catalogue, and give what the whole would.

use std::fs;

use cardlib::catalog::Catalog;

use crate::harness::{Desk, case, repository};

/// The pool among many other cards. Some of those define words that the pool's text is made to use.
fn crowded() -> Desk {
    let desk = Desk::new();
    let pool = fs::read_to_string(case("cards.toml")).unwrap();
    let text = "Plated 1. Your Hounds get +1 speed. When you buy this, create two Old Wolves.";
    desk.write(
        "pool.toml",
        pool.replace("name = \"Rifleman\"", &format!("name = \"Rifleman\"\ntext = \"{text}\"")),
    );
    let others: String = (0..1100).map(|n| format!("Other {n},unit,North,1,,\n")).collect();
    let definers = "Knight,unit,North,1,Plated 2 (takes 2 less damage from each shot),\nBeagle,unit,North,1,,Hound\nOld Wolf,unit,North,1,,\nIron Post Office,building,North,1,,";
    desk.write("others.csv", format!("name,kind,faction,energy,text,traits\n{others}{definers}"));
    for name in ["iron.deck", "tide.deck"] {
        desk.write(name, fs::read(case(name)).unwrap());
    }
    desk.run(&["catalog", "import", "pool.toml", "others.csv"]).exits(0);
    desk
}

#[test]
fn an_excerpt_is_small_and_its_text_reads_as_in_the_whole() {
    let desk = crowded();
    let catalog = Catalog::open(&desk.path(".home")).unwrap().unwrap();
    let whole = catalog.cards(catalog.latest()).unwrap();
    let excerpt =
        || catalog.excerpt(catalog.latest(), &["2 rifleman\nbuy IRON POST office"]).unwrap().unwrap();
    let first = excerpt();
    let [in_whole, in_part] = [&whole, &first].map(|cards| cards.sentences(cards.find("Rifleman").unwrap()));
    assert!(in_whole == in_part && in_part.iter().all(|sentence| sentence.stop.is_none()), "{in_part:?}");
    assert!(first.cards().len() < 12 && first.find("Iron Post Office").is_ok());

    let folder = desk.path(".home/index").read_dir().unwrap().next().unwrap().unwrap().path();
    let mut table = fs::read(folder.join("names-1")).unwrap();
    table.iter_mut().step_by(16).for_each(|byte| *byte ^= 1);
    fs::write(folder.join("names-1"), table).unwrap();
    assert_eq!(excerpt().cards(), first.cards());
}

#[test]
fn verdicts_advice_and_prints_are_those_of_the_whole_catalogue() {
    let desk = crowded();
    desk.write("typo.deck", desk.read("iron.deck").replace("Tank", "Othr 77"));
    desk.run(&["deck", "check", "typo.deck"]).exits(1).says("Other 77");
    let game = fs::read_to_string(repository("tests/released/files-1/game.rout")).unwrap();
    desk.write("game.rout", game.replace("cards cards.toml", ""));
    desk.write(
        "short.rout",
        "player Ann start Iron Post\nplayer Bo start Tide Post\nturn Ann\nbuy Barracks at left\n",
    );
    // Several files at once are read with the whole catalogue.
    for command in [&["deck", "check", "iron.deck"][..], &["judge", "game.rout"], &["judge", "short.rout"]] {
        let [alone, twice] = [&[][..], &command[command.len() - 1..]].map(|more| {
            let out = desk.run(&[command, more, &["--json"]].concat()).out;
            let mut answer: serde_json::Value = serde_json::from_str(out.lines().next().unwrap()).unwrap();
            answer["notes"].take();
            answer
        });
        assert!(alone == twice && alone["verdict"] != "unreadable", "{alone}\n{twice}");
    }
    desk.run(&["print", "iron.deck", "-o", "part.pdf"]).exits(0);
    let whole = crate::serve::Server::start(desk, &[]);
    let pdf = whole.ask("GET /api/print.pdf?deck=iron.deck", &[], b"");
    assert!(pdf.status == 200 && pdf.body == fs::read(whole.desk.path("part.pdf")).unwrap());
}
