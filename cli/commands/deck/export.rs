//! `rout deck export`

use std::path::{Path, PathBuf};

use cardlib::card::Pin;
use cardlib::deck::{Deck, Format};
use cardlib::report::{Diagnostic, Faults, printable};
use serde_json::{Value, json};

use super::check;
use crate::files;
use crate::jobs::{Context, FileKind};
use crate::output::{self, Outcome};

const EXAMPLES: &str = "\
Examples:
  rout deck export mine.deck --format code
  rout deck export starter:veil -o veil.md
  rout deck export club.xlsx -o club.deck";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A deck file, spreadsheet, share code, starter:NAME, or - for standard input
    deck: PathBuf,
    /// text, markdown, csv, json or code [default: by the file's ending, else text]
    #[arg(long, short)]
    format: Option<Format>,
    /// The file to write [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write over a file that this command reads, or that is of another kind
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args, context: &Context) -> Result<Outcome, Faults> {
    let (file, as_json) = (args.output.as_deref().filter(|&file| file != "-"), context.options.json);
    let format = match (args.format, file) {
        (Some(format), _) => format,
        (None, Some(file)) => format_of(file).map_err(|fault| fault.hint("or give --format"))?,
        (None, None) if as_json => Format::Json,
        (None, None) => Format::Text,
    };
    let (source, cards) = context.list(&args.deck)?;
    if !args.force {
        context.check_overwrite(file, FileKind::Deck(&cards))?;
    }
    let mut deck = Deck::read(&source, &cards)?;
    deck.set_pin(moved_pin(Deck::pin(&source), &args.deck, file.unwrap_or(Path::new("-"))));
    let text = deck.export(format, &cards)?;
    check::warn_of_doubts(&deck, &cards, &context.house()?);
    match file {
        Some(file) => {
            write(file, format, &text)?;
            let file = file.display().to_string();
            if as_json {
                output::json(&json!({"file": file}))
            } else {
                output::status(format!("wrote {}", printable(&file)))
            }
        }
        None if as_json && format == Format::Json => output::json(&text.parse::<Value>().unwrap_or_default()),
        None if as_json => output::json(&json!({"text": text})),
        None => output::bytes(text.as_bytes()),
    }
    Ok(Outcome::Done)
}

/// The format that a file's name asks for.
pub fn format_of(file: &Path) -> Result<Format, Diagnostic> {
    Format::of_file(file).or(file.extension().is_none().then_some(Format::Text)).ok_or_else(|| {
        Diagnostic::error(format!("cannot tell the format from the name {}", file.display()))
            .hint("end it in .deck, .md, .csv or .json")
    })
}

pub fn write(file: &Path, format: Format, text: &str) -> Result<(), Faults> {
    // Without the mark, Excel misreads every accent.
    let mark = if format == Format::Csv && !text.is_ascii() { "\u{feff}" } else { "" };
    files::write(file, format!("{mark}{text}").as_bytes())
}

/// A list's pin for a copy in another folder, from which its path to the cards would lead nowhere.
pub fn moved_pin(pin: Option<Pin>, from: &Path, to: &Path) -> Option<Pin> {
    match pin {
        Some(Pin::Cards(path)) if path != "starter" && files::folder_of(from) != files::folder_of(to) => {
            let whole = dunce::canonicalize(files::folder_of(from).join(&path));
            Some(Pin::Cards(whole.map_or(path, |whole| whole.display().to_string())))
        }
        pin => pin,
    }
}
