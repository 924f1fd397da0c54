//! The tokens that card text creates, as cards that a log can name.

use super::{Card, CardId, CardSet, Tier};
use crate::input::Names;

#[derive(Debug, Clone, Default)]
pub(crate) struct Tokens {
    pub(super) cards: Vec<Card>,
    pub names: Names<CardId>,
}

impl Tokens {
    pub(super) fn of(set: &CardSet) -> Self {
        let mut tokens = Self::default();
        // A token that is no card has its figures in the text, as `1/3/1` or after `with`, or in a keyword.
        let may_create = |card: &Card| {
            let script = card.script().to_lowercase();
            script.contains('/') || script.contains("with") || !set.vocabulary().keywords.is_empty()
        };
        for maker in set.ids().filter(|&id| may_create(&set[id])) {
            for token in set.text(maker).tokens.iter().filter(|token| set.id(&token.name).is_none()) {
                let id = CardId((set.cards().len() + tokens.cards.len()) as u32);
                if tokens.names.insert(&token.name, id).is_none() {
                    let ([damage, speed, energy], faction) =
                        (token.figures.unwrap_or_default(), set[maker].faction.clone());
                    let tier = Some(Tier { colour: token.colour, number: 0 });
                    tokens.cards.push(Card {
                        name: token.name.clone(),
                        faction,
                        damage,
                        speed,
                        energy,
                        tier,
                        ..Card::default()
                    });
                }
            }
        }
        tokens
    }
}
