//! Nothing outside the served folder is read or written, and nothing inside it is lost.

use serde_json::json;

use super::{Server, case_text};
use crate::harness::Desk;

const SECRET: &str = "Zanzibar";
const CARDS: &str =
    "card = [{ name = 'Post', kind = 'building', faction = 'F', energy = 8, tier = '0', art = 'ART' }]";

/// A server with no `--cards`, so that a `cards` line counts, and with files beside its folder.
fn beside_secrets() -> Server {
    let desk = Desk::new();
    desk.write("private/a.deck", format!("1 {SECRET}"));
    desk.write("private/a.rout", SECRET);
    desk.write(
        "private/a.toml",
        format!("card = [{{ name = '{SECRET}', kind = 'banner', faction = '{SECRET}' }}]"),
    );
    desk.write(
        &format!("private/{SECRET}.svg"),
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'><circle r='1'/></svg>",
    );
    desk.write("served/sets/cards.toml", case_text("cards.toml"));
    Server::start(desk, &[])
}

/// Checks every route that takes a path, with `start` before the names `a.deck`, `a.rout` and `a.toml`.
#[track_caller]
fn nothing_is_reached(server: &Server, start: &str) {
    let (deck, outside) = (format!("{start}a.deck"), "outside the served folder");
    let (asked, pinned) =
        (start.replace('\\', "%5C").replace(' ', "%20"), format!("cards {start}a.toml\n1 Tank"));
    for path in [
        "deck?file=@a.deck",
        "log?file=@a.rout",
        "print.pdf?deck=@a.deck",
        "cards?set=cards+@a.toml",
        "card.png?name=a&set=cards+@a.toml",
    ] {
        server.get(&format!("/api/{}", path.replace('@', &asked))).refuses(422, outside);
    }
    let base = format!("1 {SECRET}");
    server
        .send(&format!("PUT /api/deck?file={asked}a.deck"), json!({"text": "1 Tank", "base": base}))
        .refuses(422, outside);
    server
        .send(&format!("PUT /api/deck?file={asked}new.deck"), json!({"text": "1 Tank"}))
        .refuses(422, outside);
    server.send("POST /api/decks", json!({"name": "new", "beside": deck})).refuses(422, outside);
    server
        .send("POST /api/deck/simulate", json!({"text": "", "against": deck, "games": 1}))
        .refuses(422, outside);
    server.send("POST /api/deck/check", json!({"text": pinned})).refuses(422, outside);
    // What is left of `start` in a file that is itself there.
    let own = start.rsplit(['/', '\\']).next().unwrap();
    server
        .send("POST /api/deck/check", json!({"text": format!("cards {own}a.toml"), "file": deck}))
        .refuses(422, outside);
    server.ask("POST /api/deck/import", &[], pinned.as_bytes()).refuses(422, outside);
    server.desk.write("served/pinned.deck", pinned);
    let logs = [
        json!({"text": format!("cards \"{start}a.toml\"\nplayer Ann")}),
        json!({"text": format!("player Ann deck \"{deck}\"")}),
        json!({"text": "player Ann deck pinned.deck"}),
        json!({"text": format!("player Ann deck {own}a.deck"), "file": format!("{start}a.rout")}),
    ];
    for log in logs {
        let answer = server.send("POST /api/log/judge", log).text();
        assert!(answer.contains(outside) && !answer.contains(SECRET), "{answer}");
    }
    assert_eq!(server.desk.read("private/a.deck"), base);
    assert!(!server.desk.path("private/new.deck").exists());
}

#[test]
fn no_path_leads_out() {
    let server = beside_secrets();
    let absolute = format!("{}/", server.desk.path("private").display());
    for start in ["../private/", "sets/../../private/", "..\\private\\", "../missing/", &absolute] {
        nothing_is_reached(&server, start);
    }
    for path in ["/web/../../private/a.deck", "/web/%2e%2e/standard.toml", "/iron.deck", "/standard.toml"] {
        server.get(path).is(404);
    }
}

