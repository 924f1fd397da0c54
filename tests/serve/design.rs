//! Bringing cards in, changing them in their files, and going back.

use std::fs;

use serde_json::{Value, json};

use super::{Answer, Server, case_text};
use crate::harness::{Desk, repository};

pub const SHEET: &str =
    "Name,Type,Faction,Cost,HP,Effect,Notes\r\nOgre,unit,Iron,5,6,Unique.,big\r\nScout,unit,Iron,1,1,,\r\n";

pub fn picture(colour: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 18"><path d="M0 0h9v18H0z" fill="{colour}"/></svg>"#
    )
}

impl Server {
    pub(super) fn with_sheet() -> Self {
        let server = Self::start(Desk::new(), &[]);
        server.upload("import?name=mine.csv", SHEET).is(200);
        server
    }

    fn upload(&self, route: &str, file: impl AsRef<[u8]>) -> Answer {
        self.ask(&format!("POST /api/cards/{route}"), &[], file.as_ref())
    }

    pub(super) fn card(&self, name: &str) -> Value {
        self.get(&format!("/api/card?name={name}")).is(200).json()
    }

    /// The request that saves a card with these fields changed, from its values as they are now.
    fn edit_of(&self, name: &str, changes: Value) -> Value {
        let source = self.get(&format!("/api/card/source?name={name}")).is(200).json();
        let mut values = source["values"].clone();
        changes.as_object().into_iter().flatten().for_each(|(field, value)| values[field] = value.clone());
        let values = if changes.is_null() { changes } else { values };
        json!({"file": source["file"], "name": name, "base": source["values"], "values": values})
    }

    fn edit(&self, name: &str, changes: Value) -> Answer {
        self.send("PUT /api/card", self.edit_of(name, changes))
    }

    fn total(&self) -> Value {
        self.get("/api/cards").json()["total"].clone()
    }
}

#[test]
fn a_file_that_is_sent_is_kept_and_becomes_the_cards_in_use() {
    let server = Server::with_pool();
    let stored = server.upload("import?name=mine.csv&note=First", SHEET).is(200).json();
    assert_eq!((&stored["revision"], &stored["added"]), (&json!(1), &json!(["Ogre", "Scout"])));
    assert_eq!((server.total(), server.desk.read("served/mine.csv")), (json!(2), SHEET.into()));
    assert_eq!(server.get("/api/about").json()["revisions"][0]["note"], "First");

    // A new version retires what it has lost, and the old one is kept.
    let stored = server.upload("import?name=mine.csv", SHEET.replace("Scout", "Spy")).is(200).json();
    assert_eq!(
        (&stored["retired"], server.desk.read("served/mine.csv.bak")),
        (&json!(["Scout"]), SHEET.into())
    );

    server.desk.write("served/other.csv", "not,cards");
    let stored = server.upload("import?name=other.csv&replace=true", SHEET).is(200).json();
    assert_eq!(
        (&stored["files"], server.desk.read("served/other.csv")),
        (&json!(["other-2.csv"]), "not,cards".into())
    );
}

#[test]
fn a_preview_shows_columns_rows_and_pictures_and_writes_nothing() {
    let server = Server::start(Desk::new(), &[]);
    let sheet = "Nom,Genre,Vie,art\nOgre,unit,6,art/ogre.svg\nScout,unit,lots,\n";
    let table = &server.upload("preview?name=fr.csv", sheet).is(200).json()["tables"][0];
    assert_eq!(table["missing"], json!(["name", "kind", "faction"]));

    let options = "name=fr.csv&column=Nom=name&column=Genre=kind&column=Vie=energy&set=faction=Iron";
    let preview = server.upload(&format!("preview?{options}"), sheet).is(200).json();
    assert_eq!(preview["tables"][0]["columns"][2]["field"], "energy");
    assert_eq!(
        (&preview["findings"][0]["line"], &preview["findings"][0]["column"]),
        (&json!(3), &json!("Vie"))
    );
    assert_eq!(preview["pictures"], json!([{"file": "art/ogre.svg", "is_missing": true}]));
    server.upload(&format!("import?{options}"), sheet).is(422);
    assert!(
        !server.desk.path("served/fr.csv").exists() && !server.desk.path(".home/catalog.sqlite").exists()
    );

    server.ask("PUT /api/picture?file=art/ogre.svg", &[], picture("red").as_bytes()).is(200);
    server.upload(&format!("import?{options}"), sheet.replace("lots", "1")).is(200);
    server.edit("Scout", json!({"energy": "3"})).is(200);
    assert_eq!(server.desk.read("served/fr.csv"), sheet.replace("lots", "3"));
}

