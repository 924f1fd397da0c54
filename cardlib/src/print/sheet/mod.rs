//! Cards laid out on sheets of paper.

mod calibration;
mod grid;
mod marks;

use std::sync::Arc;

use kurbo::{Affine, BezPath, Rect, Size};

pub(super) use self::calibration::calibration;
use self::grid::Grid;
pub(super) use self::marks::proof;
use self::marks::{Footer, HAIRLINE, MID_GREY, cut_marks};
use super::context::RenderContext;
use super::drawing::Drawing;
use super::drawn::{DrawnCard, DrawnJob};
use super::options::{Backs, Marks, Options};
use crate::cache::Cache;
use crate::input::limits::PAGES;
use crate::report::{Diagnostic, Faults};

pub(super) struct Sheets<'a> {
    options: &'a Options,
    grid: Grid,
    /// The marks of each side, by the number of cards on a sheet.
    front_marks: Cache<usize, Drawing>,
    back_marks: Cache<usize, Drawing>,
}

impl<'a> Sheets<'a> {
    /// Refuses a job that cannot be laid out, before any card is drawn.
    pub fn plan(copies: usize, options: &'a Options) -> Result<Self, Faults> {
        let grid = Grid::new(options)?;
        let pages = copies.div_ceil(grid.slots()) * if options.backs == Backs::Duplex { 2 } else { 1 };
        if pages > PAGES {
            let message = format!("{pages} pages are more than the limit of {PAGES} for one PDF");
            return Err(Diagnostic::error(message).hint("print the cards in parts").into());
        }
        Ok(Self { options, grid, front_marks: Cache::default(), back_marks: Cache::default() })
    }

    /// The size of the card, if it is alone on its page, as a print shop's PDF has it.
    pub fn lone_card(&self) -> Option<Size> {
        (self.grid.slots() == 1 && self.options.backs != Backs::Fold).then(|| self.grid.block.size())
    }

    pub fn pages(&self, drawn: &DrawnJob<'_>, context: &RenderContext<'_>) -> Vec<Drawing> {
        let (options, grid) = (self.options, &self.grid);
        let mut cards: Vec<(&str, &DrawnCard<'_>)> = Vec::new();
        for (name, batch) in &drawn.batches {
            for &(at, copies) in batch {
                cards.extend((0..copies).map(|_| (*name, &drawn.cards[at])));
            }
        }
        let folded = options.backs == Backs::Fold;
        let block =
            if folded { grid.block.union(grid.mirror.transform_rect_bbox(grid.block)) } else { grid.block };
        let footer =
            Footer::beside(block, options).map(|footer| (Arc::new(footer.ruler(&context.shaper)), footer));
        let sides = if options.backs == Backs::Duplex { 2 } else { 1 };
        let total = cards.len().div_ceil(grid.slots()) * sides;
        let origin = shortened(&context.set.origin().to_string());

        let mut pages = Vec::new();
        for sheet in cards.chunks(grid.slots()) {
            let mut names: Vec<_> = sheet.iter().map(|(name, _)| *name).collect();
            names.dedup();
            for side in 0..sides {
                let mut page = Drawing::default();
                if side == 0 {
                    self.fronts(&mut page, sheet);
                }
                if side == 1 || folded {
                    self.backs(&mut page, sheet, drawn);
                }
                if let Some((ruler, footer)) = &footer {
                    let words = format!(
                        "Page {} of {total} · {} · {origin}",
                        pages.len() + 1,
                        shortened(&names.join(", "))
                    );
                    page.place(footer.words(&words, &context.shaper).into(), footer.at);
                    page.place(ruler.clone(), footer.at);
                }
                pages.push(page);
            }
        }
        pages
    }

    fn fronts(&self, page: &mut Drawing, sheet: &[(&str, &DrawnCard<'_>)]) {
        let cuts: Vec<_> = (0..sheet.len()).map(|slot| self.grid.cut(slot)).collect();
        for (slot, (_, card)) in sheet.iter().enumerate() {
            page.place(card.front.clone(), self.grid.front(slot));
        }
        page.place(
            self.front_marks.get(&sheet.len(), || self.marks(self.options.marks, &cuts)),
            Affine::IDENTITY,
        );
    }

    fn backs(&self, page: &mut Drawing, sheet: &[(&str, &DrawnCard<'_>)], drawn: &DrawnJob<'_>) {
        let (offset, folded) = (self.options.offset, self.options.backs == Backs::Fold);
        let shift = if folded { Affine::IDENTITY } else { Affine::translate((offset.right, offset.down)) };
        let cut = |slot| (shift * self.grid.mirror).transform_rect_bbox(self.grid.cut(slot));
        let cuts: Vec<_> = (0..sheet.len()).map(cut).collect();
        for (slot, (_, card)) in sheet.iter().enumerate() {
            page.place(drawn.backs[card.back].clone(), shift * self.grid.back(slot));
        }
        page.place(
            self.back_marks.get(&sheet.len(), || self.marks(self.options.back_marks, &cuts)),
            Affine::IDENTITY,
        );
        if folded {
            // The fold line is the axis of the mirror transform. It stops short of the footer.
            let block = self.grid.block;
            let [from, to] = [block.origin(), (block.x1, block.y1).into()]
                .map(|corner| corner.midpoint(self.grid.mirror * corner));
            let mut dashes = BezPath::new();
            let count = (from.distance(to) / 4.0) as u32;
            for dash in 0..count {
                let along = |step: f64| from.lerp(to, (f64::from(dash) + step) / f64::from(count));
                marks::line(&mut dashes, along(0.2), along(0.8));
            }
            page.stroke(dashes, MID_GREY, 2.0 * HAIRLINE);
        }
    }

    /// The cut marks and the proof, for cards with these cut edges.
    fn marks(&self, marks: Marks, cuts: &[Rect]) -> Drawing {
        let printable = self.options.paper.rect().inset(-self.options.margin);
        let mut drawing = cut_marks(marks, cuts, printable, self.options.bleed);
        if self.options.proof {
            cuts.iter().for_each(|cut| proof(&mut drawing, *cut));
        }
        drawing
    }
}

/// A long path or list loses its start, so that it leaves room in the footer for the rest.
fn shortened(text: &str) -> String {
    const LONGEST: usize = 50;
    match text.char_indices().nth_back(LONGEST) {
        Some((at, _)) => format!("…{}", &text[at..]),
        None => text.into(),
    }
}
