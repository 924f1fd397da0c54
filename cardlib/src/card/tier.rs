use std::fmt;
use std::str::FromStr;

/// The colour of a tier or grant.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Colour {
    /// Infantry.
    Green,
    /// Aircraft.
    Cyan,
    /// Vehicles.
    Yellow,
    /// Special and tech.
    Magenta,
}

impl Colour {
    pub(crate) const ALL: [Self; 4] = [Self::Green, Self::Cyan, Self::Yellow, Self::Magenta];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Green => "green",
            Self::Cyan => "cyan",
            Self::Yellow => "yellow",
            Self::Magenta => "magenta",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|colour| colour.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A colour and a number: what a card needs, or what it grants.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(as = "String"))]
#[non_exhaustive]
pub struct Tier {
    /// Only tier 0 may have none.
    pub colour: Option<Colour>,
    /// From 0 to 9.
    pub number: u8,
}

impl Tier {
    /// Whether this grant lets its owner buy a card of `tier`.
    pub(crate) fn covers(self, tier: Self, lower_too: bool) -> bool {
        self == tier || lower_too && self.colour == tier.colour && self.number > tier.number
    }
}

impl fmt::Display for Tier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.colour {
            Some(colour) => write!(f, "{colour} {}", self.number),
            None => write!(f, "{}", self.number),
        }
    }
}

/// Reads `green 1`, `Green-1`, `G1` or `0`. The error is a sentence for the user.
impl FromStr for Tier {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let (word, digits) = text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()));
        let initial = |colour: &Colour| colour.name()[..1].eq_ignore_ascii_case(word);
        let colour = Colour::named(word).or_else(|| Colour::ALL.into_iter().find(initial));
        if colour.is_none() && !word.is_empty() {
            return Err(format!("`{word}` is not a tier colour: use green, cyan, yellow or magenta"));
        }
        let digits = digits
            .trim_start_matches(|c: char| !word.is_empty() && (c.is_whitespace() || "-–_:".contains(c)));
        match digits.strip_suffix(".0").unwrap_or(digits).parse() {
            Ok(number @ 1..=9) if colour.is_none() => {
                Err(format!("tier {number} needs a colour, as in `green {number}`"))
            }
            Ok(number @ 0..=9) => Ok(Self { colour, number }),
            _ => Err(format!("`{text}` is not a colour and a number from 0 to 9, as in `green 1`")),
        }
    }
}

impl serde::Serialize for Tier {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
