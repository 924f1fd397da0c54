//! `data/` and `templates/`, built into the program.

use include_dir::{Dir, DirEntry, include_dir};

/// Built-in decks, logs and house rules have this before their names.
pub const STARTER: &str = "starter:";

static DATA: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/data");
static TEMPLATES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/templates");

/// Every file under a folder such as `data/cards`, in order, with its path inside that folder.
pub fn files(folder: &str) -> Vec<(&'static str, &'static [u8])> {
    let (top, inside) = folder.split_once('/').unwrap_or((folder, ""));
    let top = if top == "data" { &DATA } else { &TEMPLATES };
    let mut pending: Vec<_> = top.entries().iter().collect();
    let mut files = Vec::new();
    while let Some(entry) = pending.pop() {
        pending.extend(entry.children());
        if let DirEntry::File(file) = entry
            && let Some(path) = file.path().strip_prefix(inside).ok().and_then(|path| path.to_str())
        {
            files.push((path, file.contents()));
        }
    }
    files.sort_unstable_by_key(|(path, _)| *path);
    files
}
