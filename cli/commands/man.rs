//! `rout man`

use std::io;
use std::path::PathBuf;

use cardlib::report::{Diagnostic, Faults, printable};
use clap_mangen::Man;

use crate::files;
use crate::jobs::{Context, FileKind};
use crate::output::{self, Outcome};

const EXAMPLES: &str = "\
Examples:
  rout man | man -l -
  rout man -o ~/.local/share/man/man1";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Write a page for every command into this folder, instead of the main one to standard output
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Write over a file that is not a manual page
    #[arg(long, requires = "output")]
    force: bool,
}

pub fn run(args: Args, program: clap::Command, context: &Context) -> Result<Outcome, Faults> {
    let failed = |cause: io::Error| Diagnostic::error(format!("cannot write the manual pages: {cause}"));
    let mut main = program.disable_help_subcommand(true);
    main.build();
    let (mut pending, mut written) = (vec![main], Vec::new());
    while let Some(command) = pending.pop() {
        pending.extend(command.get_subcommands().cloned());
        let (page, mut roff) = (Man::new(command), Vec::new());
        page.render(&mut roff).map_err(failed)?;
        let Some(folder) = &args.output else {
            output::document("page", &String::from_utf8_lossy(&roff), context.options.json);
            return Ok(Outcome::Done);
        };
        std::fs::create_dir_all(folder).map_err(failed)?;
        if !args.force {
            context.check_overwrite([folder.join(page.get_filename())], FileKind::ManPage)?;
        }
        files::write(&folder.join(page.get_filename()), &roff)?;
        written.push(folder.join(page.get_filename()).display().to_string());
    }
    written.sort();
    if context.options.json {
        output::json(&serde_json::json!({"files": written}));
    } else {
        output::print(printable(&written.join("\n")));
    }
    Ok(Outcome::Done)
}
