//! Each route gives what the command for the same job gives.

use serde_json::{Value, json};

use super::{Server, case_text};
use crate::harness::{Desk, case, repository};

#[test]
fn the_page_and_all_that_it_links_to_are_built_in() {
    let server = Server::with_pool();
    let page = server.get("/decks?deck=iron.deck").is(200).text();
    let styles = server.get("/web/css/base.css").text();
    let linked: Vec<_> = page
        .split('"')
        .chain(styles.split('"'))
        .filter(|part| part.starts_with('/') && part.len() < 60)
        .collect();
    assert!(linked.contains(&"/web/js/main.js") && linked.iter().any(|path| path.ends_with(".ttf")));
    for path in linked.into_iter().filter(|path| !path.contains(' ')) {
        server.get(path).is(200);
    }
    assert_eq!(server.get("/web/js/main.js").header("content-type"), Some("text/javascript; charset=utf-8"));
}

#[test]
fn searches_and_cards_are_the_commands_own() {
    let server = Server::with_pool();
    let told =
        server.desk.run_with_pool(&["search", "kind:unit cost<=2", "--sort", "speed", "--json"]).json();
    let found = server.get("/api/cards?q=kind:unit+cost%3C%3D2&sort=speed&offset=2&limit=3").json();
    assert_eq!(found["total"], told["total"]);
    assert_eq!(found["cards"].as_array().unwrap()[..], told["cards"].as_array().unwrap()[2..5]);
    server.get("/api/cards?q=cots%3E3").refuses(422, "cots");
    assert_eq!(
        server.get("/api/card?name=tank").json(),
        server.desk.run_with_pool(&["card", "tank", "--json"]).json()
    );
    server.get("/api/card?name=tnak").refuses(422, "no card named");
    assert_eq!(
        server.get("/api/cards/names?typed=buy+strike+at+d").json()["names"],
        json!(["Strike at Dawn", "Diver", "Drone"])
    );
    let picture =
        image::load_from_memory(&server.get("/api/card.png?name=Tank&width=63").is(200).body).unwrap();
    assert_eq!((picture.width(), picture.height()), (63, 88));
}

#[test]
fn a_new_import_brings_history_and_changed_cards() {
    let (desk, cards) = (Desk::new(), case_text("cards.toml"));
    desk.write("cards.toml", &cards);
    desk.run(&["catalog", "import", "cards.toml"]).exits(0);
    let server = Server::start(desk, &[]);
    let before = server.get("/api/about").json();
    assert_eq!(server.get("/api/about").json()["set"]["stamp"], before["set"]["stamp"]);
    assert_eq!(server.get("/api/print?deck=iron.deck&changed_since=1").is(200).json()["pages"], 0);

    server.desk.write("cards.toml", cards.replace("name = \"Tank\"", "name = \"Tank\"\nflavor = \"Slow.\""));
    server.desk.run(&["catalog", "import", "cards.toml"]).exits(0);
    let after = server.get("/api/about").json();
    assert_ne!(after["set"]["stamp"], before["set"]["stamp"]);
    assert_eq!(after["revisions"][1]["revision"], 2);
    assert_eq!(server.get("/api/card?name=Tank").json()["history"][1]["changes"][0]["to"], "Slow.");
    assert_eq!(server.get("/api/card?name=Tank&set=revision+1").json()["flavor"], "");
    assert_eq!(server.get("/api/print?q=&changed_since=1").is(200).json()["cards"], 1);
}

#[test]
fn edited_card_files_are_taken_up_unless_they_are_broken() {
    let desk = Desk::new();
    desk.write("cards/a.toml", case_text("cards.toml"));
    let server = Server::start(desk, &["--cards", "cards"]);
    server.desk.write("cards/b.toml", "card = [{ name = 'Novel', kind = 'banner', faction = 'Iron' }]");
    assert_eq!(server.get("/api/about").json()["errors"], json!([]));
    server.get("/api/card?name=Novel").is(200);
    server.desk.write("cards/c.toml", "[[card]\n");
    assert_eq!(server.get("/api/about").json()["errors"][0]["line"], 1);
    server.get("/api/card?name=Novel").is(200);
}

