//! Deck lists, house rules and logs as people write them before they have read the manual.

use serde_json::Value;

use crate::harness::{Desk, case, repository};

fn file(name: &str) -> String {
    case(&format!("everyday/{name}"))
}

/// What `deck show` lists, with `?` after an unknown name, and its JSON.
fn shown(list: &str, options: &[&str]) -> (String, Value) {
    let shown =
        Desk::new().run(&[&["deck", "show", &file(list), "--json"], options].concat()).exits(0).json();
    let line = |line: &Value| {
        let mark = if line["card"].is_null() { "?" } else { "" };
        format!("{} {}{mark}", line["count"], line["name"].as_str().unwrap())
    };
    (Vec::from_iter(shown["deck"].as_array().unwrap().iter().map(line)).join(", "), shown)
}

#[test]
fn row_numbers_are_no_copies() {
    assert_eq!(shown("lists/row-numbers.csv", &[]).0, "1 Riveter, 1 Stoker, 1 Scout Car");
    Desk::new().run(&["deck", "show", &file("lists/row-numbers.csv")]).says("a row is one copy");
}

#[test]
fn a_slip_that_reads_as_a_comment_is_pointed_out() {
    let (list, cards) = (file("lists/slip-taken-for-comment.deck"), file("lists/cards.csv"));
    let run = Desk::new().run(&["deck", "show", &list, "--cards", &cards]).exits(0);
    run.says("did you mean `Tank #2`?").says("did you mean `Hit // Run`?");

    let desk = Desk::new();
    desk.write("x.rout", "player Ann\nplayer Bo\nposition Ann\nondeck Tank #2\nposition Bo\n");
    desk.run(&["judge", "x.rout", "--cards", &cards]).says("this is not Tank #2");
}

#[test]
fn a_sideboard_is_left_out() {
    for list in ["lists/sideboard-first.deck", "lists/sb-prefix.deck"] {
        let (cards, json) = shown(list, &[]);
        assert_eq!((&*cards, &json["name"]), ("4 Stoker", &Value::Null), "{list}");
    }
}

#[test]
fn a_list_in_a_letter_is_read() {
    let (cards, json) = shown("lists/email.txt", &["--cards", &case("text/c.csv")]);
    let units = "10 Berserker, 10 Battering Log, 10 Clansman";
    assert_eq!(cards, format!("{units}, 1 hall?, 4 Smithy, 5 Training Green, 5 Distillery"));
    assert!(json["notes"].to_string().contains("`berserkers` is read as Berserker"), "{json}");
    assert!(json["violations"].to_string().contains("did you mean `Chieftain's Hall`?"), "{json}");
}

#[test]
fn house_rules_may_hold_a_no_break_space() {
    let house = file("lists/no-break-space.toml");
    Desk::new().run(&["deck", "check", "starter:forge", "--house", &house]).exits(1).says("exactly 31");
}

#[test]
fn a_share_code_may_end_a_sentence() {
    let desk = Desk::new();
    let code = desk.run(&["deck", "export", "starter:gale", "--format", "code"]).exits(0).out;
    desk.run(&["deck", "check", &format!("{}.", code.trim())]).exits(0);
    desk.pipe(&format!("Try this one: {}. Ed", code.trim()), &["deck", "check", "-"]).exits(0);
}

#[test]
fn a_move_may_say_where_from_and_a_turn_its_number() {
    for log in ["logs/move-from.rout", "logs/turn-numbers.rout"] {
        Desk::new().run(&["judge", &file(log)]).exits(0);
    }
}

#[test]
fn a_jotted_game_is_refused_only_where_it_says_too_little_or_too_much() {
    let log = file("logs/jotted-game.txt");
    let run = Desk::new().run(&["judge", &log, "--cards", &case("text/c.csv")]).exits(2);
    let wanted = [
        "`player Sam start The Old Customs House`",
        "`Clansman hits Deckhand`",
        "`Deckhand hits back`",
        "`Clansman shoots Deckhand`",
        "`Watchman shoots Clansman`",
        "`build Tavern`",
    ];
    let errors = run.err.split("error: ").skip(1);
    let errors: Vec<_> = errors.map(|error| Vec::from_iter(error.split_whitespace()).join(" ")).collect();
    assert_eq!(errors.len(), wanted.len(), "{}", run.err);
    errors.iter().zip(wanted).for_each(|(error, advice)| assert!(error.contains(advice), "{error}"));
}

#[test]
fn a_stored_log_in_the_players_words_keeps_its_meaning() {
    let events = |name: &str| {
        let log = repository("tests/released/logs-2").join(name);
        let judged = Desk::new().run(&["judge", log.to_str().unwrap(), "--trace", "--json"]).exits(0).json();
        assert_eq!(judged["winner"], "Ann");
        Vec::from_iter(judged["trace"].as_array().unwrap().iter().map(|event| event["text"].clone()))
    };
    assert_eq!(events("words.rout"), events("notation.rout"));
}
