//! `rout deck`: one file a subcommand.

mod check;

use cardlib::report::Faults;

use crate::context::Context;
use crate::output::Outcome;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// Say whether decks are legal, what is wrong and how to mend it
    Check(check::Args),
}

pub fn run(args: Args, context: &Context) -> Result<Outcome, Faults> {
    match args.command {
        Command::Check(args) => check::run(args, context),
    }
}