#[test]
fn a_deck_is_built_into_a_file_that_the_commands_read() {
    let server = Server::with_pool();
    server.desk.write("served/decks/broken.deck", [0, 1, 0, 0, 0]);
    let new = server.send("POST /api/decks", json!({"name": "Tank Rush", "faction": "iron"})).is(201).json();
    assert_eq!(new["file"], "decks/tank-rush.deck");
    let text = format!("{}# the plan\n", new["text"].as_str().unwrap());
    let few = server
        .send("POST /api/deck/edit", json!({"text": text, "edit": "add", "name": "tank", "count": 4}))
        .json();
    assert_eq!(few["check"]["sizes"][0], json!({"kind": "unit", "found": 4, "required": 30}));
    server
        .send(
            "POST /api/deck/edit",
            json!({"text": few["text"], "edit": "remove", "name": "tank", "count": 5}),
        )
        .refuses(422, "holds 4");
    let whole = server.send("POST /api/deck/edit", json!({"text": few["text"], "edit": "fill"})).json();
    server
        .send("PUT /api/deck?file=decks/tank-rush.deck", json!({"base": new["text"], "text": whole["text"]}))
        .is(200);
    let told = server
        .desk
        .run_with_pool(&["deck", "stats", "served/decks/tank-rush.deck", "--json"])
        .exits(0)
        .json();
    assert_eq!([&told["verdict"], &told["tree"]], [&json!("legal"), &whole["stats"]["tree"]]);
    assert!(server.desk.read("served/decks/tank-rush.deck").contains("# the plan"));
    let decks = &server.get("/api/decks").json()["decks"];
    assert_eq!(
        [&decks[0]["verdict"], &decks[1]["name"], &decks[1]["verdict"]],
        ["unreadable", "Tank Rush", "legal"]
    );
}

#[test]
fn every_form_of_a_deck_comes_back_in() {
    let (server, text) = (Server::with_pool(), case_text("iron.deck"));
    let listing = |text: &str| {
        server.send("POST /api/deck/check", json!({"text": text})).json()["check"]["sizes"].clone()
    };
    for format in ["code", "deck", "md", "csv", "json"] {
        let out =
            server.send("POST /api/deck/export", json!({"text": text, "format": format})).is(200).json();
        let back =
            server.ask("POST /api/deck/import", &[], out["text"].as_str().unwrap().as_bytes()).is(200).json();
        assert_eq!(listing(back["text"].as_str().unwrap()), listing(&text), "{format}");
    }
    let wide: Vec<_> = "\u{feff}2 Æther Élan\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(server.ask("POST /api/deck/import?name=a.txt", &[], &wide).json()["text"], "2 Æther Élan\n");
    assert_eq!(server.ask("POST /api/log/import", &[], &wide).json()["text"], "2 Æther Élan\n");
    server.ask("POST /api/deck/import", &[], b"eggs\nmilk").refuses(422, "names no card");
}

#[test]
fn hands_and_simulations_follow_their_seed() {
    let (server, text) = (Server::with_pool(), case_text("iron.deck"));
    let hand = |seed: u32| {
        server.send("POST /api/deck/hand", json!({"text": text, "seed": seed})).json()["hand"].clone()
    };
    assert!(hand(1).as_array().unwrap().len() == 5 && hand(1) == hand(1) && hand(1) != hand(2));
    let report = server
        .send("POST /api/deck/simulate", json!({"text": text, "against": "tide.deck", "games": 6, "seed": 3}))
        .json();
    let args =
        ["deck", "simulate", "served/iron.deck", "served/tide.deck", "--games", "6", "--seed", "3", "--json"];
    let told = server.desk.run_with_pool(&args).exits(0).json();
    assert_eq!([&report["wins"], &report["actions"]], [&told["wins"], &told["actions"]]);
    server
        .send("POST /api/deck/simulate", json!({"text": "1 Tank", "against": "tide.deck", "games": 1}))
        .refuses(422, "exactly 30");
}

#[test]
fn the_preview_and_the_pdf_follow_the_settings_and_the_file() {
    let server = Server::with_pool();
    let job = "deck=iron.deck&paper=letter&backs=duplex&ink=grey&art=false";
    let summary = server.get(&format!("/api/print?{job}")).is(200).json();
    assert_eq!([&summary["cards"], &summary["pages"]], [51, 12]);
    let pdf = lopdf::Document::load_mem(&server.get(&format!("/api/print.pdf?{job}")).is(200).body).unwrap();
    assert_eq!(pdf.get_pages().len(), 12);
    let sheet =
        image::load_from_memory(&server.get(&format!("/api/print.png?{job}&page=2&width=85")).body).unwrap();
    assert!(sheet.width() == 85 && sheet.height().abs_diff(110) <= 1);
    assert!(sheet.to_rgb8().pixels().all(|pixel| pixel[0].abs_diff(pixel[2]) < 16));
    server.get(&format!("/api/print.png?{job}&page=13")).is(422);
    server.desk.write("served/iron.deck", "2 Tank");
    let summary = server.get(&format!("/api/print?{job}")).json();
    assert_eq!(
        [&summary["cards"], &summary["warnings"][0]["message"]],
        [&json!(2), &json!("iron is not a legal deck")]
    );
}

