//! A deck as it was listed.

use std::borrow::Cow;
use std::ops::Range;

use foldhash::HashMap;

use crate::card::{Card, CardId, CardSet, Kind, Pin};
use crate::house::House;
use crate::input::key;
use crate::report::{Diagnostic, Faults, Place};

/// The most unknown names that get suggestions. Each costs a pass over the catalogue.
pub(super) const SUGGESTED: usize = 20;

/// The unit, building and faction decks of one list. It may be illegal: see [`Deck::check`].
#[derive(Debug, Clone, Default)]
pub struct Deck {
    pub(super) file: Place,
    pub(super) name: Option<String>,
    pub(super) pin: Option<Pin>,
    /// What a `faction:` line says. It guides building, and is no part of the rules.
    pub(super) declared: Option<String>,
    pub(super) entries: Vec<Entry>,
    /// How doubtful lines were read.
    pub(super) notes: Vec<Diagnostic>,
}

/// One mention of a card.
#[derive(Debug, Clone)]
pub(super) struct Entry {
    pub count: u32,
    /// The card's own name or, if it is unknown, what was typed.
    pub name: String,
    pub card: Option<CardId>,
    /// The kind of the heading above it.
    pub under: Option<Kind>,
    /// Where the name is.
    pub place: Place,
    /// The bytes of that line that hold the count, if it is written.
    pub figure: Option<Range<usize>>,
    /// The bytes that hold both, if the line says more than this.
    pub part: Option<Range<usize>>,
}

/// All the copies of one card, or of one unknown name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Listed<'a> {
    /// How many.
    pub count: u32,
    /// The card's name, or what was typed.
    pub name: &'a str,
    /// The card's kind, or that of the heading above an unknown name.
    pub kind: Option<Kind>,
    /// The card, if it is known.
    pub card: Option<&'a Card>,
}

impl Entry {
    /// An entry that stands on no line of a list.
    pub fn of(name: &str, count: u32, place: Place, cards: &CardSet) -> Self {
        let card = cards.id(name);
        let name = card.map_or(name, |id| &cards[id].name).to_owned();
        Self { count, name, card, under: None, place, figure: None, part: None }
    }
}

impl Deck {
    /// A deck that was read from no file: these cards, each with its number of copies.
    pub(crate) fn of(name: &str, counts: &[(CardId, u32)], cards: &CardSet) -> Self {
        let entry = |&(id, count): &(CardId, u32)| Entry::of(&cards[id].name, count, Place::default(), cards);
        Self { name: Some(name.into()), entries: counts.iter().map(entry).collect(), ..Self::default() }
    }

    /// What its `name:` line or its title calls it.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Sets the `revision` or `cards` line that [`Deck::export`] writes.
    pub fn set_pin(&mut self, pin: Option<Pin>) {
        self.pin = pin;
    }

    /// Each card once: units, buildings and banners, each in order of first mention.
    pub fn listing<'a>(&'a self, cards: &'a CardSet) -> Vec<Listed<'a>> {
        let (mut listing, mut positions) = (Vec::new(), HashMap::default());
        for entry in self.entries.iter().filter(|entry| entry.count > 0) {
            let card = cards.id(&entry.name).map(|id| &cards[id]);
            let (name, kind) = card.map_or((&entry.name, entry.under), |card| (&card.name, Some(card.kind)));
            let position = *positions.entry((name, kind)).or_insert_with(|| {
                listing.push(Listed { count: 0, name, kind, card });
                listing.len() - 1
            });
            listing[position].count += entry.count;
        }
        listing.sort_by_key(|line| (line.kind.is_none(), line.kind));
        listing
    }

    /// The known cards with their copies, in order of first mention.
    pub(crate) fn counts(&self) -> Vec<(CardId, u32)> {
        let (mut counts, mut positions) = (Vec::new(), HashMap::default());
        for (id, entry) in self.known() {
            let position = *positions.entry(id).or_insert_with(|| {
                counts.push((id, 0));
                counts.len() - 1
            });
            counts[position].1 += entry.count;
        }
        counts
    }

    /// [`Deck::counts`] with the names looked up in `cards`. An unknown name is an error.
    pub(crate) fn counts_among(&self, cards: &CardSet) -> Result<Vec<(CardId, u32)>, Faults> {
        Ok(self.known_among(cards)?.counts())
    }

    /// An error for each name that is no card's.
    pub(crate) fn unknown(&self, cards: &CardSet) -> Faults {
        let fault = |(index, entry): (usize, &Entry)| {
            let fault = if index < SUGGESTED {
                unknown(&entry.name, cards)
            } else {
                Diagnostic::error(format!("there is no card named `{}`", entry.name))
            };
            fault.at(entry.place.clone())
        };
        self.unknown_entries().enumerate().map(fault).collect()
    }

    pub(super) fn known(&self) -> impl Iterator<Item = (CardId, &Entry)> {
        self.entries.iter().filter(|entry| entry.count > 0).filter_map(|entry| Some((entry.card?, entry)))
    }

    pub(super) fn unknown_entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.count > 0 && entry.card.is_none())
    }

    /// The faction that most copies are of, the first of them in a tie, or else the one declared.
    pub(super) fn faction<'a>(&'a self, cards: &'a CardSet) -> Option<&'a str> {
        let mut copies = HashMap::<_, u32>::default();
        for (id, entry) in self.known() {
            *copies.entry(key(&cards[id].faction)).or_default() += entry.count;
        }
        let factions = self.known().map(|(id, _)| &*cards[id].faction);
        factions.min_by_key(|faction| std::cmp::Reverse(copies[&key(faction)])).or(self.declared.as_deref())
    }

    /// Like [`Deck::among`], but an unknown name is an error.
    pub(super) fn known_among(&self, cards: &CardSet) -> Result<Cow<'_, Self>, Faults> {
        let deck = self.among(cards);
        deck.unknown(cards).or(deck)
    }

    /// This deck with its names looked up in `cards`, which need not be those that it was read with.
    pub(super) fn among(&self, cards: &CardSet) -> Cow<'_, Self> {
        let holds = |entry: &Entry| match entry.card {
            Some(id) => cards.cards().get(id.0 as usize).is_some_and(|card| card.name == entry.name),
            None => cards.id(&entry.name).is_none(),
        };
        if self.entries.iter().all(holds) {
            return Cow::Borrowed(self);
        }
        let mut deck = self.clone();
        for entry in &mut deck.entries {
            entry.card = cards.id(&entry.name);
            if let Some(id) = entry.card {
                entry.name.clone_from(&cards[id].name);
            }
        }
        Cow::Owned(deck)
    }
}

/// The fault of an unknown name, which may be a known one with a remark after it.
pub(super) fn unknown(typed: &str, cards: &CardSet) -> Diagnostic {
    let fault = cards.unknown(typed);
    match cards.names().longest(typed) {
        _ if !fault.hints().is_empty() => fault,
        Some((id, _)) => fault.suggesting([&cards[id].name]).hint("to keep a remark, put ` # ` before it"),
        None => fault.hint("`rout search` finds a card by any word of its name"),
    }
}

/// How many cards the deck of this kind must hold.
pub(super) fn required(kind: Kind, house: &House) -> u32 {
    match kind {
        Kind::Unit => house.unit_deck,
        Kind::Building => house.building_deck,
        Kind::Faction => house.faction_deck,
    }
}
