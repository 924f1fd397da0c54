use cardlib::input::Source;
use cardlib::report::{Diagnostic, Faults};

use super::{Ruled, View};

pub(super) fn rule(_log: &Source, _view: View) -> Result<Ruled, Faults> {
    Err(Diagnostic::error("the pursuit judge is not built yet").into())
}
