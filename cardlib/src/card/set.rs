//! A set of cards, where it came from, and how a file asks for one.

use std::fmt;
use std::ops::Index;
use std::sync::{LazyLock, OnceLock};

use super::file::Provenance;
use super::name_words::{Fit, NameWords};
use super::text::{Text, Vocabulary};
use super::tokens::Tokens;
use super::{Card, CardId, Faction, Keyword};
use crate::input::{Cursor, Names, key};
use crate::report::{Diagnostic, Faults};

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
    // These are worked out on first use: most commands touch a few cards of a large set.
    names: OnceLock<Names<CardId>>,
    name_words: OnceLock<NameWords>,
    texts: Vec<OnceLock<Box<Text>>>,
    vocabulary: OnceLock<Vocabulary>,
    tokens: OnceLock<Tokens>,
}

impl CardSet {
    /// The caller has checked that no name is used twice.
    pub(crate) fn new(cards: Vec<Card>, factions: Vec<Faction>, origin: Origin) -> Self {
        let texts = vec![OnceLock::new(); cards.len()];
        let (keywords, provenance, names, name_words, vocabulary, tokens) = Default::default();
        Self { cards, factions, keywords, origin, provenance, names, name_words, texts, vocabulary, tokens }
    }

    /// The caller has checked that no keyword is defined twice.
    pub(crate) fn with_keywords(self, keywords: Vec<Keyword>) -> Self {
        Self { keywords, ..self }
    }

    /// Gives each card the art of the card at its position in `cards`, and each faction its symbol.
    pub(crate) fn copy_pictures(&mut self, cards: &[Card], factions: &[Faction]) {
        self.cards.iter_mut().zip(cards).for_each(|(card, given)| card.art.clone_from(&given.art));
        for given in factions.iter().filter(|faction| faction.symbol.is_some()) {
            match self.factions.iter_mut().find(|faction| key(&faction.name) == key(&given.name)) {
                Some(faction) => faction.symbol.clone_from(&given.symbol),
                None => self.factions.push(Faction { color: None, ..given.clone() }),
            }
        }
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

    /// The card files that it was read from.
    pub fn files(&self) -> impl Iterator<Item = &std::path::Path> {
        self.provenance.files.iter().map(|file| file.path.as_ref())
    }

    /// The files of its art and symbols.
    pub fn picture_files(&self) -> impl Iterator<Item = &std::path::Path> {
        let symbols = self.factions.iter().filter_map(|faction| faction.symbol.as_ref());
        self.cards.iter().filter_map(|card| card.art.as_ref()).chain(symbols).filter_map(|asset| asset.path())
    }

    /// The revision in which a card last changed, if this set is a stored one.
    pub fn revision_of(&self, card: &Card) -> Option<u32> {
        let revisions = Some(&self.provenance.revisions).filter(|revisions| !revisions.is_empty())?;
        revisions.get(self.id(&card.name)?.0 as usize).copied()
    }

    /// These cards with `card` last, in the place of any that has its name or the name `replaced`.
    /// It is for trying a card out, so the card is not checked.
    #[must_use]
    pub fn with_card(&self, replaced: Option<&str>, card: Card) -> Self {
        let gone = [replaced, Some(&card.name)]
            .map(|name| self.id(name?).filter(|&id| Some(key(&self[id].name)) == name.map(key)));
        let others = self.ids().filter(|&id| !gone.contains(&Some(id))).map(|id| self[id].clone());
        Self::new(others.chain([card]).collect(), self.factions.clone(), self.origin.clone())
            .with_keywords(self.keywords.clone())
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

    /// The cards and tokens whose names hold the words that `text` starts with, perhaps in the plural.
    pub(crate) fn fits(&self, text: &str) -> Vec<Fit> {
        let all = || (0..).map(CardId).zip(self.cards.iter().chain(&self.tokens().cards));
        self.name_words.get_or_init(|| NameWords::of(all())).fits(text, |id| &self[id].name)
    }

    /// What the card's text means.
    pub(crate) fn text(&self, id: CardId) -> &Text {
        static BLANK: LazyLock<Text> = LazyLock::new(Text::default);
        match self.texts.get(id.0 as usize) {
            Some(text) => text.get_or_init(|| Box::new(Text::read(&self[id], self))),
            None => &BLANK,
        }
    }

    pub(crate) fn vocabulary(&self) -> &Vocabulary {
        self.vocabulary.get_or_init(|| Vocabulary::of(&self.keywords, &self.cards))
    }

    /// The places of the cards that its vocabulary comes from.
    pub(crate) fn vocabulary_sources(&self) -> Vec<usize> {
        Vocabulary::sources(&self.keywords, &self.cards)
    }

    /// The tokens that are no card of the set. Their ids follow those of the cards.
    pub(crate) fn tokens(&self) -> &Tokens {
        self.tokens.get_or_init(|| {
            let may_create = self.vocabulary().keywords.token_test();
            let makers = self.ids().filter(|&id| may_create(self[id].script()));
            let created =
                makers.flat_map(|id| self.text(id).tokens.iter().map(move |token| (&self[id], token)));
            Tokens::of(created.filter(|(_, token)| self.id(&token.name).is_none()), self.cards.len())
        })
    }

    /// The card that a token of this name is.
    pub(crate) fn token(&self, name: &str) -> Option<CardId> {
        self.id(name).or_else(|| self.tokens().names.find(name))
    }

    /// The card of this name, or else the first of this faction or with this trait.
    pub(crate) fn bearer(&self, name: &str) -> Option<CardId> {
        let bears = |card: &Card| card.traits.iter().chain([&card.faction]).any(|own| key(own) == key(name));
        self.id(name).or_else(|| self.ids().find(|&id| bears(&self[id])))
    }

    /// Whether it is only ever a token.
    pub(crate) fn is_token(&self, id: CardId) -> bool {
        id.0 as usize >= self.cards.len()
    }
}

impl Index<CardId> for CardSet {
    type Output = Card;

    fn index(&self, id: CardId) -> &Card {
        let at = id.0 as usize;
        self.cards.get(at).unwrap_or_else(|| &self.tokens().cards[at - self.cards.len()])
    }
}
