//! Saving an edited text as its file was saved before: in the same encoding, with the same line ends.

use encoding_rs::{UTF_16LE, WINDOWS_1252};

use super::source::{decode_with_1252, utf_16};

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The bytes for `edited`, whose lines end in `\n`, to replace a file that holds `original`.
pub(crate) fn rewrite(original: &[u8], edited: &str) -> Vec<u8> {
    if let Some(encoding) = utf_16(original) {
        let text = with_line_ends_of(&encoding.decode_without_bom_handling(original).0, edited);
        let bytes = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        return text.encode_utf16().flat_map(bytes).collect();
    } else if let Ok(old) = str::from_utf8(original) {
        return with_line_ends_of(old, edited).into_bytes();
    }
    let text = with_line_ends_of(&decode_with_1252(original), edited);
    match WINDOWS_1252.encode(&text) {
        (bytes, _, false) => bytes.into_owned(),
        // The edit has a letter that the old encoding lacks. The mark tells Excel that this is UTF-8.
        _ => [BYTE_ORDER_MARK, text.trim_start_matches(BYTE_ORDER_MARK)].concat().into_bytes(),
    }
}

/// Each line with its end, which is empty for an unfinished last line.
fn lines(mut text: &str) -> Vec<(&str, &str)> {
    let mut lines = Vec::new();
    while !text.is_empty() {
        let (line, rest) = text.split_at(text.find(['\r', '\n']).unwrap_or(text.len()));
        let end = ["\r\r\n", "\r\n", "\r", "\n"].into_iter().find(|end| rest.starts_with(end)).unwrap_or("");
        lines.push((line, end));
        text = &rest[end.len()..];
    }
    lines
}

/// Lines keep their own ends where they can, since Excel ends a row with CRLF and a line inside a cell with LF.
fn with_line_ends_of(old: &str, edited: &str) -> String {
    let mark = if old.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK } else { "" };
    let (old, new) = (lines(&old[mark.len()..]), lines(edited));
    let usual = old.first().map(|&(_, end)| end).filter(|end| !end.is_empty()).unwrap_or("\n");
    let same_start = old.iter().zip(&new).take_while(|(old, new)| old.0 == new.0).count();
    let same_end = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old.0 == new.0).count();
    let mut text = mark.to_owned();
    for (at, &(line, end)) in new.iter().enumerate() {
        let counterpart = match new.len() - at {
            _ if at < same_start || old.len() == new.len() => Some(at),
            from_end if from_end <= same_end => Some(old.len() - from_end),
            _ => None,
        };
        let own = counterpart.map(|at| old[at].1).filter(|own| !own.is_empty());
        text.extend([line, if end.is_empty() { "" } else { own.unwrap_or(usual) }]);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_encoding_and_the_line_ends_stay() {
        let utf_16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
        for (original, edited, wanted) in [
            (&b"a\r\n\"b\nc\"\r\nd\r\n"[..], "a\nnew\n\"b\nc\"\nd\n", &b"a\r\nnew\r\n\"b\nc\"\r\nd\r\n"[..]),
            (b"\xef\xbb\xbfa\rb", "a\nb\nc", b"\xef\xbb\xbfa\rb\rc"),
            (b"caf\xe9\n", "café\nÆ\n", b"caf\xe9\n\xc6\n"),
            (b"caf\xe9\n", "café →\n", "\u{feff}café →\n".as_bytes()),
            (&utf_16("\u{feff}a\r\n"), "é\n", &utf_16("\u{feff}é\r\n")),
        ] {
            assert_eq!(rewrite(original, edited), wanted, "{edited}");
        }
    }
}
