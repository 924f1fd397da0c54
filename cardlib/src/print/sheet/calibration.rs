//! A sheet that measures how far a printer's backs miss their fronts.

use kurbo::{Affine, BezPath, Circle, Point, Rect};

use super::marks::{HAIRLINE, label, line};
use crate::print::colour::Rgb;
use crate::print::drawing::Drawing;
use crate::print::font::Shaper;
use crate::print::options::{Flip, Options};
use crate::print::text::Align;

/// The scales run this many millimetres each way.
const RANGE: i32 = 8;
/// From the centre to each scale.
const ARM: f64 = 18.0;

/// The front, with a cross at its centre, and the back, with scales to read the cross against.
pub(in crate::print) fn calibration(options: &Options, shaper: &Shaper<'_>) -> [Drawing; 2] {
    let paper = options.paper.rect();
    let (centre, width) = (paper.center(), (paper.width() - 2.0 * options.margin).clamp(10.0, 130.0));
    let Point { x, y } = centre;
    let above = Rect::from_center_size((x, y - 52.0), (width, 44.0));
    let edge = if options.flip == Flip::Long { "long" } else { "short" };

    let (mut front, mut cross) = (Drawing::default(), BezPath::new());
    line(&mut cross, (x - 1.6 * ARM, y), (x + 1.6 * ARM, y));
    line(&mut cross, (x, y - 1.6 * ARM), (x, y + 1.6 * ARM));
    front.stroke(cross, Rgb::BLACK, 0.35);
    let words = format!(
        "Calibration: front\nPrint both sides at 100% size, flipped on the {edge} edge. Then turn the sheet over."
    );
    label(&mut front, &words, above, (11.0, Align::Middle), shaper);

    let (mut back, mut ticks) = (Drawing::default(), BezPath::new());
    for half in -2 * RANGE..=2 * RANGE {
        let (mm, length) = (f64::from(half) / 2.0, [3.0, 1.0, 2.0, 1.0][half.rem_euclid(4) as usize]);
        line(&mut ticks, (x + mm, y - ARM), (x + mm, y - ARM - length));
        line(&mut ticks, (x + ARM, y + mm), (x + ARM + length, y + mm));
        if half % 8 == 0 {
            for at in [(x + mm, y - ARM - 4.8), (x + ARM + 5.5, y + mm)] {
                label(
                    &mut back,
                    &mm.to_string(),
                    Rect::from_center_size(at, (4.0, 3.0)),
                    (7.0, Align::Middle),
                    shaper,
                );
            }
        }
    }
    back.stroke(ticks, Rgb::BLACK, HAIRLINE);
    for (name, at) in [("X", (x - 12.0, y - ARM - 1.5)), ("Y", (x + ARM + 1.5, y + 12.0))] {
        label(&mut back, name, Rect::from_center_size(at, (5.0, 5.0)), (11.0, Align::Middle), shaper);
    }
    let ring = Affine::translate((options.offset.right, options.offset.down)) * Circle::new(centre, 2.5);
    back.stroke(ring, Rgb::BLACK, HAIRLINE);
    let words = format!(
        "Calibration: back\nHold this side towards you, against a light. Read where the lines of the cross meet \
         the scales X and Y, and print once with --offset X,Y.\nThe ring shows the offset in use, {}. \
         When that is right, the cross is in its middle.",
        options.offset
    );
    label(&mut back, &words, above, (11.0, Align::Middle), shaper);
    [front, back]
}
