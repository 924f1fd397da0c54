//! Lines in the players' own words, such as `T3 Ann: pays upkeep, builds the Barracks`.
//!
//! A line comes here only if it is not in the notation, so these forms never change what the notation means.
//! Each word is read or the line is refused: none is passed over.

mod history;
mod nearest;
mod sentence;
mod split;

use super::reader::{Read, Reader};
use super::turn_label::TurnLabel;
use super::words::{Meaning, Word};
use super::{Log, Statement, turns};
use crate::game::{Seat, Verb};
use crate::input::Cursor;
use crate::report::Diagnostic;
use history::History;
use sentence::Sentence;

const BULLETS: [char; 6] = ['-', '–', '*', '•', '+', '>'];

#[derive(Debug, Default)]
pub(super) struct Informal {
    history: History,
    /// The last number that a label gave, and how many turns the log then had.
    last_number: Option<(u32, u32)>,
    /// Whether two turns have had one number.
    counts_rounds: bool,
}

impl Informal {
    /// Adds the line's actions to the log, and returns a fault for each that cannot be read.
    pub fn read<'a>(
        &mut self,
        mut line: Cursor<'a>,
        log: &mut Log<'a>,
        reader: &mut Reader<'_>,
    ) -> Vec<Diagnostic> {
        while !reader.is_exact_name(line) && BULLETS.into_iter().any(|bullet| line.mark(bullet)) {}
        let is_label = |label: &TurnLabel<'_>| {
            reader.players.find(label.name).is_some() || label.is_certain && !reader.is_exact_name(line)
        };
        let (mut faults, mut speaker) = (Vec::new(), None);
        if let Some(label) = TurnLabel::read(line).filter(is_label) {
            match self.begin_turn(line, &label, log, reader) {
                Ok(rest) => (line, speaker) = rest,
                Err(fault) => {
                    // Even a label that cannot be read ends the header.
                    log.turns += 1;
                    log.turn.get_or_insert((line.line, Seat(0)));
                    return vec![fault];
                }
            }
        } else if line.is_done() {
            faults.push(line.expected("an action"));
        }
        for words in split::actions(line, reader) {
            self.history.catch_up(log);
            let mut sentence = Sentence { log, history: &self.history, reader, speaker };
            let actions = sentence.read(words).unwrap_or_else(|fault| {
                let (fault, nearest) = nearest::advise(fault, words, &mut sentence);
                faults.push(fault);
                // Later lines are read as if the nearest reading stood here, so that one slip makes one fault.
                nearest
            });
            speaker = sentence.speaker;
            for (seat, statement, because_of) in actions {
                log.push(words.line, seat, statement, because_of);
            }
        }
        faults
    }

    /// Adds the turn that a label begins, if it begins one. Returns the rest of the line and, if that is not
    /// the active player's, whose it is.
    fn begin_turn<'a>(
        &mut self,
        line: Cursor<'a>,
        label: &TurnLabel<'a>,
        log: &mut Log<'a>,
        reader: &mut Reader<'_>,
    ) -> Read<(Cursor<'a>, Option<Seat>)> {
        let mut rest = label.rest;
        let named = || reader.player(&mut line.part(label.name_span.clone()));
        let seat = reader.players.find(label.name).map_or_else(named, Ok);
        let seat = seat.map_err(|fault| fault.hint("a turn begins like `turn NAME` or `T3 NAME:`"))?;
        let is_repeated = label.number.is_some_and(|number| self.last_number == Some((number, log.turns)));
        if is_repeated && !rest.is_done() {
            // Players repeat a turn's label on each of its lines, and on the other side's shots.
            if log.turn.is_some_and(|(_, active)| active == seat) {
                return Ok((rest, None));
            }
            match sentence::first_verb(rest, reader).filter(|_| log.clash_end.is_some()) {
                Some(Meaning::Word(Word::Does(Verb::Fire | Verb::Choose | Verb::Retreat))) => {
                    return Ok((rest, Some(seat)));
                }
                Some(Meaning::Attack | Meaning::Word(Word::Does(Verb::Move | Verb::Use)))
                    if !self.counts_rounds =>
                {
                    let name = label.name;
                    let fault =
                        Diagnostic::error(format!("this could begin {name}'s turn, or be part of the clash"));
                    return Err(fault.at(line.place()).hint(format!(
                        "write `turn {name}` on a line above it, or begin it with just `{name}:` if it is part of the clash"
                    )));
                }
                _ => {}
            }
        }
        self.counts_rounds |= is_repeated;
        let from = turns::first_step(&mut rest, log.turns > 0)?;
        let _ = rest.mark(':') || rest.mark(',');
        let end = rest.position().max(label.name_span.end);
        let written = line.part(line.position()..end);
        if let Some(number) = label.number {
            if !self.expected_numbers(log).contains(&number) {
                let note = Diagnostic::note(format!("turn {number} does not follow from the turns above it"));
                reader.note(note.at(written.place()).hint("only the turns that are written are played"));
            }
            self.last_number = Some((number, log.turns + 1));
        }
        log.push(written.line, seat, Statement::Turn { from }, None);
        Ok((rest, None))
    }

    /// The numbers that the next turn could have, whether they count turns or rounds.
    fn expected_numbers(&self, log: &Log<'_>) -> std::ops::RangeInclusive<u32> {
        match self.last_number {
            Some((number, turns)) => number..=number.saturating_add(log.turns + 1 - turns),
            None if log.position.is_some() => 0..=u32::MAX,
            None => 0..=log.turns + 1,
        }
    }
}
