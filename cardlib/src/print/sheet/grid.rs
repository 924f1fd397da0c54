//! Where the cards stand on a sheet, and where their backs do.

use kurbo::{Affine, Point, Rect, Size};

use crate::print::options::{Backs, Flip, Options};
use crate::report::Diagnostic;

/// From a fold to the cards on each side of it.
const GUTTER: f64 = 3.0;

pub(super) struct Grid {
    pub columns: usize,
    pub rows: usize,
    /// The cards lie on their sides, since more fit that way.
    turned: bool,
    /// A cut card, as it lies.
    card: Size,
    /// From one cut edge to the next card's.
    between: f64,
    /// From the first cut to the last.
    pub block: Rect,
    /// Takes a point to the one that is behind it, once the sheet is turned over or folded.
    pub mirror: Affine,
}

impl Grid {
    /// The arrangement that holds most cards.
    pub fn new(options: &Options) -> Result<Self, Diagnostic> {
        let paper = options.paper.rect();
        let (printable, centre) = (paper.inset(-options.margin), paper.center());
        let left_to_right = Affine::new([-1.0, 0.0, 0.0, 1.0, paper.x1, 0.0]);
        let top_to_bottom = Affine::new([1.0, 0.0, 0.0, -1.0, 0.0, paper.y1]);
        // For each arrangement: the room for fronts, where in it they stand, and the transform to the backs.
        let arrangements = if options.backs == Backs::Fold {
            vec![
                (Rect { x1: centre.x - GUTTER, ..printable }, (1.0, 0.5), left_to_right),
                (Rect { y1: centre.y - GUTTER, ..printable }, (0.5, 1.0), top_to_bottom),
            ]
        } else {
            let about_side = (options.flip == Flip::Long) == (paper.height() >= paper.width());
            vec![(printable, (0.5, 0.5), if about_side { left_to_right } else { top_to_bottom })]
        };
        let grids = arrangements
            .into_iter()
            .flat_map(|arrangement| [false, true].map(|turned| Self::within(arrangement, turned, options)));
        let best = grids.reduce(|best, grid| if grid.slots() > best.slots() { grid } else { best });
        best.filter(|grid| grid.slots() > 0).ok_or_else(|| {
            let (card, paper, margin) = (options.card, options.paper, options.margin as f32);
            let half = if options.backs == Backs::Fold { "half of " } else { "" };
            Diagnostic::error(format!(
                "a card of {card} does not fit on {half}paper of {paper} with margins of {margin} mm"
            ))
            .hint("choose larger paper, or a smaller margin or bleed")
        })
    }

    fn within((room, anchor, mirror): (Rect, (f64, f64), Affine), turned: bool, options: &Options) -> Self {
        let upright = options.card.rect().size();
        let card = if turned { Size::new(upright.height, upright.width) } else { upright };
        let (room, between) = (room.inset(-options.bleed), 2.0 * options.bleed + options.gap);
        let axis = |room: f64, card: f64, anchor: f64| {
            // Nine cards of 3.5 in fill Letter exactly, so rounding must not lose a row.
            let count = ((room + between + 1e-6) / (card + between)).floor().max(0.0);
            let length = count * (card + between) - between;
            (count as usize, (room - length) * anchor, length)
        };
        let (columns, left, width) = axis(room.width(), card.width, anchor.0);
        let (rows, top, height) = axis(room.height(), card.height, anchor.1);
        let block = Rect::from_origin_size((room.x0 + left, room.y0 + top), (width, height));
        Self { columns, rows, turned, card, between, block, mirror }
    }

    pub fn slots(&self) -> usize {
        self.columns * self.rows
    }

    /// The cut edge of the card in a slot.
    pub fn cut(&self, slot: usize) -> Rect {
        let step = |count: usize, side: f64| count as f64 * (side + self.between);
        let from_first =
            (step(slot % self.columns, self.card.width), step(slot / self.columns, self.card.height));
        Rect::from_origin_size(self.block.origin() + from_first, self.card)
    }

    pub fn front(&self, slot: usize) -> Affine {
        let Point { x, y } = self.cut(slot).origin();
        if self.turned {
            Affine::new([0.0, -1.0, 1.0, 0.0, x, y + self.card.height])
        } else {
            Affine::translate((x, y))
        }
    }

    /// Behind the front, and upright when the card is turned over sideways.
    pub fn back(&self, slot: usize) -> Affine {
        let width = if self.turned { self.card.height } else { self.card.width };
        self.mirror * self.front(slot) * Affine::new([-1.0, 0.0, 0.0, 1.0, width, 0.0])
    }
}
