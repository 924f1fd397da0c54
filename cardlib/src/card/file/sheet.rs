//! Cards in a spreadsheet: finding the header, and what each column is.

use super::entry::{Entry, Node, Pair, Span, Value};
use super::field::{CARD_FIELDS, CardField, FACTION_COLUMNS, KEYWORD, OTHER_HEADINGS, spelling};
use super::keyword_sheet::KeywordColumns;
use super::pictures::Pictures;
use super::reading::NotCards;
use super::reading::Reading;
use super::rows::{TITLE_ROWS, clipped, fits_header};
use super::value::{self, excerpt};
use crate::input::sheet::Row;
use crate::input::{Sheet, nearest};
use crate::report::{Diagnostic, Faults, Place};

/// Before a heading, this makes the column an extra field with just that name.
const EXTRA: &str = "extra.";

#[derive(Debug, Clone, PartialEq, Eq)]
enum Column {
    Field(CardField),
    Extra(String),
    Unnamed,
}

impl Column {
    fn of(heading: &str) -> Self {
        let field =
            CardField::find(heading, &CARD_FIELDS).or_else(|| CardField::find(heading, &FACTION_COLUMNS));
        match (field, heading.strip_prefix(EXTRA)) {
            (Some(field), _) => Self::Field(field),
            (_, Some(key)) => Self::Extra(key.to_owned()),
            _ if heading.is_empty() => Self::Unnamed,
            _ => Self::Extra(heading.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")),
        }
    }
}

/// The heading under which an extra field is read back as itself.
pub(super) fn extra_heading(key: &str) -> String {
    let is_plain = Column::of(key) == Column::Extra(key.to_owned()) && CardField::once_extra(key).is_none();
    if is_plain { key.to_owned() } else { format!("{EXTRA}{key}") }
}

struct Header<'a> {
    row: Row<'a>,
    columns: Vec<Column>,
}

