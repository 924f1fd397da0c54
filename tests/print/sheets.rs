//! Paper, marks, footers and backs.

use hayro::kurbo::{Affine, Point};

use super::assert_near;
use super::reader::{Page, read};
use crate::harness::{Desk, case};

/// Eleven cards of mixed kinds, so that the second sheet is part filled.
const MIXED: &str = "4 Tank\n3 Barracks\n1 Iron Banner A\n2 Mine\n1 Iron Banner B\n";

#[test]
fn a_deck_is_nine_poker_cards_to_a_page() {
    let pages = Desk::new().print(&[&case("iron.deck")]);
    assert_eq!(pages.iter().map(|page| page.cards.len()).collect::<Vec<_>>(), [9, 9, 9, 9, 9, 6]);
    assert_near(pages[0].paper.width(), 210.0);
    assert_near(pages[0].paper.height(), 297.0);
    for card in pages.iter().flat_map(|page| &page.cards) {
        assert_near(card.area.width(), 63.0);
        assert_near(card.area.height(), 88.0);
    }
}

#[test]
fn cards_and_marks_stay_inside_the_margins() {
    let desk = Desk::new();
    desk.write("d.deck", "40 Tank");
    for (options, cards, short, long) in [
        ("--paper letter", 9, 63.0, 88.0),
        ("--paper Letter --card-size 2.5x3.5in --marks lines", 9, 63.5, 88.9),
        ("--paper legal", 10, 63.0, 88.0),
        ("--paper a3", 18, 63.0, 88.0),
        ("--card-size bridge --gap 2", 9, 57.15, 88.9),
        ("--card-size mini", 18, 44.0, 63.0),
        ("--bleed 1/8in", 8, 69.35, 94.35),
        ("--paper 10x15cm --card-size 50x70", 2, 50.0, 70.0),
    ] {
        let page = &desk.print(&[vec!["d.deck"], options.split(' ').collect()].concat())[0];
        assert_eq!(page.cards.len(), cards, "{options}");
        assert_near(page.cards[0].area.size().min_side(), short);
        assert_near(page.cards[0].area.size().max_side(), long);
        assert!(page.rest.strokes.len() >= 2, "{options}");
        let room = page.paper.inset(-6.34);
        let mut drawn = page.cards.iter().map(|card| &card.area).chain(&page.rest.strokes);
        assert!(drawn.all(|area| room.contains_rect(*area)), "{options}");
    }
}

#[test]
fn the_footer_names_the_deck_and_has_a_true_ruler() {
    let desk = Desk::new();
    desk.write("d.deck", "name: Spearhead\n10 Tank");
    desk.write("set.toml", super::unit("Tank", ""));
    for paper in ["a4", "letter"] {
        desk.run(&["print", "d.deck", "--cards", "set.toml", "--paper", paper, "-o", "out.pdf"]).exits(0);
        let page = &read(&desk.path("out.pdf"))[1];
        assert!(page.rest.words().starts_with("Page 2 of 2 · Spearhead · set.toml 50 mm"));
        assert_near(page.rest.strokes.last().unwrap().size().max_side(), 50.0);
    }
    let document = lopdf::Document::load(desk.path("out.pdf")).unwrap();
    let preferences = document.catalog().unwrap().get(b"ViewerPreferences").unwrap().as_dict().unwrap();
    assert_eq!(preferences.get(b"PrintScaling").unwrap().as_name().unwrap(), b"None");
}

#[test]
fn the_locale_chooses_the_paper() {
    let desk = Desk::new();
    for (variables, width) in [
        (&[("LANG", "en_US.UTF-8")][..], 215.9),
        (&[("LANG", "en_GB.UTF-8")], 210.0),
        (&[("LANG", "C")], 210.0),
        (&[("LANG", "en_US.UTF-8"), ("LC_PAPER", "de_DE@euro")], 210.0),
        (&[("LANG", "zh-Hans-CA")], 215.9),
    ] {
        let mut command = desk.command(&["print", "--aid", "-o", "out.pdf"]);
        assert!(command.envs(variables.iter().copied()).output().unwrap().status.success());
        assert_near(read(&desk.path("out.pdf"))[0].paper.width(), width);
    }
}

/// Checks that each front has its own kind of back behind it, the same way up.
fn assert_backed(front: &Page, back: &Page, behind: Affine) -> usize {
    let fronts: Vec<_> = front.cards.iter().filter(|card| !card.words().contains("ROUT")).collect();
    let backs: Vec<_> = back.cards.iter().filter(|card| card.words().contains("ROUT")).collect();
    assert_eq!(fronts.len(), backs.len());
    for card in &fronts {
        let wanted = behind.transform_rect_bbox(card.area);
        let is_behind = |back: &&&super::reader::Card| back.area.origin().distance(wanted.origin()) < 0.02;
        let back = backs.iter().find(is_behind).expect("a back behind each front");
        assert_near(back.area.width(), wanted.width());
        assert_near((behind * card.up.to_point() - behind * Point::ZERO - back.up).length(), 0.0);
        let (name, colour) = match card.words() {
            words if words.contains("Tank") => ("UNIT", [0xf5, 0xa8, 0x1c]),
            words if words.contains("Banner") => ("FACTION", [0xc2, 0x2a, 0x26]),
            _ => ("BUILDING", [0x1f, 0x5f, 0xb4]),
        };
        assert_eq!(back.words(), format!("ROUT {name}"));
        assert!(back.fills.iter().any(|(_, fill)| *fill == colour));
    }
    fronts.len()
}