#[cfg(unix)]
#[test]
fn no_link_leads_out() {
    let server = beside_secrets();
    let link = |to: &str, from: &str| std::os::unix::fs::symlink(to, server.desk.path(from)).unwrap();
    link("../private", "served/door");
    nothing_is_reached(&server, "door/");
    // The link `new.deck` leads to nothing yet, and writing through it would make the file.
    for name in ["a.deck", "a.rout", "a.toml", "new.deck"] {
        link(&format!("../private/{name}"), &format!("served/to-{name}"));
    }
    nothing_is_reached(&server, "to-");
    assert!(
        !server.get("/api/decks").text().contains("a.deck")
            && !server.get("/api/logs").text().contains("a.rout")
    );

    link("../../private", "served/sets/more");
    server.get("/api/cards?set=cards+sets").refuses(422, "outside the folder");
    link("iron.deck", "served/same.deck");
    assert_eq!(server.get("/api/deck?file=same.deck").is(200).json()["text"], case_text("iron.deck"));
}

#[test]
fn no_card_file_names_a_picture_outside() {
    let server = beside_secrets();
    let absolute = server.desk.path("private/Zanzibar.svg").display().to_string();
    for (number, art) in
        ["../private/Zanzibar.svg", "../private/Zanzibat.svg", &absolute].into_iter().enumerate()
    {
        server.desk.write(&format!("served/{number}.toml"), CARDS.replace("ART", art));
        let answer = server.get(&format!("/api/card.png?name=Post&set=cards+{number}.toml"));
        assert!(!answer.text().contains("did you mean"));
        answer.refuses(422, "outside the folder");
    }
    server.desk.write("served/art.svg", server.desk.read("private/Zanzibar.svg"));
    server.desk.write("served/sets/own.toml", CARDS.replace("ART", "../art.svg"));
    server.get("/api/card.png?name=Post&width=20&set=cards+sets/own.toml").is(200);
}

#[test]
fn a_log_reaches_decks_and_cards_inside() {
    let server = beside_secrets();
    server.desk.write("served/decks/a.deck", format!("cards ../sets\n{}", case_text("iron.deck")));
    let text = "player Ann deck ../decks/a.deck start Iron Post\nplayer Bo deck ..\\tide.deck start Tide Post\nturn Ann";
    let ruling = server.send("POST /api/log/judge", json!({"text": text, "file": "logs/a.rout"})).json();
    assert_eq!([&ruling["verdict"], &ruling["set"]["name"]], ["legal", "cards ./sets"], "{ruling}");
    assert_eq!(server.get("/api/card?name=tank&set=cards+./sets").is(200).json()["name"], "Tank");
}

#[test]
fn only_decks_are_written_and_hidden_files_are_not_read() {
    let server = Server::with_pool();
    server.desk.write("served/.hidden/a.deck", SECRET);
    server.desk.write("served/key.pem", SECRET);
    server.get("/api/deck?file=.hidden/a.deck").refuses(422, "hidden");
    server.send("PUT /api/deck?file=run.sh", json!({"text": "true"})).refuses(422, "must end in .deck");
    server.send("PUT /api/deck?file=starter:forge", json!({"text": ""})).refuses(422, "built-in");
    for path in ["key.pem", "-"] {
        assert!(server.judge(&format!("player Ann deck {path}")).to_string().contains("must end in"));
    }
    assert_eq!(
        server.send("POST /api/decks", json!({"name": "../../Iron"})).is(201).json()["file"],
        "iron-2.deck"
    );
    assert_eq!(server.desk.read("served/iron.deck"), case_text("iron.deck"));
}

