//! Changing cards in a CSV or TSV file, with its other rows, columns and cells kept.

use super::change::{Located, changed_extras, changed_fields};
use crate::card::file::field::CardField;
use crate::card::file::files::FileContents;
use crate::card::file::sheet::extra_heading;
use crate::card::file::survey::{SheetColumn, SheetTable};
use crate::card::file::values::cell;
use crate::card::{Card, Kind};
use crate::input::key;
use crate::input::sheet::Grid;

struct SheetEditor<'a> {
    grid: Grid,
    table: SheetTable,
    /// Each card that the file holds, with its row. One that was taken out is `None`.
    cards: Vec<(Option<&'a Card>, u32)>,
}

pub(super) fn edit(
    text: &str,
    table: &SheetTable,
    contents: &FileContents,
    changes: &[Located<'_>],
) -> String {
    let cards = contents.cards.iter().map(Some).zip(contents.lines.iter().copied()).collect();
    let grid = Grid::new(text, table.delimiter.unwrap_or(','));
    let mut editor = SheetEditor { grid, table: table.clone(), cards };
    for &(old, new) in changes {
        match (old, new) {
            (Some(at), Some(new)) => editor.replace(at, new),
            (Some(at), None) => editor.remove(at),
            (None, Some(new)) => editor.add(new),
            (None, None) => {}
        }
    }
    editor.grid.to_string()
}

fn is_read(column: &SheetColumn) -> bool {
    column.field.is_some() || column.extra.is_some()
}

impl<'a> SheetEditor<'a> {
    /// A new card goes under the last of its faction, and so above any row of totals.
    fn add(&mut self, new: &'a Card) {
        let last = self.cards.iter().filter(|(card, _)| card.is_some()).map(|&(_, row)| row).max();
        let row =
            self.insert_row_under(self.rows_of(&new.faction).max().or(last).unwrap_or(self.table.header));
        self.write(row, None, new);
        self.cards.push((Some(new), row));
    }

    fn replace(&mut self, at: usize, new: &'a Card) {
        let (old, row) = (self.cards[at].0.replace(new), self.cards[at].1);
        if let Some(old) = old.filter(|old| key(&old.faction) != key(&new.faction)) {
            self.hand_over_look(row, &old.faction);
        }
        self.write(row, old, new);
    }

    fn remove(&mut self, at: usize) {
        let (Some(old), row) = (self.cards[at].0.take(), self.cards[at].1) else { return };
        self.hand_over_look(row, &old.faction);
        let end = self.end_of_cards();
        // A table beside the cards keeps its row.
        if (end + 1..self.grid.width(row)).any(|column| self.grid.is_filled(row, column)) {
            return (0..end).for_each(|column| self.grid.set(row, column, ""));
        }
        self.grid.remove_row(row);
        self.cards.iter_mut().filter(|(_, own)| *own > row).for_each(|(_, own)| *own -= 1);
    }

    /// Moves a faction's colour and symbol out of a row that is no longer one of its cards.
    fn hand_over_look(&mut self, row: u32, faction: &str) {
        let mut look = [CardField::Color, CardField::Symbol].map(|field| self.columns_of(field)).concat();
        look.retain(|&column| self.grid.is_filled(row, column));
        if look.is_empty() {
            return;
        }
        let other = self.rows_of(faction).next();
        let heir = other.unwrap_or_else(|| {
            let heir = self.insert_row_under(row);
            self.columns_of(CardField::Faction)
                .into_iter()
                .for_each(|column| self.grid.set(heir, column, faction));
            heir
        });
        for column in look {
            self.grid.set_written(heir, column, self.grid.written(row, column).to_owned());
            self.grid.set(row, column, "");
        }
    }

    fn write(&mut self, row: u32, old: Option<&Card>, new: &Card) {
        let is_banner = new.kind == Kind::Faction;
        for field in changed_fields(old, new) {
            let text = match cell(field, new) {
                _ if field == CardField::Kind => new.kind.noun().into(),
                zero if is_banner && field.is_number() && zero == "0" => String::new(),
                text => text,
            };
            let mut columns = self.columns_of(field);
            if columns.is_empty() && !self.goes_without_saying(field, &text, is_banner) {
                let column = SheetColumn { field: Some(field.name()), ..SheetColumn::default() };
                columns.push(self.add_column(&field.name().replace('_', " "), column));
            }
            // Where several columns hold a field, each takes a line, and the last the rest.
            let mut lines = text.splitn(columns.len(), '\n');
            columns
                .into_iter()
                .for_each(|column| self.grid.set(row, column, lines.next().unwrap_or_default()));
        }
        for (name, text) in changed_extras(old, new) {
            let column =
                match self.table.columns.iter().position(|column| column.extra.as_deref() == Some(name)) {
                    Some(column) if self.table.columns[column].field.is_some() => continue,
                    Some(column) => column,
                    None if text.is_empty() => continue,
                    None => self.add_column(
                        &extra_heading(name),
                        SheetColumn { extra: Some(name.into()), ..SheetColumn::default() },
                    ),
                };
            self.grid.set(row, column, text);
        }
    }

    /// Whether a field that has no column is read as `text` anyway.
    fn goes_without_saying(&self, field: CardField, text: &str, is_banner: bool) -> bool {
        match self.table.supplied.iter().find(|(name, _)| name == field.name() && field.is_for(is_banner)) {
            Some((_, supplied)) => supplied == text,
            None => text.is_empty() || text == "0" && (field.is_number() || field == CardField::Tier),
        }
    }

    fn rows_of(&self, faction: &str) -> impl Iterator<Item = u32> {
        let faction = key(faction);
        let own =
            self.cards.iter().filter(move |(card, _)| card.is_some_and(|card| key(&card.faction) == faction));
        own.map(|&(_, row)| row)
    }

    fn columns_of(&self, field: CardField) -> Vec<usize> {
        (0..self.table.columns.len())
            .filter(|&at| self.table.columns[at].field == Some(field.name()))
            .collect()
    }

    /// The position after the cards' own columns, those that are left out included.
    fn end_of_cards(&self) -> usize {
        let after_read = self.table.columns.iter().rposition(is_read).map_or(0, |last| last + 1);
        (after_read..).find(|&column| !self.grid.is_filled(self.table.header, column)).unwrap_or(after_read)
    }

    fn add_column(&mut self, heading: &str, column: SheetColumn) -> usize {
        let at = self.end_of_cards();
        self.grid.insert_column(at);
        self.grid.set(self.table.header, at, heading);
        self.table.columns.insert(at.min(self.table.columns.len()), column);
        at
    }

    fn insert_row_under(&mut self, row: u32) -> u32 {
        self.grid.insert_row_under(row);
        self.cards.iter_mut().filter(|(_, own)| *own > row).for_each(|(_, own)| *own += 1);
        row + 1
    }
}
