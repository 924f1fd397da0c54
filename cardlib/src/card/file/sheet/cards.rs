//! Reading the rows under a header as cards.

use std::borrow::Cow;
use std::sync::Arc;

use super::column::{Column, Reason};
use super::header::{Header, REQUIRED, cell_for, check_cell};
use super::keywords::KeywordColumns;
use super::row_kind::{RowKind, is_comment};
use super::rows::{cell_fault, fits_header, node};
use crate::card::file::builder::SetBuilder;
use crate::card::file::entry::{Entry, Node, Pair, Span, Value};
use crate::card::file::field::CardField;
use crate::card::file::options::{SheetOptions, Target};
use crate::card::file::pictures::Pictures;
use crate::card::file::value::{self, excerpt};
use crate::input::sheet::{CellFlags, Row};
use crate::report::Diagnostic;
use crate::report::findings::first_few;
use crate::report::words::count;

/// What people type for "the same as above".
const DITTO_MARKS: [&str; 11] =
    ["^", "^^", "^^^", "\"", "''", "”", "〃", "↑", "ditto", "as above", "same as above"];
/// The span of a value that is in no column.
const SUPPLIED: Span = usize::MAX..usize::MAX;

pub(super) struct CardRows<'a> {
    header: &'a Header<'a>,
    pictures: &'a Pictures<'a>,
    builder: &'a mut SetBuilder,
    /// The columns without a heading that have had their warning.
    warned: Vec<usize>,
    hidden: Vec<Row<'a>>,
    struck: Vec<Row<'a>>,
    /// For each of the header's supplied values, whether a card has taken it.
    taken: Vec<bool>,
}

impl<'a> CardRows<'a> {
    pub fn new(header: &'a Header<'a>, pictures: &'a Pictures<'a>, builder: &'a mut SetBuilder) -> Self {
        let (warned, hidden, struck) = Default::default();
        Self { header, pictures, builder, warned, hidden, struck, taken: vec![false; header.supplied.len()] }
    }

    /// Reads every row, and adds to `used` the options that had an effect.
    pub fn read(mut self, options: &SheetOptions, used: &mut SheetOptions) -> Result<(), Diagnostic> {
        let (header, first_card) = (self.header, self.builder.cards().len());
        self.builder.reserve(header.rows().count(), header.tab.whole())?;
        let (file, summary) = (header.tab.whole().file.unwrap_or_default(), header.summary_start());
        let (name, kind) =
            (header.column(CardField::Name).unwrap_or_default(), header.column(CardField::Kind));
        let mut keywords = KeywordColumns::among_cards(header.row, name, kind);
        for row in header.rows() {
            if self.builder.has_too_many_faults() {
                break;
            } else if Some(row.number) == summary {
                let warning = Diagnostic::warning("from here on, the rows under the cards are passed over");
                self.builder
                    .warn(warning.at(row.whole()).hint("none of them has a card's name, kind and faction"));
                break;
            }
            match header.kind_of_row(row) {
                RowKind::Blank => {}
                RowKind::Working(warning) => self.builder.warn(warning),
                RowKind::Entry if !fits_header(row, header.columns.len(), header.tab, self.builder) => {}
                RowKind::Entry if kind.is_some_and(|at| value::is_keyword_kind(row.cell(at))) => {
                    keywords.read_row(row, self.pictures, self.builder);
                }
                RowKind::Entry => {
                    self.read_row(row, &file);
                    self.builder.check_memory(|| row.whole())?;
                }
            }
        }
        self.note_rows();
        if let Some(finding) = header.empty_fields(&self.builder.cards()[first_card..]) {
            self.builder.warn(finding);
        }
        let mapped = header.columns.iter().filter_map(|column| match column.reason {
            Reason::Option(position) => options.columns.get(position),
            _ => None,
        });
        mapped.for_each(|(heading, field)| used.add_column(heading, field));
        let taken = header.supplied.iter().zip(self.taken).filter(|(_, is_taken)| *is_taken);
        let taken = taken.filter_map(|(supplied, _)| options.values.get(supplied.option?));
        taken.for_each(|(field, text)| used.add_value(field, text));
        Ok(())
    }

    fn read_row(&mut self, row: Row<'a>, file: &Arc<str>) {
        let header = self.header;
        let place = |at: &Span| {
            if *at == SUPPLIED { row.whole() } else { row.place(at.start, header.row.cell(at.start)) }
        };
        let mut entry =
            Entry { at: 0..0, fields: Vec::new(), extra: Vec::new(), place: &place, pictures: self.pictures };
        for at in 0..row.width.max(header.columns.len()) {
            match header.columns.get(at) {
                Some(column) if column.reason != Reason::NoHeading => {
                    self.add_cell(&mut entry, row, at, column)
                }
                _ if row.cell(at).is_empty() || self.warned.contains(&at) => {}
                _ => {
                    self.warned.push(at);
                    let warning = Diagnostic::warning("this column has no heading, and is passed over");
                    self.builder.warn(warning.at(row.place(at, "")).hint("give it a heading to keep it"));
                }
            }
        }
        let is_of_faction = |field: CardField| {
            matches!(field, CardField::Faction | CardField::Color | CardField::Symbol) || field.was_extra()
        };
        let is_faction = header.fields().all(|(_, field)| is_of_faction(field) || !entry.has(field))
            && (entry.has(CardField::Color) || entry.has(CardField::Symbol));
        self.add_supplied(&mut entry, row);
        if is_faction {
            self.builder.add_faction(&entry);
        } else {
            self.check_marks(row);
            self.builder.add_card(&entry, file, row.number);
        }
    }

