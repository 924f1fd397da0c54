use std::path::PathBuf;

use cardlib::card::CardFiles;
use cardlib::catalog::{Import, Imported, Progress, Revision};
use cardlib::report::{Diagnostic, Faults};

use super::diff;
use crate::jobs::{Context, read_cards, with_sheet_options};
use crate::output::{self, Outcome, count};

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// TOML, JSON, CSV, TSV, XLSX or ODS files, or folders of them; `starter` is the built-in set
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Also retire the cards that are not in these files
    #[arg(long)]
    replace: bool,
    /// Show what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Drop the --column, --set and --tab that earlier imports of these files were given
    #[arg(long)]
    forget: bool,
    /// Say what the new revision is for
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    note: String,
}

const EXAMPLES: &str = "\
Examples:
  rout catalog import cards/
  rout catalog import playtest.xlsx --replace --dry-run
  rout catalog import units.csv --column ATK=damage --set faction=Iron";

/// Of each sort of change, an import lists this many.
const LISTED: usize = 20;

pub fn run(args: Args, context: &Context) -> Result<Outcome, Faults> {
    if context.chooses_cards() {
        let fault = Diagnostic::error(
            "an import builds on the newest revision, and takes no `--cards` or `--revision`",
        );
        return Err(fault
            .hint("to go back, export the old revision and import that with `--replace`")
            .into());
    }
    let (home, note) = (context.options.home_to_write()?, Revision::checked_note(&args.note)?);
    let bar = output::progress("Reading", args.paths.len() as u64);
    bar.tick();
    let files = match CardFiles::default().reporting_columns() {
        files if args.forget => files.with_options(context.options.sheet_options()?),
        files => with_sheet_options(files, &context.options, &args.paths)?,
    };
    let cards = read_cards(files, &args.paths)?;
    bar.suspend(|| cards.warnings().iter().for_each(output::warn));
    let mut import = Import::default();
    (import.replace, import.dry_run) = (args.replace, args.dry_run);
    bar.set_message("Importing");
    let imported = import.run(&cards, &home, &|progress| match progress {
        Progress::Storing { done, total } => {
            bar.set_length(total as u64);
            bar.set_position(done as u64);
        }
        _ => bar.suspend(|| output::status("Waiting for another import to end")),
    });
    bar.finish_and_clear();
    let imported = imported?;
    if !args.dry_run {
        context.note_import(&imported, &note)?;
    }
    let Imported { revision, diff, .. } = imported;
    if context.options.json {
        let (number, hash) = revision.map(|revision| (revision.number, revision.hash)).unzip();
        output::json(&serde_json::json!({
            "revision": number, "hash": hash, "dry_run": args.dry_run,
            "added": diff.added, "changed": diff.changed, "retired": diff.retired, "factions": diff.factions,
            "keywords": diff.keywords, "warnings": cards.warnings(),
        }));
        return Ok(Outcome::Done);
    }
    diff::print(&diff, if args.dry_run { usize::MAX } else { LISTED });
    output::print(match revision {
        Some(revision) if diff.is_empty() => format!("Nothing has changed since {}", revision.origin()),
        Some(revision) if !args.dry_run => {
            let cards = count(revision.cards as usize, "card");
            format!("Stored {}, of {cards}: {}", revision.origin(), diff::summary(&diff))
        }
        _ => format!("Dry run, so nothing is stored: {}", diff::summary(&diff)),
    });
    Ok(Outcome::Done)
}
