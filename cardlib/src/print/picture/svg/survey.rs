//! A walk over everything that drawing an SVG would visit, to bound the work and to find missing glyphs.

use usvg::{Group, ImageKind, Node, Paint, Transform, Tree};

use super::omission::Omission;
use crate::input::limits::{SVG_DRAWN_SHAPES, SVG_TILE_AREA};

#[derive(Default)]
pub(super) struct Survey {
    pub has_text: bool,
    pub omissions: Vec<Omission>,
    /// In pixels.
    pub largest_bitmap: u64,
    shapes: usize,
    /// The area of the largest pattern tile, in the page's units.
    largest_tile: f32,
}

/// How many times a transform multiplies an area.
fn area_scale(transform: Transform) -> f32 {
    let (across, down) = transform.get_scale();
    across * down
}

impl Survey {
    pub fn of(tree: &Tree) -> Result<Self, String> {
        let mut survey = Self::default();
        survey.group(tree.root(), 1.0);
        if survey.shapes > SVG_DRAWN_SHAPES {
            return Err(format!(
                "with its patterns and masks, it passes the limit of {SVG_DRAWN_SHAPES} shapes"
            ));
        }
        if survey.largest_tile > SVG_TILE_AREA as f32 * tree.size().width() * tree.size().height() {
            return Err(format!(
                "a pattern's tile passes the limit of {SVG_TILE_AREA} times the picture's area"
            ));
        }
        Ok(survey)
    }

    /// A pattern or mask is drawn again for each shape that uses it, so nesting them multiplies the work.
    fn group(&mut self, group: &Group, outer: f32) {
        let scale = outer * area_scale(group.transform());
        for node in group.children() {
            self.shapes += 1;
            if self.shapes > SVG_DRAWN_SHAPES {
                return;
            }
            match node {
                Node::Path(path) => {
                    let paints = [path.fill().map(usvg::Fill::paint), path.stroke().map(usvg::Stroke::paint)];
                    paints.into_iter().flatten().for_each(|paint| self.paint(paint, scale));
                }
                Node::Group(inner) => {
                    node.subroots(|root| self.group(root, scale * area_scale(inner.transform())));
                    self.group(inner, scale);
                }
                Node::Image(image) if let ImageKind::SVG(tree) = image.kind() => {
                    self.group(tree.root(), scale)
                }
                Node::Image(image) => {
                    self.largest_bitmap =
                        self.largest_bitmap.max((image.size().width() * image.size().height()) as u64);
                }
                Node::Text(text) => {
                    self.text(text);
                    self.group(text.flattened(), scale);
                }
            }
        }
    }

    fn paint(&mut self, paint: &Paint, outer: f32) {
        if let Paint::Pattern(pattern) = paint {
            let (tile, scale) = (pattern.rect(), outer * area_scale(pattern.transform()));
            self.largest_tile = self.largest_tile.max(tile.width() * tile.height() * scale);
            self.group(pattern.root(), scale);
        }
    }

    fn text(&mut self, text: &usvg::Text) {
        self.has_text = true;
        let mut glyphs = text.layouted().iter().flat_map(|span| &span.positioned_glyphs);
        if let Some(glyph) = glyphs.find(|glyph| glyph.id.0 == 0 && !glyph.text.is_empty()) {
            self.omissions.push(Omission {
                what: format!("`{}`, which no font has", glyph.text),
                hint: "add a font that does, with --font, or turn the text into paths",
            });
        }
    }
}
