//! A template and a card become a drawing.

use std::sync::Arc;

use kurbo::Affine;

use super::colour::Rgb;
use super::context::RenderContext;
use super::drawing::Drawing;
use super::layer::{Canvas, Layout};
use super::options::Options;
use super::picture::ArtCrop;
use super::template::{LayerContent, Palette, Side, Template, TemplateSet};
use crate::cache::Cache;
use crate::card::{Card, CardSet, Colour};
use crate::report::Diagnostic;

/// One side of one card, in millimetres from the top left of its cut edge.
pub(super) struct DrawnSide {
    pub figure: Arc<Drawing>,
    pub findings: Vec<Diagnostic>,
    pub art: Option<ArtCrop>,
}

/// All that cards with the same faction, tier colour and conditions have in common.
struct Design {
    layout: Layout,
    steps: Vec<Step>,
    findings: Vec<Diagnostic>,
}

enum Step {
    /// Consecutive layers that print nothing of the card's own, drawn once for all such cards.
    Frame(Arc<Drawing>),
    Layer(usize),
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct DesignKey {
    side: Side,
    faction: String,
    tier: Option<Colour>,
    /// Whether each variant, then each layer, applies.
    applies: Vec<bool>,
}

/// Draws the cards of one job, on any number of threads.
pub(super) struct CardRenderer<'a> {
    pub context: RenderContext<'a>,
    designs: Cache<DesignKey, Design>,
}

impl<'a> CardRenderer<'a> {
    pub fn new(templates: &'a TemplateSet, set: &'a CardSet, options: &'a Options) -> Self {
        Self { context: RenderContext::new(templates, set, options), designs: Cache::default() }
    }

    pub fn draw(&self, card: &Card, side: Side) -> DrawnSide {
        let template = self.context.templates.of(side);
        let conditions = template.variants.iter().map(|variant| &variant.when);
        let conditions = conditions.chain(template.layers.iter().map(|layer| &layer.when));
        let key = DesignKey {
            side,
            faction: card.faction.clone(),
            tier: card.tier.and_then(|tier| tier.colour),
            applies: conditions.map(|when| when.holds(card, self.context.options)).collect(),
        };
        let design = self.designs.get(&key, || self.design(template, card, &key));
        let mut canvas = Canvas::new(&self.context, &design.layout, card);
        canvas.findings.clone_from(&design.findings);
        for step in &design.steps {
            match step {
                Step::Frame(figure) => canvas.drawing.place(figure.clone(), Affine::IDENTITY),
                Step::Layer(at) => canvas.layer(&template.layers[*at]),
            }
        }
        let (mut scaled, mut figure) = (Drawing::default(), Drawing::default());
        scaled.place(canvas.drawing.into(), Affine::scale(design.layout.scale));
        // A PDF gets hundredths of a millimetre, so the bleed is rounded up to those.
        figure.clip(
            self.context.options.card.rect().inset((self.context.options.bleed * 100.0).ceil() / 100.0),
            scaled,
        );
        let listed = || self.context.set.id(&card.name).filter(|_| side == Side::Front);
        let place = |finding: Diagnostic| match listed() {
            Some(id) => finding.at(self.context.set.provenance.place(id.0 as usize)),
            None => finding,
        };
        DrawnSide {
            figure: figure.into(),
            findings: canvas.findings.into_iter().map(place).collect(),
            art: canvas.art,
        }
    }

    fn design(&self, template: &Template, card: &Card, key: &DesignKey) -> Design {
        let (variants, layers) = key.applies.split_at(template.variants.len());
        let (mut mixes, mut boxes): (Vec<_>, _) = (template.colours.iter().collect(), template.boxes.clone());
        for (variant, _) in template.variants.iter().zip(variants).filter(|(_, applies)| **applies) {
            variant.colours.iter().for_each(|(at, mix)| mixes[*at] = mix);
            variant.boxes.iter().for_each(|(at, edges)| boxes[*at] = *edges);
        }
        let faction = Rgb::of_faction(&card.faction, self.context.set);
        let mut palette = Palette { faction, tier: Rgb::of_tier(key.tier), named: Vec::new() };
        palette.named = mixes.iter().map(|mix| mix.on(&palette)).collect();
        let cut = self.context.options.card.rect().size();
        let scale = (cut.width / template.size.width).min(cut.height / template.size.height);
        let size = cut / scale;
        let boxes = boxes.iter().map(|edges| edges.on(size)).collect();
        let mut design = Design {
            layout: Layout { palette, boxes, size, scale },
            steps: Vec::new(),
            findings: Vec::new(),
        };

        let is_frame = |at: &usize| match &template.layers[*at].content {
            LayerContent::Shape { .. }
            | LayerContent::Pattern { .. }
            | LayerContent::Image { .. }
            | LayerContent::Symbol { .. } => true,
            LayerContent::Text { .. }
            | LayerContent::Art { .. }
            | LayerContent::Emblem { .. }
            | LayerContent::Pips { .. } => false,
        };
        let shown: Vec<_> = (0..layers.len()).filter(|&at| layers[at]).collect();
        for row in shown.chunk_by(|first, second| is_frame(first) && is_frame(second)) {
            if is_frame(&row[0]) {
                let mut canvas = Canvas::new(&self.context, &design.layout, card);
                row.iter().for_each(|&at| canvas.layer(&template.layers[at]));
                let Canvas { drawing, findings, .. } = canvas;
                design.steps.push(Step::Frame(drawing.into()));
                design.findings.extend(findings);
            } else {
                design.steps.push(Step::Layer(row[0]));
            }
        }
        design
    }
}
