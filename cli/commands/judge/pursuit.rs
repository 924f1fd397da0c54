//! `rout judge` for the wargame's rout phase.

mod map;
mod sheet;

use cardlib::input::Source;
use cardlib::pursuit::{Battle, Event};
use cardlib::report::{Diagnostic, Faults, Place, printable};
use serde_json::{Map, json};

use super::{Ruled, View};

pub(super) fn rule(log: &Source, view: View, is_alone: bool) -> Result<Ruled, Faults> {
    let battle = Battle::judge(log)?;
    let line = moment(&battle, view).map_err(|fault| fault.at(Place::in_file(log.name())))?;
    let end = battle.snapshot(None);
    let mut fields = Map::new();
    fields.insert("game".into(), json!("pursuit"));
    fields.insert("grade".into(), json!(battle.grade()));
    fields.insert("armies".into(), json!(end.armies));

    let mut shown = Vec::new();
    if view.trace {
        let mut trace = battle.trace();
        trace.retain(|event| line.is_none_or(|last| event.line <= last));
        shown.push(story(&trace));
        fields.insert("trace".into(), json!(trace));
    }
    let when = line.map_or("As the log ends".into(), |line| format!("After line {line}"));
    let now = line.map_or(end, |_| battle.snapshot(line));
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
    Ok(Ruled { judgement: battle.judgement().clone(), fields, shown, summary: battle.to_string() })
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

fn story(trace: &[Event]) -> String {
    let mut last = 0;
    let told = trace.iter().map(|event| {
        let first = std::mem::replace(&mut last, event.line) != event.line;
        let number = if first { event.line.to_string() } else { String::new() };
        format!("{number:>4}  {}{}", if event.refused { "refused: " } else { "" }, event.text)
    });
    told.collect::<Vec<_>>().join("\n")
}
