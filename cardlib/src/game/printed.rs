//! What the engine asks of every card after every action, copied from the card to be at hand.

use crate::card::text::footprint::Topics;
use crate::card::{CardId, CardSet, Colour};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Printed {
    pub cost: u8,
    pub damage: u8,
    pub speed: u8,
    pub energy: u8,
    pub colour: Option<Colour>,
    /// A token costs nothing, and vanishes when it leaves play.
    pub is_token: bool,
    pub topics: Topics,
}

impl Printed {
    pub fn of(cards: &CardSet, id: CardId) -> Self {
        let card = &cards[id];
        Self {
            cost: card.cost,
            damage: card.damage,
            speed: card.speed,
            energy: card.energy,
            colour: card.tier.and_then(|tier| tier.colour),
            is_token: cards.is_token(id),
            topics: cards.text(id).topics,
        }
    }

    #[must_use]
    pub fn as_token(self) -> Self {
        Self { cost: 0, is_token: true, ..self }
    }

    pub fn bears_on(self, topics: impl Into<Topics>) -> bool {
        self.topics.intersects(topics.into())
    }
}
