//! SVG files. resvg draws them, and is given no way to reach another file or the network.

mod css;
mod document;
mod fonts;
mod markup;
mod omission;
mod survey;

pub(super) use document::Svg;
pub(in crate::print) use fonts::{SvgFont, SvgFonts};
pub(in crate::print) use markup::links_to_files;
pub(super) use omission::Omission;
