//! Finding the house rules that `--house` names.

use std::path::Path;

use cardlib::input::Source;
use cardlib::report::{Diagnostic, Faults};

use crate::{builtin, files};

/// The text of a file, or of the built-in `starter:NAME`.
pub fn source(path: &Path) -> Result<Source, Faults> {
    let Some(name) = path.to_str().and_then(|typed| typed.strip_prefix(builtin::STARTER)) else {
        return files::read(path);
    };
    let built_in = builtin::files("data/house");
    match built_in.iter().find(|(file, _)| file.trim_end_matches(".toml") == name.trim_end_matches(".toml")) {
        Some((_, text)) => Source::decode(path.display().to_string(), text.to_vec()),
        None => {
            let fault = Diagnostic::error(format!("there are no built-in house rules named `{name}`"));
            Err(fault.hint("`starter:league` is built in").into())
        }
    }
}
