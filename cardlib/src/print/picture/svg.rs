//! The filled and stroked paths of an SVG file.

use std::sync::Arc;

use foldhash::HashMap;
use kurbo::{Affine, BezPath, Point, Size};
use usvg::roxmltree::{Document, Node, ParsingOptions};
use usvg::tiny_skia_path::PathSegment;

use crate::input::limits::SVG_BYTES;
use crate::print::colour::Rgb;
use crate::print::drawing::{Drawing, Item, Pen};

/// A drawing about its origin, whose longer side is 100.
#[derive(Clone)]
pub(in crate::print) struct Vector {
    pub figure: Arc<Drawing>,
    pub size: Size,
    /// It has one colour, so a template may choose another.
    pub plain: bool,
    /// What it holds that is not printed.
    pub lost: Vec<&'static str>,
}

pub(in crate::print) fn parse(text: &str) -> Result<usvg::Tree, String> {
    // A symbol may not pull in other files.
    let image_href = usvg::ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    let options = usvg::Options { max_depth: 64, ..usvg::Options::default() };
    let xml =
        Document::parse_with_options(text, ParsingOptions { allow_dtd: true, ..ParsingOptions::default() });
    let xml = xml.map_err(|fault| format!("it is not valid SVG: {fault}"))?;
    if !is_within_limit(&xml) {
        return Err(format!(
            "with its copies written out, it is larger than the limit of {} MB",
            SVG_BYTES >> 20
        ));
    }
    usvg::Tree::from_xmltree(&xml, &options, &usvg::Resolvers { image_href, ..Default::default() })
        .map_err(|fault| fault.to_string())
}

/// Whether the expanded drawing is within the limit. Each `<use>` is a copy, so a small file can stand for
/// gigabytes of paths.
fn is_within_limit(xml: &Document<'_>) -> bool {
    let mut ids: HashMap<_, Vec<_>> = HashMap::default();
    for node in xml.descendants() {
        ids.entry(node.attribute("id")).or_default().push(node);
    }
    let (mut pending, mut bytes) = (vec![xml.root_element()], 0);
    while let Some(node) = pending.pop().filter(|_| bytes <= SVG_BYTES) {
        let before = pending.len();
        pending.extend(node.children().filter(Node::is_element));
        for attribute in node.attributes() {
            bytes += attribute.value().len();
            let target = attribute.value().trim().strip_prefix('#').filter(|_| attribute.name() == "href");
            pending.extend(target.and_then(|id| ids.get(&Some(id))).into_iter().flatten());
        }
        bytes += 4 * (pending.len() - before);
    }
    bytes <= SVG_BYTES
}

pub(super) fn read(bytes: &[u8]) -> Result<Vector, String> {
    if bytes.len() > SVG_BYTES {
        return Err(format!("it is larger than the limit of {} MB for an SVG", SVG_BYTES >> 20));
    }
    let text = String::from_utf8_lossy(bytes);
    let tree = parse(text.trim_start_matches('\u{feff}'))?;
    let size = Size::new(tree.size().width().into(), tree.size().height().into());
    let scale = 100.0 / size.max_side();
    let mut converter = SvgConverter::default();
    converter.group(tree.root(), Affine::translate(size.to_vec2() / -2.0).then_scale(scale));
    if converter.drawing.0.is_empty() {
        return Err("it has no shapes to print".into());
    }
    let SvgConverter { drawing, mut lost, colours } = converter;
    let dropped = [("<text", "text"), ("<image", "pictures"), ("stroke-dasharray=", "dashes")];
    lost.extend(dropped.into_iter().filter(|(tag, _)| text.contains(tag)).map(|(_, what)| what));
    lost.sort_unstable();
    lost.dedup();
    let plain = colours.windows(2).all(|pair| pair[0] == pair[1]);
    Ok(Vector { figure: drawing.into(), size: size * scale, plain, lost })
}

#[derive(Default)]
pub(in crate::print) struct SvgConverter {
    pub drawing: Drawing,
    lost: Vec<&'static str>,
    colours: Vec<Rgb>,
}

impl SvgConverter {
    pub fn group(&mut self, group: &usvg::Group, outer: Affine) {
        let usvg::Transform { sx, ky, kx, sy, tx, ty } = group.transform();
        let outer = outer * Affine::new([sx, ky, kx, sy, tx, ty].map(f64::from));
        let effects = [
            (group.opacity().get() < 1.0, "transparency"),
            (group.mask().is_some(), "masks"),
            (group.clip_path().is_some(), "clipping"),
            (!group.filters().is_empty(), "filters"),
        ];
        self.lost.extend(effects.into_iter().filter(|(used, _)| *used).map(|(_, what)| what));
        for node in group.children() {
            match node {
                usvg::Node::Group(inner) => self.group(inner, outer),
                usvg::Node::Path(path) if path.is_visible() => self.path(path, outer),
                _ => {}
            }
        }
    }

    fn path(&mut self, source: &usvg::Path, transform: Affine) {
        let point =
            |point: usvg::tiny_skia_path::Point| transform * Point::new(point.x.into(), point.y.into());
        let mut path = BezPath::new();
        for segment in source.data().segments() {
            match segment {
                PathSegment::MoveTo(to) => path.move_to(point(to)),
                PathSegment::LineTo(to) => path.line_to(point(to)),
                PathSegment::QuadTo(by, to) => path.quad_to(point(by), point(to)),
                PathSegment::CubicTo(first, second, to) => {
                    path.curve_to(point(first), point(second), point(to))
                }
                PathSegment::Close => path.close_path(),
            }
        }
        if let Some(fill) = source.fill()
            && let Some(colour) = self.colour(fill.paint(), fill.opacity())
        {
            let even_odd = fill.rule() == usvg::FillRule::EvenOdd;
            self.drawing.0.push(Item::Fill { path: path.clone(), colour, even_odd });
        }
        if let Some(stroke) = source.stroke()
            && let Some(colour) = self.colour(stroke.paint(), stroke.opacity())
        {
            let pen = Pen {
                width: f64::from(stroke.width().get()) * transform.determinant().abs().sqrt(),
                round_ends: stroke.linecap() == usvg::LineCap::Round,
                round_corners: stroke.linejoin() == usvg::LineJoin::Round,
            };
            self.drawing.0.push(Item::Stroke { path, colour, pen });
        }
    }

    fn colour(&mut self, paint: &usvg::Paint, opacity: usvg::Opacity) -> Option<Rgb> {
        if opacity.get() == 0.0 {
            return None;
        }
        self.lost.extend((opacity.get() < 1.0).then_some("transparency"));
        let middle = |stops: &[usvg::Stop]| stops.get(stops.len() / 2).map(usvg::Stop::color);
        let (colour, lost) = match paint {
            usvg::Paint::Color(colour) => (Some(*colour), None),
            usvg::Paint::LinearGradient(gradient) => (middle(gradient.stops()), Some("gradients")),
            usvg::Paint::RadialGradient(gradient) => (middle(gradient.stops()), Some("gradients")),
            usvg::Paint::Pattern(_) => (None, Some("patterns")),
        };
        self.lost.extend(lost);
        let colour = colour.map(|colour| Rgb([colour.red, colour.green, colour.blue]));
        self.colours.extend(colour);
        colour
    }
}