    fn add_cell<'e>(&mut self, entry: &mut Entry<'e>, row: Row<'a>, at: usize, column: &'a Column)
    where
        'a: 'e,
    {
        let is_readable = cell_fault(row, at).is_none();
        if let Some(name) = column
            .extra
            .as_ref()
            .filter(|_| !row.cell(at).is_empty() && (is_readable || column.field.is_none()))
        {
            entry.extra.push(Pair { key: name.into(), key_at: at..at, node: node(row, at, row.cell(at)) });
        }
        let Some(field) = column.field else { return };
        if column.reason == Reason::Guess
            && is_readable
            && !REQUIRED.contains(&field)
            && let Err(cause) = check_cell(row, at, field, self.pictures)
        {
            let warning =
                Diagnostic::warning(format!("{}, so it is kept only as an extra field", cause.message()));
            return self.builder.warn(warning.at(row.place(at, self.header.row.cell(at))));
        }
        let new = node(row, at, cell_for(row, at, field));
        match (entry.fields.iter_mut().find(|(own, _)| *own == field), new) {
            (None, new) => entry.fields.push((field, new)),
            // Several columns may hold one field's lines.
            (Some((_, Node { value: Value::Text(text), .. })), Node { value: Value::Text(more), .. }) => {
                let lines = [&**text, &more].into_iter().filter(|line| !value::is_blank(line));
                *text = lines.collect::<Vec<_>>().join("\n").into();
            }
            (Some((_, earlier @ Node { value: Value::Text(_), .. })), fault) => *earlier = fault,
            (Some(_), _) => {}
        }
    }

    fn add_supplied<'e>(&mut self, entry: &mut Entry<'e>, row: Row<'a>)
    where
        'a: 'e,
    {
        let header = self.header;
        for (supplied, is_taken) in header.supplied.iter().zip(&mut self.taken) {
            let node = Node { at: SUPPLIED, value: Value::Text(Cow::from(&supplied.text)) };
            match &supplied.target {
                Target::Field(field) if !entry.has(*field) && field.is_for(header.is_banner(row)) => {
                    entry.fields.retain(|(own, _)| own != field);
                    entry.fields.push((*field, node));
                }
                Target::Extra(Some(name)) if entry.extra.iter().all(|pair| pair.key != *name) => {
                    entry.extra.push(Pair { key: name.into(), key_at: SUPPLIED, node });
                }
                _ => continue,
            }
            *is_taken = true;
        }
    }

    /// Looks for signs that the designer did not mean a card as it is read.
    fn check_marks(&mut self, row: Row<'a>) {
        let header = self.header;
        let name = header.column(CardField::Name).unwrap_or_default();
        let is_struck = row.flags(name).contains(CellFlags::STRUCK);
        self.hidden.extend(row.is_hidden().then_some(row));
        self.struck.extend(is_struck.then_some(row));
        let mut warn = |at: usize, message: String, hint: &str| {
            self.builder.warn(Diagnostic::warning(message).at(row.place(at, header.row.cell(at))).hint(hint));
        };
        if let Some(at) = row.filled().next().into_iter().chain([name]).find(|&at| is_comment(row.cell(at))) {
            let message =
                format!("`{}` looks commented out, but its row is read as a card", excerpt(row.cell(at)));
            warn(at, message, "to leave the card out, delete its row");
        }
        for (at, field) in header.fields() {
            let cell = row.cell(at);
            if DITTO_MARKS.iter().any(|mark| mark.eq_ignore_ascii_case(cell)) {
                let message = format!(
                    "{} is `{cell}`, which looks like a ditto mark, and is read as typed",
                    field.name()
                );
                warn(at, message, "repeat the value, or merge the cells");
            } else if !is_struck && row.flags(at).contains(CellFlags::STRUCK) {
                let message = format!("{} is struck out, wholly or in part, and is read whole", field.name());
                warn(at, message, "delete what no longer counts");
            }
        }
    }

    fn note_rows(&mut self) {
        let name = self.header.column(CardField::Name).unwrap_or_default();
        for (rows, what) in [(&self.hidden, "hidden row"), (&self.struck, "struck-out row")] {
            let Some(first) = rows.first() else { continue };
            let verb = if rows.len() == 1 { "is read as a card" } else { "are read as cards" };
            let names: Vec<_> =
                rows.iter().map(|row| format!("{} (row {})", excerpt(row.cell(name)), row.number)).collect();
            let note = Diagnostic::note(format!("{} {verb}: {}", count(rows.len(), what), first_few(&names)));
            self.builder.warn(
                note.at(first.whole()).hint("to leave a card out, delete its row or move it to a hidden tab"),
            );
        }
    }
}
