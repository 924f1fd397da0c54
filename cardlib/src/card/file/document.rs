//! The shape that TOML and JSON card files share.

use std::cell::Cell;
use std::sync::Arc;

use super::builder::NotCards;
use super::builder::SetBuilder;
use super::entry::{Entry, Node, Pair, Span, Value};
use super::field::FORMAT;
use super::field::{CARD_FIELDS, CardField, FACTION_FIELDS, KEYWORD_FIELDS, OTHER_HEADINGS};
use super::pictures::Pictures;
use super::value::excerpt;
use crate::input::limits::{CARD_FAULTS, CARD_TABLE_BYTES};
use crate::input::{Source, nearest};
use crate::report::words::list;
use crate::report::{Diagnostic, Place};

/// Of a line, this much is kept on either side of a fault. A JSON file may be a single line.
const CONTEXT_BYTES: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Section {
    Cards,
    Factions,
    Keywords,
}

impl Section {
    fn fields(self) -> &'static [(&'static str, CardField)] {
        match self {
            Self::Cards => &CARD_FIELDS,
            Self::Factions => &FACTION_FIELDS,
            Self::Keywords => &KEYWORD_FIELDS,
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Cards => "card",
            Self::Factions => "faction",
            Self::Keywords => "keyword",
        }
    }
}

pub(super) struct Document<'a> {
    source: &'a Source,
    name: Arc<str>,
    pictures: &'a Pictures<'a>,
    /// The last byte whose line was asked for, and that line. Counting goes on from there.
    counted: Cell<(usize, usize)>,
    /// The unknown top-level keys. They are faults only if this is a card file.
    unknown_keys: Vec<Diagnostic>,
    is_card_file: bool,
}

impl<'a> Document<'a> {
    pub fn new(source: &'a Source, pictures: &'a Pictures<'a>) -> Self {
        let (name, counted) = (source.name().into(), Cell::new((0, 1)));
        Self { source, name, pictures, counted, unknown_keys: Vec::new(), is_card_file: false }
    }

    fn line(&self, at: usize) -> u32 {
        let (from, line) = self.counted.get();
        let between = &self.source.text().as_bytes()[from.min(at)..from.max(at)];
        let breaks = between.iter().filter(|&&byte| byte == b'\n').count();
        let line = if at < from { line - breaks } else { line + breaks };
        self.counted.set((at, line));
        line as u32
    }

    pub fn place(&self, at: &Span) -> Place {
        let text = self.source.text();
        let start = text.floor_char_boundary(at.start);
        let before = &text[text.floor_char_boundary(start.saturating_sub(CONTEXT_BYTES))..start];
        let before = before.rsplit('\n').next().unwrap_or_default();
        let after =
            text[start..text.floor_char_boundary(start + CONTEXT_BYTES)].lines().next().unwrap_or_default();
        let span = before.len()..before.len() + at.len().min(after.len());
        let line = Place::in_text(&[before, after].concat(), span);
        Place { file: Some(self.name.clone()), line: Some(self.line(start)), ..line }
    }

    /// Refuses a table that is too large, since parsing takes many times its size in memory.
    pub fn check_size(&self, table: &Span) -> Result<(), Diagnostic> {
        if table.len() > CARD_TABLE_BYTES {
            let limit = CARD_TABLE_BYTES >> 20;
            let fault = Diagnostic::error(format!("this table is larger than the limit of {limit} MB"));
            return Err(fault.at(self.place(table)).hint("give each card a table of its own"));
        }
        Ok(())
    }

