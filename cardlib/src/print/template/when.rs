//! Which cards a layer or variant is for.

use super::TemplateField;
use super::table::{Table, Value};
use crate::card::{Card, Colour, Kind};
use crate::input::key;
use crate::print::options::{Options, choose};
use crate::report::Diagnostic;

/// Tests that must all pass.
#[derive(Debug, Default)]
pub(in crate::print) struct When(Vec<Test>);

#[derive(Debug)]
enum Test {
    Kind(Vec<Kind>),
    Equals(TemplateField, Vec<String>),
    Filled(TemplateField, bool),
    Longer(f64),
    NoArt(bool),
    LowInk(bool),
}

const KINDS: [(&str, Kind); 4] = [
    ("unit", Kind::Unit),
    ("building", Kind::Building),
    ("banner", Kind::Faction),
    ("faction", Kind::Faction),
];

impl When {
    pub(super) fn read(owner: &Table<'_>) -> Self {
        let Some(table) = owner.get("when").and_then(Value::table) else { return Self::default() };
        let mut tests = Vec::new();
        for (name, place, value) in table.entries() {
            let words = || value.list().into_iter();
            match name {
                "kind" => tests.push(Test::Kind(words().filter_map(|word| word.choice(&KINDS)).collect())),
                "has" | "lacks" => {
                    let fields = words().filter_map(|word| word.parse(TemplateField::named));
                    tests.extend(fields.map(|field| Test::Filled(field, name == "has")));
                }
                "longer-than" => tests.extend(value.number(0.0..=100_000.0).map(Test::Longer)),
                "no-art" => tests.extend(value.flag().map(Test::NoArt)),
                "low-ink" => tests.extend(value.flag().map(Test::LowInk)),
                "tier-color" => {
                    let colours = Colour::ALL.map(|colour| (colour.name(), colour.name()));
                    let colour = |word: &str| choose(word, &colours).map(key).map_err(Diagnostic::error);
                    tests.push(Test::Equals(
                        TemplateField::TierColour,
                        words().filter_map(|word| word.parse(colour)).collect(),
                    ));
                }
                "extra" => {
                    for (name, _, value) in value.table().iter().flat_map(Table::entries) {
                        tests.push(Test::Equals(TemplateField::Extra(key(name)), keys(value)));
                    }
                }
                _ => match TemplateField::named(name) {
                    Ok(field) => tests.push(Test::Equals(field, keys(value))),
                    Err(fault) => {
                        let others = "the other tests are has, lacks, longer-than, no-art and low-ink";
                        table.fault(fault.hint(others), place);
                    }
                },
            }
        }
        Self(tests)
    }

    pub fn holds(&self, card: &Card, options: &Options) -> bool {
        self.0.iter().all(|test| match test {
            Test::Kind(kinds) => kinds.contains(&card.kind),
            Test::Equals(field, values) => field.is_among(card, values),
            // Art that is not printed must not take the place of what would stand there.
            Test::Filled(TemplateField::Art, wanted) => (card.art.is_some() && options.art) == *wanted,
            Test::Filled(field, wanted) => field.of(card).trim().is_empty() != *wanted,
            Test::Longer(length) => {
                // A new paragraph wastes half a line or so.
                let weight = |c| if c == '\n' { 25.0 } else { 1.0 };
                card.text.chars().chain(card.flavor.chars()).map(weight).sum::<f64>() > *length
            }
            Test::NoArt(wanted) => options.art != *wanted,
            Test::LowInk(wanted) => options.ink.is_low() == *wanted,
        })
    }

    pub(super) fn fields(&self) -> impl Iterator<Item = &TemplateField> {
        self.0.iter().filter_map(|test| match test {
            Test::Equals(field, _) | Test::Filled(field, _) => Some(field),
            _ => None,
        })
    }
}

fn keys(value: Value<'_>) -> Vec<String> {
    value.list().into_iter().filter_map(Value::text_or_number).map(key).collect()
}
