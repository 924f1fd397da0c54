//! What a picture holds that is not printed.

/// A part of a picture that is left out, and how to get it back.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::print) struct Omission {
    /// It follows the words "is printed without".
    pub what: String,
    pub hint: &'static str,
}

impl Omission {
    /// Something that a browser draws and resvg does not.
    pub(super) fn unsupported(what: String) -> Self {
        Self { what, hint: "save it as plain SVG, or as a PNG" }
    }

    /// A file or address that an SVG refers to.
    pub(super) fn link(target: &str) -> Self {
        let target: String = target.chars().take(80).collect();
        Self {
            what: format!("`{target}`, which it links to"),
            hint: "an SVG cannot read other files: embed it when you save the SVG",
        }
    }
}
