//! Rows of cells among the lines of a list: CSV, a pasted spreadsheet or a Markdown table.

use super::item::{self, text_of, trim};
use crate::card::CardSet;
use crate::input::Source;

/// What may part cells, the least likely to be part of a name first.
pub(super) const DELIMITERS: [char; 4] = ['\t', '|', ';', ','];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Column {
    Name,
    Count,
    Kind,
    /// The deck's own name.
    Title,
    Pin,
}

impl Column {
    pub fn named(header: &str) -> Option<Self> {
        let letters = header.chars().filter(|&c| c.is_alphanumeric() || c == '#');
        Some(match &*letters.collect::<String>().to_lowercase() {
            "name" | "card" | "cardname" | "title" | "cardtitle" | "names" | "cards" | "item" => Self::Name,
            "count" | "qty" | "quantity" | "copies" | "amount" | "number" | "no" | "num" | "n" | "#"
            | "x" | "cardcount" | "numberofcopies" | "indeck" | "howmany" => Self::Count,
            "kind" | "type" | "cardtype" | "section" | "deck" | "board" => Self::Kind,
            "deckname" => Self::Title,
            "pin" => Self::Pin,
            _ => return None,
        })
    }
}

/// The columns that a header row names.
#[derive(Debug, Clone)]
pub(super) struct Table {
    pub delimiter: char,
    columns: Vec<Option<Column>>,
    /// Where each name is, and its count. There are several if decks stand side by side.
    pub pairs: Vec<(usize, Option<usize>)>,
    /// The columns of counts whose header, such as `#` or `No.`, could also head the rows' numbers.
    vague: Vec<usize>,
}

impl Table {
    pub fn headed(line: &str) -> Option<Self> {
        DELIMITERS.into_iter().filter(|&delimiter| line.contains(delimiter)).find_map(|delimiter| {
            let headers = cells(line, delimiter).0;
            let columns: Vec<_> = headers.iter().map(|header| Column::named(header)).collect();
            let all =
                |wanted| (0..columns.len()).filter(|&at| columns[at] == Some(wanted)).collect::<Vec<_>>();
            let (names, counts) = (all(Column::Name), all(Column::Count));
            // Beside `Qty`, a column called `#` or `No.` numbers the rows.
            let is_vague =
                |at: &usize| headers[*at].trim_matches('"').to_lowercase().starts_with(['#', 'n', 'x']);
            let count = counts.iter().copied().min_by_key(is_vague);
            let may_number = |at: &usize| is_vague(at) && !headers[*at].to_lowercase().contains("copies");
            let vague = counts.iter().copied().filter(may_number).collect();
            let pairs = match names[..] {
                [] => return None,
                [_, _, ..] if names.len() == counts.len() && headers[names[0]] == headers[names[1]] => {
                    names.into_iter().zip(counts.into_iter().map(Some)).collect()
                }
                [name, ..] => vec![(name, count)],
            };
            // `Ships, cards, and luck` and `Cards, 51` are not headers.
            let is_field =
                |header: &&str| ["cost", "faction", "tier", "text"].contains(&&*header.to_lowercase());
            let is_header = columns.iter().flatten().count() > 1
                || headers.iter().any(is_field)
                || headers.iter().filter(|header| !header.is_empty()).count() == 1;
            let has_figure = headers.iter().any(|header| item::value(header).is_some());
            (is_header && !has_figure).then_some(Self { delimiter, columns, pairs, vague })
        })
    }

    /// Stops taking counts from a column that numbers the rows, which are in `below`.
    pub fn pass_over_row_numbers(&mut self, below: &str) {
        let rows = below.lines().take_while(|line| !self.vague.is_empty() && Self::headed(line).is_none());
        let rows: Vec<_> = rows.map(|line| cells(line, self.delimiter).0).collect();
        let is_numbering = |&at: &usize| {
            let figures = rows.iter().filter(|row| row.len() > 1).filter_map(|row| row.get(at));
            is_numbering(&Vec::from_iter(
                figures.filter_map(|figure| item::value(figure.trim_end_matches('.'))),
            ))
        };
        let (numbering, counting): (Vec<_>, Vec<_>) = self.vague.iter().copied().partition(is_numbering);
        let other = counting.first().copied().filter(|_| self.pairs.len() == 1);
        for (_, count) in
            self.pairs.iter_mut().filter(|(_, count)| count.is_some_and(|at| numbering.contains(&at)))
        {
            *count = other;
        }
    }

    /// Joins the cells of a name whose comma was not put in quotes.
    pub fn join_split_name<'a>(&self, line: &'a str, row: &mut Vec<&'a str>, cards: &CardSet) {
        let (&[(name, _)], extra @ 1..) = (&self.pairs[..], row.len().saturating_sub(self.columns.len()))
        else {
            return;
        };
        let joined = line.get(item::span(line, row[name]).start..item::span(line, row[name + extra]).end);
        if let Some(joined) = joined.filter(|joined| cards.id(joined).is_some()) {
            row.splice(name..=name + extra, [joined]);
        }
    }

    pub fn cell<'a>(&self, row: &[&'a str], column: Column) -> Option<&'a str> {
        let at = self.columns.iter().position(|&other| other == Some(column))?;
        row.get(at).copied().filter(|cell| !cell.is_empty())
    }
}

/// Whether figures rise as numbers of rows or of cards do, and as counts hardly ever would.
pub(super) fn is_numbering(figures: &[u32]) -> bool {
    let runs: Vec<_> = figures.chunk_by(|one, next| one.checked_add(1) == Some(*next)).collect();
    match runs[..] {
        [] => false,
        [[first, _, rest @ ..]] => *first == 1 || !rest.is_empty(),
        // The numbers may have gaps, or start again under each heading.
        _ => {
            figures.len() >= 5 && figures.is_sorted_by(|one, next| one < next)
                || runs.iter().all(|run| run[0] == 1 && run.len() >= 3)
        }
    }
}

/// The cells of the row that `text` starts with, and its length, which a quoted line break adds to.
///
/// Cells are parts of `text`, so that they have a place: see [`text_of`] for what they say.
pub(super) fn cells(text: &str, delimiter: char) -> (Vec<&str>, usize) {
    let (mut cells, mut rest) = (Vec::new(), text);
    let is_end = |rest: &str| rest.is_empty() || rest.starts_with([delimiter, '\n']);
    loop {
        let quoted = rest.trim_start_matches(' ').strip_prefix('"').and_then(|inside| {
            let mut marks = inside.match_indices('"').map(|(at, _)| at);
            while let Some(at) = marks.next() {
                let after = &inside[at + 1..];
                if !after.starts_with('"') {
                    let after = after.trim_start_matches(' ');
                    return is_end(after).then_some((&inside[..at], after));
                }
                marks.next();
            }
            None
        });
        let (cell, after) =
            quoted.unwrap_or_else(|| rest.split_at(rest.find([delimiter, '\n']).unwrap_or(rest.len())));
        cells.push(trim(cell));
        match after.strip_prefix(delimiter) {
            Some(next) => rest = next,
            None => return (cells, text.len() - after.len()),
        }
    }
}

/// The first cell in a column of the first table.
pub(super) fn first_cell(source: &Source, column: Column) -> Option<String> {
    let mut lines = source.lines().take(20);
    let table = lines.find_map(|line| Table::headed(line.text))?;
    lines.find_map(|line| table.cell(&cells(line.text, table.delimiter).0, column).map(text_of))
}
