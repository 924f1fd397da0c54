//! One file a command: its arguments, and one function that runs it.

mod bots;
mod campaign;
mod card;
mod catalog;
mod completions;
mod deck;
mod init;
mod judge;
mod licences;
mod man;
mod pack;
mod print;
mod rules;
mod search;
mod serve;

use cardlib::report::Faults;
use clap::CommandFactory;

use crate::jobs::Context;
use crate::options::Options;
use crate::output::Outcome;

/// Search cards, build decks, print sheets and judge games of Rout.
#[derive(Debug, clap::Parser)]
#[command(name = "rout", version, max_term_width = 100, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub options: Options,
}

const EXAMPLES: &str = "\
Examples:
  rout search kind:unit 'cost<=2'
  rout init my-set
  rout serve

Exit codes: 0 done or legal, 1 illegal or faults found, 2 unreadable input or a failed write, 3 undecided.";

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Find cards by words, fields and numbers
    Search(search::Args),
    /// Show one card, with its rulings and history
    Card(card::Args),
    /// Import, export, check and compare cards
    Catalog(catalog::Args),
    /// Write the starter cards, decks, logs and templates to a folder, to edit
    Init(init::Args),
    /// Check, build, study and play-test decks
    Deck(deck::Args),
    /// Print cards as a PDF, or as pictures
    Print(Box<print::Args>),
    /// Put the cards, decks, PDFs and rules in one HTML file, to send to players
    Pack(pack::Args),
    /// Replay logged games and rule on each action
    Judge(judge::Args),
    /// Show and search the rules of both games
    Rules(rules::Args),
    /// Judge a series of pursuit battles
    Campaign(campaign::Args),
    /// Open the toolkit in a browser
    Serve(serve::Args),
    /// Write a shell's completion script
    Completions(completions::Args),
    /// Write the manual pages
    Man(man::Args),
    /// Show the licences of the built-in fonts
    #[command(alias = "licenses")]
    Licences(licences::Args),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Outcome, Faults> {
        match self {
            Self::Search(args) => search::run(args, context),
            Self::Card(args) => card::run(args, context),
            Self::Catalog(args) => catalog::run(args, context),
            Self::Init(args) => init::run(args, context),
            Self::Deck(args) => deck::run(args, context),
            Self::Print(args) => print::run(*args, context),
            Self::Pack(args) => pack::run(args, context),
            Self::Judge(args) => judge::run(args, context),
            Self::Rules(args) => rules::run(args, context),
            Self::Campaign(args) => campaign::run(args, context),
            Self::Serve(args) => serve::run(args, context),
            Self::Completions(args) => completions::run(args, Cli::command(), context),
            Self::Man(args) => man::run(args, Cli::command(), context),
            Self::Licences(args) => licences::run(args, context),
        }
    }
}
