use anstyle::Style;
use cardlib::catalog::Profile;
use cardlib::report::{Faults, printable};

use super::catalog::field_change;
use crate::jobs::Context;
use crate::output::{self, Outcome};

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Its name, or one that it once had
    #[arg(required = true)]
    name: Vec<String>,
}

const EXAMPLES: &str = "\
Examples:
  rout card foundry hall
  rout card 'Ore Pit' --revision 3 --json";

pub fn run(args: Args, context: &Context) -> Result<Outcome, Faults> {
    let (profile, origin) = context.profile(None, &args.name.join(" "))?;
    profile.notes.iter().for_each(output::warn);
    if context.options.json {
        output::json(&profile);
        return Ok(Outcome::Done);
    }
    let (card, bold, dim) = (&profile.card, Style::new().bold(), Style::new().dimmed());
    output::print(format!(
        "{bold}{}{bold:#}  {}, {}",
        printable(&card.name),
        card.kind,
        printable(&card.faction)
    ));
    let mut rows = rows(&profile);
    rows.push(("from", origin.to_string()));
    rows.retain(|(_, value)| !value.is_empty());
    let width = rows.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(0);
    for (label, value) in rows {
        let value = printable(&value).replace('\n', &format!("\n{:1$}", "", width + 4));
        output::print(format!("  {dim}{:width$}{dim:#}  {value}", printable(label)));
    }
    Ok(Outcome::Done)
}

fn rows(profile: &Profile) -> Vec<(&str, String)> {
    let card = &profile.card;
    let numbers =
        [("cost", card.cost), ("damage", card.damage), ("speed", card.speed), ("energy", card.energy)];
    let shown = numbers.into_iter().filter(|&(_, number)| number > 0 || card.tier.is_some());
    let mut rows: Vec<_> = shown.map(|(label, number)| (label, number.to_string())).collect();
    rows.extend([
        ("tier", card.tier.map(|tier| tier.to_string()).unwrap_or_default()),
        ("grants", card.grants.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")),
        ("emblem", card.emblem.clone().unwrap_or_default()),
        ("traits", card.traits.join(", ")),
        ("text", card.text.clone()),
        ("plays as", card.plays_as.clone()),
        ("read as", profile.read_as.join("\n")),
        ("not judged", profile.free_text.join("\n")),
        ("flavor", card.flavor.clone()),
        ("art", card.art.as_ref().map(|art| art.name().to_owned()).unwrap_or_default()),
        ("formerly", card.formerly.join("\n")),
    ]);
    rows.extend(card.extra.iter().map(|(label, value)| (label.as_str(), value.clone())));
    rows.extend(card.rulings.iter().map(|ruling| ("ruling", ruling.clone())));
    let history = profile.history.iter().map(|version| {
        let changes: Vec<_> = version.changes.iter().map(field_change).collect();
        let changes = if changes.is_empty() { "added".into() } else { changes.join("; ") };
        format!("revision {} ({:.10}): {changes}", version.revision, version.imported)
    });
    rows.push(("history", history.collect::<Vec<_>>().join("\n")));
    rows
}
