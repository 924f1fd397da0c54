//! A drawing as the operators of a PDF content stream.
//!
//! printpdf's own operators cost several allocations a glyph, and cannot share a form.

use std::collections::BTreeSet;

use kurbo::{Affine, BezPath, PathEl, Point, Shape};
use lopdf::Stream;

use super::resources::{Code, Resource, ResourceTable};
use crate::print::colour::Rgb;
use crate::print::deflate::stream;
use crate::print::drawing::{Drawing, Item, Run};
use crate::print::picture::PlacedPicture;

pub(super) struct ContentStream<'a> {
    table: &'a ResourceTable<'a>,
    grey: bool,
    bytes: Vec<u8>,
    uses: BTreeSet<Resource>,
}

/// A content stream, and the resources that it names.
pub(super) struct Encoded {
    pub stream: Stream,
    pub uses: BTreeSet<Resource>,
}

impl<'a> ContentStream<'a> {
    pub fn new(table: &'a ResourceTable<'a>, grey: bool) -> Self {
        Self { table, grey, bytes: Vec::new(), uses: BTreeSet::new() }
    }

    pub fn finish(self) -> Encoded {
        Encoded { stream: stream(self.bytes), uses: self.uses }
    }

    fn put(&mut self, operators: &str) {
        self.bytes.extend_from_slice(operators.as_bytes());
    }

    fn digits(&mut self, number: u64) {
        if number >= 10 {
            self.digits(number / 10);
        }
        self.bytes.push(b'0' + (number % 10) as u8);
    }

    /// Writes a number rounded to `1 / parts`, and a space. `format!` is slow for floats.
    #[inline(always)]
    fn number(&mut self, value: f64, parts: u64) {
        let scaled = (value.abs().min(1e9) * parts as f64 + 0.5) as u64;
        if value < 0.0 && scaled > 0 {
            self.put("-");
        }
        self.digits(scaled / parts);
        let (mut rest, mut place) = (scaled % parts, parts / 10);
        if rest > 0 {
            self.put(".");
        }
        while rest > 0 {
            self.digits(rest / place);
            (rest, place) = (rest % place, place / 10);
        }
        self.put(" ");
    }

    fn points(&mut self, points: &[Point], operator: &str) {
        for point in points {
            self.number(point.x, 100);
            self.number(point.y, 100);
        }
        self.put(operator);
    }

    fn name(&mut self, resource: Resource) {
        self.uses.insert(resource);
        self.put("/");
        self.put(resource.kind.prefix());
        self.digits(resource.number as u64);
        self.put(" ");
    }

    pub fn transform(&mut self, transform: Affine) {
        if transform != Affine::IDENTITY {
            for (at, value) in transform.as_coeffs().into_iter().enumerate() {
                self.number(value, if at < 4 { 100_000 } else { 1000 });
            }
            self.put("cm\n");
        }
    }

    fn colour(&mut self, colour: Rgb, [in_colour, in_grey]: [&str; 2]) {
        if self.grey {
            self.number(colour.lightness(), 1000);
            self.put(in_grey);
        } else {
            colour.0.iter().for_each(|&channel| self.number(f64::from(channel) / 255.0, 1000));
            self.put(in_colour);
        }
    }

    fn path(&mut self, path: &BezPath) {
        let (mut start, mut pen) = (Point::ZERO, Point::ZERO);
        for element in path.elements() {
            match *element {
                PathEl::MoveTo(to) => {
                    start = to;
                    self.points(&[to], "m ");
                }
                PathEl::LineTo(to) => self.points(&[to], "l "),
                PathEl::QuadTo(by, to) => {
                    self.points(&[pen.lerp(by, 2.0 / 3.0), to.lerp(by, 2.0 / 3.0), to], "c ")
                }
                PathEl::CurveTo(first, second, to) => self.points(&[first, second, to], "c "),
                PathEl::ClosePath => self.put("h "),
            }
            pen = element.end_point().unwrap_or(start);
        }
    }

    fn clip(&mut self, path: &BezPath) {
        self.put("q ");
        self.path(path);
        self.put("W n\n");
    }

    pub fn drawing(&mut self, drawing: &Drawing) {
        drawing.0.iter().for_each(|item| self.item(item));
    }

