//! Reading what an argument names, and writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use cardlib::input::Source;
use cardlib::report::{Diagnostic, Faults, Place};

use crate::output;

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
        output::bytes(bytes);
        return Ok(());
    }
    replace(path, bytes).map_err(|cause| cannot_write(path, &cause))
}

/// Fails now if [`write`] would surely fail later, for a job that takes long.
pub fn check_writable(path: &Path) -> Result<(), Faults> {
    let tried = match fs::metadata(path) {
        Ok(old) if old.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(old) if old.permissions().readonly() => Err(io::ErrorKind::PermissionDenied.into()),
        Ok(_) => Ok(()),
        Err(_) => tempfile::tempfile_in(folder_of(&target_of(path))).map(drop),
    };
    tried.map_err(|cause| cannot_write(path, &cause))
}

/// Writes a file, and makes the folders that lead to it.
pub fn write_with_folders(path: &Path, bytes: &[u8]) -> Result<(), Faults> {
    let folder = folder_of(path);
    fs::create_dir_all(folder).map_err(|cause| {
        Diagnostic::error(format!("cannot make the folder {}: {}", folder.display(), cause.kind()))
            .hint("choose a place that you may write to")
    })?;
    write(path, bytes)
}

fn cannot_write(path: &Path, cause: &io::Error) -> Faults {
    let name = path.display().to_string();
    let fault = match cause.kind() {
        io::ErrorKind::NotFound => {
            Diagnostic::error(format!("cannot write {name}: its folder does not exist"))
                .hint("make the folder first")
        }
        kind => Diagnostic::error(format!("cannot write {name}: {kind}")).hint("nothing was changed"),
    };
    fault.at(Place::in_file(name)).into()
}

/// The file that a write to `path` changes: through a link, the one linked to.
pub fn target_of(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| Path::new(".").join(path))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = target_of(path);
    let old = fs::metadata(&path).ok();
    match &old {
        // A device or pipe cannot be replaced.
        Some(old) if !old.is_file() => return output::write_to(File::create(&path)?, bytes),
        Some(old) if old.permissions().readonly() => return Err(io::ErrorKind::PermissionDenied.into()),
        _ => {}
    }
    // Made with `File::create_new`, it gets a new file's usual permissions, not a secret's.
    let mut new =
        tempfile::Builder::new().prefix(".rout-").make_in(folder_of(&path), |name| File::create_new(name))?;
    new.as_file_mut().write_all(bytes)?;
    new.as_file().sync_data()?;
    if let Some(old) = old {
        if copy_owner(&old, new.as_file()).is_err() {
            // Only root may give a file away, so another user's file is rewritten where it is. The copy has
            // shown that the disk has room.
            drop(new);
            return overwrite(&path, bytes);
        }
        new.as_file().set_permissions(old.permissions())?;
    }
    new.persist(&path)?;
    Ok(())
}

#[cfg(unix)]
fn copy_owner(old: &fs::Metadata, new: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};
    let own = new.metadata()?;
    if (own.uid(), own.gid()) == (old.uid(), old.gid()) {
        return Ok(());
    }
    fchown(new, Some(old.uid()), Some(old.gid()))
}

#[cfg(not(unix))]
fn copy_owner(_: &fs::Metadata, _: &File) -> io::Result<()> {
    Ok(())
}

fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    file.write_all(bytes)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_data()
}

/// Held from reading a file until its edit is written, so that commands and the server lose no edit of each
/// other's. The system releases it if the process is killed.
///
/// The lock is on a hidden file in the same folder, since the edited file is replaced by a new one.
pub struct EditLock {
    path: PathBuf,
    _held: same_file::Handle,
}

impl EditLock {
    /// Waits until no other edit in the folder of `file` is under way.
    pub fn take(file: &Path) -> Result<Self, Faults> {
        let path = target_of(file).with_file_name(".rout.lock");
        let take = || loop {
            // Another user's lock file may be open to reading only, which is enough to lock it.
            let lock = match File::options().create(true).append(true).open(&path) {
                Ok(lock) => lock,
                Err(cause) => File::open(&path).map_err(|_| cause)?,
            };
            lock.lock()?;
            // The last holder removes the file, and a lock on a removed file keeps nobody out.
            let held = same_file::Handle::from_file(lock)?;
            if same_file::Handle::from_path(&path).is_ok_and(|current| current == held) {
                return Ok(held);
            }
        };
        let held = take().map_err(|cause| cannot_write(file, &cause))?;
        Ok(Self { path, _held: held })
    }
}

impl Drop for EditLock {
    fn drop(&mut self) {
        // A lock file that stays behind does no harm.
        let _ = fs::remove_file(&self.path);
    }
}
