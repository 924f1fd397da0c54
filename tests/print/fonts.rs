//! Variable fonts, collections and colour fonts.
//!
//! The fonts in `inputs/fonts` were made for these tests. In the `Bars` fonts, `一` is a bar 0.8 em high and a
//! thousandth of an em wide for each unit of weight; `Bars SC` has half that width. In the emoji fonts, 🔥 and ♥
//! are a red square, 🐺 is a blue one, and the two joined are a green one.

use super::canvas::{Canvas, input};
use super::reader::read;
use super::unit;
use crate::harness::Desk;

/// 50 pixels an em, with the baseline at pixel 41.
const TEXT: &str = "[[layer]]\ntype = 'text'\nsize = 72\nvalign = 'top'\n";
const EMOJI_FONTS: [&str; 5] =
    ["emoji-colr0.ttf", "emoji-colr1.ttf", "emoji-cbdt.ttf", "emoji-sbix.ttf", "emoji-svg.ttf"];

fn desk_with(fonts: &[&str]) -> Desk {
    let desk = Desk::new();
    fonts.iter().for_each(|font| desk.write(font, input(&format!("fonts/{font}"))));
    desk.write("cards.toml", unit("Ox", ""));
    desk
}

/// The weight in which a bar was printed, to the nearest 50.
fn weight(card: &Canvas) -> u32 {
    (card.ink() / (0.8 * 50.0 * 50.0) * 20.0).round() as u32 * 50
}

#[track_caller]
fn weight_with_fallback(desk: &Desk, font: &str, text: &str) -> u32 {
    weight(&Canvas::print(desk, &format!("{TEXT}text = '{text}'"), &["--strict", "--font", font]).0)
}

#[test]
fn a_variable_font_prints_regular_and_bold_whatever_its_default() {
    let desk = desk_with(&["variable.ttf", "variable.otf"]);
    for font in ["variable.ttf", "variable.otf"] {
        assert_eq!(["一", "**一**"].map(|text| weight_with_fallback(&desk, font, text)), [400, 700]);
    }
    // The advance varies too: the second bar starts 0.6 em along.
    let (card, _) = Canvas::print(&desk, &format!("{TEXT}text = '一一'"), &["--font", "variable.ttf"]);
    for (x, shade) in [(18, 0), (28, 255), (32, 0)] {
        card.shows((x, 20), [shade; 3]);
    }
}

#[test]
fn a_style_or_a_face_is_named_after_the_file() {
    let desk = desk_with(&["variable.ttf", "collection.ttc"]);
    desk.write("no#1.ttc", input("fonts/collection.ttc"));
    for (font, text, wanted) in [
        ("variable.ttf#Thin", "一", 100),
        ("variable.ttf#bars variable black", "**一**", 900),
        ("variable.ttf#wght=550", "一", 550),
        ("collection.ttc", "一", 400),
        ("collection.ttc", "**一**", 700),
        ("collection.ttc#Bars SC", "**一**", 200),
        ("collection.ttc#BarsJP-Bold", "一", 700),
        ("no#1.ttc", "一", 400),
    ] {
        assert_eq!(weight_with_fallback(&desk, font, text), wanted, "{font} {text}");
    }
}

#[test]
fn a_template_takes_its_styles_from_one_file() {
    let desk = desk_with(&["variable.ttf", "collection.ttc"]);
    for (entry, wanted) in [
        ("'variable.ttf'", 700),
        ("{ regular = 'collection.ttc' }", 700),
        ("{ regular = 'collection.ttc#Bars SC', bold = 'variable.ttf' }", 700),
        ("{ regular = 'variable.ttf', bold = 'variable.ttf#Black' }", 900),
    ] {
        let layers = format!("[fonts]\nbars = {entry}\n{TEXT}font = 'bars'\ntext = '**一**'");
        assert_eq!(weight(&Canvas::print(&desk, &layers, &["--strict"]).0), wanted, "{entry}");
    }
}

#[test]
fn a_font_that_cannot_be_used_says_what_can() {
    let desk = desk_with(&["variable.ttf", "collection.ttc", "linking.ttf"]);
    desk.print_own(&["--strict", "--font", "collection.ttc"]).exits(0).warns("of which Bars JP is used");
    desk.write("web.woff2", "wOF2 and so on");
    for (font, message) in [
        ("collection.ttc#Bars KR", "it has `Bars JP Bold`, `Bars JP Regular` and `Bars SC Regular`"),
        ("collection.ttc#wght=500", "it is not a variable font"),
        ("variable.ttf#wght=1000", "it has wght from 100 to 900"),
        ("web.woff2", "use its .ttf or .otf"),
        ("linking.ttf", "link to other files"),
    ] {
        desk.print_own(&["--font", font]).exits(2).warns(message);
    }
}

#[test]
fn colour_emoji_print_in_every_format() {
    let desk = desk_with(&EMOJI_FONTS);
    for font in EMOJI_FONTS {
        let layer = format!("{TEXT}leading = 0.7\ntext = \"🔥🐺\\n🐺\u{200d}🔥♥\u{fe0f}\"");
        let (card, _) = Canvas::print(&desk, &layer, &["--strict", "--font", font]);
        let (red, green, blue, white) = ([255, 0, 0], [0, 255, 0], [0, 0, 255], [255; 3]);
        for (point, colour) in [
            ((5, 6), red),
            ((35, 36), red),
            ((45, 20), white),
            ((70, 20), blue),
            ((20, 70), green),
            ((70, 70), red),
        ] {
            card.shows(point, colour);
        }
    }
}

#[test]
fn a_symbol_stays_text_unless_it_asks_to_be_an_emoji() {
    let desk = desk_with(&EMOJI_FONTS);
    let has_colour = |text: &str, ink: &str| {
        let options = ["--strict", "--font", EMOJI_FONTS[0], "--ink", ink];
        let (card, _) = Canvas::print(&desk, &format!("{TEXT}text = '{text}'"), &options);
        assert!(card.ink() > 100.0);
        card.0.pixels().any(|pixel| pixel[0] != pixel[1])
    };
    assert!(!has_colour("♥", "colour") && has_colour("♥\u{fe0f}", "colour") && !has_colour("🔥", "grey"));
}

#[test]
fn a_blank_glyph_counts_as_missing() {
    let desk = desk_with(&["blank.ttf", "variable.ttf"]);
    desk.write("cards.toml", unit("Ox", "text = '一'"));
    desk.print_own(&["--strict", "--font", "blank.ttf"]).exits(1).warns("no font has `一`");
    desk.print_own(&["--strict", "--font", "blank.ttf", "--font", "variable.ttf"]).exits(0);
}

#[test]
fn drawn_glyphs_can_be_read_back_as_text() {
    let desk = desk_with(&["variable.ttf", EMOJI_FONTS[1]]);
    // More glyphs than one Type 3 font holds.
    let text = String::from_iter('一'..'\u{4f2c}') + "🐺\u{200d}🔥";
    desk.write("cards.toml", unit("Ox", &format!("text = '{text}'")));
    desk.print_own(&["--strict", "--no-art", "--font", "variable.ttf", "--font", EMOJI_FONTS[1]]).exits(0);
    assert!(read(&desk.path("out.pdf"))[0].cards[0].words().replace(' ', "").contains(&text));
}
