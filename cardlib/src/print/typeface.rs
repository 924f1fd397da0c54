//! Matching fonts by name and by look, for a card's text and for an SVG's.

use skrifa::font::attribute::{Attributes, Style};

/// How heavy, wide and slanted a font is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Appearance {
    /// As in CSS: 400 is regular, and 700 is bold.
    pub weight: f32,
    /// As a percentage of the normal width.
    pub width: f32,
    pub italic: bool,
}

impl Appearance {
    pub const REGULAR: Self = Self { weight: 400.0, width: 100.0, italic: false };

    pub fn bold(self) -> Self {
        Self { weight: self.weight.max(700.0), ..self }
    }

    pub fn italic(self) -> Self {
        Self { italic: true, ..self }
    }

    /// How unlike two fonts look. As in CSS, the width counts most, then the slant, then the weight.
    pub fn distance(self, other: Self) -> (u32, bool, u32) {
        let apart = |one: f32, other: f32| (one - other).abs() as u32;
        (apart(self.width, other.width), self.italic != other.italic, apart(self.weight, other.weight))
    }
}

impl From<Attributes> for Appearance {
    fn from(attributes: Attributes) -> Self {
        let Attributes { weight, width, style } = attributes;
        let italic = !matches!(style, Style::Normal | Style::Oblique(Some(0.0)));
        Self { weight: weight.value(), width: width.percentage(), italic }
    }
}

/// A font's name without its case, spaces and hyphens, which programs write in different ways.
pub(super) fn name_key(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
