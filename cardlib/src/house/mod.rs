//! House rules: the places where tables may differ.

mod restrictions;

use std::ops::RangeInclusive;

use serde::Serialize;
use toml::de::{DeTable, DeValue};

pub(crate) use self::restrictions::CopyLimits;
use self::restrictions::{NAMING_KEYS, POOL_KEYS, Restrictions};
use crate::card::{CardSet, Pin};
use crate::input::limits::HOUSE_BYTES;
use crate::input::{Source, nearest};
use crate::report::rules::card::CLASH_INTERCEPT;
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
    pub(crate) restrictions: &'static Restrictions,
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
            restrictions: Restrictions::NONE,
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

/// The most unknown names that are reported. Each costs a pass over the cards.
const UNKNOWN_NAMES: usize = 10;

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
        let table = DeTable::parse(source.text()).map_err(|fault| {
            Diagnostic::error(fault.message().trim_end())
                .at(source.place(fault.span().unwrap_or_default()))
                .hint("house rules are TOML, such as `guards_protect = true` or `destroyed = \"recycled\"`")
        })?;
        let (mut house, mut faults) = (Self::default(), Faults::default());
        let mut restrictions = Restrictions::default();
        let mut entries = Vec::from_iter(table.get_ref());
        entries.sort_by_key(|(key, _)| key.span().start);
        for (key, value) in entries {
            let name = key.get_ref().to_lowercase();
            let near = nearest(&name, POOL_KEYS);
            let applied = if NAMING_KEYS.contains(&&*name) || POOL_KEYS.contains(&&*name) {
                restrictions.apply(&name, value.get_ref())
            } else if near.is_empty() {
                house.apply(key.get_ref(), &source.text()[value.span()])
            } else {
                Err(Diagnostic::error(format!("there is no house rule `{name}`")).suggesting(near))
            };
            if let Err(fault) = applied {
                faults.push(fault.at(source.place(key.span().start..value.span().end.max(key.span().end))));
            }
        }
        house.restrictions = restrictions.interned()?;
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
        if let Some(key) = NAMING_KEYS.into_iter().find(|known| known.eq_ignore_ascii_case(key)) {
            let (typed, mut changed) = (as_typed(value), self.restrictions.clone());
            changed
                .apply(key, DeValue::parse(typed.trim()).map_err(|_| restrictions::wrong(key))?.get_ref())?;
            self.restrictions = changed.interned()?;
            return Ok(());
        }
        let value = value.trim_matches(['"', '\'', '“', '”', '‘', '’']).to_lowercase();
        let wanted = key.to_lowercase().replace('-', "_");
        let Some((key, rule)) = self.values().into_iter().find(|(name, _)| *name == wanted) else {
            let keys = [&Self::default().values().map(|(name, _)| name)[..], &NAMING_KEYS].concat();
            let fault = Diagnostic::error(format!("there is no house rule `{key}`"));
            return Err(fault
                .suggesting(nearest(key, keys.iter().copied()))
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

    /// Every number and switch with its value.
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

    /// The rules that are not at their default, with any bans and limits.
    pub fn changes(&self) -> Vec<Setting> {
        if *self == Self::default() {
            return Vec::new();
        }
        let defaults = Self::default().settings();
        let changed = self.settings().into_iter().filter(|setting| !defaults.contains(setting));
        let named = self.restrictions.written().into_iter();
        changed.chain(named.map(|(key, value)| Setting { key, value, choices: Vec::new() })).collect()
    }

    /// The rules that a log must state to be judged alike by a judge with the `usual` rules, and by one with none.
    pub(crate) fn stated_beside(&self, usual: &Self) -> Vec<Setting> {
        let (changes, usual) = (self.changes(), usual.settings());
        let overruled =
            self.settings().into_iter().filter(|own| !usual.contains(own) && !changes.contains(own));
        overruled.chain(changes.iter().cloned()).collect()
    }

    /// The cards that every deck must be built from, if the file locks them. A path starts from its folder.
    pub fn pool(&self) -> Option<&Pin> {
        self.restrictions.pool.as_ref()
    }

    pub(crate) fn copy_limits(&self, cards: &CardSet) -> CopyLimits {
        CopyLimits::new(self.restrictions, self.max_copies, cards)
    }

    /// A warning for each ban or limit that names none of these cards, and so has no effect.
    pub(crate) fn unknown_names(&self, cards: &CardSet) -> impl Iterator<Item = Diagnostic> {
        let names = self.restrictions.banned.iter().chain(self.restrictions.limits.keys());
        names.filter(|name| cards.id(name).is_none()).take(UNKNOWN_NAMES).map(|name| {
            let message =
                format!("the house rules restrict `{name}`, which is no card of {}", cards.origin());
            Diagnostic::warning(message).suggesting(cards.names().suggest(name))
        })
    }
}

impl House {
    /// For each house rule: a rule that it changes, words of that rule, and what they become.
    fn rewordings(&self) -> [(&'static str, &'static str, &'static str, String); 14] {
        let limit = self.max_copies.unwrap_or_default();
        [
            ("unit_deck", "deck.unit-count", "30", self.unit_deck.to_string()),
            ("building_deck", "deck.building-count", "15", self.building_deck.to_string()),
            ("faction_deck", "deck.faction-count", "6", self.faction_deck.to_string()),
            (
                "max_copies",
                "deck.copies",
                "There is no copy limit unless the house sets max_copies, which then applies to units and buildings",
                format!("A deck holds at most {limit} of each unit and building"),
            ),
            ("hand_size", "setup.hand", "five", self.hand_size.to_string()),
            ("hand_size", "draw.count", "5", self.hand_size.to_string()),
            ("resource_cap", "resource.cap", "6", self.resource_cap.to_string()),
            ("repair_amount", "repair.unengaged", "2", self.repair_amount.to_string()),
            (
                "grants_cover_lower",
                "buy.grant",
                "exactly the card's tier",
                "the card's tier, or a higher one of its colour".into(),
            ),
            ("unique_scope", "buy.unique", "You cannot have", "All players together cannot have".into()),
            (
                "fire_range",
                "clash.target",
                "at any distance",
                "in the shooter's own space (intercepts aside)".into(),
            ),
            ("guards_protect", "clash.target", "guarded or not", "but not to a guarded building".into()),
            ("intercepts", "clash.intercept", CLASH_INTERCEPT.text, "There are no intercepts.".into()),
            ("sell_engaged", "sell.value", "any of your units", "any of your unengaged units".into()),
        ]
    }

    /// Makes a violation quote its rule as this table plays it.
    pub(crate) fn reword(&self, violation: &mut Diagnostic) {
        let Some((rule, basis)) = violation.0.rule else { return };
        let (changes, mut text, mut applied) = (self.changes(), rule.quote(basis), Vec::new());
        for (key, _, usual, here) in self.rewordings().into_iter().filter(|(_, id, ..)| *id == rule.id) {
            if let Some(setting) = changes.iter().find(|setting| setting.key == key) {
                text = text.replacen(usual, &here, 1);
                applied.push(setting);
            }
        }
        if !applied.is_empty() {
            violation.0.house_wording =
                Some(format!("{text} (House rule: {}.)", words::list(applied, "and")));
        }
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
    fn a_rule_is_quoted_as_the_table_plays_it() {
        use crate::report::{Rule, rules::card::CLASH_TARGET};
        for (key, id, usual, _) in House::default().rewordings() {
            assert!(Rule::find(id)[0].text.contains(usual), "{key} changes words that {id} lacks");
        }
        let mut violation = Diagnostic::illegal(&CLASH_TARGET, "");
        House::default().reword(&mut violation);
        assert_eq!(violation.0.rule_text().unwrap(), CLASH_TARGET.text);
        House { guards_protect: true, ..House::default() }.reword(&mut violation);
        let text = violation.0.rule_text().unwrap();
        assert!(text.contains("but not to a guarded building") && text.ends_with("guards_protect = true.)"));
    }

    #[test]
    fn bans_and_limits_read_back_from_lines_that_fit_a_log() {
        let many: Vec<_> = (0..500).map(|number| format!("\"Card \\\"{number}\\\"\"")).collect();
        let text = format!("banned = [{}]\n[limits]\nTank = 1\n\"Man-at-Arms\" = 0", many.join(",\n"));
        let (house, mut again) = (House::read(&Source::new("h", text)).unwrap(), House::default());
        assert_eq!((house.restrictions.banned.len(), house.restrictions.limits["Tank"]), (500, 1));
        for setting in house.changes() {
            assert!(setting.to_string().len() < crate::input::limits::LOG_LINE_BYTES - 10);
            again.set(setting.key, &setting.value).unwrap();
        }
        assert_eq!(again, house);
    }

    #[test]
    fn a_malformed_restriction_is_a_fault_on_its_line() {
        let text = "banned = [1]\nlimits = { Tank = -1 }\ncards = 3\nrevision = \"new\"";
        let faults = House::read(&Source::new("h", text)).unwrap_err();
        assert_eq!(faults.iter().filter_map(|f| f.place().line()).collect::<Vec<_>>(), [1, 2, 3, 4]);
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
