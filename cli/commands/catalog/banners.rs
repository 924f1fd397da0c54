use std::path::PathBuf;

use cardlib::card::{CardSet, Format};
use cardlib::report::{Diagnostic, Faults, Place, printable};

use crate::files;
use crate::jobs::Context;
use crate::output::{self, Outcome, count};

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The factions to complete [default: every faction that has fewer than six]
    #[arg(value_name = "FACTION")]
    factions: Vec<String>,
    /// A new TOML, JSON, CSV, TSV or XLSX file for them; `-` is standard output, as CSV
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
}

const EXAMPLES: &str = "\
Examples:
  rout catalog banners --cards mine.xlsx -o banners.csv
  rout catalog banners Iron | rout catalog import -";

pub fn run(args: Args, context: &Context) -> Result<Outcome, Faults> {
    let (name, is_piped) = (args.output.display().to_string(), args.output.as_os_str() == "-");
    let format =
        if is_piped { Some(Format::Csv) } else { Format::of_file(&args.output) }.ok_or_else(|| {
            Diagnostic::error(format!("cannot tell which format {name} is to have"))
                .hint("end its name with .toml, .json, .csv, .tsv or .xlsx")
        })?;
    let cards = context.cards()?;
    let banners = cards.missing_banners(&args.factions)?;
    if banners.is_empty() {
        output::warn(&Diagnostic::note(format!(
            "no banner is missing from {}, so nothing is written",
            cards.origin()
        )));
    } else if !is_piped && args.output.exists() {
        // The file would hold only the new banners, so any card that it has now would be lost.
        let fault = Diagnostic::error(format!("{name} already exists")).at(Place::in_file(name));
        return Err(fault.hint("name a new file, and use it beside the cards").into());
    } else if !(is_piped && context.options.json) {
        let export =
            CardSet::from_cards(&name, &banners, &[], &[])?.export(format, files::folder_of(&args.output))?;
        files::write(&args.output, &export.bytes)?;
    }
    let is_written = !is_piped && !banners.is_empty();
    if context.options.json {
        output::json(&serde_json::json!({"cards": banners, "origin": cards.origin().to_string()}));
    } else if is_written {
        output::print(printable(&format!("Wrote {} to {name}", count(banners.len(), "banner"))));
    }
    Ok(Outcome::Done)
}