#[test]
fn every_back_is_behind_its_front_on_either_edge() {
    let desk = Desk::new();
    desk.write("d.deck", MIXED);
    let sideways = |width| Affine::new([-1.0, 0.0, 0.0, 1.0, width, 0.0]);
    let overhead = |height| Affine::new([1.0, 0.0, 0.0, -1.0, 0.0, height]);
    for (options, behind) in [
        ("--flip long", sideways(210.0)),
        ("--flip short", overhead(297.0)),
        ("--flip long --paper letter", sideways(215.9)),
        ("--flip long --bleed 3", sideways(210.0)),
        ("--flip short --bleed 3", overhead(297.0)),
        ("--flip long --paper 297x210", overhead(210.0)),
    ] {
        let pages = desk.print(&[vec!["d.deck", "--backs", "duplex"], options.split(' ').collect()].concat());
        assert_eq!(pages.len(), 4, "{options}");
        assert_eq!(
            pages.chunks(2).map(|sheet| assert_backed(&sheet[0], &sheet[1], behind)).sum::<usize>(),
            11
        );
    }
}

#[test]
fn folding_the_sheet_in_half_puts_each_back_behind_its_front() {
    let desk = Desk::new();
    desk.write("d.deck", MIXED);
    let pages = desk.print(&["d.deck", "--backs", "fold"]);
    let folded = Affine::new([-1.0, 0.0, 0.0, 1.0, 210.0, 0.0]);
    assert_eq!(pages.iter().map(|page| assert_backed(page, page, folded)).collect::<Vec<_>>(), [4, 4, 3]);
}

#[test]
fn an_offset_moves_the_backs_and_is_remembered() {
    let desk = Desk::new();
    desk.write("d.deck", "2 Tank");
    let moved = |right, down| Affine::new([-1.0, 0.0, 0.0, 1.0, 210.0 + right, down]);
    for (offset, behind) in [
        (&["--offset", "-1.5,0.5"][..], moved(-1.5, 0.5)),
        (&[], moved(-1.5, 0.5)),
        (&["--offset", "0,0"], moved(0.0, 0.0)),
    ] {
        let pages = desk.print(&[&["d.deck", "--backs", "duplex"], offset].concat());
        assert_backed(&pages[0], &pages[1], behind);
    }
}

#[test]
fn backs_have_marks_when_asked_and_the_offset_moves_them_too() {
    let desk = Desk::new();
    desk.write("d.deck", "2 Tank");
    let options = ["d.deck", "--paper", "220x150", "--marks", "none", "--offset", "1,-2"];
    let has_marks = |page: &Page, reach: f64| {
        let backs = page.cards.iter().filter(|card| card.words().contains("ROUT")).map(|card| card.area);
        let wanted = backs.reduce(|all, back| all.union(back)).unwrap().inset(reach);
        page.rest
            .strokes
            .iter()
            .any(|marks| marks.inset(0.02).contains_rect(wanted) && wanted.inset(0.02).contains_rect(*marks))
    };
    for (more, marked) in [
        (&["--backs", "duplex"][..], false),
        (&["--back-marks", "crop"], true),
        (&["--back-marks", "crop", "--backs", "fold"], true),
    ] {
        let pages = desk.print(&[&options, more].concat());
        // The marks outside the cards, and the crosses at their corners.
        assert_eq!([3.0, 1.0].map(|reach| has_marks(pages.last().unwrap(), reach)), [marked; 2], "{more:?}");
    }
}

#[test]
fn the_calibration_cross_meets_the_scales_at_zero() {
    let pages = Desk::new().print(&["--calibrate"]);
    let cross = pages[0].rest.strokes[0].center();
    assert_near(cross.distance(Point::new(105.0, 148.5)), 0.0);
    // The scales run 8 mm each way from zero.
    let scales = pages[1].rest.strokes[0];
    assert_near(scales.x0 + 8.0, cross.x);
    assert_near(scales.y1 - 8.0, cross.y);
}

#[test]
fn the_proof_outlines_the_cut_and_the_safe_zone() {
    let page = &Desk::new().print(&["--query", "!Tank", "--proof", "--bleed", "3"])[0];
    for inset in [3.0, 6.175] {
        let wanted = page.cards[0].area.inset(-inset);
        assert!(page.rest.strokes.iter().any(|line| (line.area() - wanted.area()).abs() < 2.0));
    }
}

#[test]
fn a_card_alone_on_its_page_has_trim_and_bleed_boxes() {
    let desk = Desk::new();
    desk.print(&["--query", "!Tank", "--paper", "69x94", "--bleed", "3", "--margin", "0"]);
    let document = lopdf::Document::load(desk.path("out.pdf")).unwrap();
    let page = document.get_dictionary(document.page_iter().next().unwrap()).unwrap();
    for (name, wanted) in [("TrimBox", [3.0, 3.0, 66.0, 91.0]), ("BleedBox", [0.0, 0.0, 69.0, 94.0])] {
        for (found, wanted) in page.get(name.as_bytes()).unwrap().as_array().unwrap().iter().zip(wanted) {
            assert_near(f64::from(found.as_float().unwrap()) * 25.4 / 72.0, wanted);
        }
    }
}
