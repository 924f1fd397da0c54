//! Cards that a log names by a plural, or by a part of their name.

use std::cell::OnceCell;

use fixedbitset::FixedBitSet;

use super::words::{AFTER_CARD, KILLS, any_verb};
use crate::card::{CardId, CardSet, Fit, Kind};
use crate::game::{Rules, Seat};
use crate::house::House;
use crate::input::{Cursor, Names, number_word};

/// Each player's cards with their copies, if the log gives a deck list.
pub(in crate::judge) type DeckLists = Vec<Option<Vec<(CardId, u32)>>>;

/// More words that may follow a card in the players' own wording.
const AFTER_SHORT_NAME: &str =
    "from against towards for then pay pays paid drew drawing left right back again x";

/// Words of the notation that never begin a short name, though some card's name may hold them.
const NO_NAMES: &str = "the a an of card cards unit units building base border nothing none both all it";

/// Where a line looks for a card, which narrows what a short name can mean.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Sought {
    /// In play, so the log has named it before.
    InPlay,
    /// On deck, or in the building deck.
    ToBuy,
    Anywhere,
}

/// The cards of the deck lists and their tokens.
struct Listed {
    cards: Vec<CardId>,
    /// Whether every player has a list, so that no other card can turn up.
    is_complete: bool,
}

pub(super) struct ShortNames<'c> {
    cards: &'c CardSet,
    players: &'c Names<Seat>,
    /// Called at most once, and only for a log that has a short name.
    read_lists: &'c dyn Fn() -> DeckLists,
    listed: OnceCell<Listed>,
}

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').chain(AFTER_CARD).any(|known| known.eq_ignore_ascii_case(word))
}

/// Whether a name may end here. If not, the words so far are only the start of some other name.
pub(super) fn may_end_name(line: Cursor<'_>) -> bool {
    let next = line.peek();
    !next.starts_with(char::is_alphabetic)
        || is_among(next.trim_end_matches(|c: char| !c.is_alphabetic()), AFTER_SHORT_NAME)
        || any_verb(&mut { line }).is_some()
        || { line }.verb(&KILLS).is_some()
}

impl<'c> ShortNames<'c> {
    pub fn new(cards: &'c CardSet, players: &'c Names<Seat>, read_lists: &'c dyn Fn() -> DeckLists) -> Self {
        Self { cards, players, read_lists, listed: OnceCell::new() }
    }

    fn listed(&self) -> &Listed {
        self.listed.get_or_init(|| {
            let lists = (self.read_lists)();
            let rules =
                Rules::new(self.cards, House::default(), lists.iter().map(Option::as_deref).collect(), &[]);
            Listed { cards: rules.pool, is_complete: lists.iter().all(Option::is_some) }
        })
    }

    /// The cards that the next words could mean. `named` holds those that the log has named so far.
    pub fn meant(&self, line: Cursor<'_>, sought: Sought, named: &FixedBitSet) -> Vec<Fit> {
        let (text, first) = (line.rest(), line.peek());
        let is_count = first.starts_with(|c: char| c.is_ascii_digit()) || number_word(first).is_some();
        let may_be_short = !is_count && !is_among(first, NO_NAMES) && !is_among(first, AFTER_SHORT_NAME);
        let player = self.players.longest(text).map_or(0, |(_, length)| length + "’s".len());
        let mut fits = self.cards.fits(text);
        fits.retain(|fit| {
            let mut after = line;
            after.advance(fit.length);
            let is_player = fit.length <= player && !text[..fit.length].contains(' ');
            (fit.is_whole || may_be_short && !is_player) && may_end_name(after)
        });
        // The longest run of words wins, and a whole name wins over a part of another.
        let best = fits.iter().map(|fit| (fit.length, fit.is_whole)).max();
        fits.retain(|fit| Some((fit.length, fit.is_whole)) == best);
        fits.dedup_by_key(|fit| fit.card);
        if fits.iter().all(|fit| fit.is_whole) {
            return fits;
        }
        let listed = self.listed();
        let is_in_game = |fit: &Fit| {
            let may_be_new = match sought {
                Sought::InPlay => false,
                Sought::ToBuy => self.cards[fit.card].kind == Kind::Building,
                Sought::Anywhere => true,
            };
            named.contains(fit.card.0 as usize)
                || listed.cards.binary_search(&fit.card).is_ok()
                || may_be_new && !listed.is_complete
        };
        if listed.is_complete || fits.iter().any(is_in_game) {
            fits.retain(is_in_game);
        }
        fits
    }
}
