//! The fonts of a printer.

use std::borrow::Cow;
use std::sync::Arc;

use skrifa::MetadataProvider;
use skrifa::string::StringId;

use crate::input::limits::FONTS;
use crate::report::Diagnostic;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::print) struct FontId(pub usize);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::print) struct Family {
    pub regular: FontId,
    pub bold: FontId,
    pub italic: FontId,
}

pub(in crate::print) struct Font {
    file: String,
    pub bytes: Arc<Cow<'static, [u8]>>,
    /// Its PostScript name.
    pub name: String,
    pub(super) tables: harfrust::Font,
}

#[derive(Default)]
pub(in crate::print) struct Fonts {
    pub all: Vec<Font>,
    /// The built-in family: for text that names no font, and for characters that its font lacks.
    pub plain: Family,
    /// The fonts that are tried when the built-in family lacks a character too.
    pub fallbacks: Vec<FontId>,
}

impl Fonts {
    pub fn add(&mut self, file: &str, bytes: Cow<'static, [u8]>) -> Result<FontId, Diagnostic> {
        if let Some(known) = self.all.iter().position(|font| font.file == file) {
            return Ok(FontId(known));
        }
        if self.all.len() == FONTS {
            return Err(Diagnostic::error(format!("{file} is one more than the limit of {FONTS} fonts")));
        }
        let not_a_font = || Diagnostic::error(format!("{file} is not a TrueType or OpenType font"));
        let parsed = skrifa::FontRef::from_index(&bytes, 0).map_err(|_| not_a_font())?;
        // A font that cannot be subset is refused now, and not after the whole job has been drawn.
        if subsetter::subset(&bytes, 0, &subsetter::GlyphRemapper::new()).is_err() {
            return Err(Diagnostic::error(format!("{file} has no outlines that a PDF can hold")));
        }
        let name = parsed.localized_strings(StringId::POSTSCRIPT_NAME).english_or_first();
        let name = name.iter().flat_map(|name| name.chars());
        let name = name.filter(|c| c.is_ascii_alphanumeric() || *c == '-').take(60).collect();
        let bytes = Arc::new(bytes);
        let shared: Arc<dyn AsRef<[u8]> + Send + Sync> = bytes.clone();
        let tables = harfrust::Font::new(shared, 0).filter(|font| font.units_per_em() > 0);
        self.all.push(Font { file: file.into(), bytes, name, tables: tables.ok_or_else(not_a_font)? });
        Ok(FontId(self.all.len() - 1))
    }
}

impl std::ops::Index<FontId> for Fonts {
    type Output = Font;

    fn index(&self, id: FontId) -> &Font {
        &self.all[id.0]
    }
}
