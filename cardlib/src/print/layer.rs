//! Drawing one layer of a template.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Ellipse, Rect, RoundedRect, Size, Vec2};

use super::art;
use super::colour::Rgb;
use super::context::RenderContext;
use super::drawing::{Drawing, Item, MM_PER_INCH, POINTS_PER_MM, at, centred, outline, polygon};
use super::font::FontId;
use super::picture::{ArtCrop, Focus, Picture, PlacedPicture, Recolour, broken};
use super::pip::Pip;
use super::template::{
    ColourMix, Layer, LayerContent, Outline, Palette, Part, Pips, ShapeKind, TemplateField,
};
use super::text::{self, Align, Passage, Style, TextFormat};
use crate::card::markup::split_emphasis;
use crate::card::{Asset, Card};
use crate::report::{Diagnostic, words};

/// A picture with fewer pixels an inch than this looks coarse, and gets a warning.
const COARSE_DPI: f64 = 150.0;
/// The smallest pip whose number can be read, in millimetres.
const LEAST_PIP: f64 = 3.0;

/// A template's colours and boxes, as they fall on one card.
pub(super) struct Layout {
    pub palette: Palette,
    pub boxes: Vec<Rect>,
    /// The card's size, in the template's units.
    pub size: Size,
    /// Millimetres in one of those units.
    pub scale: f64,
}

/// How a picture that fills a shape is cut to it.
#[derive(Clone, Copy)]
struct Crop {
    outline: Outline,
    focus: Focus,
}

/// A card while it is drawn, in the template's units.
pub(super) struct Canvas<'a> {
    context: &'a RenderContext<'a>,
    layout: &'a Layout,
    card: &'a Card,
    pub drawing: Drawing,
    pub findings: Vec<Diagnostic>,
    pub art: Option<ArtCrop>,
}

impl<'a> Canvas<'a> {
    pub fn new(context: &'a RenderContext<'a>, layout: &'a Layout, card: &'a Card) -> Self {
        Self { context, layout, card, drawing: Drawing::default(), findings: Vec::new(), art: None }
    }

    pub fn layer(&mut self, layer: &Layer) {
        let (context, layout, card) = (self.context, self.layout, self.card);
        let area = layout.boxes[layer.area];
        let paint = |mix: &ColourMix| mix.on(&layout.palette);
        match &layer.content {
            LayerContent::Shape { outline, fill, stroke, line } => {
                let path = outline.around(self.with_bleed(area));
                if let Some(fill) = fill {
                    self.drawing.gradient(path.clone(), fill.each_ref().map(paint));
                }
                if let Some(stroke) = stroke {
                    self.drawing.stroke(path, paint(stroke), *line);
                }
            }
            LayerContent::Pattern { outline, pattern, colour } => {
                let mut inside = Drawing::default();
                inside.fill(art::pattern(*pattern, self.with_bleed(area)), paint(colour));
                self.drawing.clip(outline.around(self.with_bleed(area)), inside);
            }
            LayerContent::Image { outline, picture, name, cover, colour } => {
                let recolour = colour.as_ref().map(paint).map_or(Recolour::None, Recolour::Plain);
                self.picture(
                    picture,
                    format!("the template's image {name}"),
                    area,
                    cover.then_some(Crop { outline: *outline, focus: Focus::CENTRE }),
                    recolour,
                );
            }
            LayerContent::Symbol { colour, silhouette } => {
                self.symbol(area, colour.as_ref().map(paint), *silhouette)
            }
            LayerContent::Text { parts, format, colours, caps } => {
                self.text(parts, *caps, area, format, colours.each_ref().map(paint));
            }
            LayerContent::Art { outline, ground } if context.options.art => self.art(area, *outline, *ground),
            LayerContent::Art { .. } => {}
            LayerContent::Emblem { colour, behind } => {
                let (name, colour, behind) = (card.emblem_or_name(), paint(colour), paint(behind));
                let key = ("emblem", name.to_owned(), [Some(colour), Some(behind)]);
                let figure = context.symbols.get(&key, || art::emblem(name, colour, behind, &context.shaper));
                self.drawing.place(figure, centred(area));
            }
            LayerContent::Pips { of, font, align } => {
                let pips = match of {
                    Pips::Numbers => Pip::numbers(card).into(),
                    Pips::Tier => Vec::from_iter(card.tier.map(Pip::tier)),
                    Pips::Grants => card.grants.iter().copied().map(Pip::tier).collect(),
                };
                self.pips(&pips, area, *font, *align);
            }
        }
    }

    /// A box that touches the card's edge goes on into the bleed.
    fn with_bleed(&self, area: Rect) -> Rect {
        // Slightly more than the bleed, so that rounding leaves no pale line along a picture's edge.
        let (size, bleed) = (self.layout.size, self.context.options.bleed / self.layout.scale + 0.02);
        let near = |edge: f64| if edge <= 1e-6 { edge.min(-bleed) } else { edge };
        let far = |edge: f64, whole: f64| if edge >= whole - 1e-6 { edge.max(whole + bleed) } else { edge };
        Rect::new(near(area.x0), near(area.y0), far(area.x1, size.width), far(area.y1, size.height))
    }

