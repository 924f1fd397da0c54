//! Skylines. Each is a strip much wider than a card, so that every card can show another stretch of it.

use kurbo::BezPath;

use crate::print::colour::Rgb;
use crate::print::random::Random;

/// A strip reaches this far to each side, and this far down.
pub(super) const REACH: f64 = 200.0;
const DEPTH: f64 = 400.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Land {
    Mesas,
    Forest,
    Peaks,
    Spires,
    Hills,
    /// The ground that the subject stands on.
    Level,
}

impl Land {
    /// The kind of landscape that suits a faction's colour.
    pub fn of(faction: Rgb) -> Self {
        match faction.hue() {
            Some(45.0..75.0) => Self::Hills,
            Some(75.0..175.0) => Self::Forest,
            Some(175.0..250.0) | None => Self::Peaks,
            Some(250.0..335.0) => Self::Spires,
            Some(_) => Self::Mesas,
        }
    }

    /// A skyline that rises about `height` above the origin.
    pub fn strip(self, height: f64, random: &mut Random) -> BezPath {
        let mut path = BezPath::new();
        path.move_to((-REACH, DEPTH));
        path.line_to((-REACH, 0.0));
        let mut x = -REACH;
        while x < REACH {
            let rise = height * random.between(0.45, 1.0);
            let width = random.between(0.8, 1.3) * self.feature_width(height);
            let point = |(across, up): (f64, f64)| (x + across * width, -up * rise);
            let (middle, low) = (random.between(0.35, 0.6), random.between(0.0, 0.25));
            let corners: &[(f64, f64)] = match self {
                Self::Mesas => &[
                    (0.2, 0.3),
                    (0.26, 0.9),
                    (0.3, 1.0),
                    (middle + 0.1, 1.0),
                    (middle + 0.13, 0.62),
                    (0.78, 0.58),
                    (0.82, 0.28),
                    (1.0, low),
                ],
                Self::Peaks => &[
                    (middle * 0.5, 0.6),
                    (middle * 0.65, 0.55),
                    (middle, 1.1),
                    (middle + 0.14, 0.7),
                    (middle + 0.22, 0.76),
                    (1.0, low),
                ],
                Self::Spires => &[
                    (0.2, 0.3),
                    (middle - 0.08, 0.45),
                    (middle, 1.25),
                    (middle + 0.1, 0.4),
                    (middle + 0.18, 0.7),
                    (middle + 0.26, 0.25),
                    (1.0, low),
                ],
                Self::Forest => &[
                    (0.3, 0.5),
                    (0.15, 0.48),
                    (0.38, 0.76),
                    (0.28, 0.74),
                    (0.5, 1.1),
                    (0.72, 0.74),
                    (0.62, 0.76),
                    (0.85, 0.48),
                    (0.7, 0.5),
                    (1.0, 0.2),
                ],
                Self::Level => &[
                    (middle, 0.3),
                    (middle + 0.04, 1.0),
                    (middle + 0.13, 0.8),
                    (middle + 0.2, 0.2),
                    (1.0, low),
                ],
                Self::Hills => {
                    path.curve_to(point((0.35, 1.1)), point((0.55, 1.1)), point((1.0, low)));
                    &[]
                }
            };
            corners.iter().for_each(|corner| path.line_to(point(*corner)));
            x += width;
        }
        path.line_to((x, DEPTH));
        path.close_path();
        path
    }

    fn feature_width(self, height: f64) -> f64 {
        match self {
            Self::Forest => 0.55 * height,
            Self::Spires => 1.2 * height + 4.0,
            Self::Mesas | Self::Peaks => 1.7 * height + 8.0,
            Self::Hills => 2.0 * height + 20.0,
            Self::Level => 22.0,
        }
    }
}