/// What a tab holds.
enum Table<'a> {
    Cards(Header<'a>),
    Keywords(KeywordColumns<'a>),
}

impl<'a> Table<'a> {
    fn find(tab: &'a Sheet) -> Option<Self> {
        match Header::find(tab) {
            Some(header) if header.lacking().next().is_none() || header.column(CardField::Cost).is_some() => {
                Some(Self::Cards(header))
            }
            header => KeywordColumns::find(tab).map(Self::Keywords).or(header.map(Self::Cards)),
        }
    }
}

pub(super) fn read(
    name: &str,
    bytes: Vec<u8>,
    pictures: &Pictures<'_>,
    reading: &mut Reading,
) -> Result<Option<NotCards>, Faults> {
    let headings = [&CARD_FIELDS.map(|(name, _)| name)[..], &[KEYWORD, "means", "reminder"]].concat();
    let tabs = Sheet::read(name, bytes, &headings)?;
    let tables: Vec<_> = tabs.iter().map(Table::find).collect();
    if tables.iter().all(Option::is_none) {
        let fault = Diagnostic::error("there is no header row").at(Place::in_file(name));
        let hint = "above the cards, put a row of headings: name, kind, faction, cost and so on";
        return Ok(Some(NotCards(fault.hint(hint).hint("above keywords, put name, means and reminder"))));
    }
    for (tab, table) in tabs.iter().zip(tables) {
        match table {
            Some(Table::Cards(header)) if header.is_sound(reading) => {
                header.read_cards(tab, pictures, reading)?
            }
            Some(Table::Cards(_)) => {}
            Some(Table::Keywords(columns)) => columns.read_table(tab, pictures, reading),
            None => reading.pass_over(tab.whole()),
        }
    }
    Ok(None)
}

impl<'a> Header<'a> {
    fn of(row: Row<'a>) -> Self {
        let mut columns: Vec<_> = row.cells().map(|heading| Column::of(clipped(heading))).collect();
        for (other, field) in OTHER_HEADINGS {
            if !columns.contains(&Column::Field(field)) {
                let is_it = |&at: &usize| {
                    matches!(&columns[at], Column::Extra(key) if spelling(key) == other)
                        && !(field.was_extra() && row.cell(at).starts_with(EXTRA))
                };
                if let Some(at) = (0..columns.len()).find(is_it) {
                    columns[at] = Column::Field(field);
                }
            }
        }
        Self { row, columns }
    }

    /// The first row that has the headings that every card needs, or else the one that comes nearest.
    fn find(tab: &'a Sheet) -> Option<Self> {
        // A `traits` column does not count, since a tab of notes may have one too.
        let nearness = |header: &Self| header.fields().filter(|(_, field)| !field.was_extra()).count();
        let mut best: Option<Self> = None;
        for header in tab.rows().take(TITLE_ROWS).map(Self::of) {
            if header.lacking().next().is_none() {
                return Some(header);
            } else if nearness(&header) > best.as_ref().map_or(2, nearness) {
                best = Some(header);
            }
        }
        best
    }

    fn fields(&self) -> impl Iterator<Item = (usize, CardField)> {
        let columns = self.columns.iter().enumerate();
        columns.filter_map(
            |(at, column)| if let Column::Field(field) = column { Some((at, *field)) } else { None },
        )
    }

    fn column(&self, field: CardField) -> Option<usize> {
        self.columns.iter().position(|column| *column == Column::Field(field))
    }

    fn lacking(&self) -> impl Iterator<Item = CardField> {
        let needed = [CardField::Name, CardField::Kind, CardField::Faction].into_iter();
        needed.filter(|&field| !self.columns.contains(&Column::Field(field)))
    }

    fn is_sound(&self, reading: &mut Reading) -> bool {
        let absent =
            || CARD_FIELDS.into_iter().filter(|(_, field)| !self.columns.contains(&Column::Field(*field)));
        let (mut faults, mut slips) = (Vec::new(), Vec::new());
        for (at, column) in self.columns.iter().enumerate().filter(|(_, column)| **column != Column::Unnamed)
        {
            let (heading, place) = (excerpt(self.row.cell(at)), self.row.place(at, ""));
            let is_slip = |name: &&str| strsim::osa_distance(name, &heading.to_lowercase()) <= 2;
            if self.columns[..at].contains(column) {
                let fault = Diagnostic::error(format!("two columns are headed `{heading}`"));
                faults.push(fault.at(place).hint("rename one, or take it out"));
            } else if matches!(column, Column::Extra(_))
                && let Some(meant) =
                    nearest(&heading, absent().map(|(name, _)| name)).into_iter().find(is_slip)
            {
                let warning =
                    Diagnostic::warning(format!("the column `{heading}` is kept as an extra field"));
                reading.warn(warning.at(place).suggesting([meant]));
                slips.push((meant, heading));
            }
        }
        for name in self.lacking().map(CardField::name) {
            let fault = Diagnostic::error(format!("there is no `{name}` column"));
            let hint = match slips.iter().find(|(meant, _)| *meant == name) {
                Some((_, heading)) => format!("is `{heading}` meant to be `{name}`?"),
                None => "every card has a name, a kind and a faction".into(),
            };
            faults.push(fault.at(Place { column: None, ..self.row.place(0, "") }).hint(hint));
        }
        let sound = faults.is_empty();
        faults.into_iter().for_each(|fault| reading.fail(fault));
        sound
    }

    fn read_cards(
        &self,
        tab: &Sheet,
        pictures: &Pictures<'_>,
        reading: &mut Reading,
    ) -> Result<(), Diagnostic> {
        let rows = tab.rows().filter(|row| row.number > self.row.number);
        reading.reserve(rows.clone().count(), tab.whole())?;
        let (file, mut ignored) = (tab.whole().file.unwrap_or_default(), Vec::new());
        let [name, kind] =
            [CardField::Name, CardField::Kind].map(|field| self.column(field).unwrap_or_default());
        let mut keywords = KeywordColumns::among_cards(self.row, name, kind);
        for row in rows {
            if reading.has_too_many_faults() {
                break;
            } else if !self.is_entry(row, tab, reading) {
                continue;
            } else if value::is_keyword_kind(row.cell(kind)) {
                keywords.read_row(row, pictures, reading);
                continue;
            }
            let place = |at: &Span| row.place(at.start, self.row.cell(at.start));
            let node = |at: usize| Node { at: at..at, value: Value::Text(row.cell(at).into()) };
            let fields = self.fields().map(|(at, field)| (field, node(at))).collect();
            let mut entry = Entry { at: 0..0, fields, extra: Vec::new(), place: &place, pictures };
            for at in (0..row.width).filter(|&at| !row.cell(at).is_empty()) {
                match self.columns.get(at) {
                    Some(Column::Field(_)) => {}
                    Some(Column::Extra(key)) => {
                        entry.extra.push(Pair { key: key.into(), key_at: at..at, node: node(at) })
                    }
                    _ if ignored.contains(&at) => {}
                    _ => {
                        ignored.push(at);
                        let warning = Diagnostic::warning("this column has no heading, and is passed over");
                        reading.warn(warning.at(row.place(at, "")).hint("give it a heading to keep it"));
                    }
                }
            }
            let of_faction = |field: CardField| {
                matches!(field, CardField::Faction | CardField::Color | CardField::Symbol)
                    || field.was_extra()
            };
            if self.fields().all(|(_, field)| of_faction(field) || !entry.has(field))
                && (entry.has(CardField::Color) || entry.has(CardField::Symbol))
            {
                reading.add_faction(&entry);
            } else {
                reading.add_card(&entry, &file, row.number);
            }
        }
        Ok(())
    }

    fn is_total(&self, row: Row<'_>) -> bool {
        let is_label = |cell: &str| matches!(&*spelling(clipped(cell)), "total" | "totals" | "sum");
        let kind = self.column(CardField::Kind).map_or("", |at| row.cell(at));
        value::kind(kind).is_err() && !value::is_keyword_kind(kind) && row.cells().any(is_label)
    }

    /// Whether a row is a card, faction or keyword, not a note, a subtitle, a total or the header again.
    fn is_entry(&self, row: Row<'_>, tab: &Sheet, reading: &mut Reading) -> bool {
        let mut filled = (0..row.width).filter(|&at| !row.cell(at).is_empty());
        if let (Some(only), None) = (filled.next(), filled.next()) {
            let message = format!("this row holds only `{}`, and is passed over", excerpt(row.cell(only)));
            let warning = Diagnostic::warning(message).at(row.place(only, self.row.cell(only)));
            reading.warn(warning.hint("a card has a name, a kind and a faction"));
            return false;
        } else if self.is_total(row) {
            reading.warn(Diagnostic::warning("this row of totals is passed over").at(row.place(0, "")));
            return false;
        }
        fits_header(row, self.row, tab, reading)
            && !self.fields().all(|(at, _)| row.cell(at).eq_ignore_ascii_case(self.row.cell(at)))
    }
}
