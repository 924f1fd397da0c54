use super::*;
use crate::catalog::Query;
use crate::chance::Chance;
use crate::deck::{Bar, Stats};

fn stats(text: &str, cards: &CardSet, rules: &str) -> Stats {
    read_with(text, cards).stats(cards, &house(rules)).unwrap()
}

/// Plays the draws out, with recycled cards going to the bottom. True if enough hits are seen.
fn sees(hits: u32, size: u32, hand_size: usize, replaced: &[usize], recycled: bool, at_least: u32) -> bool {
    let mut deck: std::collections::VecDeque<_> = (0..size).collect();
    let mut hand: Vec<_> = deck.drain(..hand_size).collect();
    let mut seen = hand.iter().fold(0, |seen, card| seen | 1 << card);
    for &count in replaced {
        let gone: Vec<_> = hand.drain(..count.min(hand.len())).collect();
        deck.extend(gone.into_iter().filter(|_| recycled));
        hand.extend(deck.drain(..(hand_size - hand.len()).min(deck.len())));
        seen = hand.iter().fold(seen, |seen, card| seen | 1 << card);
    }
    (seen & hits).count_ones() >= at_least
}

#[test]
fn odds_agree_with_playing_out_every_order() {
    let (size, gulls) = (14, Query::parse("gull").unwrap());
    let orders: Vec<u32> = (0..1 << size).filter(|hits: &u32| hits.count_ones() == 3).collect();
    for (hand, at_least) in [(5, 1), (5, 2), (2, 1), (2, 3), (7, 2), (1, 4), (3, 0), (0, 1)] {
        let house = house(&format!("hand_size = {hand}"));
        let odds = read("3 Gull\n11 Diver\n2 Reef").odds(&gulls, at_least, 4, test_pool(), &house).unwrap();
        assert_eq!(odds.turns.len(), 5);
        for (turn, row) in odds.turns.iter().enumerate() {
            let plans = [
                (row.without_cycling, vec![], true),
                (row.one_on_deck, vec![1; turn], false),
                (row.with_cycling, vec![5; turn], true),
                (row.cycling_twice, vec![5; 2 * turn], true),
            ];
            for (chance, replaced, recycled) in plans {
                let good =
                    orders.iter().filter(|&&hits| sees(hits, size, hand, &replaced, recycled, at_least));
                let counted = good.count() as f64 / orders.len() as f64;
                assert!(
                    (chance - counted).abs() < 1e-12,
                    "hand {hand}, {at_least} by turn {turn}: {chance}, {counted}"
                );
            }
        }
    }
}

#[test]
fn a_seed_means_the_same_in_every_release() {
    let mut numbers: Vec<_> = (0..8).collect();
    Chance::new(7).shuffle(&mut numbers);
    assert_eq!(numbers, [2, 5, 7, 4, 1, 0, 3, 6]);
}

#[test]
fn sample_hands_are_fair_and_ignore_the_order_of_the_list() {
    let deal = |text| read(text).hands(1000, 3, test_pool(), &House::default()).unwrap();
    let hands = deal("1 Tide Post\n3 Gull\n27 Diver");
    assert_eq!(hands, deal("27 Diver\n3 Gull\n1 Tide Post"));
    // 43.3% of hands hold a Gull, which the Tide Post does not unlock. Three deviations are 47.
    let with_gull = hands.iter().filter(|hand| hand.ready.len() < 5).count();
    assert!(with_gull.abs_diff(433) < 47, "{with_gull}");
}

#[test]
fn the_mix_and_the_upkeep() {
    let stats = stats(
        "1 Iron Post\n2 Mine\n1 Annex\n3 Tank\n2 Ximena, Captain of the Tide\n1 Iron Banner A",
        test_pool(),
        "",
    );
    let bars = |bars: &[Bar]| bars.iter().map(|bar| (bar.units, bar.buildings)).collect::<Vec<_>>();
    assert_eq!(bars(&stats.tiers), [(0, 1), (2, 3), (3, 0)]);
    assert_eq!(bars(&stats.keywords), [(0, 0), (0, 1), (0, 0), (5, 0), (2, 0)]);
    assert_eq!(stats.curve.iter().map(|bar| bar.units + bar.buildings).sum::<u32>(), 9);
    assert_eq!((stats.upkeep.owed, stats.upkeep.produced), (3 + 2, 1 + 4 + 1));
}

