//! Reading text of any encoding and line ends. Every kind of file comes in through here.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::limits::{ENCODED_BYTES, FILE_BYTES};
use crate::report::{Diagnostic, Faults, Place};

/// A named text in UTF-8 with `\n` line ends, however it was saved.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Source {
    name: Arc<str>,
    text: String,
}

/// One line of a [`Source`].
#[derive(Debug, Clone, Copy)]
pub(crate) struct Line<'a> {
    file: &'a Arc<str>,
    pub number: u32,
    pub text: &'a str,
    /// On a log's line of several actions, the start and end of the one that is meant. Otherwise both are 0.
    pub(super) part: [u16; 2],
}

/// Reads a whole file, within the limit on file size.
///
/// # Errors
/// If the file cannot be read or is too large.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Faults> {
    let name = path.display().to_string();
    let file = File::open(path).map_err(|cause| cannot_read(&name, &cause))?;
    let size = file.metadata().map_or(0, |about| about.len());
    read_limited(&name, file, size)
}

pub(crate) fn read_limited(name: &str, reader: impl Read, size: u64) -> Result<Vec<u8>, Faults> {
    let mut bytes = Vec::new();
    if size <= FILE_BYTES {
        bytes.reserve_exact(size as usize + 1);
        let read = reader.take(FILE_BYTES + 1).read_to_end(&mut bytes);
        if read.map_err(|cause| cannot_read(name, &cause))? as u64 <= FILE_BYTES {
            return Ok(bytes);
        }
    }
    let message = format!("the file is larger than the limit of {} MB", FILE_BYTES >> 20);
    Err(Diagnostic::error(message).at(Place::in_file(name)).into())
}

fn cannot_read(name: &str, cause: &io::Error) -> Diagnostic {
    let fault = match cause.kind() {
        io::ErrorKind::NotFound => Diagnostic::error(format!("cannot read {name}: there is no such file"))
            .hint("check its spelling, and the folder that the path starts from"),
        io::ErrorKind::IsADirectory => {
            Diagnostic::error(format!("cannot read {name}: it is a folder")).hint("name a file in it")
        }
        _ => Diagnostic::error(format!("cannot read {name}: {cause}")),
    };
    fault.at(Place::in_file(name))
}

impl Source {
    /// A text that is already in memory. `name` is what diagnostics call it.
    pub fn new(name: impl Into<Arc<str>>, text: impl Into<String>) -> Self {
        let mut text = text.into();
        if memchr::memchr(b'\r', text.as_bytes()).is_some() {
            text = with_line_feeds(&text);
        }
        // Joining two files leaves a byte-order mark in the middle.
        if !text.is_ascii() && text.contains('\u{feff}') {
            text.retain(|c| c != '\u{feff}');
        }
        // Old Windows tools end a file with Ctrl-Z.
        text.truncate(text.trim_end_matches(['\x1a', '\0']).len());
        Self { name: name.into(), text }
    }

    /// Decodes UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark.
    ///
    /// # Errors
    /// If the bytes are not text.
    pub fn decode(name: impl Into<Arc<str>>, bytes: Vec<u8>) -> Result<Self, Faults> {
        if bytes.len() > ENCODED_BYTES && (utf_16(&bytes).is_some() || str::from_utf8(&bytes).is_err()) {
            let message = format!(
                "the file is larger than the limit of {} MB for text that is not UTF-8",
                ENCODED_BYTES >> 20
            );
            return Err(Diagnostic::error(message).at(Place::in_file(name)).hint("save it as UTF-8").into());
        }
        let text = match utf_16(&bytes) {
            Some(encoding) => encoding.decode(&bytes).0.into_owned(),
            None => String::from_utf8(bytes).unwrap_or_else(|mixed| decode_with_1252(mixed.as_bytes())),
        };
        let source = Self::new(name, text);
        if memchr::memchr(0, source.text.as_bytes()).is_some()
            || source.text.starts_with("%PDF-")
            || source.text.starts_with("{\\rtf")
        {
            let fault = Diagnostic::error("this is not a plain text file").at(Place::in_file(source.name));
            return Err(fault.hint("save it as plain text, in UTF-8 if there is a choice").into());
        }
        Ok(source)
    }

    /// Reads and decodes a file.
    ///
    /// # Errors
    /// If the file cannot be read, is too large or is not text.
    pub fn read(path: &Path) -> Result<Self, Faults> {
        Self::decode(path.display().to_string(), read_bytes(path)?)
    }

