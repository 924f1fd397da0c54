//! A picture on a card becomes the pixels that a PDF stores.

use std::sync::{Arc, LazyLock};

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ExtendedColorType, ImageFormat};
use kurbo::Rect;

use super::bitmap::{self, Bitmap, damaged};
use super::file::{Format, Picture};
use super::memory;
use super::resize::resized;
use super::svg::{Svg, SvgFonts};
use crate::cache::Cache;
use crate::input::limits::{PNG_PIXELS, SCALED_PICTURE_BYTES};
use crate::print::colour::Rgb;
use crate::print::deflate::deflate;

const JPEG_QUALITY: u8 = 90;
/// An SVG is drawn at twice the resolution, for crisp edges, as far as that stays within this many pixels.
const SVG_FINE_PIXELS: f64 = 4e6;

/// The pictures of recent jobs, so that printing again scales only those that have changed. The key holds
/// everything that decides the pixels, so no entry is ever stale.
static SCALED: LazyLock<Cache<ScaledKey, Result<Arc<Pixels>, String>>> = LazyLock::new(|| {
    // The fixed part bounds the number of entries too.
    Cache::limited(SCALED_PICTURE_BYTES, |pixels| 16_384 + pixels.as_ref().map_or(0, |pixels| pixels.len()))
});

#[derive(Clone, PartialEq, Eq, Hash)]
struct ScaledKey {
    hash: u128,
    width: u32,
    recolour: Recolour,
    grey: bool,
}

/// What is done to a picture's colours.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(in crate::print) enum Recolour {
    #[default]
    None,
    /// Half as much ink.
    Pale,
    /// This colour, if the picture has only one.
    Plain(Rgb),
    /// This colour, whatever it had.
    Silhouette(Rgb),
}

/// A picture on a card.
#[derive(Clone)]
pub(in crate::print) struct PlacedPicture {
    pub picture: Arc<Picture>,
    pub area: Rect,
    /// The pixels across that give the job's resolution.
    pub width: u32,
    pub recolour: Recolour,
    /// What a fault calls it, as in `the art of Tank (tank.png)`.
    pub what: String,
}

/// A picture as a PDF stores it.
#[derive(Clone)]
pub(in crate::print) struct Pixels {
    pub width: u32,
    pub height: u32,
    pub grey: bool,
    /// Whether `data` is a JPEG file. If not, it is deflated samples, as `alpha` is.
    pub jpeg: bool,
    pub data: Vec<u8>,
    pub alpha: Option<Vec<u8>>,
}

impl Pixels {
    /// The bytes that it adds to a PDF.
    pub fn len(&self) -> usize {
        self.data.len() + self.alpha.as_ref().map_or(0, Vec::len)
    }
}

impl PlacedPicture {
    /// The picture upright, in sRGB or `grey`, and no finer than it needs to be.
    pub fn pixels(&self, grey: bool) -> Result<Arc<Pixels>, String> {
        let make = || {
            let bytes = self.picture.bytes()?;
            match &self.picture.format {
                Format::Bitmap => self.of_bitmap(&bytes, grey).map(Arc::new),
                Format::Svg { view, fonts, .. } => self.of_svg(&bytes, *view, fonts, grey).map(Arc::new),
            }
        };
        // Text depends on the printer's fonts, which the key does not hold.
        if matches!(self.picture.format, Format::Svg { has_text: true, .. }) {
            return make();
        }
        let key = ScaledKey { hash: self.picture.hash, width: self.width, recolour: self.recolour, grey };
        SCALED.try_get(&key, make)
    }

    fn of_bitmap(&self, bytes: &[u8], grey: bool) -> Result<Pixels, String> {
        let bitmap = Bitmap::read(bytes, bitmap::format(bytes).ok_or("it is not a bitmap")?)?;
        let is_jpeg = bitmap.format == ImageFormat::Jpeg;
        let scale = f64::from(self.width) / self.picture.size.width;
        // A few pixels more are not worth a second round of JPEG's losses.
        let scale = if scale * 1.1 < 1.0 { scale } else { 1.0 };
        let _memory = memory::reserve(bitmap.memory_needed(scale));
        let mut image = bitmap.decode(scale)?;
        let is_grey = !image.color().has_color();
        // A picture with no clear ground is not a shape, even if it has one colour.
        let has_ground = |image: &DynamicImage| colours(image).any(|[.., alpha]| alpha == 0);
        let colour = self.flat_colour(|| has_ground(&image) && has_one_colour(&image));
        let keeps_colours = colour.is_none() && self.recolour != Recolour::Pale && (is_grey || !grey);
        if is_jpeg && scale == 1.0 && keeps_colours && bitmap.needs_no_conversion() {
            let (width, height) = bitmap.size;
            return Ok(Pixels {
                width,
                height,
                grey: is_grey,
                jpeg: true,
                data: bytes.to_vec(),
                alpha: None,
            });
        }
        if scale < 1.0 {
            // Rounding must not add a pixel to the width that was asked for.
            let [width, height] = <[u32; 2]>::from(bitmap.size)
                .map(|side| (f64::from(side) * scale - 1e-6).ceil().max(1.0) as u32);
            image = resized(image, width, height).map_err(damaged)?;
        }
        image.apply_orientation(bitmap.orientation);
        self.encode(image, colour, grey || is_grey && colour.is_none(), is_jpeg)
    }

