//! Reading a `.rout` log. Nothing here rules on play: a line is read, or it is unreadable.

mod header;
mod model;
mod phrases;
mod turns;
mod words;

pub(super) use header::Preamble;
pub(super) use model::{
    Entry, Fact, ListedResources, Log, Mention, Placing, PlayerLine, Shares, Spot, Statement,
};
pub(super) use words::{HEADER_WORDS, VERBS, Word};

use crate::card::CardSet;
use crate::game::{Seat, Step, Verb};
use crate::house::House;
use crate::input::limits::LOG_FAULTS;
use crate::input::{Cursor, Line, Source, is_title, log_lines, read_format};
use crate::report::{Diagnostic, Faults, Ruleset};
use phrases::Reader;

impl<'a> Log<'a> {
    /// Reads every line, and reports all that cannot be read.
    pub fn read(
        source: &'a Source,
        preamble: &Preamble<'a>,
        cards: &CardSet,
        house: House,
    ) -> Result<Self, Faults> {
        let mut log = Self::new(house, preamble);
        log.entries.reserve(source.text().len() / 24);
        let mut reader = Reader::new(cards, &preamble.names);
        let mut faults = Faults::default();
        // Unreadable lines above the first readable one, which may be a title.
        let mut top = Some(Vec::new());
        for line in log_lines(source)? {
            match (log.read_line(line, &mut reader), &mut top) {
                (Ok(()), None) => {}
                (Ok(()), top) => {
                    let slips = top
                        .take()
                        .into_iter()
                        .flatten()
                        .filter(|(at, _)| !is_title(*at, line, &HEADER_WORDS));
                    slips.for_each(|(_, fault)| faults.push(fault));
                }
                (Err(fault), Some(top)) if top.len() < 5 => top.push((line, fault)),
                (Err(fault), top) => {
                    top.take().into_iter().flatten().for_each(|(_, fault)| faults.push(fault));
                    faults.push(fault);
                }
            }
            if faults.0.len() >= LOG_FAULTS {
                let more = format!("stopped reading after {LOG_FAULTS} lines that could not be read");
                faults.push(Diagnostic::error(more).at(source.whole()));
                return Err(faults);
            }
        }
        top.into_iter().flatten().for_each(|(_, fault)| faults.push(fault));
        log.end_clash();
        (log.notes, log.cards) = (reader.notes, reader.named.into_iter().collect());
        log.cards.sort_unstable();
        if faults.0.is_empty() {
            log.check_players(source, &mut faults);
        }
        faults.or(log)
    }

    fn read_line(&mut self, line: Cursor<'a>, reader: &mut Reader<'_>) -> Result<(), Diagnostic> {
        if self.turns == 0 && (read_format(line, Ruleset::Rout)? || self.read_header(line, reader)?) {
            return Ok(());
        }
        let active = self.turn.map(|(_, seat)| seat);
        let read = turns::read(line, reader, active, self.turns > 0);
        // Even a `turn` line that cannot be read ends the header.
        if read.is_err() && turns::is_turn(line) {
            self.turns += 1;
            self.turn.get_or_insert((line.line, Seat(0)));
        }
        let (seat, statement, because_of) = read?;
        self.has_triggers |= matches!(statement, Statement::Trigger { .. });
        self.has_because |= because_of.is_some() || matches!(statement, Statement::Because { .. });
        self.push(line.line, seat, statement, because_of);
        Ok(())
    }

    /// Adds a line, and before it whatever happens without being written.
    fn push(&mut self, line: Line<'a>, seat: Seat, statement: Statement, because_of: Option<Mention>) {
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
        self.entries.extend(because_of.map(|card| Entry {
            line,
            seat,
            statement: Statement::BecauseOf(card),
        }));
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
