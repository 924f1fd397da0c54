//! Breaking a passage into lines, at the largest size that fits its box.

use std::ops::Range;
use std::sync::Arc;

use kurbo::{Point, Rect};
use unicode_segmentation::UnicodeSegmentation;

use super::{Passage, Style};
use crate::print::colour::Rgb;
use crate::print::drawing::{Drawing, Item, Run, at};
use crate::print::font::{Family, Shaper, Word};
use crate::print::pip::Pip;

/// From the top of a line to its baseline, and to its bottom. Lengths here are in ems.
const ASCENT: f64 = 0.83;
const LINE: f64 = 1.02;
const PARAGRAPH_GAP: f64 = 0.3;
const FLAVOR_GAP: f64 = 0.55;
const PIP_WIDTH: f64 = 1.25;
/// Each try is this much smaller than the last.
const SHRINK: f64 = 0.97;
/// A longer stretch without a break fits no card, and is slow to shape whole.
const LONGEST_WORD: usize = 200;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::print) enum Align {
    #[default]
    Start,
    Middle,
    End,
}

impl Align {
    pub fn share_of(self, spare: f64) -> f64 {
        match self {
            Self::Start => 0.0,
            Self::Middle => spare / 2.0,
            Self::End => spare,
        }
    }
}

/// How text is set. Sizes are in the drawing's units.
#[derive(Debug, Clone, Copy)]
pub(in crate::print) struct TextFormat {
    pub family: Family,
    pub size: f64,
    pub least: f64,
    pub leading: f64,
    pub spacing: f64,
    pub across: Align,
    pub down: Align,
}

/// What kept a passage from being printed as it was written.
#[derive(Debug, Default)]
pub(in crate::print) struct Problems {
    pub lines_cut: usize,
    pub missing: Vec<char>,
    pub right_to_left: bool,
}

enum Inline {
    Word(Arc<Word>),
    Pip(Pip),
}

struct Piece {
    content: Inline,
    width: f64,
    space: f64,
    may_break: bool,
    ends_paragraph: bool,
    flavor: bool,
}

struct Line {
    pieces: Range<usize>,
    width: f64,
    top: f64,
}

/// Draws `passage` in `area`. What does not fit at the least size is cut at a line, and marked with `…`.
pub(in crate::print) fn set(
    drawing: &mut Drawing,
    passage: &Passage,
    area: Rect,
    (format, [colour, flavor_colour]): (&TextFormat, [Rgb; 2]),
    shaper: &Shaper<'_>,
    pip: impl Fn(Pip) -> Arc<Drawing>,
) -> Problems {
    let mut size = format.size.max(format.least);
    let mut pieces = measure(passage, format, shaper, false);
    let too_wide = |line: &Line, size: f64| line.width * size > area.width() + 1e-6;
    let too_low = |line: &Line, size: f64| (line.top + LINE) * size > area.height() + 1e-6;
    let mut lines = wrap(&pieces, |_| area.width() / size, format);
    while size > format.least && lines.iter().any(|line| too_wide(line, size) || too_low(line, size)) {
        size = (size * SHRINK).max(format.least);
        lines = wrap(&pieces, |_| area.width() / size, format);
    }
    if lines.iter().any(|line| too_wide(line, size)) {
        pieces = measure(passage, format, shaper, true);
        lines = wrap(&pieces, |_| area.width() / size, format);
    }

    if format.across == Align::Middle && lines.len() > 1 {
        lines = wrap(&pieces, |paragraph| balanced_width(paragraph, area.width() / size), format);
    }

    let mut problems = Problems::default();
    for piece in &pieces {
        if let Inline::Word(word) = &piece.content {
            problems.missing.extend(&word.missing);
            problems.right_to_left |= word.right_to_left;
        }
    }
    // A box too low for any line still shows its first.
    let kept = lines.iter().skip(1).take_while(|line| !too_low(line, size)).count() + 1;
    problems.lines_cut = lines.len().saturating_sub(kept);
    lines.truncate(kept);
    if let Some(last) = lines.last_mut().filter(|_| problems.lines_cut > 0) {
        let dots = word_piece(shaper.word("…", format.family.regular), format);
        pieces.truncate(last.pieces.end);
        let width = |pieces: &[Piece]| pieces.iter().map(|piece| piece.width + piece.space).sum::<f64>();
        while pieces.len() > last.pieces.start
            && (width(&pieces[last.pieces.start..]) + dots.width) * size > area.width()
        {
            pieces.pop();
        }
        pieces.push(dots);
        last.pieces.end = pieces.len();
        last.width = width(&pieces[last.pieces.clone()]);
    }

    let height = lines.last().map_or(0.0, |line| (line.top + LINE) * size);
    let top = area.y0 + format.down.share_of(area.height() - height);
    for line in lines {
        let left = area.x0 + format.across.share_of(area.width() - line.width * size);
        let mut pen = Point::new(left, top + (line.top + ASCENT) * size);
        let mut in_run = false;
        for piece in &pieces[line.pieces] {
            match (&piece.content, drawing.0.last_mut()) {
                (Inline::Word(word), Some(Item::Text(run))) if in_run => run.words.push(word.clone()),
                (Inline::Word(word), _) => {
                    let (words, colour) =
                        (vec![word.clone()], if piece.flavor { flavor_colour } else { colour });
                    drawing.0.push(Item::Text(Run {
                        start: pen,
                        size,
                        spacing: format.spacing,
                        colour,
                        words,
                    }));
                }
                (Inline::Pip(which), _) => {
                    let centre = (pen.x + PIP_WIDTH / 2.0 * size, pen.y - 0.3 * size);
                    drawing.place(pip(*which), at(centre, 1.15 * size / 100.0));
                }
            }
            in_run = matches!(piece.content, Inline::Word(_));
            pen.x += (piece.width + piece.space) * size;
        }
    }
    problems
}

