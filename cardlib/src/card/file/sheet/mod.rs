//! Cards in a spreadsheet.
//!
//! `tabs` decides what each tab holds. `header` finds a tab's row of headings and what each column fills, and
//! `cards` reads the rows under it.

mod cards;
mod column;
mod describe;
mod header;
mod headings;
mod keywords;
mod messages;
mod row_kind;
mod rows;
mod side_tables;
mod tab_name;
mod tabs;
#[cfg(test)]
mod tests;

use cards::CardRows;
pub(super) use column::extra_heading;
use header::Header;
use headings::COMMON_HEADINGS;
use tabs::Table;

use super::builder::{NotCards, SetBuilder};
use super::field::{CARD_FIELDS, KEYWORD, OTHER_HEADINGS};
use super::options::SheetOptions;
use super::pictures::Pictures;
use super::survey::SheetTable;
use super::value::excerpt;
use crate::input::Sheet;
use crate::report::findings::first_few;
use crate::report::{Diagnostic, Faults, Place};

/// One spreadsheet file, and how to read it.
pub(super) struct SheetFile<'a> {
    pub name: &'a str,
    pub pictures: &'a Pictures<'a>,
    pub options: &'a SheetOptions,
    /// Whether the user named this file, rather than its folder.
    pub is_named: bool,
    /// Whether to say what each column became, even if the headings are the usual ones.
    pub reports_columns: bool,
    /// Whether to keep each tab, with what its columns became.
    pub is_surveyed: bool,
}

/// What is known of the spreadsheets that were read, to tell which options had no effect.
#[derive(Debug, Default)]
pub(super) struct Seen {
    pub used: SheetOptions,
    pub headings: Vec<String>,
    pub tabs: Vec<String>,
    pub surveyed: Vec<(SheetTable, Sheet)>,
}

impl SheetFile<'_> {
    pub fn read(
        &self,
        bytes: Vec<u8>,
        builder: &mut SetBuilder,
        seen: &mut Seen,
    ) -> Result<Option<NotCards>, Faults> {
        let tabs = self.chosen_tabs(bytes, seen)?;
        let tables = tabs::classify(&tabs, self.options, self.pictures, self.is_named);
        let surveyed = tabs.iter().zip(&tables).filter(|_| self.is_surveyed);
        let described: Vec<_> =
            surveyed.map(|(tab, table)| describe::describe(tab, table, self.options)).collect();
        let read = self.read_tables(&tabs, tables, builder, seen);
        seen.surveyed.extend(described.into_iter().zip(tabs).filter_map(|(table, tab)| Some((table?, tab))));
        read
    }

    fn read_tables(
        &self,
        tabs: &[Sheet],
        tables: Vec<Table<'_>>,
        builder: &mut SetBuilder,
        seen: &mut Seen,
    ) -> Result<Option<NotCards>, Faults> {
        let has_cards = tables.iter().any(|table| matches!(table, Table::Cards(_)));
        let is_wanted = |table: &Table<'_>| match table {
            Table::Cards(_) | Table::Keywords(_) => true,
            Table::Incomplete(header) => header.is_meant_for_cards(),
            Table::Repeated | Table::Other => false,
        };
        if !tables.iter().any(is_wanted) {
            return Ok(Some(NotCards(self.why_no_cards(tabs, &tables))));
        }
        for (tab, table) in tabs.iter().zip(tables) {
            match table {
                Table::Cards(header) => self.read_cards(&header, builder, seen)?,
                Table::Keywords(columns) => columns.read_table(tab, self.pictures, builder),
                Table::Incomplete(header) => {
                    let has_typo =
                        header.typos().any(|(_, meant)| header.missing().any(|field| field == meant));
                    if header.is_meant_for_cards() && (has_typo || !has_cards)
                        || !self.options.tabs.is_empty()
                    {
                        header.missing_faults().into_iter().for_each(|fault| builder.fail(fault));
                    } else {
                        builder.warn(header.incomplete_warning());
                    }
                }
                Table::Repeated => {
                    let message = format!(
                        "{} lists cards that another tab gives more fully, and is passed over",
                        tab.whole()
                    );
                    builder.warn(Diagnostic::warning(message).hint("`--tab NAME` chooses the tabs to read"));
                }
                Table::Other => builder.pass_over(tab.whole()),
            }
        }
        Ok(None)
    }

    fn chosen_tabs(&self, bytes: Vec<u8>, seen: &mut Seen) -> Result<Vec<Sheet>, Faults> {
        let usual = CARD_FIELDS.iter().chain(&OTHER_HEADINGS).map(|(name, _)| *name);
        let common = COMMON_HEADINGS.iter().flat_map(|(_, names)| names.iter().copied());
        let mapped = self.options.columns.iter().map(|(heading, _)| heading.as_str());
        let headings: Vec<_> =
            usual.chain(common).chain(mapped).chain([KEYWORD, "means", "reminder"]).collect();
        let mut titles = Vec::new();
        let tabs = Sheet::read_chosen(self.name, bytes, &headings, &mut |title, is_hidden| {
            titles.push(title.to_owned());
            if self.options.tabs.is_empty() { !is_hidden } else { self.options.has_tab(title) }
        })?;
        titles
            .iter()
            .filter(|title| self.options.has_tab(title))
            .for_each(|title| seen.used.choose_tab(title));
        seen.tabs.extend(titles);
        Ok(tabs)
    }

    fn read_cards(
        &self,
        header: &Header<'_>,
        builder: &mut SetBuilder,
        seen: &mut Seen,
    ) -> Result<(), Diagnostic> {
        seen.headings.extend(header.row.filled().map(|at| excerpt(header.row.cell(at)).into_owned()));
        let duplicates = header.duplicate_faults();
        if !duplicates.is_empty() {
            duplicates.into_iter().for_each(|fault| builder.fail(fault));
            return Ok(());
        }
        header.warnings().into_iter().for_each(|warning| builder.warn(warning));
        if self.reports_columns || header.is_unusual() {
            builder.warn(header.report());
        }
        CardRows::new(header, self.pictures, builder).read(self.options, &mut seen.used)
    }

    /// The faults of the likeliest header, or else that there is none.
    fn why_no_cards(&self, tabs: &[Sheet], tables: &[Table<'_>]) -> Faults {
        let headers = tables
            .iter()
            .rev()
            .filter_map(|table| if let Table::Incomplete(header) = table { Some(header) } else { None });
        if let Some(header) = headers.max_by_key(|header| header.field_count()) {
            return Faults(header.missing_faults());
        }
        let mut fault = Diagnostic::error("there is no header row").at(Place::in_file(self.name));
        let top = tabs.iter().flat_map(|tab| tab.rows().take(rows::TITLE_ROWS));
        if let Some(row) = top.clone().find(|row| row.filled().count() > 1).or_else(|| top.clone().next()) {
            if let Some((at, cause)) = row.filled().find_map(|at| Some((at, rows::cell_fault(row, at)?))) {
                return cause.at(row.place(at, "")).into();
            }
            let cells: Vec<_> = row.filled().map(|at| format!("`{}`", excerpt(row.cell(at)))).collect();
            fault = fault.hint(format!("row {} holds {}", row.number, first_few(&cells)));
        }
        fault
            .hint("above the cards, put a row of headings: name, kind, faction, cost and so on")
            .hint("if they have other headings, say what each is, as in `--column Nom=name`")
            .hint("above keywords, put name, means and reminder")
            .into()
    }
}
