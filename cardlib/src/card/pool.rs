//! One set that holds the cards of some decks, which may come from different sets or revisions.

use foldhash::HashMap;

use super::text::Text;
use super::{Card, CardId, CardSet, Keyword, Origin};
use crate::input::key;

/// The largest set that is kept whole for the sake of its unread text.
const WHOLE_SET: usize = 300;

/// Each card's `plays_as` is what was run, in the standard wording, so that a saved game stays legal when
/// more can be read.
#[derive(Debug, Default)]
pub(crate) struct Pool {
    cards: Vec<Card>,
    keywords: Vec<Keyword>,
    /// By card: its own name. In the pool, different cards of one name have been told apart.
    pub printed_names: Vec<String>,
    /// By card: the sentences that the judge cannot run.
    pub unread: Vec<Vec<String>>,
    by_name: HashMap<String, CardId>,
    keeps_unread: bool,
}

impl Pool {
    /// A pool for people, who can play unread text by hand. In any other, a card plays as what can be run.
    pub fn keeping_unread() -> Self {
        Self { keeps_unread: true, ..Self::default() }
    }

    /// Adds a deck's cards, and returns its list in an order of its own, so that the order of a file's lines
    /// changes no game.
    pub fn add_deck(&mut self, counts: &[(CardId, u32)], set: &CardSet) -> Vec<(CardId, u32)> {
        let mut counts = counts.to_vec();
        counts.sort_by_key(|&(card, _)| (set[card].kind, &set[card].name));
        let list = counts.iter().map(|&(card, count)| (self.add(card, set), count)).collect();
        self.add_cards(counts.iter().map(|&(card, _)| card), set);
        list
    }

    /// Adds cards, and those that their text names or creates a token of.
    pub fn add_cards(&mut self, cards: impl IntoIterator<Item = CardId>, set: &CardSet) {
        let (mut named, mut done) =
            (Vec::from_iter(cards.into_iter().filter(|&card| !set.is_token(card))), 0);
        while let Some(&card) = named.get(done) {
            self.add(card, set);
            for other in set.text(card).names().filter_map(|name| set.bearer(name)) {
                named.extend((!named.contains(&other)).then_some(other));
            }
            done += 1;
        }
        // Such a card is read again from its printed text, whose words the rest of its set may define.
        if self.keeps_unread && named.iter().any(|&card| !set.text(card).unread.is_empty()) {
            for card in set.ids().filter(|_| set.cards().len() <= WHOLE_SET) {
                self.add(card, set);
            }
            for keyword in set.keywords() {
                if !self.keywords.iter().any(|known| known.key() == keyword.key()) {
                    self.keywords.push(keyword.clone());
                }
            }
        }
    }

    /// Keeps only what bears on play. A second card of a name that plays differently becomes `NAME v2`.
    pub fn add(&mut self, id: CardId, set: &CardSet) -> CardId {
        let (printed, text) = (&set[id], set.text(id));
        let is_kept = self.keeps_unread && !text.unread.is_empty();
        let mut card = Card {
            plays_as: if is_kept { printed.plays_as.clone() } else { pinned(printed, text) },
            flavor: String::new(),
            art: None,
            formerly: if self.keeps_unread { printed.formerly.clone() } else { Vec::new() },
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
            card.formerly.clear();
            card.traits.extend((version == 2).then(|| printed.name.clone()));
        }
        let id = CardId(self.cards.len() as u32);
        self.by_name.insert(key(&card.name), id);
        self.cards.push(card);
        self.printed_names.push(printed.name.clone());
        self.unread.push(text.unread.iter().map(|unread| unread.written.clone()).collect());
        id
    }

    pub fn to_set(&self) -> CardSet {
        CardSet::new(self.cards.clone(), Vec::new(), Origin::Files(Vec::new()))
            .with_keywords(self.keywords.clone())
    }
}

fn pinned(card: &Card, text: &Text) -> String {
    match text.read_as().join("\n") {
        _ if card.script().is_empty() => String::new(),
        run if run.is_empty() => "nothing".into(),
        run => run,
    }
}
