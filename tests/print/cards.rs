//! What is on a card's face.

use super::reader::read;
use super::unit;
use crate::harness::{Desk, case, repository};

#[test]
fn every_name_can_be_read_back() {
    let pages = Desk::new().print(&["--all"]);
    let pool: toml::Table = std::fs::read_to_string(case("cards.toml")).unwrap().parse().unwrap();
    let (listed, printed) = (pool["card"].as_array().unwrap(), pages.iter().flat_map(|page| &page.cards));
    assert_eq!(printed.clone().count(), listed.len());
    for (card, printed) in listed.iter().zip(printed) {
        assert!(printed.words().contains(card["name"].as_str().unwrap()), "{}", printed.words());
    }
}

#[test]
fn the_face_follows_the_rulebook() {
    let desk = Desk::new();
    desk.write(
        "cards.toml",
        unit("Ram", "cost = 5\ndamage = 6\nspeed = 7\nenergy = 8\ngrants = ['cyan 3']\ntext = 'Hits.'"),
    );
    for template in ["standard", "poster"] {
        desk.print_own(&["--template", template]).exits(0);
        let card = &read(&desk.path("out.pdf"))[0].cards[0];
        let corner = |words: &str| {
            let from_centre = card.text(words).start - card.area.center();
            (from_centre.x > 0.0, from_centre.y > 0.0)
        };
        assert_eq!([corner("R"), corner("1"), corner("3")], [(false, false), (false, true), (true, true)]);
        assert!(card.text("Hits").start.y > card.text("R").start.y);
        let (green, red, yellow, blue) = ([31, 143, 67], [212, 42, 38], [255, 201, 31], [31, 107, 214]);
        for (number, colour) in [("5", green), ("6", red), ("7", yellow), ("8", blue)] {
            assert_eq!(corner(number), (true, false));
            let under = card.fills.iter().rfind(|(area, _)| area.contains(card.text(number).start));
            assert_eq!(under.unwrap().1, colour);
        }
    }
}

#[test]
fn text_is_kerned_and_styled_in_subset_fonts() {
    let desk = Desk::new();
    let text = "text = 'Manage 2. Deal 1 {damage} to {cyan 7}. (Once.)'\nflavor = 'Ωμέγα и Жук'";
    desk.write("cards.toml", unit("AVATAR", text));
    desk.print_own(&["--strict"]).exits(0);
    let card = &read(&desk.path("out.pdf"))[0].cards[0];
    assert!(card.text("AVATAR").kerned);
    for (words, style) in
        [("Manage 2.", "-Bold"), ("Deal", "-Regular"), ("(Once.)", "-It"), ("Ωμέγα и Жук", "-It")]
    {
        let font = &card.text(words).font;
        assert!(font.ends_with(style) && font.as_bytes()[6] == b'+', "{words}: {font}");
    }
    assert!(!card.words().contains('{') && card.words().contains('7'));
    assert_eq!(card.fills.iter().filter(|(_, colour)| *colour == [212, 42, 38]).count(), 2);
    assert!(std::fs::metadata(desk.path("out.pdf")).unwrap().len() < 50_000);
}

#[test]
fn long_words_shrink_and_stay_whole() {
    let desk = Desk::new();
    let text = "Pay one and draw a card. ".repeat(30);
    let names = [
        "Ox",
        "Ximena, Captain of the Seventh Tide",
        "Panzerabwehrkanone",
        "Donaudampfschifffahrtsgesellschaftskapitän",
    ];
    desk.write("cards.toml", names.map(|name| unit(name, &format!("text = '{text}'"))).concat());
    desk.print_own(&["--strict"]).exits(0);
    let cards = &read(&desk.path("out.pdf"))[0].cards;
    let sizes: Vec<_> = cards.iter().zip(names).map(|(card, name)| card.text(&name[..2]).points).collect();
    assert!(sizes[1..].iter().all(|size| (5.49..sizes[0] - 1.0).contains(size)), "{sizes:?}");
    for (card, name) in cards.iter().zip(names) {
        assert!(card.words().replace(' ', "").contains(&name.replace(' ', "")));
        assert!(card.words().contains(text.trim()));
        assert!(card.texts.iter().all(|text| card.area.inset(-3.0).contains(text.start)));
    }
}

#[test]
fn what_cannot_be_printed_whole_is_named() {
    let desk = Desk::new();
    desk.write(
        "cards.toml",
        unit("Windbag", &format!("text = '{}'", "And so on. ".repeat(300))) + &unit("Ox 牛", ""),
    );
    desk.print_own(&[])
        .exits(0)
        .warns("Windbag: the text does not fit at 5.5 pt")
        .warns("Ox 牛: no font has `牛` (U+725B)");
    assert!(read(&desk.path("out.pdf"))[0].cards[0].words().contains('…'));

    desk.write("out.pdf", "earlier");
    let report = desk.print_own(&["--strict", "--json"]).exits(1).json();
    assert_eq!((report["written"].as_bool(), report["warnings"].as_array().unwrap().len()), (Some(false), 2));
    assert_eq!(desk.read("out.pdf"), "earlier");
}

#[test]
fn a_fallback_font_supplies_what_the_others_lack() {
    let desk = Desk::new();
    desk.write("cards.toml", unit("Ox", "text = 'Pay 1 ₿ now'"));
    desk.print_own(&["--strict"]).exits(1).warns("no font has");
    let font = repository("templates/fonts/SourceSerif4-Bold.ttf");
    desk.print_own(&["--strict", "--font", font.to_str().unwrap()]).exits(0);
    assert!(read(&desk.path("out.pdf"))[0].cards[0].text("₿").font.ends_with("Serif4-Bold"));
    desk.print_own(&["--font", "cards.toml"]).exits(2).warns("cards.toml is not a TrueType or OpenType font");
}

#[test]
fn grey_uses_black_ink_alone() {
    let desk = Desk::new();
    let pages = desk.print(&["--query", "f:tide", "--ink", "gray", "--backs", "fold"]);
    assert!(
        pages
            .iter()
            .flat_map(|page| &page.cards)
            .flat_map(|card| &card.fills)
            .all(|(_, colour)| colour.len() == 1)
    );
    let bytes = String::from_utf8_lossy(&std::fs::read(desk.path("out.pdf")).unwrap()).into_owned();
    assert!(bytes.contains("DeviceGray") && !bytes.contains("DeviceRGB"));
}

#[test]
fn the_play_aid_fits_its_cards() {
    let pages = Desk::new().print(&["--aid=2", "--strict"]);
    let words: Vec<_> = pages[0].cards.iter().map(|card| card.words()).collect();
    assert_eq!(words.len(), 8);
    for needed in ["1 Produce.", "4 Resolve.", "Efficient:", "ondeck"] {
        assert_eq!(words.iter().filter(|card| card.contains(needed)).count(), 2, "{needed}");
    }
}

#[test]
fn the_starter_set_prints_whole_in_both_templates() {
    for template in ["standard", "poster"] {
        Desk::new().run(&["print", "--all", "--strict", "--template", template, "-o", "out.pdf"]).exits(0);
    }
}