    /// Reads and decodes a stream, such as standard input.
    ///
    /// # Errors
    /// As for [`Source::read`].
    pub fn from_reader(name: &str, reader: impl Read) -> Result<Self, Faults> {
        Self::decode(name, read_limited(name, reader, 0)?)
    }

    /// What diagnostics call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The decoded text.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        let unended = Some(self.text.len()).filter(|_| !self.text.is_empty() && !self.text.ends_with('\n'));
        let ends = memchr::memchr_iter(b'\n', self.text.as_bytes()).chain(unended);
        let mut start = 0;
        (1..).zip(ends).map(move |(number, end)| Line {
            file: &self.name,
            number,
            text: &self.text[std::mem::replace(&mut start, end + 1)..end],
            part: [0; 2],
        })
    }

    /// The file as a whole.
    pub(crate) fn whole(&self) -> Place {
        Place::in_file(self.name.clone())
    }

    /// The place of a span of bytes, cut to the line on which it starts. This scans the text.
    pub(crate) fn place(&self, span: Range<usize>) -> Place {
        let start = self.text.floor_char_boundary(span.start);
        let before = &self.text[..start];
        let line_start = before.rfind('\n').map_or(0, |at| at + 1);
        let text = self.text[line_start..].lines().next().unwrap_or_default();
        let number = u32::try_from(before.matches('\n').count() + 1).unwrap_or(u32::MAX);
        let end = span.end.saturating_sub(line_start).min(text.len());
        Line { file: &self.name, number, text, part: [0; 2] }.place(start - line_start..end)
    }
}

impl<'a> Line<'a> {
    /// This line as if it said something else.
    pub fn reworded(self, text: &'a str) -> Self {
        Self { text, part: [0; 2], ..self }
    }

    /// Some bytes of this line.
    pub fn place(&self, span: Range<usize>) -> Place {
        let (file, text) = (Some(self.file.clone()), Some(self.text.to_owned()));
        Place { file, line: Some(self.number), column: None, text, span }
    }

    /// This line without the space around it.
    pub fn whole(&self) -> Place {
        let end = self.text.trim_end().len();
        self.place(end - self.text.trim().len()..end)
    }
}

/// Makes every line end a line feed. It copies the text only once, since a file may be large.
fn with_line_feeds(text: &str) -> String {
    let (mut changed, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(at) = rest.find('\r') {
        changed.extend([&rest[..at], "\n"]);
        let end = ["\r\r\n", "\r\n"].into_iter().find(|end| rest[at..].starts_with(end)).unwrap_or("\r");
        rest = &rest[at + end.len()..];
    }
    changed + rest
}

/// Detects UTF-16 that has no byte-order mark, by the zero byte in each Latin letter, space and line end.
pub(super) fn utf_16(bytes: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, 2)) = Encoding::for_bom(bytes) {
        return Some(encoding);
    }
    let head = &bytes[..bytes.len().min(256)];
    let zeros = |first: usize| head.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    match (zeros(0), zeros(1)) {
        (even, odd) if odd > head.len() / 16 && even <= odd / 8 => Some(UTF_16LE),
        (even, odd) if even > head.len() / 16 && odd <= even / 8 => Some(UTF_16BE),
        _ => None,
    }
}

/// Decodes line by line, so that one pasted Windows-1252 line does not garble a UTF-8 file.
pub(super) fn decode_with_1252(bytes: &[u8]) -> String {
    let line = |line| str::from_utf8(line).map_or_else(|_| WINDOWS_1252.decode(line).0, Into::into);
    bytes.split_inclusive(|&byte| byte == b'\n').map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_reads_the_same() {
        let clean = "2 Æther Élan\n1 Widow’s Anchor\n";
        let units = || clean.encode_utf16();
        let saved: [Vec<u8>; 7] = [
            format!("\u{feff}{}", clean.replace('\n', "\r\n")).into(),
            clean.replace('\n', "\r").into(),
            WINDOWS_1252.encode(clean).0.into(),
            [0xfeff].into_iter().chain(units()).flat_map(u16::to_le_bytes).collect(),
            [0xfeff].into_iter().chain(units()).flat_map(u16::to_be_bytes).collect(),
            units().flat_map(u16::to_le_bytes).collect(),
            ["2 Æther Élan\n".as_bytes(), b"1 Widow\x92s Anchor\n"].concat(),
        ];
        for bytes in saved {
            assert_eq!(Source::decode("x", bytes).unwrap().text(), clean);
        }
    }

    #[test]
    fn a_binary_file_is_refused() {
        let faults = Source::decode("x.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR".into()).unwrap_err();
        assert!(faults.to_string().contains("not a plain text file"));
    }
}
