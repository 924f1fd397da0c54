//! Lines that hold several things: a table's rows, and cards with commas between them.

use super::Next;
use super::{MARKS_IN_NAME, Reader};
use crate::card::Kind;
use crate::deck::model::required;
use crate::deck::read::heading::{self, Label, Section};
use crate::deck::read::item::text_of;
use crate::deck::read::item::{self, Item, span, trim};
use crate::deck::read::table::{Column, DELIMITERS, Table, cells};
use crate::house::House;
use crate::input::Line;
use crate::report::Diagnostic;
use crate::report::words::count;

/// The most unknown names that one line of cards may hold.
const MOST_UNKNOWN: usize = 8;

impl<'a> Reader<'a> {
    /// Reads a header row.
    pub(super) fn header(&mut self, line: Line<'a>) -> bool {
        let Some(mut table) = Table::headed(line.text) else { return false };
        table.pass_over_row_numbers(&self.text[span(self.text, line.text).end..]);
        self.end_preamble(Next::Heading);
        if table.pairs.iter().any(|(_, count)| count.is_none()) {
            let note = Diagnostic::note("this header has no column of counts, so a row is one copy");
            self.list
                .deck
                .notes
                .push(note.at(line.whole()).hint("to give counts, call their column `count`"));
        }
        self.table = Some(table);
        self.list.has_table = true;
        true
    }

    /// Reads a header that heads no table: `Qty  Card`, or one that lacks a column of names.
    pub(super) fn stray_header(&mut self, line: Line<'a>, text: &str) -> bool {
        if text.split_whitespace().all(|word| Column::named(word).is_some()) {
            return true;
        }
        let lacks_names = DELIMITERS.into_iter().any(|delimiter| {
            let row = cells(text, delimiter).0;
            let is_word = |cell: &&str| item::value(cell).is_none();
            row.len() > 2
                && row.iter().all(is_word)
                && row.iter().any(|cell| Column::named(cell) == Some(Column::Count))
        });
        if lacks_names {
            let note =
                Diagnostic::note("this header has no column of names, so each row is searched for a card");
            self.list.deck.notes.push(note.at(line.whole()).hint("call the column of cards `name`"));
        }
        lacks_names
    }

    /// Reads a row under a header. One that is not laid out like it is left to be read as a line.
    pub(super) fn row(&mut self, line: Line<'a>) -> bool {
        let Some(table) = self.table.clone().filter(|table| line.text.contains(table.delimiter)) else {
            return false;
        };
        let rest = &self.text[span(self.text, line.text).start..];
        let (mut row, length) = cells(rest, table.delimiter);
        table.join_split_name(line.text, &mut row, self.cards);
        self.last_read = line.number + rest[..length].matches('\n').count() as u32;
        let deck = &mut self.list.deck;
        deck.name = deck.name.take().or(table.cell(&row, Column::Title).map(text_of));
        deck.pin =
            deck.pin.take().or(table.cell(&row, Column::Pin).and_then(|pin| heading::pin_in(&text_of(pin))));
        let (mut read, above) = (true, self.section);
        let own = table.cell(&row, Column::Kind).and_then(Section::read).filter(|_| table.pairs.len() == 1);
        for &(name, count) in &table.pairs {
            let cell = |at: usize| row.get(at).copied().filter(|cell| !cell.is_empty());
            let Some(name) = cell(name) else {
                // A row such as `Units,,` is a heading, and `51,,` a total.
                let mut filled = row.iter().filter(|cell| !cell.is_empty());
                read =
                    filled.next().and_then(|cell| Section::read(cell)).is_none() || filled.next().is_some();
                continue;
            };
            let figure = count.and_then(cell);
            let item = match figure {
                Some(figure) => Item::in_cell(name, figure, self.cards),
                None => Item::find(name, self.cards).unwrap_or(Item { figure: None, name, card: None }),
            };
            let is_total = figure.and_then(Section::read).is_some();
            match Section::read(name) {
                _ if item.card.is_some() => {}
                Some(section) => {
                    self.heading(line, name, section);
                    continue;
                }
                None if is_total || !name.contains(char::is_alphanumeric) => continue,
                None if figure.is_none() && count.is_some() => {
                    read = false;
                    continue;
                }
                None => {}
            }
            if count.is_some() && item.figure.is_none() {
                self.uncounted.push(self.list.deck.entries.len());
            }
            self.section = own.or(above);
            self.enter(line, item, None);
            self.section = above;
        }
        read
    }

