//! Reading a `.rout` log. Nothing here rules on play: a line is read, or it is unreadable.

mod header;
mod informal;
mod lists;
mod model;
mod phrases;
mod reader;
mod short_names;
mod turn_label;
mod turns;
mod words;

pub(super) use header::Preamble;
pub(super) use model::{
    Entering, Entry, Fact, ListedResources, Log, Mention, Placing, PlayerLine, Shares, Spot, Statement,
};
pub(super) use words::{HEADER_WORDS, VERBS, Word};

use crate::card::{Card, CardSet};
use crate::game::{Seat, Step, Verb};
use crate::house::House;
use crate::input::limits::{LOG_ACTIONS, LOG_CARDS, LOG_FAULTS};
use crate::input::{Cursor, Line, Source, is_title, log_lines, read_format};
use crate::report::words::list;
use crate::report::{Diagnostic, Faults, Ruleset};
use informal::Informal;
use reader::Reader;
use short_names::DeckLists;

const WHERE_TO_LEARN: &str =
    "docs/notation.md in the manual shows how to write a game down, and `rout init` writes examples";

impl<'a> Log<'a> {
    /// Reads every line, and reports all that cannot be read. `read_lists` gives the players' deck lists, which
    /// settle what a short name means.
    pub fn read(
        source: &'a Source,
        preamble: &Preamble<'a>,
        cards: &CardSet,
        read_lists: &dyn Fn() -> DeckLists,
        house: House,
    ) -> Result<Self, Faults> {
        let mut log = Self::new(house, preamble);
        log.entries.reserve(LOG_ACTIONS.min(source.text().len() / 24));
        let mut reader = Reader::new(cards, &preamble.names, read_lists);
        let mut faults = log.read_lines(source, preamble, &mut reader)?;
        log.end_clash();
        (log.notes, log.cards) = (reader.notes, reader.named);
        log.cards.sort_unstable();
        if preamble.is_headless {
            faults.0.insert(0, log.missing_header(source, cards));
        } else if faults.0.is_empty() {
            log.check_players(source, &mut faults);
        }
        if let Some(first) = faults.0.first_mut() {
            first.0.hints.push(WHERE_TO_LEARN.into());
        }
        faults.or(log)
    }

    /// Returns the faults of the lines. A log that is beyond a limit is an error.
    fn read_lines(
        &mut self,
        source: &'a Source,
        preamble: &Preamble<'a>,
        reader: &mut Reader<'_>,
    ) -> Result<Faults, Diagnostic> {
        let (mut informal, mut faults) = (Informal::default(), Faults::default());
        // Unreadable lines above the first readable one, which may be a title.
        let mut top = Some(Vec::new());
        for line in log_lines(source)? {
            // A title such as `Ann wins` is not read in the players' words.
            let may_be_title = top.is_some()
                && !(preamble.is_headless && line.line.number >= preamble.players[0].line.number);
            let found = self.read_line(line, reader, (!may_be_title).then_some(&mut informal));
            reader.check_comment(line);
            match &mut top {
                Some(top) if may_be_title && !found.is_empty() && top.len() < 5 => top.push((line, found)),
                Some(_) => {
                    let has_title = found.is_empty() || !may_be_title;
                    let above = top.take().into_iter().flatten();
                    let slips = above.filter(|(at, _)| !has_title || !is_title(*at, line, &HEADER_WORDS));
                    faults.0.extend(slips.flat_map(|(_, found)| found).chain(found));
                }
                None if found.is_empty() => {}
                None => faults.0.extend(found),
            }
            if faults.0.len() >= LOG_FAULTS {
                faults.0.truncate(LOG_FAULTS);
                let more = format!("stopped reading after {LOG_FAULTS} lines that could not be read");
                faults.push(Diagnostic::error(more).at(source.whole()));
                break;
            }
            for (count, limit, what) in [
                (self.actions, LOG_ACTIONS, "actions"),
                (reader.listed_cards, LOG_CARDS, "cards in its lists"),
            ] {
                if count > limit {
                    let fault =
                        Diagnostic::error(format!("the log has more than the limit of {limit} {what}"));
                    return Err(fault.at(source.whole()).hint("keep each game in a log of its own"));
                }
            }
        }
        faults.0.extend(top.into_iter().flatten().flat_map(|(_, found)| found));
        Ok(faults)
    }

    /// Reads a line in the notation or else, given `informal`, in the players' words. Returns its faults.
    fn read_line(
        &mut self,
        line: Cursor<'a>,
        reader: &mut Reader<'_>,
        informal: Option<&mut Informal>,
    ) -> Vec<Diagnostic> {
        let (before, placings) = (reader.checkpoint(), self.placings.len());
        (reader.is_loose, reader.is_quiet) = (false, true);
        if self
            .read_header_line(line, reader)
            .is_ok_and(|is_read| is_read || self.read_turn_line(line, reader).is_ok())
        {
            return Vec::new();
        }
        reader.roll_back(before);
        self.placings.truncate(placings);
        (reader.is_loose, reader.is_quiet) = (true, false);
        match (self.read_header_line(line, reader), informal) {
            (Ok(true), _) => Vec::new(),
            (Ok(false), Some(informal)) => informal.read(line, self, reader),
            (Ok(false), None) => {
                reader.is_loose = false;
                let fault = self.read_turn_line(line, reader).err();
                reader.roll_back(before);
                fault.into_iter().collect()
            }
            (Err(fault), _) => vec![fault],
        }
    }

