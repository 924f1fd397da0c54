//! The decks that take part, and one set that holds their cards and no others.

use foldhash::HashMap;

use super::Bot;
use super::bot::{Merits, best_start};
use crate::card::text::Text;
use crate::card::{Card, CardId, CardSet, Origin};
use crate::deck::Deck;
use crate::game::Rules;
use crate::house::House;
use crate::input::key;
use crate::report::{Diagnostic, Faults};

/// A deck to be played, with its own cards: two entrants may come from different sets or revisions.
#[derive(Debug, Clone, Copy)]
pub struct Entrant<'a> {
    name: &'a str,
    deck: &'a Deck,
    cards: &'a CardSet,
    bot: Bot,
}

impl<'a> Entrant<'a> {
    /// A deck that the report will call `name`, played by the heuristic bot.
    pub fn new(name: &'a str, deck: &'a Deck, cards: &'a CardSet) -> Self {
        Self { name, deck, cards, bot: Bot::default() }
    }

    /// The same, played by another bot.
    #[must_use]
    pub fn played_by(self, bot: Bot) -> Self {
        Self { bot, ..self }
    }
}

#[derive(Debug, Clone)]
pub(super) struct Side {
    pub name: String,
    pub bot: Bot,
    /// Where its cards came from.
    pub origin: String,
    /// In an order of its own, so that the order of a file's lines changes no game.
    pub list: Vec<(CardId, u32)>,
    pub start: CardId,
}

#[derive(Debug, Clone)]
pub(super) struct Lineup {
    pub cards: CardSet,
    /// By card: its own name. In `cards`, different cards of one name have been told apart.
    pub printed_names: Vec<String>,
    /// By card: the sentences that the judge cannot run. In `cards`, each plays as what it can run.
    pub unread: Vec<Vec<String>>,
    pub merits: Merits,
    pub house: House,
    pub sides: Vec<Side>,
}

impl Lineup {
    /// The faults are the violations of every illegal deck.
    pub fn new(entrants: &[Entrant<'_>], house: &House) -> Result<Self, Faults> {
        let violations =
            entrants.iter().flat_map(|entrant| entrant.deck.check(entrant.cards, house).violations);
        violations.collect::<Faults>().or(())?;
        let mut pool = Pool::default();
        let lists: Vec<_> = entrants.iter().map(|entrant| pool.add_deck(entrant)).collect();
        let cards = CardSet::new(pool.cards, Vec::new(), Origin::Files(Vec::new()));
        let rules = Rules::new(&cards, *house, Vec::new(), &[]);
        let mut sides = Vec::new();
        for (entrant, list) in entrants.iter().zip(lists) {
            let (name, origin) = (entrant.name.to_owned(), entrant.cards.origin().to_string());
            let start = best_start(&rules, &list)
                .ok_or_else(|| Diagnostic::error(format!("{name} has no starting building")))?;
            sides.push(Side { name, bot: entrant.bot, origin, list, start });
        }
        let merits = Merits::new(
            &cards,
            *house,
            &sides.iter().map(|side| (&side.list[..], side.start)).collect::<Vec<_>>(),
        );
        Ok(Self {
            cards,
            printed_names: pool.printed_names,
            unread: pool.unread,
            merits,
            house: *house,
            sides,
        })
    }

    /// The rules of a game between these sides, in seat order.
    pub fn rules(&self, seating: &[usize]) -> Rules<'_> {
        let lists = seating.iter().map(|&side| Some(&self.sides[side].list[..])).collect();
        Rules::new(&self.cards, self.house, lists, &[])
    }
}

/// What was run, in the standard wording, so that a saved game stays legal when more can be read.
fn pinned(card: &Card, text: &Text) -> String {
    match text.read_as().join("\n") {
        _ if card.script().is_empty() => String::new(),
        run if run.is_empty() => "nothing".into(),
        run => run,
    }
}

#[derive(Default)]
struct Pool {
    cards: Vec<Card>,
    printed_names: Vec<String>,
    unread: Vec<Vec<String>>,
    by_name: HashMap<String, CardId>,
}

impl Pool {
    fn add_deck(&mut self, entrant: &Entrant<'_>) -> Vec<(CardId, u32)> {
        let listing = entrant.deck.listing(entrant.cards).into_iter();
        let mut listed: Vec<_> = listing.filter_map(|line| Some((line.card?, line.count))).collect();
        listed.sort_by_key(|&(card, _)| (card.kind, &card.name));
        let set = entrant.cards;
        let list = listed.iter().map(|&(card, count)| (self.add(card, set), count)).collect();
        // Text may name a card that is in no deck, or create a token of it.
        let mut named: Vec<_> = listed.iter().filter_map(|(card, _)| set.id(&card.name)).collect();
        let mut done = 0;
        while let Some(&card) = named.get(done) {
            for other in set.text(card).names().filter_map(|name| set.bearer(name)) {
                if !named.contains(&other) {
                    named.push(other);
                    self.add(&set[other], set);
                }
            }
            done += 1;
        }
        list
    }

    /// Keeps only what bears on play. A second card of a name that plays differently becomes `NAME v2`.
    fn add(&mut self, printed: &Card, set: &CardSet) -> CardId {
        let text = set.id(&printed.name).map(|id| set.text(id)).cloned().unwrap_or_default();
        let mut card = Card {
            plays_as: pinned(printed, &text),
            flavor: String::new(),
            art: None,
            formerly: Vec::new(),
            rulings: Vec::new(),
            extra: Default::default(),
            ..printed.clone()
        };
        let mut version = 1;
        while let Some(&id) = self.by_name.get(&key(&card.name)) {
            if self.cards[id.0 as usize] == card {
                return id;
            }
            version += 1;
            card.name = format!("{} v{version}", printed.name);
            card.traits.extend((version == 2).then(|| printed.name.clone()));
        }
        let id = CardId(self.cards.len() as u32);
        self.by_name.insert(key(&card.name), id);
        self.cards.push(card);
        self.printed_names.push(printed.name.clone());
        self.unread.push(text.unread.into_iter().map(|unread| unread.written).collect());
        id
    }
}
