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
    rest: &'a str,
    /// Where the last thing read ended.
    done: usize,
    end: usize,
}

/// The lines of a log that say something.
pub(crate) fn log_lines<'a>(log: &'a Source) -> Result<impl Iterator<Item = Cursor<'a>>, Diagnostic> {
    // A quick test: a line that is too long covers a whole block of half that length.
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
    // Looking for comments a block at a time is much quicker than line by line.
    let (text, mut start, mut clear_to) = (log.text().as_bytes(), 0, 0);
    let cursor = move |line: Line<'a>| {
        let end = start + line.text.len();
        let block = start..text.len().min(end + 512);
        if end > clear_to && !may_have_comment(&text[block.clone()]) {
            clear_to = block.end;
        }
        start = end + 1;
        if end <= clear_to { Cursor::over(line, line.text) } else { Cursor::new(line) }
    };
    Ok(log.lines().map(cursor).filter(|cursor| !cursor.is_done()))
}

fn is_space(c: char) -> bool {
    c.is_whitespace() || c == '\u{200b}'
}

fn without_space(text: &str) -> &str {
    let text = text.trim_ascii_start();
    if text.starts_with(|c: char| c.is_ascii_graphic()) { text } else { text.trim_start_matches(is_space) }
}

/// Whether some `#` may begin a comment. Most are in `Diver#2`, and follow a letter.
fn may_have_comment(text: &[u8]) -> bool {
    // This has no branch, so the compiler can vectorise it.
    let pairs = text.iter().zip(text.get(1..).unwrap_or_default());
    text.first() == Some(&b'#')
        || pairs.fold(false, |found, (before, &byte)| found | (byte == b'#') & !before.is_ascii_graphic())
}

