//! Fonts, and words shaped into their glyphs.

mod colour;
mod face;
mod file;
mod set;
mod shape;

pub(super) use face::Font;
pub(super) use set::{Family, FontId, Fonts};
pub(super) use shape::{Glyph, GlyphSource, Shaper, Word};
