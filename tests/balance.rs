//! `deck compare`, `deck improve`, `catalog balance`, and a league's house rules.

use crate::harness::{Desk, case};

fn desk() -> Desk {
    let desk = Desk::new();
    for name in ["iron.deck", "tide.deck"] {
        desk.write(name, std::fs::read(case(name)).unwrap());
    }
    desk
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[test]
fn two_lists_are_compared_in_words_and_in_json() {
    let (desk, line) = (desk(), "deck compare iron.deck tide.deck --against iron.deck --games 16");
    desk.run_with_pool(&words(line)).exits(0).says("tide.deck").says("●").says("describe bots");
    let on =
        |threads| desk.run_with_pool(&words(&format!("{line} --json --threads {threads}"))).exits(0).json();
    let report = on(1);
    let [low, difference, high] = ["low", "difference", "high"].map(|key| report[key].as_f64().unwrap());
    assert!(low < difference && difference < high && report["games"] == 16 && report == on(3));
    desk.write("few.deck", "3 Tank");
    desk.run_with_pool(&words("deck compare iron.deck few.deck --against tide.deck"))
        .exits(1)
        .says("deck.unit-count");
    desk.run_with_pool(&words("deck compare iron.deck tide.deck --against tide.deck --games 1"))
        .exits(2)
        .warns("from 4");
}

#[test]
fn one_list_is_compared_across_revisions() {
    let (desk, cards) = (desk(), std::fs::read_to_string(case("cards.toml")).unwrap());
    for text in [cards.replace("damage = 1", "damage = 0").replace("damage = 3", "damage = 0"), cards] {
        desk.write("cards.toml", text);
        desk.run(&words("catalog import cards.toml")).exits(0);
    }
    let line = "deck compare iron.deck --from 1 --to 2 --against iron.deck --games 60 --json";
    assert_eq!(desk.run(&words(line)).exits(0).json()["finding"], "better");
}

#[test]
fn an_improved_list_keeps_the_house_rules_and_writes_over_no_input() {
    let desk = desk();
    desk.write("league.toml", "banned = ['Tank']\nlimits = { Scout = 1 }");
    desk.write("sparring.deck", desk.read("tide.deck"));
    let line = "deck improve iron.deck --against tide.deck --games 40 --house league.toml -o";
    desk.run_with_pool(&words(&format!("{line} tide.deck"))).exits(2);
    assert_eq!(desk.read("tide.deck"), desk.read("sparring.deck"));
    desk.run_with_pool(&words(&format!("{line} new.deck")))
        .exits(0)
        .says("first mended")
        .says("wrote new.deck");
    desk.run_with_pool(&words("deck check new.deck --house league.toml")).exits(0);
}

#[test]
fn a_balance_report_needs_only_one_factions_cards() {
    let line = "catalog balance --faction Iron --games 40";
    let run = Desk::new().run_with_pool(&words(line)).exits(0).says("Rifleman").says("first player");
    assert!(run.out.starts_with("warning: unread text on 1 of"), "{}", run.out);
    let report = Desk::new().run_with_pool(&words(&format!("{line} --json"))).exits(0).json();
    let cards = report["cards"].as_array().unwrap();
    assert!(cards.len() == 23 && cards.iter().all(|card| card["low"].as_f64() <= card["effect"].as_f64()));
    Desk::new().run_with_pool(&words("catalog balance --faction Irn")).exits(2).warns("Iron");
}

#[test]
fn bans_and_limits_bind_a_check_of_a_folder_a_fill_and_the_judge() {
    let desk = desk();
    desk.write("league.toml", "banned = ['tank']\nlimits = { Scout = 1 }");
    let run = |line: &str| desk.run_with_pool(&words(&format!("{line} --house league.toml")));
    desk.write("sent/iron.deck", desk.read("iron.deck"));
    desk.write("sent/late/tide.deck", desk.read("tide.deck"));
    desk.write("sent/README.md", "Send lists by Friday.");
    let checked = run("deck check sent");
    checked
        .exits(1)
        .says("deck.banned")
        .says("deck.copies")
        .says("tide.deck: legal")
        .warns("1 of 2 decks legal");
    desk.write("new.deck", "faction: Iron\n");
    run("deck fill new.deck").exits(0);
    run("deck check new.deck").exits(0);
    desk.write(
        "a.rout",
        "player Ann deck iron.deck start Iron Post\nplayer Bo deck tide.deck start Tide Post\nturn Ann\n",
    );
    run("judge a.rout").exits(1).says("deck.banned");
    desk.write("b.rout", "player Ann start Iron Post\nplayer Bo start Tide Post\nturn Ann\nondeck Tank\n");
    run("judge b.rout").exits(1).says("deck.banned");
}

#[test]
fn a_list_that_brings_its_own_cards_is_warned_of_or_held_to_a_locked_pool() {
    let (desk, cards) = (desk(), std::fs::read_to_string(case("cards.toml")).unwrap());
    desk.write("pool.toml", &cards);
    desk.write("own.toml", cards.replace("Rifleman", "Titan"));
    desk.write(
        "sent.deck",
        format!("cards: own.toml\n{}", desk.read("iron.deck").replace("Rifleman", "Titan")),
    );
    let run = desk.run(&words("deck check sent.deck")).exits(0);
    assert!((run.out + &run.err).contains("chooses its own cards"));
    desk.write("league.toml", "cards = 'pool.toml'");
    desk.run(&words("deck check sent.deck --house league.toml")).exits(1).says("Titan");
}

#[test]
fn the_league_rules_are_built_in_and_written_by_init() {
    let desk = Desk::new();
    desk.run(&words("init set")).exits(0);
    desk.write("golems.deck", "30 Glass Golem");
    for rules in ["starter:league", "set/league.toml"] {
        desk.run(&["deck", "check", "golems.deck", "--house", rules]).exits(1).says("deck.copies");
    }
}
