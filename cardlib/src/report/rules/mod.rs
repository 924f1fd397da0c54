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
