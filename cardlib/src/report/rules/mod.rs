//! Every rule of both games: the one text that verdicts, `rout rules` and the manual quote.

mod model;

pub use model::{Basis, Rule, Ruleset};

impl Rule {
    /// Every rule of both games, in the order of play.
    pub fn all() -> impl Iterator<Item = &'static Rule> {
        card::ALL.iter().chain(pursuit::ALL).copied()
    }

    /// The rule with this id or, failing that, the rules that have every one of these words.
    /// A word may be the start of a longer one, and `buy` finds every `buy.` rule first.
    pub fn find(query: &str) -> Vec<&'static Rule> {
        let query = query.trim().to_lowercase();
        let exact: Vec<_> = Self::all().filter(|rule| rule.id == query).collect();
        if !exact.is_empty() {
            return exact;
        }
        let split = |text: &str| {
            text.to_lowercase()
                .split(|c: char| !c.is_alphanumeric())
                .filter(|word| !word.is_empty())
                .map(String::from)
                .collect::<Vec<_>>()
        };
        let wanted = split(&query);
        let has_all = |text: &str| {
            let words = split(text);
            wanted
                .iter()
                .map(|word| word.strip_suffix('s').filter(|stem| stem.len() > 2).unwrap_or(word))
                .all(|stem| words.iter().any(|word| word.starts_with(stem)))
        };
        let whole = |rule: &Rule| {
            [rule.id, rule.topic, rule.text, rule.ruling.unwrap_or_default(), rule.reason.unwrap_or_default()]
                .join(" ")
        };
        let mut found: Vec<_> = Self::all().filter(|rule| has_all(&whole(rule))).collect();
        found.sort_by_key(|rule| !has_all(rule.id));
        found
    }

    /// The ids that `typed` may be a typo for.
    pub fn ids_near(typed: &str) -> Vec<&'static str> {
        let mut ids: Vec<_> = Self::all()
            .map(|rule| rule.id)
            .filter(|id| strsim::osa_distance(id, &typed.to_lowercase()) <= 2)
            .collect();
        ids.dedup();
        ids
    }
}

/// Declares a static for each rule of a game, and `ALL`.
macro_rules! rules {
    ($game:ident: $($topic:literal {
        $($name:ident = $id:literal $basis:ident $text:literal $(ruling $ruling:literal)? $(because $reason:literal)?;)*
    })*) => {
        $($(pub(crate) static $name: super::Rule = super::Rule {
            id: $id,
            game: super::Ruleset::$game,
            topic: $topic,
            basis: super::Basis::$basis,
            text: $text,
            ruling: rules!(@optional $($ruling)?),
            reason: rules!(@optional $($reason)?),
        };)*)*
        pub(super) static ALL: &[&super::Rule] = &[$($(&$name,)*)*];
    };
    (@optional) => { None };
    (@optional $text:literal) => { Some($text) };
}

pub(crate) mod card;
pub(crate) mod pursuit;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_ruling_gives_its_reason() {
        for rule in Rule::all() {
            let ruled = rule.basis == Basis::Ruling || rule.ruling.is_some();
            assert_eq!(ruled, rule.reason.is_some(), "{}", rule.id);
        }
    }
}
