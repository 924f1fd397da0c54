use super::*;
use crate::chance::Chance;
use crate::deck::Draft;

fn draft(text: &str) -> Draft<'static> {
    Draft::open(Source::new("test.deck", text), test_pool()).unwrap()
}

#[test]
fn adding_keeps_comments_order_and_style() {
    for (before, name, after) in [
        ("# top\n3x gull  # fast\n1 Reef\n", "Gull", "# top\n5x gull  # fast\n1 Reef\n"),
        (
            "Units (3)\n- Gull x3 # fast\n\nBuildings\n",
            "Diver",
            "Units (5)\n- Gull x3 # fast\n- Diver x2\n\nBuildings\n",
        ),
        ("Units (30)\n3 Gull\n\nBuildings\n", "Reef", "Units (30)\n3 Gull\n\nBuildings\n2 Reef\n"),
        ("Units\n3 Gull", "Reef", "Units\n3 Gull\n\nBuildings\n2 Reef\n"),
        ("Gull\nGull\nDiver\n", "Gull", "Gull\nGull\nGull\nGull\nDiver\n"),
        ("88 Battery\n", "88 battery", "3 88 Battery\n"),
        ("1 Gull, 2 Diver\n", "Diver", "1 Gull, 4 Diver\n"),
        ("1 Gull\nSideboard\n1 Reef\n", "Reef", "1 Gull\nSideboard\n1 Reef\n\nBuildings\n2 Reef\n"),
        ("", "Gull", "2 Gull\n"),
    ] {
        let mut draft = draft(before);
        draft.add(name, 2).unwrap();
        assert_eq!(draft.text(), after);
    }
}

#[test]
fn removing_keeps_comments_and_takes_misspelt_names() {
    for (before, name, after) in [
        ("Units (5)\nGull (5) # fast\n", "Gull", "Units (3)\nGull (3) # fast\n"),
        ("2 Gull # fast\n1 Reef\n", "Gull", "# fast\n1 Reef\n"),
        ("3 Gull\n1 Reef\nGull\n", "Gull", "2 Gull\n1 Reef\n"),
        ("1 Reef\n2 Gul\n", "gul", "1 Reef\n"),
        ("Units: 2 Gull, 3 Diver\n", "Gull", "Units: 3 Diver\n"),
        ("3 Diver, 2 Gull, 1 Reef\n", "Gull", "3 Diver, 1 Reef\n"),
    ] {
        let mut draft = draft(before);
        draft.remove(name, 2).unwrap();
        assert_eq!(draft.text(), after);
    }
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut draft = draft("2 Gull\n");
    assert!(draft.add("Gul", 1).unwrap_err().to_string().contains("did you mean `Gull`"));
    assert!(draft.remove("Gull", 3).unwrap_err().to_string().contains("holds 2 copies"));
    assert!(draft.add("Gull", 998).is_err());
    assert_eq!(draft.text(), "2 Gull\n");
    assert!(Draft::open(Source::new("x", "count,name\n2,Gull"), test_pool()).is_err());
}

#[test]
fn an_edit_never_turns_one_card_into_another() {
    let cards = pool_with(&AWKWARD);
    let mut draft = Draft::open(Source::new("x", "1 Guns\n3 Squad\n"), &cards).unwrap();
    draft.add("Guns", 1).unwrap();
    assert_eq!(told(draft.deck(), &cards), "2 Guns + 3 Squad");
    for name in AWKWARD {
        let before = draft.copies(name);
        draft.add(name, 3).unwrap();
        draft.remove(name, 1).unwrap();
        assert_eq!(draft.copies(name), before + 2, "{name}");
    }
}

#[test]
fn arguments_are_grouped_by_the_catalogue() {
    let items = |words: &str| {
        let items =
            Deck::items(&words.split('/').map(String::from).collect::<Vec<_>>(), test_pool()).unwrap();
        items.iter().map(|(name, copies)| format!("{copies} {name}")).collect::<Vec<_>>().join(" + ")
    };
    assert_eq!(
        items("Gull/2/Strike/at/Dawn/88/Battery/x3/Reef (4)"),
        "1 Gull + 2 Strike at Dawn + 3 88 Battery + 4 Reef"
    );
    assert_eq!(items("Gull/3"), "3 Gull");
    assert_eq!(items("Gull/3/Reef/2"), "3 Gull + 2 Reef");
    assert_eq!(items("2/Tide/Psot/3/Gull"), "2 Tide Psot + 3 Gull");
}

#[test]
fn any_part_of_a_deck_fills_to_a_legal_one_within_reach() {
    let mut chance = Chance::new(1);
    for round in 0..30 {
        let house = house(["", "max_copies = 5", "unit_deck = 40\nbuilding_deck = 20"][round % 3]);
        let whole = case("iron.deck");
        let part: Vec<_> =
            whole.lines().filter(|line| line.starts_with(['1', '2', '3']) && chance.below(4) == 0).collect();
        let mut draft = draft(&part.join("\n"));
        draft.fill(Some("iron"), &house).unwrap();
        let check = draft.deck().check(test_pool(), &house);
        assert_eq!((check.violations, check.warnings), (vec![], vec![]));
        for line in part {
            assert!(draft.copies(&line[2..]) >= line[..1].parse().unwrap());
        }
        assert_eq!(draft.fill(None, &house).unwrap(), []);
    }
}

#[test]
fn fill_says_why_it_cannot() {
    for (text, rules, why) in [
        ("", "", "no card to tell its faction by"),
        ("31 Gull", "", "must have exactly 30"),
        ("2 Gull\n1 Tank", "", "Tank is of the Iron faction"),
        ("1 Glider", "", "no card of Iron ever lets Glider be bought"),
        ("15 Mine", "", "no room for Iron Post"),
        ("14 Iron Post\n1 Oracle", "", "Oracle needs Barracks and Citadel"),
        ("1 Gull", "max_copies = 2", "Tide can supply 12 units"),
    ] {
        let faults = draft(text).fill(None, &house(rules)).unwrap_err().to_string();
        assert!(faults.contains(why), "{faults}");
    }
}
