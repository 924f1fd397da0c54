//! PNG and JPEG: measured when a card is laid out, and decoded only when it is printed.

use std::hash::BuildHasher;
use std::io::Cursor;
use std::sync::{Arc, Mutex, PoisonError};

use image::codecs::jpeg::JpegEncoder;
use image::imageops::FilterType;
use image::metadata::Orientation;
use image::{DynamicImage, GenericImageView, ImageDecoder, ImageError, ImageReader};
use kurbo::Rect;

use super::colour::Rgb;
use super::deflate::deflate;
use crate::card::Asset;
use crate::input::limits::{IMAGE_BYTES, IMAGE_PIXELS};
use crate::report::{Diagnostic, Faults};

const JPEG: &[u8] = b"\xff\xd8\xff";
const PNG: &[u8] = b"\x89PNG";
const JPEG_QUALITY: u8 = 90;

/// Large pictures are decoded one at a time, however many cores there are.
static LARGE: Mutex<()> = Mutex::new(());
const LARGE_PIXELS: u64 = 6_000_000;

/// Where a picture's bytes are. They are read again when they are needed, so a job never holds them all.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum PictureBytes {
    Asset(Asset),
    Bytes(Arc<[u8]>),
}

impl PictureBytes {
    pub fn bytes(&self) -> Result<Arc<[u8]>, String> {
        let sentence = |faults: Faults| faults.iter().map(|fault| fault.message()).collect();
        match self {
            Self::Asset(asset) => asset.bytes().map_err(sentence),
            Self::Bytes(bytes) => Ok(bytes.clone()),
        }
    }
}

/// What is done to a picture's colours.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) enum Recolour {
    #[default]
    None,
    /// Half as much ink.
    Pale,
    /// This colour, if the picture has only one.
    Plain(Rgb),
    /// This colour, whatever it had.
    Silhouette(Rgb),
}

pub(super) struct Raster {
    stored: PictureBytes,
    /// A hash of the file's bytes.
    pub content: u64,
    /// The width as it is shown, after its EXIF rotation.
    pub width: u32,
    pub height: u32,
}

/// A raster picture on a card.
pub(super) struct PlacedRaster {
    pub raster: Arc<Raster>,
    pub area: Rect,
    /// The most pixels across that are worth keeping.
    pub wanted: u32,
    pub recolour: Recolour,
    /// What a fault calls it, as in `the art of Tank (tank.png)`.
    pub what: String,
}

/// A picture as a PDF stores it.
pub(super) struct Pixels {
    pub width: u32,
    pub height: u32,
    pub grey: bool,
    /// Whether `data` is a JPEG file. If not, it is deflated samples, as `alpha` is.
    pub jpeg: bool,
    pub data: Vec<u8>,
    pub alpha: Option<Vec<u8>>,
}

pub(super) fn is_raster(bytes: &[u8]) -> bool {
    bytes.starts_with(JPEG) || bytes.starts_with(PNG)
}

fn damaged(fault: ImageError) -> String {
    format!("it is damaged ({})", fault.to_string().trim())
}

fn decoder(bytes: &[u8]) -> Result<(impl ImageDecoder, Orientation), String> {
    let reader =
        ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(|fault| fault.to_string())?;
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > IMAGE_PIXELS || decoder.total_bytes() > IMAGE_BYTES {
        let (pixels, bytes) = (IMAGE_PIXELS / 1_000_000, IMAGE_BYTES / 1_000_000);
        return Err(format!(
            "its {width} × {height} pixels pass the limit of {pixels} million, or {bytes} MB unpacked"
        ));
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    Ok((decoder, orientation))
}

/// A JPEG's number of channels, if the file is whole. The decoder would fill what is missing with grey.
fn jpeg_channels(bytes: &[u8]) -> Option<u8> {
    let (mut rest, mut channels) = (bytes.get(2..)?, None);
    loop {
        match *rest {
            [0xff, 0xda, ..] => return channels.filter(|_| rest.windows(2).any(|pair| pair == [0xff, 0xd9])),
            [0xff, marker @ 0xc0..=0xfe, high, low, ..] => {
                if matches!(marker, 0xc0..=0xc2) {
                    channels = rest.get(9).copied();
                }
                rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..)?;
            }
            _ => rest = rest.get(1..)?,
        }
    }
}

impl Raster {
    pub(super) fn read(stored: PictureBytes, bytes: &[u8]) -> Result<Self, String> {
        let (decoder, orientation) = decoder(bytes)?;
        let whole = if bytes.starts_with(JPEG) {
            jpeg_channels(bytes).is_some()
        } else {
            bytes.windows(4).rev().any(|name| name == b"IEND")
        };
        if !whole {
            return Err("the file is cut short".into());
        }
        let (width, height) = match (decoder.dimensions(), orientation.to_exif()) {
            ((width, height), 5..=8) => (height, width),
            (upright, _) => upright,
        };
        let content = foldhash::quality::FixedState::default().hash_one(bytes);
        Ok(Self { stored, content, width, height })
    }

