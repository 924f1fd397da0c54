//! A whole game as a log, written as it is played.

use std::fmt::Write;

use super::line::Writer;
use crate::card::CardId;
use crate::card::text::footprint::Topics;
use crate::game::{Action, Cycled, Event, Game, Outcome, Recorded, Rules, Seat, Step, Table};
use crate::report::printable;

/// What a `player` line gives after the name.
#[derive(Debug, Clone, Copy)]
pub(crate) struct PlayerHeader<'a> {
    /// The path of the deck list.
    pub deck: &'a str,
    pub start: CardId,
    pub banner: Option<CardId>,
    pub comment: &'a str,
}

#[derive(Debug, Clone)]
pub(crate) struct LogWriter<'a> {
    writer: Writer<'a>,
    text: String,
}

impl<'a> LogWriter<'a> {
    /// Writes the header of a game that has just been dealt. `cards` is the path of its card file, and
    /// `names` and `players` are in seat order.
    pub fn new(
        rules: &Rules<'a>,
        game: &Game,
        title: &str,
        cards: &str,
        names: &'a [String],
        players: &[PlayerHeader<'_>],
    ) -> Self {
        let writer = Writer::new(rules.cards, names);
        let mut text = format!("rout 1\n# {}\ncards {cards}\n", one_line(title));
        for setting in rules.house.changes() {
            let _ = writeln!(text, "house {setting}");
        }
        for (seat, player) in game.table.seats().zip(players) {
            let line = writer.player_line(seat, Some(player.deck), Some(player.start), player.banner);
            let _ = writeln!(text, "{line}  # {}", one_line(player.comment));
        }
        for seat in game.table.seats().filter(|&seat| !game.hand(seat).is_empty()) {
            let _ = writeln!(text, "{}", writer.hand_line(seat, game.hand(seat)));
        }
        Self { writer, text }
    }

    /// Goes on with a log that has been begun.
    pub fn resumed(writer: Writer<'a>, text: String) -> Self {
        Self { writer, text }
    }

    /// The log so far.
    pub fn into_text(self) -> String {
        self.text
    }

    /// Writes a line as it is.
    pub fn write_line(&mut self, line: &str) {
        let _ = writeln!(self.text, "  {line}");
    }

    /// Writes the cycle step if it is over and was left out, so that the next line is not taken to be before it.
    pub fn close_cycle_step(&mut self, table: &Table) {
        let turn = self.text.rsplit("\nturn ").next().unwrap_or_default();
        let is_early =
            |line: &str| ["  manage", "  use", "  because"].iter().any(|word| line.starts_with(word));
        let began_later = ["repair", "move", "sell", "option"]
            .iter()
            .any(|step| turn.lines().next().is_some_and(|first| first.ends_with(&format!(" from {step}"))));
        if table.turn.step > Step::Cycle && !began_later && turn.lines().skip(1).all(is_early) {
            self.write_line("cycle");
        }
    }

    /// Writes an action that has been taken, with every detail. A step in which nothing happens is left out.
    pub fn write(
        &mut self,
        rules: &Rules<'_>,
        before: &Table,
        seat: Seat,
        action: &Action,
        events: &[Event],
    ) {
        let recorded = Recorded::of(seat, action, events);
        let is_empty = match &recorded.action {
            Action::Manage { drop, pay } => drop.is_empty() && pay.as_ref().is_none_or(|pay| pay.is_empty()),
            Action::Cycle { cards: Cycled::Named(cards), .. } if !cards.is_empty() => false,
            Action::Cycle { cards: Cycled::Unseen(1..), .. } => false,
            // In a game with triggers, an empty cycle is written to show which step they belong to.
            Action::Cycle { draw, .. } => draw.is_none() && !rules.has(Topics::TRIGGERS),
            _ => false,
        };
        if let Some(line) = self.writer.recorded(before, seat, &recorded).filter(|_| !is_empty) {
            if matches!(action, Action::Cycle { .. }) {
                self.close_cycle_step(before);
            }
            let lead = if matches!(action, Action::Turn { .. }) { "\n" } else { "  " };
            let _ = writeln!(self.text, "{lead}{line}");
        }
        let active =
            if matches!(action, Action::Turn { .. }) { seat } else { before.turn.active.unwrap_or(seat) };
        for trigger in &recorded.triggers {
            let _ = writeln!(self.text, "  {}", self.writer.trigger(Some(before), active, trigger));
        }
    }

    /// The log, with its result or else a comment on why it has none.
    pub fn finish(self, outcome: Result<Outcome, String>) -> String {
        let last = match outcome {
            Ok(Outcome::Win(seat)) => format!("result {}", self.writer.player(seat)),
            Ok(Outcome::Draw) => "result draw".into(),
            Err(why) => format!("# Unfinished: {why}."),
        };
        format!("{}\n{last}\n", self.text)
    }
}

pub(crate) fn one_line(text: &str) -> String {
    printable(text).replace('\n', " ").chars().take(200).collect()
}
