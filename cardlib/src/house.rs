//! House rules: the places where tables may differ.

use std::ops::RangeInclusive;

use serde::Serialize;

use crate::input::limits::HOUSE_BYTES;
use crate::input::{Source, nearest};
use crate::report::{Diagnostic, Faults, words};

/// The house rules in force. The default is the game as printed, with this project's rulings.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct House {
    pub(crate) unit_deck: u32,
    pub(crate) building_deck: u32,
    pub(crate) faction_deck: u32,
    pub(crate) hand_size: u32,
    pub(crate) resource_cap: u32,
    pub(crate) repair_amount: u32,
    pub(crate) max_copies: Option<u32>,
    pub(crate) grants_cover_lower: bool,
    /// `unique_scope = "table"`
    pub(crate) unique_on_table: bool,
    /// `fire_range = "space"`
    pub(crate) fire_within_space: bool,
    pub(crate) guards_protect: bool,
    /// `destroyed = "recycled"`
    pub(crate) recycle_destroyed: bool,
    pub(crate) intercepts: bool,
    pub(crate) sell_engaged: bool,
}

impl Default for House {
    fn default() -> Self {
        Self {
            unit_deck: 30,
            building_deck: 15,
            faction_deck: 6,
            hand_size: 5,
            resource_cap: 6,
            repair_amount: 2,
            max_copies: None,
            grants_cover_lower: false,
            unique_on_table: false,
            fire_within_space: false,
            guards_protect: false,
            recycle_destroyed: false,
            intercepts: true,
            sell_engaged: true,
        }
    }
}

/// One house rule and its value, as a log's `house` line writes them.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Setting {
    /// Such as `guards_protect`.
    pub key: &'static str,
    /// Such as `true`, `6` or `table`.
    pub value: String,
    /// The values of a rule that is a switch. Empty for a number.
    pub choices: Vec<&'static str>,
}

enum RuleValue<'a> {
    Number(&'a mut u32, RangeInclusive<u32>),
    Limit(&'a mut Option<u32>),
    /// With its words for off and on.
    Switch(&'a mut bool, [&'static str; 2]),
}

const BOOLEAN: [&str; 2] = ["false", "true"];

/// The text with plain spaces and quotes in place of those that word processors and chat programs put in.
fn as_typed(text: &str) -> String {
    let plain = |c: char| match c {
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => None,
        '“' | '”' | '„' | '«' | '»' => Some('"'),
        '‘' | '’' => Some('\''),
        _ if c.is_whitespace() && !c.is_ascii() => Some(' '),
        _ => Some(c),
    };
    text.chars().filter_map(plain).collect()
}

impl House {
    fn values(&mut self) -> [(&'static str, RuleValue<'_>); 14] {
        [
            ("unit_deck", RuleValue::Number(&mut self.unit_deck, 0..=999)),
            ("building_deck", RuleValue::Number(&mut self.building_deck, 1..=999)),
            ("faction_deck", RuleValue::Number(&mut self.faction_deck, 0..=999)),
            ("hand_size", RuleValue::Number(&mut self.hand_size, 0..=99)),
            ("resource_cap", RuleValue::Number(&mut self.resource_cap, 0..=99)),
            ("repair_amount", RuleValue::Number(&mut self.repair_amount, 0..=99)),
            ("max_copies", RuleValue::Limit(&mut self.max_copies)),
            ("grants_cover_lower", RuleValue::Switch(&mut self.grants_cover_lower, BOOLEAN)),
            ("unique_scope", RuleValue::Switch(&mut self.unique_on_table, ["player", "table"])),
            ("fire_range", RuleValue::Switch(&mut self.fire_within_space, ["base", "space"])),
            ("guards_protect", RuleValue::Switch(&mut self.guards_protect, BOOLEAN)),
            ("destroyed", RuleValue::Switch(&mut self.recycle_destroyed, ["removed", "recycled"])),
            ("intercepts", RuleValue::Switch(&mut self.intercepts, BOOLEAN)),
            ("sell_engaged", RuleValue::Switch(&mut self.sell_engaged, BOOLEAN)),
        ]
    }

