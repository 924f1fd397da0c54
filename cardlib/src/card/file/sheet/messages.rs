//! What is said about a header: its faults, its doubtful columns, and what each column became.

use super::column::{Column, Reason};
use super::header::Header;
use super::headings::guess;
use crate::card::file::field::{CARD_FIELDS, CardField};
use crate::card::file::options::{Target, quoted};
use crate::card::file::value::excerpt;
use crate::card::{Card, Kind};
use crate::input::nearest;
use crate::input::sheet::letters;
use crate::report::Diagnostic;
use crate::report::findings::first_few;
use crate::report::words::{count, list};

/// The most headings that one line names.
const NAMED_HEADINGS: usize = 40;

/// Headings or names with commas between them, cut short if they are many.
fn joined(names: impl Iterator<Item = String>) -> String {
    let mut names: Vec<_> = names.collect();
    let more = names.len().saturating_sub(NAMED_HEADINGS);
    names.truncate(NAMED_HEADINGS);
    names.extend((more > 0).then(|| format!("and {more} more")));
    names.join(", ")
}

impl Header<'_> {
    /// A column's heading on one line, or its letter if it has none.
    fn label(&self, at: usize) -> String {
        match excerpt(self.row.cell(at)).split_whitespace().collect::<Vec<_>>().join(" ") {
            heading if heading.is_empty() => letters(at),
            heading => heading,
        }
    }

    fn spare_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.columns.len()).filter(|&at| self.columns[at].is_spare())
    }

    /// Each spare column whose heading looks like a typo for a field that has no column.
    pub fn typos(&self) -> impl Iterator<Item = (usize, CardField)> {
        // `Image` is two letters from `damage`, but is no typo.
        self.spare_columns().filter(|&at| guess(&self.label(at)).is_none()).filter_map(|at| {
            let (heading, absent) =
                (self.label(at), CARD_FIELDS.into_iter().filter(|&(_, field)| !self.has(field)));
            let is_typo =
                |name: &&str| (1..=2).contains(&strsim::osa_distance(name, &heading.to_lowercase()));
            let meant = nearest(&heading, absent.map(|(name, _)| name)).into_iter().find(is_typo)?;
            Some((at, CardField::find(meant, &CARD_FIELDS)?))
        })
    }

    /// A fault for each required field that is missing.
    pub fn missing_faults(&self) -> Vec<Diagnostic> {
        let fault = |field: CardField| {
            let name = field.name();
            let mut fault = Diagnostic::error(format!("there is no `{name}` column")).at(self.row.whole());
            if let Some((at, _)) = self.typos().find(|&(_, meant)| meant == field) {
                fault = fault.hint(format!("is `{}` meant to be `{name}`?", self.label(at)));
            }
            fault.hint(self.headings_found()).hint(how_to_supply(field))
        };
        self.missing().map(fault).collect()
    }

    /// The warning for a tab that is passed over since it lacks a required field.
    pub fn incomplete_warning(&self) -> Diagnostic {
        let missing = list(self.missing().map(|field| format!("`{}`", field.name())), "or");
        let message = format!("{} has no {missing} column, and is passed over", self.tab.whole());
        let warning = Diagnostic::warning(message).hint(self.headings_found());
        self.missing().fold(warning, |warning, field| {
            warning.hint(format!("if it holds cards, {}", how_to_supply(field)))
        })
    }

    fn headings_found(&self) -> String {
        format!("its headings are {}", joined(self.row.filled().map(|at| self.label(at))))
    }

    /// A fault for each column that fills what an earlier one does. Only text and lists may be in several.
    pub fn duplicate_faults(&self) -> Vec<Diagnostic> {
        let fault = |(at, column): (usize, &Column)| {
            let may_continue =
                column.reason != Reason::Heading && column.field.is_some_and(CardField::has_lines);
            let same_field =
                |other: &Column| column.field.is_some() && other.field == column.field && !may_continue;
            let same_extra = |other: &Column| column.extra.is_some() && other.extra == column.extra;
            let first = self.columns[..at].iter().position(|other| same_field(other) || same_extra(other))?;
            let fault = if [column, &self.columns[first]]
                .iter()
                .any(|column| matches!(column.reason, Reason::Option(_)))
            {
                let message = format!(
                    "the columns `{}` and `{}` fill the same field",
                    self.label(first),
                    self.label(at)
                );
                Diagnostic::error(message).hint("give `--column` for one of them only")
            } else {
                Diagnostic::error(format!("two columns are headed `{}`", self.label(at)))
                    .hint("rename one, or take it out")
            };
            Some(fault.at(self.row.place(at, "")))
        };
        self.columns.iter().enumerate().filter_map(fault).collect()
    }

    /// Warnings for typos, misfits, side tables and pictures.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let kept = |at: usize| {
            let message = format!("the column `{}` is kept as an extra field", self.label(at));
            Diagnostic::warning(message).at(self.row.place(at, ""))
        };
        let mut warnings: Vec<_> =
            self.typos().map(|(at, meant)| kept(at).suggesting([meant.name()])).collect();
        warnings.extend(self.misfits.iter().map(|(at, field, cause)| {
            kept(*at).hint(format!("it is not read as {}, since {}", field.name(), cause.message()))
        }));
        warnings.extend(self.side_tables.iter().map(|block| {
            let (first, last) = (letters(block.start), letters(block.end - 1));
            let columns = if block.len() > 1 {
                format!("columns {first} to {last}")
            } else {
                format!("column {first}")
            };
            Diagnostic::warning(format!("the table in {columns} stands beside the cards, and is passed over"))
                .at(self.row.place(block.start, ""))
                .hint("if it belongs to the cards, take out the empty column between them")
        }));
        if let (pictures @ 1.., place) = self.tab.pictures() {
            let message =
                format!("pictures in a sheet are not read, and this one has {}", count(pictures, "picture"));
            let hint = "save each as a file beside the sheet, and put its name in an `art` column";
            warnings.push(Diagnostic::warning(message).at(place).hint(hint));
        }
        warnings
    }

    /// Whether the reading rests on anything but the usual headings.
    pub fn is_unusual(&self) -> bool {
        let is_unusual = |column: &Column| matches!(column.reason, Reason::Guess | Reason::Option(_));
        !self.supplied.is_empty() || self.columns.iter().any(is_unusual)
    }

    /// Which column became which field, which are extra fields, and which values were supplied.
    pub fn report(&self) -> Diagnostic {
        let fields = self.fields().map(|(at, field)| match self.label(at) {
            label if label.eq_ignore_ascii_case(field.name()) => label,
            label => format!("{label} as {}", field.name()),
        });
        let mut note = Diagnostic::note(format!("read {}", joined(fields))).at(self.row.whole());
        let extras =
            joined(self.columns.iter().filter_map(|column| Some(excerpt(column.extra.as_ref()?).into())));
        let is_ignored = |column: &Column| {
            matches!(column, Column { field: None, extra: None, reason: Reason::Option(_) })
        };
        let ignored = joined(
            (0..self.columns.len()).filter(|&at| is_ignored(&self.columns[at])).map(|at| self.label(at)),
        );
        for (what, names) in [("kept as extra fields", extras), ("left out", ignored)] {
            if !names.is_empty() {
                note = note.hint(format!("{what}: {names}"));
            }
        }
        for supplied in &self.supplied {
            let name = match &supplied.target {
                Target::Field(field) => field.name(),
                Target::Extra(Some(name)) => name,
                Target::Extra(None) | Target::Ignore => continue,
            };
            let source = if supplied.option.is_some() { "`--set`" } else { "the tab's name" };
            note = note.hint(format!(
                "{name} is `{}` where a row gives none, from {source}",
                excerpt(&supplied.text)
            ));
        }
        if let Some(at) = self.columns.iter().rposition(|column| column.reason == Reason::Guess) {
            let example = quoted(&format!("{}=extra", self.label(at)));
            note = note
                .hint(format!("if a guess is wrong, name another field or none, as in `--column {example}`"));
        }
        note
    }

    /// Says which of damage, energy and text none of a tab's cards has, if a column may have been missed.
    pub fn empty_fields(&self, cards: &[Card]) -> Option<Diagnostic> {
        let in_play = || cards.iter().filter(|card| card.kind != Kind::Faction);
        in_play().next()?;
        let lacking = [
            (CardField::Damage, in_play().all(|card| card.damage == 0)),
            (CardField::Energy, in_play().all(|card| card.energy == 0)),
            (CardField::Text, in_play().all(|card| card.script().is_empty())),
        ];
        let is_bare = lacking.iter().all(|&(_, is_lacking)| is_lacking);
        let has_units = in_play().any(|card| card.kind == Kind::Unit);
        let is_missed = |field| !self.has(field) && (field != CardField::Damage || has_units);
        let fields: Vec<_> = (lacking.into_iter())
            .filter(|&(field, is_lacking)| is_bare || is_lacking && is_missed(field))
            .map(|(field, _)| field.name())
            .collect();
        let spare: Vec<_> = self.spare_columns().map(|at| self.label(at)).collect();
        let first = fields.first().filter(|_| is_bare || !spare.is_empty())?;
        let message = format!("no card in this sheet has any {}", list(&fields, "or"));
        let finding = if is_bare { Diagnostic::warning(message) } else { Diagnostic::note(message) };
        let hint = if spare.is_empty() {
            "their columns are missing or empty".to_owned()
        } else {
            format!(
                "if a column holds it, say which, as in `--column HEADING={first}`; not read as fields: {}",
                first_few(&spare)
            )
        };
        Some(finding.at(self.row.whole()).hint(hint))
    }
}

fn how_to_supply(field: CardField) -> String {
    let by_option = match field {
        CardField::Kind => "give every card one with `--set kind=unit`, ",
        CardField::Faction => "give every card one with `--set faction=NAME`, ",
        _ => "",
    };
    format!(
        "add that column, {by_option}or name the column that holds it with `--column HEADING={}`",
        field.name()
    )
}
