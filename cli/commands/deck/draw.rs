//! `rout deck draw`

use std::path::PathBuf;

use cardlib::report::Faults;
use serde_json::json;

use super::check;
use crate::columns::{FACTS, bold, columns, commas, facts, wrapped};
use crate::jobs::Context;
use crate::output::{self, Outcome};

const EXAMPLES: &str = "\
Examples:
  rout deck draw starter:gale
  rout deck draw mine.deck --hands 3 --seed 7";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A deck file, spreadsheet, share code, starter:NAME, or - for standard input
    deck: PathBuf,
    /// How many hands to deal, each from a fresh shuffle
    #[arg(long, short = 'n', value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    hands: u32,
    /// The same seed deals the same hands [default: a random one, which is shown]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

pub fn run(args: Args, context: &Context) -> Result<Outcome, Faults> {
    let ((deck, cards), house) = (context.deck(&args.deck)?, context.house()?);
    let seed = args.seed.unwrap_or_else(|| getrandom::u32().unwrap_or_else(|_| std::process::id()).into());
    let hands = deck.hands(args.hands, seed, &cards, &house)?;
    check::warn_of_doubts(&deck, &cards, &house);
    if context.options.json {
        output::json(&json!({"seed": seed, "cards": cards.origin().to_string(), "hands": hands}));
        return Ok(Outcome::Done);
    }
    for (number, hand) in (1..).zip(&hands) {
        let heading = [String::new(), format!("Hand {number}")].into_iter().chain(FACTS.map(String::from));
        let rows = hand.hand.iter().map(|card| {
            let mark = if hand.ready.contains(&&*card.name) { "*" } else { "" };
            [vec![mark.into(), card.name.clone()], facts(card)].concat()
        });
        let mut lines = columns("<<>>>><<", [heading.collect()].into_iter().chain(rows));
        lines[0] = bold(&lines[0]);
        if !hand.next.is_empty() {
            lines.push(wrapped("  a full cycle draws ", &commas(hand.next.iter().map(|card| &card.name))));
        }
        output::print(lines.join("\n") + "\n");
    }
    output::print(format!(
        "* can be bought with the grant of a starting building. To deal these again: --seed {seed}"
    ));
    Ok(Outcome::Done)
}
