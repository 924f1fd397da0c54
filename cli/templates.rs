//! The built-in templates and fonts, handed to the library.

use std::path::{Path, PathBuf};

use cardlib::print::Printer;
use cardlib::report::Faults;

use crate::{builtin, output};

/// A printer for the standard template, a built-in one by name, or a file, with fallback fonts.
pub fn printer(template: Option<&Path>, fonts: &[PathBuf]) -> Result<Printer, Faults> {
    let printer = Printer::new(&builtin::files("templates"), template, fonts)?;
    printer.notes().iter().for_each(output::warn);
    Ok(printer)
}
