//! Type 3 fonts, whose glyphs are small drawings. They hold what a PDF cannot take from a font's file: a
//! style of a variable font, and colour glyphs. The text can still be searched and copied.

use std::collections::BTreeSet;
use std::fmt::Write;

use kurbo::{Affine, Rect, Shape};
use lopdf::{Dictionary, Document, Object, dictionary};

use super::content::ContentStream;
use super::resources::{Resource, ResourceTable, Type3Font};
use crate::print::deflate::stream;
use crate::print::font::{Fonts, GlyphSource};

/// Code 0 is a blank of half an em. Poppler takes a Type 3 font's first width for half an em, and would
/// otherwise misjudge the text's size and copy its words out of order.
const BLANK_WIDTH: i32 = 500;
/// The flag for a font with characters outside the standard Latin set.
const SYMBOLIC: i32 = 4;

/// Adds a font's glyphs to the document, and gives its dictionary with the resources that it still needs.
pub(super) fn font(
    document: &mut Document,
    type3: &Type3Font<'_>,
    table: &ResourceTable<'_>,
    fonts: &Fonts,
    grey: bool,
) -> (Dictionary, BTreeSet<Resource>) {
    let font = &fonts[type3.font];
    let (mut procedures, mut uses, mut bounds) = (Dictionary::new(), BTreeSet::new(), Rect::ZERO);
    let (mut names, mut widths) = (vec![Object::Integer(0)], Vec::new());
    for glyph in [None].into_iter().chain(type3.glyphs.iter().map(|(glyph, _)| Some(glyph))) {
        let (mut content, advance) =
            (ContentStream::new(table, grey), glyph.map_or(BLANK_WIDTH, |glyph| glyph.natural));
        if let Some(GlyphSource::Picture(picture)) = glyph.map(|glyph| &glyph.source) {
            bounds = bounds.union(Affine::FLIP_Y.transform_rect_bbox(picture.area));
            content.picture_glyph(advance, picture);
        } else {
            let outline = glyph.map(|glyph| font.outline(glyph.id)).unwrap_or_default();
            bounds = bounds.union(outline.bounding_box());
            content.outline_glyph(advance, &outline);
        }
        let (name, encoded) = (format!("g{}", widths.len()), content.finish());
        uses.extend(encoded.uses);
        procedures.set(name.clone(), document.add_object(encoded.stream));
        names.push(Object::Name(name.into()));
        widths.push(Object::from(advance));
    }
    let descriptor = dictionary! {
        "Type" => "FontDescriptor", "FontName" => font.name.as_str(), "Flags" => SYMBOLIC, "ItalicAngle" => 0,
    };
    let numbers = |numbers: &[f64]| Vec::from_iter(numbers.iter().map(|&number| Object::Real(number as f32)));
    let bounds = bounds.expand();
    let dictionary = dictionary! {
        "Type" => "Font",
        "Subtype" => "Type3",
        "FontDescriptor" => document.add_object(descriptor),
        "FontBBox" => numbers(&[bounds.x0, bounds.y0, bounds.x1, bounds.y1]),
        "FontMatrix" => numbers(&Affine::scale(0.001).as_coeffs()),
        "CharProcs" => procedures,
        "Encoding" => dictionary! { "Type" => "Encoding", "Differences" => names },
        "FirstChar" => 0,
        "LastChar" => type3.glyphs.len() as i64,
        "Widths" => widths,
        "ToUnicode" => document.add_object(stream(to_unicode(type3).into_bytes())),
    };
    (dictionary, uses)
}

/// The CMap that gives each code's text.
fn to_unicode(type3: &Type3Font<'_>) -> String {
    let mut map = String::from(
        "/CIDInit /ProcSet findresource begin\n12 dict begin\nbegincmap\n\
         /CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def\n\
         /CMapName /Adobe-Identity-UCS def\n/CMapType 2 def\n\
         1 begincodespacerange\n<00> <FF>\nendcodespacerange\n",
    );
    for (code, (_, text)) in (1..).zip(&type3.glyphs).filter(|(_, (_, text))| !text.is_empty()) {
        let units: String = text.encode_utf16().map(|unit| format!("{unit:04X}")).collect();
        let _ = write!(map, "1 beginbfchar\n<{code:02X}> <{units}>\nendbfchar\n");
    }
    map + "endcmap\nCMapName currentdict /CMap defineresource pop\nend\nend\n"
}
