//! The bot that tries to win. It knows no card or faction by name.

use super::Prompt;
use super::outlook::Outlook;
use super::worth::Preferences;
use crate::card::CardId;
use crate::card::text::footprint::{Aspects, Topics};
use crate::chance::Chance;
use crate::game::{Action, Cycled, PieceId, Rules, Step, Verb};
use crate::simulate::view::View;

/// How many of its ideas for one prompt card text may rule out before it gives up.
const PROPOSALS: usize = 8;

#[derive(Debug, Clone)]
pub(super) struct Heuristic<'a> {
    pub preferences: Preferences<'a>,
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
            preferences: Preferences::new(rules, list, chance),
            outlook: Outlook::default(),
            has_sold: false,
            planned: Vec::new(),
            placed: None,
        }
    }

    pub fn answer(&mut self, prompt: Prompt, view: &View<'_>) -> Option<Action> {
        // Asking again gives a different proposal only for moves and shots.
        let proposals = if [Prompt::Move, Prompt::Fire].contains(&prompt) { PROPOSALS } else { 1 };
        let is_free = view.merits.restricted.difference(Aspects::SHOOTING).is_empty()
            && !view.rules.has(Topics::TRIGGERS)
            && prompt != Prompt::Further;
        if is_free {
            return self.propose(prompt, view);
        }
        let allowed = std::iter::from_fn(|| self.propose(prompt, view))
            .take(proposals)
            .find(|action| !may_be_refused(view, action) || view.allows(action));
        allowed.or_else(|| match prompt {
            Prompt::Manage => Some(Action::Manage {
                drop: view.dues().into_iter().map(|(card, _)| card).collect(),
                pay: None,
            }),
            Prompt::Cycle => Some(Action::Cycle { cards: Cycled::Unseen(0), draw: None }),
            Prompt::Option => Some(Action::Pass),
            _ => None,
        })
    }

    /// The next planned action that still makes sense.
    pub fn next_planned(&mut self, view: &View<'_>) -> Option<Action> {
        let is_sound = |action: &Action| match *action {
            Action::Fire { shooter, target } => (view.table.piece(shooter).zip(view.table.piece(target)))
                .is_some_and(|(shooter, target)| view.ask().check_shot(shooter, target).is_ok()),
            _ => true,
        };
        std::iter::from_fn(|| self.planned.pop()).find(is_sound)
    }

    /// How good it finds the table after one of the answers to a choice.
    pub fn rate(&self, view: &View<'_>) -> f32 {
        view.score(self.outlook.price.max(0.2)) + view.firepower()
    }

    fn propose(&mut self, prompt: Prompt, view: &View<'_>) -> Option<Action> {
        if let Some(action) = self.next_planned(view) {
            return Some(action);
        }
        if std::mem::take(&mut self.has_sold) {
            self.outlook.renew(view, &self.preferences);
        }
        match prompt {
            Prompt::Manage => {
                self.placed = None;
                self.outlook.renew(view, &self.preferences);
                Some(self.manage(view))
            }
            Prompt::Cycle => Some(self.cycle(view)),
            Prompt::Repair => self.repair(view),
            Prompt::Move => self.move_defender(view),
            Prompt::Sell => self.sell(view),
            Prompt::Option => Some(self.option(view)),
            Prompt::Further => self.purchase(view).map(|(action, _)| action),
            Prompt::Prepare | Prompt::Strike | Prompt::Recover => self.use_ability(prompt, view),
            Prompt::Clash => self.pick_fight(view),
            Prompt::Choose => self.choose(view),
            Prompt::Fire => self.use_ability(prompt, view).or_else(|| self.fire(view)),
            Prompt::Withdraw => self.withdraw(view),
        }
    }
}

/// Whether text could stand in the way of an action that the bot has checked by the rules alone.
fn may_be_refused(view: &View<'_>, action: &Action) -> bool {
    let aspects = match action.verb() {
        Verb::Move | Verb::Retreat | Verb::Choose => Aspects::MOVING,
        Verb::Maneuver | Verb::Clash | Verb::Intercept => Aspects::ATTACKING,
        Verb::Buy if view.table.turn.step > Step::Option => return true,
        Verb::Buy => Aspects::BUYING,
        Verb::Sell => Aspects::SELLING,
        _ => Aspects::empty(),
    };
    view.rules.has(Topics::TRIGGERS) || view.merits.restricted.intersects(aspects)
}
