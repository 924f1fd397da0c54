//! `rout print`. The tests read each PDF back, and measure what a viewer would draw.

mod art;
mod bitmaps;
mod canvas;
mod cards;
mod exports;
mod fonts;
mod jobs;
mod reader;
mod sheets;
mod svg;
mod templates;

use self::reader::{Page, read};
use crate::harness::Desk;

impl Desk {
    /// Prints from the frozen pool.
    fn print(&self, args: &[&str]) -> Vec<Page> {
        self.run_with_pool(&[&["print", "-o", "out.pdf"], args].concat()).exits(0);
        read(&self.path("out.pdf"))
    }

    /// Prints every card of `cards.toml`.
    fn print_own(&self, args: &[&str]) -> crate::harness::Run {
        self.run(&[&["print", "--all", "--cards", "cards.toml", "-o", "out.pdf"], args].concat())
    }
}

/// A unit in TOML, with further lines.
fn unit(name: &str, more: &str) -> String {
    format!("[[card]]\nname = \"{name}\"\nkind = \"unit\"\nfaction = \"Tide\"\ntier = \"green 1\"\n{more}\n")
}

#[track_caller]
fn assert_near(found: f64, wanted: f64) {
    assert!((found - wanted).abs() < 0.03, "{found} is not {wanted}");
}
