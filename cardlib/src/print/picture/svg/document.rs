//! An SVG that has been read, and can be drawn.

use std::io::Cursor;
use std::sync::{Arc, Mutex, PoisonError};

use image::{ImageFormat, RgbaImage};
use kurbo::Rect;
use resvg::tiny_skia::{Pixmap, Transform};
use usvg::{ImageHrefResolver, ImageKind, Resolvers, Tree};

use super::fonts::{FontChooser, SvgFonts};
use super::omission::Omission;
use super::survey::Survey;
use super::{css, markup};
use crate::print::picture::bitmap::{self, Bitmap, damaged};
use crate::print::picture::memory;

/// Elements inside one another, and SVGs embedded in one another.
const ELEMENT_DEPTH: u32 = 64;
const EMBEDDING_DEPTH: u8 = 4;

pub(in crate::print::picture) struct Svg {
    tree: Tree,
    /// The pixels of the largest bitmap that is embedded in it.
    largest_bitmap: u64,
    pub has_text: bool,
    pub omissions: Vec<Omission>,
}

/// What an SVG and those embedded in it share while they are read.
struct Reader<'a> {
    fonts: FontChooser<'a>,
    omissions: Mutex<Vec<Omission>>,
}

impl Svg {
    /// The error is the end of a sentence.
    pub fn read(bytes: &[u8], fonts: &SvgFonts) -> Result<Self, String> {
        let reader = Reader { fonts: FontChooser::new(fonts), omissions: Mutex::default() };
        let tree = reader.tree(bytes, 0)?;
        let survey = Survey::of(&tree)?;
        let noted = reader.omissions.into_inner().unwrap_or_else(PoisonError::into_inner);
        let mut omissions = [noted, reader.fonts.omissions(), survey.omissions].concat();
        omissions.sort_unstable();
        omissions.dedup();
        match (tree.root().has_children(), omissions.first()) {
            (true, _) => {
                Ok(Self { tree, largest_bitmap: survey.largest_bitmap, has_text: survey.has_text, omissions })
            }
            (false, Some(omission)) => {
                Err(format!("it is empty without {}; {}", omission.what, omission.hint))
            }
            (false, None) => Err("it has no shapes to print".into()),
        }
    }

    pub fn page(&self) -> Rect {
        Rect::new(0.0, 0.0, self.tree.size().width().into(), self.tree.size().height().into())
    }

    /// The bounds of all that it draws, on or off the page.
    pub fn drawn_area(&self) -> Option<Rect> {
        let area = self.tree.root().layer_bounding_box()?;
        Some(Rect::new(area.left().into(), area.top().into(), area.right().into(), area.bottom().into()))
    }

    /// Roughly the memory that drawing takes. Each group with an effect is drawn on a layer of its own.
    pub fn memory_needed(&self, width: u32, height: u32) -> u64 {
        16 * u64::from(width) * u64::from(height) + 8 * self.largest_bitmap
    }

    /// Draws the part `view` on a transparent ground.
    pub fn draw(&self, view: Rect, width: u32, height: u32) -> Result<RgbaImage, String> {
        let too_large = || format!("it cannot be drawn at {width} × {height} pixels");
        let mut pixmap = Pixmap::new(width, height).ok_or_else(too_large)?;
        let (across, down) = (f64::from(width) / view.width(), f64::from(height) / view.height());
        let transform =
            Transform::from_scale(across as f32, down as f32).pre_translate(-view.x0 as f32, -view.y0 as f32);
        resvg::render(&self.tree, transform, &mut pixmap.as_mut());
        RgbaImage::from_raw(width, height, pixmap.take_demultiplied()).ok_or_else(too_large)
    }
}

impl Reader<'_> {
    fn omit(&self, omissions: impl IntoIterator<Item = Omission>) {
        self.omissions.lock().unwrap_or_else(PoisonError::into_inner).extend(omissions);
    }

    fn tree(&self, bytes: &[u8], depth: u8) -> Result<Tree, String> {
        let source = markup::text(bytes)?;
        let xml = markup::parse(source.text())?;
        markup::check_size(&xml)?;
        self.omit([markup::omissions(&xml), css::omissions(&xml)].concat());
        let plainer = css::with_fallbacks(&xml);
        let xml = plainer.as_deref().map_or(Ok(xml), markup::parse)?;
        let image_href = ImageHrefResolver {
            resolve_data: Box::new(|_, data, _, _| {
                let left_out = |why| Omission {
                    what: format!("a picture that is embedded in it: {why}"),
                    hint: "embed it again as a PNG or JPEG",
                };
                self.embedded(data, depth).map_err(|why| self.omit([left_out(why)])).ok()
            }),
            // This is resvg's only way to another file, and it has none to the network.
            resolve_string: Box::new(|target, _, _| {
                self.omit([Omission::link(target)]);
                None
            }),
        };
        let options = usvg::Options {
            max_depth: ELEMENT_DEPTH,
            font_family: self.fonts.default_family().into(),
            // A browser's default.
            font_size: 16.0,
            ..usvg::Options::default()
        };
        Tree::from_xmltree(&xml, &options, &Resolvers { image_href, font: &self.fonts })
            .map_err(|fault| format!("it is not valid SVG: {fault}"))
    }

    /// A picture in a `data:` address. It gets the checks and the colour conversion of any other.
    fn embedded(&self, data: Arc<Vec<u8>>, depth: u8) -> Result<ImageKind, String> {
        let Some(format) = bitmap::format(&data) else {
            if depth == EMBEDDING_DEPTH {
                return Err(format!("it passes the limit of {EMBEDDING_DEPTH} SVGs inside one another"));
            }
            return self.tree(&data, depth + 1).map(ImageKind::SVG);
        };
        let bitmap = Bitmap::read(&data, format)?;
        let _memory = memory::reserve(bitmap.memory_needed(1.0));
        // resvg would pass over a damaged picture silently, so even one that it can draw is decoded here.
        let mut image = bitmap.decode(1.0)?;
        if !bitmap.needs_no_conversion() {
            let mut png = Cursor::new(Vec::new());
            image.apply_orientation(bitmap.orientation);
            image.write_to(&mut png, ImageFormat::Png).map_err(damaged)?;
            return Ok(ImageKind::PNG(png.into_inner().into()));
        }
        Ok(match format {
            ImageFormat::Jpeg => ImageKind::JPEG(data),
            ImageFormat::WebP => ImageKind::WEBP(data),
            _ => ImageKind::PNG(data),
        })
    }
}
