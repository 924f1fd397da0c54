//! The players. Each is asked for one action at a time, and sees only a [`View`].

mod ability;
mod army;
mod economy;
mod fight;
mod force;
mod heuristic;
mod measure;
mod merit;
mod outlook;
mod prompt;
mod random;
mod sample;
mod score;
mod worth;

use serde::Serialize;

use super::view::View;
use crate::card::CardId;
use crate::chance::Chance;
use crate::game::{Action, Choice, Rules};
use heuristic::Heuristic;
pub(super) use merit::{Merit, Merits};
pub(super) use prompt::Prompt;
pub(super) use worth::best_start;

/// Who plays a deck.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Bot {
    /// Values each card by its numbers and text, and attacks when the odds are good.
    #[default]
    Heuristic,
    /// Picks among the legal actions by chance: a floor to measure against.
    Random,
}

/// A bot in one game.
#[derive(Debug, Clone)]
pub(super) struct Player<'a> {
    chance: Chance,
    /// The random player has none.
    heuristic: Option<Heuristic<'a>>,
}

impl<'a> Player<'a> {
    pub fn new(bot: Bot, rules: &Rules<'a>, list: &'a [(CardId, u32)], mut chance: Chance) -> Self {
        let heuristic = (bot == Bot::Heuristic).then(|| Heuristic::new(rules, list, &mut chance));
        Self { chance, heuristic }
    }

    /// How much it would like the table to be like this. The random player does not mind.
    pub fn rate(&mut self, view: &View<'_>) -> f32 {
        match &self.heuristic {
            Some(heuristic) => heuristic.rate(view),
            None => self.chance.below(1000) as f32,
        }
    }

    /// One of some options, which are never none, by chance.
    pub fn pick_at_random(&mut self, options: &[Choice]) -> Choice {
        options[self.chance.below(options.len())]
    }

    /// A legal action, or `None` to go on. Manage, cycle and the option always get an action.
    pub fn answer(&mut self, prompt: Prompt, view: &View<'_>) -> Option<Action> {
        match &mut self.heuristic {
            Some(heuristic) => heuristic.answer(prompt, view),
            None => random::answer(prompt, view, &mut self.chance),
        }
    }
}
