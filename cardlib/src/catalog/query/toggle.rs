//! Switching a filter on or off in a typed query, as the buttons under a search box do.

use super::{Query, Test};
use crate::input::key;

/// What one filter's button shows and does.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Toggle {
    /// The filter, such as `kind:unit`.
    pub term: String,
    /// Whether the query has it, however it was spelt.
    pub is_on: bool,
    /// The query with the filter switched the other way.
    pub query: String,
}

impl Query {
    /// A [`Toggle`] for each of a group of filters. Those that are on are joined with `or`, and narrow the rest
    /// of the query. A malformed query is kept as it was typed, with every filter off.
    pub fn toggles(text: &str, terms: &[String]) -> Vec<Toggle> {
        let tests: Vec<_> = terms.iter().map(|term| Some(Self::parse(term).ok()?.test)).collect();
        let index_of =
            |test: &Test| tests.iter().position(|own| own.as_ref().is_some_and(|own| is_same(own, test)));
        let (mut chosen, mut rest) = (Vec::new(), Vec::new());
        // The cards are not known here, so any word may be the name of one of their extra fields.
        let words =
            || text.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c)).map(String::from).collect();
        match Self::parse_with(text, &words) {
            Ok(query) => {
                for (clause, test) in query.clauses() {
                    match alternatives(test).into_iter().map(index_of).collect::<Option<Vec<_>>>() {
                        // A second clause of the group narrows the first, so the two cannot be joined.
                        Some(indices) if chosen.is_empty() => chosen = indices,
                        _ => rest.push(clause),
                    }
                }
            }
            Err(_) => rest.push(text.trim().to_owned()),
        }
        let toggle = |(at, term): (usize, &String)| {
            let is_on = chosen.contains(&at);
            let after = chosen.iter().copied().filter(|&other| other != at).chain((!is_on).then_some(at));
            let after: Vec<_> = after.map(|at| &*terms[at]).collect();
            let group = if after.len() > 1 { format!("({})", after.join(" or ")) } else { after.concat() };
            Toggle { term: term.clone(), is_on, query: format!("{} {group}", rest.join(" ")).trim().into() }
        };
        terms.iter().enumerate().map(toggle).collect()
    }

    /// The parts that a card must all pass, each as it would be typed among others.
    fn clauses(&self) -> Vec<(String, &Test)> {
        match &self.test {
            Test::Any(sides) => match &sides[..] {
                [Test::All(terms)] => {
                    self.terms.iter().map(|span| self.text[span.clone()].to_owned()).zip(terms).collect()
                }
                _ => vec![(format!("({})", self.text), &self.test)],
            },
            _ => Vec::new(),
        }
    }
}

/// A test without the brackets around it.
fn unwrapped(mut test: &Test) -> &Test {
    while let Test::All(inner) | Test::Any(inner) = test
        && let [only] = &inner[..]
    {
        test = only;
    }
    test
}

fn alternatives(test: &Test) -> Vec<&Test> {
    match unwrapped(test) {
        Test::Any(sides) => sides.iter().collect(),
        only => vec![only],
    }
}

fn is_same(one: &Test, other: &Test) -> bool {
    match (unwrapped(one), unwrapped(other)) {
        // A faction's test also holds where it was typed.
        (Test::Faction(_, one), Test::Faction(_, other)) => key(one) == key(other),
        (one, other) => one == other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_filter_is_switched_and_the_rest_stays_as_typed() {
        let terms = ["kind:unit", "kind:building", "faction:\"Old Iron\""].map(String::from);
        for (typed, on, with_unit_switched) in [
            ("", [false; 3], "kind:unit"),
            ("K=Unit \"a (b\" tier: green 2", [true, false, false], "\"a (b\" tier: green 2"),
            ("tank or reef", [false; 3], "(tank or reef) kind:unit"),
            ("kind:building -kind:unit", [false, true, false], "-kind:unit (kind:building or kind:unit)"),
            ("(kind:building OR k:unit) ore", [true, true, false], "ore kind:building"),
            ("kind:unit or f:«old iron»", [true, false, true], "faction:\"Old Iron\""),
            ("(kind:unit or ore)", [false; 3], "(kind:unit or ore) kind:unit"),
            ("kind:unit kind:building", [true, false, false], "kind:building"),
            ("rarity:rare kind:unit", [true, false, false], "rarity:rare"),
            ("kind:unti", [false; 3], "kind:unti kind:unit"),
            ("cots>3", [false; 3], "cots>3 kind:unit"),
        ] {
            let toggles = Query::toggles(typed, &terms);
            assert_eq!(Vec::from_iter(toggles.iter().map(|toggle| toggle.is_on)), on, "{typed}");
            assert_eq!(toggles[0].query, with_unit_switched);
        }
    }
}
