//! The duplex offset, which belongs to the printer and so is remembered.

use std::fs;

use cardlib::input::Source;
use cardlib::print::Offset;
use cardlib::report::{Diagnostic, Faults, Place};

use crate::files;
use crate::options::Options;

pub const FILE: &str = "print.toml";

#[derive(serde::Deserialize)]
struct Settings {
    offset: String,
}

/// The remembered offset, with a note if it moves anything.
pub fn remembered(options: &Options) -> Result<(Offset, Option<Diagnostic>), Faults> {
    let Some(path) = options.home().map(|home| home.join(FILE)).filter(|path| path.exists()) else {
        return Ok((Offset::default(), None));
    };
    let source = Source::read(&path)?;
    let unreadable = |why: &str| {
        let fault = Diagnostic::error(format!("cannot read the remembered offset: {why}"));
        fault.at(Place::in_file(source.name())).hint("`rout print --offset X,Y` replaces it")
    };
    let settings: Settings = toml::from_str(source.text()).map_err(|fault| unreadable(fault.message()))?;
    let offset = settings.offset.parse::<Offset>().map_err(|why| unreadable(&why))?;
    let note = Diagnostic::note(format!("the backs are moved by the remembered offset, {offset}"));
    Ok((offset, (offset != Offset::default()).then_some(note)))
}

/// Stores the offset, and says so. The cards are printed by now, so a failure is only a warning.
pub fn remember(offset: Offset, options: &Options) -> Diagnostic {
    let text = format!("format = 1\noffset = \"{offset}\"\n");
    let home = options.home().filter(|home| fs::create_dir_all(home).is_ok());
    if home.is_some_and(|home| files::write(&home.join(FILE), text.as_bytes()).is_ok()) {
        Diagnostic::note(format!("the offset {offset} is remembered for duplex backs"))
    } else {
        Diagnostic::warning("cannot remember the offset")
            .hint("choose a folder that can be written with --home")
    }
}
