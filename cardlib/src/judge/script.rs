//! A log made ready for the search.

use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};

use super::log::{Deed, Entry, Log, Placing};
use super::write::Writer;
use crate::card::CardId;
use crate::game::{Rules, Seat};

pub(super) struct Script<'a> {
    pub rules: Rules<'a>,
    pub entries: &'a [Entry<'a>],
    pub log: &'a Log<'a>,
    // A fully written log needs neither.
    last_numbered: OnceCell<HashMap<CardId, usize>>,
    alike: OnceCell<HashSet<CardId>>,
}

impl<'a> Script<'a> {
    pub fn new(log: &'a Log<'a>, rules: Rules<'a>) -> Self {
        Self { rules, entries: &log.entries, log, last_numbered: OnceCell::new(), alike: OnceCell::new() }
    }

    /// Whether this entry or a later one gives a card of this name a `#` number.
    pub fn is_numbered(&self, card: CardId, at: usize) -> bool {
        let last = self.last_numbered.get_or_init(|| {
            let mut last = HashMap::default();
            for (at, entry) in self.entries.iter().enumerate() {
                last.extend(
                    entry
                        .deed
                        .mentions()
                        .iter()
                        .filter(|name| name.number.is_some())
                        .map(|name| (name.card, at)),
                );
            }
            last
        });
        last.get(&card).is_some_and(|&last| at <= last)
    }

    /// Whether the search may take one copy of this card for another, so that their ages are not known.
    pub fn is_alike(&self, card: CardId) -> bool {
        let alike = self.alike.get_or_init(|| {
            let (mut arrived, mut several, mut alike) =
                (HashSet::default(), HashSet::default(), HashSet::default());
            for Entry { seat, deed, .. } in self.entries {
                let (arriving, in_play) = match deed {
                    Deed::Buy { card, on, .. } => (Some(card), on.iter().copied().collect()),
                    Deed::Attach { card, on, .. } => (Some(card), vec![*on]),
                    Deed::Stand { card, .. } => (Some(card), Vec::new()),
                    Deed::Cycle { .. } | Deed::OnDeck { .. } => continue,
                    Deed::Use { card, on, .. } => (None, [*card].into_iter().chain(*on).collect()),
                    _ => (None, deed.mentions()),
                };
                alike.extend(
                    in_play
                        .iter()
                        .filter(|name| name.number.is_none())
                        .map(|name| name.card)
                        .filter(|card| several.contains(card)),
                );
                several.extend(arriving.filter(|&&card| !arrived.insert((*seat, card))).copied());
            }
            alike
        });
        alike.contains(&card)
    }

    /// The cards with free text that an entry names.
    pub fn free_text_named(&self, at: usize) -> Vec<CardId> {
        let named = self.entries[at].deed.mentions().into_iter().map(|name| name.card);
        named.filter(|&card| !self.rules.cards.text(card).free.is_empty()).collect()
    }

    pub fn writer(&self) -> Writer<'a> {
        Writer::new(self.rules.cards, &self.log.names)
    }

    pub fn player(&self, seat: Seat) -> &'a str {
        &self.log.names[seat.index()]
    }

    pub fn card(&self, card: CardId) -> &'a str {
        &self.rules.cards[card].name
    }

    /// Whether the player's position lists a card of this name as destroyed.
    pub fn began_without(&self, seat: Seat, card: CardId) -> bool {
        let lists_it =
            |placing: &Placing| matches!(placing, Placing::Destroyed(cards) if cards.contains(&card));
        self.log.placings.iter().any(|(_, of, placing)| *of == seat && lists_it(placing))
    }
}
