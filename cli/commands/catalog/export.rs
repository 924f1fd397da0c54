use std::path::{Path, PathBuf};

use cardlib::card::Format;
use cardlib::report::{Diagnostic, Faults, printable};

use crate::files;
use crate::jobs::{Context, FileKind};
use crate::output::{self, Outcome, count};

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The file to write; art and symbols go beside it. `-` is standard output, without them
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// [default: from the file's ending; for standard output, TOML]
    #[arg(long, value_parser = ["toml", "json", "csv", "tsv", "xlsx"], ignore_case = true)]
    format: Option<String>,
    /// Write over a file that this command reads, or that is of another kind
    #[arg(long)]
    force: bool,
}

const EXAMPLES: &str = "\
Examples:
  rout catalog export -o cards.xlsx
  rout catalog export --revision 3 -o old.toml
  rout catalog export --cards cards.csv -o - --format json";

pub fn run(args: Args, context: &Context) -> Result<Outcome, Faults> {
    let (name, is_piped) = (args.output.display().to_string(), args.output.as_os_str() == "-");
    let format = match &args.format {
        Some(format) => Format::named(format),
        None if is_piped => Some(if context.options.json { Format::Json } else { Format::Toml }),
        None => Format::of_file(&args.output),
    };
    let format = format.ok_or_else(|| {
        Diagnostic::error(format!("cannot tell which format {name} is to have"))
            .hint("end its name with .toml, .json, .csv, .tsv or .xlsx, or use `--format`")
    })?;
    let cards = context.cards()?;
    if !args.force {
        context.check_overwrite([&args.output], FileKind::Cards)?;
    }
    let export = cards.export(format, files::folder_of(&args.output))?;
    if is_piped {
        output::bytes(&export.bytes);
        return Ok(Outcome::Done);
    }
    // The pictures go first, so that the card file never names one that is missing.
    let has_folder = Path::new(".").join(files::folder_of(&args.output)).is_dir();
    for (path, picture) in export.pictures.iter().filter(|_| has_folder) {
        files::write_with_folders(path, &picture.bytes()?)?;
    }
    files::write(&args.output, &export.bytes)?;
    let (origin, pictures) = (cards.origin().to_string(), export.pictures.len());
    if context.options.json {
        let cards = cards.cards().len();
        output::json(
            &serde_json::json!({"file": name, "origin": origin, "cards": cards, "pictures": pictures}),
        );
    } else {
        let beside = if pictures > 0 {
            format!(", and {} beside it", count(pictures, "picture"))
        } else {
            String::new()
        };
        let cards = count(cards.cards().len(), "card");
        output::print(printable(&format!("Wrote {cards} from {origin} to {name}{beside}")));
    }
    Ok(Outcome::Done)
}
