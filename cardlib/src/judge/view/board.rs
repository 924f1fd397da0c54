//! The table as players sit at it, with all that they may try next.

use serde::Serialize;

use super::open_choices::endings;
use super::{Happening, Moment, replay, snapshot, trace};
use crate::card::CardId;
use crate::card::text::wording;
use crate::game::{Action, Evaluator, Event, Exact, Outcome, Seat, Step, Table};
use crate::judge::log::{Entry, Log, Statement};
use crate::judge::record::Record;
use crate::judge::replay::Replay;
use crate::judge::script::Script;
use crate::judge::search::{Point, Search};
use crate::judge::state::GameState;
use crate::notation::{Menu, MenuBuilder, Offer, Snapshot, Target};

/// A table that can be played on.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Board {
    /// In a running clash, the cards that have no energy left are still there.
    pub table: Snapshot,
    /// What can be touched.
    pub menu: Menu,
    /// What the last action brought about.
    pub recent: Vec<Happening>,
    /// The line of the log that the next action would follow.
    pub after: u32,
}

/// The header's last line that says something.
pub(in crate::judge) fn header_end(log: &Log<'_>) -> u32 {
    let players = log.players.iter().flat_map(|player| [Some(player.line), player.position]).flatten();
    let others = log.placings.iter().map(|(line, ..)| *line).chain(log.roll.iter().map(|(line, _)| *line));
    players.chain(others).map(|line| line.number).max().unwrap_or(0)
}

/// Leaves out the end of a clash that no written line has brought about, since more shots may follow.
pub(in crate::judge) fn before_resolving(entries: &[Entry<'_>], end: usize) -> usize {
    let last = entries[..end].iter().rposition(|entry| !matches!(entry.statement, Statement::Trigger { .. }));
    last.filter(|&last| entries[last].statement == Statement::Resolve).unwrap_or(end)
}

/// Whether an entry has a line of its own, other than one that only adds details to the line before.
fn is_move(entry: &Entry<'_>) -> bool {
    entry.statement.verb().is_some()
        || matches!(entry.statement, Statement::Because { .. } | Statement::Expect(_) | Statement::Result(_))
}

pub(in crate::judge) fn board(script: &Script<'_>, record: &Record, written: usize, moment: Moment) -> Board {
    let (entries, end) = (script.entries, before_resolving(script.entries, written));
    let last = entries[..end].iter().rposition(is_move);
    let start =
        last.map_or(end, |last| entries[..last].iter().rposition(is_move).map_or(last, |before| before + 1));
    replay(script, record, start, |search, replay| {
        let mut recent = trace(search, replay, record, last.unwrap_or(end));
        let before = replay.here.clone();
        recent.extend(trace(search, replay, record, end));
        let mut menu = menu(search, replay);
        let is_settled = entries[before.at..written]
            .iter()
            .any(|entry| matches!(entry.statement, Statement::Trigger { .. }));
        if last.is_some() && !is_settled {
            menu.answers = endings(search, &before);
        }
        let events =
            replay.history.iter().filter(|played| played.at >= start).flat_map(|played| &played.events);
        menu.reminders.splice(0..0, triggers(script, events));
        let last_line = entries[..written].iter().map(|entry| entry.line.number).max().unwrap_or(0);
        let line = if let Moment::Line(line) = moment {
            line.min(entries.last().map_or(0, |entry| entry.line.number))
        } else {
            0
        };
        let after = line.max(last_line).max(header_end(script.log));
        Board { table: snapshot(search, record, &replay.here), menu, recent, after }
    })
}

/// The text of each card that has just triggered.
fn triggers<'e>(script: &Script<'_>, events: impl Iterator<Item = &'e Event>) -> Vec<String> {
    let mut cards: Vec<_> = events
        .filter_map(|event| if let Event::Triggered { piece } = event { Some(piece.card) } else { None })
        .collect();
    cards.dedup();
    let text = |card: CardId| {
        Vec::from_iter(script.rules.cards.text(card).clauses.iter().map(wording::clause)).join(" ")
    };
    cards.into_iter().map(|card| format!("{} has triggered: {}", script.card(card), text(card))).collect()
}

/// The cards that left play in this turn or the last.
fn departed(replay: &Replay) -> Vec<CardId> {
    let mut turns = 0;
    let lately = replay.looking_back().take_while(|(_, event)| {
        turns += usize::from(matches!(event, Event::TurnBegan { .. }));
        turns < 2
    });
    lately
        .filter_map(|(_, event)| if let Event::Left { piece, .. } = event { Some(piece.card) } else { None })
        .collect()
}

