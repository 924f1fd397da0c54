use super::*;
use crate::card::CardFiles;

/// A sound faction, in rows 2 to 4.
const SOUND: &str = "\
name|kind|faction|energy|tier|grants|text|emblem
Post|building|Iron|5|0|G1||
Guard|unit|Iron|2|G1||Unique.|
Wolf|banner|Iron|||||wolf
";

fn review(rows: &str) -> [Vec<String>; 2] {
    let mut files = CardFiles::default();
    files.add_stream("a.csv", format!("{SOUND}{rows}").as_bytes());
    let review = Review::of(&files.finish().unwrap(), &House::default());
    let shown =
        |found: Diagnostic| format!("{}: {} [{}]", found.place(), found.message(), found.hints().concat());
    [review.faults, review.warnings].map(|found| found.into_iter().map(shown).collect())
}

#[track_caller]
fn assert_holds(found: &[String], expected: &[&str]) {
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    found.iter().zip(expected).for_each(|(found, expected)| assert!(found.contains(expected), "{found}"));
}

#[test]
fn a_sound_set_has_no_findings() {
    assert_eq!(review(""), [[""; 0]; 2]);
}

#[test]
fn cards_that_can_never_be_bought_are_faults() {
    let rows = "Ace|unit|Iron|1|C1\nKite|unit|Iron|1|C1\nLab|building|Iron|1|M1|M1\nSpy|unit|Iron|1|G1|Y1\nTank|unit|Iron|1|Y1\n";
    let expected = [
        "a.csv:5: Ace and Kite can never be bought: nothing in Iron grants cyan 1",
        "a.csv:7: Lab can never be bought: magenta 1 is granted only by Lab",
        "a.csv:9: Tank can never be bought: Iron can buy no building for yellow units",
    ];
    assert_holds(&review(rows)[0], &expected);
}

#[test]
fn a_faction_without_a_deck_may_be_a_slip() {
    let [faults, _] = review("Scout|unit|Irno|1|G2\n");
    assert_holds(
        &faults,
        &["Irno has no starting building [did you mean `Iron`?", "nothing in Irno grants green 2"],
    );
}

#[test]
fn hundreds_of_like_warnings_are_one() {
    let rows: String = (0..300).map(|number| format!("Ghost {number}|unit|Iron|0|G1\n")).collect();
    assert_holds(
        &review(&rows)[1],
        &["a.csv:5: Ghost 0 has no energy, so it cannot stay in play (the first of 300"],
    );
}

#[test]
fn a_faction_without_banners_is_told_how_to_make_them() {
    let [faults, _] = review("Den|building|Moss|5|0|G1\nCub|unit|Moss|1|G1\n");
    assert_holds(&faults, &["Moss can supply 0 banners, and the deck needs 6 [`rout catalog banners"]);
}

#[test]
fn doubtful_cards_are_warnings() {
    let rows = "Mine|building|Iron|0|G1|C2|Produces 2 extra resorces. Sing.\nBear|banner|Tide|||||bear\n";
    let expected = [
        "no card of Iron needs cyan 2, the grant of Mine",
        "Tide and Iron differ in their emblems: bear and wolf",
        "did you mean `Produces 2 extra resources.`?",
        "a.csv:5: the judge cannot run a sentence of Mine: “Sing” [if `Sing` is a keyword, say what it means",
        "Mine has no energy",
    ];
    assert_holds(&review(rows)[1], &expected);
}