    /// Upright, at most `wanted` pixels across, and in the ink asked for.
    pub fn pixels(&self, wanted: u32, grey: bool, recolour: Recolour) -> Result<Pixels, String> {
        let large = u64::from(self.width) * u64::from(self.height) > LARGE_PIXELS;
        let _alone = large.then(|| LARGE.lock().unwrap_or_else(PoisonError::into_inner));
        let bytes = self.stored.bytes()?;
        let (decoder, orientation) = decoder(&bytes)?;
        let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
        let (jpeg, channels) = (bytes.starts_with(JPEG), jpeg_channels(&bytes));
        let colour = match recolour {
            Recolour::Silhouette(colour) => Some(colour),
            Recolour::Plain(colour) if is_plain(&image) => Some(colour),
            _ => None,
        };
        let (grey, pale) =
            (grey || colour.is_none() && !image.color().has_color(), recolour == Recolour::Pale);
        // A few pixels more are not worth a second round of JPEG's losses.
        let shrink = self.width > wanted.saturating_add(wanted / 10);
        let upright = orientation == Orientation::NoTransforms;
        if jpeg
            && upright
            && !shrink
            && !pale
            && colour.is_none()
            && channels == Some(if grey { 1 } else { 3 })
        {
            let (width, height) = (image.width(), image.height());
            return Ok(Pixels { width, height, grey, jpeg, data: bytes.to_vec(), alpha: None });
        }
        if shrink {
            image = shrunk(image, f64::from(wanted) / f64::from(self.width));
        }
        image.apply_orientation(orientation);

        let (width, height) = (image.width(), image.height());
        let alpha = image.color().has_alpha().then(|| image.to_luma_alpha8().into_raw());
        let alpha: Option<Vec<_>> = alpha.map(|pairs| pairs.into_iter().skip(1).step_by(2).collect());
        let alpha = alpha.filter(|alpha| alpha.iter().any(|&opacity| opacity < u8::MAX));
        if let Some(colour) = colour {
            image = image::RgbImage::from_pixel(width, height, image::Rgb(colour.0)).into();
        }
        let mut samples = if grey { image.into_luma8().into_raw() } else { image.into_rgb8().into_raw() };
        if pale {
            samples.iter_mut().for_each(|sample| *sample = 255 - (255 - *sample) / 2);
        }
        let mut data = Vec::new();
        if jpeg {
            let layout = if grey { image::ExtendedColorType::L8 } else { image::ExtendedColorType::Rgb8 };
            let mut encoder = JpegEncoder::new_with_quality(&mut data, JPEG_QUALITY);
            encoder.encode(&samples, width, height, layout).map_err(damaged)?;
        } else {
            data = deflate(&samples);
        }
        Ok(Pixels { width, height, grey, jpeg, data, alpha: alpha.as_deref().map(deflate) })
    }
}

/// Whether it is a shape in one colour on a clear ground.
fn is_plain(image: &DynamicImage) -> bool {
    let mut shown = image.pixels().map(|(_, _, pixel)| pixel.0).filter(|[.., alpha]| *alpha > 127);
    let like =
        |first: [u8; 4], other: [u8; 4]| (0..3).all(|channel| first[channel].abs_diff(other[channel]) < 24);
    let clear = image.color().has_alpha() && image.pixels().any(|(_, _, pixel)| pixel.0[3] == 0);
    clear && shown.next().is_some_and(|first| shown.all(|other| like(first, other)))
}

fn shrunk(mut image: DynamicImage, scale: f64) -> DynamicImage {
    let [width, height] =
        [image.width(), image.height()].map(|side| (f64::from(side) * scale).ceil().max(1.0) as u32);
    // Alpha is premultiplied, or the colours of transparent pixels would bleed into the edges.
    let weigh = |image: DynamicImage, by: fn(u32, u32) -> u32| {
        if !image.color().has_alpha() {
            return image;
        }
        let mut image = image.into_rgba8();
        for [red, green, blue, alpha] in image.as_chunks_mut().0 {
            for sample in [red, green, blue] {
                *sample = by((*sample).into(), (*alpha).into()).min(255) as u8;
            }
        }
        image.into()
    };
    image = weigh(image, |sample, alpha| (sample * alpha + 127) / 255);
    // Averaging is far quicker than filtering, and as good until the last step.
    if scale < 0.4 {
        image = image.thumbnail_exact(2 * width, 2 * height);
    }
    image = image.resize_exact(width, height, FilterType::CatmullRom);
    weigh(image, |sample, alpha| sample * 255 / alpha.max(1))
}

/// The fault for a picture that cannot be used.
pub(super) fn broken(what: &str, why: &str) -> Diagnostic {
    Diagnostic::error(format!("cannot print {what}: {why}"))
        .hint("mend the path, or save it again as a PNG or JPEG")
}
