use cardlib::report::{Diagnostic, Faults};

use crate::context::Context;
use crate::output::Outcome;

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_args: Args, _context: &Context) -> Result<Outcome, Faults> {
    Err(Diagnostic::error("`rout card` is not built yet").into())
}
