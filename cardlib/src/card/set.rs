use std::fmt;
use std::ops::Index;
use std::sync::OnceLock;

use super::file::Provenance;
use super::text::Text;
use super::{Card, Faction, Keyword};
use crate::input::{Cursor, Names, key};
use crate::report::{Diagnostic, Faults};

/// A card's position in its [`CardSet`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct CardId(pub u32);

/// Where a set of cards came from. Every verdict and printed sheet says so.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// The built-in starter set.
    Starter,
    /// Card files, used as they are.
    Files(Vec<String>),
    /// The stored catalogue as it was after an import.
    Revision {
        /// The import's number on this machine.
        number: u32,
        /// A short hash of the cards, the same on every machine.
        hash: String,
    },
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Starter => f.write_str("the starter set"),
            Self::Files(names) => f.write_str(&names.join(", ")),
            Self::Revision { number, hash } => write!(f, "revision {number} {hash}"),
        }
    }
}

/// A log's or deck's own choice of cards.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pin {
    /// `cards PATH`, relative to the file that says so, or `cards starter`.
    Cards(String),
    /// `revision N [HASH]`.
    Revision {
        /// The import's number.
        number: u32,
        /// If given, this finds the cards, whatever their number here.
        hash: Option<String>,
    },
}

impl Pin {
    /// Reads what follows the word `revision`.
    pub(crate) fn read_revision(line: &mut Cursor<'_>) -> Result<Self, Diagnostic> {
        let number = line.number().ok_or_else(|| line.expected("a revision number"))?;
        let hash =
            Some(line.peek()).filter(|word| word.len() >= 4 && word.bytes().all(|b| b.is_ascii_hexdigit()));
        if let Some(hash) = hash {
            line.advance(hash.len());
        }
        line.finish()?;
        Ok(Self::Revision { number, hash: hash.map(str::to_lowercase) })
    }
}

/// The cards in use, found by name.
#[derive(Debug, Clone)]
pub struct CardSet {
    cards: Vec<Card>,
    factions: Vec<Faction>,
    keywords: Vec<Keyword>,
    origin: Origin,
    pub(crate) provenance: Provenance,
    // Both are worked out on first use: most commands touch a few cards of a large set.
    names: OnceLock<Names<CardId>>,
    texts: Vec<OnceLock<Box<Text>>>,
}

impl CardSet {
    /// The caller has checked that no name is used twice.
    pub(crate) fn new(cards: Vec<Card>, factions: Vec<Faction>, origin: Origin) -> Self {
        let texts = vec![OnceLock::new(); cards.len()];
        let (keywords, provenance, names) = Default::default();
        Self { cards, factions, keywords, origin, provenance, names, texts }
    }

    /// The caller has checked that no keyword is defined twice.
    pub(crate) fn with_keywords(self, keywords: Vec<Keyword>) -> Self {
        Self { keywords, ..self }
    }

    /// Every card, in the designer's order.
    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    /// The factions that are declared with a colour or symbol.
    pub fn factions(&self) -> &[Faction] {
        &self.factions
    }

    /// The keywords that the designer declares, in the designer's order.
    pub fn keywords(&self) -> &[Keyword] {
        &self.keywords
    }

    /// Where the cards came from.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// What was passed over, or looked like a slip, in the files that the cards were read from.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.provenance.warnings
    }

    /// The card with this name, or that once had it.
    ///
    /// # Errors
    /// If there is none. The fault suggests near misses.
    pub fn find(&self, name: &str) -> Result<&Card, Faults> {
        Ok(&self[self.id(name).ok_or_else(|| self.unknown(name))?])
    }

    pub(crate) fn id(&self, name: &str) -> Option<CardId> {
        self.names().find(name)
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = CardId> + use<> {
        (0..).take(self.cards.len()).map(CardId)
    }

    pub(crate) fn unknown(&self, name: &str) -> Diagnostic {
        Diagnostic::error(format!("there is no card named `{name}` in {}", self.origin))
            .suggesting(self.names().suggest(name))
    }

    /// A note for a card that was found under an old name.
    pub(crate) fn renamed(&self, typed: &str, id: CardId) -> Option<Diagnostic> {
        let card = &self[id];
        let loose = crate::input::loose_key;
        (!card.formerly.is_empty() && loose(typed) != loose(&card.name))
            .then(|| Diagnostic::note(format!("`{typed}` is now called {}", card.name)))
    }

    pub(crate) fn faction(&self, name: &str) -> Option<&Faction> {
        self.factions.iter().find(|faction| key(&faction.name) == key(name))
    }

    pub(crate) fn names(&self) -> &Names<CardId> {
        self.names.get_or_init(|| {
            let mut names = Names::default();
            // Present names go in first, so that they win over former ones.
            let present = self.ids().map(|id| (&self[id].name, id));
            let former = self.ids().flat_map(|id| self[id].formerly.iter().map(move |name| (name, id)));
            for (name, id) in present.chain(former) {
                names.insert(name, id);
            }
            names
        })
    }

    /// What the card's text means.
    pub(crate) fn text(&self, id: CardId) -> &Text {
        self.texts[id.0 as usize].get_or_init(|| Box::new(Text::parse(&self[id].text)))
    }
}

impl Index<CardId> for CardSet {
    type Output = Card;

    fn index(&self, id: CardId) -> &Card {
        &self.cards[id.0 as usize]
    }
}