    /// What a top-level key holds. `text` is its value, if that is a single one.
    pub fn section(&mut self, key: &str, at: &Span, text: &str) -> Result<Option<Section>, Diagnostic> {
        match &*key.to_lowercase() {
            "card" | "cards" => return Ok(Some(Section::Cards)),
            "faction" | "factions" => return Ok(Some(Section::Factions)),
            "keyword" | "keywords" => return Ok(Some(Section::Keywords)),
            "format" if text.parse() == Ok(f64::from(FORMAT)) => {}
            "format" => {
                let message = format!(
                    "this file is in format `{}`, and this program reads format {FORMAT}",
                    excerpt(text)
                );
                return Err(Diagnostic::error(message).at(self.place(at)).hint("a newer rout may read it"));
            }
            // What `rout search --json` puts beside its cards.
            "total" | "suggestions" | "notes" | "origin" => {}

            _ => {
                let key = excerpt(key);
                let near = nearest(&key, ["card", "faction", "keyword", "format"]);
                self.is_card_file |= !near.is_empty();
                let fault = Diagnostic::error(format!("unknown key `{key}`")).suggesting(near);
                self.note_unknown(
                    fault.hint("a card file holds `format`, `[[faction]]`, `[[keyword]]` and `[[card]]`"),
                    at,
                );
            }
        }
        Ok(None)
    }

    fn note_unknown(&mut self, fault: Diagnostic, at: &Span) {
        if self.unknown_keys.len() < CARD_FAULTS {
            self.unknown_keys.push(fault.at(self.place(at)));
        }
    }

    /// Reads one card, faction or keyword.
    pub fn add(&mut self, section: Section, node: Node<'_>, builder: &mut SetBuilder) {
        let Value::Table(pairs) = node.value else {
            let hint = match section {
                Section::Keywords => "write `[[keyword]]`, and under it its `name` and what it `means`",
                _ => "write `[[card]]`, and under it lines such as `name = \"Barracks\"`",
            };
            return self.note_unknown(Diagnostic::error("expected a table of fields").hint(hint), &node.at);
        };
        self.is_card_file = true;
        let place = |at: &Span| self.place(at);
        let (fields, extra) = (Vec::with_capacity(pairs.len()), Vec::new());
        let mut entry = Entry { at: node.at, fields, extra, place: &place, pictures: self.pictures };
        for Pair { key, key_at, node } in pairs {
            let is_extra = section == Section::Cards && key.eq_ignore_ascii_case("extra");
            let fault = match (CardField::find(&key, section.fields()), node.value) {
                (Some(field), _) if entry.fields.iter().any(|(given, _)| *given == field) => {
                    Diagnostic::error(format!("`{key}` is given twice")).hint("take one out")
                }
                (Some(field), value) => {
                    entry.fields.push((field, Node { at: node.at, value }));
                    continue;
                }
                (None, Value::Table(pairs)) if is_extra => {
                    entry.extra.extend(pairs);
                    continue;
                }
                (None, Value::Text(text)) if is_extra && text.is_empty() => continue,
                _ if is_extra => Diagnostic::error("extra is a table")
                    .hint("write it as in `extra = { artist = \"Ann\" }`"),
                _ if builder.has_too_many_faults() => return,
                _ => unknown_key(&excerpt(&key), section),
            };
            builder.fail(fault.at(place(&key_at)));
        }
        match section {
            Section::Cards => {
                builder.add_card(&entry, &self.name, self.line(entry.span_of(CardField::Name).start))
            }
            Section::Factions => builder.add_faction(&entry),
            Section::Keywords => builder.add_keyword(&entry),
        }
    }

    pub fn finish(self, builder: &mut SetBuilder) -> Option<NotCards> {
        if !self.is_card_file {
            return self.unknown_keys.into_iter().next().map(|fault| NotCards(fault.into()));
        }
        self.unknown_keys.into_iter().for_each(|fault| builder.fail(fault));
        None
    }
}

fn unknown_key(key: &str, section: Section) -> Diagnostic {
    let is_card = section == Section::Cards;
    let names = || section.fields().iter().map(|(name, _)| *name).chain(is_card.then_some("extra"));
    let mut near = nearest(key, names());
    near.extend(
        CardField::find(key, &OTHER_HEADINGS).filter(|_| is_card && near.is_empty()).map(CardField::name),
    );
    let fault = Diagnostic::error(format!("unknown key `{key}`"));
    match near[..] {
        [] if is_card => fault.hint(format!("a field of your own goes in `extra = {{ {key} = ... }}`")),
        [] => fault.hint(format!("a {} has {}", section.noun(), list(names(), "and"))),
        _ => fault.suggesting(near),
    }
}
