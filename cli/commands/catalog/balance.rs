//! `rout catalog balance`

use std::path::PathBuf;

use cardlib::report::Faults;
use cardlib::simulate::{Balance, CardEffect, Standing};

use crate::columns::{bold, columns, commas, line, wrapped};
use crate::commands::bots::{self, Chart, Experiment, heads, interval, percent, points};
use crate::jobs::Context;
use crate::output::{self, Outcome, count};

const EXAMPLES: &str = "\
Examples:
  rout catalog balance
  rout catalog balance cards.xlsx --faction Iron --games 60000
  rout catalog balance --house starter:league --json";

const KEY: &str = "A card's points are the share of games that a deck gains by holding those copies of it, in place of \
another card of its faction and kind. The line is the 95% interval. Strong and weak mean surely beyond 5 points.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Card files or folders [default: the cards in use]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Play only this faction; repeatable
    #[arg(long, value_name = "NAME")]
    faction: Vec<String>,
    /// The most games to play in all
    #[arg(long, value_name = "N", default_value_t = 15_000)]
    games: u32,
    #[command(flatten)]
    experiment: Experiment,
}

pub fn run(args: Args, context: &Context) -> Result<Outcome, Faults> {
    let cards = if args.paths.is_empty() { context.cards()? } else { context.cards_in(&args.paths)? };
    let house = context.house()?;
    let balance = args.experiment.run(args.games, |budget, progress| {
        Balance::measure(&cards, &args.faction, &house, budget, progress)
    })?;
    if context.options.json {
        output::json(&balance);
        return Ok(Outcome::Done);
    }
    let house: String = balance.house.iter().map(|setting| format!("; house {setting}")).collect();
    let title = bold(format!("{}, seed {}", count(balance.games, "game"), balance.seed));
    let title = vec![format!("{title} {}", line(format!("(cards: {}{house})", balance.origin)))];
    let parts = [title, effects(&balance), factions(&balance), games(&balance), vec![balance.caveat.into()]];
    bots::warnings(&balance.warnings).iter().for_each(output::print);
    output::print(parts.map(|lines| lines.join("\n")).join("\n\n"));
    Ok(Outcome::Done)
}

fn effects(balance: &Balance) -> Vec<String> {
    let chart = Chart::of(balance.cards.iter().map(|card| card.effect));
    let row = |card: &CardEffect| {
        let (copies, drawn) = (format!("{:.1}", card.copies), chart.row(card.effect, card.low, card.high));
        vec![card.name.clone(), card.faction.clone(), copies, points(card.effect), drawn, remark(card)]
    };
    let head = heads(&["card", "faction", "copies", "points", &chart.axis()]);
    let table = columns("<<>><<", [head].into_iter().chain(balance.cards.iter().map(row)));
    [table, vec![String::new(), wrapped("", KEY)]].concat()
}

fn remark(card: &CardEffect) -> String {
    let standing = match card.standing {
        Standing::Strong => Some("strong"),
        Standing::Weak => Some("weak"),
        _ => None,
    };
    let standing = standing.map(|word| match card.fair_cost {
        Some(fair) => format!("{word}: fair at cost {fair}, not {}", card.cost),
        None => format!("{word} at every cost tried"),
    });
    commas(standing.into_iter().chain(card.has_unread_text.then(|| "unread text".into())))
}

fn factions(balance: &Balance) -> Vec<String> {
    let mut lines = vec![bold("The best deck tried for each faction")];
    for faction in &balance.factions {
        let deck = commas(faction.deck.iter().map(|copies| format!("{} {}", copies.count, copies.name)));
        lines.push(wrapped(&format!("  {}: ", line(&faction.name)), &deck));
    }
    if !balance.pairings.is_empty() {
        let rows = balance.pairings.iter().map(|pairing| {
            let ([one, other], won) =
                (pairing.decks.map(|at| balance.factions[at].name.clone()), &pairing.won[0]);
            vec![one, other, percent(won), interval(won), pairing.unfinished.to_string()]
        });
        let head = heads(&["faction", "against", "of decided", "95% interval", "unfinished"]);
        lines.push(String::new());
        lines.extend(columns("<<>>>", [head].into_iter().chain(rows)));
    }
    lines.push(String::new());
    if balance.one_card_decks.is_empty() {
        lines.push("No deck of a single unit was shown to dominate.".into());
    } else {
        lines.push(bold("Decks of a single unit that dominate"));
        let rows = balance.one_card_decks.iter();
        let rows = rows.map(|deck| {
            vec![deck.name.clone(), deck.faction.clone(), percent(&deck.won), interval(&deck.won)]
        });
        lines.extend(columns(
            "<<>>",
            [heads(&["unit", "faction", "against random decks", "95% interval"])].into_iter().chain(rows),
        ));
    }
    lines
}

fn games(balance: &Balance) -> Vec<String> {
    let (first, unfinished) = (&balance.first_player, &balance.unfinished);
    let mut rows = vec![
        vec!["first player".into(), format!("wins {} ({})", percent(first), interval(first))],
        vec!["unfinished".into(), format!("{} of {}", percent(unfinished), count(unfinished.of, "game"))],
    ];
    rows.extend(balance.stalls.reasons().into_iter().map(|reason| vec![String::new(), reason]));
    [vec![bold("Games between random decks")], columns("<<", rows)].concat()
}
