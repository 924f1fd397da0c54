//! `rout deck compare`

use std::path::PathBuf;

use cardlib::report::Faults;
use cardlib::simulate::Comparison;

use super::pair::Pair;
use crate::columns::{bold, columns, commas, wrapped};
use crate::commands::bots::{self, Chart, Experiment, heads, interval, percent, points};
use crate::jobs::Context;
use crate::output::{self, Outcome, count};

const EXAMPLES: &str = "\
Examples:
  rout deck compare old.deck new.deck --against starter:forge starter:gale
  rout deck compare mine.deck --from 3 --to 4 --against starter:veil

The difference is the later deck's score less the earlier one's.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    decks: Pair,
    /// The decks that both play against
    #[arg(long, value_name = "DECK", required = true, num_args = 1..)]
    against: Vec<PathBuf>,
    /// How many games to play in all
    #[arg(long, value_name = "N", default_value_t = 8_000)]
    games: u32,
    #[command(flatten)]
    experiment: Experiment,
}

pub fn run(args: Args, context: &Context) -> Result<Outcome, Faults> {
    let (decks, as_json) = (args.decks.open(context)?, context.options.json);
    match args
        .experiment
        .run(args.games, |budget, progress| context.compare(&decks, &args.against, budget, progress))
    {
        Err(faults) => return bots::refuse_if_illegal(faults, as_json),
        Ok(comparison) if as_json => output::json(&comparison),
        Ok(comparison) => {
            output::print([describe(&comparison), vec![comparison.caveat.into()]].concat().join("\n"))
        }
    }
    Ok(Outcome::Done)
}

pub fn describe(comparison: &Comparison) -> Vec<String> {
    let Comparison { difference, low, high, games, seed, unfinished, .. } = *comparison;
    let mut lines = bots::warnings(&comparison.warnings);
    lines.extend([bold(&comparison.sentence), String::new()]);
    let row = |at: usize| {
        let (score, won) = (format!("{:.1}%", 100.0 * comparison.scores[at]), &comparison.won[at]);
        vec![comparison.decks[at].clone(), score, percent(won), interval(won)]
    };
    lines.extend(columns("<>>>", [heads(&["deck", "score", "of decided", "95% interval"]), row(0), row(1)]));
    let chart = Chart::of([low, high]);
    let drawn = vec!["difference".into(), points(difference), chart.row(difference, low, high)];
    lines.push(String::new());
    lines.extend(columns("<><", [heads(&["", "", &chart.axis()]), drawn]));
    let (games, against) = (count(games, "game"), commas(&comparison.against));
    let basis = format!(
        "{games} of seed {seed} against {against}, of which {unfinished} did not end. A score counts those, and draws, as half a win."
    );
    lines.extend([String::new(), wrapped("", &basis)]);
    lines
}
