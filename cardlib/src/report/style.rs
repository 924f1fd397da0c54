//! Text for a terminal: with or without colour, and with no control characters.

use std::borrow::Cow;

/// Whether rendered text carries colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// Text alone.
    Plain,
    /// Text with ANSI colours.
    Colour,
}

/// Stands for a line that is not known. It is a noncharacter, which `printable` lets no text hold.
pub(super) const UNKNOWN_LINE: char = '\u{fdd0}';

/// Users' text made safe for a terminal: each control character but the line break becomes visible.
pub fn printable(text: &str) -> Cow<'_, str> {
    if text.chars().all(|c| visible(c) == c) {
        Cow::Borrowed(text)
    } else {
        Cow::Owned(text.chars().map(visible).collect())
    }
}

fn visible(c: char) -> char {
    match c {
        '\n' => c,
        '\t' => ' ',
        '\0'..='\x1f' => char::from_u32(0x2400 + u32::from(c)).unwrap_or('\u{fffd}'),
        // Unicode's bidirectional overrides and isolates could reorder the rest of a verdict.
        '\x7f'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | UNKNOWN_LINE => '\u{fffd}',
        _ => c,
    }
}
