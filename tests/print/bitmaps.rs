//! Colour profiles, WebP, large photographs, and the part of a picture that is kept.

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::codecs::webp::WebPEncoder;
use image::{DynamicImage, ImageDecoder, ImageEncoder, ImageReader, Rgb, RgbImage};

use super::canvas::{Canvas, input};
use super::unit;
use crate::harness::Desk;

fn profile_of(name: &str) -> Vec<u8> {
    let reader = ImageReader::new(std::io::Cursor::new(input(name))).with_guessed_format().unwrap();
    reader.into_decoder().unwrap().icc_profile().unwrap().unwrap()
}

fn flat(colour: [u8; 3]) -> DynamicImage {
    RgbImage::from_pixel(140, 100, Rgb(colour)).into()
}

/// The file that `encoder` writes to `bytes`, with an ICC profile.
fn encode(image: &DynamicImage, mut encoder: impl ImageEncoder, profile: Vec<u8>) {
    encoder.set_icc_profile(profile).unwrap();
    image.write_with_encoder(encoder).unwrap();
}

#[test]
fn a_picture_in_another_colour_space_prints_in_the_colours_of_its_srgb_twin() {
    let stripes = [(15, [200, 40, 40]), (50, [40, 160, 60]), (90, [50, 80, 200]), (125, [225, 170, 140])];
    for name in ["srgb.jpg", "adobe.jpg", "prophoto.jpg", "prophoto.png"] {
        let card = Canvas::of(&input(&format!("art/{name}")));
        stripes.iter().for_each(|&(x, colour)| card.shows((x, 50), colour));
    }
}

#[test]
fn a_profile_counts_in_every_format_and_depth() {
    // Adobe RGB's numbers for the sRGB colour (40, 160, 60).
    let (green, adobe) = (flat([95, 160, 70]), || profile_of("art/adobe.jpg"));
    let mut files: [Vec<u8>; 4] = Default::default();
    encode(&green, JpegEncoder::new_with_quality(&mut files[0], 100), adobe());
    encode(&green, WebPEncoder::new_lossless(&mut files[1]), adobe());
    encode(&green.to_rgba8().into(), PngEncoder::new(&mut files[2]), adobe());
    encode(&green.to_rgb16().into(), PngEncoder::new(&mut files[3]), adobe());
    files.iter().for_each(|file| Canvas::of(file).shows((70, 50), [40, 160, 60]));

    // Little CMS gives these colours for the two files.
    Canvas::with_warnings(&input("art/cyan-profile.jpg")).0.shows((70, 50), [97, 183, 216]);
    Canvas::with_warnings(&input("art/linear-grey.jpg")).0.shows((70, 50), [137; 3]);
}

#[test]
fn a_png_may_give_its_colour_space_without_a_profile() {
    let numbers = |numbers: &[u32]| Vec::from_iter(numbers.iter().flat_map(|number| number.to_be_bytes()));
    let adobe_primaries = numbers(&[31270, 32900, 64000, 33000, 21000, 71000, 15000, 6000]);
    for (stored, name, data, shown) in [
        ([64; 3], b"gAMA", numbers(&[100_000]), [137; 3]),
        ([20; 3], b"gAMA", numbers(&[45_455]), [20; 3]),
        ([95, 160, 70], b"cHRM", adobe_primaries, [43, 160, 62]),
        ([64; 3], b"cICP", vec![1, 8, 0, 1], [137; 3]),
    ] {
        let mut png = Vec::new();
        flat(stored).write_with_encoder(PngEncoder::new(&mut png)).unwrap();
        let body = [&name[..], &data].concat();
        let chunk =
            [numbers(&[data.len() as u32]), body.clone(), numbers(&[crc32fast::hash(&body)])].concat();
        png.splice(33..33, chunk);
        Canvas::of(&png).shows((70, 50), shown);
    }
}

#[test]
fn a_profile_that_cannot_be_read_is_a_warning() {
    let mut jpeg = Vec::new();
    encode(&flat([95, 160, 70]), JpegEncoder::new_with_quality(&mut jpeg, 100), vec![7; 300]);
    let (card, warnings) = Canvas::with_warnings(&jpeg);
    card.shows((70, 50), [95, 160, 70]);
    assert!(warnings.contains("is printed without its colour profile"), "{warnings}");
}

