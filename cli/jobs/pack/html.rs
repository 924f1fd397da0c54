//! Writing HTML in which text stays text. Only this file turns a string into markup.

/// Markup whose every text has been escaped.
#[derive(Debug, Clone, Default)]
pub struct Html(String);

/// The elements that have no end tag, of those that a pack uses.
const VOID: [&str; 3] = ["img", "input", "meta"];

impl<T: AsRef<str>> From<T> for Html {
    fn from(text: T) -> Self {
        let escaped = text.as_ref().replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        Self(escaped.replace('"', "&quot;"))
    }
}

impl FromIterator<Self> for Html {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        Self(parts.into_iter().map(|part| part.0).collect())
    }
}

impl Html {
    /// A script or style sheet of the program's own, which is not escaped.
    pub fn built_in(code: &str) -> Self {
        Self(code.into())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn into_document(self) -> String {
        format!("<!doctype html>\n{}\n", self.0)
    }
}

pub fn element(tag: &'static str, attributes: &[(&'static str, &str)], content: impl Into<Html>) -> Html {
    let attributes: String =
        attributes.iter().map(|(name, value)| format!(" {name}=\"{}\"", Html::from(value).0)).collect();
    let end = if VOID.contains(&tag) { String::new() } else { format!("</{tag}>") };
    Html(format!("<{tag}{attributes}>{}{end}", content.into().0))
}

/// Several parts, one after another.
pub fn join<const N: usize>(parts: [Html; N]) -> Html {
    parts.into_iter().collect()
}

/// An element with only a class.
pub fn classed(tag: &'static str, class: &str, content: impl Into<Html>) -> Html {
    element(tag, &[("class", class)], content)
}

/// An element with no attributes.
pub fn plain(tag: &'static str, content: impl Into<Html>) -> Html {
    element(tag, &[], content)
}

pub fn data_address(kind: &str, bytes: &[u8]) -> String {
    format!("data:{kind};base64,{}", data_encoding::BASE64.encode(bytes))
}
