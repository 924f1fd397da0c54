//! `rout judge` for a log of the card game.

use cardlib::judge::{Case, Choice, Happening, Moment};
use cardlib::report::{Faults, printable};
use serde_json::{Map, json};

use super::view::{Rendered, View, fields_of};
use crate::jobs::judge::CardGameVerdict;
use crate::output::{self, count};

pub(super) fn render(
    verdict: CardGameVerdict,
    case: &Case<'_>,
    view: View,
    as_json: bool,
) -> Result<Rendered, Faults> {
    let (mut fields, mut shown) = (Map::new(), String::new());
    if as_json {
        fields = fields_of(&verdict, "rout");
        let house = case.house().changes().into_iter().map(|setting| (setting.key, setting.value));
        fields.insert("house".into(), house.collect());
    }
    let moment = view.line.map(Moment::Line).or(view.turn.map(Moment::Turn));
    let mut show = |key: &str, value, text: String| {
        fields.insert(key.into(), value);
        shown += &(text + "\n\n");
    };
    if view.position {
        let position = case.position(moment.unwrap_or(Moment::End))?;
        show("position", json!(position), printable(&position).into());
    }
    if view.trace {
        let trace = case.trace(moment.unwrap_or(Moment::End))?;
        show("trace", json!(trace), trace_text(&trace));
    }
    if let Some(moment) = moment.filter(|_| !view.position) {
        let table = case.table(moment)?;
        show("table", json!(table), table.draw(output::width().unwrap_or(100), output::style()));
    }
    if view.options {
        let options = case.options(moment.unwrap_or(Moment::End))?;
        show("options", json!(options), options_text(&options));
    }
    Ok(Rendered { judgement: verdict.judgement, fields, shown, summary: summary(case) })
}

fn summary(case: &Case<'_>) -> String {
    let ending = match &case.judgement().winner {
        Some(winner) => format!("{winner} wins; "),
        None if case.is_draw() => "a draw; ".into(),
        None => String::new(),
    };
    let house: Vec<_> = case.house().changes().iter().map(|setting| format!("; {setting}")).collect();
    let turns = count(case.turns(), "turn");
    format!("{ending}{turns}; cards: {}{}", case.cards().origin(), house.concat())
}

fn trace_text(trace: &[Happening]) -> String {
    let (bold, mut last_line) = (anstyle::Style::new().bold(), 0);
    let width = trace.iter().map(|happening| happening.line.to_string().len()).max().unwrap_or(0);
    let row = |happening: &Happening| {
        let is_new = std::mem::replace(&mut last_line, happening.line) != happening.line;
        let (line, text) =
            (if is_new { happening.line.to_string() } else { String::new() }, printable(&happening.text));
        if happening.event == "turn" {
            format!("{line:>width$}  {bold}{text}{bold:#}")
        } else {
            format!("{line:>width$}    {text}")
        }
    };
    trace.iter().map(row).collect::<Vec<_>>().join("\n")
}

fn options_text(options: &[Choice]) -> String {
    if options.is_empty() {
        return "Nothing more may be done.".into();
    }
    let lines: Vec<_> = options.iter().map(|choice| format!("  {}\n", printable(&choice.line))).collect();
    format!(
        "Legal next lines:\n{}A list may name any of its cards. Anyone still in may concede.",
        lines.concat()
    )
}
