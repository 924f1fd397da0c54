use std::path::{Path, PathBuf};

use cardlib::report::{Diagnostic, Faults, printable};

use crate::jobs::Context;
use crate::output::{self, Outcome};
use crate::{builtin, files};

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The folder. It is made if need be, and no file in it is overwritten
    #[arg(default_value = ".")]
    dir: PathBuf,
}

const EXAMPLES: &str = "\
Examples:
  rout init my-set
  rout catalog import my-set/cards";

/// Each built-in folder, and what its copy is called.
const FOLDERS: [(&str, &str); 5] = [
    ("data/cards", "cards"),
    ("data/house", ""),
    ("data/decks", "decks"),
    ("data/logs", "logs"),
    ("templates", "templates"),
];

/// These are the program's own, and a copy of them would never be read.
fn is_built_in_only(path: &Path) -> bool {
    path.starts_with("templates/web") || path.starts_with("templates/fonts")
}

pub fn run(args: Args, context: &Context) -> Result<Outcome, Faults> {
    let (mut written, mut kept) = (Vec::new(), Vec::new());
    for (from, to) in FOLDERS {
        for (inside, bytes) in builtin::files(from) {
            let name = Path::new(to).join(inside);
            let path = args.dir.join(&name);
            if is_built_in_only(&name) {
                continue;
            } else if path.symlink_metadata().is_ok() {
                kept.push(path.display().to_string());
                continue;
            }
            files::write_with_folders(&path, bytes)?;
            written.push(path.display().to_string());
        }
    }
    if context.options.json {
        output::json(&serde_json::json!({"written": written, "kept": kept}));
        return Ok(Outcome::Done);
    }
    output::print(printable(&format!("Wrote {} files to {}", written.len(), args.dir.display())));
    if !kept.is_empty() {
        output::warn(&Diagnostic::note(format!(
            "{} files were there already, and are untouched",
            kept.len()
        )));
    }
    let cards = args.dir.join("cards").display().to_string();
    let next = format!(
        "Edit the cards in {cards}. Then try them with `--cards`, or keep them with `rout catalog import`."
    );
    output::print(printable(&next));
    Ok(Outcome::Done)
}
