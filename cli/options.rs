//! The options that every command has.

use std::path::PathBuf;

use cardlib::card::SheetOptions;
use cardlib::report::{Diagnostic, Faults};

#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "Options for every command")]
pub struct Options {
    /// Use this card file or folder instead of the stored catalogue; `starter` is the built-in set
    #[arg(long, global = true, value_name = "PATH")]
    pub cards: Vec<PathBuf>,
    /// Read a spreadsheet's column as a field, as in ATK=damage; FIELD may also be extra or ignore
    #[arg(long, global = true, value_name = "HEADING=FIELD")]
    pub column: Vec<String>,
    /// Fill a column that a spreadsheet lacks or leaves empty, as in faction=Iron
    #[arg(long, global = true, value_name = "FIELD=VALUE")]
    pub set: Vec<String>,
    /// Read only this tab of a workbook of cards; repeatable, as are --column and --set
    #[arg(long, global = true, value_name = "NAME")]
    pub tab: Vec<String>,
    /// Where the catalogue is stored [default: the platform's data folder]
    #[arg(long, global = true, value_name = "DIR", env = "ROUT_HOME", hide_env_values = true)]
    pub home: Option<PathBuf>,
    /// Use the catalogue as it was after import N
    #[arg(long, global = true, value_name = "N")]
    pub revision: Option<u32>,
    /// House rules, in TOML; `starter:league` is built in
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

    /// The same, for a job that writes there.
    pub fn home_to_write(&self) -> Result<PathBuf, Diagnostic> {
        let fault = || {
            Diagnostic::error("there is no folder to keep the catalogue in")
                .hint("name one with `--home` or ROUT_HOME")
        };
        self.home().ok_or_else(fault)
    }

    /// What `--column`, `--set` and `--tab` say.
    pub fn sheet_options(&self) -> Result<SheetOptions, Faults> {
        let mut options = SheetOptions::default();
        self.column.iter().try_for_each(|mapping| options.map_column(mapping))?;
        self.set.iter().try_for_each(|setting| options.set_value(setting))?;
        self.tab.iter().for_each(|tab| options.choose_tab(tab));
        Ok(options)
    }
}
