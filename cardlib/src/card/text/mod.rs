//! What a card's text means.
//!
//! `outline` divides the text into words and sentences, `grammar` reads each sentence as a `tree`, and
//! `wording` writes a tree back. `footprint` says what a tree bears on, and `reach` what an unread
//! sentence could.

mod bearing;
mod brackets;
pub(crate) mod coverage;
pub(crate) mod footprint;
#[cfg(test)]
pub(crate) mod generate;
mod grammar;
mod near_miss;
mod outline;
pub(crate) mod reach;
mod read;
mod sentences;
mod spellings;
#[cfg(test)]
mod tests;
pub(crate) mod tree;
mod vocabulary;
mod word;
pub(crate) mod wording;

use std::ops::Range;
use std::sync::Arc;

use coverage::Coverage;
use footprint::{Aspects, Topics};
pub(crate) use near_miss::near_miss;
pub(crate) use outline::{KEYWORDS, Outline};
use reach::Reach;
pub(crate) use read::faults;
pub use sentences::Sentence;
use tree::{Ability, Clause, Counter, Figure, Filter, Noun, Standing, Token, Triggered};
pub(crate) use vocabulary::{Keywords, Vocabulary};

use super::Kind;

/// One card's text, or its `plays_as` if it has one.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Text {
    /// What the judge runs, in the order printed.
    pub clauses: Vec<Clause>,
    /// The other sentences. They are never guessed at.
    pub unread: Vec<Unread>,
    /// The keywords that it has, the designer's own among them.
    pub keywords: Vec<String>,
    /// The standing text among the clauses, with that of its keywords.
    pub standing: Vec<(Standing, Coverage)>,
    pub topics: Topics,
    /// What it may ask about a card that has just left play.
    pub recalled: Aspects,
    // The bots ask these of every card in every turn.
    is_unique: bool,
    is_attachment: bool,
    /// Whether it matters which card it picks from a hand, beyond that card's going under the deck.
    pub identifies_hidden: bool,
    pub tokens: Vec<Token>,
    pub counters: Vec<Counter>,
    /// The names, factions and traits that it speaks of.
    families: Vec<String>,
    /// The printed words outside brackets, in their standard spelling, sorted.
    words: Vec<String>,
    /// Each printed ability's place in `clauses`, if it is run.
    abilities: Vec<Option<usize>>,
}

/// A sentence that the judge cannot run.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Unread {
    /// Without its reminders and its full stop.
    pub written: String,
    pub span: Range<usize>,
    /// The word at which reading stopped. It is `None` if the sentence ended too soon.
    pub stop: Option<Range<usize>>,
    /// There are several if it may also alter what is run before it.
    pub reach: Vec<Reach>,
    /// Whether it has the form of a keyword that nobody has defined.
    pub is_keyword: bool,
}

impl Text {
    /// Every name, faction and trait that it speaks of, its tokens' included.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.families.iter().chain(self.tokens.iter().map(|token| &token.name)).map(String::as_str)
    }

    pub fn is_unique(&self) -> bool {
        self.is_unique
    }

    pub fn has_keyword(&self, name: &str) -> bool {
        self.clauses
            .iter()
            .any(|clause| matches!(clause, Clause::Keyword(own) if own.name.eq_ignore_ascii_case(name)))
            || self
                .keywords
                .iter()
                .any(|own| own.eq_ignore_ascii_case(name) && !self.topics.contains(Topics::KEYWORDS))
    }

    pub fn mentions(&self, word: &str) -> bool {
        self.words.binary_search_by(|own| own.as_str().cmp(word)).is_ok()
    }

    /// The cards that it may arrive on, if it is an Attach card.
    pub fn hosts(&self) -> impl Iterator<Item = &Filter> {
        self.clauses
            .iter()
            .filter_map(|clause| if let Clause::Attach(host) = clause { Some(host) } else { None })
    }

    pub fn is_attachment(&self) -> bool {
        self.is_attachment
    }

    /// Whether an ability or a trigger of its own can make it an attachment.
    pub fn attaches_itself(&self) -> bool {
        self.topics.contains(Topics::ATTACHES)
    }

    /// Whether some card of this kind could be its host.
    pub fn attaches_to(&self, host: Kind) -> bool {
        let is_of_kind =
            |noun: &Noun| *noun == Noun::Card || (*noun == Noun::Building) == (host == Kind::Building);
        self.hosts().any(|filter| filter.nouns.iter().any(is_of_kind))
    }

    /// What it always adds to one of its own figures, such as its manage cost.
    pub fn always(&self, figure: Figure) -> u32 {
        self.standing.iter().filter_map(|(standing, _)| standing.fixed_addition(figure)).map(u32::from).sum()
    }

    pub fn manage(&self) -> u32 {
        self.always(Figure::Manage)
    }

    /// How many abilities are printed, the unread ones included.
    pub fn ability_count(&self) -> usize {
        self.abilities.len()
    }

    /// The ability printed in this place, counted from 0, if the judge can run it.
    pub fn ability(&self, printed: usize) -> Option<&Ability> {
        if let Clause::Ability(ability) = &self.clauses[(*self.abilities.get(printed)?)?] {
            Some(ability)
        } else {
            None
        }
    }

    /// Each ability that the judge can run, with its printed place.
    pub fn abilities(&self) -> impl Iterator<Item = (usize, &Ability)> {
        (0..self.ability_count()).filter_map(|printed| Some((printed, self.ability(printed)?)))
    }

    /// Each clause in the standard wording.
    pub fn read_as(&self) -> Vec<String> {
        self.clauses.iter().map(wording::clause).collect()
    }
}

/// A clause that works without being used.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Passive<'t> {
    Standing(&'t Standing),
    Triggered(&'t Arc<Triggered>),
}

/// Visits the standing text and the triggers, with those of the keywords that the card still `has`.
pub(crate) fn each_passive<'t>(
    clauses: &'t [Clause],
    has: &mut dyn FnMut(&str) -> bool,
    visit: &mut impl FnMut(Passive<'t>),
) {
    for clause in clauses {
        match clause {
            Clause::Standing(standing) => visit(Passive::Standing(standing)),
            Clause::Triggered(triggered) => visit(Passive::Triggered(triggered)),
            Clause::Keyword(keyword) if has(&keyword.name) => each_passive(&keyword.clauses, has, visit),
            Clause::Keyword(_) | Clause::Unique | Clause::Attach(_) | Clause::Ability(_) => {}
        }
    }
}
