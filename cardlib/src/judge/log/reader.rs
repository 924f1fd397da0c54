//! Reading the name of a player or a card, and keeping the notes that this gives.

use fixedbitset::FixedBitSet;

use super::Mention;
use super::short_names::{DeckLists, ShortNames, Sought, may_end_name};
use super::words::AFTER_CARD;
use crate::card::{CardId, CardSet};
use crate::game::Seat;
use crate::input::limits::LOG_NOTES;
use crate::input::{Cursor, Names};
use crate::report::{Diagnostic, words};

pub(super) type Read<T> = Result<T, Diagnostic>;

/// Words that may stand before a card, and say nothing of it.
const ARTICLES: [(&str, ()); 4] = [("the", ()), ("a", ()), ("an", ()), ("another", ())];

pub(super) struct Reader<'c> {
    pub cards: &'c CardSet,
    pub players: &'c Names<Seat>,
    short_names: ShortNames<'c>,
    /// Whether a card may be named loosely: after an article, in the plural, or by a part of its name.
    pub is_loose: bool,
    /// Whether faults will be thrown away. They then get no suggestions, which cost a scan of every name.
    pub is_quiet: bool,
    pub notes: Vec<Diagnostic>,
    /// Every card that has been named, in order and as a set.
    pub named: Vec<CardId>,
    is_named: FixedBitSet,
    /// The cards in all lists and payments so far.
    pub listed_cards: usize,
    /// Whether the last card was named in the plural.
    pub was_plural: bool,
}

/// How much a [`Reader`] had gathered at some point.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint {
    notes: usize,
    named: usize,
    listed_cards: usize,
}

impl<'c> Reader<'c> {
    pub fn new(cards: &'c CardSet, players: &'c Names<Seat>, read_lists: &'c dyn Fn() -> DeckLists) -> Self {
        Self {
            cards,
            players,
            short_names: ShortNames::new(cards, players, read_lists),
            is_loose: false,
            is_quiet: false,
            notes: Vec::new(),
            named: Vec::new(),
            is_named: FixedBitSet::new(),
            listed_cards: 0,
            was_plural: false,
        }
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { notes: self.notes.len(), named: self.named.len(), listed_cards: self.listed_cards }
    }

    /// Forgets what a failed reading has gathered.
    pub fn roll_back(&mut self, to: Checkpoint) {
        self.notes.truncate(to.notes);
        for card in self.named.drain(to.named..) {
            self.is_named.remove(card.0 as usize);
        }
        self.listed_cards = to.listed_cards;
    }

    /// Adds a note, unless an earlier line has had the same.
    pub fn note(&mut self, note: Diagnostic) {
        let is_same = |earlier: &Diagnostic| earlier.message().eq_ignore_ascii_case(note.message());
        if self.notes.len() < LOG_NOTES && !self.notes.iter().any(is_same) {
            self.notes.push(note);
        }
    }

    /// Notes a comment that cuts a card's name short, as in `buy Tank #2` where there is a card `Tank #2`.
    #[inline]
    pub fn check_comment(&mut self, line: Cursor<'_>) {
        let (text, end) = (line.line.text, line.end());
        if end == text.len() {
            return;
        }
        // The name starts at one of the last few words.
        let starts = text[..end].rmatch_indices(' ').take(4).map(|(space, _)| space + 1);
        let mut names = starts.filter_map(|start| Some((start, self.cards.names().longest(&text[start..])?)));
        if let Some((start, (card, length))) = names.find(|(start, (_, length))| start + length > end) {
            let note = Diagnostic::note(format!(
                "the `#` begins a comment, so this is not {}",
                self.cards[card].name
            ));
            self.note(note.at(line.line.place(start..start + length)).hint("put that name in double quotes"));
        }
    }

    pub fn player(&self, line: &mut Cursor<'_>) -> Read<Seat> {
        line.name(self.players).ok_or_else(|| {
            let mut after = *line;
            let Some(name) = after.label() else { return line.expected("a player") };
            let fault = Diagnostic::error(format!("there is no player named `{name}`"))
                .at(after.place_since(line.position()));
            fault.suggesting(self.players.suggest(name))
        })
    }

