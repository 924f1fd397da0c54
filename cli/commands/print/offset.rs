//! The duplex offset, which belongs to the printer and so is remembered.

use std::fs;

use cardlib::input::Source;
use cardlib::print::Offset;
use cardlib::report::{Diagnostic, Faults, Place};

use crate::context::Context;
use crate::{files, output};

const FILE: &str = "print.toml";

#[derive(serde::Deserialize)]
struct Settings {
    offset: String,
}

pub fn remembered(context: &Context) -> Result<Offset, Faults> {
    let Some(path) = context.home().map(|home| home.join(FILE)).filter(|path| path.exists()) else {
        return Ok(Offset::default());
    };
    let source = Source::read(&path)?;
    let settings = toml::from_str::<Settings>(source.text()).map_err(|fault| fault.message().to_owned());
    let offset: Offset = settings.and_then(|settings| settings.offset.parse()).map_err(|why| {
        let fault = Diagnostic::error(format!("cannot read the remembered offset: {why}"));
        fault.at(Place::in_file(source.name())).hint("give --offset X,Y to replace it")
    })?;
    if offset != Offset::default() {
        output::warn(&Diagnostic::note(format!("the backs are moved by the remembered offset, {offset}")));
    }
    Ok(offset)
}

/// The cards are printed by now, so a failure is only a warning.
pub fn remember(offset: Offset, context: &Context) {
    let text = format!("format = 1\noffset = \"{offset}\"\n");
    let home = context.home().filter(|home| fs::create_dir_all(home).is_ok());
    output::warn(&if home.is_some_and(|home| files::write(&home.join(FILE), text.as_bytes()).is_ok()) {
        Diagnostic::note(format!("the offset {offset} is remembered for duplex backs"))
    } else {
        Diagnostic::warning("cannot remember the offset")
            .hint("choose a folder that can be written with --home")
    });
}
