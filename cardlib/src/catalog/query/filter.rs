//! `field:value`: the fields, and what each takes.

use super::{Comparison, Figure, Figures, Operand, Part, Test};
use crate::card::text::KEYWORDS;
use crate::card::{Colour, Kind, Tier};
use crate::input::nearest;
use crate::report::Diagnostic;
use crate::report::words::list;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum QueryField {
    Words(Part),
    Faction,
    Trait,
    Kind,
    Keyword,
    Tier,
    Grants,
    Number(Figure),
}

pub(super) const FIELDS: [(&str, QueryField); 13] = [
    ("name", QueryField::Words(Part::Name)),
    ("text", QueryField::Words(Part::Text)),
    ("flavor", QueryField::Words(Part::Flavor)),
    ("kind", QueryField::Kind),
    ("faction", QueryField::Faction),
    ("trait", QueryField::Trait),
    ("keyword", QueryField::Keyword),
    ("tier", QueryField::Tier),
    ("grants", QueryField::Grants),
    ("cost", QueryField::Number(Figure::Cost)),
    ("damage", QueryField::Number(Figure::Damage)),
    ("speed", QueryField::Number(Figure::Speed)),
    ("energy", QueryField::Number(Figure::Energy)),
];

const ALIASES: [(&str, QueryField); 6] = [
    ("k", QueryField::Kind),
    ("f", QueryField::Faction),
    ("traits", QueryField::Trait),
    ("kw", QueryField::Keyword),
    ("flavour", QueryField::Words(Part::Flavor)),
    ("grant", QueryField::Grants),
];

impl QueryField {
    pub fn named(name: &str) -> Option<Self> {
        FIELDS
            .iter()
            .chain(&ALIASES)
            .find(|(known, _)| known.eq_ignore_ascii_case(name))
            .map(|(_, field)| *field)
    }

    pub fn is_ordered(self) -> bool {
        matches!(self, Self::Tier | Self::Grants | Self::Number(_))
    }

    pub fn example(self) -> &'static str {
        match self {
            Self::Words(_) => "`name:wall` or `text:\"draw 1 card\"`",
            Self::Faction => "`faction:iron`",
            Self::Trait => "`trait:hound`",
            Self::Kind => "`kind:unit`",
            Self::Keyword => "`keyword:unique`",
            Self::Tier => "`tier:green`, `tier:green2` or `tier>=2`",
            Self::Grants => "`grants:cyan`, `grants:cyan1` or `grants:any`",
            Self::Number(_) => "`cost<=3`, `cost:2..4` or `damage>energy`",
        }
    }
}

fn equal(figure: Figure, value: u8) -> Test {
    Test::Compare(figure, Comparison::Equal, Operand::Number(value.into()))
}

fn not_among(value: &str, what: &str, known: &[&str]) -> Diagnostic {
    Diagnostic::error(format!("`{value}` is not a {what}"))
        .suggesting(nearest(value, known.iter().copied()))
        .hint(format!("use {}", list(known, "or")))
}

/// The one of `known` that `value` is, in the singular or plural, or is the start of.
fn choose(value: &str, known: &[&str]) -> Option<usize> {
    let value = value.to_lowercase();
    let fits = |name: String| name.starts_with(&value) || value.strip_suffix('s') == Some(&name);
    let mut fitting = (0..known.len()).filter(|&index| fits(known[index].to_lowercase()));
    fitting.next().filter(|_| fitting.next().is_none())
}

pub(super) fn kind(value: &str) -> Result<Test, Diagnostic> {
    let names = ["unit", "building", "faction", "banner"];
    let index = choose(value, &names).ok_or_else(|| not_among(value, "kind of card", &names))?;
    Ok(equal(Figure::Kind, *Kind::ALL.get(index).unwrap_or(&Kind::Faction) as u8))
}

pub(super) fn keyword(value: &str) -> Result<Test, Diagnostic> {
    let index = choose(value, &KEYWORDS).ok_or_else(|| not_among(value, "keyword", &KEYWORDS))?;
    Ok(Test::Keyword(KEYWORDS[index].to_lowercase()))
}

/// A comparison with a number, a range or another of the card's numbers.
pub(super) fn number(figure: Figure, comparison: Comparison, value: &str) -> Result<Test, Diagnostic> {
    let compare = |comparison, value: &str| {
        let operand = match QueryField::named(value) {
            Some(QueryField::Number(other)) => Operand::Figure(other),
            Some(QueryField::Tier) => Operand::Figure(Figure::TierNumber),
            _ => Operand::Number(value.strip_suffix(".0").unwrap_or(value).parse().map_err(|_| {
                Diagnostic::error(format!("`{value}` is not a whole number from 0 up"))
                    .suggesting(nearest(value, ["cost", "damage", "speed", "energy"]))
            })?),
        };
        Ok::<_, Diagnostic>(Test::Compare(figure, comparison, operand))
    };
    let range = value.split_once("..").or_else(|| value.split_once('…')).filter(|ends| *ends != ("", ""));
    let Some((low, high)) = range else { return compare(comparison, value) };
    if comparison != Comparison::Equal {
        return Err(Diagnostic::error("a range goes with `:`, `=` or `!=`"));
    }
    if low.parse::<u32>().is_ok_and(|low| high.parse().is_ok_and(|high| low > high)) {
        return Err(Diagnostic::error("this range runs backwards").suggesting([format!("{high}..{low}")]));
    }
    let ends = [(Comparison::AtLeast, low), (Comparison::AtMost, high)].into_iter();
    let given = ends.filter(|(_, end)| !end.is_empty());
    given.map(|(comparison, end)| compare(comparison, end)).collect::<Result<_, _>>().map(Test::All)
}

/// A colour, a number or both. `green2` with `>=` is green, and at least 2.
pub(super) fn tier(comparison: Comparison, value: &str) -> Result<Test, Diagnostic> {
    let (word, rest) = value.split_at(value.find(|c: char| !c.is_alphabetic()).unwrap_or(value.len()));
    if word.is_empty() || QueryField::named(value).is_some() {
        return number(Figure::TierNumber, comparison, value);
    }
    let names = Colour::ALL.map(Colour::name);
    let colour = choose(word, &names).ok_or_else(|| not_among(word, "tier colour", &names))?;
    let coloured = equal(Figure::TierColour, Figures::code(Some(Colour::ALL[colour])));
    match rest.trim_start_matches([' ', '-', '_', ':']) {
        "" if comparison == Comparison::Equal => Ok(coloured),
        "" => Err(Diagnostic::error("colours have no order: give a number too")),
        rest => Ok(Test::All(vec![coloured, number(Figure::TierNumber, comparison, rest)?])),
    }
}

/// `any` and `none`, for a tier or grants: the test, if `value` is one of them.
pub(super) fn presence(value: &str, wrap: impl Fn(Test) -> Test) -> Option<Test> {
    let any = wrap(Test::Compare(Figure::TierNumber, Comparison::AtLeast, Operand::Number(0)));
    match &*value.to_lowercase() {
        "any" | "*" => Some(any),
        "none" => Some(Test::Not(any.into())),
        _ => None,
    }
}

impl Test {
    /// Whether a test made by [`tier`] accepts this one.
    pub(crate) fn accepts_tier(&self, tier: Tier) -> bool {
        match self {
            Self::All(tests) => tests.iter().all(|test| test.accepts_tier(tier)),
            Self::Compare(figure, comparison, operand) => {
                Figures::of_tier(tier).pass(*figure, *comparison, *operand)
            }
            _ => false,
        }
    }
}
