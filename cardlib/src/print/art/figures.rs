//! The figures that are built in as SVG.

use kurbo::Affine;

use crate::print::drawing::Drawing;
use crate::print::picture::svg::{self, SvgConverter};

/// The groups of one of this folder's SVG files, by their ids.
pub(super) fn figures(file: &str) -> Vec<(String, Drawing)> {
    let tree = svg::parse(file).expect("the built-in pictures are valid SVG");
    let figure = |node: &usvg::Node| {
        let usvg::Node::Group(group) = node else { return None };
        let mut converter = SvgConverter::default();
        converter.group(group, Affine::IDENTITY);
        Some((group.id().to_owned(), converter.drawing))
    };
    // A view box that does not start at the origin wraps the figures in a group.
    let top = match tree.root().children() {
        [usvg::Node::Group(wrapper)] => wrapper,
        _ => tree.root(),
    };
    top.children().iter().filter_map(figure).collect()
}
