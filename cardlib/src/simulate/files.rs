//! The card file and the deck lists that a saved log names.

use std::path::Path;

use super::lineup::{Lineup, Side};
use crate::card::{self, Card, Kind, Pin};
use crate::deck::{self, Deck};
use crate::input::key;
use crate::notation::PlayerHeader;
use crate::report::Faults;

/// The cards and decks as they were played, so that a log stays true when the originals change.
/// Each file is a name and a text. The name holds a hash of the text, so no run replaces another's files.
#[derive(Debug, Clone)]
pub(super) struct LogFiles {
    pub cards: (String, String),
    /// By side.
    pub decks: Vec<(String, String)>,
}

impl LogFiles {
    pub fn new(lineup: &Lineup) -> Result<Self, Faults> {
        // A lineup's cards have no pictures, so the export looks in no folder.
        let export = lineup.cards.export(card::Format::Toml, Path::new(""))?;
        let cards = named("cards", "toml", String::from_utf8_lossy(&export.bytes).into_owned());
        let deck = |side: &Side| {
            let mut deck = Deck::of(&side.name, &side.list, &lineup.cards);
            deck.set_pin(Some(Pin::Cards(cards.0.clone())));
            Ok(named("deck", "deck", deck.export(deck::Format::Text, &lineup.cards)?))
        };
        Ok(Self { decks: lineup.sides.iter().map(deck).collect::<Result<_, Faults>>()?, cards })
    }

    /// The `player` lines for these sides, in seat order. Each side takes its first banner whose emblem is
    /// still free, and plays without one if there is none.
    pub fn players<'a>(&'a self, lineup: &'a Lineup, seating: &[usize]) -> Vec<PlayerHeader<'a>> {
        let (mut players, mut taken) = (Vec::new(), Vec::new());
        for &index in seating {
            let side = &lineup.sides[index];
            let is_free =
                |card: &Card| card.kind == Kind::Faction && !taken.contains(&key(card.emblem_or_name()));
            let banner = side.list.iter().map(|&(card, _)| card).find(|&card| is_free(&lineup.cards[card]));
            taken.extend(banner.map(|banner| key(lineup.cards[banner].emblem_or_name())));
            players.push(PlayerHeader {
                deck: &self.decks[index].0,
                start: side.start,
                banner,
                comment: &side.name,
            });
        }
        players
    }
}

fn named(stem: &str, ending: &str, text: String) -> (String, String) {
    (format!("{stem}-{:08x}.{ending}", crc32fast::hash(text.as_bytes())), text)
}
