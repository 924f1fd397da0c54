//! A template as it has been read: its boxes, variants and layers.

use std::sync::Arc;

use kurbo::{Rect, Size};

use super::colour_mix::ColourMix;
use super::field::{Part, TemplateField};
use super::when::When;
use crate::print::font::FontId;
use crate::print::picture::Picture;
use crate::print::text::{Align, TextFormat};

pub(in crate::print) struct Template {
    /// The card that it was drawn for. Another card scales it, and its boxes keep to their edges.
    pub size: Size,
    /// The named colours.
    pub colours: Vec<ColourMix>,
    /// Named boxes first, then those that layers spell out.
    pub boxes: Vec<Edges>,
    pub variants: Vec<Variant>,
    pub layers: Vec<Layer>,
    /// The names of the cards, in a template that holds its own words: the play aid.
    pub cards: Vec<String>,
}

/// Other colours and boxes for some cards.
pub(in crate::print) struct Variant {
    pub when: When,
    pub colours: Vec<(usize, ColourMix)>,
    pub boxes: Vec<(usize, Edges)>,
}

pub(in crate::print) struct Layer {
    pub when: When,
    pub area: usize,
    pub content: LayerContent,
}

pub(in crate::print) enum LayerContent {
    Shape {
        outline: Outline,
        fill: Option<[ColourMix; 2]>,
        stroke: Option<ColourMix>,
        line: f64,
    },
    Pattern {
        outline: Outline,
        pattern: Pattern,
        colour: ColourMix,
    },
    Image {
        outline: Outline,
        picture: Arc<Picture>,
        name: String,
        cover: bool,
        colour: Option<ColourMix>,
    },
    Symbol {
        colour: Option<ColourMix>,
        silhouette: bool,
    },
    /// The second colour is the flavor's.
    Text {
        parts: Vec<Part>,
        format: TextFormat,
        colours: [ColourMix; 2],
        caps: bool,
    },
    Art {
        outline: Outline,
        ground: f64,
    },
    Emblem {
        colour: ColourMix,
        behind: ColourMix,
    },
    Pips {
        of: Pips,
        font: FontId,
        align: Align,
    },
}

#[derive(Debug, Clone, Copy)]
pub(in crate::print) struct Outline {
    pub kind: ShapeKind,
    /// The radius of a corner, the depth of a cut or the length of a tail.
    pub corner: f64,
}

#[derive(Debug, Clone, Copy, Default)]
pub(in crate::print) enum ShapeKind {
    #[default]
    Rectangle,
    Bevel,
    Ellipse,
    Diamond,
    Ribbon,
    Pennant,
}

#[derive(Debug, Clone, Copy)]
pub(in crate::print) enum Pattern {
    Rays,
    Lattice,
    Chevrons,
}

#[derive(Debug, Clone, Copy)]
pub(in crate::print) enum Pips {
    Numbers,
    Tier,
    Grants,
}

/// A box, by its distances from the card's edges and its own size.
#[derive(Debug, Clone, Copy, Default)]
pub(in crate::print) struct Edges {
    /// Left, width and right.
    pub(super) across: [Option<f64>; 3],
    /// Top, height and bottom.
    pub(super) down: [Option<f64>; 3],
}

impl Edges {
    pub fn on(self, card: Size) -> Rect {
        let span = |edges: [Option<f64>; 3], whole: f64| match edges {
            [Some(near), Some(size), _] => (near, near + size),
            [None, Some(size), Some(far)] => (whole - far - size, whole - far),
            [None, Some(size), None] => ((whole - size) / 2.0, (whole + size) / 2.0),
            [near, None, far] => (near.unwrap_or(0.0), whole - far.unwrap_or(0.0)),
        };
        let ((left, right), (top, bottom)) = (span(self.across, card.width), span(self.down, card.height));
        Rect::new(left, top, right, bottom)
    }
}

impl Template {
    /// Every field that decides how a card looks in it.
    pub fn fields(&self) -> impl Iterator<Item = &TemplateField> {
        let conditions = self.variants.iter().map(|variant| &variant.when);
        let tested = conditions.chain(self.layers.iter().map(|layer| &layer.when)).flat_map(When::fields);
        let parts = self.layers.iter().flat_map(|layer| match &layer.content {
            LayerContent::Text { parts, .. } => parts.as_slice(),
            _ => &[],
        });
        tested.chain(parts.filter_map(Part::field))
    }
}
