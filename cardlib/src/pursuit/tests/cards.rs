//! Every face card in both roles, every card's points, and the ways off the table.

use super::{all_as_marked, judge, rules_as_marked};
use crate::pursuit::playing_card::Card;

const SUITS: [&str; 4] = ["clubs", "diamonds", "hearts", "spades"];
const STATES: [&str; 4] = ["full", "demoralized", "broken", "static"];

/// Routing `R` has a unit of each suit and state, and pursuing `P` one of each suit. `army` plays `card`.
fn playing(army: &str, card: &str) -> String {
    let hand =
        |of| if of == army { format!("hand {}", card.split(' ').next().unwrap()) } else { String::new() };
    let draw = if card == "2C" { "3C" } else { "2C" };
    let (mut routing, mut pursuing, mut first, mut second) = <(String, String, String, String)>::default();
    for suit in SUITS {
        for state in STATES {
            routing += &format!("unit {suit}-{state} troop {suit} {state} points 1;");
            first += &format!("check {suit}-{state} {draw};");
        }
        pursuing += &format!("unit {suit}-pursuer troop {suit} full points 1;");
        second += &format!("check {suit}-pursuer {draw};");
    }
    format!(
        "army R morale 0 broken {}; {routing} army P morale 0 {}; {pursuing} {first} {second} play {army} {card}",
        hand("R"),
        hand("P")
    )
}

/// The card itself, and each joker in its place.
fn ways_to_play(face: &str, suit: &str) -> [String; 3] {
    let card = format!("{}{}", &face[..1], &suit[..1]);
    [card, format!("joker as {face} of {suit}"), format!("high-joker as {face} of {suit}")]
}

#[test]
fn jacks_and_queens_of_each_suit_on_each_unit() {
    for (suit, face) in SUITS.into_iter().flat_map(|suit| [(suit, "jack"), (suit, "queen")]) {
        for card in ways_to_play(face, suit) {
            let (routing, pursuing) = (playing("R", &card), playing("P", &card));
            for (of, state) in SUITS.into_iter().flat_map(|of| STATES.map(|state| (of, state))) {
                let unit = format!("{of}-{state}");
                let ends = |legal, pile| {
                    if legal { format!("; expect {unit} {pile}") } else { " #! card.target".into() }
                };
                let removable = of == suit && (face == "queen" || matches!(state, "full" | "demoralized"));
                rules_as_marked(&format!("{routing}; remove {unit}{}", ends(removable, "veteran")));
                let (verb, pile) =
                    if face == "jack" { ("eliminate", "slaughtered") } else { ("capture", "captured") };
                rules_as_marked(&format!(
                    "{pursuing}; {verb} {unit} by spades-pursuer{}",
                    ends(of == suit, pile)
                ));
            }
        }
    }
}

#[test]
fn a_captor_is_of_the_suit_or_higher_but_any_unit_serves_a_jack() {
    for (rank, suit) in SUITS.into_iter().enumerate() {
        for (captor_rank, captor) in SUITS.into_iter().enumerate() {
            let mark = if captor_rank < rank { "#! card.target" } else { "" };
            let [queen, jack] = ["Q", "J"].map(|face| playing("P", &format!("{face}{}", &suit[..1])));
            rules_as_marked(&format!("{queen}; capture {suit}-full by {captor}-pursuer {mark}"));
            rules_as_marked(&format!("{jack}; eliminate {suit}-full by {captor}-pursuer"));
        }
    }
}

#[test]
fn kings_of_each_suit() {
    for suit in SUITS {
        let king = format!("K{}", &suit[..1]);
        let swept = |army| rules_as_marked(&format!("{}; sweep", playing(army, &king))).snapshot(None).armies;
        let mut units = STATES.map(|state| format!("{suit}-{state}")).to_vec();
        assert_eq!(swept("R")[0].piles.veteran, units);

        units.extend(SUITS.into_iter().filter(|&other| other != suit).map(|other| format!("{other}-static")));
        let mut piles = swept("P").remove(1).piles;
        units.sort();
        piles.slaughtered.sort();
        assert_eq!((piles.slaughtered, piles.field.len()), (units, 4));
    }
}

#[test]
fn a_card_has_only_the_power_of_its_role() {
    let powers = [
        "remove clubs-full",
        "eliminate clubs-full by spades-pursuer",
        "capture clubs-full by spades-pursuer",
        "sweep",
    ];
    let cards =
        [("R", "JC", 0), ("R", "QC", 0), ("R", "KC", 3), ("P", "JC", 1), ("P", "QC", 2), ("P", "KC", 3)];
    for (army, card, own) in cards.into_iter().chain([("R", "AC", 9), ("P", "10C", 9), ("P", "joker", 9)]) {
        for (index, power) in powers.into_iter().enumerate() {
            let mark = if index == own { "" } else { "#! card.power" };
            rules_as_marked(&format!("{}; {power} {mark}", playing(army, card)));
        }
    }
}

#[test]
fn every_card_spends_its_points_and_no_more() {
    let points = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 15].repeat(4).into_iter().chain([16, 17]);
    for (card, points) in Card::pack().zip(points) {
        let log = playing("R", &card.to_string());
        rules_as_marked(&format!(
            "{log}; move hearts-full spend {points}; move hearts-full spend 1 #! card.points"
        ));
    }
}

#[test]
fn the_pile_that_an_exit_leads_to() {
    for (unit, home, flank) in [
        ("spades-full", "veteran", "veteran"),
        ("hearts-full", "veteran", "veteran"),
        ("diamonds-full", "defeated", "defeated"),
        ("spades-demoralized", "defeated", "defeated"),
        ("spades-broken", "defeated", "slaughtered"),
        ("clubs-static", "defeated", "slaughtered"),
    ] {
        for (way, pile) in [("home", home), ("flank", flank)] {
            rules_as_marked(&format!(
                "{}; exit {unit} {way} spend 1; expect {unit} {pile}",
                playing("R", "9C")
            ));
        }
    }
    all_as_marked(&[
        "CHECKED; flee Jagers; play Blue 5C; exit Jagers home spend 1; expect Jagers defeated",
        "CHECKED; retreat Jagers; play Blue 5C; move Jagers spend 1; exit Jagers home spend 1; expect Jagers veteran",
        "CHECKED; flee Hussars; play Gray 6S; screen Hussars against Levy; move Levy spend 1; play Blue 5C;
            exit Hussars flank spend 1; expect Hussars veteran",
        "CHECKED; flee Hussars; play Gray 6S; screen Hussars against Levy; move Levy spend 1;
            attack Hussars by Levy spend 1 reduced; play Blue 5C; exit Hussars home spend 1; expect Hussars defeated",
    ]);
}

#[test]
fn with_both_armies_broken_nobody_pursues() {
    let start = "army A morale 5 broken hand JC; unit U troop hearts full points 2 at 1 1; unit V troop clubs static points 3;
        army B morale 7 broken hand KH; unit W troop hearts full points 4 at 1 3; check W 2C; check U 2C; check V 2D; stand U";
    for end in [
        "play B KH; attack U by W spend 1 #! card.routing",
        "play A JC; eliminate W by U #! card.power",
        "play B KH; move W to 1 1 spend 1",
        "play A JC; play B KH; sweep; expect U field; expect W veteran; expect B scores 25; play A JC #! pursuit.over",
    ] {
        rules_as_marked(&format!("{start}; {end}"));
    }
    assert_eq!(judge(start).snapshot(None).armies[1].piles.slaughtered, ["V"]);
}
