//! Drawing one layer of a template.

use kurbo::{Affine, BezPath, Ellipse, Rect, RoundedRect, Vec2};

use super::art;
use super::colour::Rgb;
use super::drawing::{Drawing, Item, MM_PER_INCH, POINTS_PER_MM, at, centred, outline, polygon};
use super::picture::{Dye, Photo, Picture};
use super::pip::Pip;
use super::studio::{Look, Studio};
use super::template::{Content, Field, Form, Layer, Outline, Part, Pips, Tint};
use super::text::{self, Align, FontId, Passage, Setting, Style};
use crate::card::text::Outline as TextOutline;
use crate::card::{Asset, Card};
use crate::report::{Diagnostic, words};

/// Below this many pixels an inch, they show.
const COARSE_DPI: f64 = 150.0;
/// The smallest pip whose number can be read, in millimetres.
const LEAST_PIP: f64 = 3.0;

/// A card while it is drawn, in the template's units.
pub(super) struct Canvas<'a> {
    studio: &'a Studio<'a>,
    look: &'a Look,
    card: &'a Card,
    pub drawing: Drawing,
    pub findings: Vec<Diagnostic>,
}

impl<'a> Canvas<'a> {
    pub fn new(studio: &'a Studio<'a>, look: &'a Look, card: &'a Card) -> Self {
        Self { studio, look, card, drawing: Drawing::default(), findings: Vec::new() }
    }

