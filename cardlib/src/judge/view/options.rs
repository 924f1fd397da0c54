//! What may legally be done next.

use serde::Serialize;

use crate::game::{Action, Cycled, Verb, candidates};
use crate::judge::search::Search;
use crate::judge::state::GameState;
use crate::judge::words::verb_word;

/// A legal next line.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Choice {
    /// Who may do it.
    pub player: String,
    /// The line's first word, such as `buy`.
    pub verb: &'static str,
    /// The line, as a log would have it. `CARDS` stands for cards that the log has not shown.
    pub line: String,
}

/// On a table far more crowded than any real one, the list stops here.
const MOST: usize = 5_000;

pub(in crate::judge) fn options(search: &mut Search<'_>, state: &GameState) -> Vec<Choice> {
    let (script, table, mut choices) = (search.script, &state.table, Vec::new());
    let mut seats: Vec<_> = table.remaining().collect();
    seats.sort_by_key(|&seat| Some(seat) != table.turn.active);
    for seat in seats {
        let unseen = &state.unseen[seat.index()];
        let known = unseen.known();
        let mut actions = candidates(&script.rules, table, seat, &known);
        let has_unseen = (known.len() as u32) < unseen.held();
        actions.extend(
            (1..=unseen.held().min(5))
                .filter(|_| has_unseen)
                .map(|count| Action::Cycle { cards: Cycled::Unseen(count), draw: None }),
        );
        actions.sort_by_key(Action::verb);
        for action in actions.into_iter().take(MOST) {
            let mut choose = |verb, line| {
                choices.push(Choice { player: script.player(seat).into(), verb: verb_word(verb), line })
            };
            if let Some(line) =
                script.writer().action(table, seat, &action).filter(|_| search.allows(state, seat, &action))
            {
                // Whoever may pass may put cards on deck.
                if action == Action::Pass && has_unseen {
                    choose(Verb::OnDeck, "ondeck CARDS".into());
                }
                choose(action.verb(), line);
            }
        }
    }
    choices
}
