//! Telling the rows of cards from the designer's notes, totals and other working rows.

use foldhash::HashSet;

use super::column::Reason;
use super::header::{Header, REQUIRED};
use super::rows::{is_total_label, starts_with_total_label};
use crate::card::Kind;
use crate::card::file::field::CardField;
use crate::card::file::value::{self, excerpt};
use crate::input::sheet::{CellFlags, Row};
use crate::input::{key, nearest};
use crate::report::Diagnostic;

const KIND_WORDS: [&str; 5] = ["unit", "building", "faction", "banner", "keyword"];

pub(super) enum RowKind {
    /// A card, a faction or a keyword.
    Entry,
    /// A row that is passed over with this warning.
    Working(Diagnostic),
    /// The header again, or a row that only a side table uses.
    Blank,
}

/// Whether a cell starts as a line does that is commented out. `#1 Fan` is a name.
pub(super) fn is_comment(cell: &str) -> bool {
    let after_hash = cell.strip_prefix('#').filter(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()));
    cell.starts_with("//") || after_hash.is_some_and(|rest| !rest.is_empty() && value::color(cell).is_err())
}

fn is_kind(cell: &str) -> bool {
    value::kind(cell).is_ok() || value::is_keyword_kind(cell)
}

/// Whether a cell is a number, or a formula that may stand for one.
fn is_figure(row: Row<'_>, at: usize) -> bool {
    row.flags(at).intersects(CellFlags::ERROR | CellFlags::UNCALCULATED)
        || value::is_spreadsheet_error(row.cell(at))
        || row.value(at).trim_end_matches('%').replace(',', ".").parse::<f64>().is_ok()
}

impl Header<'_> {
    fn cell<'r>(&self, row: Row<'r>, field: CardField) -> &'r str {
        self.column(field).map_or("", |at| row.cell(at))
    }

    /// The columns in which a row has something of its own, and which are not left out.
    fn own_cells(&self, row: Row<'_>) -> impl Iterator<Item = usize> + Clone {
        let is_left_out = |at: usize| {
            self.columns.get(at).is_some_and(|column| {
                column.field.is_none() && column.extra.is_none() && column.reason != Reason::NoHeading
            })
        };
        row.filled().filter(move |&at| !is_left_out(at) && !row.flags(at).contains(CellFlags::MERGED))
    }

    pub fn kind_of_row(&self, row: Row<'_>) -> RowKind {
        let working =
            |message: String, at: usize| Diagnostic::warning(message).at(row.place(at, self.row.cell(at)));
        let mut own = self.own_cells(row);
        let Some(first) = own.next() else { return RowKind::Blank };
        if self.fields().all(|(at, _)| row.cell(at).eq_ignore_ascii_case(self.row.cell(at))) {
            RowKind::Blank
        } else if own.next().is_none() && !self.is_card_by_name_alone(row, first) {
            let message = format!("this row holds only `{}`, and is passed over", excerpt(row.cell(first)));
            RowKind::Working(working(message, first).hint("a card has a name, a kind and a faction"))
        } else if is_kind(self.cell(row, CardField::Kind)) && !self.cell(row, CardField::Name).is_empty() {
            RowKind::Entry
        } else if self.is_total(row) {
            RowKind::Working(Diagnostic::warning("this row of totals is passed over").at(row.place(0, "")))
        } else if is_comment(row.cell(first))
            && !is_figure(row, first)
            && self.column(CardField::Kind).is_some()
        {
            RowKind::Working(working("this row is a comment, and is passed over".into(), first))
        } else if self.own_cells(row).all(|at| self.is_outside_cards(row, at)) {
            let warning = working("this row holds no card, and is passed over".into(), first);
            RowKind::Working(warning.hint("a card has a name, a kind and a faction"))
        } else {
            RowKind::Entry
        }
    }

    /// Whether a cell would not make its row a card: it fills no field, or is a number under one.
    fn is_outside_cards(&self, row: Row<'_>, at: usize) -> bool {
        let field = self.columns.get(at).and_then(|column| column.field);
        field.is_none_or(|field| field.is_number() && is_figure(row, at))
    }

    /// A row with only a name is a subtitle, unless merged cells fill in the rest or nothing more is needed.
    fn is_card_by_name_alone(&self, row: Row<'_>, at: usize) -> bool {
        let has = |field| self.supplied(field).is_some() || !self.cell(row, field).is_empty();
        self.column(CardField::Name) == Some(at)
            && REQUIRED.into_iter().all(has)
            && (is_kind(self.cell(row, CardField::Kind)) || self.field_count() == 1 || self.is_banner(row))
    }

    /// Whether a row's kind, or else the supplied one, is that of a banner.
    pub fn is_banner(&self, row: Row<'_>) -> bool {
        let own = Some(self.cell(row, CardField::Kind)).filter(|kind| !kind.is_empty());
        own.or(self.supplied(CardField::Kind)).is_some_and(|kind| value::kind(kind) == Ok(Kind::Faction))
    }

    fn is_total(&self, row: Row<'_>) -> bool {
        if is_kind(self.cell(row, CardField::Kind)) {
            return false;
        }
        // A card may be called `Count Orlok`, so a looser label counts only where a card would have words.
        let mut worded = [CardField::Kind, CardField::Faction]
            .into_iter()
            .filter_map(|field| self.column(field))
            .peekable();
        let has_no_words =
            worded.peek().is_some() && worded.all(|at| row.cell(at).is_empty() || is_figure(row, at));
        row.cells().any(|cell| is_total_label(cell) || has_no_words && starts_with_total_label(cell))
    }

    /// The number of the first row of a summary under the cards: rows after an empty one that hold no card.
    pub fn summary_start(&self) -> Option<u32> {
        self.column(CardField::Kind).filter(|_| self.supplied(CardField::Kind).is_none())?;
        let is_card = |row: &Row<'_>| {
            is_kind(self.cell(*row, CardField::Kind)) && !self.cell(*row, CardField::Name).is_empty()
        };
        let last_card = self.rows().rfind(is_card)?.number;
        let under = self.rows().filter(|row| row.number > last_card);
        let (start, _) = under.zip(last_card + 1..).find(|(row, next)| row.number > *next)?;
        let above = self.rows().take_while(|row| row.number < start.number);
        let factions = above.map(|row| key(self.cell(row, CardField::Faction))).collect();
        let mut summary = self.rows().filter(|row| row.number >= start.number);
        (!summary.any(|row| self.may_be_faulty_card(row, &factions))).then_some(start.number)
    }

    /// Whether a row without a valid kind may still be meant as a card, or as a faction's look.
    fn may_be_faulty_card(&self, row: Row<'_>, factions: &HashSet<String>) -> bool {
        let has = |field| !self.cell(row, field).is_empty();
        let (kind, faction) = (self.cell(row, CardField::Kind), self.cell(row, CardField::Faction));
        let has_typo = !is_kind(kind) && !nearest(&excerpt(kind), KIND_WORDS).is_empty();
        let has_known_faction = !faction.is_empty() && factions.contains(&key(faction));
        let figures = self.fields().filter(|&(at, field)| field.is_number() && is_figure(row, at)).count();
        let has_other_kind = figures > 1 && value::number("kind", kind).is_err();
        [CardField::Text, CardField::Color, CardField::Symbol].into_iter().any(has)
            || has(CardField::Name) && (has_typo || has_known_faction || has_other_kind)
    }
}
