//! A card of 140 by 100 pixels that shows one thing, for tests that look at its pixels.

use image::RgbImage;

use super::unit;
use crate::harness::{Desk, repository};

/// A file under `tests/print/inputs`.
pub fn input(name: &str) -> Vec<u8> {
    std::fs::read(repository("tests/print/inputs").join(name)).unwrap()
}

pub struct Canvas(pub RgbImage);

impl Canvas {
    /// The layers of a card that is all art.
    pub const ART: &str = "[[layer]]\ntype = 'art'";

    /// Prints the unit Ox of `cards.toml` with these layers, and gives it with the warnings.
    #[track_caller]
    pub fn print(desk: &Desk, layers: &str, args: &[&str]) -> (Self, String) {
        desk.write("t.toml", format!("width = 71.12\nheight = 50.8\n{layers}"));
        desk.write("parts/back.toml", "[[layer]]\ntype = 'shape'");
        let usual = "print --all --cards cards.toml -t t.toml --png --card-size 2.8x2in --dpi 50 -o out";
        let run = desk.run(&[&usual.split(' ').collect::<Vec<_>>(), args].concat()).exits(0);
        (Self(image::open(desk.path("out/unit-ox.png")).unwrap().into_rgb8()), run.err)
    }

    /// A picture in any format, printed over the whole card.
    #[track_caller]
    pub fn with_warnings(picture: &[u8]) -> (Self, String) {
        let desk = Desk::new();
        desk.write("ox.png", picture);
        desk.write("cards.toml", unit("Ox", "art = 'ox.png'"));
        Self::print(&desk, Self::ART, &[])
    }

    /// The same, for a picture that must get no warning.
    #[track_caller]
    pub fn of(picture: &[u8]) -> Self {
        let (card, warnings) = Self::with_warnings(picture);
        assert_eq!(warnings, "");
        card
    }

    #[track_caller]
    pub fn shows(&self, point: (u32, u32), wanted: [u8; 3]) {
        let found = self.0[point].0;
        let is_near = found.iter().zip(wanted).all(|(found, wanted)| found.abs_diff(wanted) <= 6);
        assert!(is_near, "{point:?} is {found:?}, not {wanted:?}");
    }

    /// How much of the card is black, in pixels.
    pub fn ink(&self) -> f64 {
        self.0.iter().map(|&sample| f64::from(255 - sample)).sum::<f64>() / (3.0 * 255.0)
    }
}
