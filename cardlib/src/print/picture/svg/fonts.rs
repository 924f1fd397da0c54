//! The fonts for an SVG's text. They are the printer's own and not the system's, so a picture prints alike
//! on every machine.

use std::sync::{Arc, Mutex, PoisonError};

use usvg::{FontData, FontFamily, FontKey, FontResolver, FontStyle};

use super::omission::Omission;
use crate::print::typeface::{Appearance, name_key};

pub(in crate::print) struct SvgFont {
    pub data: FontData,
    pub tables: skrifa::Font,
    pub family: String,
    pub postscript_name: String,
    pub appearance: Appearance,
}

/// The first font's family is for text that names none, or one that is not here.
#[derive(Clone, Default)]
pub(in crate::print) struct SvgFonts(pub Arc<[SvgFont]>);

/// Chooses fonts for one SVG, and notes those that it has to replace.
pub(super) struct FontChooser<'a> {
    fonts: &'a [SvgFont],
    omissions: Mutex<Vec<Omission>>,
}

impl<'a> FontChooser<'a> {
    pub fn new(fonts: &'a SvgFonts) -> Self {
        Self { fonts: &fonts.0, omissions: Mutex::default() }
    }

    pub fn default_family(&self) -> &str {
        self.fonts.first().map_or("", |font| &font.family)
    }

    pub fn omissions(self) -> Vec<Omission> {
        self.omissions.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// Of the fonts that suit, the one that is most like `wanted`.
    fn nearest(&self, wanted: &usvg::Font, suits: impl Fn(FontKey, &SvgFont) -> bool) -> Option<FontKey> {
        let italic = wanted.style() != FontStyle::Normal;
        let wanted = Appearance { weight: wanted.weight().into(), italic, ..Appearance::REGULAR };
        let fonts = (0..).map(FontKey).zip(self.fonts).filter(|(key, font)| suits(*key, font));
        fonts.min_by_key(|(_, font)| font.appearance.distance(wanted)).map(|(key, _)| key)
    }

    fn named(&self, name: &str, wanted: &usvg::Font) -> Option<FontKey> {
        let name = name_key(name);
        self.nearest(wanted, |_, font| {
            name == name_key(&font.family) || name == name_key(&font.postscript_name)
        })
    }
}

impl FontResolver for FontChooser<'_> {
    fn select_font(&self, wanted: &usvg::Font) -> Option<FontKey> {
        let found = wanted.families().iter().find_map(|family| match family {
            FontFamily::Named(name) => self.named(name, wanted),
            FontFamily::SansSerif => self.named(self.default_family(), wanted),
            _ => None,
        });
        if let (None, [family, ..]) = (found, wanted.families()) {
            self.omissions.lock().unwrap_or_else(PoisonError::into_inner).push(Omission {
                what: format!("its font {family}"),
                hint: "add that font with --font, or turn the text into paths",
            });
        }
        found.or_else(|| self.named(self.default_family(), wanted))
    }

    fn select_fallback(&self, c: char, wanted: &usvg::Font, used: &[FontKey]) -> Option<FontKey> {
        self.nearest(wanted, |key, font| {
            !used.contains(&key) && font.tables.charmap().map_unicode(c).is_some()
        })
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        Some(self.fonts.get(usize::try_from(key.0).ok()?)?.data.clone())
    }
}
