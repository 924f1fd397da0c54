mod balance;
mod banners;
mod check;
mod diff;
mod export;
mod history;
mod import;
mod note;

use cardlib::report::Faults;
pub use diff::field_change;

use crate::jobs::Context;
use crate::output::Outcome;

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  rout catalog import cards.xlsx
  rout catalog diff 1 2
  rout catalog export -o cards.csv";

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// Add and update cards by name, as one revision
    Import(import::Args),
    /// Write the cards as TOML, JSON, CSV, TSV or XLSX
    Export(export::Args),
    /// Find design faults, text that the judge cannot run, and text that does not print
    Check(check::Args),
    /// Have bots measure which cards are too strong or too weak
    Balance(balance::Args),
    /// Make the banners that a faction lacks
    Banners(banners::Args),
    /// List the revisions, and check that each is sound
    History(history::Args),
    /// Say what a revision was for
    Note(note::Args),
    /// Show what changed between two revisions, field by field
    Diff(diff::Args),
}

pub fn run(args: Args, context: &Context) -> Result<Outcome, Faults> {
    match args.command {
        Command::Import(args) => import::run(args, context),
        Command::Export(args) => export::run(args, context),
        Command::Check(args) => check::run(args, context),
        Command::Balance(args) => balance::run(args, context),
        Command::Banners(args) => banners::run(args, context),
        Command::History(args) => history::run(args, context),
        Command::Note(args) => note::run(args, context),
        Command::Diff(args) => diff::run(args, context),
    }
}