#[test]
fn a_log_of_the_card_game_gets_the_commands_verdict_and_table() {
    let (server, file) = (Server::with_pool(), "games/sparse-fault-second-option-1.rout");
    let ruling = server.send("POST /api/log/judge", json!({"text": case_text(file), "line": 13})).json();
    let told = server
        .desk
        .run_with_pool(&["judge", &case(file), "--line", "13", "--options", "--json"])
        .exits(1)
        .json();
    for field in ["/verdict", "/violations/0/line", "/violations/0/rule_text", "/table", "/options"] {
        assert_eq!(ruling.pointer(field).unwrap(), told.pointer(field).unwrap(), "{field}");
    }
    let slip = server.judge("player Ann start Iron Pots\nplayer Bo start Tide Post");
    assert_eq!(
        [&slip["verdict"], &slip["game"], &slip["errors"][0]["line"]],
        [&json!("unreadable"), &json!("rout"), &json!(1)]
    );
    let alone = server.judge("player Ann start Iron Post");
    assert!(alone["verdict"] == "illegal" && alone["table"].is_null());
}

#[test]
fn a_battle_gets_the_commands_verdict_and_map() {
    let server = Server::with_pool();
    let log = server.get("/api/log?file=starter:mill-creek.pursuit").is(200).json();
    let ruling = server.send("POST /api/log/judge", json!({"text": log["text"], "line": 45})).json();
    let path = repository("data/logs/mill-creek.pursuit").display().to_string();
    let told = server.desk.run(&["judge", &path, "--line", "45", "--json"]).exits(0).json();
    for field in ["verdict", "winner", "grade", "snapshot"] {
        assert_eq!(ruling[field], told[field], "{field}");
    }
}

#[test]
fn every_built_in_log_that_is_listed_can_be_judged() {
    let server = Server::start(Desk::new(), &[]);
    let logs = server.get("/api/logs").json();
    assert!(logs["logs"].as_array().unwrap().len() >= 3);
    for listed in logs["logs"].as_array().unwrap() {
        let log = server.get(&format!("/api/log?file={}", listed["file"].as_str().unwrap())).json();
        assert_ne!(
            server.send("POST /api/log/judge", log).is(200).json()["verdict"],
            "unreadable",
            "{listed}"
        );
    }
}

/// The messages of a list of findings.
fn messages(findings: &Value) -> Vec<&str> {
    findings.as_array().unwrap().iter().map(|found| found["message"].as_str().unwrap()).collect()
}

#[test]
fn the_page_gets_every_warning_that_the_terminal_gives() {
    let desk = Desk::new();
    let cards = "card = [{ name = 'Imp', kind = 'unit', faction = 'Reed', formerly = ['Sprite'] },
        { name = 'Elf', kind = 'unit', faction = 'reed' }]";
    desk.write("served/sets/reed.toml", cards);
    desk.write("served/sets/notes.toml", "title = 'no cards here'");
    desk.write("served/a.deck", "cards sets\n2 Sprite\n1 Ipm\n");
    desk.write("old.toml", cards);
    desk.run(&["catalog", "import", "old.toml"]).exits(0);
    desk.write("old.toml", cards.replace("Elf", "Pixie"));
    desk.run(&["print", "--calibrate", "--offset", "1,2", "-o", "a.pdf"]).exits(0);
    let server = Server::start(desk, &[]);

    let told = server.desk.run(&["print", "served/a.deck", "--backs", "duplex", "-o", "a.pdf"]).exits(0).err;
    let told: Vec<_> = told
        .lines()
        .filter_map(|line| line.strip_prefix("warning: ").or(line.strip_prefix("note: ")))
        .collect();
    let summary = server.get("/api/print?deck=a.deck&backs=duplex").is(200).json();
    let [of_job, of_set] = [&summary["warnings"], &summary["set"]["warnings"]].map(messages);
    assert!(told.len() >= 7 && !of_set.is_empty(), "{told:?}");
    for warning in told {
        assert!(of_job.contains(&warning) || of_set.contains(&warning), "`{warning}` is not in {summary}");
    }
    assert_eq!(messages(&server.judge("cards sets\nplayer Ann")["set"]["warnings"]), of_set);
    assert!(messages(&server.get("/api/about").json()["warnings"])[0].contains("has changed since"));
}

