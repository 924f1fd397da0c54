//! `--watch`. It polls, which works on every disk and with every editor's way of saving.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

const PAUSE: Duration = Duration::from_millis(250);
/// Folders inside a folder of cards. It also ends a loop of links.
const DEPTH: u8 = 8;

type Stamps = BTreeMap<PathBuf, (Option<SystemTime>, u64)>;

/// The files and folders that a print has read, as they were when it began to read them.
pub struct Watched {
    paths: Vec<PathBuf>,
    stamps: Stamps,
    /// The output may lie in a folder that is watched.
    ignored: PathBuf,
}

impl Watched {
    pub fn new(output: &Path) -> Self {
        Self {
            paths: Vec::new(),
            stamps: Stamps::new(),
            ignored: std::path::absolute(output).unwrap_or_default(),
        }
    }

    pub fn add<'a>(&mut self, paths: impl IntoIterator<Item = &'a Path>) {
        let mut stamps = Stamps::new();
        for path in paths.into_iter().filter_map(|path| std::path::absolute(path).ok()) {
            self.stamp(&path, DEPTH, &mut stamps);
            self.paths.push(path);
        }
        stamps.append(&mut self.stamps);
        self.stamps = stamps;
        self.paths.sort_unstable();
        self.paths.dedup();
    }

    fn stamp(&self, path: &Path, depth: u8, stamps: &mut Stamps) {
        match fs::metadata(path) {
            Ok(about) if about.is_file() => {
                stamps.extend([(path.into(), (about.modified().ok(), about.len()))])
            }
            Ok(_) if depth > 0 => {
                for entry in fs::read_dir(path).into_iter().flatten().flatten() {
                    let hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
                    if !hidden && entry.path().canonicalize().ok() != self.ignored.canonicalize().ok() {
                        self.stamp(&entry.path(), depth - 1, stamps);
                    }
                }
            }
            _ => {}
        }
    }

    /// Returns once something has changed and then stood still, so that no half-saved file is read.
    pub fn wait(&mut self) {
        let mut changed = false;
        loop {
            std::thread::sleep(PAUSE);
            let mut now = Stamps::new();
            self.paths.iter().for_each(|path| self.stamp(path, DEPTH, &mut now));
            if now != self.stamps {
                (self.stamps, changed) = (now, true);
            } else if changed {
                return;
            }
        }
    }
}
