//! Comparing and improving deck lists with bots' games.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cardlib::card::CardSet;
use cardlib::deck::{Deck, Draft};
use cardlib::report::Faults;
use cardlib::simulate::{Budget, Comparison, Entrant, Improvement};

use super::context::Context;
use super::decks::DeckList;

/// The most characters of a path that name its deck in a report.
const LONGEST_NAME: usize = 32;

/// A deck with its cards, and what a report calls it.
#[derive(Debug, Clone)]
pub struct NamedDeck {
    pub name: String,
    pub deck: Deck,
    pub cards: Arc<CardSet>,
}

impl NamedDeck {
    pub fn of(name: impl Into<String>, list: &DeckList) -> Self {
        Self { name: name.into(), deck: list.deck.clone(), cards: list.set.cards.clone() }
    }

    pub fn entrant(&self) -> Entrant<'_> {
        Entrant::new(&self.name, &self.deck, &self.cards)
    }
}

/// The decks as they were typed, with long ones cut short and like ones numbered.
pub fn names(decks: &[PathBuf]) -> Vec<String> {
    let short = |path: &PathBuf| match path.display().to_string() {
        whole if whole.chars().count() <= LONGEST_NAME => whole,
        _ => path.file_name().unwrap_or_default().to_string_lossy().chars().take(LONGEST_NAME).collect(),
    };
    let names: Vec<_> = decks.iter().map(short).collect();
    let numbered =
        |(number, name): (usize, &String)| match names.iter().filter(|other| *other == name).count() {
            1 => name.clone(),
            _ => format!("{name} ({number})"),
        };
    (1..).zip(&names).map(numbered).collect()
}

impl Context {
    /// Opens decks, and gives the faults of all that cannot be opened.
    pub fn named_decks(&self, paths: &[PathBuf]) -> Result<Vec<NamedDeck>, Faults> {
        let (mut decks, mut faults) = (Vec::new(), Vec::new());
        for (path, name) in paths.iter().zip(names(paths)) {
            match self.open_list(Path::new(path)) {
                Ok(list) => decks.push(NamedDeck::of(name, &list)),
                Err(more) => faults.extend(more),
            }
        }
        if faults.is_empty() { Ok(decks) } else { Err(faults.into_iter().collect()) }
    }

    pub fn compare(
        &self,
        decks: &[NamedDeck; 2],
        against: &[PathBuf],
        budget: Budget,
        progress: impl Fn(u32) + Sync,
    ) -> Result<Comparison, Faults> {
        let opponents = self.named_decks(against)?;
        let entrants: Vec<_> = opponents.iter().map(NamedDeck::entrant).collect();
        Comparison::play(
            decks.each_ref().map(NamedDeck::entrant),
            &entrants,
            &self.house()?,
            budget,
            progress,
        )
    }

    /// The search's report, and the list with its changes made.
    pub fn improve<'a>(
        &self,
        list: &'a DeckList,
        pinned: &[String],
        against: &[PathBuf],
        budget: Budget,
        progress: impl Fn(u32) + Sync,
    ) -> Result<(Improvement, Draft<'a>), Faults> {
        let (own, opponents, mut draft) =
            (NamedDeck::of(list.title(), list), self.named_decks(against)?, list.as_text()?);
        let entrants: Vec<_> = opponents.iter().map(NamedDeck::entrant).collect();
        let found = Improvement::search(own.entrant(), pinned, &entrants, &self.house()?, budget, progress)?;
        // Cards are added first, so that a section is never empty and its place in the list stays known.
        for change in &found.changes {
            draft.add(&change.name, change.after.saturating_sub(change.before))?;
        }
        for change in found.changes.iter().filter(|change| change.after < change.before) {
            draft.remove(&change.name, change.before - change.after)?;
        }
        Ok((found, draft))
    }
}
