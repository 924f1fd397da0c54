//! Pictures from files, and the reference images.

use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};

use super::canvas::input;
use super::unit;
use crate::harness::{Desk, repository};

const RED: [u8; 3] = [220, 30, 30];
const BLUE: [u8; 3] = [30, 30, 220];

/// Red on the left and blue on the right.
fn halves(width: u32, height: u32, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let image = RgbImage::from_fn(width, height, |x, _| Rgb(if x < width / 2 { RED } else { BLUE }));
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// The corners of a card that is all art, over green: upper left, upper right, lower left.
fn corners(art: &[u8]) -> [[u8; 3]; 3] {
    let desk = Desk::new();
    desk.write("art.png", art);
    desk.write("cards.toml", unit("Ox", "art = 'art.png'"));
    desk.write("t.toml", "[[layer]]\ntype = 'shape'\nfill = '#00ff00'\n[[layer]]\ntype = 'art'");
    desk.run(&[
        "print",
        "--all",
        "--cards",
        "cards.toml",
        "-t",
        "t.toml",
        "--png",
        "--dpi",
        "36",
        "-o",
        "out",
    ])
    .exits(0);
    let card = image::open(desk.path("out/unit-ox.png")).unwrap().into_rgb8();
    [(5, 5), (84, 5), (5, 119)].map(|(x, y)| card[(x, y)].0)
}

#[track_caller]
fn assert_like(found: [[u8; 3]; 3], wanted: [[u8; 3]; 3]) {
    let mut channels = found.as_flattened().iter().zip(wanted.as_flattened());
    assert!(channels.all(|(found, wanted)| found.abs_diff(*wanted) < 12), "{found:?}");
}

#[test]
fn art_is_cropped_to_fill_its_box() {
    assert_like(corners(&halves(400, 300, ImageFormat::Png)), [RED, BLUE, RED]);
    assert_like(corners(&halves(32, 96, ImageFormat::Jpeg)), [RED, BLUE, RED]);
}

#[test]
fn a_photo_is_turned_as_its_exif_says() {
    let jpeg = halves(64, 48, ImageFormat::Jpeg);
    let quarter_turn =
        b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    assert_like(corners(&[&jpeg[..2], quarter_turn, &jpeg[2..]].concat()), [RED, RED, BLUE]);
}

#[test]
fn cmyk_and_transparency_come_out_right() {
    assert_like(corners(&input("art/red-cmyk.jpg")), [RED; 3]);
    let mut png = Cursor::new(Vec::new());
    let image = RgbaImage::from_fn(200, 280, |x, y| {
        Rgba([
            255,
            0,
            0,
            if x > 100 {
                0
            } else if y > 140 {
                128
            } else {
                255
            },
        ])
    });
    image.write_to(&mut png, ImageFormat::Png).unwrap();
    assert_like(corners(png.get_ref()), [[255, 0, 0], [0, 255, 0], [128, 127, 0]]);
}

#[test]
fn a_picture_is_stored_once_at_no_more_than_the_cap() {
    let desk = Desk::new();
    for name in ["a.png", "b.png"] {
        desk.write(name, halves(440, 400, ImageFormat::Png));
    }
    desk.write("cards.toml", unit("Ox", "art = 'a.png'") + &unit("Yak", "art = 'b.png'\ntext = 'Unique.'"));
    let widths = |options: &[&str]| {
        desk.print_own(options).exits(0);
        let document = lopdf::Document::load(desk.path("out.pdf")).unwrap();
        let width = |object: &lopdf::Object| object.as_stream().ok()?.dict.get(b"Width").ok()?.as_i64().ok();
        document.objects.values().filter_map(width).collect::<Vec<_>>()
    };
    assert_eq!(widths(&["--strict"]), [440]);
    // The box is 56.2 mm wide.
    assert_eq!(widths(&["--dpi", "72"]), [160]);
    assert_eq!(widths(&["--no-art"]), [0; 0]);
}

#[test]
fn coarse_art_is_a_warning() {
    let desk = Desk::new();
    desk.write("ox.png", halves(100, 100, ImageFormat::Png));
    desk.write("cards.toml", unit("Ox", "art = 'ox.png'"));
    desk.print_own(&[]).exits(0).warns("the art of Ox (ox.png) is too coarse: it prints at 45 dpi");
}

#[test]
fn a_broken_picture_names_its_card_and_leaves_the_earlier_file() {
    let (png, jpeg) = (halves(64, 64, ImageFormat::Png), halves(64, 64, ImageFormat::Jpeg));
    let mut scrambled = png.clone();
    scrambled[50..70].fill(7);
    let mut vast = jpeg.clone();
    let frame = vast.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    vast[frame + 5..frame + 9].fill(0x7f);
    for (bytes, why) in [
        (&png[..png.len() - 30], "the file is cut short"),
        (&jpeg[..jpeg.len() - 30], "the file is cut short"),
        (&scrambled, "it is damaged"),
        (&vast, "its 32639 × 32639 pixels pass the limit"),
        (&input("art/gunner.webp")[..300], "the file is cut short"),
        (b"GIF89a", "it is not a PNG, JPEG, WebP or SVG picture, but GIF"),
        (b"", "it is not a PNG, JPEG, WebP or SVG picture"),
        (b"<svg><path", "it is not valid SVG"),
        (b"<svg><g id='a'><use href='#a'/><use href='#a'/></g></svg>", "with its copies written out"),
    ] {
        let desk = Desk::new();
        desk.write("ox.png", bytes);
        desk.write("cards.toml", unit("Ox", "art = 'ox.png'"));
        desk.write("out.pdf", "earlier");
        desk.print_own(&[]).exits(2).warns(&format!("cannot print the art of Ox (ox.png): {why}"));
        assert_eq!(desk.read("out.pdf"), "earlier");
    }
}

#[test]
fn a_black_png_symbol_shows_on_a_dark_frame() {
    let desk = Desk::new();
    let symbol = RgbaImage::from_fn(40, 40, |x, _| Rgba([0, 0, 0, if x > 2 { 255 } else { 0 }]));
    symbol.save(desk.path("s.png")).unwrap();
    desk.write("cards.toml", unit("Ox", "[[faction]]\nname = 'Tide'\nsymbol = 's.png'"));
    let options = "print --all --cards cards.toml --no-art --strict --png --dpi 51 -o out";
    desk.run(&options.split(' ').collect::<Vec<_>>()).exits(0);
    let card = image::open(desk.path("out/unit-ox.png")).unwrap().into_luma8();
    // The symbol itself, and the watermark behind the text.
    assert!(card[(15, 161)].0[0] > 230 && card[(63, 90)].0[0] > 200);
}

/// After a deliberate change of the look, run this with `ROUT_BLESS=1`, and look at the new images.
#[test]
fn the_look_matches_the_reference_images() {
    let desk = Desk::new();
    desk.write("d.deck", "1 Citadel\n1 Glider\n1 Tide Banner A");
    for (name, options, file) in [
        ("building", &[][..], "building-citadel"),
        ("banner", &[], "faction-tide-banner-a"),
        ("back", &[], "back-unit"),
        ("poster", &["--template", "poster"], "unit-glider"),
        ("low-grey", &["--ink", "low-grey"], "unit-glider"),
    ] {
        desk.run_with_pool(&[&["print", "d.deck", "--png", "--dpi", "72", "-o", "out"], options].concat())
            .exits(0);
        let made = image::open(desk.path(&format!("out/{file}.png"))).unwrap().into_rgb8();
        let path = repository(&format!("tests/print/reference/{name}.png"));
        if std::env::var_os("ROUT_BLESS").is_some() {
            made.save(&path).unwrap();
        }
        let reference = image::open(&path).unwrap().into_rgb8();
        assert_eq!(made.dimensions(), reference.dimensions());
        // Processors differ a little in how they smooth an edge.
        let differing =
            made.iter().zip(reference.iter()).filter(|(made, kept)| made.abs_diff(**kept) > 16).count();
        assert!(differing < 30, "{name} differs from its reference in {differing} samples");
    }
}
