//! What the engine asks of every card after every action, copied from the card to be at hand.

use crate::card::text::{Clause, Stat};
use crate::card::{CardId, CardSet};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Printed {
    pub energy: u8,
    /// A bit for each [`Topic`] of its sentences.
    topics: u8,
    /// Whether its text can lower some card's energy.
    pub saps: bool,
}

/// What a sentence bears on, so that the cards with nothing to say can be passed over.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Topic {
    Stat(Stat),
    Cost,
    Production,
    Upkeep,
    Other,
}

impl Topic {
    fn of(clause: Clause) -> Self {
        match clause {
            Clause::Bonus { stat, .. } => Self::Stat(stat),
            Clause::Cost { .. } => Self::Cost,
            Clause::Produces(_) => Self::Production,
            Clause::Manage(_) => Self::Upkeep,
            _ => Self::Other,
        }
    }

    fn bit(self) -> u8 {
        1 << match self {
            Self::Stat(stat) => stat as u8,
            Self::Cost => 3,
            Self::Production => 4,
            Self::Upkeep => 5,
            Self::Other => 6,
        }
    }
}

impl Printed {
    pub(super) fn of(cards: &CardSet, card: CardId) -> Self {
        let clauses = || cards.text(card).sentences.iter().map(|sentence| sentence.says);
        Self {
            energy: cards[card].energy,
            topics: clauses().fold(0, |topics, clause| topics | Topic::of(clause).bit()),
            saps: clauses()
                .any(|clause| matches!(clause, Clause::Bonus { stat: Stat::Energy, amount: ..0, .. })),
        }
    }

    pub fn has_text(self) -> bool {
        self.topics != 0
    }

    pub fn bears_on(self, topic: Topic) -> bool {
        self.topics & topic.bit() != 0
    }
}