    #[inline]
    fn try_player(&self, line: &mut Cursor<'_>) -> Option<Seat> {
        self.players.may_start(line.rest()).then(|| line.name(self.players))?
    }

    /// `PLAYER:`
    pub fn speaker(&self, line: &mut Cursor<'_>) -> Option<Seat> {
        let mut after = *line;
        let seat = self.try_player(&mut after)?;
        after.mark(':').then(|| *line = after).map(|()| seat)
    }

    pub fn is_player(&self, mut line: Cursor<'_>) -> bool {
        line.name(self.players).is_some()
    }

    #[inline(always)]
    pub fn try_card(&mut self, line: &mut Cursor<'_>, sought: Sought) -> Option<CardId> {
        let card = if self.is_loose { self.try_loose_name(line, sought) } else { self.try_name(line) }?;
        if !self.is_named.contains(card.0 as usize) {
            self.is_named.grow_and_insert(card.0 as usize);
            self.named.push(card);
        }
        Some(card)
    }

    #[inline(always)]
    fn try_name(&mut self, line: &mut Cursor<'_>) -> Option<CardId> {
        let (start, before) = (line.position(), *line);
        let card = line.name(self.cards.names());
        // A token's name may go on from a card's, as `Mite Egg` does from `Mite`.
        let is_whole =
            card.is_some() && line.rest().as_bytes().get(1).is_none_or(|next| !next.is_ascii_uppercase());
        let card = if is_whole { card } else { self.try_token(line, before).or(card) }?;
        if !self.cards[card].formerly.is_empty() {
            self.note_old_name(card, line, start);
        }
        Some(card)
    }

    /// A name as it is printed or else, with a note, a plural or a short name that fits just one card.
    #[inline(never)]
    fn try_loose_name(&mut self, line: &mut Cursor<'_>, sought: Sought) -> Option<CardId> {
        let mut exact = *line;
        let card = self.try_name(&mut exact);
        self.was_plural = false;
        let is_settled = card.is_some() && may_end_name(exact);
        let mut fits =
            if is_settled { Vec::new() } else { self.short_names.meant(*line, sought, &self.is_named) };
        fits.retain(|fit| card.is_none() || line.position() + fit.length > exact.position());
        match fits[..] {
            [] => card.inspect(|_| *line = exact),
            [fit] => {
                let (start, typed) = (line.position(), &line.rest()[..fit.length]);
                line.advance(fit.length);
                let note = Diagnostic::note(format!("`{typed}` is read as {}", self.cards[fit.card].name));
                self.note(note.at(line.place_since(start)));
                self.was_plural = fit.is_plural;
                Some(fit.card)
            }
            _ => None,
        }
    }

    #[cold]
    fn note_old_name(&mut self, card: CardId, line: &Cursor<'_>, start: usize) {
        let typed = line.line.text[line.since(start)].trim_matches(['"', '“', '”']);
        if let Some(note) = self.cards.renamed(typed, card) {
            self.note(note.at(line.place_since(start)));
        }
    }

