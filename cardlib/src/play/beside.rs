//! A game beside real cards. Nothing is dealt: it is a log, which the judge hears again after each line.

use super::saved::Move;
use super::terms::{LOG, Terms};
use crate::input::Source;
use crate::judge::{Board, LET_STAND, Moment};
use crate::notation::one_line;
use crate::report::{Diagnostic, Faults};

/// The most lines in one move. There are several where triggers are settled.
const MOST_LINES: usize = 60;

#[derive(Debug, Clone)]
pub(super) struct BesideGame {
    pub moves: Vec<Move>,
    pub log: String,
    pub board: Board,
    /// The `result` line, if the game is over and the log lacks one.
    pub result: Option<String>,
}

impl BesideGame {
    /// The faults are those of the first line that cannot be played.
    pub fn replay(terms: &Terms, moves: Vec<Move>) -> Result<Self, Faults> {
        let mut log = terms.start.log.clone();
        for line in moves.iter().flat_map(|made| made.line.lines()) {
            let is_flush = line.starts_with("turn ") || line.starts_with("result ");
            log += &format!("{}{line}\n", if is_flush { "\n" } else { "  " });
        }
        let source = Source::new(LOG, &*log);
        let case = terms.shelf.hear(&source)?;
        if case.is_stuck() {
            return Err(case.judgement().violations.iter().take(1).cloned().collect());
        }
        let board = case.board(Moment::End)?;
        let writer = terms.writer();
        let result = board.table.outcome.as_ref().filter(|_| !log.contains("\nresult ")).map(|outcome| {
            let winner = terms
                .opened
                .game
                .table
                .seats()
                .find(|&seat| *outcome == format!("{} wins", terms.name(seat)));
            format!("\nresult {}\n", winner.map_or("draw".into(), |seat| writer.player(seat)))
        });
        Ok(Self { moves, log, board, result })
    }

    /// The game after a move, if the judge finds no fault in it.
    pub fn after(&self, terms: &Terms, seat: u8, text: &str) -> Result<Self, Faults> {
        let lines: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        if lines.len() > MOST_LINES
            || lines.iter().any(|line| line.starts_with('#') || line.contains(LET_STAND))
        {
            return Err(Diagnostic::error(format!(
                "a move is at most {MOST_LINES} lines of a log, and no comment"
            ))
            .into());
        }
        if self.board.table.turn == 0
            && !lines.first().is_some_and(|line| line.to_lowercase().starts_with("turn "))
        {
            return Err(Diagnostic::error("no turn has begun").hint("the first move is `turn NAME`").into());
        }
        self.with(terms, seat, lines.join("\n"))
    }

    /// The game after a move that may break a rule. It is then flagged, and carried out as far as it can be.
    pub fn after_letting_stand(&self, terms: &Terms, seat: u8, text: &str) -> Result<Self, Faults> {
        let faults = match self.after(terms, seat, text) {
            Err(faults) if faults.iter().all(|fault| fault.severity() != crate::report::Severity::Error) => {
                faults
            }
            done => return done,
        };
        let why = |fault: &Diagnostic| {
            format!("{}: {}", fault.rule().map_or("undecided", |rule| rule.id), fault.message())
        };
        let flag = format!("{LET_STAND}, {}", one_line(&faults.iter().map(why).collect::<String>()));
        let flagged = |lead: &str| {
            Vec::from_iter(text.lines().map(|line| format!("{lead}{}  {flag}", line.trim()))).join("\n")
        };
        // What cannot be carried out at all, such as a purchase with no place, stays in the log as a comment.
        self.with(terms, seat, flagged("")).or_else(|_| self.with(terms, seat, flagged("# ")))
    }

    fn with(&self, terms: &Terms, seat: u8, line: String) -> Result<Self, Faults> {
        let made = Move { seat, line, chosen_by: Some(seat) };
        Self::replay(terms, self.moves.iter().cloned().chain([made]).collect())
    }

    /// The lines that were let stand, each with the rule that it broke.
    pub fn flags(&self) -> Vec<String> {
        let flag = |(number, line): (u32, &str)| {
            let (action, why) = line.split_once(LET_STAND)?;
            Some(format!("Line {number}, `{}`, was let stand{why}", action.trim()))
        };
        (1..).zip(self.log.lines()).filter_map(flag).collect()
    }
}
