//! `rout deck show`

use std::path::PathBuf;

use cardlib::card::Kind;
use cardlib::deck::Listed;
use cardlib::report::Faults;
use serde_json::json;

use super::check;
use crate::columns::{FACTS, bold, columns, facts, wrapped};
use crate::jobs::Context;
use crate::output::{self, Outcome};

const EXAMPLES: &str = "\
Examples:
  rout deck show starter:thorn
  rout deck show mine.deck --text";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A deck file, spreadsheet, share code, starter:NAME, or - for standard input
    deck: PathBuf,
    /// Show each card's text too
    #[arg(long)]
    text: bool,
}

pub fn run(args: Args, context: &Context) -> Result<Outcome, Faults> {
    let ((deck, cards), house) = (context.deck(&args.deck)?, context.house()?);
    let (listing, check) = (deck.listing(&cards), deck.check(&cards, &house));
    if context.options.json {
        output::json(&check::joined(check::fields(&deck, &check, &cards, &house), json!({"deck": listing})));
        return Ok(Outcome::Done);
    }
    let groups: Vec<_> = listing.chunk_by(|one, next| one.kind == next.kind).collect();
    let rows = groups.iter().flat_map(|group| [heading(group)].into_iter().chain(group.iter().map(row)));
    let mut rows = columns("><>>>><<", rows).into_iter();
    for group in groups {
        output::print(bold(rows.next().unwrap_or_default()));
        for (listed, row) in group.iter().zip(&mut rows) {
            output::print(row);
            if let Some(card) = listed.card.filter(|card| args.text && !card.text.is_empty()) {
                output::print(wrapped("        ", &card.text));
            }
        }
        output::print("");
    }
    check::to_do(&check).into_iter().for_each(output::print);
    output::print(check::summary(&deck, &check, &cards, &house));
    Ok(Outcome::Done)
}

fn heading(group: &[Listed<'_>]) -> Vec<String> {
    let (title, facts) = match group[0].kind {
        Some(Kind::Unit) => ("Units", &FACTS[..]),
        Some(Kind::Building) => ("Buildings", &FACTS[..]),
        Some(Kind::Faction) => ("Banners", &[][..]),
        None => ("Unknown", &[][..]),
    };
    let total = group.iter().map(|listed| listed.count).sum::<u32>().to_string();
    [&total, title].iter().chain(facts).map(ToString::to_string).collect()
}

fn row(listed: &Listed<'_>) -> Vec<String> {
    [vec![listed.count.to_string(), listed.name.into()], listed.card.map_or(vec!["?".into()], facts)].concat()
}
