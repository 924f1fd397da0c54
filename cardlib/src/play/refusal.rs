//! Why a move in a dealt game is refused, in words that tell its player nothing hidden.

use super::moves::{Moves, Setting};
use super::terms::LOG;
use crate::game::{Seat, Violation};
use crate::input::Source;
use crate::report::rules::card::TURN_ACTIVE;
use crate::report::{Diagnostic, Faults, Severity};

/// The judge's ruling on the line in the seat's own log, which can point at the cause. Where that log leaves
/// too much open to give the same rule, the ruling is made from the table alone.
pub(super) fn explain(
    on: Setting<'_>,
    moves: &Moves,
    seat: Seat,
    line: &str,
    violation: Violation,
) -> Faults {
    let table = &moves.game.table;
    let has_speaker =
        line.starts_with(&format!("{}:", on.terms.writer().player(seat))) || line.starts_with("turn ");
    let said =
        if has_speaker { line.into() } else { on.terms.writer().said(table.turn.active, seat, line.into()) };
    let log = &moves.account(Some(seat)).log;
    let (source, last) = (Source::new(LOG, format!("{log}  {said}\n")), log.lines().count() as u32 + 1);
    let judged = on.terms.shelf.hear(&source).ok().and_then(|case| {
        let first = case.judgement().violations.first()?;
        (case.is_stuck() && first.place().line() == Some(last) && first.rule() == Some(violation.rule()))
            .then(|| first.clone())
    });
    judged.map(Faults::from).unwrap_or_else(|| {
        let may_be_excused = !violation.rule().id.starts_with("turn.")
            && table.pieces.iter().any(|piece| on.rules.has_unread(piece.card));
        let doubted = |mut fault: Diagnostic| {
            if may_be_excused && fault.severity() == Severity::Illegal {
                fault.0.severity = Severity::Undecided;
                return fault.hint("a person must settle whether the unread text in play allows it");
            }
            fault
        };
        moves.exchange(on, seat, line).explain(violation).into_iter().map(doubted).collect()
    })
}

pub(super) fn not_asked(on: Setting<'_>, moves: &Moves, seat: Seat) -> Faults {
    let name = on.terms.name(seat);
    let message = match moves.decision {
        Some((asked, _)) if !moves.game.table.player(seat).out => {
            format!("{name} must wait for {}", on.terms.name(asked))
        }
        _ => format!("{name} is out of the game"),
    };
    Diagnostic::illegal(&TURN_ACTIVE, message).into()
}

/// The refusal of something that follows from a move, and that nobody chose.
pub(super) fn of_routine(violation: Violation) -> Faults {
    Diagnostic::illegal(violation.rule(), "the game cannot go on after this move").into()
}
