//! The options that every command has.

use std::path::PathBuf;

use cardlib::house::House;

use cardlib::report::Faults;

use crate::cards::Loaded;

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

/// What a command runs in. It is shared between threads.
#[derive(Debug)]
pub struct Context {
    pub options: Options,
    pub loaded: Loaded,
}

impl Context {
    pub fn new(options: Options) -> Self {
        Self { options, loaded: Loaded::default() }
    }

    pub fn house(&self) -> Result<House, Faults> {
        self.options
            .house
            .as_ref()
            .map_or(Ok(House::default()), |path| House::read(&crate::files::read(path)?))
    }

    /// The folder of the stored catalogue and of remembered settings. It may not exist yet.
    pub fn home(&self) -> Option<PathBuf> {
        self.options.home.clone().or_else(|| Some(dirs::data_dir()?.join("rout")))
    }
}
