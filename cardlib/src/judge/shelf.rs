//! The cards and decks that a log names.

use std::sync::{Arc, Mutex, PoisonError};

use super::log::{PlayerLine, Preamble};
use crate::cache::Cache;
use crate::card::{CardId, CardSet, Pin};
use crate::deck::{Check, Deck};
use crate::house::House;
use crate::input::Source;
use crate::report::{Diagnostic, Faults, Place};

/// Opens what a log names. The judge itself touches no file, so the caller decides what a log may reach.
pub trait Shelf {
    /// The cards in use, given the log's own `cards` or `revision` line, if it has one.
    ///
    /// # Errors
    /// If they cannot be found or read.
    fn cards(&self, pin: Option<&Pin>) -> Result<Arc<CardSet>, Faults>;

    /// The cards in use, given those that the log itself holds under `cards below`.
    ///
    /// # Errors
    /// If others should take their place, and cannot be read.
    fn enclosed(&self, cards: Arc<CardSet>) -> Result<Arc<CardSet>, Faults> {
        Ok(cards)
    }

    /// The text of the deck list on a `player` line.
    ///
    /// # Errors
    /// If it cannot be found or read.
    fn deck(&self, path: &str) -> Result<Source, Faults>;
}

/// These cards, whatever a log says, and no deck lists.
impl Shelf for Arc<CardSet> {
    fn cards(&self, _pin: Option<&Pin>) -> Result<Arc<CardSet>, Faults> {
        Ok(self.clone())
    }

    fn enclosed(&self, _cards: Arc<CardSet>) -> Result<Arc<CardSet>, Faults> {
        Ok(self.clone())
    }

    fn deck(&self, path: &str) -> Result<Source, Faults> {
        Err(Diagnostic::error(format!("cannot read {path}: no deck lists are at hand")).into())
    }
}

/// A deck list, read with some cards and checked under some house rules.
#[derive(Debug)]
pub(super) struct Listed {
    pub deck: Deck,
    pub counts: Vec<(CardId, u32)>,
    pub check: Check,
    cards: Arc<CardSet>,
    house: House,
}

/// The deck lists read so far, by name and text, since a folder of logs names the same few again and again.
#[derive(Debug)]
pub(super) struct Lists(Cache<(String, String), CachedList>);

struct CachedList {
    /// The list's own choice of cards.
    pin: Option<Pin>,
    /// The list as it was last read.
    listed: Mutex<Option<Arc<Listed>>>,
}

const CACHED_LISTS: usize = 256;

impl Default for Lists {
    fn default() -> Self {
        Self(Cache::limited(CACHED_LISTS, |_| 1))
    }
}

/// Adds the line that named a file to the faults found in it.
fn named_at(faults: Faults, place: &Place) -> Faults {
    let locate = |fault: Diagnostic| match fault.place().line() {
        None => fault.at(place.clone()),
        Some(_) => fault.also(place.clone(), "named here"),
    };
    faults.into_iter().map(locate).collect()
}

impl Lists {
    fn cached(&self, list: &Source) -> Arc<CachedList> {
        let key = (list.name().to_owned(), list.text().to_owned());
        self.0.get(&key, || CachedList { pin: Deck::pin(list), listed: Mutex::default() })
    }

    /// The log's own choice of cards or else its first deck's, such as a built-in deck's.
    pub fn cards(
        &self,
        preamble: &Preamble<'_>,
        sources: &[Option<Result<Source, Faults>>],
        shelf: &dyn Shelf,
    ) -> Result<Arc<CardSet>, Faults> {
        let of_deck = |(player, source): (&PlayerLine<'_>, &Option<Result<Source, Faults>>)| {
            let pin = match self.cached(source.as_ref()?.as_ref().ok()?).pin.clone()? {
                // The path starts from the deck's folder, and the shelf's from the log's.
                Pin::Cards(path) if path != "starter" => {
                    Pin::Cards(std::path::Path::new(player.deck?).with_file_name(path).to_str()?.into())
                }
                pin => pin,
            };
            Some((pin, player.line.statement()))
        };
        match preamble.pin.clone().or_else(|| preamble.players.iter().zip(sources).find_map(of_deck)) {
            Some((pin, place)) => shelf.cards(Some(&pin)).map_err(|faults| named_at(faults, &place)),
            None => shelf.cards(None),
        }
    }

    /// An unknown name in a list makes the log unreadable.
    pub fn read(
        &self,
        player: &PlayerLine<'_>,
        source: Result<Source, Faults>,
        cards: &Arc<CardSet>,
        house: House,
    ) -> Result<Arc<Listed>, Faults> {
        let read = |list: Source| {
            let cached = self.cached(&list);
            let mut kept = cached.listed.lock().unwrap_or_else(PoisonError::into_inner);
            if let Some(listed) =
                kept.as_ref().filter(|kept| Arc::ptr_eq(&kept.cards, cards) && kept.house == house)
            {
                return Ok(listed.clone());
            }
            let deck = Deck::read(&list, cards)?;
            deck.unknown(cards).or(())?;
            let listed = Listed {
                counts: deck.counts(),
                check: deck.check(cards, &house),
                deck,
                cards: cards.clone(),
                house,
            };
            Ok(kept.insert(Arc::new(listed)).clone())
        };
        source.and_then(read).map_err(|faults| named_at(faults, &player.line.statement()))
    }
}
