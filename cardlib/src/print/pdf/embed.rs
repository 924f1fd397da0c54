//! Fonts, images and gradients, in the form in which printpdf embeds them.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use printpdf::{
    Codepoint, DictItem, ExternalStream, ExternalXObject, FontId, GradientStop, Op, ParsedFont, PdfFont,
    PdfFontHandle, PdfResources, Pt, Shading, ShadingGeometry, ShadingId, TextItem, XObject, XObjectId,
};
use rayon::prelude::*;

use super::resources::{Kind, Resource, ResourceTable, Subset};
use crate::input::limits::PDF_IMAGE_BYTES;
use crate::print::font::{self, Font, Fonts};
use crate::print::picture::{Pixels, PlacedPicture, broken};
use crate::print::progress::Progress;
use crate::report::{Diagnostic, Faults};

/// Adds the subsets. printpdf takes a font's widths and text from the glyphs that a page shows, so the
/// result is operators that show them all.
pub(super) fn fonts(
    table: &ResourceTable<'_>,
    fonts: &Fonts,
    resources: &mut PdfResources,
) -> Result<Vec<Op>, Faults> {
    let mut operators = Vec::new();
    for (number, subset) in table.subsets.iter().enumerate() {
        let Some(subset) = subset else { continue };
        let font = &fonts.all[number];
        let id = FontId(Resource::font(font::FontId(number)).name());
        let damaged = || Diagnostic::error(format!("cannot embed the font {}: it is damaged", font.name));
        resources.fonts.map.insert(id.clone(), PdfFont::new(subset_font(font, subset).ok_or_else(damaged)?));
        let texts = ["\u{fffd}"].into_iter().chain(subset.glyphs.iter().map(|(_, text)| *text));
        let glyphs =
            (0..=u16::MAX).zip(texts).map(|(code, text)| Codepoint::with_cid(code, 0.0, text.into()));
        operators.push(Op::SetFont { font: PdfFontHandle::External(id), size: Pt(1.0) });
        operators.push(Op::ShowText { items: vec![TextItem::GlyphIds(glyphs.collect())] });
    }
    Ok(operators)
}

/// Subsets a font, since printpdf would embed the whole of it.
fn subset_font(font: &Font, subset: &Subset<'_>) -> Option<ParsedFont> {
    let glyphs: Vec<_> = subset.glyphs.iter().map(|(id, _)| *id).collect();
    let bytes =
        subsetter::subset(&font.bytes, font.index, &subsetter::GlyphRemapper::new_from_glyphs(&glyphs))
            .ok()?;
    let mut parsed = ParsedFont::from_bytes(&bytes, 0, &mut Vec::new())?;
    let hash = crc32fast::hash(&bytes);
    let tag: String = (0..6).map(|at| char::from(b'A' + (hash >> (5 * at)) as u8 % 26)).collect();
    parsed.font_name = Some(format!("{tag}+{}", font.name));
    Some(parsed)
}

pub(super) fn shadings(table: &ResourceTable<'_>, grey: bool, resources: &mut PdfResources) {
    for colours in &table.shadings {
        let stop = |at: usize| {
            let colour = colours[at];
            let color = colour
                .0
                .map(|channel| if grey { colour.lightness() as f32 } else { f32::from(channel) / 255.0 });
            GradientStop { offset: at as f32, color }
        };
        let geometry = ShadingGeometry::Axial { coords: [0.0, 0.0, 0.0, 1.0] };
        let shading = Shading { geometry, stops: vec![stop(0), stop(1)], extend: (true, true) };
        resources.shadings.map.insert(ShadingId(table.shading(*colours).name()), shading);
    }
}

pub(super) fn images(
    table: &ResourceTable<'_>,
    grey: bool,
    progress: &Progress<'_>,
    resources: &mut PdfResources,
) -> Result<(), Faults> {
    let (total, stage) = (AtomicUsize::new(0), progress.stage("pictures", table.images.len()));
    let too_much = || total.load(Ordering::Relaxed) > PDF_IMAGE_BYTES;
    let encode = |placed: &&PlacedPicture| {
        let pixels = (!too_much()).then(|| placed.pixels(grey))?;
        if let Ok(pixels) = &pixels {
            total.fetch_add(pixels.len(), Ordering::Relaxed);
        }
        stage.step();
        Some(pixels.map_err(|why| broken(&placed.what, &why)))
    };
    let encoded: Vec<_> = table.images.par_iter().filter_map(encode).collect();
    if too_much() {
        let message =
            format!("the pictures come to more than the limit of {} MB for one PDF", PDF_IMAGE_BYTES >> 20);
        return Err(Diagnostic::error(message)
            .hint("print fewer cards at once, lower --dpi, or use JPEG")
            .into());
    }
    let mut faults = Faults::default();
    for (number, pixels) in encoded.into_iter().enumerate() {
        match pixels {
            Ok(pixels) => {
                let image = ExternalXObject {
                    stream: image_stream(Arc::unwrap_or_clone(pixels)),
                    width: None,
                    height: None,
                    dpi: None,
                };
                let id = XObjectId(Resource { kind: Kind::Image, number }.name());
                resources.xobjects.map.insert(id, XObject::External(image));
            }
            Err(fault) => faults.push(fault),
        }
    }
    faults.or(())
}

fn image_stream(pixels: Pixels) -> ExternalStream {
    let name = |name: &str| DictItem::Name(name.into());
    let mut entries = vec![
        ("Type", name("XObject")),
        ("Subtype", name("Image")),
        ("Width", DictItem::Int(pixels.width.into())),
        ("Height", DictItem::Int(pixels.height.into())),
        ("BitsPerComponent", DictItem::Int(8)),
        ("ColorSpace", name(if pixels.grey { "DeviceGray" } else { "DeviceRGB" })),
        ("Filter", name(if pixels.jpeg { "DCTDecode" } else { "FlateDecode" })),
    ];
    if let Some(data) = pixels.alpha {
        let mask = Pixels { grey: true, jpeg: false, data, alpha: None, ..pixels };
        entries.push(("SMask", DictItem::Stream { stream: image_stream(mask) }));
    }
    let dict: BTreeMap<_, _> = entries.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
    ExternalStream { dict, content: pixels.data, compress: false }
}