    fn item(&mut self, item: &Item) {
        match item {
            Item::Fill { path, colour, even_odd } => {
                self.colour(*colour, ["rg ", "g "]);
                self.path(path);
                self.put(if *even_odd { "f*\n" } else { "f\n" });
            }
            Item::Stroke { path, colour, pen } => {
                self.colour(*colour, ["RG ", "G "]);
                self.number(pen.width, 1000);
                self.put(if pen.round_ends { "w 1 J 1 j " } else { "w 0 J 1 j " });
                self.path(path);
                self.put("S\n");
            }
            Item::Gradient { path, colours } => {
                let bounds = path.bounding_box();
                self.clip(path);
                self.transform(Affine::new([
                    bounds.width(),
                    0.0,
                    0.0,
                    bounds.height(),
                    bounds.x0,
                    bounds.y0,
                ]));
                self.name(self.table.shading(*colours));
                self.put("sh Q\n");
            }
            Item::Text(run) => self.text(run),
            Item::Picture(placed) => self.picture(placed),
            Item::Clip { path, inside } => {
                self.clip(path);
                self.drawing(inside);
                self.put("Q\n");
            }
            Item::Place { figure, at } => {
                self.put("q ");
                self.transform(*at);
                if let Some(form) = self.table.form(figure) {
                    self.name(form);
                    self.put("Do ");
                } else {
                    self.drawing(figure);
                }
                self.put("Q\n");
            }
        }
    }

    fn picture(&mut self, placed: &PlacedPicture) {
        let area = placed.area;
        self.put("q ");
        self.transform(Affine::new([area.width(), 0.0, 0.0, -area.height(), area.x0, area.y1]));
        self.name(self.table.image(placed));
        self.put("Do Q\n");
    }

    /// A glyph of a Type 3 font that takes the colour of its text.
    pub fn outline_glyph(&mut self, advance: i32, outline: &BezPath) {
        let bounds = outline.bounding_box().expand();
        self.points(&[(advance.into(), 0.0).into(), bounds.origin(), (bounds.x1, bounds.y1).into()], "d1\n");
        if !outline.is_empty() {
            self.path(outline);
            self.put("f\n");
        }
    }

    /// A glyph of a Type 3 font that has its own colours.
    pub fn picture_glyph(&mut self, advance: i32, placed: &PlacedPicture) {
        self.points(&[(advance.into(), 0.0).into()], "d0\n");
        self.transform(Affine::FLIP_Y);
        self.picture(placed);
    }

    fn string_byte(&mut self, byte: u8) {
        match byte {
            b'(' | b')' | b'\\' => self.bytes.extend([b'\\', byte]),
            b'\r' => self.put("\\r"),
            _ => self.bytes.push(byte),
        }
    }

    fn text(&mut self, run: &Run) {
        self.put("BT ");
        self.colour(run.colour, ["rg ", "g "]);
        // The page's y runs down, so the glyphs are turned back.
        for value in [run.size, 0.0, 0.0, -run.size] {
            self.number(value, 1000);
        }
        self.points(&[run.start], "Tm ");
        self.number(run.spacing, 1000);
        self.put("Tc ");
        let (mut state, mut pending_kern) = (None, 0);
        for glyph in run.words.iter().flat_map(|word| &word.glyphs) {
            let (font, code) = self.table.glyph(glyph);
            if state != Some((font, glyph.up)) {
                self.put(if state.is_some() { ")]TJ " } else { "" });
                self.name(font);
                self.put("1 Tf ");
                self.number(f64::from(glyph.up) / 1000.0, 1000);
                self.put("Ts[(");
                state = Some((font, glyph.up));
            }
            let kern = f64::from(pending_kern) + f64::from(glyph.right);
            if kern != 0.0 {
                self.put(")");
                self.number(-kern, 1);
                self.put("(");
            }
            match code {
                Code::Subset(code) => code.to_be_bytes().into_iter().for_each(|byte| self.string_byte(byte)),
                Code::Type3(byte) => self.string_byte(byte),
            }
            pending_kern = glyph.advance.saturating_sub(glyph.natural).saturating_sub(glyph.right);
        }
        self.put(if state.is_some() { ")]TJ ET\n" } else { "ET\n" });
    }
}
