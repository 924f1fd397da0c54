//! One card, faction or keyword as a file wrote it, and its checking.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use super::field::CardField;
use super::pictures::Pictures;
use super::value;
use crate::card::{Asset, Card, Faction, Keyword, Kind, Tier, markup};
use crate::input::limits::{CARD_ITEMS, NAME_CHARS, TEXT_CHARS};
use crate::report::{Diagnostic, Place};

/// Where a value is: a range of bytes in a text file, or a range that starts at the column in a spreadsheet's
/// row.
pub(super) type Span = Range<usize>;

pub(super) struct Node<'a> {
    pub at: Span,
    pub value: Value<'a>,
}

/// Numbers are kept as text, since in a spreadsheet the two cannot be told apart.
pub(super) enum Value<'a> {
    Text(Cow<'a, str>),
    List(Vec<Node<'a>>),
    Table(Vec<Pair<'a>>),
    /// A spreadsheet's cell that has no value, and why.
    Unreadable(Diagnostic),
}

pub(super) struct Pair<'a> {
    pub key: Cow<'a, str>,
    pub key_at: Span,
    pub node: Node<'a>,
}

pub(super) struct Entry<'a> {
    pub at: Span,
    pub fields: Vec<(CardField, Node<'a>)>,
    pub extra: Vec<Pair<'a>>,
    pub place: &'a dyn Fn(&Span) -> Place,
    pub pictures: &'a Pictures<'a>,
}

/// Reads an entry's fields. A field that has a fault is read as empty, and the fault is kept.
pub(super) struct Checker<'a> {
    entry: &'a Entry<'a>,
    pub faults: Vec<(Span, Diagnostic)>,
}

impl Entry<'_> {
    fn node(&self, field: CardField) -> Option<&Node<'_>> {
        self.fields.iter().find(|(own, _)| *own == field).map(|(_, node)| node)
    }

    /// Where a field is, or where the entry is if it lacks the field.
    pub fn span_of(&self, field: CardField) -> Span {
        self.node(field).map_or(&self.at, |node| &node.at).clone()
    }

    pub fn has(&self, field: CardField) -> bool {
        self.node(field).is_some_and(|node| !matches!(&node.value, Value::Text(text) if text.is_empty()))
    }
}

impl<'a> Checker<'a> {
    pub fn new(entry: &'a Entry<'a>) -> Self {
        Self { entry, faults: Vec::new() }
    }

    pub fn fail(&mut self, field: CardField, fault: Diagnostic) {
        self.faults.push((self.entry.span_of(field), fault));
    }

    pub fn card(&mut self) -> Card {
        let name = self.required(CardField::Name, "this card has no name");
        let kind = self.read(CardField::Kind, value::kind);
        let mut number =
            |field: CardField| self.read(field, |text| value::number(field.name(), text)).unwrap_or(0);
        let [cost, damage, speed, energy] =
            [CardField::Cost, CardField::Damage, CardField::Speed, CardField::Energy].map(&mut number);
        let tier = self.read(CardField::Tier, value::tier);
        let emblem = Some(self.name(CardField::Emblem)).filter(|emblem| !value::is_nothing(emblem));
        if kind == Some(Kind::Faction) && tier.is_some_and(|tier| tier != Tier::default()) {
            self.fail(
                CardField::Tier,
                Diagnostic::error("a faction card has no tier").hint("leave it empty"),
            );
        } else if emblem.is_some() && kind.is_some_and(|kind| kind != Kind::Faction) {
            self.fail(
                CardField::Emblem,
                Diagnostic::error("only a faction card has an emblem").hint("leave it empty"),
            );
        }
        let former = |text: &str| value::text("a former name", text, NAME_CHARS).map(value::one_line);
        let trait_name = |text: &str| value::text("a trait", text, TEXT_CHARS).map(value::one_line);
        Card {
            name,
            kind: kind.unwrap_or_default(),
            faction: self.required(CardField::Faction, "this card has no faction"),
            cost,
            damage,
            speed,
            energy,
            tier: tier.filter(|_| kind != Some(Kind::Faction)),
            grants: self.list(CardField::Grants, value::tier),
            traits: self.list(CardField::Traits, trait_name),
            text: self.wording(CardField::Text),
            plays_as: self.wording(CardField::PlaysAs),
            flavor: self.wording(CardField::Flavor),
            art: self.picture(CardField::Art),
            formerly: self.list(CardField::Formerly, former),
            rulings: self.list(CardField::Rulings, |text| value::text("a ruling", text, TEXT_CHARS)),
            extra: self.extra(),
            emblem,
        }
    }

    /// The colour and symbol that the entry gives to the faction with this name.
    pub fn faction(&mut self, name: String) -> Faction {
        let color = |text: &str| (!value::is_nothing(text)).then(|| value::color(text)).transpose();
        Faction {
            name,
            color: self.read(CardField::Color, color).flatten(),
            symbol: self.picture(CardField::Symbol),
        }
    }

