//! A template and a card become a drawing.

use std::sync::Arc;

use kurbo::{Affine, Rect, Size};

use super::Printer;
use super::art::Scenery;
use super::cache::Cache;
use super::colour::Rgb;
use super::drawing::Drawing;
use super::layer::Canvas;
use super::options::Options;
use super::picture::{Picture, Stored};
use super::pip::Pip;
use super::template::{Content, Swatches, Template};
use super::text::{FontId, Shaper};
use crate::card::{Asset, Card, CardSet, Colour};
use crate::report::Diagnostic;

/// The three templates of a printer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Side {
    Front,
    Back,
    Aid,
}

/// One side of one card, in millimetres from the top left of its cut edge.
pub(super) struct Face {
    pub figure: Arc<Drawing>,
    pub findings: Vec<Diagnostic>,
}

/// All that cards with the same frame have in common.
pub(super) struct Look {
    pub swatches: Swatches,
    pub boxes: Vec<Rect>,
    /// The card, in the template's units.
    pub size: Size,
    /// Millimetres in one of those units.
    pub scale: f64,
    steps: Vec<Step>,
    findings: Vec<Diagnostic>,
}

enum Step {
    /// Layers in a row that print nothing of the card's own.
    Frame(Arc<Drawing>),
    Layer(usize),
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct LookKey {
    side: Side,
    faction: String,
    tier: Option<Colour>,
    /// Whether each variant, then each layer, applies.
    applies: Vec<bool>,
}

/// What the cards of one job share while they are drawn, on any number of threads.
pub(super) struct Studio<'a> {
    pub printer: &'a Printer,
    pub set: &'a CardSet,
    pub options: &'a Options,
    pub shaper: Shaper<'a>,
    pub scenery: Scenery,
    /// Symbols and emblems, by what they show and their colours.
    pub signs: Cache<(&'static str, String, [Option<Rgb>; 2]), Drawing>,
    looks: Cache<LookKey, Look>,
    pips: Cache<(Pip, FontId), Drawing>,
    pictures: Cache<String, (Asset, Result<Picture, String>)>,
}

impl<'a> Studio<'a> {
    pub fn new(printer: &'a Printer, set: &'a CardSet, options: &'a Options) -> Self {
        Self {
            printer,
            set,
            options,
            shaper: Shaper::new(&printer.fonts),
            scenery: Scenery::default(),
            signs: Cache::default(),
            looks: Cache::default(),
            pips: Cache::default(),
            pictures: Cache::default(),
        }
    }

    pub fn draw(&self, card: &Card, side: Side) -> Face {
        let template = self.printer.template(side);
        let conditions = template.variants.iter().map(|variant| &variant.when);
        let conditions = conditions.chain(template.layers.iter().map(|layer| &layer.when));
        let key = LookKey {
            side,
            faction: card.faction.clone(),
            tier: card.tier.and_then(|tier| tier.colour),
            applies: conditions.map(|when| when.holds(card, self.options)).collect(),
        };
        let look = self.looks.get(&key, || self.look(template, card, &key));
        let mut canvas = Canvas::new(self, &look, card);
        canvas.findings.clone_from(&look.findings);
        for step in &look.steps {
            match step {
                Step::Frame(figure) => canvas.drawing.place(figure.clone(), Affine::IDENTITY),
                Step::Layer(at) => canvas.layer(&template.layers[*at]),
            }
        }
        let (mut scaled, mut figure) = (Drawing::default(), Drawing::default());
        scaled.place(canvas.drawing.into(), Affine::scale(look.scale));
        // A PDF gets hundredths of a millimetre, so the bleed is rounded up to those.
        figure.clip(self.options.card.rect().inset((self.options.bleed * 100.0).ceil() / 100.0), scaled);
        let listed = || self.set.id(&card.name).filter(|_| side == Side::Front);
        let place = |finding: Diagnostic| match listed() {
            Some(id) => finding.at(self.set.provenance.place(id.0 as usize)),
            None => finding,
        };
        Face { figure: figure.into(), findings: canvas.findings.into_iter().map(place).collect() }
    }

    fn look(&self, template: &Template, card: &Card, key: &LookKey) -> Look {
        let (variants, layers) = key.applies.split_at(template.variants.len());
        let (mut tints, mut boxes): (Vec<_>, _) = (template.colours.iter().collect(), template.boxes.clone());
        for (variant, _) in template.variants.iter().zip(variants).filter(|(_, applies)| **applies) {
            variant.colours.iter().for_each(|(at, tint)| tints[*at] = tint);
            variant.boxes.iter().for_each(|(at, edges)| boxes[*at] = *edges);
        }
        let faction = Rgb::of_faction(&card.faction, self.set);
        let mut swatches = Swatches { faction, tier: Rgb::of_tier(key.tier), named: Vec::new() };
        swatches.named = tints.iter().map(|tint| tint.on(&swatches)).collect();
        let cut = self.options.card.rect().size();
        let scale = (cut.width / template.size.width).min(cut.height / template.size.height);
        let size = cut / scale;
        let boxes = boxes.iter().map(|edges| edges.on(size)).collect();
        let mut look = Look { swatches, boxes, size, scale, steps: Vec::new(), findings: Vec::new() };

        let is_frame = |at: &usize| match &template.layers[*at].content {
            Content::Shape { .. }
            | Content::Pattern { .. }
            | Content::Image { .. }
            | Content::Symbol { .. } => true,
            Content::Text { .. } | Content::Art { .. } | Content::Emblem { .. } | Content::Pips { .. } => {
                false
            }
        };
        let shown: Vec<_> = (0..layers.len()).filter(|&at| layers[at]).collect();
        for row in shown.chunk_by(|first, second| is_frame(first) && is_frame(second)) {
            if is_frame(&row[0]) {
                let mut canvas = Canvas::new(self, &look, card);
                row.iter().for_each(|&at| canvas.layer(&template.layers[at]));
                let Canvas { drawing, findings, .. } = canvas;
                look.steps.push(Step::Frame(drawing.into()));
                look.findings.extend(findings);
            } else {
                look.steps.push(Step::Layer(row[0]));
            }
        }
        look
    }

    pub fn pip(&self, pip: Pip, font: FontId) -> Arc<Drawing> {
        self.pips.get(&(pip, font), || pip.draw(font, &self.shaper))
    }

    pub fn picture(&self, asset: &Asset) -> Result<Picture, String> {
        let read = || Picture::read(Stored::Asset(asset.clone()));
        let known = self.pictures.get(asset.name(), || (asset.clone(), read()));
        // Card files in two folders may use one name for two pictures.
        if known.0 == *asset { known.1.clone() } else { read() }
    }
}
