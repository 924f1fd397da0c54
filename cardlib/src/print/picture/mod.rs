//! Pictures from files: art, symbols and a template's images.
//!
//! A picture is measured when a card is laid out (`file`), and decoded only when it is printed (`pixels`).

mod bitmap;
mod file;
mod focus;
mod jpeg;
mod memory;
mod pixels;
mod profile;
mod resize;
mod svg;

pub(super) use file::{Picture, PictureBytes, broken};
pub use focus::ArtCrop;
pub(super) use focus::Focus;
pub(super) use pixels::{Pixels, PlacedPicture, Recolour};
pub(super) use svg::{SvgFont, SvgFonts, links_to_files};
