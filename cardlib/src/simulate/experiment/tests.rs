use super::estimate::{Estimate, Sample};
use super::regression::Regression;
use super::*;
use crate::card::{Card, CardId, CardSet, Kind, Origin, test_case, test_pool};
use crate::chance::Chance;
use crate::deck::Deck;
use crate::house::House;
use crate::input::Source;
use crate::simulate::Entrant;
use crate::simulate::lineup::{Lineup, Listing};

fn house(text: &str) -> House {
    House::read(&Source::new("house", text)).unwrap()
}

fn deck(text: &str, cards: &CardSet) -> Deck {
    Deck::read(&Source::new("list", text), cards).unwrap()
}

fn list(name: &str) -> String {
    std::fs::read_to_string(test_case(name)).unwrap()
}

/// One faction of plain cards, whose games are short. `Twin` is `Rifleman` under another name, `Giant` is far too
/// good, and `Dud` cannot fight.
fn plain_cards() -> CardSet {
    let named = |name: &str| test_pool()[test_pool().id(name).unwrap()].clone();
    let unit = |name: &str, damage, energy| Card { name: name.into(), damage, energy, ..named("Rifleman") };
    let units =
        [("Rifleman", 2, 2), ("Twin", 2, 2), ("Giant", 9, 9), ("Dud", 0, 1), ("Pike", 1, 3), ("Axe", 3, 1)];
    let banners =
        test_pool().cards().iter().filter(|card| card.faction == "Iron" && card.kind == Kind::Faction);
    let cards = units.map(|(name, damage, energy)| unit(name, damage, energy)).into_iter();
    let cards = cards.chain(["Iron Post", "Barracks"].map(named)).chain(banners.cloned());
    CardSet::new(cards.collect(), Vec::new(), Origin::Files(vec!["plain".into()]))
}

fn plain_deck(units: &str, cards: &CardSet) -> Deck {
    let banners = "ABCDEF".chars().map(|letter| format!("1 Iron Banner {letter}\n")).collect::<String>();
    deck(&format!("{units}\n1 Iron Post\n14 Barracks\n{banners}"), cards)
}

fn compare(units: [&str; 2], games: u32, seed: u64) -> Comparison {
    let cards = plain_cards();
    let [first, second, opponent] =
        [units[0], units[1], "30 Rifleman"].map(|units| plain_deck(units, &cards));
    let lists = [Entrant::new("A", &first, &cards), Entrant::new("B", &second, &cards)];
    let (against, budget) = ([Entrant::new("C", &opponent, &cards)], Budget { seed, ..Budget::of(games) });
    Comparison::play(lists, &against, &House::default(), budget, |_| {}).unwrap()
}

#[test]
fn a_card_that_is_far_too_good_ranks_first_and_twins_are_not_told_apart() {
    let balance = Balance::measure(&plain_cards(), &[], &House::default(), Budget::of(700), |_| {}).unwrap();
    let card = |name: &str| balance.cards.iter().find(|card| card.name == name).unwrap();
    assert_eq!((&*balance.cards[0].name, balance.cards[0].standing), ("Giant", Standing::Strong));
    assert!(card("Giant").fair_cost.is_none_or(|fair| fair > 2), "{:?}", card("Giant"));
    assert!(
        ["Rifleman", "Twin", "Dud"].iter().all(|name| card(name).standing != Standing::Strong),
        "{balance:?}"
    );
    assert!(card("Twin").low < card("Rifleman").high && card("Rifleman").low < card("Twin").high);
    assert!(balance.cards.is_sorted_by(|one, next| one.effect >= next.effect) && balance.games <= 700);
    assert!(balance.factions[0].deck.iter().any(|copies| copies.name == "Giant"));
}

#[test]
fn a_comparison_says_better_worse_the_same_or_too_close() {
    let [plain, giants] = ["30 Rifleman", "15 Rifleman\n15 Giant"];
    let (better, worse) = (compare([plain, giants], 60, 1), compare([giants, plain], 60, 1));
    assert_eq!((better.finding, worse.finding), (Finding::Better, Finding::Worse));
    assert!(better.sentence.starts_with("B is better than A") && better.low > 0.0 && worse.high < 0.0);
    assert!((better.difference - (better.scores[1] - better.scores[0])).abs() < 1e-9);
    let same = compare([plain, plain], 20, 1);
    assert_eq!((same.finding, same.scores[0]), (Finding::Same, same.scores[1]));
    let close = compare([plain, "30 Twin"], 40, 1);
    assert!(close.finding == Finding::TooClose && close.games_needed > Some(40), "{close:?}");
}

