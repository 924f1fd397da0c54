use std::sync::Arc;

use anstyle::AnsiColor;
use cardlib::card::CardSet;
use cardlib::catalog::{Change, Diff, FieldChange};
use cardlib::report::{Faults, printable};

use crate::jobs::Context;
use crate::output::{self, Outcome, count};

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The older cards: a revision's number, a card file or folder, or `starter`
    a: String,
    /// The newer cards, likewise [default: the cards in use]
    b: Option<String>,
}

const EXAMPLES: &str = "\
Examples:
  rout catalog diff 1 2
  rout catalog diff starter cards/";

pub fn run(args: Args, context: &Context) -> Result<Outcome, Faults> {
    let side = |name: &str| -> Result<Arc<CardSet>, Faults> {
        name.parse().map_or_else(|_| context.cards_in(&[name.into()]), |number| context.cards_at(number))
    };
    let (old, new) = (side(&args.a)?, args.b.as_deref().map_or_else(|| context.cards(), side)?);
    let diff = Diff::between(&old, &new);
    if context.options.json {
        output::json(&diff);
    } else {
        print(&diff, usize::MAX);
        output::print(printable(&format!("From {} to {}: {}", old.origin(), new.origin(), summary(&diff))));
    }
    Ok(Outcome::Done)
}

/// `cost 2 → 3`, on one line.
pub fn field_change(change: &FieldChange) -> String {
    let [from, to] = change.values().map(|value| match value.replace('\n', " ⏎ ") {
        empty if empty.is_empty() => "(none)".into(),
        words if words.contains(' ') && !matches!(change.field(), "tier" | "grants") => format!("“{words}”"),
        word => word,
    });
    format!("{} {from} → {to}", change.field())
}

/// Lists up to `most` of each sort of change.
pub fn print(diff: &Diff, most: usize) {
    let changed = |change: &Change| {
        let fields = change.fields.iter().map(|field| format!("\n    {}", field_change(field)));
        change.name.clone() + &fields.collect::<String>()
    };
    let factions = diff.factions.iter().map(|change| format!("faction {}", changed(change)));
    let keywords = diff.keywords.iter().map(|change| format!("keyword {}", changed(change)));
    list('+', AnsiColor::Green, diff.added.iter().cloned(), most);
    list('~', AnsiColor::Yellow, diff.changed.iter().map(changed), most);
    list('-', AnsiColor::Red, diff.retired.iter().cloned(), most);
    list('~', AnsiColor::Yellow, factions, most);
    list('~', AnsiColor::Yellow, keywords, most);
}

fn list(sign: char, colour: AnsiColor, entries: impl ExactSizeIterator<Item = String>, most: usize) {
    let (style, rest) = (colour.on_default(), entries.len().saturating_sub(most));
    for entry in entries.take(most).chain((rest > 0).then(|| format!("and {rest} more"))) {
        output::print(format!("{style}{sign}{style:#} {}", printable(&entry)));
    }
}

pub fn summary(diff: &Diff) -> String {
    let mut summary =
        format!("{} added, {} changed, {} retired", diff.added.len(), diff.changed.len(), diff.retired.len());
    if !diff.factions.is_empty() {
        summary += &format!("; {} with a new look", count(diff.factions.len(), "faction"));
    }
    if !diff.keywords.is_empty() {
        summary += &format!("; {} changed", count(diff.keywords.len(), "keyword"));
    }
    summary
}
