//! Pictures from files: art, symbols and a template's images.

mod raster;
pub(super) mod svg;

use std::sync::Arc;

use kurbo::Size;

pub(super) use raster::{Photo, Pixels, Raster};

use super::colour::Rgb;
use super::drawing::Drawing;
use crate::card::Asset;
use crate::report::Faults;

/// Where a picture's bytes are. They are read again when they are needed, so a job never holds them all.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Stored {
    Asset(Asset),
    Bytes(Arc<[u8]>),
}

impl Stored {
    fn bytes(&self) -> Result<Arc<[u8]>, String> {
        let sentence = |faults: Faults| faults.iter().map(|fault| fault.message()).collect();
        match self {
            Self::Asset(asset) => asset.bytes().map_err(sentence),
            Self::Bytes(bytes) => Ok(bytes.clone()),
        }
    }
}

/// What is done to a picture's colours.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) enum Dye {
    #[default]
    None,
    /// Half as much ink.
    Pale,
    /// This colour, if the picture has only one.
    Plain(Rgb),
    /// This colour, whatever it had.
    Silhouette(Rgb),
}

#[derive(Clone)]
pub(super) enum Picture {
    Raster(Arc<Raster>),
    Vector(Vector),
}

/// A drawing about its origin, whose longer side is 100.
#[derive(Clone)]
pub(super) struct Vector {
    pub figure: Arc<Drawing>,
    pub size: Size,
    /// It has one colour, so a template may choose another.
    pub plain: bool,
    /// What it holds that is not printed.
    pub lost: Vec<&'static str>,
}

impl Picture {
    /// Tells the format by the content. The error is the end of a sentence.
    pub fn read(stored: Stored) -> Result<Self, String> {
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
