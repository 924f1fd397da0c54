//! SVG pictures. The colours that are expected are those that a browser shows.

use data_encoding::BASE64;

use super::canvas::{Canvas, input};
use super::unit;
use crate::harness::Desk;

const BLACK: [u8; 3] = [0; 3];
const WHITE: [u8; 3] = [255; 3];
const RED: [u8; 3] = [255, 0, 0];

fn svg(body: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 140 100'>{body}</svg>")
}

fn embedded(kind: &str, file: &[u8]) -> String {
    format!("<image width='140' height='100' href='data:image/{kind};base64,{}'/>", BASE64.encode(file))
}

#[test]
fn paint_order_blending_dashes_joins_and_caps_are_drawn() {
    for (name, points) in [
        ("paint-order", &[((64, 30), [255, 204, 0]), ((57, 30), BLACK)][..]),
        ("blend", &[((70, 50), [163, 0, 0]), ((10, 10), [204, 204, 221])]),
        ("dash-style", &[((15, 50), BLACK), ((25, 50), WHITE), ((35, 50), BLACK)]),
        ("dash-none", &[((15, 50), BLACK), ((25, 50), BLACK)]),
        // A bevel, a mitre past the limit of 4, and a square cap.
        ("joins", &[((40, 35), WHITE), ((40, 43), BLACK), ((82, 35), WHITE), ((104, 44), [204, 0, 0])]),
    ] {
        let card = Canvas::of(&input(&format!("art/{name}.svg")));
        points.iter().for_each(|&(point, colour)| card.shows(point, colour));
    }
}

#[test]
fn gradients_clips_masks_patterns_filters_and_styles_are_drawn() {
    let over = |defs: &str, with: &str| format!("{defs}<rect width='140' height='100' {with}/>");
    let left = "<rect width='70' height='100' fill='white'/>";
    let stops = "<stop stop-color='red'/><stop offset='1' stop-color='blue'/>";
    let tile = "patternUnits='userSpaceOnUse' width='80' height='100'><rect width='40' height='100'/>";
    for (body, on_left, on_right) in [
        (
            over(&format!("<linearGradient id='a'>{stops}</linearGradient>"), "fill='url(#a)'"),
            [199, 0, 56],
            [54, 0, 201],
        ),
        (over(&format!("<clipPath id='a'>{left}</clipPath>"), "clip-path='url(#a)'"), BLACK, WHITE),
        (over(&format!("<mask id='a'>{left}</mask>"), "mask='url(#a)' opacity='.5'"), [127; 3], WHITE),
        (over(&format!("<pattern id='a' {tile}</pattern>"), "fill='url(#a)'"), BLACK, BLACK),
        (over("<filter id='a'><feOffset dx='70'/></filter>", "filter='url(#a)'"), WHITE, BLACK),
        (over("<style>.a { fill: red }</style>", "class='a'"), RED, RED),
    ] {
        let card = Canvas::of(svg(&body).as_bytes());
        card.shows((30, 50), on_left);
        card.shows((110, 50), on_right);
    }
}

#[test]
fn an_embedded_picture_is_drawn_in_its_own_colours() {
    Canvas::of(svg(&embedded("jpeg", &input("art/adobe.jpg"))).as_bytes()).shows((50, 50), [40, 160, 60]);
    Canvas::of(svg(&embedded("webp", &input("art/gunner.webp"))).as_bytes()).shows((70, 50), [0, 128, 128]);
    let inner = svg("<circle cx='70' cy='50' r='9' fill='red'/>");
    Canvas::of(svg(&embedded("svg+xml", inner.as_bytes())).as_bytes()).shows((70, 50), RED);
}

