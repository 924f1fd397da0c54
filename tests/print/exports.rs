//! Pictures for print shops and Tabletop Simulator.

use serde_json::Value;

use super::unit;
use crate::harness::Desk;

#[test]
fn a_shop_gets_its_own_size_with_bleed() {
    let desk = Desk::new();
    desk.write("d.deck", "3 Tank");
    for (shop, size) in [("tgc", (825, 1125)), ("mpc", (822, 1122))] {
        let report =
            desk.run_with_pool(&["print", "d.deck", "--preset", shop, "-o", shop, "--json"]).exits(0).json();
        assert_eq!(report["files"], serde_json::json!(["unit-tank.png", "back-unit.png", "copies.txt"]));
        let card = image::open(desk.path(shop).join("unit-tank.png")).unwrap().into_rgb8();
        assert_eq!(card.dimensions(), size);
        assert_eq!([card[(0, 0)], card[(size.0 - 1, size.1 - 1)]], [card[(45, 500)]; 2]);
        assert_eq!(desk.read(&format!("{shop}/copies.txt")), "3 unit-tank.png\n");
    }
}

#[test]
fn a_name_cannot_choose_where_its_picture_goes() {
    let desk = Desk::new();
    desk.write("cards.toml", ["../up", "Up?", "Élan: 2"].map(|name| unit(name, "")).concat());
    desk.run(&["print", "--all", "--cards", "cards.toml", "--png", "--dpi", "36", "-o", "out"]).exits(0);
    assert_eq!(desk.read("out/copies.txt"), "1 unit-up.png\n1 unit-up-2.png\n1 unit-elan-2.png\n");
    assert_eq!(std::fs::read_dir(desk.path("out")).unwrap().count(), 5);
}

#[test]
fn tabletop_ids_point_at_each_cards_slot() {
    let desk = Desk::new();
    let cards: String =
        (0..72).map(|number| unit(&format!("Unit {number}"), &format!("cost = {}", number % 3))).collect();
    desk.write("cards.toml", cards + "[[card]]\nname = 'Flag'\nkind = 'faction'\nfaction = 'Tide'");
    desk.write("t.toml", "[[layer]]\ntype = 'shape'\nfill = 'black'\nwhen = { cost = 1 }");
    desk.write("d.deck", (0..72).map(|number| format!("2 Unit {number}\n")).collect::<String>() + "1 Flag");
    let options =
        "print d.deck --cards cards.toml -t t.toml --tts --tts-url https://example.org/rout/ --dpi 36 -o out";
    desk.run(&options.split(' ').collect::<Vec<_>>()).exits(0);

    let saved: Value = serde_json::from_str(&desk.read("out/rout-d-deck.json")).unwrap();
    let [deck, banner] = &saved["ObjectStates"].as_array().unwrap()[..] else { panic!("{saved}") };
    assert_eq!((&deck["Name"], &banner["Name"]), (&"DeckCustom".into(), &"Card".into()));
    let (ids, cards) = (deck["DeckIDs"].as_array().unwrap(), deck["ContainedObjects"].as_array().unwrap());
    assert_eq!((ids.len(), cards.len(), &ids[139], &ids[140]), (144, 144, &169.into(), &200.into()));
    for (key, entry) in deck["CustomDeck"].as_object().unwrap() {
        let file = |key: &str| {
            desk.path("out")
                .join(entry[key].as_str().unwrap().strip_prefix("https://example.org/rout/").unwrap())
        };
        assert!(file("BackURL").is_file());
        let sheet = image::open(file("FaceURL")).unwrap().into_luma8();
        let [columns, rows] = ["NumWidth", "NumHeight"].map(|key| entry[key].as_u64().unwrap() as u32);
        assert!(columns <= 10 && rows <= 7);
        for (id, card) in
            ids.iter().zip(cards).filter(|(id, _)| (id.as_u64().unwrap() / 100).to_string() == *key)
        {
            assert_eq!(id, &card["CardID"]);
            let slot = id.as_u64().unwrap() as u32 % 100;
            let corner =
                (slot % columns * sheet.width() / columns + 5, slot / columns * sheet.height() / rows + 5);
            let number: u32 = card["Nickname"].as_str().unwrap()[5..].parse().unwrap();
            assert_eq!(sheet[corner].0 == [0], number % 3 == 1, "{number}");
        }
    }
}

#[test]
fn a_second_tabletop_export_leaves_the_first_decks_pictures() {
    let desk = Desk::new();
    let export = |deck: &str, list: &str| {
        desk.write(deck, list);
        let report = desk.run_with_pool(&["print", deck, "--tts", "--dpi", "36", "-o", "out", "--json"]);
        let files = report.exits(0).json()["files"].as_array().unwrap().clone();
        let [back, sheet, saved] = [0, 1, 2].map(|at| files[at].as_str().unwrap().to_owned());
        assert!([&back, &sheet].iter().all(|name| desk.read(&format!("out/{saved}")).contains(*name)));
        (back, sheet)
    };
    let content = |name: &str| std::fs::read(desk.path("out").join(name)).unwrap();
    let (back, sheet) = export("a.deck", "2 Tank");
    let before = content(&sheet);
    let (other_back, other_sheet) = export("b.deck", "2 Glider");
    assert_eq!((&other_back, &content(&sheet)), (&back, &before));
    assert_ne!(content(&other_sheet), before);
    // The name follows from the picture alone.
    assert_eq!(export("c.deck", "3 Tank").1, sheet);
}
