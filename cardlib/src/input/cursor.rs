//! The words of a log line, for both games.

use std::ops::Range;

use super::limits::{LOG_LINE_BYTES, LOG_LINES};
use super::{Line, Names, Source, nearest};
use crate::report::{Diagnostic, Place};

/// Bytes of a line.
pub(crate) type Span = Range<usize>;

const OPENING_QUOTES: [char; 5] = ['"', '“', '”', '„', '«'];
const CLOSING_QUOTES: [char; 4] = ['"', '”', '“', '»'];

/// The ASCII bytes that do not end a word.
const IS_IN_WORD: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], b'!');
    while byte <= b'~' {
        table[byte as usize] = !matches!(byte, b',' | b':' | b'=');
        byte += 1;
    }
    table
};

/// A reading position in one line, which has lost its comment and indentation.
///
/// It is `Copy`, so a reader tries a form on a copy and keeps the copy if it fits.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Cursor<'a> {
    pub line: Line<'a>,
    at: usize,
    /// Where the last thing read ended.
    done: usize,
    /// Where the next word ends.
    word_end: usize,
    end: usize,
}

/// The lines of a log that say something.
pub(crate) fn log_lines(log: &Source) -> Result<impl Iterator<Item = Cursor<'_>>, Diagnostic> {
    // A line that is too long covers a whole block of half that length.
    let has_long_line = || {
        log.text()
            .as_bytes()
            .chunks_exact(LOG_LINE_BYTES / 2)
            .any(|block| memchr::memchr(b'\n', block).is_none())
    };
    let is_suspect = log.text().len() > LOG_LINES || has_long_line();
    for line in log.lines().take_while(|_| is_suspect) {
        if line.number as usize > LOG_LINES {
            let message = format!("the log is longer than the limit of {LOG_LINES} lines");
            return Err(Diagnostic::error(message)
                .at(log.whole())
                .hint("keep each game in a log of its own"));
        }
        if line.text.len() > LOG_LINE_BYTES {
            let message = format!("this line is longer than the limit of {LOG_LINE_BYTES} bytes");
            return Err(Diagnostic::error(message)
                .at(line.place(0..1))
                .hint("write one action on each line"));
        }
    }
    Ok(log.lines().map(Cursor::new).filter(|cursor| !cursor.is_done()))
}

fn is_space(c: char) -> bool {
    c.is_whitespace() || c == '\u{200b}'
}

/// A `#` begins a comment at the start of a line or after a space, but not inside quotes.
fn without_comment(text: &str) -> &str {
    // Most are in `Diver#2`, and follow a letter.
    let bytes = text.as_bytes();
    if memchr::memchr_iter(b'#', bytes).all(|at| at > 0 && bytes[at - 1].is_ascii_graphic()) {
        return text;
    }
    let (mut quoted, mut after_space) = (false, true);
    for (at, c) in text.char_indices() {
        match c {
            '#' if after_space && !quoted => return &text[..at],
            _ if quoted => quoted = !CLOSING_QUOTES.contains(&c),
            _ => quoted = OPENING_QUOTES.contains(&c) && text[at + c.len_utf8()..].contains(CLOSING_QUOTES),
        }
        after_space = is_space(c);
    }
    text
}

impl Line<'_> {
    /// A log's line without its indentation and comment.
    pub fn statement(&self) -> Place {
        Cursor::new(*self).place()
    }
}

impl<'a> Cursor<'a> {
    pub fn new(line: Line<'a>) -> Self {
        let end = without_comment(line.text).trim_end_matches(is_space).len();
        let mut cursor = Self { line, at: 0, done: 0, word_end: 0, end };
        cursor.advance(0);
        cursor
    }

