//! Single moves.

use super::*;
use crate::card::CardFiles;
use crate::report::Verdict;

const RAID: &str = "player Ann deck iron.deck
player Bo deck tide.deck
position Ann
  building Iron Post resources 3
  unit Rifleman at left banner Bo
  unit Scout at left banner Bo
position Bo
  building Tide Post
  unit Diver at 1
turn Ann from option";

fn people(seed: u64) -> Game {
    new_game(
        &[deck("iron.deck"), deck("tide.deck")],
        test_pool(),
        &[None, None],
        &Options { seed, ..Options::default() },
    )
}

fn raid(is_beside: bool) -> Game {
    from_log(RAID, test_pool(), &[None, None], &Options { is_beside, ..Options::default() }).unwrap()
}

#[track_caller]
fn play(game: &mut Game, moves: &[(usize, &str)]) {
    for &(seat, line) in moves {
        game.play(seat, line).unwrap_or_else(|faults| panic!("{line}: {faults}"));
    }
}

fn table(game: &Game) -> String {
    serde_json::to_string(&game.view(None).table).unwrap()
}

#[test]
fn steps_with_nothing_to_decide_pass_by_themselves() {
    let mut game = people(1);
    assert!(game.asked().unwrap().prompt.starts_with("Cycle up to 5"));
    play(&mut game, &[(0, "buy Barracks at right")]);
    assert_eq!(game.asked().unwrap().seat, 1);
    assert!(
        game.log(Some(1))
            .ends_with("turn Ann\n  buy Barracks at right paying 1 from Iron Post\n\nturn \"Bo Peep\"\n")
    );
}

#[test]
fn a_refused_move_changes_nothing_and_names_its_rule() {
    let mut game = people(1);
    for (seat, line, rule) in [
        (1, "pass", "turn.active"),
        (1, "done", "turn.active"),
        (1, "Ann: pass", "turn.active"),
        (1, "turn \"Bo Peep\"", "turn.active"),
        (0, "buy Rifleman", "buy.on-deck"),
        (0, "ondeck Diver", "hand.holds"),
        (0, "because Iron Post: Iron Post resources 6", "text.override"),
        (0, "cycle 1 draw Rifleman", "unreadable"),
        (0, "pass\nconcede", "unreadable"),
        (0, "expect resources 1", "unreadable"),
        (0, "player Cy", "unreadable"),
        (0, "# nothing", "unreadable"),
        (0, "undo", "unreadable"),
        (0, "accept", "unreadable"),
        (2, "pass", "unreadable"),
    ] {
        assert_eq!(refusal(&mut game, seat, line), rule, "{line}");
    }
}

#[test]
fn an_undo_needs_consent_once_a_card_has_been_drawn_or_another_has_moved() {
    let mut game = people(1);
    let start = game.whole_log();
    play(&mut game, &[(0, "buy Barracks at right"), (0, "undo")]);
    assert_eq!(game.whole_log(), start);

    play(&mut game, &[(0, "cycle 2"), (0, "undo")]);
    assert_eq!(game.asked().unwrap().seat, 1);
    assert_eq!(refusal(&mut game, 0, "accept"), "unreadable");
    play(&mut game, &[(1, "refuse")]);
    assert_ne!(game.whole_log(), start);
    play(&mut game, &[(0, "undo")]);
    let mut game = Game::load(game.save()).unwrap();
    play(&mut game, &[(1, "accept")]);
    assert_eq!(game.whole_log(), start);

    play(&mut game, &[(0, "pass"), (1, "done"), (0, "undo")]);
    assert!(game.asked().unwrap().prompt.contains("take a move back"));
}

#[test]
fn a_draw_needs_everyone_and_a_finished_game_stays_finished() {
    let mut game = people(1);
    play(&mut game, &[(1, "agree draw")]);
    assert!(!game.is_over());
    play(&mut game, &[(0, "agree draw")]);
    assert!(game.log(Some(1)).contains("hand Ann:") && game.log(Some(1)).contains("result draw"));
    assert_eq!(
        [refusal(&mut game, 0, "undo"), refusal(&mut game, 0, "concede")],
        ["unreadable", "turn.game-over"]
    );
}

