//! Which part of a picture is kept when it is cropped to fill its box.

use kurbo::{Point, Rect, Size};

use crate::card::Card;
use crate::input::key;

/// The closest that a card may zoom in.
const MOST_ZOOM: f64 = 10.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::print) struct Focus {
    /// The point to keep, as shares of the picture's width and height.
    point: Point,
    /// How much larger the picture is than it must be to fill the box.
    zoom: f64,
}

/// How a card's art is cropped. Each box is its left, top, width and height, as shares of the card's size.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ArtCrop {
    /// Where the art shows.
    pub window: [f64; 4],
    /// Where the whole picture lies.
    pub picture: [f64; 4],
    /// How much larger the picture is than it must be to fill the window.
    pub zoom: f64,
}

impl Focus {
    pub const CENTRE: Self = Self { point: Point::new(0.5, 0.5), zoom: 1.0 };

    /// What the card's extra field `art focus` says, however the name is spaced or capitalised.
    pub fn written_on(card: &Card) -> Option<&str> {
        let is_focus = |name: &str| key(name).replace([' ', '_', '-'], "") == "artfocus";
        card.extra.iter().find(|(name, _)| is_focus(name)).map(|(_, value)| value.as_str())
    }

    /// Reads sides such as `top left`, or percentages across and down such as `50% 20%`, and perhaps a zoom
    /// such as `2x`. A lone percentage serves for both directions.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.to_lowercase().replace('×', "x");
        let text =
            text.split_whitespace().collect::<Vec<_>>().join(" ").replace(" %", "%").replace('%', "% ");
        let words = text.split([' ', '-', ';', '/']).map(|word| word.trim_matches(','));
        // A minus sign would be taken for the hyphen of `top-left`.
        if text.split('-').skip(1).any(|after| after.starts_with(|c: char| c.is_ascii_digit())) {
            return None;
        }
        let number = |digits: &str| digits.replace(',', ".").parse::<f64>().ok();
        let (mut across, mut down, mut zoom, mut shares) = (None, None, None, Vec::new());
        for word in words.filter(|word| !word.is_empty()) {
            let earlier = match word {
                "left" => across.replace(0.0),
                "right" => across.replace(1.0),
                "top" | "upper" => down.replace(0.0),
                "bottom" | "lower" => down.replace(1.0),
                "center" | "centre" | "middle" => {
                    shares.push(0.5);
                    None
                }
                _ if let Some(times) = word.strip_suffix('x') => {
                    zoom.replace(number(times).filter(|times| (1.0..=MOST_ZOOM).contains(times))?)
                }
                _ => {
                    let percent = number(word.strip_suffix('%')?)?;
                    shares.push((0.0..=100.0).contains(&percent).then_some(percent / 100.0)?);
                    None
                }
            };
            if earlier.is_some() {
                return None;
            }
        }
        let (x, y) = match (across, down, &shares[..]) {
            (x, y, []) => (x.unwrap_or(0.5), y.unwrap_or(0.5)),
            (None, None, &[both]) => (both, both),
            (None, None, &[x, y]) | (Some(x), None, &[y]) | (None, Some(y), &[x]) => (x, y),
            _ => return None,
        };
        Some(Self { point: Point::new(x, y), zoom: zoom.unwrap_or(1.0) })
    }

    pub fn crop(self, picture: Size, window: Rect, card: Size) -> ArtCrop {
        let shares = |area: Rect| {
            [
                area.x0 / card.width,
                area.y0 / card.height,
                area.width() / card.width,
                area.height() / card.height,
            ]
        };
        ArtCrop { window: shares(window), picture: shares(self.cover(picture, window)), zoom: self.zoom }
    }

    /// Where a picture lies when it covers `area`, with the point as near to the middle as it can come.
    pub fn cover(self, picture: Size, area: Rect) -> Rect {
        let size = picture * (area.width() / picture.width).max(area.height() / picture.height) * self.zoom;
        let start = |near: f64, far: f64, length: f64, share: f64| {
            (near.midpoint(far) - length * share).max(far - length).min(near)
        };
        let left = start(area.x0, area.x1, size.width, self.point.x);
        Rect::from_origin_size((left, start(area.y0, area.y1, size.height, self.point.y)), size)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_focus_is_read_as_people_write_it() {
        for (text, x, y, zoom) in [
            ("Top", 0.5, 0.0, 1.0),
            ("bottom-right", 1.0, 1.0, 1.0),
            ("left, top", 0.0, 0.0, 1.0),
            ("top centre", 0.5, 0.0, 1.0),
            ("30% 20%", 0.3, 0.2, 1.0),
            ("30%,20%", 0.3, 0.2, 1.0),
            ("12,5\u{a0}%", 0.125, 0.125, 1.0),
            ("left 25% 1.5×", 0.0, 0.25, 1.5),
            ("2x", 0.5, 0.5, 2.0),
            ("-", 0.5, 0.5, 1.0),
        ] {
            assert_eq!(Focus::parse(text), Some(Focus { point: Point::new(x, y), zoom }), "{text}");
        }
        for text in
            ["the head", "top bottom", "0.2", "120%", "-10%", "1% 2% 3%", "0.5x", "nan%", "top left 5%"]
        {
            assert_eq!(Focus::parse(text), None, "{text}");
        }
    }

    #[test]
    fn the_picture_always_covers_its_box() {
        let cover =
            |text| Focus::parse(text).unwrap().cover(Size::new(1.0, 4.0), Rect::new(10.0, 10.0, 20.0, 20.0));
        assert_eq!(cover("top"), Rect::new(10.0, 10.0, 20.0, 50.0));
        assert_eq!(cover("25%"), Rect::new(10.0, 5.0, 20.0, 45.0));
        assert_eq!(cover("bottom right 2x"), Rect::new(0.0, -60.0, 20.0, 20.0));
    }
}
