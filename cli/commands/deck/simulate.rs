//! `rout deck simulate`

use std::path::{Path, PathBuf};

use cardlib::report::{Diagnostic, Faults, Place};
use cardlib::simulate::{Bot, CardFigures, DeckFigures, Options, Report, Simulation};
use rayon::prelude::*;

use crate::columns::{bold, columns, commas, line, wrapped};
use crate::commands::bots::{self, Playing, heads, interval, percent};
use crate::files;
use crate::jobs::{Context, FileKind};
use crate::output::{self, Outcome, count};

const EXAMPLES: &str = "\
Examples:
  rout deck simulate starter:forge starter:gale
  rout deck simulate mine.deck starter:thorn --games 2000 --seed 7
  rout deck simulate decks/*.deck --pairs --brief
  rout deck simulate mine.deck mine.deck --random 2 --games 10 --save games";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Two to six decks, which share one table
    #[arg(required = true, value_name = "DECK")]
    decks: Vec<PathBuf>,
    /// How many games to play; with --pairs, in each pairing
    #[arg(long, value_name = "N", default_value_t = Options::default().games)]
    games: u32,
    /// Play each deck against each other one alone
    #[arg(long)]
    pairs: bool,
    /// Count a game as unfinished after this many rounds
    #[arg(long, value_name = "N", default_value_t = Options::default().rounds)]
    rounds: u32,
    /// Give the Nth deck to a player who acts at random; repeatable
    #[arg(long, value_name = "N", value_delimiter = ',')]
    random: Vec<usize>,
    /// Give the Nth deck to the stronger bot, which looks ahead; repeatable
    #[arg(long, value_name = "N", value_delimiter = ',')]
    strong: Vec<usize>,
    /// Write the games to this folder as logs, with the cards and decks that they need
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Save only the first N games
    #[arg(long, value_name = "N", requires = "save")]
    keep: Option<u32>,
    /// Write over a file that this command reads, or that is of another kind
    #[arg(long, requires = "save")]
    force: bool,
    /// Leave out the figures for each card
    #[arg(long)]
    brief: bool,
    #[command(flatten)]
    playing: Playing,
}

pub fn run(args: Args, context: &Context) -> Result<Outcome, Faults> {
    let simulation = match prepare(&args, context) {
        Ok(simulation) => simulation,
        Err(faults) => return bots::refuse_if_illegal(faults, context.options.json),
    };
    let report = args.playing.on_threads(|| {
        // Saving comes first, so that a folder that cannot be written costs no wait.
        if let Some(folder) = &args.save {
            save(&simulation, folder, &args, context)?;
        }
        let bar = output::progress("playing", simulation.games().into());
        simulation.run(|_| bar.inc(1))
    })?;
    if context.options.json {
        output::json(&report);
    } else {
        output::print(describe(&report, args.brief).join("\n"));
    }
    Ok(Outcome::Done)
}

fn prepare(args: &Args, context: &Context) -> Result<Simulation, Faults> {
    let (decks, house) = (context.named_decks(&args.decks)?, context.house()?);
    let mut bots = vec![Bot::Heuristic; decks.len()];
    for (flag, numbers, bot) in
        [("--random", &args.random, Bot::Random), ("--strong", &args.strong, Bot::Strong)]
    {
        for &number in numbers {
            let Some(chosen) = bots.get_mut(number.wrapping_sub(1)) else {
                let fault = Diagnostic::error(format!("there is no deck {number} for {flag}"));
                return Err(fault
                    .hint(format!("the decks are numbered from 1 to {}, as given", decks.len()))
                    .into());
            };
            if ![Bot::Heuristic, bot].contains(&std::mem::replace(chosen, bot)) {
                return Err(Diagnostic::error(format!(
                    "deck {number} is given to both --random and --strong"
                ))
                .into());
            }
        }
    }
    for named in &decks {
        named.deck.check(&named.cards, &house).warnings.iter().for_each(output::warn);
    }
    let entrants: Vec<_> =
        decks.iter().zip(bots).map(|(named, bot)| named.entrant().played_by(bot)).collect();
    let mut options = Options::default();
    (options.games, options.seed, options.rounds, options.pairs) =
        (args.games, args.playing.seed, args.rounds, args.pairs);
    Simulation::new(&entrants, &house, options)
}

fn save(simulation: &Simulation, folder: &Path, args: &Args, context: &Context) -> Result<(), Faults> {
    let shown = folder.display().to_string();
    std::fs::create_dir_all(folder).map_err(|cause| {
        Diagnostic::error(format!("cannot make the folder {shown}: {}", cause.kind()))
            .at(Place::in_file(&*shown))
    })?;
    let games = simulation.games().min(args.keep.unwrap_or(u32::MAX));
    let digits = games.to_string().len().max(4);
    let log_file = |game: u32| folder.join(format!("game-{game:0digits$}.rout"));
    // The other files are named by their content, so one that differs has been edited.
    let mut others = simulation.files().map(|(name, text)| (folder.join(name), text)).collect::<Vec<_>>();
    others.retain(|(path, text)| !std::fs::read(path).is_ok_and(|old| old == text.as_bytes()));
    if !args.force {
        context.check_overwrite((1..=games).map(log_file), FileKind::Log)?;
        context.check_overwrite(others.iter().map(|(path, _)| path), FileKind::SavedWithLogs)?;
    }
    others.iter().try_for_each(|(path, text)| files::write(path, text.as_bytes()))?;
    let bar = output::progress("saving", games.into());
    (1..=games).into_par_iter().try_for_each(|game| {
        bar.inc(1);
        files::write(&log_file(game), simulation.log(game)?.as_bytes())
    })?;
    drop(bar);
    output::status(format!("saved {} in {}", count(games, "log"), line(shown)));
    Ok(())
}

fn describe(report: &Report, brief: bool) -> Vec<String> {
    let mut origins: Vec<_> = report.decks.iter().map(|deck| &deck.origin).collect();
    if origins.iter().all(|origin| *origin == origins[0]) {
        origins.truncate(1);
    }
    let house: String = report.house.iter().map(|setting| format!("; house {setting}")).collect();
    let title = bold(format!("{}, seed {}", count(report.games, "game"), report.seed));
    let mut lines = vec![format!("{title} (cards: {}{house})", commas(origins))];
    lines.extend(unread(report));
    lines.push(String::new());
    let row = |deck: &DeckFigures| {
        vec![label(deck), deck.won.count.to_string(), percent(&deck.won), interval(&deck.won)]
    };
    let rows = [heads(&["deck", "wins", "of decided", "95% interval"])].into_iter();
    lines.extend(columns("<>>>", rows.chain(report.decks.iter().map(row))));
    lines.extend(pairings(report));
    lines.push(String::new());
    lines.extend(games(report));
    for deck in report.decks.iter().filter(|_| !brief) {
        lines.extend([String::new(), bold(label(deck))]);
        let rows =
            [heads(&["card", "copies", "bought in", "per game", "then won", "95% interval"])].into_iter();
        lines.extend(columns("<>>>>>", rows.chain(deck.cards.iter().map(card))));
    }
    lines.push(String::new());
    for deck in &report.decks {
        let idle = deck.cards.iter().filter(|card| card.purchases == 0 && !(card.starts && card.copies == 1));
        let idle = commas(idle.map(|card| &card.name));
        lines.extend(
            (!idle.is_empty()).then(|| wrapped(&format!("Never bought in {}: ", line(&deck.name)), &idle)),
        );
    }
    if report.ignored.is_empty() {
        lines.push("No text was ignored: the engine runs every sentence in these decks.".into());
    } else {
        lines.push("This unread text was ignored, so its cards were played without it:".into());
        lines.extend(columns(
            "<<",
            report.ignored.iter().map(|free| vec![free.card.clone(), free.text.clone()]),
        ));
    }
    lines.push(report.caveat.into());
    lines
}

/// A warning that comes before the figures, since it qualifies them all.
fn unread(report: &Report) -> Option<String> {
    let names = report.decks.iter().flat_map(|deck| &deck.cards).map(|card| &card.name);
    let all: std::collections::BTreeSet<_> = names.collect();
    let unread = all.iter().filter(|name| report.ignored.iter().any(|free| free.card == ***name)).count();
    let (has, all) = (if unread == 1 { "has" } else { "have" }, count(all.len(), "card"));
    (unread > 0)
        .then(|| bold(format!("{unread} of the decks' {all} {has} unread text, which was played as blank.")))
}

fn label(deck: &DeckFigures) -> String {
    match deck.bot {
        Bot::Random => format!("{}, at random", deck.name),
        Bot::Strong => format!("{}, by the stronger bot", deck.name),
        _ => deck.name.clone(),
    }
}

fn pairings(report: &Report) -> Vec<String> {
    let rows = report.pairings.iter().map(|pairing| {
        let ([one, other], won) = (pairing.decks.map(|deck| label(&report.decks[deck])), &pairing.won[0]);
        vec![
            one,
            other,
            percent(won),
            interval(won),
            pairing.draws.to_string(),
            pairing.unfinished.to_string(),
        ]
    });
    let heads = [heads(&["deck", "against", "of decided", "95% interval", "draws", "unfinished"])];
    let table = columns("<<>>>>", heads.into_iter().chain(rows));
    if report.pairings.is_empty() { Vec::new() } else { [vec![String::new()], table].concat() }
}

/// How the games ended, how long they took, and what going first was worth.
fn games(report: &Report) -> Vec<String> {
    let decided = &report.first_player;
    let mut endings =
        format!("{} decided, {} drawn, {} unfinished", decided.of, report.draws, report.unfinished);
    if report.unfinished > 0 {
        let (stuck, late, rounds) = (report.stuck, report.unfinished - report.stuck, report.round_limit);
        endings += &format!(" ({stuck} stuck, {late} still going after {})", count(rounds, "round"));
    }
    let mut rows = vec![vec!["endings".into(), endings]];
    rows.extend(report.stalls.reasons().into_iter().map(|reason| vec![String::new(), reason]));
    if let Some(rounds) = &report.rounds {
        let (low, high) = (rounds.tenth, rounds.nine_tenths);
        let length = format!("{:.1} rounds on average; eight games in ten take {low} to {high}", rounds.mean);
        rows.push(vec!["length".into(), length]);
    }
    if decided.of > 0 {
        let (won, even) = (percent(decided), 100.0 / report.seats as f64);
        rows.push(vec![
            "first player".into(),
            format!("wins {won} ({}); {even:.1}% is even", interval(decided)),
        ]);
    }
    columns("<<", rows)
}

fn card(card: &CardFigures) -> Vec<String> {
    let name = if card.starts { format!("{} (start)", card.name) } else { card.name.clone() };
    let each = format!("{:.2}", card.purchases as f64 / card.bought.of as f64);
    vec![name, card.copies.to_string(), percent(&card.bought), each, percent(&card.won), interval(&card.won)]
}
