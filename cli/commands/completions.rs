//! `rout completions`

use cardlib::report::Faults;

use crate::jobs::Context;
use crate::output::{self, Outcome};

const EXAMPLES: &str = "\
Examples:
  rout completions bash > ~/.local/share/bash-completion/completions/rout
  rout completions fish > ~/.config/fish/completions/rout.fish";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell to write them for
    shell: clap_complete::Shell,
}

pub fn run(args: Args, mut program: clap::Command, context: &Context) -> Result<Outcome, Faults> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, "rout", &mut script);
    output::document("script", &String::from_utf8_lossy(&script), context.options.json);
    Ok(Outcome::Done)
}
