//! The parts that lines are made of: players, cards, lists, places, payments and facts.

use std::str::FromStr;

use super::{Fact, Mention, Shares, Spot};
use crate::card::{CardId, CardSet};
use crate::game::{Cards, Seat, Side};
use crate::input::limits::LOG_LIST_CARDS;
use crate::input::{Cursor, Names};
use crate::report::Diagnostic;

pub(super) type Read<T> = Result<T, Diagnostic>;

const SIDES: [(&str, Side); 2] = [("left", Side::Left), ("right", Side::Right)];

/// Words that may follow a card, and so end a name that is not known.
const AFTER_CARD: [&str; 23] = [
    "at",
    "on",
    "to",
    "in",
    "with",
    "draw",
    "draws",
    "paying",
    "gaining",
    "energy",
    "resources",
    "damage",
    "speed",
    "counters",
    "token",
    "gone",
    "banner",
    "deck",
    "start",
    "first",
    "second",
    "third",
    "and",
];

pub(super) struct Reader<'c> {
    cards: &'c CardSet,
    players: &'c Names<Seat>,
    pub notes: Vec<Diagnostic>,
    /// Every card that has been named.
    pub named: foldhash::HashSet<CardId>,
    renamed: Vec<CardId>,
}

#[inline(always)]
pub(super) fn require(line: &mut Cursor<'_>, word: &str) -> Read<()> {
    if line.keyword(word) { Ok(()) } else { Err(missing(line, word)) }
}

#[cold]
fn missing(line: &Cursor<'_>, word: &str) -> Diagnostic {
    line.expected_among(&format!("`{word}`"), &[(word, ())])
}

pub(super) fn side(line: &mut Cursor<'_>) -> Read<Side> {
    let side = line.one_of(&SIDES).ok_or_else(|| line.expected_among("`left` or `right`", &SIDES))?;
    line.keyword("border");
    Ok(side)
}

#[inline(always)]
pub(super) fn figure<T: FromStr + From<u8>>(line: &mut Cursor<'_>) -> Read<T> {
    line.number().map_or_else(|| odd_figure(line), Ok)
}

#[cold]
fn odd_figure<T: FromStr>(line: &mut Cursor<'_>) -> Read<T> {
    // A phone may write a minus sign or a dash.
    if line.mark('−') || line.mark('–') {
        return (format!("-{}", line.word().unwrap_or_default()).parse().ok())
            .ok_or_else(|| line.expected("a number"));
    }
    let is_digits = !line.peek().is_empty() && line.peek().bytes().all(|byte| byte.is_ascii_digit());
    Err(line.expected(if is_digits { "a smaller number" } else { "a whole number" }))
}

/// Reads the optional parts of a line, which may come in any order, but only once each.
pub(super) fn parts<'a, T: Copy + PartialEq>(
    line: &mut Cursor<'a>,
    words: &[(&str, T)],
    mut read: impl FnMut(&mut Cursor<'a>, T) -> Read<()>,
) -> Read<()> {
    let mut seen = smallvec::SmallVec::<[T; 4]>::new();
    while !line.is_done() {
        line.mark(',');
        let start = line.position();
        let Some(part) = line.verb(words) else {
            let near = crate::input::nearest(line.peek(), words.iter().map(|(word, _)| *word));
            return line.finish().map_err(|fault| fault.suggesting(near));
        };
        if seen.contains(&part) {
            return Err(Diagnostic::error("this part of the line is given twice").at(line.place_since(start)));
        }
        seen.push(part);
        read(line, part)?;
    }
    Ok(())
}

impl<'c> Reader<'c> {
    pub fn new(cards: &'c CardSet, players: &'c Names<Seat>) -> Self {
        Self { cards, players, notes: Vec::new(), named: foldhash::HashSet::default(), renamed: Vec::new() }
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
    fn try_card(&mut self, line: &mut Cursor<'_>) -> Option<CardId> {
        let (start, before) = (line.position(), *line);
        let card = line.name(self.cards.names());
        // A token's name may go on from a card's, as `Mite Egg` does from `Mite`.
        let is_whole =
            card.is_some() && line.rest().as_bytes().get(1).is_none_or(|next| !next.is_ascii_uppercase());
        let card = if is_whole { card } else { self.try_token(line, before).or(card) }?;
        self.named.insert(card);
        if !self.cards[card].formerly.is_empty() {
            self.note_old_name(card, line, start);
        }
        Some(card)
    }

    /// A token whose name, from `before`, goes further than the line has been read.
    #[cold]
    fn try_token<'l>(&self, line: &mut Cursor<'l>, mut before: Cursor<'l>) -> Option<CardId> {
        let is_name =
            before.rest().trim_start().starts_with(|c: char| c.is_alphabetic() || "\"“".contains(c));
        let token = is_name.then(|| before.name(&self.cards.tokens().names))??;
        (before.position() > line.position()).then(|| *line = before).map(|()| token)
    }