    /// Reads a TOML file of `key = value` lines.
    ///
    /// # Errors
    /// Every unknown key and impossible value, each with its line.
    pub fn read(source: &Source) -> Result<Self, Faults> {
        if source.text().len() > HOUSE_BYTES {
            let message = format!("the house rules are larger than the limit of {} MB", HOUSE_BYTES >> 20);
            return Err(Diagnostic::error(message).at(source.whole()).into());
        }
        let source = &Source::new(source.name(), as_typed(source.text()));
        let table = toml::de::DeTable::parse(source.text()).map_err(|fault| {
            Diagnostic::error(fault.message().trim_end())
                .at(source.place(fault.span().unwrap_or_default()))
                .hint("house rules are TOML, such as `guards_protect = true` or `destroyed = \"recycled\"`")
        })?;
        let (mut house, mut faults) = (Self::default(), Faults::default());
        for (key, value) in table.get_ref() {
            if let Err(fault) = house.apply(key.get_ref(), &source.text()[value.span()]) {
                faults.push(fault.at(source.place(key.span().start..value.span().end)));
            }
        }
        faults.or(house)
    }

    /// Sets one rule, as a log's `house KEY = VALUE` line does.
    ///
    /// # Errors
    /// If there is no such rule, or it cannot have that value.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), Faults> {
        Ok(self.apply(key, value)?)
    }

    pub(crate) fn apply(&mut self, key: &str, value: &str) -> Result<(), Diagnostic> {
        let value = value.trim_matches(['"', '\'', '“', '”', '‘', '’']).to_lowercase();
        let wanted = key.to_lowercase().replace('-', "_");
        let Some((key, rule)) = self.values().into_iter().find(|(name, _)| *name == wanted) else {
            let keys = Self::default().values().map(|(name, _)| name);
            let fault = Diagnostic::error(format!("there is no house rule `{key}`"));
            return Err(fault
                .suggesting(nearest(key, keys))
                .hint(format!("the house rules are {}", words::list(keys, "and"))));
        };
        let wrong = |allowed: String| Diagnostic::error(format!("{key} must be {allowed}, not `{value}`"));
        let number = |range: RangeInclusive<u32>| {
            let allowed = format!("a whole number from {} to {}", range.start(), range.end());
            value.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| wrong(allowed))
        };
        match rule {
            RuleValue::Number(field, range) => *field = number(range)?,
            RuleValue::Limit(field) if value == "none" => *field = None,
            RuleValue::Limit(field) => *field = Some(number(1..=999)?),
            RuleValue::Switch(field, words) if words.contains(&&*value) => *field = value == words[1],
            RuleValue::Switch(_, [off, on]) => return Err(wrong(format!("{off} or {on}"))),
        }
        Ok(())
    }

    /// Every rule with its value.
    pub fn settings(&self) -> Vec<Setting> {
        let mut house = *self;
        let setting = |(key, rule)| {
            let (value, choices) = match rule {
                RuleValue::Number(number, _) => (number.to_string(), Vec::new()),
                RuleValue::Limit(limit) => (limit.map_or("none".into(), |n| n.to_string()), Vec::new()),
                RuleValue::Switch(on, words) => (words[usize::from(*on)].to_owned(), words.to_vec()),
            };
            Setting { key, value, choices }
        };
        house.values().into_iter().map(setting).collect()
    }

    /// The rules that are not at their default.
    pub fn changes(&self) -> Vec<Setting> {
        if *self == Self::default() {
            return Vec::new();
        }
        let defaults = Self::default().settings();
        self.settings().into_iter().filter(|setting| !defaults.contains(setting)).collect()
    }
}

impl std::fmt::Display for Setting {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let quote = if self.choices.is_empty() || self.choices == BOOLEAN { "" } else { "\"" };
        write!(f, "{} = {quote}{}{quote}", self.key, self.value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changes_read_back() {
        let text = "hand_size = 7\nmax_copies = 3\ndestroyed = \"recycled\"\nintercepts = false";
        let house = House::read(&Source::new("house.toml", text)).unwrap();
        assert!(house.recycle_destroyed && !house.intercepts && house.hand_size == 7);
        assert_eq!(house.changes().iter().map(Setting::to_string).collect::<Vec<_>>().join("\n"), text);
    }

    #[test]
    fn spaces_and_quotes_from_a_word_processor_are_read() {
        let read = |text| House::read(&Source::new("house.toml", text)).unwrap();
        let pasted = read(
            "\u{200b}unit_deck =\u{a0}31\u{202f}\n\u{3000}unique_scope\u{a0}= “table”\ndestroyed = ‘recycled’",
        );
        assert!(pasted.unit_deck == 31 && pasted.unique_on_table && pasted.recycle_destroyed);
    }

    #[test]
    fn every_fault_is_reported_with_its_line() {
        let faults = House::read(&Source::new("h", "guard_protect = true\nhand_size = -1")).unwrap_err();
        assert_eq!(faults.iter().map(|f| f.place().line()).collect::<Vec<_>>(), [Some(1), Some(2)]);
        assert!(faults.to_string().contains("did you mean `guards_protect`?"));
    }
}
