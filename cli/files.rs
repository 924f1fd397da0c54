//! Reading what an argument names, and writing a file whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::sync::LazyLock;

use cardlib::input::Source;
use cardlib::report::{Diagnostic, Faults, Place};

/// A file's text, or standard input's for `-`.
pub fn read(path: &Path) -> Result<Source, Faults> {
    // Kept, since it can be read only once and may be named twice.
    static PIPED: LazyLock<Result<Source, Faults>> =
        LazyLock::new(|| Source::from_reader("standard input", io::stdin().lock()));
    if path == "-" { PIPED.clone() } else { Source::read(path) }
}

/// The folder that paths in this file start from.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

/// Replaces a file in one step, so that a failure leaves the earlier one. `-` is standard output.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Faults> {
    if path == "-" {
        crate::output::bytes(bytes);
        return Ok(());
    }
    replace(path, bytes).map_err(|cause| {
        let name = path.display().to_string();
        let fault = match cause.kind() {
            io::ErrorKind::NotFound => {
                Diagnostic::error(format!("cannot write {name}: its folder does not exist"))
                    .hint("make the folder first")
            }
            kind => Diagnostic::error(format!("cannot write {name}: {kind}")).hint("nothing was changed"),
        };
        fault.at(Place::in_file(name)).into()
    })
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Through a link, it is the file linked to that is replaced.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&path).ok();
    match &old {
        // A device or pipe cannot be replaced.
        Some(old) if !old.is_file() => return fs::write(&path, bytes),
        Some(old) if old.permissions().readonly() => return Err(io::ErrorKind::PermissionDenied.into()),
        _ => {}
    }
    let folder = Some(folder_of(&path)).filter(|folder| *folder != "").unwrap_or(Path::new("."));
    // Made with `File::create_new`, it gets a new file's usual permissions, not a secret's.
    let mut new =
        tempfile::Builder::new().prefix(".rout-").make_in(folder, |name| fs::File::create_new(name))?;
    new.as_file_mut().write_all(bytes)?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    new.as_file().sync_data()?;
    new.persist(&path)?;
    Ok(())
}