    pub fn has_only_triggers(&self, card: CardId) -> bool {
        let text = self.cards.text(card);
        text.ability_count() == 0
            && text.unread.is_empty()
            && text.topics.contains(crate::card::text::footprint::Topics::TRIGGERS)
    }

    #[cold]
    fn note_old_name(&mut self, card: CardId, line: &Cursor<'_>, start: usize) {
        let typed = line.line.text[line.since(start)].trim_matches(['"', '“', '”']);
        if !self.renamed.contains(&card)
            && let Some(note) = self.cards.renamed(typed, card)
        {
            self.renamed.push(card);
            self.notes.push(note.at(line.place_since(start)));
        }
    }

    /// `Bo's`
    #[inline]
    fn try_owner(&self, line: &mut Cursor<'_>) -> Option<Seat> {
        let mut after = *line;
        let seat = self.try_player(&mut after)?;
        ['\'', '’', '‘', '`', '´'].into_iter().any(|apostrophe| after.mark(apostrophe)).then(|| {
            after.keyword("s");
            *line = after;
            seat
        })
    }

    /// On failure the line is left where the card's name should start.
    fn try_mention(&mut self, line: &mut Cursor<'_>) -> Option<Mention> {
        let may_be_owned = self.players.may_start(line.rest());
        let (card, owner) = if may_be_owned { self.try_owned(line)? } else { (self.try_card(line)?, None) };
        Some(Mention { card, owner, number: copy_number(line) })
    }

    /// `Widow's Anchor` is one name, unless more can be read with Widow as a player.
    #[inline(never)]
    fn try_owned(&mut self, line: &mut Cursor<'_>) -> Option<(CardId, Option<Seat>)> {
        let mut owned = *line;
        let bare = self.try_card(line).map(|card| (card, None));
        let Some(owner) = self.try_owner(&mut owned) else { return bare };
        let card = self.try_card(&mut owned);
        if bare.is_some() && (card.is_none() || owned.position() <= line.position()) {
            return bare;
        }
        *line = owned;
        Some((card?, Some(owner)))
    }

    pub fn mention(&mut self, line: &mut Cursor<'_>) -> Read<Mention> {
        self.try_mention(line).ok_or_else(|| self.unknown(line))
    }

