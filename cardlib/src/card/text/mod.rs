//! What a card's text means. The printed words are the only script.

mod near_miss;
mod parse;

pub(crate) use near_miss::near_miss;

use super::{Colour, Kind};

/// The five keywords, as they are printed.
pub(crate) const KEYWORDS: [&str; 5] = ["Ability", "Attach", "Efficient", "Manage", "Unique"];

/// Every sentence of one card.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Text {
    /// The sentences that the judge runs, in the order printed.
    pub sentences: Vec<Sentence>,
    /// The others, as written. They are never guessed at.
    pub free: Vec<String>,
    /// Which of the printed abilities, counted from 0, are among them.
    pub free_abilities: Vec<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Sentence {
    /// It holds only while a building has 5 or more resources.
    pub efficient: bool,
    pub says: Clause,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Clause {
    Unique,
    Manage(u8),
    /// To a host of this kind, or of either.
    Attach(Option<Kind>),
    Ability {
        cost: u8,
        effect: Effect,
    },
    Produces(u8),
    Bonus {
        to: Whom,
        stat: Stat,
        amount: i8,
    },
    Cost {
        of: Group,
        change: i8,
    },
    CannotBeShotWhileGuarded,
}

/// What an ability does. A kind of `None` is a unit or a building.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effect {
    Deal { damage: u8, to: Option<Kind> },
    Repair { energy: u8, on: Option<Kind> },
    Boost { stat: Stat, amount: i8 },
    Draw(u8),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Whom {
    This,
    Host,
    Yours(Group),
}

/// `your green units`, `your buildings`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Group {
    pub colour: Option<Colour>,
    pub kind: Kind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stat {
    Damage,
    Speed,
    Energy,
}

impl Text {
    /// The clauses that hold whatever the resources.
    fn standing(&self) -> impl Iterator<Item = Clause> {
        self.sentences.iter().filter(|sentence| !sentence.efficient).map(|sentence| sentence.says)
    }

    pub fn is_unique(&self) -> bool {
        self.standing().any(|clause| clause == Clause::Unique)
    }

    /// What it always owes in the manage step while in play.
    pub fn manage(&self) -> u32 {
        self.standing().map(|clause| if let Clause::Manage(cost) = clause { cost.into() } else { 0 }).sum()
    }

    pub fn is_attachment(&self) -> bool {
        self.standing().any(|clause| matches!(clause, Clause::Attach(_)))
    }

    pub fn attaches_to(&self, host: Kind) -> bool {
        self.standing()
            .any(|clause| matches!(clause, Clause::Attach(to) if to.is_none_or(|kind| kind == host)))
    }

    /// How many abilities are printed, those in free text included.
    pub fn ability_count(&self) -> usize {
        self.abilities().count() + self.free_abilities.len()
    }

    /// The ability printed in this place, counted from 0, if the judge can run it.
    pub fn ability(&self, printed: usize) -> Option<(bool, u8, Effect)> {
        let free_before = self.free_abilities.binary_search(&printed).err()?;
        self.abilities().nth(printed - free_before)
    }

    /// Each ability that the judge can run: whether it is Efficient, its cost and its effect.
    pub fn abilities(&self) -> impl Iterator<Item = (bool, u8, Effect)> {
        self.sentences.iter().filter_map(|sentence| match sentence.says {
            Clause::Ability { cost, effect } => Some((sentence.efficient, cost, effect)),
            _ => None,
        })
    }

    /// The [`KEYWORDS`] on the card, those that open a sentence of free text included.
    pub fn keywords(&self) -> Vec<&'static str> {
        let runs = |keyword| {
            self.sentences.iter().any(|sentence| match (keyword, sentence.says) {
                ("Efficient", _) => sentence.efficient,
                ("Ability", Clause::Ability { .. })
                | ("Attach", Clause::Attach(_))
                | ("Manage", Clause::Manage(_))
                | ("Unique", Clause::Unique) => true,
                _ => false,
            })
        };
        let opens = |keyword: &str| {
            let first_word = |part: &str| {
                part.split(|c: char| !c.is_alphabetic()).find(|w| !w.is_empty()).map(str::to_owned)
            };
            let parts = self.free.iter().flat_map(|sentence| sentence.splitn(2, ':'));
            parts.filter_map(first_word).any(|word| word.eq_ignore_ascii_case(keyword))
        };
        KEYWORDS.into_iter().filter(|keyword| runs(*keyword) || opens(keyword)).collect()
    }
}
