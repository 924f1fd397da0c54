//! A game as a log, and the files that such a log names.

use std::fmt::Write;

use serde::Serialize;

use super::lineup::{Lineup, Side};
use super::runner::{Ending, STUCK_ROUNDS};
use crate::card::text::footprint::Topics;
use crate::card::{Card, CardId, Kind};
use crate::game::{Action, Cycled, Event, Game, Outcome, Recorded, Rules, Seat, Step, Table};
use crate::input::key;
use crate::judge::write::Writer;
use crate::report::{Diagnostic, printable};

/// The players, in the order in which their decks were given. A deck's own name could be mistaken
/// for a card's, or for a word of the notation.
pub(super) const PLAYERS: [&str; 6] = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"];

/// The cards and decks as they were played, so that a log stays true when the originals change.
/// Each is named for its content, and so never replaces another run's.
#[derive(Debug, Clone)]
pub(super) struct LogFiles {
    pub cards: (String, String),
    /// By side.
    pub decks: Vec<(String, String)>,
}

impl LogFiles {
    pub fn new(lineup: &Lineup) -> Result<Self, Diagnostic> {
        #[derive(Serialize)]
        struct File<'a> {
            format: u32,
            card: &'a [Card],
        }
        let text = toml::to_string(&File { format: 1, card: lineup.cards.cards() })
            .map_err(|cause| Diagnostic::error(format!("cannot write the cards: {cause}")))?;
        let cards = named("cards", "toml", text);
        let deck = |side: &Side| {
            let mut text = format!("# {}\ncards {}\n\n", one_line(&side.name), cards.0);
            for &(card, copies) in &side.list {
                let name = &lineup.cards[card].name;
                let quote =
                    if name.chars().all(|c| c.is_alphabetic() || " -'".contains(c)) { "" } else { "\"" };
                let _ = writeln!(text, "{copies} {quote}{name}{quote}");
            }
            named("deck", "deck", text)
        };
        Ok(Self { decks: lineup.sides.iter().map(deck).collect(), cards })
    }
}

fn named(stem: &str, ending: &str, text: String) -> (String, String) {
    (format!("{stem}-{:08x}.{ending}", crc32fast::hash(text.as_bytes())), text)
}

fn one_line(text: &str) -> String {
    printable(text).replace('\n', " ").chars().take(200).collect()
}

/// Writes a game down as it is played.
#[derive(Debug, Clone)]
pub(super) struct LogWriter<'a> {
    writer: Writer<'a>,
    text: String,
}

impl<'a> LogWriter<'a> {
    /// Begins with the header. `players` and `seating` are in seat order.
    pub fn new(
        lineup: &'a Lineup,
        files: &LogFiles,
        players: &'a [String],
        seating: &[usize],
        game: &Game,
    ) -> Self {
        let (writer, mut text) = (Writer::new(&lineup.cards, players), String::new());
        let _ = writeln!(text, "cards {}", files.cards.0);
        for setting in lineup.house.changes() {
            let _ = writeln!(text, "house {setting}");
        }
        let mut emblems = Vec::new();
        for (player, &index) in players.iter().zip(seating) {
            let side = &lineup.sides[index];
            let _ = write!(
                text,
                "player {player} deck {} start {}",
                files.decks[index].0,
                writer.card(side.start)
            );
            if let Some(banner) = free_banner(lineup, side, &emblems) {
                emblems.push(key(lineup.cards[banner].emblem_or_name()));
                let _ = write!(text, " banner {}", writer.card(banner));
            }
            let _ = writeln!(text, "  # {}", one_line(&side.name));
        }
        for seat in game.table.seats().filter(|&seat| !game.hand(seat).is_empty()) {
            let _ = writeln!(text, "hand {}: {}", writer.player(seat), writer.cards(game.hand(seat)));
        }
        Self { writer, text }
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
            // With triggers about, the line shows which step they belong to.
            Action::Cycle { draw, .. } => draw.is_none() && !rules.has(Topics::TRIGGERS),
            _ => false,
        };
        if let Some(line) = self.writer.recorded(before, seat, &recorded).filter(|_| !is_empty) {
            // After a cycle step that was left out, the option would be taken for that step.
            let is_option = matches!(action, Action::Cycle { .. }) && before.turn.step > Step::Cycle;
            let turn = self.text.rsplit("\nturn ").next().unwrap_or_default();
            if is_option
                && turn.lines().skip(1).all(|line| line.starts_with("  manage") || line.starts_with("  use"))
            {
                self.text.push_str("  cycle\n");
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

    pub fn finish(self, title: &str, ending: Ending) -> String {
        let last = match ending {
            Ending::Decided(Outcome::Win(seat)) => format!("result {}", self.writer.player(seat)),
            Ending::Decided(Outcome::Draw) => "result draw".into(),
            Ending::Stuck => format!("# Unfinished: nothing has changed for {STUCK_ROUNDS} rounds."),
            Ending::OutOfRounds => "# Unfinished: the last round has been played.".into(),
        };
        format!("rout 1\n# {title}\n{}\n{last}\n", self.text)
    }
}

/// A deck whose emblems are all taken, or that has no banners, plays without naming one.
fn free_banner(lineup: &Lineup, side: &Side, taken: &[String]) -> Option<CardId> {
    let is_free = |card: &Card| card.kind == Kind::Faction && !taken.contains(&key(card.emblem_or_name()));
    side.list.iter().map(|&(card, _)| card).find(|&card| is_free(&lineup.cards[card]))
}
