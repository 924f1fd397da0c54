//! Shaping, a word at a time, since a set of cards uses the same words again and again.

use std::sync::Arc;

use harfrust::{Buffer, Direction, Script, ShapeOptions, ShapePlan, ShaperFont};
use unicode_normalization::char::is_combining_mark;

use super::{FontId, Fonts};
use crate::cache::Cache;

/// Shaped text with no place to break it, and the space after it.
#[derive(Default)]
pub(in crate::print) struct Word {
    pub text: String,
    pub glyphs: Vec<Glyph>,
    /// In ems, without the space.
    pub width: f64,
    pub space: f64,
    /// The characters that no font has.
    pub missing: Vec<char>,
    pub right_to_left: bool,
}

/// Lengths are in thousandths of an em, as a PDF has them.
pub(in crate::print) struct Glyph {
    pub font: FontId,
    pub id: u16,
    /// The advance without kerning, which is what a viewer assumes.
    pub natural: i32,
    pub advance: i32,
    pub right: i32,
    pub up: i32,
    /// The bytes of the word that it stands for.
    pub text: std::ops::Range<usize>,
}

pub(in crate::print) struct Shaper<'a> {
    pub fonts: &'a Fonts,
    words: Vec<Cache<String, Word>>,
    plans: Cache<(FontId, Option<Script>), ShapePlan>,
}

impl<'a> Shaper<'a> {
    pub fn new(fonts: &'a Fonts) -> Self {
        Self { fonts, words: fonts.all.iter().map(|_| Cache::default()).collect(), plans: Cache::default() }
    }

    pub fn word(&self, text: &str, font: FontId) -> Arc<Word> {
        self.words[font.0].get(text, || {
            let mut word = Word { text: text.into(), ..Word::default() };
            let (mut start, mut current) = (0, font);
            for (at, c) in text.char_indices() {
                let needed = if is_combining_mark(c) { current } else { self.font_with(c, font) };
                if needed != current {
                    self.shape(&mut word, start..at, current);
                    (start, current) = (at, needed);
                }
            }
            self.shape(&mut word, start..text.len(), current);
            let ems = |glyph: &Glyph| f64::from(glyph.advance) / 1000.0;
            word.space = word.glyphs.last().filter(|_| text.ends_with(' ')).map_or(0.0, ems);
            word.width = word.glyphs.iter().map(ems).sum::<f64>() - word.space;
            word
        })
    }

    fn font_with(&self, c: char, wanted: FontId) -> FontId {
        let mut chain = [wanted, self.fonts.plain.regular].into_iter().chain(self.fonts.fallbacks.clone());
        let has =
            |font: &FontId| ShaperFont::new(&self.fonts[*font].tables).nominal_glyph(c.into()).is_some();
        chain.find(has).unwrap_or(wanted)
    }

    fn shape(&self, word: &mut Word, part: std::ops::Range<usize>, font: FontId) {
        let (tables, text) = (&self.fonts[font].tables, &word.text[part.clone()]);
        let shaper = ShaperFont::new(tables);
        let mut buffer = Buffer::new();
        buffer.push_str(text);
        buffer.guess_segment_properties();
        let (direction, script) = (buffer.direction(), buffer.script());
        word.right_to_left |= direction == Direction::RightToLeft;
        let plan = self.plans.get(&(font, script), || ShapePlan::new(tables, direction, script, None, &[]));
        if harfrust::shape(&shaper, &mut buffer, ShapeOptions::new().plan(Some(&plan))).is_err() {
            word.missing.extend(text.chars());
            return;
        }
        let scaled = |units: i32| (i64::from(units) * 1000 / i64::from(tables.units_per_em())) as i32;
        let clusters = || buffer.glyph_infos().iter().map(|info| info.cluster as usize);
        let mut previous = None;
        for (info, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            let start = info.cluster as usize;
            let end = clusters().filter(|&other| other > start).min().unwrap_or(text.len());
            if info.glyph_id == 0 {
                let lacks = |c: &char| shaper.nominal_glyph((*c).into()).is_none();
                word.missing.extend(text.get(start..end).unwrap_or_default().chars().filter(lacks));
            }
            // Of several glyphs for one character, the first stands for it.
            let end = if previous.replace(start) == Some(start) { start } else { end };
            word.glyphs.push(Glyph {
                font,
                id: u16::try_from(info.glyph_id).unwrap_or_default(),
                natural: scaled(shaper.glyph_h_advance(info.glyph_id.into())),
                advance: scaled(position.x_advance),
                right: scaled(position.x_offset),
                up: scaled(position.y_offset),
                text: part.start + start..part.start + end,
            });
        }
    }
}
