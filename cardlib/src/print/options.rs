//! What the person at the printer chooses.

use std::fmt;
use std::str::FromStr;

use super::drawing::MM_PER_INCH;
use crate::input::nearest;
use crate::report::{Diagnostic, Faults, words};

/// How a job is printed. Lengths are in millimetres.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// The sheet.
    pub paper: Size,
    /// A card once it is cut out.
    pub card: Size,
    /// How far a card's edge is printed past the cut.
    pub bleed: f64,
    /// Blank paper between cards.
    pub gap: f64,
    /// The edge of the paper that the printer cannot reach.
    pub margin: f64,
    /// What shows where to cut.
    pub marks: Marks,
    /// What shows where to cut from the side of the backs.
    pub back_marks: Marks,
    /// Whether to outline the cut and the safe zone on each card.
    pub proof: bool,
    /// Whether and how the backs are printed.
    pub backs: Backs,
    /// How the printer turns the sheet for [`Backs::Duplex`].
    pub flip: Flip,
    /// How far to move duplex backs.
    pub offset: Offset,
    /// Colour or grey, full or sparing.
    pub ink: Ink,
    /// Whether cards have pictures.
    pub art: bool,
    /// Finer art is scaled down to this many pixels an inch.
    pub dpi: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            paper: Size::A4,
            card: Size::POKER,
            bleed: 0.0,
            gap: 0.0,
            margin: MM_PER_INCH / 4.0,
            marks: Marks::Crop,
            back_marks: Marks::None,
            proof: false,
            backs: Backs::None,
            flip: Flip::Long,
            offset: Offset::default(),
            ink: Ink::Colour,
            art: true,
            dpi: 300,
        }
    }
}

impl Options {
    pub(super) fn check(&self) -> Result<(), Faults> {
        let ranges = [
            ("the paper's width", self.paper.width, 20.0, 2000.0, "mm"),
            ("the paper's height", self.paper.height, 20.0, 2000.0, "mm"),
            ("the card's width", self.card.width, 20.0, 300.0, "mm"),
            ("the card's height", self.card.height, 20.0, 300.0, "mm"),
            ("the bleed", self.bleed, 0.0, 10.0, "mm"),
            ("the gap", self.gap, 0.0, 50.0, "mm"),
            ("the margin", self.margin, 0.0, 100.0, "mm"),
            ("the offset across", self.offset.right, -20.0, 20.0, "mm"),
            ("the offset down", self.offset.down, -20.0, 20.0, "mm"),
            ("the resolution", self.dpi.into(), 36.0, 1200.0, "dpi"),
        ];
        let outside = ranges.into_iter().filter(|(_, value, low, high, _)| !(low..=high).contains(&value));
        let fault = |(what, value, low, high, unit)| {
            Diagnostic::error(format!("{what} is {value} {unit}, and must be from {low} to {high}"))
        };
        outside.map(fault).collect::<Faults>().or(())
    }
}

/// The size of a sheet or a card. It reads from a name, `63x88` or `2.5x3.5in`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Size {
    pub(super) width: f64,
    pub(super) height: f64,
}

impl Size {
    /// 210 × 297 mm.
    pub const A4: Self = Self::mm(210.0, 297.0);
    /// 8.5 × 11 in.
    pub const LETTER: Self = Self::mm(215.9, 279.4);
    pub(super) const POKER: Self = Self::mm(63.0, 88.0);
    pub(super) const POKER_INCHES: Self = Self::mm(63.5, 88.9);

    const NAMED: [(&str, Self); 11] = [
        ("a3", Self::mm(297.0, 420.0)),
        ("a4", Self::A4),
        ("a5", Self::mm(148.0, 210.0)),
        ("letter", Self::LETTER),
        ("legal", Self::mm(215.9, 355.6)),
        ("tabloid", Self::mm(279.4, 431.8)),
        ("poker", Self::POKER),
        ("poker-us", Self::POKER_INCHES),
        ("bridge", Self::mm(57.15, 88.9)),
        ("mini", Self::mm(44.0, 63.0)),
        ("tarot", Self::mm(70.0, 120.0)),
    ];

    const fn mm(width: f64, height: f64) -> Self {
        Self { width, height }
    }

    pub(super) fn rect(self) -> kurbo::Rect {
        kurbo::Rect::new(0.0, 0.0, self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match pair(text, &['x', 'X', '×', '*']) {
            Some((width, height)) => Ok(Self { width, height }),
            None => {
                choose(text, &Self::NAMED).map_err(|why| format!("{why}, or a size such as 63x88 or 4x6in"))
            }
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} × {} mm", self.width as f32, self.height as f32)
    }
}

/// How far duplex backs are moved, seen from the back. It reads from `0.5,-1`.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Offset {
    pub(super) right: f64,
    pub(super) down: f64,
}

