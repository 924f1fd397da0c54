//! The house rules that would change a verdict. Each is found by judging the log again under it.

use super::Case;
use super::judging::{HINT_DIVISOR, NOTE_DIVISOR, first_fault};
use crate::house::{House, Setting};
use crate::report::{Diagnostic, Severity, Verdict, words};

/// For each rule, the house rules that can change its verdict. No house rule changes a rule that is not
/// listed.
const RELEVANT_RULES: [(&str, &[&str]); 9] = [
    ("deck.", &["unit_deck", "building_deck", "faction_deck", "max_copies"]),
    ("setup.", &["hand_size", "resource_cap", "unique_scope"]),
    ("buy.", &["grants_cover_lower", "unique_scope", "destroyed"]),
    ("clash.", &["guards_protect", "fire_range", "intercepts"]),
    ("sell.", &["sell_engaged"]),
    ("hand.", &["destroyed", "hand_size"]),
    ("draw.", &["destroyed", "hand_size"]),
    ("claim", &["resource_cap", "repair_amount"]),
    ("resource.", &["resource_cap"]),
];

impl Case<'_> {
    /// The values worth trying for a rule: a switch's other position, a number's default, and the
    /// numbers that the header itself suggests.
    fn other_values(&self, setting: &Setting) -> Vec<String> {
        let usual = House::default()
            .settings()
            .into_iter()
            .filter(|usual| usual.key == setting.key)
            .map(|usual| usual.value);
        let mut values: Vec<_> =
            setting.choices.iter().map(|&choice| choice.to_owned()).chain(usual).collect();
        let sizes = self.lists.iter().flatten().flat_map(|list| &list.check.sizes);
        values.extend(
            sizes
                .filter(|size| setting.key == format!("{}_deck", size.kind))
                .map(|size| size.found.to_string()),
        );
        for (_, _, placing) in &self.log.placings {
            values.extend(match (setting.key, placing) {
                ("hand_size", super::log::Placing::Hand { known, unseen }) => {
                    Some((known.len() as u32 + unseen).to_string())
                }
                (
                    "resource_cap",
                    super::log::Placing::Building {
                        resources: super::log::ListedResources::Exactly(held),
                        ..
                    },
                ) if *held > self.log.house.resource_cap => Some(held.to_string()),
                _ => None,
            });
        }
        values.retain(|value| *value != setting.value);
        values.sort_unstable();
        values.dedup();
        values.truncate(3);
        values
    }

    /// Judges the log again under each other value of these house rules, and gives the first line then at
    /// fault.
    fn rejudge(&self, divisor: u64, is_wanted: impl Fn(&Setting) -> bool) -> Vec<(Setting, Option<u32>)> {
        let mut found = Vec::new();
        for setting in self.log.house.settings().iter().filter(|setting| is_wanted(setting)) {
            for value in self.other_values(setting) {
                let mut house = self.log.house;
                let Ok(()) = house.apply(setting.key, &value) else { continue };
                let of_decks =
                    self.deck_violations(Some(house)).first().and_then(|violation| violation.place().line());
                let first = of_decks.map(Some).or_else(|| first_fault(&self.script(house), divisor));
                found.extend(first.map(|first| (Setting { value, ..setting.clone() }, first)));
            }
        }
        found
    }

    pub(super) fn add_house_hints(&mut self) {
        let Some(first) =
            self.judgement.violations.first().filter(|first| first.severity() == Severity::Illegal)
        else {
            return;
        };
        let (id, line) = (first.rule().map_or("", |rule| rule.id), first.place().line());
        let is_paying = id.starts_with("pay.") || id.starts_with("manage.");
        let keys =
            RELEVANT_RULES.iter().find(|(start, _)| id.starts_with(start)).map_or(&[][..], |(_, keys)| keys);
        let rejudge = self.rejudge(HINT_DIVISOR, |setting| {
            keys.contains(&setting.key) || is_paying && setting.key == "resource_cap"
        });
        let hints = rejudge.into_iter().filter_map(|(setting, fault)| match fault {
            None => Some(format!("legal with {setting}")),
            later => (later > line).then(|| format!("this line is legal with {setting}")),
        });
        self.judgement.violations[0].0.hints.extend(hints);
    }

    /// For a legal log, a note of the house rules under which it would not be. This judges it again
    /// for each switch, so there is none for a log that needed a long search.
    pub fn stricter_tables(&self) -> Option<Diagnostic> {
        let is_quick = self.record.as_ref().is_some_and(|record| !record.was_long);
        let is_wanted = is_quick && self.judgement.verdict == Verdict::Legal;
        let rejudge = self.rejudge(NOTE_DIVISOR, |setting| is_wanted && !setting.choices.is_empty());
        let stricter: Vec<_> = rejudge
            .iter()
            .filter_map(|(setting, fault)| Some(format!("{setting} (line {})", (*fault)?)))
            .collect();
        (!stricter.is_empty())
            .then(|| Diagnostic::note(format!("it would be illegal with {}", words::list(stricter, "or"))))
    }
}
