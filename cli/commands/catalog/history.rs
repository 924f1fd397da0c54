use cardlib::catalog::Catalog;
use cardlib::report::{Faults, printable};

use crate::jobs::Context;
use crate::output::{self, Outcome, count};

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Also show what each revision changed, field by field
    #[arg(long)]
    changes: bool,
}

const EXAMPLES: &str = "\
Examples:
  rout catalog history
  rout catalog history --changes";

pub fn run(args: Args, context: &Context) -> Result<Outcome, Faults> {
    let last = context.stored()?.map_or(u32::MAX, |(_, revision)| revision.number);
    let catalog = context.catalog()?;
    let mut revisions = catalog.map(Catalog::revisions).transpose()?.unwrap_or_default();
    revisions.retain(|revision| revision.number <= last);
    let (mut entries, mut before) = (Vec::new(), None);
    for revision in &revisions {
        let cards = catalog.filter(|_| args.changes).map(|catalog| catalog.cards(revision)).transpose()?;
        let diff =
            before.as_ref().zip(cards.as_ref()).map(|(old, new)| cardlib::catalog::Diff::between(old, new));
        before = cards;
        if context.options.json {
            let mut entry = serde_json::json!(revision);
            diff.into_iter().for_each(|diff| entry["changes"] = serde_json::json!(diff));
            entries.push(entry);
            continue;
        }
        output::print(printable(&format!(
            "{}  {:.16} UTC  {}: {} added, {} changed, {} retired  from {}",
            revision.origin(),
            revision.imported.replace('T', " "),
            count(revision.cards as usize, "card"),
            revision.added,
            revision.changed,
            revision.retired,
            revision.sources,
        )));
        diff.iter().for_each(|diff| super::diff::print(diff, usize::MAX));
    }
    if context.options.json {
        output::json(&serde_json::json!({"revisions": entries}));
    } else if revisions.is_empty() {
        output::print("Nothing has been imported, so the catalogue is the starter set.");
    }
    Ok(Outcome::Done)
}
