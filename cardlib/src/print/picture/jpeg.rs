//! JPEG files. The `image` crate's decoder can neither decode at a reduced size nor give CMYK's inks, so
//! this calls the decoder beneath it.

use image::metadata::Orientation;
use image::{DynamicImage, ImageBuffer};
use moxcms::DataColorSpace;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;
use zune_jpeg::{JpegDecoder, JpegScale};

/// A reduced decoding stays this much larger than the final size, so that the resampling filter decides
/// how sharp the picture is.
const RESAMPLING_MARGIN: f64 = 1.4;

pub(super) struct Header {
    pub size: (u32, u32),
    pub orientation: Orientation,
    pub space: DataColorSpace,
    pub icc: Option<Vec<u8>>,
}

/// A decoder that has read the header.
fn decoder(bytes: &[u8]) -> Result<JpegDecoder<ZCursor<&[u8]>>, DecodeErrors> {
    let options =
        DecoderOptions::default().set_strict_mode(false).set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers()?;
    Ok(decoder)
}

pub(super) fn header(bytes: &[u8]) -> Result<Header, DecodeErrors> {
    let decoder = decoder(bytes)?;
    let info = decoder.info().filter(|info| info.width > 0 && info.height > 0).ok_or("it has no size")?;
    if info.sof.is_lossless() {
        return Err("lossless JPEG is not supported".into());
    }
    let space = match decoder.input_colorspace() {
        Some(ColorSpace::Luma) => DataColorSpace::Gray,
        Some(ColorSpace::CMYK | ColorSpace::YCCK) => DataColorSpace::Cmyk,
        _ => DataColorSpace::Rgb,
    };
    let orientation = decoder.exif().and_then(|exif| Orientation::from_exif_chunk(exif));
    Ok(Header {
        size: (info.width.into(), info.height.into()),
        orientation: orientation.unwrap_or(Orientation::NoTransforms),
        space,
        icc: decoder.icc_profile(),
    })
}

/// Whether an end marker follows the start of the scan. One that comes earlier is a thumbnail's.
pub(super) fn is_whole(bytes: &[u8]) -> bool {
    let mut rest = bytes.get(2..).unwrap_or_default();
    loop {
        let step = match *rest {
            [] => return false,
            [0xff, 0xda, ..] => return memchr::memmem::rfind(rest, b"\xff\xd9").is_some(),
            [0xff, 0xc0..=0xfe, high, low, ..] => 2 + usize::from(u16::from_be_bytes([high, low])),
            _ => 1,
        };
        rest = rest.get(step..).unwrap_or_default();
    }
}

/// The greatest reduction that suits a picture which will be shrunk by `scale`.
fn reduction(scale: f64) -> Option<JpegScale> {
    [JpegScale::Eighth, JpegScale::Quarter, JpegScale::Half]
        .into_iter()
        .find(|reduction| scale * RESAMPLING_MARGIN * reduction.denominator() as f64 <= 1.0)
}

/// Roughly the memory that [`decode`] takes, for a picture of `samples` bytes at full size.
pub(super) fn memory_needed(bytes: &[u8], samples: u64, scale: f64) -> u64 {
    let shrinkage = reduction(scale).map_or(1, |reduction| reduction.denominator().pow(2)) as u64;
    // A progressive file needs all its 16-bit coefficients at once, whatever the size of the result.
    let is_buffered = decoder(bytes).is_ok_and(|decoder| decoder.buffers_all_coefficients() == Some(true));
    3 * samples / shrinkage + if is_buffered { 2 * samples } else { 0 }
}

/// Decodes to grey or RGB. With `keep_inks`, a CMYK file gives its four inks in the place of RGBA.
pub(super) fn decode(bytes: &[u8], scale: f64, keep_inks: bool) -> Result<DynamicImage, DecodeErrors> {
    let mut decoder = decoder(bytes)?;
    let space = match decoder.input_colorspace() {
        Some(ColorSpace::Luma) => ColorSpace::Luma,
        _ if keep_inks => ColorSpace::CMYK,
        _ => ColorSpace::RGB,
    };
    decoder.set_options(decoder.options().jpeg_set_out_colorspace(space).jpeg_set_scale(reduction(scale)));
    let mut samples = decoder.decode()?;
    let (width, height) = decoder.output_dimensions().ok_or("it has no size")?;
    let (width, height) = (width as u32, height as u32);
    let image = match space {
        ColorSpace::Luma => ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageLuma8),
        ColorSpace::CMYK => {
            // A JPEG stores no ink as 255, and a profile expects 0.
            samples.iter_mut().for_each(|ink| *ink = !*ink);
            ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageRgba8)
        }
        _ => ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageRgb8),
    };
    Ok(image.ok_or("it has too few pixels")?)
}