    pub fn keyword(&mut self) -> Keyword {
        Keyword {
            name: self.required(CardField::Name, "this keyword has no name"),
            means: self.filled(CardField::Means, "this keyword has no `means`", Self::wording),
            reminder: self.wording(CardField::Reminder),
        }
    }

    pub fn required(&mut self, field: CardField, missing: &str) -> String {
        self.filled(field, missing, Self::name)
    }

    fn filled(
        &mut self,
        field: CardField,
        missing: &str,
        read: fn(&mut Self, CardField) -> String,
    ) -> String {
        let (before, text) = (self.faults.len(), read(self, field));
        if text.is_empty() && self.faults.len() == before {
            let hint = match (self.entry.place)(&self.entry.at).column {
                Some(_) => "fill it in",
                None => "add the key, with its value in quotes",
            };
            self.fail(field, Diagnostic::error(missing).hint(hint));
        }
        text
    }

    /// Words that may hold markup. A dash stands for none.
    fn wording(&mut self, field: CardField) -> String {
        Some(markup::normalise(self.text(field, TEXT_CHARS)))
            .filter(|text| !value::is_blank(text))
            .unwrap_or_default()
    }

    fn name(&mut self, field: CardField) -> String {
        value::one_line(self.text(field, NAME_CHARS))
    }

    fn text(&mut self, field: CardField, most: usize) -> String {
        self.read(field, |text| value::text(field.name(), text, most)).unwrap_or_default()
    }

    fn picture(&mut self, field: CardField) -> Option<Asset> {
        let pictures = self.entry.pictures;
        let name = Some(self.text(field, TEXT_CHARS)).filter(|name| !value::is_nothing(name))?;
        self.keep_fault(&self.entry.span_of(field), pictures.find(&name))
    }

    /// A field that is left out is read as empty text.
    fn read<T>(&mut self, field: CardField, read: impl Fn(&str) -> Result<T, Diagnostic>) -> Option<T> {
        match self.entry.node(field) {
            Some(node) => self.single(field.name(), node, read),
            None => self.keep_fault(&self.entry.at, read("")),
        }
    }

    fn single<T>(
        &mut self,
        what: &str,
        node: &Node<'_>,
        read: impl Fn(&str) -> Result<T, Diagnostic>,
    ) -> Option<T> {
        let read = match &node.value {
            Value::Text(text) => read(&value::normalise(text)),
            Value::Unreadable(fault) => Err(fault.clone()),
            _ => Err(Diagnostic::error(format!("{what} takes one value here, not a list or table"))
                .hint("take the brackets away")),
        };
        self.keep_fault(&node.at, read)
    }

    fn keep_fault<T>(&mut self, at: &Span, read: Result<T, Diagnostic>) -> Option<T> {
        read.map_err(|fault| self.faults.push((at.clone(), fault))).ok()
    }

    fn list<T>(&mut self, field: CardField, read: impl Fn(&str) -> Result<T, Diagnostic>) -> Vec<T> {
        let Some(node) = self.entry.node(field).filter(|_| self.entry.has(field)) else { return Vec::new() };
        let in_cell: Vec<_>;
        let items = match &node.value {
            Value::List(items) => items,
            _ => {
                let split = |cell: &str| {
                    Ok(value::split(field, &value::text(field.name(), cell, CARD_ITEMS * TEXT_CHARS)?))
                };
                let items = self.single(field.name(), node, split).unwrap_or_default().into_iter();
                in_cell =
                    items.map(|item| Node { at: node.at.clone(), value: Value::Text(item.into()) }).collect();
                &in_cell
            }
        };
        if !self.within_limit(field.name(), &node.at, items.len()) {
            return Vec::new();
        }
        let item = |text: &str| (!value::is_nothing(text)).then(|| read(text)).transpose();
        items.iter().filter_map(|node| self.single(field.name(), node, item)?).collect()
    }

    fn extra(&mut self) -> BTreeMap<String, String> {
        let entry = self.entry;
        if !self.within_limit("extra", &entry.at, entry.extra.len()) {
            return BTreeMap::new();
        }
        let field = |Pair { key, key_at, node }: &Pair<'_>| {
            let key = self.keep_fault(key_at, value::text("this key", &value::normalise(key), NAME_CHARS))?;
            let text = self.single(&key, node, |text| value::text(&key, text, TEXT_CHARS))?;
            (!text.is_empty()).then_some((key, text))
        };
        entry.extra.iter().filter_map(field).collect()
    }

    fn within_limit(&mut self, what: &str, at: &Span, items: usize) -> bool {
        if items > CARD_ITEMS {
            let fault = Diagnostic::error(format!("{what} has more than the limit of {CARD_ITEMS} items"));
            self.faults.push((at.clone(), fault.hint("take some out")));
        }
        items <= CARD_ITEMS
    }
}
