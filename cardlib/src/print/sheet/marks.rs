//! What a sheet has besides cards: marks to cut by, the proof, and the footer with its ruler.

use kurbo::{Affine, BezPath, Point, Rect, RoundedRect};

use crate::print::colour::Rgb;
use crate::print::drawing::{Drawing, POINTS_PER_MM};
use crate::print::font::Shaper;
use crate::print::options::{Marks, Options};
use crate::print::text::{self, Align, Passage, Style, TextFormat};

pub(super) const HAIRLINE: f64 = 0.12;
/// The colour of the marks, which shows on a dark frame and on white paper.
pub(super) const MID_GREY: Rgb = Rgb::hex(0x909090);
const MARK: f64 = 2.6;
const MARK_GAP: f64 = 0.4;
const CROSS: f64 = 1.0;
const FOOTER: f64 = 3.6;
/// What print shops ask to be kept clear inside the cut: an eighth of an inch.
const SAFE: f64 = 3.175;

pub(super) fn line(path: &mut BezPath, from: impl Into<Point>, to: impl Into<Point>) {
    path.move_to(from);
    path.line_to(to);
}

/// The marks for cards with these cut edges, all within `room`.
pub(super) fn cut_marks(marks: Marks, cuts: &[Rect], room: Rect, bleed: f64) -> Drawing {
    let mut drawing = Drawing::default();
    let Some(block) = cuts.iter().copied().reduce(|block, cut| block.union(cut)) else { return drawing };
    let edges = |of: fn(&Rect) -> [f64; 2]| {
        let mut edges: Vec<_> = cuts.iter().flat_map(of).collect();
        edges.sort_by(f64::total_cmp);
        edges.dedup_by(|one, other| (*one - *other).abs() < 0.01);
        edges
    };
    let (xs, ys) = (edges(|cut| [cut.x0, cut.x1]), edges(|cut| [cut.y0, cut.y1]));
    let near = block.inset(bleed + MARK_GAP).intersect(room);
    let far = near.inset(MARK).intersect(room);
    let (mut outside, mut over) = (BezPath::new(), BezPath::new());
    for &x in &xs {
        line(&mut outside, (x, far.y0), (x, near.y0));
        line(&mut outside, (x, near.y1), (x, far.y1));
    }
    for &y in &ys {
        line(&mut outside, (far.x0, y), (near.x0, y));
        line(&mut outside, (near.x1, y), (far.x1, y));
    }
    match marks {
        Marks::None => return drawing,
        Marks::Lines => {
            xs.iter().for_each(|&x| line(&mut over, (x, near.y0), (x, near.y1)));
            ys.iter().for_each(|&y| line(&mut over, (near.x0, y), (near.x1, y)));
        }
        // The first cut takes the outer marks away with it. These stay for the next ones.
        Marks::Crop => {
            for (&x, &y) in xs.iter().flat_map(|x| ys.iter().map(move |y| (x, y))) {
                let arms = Rect::new(x, y, x, y).inset(CROSS).intersect(room);
                line(&mut over, (arms.x0, y), (arms.x1, y));
                line(&mut over, (x, arms.y0), (x, arms.y1));
            }
        }
    }
    drawing.stroke(outside, Rgb::BLACK, HAIRLINE);
    drawing.stroke(over, MID_GREY, HAIRLINE);
    drawing
}

/// The cut in red, and the safe zone in blue.
pub(in crate::print) fn proof(drawing: &mut Drawing, cut: Rect) {
    drawing.stroke(RoundedRect::from_rect(cut, SAFE), Rgb::hex(0xff2020), 0.25);
    drawing.stroke(cut.inset(-SAFE), Rgb::hex(0x00a0ff), 0.25);
}

/// One or more lines of plain type, shrunk if they must be.
pub(super) fn label(
    drawing: &mut Drawing,
    text: &str,
    area: Rect,
    (points, across): (f64, Align),
    shaper: &Shaper<'_>,
) {
    let mut passage = Passage::new(false);
    // A deck's name may be in any script, and is not worth a warning.
    let known = |c: char| {
        c.is_ascii() || shaper.word(c.encode_utf8(&mut [0; 4]), shaper.fonts.plain.regular).missing.is_empty()
    };
    passage.push(&text.replace(|c| !known(c), "?"), Style::Regular);
    let (size, family) = (points / POINTS_PER_MM, shaper.fonts.plain);
    let format = TextFormat {
        family,
        size,
        least: size * 0.8,
        leading: 1.25,
        spacing: 0.0,
        across,
        down: Align::Middle,
    };
    text::set(drawing, &passage, area, (&format, [Rgb::hex(0x333333); 2]), shaper, |_| {
        Drawing::default().into()
    });
}

/// A strip of the margin that cards and marks leave free.
pub(super) struct Footer {
    /// From the strip's own top left, reading along it.
    pub at: Affine,
    length: f64,
}

impl Footer {
    /// Below the cards, or else up their left side.
    pub fn beside(block: Rect, options: &Options) -> Option<Self> {
        let room = options.paper.rect().inset(-options.margin);
        let taken = block.inset(options.bleed + MARK_GAP + MARK);
        let footer = if room.y1 - taken.y1 >= FOOTER {
            Self { at: Affine::translate((room.x0, room.y1 - FOOTER)), length: room.width() }
        } else if taken.x0 - room.x0 >= FOOTER {
            Self { at: Affine::new([0.0, -1.0, 1.0, 0.0, room.x0, room.y1]), length: room.height() }
        } else {
            return None;
        };
        (footer.length >= 125.0).then_some(footer)
    }

    /// 50 mm to hold a real ruler against.
    pub fn ruler(&self, shaper: &Shaper<'_>) -> Drawing {
        let (start, base) = (self.length - 50.5, FOOTER - 0.5);
        let (mut drawing, mut path) = (Drawing::default(), BezPath::new());
        line(&mut path, (start, base), (start + 50.0, base));
        for mm in 0..=50 {
            let height = [(10, 2.4), (5, 1.6), (1, 0.9)].into_iter().find(|(every, _)| mm % every == 0);
            let x = start + f64::from(mm);
            line(&mut path, (x, base), (x, base - height.map_or(0.0, |(_, height)| height)));
        }
        drawing.stroke(path, Rgb::BLACK, HAIRLINE);
        let area = Rect::new(start - 24.0, 0.0, start - 1.5, FOOTER);
        label(&mut drawing, "50 mm at 100% size", area, (6.5, Align::End), shaper);
        drawing
    }

    pub fn words(&self, text: &str, shaper: &Shaper<'_>) -> Drawing {
        let mut drawing = Drawing::default();
        label(
            &mut drawing,
            text,
            Rect::new(0.5, 0.0, self.length - 76.0, FOOTER),
            (6.5, Align::Start),
            shaper,
        );
        drawing
    }
}