#[test]
fn the_page_may_play_unread_text_as_blank() {
    let server = Server::start(Desk::new(), &[]);
    let cards = "name,kind,faction,energy,tier,text\nPost,building,Iron,5,0,
        Mint,building,Iron,3,0,Produces resources on feast days.\n";
    server.desk.write("served/cards.csv", cards);
    let text = "cards cards.csv\nplayer Ann\nplayer Bo\nposition Ann\nbuilding Mint\nposition Bo
        building Post\nturn Ann\nexpect resources 3\n";
    let [doubted, blank] = [false, true].map(|ignore_unread| {
        server.send("POST /api/log/judge", json!({"text": text, "ignore_unread": ignore_unread})).json()
    });
    assert_eq!([&doubted["verdict"], &blank["verdict"]], ["undecided", "illegal"]);
    assert_eq!(doubted["unread"], json!([{"card": "Mint", "text": "Produces resources on feast days"}]));
}

#[test]
fn a_position_is_edited_by_the_rules_of_a_row_and_written_as_the_judge_reads_it() {
    let server = Server::with_pool();
    let players = ["Ann", "Bo Jo", "Cy"].map(|name| json!({"name": name, "on_deck": []}));
    let mut position = json!({"players": players, "cards": [], "active": 2, "step": "option"});
    let ask = |position: &Value, edit| {
        server.send("POST /api/log/position", json!({"position": position, "edit": edit}))
    };
    let place = |name, owner, base, space| json!({"edit": "place", "name": name, "owner": owner, "base": base, "space": space});
    for edit in [
        place("reef", 1, 1, 1),
        place("Diver", 1, 1, 1),
        place("Scout", 0, 1, 0),
        // On the left, this moves the Reef and its defender along, and the Scout stays on the border.
        place("Reef", 1, 1, 0),
        place("Tide Post", 1, 1, 3),
        place("Tide Post", 1, 1, 0),
        place("Iron Post", 0, 0, 0),
        place("Tank", 0, 2, 0),
        // The first leaves a gap, and the second shortens the row.
        json!({"edit": "remove", "card": 0}),
        json!({"edit": "remove", "card": 4}),
        json!({"edit": "remove_player"}),
    ] {
        position = ask(&position, edit).is(200).json()["position"].take();
    }
    position["cards"][1]["attached"] = json!(["Scope"]);
    (position["cards"][2]["energy"], position["cards"][2]["resources"]) = (json!(2), json!(4));
    position["players"][0]["on_deck"] = json!(["Scout", "Scout"]);
    let written = ask(&position, Value::Null).is(200).json();
    let lines = "player Ann\nplayer \"Bo Jo\"

position Ann
  building Iron Post resources 0
  unit Scout in \"Bo Jo\" at left
  attached Scope on Scout
  ondeck 2x Scout

position \"Bo Jo\"
  building Reef resources 4 energy 2
  gap
  building Tide Post resources 0
  unit Diver at 2

turn Ann from option";
    assert_eq!(written["text"], lines);
    assert_eq!(written["labels"], json!(["Diver", "Scout", "Reef", "Tide Post", "Iron Post"]));
    let ruling = server.judge(lines);
    assert_eq!(ruling["verdict"], "legal", "{ruling}");
    assert_eq!(ruling["table"]["players"][1]["spaces"], written["table"]["players"][1]["spaces"]);

    ask(&position, place("Reef", 1, 1, 1)).refuses(422, "not free");
    ask(&position, place("Diver", 1, 7, 1)).refuses(422, "no seat 7");
    ask(&position, place("Reef", 1, 1, 65_535)).refuses(422, "at most 500");
    ask(&position, json!({"edit": "remove", "card": 9})).refuses(422, "no card 9");
    ask(&position, json!({"edit": "remove_player"})).refuses(422, "two to six");
    position["players"][1]["name"] = json!("ann");
    ask(&position, Value::Null).refuses(422, "two players are called");
}