/// Twins differ by exactly 0, so the truth is known.
#[test]
fn the_intervals_of_real_games_cover_the_truth() {
    let runs = std::env::var("ROUT_GAMES").map_or(20, |runs| runs.parse().unwrap());
    let covers = |seed: &u64| {
        compare(["15 Rifleman\n15 Pike", "15 Twin\n15 Pike"], 40, *seed).finding == Finding::TooClose
    };
    let covered = (0..runs).filter(covers).count() as u64;
    assert!(100 * covered >= 90 * runs, "{covered} of {runs}");
}

fn scores(count: usize, percent: usize, chance: &mut Chance) -> Sample {
    let mut sample = Sample::default();
    (0..count).for_each(|_| sample.add(f64::from(u8::from(chance.below(100) < percent))));
    sample
}

#[test]
fn intervals_cover_the_truth_about_95_times_in_100() {
    let mut chance = Chance::new(1);
    let covers =
        |estimate: Estimate| u32::from(estimate.interval()[0] <= 0.1 && 0.1 <= estimate.interval()[1]);
    let (mut independent, mut paired) = (0, 0);
    for _ in 0..1000 {
        independent += covers(Estimate::between(scores(60, 55, &mut chance), scores(140, 45, &mut chance)));
        let mut differences = Sample::default();
        (0..50).for_each(|_| {
            differences.add(scores(2, 55, &mut chance).mean() - scores(2, 45, &mut chance).mean())
        });
        paired += covers(Estimate::paired(differences));
    }
    assert!(
        [independent, paired].iter().all(|covered| (930..=970).contains(covered)),
        "{independent}, {paired}"
    );
}

#[test]
fn noise_among_a_hundred_cards_is_seldom_taken_for_an_effect() {
    let mut chance = Chance::new(2);
    let mut alarms = [0, 0];
    for _ in 0..40 {
        let cards = Vec::from_iter(
            (0..100).map(|_| Estimate::between(scores(40, 50, &mut chance), scores(60, 50, &mut chance))),
        );
        for (alarms, tests) in alarms.iter_mut().zip([1, 100]) {
            *alarms += u32::from(cards.iter().any(|card| card.exceeds(0.0, tests)));
        }
    }
    assert!(alarms[0] >= 35 && alarms[1] <= 4, "{alarms:?} of 40 sets, without and with the correction");
}

#[test]
fn the_regression_finds_each_features_worth() {
    let (mut regression, mut chance) = (Regression::new(vec![0.01; 2]), Chance::new(3));
    for _ in 0..200 {
        let [one, other] = [0; 2].map(|_| chance.below(5) as f64 - 1.0);
        regression.add(&vec![(0, one), (1, other)], 7.0 + 0.5 * one - 2.0 * other);
    }
    assert_eq!(
        Vec::from_iter(regression.solve(1.0).iter().map(|worth| (worth * 100.0).round())),
        [50.0, -200.0]
    );
}

#[test]
fn an_improved_list_is_better_and_keeps_its_pins_and_the_house_rules() {
    let (cards, house) = (plain_cards(), house("banned = ['Axe']\nlimits = { Giant = 2 }"));
    let [own, other] = ["10 Dud\n10 Pike\n10 Rifleman", "30 Rifleman"].map(|units| plain_deck(units, &cards));
    let (own, against) = (Entrant::new("own", &own, &cards), [Entrant::new("other", &other, &cards)]);
    let search =
        |pin: &str| Improvement::search(own, &[pin.into()], &against, &house, Budget::of(900), |_| {});
    let found = search("Pike").unwrap();
    let after =
        |name: &str| found.changes.iter().find(|change| change.name == name).map(|change| change.after);
    assert_eq!((found.comparison.finding, after("Giant"), after("Axe")), (Finding::Better, Some(2), None));
    assert!(after("Pike").is_none_or(|copies| copies > 10) && found.games_in_all <= 900);
    assert_eq!(found.swaps[0].added, "Giant");
    assert!(search("Twin").unwrap_err().to_string().contains("cannot be pinned"));
}

