//! Keywords in a spreadsheet: a table of their own, or rows among the cards.

use super::rows::{TITLE_ROWS, clipped, fits_header, node, rows_under};
use crate::card::file::builder::SetBuilder;
use crate::card::file::entry::{Entry, Span};
use crate::card::file::field::{CardField, KEYWORD, KEYWORD_FIELDS, spelling};
use crate::card::file::pictures::Pictures;
use crate::card::file::value::excerpt;
use crate::input::sheet::Row;
use crate::input::{Sheet, nearest};
use crate::report::Diagnostic;

/// Which columns under a row of headings hold a keyword's fields.
pub(super) struct KeywordColumns<'a> {
    header: Row<'a>,
    fields: Vec<(usize, CardField)>,
    /// Other columns that need no warning, or have had one.
    ignored: Vec<usize>,
}

/// The columns that have a heading, those that spell it exactly first.
fn headed(header: Row<'_>, heading: &str) -> impl Iterator<Item = usize> {
    let columns = 0..header.width;
    let exact = columns.clone().filter(move |&at| header.cell(at) == heading);
    exact.chain(
        columns
            .filter(move |&at| header.cell(at) != heading && spelling(clipped(header.cell(at))) == heading),
    )
}

impl<'a> KeywordColumns<'a> {
    fn new(header: Row<'a>, name: usize, ignored: Vec<usize>) -> Self {
        let others = [CardField::Means, CardField::Reminder].into_iter();
        let others = others.filter_map(|field| Some((headed(header, field.name()).next()?, field)));
        Self { header, fields: [(name, CardField::Name)].into_iter().chain(others).collect(), ignored }
    }

    /// For the keywords in a table of cards, given its columns of names and kinds.
    pub fn among_cards(header: Row<'a>, name: usize, kind: Option<usize>) -> Self {
        Self::new(header, name, kind.into_iter().collect())
    }

    /// The header of a table of keywords: the first row with a name and a `means` column.
    pub fn find(tab: &'a Sheet) -> Option<Self> {
        tab.rows().take(TITLE_ROWS).find_map(|row| {
            headed(row, CardField::Means.name()).next()?;
            let name =
                [KEYWORD, "keywords", "name"].into_iter().find_map(|heading| headed(row, heading).next())?;
            Some(Self::new(row, name, headed(row, "kind").collect()))
        })
    }

    pub fn read_table(mut self, tab: &Sheet, pictures: &Pictures<'_>, builder: &mut SetBuilder) {
        let header = self.header;
        for &(at, _) in &self.fields {
            if let Some(second) = headed(header, &spelling(clipped(header.cell(at)))).nth(1) {
                let fault =
                    Diagnostic::error(format!("two columns are headed `{}`", excerpt(header.cell(second))));
                return builder.fail(fault.at(header.place(second, "")).hint("rename one, or take it out"));
            }
        }
        for row in rows_under(tab, header) {
            let is_header =
                self.fields.iter().all(|&(at, _)| row.cell(at).eq_ignore_ascii_case(header.cell(at)));
            if builder.has_too_many_faults() {
                break;
            } else if !is_header && fits_header(row, header.width, tab, builder) {
                self.read_row(row, pictures, builder);
            }
        }
    }

    pub fn read_row(&mut self, row: Row<'_>, pictures: &Pictures<'_>, builder: &mut SetBuilder) {
        let place = |at: &Span| row.place(at.start, self.header.cell(at.start));
        let has = |wanted| self.fields.iter().any(|&(_, field)| field == wanted);
        if !has(CardField::Means) {
            let fault = Diagnostic::error("this row is a keyword, and there is no `means` column");
            let name = self.fields[0].0;
            return builder
                .fail(fault.at(place(&(name..name))).hint("add one, with the wording that it stands for"));
        }
        for at in row.filled() {
            if !self.ignored.contains(&at) && self.fields.iter().all(|&(own, _)| own != at) {
                self.ignored.push(at);
                let absent =
                    KEYWORD_FIELDS.into_iter().filter(|&(_, field)| !has(field)).map(|(name, _)| name);
                let warning = Diagnostic::warning("this column is passed over for keywords")
                    .suggesting(nearest(&excerpt(self.header.cell(at)), absent))
                    .hint("a keyword has name, means and reminder");
                builder.warn(warning.at(place(&(at..at))));
            }
        }
        let fields = self.fields.iter().map(|&(at, field)| (field, node(row, at, row.cell(at)))).collect();
        builder.add_keyword(&Entry { at: 0..0, fields, extra: Vec::new(), place: &place, pictures });
    }
}
