//! `rout judge` for the wargame's rout phase.

mod map;
mod sheet;

use cardlib::pursuit::{Battle, Event};
use cardlib::report::{Diagnostic, Faults, Place, printable};
use serde_json::json;

use super::view::{Rendered, View, fields_of};
use crate::jobs::judge::PursuitVerdict;

pub(super) fn render(
    verdict: PursuitVerdict,
    battle: &Battle,
    view: View,
    is_alone: bool,
) -> Result<Rendered, Faults> {
    let line = moment(battle, view).map_err(|fault| fault.at(Place::in_file(battle.file())))?;
    let mut fields = fields_of(&verdict, "pursuit");
    let mut shown = Vec::new();
    if view.trace {
        let mut trace = battle.trace();
        trace.retain(|event| line.is_none_or(|last| event.line <= last));
        shown.push(trace_text(&trace));
        fields.insert("trace".into(), json!(trace));
    }
    let when = line.map_or("As the log ends".into(), |line| format!("After line {line}"));
    let now = battle.snapshot(line);
    if view.trace || line.is_some() {
        shown.extend([format!("{when}:"), map::draw(&now), sheet::armies(&now)]);
        fields.insert("snapshot".into(), json!(now));
    }
    // A score that illegal play leaves open is shown only to someone who asks to see the battle.
    if battle.grade().is_some() && is_alone || view.trace || line.is_some() {
        shown.push(sheet::scores(&now));
    }
    if view.options {
        let options = battle.options(line);
        let listed: String = options.iter().map(|option| format!("\n  {option}")).collect();
        let listed = if options.is_empty() { " nothing but `expect` and `result`" } else { &listed };
        shown.push(format!("{when}, the next line may be:{listed}"));
        fields.insert("options".into(), json!(options));
    }
    shown.retain(|part| !part.is_empty());
    let shown = printable(&shown.join("\n\n")).into_owned();
    Ok(Rendered { judgement: verdict.judgement, fields, shown, summary: battle.to_string() })
}

/// The line after which the battle is shown, if not at its end.
fn moment(battle: &Battle, view: View) -> Result<Option<u32>, Diagnostic> {
    if view.position {
        let fault = Diagnostic::error("--position is for the card game: a pursuit log cannot start part-way");
        return Err(
            fault.hint("--line shows the armies, and `rout campaign` writes the next battle's header")
        );
    }
    let Some(turn) = view.turn else { return Ok(view.line) };
    let turns = battle.turns();
    turns.get(turn as usize - 1).map(|&line| Some(line)).ok_or_else(|| {
        let fault = Diagnostic::error(format!("there is no turn {turn}: the log has {}", turns.len()));
        fault.hint("in a pursuit, a turn is one `play` or `pass`")
    })
}

fn trace_text(trace: &[Event]) -> String {
    let mut last = 0;
    let rows = trace.iter().map(|event| {
        let first = std::mem::replace(&mut last, event.line) != event.line;
        let number = if first { event.line.to_string() } else { String::new() };
        format!("{number:>4}  {}{}", if event.refused { "refused: " } else { "" }, event.text)
    });
    rows.collect::<Vec<_>>().join("\n")
}