#[test]
fn a_list_that_is_mended_says_how_and_never_loses_a_pinned_card() {
    let (cards, house) = (plain_cards(), house("banned = ['Axe', 'Gaint']\nlimits = { Giant = 2 }"));
    let [own, other] = ["3 Giant\n27 Pike", "30 Rifleman"].map(|units| plain_deck(units, &cards));
    let (own, against) = (Entrant::new("own", &own, &cards), [Entrant::new("other", &other, &cards)]);
    let search = |pins: &[String]| Improvement::search(own, pins, &against, &house, Budget::of(40), |_| {});
    let warnings = search(&[]).unwrap().comparison.warnings;
    assert_eq!(warnings[0].hints()[0], "removed 1 Giant");
    assert!(warnings.iter().any(|warning| warning.message().contains("`Gaint`")));
    let refusal = search(&["Giant".into()]).unwrap_err().to_string();
    assert!(refusal.contains("the list has 3, and the house rules allow 2"), "{refusal}");
}

#[test]
fn a_seed_gives_the_same_results_on_any_number_of_threads() {
    let (cards, house) = (test_pool(), House::default());
    let [iron, tide] = ["iron.deck", "tide.deck"].map(|name| deck(&list(name), cards));
    let on = |threads, seed| {
        let (budget, against) = (Budget { seed, ..Budget::of(40) }, [Entrant::new("tide", &tide, cards)]);
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let improved = Improvement::search(
                Entrant::new("iron", &iron, cards),
                &[],
                &against,
                &house,
                budget,
                |_| {},
            );
            (improved.unwrap(), Balance::measure(cards, &[], &house, budget, |_| {}).unwrap())
        })
    };
    let first = on(1, 4);
    assert!(first == on(3, 4) && first.1.cards != on(3, 5).1.cards);
    assert!(first.1.warnings[0].message().starts_with("unread text on 1 of the"), "{:?}", first.1.warnings);
}

#[test]
fn games_that_stall_come_first_with_their_cause() {
    let cards = plain_cards();
    let duds = plain_deck("30 Dud", &cards);
    let entrant = Entrant::new("duds", &duds, &cards);
    let comparison =
        Comparison::play([entrant; 2], &[entrant], &House::default(), Budget::of(4), |_| {}).unwrap();
    let warning = comparison.warnings[0].render(crate::report::Style::Plain);
    assert!(
        warning.contains("100% of 4 games did not end") && warning.contains("in 4 games, a player's"),
        "{warning}"
    );
    assert!(!warning.contains("armed units"));
}

#[test]
fn bots_value_a_lists_cards_alike_whichever_list_it_is_compared_with() {
    let cards = test_pool();
    let [iron, tide] = ["iron.deck", "tide.deck"].map(|name| deck(&list(name), cards));
    let [own, opponent] = [&iron, &tide].map(|deck| Entrant::new("list", deck, cards).listing());
    let merits_beside = |rival: Listing<'_>| {
        let lineup = Lineup::of([own.clone(), rival, opponent.clone()], &House::default()).unwrap();
        let merits = |side: usize| {
            let shared = lineup.sides[1].list.iter().map(|&(card, _)| lineup.sides[side].merits.of(card));
            format!("{:?}", Vec::from_iter(shared))
        };
        (format!("{:?}", lineup.sides[0].merits), [merits(0), merits(1)])
    };
    let has_text =
        |&(card, _): &(CardId, u32)| !cards[card].text.is_empty() || cards[card].is_starting_building();
    let narrow = Listing { counts: own.counts.iter().copied().filter(has_text).collect(), ..own.clone() };
    let ((alone, _), (beside, [own, rival])) = (merits_beside(own.clone()), merits_beside(narrow));
    assert_ne!(own, rival, "this rival list must be one that values the shared cards otherwise");
    assert_eq!(alone, beside);
}
