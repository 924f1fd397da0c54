//! From a card's words to lines of shaped glyphs that fit a box.

mod fit;
mod passage;

pub(super) use fit::{Align, TextFormat, set};
pub use passage::plain_text;
pub(super) use passage::{Passage, Style};