#[test]
fn nothing_is_read_or_written_outside_the_folder_or_past_the_limit() {
    let server = Server::with_sheet();
    server.desk.write("secret.csv", SHEET);
    server.desk.write("secret.svg", picture("red"));
    server.upload("import?name=../new.csv", SHEET).refuses(422, "outside the served folder");
    server.upload("import?file=../secret.csv", "").refuses(422, "outside the served folder");
    server.upload("import?name=iron.deck", SHEET).refuses(422, "must end in");
    server
        .upload("import?name=a.csv", "name,kind,faction,art\nA,unit,B,../secret.svg")
        .refuses(422, "outside");
    server.edit("Ogre", json!({"art": "../secret.svg"})).refuses(422, "outside");
    server.ask("PUT /api/picture?file=../a.svg", &[], picture("red").as_bytes()).refuses(422, "outside");
    server.ask("PUT /api/picture?file=a.png", &[], b"words").refuses(422, "cannot use a.png");
    server.ask("POST /api/card/art?name=a.svg&file=../a.csv", &[], b"").refuses(422, "outside");
    server.upload("import?name=big.csv", vec![b'a'; 32_000_001]).refuses(413, "32 MB");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../secret.csv", server.desk.path("served/link.csv")).unwrap();
        server.upload("import?name=link.csv", "name,kind,faction\nA,unit,B").refuses(422, "outside");
    }
    assert_eq!(
        (server.desk.read("secret.csv"), server.desk.read("served/mine.csv")),
        (SHEET.into(), SHEET.into())
    );
}

#[test]
fn a_card_is_changed_renamed_added_and_retired_in_its_own_file() {
    let server = Server::with_sheet();
    let rename = server.edit_of("Ogre", json!({"name": "Troll", "energy": "7"}));
    // The second is a save whose answer was lost.
    for _ in 0..2 {
        assert_eq!(server.send("PUT /api/card", rename.clone()).is(200).json()["revision"], 2);
    }
    assert_eq!(server.card("Ogre")["name"], "Troll");
    server.edit("Scout", json!({"name": "troll"})).refuses(422, "already a card named");
    server.edit("Scout", json!({"cost": "many"})).refuses(422, "not a whole number");
    server.edit("Scout", json!({"plays_as": "Juggle geese."})).refuses(422, "cannot be read");

    let values = json!({"name": "=Medic", "kind": "unit", "faction": "Iron", "energy": "2"});
    server.send("PUT /api/card", json!({"file": "mine.csv", "values": values})).is(200);
    assert_eq!(server.edit("Scout", Value::Null).is(200).json()["retired"], json!(["Scout"]));
    assert_eq!(
        server.desk.read("served/mine.csv"),
        "Name,Type,Faction,Cost,HP,Effect,Notes,formerly\r\nTroll,unit,Iron,5,7,Unique.,big,Ogre\r\n'=Medic,unit,Iron,0,2,,,\r\n"
    );
}

#[test]
fn a_card_that_was_changed_elsewhere_is_not_saved_over_and_other_changes_stay() {
    let server = Server::with_sheet();
    let (ogre, scout) =
        (server.edit_of("Ogre", json!({"cost": "4"})), server.edit_of("Scout", json!({"cost": "2"})));
    server.desk.write("served/mine.csv", SHEET.replace("big", "huge"));
    assert_eq!(server.send("PUT /api/card", ogre).is(409).json()["values"]["extra.notes"], "huge");
    server.send("PUT /api/card", scout).is(200);
    assert_eq!(server.desk.read("served/mine.csv"), SHEET.replace("big", "huge").replace("Iron,1", "Iron,2"));
}

#[test]
fn with_cards_an_edit_goes_to_the_file_and_makes_no_catalogue() {
    let (desk, cards) = (Desk::new(), case_text("cards.toml"));
    desk.write("served/cards.toml", &cards);
    let server = Server::start(desk, &["--cards", "served/cards.toml"]);
    server.edit("Tank", json!({"cost": "9"})).is(200);
    let after = server.desk.read("served/cards.toml");
    assert_eq!(
        Vec::from_iter(after.lines().zip(cards.lines()).filter(|(new, old)| new != old).map(|(new, _)| new)),
        ["cost = 9"]
    );
    assert_eq!(server.card("Tank")["cost"], 9);
    assert!(!server.desk.path(".home").exists());
}

#[test]
fn a_workbook_is_never_rewritten_but_can_be_converted() {
    let server = Server::start(Desk::new(), &[]);
    let workbook = fs::read(repository("tests/released/files-1/cards.xlsx")).unwrap();
    server.upload("import?name=cards.xlsx", &workbook).is(200);
    assert_eq!(server.get("/api/card/source?name=Tank").json()["is_editable"], false);
    server.edit("Tank", json!({"cost": "9"})).is(422);
    let stored =
        server.send("POST /api/cards/convert", json!({"file": "cards.xlsx", "format": "csv"})).is(200).json();
    assert_eq!((&stored["files"], &stored["revision"]), (&json!(["cards.csv"]), &json!(1)));
    assert_eq!(server.edit("Tank", json!({"cost": "9"})).is(200).json()["revision"], 2);
    assert_eq!(fs::read(server.desk.path("served/cards.xlsx")).unwrap(), workbook);
}

