//! What `rout judge` is asked to show of a game, and what each game gives for that.

use cardlib::report::Judgement;
use serde::Serialize;
use serde_json::{Map, Value, json};

/// What to show beside the verdict.
#[derive(Debug, Clone, Copy, clap::Args)]
pub struct View {
    /// Draw the table as it stood after this line
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub line: Option<u32>,
    /// Draw the table as it stood at the end of the log's Nth turn; in a pursuit, its Nth play or pass
    #[arg(long, value_name = "N", conflicts_with = "line", value_parser = clap::value_parser!(u32).range(1..))]
    pub turn: Option<u32>,
    /// Tell the game event by event
    #[arg(long)]
    pub trace: bool,
    /// List what may legally be done next, at the end or after --line or --turn
    #[arg(long)]
    pub options: bool,
    /// Write the table, at the end or after --line or --turn, as the start of a new log of the card game
    #[arg(long, conflicts_with_all = ["trace", "options"])]
    pub position: bool,
    /// List everything that was assumed, not just the first few
    #[arg(long)]
    pub assumptions: bool,
}

/// One log's verdict and views, both as JSON and for the terminal.
pub struct Rendered {
    pub judgement: Judgement,
    /// The verdict's JSON fields, followed by those of the views.
    pub fields: Map<String, Value>,
    /// Traces, tables and score sheets.
    pub shown: String,
    /// What follows the verdict on the last line, such as `Ann wins`.
    pub summary: String,
}

/// The JSON fields of one game's verdict.
pub fn fields_of(verdict: &impl Serialize, game: &str) -> Map<String, Value> {
    let mut fields = if let Value::Object(fields) = json!(verdict) { fields } else { Map::new() };
    fields.insert("game".into(), game.into());
    fields
}
