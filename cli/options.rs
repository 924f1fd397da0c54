//! The options that every command has.

use std::path::PathBuf;

#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "Options for every command")]
pub struct Options {
    /// Use this card file or folder instead of the stored catalogue; `starter` is the built-in set
    #[arg(long, global = true, value_name = "PATH")]
    pub cards: Vec<PathBuf>,
    /// Where the catalogue is stored [default: the platform's data folder]
    #[arg(long, global = true, value_name = "DIR", env = "ROUT_HOME", hide_env_values = true)]
    pub home: Option<PathBuf>,
    /// Use the catalogue as it was after import N
    #[arg(long, global = true, value_name = "N")]
    pub revision: Option<u32>,
    /// House rules, in TOML
    #[arg(long, global = true, value_name = "FILE")]
    pub house: Option<PathBuf>,
    /// Give the result as JSON
    #[arg(long, global = true)]
    pub json: bool,
}

impl Options {
    /// The folder of the stored catalogue and of remembered settings. It may not exist yet.
    pub fn home(&self) -> Option<PathBuf> {
        self.home.clone().or_else(|| Some(dirs::data_dir()?.join("rout")))
    }

    /// Whether `--cards` or `--revision` is given. Either wins over a deck's or log's own choice.
    pub fn chooses_cards(&self) -> bool {
        !self.cards.is_empty() || self.revision.is_some()
    }
}
