//! What the pages use: glyphs, gradients, images and repeated figures, numbered in the order met.

use std::sync::Arc;

use foldhash::HashMap;

use crate::print::colour::Rgb;
use crate::print::drawing::{Drawing, Item};
use crate::print::font::FontId;
use crate::print::raster::{PlacedRaster, Recolour};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Font,
    Shading,
    Image,
    Form,
}

impl Kind {
    pub fn prefix(self) -> &'static str {
        match self {
            Self::Font => "T",
            Self::Shading => "S",
            Self::Image => "I",
            Self::Form => "X",
        }
    }

    /// Where a resource dictionary lists it.
    pub fn heading(self) -> &'static str {
        match self {
            Self::Font => "Font",
            Self::Shading => "Shading",
            Self::Image | Self::Form => "XObject",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Resource {
    pub kind: Kind,
    pub number: usize,
}

impl Resource {
    pub fn font(font: FontId) -> Self {
        Self { kind: Kind::Font, number: font.0 }
    }

    pub fn name(self) -> String {
        format!("{}{}", self.kind.prefix(), self.number)
    }
}

/// The glyphs of one font's subset.
#[derive(Default)]
pub(super) struct Subset<'a> {
    /// By code: the glyph in the whole font, and the text that it stands for. Code 0 is not listed.
    pub glyphs: Vec<(u16, &'a str)>,
    /// By glyph in the whole font.
    codes: Vec<u16>,
}

#[derive(Default)]
pub(super) struct ResourceTable<'a> {
    pub subsets: Vec<Option<Subset<'a>>>,
    pub shadings: Vec<[Rgb; 2]>,
    /// Of the uses of one picture, that which needs most pixels.
    pub images: Vec<&'a PlacedRaster>,
    pub forms: Vec<&'a Drawing>,
    shading_numbers: HashMap<[Rgb; 2], usize>,
    image_numbers: HashMap<(u64, Recolour), usize>,
    /// The figures met so far, by address. One becomes a form XObject when it is met again.
    figures: HashMap<usize, Option<usize>>,
}

impl<'a> ResourceTable<'a> {
    pub fn take(&mut self, drawing: &'a Drawing) {
        for item in &drawing.0 {
            match item {
                Item::Fill { .. } | Item::Stroke { .. } => {}
                Item::Fade { colours, .. } => {
                    self.shading_numbers.entry(*colours).or_insert_with(|| {
                        self.shadings.push(*colours);
                        self.shadings.len() - 1
                    });
                }
                Item::Text(run) => {
                    for word in &run.words {
                        for glyph in &word.glyphs {
                            self.take_glyph(glyph.font, glyph.id, || word.text.get(glyph.text.clone()));
                        }
                    }
                }
                Item::PlacedRaster(placed) => {
                    let number = *self
                        .image_numbers
                        .entry((placed.raster.content, placed.recolour))
                        .or_insert(self.images.len());
                    match self.images.get_mut(number) {
                        Some(known) if known.wanted < placed.wanted => *known = placed,
                        Some(_) => {}
                        None => self.images.push(placed),
                    }
                }
                Item::Clip { inside, .. } => self.take(inside),
                Item::Place { figure, .. } => match self.figures.get_mut(&address(figure)) {
                    Some(Some(_)) => {}
                    Some(form) => {
                        *form = Some(self.forms.len());
                        self.forms.push(figure);
                    }
                    None => {
                        self.figures.insert(address(figure), None);
                        self.take(figure);
                    }
                },
            }
        }
    }

    fn take_glyph(&mut self, font: FontId, id: u16, text: impl FnOnce() -> Option<&'a str>) {
        if self.subsets.len() <= font.0 {
            self.subsets.resize_with(font.0 + 1, || None);
        }
        let subset = self.subsets[font.0].get_or_insert_default();
        if subset.codes.len() <= id.into() {
            subset.codes.resize(usize::from(id) + 1, 0);
        }
        if id != 0 && subset.codes[usize::from(id)] == 0 {
            subset.glyphs.push((id, text().unwrap_or_default()));
            subset.codes[usize::from(id)] = subset.glyphs.len() as u16;
        }
    }

    pub fn code(&self, font: FontId, id: u16) -> u16 {
        self.subsets[font.0].as_ref().map_or(0, |subset| subset.codes[usize::from(id)])
    }

    pub fn shading(&self, colours: [Rgb; 2]) -> Resource {
        Resource { kind: Kind::Shading, number: self.shading_numbers[&colours] }
    }

    pub fn image(&self, placed: &PlacedRaster) -> Resource {
        Resource { kind: Kind::Image, number: self.image_numbers[&(placed.raster.content, placed.recolour)] }
    }

    pub fn form(&self, figure: &Arc<Drawing>) -> Option<Resource> {
        self.figures[&address(figure)].map(|number| Resource { kind: Kind::Form, number })
    }
}

fn address(figure: &Arc<Drawing>) -> usize {
    Arc::as_ptr(figure).addr()
}