#[test]
fn a_save_never_overwrites_a_change_made_elsewhere() {
    let server = Server::with_pool();
    let save = |base: Option<&str>, text| {
        server.send("PUT /api/deck?file=a.deck", json!({"base": base, "text": text}))
    };
    save(None, "1 Tank\n").is(200);
    save(Some("1 Tank\n"), "2 Tank\n").is(200);
    // The same save again, as after a lost answer.
    save(Some("1 Tank\n"), "2 Tank\n").is(200);
    server.desk.write("served/a.deck", "3 Tank\r\n");
    for base in [Some("2 Tank\n"), None] {
        assert_eq!(save(base, "4 Tank\n").is(409).json()["text"], "3 Tank\n");
    }
    assert_eq!(server.desk.read("served/a.deck"), "3 Tank\r\n");
    save(Some("3 Tank\n"), "4 Tank\n").is(200);
    assert_eq!(server.desk.read("served/a.deck"), "4 Tank\r\n");
    std::fs::remove_file(server.desk.path("served/a.deck")).unwrap();
    save(Some("4 Tank\n"), "5 Tank\n").refuses(409, "removed elsewhere");
}

#[test]
fn of_saves_that_race_one_wins() {
    let server = Server::with_pool();
    server.desk.write("served/a.deck", "");
    let save = |count: u32| {
        server.send("PUT /api/deck?file=a.deck", json!({"base": "", "text": format!("{count} Tank")}))
    };
    let won: Vec<_> = std::thread::scope(|scope| {
        let racers: Vec<_> = (1..9).map(|count| (count, scope.spawn(move || save(count).status))).collect();
        racers
            .into_iter()
            .filter_map(|(count, racer)| (racer.join().unwrap() == 200).then_some(count))
            .collect()
    });
    assert_eq!(
        won.iter().map(|count| format!("{count} Tank")).collect::<Vec<_>>(),
        [server.desk.read("served/a.deck")]
    );
}

#[cfg(unix)]
#[test]
fn a_link_named_as_a_deck_does_not_reach_a_file_of_another_kind() {
    let server = beside_secrets();
    server.desk.write("served/.hidden/a.deck", SECRET);
    let link = |to: &str, from: &str| std::os::unix::fs::symlink(to, server.desk.path(from)).unwrap();
    link("sets/cards.toml", "served/x.deck");
    link("sets/cards.toml", "served/x.rout");
    link(".hidden/a.deck", "served/y.deck");
    for path in ["deck?file=x.deck", "log?file=x.rout", "print?deck=x.deck"] {
        server.get(&format!("/api/{path}")).refuses(422, "is a link to a file that does not end in");
    }
    server.get("/api/deck?file=y.deck").refuses(422, "hidden");
    let save = json!({"text": "1 Tank", "base": case_text("cards.toml")});
    server.send("PUT /api/deck?file=x.deck", save).refuses(422, "is a link");
    assert_eq!(server.desk.read("served/sets/cards.toml"), case_text("cards.toml"));
    assert!(!server.get("/api/decks").text().contains("x.deck"));
}

#[test]
fn the_server_and_the_commands_lose_no_edit_of_each_others() {
    let server = Server::with_pool();
    server.desk.write("served/a.deck", "1 Gull\n");
    let save = |number: usize| loop {
        let base = server.get("/api/deck?file=a.deck").json()["text"].take();
        let text = format!("{}# note {number}\n", base.as_str().unwrap());
        if server.send("PUT /api/deck?file=a.deck", json!({"base": base, "text": text})).status == 200 {
            break;
        }
    };
    let saves = std::thread::scope(|scope| {
        let add = || drop(server.desk.run_with_pool(&["deck", "add", "served/a.deck", "Gull"]).exits(0));
        let commands: Vec<_> = (0..12).map(|_| scope.spawn(add)).collect();
        (0..200).take_while(|_| !commands.iter().all(|command| command.is_finished())).map(save).count()
    });
    let text = server.desk.read("served/a.deck");
    assert!(text.starts_with("13 Gull\n") && text.matches("# note").count() == saves, "{text}");
    assert!(!server.desk.path("served/.rout.lock").exists());
}
