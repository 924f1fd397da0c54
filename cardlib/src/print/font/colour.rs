//! Colour glyphs, such as emoji. A PDF's fonts cannot hold them, so each is printed as a picture.

use std::fmt::Write;

use super::face::Font;
use super::set::FontId;
use crate::print::picture::{Picture, PlacedPicture, Recolour, SvgFonts};

/// Half of the pixels in an em, since an SVG is drawn twice as fine. It gives 300 dpi up to 46 pt.
const PIXELS_AN_EM: f64 = 96.0;

/// A picture of one cluster of characters, placed in thousandths of an em from its origin, with y downwards.
///
/// resvg reads every format of colour font, so the cluster is set as the text of an SVG.
pub(super) fn picture(cluster: &str, id: FontId, font: &Font) -> Option<PlacedPicture> {
    let mut axes = String::new();
    for variation in &font.variations {
        let tag = variation.tag.to_string().replace(|c: char| !c.is_ascii_alphanumeric(), " ");
        let _ = write!(axes, "'{tag}' {},", variation.value);
    }
    let text: String = cluster.chars().map(|c| format!("&#{};", u32::from(c))).collect();
    // Pictures are told apart by their bytes, so these name the font.
    let markup = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="1000" height="1000" id="font-{}">
            <text font-size="1000" style="font-optical-sizing: none; font-variation-settings: {axes}">{text}</text>
        </svg>"#,
        id.0
    );
    let (picture, area) = Picture::trimmed_svg(&markup, &SvgFonts([font.for_svg()].into()))?;
    Some(PlacedPicture {
        picture: picture.into(),
        area,
        width: (area.width() / 1000.0 * PIXELS_AN_EM).ceil() as u32,
        recolour: Recolour::None,
        what: format!("`{cluster}` in the font {}", font.name),
    })
}
