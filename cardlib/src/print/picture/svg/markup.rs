//! An SVG's XML, before it is interpreted: its size, and what in it resvg would pass over silently.

use std::io::Read;

use flate2::read::GzDecoder;
use foldhash::HashMap;
use usvg::roxmltree::{Document, Node, ParsingOptions};

use super::omission::Omission;
use crate::input::Source;
use crate::input::limits::{SVG_BYTES, SVG_MARKUP_BYTES};

const NOT_A_PICTURE: &str = "it is not a PNG, JPEG, WebP or SVG picture";

/// The text of an SVG or SVGZ file.
pub(super) fn text(bytes: &[u8]) -> Result<Source, String> {
    let mut unpacked = Vec::new();
    let most = SVG_BYTES as u64 + 1;
    let read = match bytes {
        [0x1f, 0x8b, ..] => GzDecoder::new(bytes).take(most).read_to_end(&mut unpacked),
        _ => bytes.take(most).read_to_end(&mut unpacked),
    };
    let length = read.map_err(|fault| format!("it is damaged ({fault})"))?;
    let source = Source::decode("", unpacked).ok();
    let source = source.filter(|source| ["<svg", ":svg"].iter().any(|tag| source.text().contains(tag)));
    match source.ok_or(NOT_A_PICTURE)? {
        _ if length > SVG_BYTES => {
            Err(format!("it is larger than the limit of {} MB for an SVG", SVG_BYTES >> 20))
        }
        source => Ok(source),
    }
}

pub(super) fn parse(text: &str) -> Result<Document<'_>, String> {
    // Each element takes at least four bytes, as in `<g/>`.
    let nodes_limit = SVG_MARKUP_BYTES as u32 / 4;
    let options = ParsingOptions { allow_dtd: true, nodes_limit, ..ParsingOptions::default() };
    Document::parse_with_options(text.trim_start(), options)
        .map_err(|fault| format!("it is not valid SVG: {fault}"))
}

fn href<'a>(node: Node<'a, '_>) -> impl Iterator<Item = &'a str> {
    node.attributes().filter(|attribute| attribute.name() == "href").map(|attribute| attribute.value().trim())
}

fn is_embedded(target: &str) -> bool {
    target.starts_with("data:")
}

/// Checks the size of the drawing with its copies written out. Each `<use>` is a copy, so a small file can
/// stand for gigabytes of paths.
pub(super) fn check_size(xml: &Document<'_>) -> Result<(), String> {
    let mut ids: HashMap<_, Vec<_>> = HashMap::default();
    for node in xml.descendants() {
        ids.entry(node.attribute("id")).or_default().push(node);
    }
    let (mut pending, mut markup, mut embedded) = (vec![xml.root_element()], 0, 0);
    while let Some(node) = pending.pop() {
        let before = pending.len();
        pending.extend(node.children().filter(Node::is_element));
        for id in href(node).filter_map(|target| target.strip_prefix('#')) {
            pending.extend(ids.get(&Some(id)).into_iter().flatten());
        }
        let data: usize = href(node).filter(|target| is_embedded(target)).map(str::len).sum();
        let attributes: usize = node.attributes().map(|attribute| attribute.value().len()).sum();
        embedded += data;
        markup += attributes - data + 4 * (pending.len() - before);
        for (bytes, limit, what) in
            [(markup, SVG_MARKUP_BYTES, "shapes"), (embedded, 2 * SVG_BYTES, "pictures")]
        {
            if bytes > limit {
                return Err(format!(
                    "with its copies written out, its {what} pass the limit of {} MB",
                    limit >> 20
                ));
            }
        }
    }
    Ok(())
}

/// The elements that resvg passes over.
pub(super) fn omissions(xml: &Document<'_>) -> Vec<Omission> {
    let mut omissions = Vec::new();
    for node in xml.descendants() {
        match node.tag_name().name() {
            "use" => {
                omissions.extend(href(node).filter(|target| !target.starts_with('#')).map(Omission::link))
            }
            // In a `<switch>`, it stands beside a plain version of itself.
            "foreignObject" if node.parent().is_none_or(|parent| parent.tag_name().name() != "switch") => {
                omissions.push(Omission::unsupported("its HTML".into()));
            }
            _ => {}
        }
    }
    omissions
}

/// Whether an SVG inside a font names a picture outside it. resvg reads a glyph's SVG with its own
/// settings, which would open that file.
pub(in crate::print) fn links_to_files(bytes: &[u8]) -> bool {
    let Ok(source) = text(bytes) else { return true };
    // An entity could spell out the element's name.
    if !["image", "feImage", "<!ENTITY"].iter().any(|word| source.text().contains(word)) {
        return false;
    }
    let Ok(xml) = parse(source.text()) else { return true };
    let pictures = xml.descendants().filter(|node| matches!(node.tag_name().name(), "image" | "feImage"));
    pictures.flat_map(href).any(|target| !is_embedded(target))
}