#[test]
fn an_svg_reads_the_same_however_it_was_saved() {
    let plain = svg("<title>Élan</title><rect width='140' height='100' fill='red'/>");
    let declared = |encoding: &str| format!("<?xml version='1.0' encoding='{encoding}'?>\r\n{plain}");
    let utf_16 =
        format!("\u{feff}{}", declared("UTF-16")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin_1 = declared("ISO-8859-1").chars().map(|c| c as u8).collect();
    let after_comment = format!("\n<?xml version='1.0'?><!--{}-->{plain}", " ".repeat(5000)).into_bytes();
    // One stored block of gzip.
    let (length, sum) = (plain.len() as u16, crc32fast::hash(plain.as_bytes()));
    let block = [length.to_le_bytes(), (!length).to_le_bytes()].concat();
    let end = [sum.to_le_bytes(), u32::from(length).to_le_bytes()].concat();
    let svgz = [&b"\x1f\x8b\x08\0\0\0\0\0\0\xff\x01"[..], &block, plain.as_bytes(), &end].concat();
    for file in [utf_16, latin_1, after_comment, svgz] {
        Canvas::of(&file).shows((70, 50), RED);
    }
}

#[test]
fn text_is_set_in_the_printers_fonts() {
    let text = |more: &str, text: &str| svg(&format!("<text y='90' font-size='100' {more}>{text}</text>"));
    let [regular, bold] = ["", "font-family='sans-serif' font-weight='bold'"]
        .map(|more| Canvas::of(text(more, "HI").as_bytes()).ink());
    assert!(regular > 1000.0 && bold > 1.4 * regular, "{regular} {bold}");

    let desk = Desk::new();
    desk.write("ox.svg", text("font-family='Bars Variable' font-weight='700'", "一"));
    desk.write("bars.ttf", input("fonts/variable.ttf"));
    desk.write("cards.toml", unit("Ox", "art = 'ox.svg'"));
    desk.print_own(&["--strict", "--dpi", "36"])
        .exits(1)
        .warns("the art of Ox (ox.svg) is printed without its font \"Bars Variable\"")
        .warns("is printed without `一`, which no font has");
    let (card, _) = Canvas::print(&desk, Canvas::ART, &["--strict", "--font", "bars.ttf"]);
    card.shows((65, 50), BLACK);
    card.shows((75, 50), WHITE);
}

#[test]
fn an_svg_cannot_read_another_file() {
    let desk = Desk::new();
    desk.write("other.webp", input("art/gunner.webp"));
    desk.write("other.svg", svg("<rect id='a' width='140' height='100'/>"));
    desk.write("cards.toml", unit("Ox", "art = 'ox.svg'"));
    let image = |target: &str| format!("<image width='140' height='100' href='{target}'/>");
    let absolute = desk.path("other.webp").display().to_string();
    for body in [
        image("other.webp"),
        image(&absolute),
        image(&format!("file://{absolute}")),
        "<use href='other.svg#a'/>".into(),
        "<filter id='f'><feImage href='other.svg'/></filter><rect width='140' height='100' filter='url(#f)'/>".into(),
        embedded("svg+xml", svg(&image("other.svg")).as_bytes()),
    ] {
        desk.write("ox.svg", svg(&format!("<rect width='1' height='1'/>{body}")));
        let (card, warnings) = Canvas::print(&desk, Canvas::ART, &[]);
        card.shows((70, 50), WHITE);
        assert!(warnings.contains("which it links to"), "{body}: {warnings}");
    }
    desk.write("ox.svg", svg(&image("other.webp")));
    desk.print_own(&[]).exits(2).warns("it is empty without `other.webp`");
    desk.write("ox.svg", format!("<!DOCTYPE svg [<!ENTITY a SYSTEM 'other.svg'>]>{}", svg("&a;")));
    desk.print_own(&[]).exits(2).warns("it is not valid SVG");
}

#[test]
fn what_a_browser_would_draw_otherwise_is_a_warning() {
    let cut_short = embedded("jpeg", &input("art/srgb.jpg")[..2000]);
    for (body, what) in [
        ("<foreignObject width='9' height='9'/>", "its HTML"),
        ("<style>rect { fill: var(--ink) }</style>", "its CSS `fill: var(--ink)`"),
        (
            "<path d='M0 0H9' stroke='red' vector-effect='non-scaling-stroke'/>",
            "its CSS `vector-effect: non-scaling-stroke`",
        ),
        ("<style>rect:nth-child(2) { fill: red }</style>", "its CSS `rect:nth-child(2)`"),
        ("<style>@media screen { rect { fill: red } }</style>", "its CSS `@media screen`"),
        ("<circle r='9' fill='oklch(60% 0.2 30)'/>", "its CSS `fill: oklch(60% 0.2 30)`"),
        ("<circle r='9' style='clip-path: circle(40%)'/>", "its CSS `clip-path: circle(40%)`"),
        (&cut_short, "a picture that is embedded in it: the file is cut short"),
    ] {
        let (_, warnings) =
            Canvas::with_warnings(svg(&format!("<rect width='9' height='9'/>{body}")).as_bytes());
        assert!(warnings.contains(&format!("is printed without {what}")), "{warnings}");
    }
}

#[test]
fn a_plain_colour_stands_in_for_a_newer_form_without_a_warning() {
    let sheet = "<style>/* a:b(c) { */ g > rect, .a { opacity: 1 } @media (prefers-color-scheme: dark) { .a { opacity: 0 } }</style>";
    for paint in [
        "style='fill:#f00;font-family:&quot;A &amp; B&quot;;fill:color(display-p3 0.9 0.2 0.1);fill-opacity:1'",
        "fill='#f00' style='fill: light-dark(rgb(255, 0, 0), rgb(9, 9, 9));'",
    ] {
        let body = format!("{sheet}<rect class='a' width='140' height='100' {paint}/>");
        Canvas::of(svg(&body).as_bytes()).shows((70, 50), RED);
    }
}

#[test]
fn an_svg_that_would_never_finish_is_refused() {
    let filled = |level: u32| format!("<rect width='9' height='9' fill='url(#p{level})'/>");
    let pattern = |level: u32, side: u32, inside: &str| {
        format!(
            "<pattern id='p{level}' patternUnits='userSpaceOnUse' width='{side}' height='{side}'>{inside}</pattern>"
        )
    };
    let nested: String = (0..8).map(|level| pattern(level, 9, &filled(level + 1).repeat(9))).collect();
    let desk = Desk::new();
    desk.write("cards.toml", unit("Ox", "art = 'ox.svg'"));
    for (patterns, why) in
        [(nested, "limit of 1000000 shapes"), (pattern(0, 90_000, "<circle r='4'/>"), "a pattern's tile")]
    {
        desk.write("ox.svg", svg(&(patterns + &filled(0))));
        desk.print_own(&[]).exits(2).warns(why);
    }
}

#[test]
fn the_ink_options_reach_an_svg() {
    let desk = Desk::new();
    desk.write("ox.svg", svg("<rect width='140' height='100' fill='#f00'/>"));
    desk.write("cards.toml", unit("Ox", "art = 'ox.svg'"));
    Canvas::print(&desk, Canvas::ART, &["--ink", "low"]).0.shows((70, 50), [255, 128, 128]);
    let [red, green, blue] = Canvas::print(&desk, Canvas::ART, &["--ink", "grey"]).0.0[(70, 50)].0;
    assert!(red == green && green == blue && (40..90).contains(&red));
}

#[test]
fn a_symbol_keeps_its_colours_unless_it_has_only_one() {
    let desk = Desk::new();
    desk.write("cards.toml", unit("Ox", "[[faction]]\nname = 'Tide'\nsymbol = 's.svg'"));
    for (more, shown) in [("", RED), ("<circle r='30' fill='blue'/>", BLACK)] {
        desk.write("s.svg", svg(&format!("<rect width='140' height='100'/>{more}")));
        let layer = "[[layer]]\ntype = 'symbol'\ncolor = '#f00'";
        Canvas::print(&desk, layer, &["--strict"]).0.shows((70, 50), shown);
    }
}
