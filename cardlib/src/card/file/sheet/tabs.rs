//! Deciding what each tab of a workbook holds: cards, keywords, or the designer's working.

use std::cmp::Reverse;

use foldhash::HashSet;

use super::column::Reason;
use super::header::{Header, REQUIRED};
use super::keywords::KeywordColumns;
use super::tab_name::TabName;
use crate::card::file::field::CardField;
use crate::card::file::options::SheetOptions;
use crate::card::file::pictures::Pictures;
use crate::input::{Sheet, key};

/// A header that names this many fields by their usual headings is meant for cards.
const CARD_HEADINGS: usize = 3;

pub(super) enum Table<'a> {
    Cards(Header<'a>),
    /// A header that lacks a name, a kind or a faction.
    Incomplete(Header<'a>),
    /// A list of cards that other tabs give more fully.
    Repeated,
    Keywords(KeywordColumns<'a>),
    Other,
}

impl Header<'_> {
    /// Whether its own columns give every required field.
    fn is_self_sufficient(&self) -> bool {
        REQUIRED.into_iter().all(|field| self.column(field).is_some())
    }

    /// Whether it has so many of the usual headings that it cannot be a deck list or a page of notes.
    pub fn is_meant_for_cards(&self) -> bool {
        let usual = self
            .fields()
            .filter(|&(at, field)| self.columns[at].reason != Reason::Guess && !field.was_extra());
        usual.count() >= CARD_HEADINGS
    }

    fn names(&self) -> impl Iterator<Item = String> {
        self.values(CardField::Name).map(key)
    }
}

/// What each tab holds. `is_named` says that the user named this file, rather than its folder.
pub(super) fn classify<'a>(
    tabs: &'a [Sheet],
    options: &SheetOptions,
    pictures: &Pictures<'_>,
    is_named: bool,
) -> Vec<Table<'a>> {
    let find = |tab| match Header::find(tab, options, pictures) {
        Some(header) if header.is_self_sufficient() || header.column(CardField::Cost).is_some() => {
            Table::Incomplete(header)
        }
        header => KeywordColumns::find(tab)
            .map(Table::Keywords)
            .or(header.map(Table::Incomplete))
            .unwrap_or(Table::Other),
    };
    let mut tables: Vec<_> = tabs.iter().map(find).collect();
    if tabs.len() > 1 && options.tabs.is_empty() {
        repeated(&tables).into_iter().for_each(|at| tables[at] = Table::Repeated);
    }
    let faction_names = FactionNames::of(&tables);
    let complete = |table| {
        let Table::Incomplete(mut header) = table else { return table };
        let has_figures = header.fields().any(|(_, field)| !REQUIRED.contains(&field) && !field.was_extra());
        if is_named || has_figures {
            header.supply_from_tab_name(|name| !options.tabs.is_empty() || faction_names.may_include(name));
        }
        if header.missing().next().is_none() { Table::Cards(header) } else { Table::Incomplete(header) }
    };
    tables.into_iter().map(complete).collect()
}

fn headers<'t, 'a>(tables: &'t [Table<'a>]) -> impl Iterator<Item = (usize, &'t Header<'a>)> {
    let header = |(at, table): (usize, &'t Table<'a>)| {
        if let Table::Incomplete(header) = table { Some((at, header)) } else { None }
    };
    tables.iter().enumerate().filter_map(header)
}

/// The tabs whose cards are in tabs with more fields: all of them, or most if the tab lacks a required column.
fn repeated(tables: &[Table<'_>]) -> Vec<usize> {
    let rank = |header: &Header<'_>| Reverse((header.is_self_sufficient(), header.field_count()));
    let mut ranked: Vec<_> = headers(tables).collect();
    ranked.sort_by_key(|(_, header)| rank(header));
    let (mut known, mut repeated) = (HashSet::default(), Vec::new());
    for equals in ranked.chunk_by(|(_, a), (_, b)| rank(a) == rank(b)) {
        for (at, header) in equals.iter().filter(|_| !known.is_empty()) {
            let (old, new): (Vec<_>, Vec<_>) = header.names().partition(|name| known.contains(name));
            if !old.is_empty() && (new.is_empty() || !header.is_self_sufficient() && old.len() > new.len()) {
                repeated.push(*at);
            }
        }
        known.extend(equals.iter().flat_map(|(_, header)| header.names()));
    }
    repeated
}

/// What the tabs that have a faction column say about the names of the other tabs.
struct FactionNames {
    /// `None` if any name may be a faction's: no tab has that column, or one that has is named for its faction.
    known: Option<HashSet<String>>,
}

impl FactionNames {
    fn of(tables: &[Table<'_>]) -> Self {
        let with_factions =
            || headers(tables).map(|(_, header)| header).filter(|header| header.is_self_sufficient());
        if with_factions().count() == headers(tables).count() {
            return Self { known: None };
        }
        let known: HashSet<_> =
            with_factions().flat_map(|header| header.values(CardField::Faction)).map(key).collect();
        let mut titles = with_factions().filter_map(|header| TabName::read(header.tab.title()?).faction);
        let is_open = known.is_empty() || titles.any(|title| known.contains(&key(&title)));
        Self { known: (!is_open).then_some(known) }
    }

    fn may_include(&self, name: &str) -> bool {
        self.known.as_ref().is_none_or(|known| known.contains(&key(name)))
    }
}