fn word_piece(word: Arc<Word>, format: &TextFormat) -> Piece {
    let (width, space) = (word.width + format.spacing * word.glyphs.len() as f64, word.space);
    Piece {
        content: Inline::Word(word),
        width,
        space,
        may_break: false,
        ends_paragraph: false,
        flavor: false,
    }
}

/// Cuts the passage where its style changes and where a line may end, which may be `anywhere`.
fn measure(passage: &Passage, format: &TextFormat, shaper: &Shaper<'_>, anywhere: bool) -> Vec<Piece> {
    let text = &passage.text[..];
    let mut breaks: Vec<_> = unicode_linebreak::linebreaks(text).map(|(at, _)| at).collect();
    if anywhere {
        let starts = |(at, grapheme): (usize, &str)| (at > 0 && !grapheme.trim().is_empty()).then_some(at);
        breaks = text.grapheme_indices(true).filter_map(starts).chain([text.len()]).collect();
    }
    let mut pieces = Vec::with_capacity(breaks.len() + passage.spans.len());
    let mut breaks = breaks.into_iter().peekable();
    let mut start = 0;
    for &(span_end, style) in &passage.spans {
        while start < span_end {
            let next_break = breaks.peek().copied().unwrap_or(span_end);
            let end = next_break.min(span_end).min(text.ceil_char_boundary(start + LONGEST_WORD));
            let part = &text[start..end];
            let font = match style {
                Style::Bold => format.family.bold,
                Style::Italic | Style::Flavor => format.family.italic,
                Style::Regular | Style::Pip(_) => format.family.regular,
            };
            let mut piece = word_piece(shaper.word(part.trim_end_matches('\n'), font), format);
            if let Style::Pip(pip) = style {
                (piece.content, piece.width) = (Inline::Pip(pip), PIP_WIDTH);
            }
            piece.may_break = breaks.next_if_eq(&end).is_some();
            piece.ends_paragraph = part.ends_with('\n');
            piece.flavor = style == Style::Flavor;
            pieces.push(piece);
            start = end;
        }
    }
    pieces
}

/// Each line of a paragraph, as its number of pieces and its width.
fn fill(mut pieces: &[Piece], room: f64) -> impl Iterator<Item = (usize, f64)> {
    std::iter::from_fn(move || {
        let (mut line, mut pen) = (None, 0.0);
        for (count, piece) in (1..).zip(pieces) {
            let width = pen + piece.width;
            if width > room && line.is_some() {
                break;
            }
            if piece.may_break || count == pieces.len() {
                line = Some((count, width));
            }
            pen = width + piece.space;
        }
        pieces = &pieces[line?.0..];
        line
    })
}

/// The narrowest width that needs no more lines. It balances the lengths of centred lines.
fn balanced_width(paragraph: &[Piece], room: f64) -> f64 {
    let lines = fill(paragraph, room).count();
    let narrowed =
        |room, step| if fill(paragraph, room - step).count() == lines { room - step } else { room };
    [4.0, 8.0, 16.0].map(|parts| room / parts).into_iter().fold(room, narrowed)
}

fn wrap(pieces: &[Piece], room: impl Fn(&[Piece]) -> f64, format: &TextFormat) -> Vec<Line> {
    let (mut lines, mut start, mut top, mut after_flavor) = (Vec::new(), 0, 0.0, false);
    for paragraph in pieces.split_inclusive(|piece| piece.ends_paragraph) {
        let flavor = paragraph[0].flavor;
        if start > 0 {
            top += if flavor && !after_flavor { FLAVOR_GAP } else { PARAGRAPH_GAP };
        }
        for (count, width) in fill(paragraph, room(paragraph)) {
            lines.push(Line { pieces: start..start + count, width, top });
            (start, top) = (start + count, top + format.leading);
        }
        after_flavor = flavor;
    }
    lines
}