    /// What is left to read.
    #[inline]
    pub fn rest(&self) -> &'a str {
        &self.line.text[self.at..self.end]
    }

    /// Where the next word starts.
    pub fn position(&self) -> usize {
        self.at
    }

    /// From `start` to the end of the last thing read.
    pub fn since(&self, start: usize) -> Span {
        start..self.done.max(start)
    }

    /// The place of what has been read since `start`.
    pub fn place_since(&self, start: usize) -> Place {
        self.line.place(self.since(start))
    }

    /// The place of all that is left.
    pub fn place(&self) -> Place {
        self.line.place(self.at..self.end)
    }

    /// Moves on by some bytes, and over the space after them.
    pub fn advance(&mut self, bytes: usize) {
        self.done = self.at + bytes;
        // Plain words between plain spaces are nearly all of any log, so they are scanned as bytes.
        let text = &self.line.text.as_bytes()[..self.end];
        let over = |from: usize, is_more: fn(u8) -> bool| {
            from + text[from..].iter().take_while(|&&byte| is_more(byte)).count()
        };
        self.at = over(self.done, |byte| byte == b' ');
        self.word_end = over(self.at, |byte| IS_IN_WORD[usize::from(byte)]);
        let is_plain = match text.get(self.word_end) {
            Some(byte) => matches!(byte, b' ' | b',' | b':' | b'='),
            None => !matches!(text.last(), Some(b'.' | b';' | b'!')),
        };
        if !is_plain {
            self.find_word();
        }
    }

    #[cold]
    fn find_word(&mut self) {
        self.at = self.end - self.rest().trim_start_matches(is_space).len();
        let rest = self.rest();
        let unstopped = || rest.strip_suffix(['.', ';', '!']).unwrap_or(rest).len();
        self.word_end =
            self.at + rest.find(|c| matches!(c, ',' | ':' | '=') || is_space(c)).unwrap_or_else(unstopped);
    }

    /// Whether nothing is left, but for a full stop.
    #[inline]
    pub fn is_done(&self) -> bool {
        matches!(self.line.text.as_bytes()[self.at..self.end], [] | [b'.' | b';' | b'!'])
    }

    /// The next word, up to a space, comma or colon, and without the line's full stop.
    #[inline]
    pub fn peek(&self) -> &'a str {
        &self.line.text[self.at..self.word_end]
    }

    /// Takes the next word, whatever it is.
    pub fn word(&mut self) -> Option<&'a str> {
        let word = self.peek();
        (!word.is_empty()).then(|| {
            self.advance(word.len());
            word
        })
    }

    /// Takes `word` if it is next, in any letter case.
    #[inline]
    pub fn keyword(&mut self, word: &str) -> bool {
        let found = self.word_end - self.at == word.len() && self.peek().eq_ignore_ascii_case(word);
        if found {
            self.advance(word.len());
        }
        found
    }

    /// Takes whichever of these words is next.
    pub fn one_of<T: Copy>(&mut self, words: &[(&str, T)]) -> Option<T> {
        let next = self.peek();
        let (_, value) = words.iter().find(|(word, _)| word.eq_ignore_ascii_case(next))?;
        self.advance(next.len());
        Some(*value)
    }

    /// Like [`Cursor::one_of`], but `buys` also stands for `buy`, and `passes` for `pass`.
    pub fn verb<T: Copy>(&mut self, verbs: &[(&str, T)]) -> Option<T> {
        self.one_of(verbs).or_else(|| {
            let next = self.peek();
            let stem = next.strip_suffix(['s', 'S'])?;
            let stems = [stem, stem.strip_suffix(['e', 'E']).unwrap_or(stem)];
            let (_, value) =
                verbs.iter().find(|(verb, _)| stems.iter().any(|s| s.eq_ignore_ascii_case(verb)))?;
            self.advance(next.len());
            Some(*value)
        })
    }

    /// Takes a punctuation mark if it is next.
    #[inline]
    pub fn mark(&mut self, mark: char) -> bool {
        let found = self.rest().starts_with(mark);
        if found {
            self.advance(mark.len_utf8());
        }
        found
    }

    /// Takes the next word if it reads as a `T`.
    pub fn number<T: std::str::FromStr>(&mut self) -> Option<T> {
        let word = self.peek();
        let number = word.parse().ok()?;
        self.advance(word.len());
        Some(number)
    }

    /// Takes a text in straight or curly double quotes.
    pub fn quoted(&mut self) -> Option<&'a str> {
        let rest = self.rest();
        let inside = rest.strip_prefix(OPENING_QUOTES)?;
        let (text, after) = inside.split_once(CLOSING_QUOTES)?;
        self.advance(rest.len() - after.len());
        Some(text.trim())
    }

    /// Takes a new name: one word, or several in quotes.
    pub fn label(&mut self) -> Option<&'a str> {
        self.quoted().filter(|text| !text.is_empty()).or_else(|| self.word())
    }

    /// Takes the longest known name that is next, bare or in quotes.
    pub fn name<T: Copy>(&mut self, names: &Names<T>) -> Option<T> {
        let rest = self.rest();
        if let Some((value, length)) = names.longest(rest) {
            self.advance(length);
            return Some(value);
        }
        let inside = rest.strip_prefix(OPENING_QUOTES)?;
        // The name may hold quotes of its own, so try each closing one, the last first.
        inside.rmatch_indices(CLOSING_QUOTES).find_map(|(end, quote)| {
            let value = names.find(&inside[..end])?;
            self.advance(rest.len() - inside.len() + end + quote.len());
            Some(value)
        })
    }

    /// Takes a quoted text, or the words up to a comma, one of `stops` or the end.
    pub fn phrase(&mut self, stops: &[&str]) -> &'a str {
        if let Some(text) = self.quoted() {
            return text;
        }
        let start = self.at;
        while self.word().is_some() || self.mark(':') || self.mark('=') {
            if stops.iter().any(|stop| stop.eq_ignore_ascii_case(self.peek())) {
                break;
            }
        }
        &self.line.text[self.since(start)]
    }

    /// The fault of finding something other than `what` next.
    pub fn expected(&self, what: &str) -> Diagnostic {
        if self.is_done() {
            let place = self.line.place(self.end..self.end);
            return Diagnostic::error(format!("the line ends where {what} should follow")).at(place);
        }
        let first = self.rest().chars().next().map_or(0, char::len_utf8);
        let found = &self.rest()[..self.peek().len().max(first)];
        let place = self.line.place(self.at..self.at + found.len());
        Diagnostic::error(format!("expected {what}, but found `{found}`")).at(place)
    }

    /// Like [`Cursor::expected`], and suggests the nearest of `words`.
    pub fn expected_among<T>(&self, what: &str, words: &[(&str, T)]) -> Diagnostic {
        self.expected(what).suggesting(nearest(self.peek(), words.iter().map(|(word, _)| *word)))
    }

    /// The fault of an unknown name, which runs up to one of `stops`.
    pub fn unknown<T: Copy>(&self, what: &str, names: &Names<T>, stops: &[&str]) -> Diagnostic {
        let mut after = *self;
        let typed = after.phrase(stops);
        if typed.is_empty() {
            return self.expected(&format!("the name of a {what}"));
        }
        let typed = typed.split_once('#').map_or(typed, |(name, _)| name);
        // A name may itself hold a comma or one of the stops.
        let mut further = after;
        further.mark(',');
        further.word();
        further.phrase(stops);
        let longer = &self.line.text[further.since(self.at)];
        let near =
            [typed, longer].into_iter().map(|typed| names.suggest(typed)).find(|near| !near.is_empty());
        Diagnostic::error(format!("there is no {what} named `{typed}`"))
            .at(after.place_since(self.at))
            .suggesting(near.unwrap_or_default())
    }

    /// Checks that the whole line has been read.
    pub fn finish(&self) -> Result<(), Diagnostic> {
        if self.is_done() {
            return Ok(());
        }
        let fault = Diagnostic::error(format!("cannot read `{}` at the end of this line", self.rest()));
        Err(fault.at(self.place()).hint("to keep it as a comment, put ` # ` before it"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_quotes_and_full_stops() {
        let log = Source::new("x", "# title\n\n\tBo:  Passes “No. #1” Diver#2 3.  # why\n");
        let mut lines: Vec<_> = log_lines(&log).unwrap().collect();
        let [line] = &mut lines[..] else { panic!("one line says something") };
        assert_eq!((line.line.number, line.word(), line.mark(':')), (3, Some("Bo"), true));
        assert_eq!(line.verb(&[("buy", 0), ("pass", 1)]), Some(1));
        assert_eq!((line.label(), line.label()), (Some("No. #1"), Some("Diver#2")));
        assert_eq!(line.number(), Some(3));
        assert!(line.finish().is_ok());
    }
}
