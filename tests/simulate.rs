//! `rout deck simulate`

use serde_json::{Value, json};

use crate::harness::{Desk, Run, case, repository};

/// A desk with the frozen pool's two decks on it.
fn desk() -> Desk {
    let desk = Desk::new();
    for name in ["iron.deck", "tide.deck", "cards.toml"] {
        desk.write(name, std::fs::read(case(name)).unwrap());
    }
    desk
}

fn simulate(desk: &Desk, args: &str) -> Run {
    let args = format!("deck simulate --cards cards.toml {args}");
    desk.run(&args.split(' ').collect::<Vec<_>>())
}

fn figure(value: &Value) -> u64 {
    value.as_u64().unwrap()
}

#[test]
fn the_report_has_every_figure_and_says_what_it_describes() {
    simulate(&desk(), "iron.deck tide.deck --games 6 --seed 3")
        .exits(0)
        .says("6 games, seed 3 (cards: cards.toml)")
        .says("95% interval")
        .says("rounds on average")
        .says("first player")
        .says("Iron Post (start)")
        .says("No text was ignored")
        .says("describe bots, not people");
}

#[test]
fn threads_and_the_order_of_a_lists_lines_change_nothing() {
    let desk = desk();
    let one = simulate(&desk, "iron.deck tide.deck --games 8 --json --threads 1").exits(0).json();
    let list = desk.read("iron.deck");
    let lines = list.lines().rev().filter(|line| line.starts_with(|c: char| c.is_ascii_digit()));
    desk.write("iron.deck", lines.collect::<Vec<_>>().join("\n"));
    assert_eq!(simulate(&desk, "iron.deck tide.deck --games 8 --json --threads 4").json(), one);
    let ends = [&one["wins"][0], &one["wins"][1], &one["draws"], &one["unfinished"]];
    assert_eq!((figure(&one["games"]), ends.map(figure).iter().sum()), (8, 8));
}

#[test]
fn saved_games_are_judged_legal_with_the_same_winners_from_anywhere() {
    let house = "fire_range = 'space'\nguards_protect = true\ndestroyed = 'recycled'\nhand_size = 6";
    for (players, args) in [
        (2, "iron.deck tide.deck --games 8"),
        (2, "iron.deck iron.deck --games 4 --random 2 --rounds 40"),
        (3, "iron.deck tide.deck tide.deck --games 3 --house house.toml --rounds 40"),
        (6, "iron.deck tide.deck iron.deck tide.deck iron.deck tide.deck --games 2 --random 5,6 --rounds 30"),
    ] {
        let desk = desk();
        desk.write("house.toml", house);
        let report = simulate(&desk, &format!("{args} --json --save out/games")).exits(0).json();
        // The logs must not lean on the originals.
        for name in ["cards.toml", "iron.deck", "tide.deck", "house.toml"] {
            desk.write(name, "gone");
        }
        let judged = Desk::new().run(&["judge", desk.path("out/games").to_str().unwrap(), "--json"]).exits(0);
        let verdicts: Vec<Value> =
            judged.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert_eq!(verdicts.len() as u64, figure(&report["games"]));
        assert!(verdicts.iter().all(|verdict| verdict["verdict"] == "legal"));
        let wins = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
            .map(|name| verdicts.iter().filter(|verdict| verdict["winner"] == name).count());
        assert_eq!(json!(wins[..players]), report["wins"], "{args}");
    }
}

#[test]
fn keep_saves_only_the_first_games() {
    let desk = desk();
    simulate(&desk, "iron.deck tide.deck --games 4 --save out --keep 2")
        .exits(0)
        .warns("saved 2 logs in out");
    assert!(desk.path("out/game-0002.rout").exists() && !desk.path("out/game-0003.rout").exists());
}

#[test]
fn an_illegal_deck_is_not_played() {
    let desk = desk();
    desk.write("short.deck", "Iron Post\n3 Tank");
    simulate(&desk, "short.deck tide.deck").exits(1).says("must have exactly 30").warns("nothing was played");
    let refusal = simulate(&desk, "short.deck tide.deck --json").exits(1).json();
    assert_eq!(
        (&refusal["verdict"], &refusal["violations"][0]["file"]),
        (&json!("illegal"), &json!("short.deck"))
    );
}

#[test]
fn bad_usage_is_named() {
    let desk = desk();
    simulate(&desk, "iron.deck").exits(2).warns("name a deck twice");
    simulate(&desk, "one.deck two.deck").exits(2).warns("one.deck").warns("two.deck");
    simulate(&desk, "iron.deck tide.deck --games 0").exits(2).warns("from 1 to 10000000");
    simulate(&desk, "iron.deck tide.deck --random 3").exits(2).warns("there is no deck 3");
    simulate(&desk, "iron.deck tide.deck --save iron.deck").exits(2).warns("cannot make the folder");
}

#[test]
fn a_starter_deck_can_meet_a_deck_of_other_cards() {
    let desk = desk();
    desk.write("mine.deck", desk.read("tide.deck") + "\ncards cards.toml\n");
    let run = desk.run(&["deck", "simulate", "mine.deck", "starter:forge", "--games", "2", "--save", "out"]);
    run.exits(0).says("(cards: cards.toml, the starter set)");
    desk.run(&["judge", "out"]).exits(0);
}

#[test]
fn the_example_logs_get_the_verdicts_that_they_are_there_to_show() {
    let judge = |name: &str| Desk::new().run(&["judge", repository(name).to_str().unwrap(), "--json"]);
    assert!(judge("data/logs/full-game.rout").exits(0).json()["winner"].is_string());
    let ruling = judge("data/logs/disputed.rout").exits(1).json();
    assert_eq!(ruling["violations"][0]["rule"], "buy.grant");
    assert_eq!(ruling["violations"].as_array().unwrap().len(), 1);
}
