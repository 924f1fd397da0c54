//! PNG, JPEG and WebP files, decoded to 8-bit sRGB.

use std::fmt::Display;
use std::io::Cursor;

use image::metadata::Orientation;
use image::{ColorType, DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use moxcms::{CmsError, DataColorSpace};

use super::jpeg;
use super::profile::Profile;
use crate::input::limits::{IMAGE_BYTES, IMAGE_PIXELS};

/// A file whose header has been read.
pub(super) struct Bitmap<'a> {
    bytes: &'a [u8],
    pub format: ImageFormat,
    /// The width and height as they are stored, before any rotation.
    pub size: (u32, u32),
    pub orientation: Orientation,
    pub space: DataColorSpace,
    /// `None` if the colours are sRGB already.
    pub profile: Result<Option<Profile>, CmsError>,
    /// Roughly how many bytes it takes to decode, for each pixel of the result.
    bytes_a_pixel: u64,
}

/// The bitmap format that the bytes start like, whether or not it can be decoded.
pub(super) fn format(bytes: &[u8]) -> Option<ImageFormat> {
    image::guess_format(bytes).ok()
}

pub(super) fn damaged(fault: impl Display) -> String {
    format!("it is damaged ({})", fault.to_string().trim())
}

fn decoder(bytes: &[u8], format: ImageFormat) -> Result<impl ImageDecoder, String> {
    ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(damaged)
}

/// Whether the file goes on to its end. A decoder may fill what is missing with grey.
fn is_whole(bytes: &[u8], format: ImageFormat) -> bool {
    match (format, bytes) {
        (ImageFormat::Jpeg, _) => jpeg::is_whole(bytes),
        (ImageFormat::WebP, [_, _, _, _, a, b, c, d, rest @ ..]) => {
            rest.len() >= u32::from_le_bytes([*a, *b, *c, *d]) as usize
        }
        _ => memchr::memmem::rfind(bytes, b"IEND").is_some(),
    }
}

impl<'a> Bitmap<'a> {
    pub fn read(bytes: &'a [u8], format: ImageFormat) -> Result<Self, String> {
        if !matches!(format, ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP) {
            let name = format!("{format:?}").to_uppercase();
            return Err(format!("it is not a PNG, JPEG, WebP or SVG picture, but {name}"));
        }
        if !is_whole(bytes, format) {
            return Err("the file is cut short".into());
        }
        let bitmap = match format {
            ImageFormat::Jpeg => Self::of_jpeg(bytes)?,
            _ => Self::of_png_or_webp(bytes, format)?,
        };
        let (width, height) = bitmap.size;
        let pixels = u64::from(width) * u64::from(height);
        if pixels > IMAGE_PIXELS || pixels * bitmap.bytes_a_pixel > IMAGE_BYTES {
            let (pixels, bytes) = (IMAGE_PIXELS / 1_000_000, IMAGE_BYTES / 1_000_000);
            return Err(format!(
                "its {width} × {height} pixels pass the limit of {pixels} million, or {bytes} MB unpacked"
            ));
        }
        Ok(bitmap)
    }

    fn of_jpeg(bytes: &'a [u8]) -> Result<Self, String> {
        let jpeg::Header { size, orientation, space, icc } = jpeg::header(bytes).map_err(damaged)?;
        let profile = icc.map_or(Ok(None), |icc| Profile::from_icc(&icc, space));
        let bytes_a_pixel = match space {
            DataColorSpace::Gray => 1,
            DataColorSpace::Cmyk => 4,
            _ => 3,
        };
        Ok(Self { bytes, format: ImageFormat::Jpeg, size, orientation, space, profile, bytes_a_pixel })
    }

    fn of_png_or_webp(bytes: &'a [u8], format: ImageFormat) -> Result<Self, String> {
        let mut decoder = decoder(bytes, format)?;
        let (size, colour) = (decoder.dimensions(), decoder.color_type());
        let space = if colour.has_color() { DataColorSpace::Rgb } else { DataColorSpace::Gray };
        let profile = match decoder.icc_profile().map_err(damaged)? {
            Some(icc) => Profile::from_icc(&icc, space),
            None if format == ImageFormat::Png => {
                let reader = png::Decoder::new(Cursor::new(bytes)).read_info().map_err(damaged)?;
                Profile::from_png_chunks(reader.info(), space)
            }
            None => Ok(None),
        };
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        let bytes_a_pixel = colour.bytes_per_pixel().into();
        Ok(Self { bytes, format, size, orientation, space, profile, bytes_a_pixel })
    }

    pub fn upright_size(&self) -> (u32, u32) {
        let (width, height) = self.size;
        if (5..=8).contains(&self.orientation.to_exif()) { (height, width) } else { (width, height) }
    }

    fn profile(&self) -> Option<&Profile> {
        self.profile.as_ref().ok()?.as_ref()
    }

    /// Whether a reader that knows nothing of profiles or rotation would show the file rightly.
    pub fn needs_no_conversion(&self) -> bool {
        self.orientation == Orientation::NoTransforms
            && self.space != DataColorSpace::Cmyk
            && self.profile().is_none()
    }

    /// Roughly the most memory that [`Bitmap::decode`] takes, with one copy of its result.
    pub fn memory_needed(&self, scale: f64) -> u64 {
        let whole = u64::from(self.size.0) * u64::from(self.size.1) * self.bytes_a_pixel;
        match self.format {
            ImageFormat::Jpeg => jpeg::memory_needed(self.bytes, whole, scale),
            _ => 2 * whole,
        }
    }

    /// The pixels as they are stored, before any rotation. `scale` is how far they will be shrunk: a JPEG
    /// may come back smaller than it is, but never smaller than that.
    pub fn decode(&self, scale: f64) -> Result<DynamicImage, String> {
        let image = match self.format {
            ImageFormat::Jpeg => {
                let keep_inks = self.space == DataColorSpace::Cmyk && self.profile().is_some();
                jpeg::decode(self.bytes, scale, keep_inks).map_err(damaged)?
            }
            format => DynamicImage::from_decoder(decoder(self.bytes, format)?).map_err(damaged)?,
        };
        let image = match self.profile() {
            Some(profile) => profile.convert(image).map_err(damaged)?,
            None => image,
        };
        Ok(match image.color() {
            ColorType::L16 => image.into_luma8().into(),
            ColorType::La16 => image.into_luma_alpha8().into(),
            ColorType::Rgb16 => image.into_rgb8().into(),
            ColorType::Rgba16 => image.into_rgba8().into(),
            _ => image,
        })
    }
}