#[test]
fn an_srgb_jpeg_that_needs_no_scaling_is_stored_as_it_is() {
    let desk = Desk::new();
    desk.write("cards.toml", unit("Ox", "art = 'ox.jpg'"));
    for (name, is_kept) in [("art/srgb.jpg", true), ("art/adobe.jpg", false)] {
        desk.write("ox.jpg", input(name));
        desk.print_own(&["--strict"]).exits(0);
        let document = lopdf::Document::load(desk.path("out.pdf")).unwrap();
        let mut streams = document.objects.values().filter_map(|object| object.as_stream().ok());
        assert_eq!(streams.any(|stream| stream.content == input(name)), is_kept, "{name}");
    }
}

#[test]
fn webp_is_read_with_its_transparency() {
    let desk = Desk::new();
    desk.write("gunner.webp", input("art/gunner.webp"));
    desk.write("cards.toml", unit("Ox", "art = 'gunner.webp'"));
    Canvas::print(&desk, Canvas::ART, &["--strict"]).0.shows((70, 50), [0, 128, 128]);

    let (half_red, mut webp) = (image::RgbaImage::from_pixel(140, 100, [255, 0, 0, 128].into()), Vec::new());
    half_red.write_with_encoder(WebPEncoder::new_lossless(&mut webp)).unwrap();
    Canvas::of(&webp).shows((70, 50), [255, 127, 127]);
}

#[test]
fn a_jpeg_that_is_decoded_at_a_reduced_size_keeps_its_detail() {
    // Stripes that are 5 pixels wide once the picture is scaled, in sizes that each reduction is used for.
    for times in [3, 6, 12] {
        let stripe = |x: u32| if (x / (5 * times)).is_multiple_of(2) { [0] } else { [255] };
        let (photo, mut jpeg) =
            (image::GrayImage::from_fn(140 * times, 100 * times, |x, _| stripe(x).into()), Vec::new());
        photo.write_with_encoder(JpegEncoder::new(&mut jpeg)).unwrap();
        let card = Canvas::of(&jpeg);
        for (x, shade) in [(2, 0), (7, 255), (132, 0), (137, 255)] {
            card.shows((x, 50), [shade; 3]);
        }
    }
}

#[test]
fn a_card_says_which_part_of_its_picture_to_keep() {
    const HEAD: [u8; 3] = [210, 180, 140];
    const BODY: [u8; 3] = [0, 100, 0];
    const SKY: [u8; 3] = [135, 206, 235];
    let desk = Desk::new();
    desk.write("tall.png", input("art/tall.png"));
    let print = |focus: &str| {
        desk.write("cards.csv", format!("name,kind,faction,art,Art Focus\nOx,unit,Tide,tall.png,{focus}\n"));
        desk.run(&["catalog", "export", "--cards", "cards.csv", "-o", "-", "--format", "toml"]).exits(0).out
    };
    for (focus, point, colour) in [
        ("", (70, 36), BODY),
        ("top", (70, 36), HEAD),
        ("bottom", (70, 92), SKY),
        ("50% 13% 3x", (30, 50), HEAD),
    ] {
        desk.write("cards.toml", print(focus));
        Canvas::print(&desk, Canvas::ART, &["--strict"]).0.shows(point, colour);
    }
    desk.write("cards.toml", print("the head"));
    desk.print_own(&["--strict"]).exits(1).warns("Ox: the art focus `the head` cannot be read");
}

#[test]
fn a_new_focus_is_a_change_to_the_card() {
    let desk = Desk::new();
    desk.write("tall.png", input("art/tall.png"));
    let cards = |more: &str| unit("Ox", &format!("art = 'tall.png'\n{more}")) + &unit("Yak", more);
    for more in ["", "extra.art_focus = 'top'"] {
        desk.write("cards.toml", cards(more));
        desk.run(&["catalog", "import", "cards.toml"]).exits(0);
    }
    let report =
        desk.run(&["print", "--all", "--changed-since", "1", "--dpi", "36", "-o", "out.pdf", "--json"]);
    assert_eq!(report.exits(0).json()["cards"], 1);
}
