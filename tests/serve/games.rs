//! The routes of Play.

use serde_json::{Value, json};

use super::{Answer, Server};
use crate::harness::case;

const SEED: u64 = 987_654_321;

/// A game's address for each of its seats.
fn begin(server: &Server, is_against_bot: bool) -> Vec<String> {
    let seats = json!([{"deck": "iron.deck"}, {"deck": "tide.deck", "bot": is_against_bot}]);
    let game = server.send("POST /api/games", json!({"seats": seats, "seed": SEED})).is(200).json();
    let address = |seat: &Value| {
        format!("/api/games/{}?seat={}", game["id"].as_str().unwrap(), seat["token"].as_str().unwrap())
    };
    game["seats"].as_array().unwrap().iter().map(address).collect()
}

fn play(server: &Server, seat: &str, line: &str) -> Answer {
    let counter = server.get(seat).is(200).json()["move"].clone();
    server.send(&format!("POST {seat}"), json!({"line": line, "move": counter}))
}

#[test]
fn a_move_is_taken_refused_with_its_rule_or_stale() {
    let server = Server::with_pool();
    let seats = begin(&server, true);
    let before = server.get(&seats[0]).is(200).json();
    assert_eq!(play(&server, &seats[0], "buy Tank").is(422).json()["violations"][0]["rule"], "buy.on-deck");
    play(&server, &seats[0], "dance\nturn Bo").is(422);
    assert_eq!(server.get(&seats[0]).json(), before);

    let end_turn = json!({"line": "end turn", "move": before["move"]});
    let after = server.send(&format!("POST {}", seats[0]), end_turn.clone()).is(200).json();
    assert!(after["log"].as_str().unwrap().contains("turn Bo"));
    server.send(&format!("POST {}", seats[0]), end_turn).is(409);
    server.get(&format!("{}x", seats[0])).refuses(403, "no seat");
    server.get("/api/games/none?seat=x").refuses(404, "no such game");
    server.send("POST /api/games", json!({"seats": [{"deck": "iron.deck"}]})).refuses(422, "two to six");
}

#[test]
fn a_killed_server_resumes_and_the_finished_game_is_a_log_that_is_judged_anywhere() {
    let mut server = Server::with_pool();
    let seats = begin(&server, true);
    play(&server, &seats[0], "end turn").is(200);
    play(&server, &seats[0], "end turn").is(200);
    let last = play(&server, &seats[0], "end turn").is(200).json();
    server.restart(&["--cards", &case("cards.toml")]);
    let resumed = server.get(&seats[0]).is(200).json();
    assert!(["move", "log", "table"].iter().all(|key| resumed[key] == last[key]));

    let over = play(&server, &seats[0], "concede").is(200).json();
    let file = format!("served/{}", over["file"].as_str().unwrap());
    assert_eq!(server.desk.read(&file), over["log"]);
    assert_eq!(server.desk.run(&["judge", &file, "--json"]).exits(0).json()["verdict"], "legal");
}

#[test]
fn a_played_or_exported_log_carries_the_servers_bans() {
    let desk = crate::harness::Desk::new();
    desk.write("league.toml", "banned = ['Glider']");
    let server = Server::start(desk, &["--cards", &case("cards.toml"), "--house", "league.toml"]);
    let over = play(&server, &begin(&server, true)[0], "concede").is(200).json();
    assert!(over["log"].as_str().unwrap().contains("house banned = [\"Glider\"]"));
    let text = "house banned = ['Tank']\nplayer Ann start Iron Post\nplayer Bo start Tide Post\nturn Ann\nondeck Glider";
    let exported = server.send("POST /api/log/export", json!({"text": text})).is(200).json();
    server.desk.pipe(exported["text"].as_str().unwrap(), &["judge", "-"]).exits(1).says("Glider is banned");
}

#[test]
fn nothing_that_a_seat_can_fetch_holds_anothers_hand_or_the_seed() {
    let server = Server::with_pool();
    let seats = begin(&server, false);
    let hand = server.get(&seats[1]).json()["log"]
        .as_str()
        .unwrap()
        .lines()
        .find_map(|line| line.strip_prefix("hand Bo: "))
        .unwrap()
        .to_owned();
    let id = seats[0].split(['/', '?']).nth(3).unwrap();
    let mut told = Vec::new();
    for (seat, line) in [
        (0, "end turn"),
        (1, "end turn"),
        (0, "undo"),
        (1, "accept"),
        (0, "buy Zzz"),
        (0, "Bo: ondeck Zzz"),
        (0, "end turn"),
    ] {
        let answer = play(&server, &seats[seat], line);
        told.extend((seat == 0).then(|| answer.text()));
        told.push(server.get(&seats[0]).is(200).text());
    }
    let file = format!(".rout-games/{id}.game");
    assert!(server.desk.read(&format!("served/{file}")).contains(&SEED.to_string()));
    for route in [
        "games",
        "logs",
        "cards/files",
        "log?file=F",
        "deck?file=F",
        "print?deck=F",
        "cards?set=F",
        "card/source?file=F",
    ] {
        told.push(server.get(&format!("/api/{}", route.replace('F', &file))).text());
    }
    for text in [format!("cards {file}\nplayer Ann\nplayer Bo"), format!("player Ann deck {file}\nplayer Bo")]
    {
        told.push(server.send("POST /api/log/judge", json!({"text": text})).text());
    }
    for route in ["preview", "import"] {
        told.push(server.ask(&format!("POST /api/cards/{route}?file={file}"), &[], b"").text());
    }
    let (seed, token) = (SEED.to_string(), seats[1].rsplit('=').next().unwrap());
    for secret in hand.split(", ").chain([&*seed, token]) {
        assert!(secret.len() > 2 && told.iter().all(|text| !text.contains(secret)), "{secret} is told");
    }
}

#[test]
fn experiments_answer_as_their_commands_do() {
    let server = Server::with_pool();
    let [iron, tide] = ["iron", "tide"].map(|name| server.desk.read(&format!("served/{name}.deck")));
    let asked =
        json!({"text": tide, "before": iron, "against": ["iron.deck"], "games": 16, "seed": 2, "job": "a"});
    let answer = server.send("POST /api/deck/compare", asked).is(200).json();
    let line = "deck compare served/iron.deck served/tide.deck --against served/iron.deck --games 16 --seed 2 --json";
    assert_eq!(
        answer["low"],
        server.desk.run_with_pool(&Vec::from_iter(line.split(' '))).exits(0).json()["low"]
    );
    assert_eq!(
        ["a", "b"].map(|job| server.get(&format!("/api/progress?job={job}")).json()["played"].clone()),
        [json!(16), Value::Null]
    );
    server.send("POST /api/cards/balance", json!({"games": 200_001})).refuses(422, "limit");
    server
        .send("POST /api/deck/improve", json!({"text": iron, "against": ["../x.deck"], "games": 40}))
        .is(422);
}
