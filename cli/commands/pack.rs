//! `rout pack`

use std::path::{Path, PathBuf};

use cardlib::print::{Options, Size};
use cardlib::report::{Diagnostic, Faults, printable};

use crate::jobs::pack::{PackRequest, pack};
use crate::jobs::paper::local_paper;
use crate::jobs::{Context, FileKind, ServedFolder};
use crate::output::{self, Outcome, count};
use crate::{files, templates};

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The decks to include [default: those in this folder, and the folders inside it, that use the cards]
    #[arg(value_name = "DECK")]
    decks: Vec<PathBuf>,
    /// The HTML file to write; `-` is standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Also show what has changed since this revision, with the revisions' notes
    #[arg(long, value_name = "N")]
    since: Option<u32>,
    /// What the page is headed
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// The paper of the PDFs, as for `rout print` [default: from the locale, else a4]
    #[arg(long, value_name = "SIZE")]
    paper: Option<Size>,
    /// The template for the faces and the PDFs, as for `rout print`
    #[arg(short, long, value_name = "NAME|FILE")]
    template: Option<PathBuf>,
    /// A font for characters that the template's fonts lack. Repeatable
    #[arg(long, value_name = "FILE")]
    font: Vec<PathBuf>,
    /// Write over a file that is not an earlier pack
    #[arg(long)]
    force: bool,
}

const EXAMPLES: &str = "\
Examples:
  rout pack -o playtest.html
  rout pack decks/forge.deck --since 3 --title 'Friday test' -o friday.html";

pub fn run(args: Args, context: &Context) -> Result<Outcome, Faults> {
    if args.output == Path::new("-") && context.options.json {
        return Err(Diagnostic::error("standard output cannot hold both the pack and the JSON")
            .hint("give -o a file's name")
            .into());
    }
    let printer = templates::printer(args.template.as_deref(), &args.font)?;
    let mut options = Options::default();
    options.paper = args.paper.unwrap_or_else(local_paper);
    let request = PackRequest { title: args.title, decks: args.decks, since: args.since, options };
    let cards = context.cards()?;
    if !args.force {
        context.check_overwrite([&args.output], FileKind::Pack)?;
    }
    let bar = output::progress("Packing", cards.cards().len() as u64);
    let packed = pack(&request, &ServedFolder::open(Path::new("."))?, context, &printer, &|| bar.inc(1));
    bar.finish_and_clear();
    let packed = packed?;
    packed.warnings.iter().for_each(output::warn);
    files::write(&args.output, packed.html.as_bytes())?;
    let (file, origin) = (args.output.display().to_string(), cards.origin().to_string());
    if context.options.json {
        output::json(&serde_json::json!({
            "file": file, "bytes": packed.html.len(), "cards": packed.cards, "decks": packed.decks, "origin": origin,
            "warnings": packed.warnings,
        }));
    } else if file != "-" {
        let (cards, decks, size) =
            (count(packed.cards, "card"), count(packed.decks, "deck"), packed.html.len() as f64 / 1e6);
        output::print(printable(&format!("Wrote {file}: {cards} of {origin} and {decks}, {size:.1} MB")));
    }
    Ok(Outcome::Done)
}
