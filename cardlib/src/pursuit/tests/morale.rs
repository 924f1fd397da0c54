//! The whole morale table, against one written out in full.

use super::{judge, rules_as_marked};
use crate::pursuit::playing_card::Card;
use crate::pursuit::{Pile, State};

/// A unit, then what it becomes on a club, diamond, heart, spade and joker: Full, Demoralized, Broken,
/// Static or eliminated (X). `>` is a second draw. Then the same for guards.
const BROKEN_ARMY: [(&str, &str, &str); 16] = [
    ("clubs full", "FDDDD", "FDDDD"),
    ("diamonds full", "FFDDD", "FFDDD"),
    ("hearts full", "FFFDD", "FFFDD"),
    ("spades full", "FFF>B FFFDB", "FFF>B FFFDB"),
    ("clubs demoralized", "DBBBB", "DBBBB"),
    ("diamonds demoralized", "DDBBB", "DDBBB"),
    ("hearts demoralized", "DDDBB", "DDDBB"),
    ("spades demoralized", "DDD>B DDDBB", "DDD>B DDDBB"),
    ("clubs broken", "BXXXX", "BXXXX"),
    ("diamonds broken", "BXXXX", "BXXXX"),
    ("hearts broken", "BXXXX", "BXXXX"),
    ("spades broken", "BXXXX", "BXXXX"),
    ("clubs static", "SXXXX", "SXXXX"),
    ("diamonds static", "SXXXX", "SXXXX"),
    ("hearts static", "SXXXX", "SXXXX"),
    ("spades static", "SXXXX", "SXXXX"),
];

const UNBROKEN_ARMY: [(&str, &str, &str); 16] = [
    ("clubs full", "FDDDD", "FFFFF"),
    ("diamonds full", "FFDDD", "FFFFF"),
    ("hearts full", "FFFDD", "FFFFF"),
    ("spades full", "FFF>D FFFDD", "FFFFF"),
    ("clubs demoralized", "DDDDD", "FDDDD"),
    ("diamonds demoralized", "DDDDD", "FFDDD"),
    ("hearts demoralized", "FFFDD", "FFFDD"),
    ("spades demoralized", "DDD>D DDDDD", "FFF>D FFFDD"),
    ("clubs broken", "BBBBB", "BBBBB"),
    ("diamonds broken", "BBBBB", "BBBBB"),
    ("hearts broken", "BBBBB", "BBBBB"),
    ("spades broken", "BBBBB", "BBBBB"),
    ("clubs static", "SSSSS", "SSSSS"),
    ("diamonds static", "SSSSS", "SSSSS"),
    ("hearts static", "SSSSS", "SSSSS"),
    ("spades static", "SSSSS", "SSSSS"),
];

fn entry(row: &str, card: Card) -> u8 {
    row.as_bytes()[card.suit().map_or(4, |suit| suit as usize)]
}

fn outcome(log: &str) -> u8 {
    let end = rules_as_marked(log).snapshot(None);
    match (end.armies[1].units[0].pile, end.armies[1].units[0].state) {
        (Pile::Slaughtered, _) => b'X',
        (_, State::Full) => b'F',
        (_, State::Demoralized) => b'D',
        (_, State::Broken) => b'B',
        (_, State::Static) => b'S',
    }
}

#[test]
fn every_suit_state_and_card_in_both_kinds_of_army() {
    assert_eq!(Card::pack().count(), 54);
    for (army, table) in [("broken", BROKEN_ARMY), ("", UNBROKEN_ARMY)] {
        for (unit, plain, guards) in table {
            for (rank, row) in [("", plain), ("guards", guards)] {
                let header = format!(
                    "army A morale 1 broken; army B morale 1 {army}; unit U battalion {unit} {rank} points 1"
                );
                for card in Card::pack() {
                    let check = format!("{header}; check U {card}");
                    if entry(row, card) != b'>' {
                        assert_eq!(outcome(&check), entry(row, card), "{check}");
                        rules_as_marked(&format!("{check} 2C #! check.draw"));
                        continue;
                    }
                    rules_as_marked(&format!("{check} #! check.draw"));
                    for second in Card::pack() {
                        assert_eq!(
                            outcome(&format!("{check} {second}")),
                            entry(&row[6..], second),
                            "{check} {second}"
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn only_a_spade_or_joker_promotes() {
    let header = "army A morale 1 broken; army B morale 1; unit G troop hearts full guards points 1; unit U troop clubs broken points 1";
    let promotes = |card: &Card| {
        judge(&format!("{header}; check G {card}; promote U")).judgement().violations.is_empty()
    };
    let cards: Vec<_> = Card::pack().filter(promotes).map(|card| card.to_string()).collect();
    assert_eq!(cards.join(" "), "2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS AS joker high-joker");
}
