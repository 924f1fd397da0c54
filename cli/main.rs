//! The `rout` program: arguments in, terminal output and an exit code out.

mod builtin;
mod columns;
mod commands;
mod files;
mod jobs;
mod limits;
mod negations;
mod options;
mod output;
mod serve;
mod templates;
mod threads;

use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use crate::commands::Cli;
use crate::jobs::{Context, Front};
use crate::output::Outcome;

fn main() -> ExitCode {
    let outcome = match Cli::try_parse_from(negations::escape(Cli::command, std::env::args_os())) {
        Ok(Cli { command, options }) => {
            threads::fit_in_memory();
            let context = Context::new(options, Front::Terminal { warn: output::warn });
            command.run(&context).unwrap_or_else(|faults| output::unreadable(&faults, context.options.json))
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
