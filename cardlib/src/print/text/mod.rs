//! From a card's words to lines of shaped glyphs that fit a box.

mod fit;
mod font;
mod passage;
mod shape;

pub(super) use fit::{Align, Setting, set};
pub(super) use font::{Family, Font, FontId, Fonts};
pub(super) use passage::{Passage, Style};
pub(super) use shape::{Shaper, Word};
