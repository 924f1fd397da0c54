//! The ordinary pack, with its two jokers.

use std::fmt;

words! {
    /// A card's suit, and the quality of a unit. The later outranks the earlier.
    pub enum Suit {
        /// Subjects.
        Clubs = "clubs" | "club" | "♣" | "♧",
        /// Mercenaries.
        Diamonds = "diamonds" | "diamond" | "♦" | "♢",
        /// Nobles.
        Hearts = "hearts" | "heart" | "♥" | "♡",
        /// The ruling class.
        Spades = "spades" | "spade" | "♠" | "♤",
    }
}

words! {
    /// The ranks that have a power.
    pub(super) enum Face {
        Jack = "jack",
        Queen = "queen",
        King = "king",
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Card {
    /// Its points tell its rank.
    Suited(u8, Suit),
    Joker,
    HighJoker,
}

const COURT: [(&str, u8); 4] = [("J", 11), ("Q", 12), ("K", 14), ("A", 15)];
const SUITS: [(Suit, [char; 3]); 4] = [
    (Suit::Clubs, ['C', '♣', '♧']),
    (Suit::Diamonds, ['D', '♦', '♢']),
    (Suit::Hearts, ['H', '♥', '♡']),
    (Suit::Spades, ['S', '♠', '♤']),
];

impl Card {
    pub fn pack() -> impl Iterator<Item = Self> {
        let ranks = || (2..=10).chain(COURT.map(|(_, points)| points));
        let suited = move |(suit, _)| ranks().map(move |points| Self::Suited(points, suit));
        SUITS.into_iter().flat_map(suited).chain([Self::Joker, Self::HighJoker])
    }

    pub fn parse(word: &str) -> Option<Self> {
        for (name, joker) in [("joker", Self::Joker), ("high-joker", Self::HighJoker)] {
            if word.eq_ignore_ascii_case(name) {
                return Some(joker);
            }
        }
        // A phone's keyboard puts a variation selector after a suit's symbol.
        let mut letters = word.trim_end_matches(['\u{fe0e}', '\u{fe0f}']).chars();
        let last = letters.next_back()?.to_ascii_uppercase();
        let (suit, _) = SUITS.into_iter().find(|(_, signs)| signs.contains(&last))?;
        let rank = letters.as_str();
        let points = match rank.as_bytes() {
            [digit @ b'2'..=b'9'] => digit - b'0',
            b"10" => 10,
            _ => COURT.into_iter().find(|(letter, _)| letter.eq_ignore_ascii_case(rank))?.1,
        };
        Some(Self::Suited(points, suit))
    }

    pub fn points(self) -> u32 {
        match self {
            Self::Suited(points, _) => points.into(),
            Self::Joker => 16,
            Self::HighJoker => 17,
        }
    }

    /// A joker has none.
    pub fn suit(self) -> Option<Suit> {
        if let Self::Suited(_, suit) = self { Some(suit) } else { None }
    }

    pub fn is_joker(self) -> bool {
        self.suit().is_none()
    }

    pub fn face(self) -> Option<(Face, Suit)> {
        let face = match self.points() {
            11 => Face::Jack,
            12 => Face::Queen,
            14 => Face::King,
            _ => return None,
        };
        Some((face, self.suit()?))
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Joker => f.write_str("joker"),
            Self::HighJoker => f.write_str("high-joker"),
            Self::Suited(points, suit) => {
                let (_, [letter, ..]) = SUITS[suit as usize];
                match COURT.into_iter().find(|&(_, worth)| worth == points) {
                    Some((rank, _)) => write!(f, "{rank}{letter}"),
                    None => write!(f, "{points}{letter}"),
                }
            }
        }
    }
}
