//! A rule, and how it is quoted.

use std::fmt;

use serde::Serialize;

use crate::report::{Style, words};

/// What a rule, or a clause of one, rests on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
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
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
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
    /// The rule for a terminal `width` columns wide, with its ruling and the reason for it.
    pub fn render(&self, width: usize, style: Style) -> String {
        let [bold, plain] = if style == Style::Plain { ["", ""] } else { ["\x1b[1m", "\x1b[0m"] };
        let game = if self.game == Ruleset::Pursuit { ", pursuit" } else { "" };
        let mut text = format!("{bold}{}{plain} ({}{game})", self.id, self.basis);
        for (lead, part) in [("", Some(self.text)), ("Ruling: ", self.ruling), ("Why: ", self.reason)] {
            let lines = part.map(|part| words::wrap(&format!("{lead}{part}"), width.saturating_sub(2)));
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
