mod building;
mod checking;
mod everyday;
mod exporting;
mod reading;
mod starter;
mod studying;

use super::Deck;
use crate::card::{Card, CardSet, Kind, Origin, test_case, test_pool};
use crate::house::House;
use crate::input::Source;

fn read_with(text: &str, cards: &CardSet) -> Deck {
    Deck::read(&Source::new("test.deck", text), cards).unwrap_or_else(|faults| panic!("{text}\n{faults}"))
}

fn read(text: &str) -> Deck {
    read_with(text, test_pool())
}

fn case(name: &str) -> String {
    Source::read(&test_case(name)).unwrap().text().to_owned()
}

fn house(rules: &str) -> House {
    House::read(&Source::new("house.toml", rules)).unwrap()
}

/// The deck in one line, sorted, with `?` after an unknown name.
fn told(deck: &Deck, cards: &CardSet) -> String {
    let mut listing = deck.listing(cards);
    listing.sort_by_key(|line| line.name);
    let line =
        |line: &super::Listed<'_>| format!("{} {}{}", line.count, line.name, line.card.map_or("?", |_| ""));
    listing.iter().map(line).collect::<Vec<_>>().join(" + ")
}

fn card(name: &str, kind: Kind, cost: u8, tier: &str, grants: &[&str]) -> Card {
    let grants = grants.iter().map(|grant| grant.parse().unwrap()).collect();
    Card {
        name: name.into(),
        kind,
        cost,
        faction: "Iron".into(),
        tier: tier.parse().ok(),
        grants,
        ..Card::default()
    }
}

fn set(cards: Vec<Card>) -> CardSet {
    CardSet::new(cards, Vec::new(), Origin::Files(vec!["test.toml".into()]))
}

/// The frozen pool, after some more units.
fn pool_with(names: &[impl AsRef<str>]) -> CardSet {
    let units = names.iter().map(|name| card(name.as_ref(), Kind::Unit, 1, "green 1", &[]));
    set(units.chain(test_pool().cards().iter().cloned()).collect())
}

/// Names that look like counts, comments, headings, markup or formulas.
const AWKWARD: [&str; 20] = [
    "Drone X2",
    "Eli 2.0",
    "Eli",
    "Guns",
    "2 Guns",
    "Battery",
    "Fire // Ice",
    "Unit #3",
    "#1 Fan",
    "Banner",
    "=SUM(A1)",
    "*Star*",
    "\"Ace\" Jones",
    "X-Wing",
    "Squad (3)",
    "Squad",
    "Name: Rank",
    "A|B; C",
    "419",
    "<b>_x_</b>",
];
