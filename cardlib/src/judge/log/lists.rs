//! Lists of cards: `2x Scout, Bo's Diver and Tank`.

use super::Mention;
use super::reader::{Read, Reader};
use super::short_names::Sought;
use super::words::AFTER_CARD;
use crate::card::CardId;
use crate::game::Cards;
use crate::input::limits::LOG_LIST_CARDS;
use crate::input::{Cursor, number_word};
use crate::report::Diagnostic;

impl Reader<'_> {
    /// CARDS, with `2x NAME` as two. `item` reads one.
    fn list<T: Copy, L: Default>(
        &mut self,
        line: &mut Cursor<'_>,
        sought: Sought,
        item: impl Fn(&mut Self, &mut Cursor<'_>) -> Option<T>,
        push: impl Fn(&mut L, T),
    ) -> Read<L> {
        let (mut list, mut length) = (L::default(), 0_usize);
        loop {
            let start = *line;
            let (copies, found) = match item(self, line) {
                Some(found) => (None, found),
                None => match multiplier(line) {
                    Some(_) if line.is_done() => return Err(start.expected("the name of a card")),
                    copies => (copies, item(self, line).ok_or_else(|| self.unknown(line, sought))?),
                },
            };
            let copies = match copies.or_else(|| self.is_loose.then(|| copies_after(line))?) {
                None if self.is_loose && self.was_plural => {
                    let typed = &line.line.text[line.since(start.position())];
                    let fault = Diagnostic::error(format!("`{typed}` does not say how many"));
                    return Err(fault
                        .at(line.place_since(start.position()))
                        .hint("put their number before it"));
                }
                copies => copies.unwrap_or(1),
            };
            length = length.saturating_add(copies);
            if copies == 0 || length > LOG_LIST_CARDS {
                let fault = Diagnostic::error(format!("a list holds from 1 to {LOG_LIST_CARDS} cards"));
                return Err(fault.at(line.place_since(start.position())));
            }
            self.listed_cards += copies;
            (0..copies).for_each(|_| push(&mut list, found));
            if !self.goes_on(line) {
                return Ok(list);
            }
        }
    }

    /// Takes what separates two items, unless another part of the line follows it.
    #[inline(always)]
    pub fn goes_on(&self, line: &mut Cursor<'_>) -> bool {
        let separated =
            line.mark(',') | line.keyword("and") || self.is_loose && (line.mark('+') || line.mark('&'));
        separated && (line.rest().as_bytes().first().is_some_and(u8::is_ascii_digit) || self.is_item(line))
    }

    fn is_item(&self, line: &Cursor<'_>) -> bool {
        let ends = || line.is_done() || AFTER_CARD.iter().any(|word| line.is_next(word));
        self.is_exact_name(*line) || !ends() || self.starts_card(*line)
    }

    pub fn mentions(&mut self, line: &mut Cursor<'_>) -> Read<Vec<Mention>> {
        self.list(line, Sought::InPlay, |reader, line| reader.try_mention(line, Sought::InPlay), Vec::push)
    }

    pub fn cards(&mut self, line: &mut Cursor<'_>) -> Read<Cards> {
        self.list(
            line,
            Sought::Anywhere,
            |reader, line| Some(reader.try_mention(line, Sought::Anywhere)?.card),
            Cards::push,
        )
    }

    /// Like [`Reader::cards`], but `?` is a card that nobody saw, and the list may be empty.
    pub fn hand(&mut self, line: &mut Cursor<'_>) -> Read<Vec<Option<CardId>>> {
        if self.says_nothing(line) {
            return Ok(Vec::new());
        }
        self.list(
            line,
            Sought::Anywhere,
            |reader, line| {
                reader.try_card(line, Sought::Anywhere).map(Some).or_else(|| line.mark('?').then_some(None))
            },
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
}

/// `2x`, `2 x`, `2×`, a bare `2`, `two` or `both`.
fn multiplier(line: &mut Cursor<'_>) -> Option<usize> {
    let word = line.peek();
    let digits = word.strip_suffix(['x', 'X', '×']).unwrap_or(word);
    let spelt = || number_word(word).or(word.eq_ignore_ascii_case("both").then_some(2));
    let copies = digits.parse().ok().or_else(|| Some(spelt()? as usize))?;
    line.advance(word.len());
    if digits == word {
        let _ = line.keyword("x") || line.mark('×');
    }
    Some(copies)
}

/// The `x2` of `Diver x2`.
fn copies_after(line: &mut Cursor<'_>) -> Option<usize> {
    let word = line.peek();
    let copies = word.strip_prefix(['x', 'X', '×'])?.parse().ok()?;
    line.advance(word.len());
    Some(copies)
}
