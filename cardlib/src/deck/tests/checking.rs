use super::*;
use crate::deck::Check;
use crate::report::{Basis, Diagnostic};

/// The Iron deck with one change.
fn iron(old: &str, new: &str, rules: &str) -> Check {
    let text = case("iron.deck");
    assert!(text.contains(old));
    read(&text.replace(old, new)).check(test_pool(), &house(rules))
}

fn ids(found: &[Diagnostic]) -> Vec<&str> {
    found.iter().map(|found| found.rule().unwrap().id).collect()
}

#[test]
fn a_figure_set_by_the_house_says_so() {
    let check = iron("5 Rifleman", "3 Rifleman\n2 Rifleman", "unit_deck = 40\nmax_copies = 4");
    assert_eq!(ids(&check.violations), ["deck.unit-count", "deck.copies"]);
    assert!(check.violations.iter().all(|found| found.basis() == Some(Basis::House)));
    assert_eq!(
        check.violations[1].message(),
        "the deck has 5 copies of Rifleman, and may have 4 (house rule max_copies)"
    );
    assert_eq!(check.violations[1].place().line(), Some(3));
    assert_eq!(iron("5 Rifleman", "4 Rifleman", "hand_size = 6").violations[0].basis(), Some(Basis::Printed));
}

#[test]
fn one_slip_is_one_violation() {
    assert_eq!(ids(&iron("Iron Post", "Iron Psot", "").violations), ["deck.unknown-card"]);
    let text = case("decks/no-headings.deck").replace("Gull", "Gul");
    assert_eq!(ids(&read(&text).check(test_pool(), &House::default()).violations), ["deck.unknown-card"]);
    assert_eq!(
        ids(&iron("5 Rifleman", "4 Rifelman", "").violations),
        ["deck.unknown-card", "deck.unit-count"]
    );
}

#[test]
fn mends_name_cards() {
    let locked = iron("2 Citadel", "2 Mine", "");
    assert_eq!(locked.warnings[0].hints(), ["add Citadel, which grants magenta 1"]);
    let far = read("1 Iron Post\n1 Oracle").check(test_pool(), &House::default());
    assert_eq!(far.warnings[0].hints(), ["add Barracks and Citadel"]);
    assert_eq!(iron("1 Iron Post", "1 Mine", "").violations[0].hints(), ["add Iron Post"]);
    let twice = iron("Banner B", "Banner A", "");
    assert_eq!((ids(&twice.warnings), twice.violations.len()), (vec!["deck.banners"], 0));
    assert_eq!(twice.warnings[0].hints(), ["replace one with Iron Banner B"]);
}

#[test]
fn a_unit_needs_a_building_of_its_colour() {
    // The Engineer grants yellow 1, but only the Factory receives a Tank.
    let check = iron("2 Factory", "2 Mine", "");
    assert_eq!(check.warnings.len(), 1);
    assert!(check.warnings[0].message().ends_with("receives a yellow unit"));
    assert_eq!(check.warnings[0].hints(), ["add Factory"]);
}

#[test]
fn a_higher_grant_covers_a_lower_tier_only_by_house_rule() {
    let cards = set(vec![
        card("Post", Kind::Building, 0, "0", &["green 2"]),
        card("Loop", Kind::Building, 1, "cyan 1", &["cyan 1"]),
        card("Guard", Kind::Unit, 1, "green 1", &[]),
        card("Mule", Kind::Unit, 1, "0", &[]),
    ]);
    let warnings =
        |rules| read_with("Post\nLoop\nGuard\nMule", &cards).check(&cards, &house(rules)).warnings.len();
    assert_eq!((warnings(""), warnings("grants_cover_lower = true")), (2, 1));
}

#[test]
fn a_deck_may_be_checked_with_other_cards_than_it_was_read_with() {
    let deck = read(&case("iron.deck"));
    assert!(deck.check(&pool_with(&["Newcomer"]), &House::default()).violations.is_empty());
    assert_eq!(ids(&deck.check(&set(Vec::new()), &House::default()).violations), ["deck.unknown-card"; 27]);
}
