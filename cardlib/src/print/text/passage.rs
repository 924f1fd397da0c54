//! Text with its styles: bold keywords, italic reminders and flavor, and pips.

use unicode_normalization::UnicodeNormalization;

use crate::card::markup::{Emphasis, split_emphasis};
use crate::card::text::{Keywords, Outline};
use crate::print::pip::Pip;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::print) enum Style {
    Regular,
    Bold,
    Italic,
    Flavor,
    Pip(Pip),
}

/// Paragraphs, with single spaces and no blank lines.
#[derive(Debug, Default)]
pub(in crate::print) struct Passage {
    pub(super) text: String,
    /// Where each stretch of one style ends.
    pub(super) spans: Vec<(usize, Style)>,
    caps: bool,
}

impl Passage {
    pub fn new(caps: bool) -> Self {
        Self { caps, ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// Adds text as it is.
    pub fn push(&mut self, text: &str, style: Style) {
        if text.is_ascii() {
            text.chars().for_each(|c| self.push_char(c));
        } else {
            text.nfc().for_each(|c| self.push_char(c));
        }
        match self.spans.last_mut() {
            Some((end, last)) if *last == style || *end == self.text.len() => *end = self.text.len(),
            _ => self.spans.push((self.text.len(), style)),
        }
    }

    fn push_char(&mut self, c: char) {
        let at_start = self.text.is_empty() || self.text.ends_with('\n');
        match c {
            '\n' | '\u{2028}' | '\u{2029}' if !at_start => self.text.push('\n'),
            '\u{a0}' | '\u{202f}' => self.text.push(c),
            // A soft hyphen would allow a break without showing it.
            '\u{ad}' => {}
            _ if c.is_whitespace() || c.is_control() => {
                if !at_start && !self.text.ends_with(' ') {
                    self.text.push(' ');
                }
            }
            _ if self.caps => self.text.extend(c.to_uppercase()),
            _ => self.text.push(c),
        }
    }

    /// Adds text in which `{damage}` is a pip. Other braces are printed.
    pub fn push_with_pips(&mut self, mut text: &str, style: Style) {
        while let Some((before, after)) = text.split_once('{') {
            self.push(before, style);
            let closed = after.find(['{', '}']).filter(|&at| after[at..].starts_with('}'));
            if let Some((at, pip)) = closed.and_then(|at| Some((at, Pip::parse(&after[..at])?))) {
                // A letter stands in for the pip, so that lines break around it as around a word.
                self.text.push('x');
                self.spans.push((self.text.len(), Style::Pip(pip)));
                text = &after[at + 1..];
            } else {
                self.push("{", style);
                text = after;
            }
        }
        self.push(text, style);
    }

    /// Adds a template's own words, with `**bold**` and `*italic*`.
    pub fn push_marked(&mut self, text: &str, style: &mut Style) {
        let mut rest = text;
        while let Some((before, after)) = rest.split_once('*') {
            self.push_with_pips(before, *style);
            let marked;
            (marked, rest) =
                after.strip_prefix('*').map_or((Style::Italic, after), |rest| (Style::Bold, rest));
            *style = if *style == marked { Style::Regular } else { marked };
        }
        self.push_with_pips(rest, *style);
    }

    /// Adds rules text, with its keywords, its reminders and the designer's own emphasis.
    pub fn push_rules(&mut self, text: &str, name: &str, keywords: &Keywords) {
        let (text, emphasis) = split_emphasis(text);
        let outline = Outline::of_markings(&text, name, keywords);
        let style = |emphasis| if emphasis == Emphasis::Bold { Style::Bold } else { Style::Italic };
        let mut styled: Vec<_> = (outline.keywords.into_iter().map(|(span, _)| (span, Style::Bold)))
            .chain(outline.reminders.into_iter().map(|span| (span, Style::Italic)))
            .chain(emphasis.into_iter().map(|(span, emphasis)| (span, style(emphasis))))
            .collect();
        styled.sort_by_key(|(span, _)| span.start);
        let mut done = 0;
        for (span, style) in styled {
            let start = span.start.max(done);
            if let Some((plain, marked)) = text.get(done..start).zip(text.get(start..span.end)) {
                self.push_with_pips(plain, Style::Regular);
                self.push_with_pips(marked, style);
                done = span.end;
            }
        }
        self.push_with_pips(&text[done..], Style::Regular);
    }
}

/// A card's text or flavor without its markup, and with words for its marks: `{2 damage}` is `2 damage`.
pub fn plain_text(text: &str) -> String {
    let (text, _) = split_emphasis(text);
    let mut pieces = text.split('{');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once('}').filter(|(words, _)| Pip::parse(words).is_some()) {
            Some((words, rest)) if plain.ends_with(char::is_alphanumeric) => plain.extend([" ", words, rest]),
            Some((words, rest)) => plain.extend([words, rest]),
            None => plain.extend(["{", piece]),
        }
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marked(rules: &str) -> String {
        let mut passage = Passage::default();
        passage.push_rules(rules, "", &Keywords::default());
        let mut start = 0;
        let show = |&(end, style): &(usize, Style)| {
            let part = &passage.text[std::mem::replace(&mut start, end)..end];
            match style {
                Style::Bold => format!("[{part}]"),
                Style::Italic => format!("_{part}_"),
                Style::Pip(_) => "@".into(),
                _ => part.into(),
            }
        };
        passage.spans.iter().map(show).collect()
    }

    #[test]
    fn keywords_are_bold_where_they_open_a_clause() {
        assert_eq!(
            marked("Unique. (Just (really) one.) Efficient: ability 2: Manage it.\nAttach to a unique unit."),
            "[Unique.] _(Just (really) one.)_ [Efficient:] [ability 2:] [Manage] it.\n[Attach] to a unique unit."
        );
        assert_eq!(marked("Uniquely (unclosed. Manager"), "Uniquely (unclosed. Manager");
    }

    #[test]
    fn the_designers_emphasis_prints_without_its_stars() {
        assert_eq!(
            marked("**Unique.**\n**Manage 1. Rush**, *once*. 2*3"),
            "[Unique.]\n[Manage 1. Rush], _once_. 2*3"
        );
    }

    #[test]
    fn only_known_braces_are_pips() {
        assert_eq!(marked("+1{damage}{Green 2} {2 energy} {gold} {{speed} {"), "+1@@ @ {gold} {@ {");
    }

    #[test]
    fn spacing_and_controls_are_tidied() {
        assert_eq!(marked("  a \t\x1b b\n\n\n c"), "a b\nc");
    }
}