    /// An empty count is 1 where people leave ones out, and 0 where they tick off a whole catalogue.
    pub(super) fn settle_empty_counts(&mut self) {
        let (deck, empty) = (&mut self.list.deck, &self.uncounted);
        let Some(first) = empty.first().and_then(|&at| deck.entries.get(at)).map(|entry| entry.place.clone())
        else {
            return;
        };
        let full: u32 = Kind::ALL.map(|kind| required(kind, &House::default())).iter().sum();
        let total: u32 = deck.entries.iter().map(|entry| entry.count).sum();
        let each = u32::from(total.abs_diff(full) <= total.saturating_sub(empty.len() as u32).abs_diff(full));
        for (_, entry) in
            deck.entries.iter_mut().enumerate().filter(|(at, _)| empty.binary_search(at).is_ok())
        {
            entry.count = each;
        }
        let note = format!("an empty count is read as {each}, in {}", count(empty.len(), "row"));
        deck.notes.push(Diagnostic::note(note).at(first).hint("write 0 or 1 to leave no doubt"));
    }

    /// Reads a row with no header above it, if one cell names a card and one beside it is a number.
    pub(super) fn bare_row(&mut self, line: Line<'a>, text: &'a str) -> bool {
        // A comma with a space after it may be part of a name.
        let parts_cells = |&delimiter: &char| delimiter != ',' || !text.contains(", ");
        let item = DELIMITERS.into_iter().filter(parts_cells).find_map(|delimiter| {
            let row = cells(text, delimiter).0;
            let mut named =
                row.iter().enumerate().filter_map(|(at, cell)| Some((at, Item::find(cell, self.cards)?)));
            let (at, item) = named.next().filter(|_| named.next().is_none())?;
            let number = |at: Option<usize>| row.get(at?).filter(|cell| item::value(cell).is_some());
            // A count comes first, so in `4, Scout, 2` the 2 is something else, such as the cost.
            let figure = number(at.checked_sub(1)).or(number(Some(at + 1)))?;
            item.figure.is_none().then_some(Item { figure: Some(figure), ..item })
        });
        let Some(item) = item else { return false };
        self.card(line, item, None);
        true
    }

    /// Reads `4 Scout, 2 Tank`, with or without a heading before it.
    pub(super) fn several(&mut self, line: Line<'a>, text: &'a str) -> bool {
        let headed = [":", " - ", " – ", " — ", " = "].into_iter().find_map(|mark| {
            let (head, rest) = text.split_once(mark)?;
            Some((head, Section::read(head)?, rest))
        });
        let mut rest = headed.map_or(text, |(.., rest)| rest);
        let mut items = Vec::new();
        while rest.contains(char::is_alphanumeric) {
            // With so many unknown names the line is prose, and not a row of cards with a typo or two.
            if items.iter().filter(|(item, _): &&(Item<'_>, _)| item.card.is_none()).count() > MOST_UNKNOWN {
                return false;
            }
            // A name may hold commas, so the longest part that names a card is taken.
            let ends = rest.match_indices([',', ';']).map(|(at, _)| at).chain([rest.len()]);
            let ends: Vec<_> = ends.take(MARKS_IN_NAME).collect();
            let find = |text| Item::find(text, self.cards).or_else(|| Item::find_plural(text, self.cards));
            let found = ends.iter().rev().find_map(|&end| Some((end, find(&rest[..end])?)));
            let (end, item) = found.unwrap_or_else(|| (ends[0], Item::guess(&rest[..ends[0]])));
            if rest[..end].contains(char::is_alphanumeric) {
                items.push((item, span(line.text, trim(&rest[..end]))));
            }
            rest = rest.get(end + 1..).unwrap_or_default();
        }
        let known = items.iter().filter(|(item, _)| item.card.is_some()).count();
        let is_label = Label::read(text).is_some_and(|(label, _)| label != Label::Faction);
        if is_label || known < if headed.is_some() { 1 } else { 2 } {
            return false;
        }
        if let Some((head, section, _)) = headed {
            self.heading(line, head, section);
        }
        for (item, part) in items {
            self.card(line, item, Some(part));
        }
        true
    }
}
