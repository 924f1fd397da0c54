use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// Where in an input something is.
///
/// A place carries its own line of text, so a diagnostic can be shown after the input is gone.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Place {
    pub(crate) file: Option<Arc<str>>,
    pub(crate) line: Option<u32>,
    /// A spreadsheet's column, as its header or letter. `line` is then the row.
    pub(crate) column: Option<String>,
    pub(crate) text: Option<String>,
    /// The bytes of `text` to underline.
    pub(crate) span: Range<usize>,
}

impl Place {
    /// A column of a spreadsheet, or a field of a form.
    pub fn in_column(name: &str) -> Self {
        Self { column: Some(name.into()), ..Self::default() }
    }

    /// A file as a whole.
    pub fn in_file(file: impl Into<Arc<str>>) -> Self {
        Self { file: Some(file.into()), ..Self::default() }
    }

    /// Some bytes of a text that came from no file, such as a query.
    pub(crate) fn in_text(text: &str, span: Range<usize>) -> Self {
        Self { text: Some(text.to_owned()), span, ..Self::default() }
    }

    /// The file's name, as the user gave it.
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// The line, or a spreadsheet's row, counted from 1.
    pub fn line(&self) -> Option<u32> {
        self.line
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = self.file().unwrap_or_default();
        match (self.line, &self.column) {
            (Some(row), Some(column)) => write!(f, "{file}, row {row}, column {column}"),
            (Some(line), None) => write!(f, "{file}:{line}"),
            (None, _) => f.write_str(file),
        }
    }
}
