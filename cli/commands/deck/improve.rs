//! `rout deck improve`

use std::path::{Path, PathBuf};

use cardlib::deck::{Deck, Draft, Format};
use cardlib::report::Faults;
use cardlib::simulate::{Improvement, Swap};
use serde_json::json;

use super::{check, compare, export};
use crate::columns::{columns, line};
use crate::commands::bots::{self, Chart, Experiment, heads, points};
use crate::files;
use crate::jobs::decks::DeckList;
use crate::jobs::{Context, FileKind};
use crate::output::{self, Outcome, count};

const EXAMPLES: &str = "\
Examples:
  rout deck improve starter:thorn --against starter:forge -o better.deck
  rout deck improve mine.deck --against decks/*.deck --pin 'Old Thunder' --house league.toml -o new.deck";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The deck to start from
    #[arg(value_name = "DECK")]
    deck: PathBuf,
    /// The decks that it should beat
    #[arg(long, value_name = "DECK", required = true, num_args = 1..)]
    against: Vec<PathBuf>,
    /// Keep every copy of this card; repeatable
    #[arg(long, value_name = "CARD", alias = "keep")]
    pin: Vec<String>,
    /// The file to write the new list to [default: it is shown]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write over a file that this command reads, or that is of another kind
    #[arg(long)]
    force: bool,
    /// How many games to play in all
    #[arg(long, value_name = "N", default_value_t = 60_000)]
    games: u32,
    #[command(flatten)]
    experiment: Experiment,
}

pub fn run(args: Args, context: &Context) -> Result<Outcome, Faults> {
    let (list, as_json) = (context.open_list(&args.deck)?, context.options.json);
    let file = args.output.as_deref().filter(|&file| file != "-");
    // The output is checked first, so that a bad name costs no wait. For that, every input must have been read.
    let format = file.map_or(Ok(Format::Text), export::format_of)?;
    context.named_decks(&args.against)?;
    if !args.force {
        context.check_overwrite(file, FileKind::Deck(&list.set.cards))?;
    }
    file.map_or(Ok(()), files::check_writable)?;
    let improve = |budget, progress: &(dyn Fn(u32) + Sync)| {
        context.improve(&list, &args.pin, &args.against, budget, progress)
    };
    let (found, draft) = match args.experiment.run(args.games, improve) {
        Ok(improved) => improved,
        Err(faults) => return bots::refuse_if_illegal(faults, as_json),
    };
    let text = written(&list, &draft, format, &args.deck, file.unwrap_or(Path::new("-")))?;
    file.map_or(Ok(()), |file| export::write(file, format, &text))?;
    let name = file.map(|file| file.display().to_string());
    if as_json {
        output::json(&check::joined(json!(found), json!({"file": name, "text": text})));
    } else {
        output::print(describe(&found).join("\n") + "\n");
        name.map_or_else(
            || output::bytes(text.as_bytes()),
            |name| output::print(format!("wrote {}", line(name))),
        );
    }
    Ok(Outcome::Done)
}

/// The new list. It keeps the comments and order of the old, unless its format or its path to its cards differs.
fn written(
    list: &DeckList,
    draft: &Draft<'_>,
    format: Format,
    from: &Path,
    to: &Path,
) -> Result<String, Faults> {
    let (pin, mut deck) = (export::moved_pin(Deck::pin(&list.source), from, to), draft.deck().clone());
    if format == Format::Text && pin == Deck::pin(&list.source) {
        return Ok(draft.text().into());
    }
    deck.set_pin(pin);
    deck.export(format, &list.set.cards)
}

fn describe(found: &Improvement) -> Vec<String> {
    let mut lines = compare::describe(&found.comparison);
    let searched = count(u64::from(found.games_in_all) - found.comparison.games, "game");
    lines.extend([format!("The search took another {searched}, on other deals."), String::new()]);
    if found.swaps.is_empty() {
        lines.push("It found nothing better, so the list is kept.".into());
    } else {
        let chart = Chart::of(found.swaps.iter().flat_map(|swap| [swap.low, swap.high]));
        let row = |swap: &Swap| {
            let (drawn, mark) =
                (chart.row(swap.effect, swap.low, swap.high), if swap.matters { "matters" } else { "" });
            vec![
                swap.copies.to_string(),
                swap.added.clone(),
                swap.removed.clone(),
                points(swap.effect),
                drawn,
                mark.into(),
            ]
        };
        let head = heads(&["", "in", "out", "points", &chart.axis()]);
        lines.extend(columns("><<><<", [head].into_iter().chain(found.swaps.iter().map(row))));
    }
    lines.extend([String::new(), found.comparison.caveat.into()]);
    lines
}
