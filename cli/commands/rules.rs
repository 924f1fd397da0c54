//! `rout rules`

use cardlib::report::{Basis, Diagnostic, Faults, Rule, Ruleset};

use crate::jobs::Context;
use crate::output::{self, Outcome};

const EXAMPLES: &str = "\
Examples:
  rout rules
  rout rules buy.grant
  rout rules engaged repair
  rout rules --game pursuit --rulings";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A rule's id, or words to search for [default: every rule]
    #[arg(value_name = "ID or WORDS")]
    query: Vec<String>,
    /// Only the rules of one game
    #[arg(long)]
    game: Option<Game>,
    /// Only where the rulebook is silent or unclear, and this project has ruled
    #[arg(long)]
    rulings: bool,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum Game {
    /// The card game
    Rout,
    /// The wargame's rout phase
    Pursuit,
}

pub fn run(args: Args, context: &Context) -> Result<Outcome, Faults> {
    let query = args.query.join(" ");
    let mut rules = Rule::find(&query);
    rules.retain(|rule| {
        args.game.is_none_or(|game| (rule.game == Ruleset::Pursuit) == matches!(game, Game::Pursuit))
    });
    rules.retain(|rule| !args.rulings || rule.basis == Basis::Ruling || rule.ruling.is_some());
    if rules.is_empty() {
        let near = Rule::ids_near(&query).into_iter().map(|id| format!("did you mean `{id}`?"));
        output::warn(&near.fold(Diagnostic::note(format!("no rule matches `{query}`")), Diagnostic::hint));
    }
    if context.options.json {
        output::json(&serde_json::json!({"total": rules.len(), "rules": rules}));
        return Ok(Outcome::Done);
    }
    let (width, heading) =
        (output::width().unwrap_or(100).min(100), anstyle::Style::new().bold().underline());
    let mut paragraphs = Vec::new();
    for topic in rules.chunk_by(|a, b| (a.game, a.topic) == (b.game, b.topic)) {
        let game = if topic[0].game == Ruleset::Pursuit { "Pursuit" } else { "Card game" };
        paragraphs
            .extend(query.is_empty().then(|| format!("{heading}{game}: {}{heading:#}", topic[0].topic)));
        paragraphs.extend(topic.iter().map(|rule| rule.render(width, output::style())));
    }
    if !paragraphs.is_empty() {
        output::print(paragraphs.join("\n\n"));
    }
    Ok(Outcome::Done)
}