    pub fn layer(&mut self, layer: &Layer) {
        let (studio, look, card) = (self.studio, self.look, self.card);
        let area = look.boxes[layer.area];
        let paint = |tint: &Tint| tint.on(&look.swatches);
        match &layer.content {
            Content::Shape { outline, fill, stroke, line } => {
                let path = outline.around(self.bled(area));
                if let Some(fill) = fill {
                    self.drawing.fade(path.clone(), fill.each_ref().map(paint));
                }
                if let Some(stroke) = stroke {
                    self.drawing.stroke(path, paint(stroke), *line);
                }
            }
            Content::Pattern { outline, pattern, colour } => {
                let mut inside = Drawing::default();
                inside.fill(art::pattern(*pattern, self.bled(area)), paint(colour));
                self.drawing.clip(outline.around(self.bled(area)), inside);
            }
            Content::Image { outline, picture, name, cover, colour } => {
                let dye = colour.as_ref().map(paint).map_or(Dye::None, Dye::Plain);
                self.picture(
                    picture,
                    format!("the template's image {name}"),
                    area,
                    cover.then_some(*outline),
                    dye,
                );
            }
            Content::Symbol { colour, silhouette } => {
                self.symbol(area, colour.as_ref().map(paint), *silhouette)
            }
            Content::Text { parts, setting, colours, caps } => {
                self.text(parts, *caps, area, setting, colours.each_ref().map(paint));
            }
            Content::Art { outline, ground } if studio.options.art => self.art(area, *outline, *ground),
            Content::Art { .. } => {}
            Content::Emblem { colour, behind } => {
                let (name, colour, behind) = (card.emblem_or_name(), paint(colour), paint(behind));
                let key = ("emblem", name.to_owned(), [Some(colour), Some(behind)]);
                let figure = studio.signs.get(&key, || art::emblem(name, colour, behind, &studio.shaper));
                self.drawing.place(figure, centred(area));
            }
            Content::Pips { of, font, align } => {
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
    fn bled(&self, area: Rect) -> Rect {
        // A hair more, so that rounding leaves no pale line along a picture's edge.
        let (size, bleed) = (self.look.size, self.studio.options.bleed / self.look.scale + 0.02);
        let near = |edge: f64| if edge <= 1e-6 { edge.min(-bleed) } else { edge };
        let far = |edge: f64, whole: f64| if edge >= whole - 1e-6 { edge.max(whole + bleed) } else { edge };
        Rect::new(near(area.x0), near(area.y0), far(area.x1, size.width), far(area.y1, size.height))
    }

    fn warn(&mut self, message: String, hint: &str) {
        self.findings.push(Diagnostic::warning(message).hint(hint));
    }

    fn text(&mut self, parts: &[Part], caps: bool, area: Rect, setting: &Setting, colours: [Rgb; 2]) {
        let (studio, card) = (self.studio, self.card);
        let (mut passage, mut style) = (Passage::new(caps), Style::Regular);
        for part in parts {
            match part {
                Part::Words(words) => passage.push_marked(words, &mut style),
                Part::Field(Field::Text) => passage.push_rules(
                    &card.text,
                    &TextOutline::of(&card.text, &card.name, &studio.set.vocabulary().keywords),
                ),
                Part::Field(Field::Flavor) => passage.push(&card.flavor, Style::Flavor),
                Part::Field(field @ Field::Extra(_)) => passage.push_with_pips(&field.of(card), style),
                Part::Field(field) => passage.push(&field.of(card), style),
            }
        }
        if passage.is_empty() {
            return;
        }
        // Legibility is a matter of printed size, so a small card does not lower the least size.
        let setting = Setting { least: setting.least / self.look.scale.min(1.0), ..*setting };
        let pip = |pip| studio.pip(pip, setting.family.bold);
        let mut trouble =
            text::set(&mut self.drawing, &passage, area, (&setting, colours), &studio.shaper, pip);

        let (name, what) = (&card.name, parts.iter().find_map(Part::field).map_or("text", Field::noun));
        if trouble.lines_cut > 0 {
            let (least, lost) =
                (setting.least * self.look.scale * POINTS_PER_MM, words::count(trouble.lines_cut, "line"));
            let message = format!("{name}: the {what} does not fit at {least:.1} pt, and loses {lost}");
            self.warn(message, "shorten it, or give it a larger box in the template");
        }
        if !trouble.missing.is_empty() {
            trouble.missing.sort_unstable();
            trouble.missing.dedup();
            let shown = trouble.missing.iter().take(8).map(|&c| format!("`{c}` (U+{:04X})", u32::from(c)));
            let more = trouble
                .missing
                .len()
                .checked_sub(8)
                .filter(|&more| more > 0)
                .map(|more| format!("{more} more"));
            let message = format!("{name}: no font has {}", words::list(shown.chain(more), "or"));
            self.warn(message, "add a font that does, with --font");
        }
        if trouble.right_to_left {
            let message = format!(
                "{name}: the {what} has right-to-left writing, whose words are set from left to right"
            );
            self.warn(message, "check the order of the words");
        }
    }

    /// In a row, or in a column if the box is tall.
    fn pips(&mut self, pips: &[Pip], area: Rect, font: FontId, align: Align) {
        const PITCH: f64 = 1.04;
        let (length, count) = (area.size().max_side(), pips.len() as f64);
        let size = area.size().min_side().min(length / (PITCH * (count - 1.0) + 1.0));
        if pips.len() > 4 && size * self.look.scale < LEAST_PIP {
            let message = format!("{}: its {count} grants are too small to read", self.card.name);
            self.warn(message, "give it fewer, or give them a larger box in the template");
        }
        let along = if area.width() >= area.height() { Vec2::new(1.0, 0.0) } else { Vec2::new(0.0, 1.0) };
        let first = align.share_of(length - size * (PITCH * (count - 1.0) + 1.0)) + (size - length) / 2.0;
        for (step, pip) in pips.iter().enumerate() {
            let centre = area.center() + along * (first + step as f64 * size * PITCH);
            self.drawing.place(self.studio.pip(*pip, font), at(centre, size / 100.0));
        }
    }

    fn art(&mut self, area: Rect, outline: Outline, ground: f64) {
        let (card, pale) = (self.card, self.studio.options.ink.is_low());
        if let Some(art) = &card.art {
            let what = format!("the art of {} ({})", card.name, art.name());
            return self.asset(art, what, area, Some(outline), if pale { Dye::Pale } else { Dye::None });
        }
        let whole = self.bled(area);
        // The bleed adds to the picture's edges, and does not move its subject.
        let ground = (area.y0 + area.height() * ground - whole.y0) / whole.height();
        let scene = self.studio.scenery.scene(card, self.look.swatches.faction, whole, ground, pale);
        self.drawing.clip(outline.around(whole), scene);
    }

    fn symbol(&mut self, area: Rect, colour: Option<Rgb>, silhouette: bool) {
        let (studio, faction) = (self.studio, &self.card.faction);
        if let Some(symbol) = studio.set.faction(faction).and_then(|faction| faction.symbol.as_ref()) {
            let what = format!("the symbol of {faction} ({})", symbol.name());
            let dye = colour.map_or(Dye::None, if silhouette { Dye::Silhouette } else { Dye::Plain });
            return self.asset(symbol, what, area, None, dye);
        }
        let colour = colour.unwrap_or(self.look.swatches.faction);
        let key = ("symbol", faction.clone(), [Some(colour), None]);
        self.drawing.place(studio.signs.get(&key, || art::symbol(faction, colour)), centred(area));
    }

    fn asset(&mut self, asset: &Asset, what: String, area: Rect, crop: Option<Outline>, dye: Dye) {
        match self.studio.picture(asset) {
            Ok(picture) => self.picture(&picture, what, area, crop, dye),
            Err(why) => self.findings.push(broken(&what, &why)),
        }
    }

    /// It fills `crop` and is cut to it. Without one, all of it shows.
    fn picture(&mut self, picture: &Picture, what: String, area: Rect, crop: Option<Outline>, dye: Dye) {
        let area = if crop.is_some() { self.bled(area) } else { area };
        let (across, down) = (area.width() / picture.size().width, area.height() / picture.size().height);
        let scale = if crop.is_some() { across.max(down) } else { across.min(down) };
        let mut inside = Drawing::default();
        match picture {
            Picture::Raster(raster) => {
                let whole = Rect::from_center_size(area.center(), picture.size() * scale);
                let (dpi, cap) =
                    (MM_PER_INCH / (scale * self.look.scale), f64::from(self.studio.options.dpi));
                if dpi.round() < COARSE_DPI.min(cap) && !matches!(dye, Dye::Silhouette(_)) {
                    let [width, height] =
                        [raster.width, raster.height].map(|side| (f64::from(side) * 300.0 / dpi).ceil());
                    let message = format!("{what} is too coarse: it prints at {dpi:.0} dpi");
                    self.warn(message, &format!("{width} × {height} pixels would give 300 dpi"));
                }
                let wanted = (f64::from(raster.width) * cap / dpi).ceil() as u32;
                let photo = Photo { raster: raster.clone(), area: whole, wanted, dye, what };
                inside.0.push(Item::Photo(photo.into()));
            }
            Picture::Vector(vector) => {
                if !vector.lost.is_empty() {
                    let message =
                        format!("{what} is printed without its {}", words::list(&vector.lost, "and"));
                    self.warn(message, "turn it into plain paths, or save it as a PNG");
                }
                let figure = match (dye, vector.plain) {
                    (Dye::Plain(colour), true) | (Dye::Silhouette(colour), _) => {
                        let key = ("picture", what, [Some(colour), None]);
                        self.studio.signs.get(&key, || vector.figure.recoloured(|_| colour))
                    }
                    (Dye::Pale, _) => vector.figure.recoloured(|colour| colour.mix(Rgb::WHITE, 0.5)).into(),
                    _ => vector.figure.clone(),
                };
                let (mut page, centre) = (Drawing::default(), area.center());
                page.place(figure, at(centre, scale));
                inside.clip(Rect::from_center_size(centre, vector.size * scale), page);
            }
        }
        match crop {
            Some(outline) => self.drawing.clip(outline.around(area), inside),
            None => self.drawing.0.append(&mut inside.0),
        }
    }
}

/// The fault for a picture that cannot be used.
pub(super) fn broken(what: &str, why: &str) -> Diagnostic {
    Diagnostic::error(format!("cannot print {what}: {why}"))
        .hint("mend the path, or save it again as a PNG or JPEG")
}

impl Outline {
    fn around(self, area: Rect) -> BezPath {
        let Rect { x0: left, y0: top, x1: right, y1: bottom } = area;
        let (middle, cut) = (area.center(), self.corner.min(area.size().min_side() / 2.0));
        match self.form {
            Form::Rectangle if cut == 0.0 => outline(area),
            Form::Rectangle => outline(RoundedRect::from_rect(area, cut)),
            Form::Ellipse => outline(Ellipse::from_rect(area)),
            Form::Diamond => {
                polygon([(middle.x, top), (right, middle.y), (middle.x, bottom), (left, middle.y)])
            }
            Form::Pennant => polygon([
                (left, top),
                (right, top),
                (right, bottom),
                (middle.x, bottom - cut),
                (left, bottom),
            ]),
            Form::Bevel | Form::Ribbon => {
                let rise = if matches!(self.form, Form::Ribbon) { area.height() / 2.0 } else { cut };
                let side =
                    [(left + cut, top), (left, top + rise), (left, bottom - rise), (left + cut, bottom)];
                let turned = Affine::rotate_about(std::f64::consts::PI, middle);
                let side = side.map(kurbo::Point::from);
                polygon(side.into_iter().chain(side.map(|corner| turned * corner)))
            }
        }
    }
}