    fn warn(&mut self, message: String, hint: &str) {
        self.findings.push(Diagnostic::warning(message).hint(hint));
    }

    fn text(&mut self, parts: &[Part], caps: bool, area: Rect, format: &TextFormat, colours: [Rgb; 2]) {
        let (context, card) = (self.context, self.card);
        let (mut passage, mut style) = (Passage::new(caps), Style::Regular);
        for part in parts {
            match part {
                Part::Words(words) => passage.push_marked(words, &mut style),
                Part::Field(TemplateField::Text) => {
                    passage.push_rules(&card.text, &card.name, &context.set.vocabulary().keywords)
                }
                Part::Field(TemplateField::Flavor) => {
                    passage.push(&split_emphasis(&card.flavor).0, Style::Flavor)
                }
                Part::Field(field @ TemplateField::Extra(_)) => {
                    passage.push_with_pips(&field.of(card), style)
                }
                Part::Field(field) => passage.push(&field.of(card), style),
                Part::Revision => context
                    .set
                    .revision_of(card)
                    .into_iter()
                    .for_each(|number| passage.push(&format!("r{number}"), style)),
            }
        }
        if passage.is_empty() {
            return;
        }
        // Legibility is a matter of printed size, so a small card does not lower the least size.
        let format = TextFormat { least: format.least / self.layout.scale.min(1.0), ..*format };
        let pip = |pip| context.pip(pip, format.family.bold);
        let mut problems =
            text::set(&mut self.drawing, &passage, area, (&format, colours), &context.shaper, pip);

        let (name, what) =
            (&card.name, parts.iter().find_map(Part::field).map_or("text", TemplateField::noun));
        if problems.lines_cut > 0 {
            let (least, lost) =
                (format.least * self.layout.scale * POINTS_PER_MM, words::count(problems.lines_cut, "line"));
            let message = format!("{name}: the {what} does not fit at {least:.1} pt, and loses {lost}");
            self.warn(message, "shorten it, or give it a larger box in the template");
        }
        if !problems.missing.is_empty() {
            problems.missing.sort_unstable();
            problems.missing.dedup();
            let shown = problems.missing.iter().take(8).map(|&c| format!("`{c}` (U+{:04X})", u32::from(c)));
            let more = problems
                .missing
                .len()
                .checked_sub(8)
                .filter(|&more| more > 0)
                .map(|more| format!("{more} more"));
            let message = format!("{name}: no font has {}", words::list(shown.chain(more), "or"));
            self.warn(message, "add a font that does, with --font");
        }
        if problems.right_to_left {
            let message = format!(
                "{name}: the {what} has right-to-left writing, whose words are set from left to right"
            );
            self.warn(message, "check the order of the words");
        }
    }

    /// Draws pips in a row, or in a column if the box is tall.
    fn pips(&mut self, pips: &[Pip], area: Rect, font: FontId, align: Align) {
        const PITCH: f64 = 1.04;
        let (length, count) = (area.size().max_side(), pips.len() as f64);
        let size = area.size().min_side().min(length / (PITCH * (count - 1.0) + 1.0));
        if pips.len() > 4 && size * self.layout.scale < LEAST_PIP {
            let message = format!("{}: its {count} grants are too small to read", self.card.name);
            self.warn(message, "give it fewer, or give them a larger box in the template");
        }
        let along = if area.width() >= area.height() { Vec2::new(1.0, 0.0) } else { Vec2::new(0.0, 1.0) };
        let first = align.share_of(length - size * (PITCH * (count - 1.0) + 1.0)) + (size - length) / 2.0;
        for (step, pip) in pips.iter().enumerate() {
            let centre = area.center() + along * (first + step as f64 * size * PITCH);
            self.drawing.place(self.context.pip(*pip, font), at(centre, size / 100.0));
        }
    }

    fn art(&mut self, area: Rect, outline: Outline, ground: f64) {
        let (card, pale) = (self.card, self.context.options.ink.is_low());
        if let Some(art) = &card.art {
            let what = format!("the art of {} ({})", card.name, art.name());
            let crop = Crop { outline, focus: self.focus() };
            let picture = self.context.picture(art).ok();
            self.art = picture.map(|picture| crop.focus.crop(picture.size, area, self.layout.size));
            return self.asset(
                art,
                what,
                area,
                Some(crop),
                if pale { Recolour::Pale } else { Recolour::None },
            );
        }
        let whole = self.with_bleed(area);
        // The bleed adds to the picture's edges, and does not move its subject.
        let ground = (area.y0 + area.height() * ground - whole.y0) / whole.height();
        let scene = self.context.scenery.scene(card, self.layout.palette.faction, whole, ground, pale);
        self.drawing.clip(outline.around(whole), scene);
    }

