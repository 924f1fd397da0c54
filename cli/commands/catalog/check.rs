use std::path::PathBuf;

use cardlib::lint::Review;
use cardlib::report::{Faults, printable};

use crate::jobs::Context;
use crate::output::{self, Outcome, count};
use crate::templates;

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Card files or folders [default: the cards in use]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Fail on warnings too, such as a sentence that the judge cannot run
    #[arg(long)]
    strict: bool,
    /// The template that the text must fit, as for `rout print`
    #[arg(long, value_name = "NAME|FILE")]
    template: Option<PathBuf>,
    /// A font for characters that the template's fonts lack. Repeatable
    #[arg(long, value_name = "FILE")]
    font: Vec<PathBuf>,
}

const EXAMPLES: &str = "\
Examples:
  rout catalog check
  rout catalog check cards/ --strict";

pub fn run(args: Args, context: &Context) -> Result<Outcome, Faults> {
    let context = context.reporting_columns();
    let cards = if args.paths.is_empty() { context.cards()? } else { context.cards_in(&args.paths)? };
    let printer = templates::printer(args.template.as_deref(), &args.font)?;
    let review = Review::of(&cards, &context.house()?).with_printing(&cards, &printer);
    let Review { faults, warnings, with_text, run, .. } = &review;
    let fails = !faults.is_empty() || args.strict && !warnings.is_empty();
    if context.options.json {
        let (verdict, origin) = (if fails { "illegal" } else { "legal" }, cards.origin().to_string());
        output::json(
            &serde_json::json!({"verdict": verdict, "cards": origin, "faults": faults, "warnings": warnings, "with_text": with_text, "run": run}),
        );
    } else {
        output::print(format!("{run} of {} with text run\n", count(*with_text, "card")));
        // Warnings are this command's result too. The faults come last, where they are seen.
        warnings.iter().chain(faults).for_each(|found| output::print(found.render(output::style()) + "\n"));
        let [faults, warnings, size] =
            [(faults.len(), "fault"), (warnings.len(), "warning"), (cards.cards().len(), "card")]
                .map(|(number, noun)| count(number, noun));
        output::print(printable(&format!("{faults} and {warnings} in the {size} of {}", cards.origin())));
    }
    Ok(if fails { Outcome::Illegal } else { Outcome::Done })
}
