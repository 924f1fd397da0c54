//! The players. Each is asked for one action at a time, and sees only a [`View`].

mod ability;
mod alternatives;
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

use serde::{Deserialize, Serialize};

use super::view::View;
use crate::card::CardId;
use crate::chance::Chance;
use crate::game::{Action, Choice, Rules};
use heuristic::Heuristic;
pub(super) use merit::{ListMerits, Merit, Merits};
pub(super) use outlook::text_factors;
pub(super) use prompt::Prompt;
pub(super) use worth::{Plan, best_start};

/// Who plays a deck.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Bot {
    /// Values each card by its numbers and text, and attacks when the odds are good.
    #[default]
    Heuristic,
    /// Picks among the legal actions by chance: a floor to measure against.
    Random,
    /// Plays on from deals that fit what it has seen, and takes what wins most. It is some thousand times slower.
    Strong,
}

impl Bot {
    /// Every kind, the usual one first. A person may choose any of them to play against.
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Heuristic, Self::Strong, Self::Random].into_iter()
    }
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
        let heuristic = (bot != Bot::Random).then(|| Heuristic::new(rules, list, &mut chance));
        Self { chance, heuristic }
    }

    /// How much it would like the table to be like this. The random player does not mind.
    pub fn rate(&mut self, view: &View<'_>) -> f32 {
        match &self.heuristic {
            Some(heuristic) => heuristic.rate(view),
            None => self.chance.below(1000) as f32,
        }
    }

    /// A number from its own chance, to seed another sequence with.
    pub fn seed(&mut self) -> u64 {
        self.chance.below(u32::MAX as usize) as u64
    }

    /// How boldly it attacks and how much it builds. The random player has no plan.
    pub fn plan(&self) -> Option<Plan> {
        self.heuristic.as_ref().map(|heuristic| heuristic.preferences.plan)
    }

    pub fn follow(&mut self, plan: Plan, view: &View<'_>) {
        if let Some(heuristic) = &mut self.heuristic {
            heuristic.preferences.plan = plan;
            heuristic.outlook.renew(view, &heuristic.preferences);
        }
    }

    /// The answers to a prompt that are worth trying beside its own. The engine may refuse some.
    pub fn alternatives(&self, prompt: Prompt, view: &View<'_>) -> Vec<Option<Action>> {
        match (&self.heuristic, prompt) {
            (Some(heuristic), Prompt::Option) => heuristic.options(view).into_iter().map(Some).collect(),
            (Some(heuristic), Prompt::Clash) => {
                heuristic.fights(view).into_iter().map(Some).chain([None]).collect()
            }
            _ => Vec::new(),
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
