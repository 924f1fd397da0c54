//! One font in one style, ready for shaping and for a PDF.

use std::borrow::Cow;
use std::sync::Arc;

use kurbo::{Affine, BezPath};
use skrifa::font::Variation;
use skrifa::font::glyph::outline::DrawOptions;
use skrifa::raw::TableProvider;
use skrifa::raw::types::NameId;
use skrifa::{DrawMemory, PathSink};

use super::file::{FontFile, Instance};
use crate::print::picture::{SvgFont, links_to_files};
use crate::print::typeface::Appearance;
use crate::report::Diagnostic;

pub(in crate::print) struct Font {
    /// The whole file, and the face's position in it.
    pub bytes: Arc<Cow<'static, [u8]>>,
    pub index: u32,
    /// Its PostScript name or, if it is varied, its family and variations.
    pub name: String,
    pub(super) family: String,
    pub(super) appearance: Appearance,
    pub(super) variations: Vec<Variation>,
    /// The tables, with the variations applied.
    pub(super) tables: skrifa::Font,
    /// Whether a PDF can hold a subset of the file. If not, the glyphs' outlines are written one by one.
    pub(super) can_embed: bool,
}

impl Font {
    /// A font that could not be printed is refused now, and not after the whole job has been drawn.
    pub(super) fn new(file: &FontFile, instance: Instance) -> Result<Self, Diagnostic> {
        let tables = instance.tables.instance_builder().variations(&instance.variations).build();
        let is_varied = tables.normalized_coords().iter().any(|coordinate| coordinate.to_bits() != 0);
        let no_glyphs = subsetter::GlyphRemapper::new();
        let can_embed = !is_varied && subsetter::subset(&file.bytes, instance.index, &no_glyphs).is_ok();
        let postscript_name =
            if is_varied { instance.family.clone() } else { instance.name(&[NameId::POSTSCRIPT_NAME]) };
        let postscript_name = postscript_name.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '-');
        let mut name: String = postscript_name.take(60).collect();
        for Variation { tag, value } in instance.variations.iter().filter(|_| is_varied) {
            name += &format!("_{value:.0}{tag}");
        }
        let font = Self {
            bytes: file.bytes.clone(),
            index: instance.index,
            name,
            appearance: instance.appearance(),
            family: instance.family,
            variations: instance.variations,
            tables,
            can_embed,
        };
        if font.tables.outline_glyphs().source().is_none() && !font.has_colour() {
            return Err(Diagnostic::error(format!("{} has neither outlines nor colour glyphs", file.name)));
        }
        if font.svg_documents().any(links_to_files) {
            let message =
                format!("{} has SVG glyphs that are damaged, or that link to other files", file.name);
            return Err(Diagnostic::error(message).hint("use another version of the font"));
        }
        Ok(font)
    }

    fn svg_documents(&self) -> impl Iterator<Item = &[u8]> {
        let list = self.tables.tables().svg().and_then(|table| table.svg_document_list()).ok();
        let mut places: Vec<_> = (list.iter().flat_map(|list| list.document_records()))
            .map(|record| (record.svg_doc_offset() as usize, record.svg_doc_length() as usize))
            .collect();
        // Many records may share one document.
        places.sort_unstable();
        places.dedup();
        let data = list.map_or(&[][..], |list| list.offset_data().as_bytes());
        places.into_iter().filter_map(move |(start, length)| data.get(start..)?.get(..length))
    }

    /// Whether any of its glyphs is a picture, in any of OpenType's formats: COLR, SVG, CBDT or sbix.
    pub(super) fn has_colour(&self) -> bool {
        let tables = self.tables.tables();
        tables.colr().is_ok() || tables.svg().is_ok() || tables.cbdt().is_ok() || tables.sbix().is_ok()
    }

    pub(super) fn is_colour_glyph(&self, id: u16) -> bool {
        let (font, id) = (&self.tables, skrifa::GlyphId::from(id));
        let bitmap = || font.bitmap_strikes().select_bitmap(id, None);
        font.color_glyphs().get(id).is_some()
            || font.tables().svg().is_ok_and(|table| table.glyph_data(id).is_some())
            || bitmap()
                .is_some_and(|bitmap| matches!(bitmap.pixels(), skrifa::font::glyph::bitmap::Pixels::Png(_)))
    }

    /// A glyph's outline in thousandths of an em, with y upwards. It is empty if the glyph has none.
    pub fn outline(&self, id: u16) -> BezPath {
        let mut pen = Pen::default();
        let glyph = self.tables.outline_glyphs().get(id.into());
        let drawn =
            glyph.and_then(|glyph| glyph.draw(&DrawOptions::default(), DrawMemory::Scratch, &mut pen).ok());
        let scale = Affine::scale(1000.0 / f64::from(self.tables.units_per_em()));
        drawn.map(|_| scale * pen.0).unwrap_or_default()
    }

    pub(super) fn for_svg(&self) -> SvgFont {
        SvgFont {
            data: usvg::FontData { data: self.bytes.clone(), index: self.index },
            tables: self.tables.clone(),
            family: self.family.clone(),
            postscript_name: self.name.clone(),
            appearance: self.appearance,
        }
    }
}

#[derive(Default)]
struct Pen(BezPath);

impl PathSink for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to((x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to((x, y));
    }

    fn quad_to(&mut self, by_x: f32, by_y: f32, x: f32, y: f32) {
        self.0.quad_to((by_x, by_y), (x, y));
    }

    fn curve_to(&mut self, first_x: f32, first_y: f32, second_x: f32, second_y: f32, x: f32, y: f32) {
        self.0.curve_to((first_x, first_y), (second_x, second_y), (x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}