fn forked_tree() -> CardSet {
    set(vec![
        card("Post", Kind::Building, 9, "0", &["green 1"]),
        card("Palace", Kind::Building, 6, "green 1", &["cyan 2"]),
        card("Shed", Kind::Building, 2, "green 1", &["green 1", "cyan 1"]),
        card("Pilot", Kind::Unit, 3, "cyan 1", &["cyan 2"]),
        card("Ace", Kind::Unit, 1, "cyan 2", &[]),
        card("Mage", Kind::Unit, 1, "magenta 1", &[]),
    ])
}

#[test]
fn the_cheapest_route_need_not_be_the_shortest() {
    let tree = stats("Post\nPalace\nShed\nPilot\nAce\nMage", &forked_tree(), "").tree;
    let routes: Vec<_> = (tree.iter())
        .map(|branch| {
            (branch.tier.to_string(), branch.route.as_ref().map(|route| (route.cost, route.buy.join(" "))))
        })
        .collect();
    let expected = [
        ("green 1", Some((0, ""))),
        ("cyan 1", Some((2, "Shed"))),
        ("cyan 2", Some((5, "Shed Pilot"))),
        ("magenta 1", None),
    ];
    assert_eq!(
        routes,
        expected.map(|(tier, route)| (tier.into(), route.map(|(cost, buy)| (cost, buy.into()))))
    );
}

#[test]
fn a_tree_too_wide_to_search_still_gets_routes() {
    let mut cards = vec![card("Post", Kind::Building, 0, "0", &["magenta 1"])];
    for (colour, number) in
        ["green", "cyan", "yellow"].iter().flat_map(|colour| (2..9).map(move |n| (colour, n)))
    {
        let tier = format!("{colour} {number}");
        cards.push(card(&format!("Hall of {tier}s"), Kind::Building, 1, "magenta 1", &[&tier]));
    }
    cards.push(card("Palace", Kind::Building, 50, "green 2", &["green 9"]));
    let text: String = cards.iter().map(|card| format!("1 {}\n", card.name)).collect();
    let route = stats(&text, &set(cards), "").tree.pop().unwrap().route.unwrap();
    assert_eq!((route.cost, route.buy.len(), route.cheapest), (51, 2, false));
}

#[test]
fn weak_points() {
    let weak = |text, rules| serde_json::json!(stats(text, &forked_tree(), rules).weak_points);
    let expected = serde_json::json!([
        {"name": "Post", "always": [], "early": ["green 1", "cyan 1", "cyan 2"]},
        {"name": "Shed", "always": ["cyan 1"], "early": []},
    ]);
    assert_eq!(weak("Post\nPalace\nShed\nPilot\nAce", ""), expected);
    assert_eq!(weak("2 Post\nPalace\n2 Shed\nPilot\nAce", ""), serde_json::json!([]));
    assert_eq!(weak("Post\nShed\nPilot", "destroyed = \"recycled\""), serde_json::json!([]));
}

#[test]
fn a_diff_follows_a_renamed_card_either_way() {
    let mut later = test_pool().cards().to_vec();
    let gull = later.iter_mut().find(|card| card.name == "Gull").unwrap();
    (gull.name, gull.formerly, gull.cost) = ("Tern".into(), vec!["Gull".into()], 42);
    later.retain(|card| card.name != "Reef");
    let (later, old) = (set(later), read("2 Gull\n1 Reef\n3 Diver\n1 Tank"));
    let new = read_with("3 Tern\n1 Reef\n3 Diver", &later);
    let changes = old.diff(test_pool(), &new, &later);
    let told: Vec<_> = (changes.iter())
        .map(|change| {
            (&*change.name, change.before, change.after, change.fields.iter().map(|f| f.field).collect())
        })
        .collect();
    assert_eq!(
        told,
        [("Tank", 1, 0, vec![]), ("Tern", 2, 3, vec!["name", "cost"]), ("Reef", 1, 1, vec!["card"])]
    );
    assert_eq!(new.diff(&later, &old, test_pool()).len(), 3);
}