    /// Whether this was a line of the header.
    fn read_header_line(&mut self, line: Cursor<'a>, reader: &mut Reader<'_>) -> Result<bool, Diagnostic> {
        Ok(self.turns == 0 && (read_format(line, Ruleset::Rout)? || self.read_header(line, reader)?))
    }

    fn read_turn_line(&mut self, line: Cursor<'a>, reader: &mut Reader<'_>) -> Result<(), Diagnostic> {
        let active = self.turn.map(|(_, seat)| seat);
        let (seat, statement, because_of) = turns::read(line, reader, active, self.turns > 0)?;
        self.push(line.line, seat, statement, because_of);
        Ok(())
    }

    /// Adds a line, and before it whatever happens without being written.
    #[inline]
    fn push(&mut self, line: Line<'a>, seat: Seat, statement: Statement, because_of: Option<Mention>) {
        self.actions += 1;
        self.has_triggers |= matches!(statement, Statement::Trigger { .. });
        self.has_because |= because_of.is_some() || matches!(statement, Statement::Because { .. });
        if let Statement::Expect(fact) | Statement::Because { fact, .. } = statement {
            self.claims_resources |= matches!(fact, Fact::Total(_) | Fact::Resources(_, _));
        }
        let verb = statement.verb();
        let is_of_clash =
            matches!(verb, Some(Verb::Choose | Verb::Fire | Verb::Move | Verb::Retreat | Verb::Use));
        if is_of_clash || matches!(statement, Statement::Because { .. }) {
            self.clash_end =
                self.clash_end.map(|_| self.entries.len() + 1 + usize::from(because_of.is_some()));
        } else if verb.is_some_and(|verb| !matches!(verb, Verb::Concede | Verb::AgreeDraw)) {
            self.end_clash();
        }
        if let (Some((turn_line, active)), Some(verb), true) = (self.turn, verb, self.is_bill_open) {
            let reaches =
                !matches!(verb, Verb::Choose | Verb::Fire | Verb::Retreat | Verb::Concede | Verb::AgreeDraw);
            if reaches && (seat == active || verb == Verb::Turn) {
                self.is_bill_open = false;
                if verb != Verb::Manage {
                    self.entries.push(Entry {
                        line: turn_line,
                        seat: active,
                        statement: Statement::Bill { by: seat, verb },
                    });
                }
            }
        }
        if let Some(card) = because_of {
            self.entries.push(Entry { line, seat, statement: Statement::BecauseOf(card) });
        }
        match statement {
            Statement::Turn { from } => {
                (self.turn, self.is_bill_open) = (Some((line, seat)), from <= Step::Manage);
                self.turns += 1;
            }
            Statement::Clash { .. } | Statement::Intercept { .. } => {
                self.clash_end = Some(self.entries.len() + 1)
            }
            _ => {}
        }
        self.entries.push(Entry { line, seat, statement });
    }

    /// A clash resolves straight after its last line, so later claims see the outcome.
    fn end_clash(&mut self) {
        if let Some(end) = self.clash_end.take() {
            let Entry { line, seat, .. } = self.entries[end - 1];
            self.entries.insert(end, Entry { line, seat, statement: Statement::Resolve });
        }
    }

    /// The fault of a log that has turns and no `player` lines, with the lines that it needs.
    fn missing_header(&self, source: &Source, cards: &CardSet) -> Diagnostic {
        let line = |(seat, name): (Seat, &String)| {
            let own = self.entries.iter().filter(|entry| entry.seat == seat);
            let first = own.flat_map(|entry| entry.statement.mentions()).next();
            let is_start = |card: &&Card| {
                card.is_starting_building()
                    && first.is_some_and(|first| cards[first.card].faction == card.faction)
            };
            let start = cards.cards().iter().find(is_start).map_or("CARD", |card| &card.name);
            let quote = if name.contains(' ') { "\"" } else { "" };
            format!("`player {quote}{name}{quote} start {start}`")
        };
        let lines = list((0..).map(Seat).zip(&self.names).take(6).map(line), "and");
        let fault =
            Diagnostic::error("the log has no `player` lines, which give each player's starting building");
        fault.at(source.whole()).hint(format!("put one for each above the first turn, such as {lines}"))
    }

    fn check_players(&self, source: &Source, faults: &mut Faults) {
        if self.players.is_empty() {
            let fault = Diagnostic::error("the log names no players").at(source.whole());
            faults.push(fault.hint("begin with a line for each, such as `player Ann start Command Post`"));
        }
        for player in self.players.iter().filter(|player| player.start.is_none() && player.position.is_none())
        {
            let name = player.name;
            let fault = Diagnostic::error(format!("{name} has neither a starting building nor a position"));
            let hint =
                format!("add `start CARD` to this line, or write `position {name}` with the cards below it");
            faults.push(fault.at(player.line.statement()).hint(hint));
        }
    }
}
