//! Pictures for cards that bring none: scenes, emblems, symbols and patterns.

mod heraldry;
mod land;
mod scene;
mod subject;

pub(super) use heraldry::{emblem, pattern, symbol};
pub(super) use scene::Scenery;

use kurbo::Affine;

use super::drawing::Drawing;
use super::picture::svg::{self, Tracer};

/// The groups of one of this folder's SVG files, by their ids.
fn figures(file: &str) -> Vec<(String, Drawing)> {
    let tree = svg::parse(file).expect("the built-in pictures are valid SVG");
    let figure = |node: &usvg::Node| {
        let usvg::Node::Group(group) = node else { return None };
        let mut tracer = Tracer::default();
        tracer.group(group, Affine::IDENTITY);
        Some((group.id().to_owned(), tracer.drawing))
    };
    // A view box that does not start at the origin wraps the figures in a group.
    let top = match tree.root().children() {
        [usvg::Node::Group(wrapper)] => wrapper,
        _ => tree.root(),
    };
    top.children().iter().filter_map(figure).collect()
}
