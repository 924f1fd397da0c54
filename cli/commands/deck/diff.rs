//! `rout deck diff`

use anstyle::AnsiColor;
use cardlib::deck::Difference;
use cardlib::report::Faults;
use serde_json::json;

use super::check;
use super::pair::Pair;
use crate::columns::{columns, line};
use crate::jobs::Context;
use crate::jobs::experiments::NamedDeck;
use crate::output::{self, Outcome};

const EXAMPLES: &str = "\
Examples:
  rout deck diff starter:forge mine.deck
  rout deck diff mine.deck --from 3
  rout deck diff mine.deck --from 3 --to 5";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    decks: Pair,
}

pub fn run(args: Args, context: &Context) -> Result<Outcome, Faults> {
    let house = context.house()?;
    let [NamedDeck { deck: old, cards: old_cards, .. }, NamedDeck { deck: new, cards: new_cards, .. }] =
        args.decks.open(context)?;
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
