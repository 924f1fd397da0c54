//! Fonts, and words shaped into their glyphs.

mod file;
mod shape;

pub(super) use file::{Family, Font, FontId, Fonts};
pub(super) use shape::{Shaper, Word};
