//! A landscape for a card without art: the land is its faction's, and the light is its tier's.

use std::sync::Arc;

use kurbo::{Affine, Circle, Point, Rect, RoundedRect};

use super::land::{Land, REACH};
use super::subject::{self, SUBJECTS};
use crate::cache::Cache;
use crate::card::{Card, Colour};
use crate::print::colour::Rgb;
use crate::print::drawing::{Drawing, at, star};
use crate::print::random::Random;

/// The least that a picture shows, in the scene's units: across, and above the ground.
const VIEW: (f64, f64) = (76.0, 50.0);
/// How far a card may slide each strip.
const SLIDE: f64 = 70.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Light {
    faction: Rgb,
    tier: Option<Colour>,
    hour: Hour,
    pale: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Hour {
    Day,
    Dusk,
    Night,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    Sun,
    Weather,
    /// From the farthest to the ground.
    Ridge(usize),
    /// A position in [`SUBJECTS`], and whether it is in the distance.
    Subject(usize, bool),
}

/// The parts that scenes are put together from. Each is drawn, and stored in the PDF, once.
#[derive(Default)]
pub(in crate::print) struct Scenery(Cache<(Light, Part), Drawing>);

impl Scenery {
    /// Fills `area`, with the ground that share of the way down.
    pub fn scene(&self, card: &Card, faction: Rgb, area: Rect, ground: f64, pale: bool) -> Drawing {
        let mut random = Random::named(&card.name);
        let hour = [Hour::Day, Hour::Dusk, Hour::Night][random.below(3)];
        let light = Light { faction, tier: card.tier.and_then(|tier| tier.colour), hour, pale };
        let part = |part| -> Arc<Drawing> { self.0.get(&(light, part), || light.draw(part)) };
        let origin = Point::new(area.center().x, area.y0 + area.height() * ground);
        let scale = (area.width() / VIEW.0)
            .min((origin.y - area.y0) / VIEW.1)
            .max(area.width() / (2.0 * (REACH - SLIDE)));
        let view = at(origin, scale);
        let subject = subject::choose(card, &mut random);

        let mut scene = Drawing::default();
        scene.gradient(Rect { y1: origin.y, ..area }, light.sky());
        scene.place(
            part(Part::Sun),
            view * at(
                (random.between(-16.0, 16.0), random.between(-32.0, -24.0)),
                random.between(0.85, 1.15),
            ),
        );
        let mut slid = |y| view * at((random.between(-SLIDE, SLIDE), y), 1.0);
        scene.place(part(Part::Weather), slid(0.0));
        scene.place(part(Part::Ridge(0)), slid(-9.0));
        scene.place(part(Part::Ridge(1)), slid(-5.0));
        scene.place(part(Part::Ridge(2)), slid(-2.0));
        let ground = slid(0.0);
        let facing = if random.below(3) == 0 { view * Affine::FLIP_X } else { view };
        // A higher tier shows more figures.
        let class = &SUBJECTS[subject].class[..];
        let tier = card.tier.map_or(0, |tier| usize::from(tier.number));
        let others = match class {
            "infantry" => &[(-25.0, 0.0, 0.62), (27.0, 0.0, 0.55), (-38.0, 0.0, 0.5)]
                [..(2 * tier).saturating_sub(1).min(3)],
            "aircraft" => &[(-30.0, -32.0, 0.3), (32.0, -4.0, 0.35)][..tier.min(2)],
            _ => &[],
        };
        for &(x, y, size) in others {
            scene.place(part(Part::Subject(subject, true)), facing * at((x, y), size));
        }
        scene.place(part(Part::Ridge(3)), ground);
        scene.place(part(Part::Subject(subject, false)), facing * at((random.between(-3.0, 1.0), 0.6), 1.0));
        scene
    }
}

impl Light {
    /// The top of the sky, and the horizon.
    fn sky(self) -> [Rgb; 2] {
        let by_hour = match self.tier {
            Some(Colour::Green) => [(0x58b596, 0xf4f3b4), (0x5d8f6a, 0xffd88a), (0x0f4048, 0xaee0a8)],
            Some(Colour::Cyan) => [(0x2aa5dc, 0xe0f8f6), (0x3d86b8, 0xffdcb4), (0x0d2f5e, 0x8fdcea)],
            Some(Colour::Yellow) => [(0xf3b03a, 0xfff4bc), (0xe0622a, 0xffdc80), (0x4a2a3a, 0xffc860)],
            Some(Colour::Magenta) => [(0xb873d0, 0xffe4ea), (0xb03a8e, 0xffcfa4), (0x2c1660, 0xeea4e0)],
            None => [(0x6f9fc8, 0xfff0d0), (0x7a7fb0, 0xffd9a8), (0x22305a, 0xd8cfd0)],
        };
        let (high, low) = by_hour[self.hour as usize];
        if self.pale { [Rgb::WHITE; 2] } else { [Rgb::hex(high).mix(self.faction, 0.2), Rgb::hex(low)] }
    }

    /// The land, from the horizon's haze at 0 to the foreground at 1.
    fn land(self, nearness: f64) -> Rgb {
        let haze = self.sky()[1];
        match (self.pale, nearness) {
            (true, _) => haze.mix(self.faction.at_lightness(0.45), 0.04 + nearness * 0.2),
            (_, 1.0) => self.faction.at_lightness(0.13),
            _ => haze.mix(self.faction.at_lightness(0.36), nearness),
        }
    }

    fn draw(self, part: Part) -> Drawing {
        let mut drawing = Drawing::default();
        let [high, low] = self.sky();
        match part {
            Part::Sun if self.pale => drawing.stroke(Circle::new(Point::ZERO, 16.0), self.land(0.8), 0.5),
            Part::Sun => {
                let around = high.mix(low, 0.55);
                for (radius, glow) in [(25.0, 0.22), (20.0, 0.45), (15.5, 0.9)] {
                    drawing
                        .fill(Circle::new(Point::ZERO, radius), around.mix(low.mix(Rgb::WHITE, 0.6), glow));
                }
            }
            Part::Weather if self.pale => {}
            Part::Weather => self.weather(&mut drawing),
            Part::Ridge(depth) => {
                let (height, nearness) = [(17.0, 0.24), (11.0, 0.45), (5.0, 0.7), (1.6, 1.0)][depth];
                let land = match (Land::of(self.faction), depth) {
                    (_, 3) => Land::Level,
                    (Land::Forest, 0) | (Land::Mesas | Land::Peaks, 2) => Land::Hills,
                    (land, _) => land,
                };
                drawing.fill(land.strip(height, &mut Random::seeded(depth)), self.land(nearness));
            }
            Part::Subject(subject, distant) => {
                let shadow = self.faction.at_lightness(if self.pale { 0.42 } else { 0.1 });
                drawing = SUBJECTS[subject].figure.recoloured(|colour| match colour.0 {
                    _ if distant => self.land(0.95),
                    [0, 0, 0] => shadow,
                    [0xff, 0, 0] => Rgb::of_tier(self.tier.or(Some(Colour::Yellow))).mix(Rgb::WHITE, 0.25),
                    [0xcc, ..] if self.pale => self.land(0.7),
                    [0xcc, ..] => low.mix(Rgb::WHITE, 0.7),
                    _ => self.faction.at_lightness(if self.pale { 0.85 } else { 0.42 }),
                });
            }
        }
        drawing
    }

    /// Stars at night, and clouds by day.
    fn weather(self, drawing: &mut Drawing) {
        let mut random = Random::seeded(9);
        let colour = self.sky()[0].mix(self.sky()[1], 0.6).mix(Rgb::WHITE, 0.45);
        for step in 0..36 {
            let x = f64::from(step) * REACH / 18.0 - REACH;
            let (y, size) = (random.between(-70.0, -28.0), random.between(0.6, 1.4));
            if self.hour == Hour::Night {
                drawing.fill(at((x, y), size) * star(4, 1.4, 0.35), Rgb::WHITE);
                drawing.fill(at((x + 5.0, y / 2.0 - 14.0), size) * star(4, 0.8, 0.25), Rgb::WHITE);
            } else if step % 3 != 0 {
                drawing.fill(RoundedRect::new(x, y, x + 17.0 * size, y + 1.8, 0.9), colour);
                drawing.fill(RoundedRect::new(x + 4.0, y - 1.5, x + 4.0 + 7.0 * size, y + 0.4, 0.9), colour);
            }
        }
    }
}
