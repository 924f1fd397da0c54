//! Every rule of both games: the one text that verdicts, `rout rules` and the manual quote.

use std::fmt;

use serde::Serialize;

/// What a rule, or a clause of one, rests on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Basis {
    /// The rulebook says so.
    Printed,
    /// The rulebook is silent or unclear, and this project has settled it.
    Ruling,
    /// A house rule in force at this table.
    House,
}

impl fmt::Display for Basis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Printed => "printed",
            Self::Ruling => "ruling",
            Self::House => "house",
        })
    }
}

/// Which of the two games.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Ruleset {
    /// The card game.
    Rout,
    /// The wargame's rout phase.
    Pursuit,
}

/// A rule with a stable id.
#[derive(Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Rule {
    /// What verdicts cite, such as `buy.grant`.
    pub id: &'static str,
    /// The game that it belongs to.
    pub game: Ruleset,
    /// The heading that it stands under.
    pub topic: &'static str,
    /// What `text` rests on.
    pub basis: Basis,
    /// The rule itself.
    pub text: &'static str,
    /// What a ruling adds to a printed rule.
    pub ruling: Option<&'static str>,
    /// Why the ruling is as it is.
    pub reason: Option<&'static str>,
}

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

    /// The ids that `typed` may be a slip for.
    pub fn ids_near(typed: &str) -> Vec<&'static str> {
        let mut ids: Vec<_> = Self::all()
            .map(|rule| rule.id)
            .filter(|id| strsim::osa_distance(id, &typed.to_lowercase()) <= 2)
            .collect();
        ids.dedup();
        ids
    }

    /// The rule for a terminal `width` columns wide, with its ruling and the reason for it.
    pub fn render(&self, width: usize, style: super::Style) -> String {
        let [bold, plain] = if style == super::Style::Plain { ["", ""] } else { ["\x1b[1m", "\x1b[0m"] };
        let game = if self.game == Ruleset::Pursuit { ", pursuit" } else { "" };
        let mut text = format!("{bold}{}{plain} ({}{game})", self.id, self.basis);
        for (lead, part) in [("", Some(self.text)), ("Ruling: ", self.ruling), ("Why: ", self.reason)] {
            let lines =
                part.map(|part| super::words::wrap(&format!("{lead}{part}"), width.saturating_sub(2)));
            text.extend(lines.iter().flat_map(|lines| lines.lines()).map(|line| format!("\n  {line}")));
        }
        text
    }

    /// The words to show for a violation of the clause with this basis.
    pub(crate) fn quote(&self, basis: Basis) -> String {
        match (self.ruling, basis) {
            (Some(ruling), Basis::Ruling) => format!("{} {ruling}", self.text),
            _ => self.text.to_owned(),
        }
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