#[test]
fn a_proof_reads_each_sentence_and_places_the_art() {
    let server = Server::with_sheet();
    let art = server
        .ask("POST /api/card/art?name=ogre.svg&file=mine.csv", &[], picture("red").as_bytes())
        .is(200)
        .json();
    let edit = server.edit_of(
        "Ogre",
        json!({"text": "Unique. This gets +1 damge.", "art": art["file"], "extra.art focus": "top"}),
    );
    let proof = server.send("POST /api/card/proof", edit).is(200).json();
    assert_eq!(proof["sentences"][0]["read_as"], "Unique.");
    assert_eq!(proof["sentences"][1]["reworded"], "Unique. This card gets +1 damage.");
    assert_eq!(proof["art"]["picture"][1], proof["art"]["window"][1]);
    let face =
        server.get(&format!("/api/card/proof.png?stamp={}", proof["picture"].as_str().unwrap())).is(200);
    assert!(face.body.starts_with(b"\x89PNG"));
    assert_eq!(server.desk.read("served/mine.csv"), SHEET);
}

#[test]
fn a_restored_revision_has_its_old_hash_and_outlasts_the_next_edit() {
    let server = Server::with_sheet();
    server.edit("Ogre", json!({"name": "Troll", "cost": "9"})).is(200);
    server.edit("Scout", Value::Null).is(200);
    let diff = server.get("/api/revisions/diff?from=1&to=3").is(200).json();
    assert_eq!((&diff["changed"][0]["name"], &diff["retired"]), (&json!("Troll"), &json!(["Scout"])));

    let restored = server.send("POST /api/revisions/restore", json!({"revision": 1})).is(200).json();
    let revisions = server.get("/api/about").json()["revisions"].clone();
    assert_eq!((&restored["hash"], &restored["warnings"]), (&revisions[0]["hash"], &json!([])));
    assert_eq!(revisions[3]["note"], "Back to revision 1.");
    let next = server.edit("Scout", json!({"cost": "2"})).is(200).json();
    assert_eq!(
        (next["changed"].as_array().unwrap().len(), server.card("Ogre")["cost"].clone()),
        (1, json!(5))
    );
}

#[test]
fn the_check_lists_design_faults_and_the_missing_banners_can_be_added() {
    let server = Server::with_sheet();
    let review = server.get("/api/cards/check").is(200).json();
    assert!(review["faults"].to_string().contains("no starting building"), "{review}");
    assert_eq!(review["missing_banners"], 6);
    server.send("POST /api/cards/banners", json!({})).is(200);
    assert_eq!(
        (server.total(), server.get("/api/cards/check").json()["missing_banners"].clone()),
        (json!(8), json!(0))
    );
}

#[test]
fn a_deck_is_renamed_moved_and_deleted() {
    let server = Server::with_pool();
    for (text, renamed) in [
        ("# mine\nname: Old # since May\n2 Tank\n", "# mine\nname: New One # since May\n2 Tank\n"),
        ("2 Tank\n", "name: New One\n2 Tank\n"),
        ("name: Tank\n2 Tank\n", "name: New One\n2 Tank\n"),
    ] {
        let edit = json!({"text": text, "edit": "rename", "name": "New One"});
        assert_eq!(server.send("POST /api/deck/edit", edit).is(200).json()["text"], renamed);
    }
    let moved =
        server.send("POST /api/deck/move", json!({"file": "iron.deck", "name": "Tide"})).is(200).json();
    assert_eq!(
        (&moved["file"], server.desk.read("served/tide.deck")),
        (&json!("tide-2.deck"), case_text("tide.deck"))
    );
    let delete = |file: &str| server.ask(&format!("DELETE /api/deck?file={file}"), &[], b"");
    assert_eq!(delete("tide-2.deck").is(200).json()["text"], case_text("iron.deck"));
    delete("tide-2.deck").refuses(422, "no such file");
    delete("starter:forge").refuses(422, "built-in");
    server.desk.write("served/cards.csv", SHEET);
    delete("cards.csv").refuses(422, "must end in .deck");
}

#[test]
fn a_typed_name_is_matched_by_name_within_the_faction() {
    let desk = Desk::new();
    let rows = "Corsair,unit,Gale,A wing of three.\nSwing Bridge,building,Gale,\nWingman,unit,Gale,\nWing,unit,Iron,\n";
    desk.write("cards.csv", format!("name,kind,faction,text\n{rows}"));
    let server = Server::start(desk, &["--cards", "cards.csv"]);
    let names = |typed: &str| {
        let found = server.get(&format!("/api/cards/matches?faction=Gale&typed={typed}")).is(200).json();
        ["matches", "others"].map(|key| {
            Value::from_iter(found[key].as_array().unwrap().iter().map(|card| card["name"].clone()))
        })
    };
    assert_eq!(names("win"), [json!(["Wingman", "Swing Bridge"]), json!(["Wing"])]);
    assert_eq!(names("wing"), [json!(["Wingman", "Swing Bridge"]), json!(["Wing"])]);
    assert_eq!(names("corsiar"), [json!([]), json!(["Corsair"])]);
}
