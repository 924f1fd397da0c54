//! What all the cards of one job share while they are drawn.

use std::sync::Arc;

use super::art::Scenery;
use super::colour::Rgb;
use super::drawing::Drawing;
use super::font::{FontId, Shaper};
use super::options::Options;
use super::picture::{Picture, PictureBytes, SvgFonts};
use super::pip::Pip;
use super::template::TemplateSet;
use crate::cache::Cache;
use crate::card::{Asset, CardSet};

/// The job's settings, and caches of the figures that several cards use. Threads share it.
pub(super) struct RenderContext<'a> {
    pub templates: &'a TemplateSet,
    pub set: &'a CardSet,
    pub options: &'a Options,
    pub shaper: Shaper<'a>,
    pub scenery: Scenery,
    /// Symbols and emblems, by what they show and their colours.
    pub symbols: Cache<(&'static str, String, [Option<Rgb>; 2]), Drawing>,
    pips: Cache<(Pip, FontId), Drawing>,
    pictures: Cache<String, (Asset, Result<Arc<Picture>, String>)>,
    svg_fonts: SvgFonts,
}

impl<'a> RenderContext<'a> {
    pub fn new(templates: &'a TemplateSet, set: &'a CardSet, options: &'a Options) -> Self {
        Self {
            templates,
            set,
            options,
            shaper: Shaper::new(&templates.fonts),
            scenery: Scenery::default(),
            symbols: Cache::default(),
            pips: Cache::default(),
            pictures: Cache::default(),
            svg_fonts: templates.fonts.for_svg(),
        }
    }

    pub fn pip(&self, pip: Pip, font: FontId) -> Arc<Drawing> {
        self.pips.get(&(pip, font), || pip.draw(font, &self.shaper))
    }

    pub fn picture(&self, asset: &Asset) -> Result<Arc<Picture>, String> {
        let read = || Picture::read(PictureBytes::Asset(asset.clone()), &self.svg_fonts).map(Arc::new);
        let known = self.pictures.get(asset.name(), || (asset.clone(), read()));
        // Card files in two folders may use one name for two pictures.
        if known.0 == *asset { known.1.clone() } else { read() }
    }
}
