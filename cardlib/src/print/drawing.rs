//! The one drawing: shapes, glyph runs and images, in millimetres from the top left.

use std::f64::consts::TAU;
use std::sync::Arc;

use kurbo::{Affine, BezPath, Point, Rect, Shape, Vec2};

use super::colour::Rgb;
use super::font::Word;
use super::picture::PlacedPicture;

pub(super) const POINTS_PER_MM: f64 = 72.0 / 25.4;
pub(super) const MM_PER_INCH: f64 = 25.4;

#[derive(Default)]
pub(super) struct Drawing(pub Vec<Item>);

pub(super) enum Item {
    Fill {
        path: BezPath,
        colour: Rgb,
        even_odd: bool,
    },
    Stroke {
        path: BezPath,
        colour: Rgb,
        pen: Pen,
    },
    /// A fill that changes from its top to its bottom.
    Gradient {
        path: BezPath,
        colours: [Rgb; 2],
    },
    Text(Run),
    Picture(Box<PlacedPicture>),
    Clip {
        path: BezPath,
        inside: Drawing,
    },
    /// A drawing that is placed more than once is stored once.
    Place {
        figure: Arc<Drawing>,
        at: Affine,
    },
}

/// How a line is stroked. Its corners are always round.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub width: f64,
    pub round_ends: bool,
}

/// Words on one baseline.
pub(super) struct Run {
    pub start: Point,
    pub size: f64,
    /// Extra room after each glyph, as a share of the size.
    pub spacing: f64,
    pub colour: Rgb,
    pub words: Vec<Arc<Word>>,
}

impl Drawing {
    pub fn fill(&mut self, shape: impl Shape, colour: Rgb) {
        self.0.push(Item::Fill { path: outline(shape), colour, even_odd: false });
    }

    pub fn stroke(&mut self, shape: impl Shape, colour: Rgb, width: f64) {
        let pen = Pen { width, round_ends: false };
        self.0.push(Item::Stroke { path: outline(shape), colour, pen });
    }

    pub fn gradient(&mut self, shape: impl Shape, colours: [Rgb; 2]) {
        if colours[0] == colours[1] {
            self.fill(shape, colours[0]);
        } else {
            self.0.push(Item::Gradient { path: outline(shape), colours });
        }
    }

    pub fn clip(&mut self, shape: impl Shape, inside: Self) {
        self.0.push(Item::Clip { path: outline(shape), inside });
    }

    pub fn place(&mut self, figure: Arc<Self>, at: Affine) {
        self.0.push(Item::Place { figure, at });
    }

    /// A copy of its plain shapes in other colours.
    pub fn recoloured(&self, change: impl Fn(Rgb) -> Rgb) -> Self {
        let copy = |item: &Item| match item {
            Item::Fill { path, colour, even_odd } => {
                Some(Item::Fill { path: path.clone(), colour: change(*colour), even_odd: *even_odd })
            }
            Item::Stroke { path, colour, pen } => {
                Some(Item::Stroke { path: path.clone(), colour: change(*colour), pen: *pen })
            }
            _ => None,
        };
        Self(self.0.iter().filter_map(copy).collect())
    }
}

pub(super) fn outline(shape: impl Shape) -> BezPath {
    shape.into_path(0.02)
}

pub(super) fn polygon<P: Into<Point>>(corners: impl IntoIterator<Item = P>) -> BezPath {
    let mut path = BezPath::new();
    for corner in corners {
        if path.elements().is_empty() { path.move_to(corner) } else { path.line_to(corner) }
    }
    path.close_path();
    path
}

/// A star about the origin, with a point at the top.
pub(super) fn star(points: usize, outer: f64, inner: f64) -> BezPath {
    polygon((0..2 * points).map(|corner| {
        let radius = if corner % 2 == 0 { outer } else { inner };
        (Vec2::from_angle(TAU * (corner as f64 / (2 * points) as f64 - 0.25)) * radius).to_point()
    }))
}

/// Puts a figure that is drawn about its origin at a point.
pub(super) fn at(point: impl Into<Point>, scale: f64) -> Affine {
    Affine::scale(scale).then_translate(point.into().to_vec2())
}

/// Centres in `area` a figure that spans 100 units about its origin.
pub(super) fn centred(area: Rect) -> Affine {
    at(area.center(), area.size().min_side() / 100.0)
}