    fn focus(&mut self) -> Focus {
        let Some(written) = Focus::written_on(self.card) else { return Focus::CENTRE };
        Focus::parse(written).unwrap_or_else(|| {
            let message = format!(
                "{}: the art focus `{written}` cannot be read, so the art is centred",
                self.card.name
            );
            self.warn(
                message,
                "write `top`, `bottom left`, or a point across and down such as `50% 20%`; add `2x` to zoom",
            );
            Focus::CENTRE
        })
    }

    fn symbol(&mut self, area: Rect, colour: Option<Rgb>, silhouette: bool) {
        let (context, faction) = (self.context, &self.card.faction);
        if let Some(symbol) = context.set.faction(faction).and_then(|faction| faction.symbol.as_ref()) {
            let what = format!("the symbol of {faction} ({})", symbol.name());
            let recolour = colour
                .map_or(Recolour::None, if silhouette { Recolour::Silhouette } else { Recolour::Plain });
            return self.asset(symbol, what, area, None, recolour);
        }
        let colour = colour.unwrap_or(self.layout.palette.faction);
        let key = ("symbol", faction.clone(), [Some(colour), None]);
        self.drawing.place(context.symbols.get(&key, || art::symbol(faction, colour)), centred(area));
    }

    fn asset(&mut self, asset: &Asset, what: String, area: Rect, crop: Option<Crop>, recolour: Recolour) {
        match self.context.picture(asset) {
            Ok(picture) => self.picture(&picture, what, area, crop, recolour),
            Err(why) => self.findings.push(broken(&what, &why)),
        }
    }

    /// Draws a picture. With a `crop` it fills that shape and is clipped to it. Without one, all of it shows.
    fn picture(
        &mut self,
        picture: &Arc<Picture>,
        what: String,
        area: Rect,
        crop: Option<Crop>,
        recolour: Recolour,
    ) {
        let size = picture.size;
        let whole = match crop {
            Some(crop) => crop.focus.cover(size, self.with_bleed(area)),
            None => {
                let scale = (area.width() / size.width).min(area.height() / size.height);
                Rect::from_center_size(area.center(), size * scale)
            }
        };
        let inches = whole.width() * self.layout.scale / MM_PER_INCH;
        let (dpi, wanted_dpi) = (size.width / inches, f64::from(self.context.options.dpi));
        let is_coarse = picture.is_bitmap() && dpi.round() < COARSE_DPI.min(wanted_dpi);
        if is_coarse && !matches!(recolour, Recolour::Silhouette(_)) {
            let [width, height] = [size.width, size.height].map(|side| (side * 300.0 / dpi).ceil());
            let message = format!("{what} is too coarse: it prints at {dpi:.0} dpi");
            self.warn(message, &format!("{width} × {height} pixels would give 300 dpi"));
        }
        for omission in &picture.omissions {
            self.warn(format!("{what} is printed without {}", omission.what), omission.hint);
        }
        let width = (inches * wanted_dpi).ceil() as u32;
        let placed = Item::Picture(
            PlacedPicture { picture: picture.clone(), area: whole, width, recolour, what }.into(),
        );
        match crop {
            Some(crop) => {
                self.drawing.clip(crop.outline.around(self.with_bleed(area)), Drawing(vec![placed]))
            }
            None => self.drawing.0.push(placed),
        }
    }
}

impl Outline {
    fn around(self, area: Rect) -> BezPath {
        let Rect { x0: left, y0: top, x1: right, y1: bottom } = area;
        let (middle, cut) = (area.center(), self.corner.min(area.size().min_side() / 2.0));
        match self.kind {
            ShapeKind::Rectangle if cut == 0.0 => outline(area),
            ShapeKind::Rectangle => outline(RoundedRect::from_rect(area, cut)),
            ShapeKind::Ellipse => outline(Ellipse::from_rect(area)),
            ShapeKind::Diamond => {
                polygon([(middle.x, top), (right, middle.y), (middle.x, bottom), (left, middle.y)])
            }
            ShapeKind::Pennant => polygon([
                (left, top),
                (right, top),
                (right, bottom),
                (middle.x, bottom - cut),
                (left, bottom),
            ]),
            ShapeKind::Bevel | ShapeKind::Ribbon => {
                let rise = if matches!(self.kind, ShapeKind::Ribbon) { area.height() / 2.0 } else { cut };
                let side =
                    [(left + cut, top), (left, top + rise), (left, bottom - rise), (left + cut, bottom)];
                let turned = Affine::rotate_about(std::f64::consts::PI, middle);
                let side = side.map(kurbo::Point::from);
                polygon(side.into_iter().chain(side.map(|corner| turned * corner)))
            }
        }
    }
}