    fn of_svg(&self, bytes: &[u8], view: Rect, fonts: &SvgFonts, grey: bool) -> Result<Pixels, String> {
        let width_for = |pixels: f64| (pixels * view.width() / view.height()).sqrt();
        let least = f64::from(self.width);
        let width = width_for(SVG_FINE_PIXELS).clamp(least, 2.0 * least).min(width_for(PNG_PIXELS as f64));
        let [width, height] =
            [width, width * view.height() / view.width()].map(|side| side.ceil().clamp(1.0, 30_000.0) as u32);
        let svg = Svg::read(bytes, fonts)?;
        let _memory = memory::reserve(svg.memory_needed(width, height));
        let image = svg.draw(view, width, height)?.into();
        let colour = self.flat_colour(|| has_one_colour(&image));
        self.encode(image, colour, grey, false)
    }

    /// The one colour that replaces all of the picture's, if any does.
    fn flat_colour(&self, is_plain: impl FnOnce() -> bool) -> Option<Rgb> {
        match self.recolour {
            Recolour::Silhouette(colour) => Some(colour),
            Recolour::Plain(colour) => is_plain().then_some(colour),
            Recolour::None | Recolour::Pale => None,
        }
    }

    fn encode(
        &self,
        image: DynamicImage,
        colour: Option<Rgb>,
        grey: bool,
        jpeg: bool,
    ) -> Result<Pixels, String> {
        let (width, height) = (image.width(), image.height());
        let channels = usize::from(image.color().channel_count());
        let alpha = || image.as_bytes().iter().copied().skip(channels - 1).step_by(channels);
        let is_transparent = image.color().has_alpha() && alpha().any(|opacity| opacity < u8::MAX);
        let alpha = is_transparent.then(|| deflate(&alpha().collect::<Vec<_>>()));
        let pixels = width as usize * height as usize;
        let mut samples = match (colour, grey) {
            (Some(colour), true) => vec![(colour.lightness() * 255.0).round() as u8; pixels],
            (Some(colour), false) => colour.0.repeat(pixels),
            (None, true) => image.into_luma8().into_raw(),
            (None, false) => image.into_rgb8().into_raw(),
        };
        if self.recolour == Recolour::Pale {
            samples.iter_mut().for_each(|sample| *sample = 255 - (255 - *sample) / 2);
        }
        let mut data = Vec::new();
        if jpeg {
            let layout = if grey { ExtendedColorType::L8 } else { ExtendedColorType::Rgb8 };
            let mut encoder = JpegEncoder::new_with_quality(&mut data, JPEG_QUALITY);
            encoder.encode(&samples, width, height, layout).map_err(damaged)?;
        } else {
            data = deflate(&samples);
        }
        Ok(Pixels { width, height, grey, jpeg, data, alpha })
    }
}

/// The RGBA of each pixel of an 8-bit picture that has alpha. One without alpha gives none.
fn colours(image: &DynamicImage) -> impl Iterator<Item = [u8; 4]> {
    let rgba = image.as_rgba8().map_or(&[][..], |image| image.as_chunks().0);
    let grey = image.as_luma_alpha8().map_or(&[][..], |image| image.as_chunks().0);
    rgba.iter().copied().chain(grey.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha]))
}

fn has_one_colour(image: &DynamicImage) -> bool {
    let mut shown = colours(image).filter(|[.., alpha]| *alpha > 127);
    let alike = |one: [u8; 4], other: [u8; 4]| {
        one == other || (0..3).all(|channel| one[channel].abs_diff(other[channel]) < 24)
    };
    shown.next().is_some_and(|first| shown.all(|other| alike(first, other)))
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;
    use crate::card::Asset;
    use crate::card::asset::Content;
    use crate::print::picture::file::PictureBytes;

    #[test]
    fn a_picture_is_scaled_once_and_never_stale() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("art.png");
        let paint = |shade: u8| {
            let mut png = Cursor::new(Vec::new());
            image::RgbImage::from_pixel(40, 40, [shade, 1, 2].into())
                .write_to(&mut png, ImageFormat::Png)
                .unwrap();
            std::fs::write(&path, png.into_inner()).unwrap();
        };
        let place = |width: u32, recolour: Recolour| {
            let asset = Asset { name: "art.png".into(), content: Content::File(path.clone()) };
            let picture = Picture::read(PictureBytes::Asset(asset), &SvgFonts::default()).unwrap().into();
            PlacedPicture { picture, area: Rect::ZERO, width, recolour, what: String::new() }
        };
        paint(10);
        let first = place(20, Recolour::None).pixels(false).unwrap();
        let is_first = |placed: PlacedPicture, grey| Arc::ptr_eq(&placed.pixels(grey).unwrap(), &first);
        assert!(is_first(place(20, Recolour::None), false));
        assert!(!is_first(place(20, Recolour::None), true));
        assert!(!is_first(place(21, Recolour::None), false));
        assert!(!is_first(place(20, Recolour::Pale), false));

        let measured = place(10, Recolour::None);
        paint(20);
        assert_ne!(place(20, Recolour::None).pixels(false).unwrap().data, first.data);
        assert!(measured.pixels(false).is_err_and(|why| why.contains("changed")));
    }
}
