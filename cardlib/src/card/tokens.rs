//! The tokens that card text creates, as cards that a log can name.

use super::text::tree::Token;
use super::{Card, CardId, Tier};
use crate::input::Names;

#[derive(Debug, Clone, Default)]
pub(crate) struct Tokens {
    pub(super) cards: Vec<Card>,
    pub names: Names<CardId>,
}

impl Tokens {
    /// Takes each token with the card that creates it. Their ids start at `first_id`.
    pub(super) fn of<'a>(created: impl Iterator<Item = (&'a Card, &'a Token)>, first_id: usize) -> Self {
        let mut tokens = Self::default();
        for (maker, token) in created {
            let id = CardId((first_id + tokens.cards.len()) as u32);
            if tokens.names.insert(&token.name, id).is_none() {
                let [damage, speed, energy] = token.figures.unwrap_or_default();
                tokens.cards.push(Card {
                    name: token.name.clone(),
                    faction: maker.faction.clone(),
                    damage,
                    speed,
                    energy,
                    tier: Some(Tier { colour: token.colour, number: 0 }),
                    ..Card::default()
                });
            }
        }
        tokens
    }
}
