//! What the pages use: glyphs, gradients, images and repeated figures, numbered in the order met.

use std::sync::Arc;

use foldhash::HashMap;

use crate::print::colour::Rgb;
use crate::print::drawing::{Drawing, Item};
use crate::print::font::{FontId, Glyph, GlyphSource};
use crate::print::picture::{PlacedPicture, Recolour};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Font,
    Type3Font,
    Shading,
    Image,
    Form,
}

impl Kind {
    pub fn prefix(self) -> &'static str {
        match self {
            Self::Font => "T",
            Self::Type3Font => "D",
            Self::Shading => "S",
            Self::Image => "I",
            Self::Form => "X",
        }
    }

    /// Where a resource dictionary lists it.
    pub fn heading(self) -> &'static str {
        match self {
            Self::Font | Self::Type3Font => "Font",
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

/// Up to 255 glyphs of one font that are drawn, since its file cannot supply them.
pub(super) struct Type3Font<'a> {
    pub font: FontId,
    /// From code 1: the glyph, and the text that it stands for.
    pub glyphs: Vec<(&'a Glyph, &'a str)>,
}

/// A glyph's font and id, and the hash of its picture if it has one.
type Type3Key = (FontId, u16, Option<u128>);

/// How a content stream names a glyph in its font.
pub(super) enum Code {
    Subset(u16),
    Type3(u8),
}

#[derive(Default)]
pub(super) struct ResourceTable<'a> {
    pub subsets: Vec<Option<Subset<'a>>>,
    pub type3_fonts: Vec<Type3Font<'a>>,
    pub shadings: Vec<[Rgb; 2]>,
    /// Of the uses of one picture, that which needs most pixels.
    pub images: Vec<&'a PlacedPicture>,
    pub forms: Vec<&'a Drawing>,
    /// The position of each drawn glyph's font, and its code there.
    type3_codes: HashMap<Type3Key, (usize, u8)>,
    shading_numbers: HashMap<[Rgb; 2], usize>,
    image_numbers: HashMap<(u128, Recolour), usize>,
    /// The figures met so far, by address. One becomes a form XObject when it is met again.
    figures: HashMap<usize, Option<usize>>,
}

impl<'a> ResourceTable<'a> {
    pub fn add(&mut self, drawing: &'a Drawing) {
        for item in &drawing.0 {
            match item {
                Item::Fill { .. } | Item::Stroke { .. } => {}
                Item::Gradient { colours, .. } => {
                    self.shading_numbers.entry(*colours).or_insert_with(|| {
                        self.shadings.push(*colours);
                        self.shadings.len() - 1
                    });
                }
                Item::Text(run) => {
                    for word in &run.words {
                        for glyph in &word.glyphs {
                            let text = || word.text.get(glyph.text.clone()).unwrap_or_default();
                            match glyph.source {
                                GlyphSource::Embedded => self.add_subset_glyph(glyph.font, glyph.id, text),
                                _ => self.add_type3_glyph(glyph, text()),
                            }
                        }
                    }
                }
                Item::Picture(placed) => self.add_image(placed),
                Item::Clip { inside, .. } => self.add(inside),
                Item::Place { figure, .. } => match self.figures.get_mut(&address(figure)) {
                    Some(Some(_)) => {}
                    Some(form) => {
                        *form = Some(self.forms.len());
                        self.forms.push(figure);
                    }
                    None => {
                        self.figures.insert(address(figure), None);
                        self.add(figure);
                    }
                },
            }
        }
    }

    fn add_subset_glyph(&mut self, font: FontId, id: u16, text: impl FnOnce() -> &'a str) {
        if self.subsets.len() <= font.0 {
            self.subsets.resize_with(font.0 + 1, || None);
        }
        let subset = self.subsets[font.0].get_or_insert_default();
        if subset.codes.len() <= id.into() {
            subset.codes.resize(usize::from(id) + 1, 0);
        }
        if id != 0 && subset.codes[usize::from(id)] == 0 {
            subset.glyphs.push((id, text()));
            subset.codes[usize::from(id)] = subset.glyphs.len() as u16;
        }
    }

    fn add_type3_glyph(&mut self, glyph: &'a Glyph, text: &'a str) {
        if self.type3_codes.contains_key(&type3_key(glyph)) {
            return;
        }
        let has_room =
            |type3: &Type3Font<'_>| type3.font == glyph.font && type3.glyphs.len() < u8::MAX.into();
        let number = self.type3_fonts.iter().rposition(has_room).unwrap_or_else(|| {
            self.type3_fonts.push(Type3Font { font: glyph.font, glyphs: Vec::new() });
            self.type3_fonts.len() - 1
        });
        let glyphs = &mut self.type3_fonts[number].glyphs;
        glyphs.push((glyph, text));
        self.type3_codes.insert(type3_key(glyph), (number, glyphs.len() as u8));
        if let GlyphSource::Picture(placed) = &glyph.source {
            self.add_image(placed);
        }
    }

    fn add_image(&mut self, placed: &'a PlacedPicture) {
        let number =
            *self.image_numbers.entry((placed.picture.hash, placed.recolour)).or_insert(self.images.len());
        match self.images.get_mut(number) {
            Some(known) if known.width < placed.width => *known = placed,
            Some(_) => {}
            None => self.images.push(placed),
        }
    }

    /// The PDF font that has a glyph, and the glyph's code in it.
    pub fn glyph(&self, glyph: &Glyph) -> (Resource, Code) {
        if let GlyphSource::Embedded = glyph.source {
            let code =
                self.subsets[glyph.font.0].as_ref().map_or(0, |subset| subset.codes[usize::from(glyph.id)]);
            return (Resource::font(glyph.font), Code::Subset(code));
        }
        let (number, code) = self.type3_codes[&type3_key(glyph)];
        (Resource { kind: Kind::Type3Font, number }, Code::Type3(code))
    }

    pub fn shading(&self, colours: [Rgb; 2]) -> Resource {
        Resource { kind: Kind::Shading, number: self.shading_numbers[&colours] }
    }

    pub fn image(&self, placed: &PlacedPicture) -> Resource {
        Resource { kind: Kind::Image, number: self.image_numbers[&(placed.picture.hash, placed.recolour)] }
    }

    pub fn form(&self, figure: &Arc<Drawing>) -> Option<Resource> {
        self.figures[&address(figure)].map(|number| Resource { kind: Kind::Form, number })
    }
}

fn type3_key(glyph: &Glyph) -> Type3Key {
    let picture =
        if let GlyphSource::Picture(placed) = &glyph.source { Some(placed.picture.hash) } else { None };
    (glyph.font, glyph.id, picture)
}

fn address(figure: &Arc<Drawing>) -> usize {
    Arc::as_ptr(figure).addr()
}
