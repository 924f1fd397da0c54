//! Colours, and the ones that the rulebook fixes.

use super::random::Random;
use crate::card::{CardSet, Colour};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Rgb(pub [u8; 3]);

impl Rgb {
    pub const BLACK: Self = Self::hex(0x000000);
    pub const WHITE: Self = Self::hex(0xffffff);
    /// Outlines and dark numbers.
    pub const INK: Self = Self::hex(0x15171c);

    pub const fn hex(value: u32) -> Self {
        let [_, red, green, blue] = value.to_be_bytes();
        Self([red, green, blue])
    }

    /// Reads `#rrggbb` or `#rgb`.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#').filter(|digits| digits.bytes().all(|b| b.is_ascii_hexdigit()))?;
        let long: String = match digits.len() {
            3 => digits.chars().flat_map(|digit| [digit; 2]).collect(),
            6 => digits.into(),
            _ => return None,
        };
        u32::from_str_radix(&long, 16).ok().map(Self::hex)
    }

    pub fn of_tier(colour: Option<Colour>) -> Self {
        Self::hex(match colour {
            Some(Colour::Green) => 0x6fce5a,
            Some(Colour::Cyan) => 0x4fd6ea,
            Some(Colour::Yellow) => 0xffd83d,
            Some(Colour::Magenta) => 0xf272d2,
            None => 0xd9d6ce,
        })
    }

    /// The declared colour, or else one that follows from the name.
    pub fn of_faction(name: &str, set: &CardSet) -> Self {
        let declared = set.faction(name).and_then(|faction| Self::parse(faction.color.as_deref()?));
        declared.unwrap_or_else(|| Self::of_hue(Random::named(name).between(0.0, 360.0)))
    }

    fn of_hue(hue: f64) -> Self {
        Self([5.0, 3.0, 1.0].map(|shift: f64| {
            let turn = (shift + hue / 60.0) % 6.0;
            (160.0 - 112.0 * turn.min(4.0 - turn).clamp(0.0, 1.0)) as u8
        }))
    }

    /// In degrees. A grey has none.
    pub fn hue(self) -> Option<f64> {
        let [red, green, blue] = self.0.map(f64::from);
        let (across, up) = (2.0 * red - green - blue, 3_f64.sqrt() * (green - blue));
        (across.hypot(up) > 50.0).then(|| up.atan2(across).to_degrees().rem_euclid(360.0))
    }

    pub fn mix(self, other: Self, share: f64) -> Self {
        Self(std::array::from_fn(|at| {
            (f64::from(self.0[at]) * (1.0 - share) + f64::from(other.0[at]) * share).round() as u8
        }))
    }

    /// How light it looks, from 0 to 1.
    pub fn lightness(self) -> f64 {
        let [red, green, blue] = self.0.map(f64::from);
        (0.299 * red + 0.587 * green + 0.114 * blue) / 255.0
    }

    /// Darkened or paled to a lightness, so that a design works with any faction's colour.
    pub fn at_lightness(self, wanted: f64) -> Self {
        let now = self.lightness();
        if wanted < now {
            self.mix(Self::BLACK, 1.0 - wanted / now)
        } else {
            self.mix(Self::WHITE, (wanted - now) / (1.0 - now).max(0.001))
        }
    }
}