/// A `#` begins a comment at the start of a line or after a space, but not inside quotes.
fn without_comment(text: &str) -> &str {
    if !may_have_comment(text.as_bytes()) {
        return text;
    }
    if text.is_ascii() && !text.contains('"') {
        let is_opening = |&at: &usize| text[..at].chars().next_back().is_none_or(is_space);
        return &text[..memchr::memchr_iter(b'#', text.as_bytes()).find(is_opening).unwrap_or(text.len())];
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

/// The name in quotes that `text` starts with, and the bytes that it takes.
#[inline(never)]
fn quoted_name<T: Copy>(text: &str, names: &Names<T>) -> Option<(T, usize)> {
    let inside = text.strip_prefix(OPENING_QUOTES)?;
    // The name may hold quotes of its own, so try each closing one, the last first.
    inside.rmatch_indices(CLOSING_QUOTES).find_map(|(end, quote)| {
        Some((names.find(&inside[..end])?, text.len() - inside.len() + end + quote.len()))
    })
}

impl Line<'_> {
    /// A log's line without its indentation and comment.
    pub fn statement(&self) -> Place {
        Cursor::new(*self).place()
    }
}

impl<'a> Cursor<'a> {
    pub fn new(line: Line<'a>) -> Self {
        match line.part.map(usize::from) {
            [_, 0] => Self::over(line, without_comment(line.text)),
            [start, end] => Self { line, rest: &line.text[start..end], done: start, end },
        }
    }

    /// A cursor over some bytes of the line, such as one of several actions. Its line remembers them.
    pub fn part(&self, span: Span) -> Self {
        let end = self.line.text[..span.end].trim_end_matches(is_space).len().max(span.start);
        let rest = without_space(&self.line.text[span.start..end]);
        let start = end - rest.len();
        let mut line = self.line;
        line.part = u16::try_from(end).map_or([0; 2], |end| [start as u16, end]);
        Self { line, rest, done: start, end }
    }

    #[inline]
    fn over(line: Line<'a>, statement: &'a str) -> Self {
        let ends_plainly = statement.as_bytes().last().is_none_or(u8::is_ascii_graphic);
        let statement = if ends_plainly { statement } else { statement.trim_end_matches(is_space) };
        Self { line, rest: without_space(statement), done: 0, end: statement.len() }
    }

    /// What is left to read.
    #[inline]
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// Where the next word starts.
    pub fn position(&self) -> usize {
        self.end - self.rest.len()
    }

    /// Where the statement ends.
    pub fn end(&self) -> usize {
        self.end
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
        self.line.place(self.position()..self.end)
    }

    /// Moves on by some bytes, and over the space after them.
    #[inline(always)]
    pub fn advance(&mut self, bytes: usize) {
        self.done = self.position() + bytes;
        // A fast path on bytes, since nearly all of a log is plain words between single spaces.
        let rest = &self.rest[bytes..];
        self.rest = match rest.as_bytes() {
            [b' ', b'!'..=b'~', ..] => &rest[1..],
            [] | [b'!'..=b'~', ..] => rest,
            _ => without_space(rest),
        };
    }

    /// Whether nothing is left, but for a full stop.
    #[inline]
    pub fn is_done(&self) -> bool {
        matches!(self.rest.as_bytes(), [] | [b'.' | b';' | b'!'])
    }

    /// The next word, up to a space, comma or colon, and without the line's full stop.
    pub fn peek(&self) -> &'a str {
        let rest = self.rest;
        let plain = rest.bytes().take_while(|&byte| IS_IN_WORD[usize::from(byte)]).count();
        let end = match rest.as_bytes().get(plain) {
            Some(b' ' | b',' | b':' | b'=') => Some(plain),
            Some(_) => rest.find(|c| matches!(c, ',' | ':' | '=') || is_space(c)),
            None => None,
        };
        end.map_or_else(|| rest.strip_suffix(['.', ';', '!']).unwrap_or(rest), |end| &rest[..end])
    }

    /// Takes the next word, whatever it is.
    pub fn word(&mut self) -> Option<&'a str> {
        let word = self.peek();
        (!word.is_empty()).then(|| {
            self.advance(word.len());
            word
        })
    }

    /// Whether `word` is next, in any letter case.
    #[inline(always)]
    pub fn is_next(&self, word: &str) -> bool {
        let Some((next, after)) = self.rest.as_bytes().split_at_checked(word.len()) else { return false };
        let is_same = next
            .iter()
            .zip(word.bytes())
            .all(|(&typed, byte)| typed == byte || typed ^ byte == 0x20 && byte.is_ascii_alphabetic());
        is_same && (after.first() == Some(&b' ') || self.peek().len() == word.len())
    }

    /// Takes `word` if it is next, in any letter case.
    #[inline(always)]
    pub fn keyword(&mut self, word: &str) -> bool {
        let found = self.is_next(word);
        if found {
            self.advance(word.len());
        }
        found
    }

    /// Takes whichever of these words is next.
    #[inline]
    pub fn one_of<T: Copy>(&mut self, words: &[(&str, T)]) -> Option<T> {
        let initial = self.rest.bytes().next()? | 0x20;
        let is_next = |word: &str| {
            word.bytes().next().is_some_and(|first| first | 0x20 == initial) && self.is_next(word)
        };
        let (word, value) = words.iter().find(|(word, _)| is_next(word))?;
        self.advance(word.len());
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
    #[inline(always)]
    pub fn mark(&mut self, mark: char) -> bool {
        let found = self.rest().starts_with(mark);
        if found {
            self.advance(mark.len_utf8());
        }
        found
    }

    /// Takes the next word if it reads as a `T`.
    #[inline(always)]
    pub fn number<T: std::str::FromStr + From<u8>>(&mut self) -> Option<T> {
        if let [digit @ b'0'..=b'9'] | [digit @ b'0'..=b'9', b' ' | b',', ..] = *self.rest.as_bytes() {
            self.advance(1);
            return Some((digit - b'0').into());
        }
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
    #[inline(always)]
    pub fn name<T: Copy>(&mut self, names: &Names<T>) -> Option<T> {
        let is_bare = || self.rest.as_bytes().first().is_some_and(u8::is_ascii_alphanumeric);
        let quoted = || if is_bare() { None } else { quoted_name(self.rest, names) };
        let (value, length) = names.longest(self.rest).or_else(quoted)?;
        self.advance(length);
        Some(value)
    }

    /// Takes a quoted text, or the words up to a comma, one of `stops` or the end.
    pub fn phrase(&mut self, stops: &[&str]) -> &'a str {
        if let Some(text) = self.quoted() {
            return text;
        }
        let start = self.position();
        while self.word().is_some() || self.mark(':') || self.mark('=') {
            if stops.iter().any(|stop| self.is_next(stop)) {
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
        let place = self.line.place(self.position()..self.position() + found.len());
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
        let longer = &self.line.text[further.since(self.position())];
        let near =
            [typed, longer].into_iter().map(|typed| names.suggest(typed)).find(|near| !near.is_empty());
        Diagnostic::error(format!("there is no {what} named `{typed}`"))
            .at(after.place_since(self.position()))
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
