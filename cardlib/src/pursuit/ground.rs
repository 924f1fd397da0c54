//! The table, and measuring on it.

use std::fmt;

use serde::Serialize;

/// Decimals are not exact in binary: two lengths that differ by less than this are the same.
const EPSILON: f64 = 1e-9;

/// The table's size, in movement tokens.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "TableSize"))]
#[non_exhaustive]
pub struct Table {
    /// From west to east.
    pub width: f64,
    /// From south to north.
    pub height: f64,
}

/// A position, in movement tokens from the south-west corner.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Point {
    /// Eastwards.
    pub x: f64,
    /// Northwards.
    pub y: f64,
}

words! {
    /// An edge of the table.
    pub enum Side {
        /// Where y is greatest.
        North = "north",
        /// Where y is 0.
        South = "south",
        /// Where x is greatest.
        East = "east",
        /// Where x is 0.
        West = "west",
    }
}

pub(super) fn exceeds(length: f64, limit: f64) -> bool {
    length > limit + EPSILON
}

/// A length to two decimals, or as many more as tell it from `limit`.
pub(super) fn figure(length: f64, limit: f64) -> f64 {
    let rounded = |decimals| (length * 10_f64.powi(decimals)).round() / 10_f64.powi(decimals);
    let told_apart = |shown: &f64| (shown - limit).abs() > EPSILON || (length - limit).abs() <= EPSILON;
    (2..10).map(rounded).find(told_apart).unwrap_or(length)
}

impl Point {
    pub(super) fn distance(self, other: Self) -> f64 {
        (self.x - other.x).hypot(self.y - other.y)
    }

    /// How near the straight move from `from` to `to` comes.
    pub(super) fn distance_to_path(self, from: Self, to: Self) -> f64 {
        let (east, north) = (to.x - from.x, to.y - from.y);
        let along = ((self.x - from.x) * east + (self.y - from.y) * north) / (east * east + north * north);
        let along = if along.is_finite() { along.clamp(0.0, 1.0) } else { 0.0 };
        self.distance(Self { x: from.x + along * east, y: from.y + along * north })
    }

    /// A point with short figures, at most `length` along the way to `to`.
    pub(super) fn towards(self, to: Self, length: f64) -> Self {
        let share = length / self.distance(to);
        let step = |from: f64, to: f64| {
            let hundredths = (to - from) * share * 100.0;
            ((from + (hundredths + EPSILON.copysign(hundredths)).trunc() / 100.0) * 1e6).round() / 1e6
        };
        Self { x: step(self.x, to.x), y: step(self.y, to.y) }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.x, self.y)
    }
}

impl Side {
    pub(super) const ALL: [Self; 4] = [Self::North, Self::South, Self::East, Self::West];

    pub(super) fn flanks(self) -> [Self; 2] {
        match self {
            Self::North | Self::South => [Self::West, Self::East],
            Self::East | Self::West => [Self::South, Self::North],
        }
    }

    /// How much nearer to this edge a move ends than it began.
    pub(super) fn gain(self, from: Point, to: Point) -> f64 {
        match self {
            Self::North => to.y - from.y,
            Self::South => from.y - to.y,
            Self::East => to.x - from.x,
            Self::West => from.x - to.x,
        }
    }

    /// The nearest point of this edge. Without a table, the north and east edges could be anywhere.
    pub(super) fn nearest(self, at: Point, table: Option<Table>) -> Option<Point> {
        Some(match self {
            Self::North => Point { y: table?.height, ..at },
            Self::South => Point { y: 0.0, ..at },
            Self::East => Point { x: table?.width, ..at },
            Self::West => Point { x: 0.0, ..at },
        })
    }
}
