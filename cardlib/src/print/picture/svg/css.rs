//! CSS that browsers read and resvg does not. resvg would pass over it silently, or paint the shape black.

use std::fmt::Write;

use svgtypes::{Color, FuncIRI, Paint, Transform};
use usvg::roxmltree::{Document, Node};

use super::omission::Omission;

/// One file may use the same kind of CSS in many ways. A few examples are enough.
const MOST_NAMED: usize = 3;

/// The property and value of a declaration such as `fill: red`.
fn split(declaration: &str) -> (&str, &str) {
    let (property, value) = declaration.split_once(':').unwrap_or_default();
    (property.trim(), value.trim().trim_end_matches("!important").trim_end())
}

fn is_supported((property, value): (&str, &str)) -> bool {
    match property {
        "vector-effect" => value != "non-scaling-stroke",
        "transform-box" => value == "view-box",
        _ if !value.contains('(') || property.starts_with("--") => true,
        "fill" | "stroke" => Paint::from_str(value).is_ok(),
        "color" | "stop-color" | "flood-color" | "lighting-color" => value.parse::<Color>().is_ok(),
        "transform" => value.parse::<Transform>().is_ok(),
        "clip-path" | "mask" => FuncIRI::from_str(value).is_ok(),
        _ => !value.contains("var(--") && !value.contains("calc("),
    }
}

fn declarations<'a>(element: Node<'a, '_>) -> impl Iterator<Item = (&'a str, &'a str)> {
    let attributes = element.attributes().filter(|attribute| !["style", "href"].contains(&attribute.name()));
    let style = element.attribute("style").unwrap_or_default().split(';').map(split);
    attributes.map(|attribute| (attribute.name(), attribute.value().trim())).chain(style)
}

/// The markup without the unsupported declarations of its `style` attributes, or `None` if it has none.
///
/// Drawing programs write a plain value too, for older browsers, as in `fill: red; fill: color(display-p3 1 0 0)`.
pub(super) fn with_fallbacks(xml: &Document<'_>) -> Option<String> {
    let (text, mut markup, mut done) = (xml.input_text(), String::new(), 0);
    for style in xml.descendants().filter_map(|node| node.attribute_node("style")) {
        let (kept, dropped): (Vec<_>, Vec<_>) =
            style.value().split(';').partition(|declaration| is_supported(split(declaration)));
        if let Some(before) = text.get(done..style.range_value().start).filter(|_| !dropped.is_empty()) {
            markup += before;
            for c in kept.join(";").chars() {
                let _ = if "&<'\"".contains(c) {
                    write!(markup, "&#{};", u32::from(c))
                } else {
                    markup.write_char(c)
                };
            }
            done = style.range_value().end;
        }
    }
    (done > 0).then(|| markup + text.get(done..).unwrap_or_default())
}

/// The unsupported CSS that has no plain value to fall back on.
pub(super) fn omissions(xml: &Document<'_>) -> Vec<Omission> {
    let mut unsupported = Vec::new();
    for element in xml.descendants().filter(Node::is_element) {
        let (plain, others): (Vec<_>, Vec<_>) = declarations(element).partition(|pair| is_supported(*pair));
        let lost = others
            .into_iter()
            .take(MOST_NAMED)
            .filter(|(lost, _)| plain.iter().all(|(kept, _)| kept != lost));
        unsupported.extend(lost.map(|(property, value)| format!("{property}: {value}")));
        if element.tag_name().name() == "style" {
            element
                .children()
                .filter_map(|child| child.text())
                .for_each(|sheet| scan_sheet(sheet, &mut unsupported));
        }
    }
    unsupported.sort_unstable();
    unsupported.dedup();
    let omission = |css: &String| Omission::unsupported(format!("its CSS `{css:.80}`"));
    unsupported.iter().take(MOST_NAMED).map(omission).collect()
}

/// Adds a style sheet's unsupported at-rules, selectors and declarations.
fn scan_sheet(sheet: &str, unsupported: &mut Vec<String>) {
    // These change nothing in a still picture on white paper. A missing font has a warning of its own.
    const HARMLESS: [&str; 5] = ["@charset", "@namespace", "@font-face", "keyframes", "dark"];
    let uncommented: String = sheet.split("*/").filter_map(|part| part.split("/*").next()).collect();
    for part in uncommented.split_inclusive(['{', '}', ';']) {
        let statement = part.trim_end_matches(['{', '}', ';']).trim();
        let is_selector =
            |text: &str| text.ends_with('%') || simplecss::Selector::parse(text.trim()).is_some();
        let is_read = match statement.chars().next() {
            Some('@') => HARMLESS.iter().any(|word| statement.contains(word)),
            _ if part.ends_with('{') => statement.split(',').all(is_selector),
            _ => is_supported(split(statement)),
        };
        unsupported.extend((!is_read).then(|| statement.to_owned()));
    }
}
