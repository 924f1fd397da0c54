//! The marks for the four numbers and the tiers. Each has a shape of its own, so none rests on colour.

use kurbo::{Affine, BezPath, Circle, Point, RoundedRect};

use super::colour::Rgb;
use super::drawing::{Drawing, Item, Run, outline, polygon, star};
use super::font::{FontId, Shaper};
use crate::card::{Card, Colour, Tier};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Badge {
    Cost,
    Damage,
    Speed,
    Energy,
    Tier(Option<Colour>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Pip {
    badge: Badge,
    number: Option<u8>,
}

const NUMBERS: [(&str, Badge); 4] =
    [("cost", Badge::Cost), ("damage", Badge::Damage), ("speed", Badge::Speed), ("energy", Badge::Energy)];

impl Pip {
    pub fn numbers(card: &Card) -> [Self; 4] {
        let numbers = [card.cost, card.damage, card.speed, card.energy];
        std::array::from_fn(|at| Self { badge: NUMBERS[at].1, number: Some(numbers[at]) })
    }

    pub fn tier(tier: Tier) -> Self {
        Self { badge: Badge::Tier(tier.colour), number: Some(tier.number) }
    }

    /// Reads what stands between braces: `damage`, `2 damage`, `green` or `green 2`.
    pub fn parse(words: &str) -> Option<Self> {
        let number = |word: &str| word.parse().ok().filter(|&number| number <= 99 && !word.starts_with('+'));
        let (word, number) = match words.split_whitespace().collect::<Vec<_>>()[..] {
            [word] => (word, None),
            [first, word] if let Some(number) = number(first) => (word, Some(number)),
            [word, last] => (word, Some(number(last)?)),
            _ => return None,
        };
        let named = NUMBERS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|(_, badge)| *badge);
        Some(Self { badge: named.or_else(|| Some(Badge::Tier(Some(Colour::named(word)?))))?, number })
    }

    /// A figure that spans 100 units about its origin.
    pub fn draw(self, font: FontId, shaper: &Shaper<'_>) -> Drawing {
        let (shape, colour) = (self.badge.shape(), self.badge.colour());
        let mut drawing = Drawing::default();
        drawing.fill(shape.clone(), colour);
        drawing.stroke(Affine::scale(0.89) * shape.clone(), colour.mix(Rgb::WHITE, 0.8), 5.5);
        drawing.stroke(shape, Rgb::INK, 6.0);
        if let Some(number) = self.number {
            let word = shaper.word(&number.to_string(), font);
            // The middle of the shape's bulk, and the room there.
            let (middle, room, size): (_, _, f64) = match self.badge {
                Badge::Speed => (Point::new(-3.0, 0.0), 56.0, 68.0),
                Badge::Energy => (Point::new(0.0, -4.0), 60.0, 68.0),
                Badge::Tier(Some(Colour::Cyan)) => (Point::new(0.0, 12.0), 44.0, 58.0),
                Badge::Tier(Some(Colour::Magenta)) => (Point::ZERO, 50.0, 62.0),
                _ => (Point::ZERO, 60.0, 68.0),
            };
            let size = size.min(room / word.width.max(0.1));
            let start = middle + (-word.width * size / 2.0, 0.325 * size);
            let light = matches!(self.badge, Badge::Speed | Badge::Tier(_));
            let colour = if light { Rgb::INK } else { Rgb::WHITE };
            drawing.0.push(Item::Text(Run { start, size, spacing: 0.0, colour, words: vec![word] }));
        }
        drawing
    }
}

impl Badge {
    fn colour(self) -> Rgb {
        match self {
            Self::Cost => Rgb::hex(0x1f8f43),
            Self::Damage => Rgb::hex(0xd42a26),
            Self::Speed => Rgb::hex(0xffc91f),
            Self::Energy => Rgb::hex(0x1f6bd6),
            Self::Tier(colour) => Rgb::of_tier(colour),
        }
    }

    fn shape(self) -> BezPath {
        match self {
            Self::Cost => outline(Circle::new(Point::ZERO, 45.0)),
            Self::Damage => star(10, 52.0, 40.0),
            Self::Speed => {
                polygon([(-47., -41.), (17., -41.), (49., 0.), (17., 41.), (-47., 41.), (-35., 0.)])
            }
            Self::Energy => {
                let mut shield = BezPath::new();
                shield.move_to((0.0, -48.0));
                shield.quad_to((20.0, -39.0), (42.0, -39.0));
                shield.curve_to((44.0, 10.0), (34.0, 32.0), (0.0, 49.0));
                shield.curve_to((-34.0, 32.0), (-44.0, 10.0), (-42.0, -39.0));
                shield.quad_to((-20.0, -39.0), (0.0, -48.0));
                shield.close_path();
                shield
            }
            Self::Tier(Some(Colour::Green)) => outline(RoundedRect::new(-42.0, -42.0, 42.0, 42.0, 6.0)),
            Self::Tier(Some(Colour::Cyan)) => polygon([(0.0, -50.0), (52.0, 43.0), (-52.0, 43.0)]),
            Self::Tier(Some(Colour::Yellow)) => Affine::rotate(90_f64.to_radians()) * star(3, 50.0, 50.0),
            Self::Tier(Some(Colour::Magenta)) => star(2, 52.0, 52.0),
            Self::Tier(None) => polygon([(0., -48.), (43., -16.), (43., 43.), (-43., 43.), (-43., -16.)]),
        }
    }
}
