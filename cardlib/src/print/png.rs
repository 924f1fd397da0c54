//! Pictures of cards and pages. Each is a PDF rasterised, so it cannot disagree with the print.

use hayro::hayro_interpret::InterpreterSettings;
use hayro::hayro_syntax::Pdf;
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};
use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};

use super::drawing::POINTS_PER_MM;
use crate::input::limits::PNG_PIXELS;
use crate::report::{Diagnostic, Faults};

/// The signature and the header chunk, after which a PNG's resolution stands.
const HEADER_BYTES: usize = 33;

const JPEG_QUALITY: u8 = 82;

/// A page's pixels, and its width in points.
fn render(pdf: Vec<u8>, page: usize, width: u32) -> Result<(RgbImage, f32), Faults> {
    let pdf =
        Pdf::new(pdf).map_err(|fault| Diagnostic::error(format!("cannot read the PDF back: {fault:?}")))?;
    let pages = pdf.pages();
    let missing = || {
        Diagnostic::error(format!("there is no page {}: the last is {}", page.saturating_add(1), pages.len()))
    };
    let page = pages.get(page).ok_or_else(missing)?;
    let (across, down) = page.render_dimensions();
    let height = (width as f32 * down / across).round();
    if width == 0
        || height < 1.0
        || f64::from(width) * f64::from(height) > PNG_PIXELS as f64
        || height.max(width as f32) > 30_000.0
    {
        let message = format!(
            "a picture of {width} × {height} pixels is outside the limit of {} million",
            PNG_PIXELS / 1_000_000
        );
        return Err(Diagnostic::error(message).hint("choose a lower --dpi").into());
    }
    // hayro rounds the size down.
    let size = PixmapSettings {
        x_scale: (width as f32 + 0.01) / across,
        y_scale: (height + 0.01) / down,
        bg_color: WHITE,
    };
    let settings = RenderSettings {
        hinting: false,
        glyph_caching: false,
        force_image_interpolation: true,
        ..RenderSettings::default()
    };
    let pixmap = hayro::render(page, &RenderCache::new(), &InterpreterSettings::default(), &settings, &size);
    let pixels: Vec<[u8; 3]> = pixmap.data().iter().map(|pixel| [pixel.r, pixel.g, pixel.b]).collect();

    let image = RgbImage::from_raw(pixmap.width().into(), pixmap.height().into(), pixels.into_flattened());
    Ok((image.unwrap_or_default(), across))
}

pub(super) fn rasterise_as_jpeg(pdf: Vec<u8>, width: u32) -> Result<Vec<u8>, Faults> {
    let mut jpeg = Vec::new();
    (render(pdf, 0, width)?.0.write_with_encoder(JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY)))
        .map_err(|fault| Diagnostic::error(format!("cannot make the JPEG: {fault}")))?;
    Ok(jpeg)
}

pub(super) fn rasterise(pdf: Vec<u8>, page: usize, width: u32) -> Result<Vec<u8>, Faults> {
    let ((image, across), mut png) = (render(pdf, page, width)?, Vec::new());
    (image.write_with_encoder(PngEncoder::new_with_quality(&mut png, CompressionType::Fast, FilterType::Up)))
        .map_err(|fault| Diagnostic::error(format!("cannot make the PNG: {fault}")))?;
    let per_metre = (f64::from(width) * 1000.0 * POINTS_PER_MM / f64::from(across)).round() as u32;
    let chunk = [b"pHYs", &per_metre.to_be_bytes()[..], &per_metre.to_be_bytes(), &[1]].concat();
    let chunk = [&9_u32.to_be_bytes()[..], &chunk, &crc32fast::hash(&chunk).to_be_bytes()].concat();
    png.splice(HEADER_BYTES..HEADER_BYTES, chunk);
    Ok(png)
}
