//! Telling a title from a card.

use super::Next;
use super::Reader;
use crate::card::Kind;
use crate::deck::model::{Entry, required};
use crate::deck::read::item::{self, Item, span, trim};
use crate::house::House;
use crate::input::Source;
use crate::report::{Diagnostic, Place};

fn read_as_title(place: Place) -> Diagnostic {
    Diagnostic::note("this line is read as a title, and not as a card").at(place)
}

impl Reader<'_> {
    /// Settles which of the lines on top are titles, and which are misspelt cards.
    pub(super) fn end_preamble(&mut self, next: Next) {
        for (line, text) in std::mem::take(&mut self.preamble) {
            let item = Item::guess_among(text, self.cards);
            let allowed = item.name.len().div_ceil(5).min(3);
            let is_slip =
                self.cards.cards().iter().any(|card| item::edit_distance(item.name, &card.name) <= allowed);
            // A date holds no count, and the last word of `Rush 2` is none.
            let is_year = |word: &str| item::value(word).is_some_and(|year| (1900..2200).contains(&year));
            let is_dated = text.split(|c: char| !c.is_ascii_digit()).any(is_year);
            let figure = item
                .figure
                .filter(|figure| item::value(figure).is_some_and(|count| count < 100 && !is_dated));
            let has_count = figure.is_some_and(|figure| {
                let before = &text[..span(text, figure).start];
                before.is_empty() || before.ends_with(" x") || before.ends_with('\t')
            });
            let like_next = next == Next::Card { line: line.number + 1, counted: figure.is_some() };
            let is_card =
                if next == Next::Heading { is_slip && has_count } else { is_slip || has_count || like_next };
            if is_card {
                self.enter(line, item, None);
                continue;
            }
            let deck = &mut self.list.deck;
            if has_count || deck.name.is_some() {
                deck.notes.push(read_as_title(line.whole()));
            }
            deck.name.get_or_insert_with(|| trim(text.trim_matches(['=', '*', '_', '-', ':'])).into());
        }
    }

    /// Finds a title in Markdown, or one that looks like a card and stands above a full deck.
    pub(super) fn find_title(&mut self, source: &Source) {
        let deck = &mut self.list.deck;
        let Some(top) = source.lines().find(|line| !trim(line.text).is_empty()) else { return };
        if deck.name.is_some() {
            return;
        }
        if let Some(title) = trim(top.text).strip_prefix("# ")
            && source.lines().any(|line| line.text.starts_with("## "))
        {
            return deck.name = Some(item::unescape(trim(title)));
        }
        let [first, rest @ ..] = &deck.entries[..] else { return };
        let is_apart = rest.first().is_some_and(|next| next.place.line > Some(top.number + 1));
        let is_listed = |entry: &Entry| entry.under.is_some() || entry.figure.is_some();
        let may_be_title = match first.card {
            Some(_) => first.figure.is_none() && is_apart && rest.iter().all(is_listed),
            None => first.figure.is_none() || is_apart,
        };
        let is_full = |kind| {
            let of_kind =
                rest.iter().filter(|entry| entry.card.is_some_and(|id| self.cards[id].kind == kind));
            of_kind.map(|entry| entry.count).sum::<u32>() == required(kind, &House::default())
        };
        let is_top = first.place.line == Some(top.number) && first.under.is_none();
        if is_top && may_be_title && Kind::ALL.into_iter().all(is_full) {
            deck.notes.push(read_as_title(top.whole()));
            deck.name = Some(trim(top.text).into());
            deck.entries.remove(0);
        }
    }
}
