//! Making a picture smaller.

use std::sync::Arc;

use image::{DynamicImage, ImageBuffer, Pixel, RgbaImage};
use pic_scale::{
    ImageSize, ImageStore, ImageStoreMut, PicScaleError, Resampling, ResamplingFunction, Scaler,
};

/// Resamples an 8-bit picture to `width` by `height`.
pub(super) fn resized(image: DynamicImage, width: u32, height: u32) -> Result<DynamicImage, PicScaleError> {
    let scaler = Scaler::new(ResamplingFunction::CatmullRom);
    let [from, to] = [(image.width(), image.height()), (width, height)]
        .map(|(width, height)| ImageSize::new(width as usize, height as usize));
    Ok(match image {
        DynamicImage::ImageLuma8(grey) => resample(&grey, scaler.plan_planar_resampling(from, to)?)?.into(),
        DynamicImage::ImageRgb8(rgb) => resample(&rgb, scaler.plan_rgb_resampling(from, to)?)?.into(),
        // Alpha is premultiplied, or the colours of transparent pixels would bleed into the edges. The
        // resampler could do that, but in a second copy of the picture.
        other => {
            let mut large = other.into_rgba8();
            scale_by_alpha(&mut large, |sample, alpha| (sample * alpha + 127) / 255);
            let mut small = resample(&large, scaler.plan_rgba_resampling(from, to, false)?)?;
            scale_by_alpha(&mut small, |sample, alpha| sample * 255 / alpha.max(1));
            small.into()
        }
    })
}

fn resample<P: Pixel<Subpixel = u8>, const CHANNELS: usize>(
    image: &ImageBuffer<P, Vec<u8>>,
    plan: Arc<Resampling<u8, CHANNELS>>,
) -> Result<ImageBuffer<P, Vec<u8>>, PicScaleError> {
    let (from, to) = (plan.source_size(), plan.target_size());
    let mut result = ImageBuffer::<P, _>::new(to.width as u32, to.height as u32);
    plan.resample(
        &ImageStore::borrow(image, from.width, from.height)?,
        &mut ImageStoreMut::borrow(&mut result, to.width, to.height)?,
    )?;
    Ok(result)
}

fn scale_by_alpha(image: &mut RgbaImage, scale: impl Fn(u32, u32) -> u32) {
    for [red, green, blue, alpha] in image.as_chunks_mut().0 {
        for sample in [red, green, blue] {
            *sample = scale((*sample).into(), (*alpha).into()).min(255) as u8;
        }
    }
}
