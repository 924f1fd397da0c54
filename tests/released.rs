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

#[test]
fn a_set_without_traits_plays_as_or_keywords_exports_as_it_did() {
    let desk = desk();
    for format in ["csv", "json"] {
        let export = desk.run(&["catalog", "export", "--cards", "cards.toml", "-o", "-", "--format", format]);
        assert_eq!(export.exits(0).out, desk.read(&format!("cards.{format}")), "{format}");
    }
}

#[test]
fn traits_plays_as_and_keywords_are_read_from_each_format() {
    let keywords = serde_json::json!([
        {"name": "Armor N", "means": "This takes N less damage from each shot.", "reminder": "Shots deal N less."},
        {"name": "Veteran", "means": "This gets +1 damage."},
    ]);
    let files = ["cards.toml", "cards.json", "cards.csv", "cards.tsv", "cards.xlsx", "cards.ods", "folder"];
    for (file, desk) in files.map(|file| (repository("tests/released/files-2").join(file), Desk::new())) {
        let imported = desk.run(&["catalog", "import", file.to_str().unwrap(), "--json"]).exits(0);
        assert_eq!(imported.json()["hash"], "ac92a4", "{file:?}");
        assert!(!imported.err.contains("warning"), "{}", imported.err);
        let found = desk.run(&["search", "trait:hound", "--json"]).exits(0);
        let (hound, listed) = (&found.json()["cards"][0], &found.json()["keywords"]);
        assert_eq!(hound["traits"], serde_json::json!(["Hound", "War Beast"]));
        assert_eq!((&hound["plays_as"], listed), (&"This gets +1 damage.".into(), &keywords));
        assert_eq!(
            desk.pipe(&found.out, &["search", "--json", "--cards", "-"]).exits(0).json(),
            found.json()
        );
    }
}

#[test]
fn a_version_2_catalogue_keeps_them() {
    let desk = Desk::new();
    desk.write(
        ".home/catalog.sqlite",
        fs::read(repository("tests/released/catalog-2/catalog.sqlite")).unwrap(),
    );
    let shown =
        desk.run(&["card", "wolfhound"]).exits(0).out.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        shown.contains("traits Hound, War Beast") && shown.contains("plays as This gets +1 damage."),
        "{shown}"
    );
    let cards = repository("tests/released/files-2/cards.toml");
    desk.run(&["catalog", "import", cards.to_str().unwrap(), "--replace"])
        .says("Nothing has changed since revision 1 ac92a4");
}

#[test]
fn games_in_progress_resume_with_their_logs_and_a_finished_one_is_legal() {
    let (desk, stored) = (Desk::new(), |name: &str| {
        fs::read_to_string(repository("tests/released/play-1").join(name)).unwrap()
    });
    desk.write("finished.rout", stored("finished.rout"));
    assert_eq!(desk.run(&["judge", "finished.rout", "--json"]).exits(0).json()["winner"], "Bo");
    let games = ["dealt", "beside"].map(|id| (id, stored(&format!("{id}.game"))));
    games.iter().for_each(|(id, game)| desk.write(&format!("served/.rout-games/{id}.game"), game));
    let server = crate::serve::Server::start(desk, &[]);
    for (id, game) in games {
        let token = serde_json::from_str::<serde_json::Value>(&game).unwrap()["tokens"][0].take();
        let view =
            server.ask(&format!("GET /api/games/{id}?seat={}", token.as_str().unwrap()), &[], b"").json();
        assert_eq!(view["log"], stored(&format!("{id}.txt")));
    }
}

#[test]
fn house_rules_keep_their_bans_limits_and_pool() {
    let desk = desk();
    desk.write("league.toml", fs::read(repository("tests/released/play-1/league.toml")).unwrap());
    desk.write("sent.deck", "1 Glider\n2 Smuggler");
    desk.run(&["deck", "check", "sent.deck", "--house", "league.toml"])
        .exits(1)
        .says("deck.banned")
        .says("deck.copies");
}
