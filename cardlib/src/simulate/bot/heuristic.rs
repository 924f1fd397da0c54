//! The bot that tries to win. It knows no card or faction by name.

use super::Prompt;
use super::outlook::Outlook;
use super::worth::Taste;
use crate::card::CardId;
use crate::deck::chance::Chance;
use crate::game::{Action, PieceId, Rules};
use crate::simulate::view::View;

#[derive(Debug, Clone)]
pub(super) struct Heuristic<'a> {
    pub taste: Taste<'a>,
    /// As of the start of its turn, or of its last sale.
    pub outlook: Outlook,
    pub has_sold: bool,
    /// Actions planned together, such as a volley, last first.
    pub planned: Vec<Action>,
    /// In the move step, the last unit that it moved. Those before it are where they should be.
    pub placed: Option<PieceId>,
}

impl<'a> Heuristic<'a> {
    pub fn new(rules: &Rules<'a>, list: &'a [(CardId, u32)], chance: &mut Chance) -> Self {
        Self {
            taste: Taste::new(rules, list, chance),
            outlook: Outlook::default(),
            has_sold: false,
            planned: Vec::new(),
            placed: None,
        }
    }

    pub fn answer(&mut self, prompt: Prompt, view: &View<'_>) -> Option<Action> {
        if let Some(action) = self.planned.pop() {
            return Some(action);
        }
        if std::mem::take(&mut self.has_sold) {
            self.outlook.renew(view, &self.taste);
        }
        match prompt {
            Prompt::Manage => {
                self.placed = None;
                self.outlook.renew(view, &self.taste);
                Some(self.manage(view))
            }
            Prompt::Cycle => Some(self.cycle(view)),
            Prompt::Repair => self.repair(view),
            Prompt::Move => self.march(view),
            Prompt::Sell => self.sell(view),
            Prompt::Option => Some(self.option(view)),
            Prompt::Prepare | Prompt::Strike | Prompt::Recover => self.use_ability(prompt, view),
            Prompt::Clash => self.pick_fight(view),
            Prompt::Choose => self.choose(view),
            Prompt::Fire => self.use_ability(prompt, view).or_else(|| self.fire(view)),
            Prompt::Withdraw => self.withdraw(view),
        }
    }
}

/// The item that scores highest, with its score. The first wins a tie.
pub(super) fn best<T>(scored: impl IntoIterator<Item = (T, f32)>) -> Option<(T, f32)> {
    scored.into_iter().reduce(|best, next| if next.1 > best.1 { next } else { best })
}
