//! `rout deck`: one file a subcommand.

mod check;
mod compare;
mod diff;
mod draw;
mod edit;
mod export;
mod improve;
mod odds;
mod pair;
mod show;
mod simulate;
mod stats;

use cardlib::report::Faults;

use crate::jobs::Context;
use crate::output::Outcome;

const EXAMPLES: &str = "\
Examples:
  rout deck new mine.deck --faction forge
  rout deck add mine.deck 4 Boiler Tank
  rout deck fill mine.deck
  rout deck stats mine.deck

A DECK is a list in text, Markdown or JSON, a spreadsheet, a share code, starter:NAME, or - for
standard input.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// Say whether decks are legal, what is wrong and how to mend it
    Check(check::Args),
    /// Start a deck file, empty or as a copy
    New(edit::NewArgs),
    /// Add cards to a deck file
    Add(edit::AddArgs),
    /// Take cards out of a deck file
    Remove(edit::RemoveArgs),
    /// Complete a deck file to a legal deck whose cards can all be bought
    Fill(edit::FillArgs),
    /// List a deck's cards, and what is still missing
    Show(show::Args),
    /// Draw the cost curve, the mix, the upkeep and the tech tree
    Stats(stats::Args),
    /// Give the exact chance of seeing some cards by a turn
    Odds(odds::Args),
    /// Deal sample hands
    Draw(draw::Args),
    /// Compare two lists, or one list across two revisions of the catalogue
    Diff(diff::Args),
    /// Write a deck as text, Markdown, CSV, JSON or a share code
    Export(export::Args),
    /// Have bots play decks against each other, and report how they did
    Simulate(simulate::Args),
    /// Have bots say which of two lists is better, or whether a revision changed one
    Compare(compare::Args),
    /// Search for a list that beats some decks more often
    Improve(improve::Args),
}

pub fn run(args: Args, context: &Context) -> Result<Outcome, Faults> {
    match args.command {
        Command::Check(args) => check::run(args, context),
        Command::New(args) => edit::new(args, context),
        Command::Add(args) => edit::add(args, context),
        Command::Remove(args) => edit::remove(args, context),
        Command::Fill(args) => edit::fill(args, context),
        Command::Show(args) => show::run(args, context),
        Command::Stats(args) => stats::run(args, context),
        Command::Odds(args) => odds::run(args, context),
        Command::Draw(args) => draw::run(args, context),
        Command::Diff(args) => diff::run(args, context),
        Command::Export(args) => export::run(args, context),
        Command::Compare(args) => compare::run(args, context),
        Command::Improve(args) => improve::run(args, context),
        Command::Simulate(args) => simulate::run(args, context),
    }
}