#[test]
fn a_retreat_waits_for_the_shots_and_the_dying_still_fire() {
    let mut game = raid(false);
    play(
        &mut game,
        &[(0, "clash Bo with Rifleman on left with Scout on right"), (1, "fire Diver at Rifleman")],
    );
    assert_eq!(refusal(&mut game, 0, "retreat Scout to left"), "clash.order");
    play(&mut game, &[(0, "fire Rifleman at Tide Post"), (0, "retreat Scout to left")]);
    assert!(game.whole_log().contains("  retreat Scout to left\n\nturn Bo"), "{}", game.whole_log());
}

#[test]
fn a_player_may_concede_in_the_middle_of_a_clash() {
    let mut game = raid(false);
    play(&mut game, &[(0, "clash Bo with Rifleman on left"), (0, "concede")]);
    assert_eq!(judged(&game.log(None)).winner.as_deref(), Some("Bo"));
}

#[test]
fn beside_real_cards_an_illegal_move_can_stand_and_play_goes_on_from_it() {
    let mut game = raid(true);
    assert_eq!(refusal(&mut game, 1, "buy Rifleman"), "buy.on-deck");
    game.let_stand(1, "buy Rifleman").unwrap();
    assert!(table(&game).contains("Rifleman#2") && game.view(None).flags[0].contains("buy.on-deck"));
    game.let_stand(1, "sell Grenadier").unwrap();
    play(&mut game, &[(0, "turn Bo"), (0, "turn Ann"), (0, "sell Rifleman#2"), (0, "Bo: concede")]);
    assert_eq!(game.view(None).flags.len(), 2);
    assert!(game.is_over() && game.log(None).contains("result Ann"));
    assert_eq!(judged(&game.log(None)).verdict, Verdict::Illegal);
    play(&mut game, &[(0, "undo")]);
    assert!(!game.is_over());
}

#[test]
fn beside_real_cards_the_dead_stay_until_the_clash_is_ended() {
    let mut game = raid(true);
    play(&mut game, &[(0, "clash Bo with Rifleman on left"), (0, "Bo: fire Diver at Rifleman")]);
    assert!(
        table(&game).contains(r#""label":"Rifleman","owner":"Ann","damage":1,"speed":1,"energy":0"#),
        "{}",
        table(&game)
    );
    play(&mut game, &[(0, "fire Rifleman at Diver"), (0, "turn Bo")]);
    assert!(!table(&game).contains("Rifleman"));
}

#[test]
fn card_text_asks_its_player_and_beside_real_cards_offers_the_lines_that_settle_it() {
    let mut files = CardFiles::default();
    let text = "name,kind,faction,cost,damage,speed,energy,tier,text\nPost,building,A,0,0,0,5,0,\nGuard,unit,A,0,1,1,3,0,\n\
        Mortar,building,A,0,0,0,3,0,\"When this is bought, deal 1 damage to up to 2 enemy buildings.\"";
    files.add_stream("cards.csv", text.as_bytes());
    let cards = files.finish().unwrap();
    let deck = Deck::read(&Source::new("a.deck", "30 Guard\n8 Post\n7 Mortar"), &cards).unwrap();
    for is_beside in [false, true] {
        let mut options = Options { is_beside, ..Options::default() };
        options.house.faction_deck = 0;
        let players = ["Ann", "Bo"].map(|name| Player::new(name, &deck, &cards).starting_with("Post"));
        let mut game = Game::new(&players, &options).unwrap();
        play(&mut game, if is_beside { &[(0, "turn Ann")] } else { &[] });
        play(&mut game, &[(0, "buy Mortar at right")]);
        let answers = game.view(Some(0)).menu.answers;
        let hit = answers.iter().find(|answer| answer.label.contains("Bo's Post")).unwrap();
        if !is_beside {
            assert_eq!(game.asked().unwrap().prompt, "Mortar: choose up to 2 of these.");
            assert_eq!(
                [refusal(&mut game, 1, &hit.line), refusal(&mut game, 0, "pass")],
                ["text.trigger"; 2]
            );
        }
        play(&mut game, &[(0, &hit.line)]);
        assert!(
            game.log(Some(1)).contains("trigger Mortar on Bo's Post")
                && table(&game).contains(r#""energy":4"#)
        );
    }
}

#[test]
fn play_cannot_go_on_from_a_fault_or_be_dealt_without_decks() {
    let fault =
        |log: &str| from_log(log, test_pool(), &[None, None], &Options::default()).unwrap_err().to_string();
    assert!(fault(&format!("{RAID}\nbuy Rifleman")).contains("only from before a fault"));
    assert!(fault(&RAID.replace(" deck tide.deck", "")).contains("Bo has no deck"));
}
