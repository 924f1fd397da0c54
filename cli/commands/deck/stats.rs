//! `rout deck stats`

use std::path::PathBuf;

use cardlib::deck::{Bar, Branch, Upkeep, WeakPoint};
use cardlib::report::Faults;
use serde_json::json;

use super::check;
use crate::columns::{bold, columns, commas, line, wrapped};
use crate::jobs::Context;
use crate::output::{self, Outcome};

const EXAMPLES: &str = "\
Examples:
  rout deck stats starter:forge
  rout deck stats mine.deck --json";

/// The most characters in a bar.
const LONGEST: u32 = 45;

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A deck file, spreadsheet, share code, starter:NAME, or - for standard input
    deck: PathBuf,
}

pub fn run(args: Args, context: &Context) -> Result<Outcome, Faults> {
    let ((deck, cards), house) = (context.deck(&args.deck)?, context.house()?);
    let (stats, check) = (deck.stats(&cards, &house)?, deck.check(&cards, &house));
    if context.options.json {
        output::json(&check::joined(check::fields(&deck, &check, &cards, &house), json!(stats)));
        return Ok(Outcome::Done);
    }
    let means = [("units", stats.mean_unit_cost), ("buildings", stats.mean_building_cost)];
    let means = commas(means.iter().filter_map(|(kind, mean)| Some(format!("{kind} {:.1}", (*mean)?))));
    let mut curve = chart(&stats.curve);
    curve.extend((!means.is_empty()).then(|| format!("  mean cost: {means}")));
    let sections = [
        ("Cost curve (█ units, ░ buildings)", curve),
        ("Tiers", chart(&stats.tiers)),
        ("Keywords", chart(&stats.keywords)),
        ("Upkeep", upkeep(&stats.upkeep)),
        ("Tech tree", stats.tree.iter().flat_map(branch).collect()),
        ("Weak points", stats.weak_points.iter().map(weak_point).collect()),
    ];
    for (title, lines) in sections {
        let body = if lines.is_empty() { "  none".into() } else { lines.join("\n") };
        output::print(format!("{}\n{body}\n", bold(title)));
    }
    check::to_do(&check).into_iter().for_each(output::print);
    output::print(check::summary(&deck, &check, &cards, &house));
    Ok(Outcome::Done)
}

fn chart(bars: &[Bar]) -> Vec<String> {
    let scale = bars.iter().map(|bar| bar.units + bar.buildings).max().unwrap_or(0).div_ceil(LONGEST).max(1);
    let row = |bar: &Bar| {
        let length = |copies: u32| copies.div_ceil(scale) as usize;
        let drawn = "█".repeat(length(bar.units)) + &"░".repeat(length(bar.buildings));
        vec![bar.label.clone(), bar.units.to_string(), bar.buildings.to_string(), drawn]
    };
    columns("<>><", bars.iter().map(row))
}

fn upkeep(upkeep: &Upkeep) -> Vec<String> {
    let owing =
        upkeep.cards.iter().map(|(cost, cards)| wrapped(&format!("  Manage {cost}: "), &commas(cards)));
    let (owed, produced) = (upkeep.owed, upkeep.produced);
    owing
        .chain([format!("  with every card in play, the deck owes {owed} a turn and produces {produced}")])
        .collect()
}

fn branch(branch: &Branch) -> Vec<String> {
    let way = match &branch.route {
        None => "out of reach".into(),
        Some(route) if route.buy.is_empty() => format!("from the start, with {}", route.start),
        Some(route) => {
            let bound = if route.cheapest { "" } else { "at most " };
            format!("for {bound}{}: {} → {}", route.cost, route.start, route.buy.join(" → "))
        }
    };
    let or_nothing = |cards: &[_]| if cards.is_empty() { "nothing".into() } else { commas(cards) };
    vec![
        format!("  {} {}", bold(branch.tier), line(way)),
        wrapped("  ├ granted by  ", &or_nothing(&branch.granted_by)),
        wrapped("  └ unlocks     ", &or_nothing(&branch.unlocks)),
    ]
}

fn weak_point(point: &WeakPoint) -> String {
    let early = " if no other source is in play yet";
    let closed =
        [(&point.always, ""), (&point.early, early)].into_iter().filter(|(tiers, _)| !tiers.is_empty());
    let closed: Vec<_> = closed.map(|(tiers, when)| format!("{}{when}", commas(tiers))).collect();
    line(format!("  losing the only {} locks the deck out of {}", point.name, closed.join("; and of ")))
}
