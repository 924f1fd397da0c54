//! `rout licences`

use cardlib::report::Faults;

use crate::builtin;
use crate::jobs::Context;
use crate::output::{self, Outcome};

const EXAMPLES: &str = "\
Examples:
  rout licences > FONT-LICENCES.txt";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {}

pub fn run(_args: Args, context: &Context) -> Result<Outcome, Faults> {
    let texts = builtin::files("templates/fonts").into_iter().filter(|(name, _)| !name.ends_with(".ttf"));
    let licences: Vec<_> = texts
        .map(|(name, text)| format!("{name}\n\n{}", String::from_utf8_lossy(text).replace('\r', "")))
        .collect();
    output::document("licences", &licences.join("\n\n"), context.options.json);
    Ok(Outcome::Done)
}
