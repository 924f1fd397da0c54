//! The nearest legal actions to one that is refused.

use super::Explainer;
use crate::game::{Action, Verb, candidates};
use crate::judge::log::Statement;
use crate::judge::state::Failure;
use crate::judge::words::verb_word;
use crate::report::rules::card::{BUY_ATTACH, BUY_PLACE, PAY_EXACT, PLACE_EXISTS};
use crate::report::words;

const SHOWN: usize = 4;
/// On a crowded table, only this many of the nearest are tried.
const TRIED: usize = 200;

impl Explainer<'_, '_> {
    pub(super) fn instead(&mut self, failure: Failure) -> Option<String> {
        let (script, state, entry) = (self.script(), self.state(), self.entry());
        let verb = if let Statement::Bill { .. } = entry.statement {
            Verb::Manage
        } else {
            entry.statement.verb().filter(|&verb| verb != Verb::Turn)?
        };
        let (seat, who, writer) = (entry.seat, self.actor(), script.writer());
        let all = candidates(&script.rules, &state.table, seat, &state.unseen[seat.index()].known());
        let named: Vec<_> = entry.statement.mentions().iter().map(|name| script.card(name.card)).collect();
        // The first card named is the one that acts, and counts for most.
        let nearness = |line: &str| {
            (1..)
                .zip(&named)
                .map(|(rank, name)| if line.contains(name) { 12 / rank } else { 0 })
                .sum::<usize>()
        };
        let is_like = |other: Verb| {
            other == verb || [verb, other].iter().all(|verb| matches!(verb, Verb::Move | Verb::Retreat))
        };
        let like = all.iter().filter(|action| is_like(action.verb())).take(TRIED * 10);
        let mut like: Vec<_> =
            like.filter_map(|action| Some((writer.action(&state.table, seat, action)?, action))).collect();
        like.sort_by_key(|(line, _)| std::cmp::Reverse(nearness(line)));
        like.truncate(TRIED);
        like.retain(|(_, action)| self.search.allows(state, seat, action));
        let is_misplaced = [&BUY_PLACE, &BUY_ATTACH, &PLACE_EXISTS, &PAY_EXACT]
            .iter()
            .any(|rule| rule.id == failure.rule().id);
        let is_same_card = |(_, action): &(_, &Action)| matches!((action, &entry.statement), (Action::Buy { card, .. }, Statement::Buy { card: wanted, .. }) if card == wanted);
        if is_misplaced && like.iter().any(is_same_card) {
            like.retain(is_same_card);
        } else if verb == Verb::Buy && !like.is_empty() {
            let mut offers = Vec::new();
            for (_, action) in like {
                let Action::Buy { card, .. } = *action else { continue };
                let cost = state.ask(self.search, |evaluator| evaluator.cost(seat, card));
                offers.extend(
                    Some(format!("{} ({cost})", script.card(card))).filter(|offer| !offers.contains(offer)),
                );
            }
            return Some(format!("{who} could have bought: {}", offers.join(", ")));
        }
        if let Some(nearest) = like.first().map(|(line, _)| nearness(line)) {
            let near = like.iter().filter(|(line, _)| nearness(line) * 2 > nearest || nearest == 0);
            return Some(format!(
                "legal here: {}",
                words::list(near.take(SHOWN).map(|(line, _)| format!("`{line}`")), "or")
            ));
        }
        let mut verbs: Vec<Verb> = Vec::new();
        for action in all.iter().take(TRIED * 10).filter(|action| action.verb() != Verb::Turn) {
            if !verbs.contains(&action.verb()) && self.search.allows(state, seat, action) {
                verbs.push(action.verb());
            }
        }
        let is_active = state.table.turn.active == Some(seat) && state.table.outcome.is_none();
        let choices: Vec<_> = verbs
            .into_iter()
            .map(|verb| format!("`{}`", verb_word(verb)))
            .chain(is_active.then(|| "end the turn".into()))
            .collect();
        (!choices.is_empty()).then(|| format!("{who} could still {}", words::list(choices, "or")))
    }
}
