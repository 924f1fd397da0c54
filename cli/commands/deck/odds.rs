//! `rout deck odds`

use std::path::PathBuf;

use cardlib::catalog::Query;
use cardlib::deck::TurnOdds;
use cardlib::report::{Diagnostic, Faults};
use serde_json::json;

use super::check;
use crate::columns::{bold, columns, commas, wrapped};
use crate::jobs::Context;
use crate::output::{self, Outcome};

const EXAMPLES: &str = "\
Examples:
  rout deck odds starter:forge 'old thunder' --turn 4
  rout deck odds starter:gale 'cost<=2' --at-least 3
  rout deck odds starter:veil -keyword:attach

A hand is refilled only when cards leave it, so a player who keeps it sees nothing new.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A deck file, spreadsheet, share code, starter:NAME, or - for standard input
    deck: PathBuf,
    /// The cards wanted, as for `rout search`
    #[arg(required = true)]
    query: Vec<String>,
    /// The last of your own turns to show; 0 is the opening hand
    #[arg(long, short, visible_alias = "turns", value_name = "N", default_value_t = 5)]
    turn: u32,
    /// How many matching copies are wanted
    #[arg(long, value_name = "N", default_value_t = 1)]
    at_least: u32,
}

pub fn run(args: Args, context: &Context) -> Result<Outcome, Faults> {
    let ((deck, cards), house) = (context.deck(&args.deck)?, context.house()?);
    let query = args.query.join(" ");
    let odds = deck.odds(&Query::parse_for(&query, &cards)?, args.at_least, args.turn, &cards, &house)?;
    check::warn_of_doubts(&deck, &cards, &house);
    if !odds.never_drawn.is_empty() {
        let names = commas(odds.never_drawn.iter().take(4).map(|copies| &copies.name));
        let more = if odds.never_drawn.len() > 4 { " and others" } else { "" };
        output::warn(&Diagnostic::note(format!(
            "only the unit deck is drawn, so this leaves out {names}{more}"
        )));
    }
    if context.options.json {
        output::json(&check::joined(
            json!({"query": query, "cards": cards.origin().to_string()}),
            json!(odds),
        ));
        return Ok(Outcome::Done);
    }
    let hits: u32 = odds.matching.iter().map(|copies| copies.count).sum();
    let names = if hits == 0 { "none".into() } else { commas(&odds.matching) };
    output::print(wrapped(&format!("{hits} of {} units match: ", odds.deck_size), &names));
    output::print(format!("\nThe chance of having seen at least {} of them", odds.at_least));
    let heading = ["by turn", "no cycling", "1 on deck a turn", "cycling", "cycling twice"].map(String::from);
    let mut lines = columns(">>>>>", [heading.into()].into_iter().chain(odds.turns.iter().map(row)));
    lines[0] = bold(&lines[0]);
    output::print(lines.join("\n"));
    Ok(Outcome::Done)
}

fn row(odds: &TurnOdds) -> Vec<String> {
    let turn = if odds.turn == 0 { "opening".into() } else { odds.turn.to_string() };
    let chances = [odds.without_cycling, odds.one_on_deck, odds.with_cycling, odds.cycling_twice];
    [turn].into_iter().chain(chances.map(percent)).collect()
}

/// Rounding never makes a chance look certain or impossible.
fn percent(chance: f64) -> String {
    match format!("{:.1}%", chance * 100.0) {
        shown if shown == "100.0%" && chance < 1.0 => ">99.9%".into(),
        shown if shown == "0.0%" && chance > 0.0 => "<0.1%".into(),
        shown => shown,
    }
}