    fn unknown(&self, line: &Cursor<'_>) -> Diagnostic {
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
    pub fn card(&mut self, line: &mut Cursor<'_>) -> Read<CardId> {
        Ok(self.mention(line)?.card)
    }

    /// CARDS, with `2x NAME` as two. `item` reads one.
    fn list<T: Copy, L: Default>(
        &mut self,
        line: &mut Cursor<'_>,
        item: impl Fn(&mut Self, &mut Cursor<'_>) -> Option<T>,
        push: impl Fn(&mut L, T),
    ) -> Read<L> {
        let (mut list, mut length) = (L::default(), 0_usize);
        loop {
            let start = *line;
            let (copies, found) = match item(self, line) {
                Some(found) => (1, found),
                None => (multiplier(line).unwrap_or(1), item(self, line).ok_or_else(|| self.unknown(line))?),
            };
            length = length.saturating_add(copies);
            if copies == 0 || length > LOG_LIST_CARDS {
                let fault = Diagnostic::error(format!("a list holds from 1 to {LOG_LIST_CARDS} cards"));
                return Err(fault.at(line.place_since(start.position())));
            }
            (0..copies).for_each(|_| push(&mut list, found));
            if !self.goes_on(line) {
                return Ok(list);
            }
        }
    }

    /// Takes what separates two items, unless another part of the line follows it.
    #[inline(always)]
    fn goes_on(&self, line: &mut Cursor<'_>) -> bool {
        let separated = line.mark(',') | line.keyword("and");
        separated && (line.rest().as_bytes().first().is_some_and(u8::is_ascii_digit) || self.is_item(line))
    }

    fn is_item(&self, line: &Cursor<'_>) -> bool {
        let next = line.peek();
        let ends = line.is_done() || AFTER_CARD.iter().any(|word| word.eq_ignore_ascii_case(next));
        !ends || self.starts_card(*line)
    }

    pub fn mentions(&mut self, line: &mut Cursor<'_>) -> Read<Vec<Mention>> {
        self.list(line, Self::try_mention, Vec::push)
    }

    pub fn cards(&mut self, line: &mut Cursor<'_>) -> Read<Cards> {
        self.list(line, |reader, line| Some(reader.try_mention(line)?.card), Cards::push)
    }

    /// Like [`Reader::cards`], but `?` is a card that nobody saw, and the list may be empty.
    pub fn hand(&mut self, line: &mut Cursor<'_>) -> Read<Vec<Option<CardId>>> {
        if self.says_nothing(line) {
            return Ok(Vec::new());
        }
        self.list(
            line,
            |reader, line| reader.try_card(line).map(Some).or_else(|| line.mark('?').then_some(None)),
            Vec::push,
        )
    }

    /// Takes `nothing` or `none`, unless a card has that name, or finds the end of the line.
    pub fn says_nothing(&self, line: &mut Cursor<'_>) -> bool {
        let mut after = *line;
        let says = after.one_of(&[("nothing", ()), ("none", ())]).is_some() && { *line }
            .name(self.cards.names())
            .is_none();
        if says {
            *line = after;
        }
        says || line.is_done()
    }

    /// A number that is not the start of a name such as `88 Battery`, nor the count of one.
    pub fn bare_number(&self, line: &mut Cursor<'_>) -> Option<u32> {
        let (mut after, mut named) = (*line, *line);
        let number = after.number()?;
        let is_name = !after.is_done()
            && named.name(self.cards.names()).is_some()
            && named.position() > after.position();
        (!is_name).then(|| *line = after).map(|()| number)
    }

    pub fn starts_card(&self, mut line: Cursor<'_>) -> bool {
        line.name(self.cards.names()).is_some()
    }

    pub fn spot(&mut self, line: &mut Cursor<'_>) -> Read<Spot> {
        if let Some(number) = self.bare_number(line) {
            return Ok(Spot::Number(number));
        }
        let (mut after, mut named) = (*line, *line);
        let border = after.one_of(&SIDES);
        after.keyword("border");
        match (border, self.try_mention(&mut named)) {
            (_, Some(building)) if border.is_none() || named.position() > after.position() => {
                *line = named;
                Ok(Spot::Building(building))
            }
            (Some(side), _) => {
                *line = after;
                Ok(Spot::Border(side))
            }
            _ if line.is_done() || !crate::input::nearest(line.peek(), ["left", "right"]).is_empty() => {
                Err(line.expected_among("`left`, `right`, a space number or a building", &SIDES))
            }
            _ => Err(self.unknown(&named)),
        }
    }

    /// `2 from Iron Post, 1 from Barracks`, where `joiner` is `from`.
    #[inline(always)]
    pub fn shares(&mut self, line: &mut Cursor<'_>, joiner: &str) -> Read<Shares> {
        if line.keyword("nothing") {
            return Ok(Shares::new());
        }
        let mut shares = Shares::with_capacity(line.rest().len() / 16 + 1);
        loop {
            let amount = figure(line)?;
            if amount > 0 || line.is_next(joiner) {
                require(line, joiner)?;
                shares.push((self.mention(line)?, amount));
            }
            if !self.goes_on(line) {
                return Ok(shares);
            }
        }
    }

    pub fn fact(&mut self, line: &mut Cursor<'_>, may_be_total: bool) -> Read<Fact> {
        #[derive(Clone, Copy)]
        enum Of {
            Energy,
            Damage,
            Speed,
            Counters,
            Resources,
            At,
            Gone,
        }
        const WORDS: [(&str, Of); 9] = [
            ("energy", Of::Energy),
            ("damage", Of::Damage),
            ("speed", Of::Speed),
            ("counters", Of::Counters),
            ("counter", Of::Counters),
            ("resources", Of::Resources),
            ("resource", Of::Resources),
            ("at", Of::At),
            ("gone", Of::Gone),
        ];
        let mut total = *line;
        if total.keyword("resources") && !self.starts_card(*line) {
            if !may_be_total {
                return Err(line
                    .expected("a card")
                    .hint("`because` changes one building: write `CARD resources N`"));
            }
            *line = total;
            return Ok(Fact::Total(figure(line)?));
        }
        let card = self.mention(line)?;
        Ok(
            match line.one_of(&WORDS).ok_or_else(|| {
                line.expected_among(
                    "`energy`, `damage`, `speed`, `counters`, `resources`, `at` or `gone`",
                    &WORDS,
                )
            })? {
                Of::Energy => Fact::Energy(card, figure(line)?),
                Of::Damage => Fact::Damage(card, figure(line)?),
                Of::Speed => Fact::Speed(card, figure(line)?),
                Of::Counters => Fact::Counters(card, figure(line)?),
                Of::Resources => Fact::Resources(card, figure(line)?),
                Of::At => Fact::At(card, self.spot(line)?),
                Of::Gone => Fact::Gone(card),
            },
        )
    }
}

/// The `#2` of `Diver#2`.
#[inline]
fn copy_number(line: &mut Cursor<'_>) -> Option<u32> {
    let word = line.rest().starts_with('#').then(|| line.peek())?;
    let number = word[1..].parse().ok().filter(|&number| number > 0)?;
    line.advance(word.len());
    Some(number)
}

/// `2x`, `2 x`, `2×` or a bare `2`.
fn multiplier(line: &mut Cursor<'_>) -> Option<usize> {
    let word = line.peek();
    let digits = word.strip_suffix(['x', 'X', '×']).unwrap_or(word);
    let copies = digits.parse().ok()?;
    line.advance(word.len());
    if digits == word {
        let _ = line.keyword("x") || line.mark('×');
    }
    Some(copies)
}
