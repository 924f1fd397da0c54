//! The random player. It holds back only from what would make it beat itself.

use super::Prompt;
use crate::chance::Chance;
use crate::game::{Action, Verb, candidates};
use crate::simulate::view::View;

/// It thinks of selling, or of dropping a card that it could pay for, once in so many times.
const RARELY: usize = 20;

pub(super) fn answer(prompt: Prompt, view: &View<'_>, chance: &mut Chance) -> Option<Action> {
    let (verbs, may_go_on): (&[Verb], _) = match prompt {
        Prompt::Manage => return Some(manage(view, chance)),
        Prompt::Cycle => (&[Verb::Cycle], false),
        Prompt::Repair => (&[Verb::Repair], true),
        Prompt::Move => (&[Verb::Move], true),
        Prompt::Sell if chance.below(RARELY) == 0 => (&[Verb::Sell], true),
        Prompt::Prepare | Prompt::Recover => (&[Verb::Use], true),
        Prompt::Option => (&[Verb::Buy, Verb::OnDeck, Verb::Maneuver, Verb::Cycle, Verb::Pass], false),
        Prompt::Further => (&[Verb::Buy, Verb::OnDeck, Verb::Maneuver], true),
        Prompt::Clash => (&[Verb::Clash, Verb::Intercept], true),
        Prompt::Choose if chance.below(4) == 0 => (&[Verb::Choose], true),
        Prompt::Fire => (&[Verb::Fire], false),
        Prompt::Withdraw => (&[Verb::Move, Verb::Retreat], true),
        Prompt::Sell | Prompt::Strike | Prompt::Choose => return None,
    };
    let is_wasted = |action: &Action| match action {
        Action::Sell { card, .. } => view.table.buildings(view.seat).all(|building| building.id == *card),
        Action::Repair { card, .. } => view.table.piece(*card).is_some_and(|piece| piece.wounds == 0),
        _ => false,
    };
    let mut actions = candidates(view.rules, view.table, view.seat, view.hand);
    actions.retain(|action| verbs.contains(&action.verb()) && !is_wasted(action));
    while !actions.is_empty() {
        let pick = chance.below(actions.len() + usize::from(may_go_on));
        let action = (pick < actions.len()).then(|| actions.swap_remove(pick))?;
        if view.allows(&action) {
            return Some(action);
        }
    }
    None
}

fn manage(view: &View<'_>, chance: &mut Chance) -> Action {
    let (mut dues, mut funds) = (view.dues(), view.funds());
    chance.shuffle(&mut dues);
    dues.retain(|&mut (_, owed)| {
        let is_kept = owed <= funds && chance.below(RARELY) > 0;
        funds -= if is_kept { owed } else { 0 };
        !is_kept
    });
    Action::Manage { drop: dues.into_iter().map(|(card, _)| card).collect(), pay: None }
}
