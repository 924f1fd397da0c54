//! Emblems, symbols and patterns. The figures span 100 units about their origin.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use kurbo::{Affine, BezPath, Circle, Point, Rect, Vec2};

use super::figures::figures;
use crate::input::loose_key;
use crate::print::colour::Rgb;
use crate::print::drawing::{Drawing, Item, Run, at, outline, polygon, star};
use crate::print::font::Shaper;
use crate::print::random::Random;
use crate::print::template::Pattern;

static EMBLEMS: LazyLock<Vec<(String, Drawing)>> = LazyLock::new(|| figures(include_str!("emblems.svg")));

/// One of the six beasts, or else a rosette around an initial.
pub(in crate::print) fn emblem(name: &str, colour: Rgb, behind: Rgb, shaper: &Shaper<'_>) -> Drawing {
    let plain = loose_key(name);
    let beast = plain.split(' ').find_map(|word| EMBLEMS.iter().find(|(beast, _)| beast == word));
    if let Some((_, figure)) = beast {
        return figure.recoloured(|drawn| if drawn == Rgb::BLACK { colour } else { behind });
    }
    let mut random = Random::named(name);
    let mut drawing = Drawing::default();
    drawing.fill(rosette(5 + random.below(8), random.below(3)), colour);
    drawing.fill(Circle::new(Point::ZERO, 29.0), behind);
    drawing.fill(Circle::new(Point::ZERO, 26.5), colour);
    drawing.fill(Circle::new(Point::ZERO, 24.0), behind);
    // Banners that are named alike differ in their last word.
    let initial = name.split_whitespace().rev().find_map(|word| word.chars().find(|c| c.is_alphanumeric()));
    let initial: String = initial.into_iter().flat_map(char::to_uppercase).collect();
    let word = shaper.word(&initial, shaper.fonts.plain.bold);
    if word.missing.is_empty() {
        let size = (32.0 / word.width.max(0.1)).min(42.0);
        let start = Point::new(-word.width * size / 2.0, 0.33 * size);
        drawing.0.push(Item::Text(Run { start, size, spacing: 0.0, colour, words: vec![word] }));
    }
    drawing
}

/// A symbol for a faction that declares none.
pub(in crate::print) fn symbol(faction: &str, colour: Rgb) -> Drawing {
    let mut random = Random::named(faction);
    let (style, arms) = (random.below(3), 3 + random.below(5));
    let mut path = rosette(arms, style);
    let hole =
        if random.below(2) == 0 { outline(Circle::new(Point::ZERO, 11.0)) } else { star(2, 13.0, 13.0) };
    path.extend(hole);
    Drawing(vec![Item::Fill { path, colour, even_odd: true }])
}

fn rosette(arms: usize, style: usize) -> BezPath {
    let around =
        |turn: f64, radius: f64| (Vec2::from_angle(TAU * (turn / arms as f64 - 0.25)) * radius).to_point();
    let inner = 14.0 + 2.0 * arms as f64;
    let mut path = BezPath::new();
    path.move_to(around(-0.5, inner));
    for arm in (0..arms).map(|arm| arm as f64) {
        match style {
            0 => path.line_to(around(arm, 50.0)),
            1 => {
                path.quad_to(around(arm - 0.36, 44.0), around(arm, 50.0));
                path.quad_to(around(arm + 0.36, 44.0), around(arm + 0.5, inner));
            }
            _ => {
                for (turn, radius) in [(-0.25, 50.0), (0.0, 41.0), (0.25, 50.0)] {
                    path.line_to(around(arm + turn, radius));
                }
            }
        }
        path.line_to(around(arm + 0.5, inner));
    }
    path.close_path();
    path
}

/// The shapes of a pattern that covers `area`, symmetric about its centre.
pub(in crate::print) fn pattern(pattern: Pattern, area: Rect) -> BezPath {
    const RAYS: u8 = 24;
    const PITCH: f64 = 6.0;
    let steps = |length: f64| {
        let each_way = (length / PITCH / 2.0) as i32 + 2;
        (-each_way..=each_way).map(|step| f64::from(step) * PITCH)
    };
    let mut path = BezPath::new();
    match pattern {
        Pattern::Rays => {
            let far = |ray: f64| Vec2::from_angle(TAU * ray / f64::from(RAYS)) * area.size().max_side();
            for ray in (0..RAYS).map(f64::from) {
                path.extend(polygon([Point::ZERO, far(ray - 0.25).to_point(), far(ray + 0.25).to_point()]));
            }
        }
        Pattern::Lattice => {
            for y in steps(area.height()) {
                steps(area.width()).for_each(|x| path.extend(at((x, y), 1.0) * star(4, PITCH / 2.0, 1.0)));
            }
        }
        Pattern::Chevrons => {
            let half = area.width() / 2.0;
            for y in steps(area.height() + area.width()) {
                let (drop, low) = (half / 2.0, y + PITCH / 2.0);
                let corners = [
                    (-half, y + drop),
                    (0.0, y),
                    (half, y + drop),
                    (half, low + drop),
                    (0.0, low),
                    (-half, low + drop),
                ];
                path.extend(polygon(corners));
            }
        }
    }
    Affine::translate(area.center().to_vec2()) * path
}
