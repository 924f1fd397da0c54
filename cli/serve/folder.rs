//! The served folder. Every path that a request names goes through [`Folder::find`].

use std::collections::VecDeque;
use std::fs;
use std::path::{Component, Path, PathBuf};

use cardlib::input::read_bytes;
use cardlib::report::{Diagnostic, Faults, Place};

use super::limits;

#[derive(Debug)]
pub struct Folder {
    /// As it was typed, so that messages and printed sheets show short paths.
    given: PathBuf,
    real: PathBuf,
}

/// A path that stays inside the folder. It may not exist yet.
#[derive(Debug)]
pub struct Inside {
    /// From the folder's top, with forward slashes.
    pub name: String,
    pub path: PathBuf,
}

impl Folder {
    pub fn open(given: &Path) -> Result<Self, Diagnostic> {
        let real = fs::canonicalize(given).ok().filter(|real| real.is_dir()).ok_or_else(|| {
            Diagnostic::error(format!("cannot serve {}: there is no such folder", given.display()))
                .hint("make it first, or have `rout init` make one with decks and logs in it")
        })?;
        Ok(Self { given: given.into(), real })
    }

    pub fn name(&self) -> String {
        self.real.display().to_string()
    }

    pub fn path(&self) -> &Path {
        &self.real
    }

    /// What `typed` names when it is written in the file `beside`, itself a name in the folder or empty.
    pub fn find(&self, typed: &str, beside: &str) -> Result<Inside, Diagnostic> {
        let outside = || {
            Diagnostic::error(format!("`{typed}` is outside the served folder")).hint(
                "copy it into the folder, or start `rout serve` with `--decks` at a folder that holds it",
            )
        };
        let beside = beside.replace('\\', "/");
        let path = Path::new(&beside).parent().unwrap_or(Path::new("")).join(typed.replace('\\', "/"));
        let mut parts = Vec::new();
        for part in path.strip_prefix(&self.real).unwrap_or(&path).components() {
            match part {
                Component::CurDir => {}
                Component::ParentDir => drop(parts.pop().ok_or_else(outside)?),
                Component::Normal(part) => parts.push(part.to_string_lossy()),
                Component::RootDir | Component::Prefix(_) => return Err(outside()),
            }
        }
        if parts.iter().any(|part| part.starts_with('.') || part.contains(char::is_control)) {
            return Err(Diagnostic::error(format!("`{typed}` is a hidden file, or not a file's name")));
        }
        // Step by step, so that the answer never depends on what exists beyond a link that leads out.
        let mut path = self.given.clone();
        for part in &parts {
            path.push(&**part);
            if path.is_symlink() && !fs::canonicalize(&path).is_ok_and(|real| real.starts_with(&self.real)) {
                return Err(outside());
            }
        }
        Ok(Inside { name: parts.join("/"), path })
    }

    /// The names of the files with these endings: the nearest first, up to the limit, and then in order.
    pub fn list(&self, endings: &[&str]) -> Vec<String> {
        let name =
            |path: PathBuf| Some(self.find(path.to_str()?, "").ok()?).filter(|file| file.path.is_file());
        let files = walk(&self.real).filter(|path| has_ending(path, endings)).filter_map(name);
        let mut names: Vec<_> = files.map(|file| file.name).take(limits::LISTED_FILES).collect();
        names.sort();
        names
    }
}

impl Inside {
    /// Refuses other files than decks and logs, whose lines an error would otherwise quote.
    pub fn ending_in(self, endings: &[&str]) -> Result<Self, Diagnostic> {
        if has_ending(&self.path, endings) {
            return Ok(self);
        }
        Err(Diagnostic::error(format!("the name `{}` must end in .{}", self.name, endings.join(" or ."))))
    }

    pub fn read(&self) -> Result<Vec<u8>, Faults> {
        let why = match fs::metadata(&self.path) {
            Ok(about) if !about.is_file() => "it is not a file".into(),
            Ok(about) if about.len() > limits::BODY_BYTES as u64 => {
                format!("it is larger than the limit of {} MB", limits::BODY_BYTES / 1_000_000)
            }
            Ok(_) => return read_bytes(&self.path),
            Err(_) => "the served folder has no such file".into(),
        };
        let fault = Diagnostic::error(format!("cannot read {}: {why}", self.name));
        let start =
            "a path starts from the file that it is in or, in a pasted text, from the top of the folder";
        Err(if self.path.exists() { fault } else { fault.hint(start) }.at(Place::in_file(&*self.name)).into())
    }
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|ending| endings.iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

/// A path and what is under it, the nearest first. It skips what is hidden, and enters no linked folder.
pub fn walk(top: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let mut pending = VecDeque::from([(top.to_owned(), true)]);
    let next = move || {
        let (path, is_folder) = pending.pop_front()?;
        let entries = is_folder.then(|| fs::read_dir(&path).ok()).flatten().into_iter().flatten().flatten();
        let shown = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        let room = limits::WALKED_FILES.saturating_sub(pending.len());
        pending.extend(
            shown.take(room).map(|entry| (entry.path(), entry.file_type().is_ok_and(|kind| kind.is_dir()))),
        );
        Some(path)
    };
    std::iter::from_fn(next).take(limits::WALKED_FILES)
}
