//! Shaping, a word at a time, since a set of cards uses the same words again and again.

use std::ops::Range;
use std::sync::Arc;

use harfrust::{Buffer, Direction, Script, ShapeOptions, ShapePlan, ShaperFont};
use unicode_segmentation::UnicodeSegmentation;

use super::colour;
use super::set::{FontId, Fonts};
use crate::cache::Cache;
use crate::print::picture::PlacedPicture;

/// The variation selectors that ask for a character as plain text, and as an emoji.
const AS_TEXT: char = '\u{fe0e}';
const AS_EMOJI: char = '\u{fe0f}';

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
    pub source: GlyphSource,
    /// The advance without kerning, which is what a viewer assumes.
    pub natural: i32,
    pub advance: i32,
    pub right: i32,
    pub up: i32,
    /// The bytes of the word that it stands for.
    pub text: Range<usize>,
}

/// Where a PDF gets a glyph's shape.
pub(in crate::print) enum GlyphSource {
    /// A subset of the font's file.
    Embedded,
    /// The glyph's outline, for a font that a PDF cannot hold, such as a style of a variable font.
    Outline,
    /// A picture of the whole cluster, for a colour glyph.
    Picture(Arc<PlacedPicture>),
}

pub(in crate::print) struct Shaper<'a> {
    pub fonts: &'a Fonts,
    /// By the font that the text asks for.
    caches: Vec<FontCaches>,
    plans: Cache<(FontId, Option<Script>), ShapePlan>,
}

#[derive(Default)]
struct FontCaches {
    words: Cache<String, Word>,
    /// The font that prints each grapheme, if any does.
    providers: Cache<String, Option<FontId>>,
    pictures: Cache<String, Option<Arc<PlacedPicture>>>,
}

impl<'a> Shaper<'a> {
    pub fn new(fonts: &'a Fonts) -> Self {
        Self {
            fonts,
            caches: fonts.all.iter().map(|_| FontCaches::default()).collect(),
            plans: Cache::default(),
        }
    }

    pub fn word(&self, text: &str, font: FontId) -> Arc<Word> {
        let caches = &self.caches[font.0];
        caches.words.get(text, || {
            let mut word = Word { text: text.into(), ..Word::default() };
            let (mut start, mut current) = (0, font);
            // A grapheme comes from one font, or an accent or a joined emoji would fall apart.
            for (at, grapheme) in text.grapheme_indices(true) {
                let provider = *caches.providers.get(grapheme, || self.provider(grapheme, font));
                word.missing.extend(grapheme.chars().take(1).filter(|_| provider.is_none()));
                let needed = provider.unwrap_or(font);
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

    /// The first font that prints the whole grapheme, or else the first that prints its first character.
    fn provider(&self, grapheme: &str, wanted: FontId) -> Option<FontId> {
        let mut fonts = self.fonts.candidates(wanted);
        if grapheme.contains([AS_TEXT, AS_EMOJI]) {
            fonts.sort_by_key(|&font| self.fonts[font].has_colour() != grapheme.contains(AS_EMOJI));
        }
        let first_with = |text: &str| fonts.iter().copied().find(|&font| self.prints(text, font));
        first_with(grapheme).or_else(|| first_with(&grapheme[..grapheme.ceil_char_boundary(1)]))
    }

    /// Whether `font` has glyphs for `text` that show. A font may list a character and leave its glyph blank.
    fn prints(&self, text: &str, font: FontId) -> bool {
        let mut word = Word { text: text.into(), ..Word::default() };
        self.shape(&mut word, 0..text.len(), font);
        let is_invisible = text.trim().is_empty() || word.glyphs.iter().all(|glyph| glyph.advance == 0);
        let shows = |glyph: &Glyph| {
            matches!(glyph.source, GlyphSource::Picture(_)) || !self.fonts[font].outline(glyph.id).is_empty()
        };
        word.missing.is_empty() && (is_invisible || word.glyphs.iter().any(shows))
    }

    fn shape(&self, word: &mut Word, part: Range<usize>, id: FontId) {
        let (font, text) = (&self.fonts[id], &word.text[part.clone()]);
        let shaper = ShaperFont::new(&font.tables);
        let mut buffer = Buffer::new();
        buffer.push_str(text);
        buffer.guess_segment_properties();
        let (direction, script) = (buffer.direction(), buffer.script());
        word.right_to_left |= direction == Direction::RightToLeft;
        let plan =
            self.plans.get(&(id, script), || ShapePlan::new(&font.tables, direction, script, None, &[]));
        if harfrust::shape(&shaper, &mut buffer, ShapeOptions::new().plan(Some(&plan))).is_err() {
            word.missing.extend(text.chars());
            return;
        }
        let scaled = |units: i32| (i64::from(units) * 1000 / i64::from(font.tables.units_per_em())) as i32;
        let (infos, mut positions) = (buffer.glyph_infos(), buffer.glyph_positions().iter());
        let has_colour = font.has_colour();
        for cluster in infos.chunk_by(|one, next| one.cluster == next.cluster) {
            let start = cluster[0].cluster as usize;
            let later = infos.iter().map(|info| info.cluster as usize).filter(|&other| other > start);
            let end = later.min().unwrap_or(text.len());
            let characters = text.get(start..end).unwrap_or_default();
            let first = word.glyphs.len();
            for (info, position) in cluster.iter().zip(&mut positions) {
                // Of several glyphs for one cluster, the first stands for its text.
                let end = if word.glyphs.len() == first { end } else { start };
                word.glyphs.push(Glyph {
                    font: id,
                    id: u16::try_from(info.glyph_id).unwrap_or_default(),
                    source: if font.can_embed { GlyphSource::Embedded } else { GlyphSource::Outline },
                    natural: scaled(shaper.glyph_h_advance(info.glyph_id.into())),
                    advance: scaled(position.x_advance),
                    right: scaled(position.x_offset),
                    up: scaled(position.y_offset),
                    text: part.start + start..part.start + end,
                });
            }
            if cluster.iter().any(|info| info.glyph_id == 0) {
                let lacks = |c: &char| shaper.nominal_glyph((*c).into()).is_none();
                word.missing
                    .extend(characters.chars().filter(lacks).filter(|c| ![AS_TEXT, AS_EMOJI].contains(c)));
            } else if has_colour
                && word.glyphs[first..].iter().any(|glyph| font.is_colour_glyph(glyph.id))
                && let Some(picture) = self.picture(characters, id)
            {
                let advance =
                    word.glyphs.drain(first..).fold(0, |sum: i32, glyph| sum.saturating_add(glyph.advance));
                let (source, text) = (GlyphSource::Picture(picture), part.start + start..part.start + end);
                word.glyphs.push(Glyph {
                    font: id,
                    id: 0,
                    source,
                    natural: advance,
                    advance,
                    right: 0,
                    up: 0,
                    text,
                });
            }
        }
    }

    fn picture(&self, cluster: &str, font: FontId) -> Option<Arc<PlacedPicture>> {
        let draw = || colour::picture(cluster, font, &self.fonts[font]).map(Arc::new);
        Option::clone(&self.caches[font.0].pictures.get(cluster, draw))
    }
}
