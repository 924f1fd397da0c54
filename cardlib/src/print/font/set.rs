//! The fonts of a printer.

use std::borrow::Cow;
use std::sync::Arc;

use super::face::Font;
use super::file::{FontFile, Instance};
use crate::input::limits::FONTS;
use crate::print::picture::SvgFonts;
use crate::print::typeface::Appearance;
use crate::report::Diagnostic;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::print) struct FontId(pub usize);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::print) struct Family {
    pub regular: FontId,
    pub bold: FontId,
    pub italic: FontId,
}

#[derive(Default)]
pub(in crate::print) struct Fonts {
    pub all: Vec<Font>,
    /// The built-in family, for text that names no font.
    pub plain: Family,
    /// Choices that were made for the user.
    pub notes: Vec<Diagnostic>,
    /// The fonts for characters that a text's own font lacks.
    fallbacks: Vec<FontId>,
    files: Vec<FontFile>,
}

impl Fonts {
    /// Adds the font that `selector` asks for in a file, with its bold and italic if the file has them.
    /// What the selector leaves open is made like `wanted`.
    pub fn add(
        &mut self,
        name: &str,
        bytes: Cow<'static, [u8]>,
        selector: &str,
        wanted: Appearance,
    ) -> Result<Family, Diagnostic> {
        let at = self.files.iter().position(|file| file.name == name).unwrap_or(self.files.len());
        if at == FONTS {
            return Err(Diagnostic::error(format!("{name} is one more than the limit of {FONTS} fonts")));
        } else if at == self.files.len() {
            self.files.push(FontFile::read(name, bytes)?);
            self.notes.extend(self.files[at].unnamed_choice(selector));
        }
        let file = &self.files[at];
        let regular = file.select(selector, wanted)?;
        let [bold, italic] = [Appearance::bold, Appearance::italic]
            .map(|style| file.restyled(&regular, style(regular.appearance())));
        let mut id = |instance: Instance| {
            let is_same = |font: &Font| {
                Arc::ptr_eq(&font.bytes, &file.bytes)
                    && (font.index, &font.variations) == (instance.index, &instance.variations)
            };
            if let Some(known) = self.all.iter().position(is_same) {
                return Ok(FontId(known));
            }
            self.all.push(Font::new(file, instance)?);
            Ok::<_, Diagnostic>(FontId(self.all.len() - 1))
        };
        Ok(Family { regular: id(regular)?, bold: id(bold)?, italic: id(italic)? })
    }

    /// Makes a family the last to be tried for characters that a text's own font lacks.
    pub fn add_fallback(&mut self, family: Family) {
        for font in [family.regular, family.bold, family.italic] {
            if !self.fallbacks.contains(&font) {
                self.fallbacks.push(font);
            }
        }
    }

    /// The fonts to try for text in `wanted`: that one, then the fallbacks' families in the order given, and
    /// within a family the most similar style first.
    pub(super) fn candidates(&self, wanted: FontId) -> Vec<FontId> {
        let mut fonts = self.fallbacks.clone();
        fonts.sort_by_key(|&font| {
            let family = self.fallbacks.iter().position(|&other| self[other].family == self[font].family);
            (family, self[font].appearance.distance(self[wanted].appearance))
        });
        fonts.insert(0, wanted);
        fonts
    }

    /// The fonts that have been added so far, for the text of SVG pictures.
    pub fn for_svg(&self) -> SvgFonts {
        SvgFonts(self.all.iter().map(Font::for_svg).collect())
    }
}

impl std::ops::Index<FontId> for Fonts {
    type Output = Font;

    fn index(&self, id: FontId) -> &Font {
        &self.all[id.0]
    }
}
