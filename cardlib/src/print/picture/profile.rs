//! Colour profiles. A PDF's colours are taken for sRGB, so every other space is converted to that.

use std::sync::Arc;

use image::{ColorType, DynamicImage, RgbImage};
use moxcms::{
    Chromaticity, CicpProfile, CmsError, ColorPrimaries, ColorProfile, DataColorSpace, Layout,
    MatrixCoefficients, Transform8BitExecutor, TransformExecutor, TransformOptions, curve_from_gamma,
};

/// A profile that moves no sample further than this is a copy of sRGB.
const SAME_AS_SRGB: u8 = 2;

/// A profile that can be converted to sRGB, and differs from it.
pub(super) struct Profile(ColorProfile);

impl Profile {
    /// Reads an embedded ICC profile, for pixels in `space`.
    pub fn from_icc(icc: &[u8], space: DataColorSpace) -> Result<Option<Self>, CmsError> {
        Self::checked(ColorProfile::new_from_slice(icc)?, space)
    }

    /// The space that a PNG without an ICC profile gives in its `cICP`, `gAMA` and `cHRM` chunks.
    pub fn from_png_chunks(info: &png::Info<'_>, space: DataColorSpace) -> Result<Option<Self>, CmsError> {
        if let Some(codes) = info.coding_independent_code_points {
            let cicp = CicpProfile {
                color_primaries: codes.color_primaries.try_into()?,
                transfer_characteristics: codes.transfer_function.try_into()?,
                matrix_coefficients: MatrixCoefficients::Identity,
                full_range: true,
            };
            return Self::checked(ColorProfile::new_from_cicp(cicp), space);
        }
        if info.srgb.is_some() || info.gamma().is_none() && info.chromaticities().is_none() {
            return Ok(None);
        }
        let mut profile = ColorProfile::new_srgb();
        profile.cicp = None;
        if let Some(chunk) = info.chromaticities() {
            let [white, red, green, blue] = [chunk.white, chunk.red, chunk.green, chunk.blue]
                .map(|(x, y)| Chromaticity { x: x.into_value(), y: y.into_value() });
            profile.update_rgb_colorimetry(white.to_xyyb(), ColorPrimaries { red, green, blue });
        }
        // Programs write a gamma of 2.2 when they mean sRGB's curve.
        let gamma = info.gamma().map(|encoded| encoded.into_value().recip());
        if let Some(gamma) = gamma.filter(|gamma| gamma.is_finite() && (gamma - 2.2).abs() > 0.05) {
            if space == DataColorSpace::Gray {
                return Self::checked(ColorProfile::new_gray_with_gamma(gamma), space);
            }
            [profile.red_trc, profile.green_trc, profile.blue_trc] =
                std::array::from_fn(|_| Some(curve_from_gamma(gamma)));
        }
        Self::checked(profile, space)
    }

    fn checked(profile: ColorProfile, space: DataColorSpace) -> Result<Option<Self>, CmsError> {
        // A picture that was made grey often keeps the profile that it had. Browsers ignore it too.
        if profile.color_space != space {
            return Ok(None);
        }
        let levels = [50, 110, 170, 220];
        let colours = (0..64).flat_map(|at| [levels[at / 16], levels[at / 4 % 4], levels[at % 4]]);
        let before: Vec<u8> = colours.collect();
        let (layout, profile) =
            (if space == DataColorSpace::Gray { Layout::Gray } else { Layout::Rgb }, Self(profile));
        if space == DataColorSpace::Cmyk {
            return profile.transform(Layout::Rgba, Layout::Rgb).map(|_| Some(profile));
        }
        let mut after = before.clone();
        profile.transform(layout, layout)?.transform(&before, &mut after)?;
        let differs = before.iter().zip(after).any(|(before, after)| before.abs_diff(after) > SAME_AS_SRGB);
        Ok(differs.then_some(profile))
    }

    fn transform(&self, from: Layout, to: Layout) -> Result<Arc<Transform8BitExecutor>, CmsError> {
        self.0.create_transform_8bit(from, &ColorProfile::new_srgb(), to, TransformOptions::default())
    }

    /// The picture in sRGB. For a CMYK profile, `image` holds the four inks in the place of RGBA.
    pub fn convert(&self, mut image: DynamicImage) -> Result<DynamicImage, CmsError> {
        if self.0.color_space == DataColorSpace::Cmyk {
            let mut colours = RgbImage::new(image.width(), image.height());
            self.transform(Layout::Rgba, Layout::Rgb)?.transform(image.as_bytes(), &mut colours)?;
            return Ok(colours.into());
        }
        let layout = match image.color() {
            ColorType::L8 | ColorType::L16 => Layout::Gray,
            ColorType::La8 | ColorType::La16 => Layout::GrayAlpha,
            ColorType::Rgb8 | ColorType::Rgb16 => Layout::Rgb,
            _ => Layout::Rgba,
        };
        let shallow = |samples: &mut [u8]| in_place(&*self.transform(layout, layout)?, samples);
        // A wide or linear space needs all 16 bits until it is converted, or its shadows show bands.
        let deep = |samples: &mut [u16]| {
            let (srgb, options) = (ColorProfile::new_srgb(), TransformOptions::default());
            in_place(&*self.0.create_transform_16bit(layout, &srgb, layout, options)?, samples)
        };
        match &mut image {
            DynamicImage::ImageLuma8(pixels) => shallow(pixels),
            DynamicImage::ImageLumaA8(pixels) => shallow(pixels),
            DynamicImage::ImageRgb8(pixels) => shallow(pixels),
            DynamicImage::ImageRgba8(pixels) => shallow(pixels),
            DynamicImage::ImageLuma16(pixels) => deep(pixels),
            DynamicImage::ImageLumaA16(pixels) => deep(pixels),
            DynamicImage::ImageRgb16(pixels) => deep(pixels),
            DynamicImage::ImageRgba16(pixels) => deep(pixels),
            _ => Err(CmsError::InvalidLayout),
        }?;
        Ok(image)
    }
}

/// Converts a piece at a time, so that a large picture is not held twice.
fn in_place<T: Copy + Default>(
    transform: &(dyn TransformExecutor<T> + Send + Sync),
    samples: &mut [T],
) -> Result<(), CmsError> {
    // This is a whole number of pixels, whether they have 1, 2, 3 or 4 channels.
    const PIECE: usize = 12 * 4096;
    samples.chunks_mut(PIECE).try_for_each(|piece| {
        let before = piece.to_vec();
        transform.transform(&before, piece)
    })
}
