//! One line, said in a game in which everything is known: what it means, and why it is refused.

use smallvec::SmallVec;

use super::explain::Explainer;
use super::log::{Entry, Log, Preamble, Statement};
use super::picks::Picks;
use super::reading::Whose;
use super::replay::Replay;
use super::script::Script;
use super::search::{Point, Search};
use super::state::{Failure, GameState};
use crate::chance::Chance;
use crate::game::{Action, Choice, Event, Game, Rules, Seat, Verb, Violation};
use crate::input::Source;
use crate::input::limits::LINE_READINGS;
use crate::notation::Writer;
use crate::report::rules::card::{TEXT_OVERRIDE, TURN_ACTIVE};
use crate::report::{Diagnostic, Faults, Place};

/// A player's line, and the game that it is said in.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Exchange<'a> {
    pub rules: &'a Rules<'a>,
    pub names: &'a [String],
    pub game: &'a Game,
    pub seat: Seat,
    pub line: &'a str,
}

#[derive(Debug)]
pub(crate) enum Meaning {
    /// Each action that the line could be, with the player whose it is. The likeliest comes first.
    Actions(Seat, Vec<Action>),
    /// A `because` line: the game after it, and what happened.
    ByHand(Box<Game>, Vec<Event>),
}

impl Exchange<'_> {
    /// `chance` orders the cards that a change by hand sends into a deck together.
    pub fn meaning(&self, chance: &mut Chance) -> Result<Meaning, Faults> {
        self.with_entries(|search, at| {
            let entries = &search.script.entries[at..];
            let said: Vec<_> = entries.iter().filter(|entry| entry.statement != Statement::Resolve).collect();
            let (source, entry) = match said[..] {
                [Entry { statement: Statement::BecauseOf(card), .. }, entry] => (Some(*card), entry),
                [entry @ Entry { statement: Statement::Because { card, .. }, .. }] => (Some(*card), entry),
                [entry] if entry.statement.verb().is_some() => (None, entry),
                _ => return Err(Diagnostic::error("a move is one action, or one `because` line")),
            };
            self.check(entry)?;
            let meaning = match source {
                None => self.actions(search, at).map(|actions| Meaning::Actions(entry.seat, actions)),
                Some(source) if !self.rules.has_unread(source.card) => {
                    let message =
                        format!("{} has no text that is played by hand", search.script.card(source.card));
                    return Err(Diagnostic::illegal(&TEXT_OVERRIDE, message));
                }
                Some(_)
                    if matches!(
                        entry.statement.verb(),
                        Some(Verb::Turn | Verb::Concede | Verb::AgreeDraw)
                    ) =>
                {
                    return Err(Diagnostic::error("a turn or the game cannot be ended by hand"));
                }
                Some(_) => self.by_hand(search, at..at + said.len(), chance),
            };
            meaning.map_err(|failure| self.explained(search, at + said.len() - 1, failure))
        })
    }

    /// Why the engine refuses the line, from the table alone.
    pub fn explain(&self, violation: Violation) -> Faults {
        let told = self.with_entries(|search, at| Ok(self.explained(search, at, violation.into())));
        told.map_or_else(|faults| faults, Faults::from)
    }

    /// Reads the line as the only one of a turn of its player's. `with` is given the line's first entry.
    fn with_entries<T>(
        &self,
        with: impl FnOnce(&mut Search<'_>, usize) -> Result<T, Diagnostic>,
    ) -> Result<T, Faults> {
        let writer = Writer::new(self.rules.cards, self.names);
        let seated =
            self.game.table.seats().map(|seat| format!("player {0}\nposition {0}\n", writer.player(seat)));
        let text = format!(
            "{}turn {} from option\n{}",
            String::from_iter(seated),
            writer.player(self.seat),
            self.line
        );
        let source = Source::new("the move", text);
        // A short name is looked for among the player's own cards, and tells nothing of the others' decks.
        let own_list = || {
            let list =
                |seat: Seat| self.rules.lists[seat.index()].filter(|_| seat == self.seat).map(Vec::from);
            self.game.table.seats().map(list).collect()
        };
        let read =
            Log::read(&source, &Preamble::read(&source)?, self.rules.cards, &own_list, self.rules.house);
        let told = read.and_then(|log| {
            let script = Script::new(&log, self.rules.clone());
            Ok(with(&mut Search::new(&script, 1), 1)?)
        });
        let place_nowhere = |mut fault: Diagnostic| {
            self.rules.house.reword(&mut fault);
            fault.0.related.clear();
            fault.at(Place::default())
        };
        told.map_err(|faults| faults.into_iter().map(place_nowhere).collect())
    }

    fn check(&self, entry: &Entry<'_>) -> Result<(), Diagnostic> {
        // A refusal of a named draw would tell what lies on top of the deck.
        if entry.statement.draw().is_some() {
            return Err(Diagnostic::error("the cards are dealt here, so a move cannot name what is drawn"));
        }
        if entry.seat != self.seat && entry.statement.verb() != Some(Verb::Turn) {
            let [own, other] = [self.seat, entry.seat].map(|seat| &self.names[seat.index()]);
            return Err(Diagnostic::illegal(&TURN_ACTIVE, format!("{own} cannot act for {other}")));
        }
        Ok(())
    }

    fn explained(&self, search: &mut Search<'_>, at: usize, failure: Failure) -> Diagnostic {
        let replay = Replay::new(Point { at, state: GameState::of(self.game) });
        let mut told = Explainer { search, replay: &replay, at }.explain(failure).at(Place::default());
        self.rules.house.reword(&mut told);
        told
    }

    /// Calls `attempt` for each way of settling the line's open details, until it returns true.
    fn each_reading(
        &self,
        mut attempt: impl FnMut(&mut GameState, &mut Picks) -> Result<bool, Failure>,
    ) -> Option<Failure> {
        let (state, mut picks, mut nearest) = (GameState::of(self.game), Picks::default(), None::<Failure>);
        for _ in 0..LINE_READINGS {
            match attempt(&mut state.clone(), &mut picks) {
                Ok(true) => break,
                Ok(false) => {}
                Err(failure) => {
                    nearest = nearest.filter(|other| other.depth() >= failure.depth()).or(Some(failure))
                }
            }
            if !picks.advance() {
                break;
            }
        }
        nearest
    }

    fn actions(&self, search: &mut Search<'_>, at: usize) -> Result<Vec<Action>, Failure> {
        let (Entry { seat, statement, .. }, mut actions) = (&search.script.entries[at], Vec::new());
        let failure = self.each_reading(|state, picks| {
            let mut attempt = search.attempt_at(at, state, picks);
            let mut action = attempt.reading(*seat, statement)?;
            // A card that is not in play is left to be asked for.
            if let (Action::Use { on, .. }, Statement::Use { on: names, .. }) = (&mut action, statement) {
                for name in names {
                    let table = &self.game.table;
                    let mut meant: SmallVec<[_; 4]> = name.candidates(table, *seat, Whose::Anyone).collect();
                    meant.retain(|piece| !on.contains(&Choice::Card(piece.id)));
                    meant.sort_by_key(|piece| piece.owner == *seat);
                    on.extend(attempt.picks.one_of(&meant).map(|piece| piece.choice()));
                }
            }
            actions.push(action);
            Ok(false)
        });
        failure.filter(|_| actions.is_empty()).map_or(Ok(actions), Err)
    }

    fn by_hand(
        &self,
        search: &mut Search<'_>,
        entries: std::ops::Range<usize>,
        chance: &mut Chance,
    ) -> Result<Meaning, Failure> {
        let mut done = None;
        let failure = self.each_reading(|state, picks| {
            let mut events = Vec::new();
            entries.clone().try_for_each(|at| search.attempt(at, state, picks, Some(&mut events)))?;
            done = Some(Meaning::ByHand(state.deal(&mut search.diagram, chance).into(), events));
            Ok(true)
        });
        done.ok_or(failure.unwrap_or(Violation::Unanswered.into()))
    }
}
