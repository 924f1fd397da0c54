//! The figures that are built in as SVG. They are flat shapes, which each card recolours, so they are kept
//! as paths and not drawn as pictures.

use kurbo::{Affine, BezPath, Point};
use usvg::tiny_skia_path::PathSegment;
use usvg::{Group, Node, Paint};

use crate::print::colour::Rgb;
use crate::print::drawing::{Drawing, Item, Pen};

/// The groups of one of this folder's SVG files, by their ids.
pub(super) fn figures(file: &str) -> Vec<(String, Drawing)> {
    let tree = usvg::Tree::from_str(file, &usvg::Options::default(), &usvg::Resolvers::default())
        .expect("the built-in pictures are valid SVG");
    let figure = |node: &Node| {
        let Node::Group(group) = node else { return None };
        let mut drawing = Drawing::default();
        add_group(&mut drawing, group, Affine::IDENTITY);
        Some((group.id().to_owned(), drawing))
    };
    // A view box that does not start at the origin wraps the figures in a group.
    let top = match tree.root().children() {
        [Node::Group(wrapper)] => wrapper,
        _ => tree.root(),
    };
    top.children().iter().filter_map(figure).collect()
}

fn add_group(drawing: &mut Drawing, group: &Group, outer: Affine) {
    let usvg::Transform { sx, ky, kx, sy, tx, ty } = group.transform();
    let transform = outer * Affine::new([sx, ky, kx, sy, tx, ty].map(f64::from));
    for node in group.children() {
        match node {
            Node::Group(inner) => add_group(drawing, inner, transform),
            Node::Path(path) => add_path(drawing, path, transform),
            Node::Image(_) | Node::Text(_) => {}
        }
    }
}

fn add_path(drawing: &mut Drawing, source: &usvg::Path, transform: Affine) {
    let point = |point: usvg::tiny_skia_path::Point| transform * Point::new(point.x.into(), point.y.into());
    let mut path = BezPath::new();
    for segment in source.data().segments() {
        match segment {
            PathSegment::MoveTo(to) => path.move_to(point(to)),
            PathSegment::LineTo(to) => path.line_to(point(to)),
            PathSegment::QuadTo(by, to) => path.quad_to(point(by), point(to)),
            PathSegment::CubicTo(first, second, to) => path.curve_to(point(first), point(second), point(to)),
            PathSegment::Close => path.close_path(),
        }
    }
    let rgb = |colour: &usvg::Color| Rgb([colour.red, colour.green, colour.blue]);
    if let Some(Paint::Color(colour)) = source.fill().map(usvg::Fill::paint) {
        drawing.fill(path.clone(), rgb(colour));
    }
    if let Some(stroke) = source.stroke()
        && let Paint::Color(colour) = stroke.paint()
    {
        let width = f64::from(stroke.width().get()) * transform.determinant().abs().sqrt();
        drawing.0.push(Item::Stroke { path, colour: rgb(colour), pen: Pen { width, round_ends: true } });
    }
}
