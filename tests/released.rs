//! Files as each format's first release wrote them. Every later one must read them whole.
//! The stored catalogue is opened in `catalog`.

use std::fs;

use crate::harness::{Desk, repository};

fn desk() -> Desk {
    let desk = Desk::new();
    for file in repository("tests/released/files-1").read_dir().unwrap().map(Result::unwrap) {
        fs::copy(file.path(), desk.path(file.file_name().to_str().unwrap())).unwrap();
    }
    desk
}

#[test]
fn card_files_hold_the_same_cards() {
    let desk = desk();
    let cards = |file| {
        desk.run(&["search", "--limit", "0", "--json", "--cards", file]).exits(0).json()["cards"].clone()
    };
    assert_eq!(cards("cards.toml").as_array().unwrap().len(), 45);
    for file in ["cards.csv", "cards.xlsx", "cards.json"] {
        assert_eq!(cards(file), cards("cards.toml"), "{file}");
    }
}

#[test]
fn a_deck_its_json_and_its_share_code_are_the_same_legal_deck() {
    let desk = desk();
    let code = desk.read("iron.code");
    for deck in ["iron.deck", "iron.json", code.trim()] {
        desk.run(&["deck", "check", deck, "--cards", "cards.toml"]).exits(0);
        assert_eq!(
            desk.run(&["deck", "export", deck, "--format", "code", "--cards", "cards.toml"]).exits(0).out,
            code
        );
    }
}

#[test]
fn a_template_prints() {
    let desk = desk();
    desk.run(&[
        "print",
        "iron.deck",
        "--cards",
        "cards.toml",
        "--template",
        "template.toml",
        "-o",
        "iron.pdf",
    ])
    .exits(0);
    assert_eq!(lopdf::Document::load(desk.path("iron.pdf")).unwrap().get_pages().len(), 6);
}

#[test]
fn both_kinds_of_log_keep_their_verdicts() {
    let desk = desk();
    assert_eq!(desk.run(&["judge", "game.rout", "--json"]).exits(0).json()["winner"], "Ann");
    assert_eq!(desk.run(&["judge", "battle.pursuit", "--json"]).exits(0).json()["winner"], "Gray");
}