    /// A token whose name, from `before`, goes further than the line has been read.
    #[cold]
    fn try_token<'l>(&self, line: &mut Cursor<'l>, mut before: Cursor<'l>) -> Option<CardId> {
        let is_name =
            before.rest().trim_start().starts_with(|c: char| c.is_alphabetic() || "\"“".contains(c));
        let names = is_name.then(|| &self.cards.tokens().names)?;
        let token = names.may_start(before.rest()).then(|| before.name(names))??;
        (before.position() > line.position()).then(|| *line = before).map(|()| token)
    }

    pub fn has_only_triggers(&self, card: CardId) -> bool {
        let text = self.cards.text(card);
        text.ability_count() == 0
            && text.unread.is_empty()
            && text.topics.contains(crate::card::text::footprint::Topics::TRIGGERS)
    }

    /// `Bo's`
    #[inline]
    pub fn try_owner(&self, line: &mut Cursor<'_>) -> Option<Seat> {
        let mut after = *line;
        let seat = self.try_player(&mut after)?;
        ['\'', '’', '‘', '`', '´'].into_iter().any(|apostrophe| after.mark(apostrophe)).then(|| {
            after.keyword("s");
            *line = after;
            seat
        })
    }

    /// On failure the line is left where the card's name should start.
    pub fn try_mention(&mut self, line: &mut Cursor<'_>, sought: Sought) -> Option<Mention> {
        if self.is_loose && !self.is_exact_name(*line) {
            line.one_of(&ARTICLES);
        }
        let may_be_owned = self.players.may_start(line.rest());
        let (card, owner) =
            if may_be_owned { self.try_owned(line, sought)? } else { (self.try_card(line, sought)?, None) };
        Some(Mention { card, owner, number: copy_number(line) })
    }

    /// `Widow's Anchor` is one name, unless more can be read with Widow as a player.
    #[inline(never)]
    fn try_owned(&mut self, line: &mut Cursor<'_>, sought: Sought) -> Option<(CardId, Option<Seat>)> {
        let mut owned = *line;
        let bare = self.try_card(line, sought).map(|card| (card, None));
        let Some(owner) = self.try_owner(&mut owned) else { return bare };
        let card = self.try_card(&mut owned, sought);
        if bare.is_some() && (card.is_none() || owned.position() <= line.position()) {
            return bare;
        }
        *line = owned;
        Some((card?, Some(owner)))
    }

    pub fn mention(&mut self, line: &mut Cursor<'_>) -> Read<Mention> {
        self.try_mention(line, Sought::InPlay).ok_or_else(|| self.unknown(line, Sought::InPlay))
    }

    pub fn unknown(&self, line: &Cursor<'_>, sought: Sought) -> Diagnostic {
        if self.is_quiet {
            return line.expected("a card");
        }
        if let fits @ [first, _, ..] = &self.short_names.meant(*line, sought, &self.is_named)[..] {
            let names = fits.iter().take(4).map(|fit| &*self.cards[fit.card].name);
            let names = words::list(names.chain((fits.len() > 4).then_some("another card")), "or");
            let fault = Diagnostic::error(format!("`{}` could be {names}", &line.rest()[..first.length]));
            let place = line.line.place(line.position()..line.position() + first.length);
            return fault.at(place).hint("write more of its name");
        }
        let fault = line.unknown("card", self.cards.names(), &AFTER_CARD);
        match line.peek().split_once(['\'', '’']) {
            _ if !fault.hints().is_empty() || line.is_done() => fault,
            Some((owner, _)) if !self.players.suggest(owner).is_empty() => {
                fault.suggesting(self.players.suggest(owner))
            }
            _ => fault.hint(format!("the cards in use are {}", self.cards.origin())),
        }
    }

    /// A card that is not in play. It may still be written with an owner or a number.
    pub fn card(&mut self, line: &mut Cursor<'_>, sought: Sought) -> Read<CardId> {
        Ok(self.try_mention(line, sought).ok_or_else(|| self.unknown(line, sought))?.card)
    }

    /// Whether a card's name is next, as it is printed.
    pub fn is_exact_name(&self, mut line: Cursor<'_>) -> bool {
        line.name(self.cards.names()).is_some()
    }

    pub fn starts_card(&self, line: Cursor<'_>) -> bool {
        self.is_exact_name(line)
            || self.is_loose && !self.short_names.meant(line, Sought::Anywhere, &self.is_named).is_empty()
    }
}

/// The `#2` of `Diver#2`.
#[inline]
fn copy_number(line: &mut Cursor<'_>) -> Option<u32> {
    if let [b'#', digit @ b'1'..=b'9'] | [b'#', digit @ b'1'..=b'9', b' ' | b',', ..] =
        *line.rest().as_bytes()
    {
        line.advance(2);
        return Some((digit - b'0').into());
    }
    let word = line.rest().starts_with('#').then(|| line.peek())?;
    let number = word[1..].parse().ok().filter(|&number| number > 0)?;
    line.advance(word.len());
    Some(number)
}
