//! A picture file that has been checked and measured.

use std::sync::Arc;

use kurbo::{Rect, Size};
use xxhash_rust::xxh3::xxh3_128;

use super::bitmap::{self, Bitmap};
use super::svg::{Omission, Svg, SvgFonts};
use crate::card::Asset;
use crate::report::{Diagnostic, Faults};

/// Where a picture's bytes are. They are read again when they are needed, so a job never holds them all.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(in crate::print) enum PictureBytes {
    Asset(Asset),
    Bytes(Arc<[u8]>),
}

impl PictureBytes {
    fn read(&self) -> Result<Arc<[u8]>, String> {
        let sentence = |faults: Faults| faults.iter().map(|fault| fault.message()).collect();
        match self {
            Self::Asset(asset) => asset.bytes().map_err(sentence),
            Self::Bytes(bytes) => Ok(bytes.clone()),
        }
    }
}

pub(in crate::print) struct Picture {
    stored: PictureBytes,
    /// A hash of the file's bytes.
    pub hash: u128,
    /// A bitmap's size in pixels, after its EXIF rotation, or an SVG's size in its own units.
    pub size: Size,
    /// What the file holds that will not be printed.
    pub omissions: Vec<Omission>,
    pub(super) format: Format,
}

pub(super) enum Format {
    Bitmap,
    Svg {
        /// The part of the drawing that is the picture.
        view: Rect,
        fonts: SvgFonts,
        has_text: bool,
    },
}

impl Picture {
    /// Tells the format by the content. The error is the end of a sentence.
    pub fn read(stored: PictureBytes, fonts: &SvgFonts) -> Result<Self, String> {
        let bytes = stored.read()?;
        let hash = xxh3_128(&bytes);
        if let Some(format) = bitmap::format(&bytes) {
            let bitmap = Bitmap::read(&bytes, format)?;
            let omissions = Vec::from_iter(bitmap.profile.is_err().then(|| Omission {
                what: "its colour profile, which cannot be read".into(),
                hint: "save it again in sRGB",
            }));
            let (width, height) = bitmap.upright_size();
            let size = Size::new(width.into(), height.into());
            return Ok(Self { stored, hash, size, omissions, format: Format::Bitmap });
        }
        let svg = Svg::read(&bytes, fonts)?;
        Ok(Self::of_svg(stored, hash, svg.page(), svg, fonts))
    }

    /// An SVG cropped to what it draws, and where that is on its page. `None` if it draws nothing.
    pub fn trimmed_svg(markup: &str, fonts: &SvgFonts) -> Option<(Self, Rect)> {
        let bytes = markup.as_bytes();
        let svg = Svg::read(bytes, fonts).ok()?;
        let view = svg.drawn_area()?;
        Some((Self::of_svg(PictureBytes::Bytes(bytes.into()), xxh3_128(bytes), view, svg, fonts), view))
    }

    fn of_svg(stored: PictureBytes, hash: u128, view: Rect, svg: Svg, fonts: &SvgFonts) -> Self {
        let format = Format::Svg { view, fonts: fonts.clone(), has_text: svg.has_text };
        Self { stored, hash, size: view.size(), omissions: svg.omissions, format }
    }

    pub fn is_bitmap(&self) -> bool {
        matches!(self.format, Format::Bitmap)
    }

    /// The bytes that were measured. Other bytes would be cached under the wrong hash.
    pub(super) fn bytes(&self) -> Result<Arc<[u8]>, String> {
        let unchanged = Some(self.stored.read()?).filter(|bytes| xxh3_128(bytes) == self.hash);
        unchanged.ok_or_else(|| "the file changed while the cards were being printed".into())
    }
}

/// The fault for a picture that cannot be used.
pub(in crate::print) fn broken(what: &str, why: &str) -> Diagnostic {
    Diagnostic::error(format!("cannot print {what}: {why}"))
        .hint("mend the path, or save it again as a PNG or JPEG")
}
