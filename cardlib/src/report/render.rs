//! A diagnostic as text for a terminal.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::style::{Style, UNKNOWN_LINE, printable};
use super::{Diagnostic, Faults, Place, Severity, words};

/// A line that is longer than this is shown only around the place in question.
const LONGEST_EXCERPT: usize = 400;
const RULE_WIDTH: usize = 94;

impl Diagnostic {
    /// The diagnostic with its lines of input, its rule and its hints.
    pub fn render(&self, style: Style) -> String {
        let parts = &*self.0;
        let level = match parts.severity {
            Severity::Error => Level::ERROR,
            Severity::Illegal => Level::ERROR.with_name("illegal"),
            Severity::Undecided => Level::WARNING.with_name("undecided"),
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let mut group = Group::with_title(level.primary_title(printable(&parts.message)));
        let mut notes = Vec::new();
        let mut marks = vec![(&parts.place, parts.label.clone(), AnnotationKind::Primary)];
        for (place, label) in &parts.related {
            if let Some((_, same, _)) =
                marks.iter_mut().find(|(marked, ..)| *marked == place && is_quotable(place))
            {
                *same =
                    Some(same.as_ref().map_or_else(|| label.clone(), |first| format!("{first}; {label}")));
            } else if place.file == parts.place.file && is_quotable(place) && is_quotable(&parts.place) {
                marks.push((place, Some(label.clone()), AnnotationKind::Context));
            } else {
                notes.push(format!("{place}: {label}"));
            }
        }
        if parts.place.text.is_some() && parts.place.column.is_none() {
            group = group.element(snippet(&parts.place, marks));
        } else if parts.place.file.is_some() {
            let place = printable(&parts.place.to_string()).into_owned();
            group = group.element(Origin::path(place));
            notes.extend(parts.label.clone());
        }
        if let Some(((rule, basis), text)) = parts.rule.zip(parts.rule_text()) {
            notes.push(words::wrap(&format!("rule {} ({basis}): {text}", rule.id), RULE_WIDTH));
        }
        notes.extend(parts.follows.map(|line| format!("this follows from the fault on line {line}")));
        for note in notes.iter().chain(&parts.hints) {
            group = group.element(Level::NOTE.no_name().message(printable(note).into_owned()));
        }
        let text =
            if style == Style::Plain { Renderer::plain() } else { Renderer::styled() }.render(&[group]);
        // With no lines of input to show, the renderer's empty margin is only noise.
        let lines = text
            .lines()
            .enumerate()
            .filter(|&(index, line)| parts.place.text.is_some() || index == 0 || !is_margin(line));
        lines
            .map(|(_, line)| if line.contains(UNKNOWN_LINE) { "..." } else { line })
            .collect::<Vec<_>>()
            .join("\n")
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|fault| writeln!(f, "{}", fault.render(Style::Plain)))
    }
}

impl std::error::Error for Faults {}

/// A line with just the margin's bar, in colour or not.
fn is_margin(line: &str) -> bool {
    line.split('\x1b')
        .enumerate()
        .flat_map(|(index, part)| {
            if index == 0 { part } else { part.split_once('m').map_or("", |(_, text)| text) }
                .split_whitespace()
        })
        .eq(["|"])
}

fn is_quotable(place: &Place) -> bool {
    place.text.is_some() && place.line.is_some() && place.column.is_none()
}

type Mark<'a> = (&'a Place, Option<String>, AnnotationKind);

/// Only the marked lines are known. The rest are left blank, and the renderer folds them away.
fn snippet<'a>(main: &Place, mut marks: Vec<Mark<'_>>) -> Snippet<'a, annotate_snippets::Annotation<'a>> {
    marks.sort_by_key(|(place, ..)| place.line);
    let first = marks[0].0.line.unwrap_or(1);
    let (mut source, mut annotations) = (String::new(), Vec::new());
    let mut shown = None;
    for (place, label, kind) in marks {
        let line = place.line.unwrap_or(1);
        let (text, span) = excerpt(place);
        let (start, length) = match shown {
            Some((number, start, length)) if number == line => (start, length),
            _ => {
                let skipped = line - shown.map_or(first, |(number, ..)| number);
                // A gap of one line is printed rather than folded, so it is marked, to be folded afterwards.
                let gap =
                    if skipped == 2 { format!("\n{UNKNOWN_LINE}\n") } else { "\n".repeat(skipped as usize) };
                source.push_str(&gap);
                source.push_str(&text);
                (source.len() - text.len(), text.len())
            }
        };
        shown = Some((line, start, length));
        let [from, to] = [span.start, span.end].map(|at| source.floor_char_boundary(start + at.min(length)));
        annotations.push(kind.span(from..to).label(label.map(|l| printable(&l).into_owned())));
    }
    Snippet::source(source)
        .line_start(first as usize)
        .path(main.file().map(|file| printable(file).into_owned()))
        .annotations(annotations)
}

/// A place's line made printable, and its span in that text.
fn excerpt(place: &Place) -> (String, Range<usize>) {
    let text = place.text.as_deref().unwrap_or_default();
    let start = text.floor_char_boundary(place.span.start);
    let end = text.floor_char_boundary(place.span.end.clamp(start, start + LONGEST_EXCERPT));
    let from = text.floor_char_boundary(start.saturating_sub(LONGEST_EXCERPT));
    let to = text.floor_char_boundary(end + LONGEST_EXCERPT);
    let [before, marked, after] =
        [from..start, start..end, end..to].map(|part| printable(&text[part]).replace('\n', " "));
    (format!("{before}{marked}{after}"), before.len()..before.len() + marked.len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::rules::card::BUY_GRANT;

    fn place(file: &str, line: u32, text: &str, span: std::ops::Range<usize>) -> Place {
        Place { file: Some(file.into()), line: Some(line), ..Place::in_text(text, span) }
    }

    #[test]
    fn shows_the_line_its_cause_and_the_rule() {
        let text = Diagnostic::illegal(&BUY_GRANT, "no grant")
            .at(place("friday.rout", 6, "buy Grenadier at 1", 4..13))
            .labelled("needs green 2")
            .also(place("friday.rout", 1, "sell Barracks", 0..13), "lost here")
            .render(Style::Plain);
        for part in ["illegal: no grant", "friday.rout:6", "1 | sell Barracks", "^^^^^^^^^ needs green 2"] {
            assert!(text.contains(part), "{part} is not in {text}");
        }
        assert!(text.contains("= rule buy.grant (printed): "), "{text}");
    }

    #[test]
    fn control_characters_become_visible() {
        let line = "\x1b[2J buy \u{9b}\u{202e}";
        let place = place("a\x1b.rout", 1, line, 0..line.len());
        let text = Diagnostic::error("\x07").at(place).hint("\x1b]0;").render(Style::Plain);
        assert!(!text.contains(|c: char| c.is_control() && c != '\n' || c == '\u{202e}'), "{text:?}");
    }
}
