use std::path::Path;

use cardlib::input::Source;
use cardlib::report::{Diagnostic, Faults};

use super::{Ruled, View};
use crate::context::Context;

pub(super) fn rule(_log: &Source, _folder: &Path, _view: View, _context: &Context) -> Result<Ruled, Faults> {
    Err(Diagnostic::error("the card game's judge is not built yet").into())
}
