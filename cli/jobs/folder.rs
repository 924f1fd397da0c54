//! The served folder. Every path that a request names goes through [`ServedFolder::find`].

use std::fs;
use std::path::{Component, Path, PathBuf};

use cardlib::input::{read_bytes, walk};
use cardlib::report::{Diagnostic, Faults, Place};

use crate::limits;

#[derive(Debug, Clone)]
pub struct ServedFolder {
    /// As it was typed, so that messages and printed sheets show short paths.
    given: PathBuf,
    /// With its links resolved. On Windows, dunce keeps it in the usual `C:\` form.
    root: PathBuf,
}

/// A path that stays inside the served folder. It may not exist yet.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct ServedPath {
    /// From the folder's top, with forward slashes.
    pub name: String,
    pub path: PathBuf,
    /// The served folder.
    pub(super) root: PathBuf,
}

impl ServedFolder {
    pub fn open(given: &Path) -> Result<Self, Diagnostic> {
        let root = dunce::canonicalize(given).ok().filter(|root| root.is_dir()).ok_or_else(|| {
            Diagnostic::error(format!("cannot serve {}: there is no such folder", given.display()))
                .hint("make it first, or have `rout init` make one with decks and logs in it")
        })?;
        Ok(Self { given: given.into(), root })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn name(&self) -> String {
        self.root.display().to_string()
    }

    /// What `typed` names when it is written in the file `beside`, itself a name in the folder or empty.
    pub fn find(&self, typed: &str, beside: &str) -> Result<ServedPath, Diagnostic> {
        let outside = || {
            Diagnostic::error(format!("`{typed}` is outside the served folder")).hint(
                "copy it into the folder, or start `rout serve` with `--decks` at a folder that holds it",
            )
        };
        let beside = beside.replace('\\', "/");
        let path = Path::new(&beside).parent().unwrap_or(Path::new("")).join(typed.replace('\\', "/"));
        let mut parts = Vec::new();
        for part in path.strip_prefix(&self.root).unwrap_or(&path).components() {
            match part {
                Component::CurDir => {}
                Component::ParentDir => drop(parts.pop().ok_or_else(outside)?),
                Component::Normal(part) => parts.push(part.to_string_lossy()),
                Component::RootDir | Component::Prefix(_) => return Err(outside()),
            }
        }
        let hidden = || Diagnostic::error(format!("`{typed}` is a hidden file, or not a file's name"));
        if parts.iter().any(|part| part.starts_with('.') || part.contains(char::is_control)) {
            return Err(hidden());
        }
        // Step by step, so that the answer never depends on what exists beyond a link that leads out.
        let mut path = self.given.clone();
        for part in &parts {
            path.push(&**part);
            if path.is_symlink() {
                let target = dunce::canonicalize(&path).map_err(|_| outside())?;
                let target = target.strip_prefix(&self.root).map_err(|_| outside())?;
                if target.iter().any(|part| part.as_encoded_bytes().starts_with(b".")) {
                    return Err(hidden());
                }
            }
        }
        Ok(ServedPath { name: parts.join("/"), path, root: self.root.clone() })
    }

    /// A path that was not typed, such as one that the catalogue stores, if it is in the folder.
    pub fn holding(&self, path: &Path) -> Option<ServedPath> {
        let path = dunce::simplified(path);
        self.find(path.strip_prefix(&self.given).unwrap_or(path).to_str()?, "").ok()
    }

    /// `STEM.ENDING`, `STEM-2.ENDING` and so on, in the folder of the file `beside`.
    pub fn numbered(&self, stem: &str, ending: &str, beside: &str) -> impl Iterator<Item = ServedPath> {
        let name = move |number| {
            if number == 1 { format!("{stem}.{ending}") } else { format!("{stem}-{number}.{ending}") }
        };
        (1..10_000).filter_map(move |number| self.find(&name(number), beside).ok())
    }

    /// The first of those names that nothing has.
    pub fn free_name(&self, stem: &str, ending: &str, beside: &str) -> Result<ServedPath, Diagnostic> {
        let none =
            || Diagnostic::error(format!("there is no free name for {stem}.{ending} in the served folder"));
        self.numbered(stem, ending, beside).find(ServedPath::is_free).ok_or_else(none)
    }

    /// The names of the files with these endings: the nearest first, up to the limit, and then in order.
    pub fn list(&self, endings: &[&str]) -> Vec<String> {
        let served = |path: PathBuf| {
            let file = self.find(path.strip_prefix(&self.root).ok()?.to_str()?, "").ok()?;
            file.ending_in(endings).ok().filter(|file| file.path.is_file())
        };
        let paths = walk(&self.root, limits::WALKED_FILES).flatten().filter(|path| has_ending(path, endings));
        let mut names: Vec<_> =
            paths.filter_map(served).map(|file| file.name).take(limits::LISTED_FILES).collect();
        names.sort();
        names
    }
}

impl ServedPath {
    /// Whether nothing has this name, not even a broken link.
    pub fn is_free(&self) -> bool {
        self.path.symlink_metadata().is_err()
    }

    /// Its path without a leading `./`, as messages should show it.
    pub fn short_path(&self) -> &Path {
        self.path.strip_prefix(".").ok().filter(|path| *path != "").unwrap_or(&self.path)
    }

    /// Its name without its folder, divided at the last dot.
    pub fn stem_and_ending(&self) -> (&str, &str) {
        let name = self.name.rsplit('/').next().unwrap_or_default();
        name.rsplit_once('.').unwrap_or((name, ""))
    }

    /// Refuses a file of another kind, and a link to one. An error would quote its lines, and a save would
    /// replace it.
    pub fn ending_in(self, endings: &[&str]) -> Result<Self, Diagnostic> {
        let (name, wanted) = (&self.name, endings.join(" or ."));
        if !has_ending(&self.path, endings) {
            Err(Diagnostic::error(format!("the name `{name}` must end in .{wanted}")))
        } else if fs::canonicalize(&self.path).is_ok_and(|target| !has_ending(&target, endings)) {
            Err(Diagnostic::error(format!("`{name}` is a link to a file that does not end in .{wanted}")))
        } else {
            Ok(self)
        }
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

/// `Heavy Industry!` is kept in `heavy-industry.deck`.
pub fn file_stem(name: &str) -> String {
    let name: String = name.to_lowercase().chars().take(50).collect();
    let words: Vec<_> = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "deck".into() } else { words.join("-") }
}
