//! Pictures from files: art, symbols and a template's images.

pub(super) mod svg;

use std::sync::Arc;

use kurbo::Size;

use self::svg::Vector;
use super::raster::{self, PictureBytes, Raster};

#[derive(Clone)]
pub(super) enum Picture {
    Raster(Arc<Raster>),
    Vector(Vector),
}

impl Picture {
    /// Tells the format by the content. The error is the end of a sentence.
    pub fn read(stored: PictureBytes) -> Result<Self, String> {
        let bytes = stored.bytes()?;
        if raster::is_raster(&bytes) {
            Raster::read(stored, &bytes).map(|raster| Self::Raster(raster.into()))
        } else if bytes.windows(4).take(4096).any(|tag| tag == b"<svg") {
            svg::read(&bytes).map(Self::Vector)
        } else {
            Err("it is not a PNG, JPEG or SVG picture".into())
        }
    }

    pub fn size(&self) -> Size {
        match self {
            Self::Raster(raster) => Size::new(raster.width.into(), raster.height.into()),
            Self::Vector(vector) => vector.size,
        }
    }
}