impl FromStr for Offset {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (right, down) = pair(text, &[';'])
            .or_else(|| pair(text, &[',']).filter(|_| text.matches(',').count() == 1))
            .ok_or("give millimetres right and down, as in 0.5,-1")?;
        Ok(Self { right, down })
    }
}

impl fmt::Display for Offset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.right as f32, self.down as f32)
    }
}

/// Reads `3`, `3mm`, `0.3cm`, `0.125in`, `1/8in` or `9pt` as millimetres.
///
/// # Errors
/// A sentence for the user, if it is not a length.
pub fn millimetres(text: &str) -> Result<f64, String> {
    length(text, 1.0).map(|(mm, _)| mm).ok_or_else(|| "give a length such as 3, 3mm or 0.125in".into())
}

/// The length and its unit, both in millimetres.
fn length(text: &str, bare: f64) -> Option<(f64, f64)> {
    let text = text.trim().to_lowercase().replace(',', ".").replace('−', "-");
    let units =
        [("mm", 1.0), ("cm", 10.0), ("in", MM_PER_INCH), ("\"", MM_PER_INCH), ("pt", MM_PER_INCH / 72.0)];
    let (number, unit) = units
        .iter()
        .find_map(|(name, unit)| Some((text.strip_suffix(name)?, *unit)))
        .unwrap_or((&text, bare));
    let (above, below) = number.split_once('/').unwrap_or((number, "1"));
    let mm = above.trim().parse::<f64>().ok()? / below.trim().parse::<f64>().ok()? * unit;
    mm.is_finite().then_some((mm, unit))
}

/// Two lengths, of which the second's unit serves for both.
fn pair(text: &str, between: &[char]) -> Option<(f64, f64)> {
    let (first, second) = text.split_once(between)?;
    let (second, unit) = length(second, 1.0)?;
    Some((length(first, unit)?.0, second))
}

pub(super) fn choose<T: Copy>(typed: &str, choices: &[(&str, T)]) -> Result<T, String> {
    let plain = typed.trim().to_lowercase().replace("gray", "grey").replace("color", "colour");
    let names = || choices.iter().map(|(name, _)| *name);
    match (choices.iter().find(|(name, _)| *name == plain), &nearest(&plain, names())[..]) {
        (Some((_, choice)), _) => Ok(*choice),
        (None, [near]) => Err(format!("did you mean {near}? Use {}", words::list(names(), "or"))),
        (None, _) => Err(format!("use {}", words::list(names(), "or"))),
    }
}

/// An option that is one of a few words.
macro_rules! choice {
    ($(#[$about:meta])* $name:ident { $($(#[$what:meta])* $variant:ident = $word:literal,)* }) => {
        $(#[$about])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$what])* $variant,)*
        }

        impl FromStr for $name {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                choose(text, &[$(($word, Self::$variant)),*])
            }
        }
    };
}

choice! {
    /// What shows where to cut.
    Marks {
        /// `crop`: short marks around the cards, and a cross at each corner.
        Crop = "crop",
        /// `lines`: a line along every cut.
        Lines = "lines",
        /// `none`.
        None = "none",
    }
}

choice! {
    /// Whether and how the backs are printed.
    Backs {
        /// `none`.
        None = "none",
        /// `duplex`: on the other side of each sheet.
        Duplex = "duplex",
        /// `fold`: on the other half of each sheet.
        Fold = "fold",
    }
}

choice! {
    /// The edge about which a printer turns the sheet.
    Flip {
        /// `long`.
        Long = "long",
        /// `short`.
        Short = "short",
    }
}

choice! {
    /// Colour or grey, full or sparing.
    Ink {
        /// `colour`.
        Colour = "colour",
        /// `grey`: black ink alone.
        Grey = "grey",
        /// `low`: white frames and pale pictures.
        Low = "low",
        /// `low-grey`: both.
        LowGrey = "low-grey",
    }
}

choice! {
    /// A print shop, which wants pictures of its own size.
    Shop {
        /// `tgc`: The Game Crafter.
        GameCrafter = "tgc",
        /// `mpc`: MakePlayingCards.
        MakePlayingCards = "mpc",
    }
}

impl Ink {
    pub(super) fn is_grey(self) -> bool {
        matches!(self, Self::Grey | Self::LowGrey)
    }

    pub(super) fn is_low(self) -> bool {
        matches!(self, Self::Low | Self::LowGrey)
    }
}

impl Shop {
    /// Sets the card, bleed and resolution of the shop's poker cards.
    pub fn apply(self, options: &mut Options) {
        let bleed_pixels = match self {
            Self::GameCrafter => 37.5,
            Self::MakePlayingCards => 36.0,
        };
        (options.card, options.dpi) = (Size::POKER_INCHES, 300);
        options.bleed = bleed_pixels / 300.0 * MM_PER_INCH;
    }
}
