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
    let catalog = context.catalog()?;
    let last = match context.stored() {
        // This command is how damage is looked into, so it goes on where others stop.
        Err(faults) if context.options.revision.is_none() => {
            faults.iter().for_each(output::warn);
            u32::MAX
        }
        stored => stored?.map_or(u32::MAX, |(_, revision)| revision.number),
    };
    let (damaged, warning) = catalog.map(Catalog::damage).transpose()?.unwrap_or_default();
    let mut revisions = catalog.map(Catalog::revisions).transpose()?.unwrap_or_default();
    revisions.retain(|revision| revision.number <= last);
    let (mut entries, mut before) = (Vec::new(), None);
    for revision in &revisions {
        let is_sound = !damaged.contains(&revision.number);
        let cards = catalog
            .filter(|_| args.changes && is_sound)
            .map(|catalog| catalog.cards(revision))
            .transpose()?;
        let diff =
            before.as_ref().zip(cards.as_ref()).map(|(old, new)| cardlib::catalog::Diff::between(old, new));
        before = cards;
        if context.options.json {
            let mut entry = serde_json::json!(revision);
            entry["sound"] = is_sound.into();
            diff.into_iter().for_each(|diff| entry["changes"] = serde_json::json!(diff));
            entries.push(entry);
            continue;
        }
        output::print(printable(&format!(
            "{}  {:.16} UTC  {}: {} added, {} changed, {} retired  from {}{}",
            revision.origin(),
            revision.imported.replace('T', " "),
            count(revision.cards as usize, "card"),
            revision.added,
            revision.changed,
            revision.retired,
            revision.sources,
            if is_sound { "" } else { "  (damaged)" },
        )));
        revision.note.lines().for_each(|line| output::print(printable(&format!("  {line}"))));
        diff.iter().for_each(|diff| super::diff::print(diff, usize::MAX));
    }
    if context.options.json {
        output::json(&serde_json::json!({"revisions": entries}));
    } else if revisions.is_empty() {
        output::print("Nothing has been imported, so the catalogue is the starter set.");
    }
    warning.iter().for_each(output::warn);
    Ok(if damaged.is_empty() { Outcome::Done } else { Outcome::Illegal })
}
