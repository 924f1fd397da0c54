//! `rout deck diff`

use std::path::PathBuf;

use anstyle::AnsiColor;
use cardlib::deck::{Deck, Difference};
use cardlib::report::Faults;
use serde_json::json;

use super::check;
use super::columns::{columns, line};
use crate::jobs::Context;
use crate::output::{self, Outcome};

const EXAMPLES: &str = "\
Examples:
  rout deck diff starter:forge mine.deck
  rout deck diff mine.deck --from 3
  rout deck diff mine.deck --from 3 --to 5";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The earlier deck
    #[arg(value_name = "DECK")]
    before: PathBuf,
    /// The later deck [default: the same list]
    #[arg(value_name = "OTHER", required_unless_present_any = ["from", "to"])]
    after: Option<PathBuf>,
    /// Read the earlier deck with the catalogue as it was after import N
    #[arg(long, value_name = "N")]
    from: Option<u32>,
    /// Read the later deck likewise [default, for one list: the cards in use, whatever it pins]
    #[arg(long, value_name = "N")]
    to: Option<u32>,
}

pub fn run(args: Args, context: &Context) -> Result<Outcome, Faults> {
    let house = context.house()?;
    let open = |path: &PathBuf, revision: Option<u32>| match revision {
        Some(number) => Ok((context.deck_source(path, "".as_ref())?, context.cards_at(number)?)),
        None => context.list(path),
    };
    let (old_list, old_cards) = open(&args.before, args.from)?;
    let (new_list, new_cards) = match &args.after {
        Some(path) => open(path, args.to)?,
        None => {
            (old_list.clone(), args.to.map_or_else(|| context.cards(), |number| context.cards_at(number))?)
        }
    };
    let (old, new) = match (Deck::read(&old_list, &old_cards), Deck::read(&new_list, &new_cards)) {
        // A share code can be read only with cards that hold all of it.
        (Ok(only), Err(_)) | (Err(_), Ok(only)) if args.after.is_none() => (only.clone(), only),
        (old, new) => (old?, new?),
    };
    let differences = old.diff(&old_cards, &new, &new_cards);
    let sides = [("before", &old, &old_cards), ("after", &new, &new_cards)];
    if context.options.json {
        let [before, after] =
            sides.map(|(_, deck, cards)| check::fields(deck, &deck.check(cards, &house), cards, &house));
        output::json(&json!({"differences": differences, "before": before, "after": after}));
        return Ok(Outcome::Done);
    }
    for (difference, text) in differences.iter().zip(columns("><<", differences.iter().map(row))) {
        let colour = match difference.after.cmp(&difference.before) {
            std::cmp::Ordering::Greater => AnsiColor::Green,
            std::cmp::Ordering::Less => AnsiColor::Red,
            std::cmp::Ordering::Equal => AnsiColor::Yellow,
        };
        let style = colour.on_default();
        output::print(format!("{style}{text}{style:#}"));
        for change in &difference.fields {
            let [before, after] =
                [&change.before, &change.after].map(|text| if text.is_empty() { "none" } else { text });
            output::print(line(format!("        {}: {before} → {after}", change.field)));
        }
    }
    output::print(if differences.is_empty() { "no differences\n" } else { "" });
    check::to_do(&new.check(&new_cards, &house)).into_iter().for_each(output::print);
    for (word, deck, cards) in sides {
        output::print(format!(
            "{word:>6}: {}",
            check::summary(deck, &deck.check(cards, &house), cards, &house)
        ));
    }
    Ok(Outcome::Done)
}

fn row(difference: &Difference) -> Vec<String> {
    let Difference { before, after, name, .. } = difference;
    match i64::from(*after) - i64::from(*before) {
        0 => vec!["~".into(), name.clone()],
        change => vec![format!("{change:+}"), name.clone(), format!("{before} → {after}")],
    }
}
