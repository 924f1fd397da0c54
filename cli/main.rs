//! The `rout` program: arguments in, terminal output and an exit code out.

mod builtin;
mod cards;
mod commands;
mod context;
mod decks;
mod files;
mod negations;
mod output;
mod serve;
mod templates;
mod threads;

use std::process::ExitCode;

use clap::Parser;
use clap::error::ErrorKind;

use crate::commands::Command;
use crate::context::{Context, Options};
use crate::output::Outcome;

/// Search cards, build decks, print sheets and judge games of Rout.
#[derive(Debug, Parser)]
#[command(name = "rout", version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

const EXAMPLES: &str = "\
Examples:
  rout search kind:unit 'cost<=2'
  rout init my-set
  rout serve

Exit codes: 0 done or legal, 1 illegal or faults found, 2 unreadable input or a failed write, 3 undecided.";

fn main() -> ExitCode {
    let outcome = match Cli::try_parse_from(negations::shield(std::env::args_os())) {
        Ok(Cli { command, options }) => {
            threads::fit_in_memory();
            let json = options.json;
            command.run(&Context::new(options)).unwrap_or_else(|faults| output::unreadable(&faults, json))
        }
        Err(usage) => bad_usage(&usage),
    };
    output::finish(outcome)
}

fn bad_usage(usage: &clap::Error) -> Outcome {
    if matches!(usage.kind(), ErrorKind::DisplayHelp | ErrorKind::DisplayVersion) {
        output::print(usage.render().ansi().to_string().trim_end());
        return Outcome::Done;
    }
    let text = usage.render().to_string();
    if std::env::args_os().any(|argument| argument == "--json") {
        let message = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
        return output::unreadable(&cardlib::report::Diagnostic::error(message).into(), true);
    }
    // The message repeats what was typed, so it goes out without colour or control characters.
    output::status(cardlib::report::printable(text.trim_end()));
    Outcome::Unreadable
}