fn menu(search: &mut Search<'_>, replay: &Replay) -> Menu {
    let (script, state) = (search.script, &replay.here.state);
    let (table, writer) = (&state.table, script.writer());
    let Some(active) = table.turn.active.filter(|_| table.outcome.is_none()) else {
        let begin = |seat| {
            Offer::of(
                format!("{} goes first", script.player(seat)),
                format!("turn {}", writer.player(seat)),
                true,
            )
        };
        return match table.outcome {
            Some(_) => Menu { prompt: "The game is over.".into(), ..Menu::default() },
            None => Menu {
                prompt: "Who takes the first turn?".into(),
                buttons: table.seats().map(begin).collect(),
                ..Menu::default()
            },
        };
    };
    let known: Vec<_> = table.seats().map(|seat| state.known(seat, &search.diagram)).collect();
    let piles: Vec<_> = state.resources.iter().map(|possible| possible.least(&search.diagram)).collect();
    let mut counts = Exact { piles: &piles, held: [0; 6] };
    counts.held.iter_mut().zip(&known).for_each(|(held, known)| *held = known.hand);
    let evaluator = Evaluator::new(&script.rules, table, &counts);
    let mut allows = |seat, action: &Action| {
        evaluator.check_timing(seat, action.verb()).is_ok() && search.allows(state, seat, action)
    };
    let mut builder = MenuBuilder {
        evaluator,
        writer,
        known: &known,
        allows: &mut allows,
        is_beside: true,
        menu: Menu::default(),
    };
    table.remaining().for_each(|seat| builder.add_player(seat, seat == active && table.turn.clash.is_none()));
    builder.describe_cards_in_play();
    builder.remind_of_triggers(active);
    builder.add_changes_by_hand(active, &departed(replay));
    let mut menu = builder.menu;
    let bill = evaluator.bill(active, &evaluator.dues(active));
    menu.prompt = prompt(script, table, active, bill);
    let end = end_of_turn(search, &replay.here);
    menu.buttons
        .insert(usize::from(table.turn.step == Step::Manage && bill > 0).min(menu.buttons.len()), end);
    let concede = |seat| {
        Offer::of(
            format!("{} concedes", script.player(seat)),
            writer.said(Some(active), seat, "concede".into()),
            true,
        )
    };
    menu.more =
        table.remaining().map(concede).chain([Offer::of("Agree a draw", "agree draw", true)]).collect();
    menu
}

fn prompt(script: &Script<'_>, table: &Table, active: Seat, bill: u32) -> String {
    let name = script.player(active);
    match (table.turn.clash, table.turn.step) {
        (Some(clash), _) if clash.moved => "Moves and retreats, and then the clash ends.".into(),
        (Some(_), _) => "Tap a card, then its target. The dying may still fire.".into(),
        (None, Step::Manage) if bill > 0 => format!("{name} owes {bill} to manage."),
        (None, Step::AfterOption) => format!("{name} has used the option, and may clash."),
        (None, Step::Over) => format!("{name}'s turn is over."),
        (None, _) => format!("Tap what {name} did."),
    }
}

/// The button that ends a running clash and the turn. The clash may decide the game, or leave choices open.
fn end_of_turn(search: &mut Search<'_>, here: &Point) -> Offer {
    let writer = search.script.writer();
    let line = |state: &GameState| match (state.table.outcome, state.table.next_seat()) {
        (Some(Outcome::Win(seat)), _) => format!("result {}", writer.player(seat)),
        (None, Some(next)) => format!("turn {}", writer.player(next)),
        (Some(Outcome::Draw), _) | (None, None) => "result draw".into(),
    };
    let is_resolving =
        search.script.entries.get(here.at).is_some_and(|entry| entry.statement == Statement::Resolve);
    if here.state.table.turn.clash.is_none() || !is_resolving {
        return Offer::of("End turn", line(&here.state), true);
    }
    let resolved = search.outcomes(here.at, &here.state).states;
    let last = line(resolved.first().map_or(&here.state, |(state, _)| state));
    let ended = |target: Target| Target { line: format!("{}\n{last}", target.line), ..target };
    match Vec::from_iter(endings(search, here).into_iter().map(ended)) {
        targets if targets.is_empty() => Offer::of("End the clash", last, true),
        targets => Offer::among("End the clash", targets),
    }
}
