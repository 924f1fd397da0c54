//! `rout judge`: what both games share. Each has a file of its own for the rest.

mod card_game;
mod pursuit;

use std::path::{Path, PathBuf};

use cardlib::input::Source;
use cardlib::report::{Diagnostic, Faults, Judgement, Place, Ruleset, Verdict, printable};
use rayon::prelude::*;
use serde_json::{Map, Value};

use crate::context::Context;
use crate::files;
use crate::output::{self, Outcome};
use card_game::Court;

const EXAMPLES: &str = "\
Examples:
  rout judge friday.rout
  rout judge friday.rout --line 31 --options
  rout judge friday.rout --turn 12 --position > resumed.rout
  rout judge logs/ --json";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Logs (.rout or .pursuit), folders of them, or - for standard input
    #[arg(required = true, value_name = "LOG")]
    logs: Vec<PathBuf>,
    /// Play the card text that the judge cannot run as if it were blank
    #[arg(long)]
    ignore_unread: bool,
    #[command(flatten)]
    view: View,
}

/// What to show beside the verdict.
#[derive(Debug, Clone, Copy, clap::Args)]
struct View {
    /// Draw the table as it stood after this line
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    line: Option<u32>,
    /// Draw the table as it stood at the end of the log's Nth turn; in a pursuit, its Nth play or pass
    #[arg(long, value_name = "N", conflicts_with = "line", value_parser = clap::value_parser!(u32).range(1..))]
    turn: Option<u32>,
    /// Tell the game event by event
    #[arg(long)]
    trace: bool,
    /// List what may legally be done next, at the end or after --line or --turn
    #[arg(long)]
    options: bool,
    /// Write the table, at the end or after --line or --turn, as the start of a new log of the card game
    #[arg(long, conflicts_with_all = ["trace", "options"])]
    position: bool,
    /// List everything that was assumed, not just the first few
    #[arg(long)]
    assumptions: bool,
}

/// One game's answer for one log.
struct Ruled {
    judgement: Judgement,
    /// The game's own JSON fields, which follow the shared ones.
    fields: Map<String, Value>,
    /// Traces, tables and score sheets, ready for the terminal.
    shown: String,
    /// What follows the verdict on the last line, such as `Ann wins`.
    summary: String,
}

/// Assumptions shown without `--assumptions`.
const FEW: usize = 5;

pub fn run(args: Args, context: &Context) -> Result<Outcome, Faults> {
    let several = args.logs.len() > 1 || args.logs.iter().any(|path| path.is_dir());
    let mut logs = Vec::new();
    for path in &args.logs {
        find_logs(path, &mut logs);
    }
    let court = Court::new(context.house()?, args.ignore_unread);
    let tell = |log: &Result<PathBuf, Faults>| {
        let (path, ruled) = match log {
            Ok(path) => (path.display().to_string(), rule(path, args.view, &court, !several, context)),
            Err(faults) => {
                let folder = faults.iter().find_map(|fault| fault.place().file());
                (folder.unwrap_or_default().to_owned(), Err(faults.clone()))
            }
        };
        Told::new(&path, ruled, several, args.view, context.options.json)
    };
    let mut outcomes = Vec::new();
    // In batches, so that results appear in order while a large folder is still being judged.
    for batch in logs.chunks(256) {
        let told = match batch {
            [only] => vec![tell(only)],
            _ => batch.par_iter().map(tell).collect(),
        };
        outcomes.extend(told.into_iter().map(Told::print));
    }
    if several && !context.options.json {
        output::print(tally(&outcomes));
    }
    Ok(outcomes.into_iter().max().unwrap_or(Outcome::Done))
}

/// A file as it is, or the logs in a folder and the folders in it.
fn find_logs(path: &Path, logs: &mut Vec<Result<PathBuf, Faults>>) {
    if !path.is_dir() {
        return logs.push(Ok(path.to_owned()));
    }
    let fault = |folder: &Path, why: String| {
        let name = folder.display().to_string();
        Err(Diagnostic::error(format!("cannot judge {name}: {why}")).at(Place::in_file(name)).into())
    };
    let (before, mut folders, mut found) = (logs.len(), vec![path.to_owned()], Vec::new());
    while let Some(folder) = folders.pop() {
        match folder.read_dir().and_then(Iterator::collect::<Result<Vec<_>, _>>) {
            Err(cause) => logs.push(fault(&folder, cause.to_string())),
            Ok(entries) => {
                for entry in entries.iter().filter(|e| !e.file_name().as_encoded_bytes().starts_with(b".")) {
                    if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                        folders.push(entry.path());
                    } else if Ruleset::of_file(&entry.path()).is_some() {
                        found.push(entry.path());
                    }
                }
            }
        }
    }
    found.sort();
    logs.extend(found.into_iter().map(Ok));
    if logs.len() == before {
        logs.push(fault(path, "it holds no .rout or .pursuit file".into()));
    }
}

fn rule(path: &Path, view: View, court: &Court, is_alone: bool, context: &Context) -> Result<Ruled, Faults> {
    let log: Source = files::read(path)?;
    if let Some(line) = view.line.filter(|&line| log.text().lines().nth(line as usize - 1).is_none()) {
        let message = format!("there is no line {line}: the log has {}", log.text().lines().count());
        return Err(Diagnostic::error(message).at(Place::in_file(log.name())).into());
    }
    match Ruleset::of_log(&log) {
        Ruleset::Pursuit => pursuit::rule(&log, view, is_alone),
        _ => card_game::rule(&log, files::folder_of(path), view, court, is_alone, context),
    }
}

/// One log's report, made on a worker thread and printed in order.
struct Told {
    outcome: Outcome,
    json: Option<Value>,
    text: String,
    errors: String,
}

impl Told {
    fn new(file: &str, ruled: Result<Ruled, Faults>, several: bool, view: View, as_json: bool) -> Self {
        let name = if several { format!("{}: ", printable(file)) } else { String::new() };
        let with_file = |fields: Map<String, Value>| {
            Value::Object([("file".to_owned(), file.into())].into_iter().chain(fields).collect())
        };
        let object = |value| if let Value::Object(fields) = value { fields } else { Map::new() };
        match ruled {
            Err(faults) => Self {
                outcome: Outcome::Unreadable,
                json: as_json.then(|| with_file(object(output::unreadable_json(&faults)))),
                text: if several && !as_json { format!("{name}unreadable") } else { String::new() },
                errors: paragraphs(faults.iter(), cardlib::report::Style::Colour),
            },
            Ok(ruled) => {
                let mut told = Self {
                    outcome: ruled.judgement.verdict.into(),
                    json: None,
                    text: String::new(),
                    errors: String::new(),
                };
                if as_json {
                    let mut fields = object(serde_json::json!(ruled.judgement));
                    fields.extend(ruled.fields);
                    told.json = Some(with_file(fields));
                } else if view.position {
                    told.errors = report(&ruled, &name, 0);
                    told.text = ruled.shown.trim_end().to_owned();
                } else {
                    let assumptions = if view.assumptions { usize::MAX } else { FEW * usize::from(!several) };
                    let gap = if ruled.shown.is_empty() { "" } else { "\n\n" };
                    told.text =
                        format!("{}{gap}{}", ruled.shown.trim_end(), report(&ruled, &name, assumptions));
                }
                told
            }
        }
    }

    fn print(self) -> Outcome {
        if !self.errors.is_empty() {
            output::status(self.errors.trim_end());
        }
        if !self.text.is_empty() {
            output::print(self.text);
        }
        if let Some(json) = &self.json {
            output::json(json);
        }
        self.outcome
    }
}

fn paragraphs<'a>(found: impl Iterator<Item = &'a Diagnostic>, style: cardlib::report::Style) -> String {
    found.map(|diagnostic| diagnostic.render(style) + "\n\n").collect()
}

/// The findings, up to `assumptions` things taken on trust, and the verdict.
fn report(ruled: &Ruled, name: &str, assumptions: usize) -> String {
    let judgement = &ruled.judgement;
    let found = judgement.violations.iter().chain(&judgement.notes);
    let mut text = paragraphs(found, cardlib::report::Style::Colour);
    for assumed in judgement.assumptions.iter().take(assumptions) {
        let line = assumed.place().line().map(|line| format!(" (line {line})")).unwrap_or_default();
        text += &format!("assumed{line}: {}\n", printable(assumed.message()));
    }
    if assumptions > 0 && judgement.assumptions.len() > assumptions {
        text +=
            &format!("and {} more, which --assumptions lists\n", judgement.assumptions.len() - assumptions);
    }
    let colour = match judgement.verdict {
        Verdict::Legal => anstyle::AnsiColor::Green,
        Verdict::Illegal => anstyle::AnsiColor::Red,
        Verdict::Undecided => anstyle::AnsiColor::Yellow,
    };
    let style = colour.on_default().bold();
    let first = judgement.violations.first().and_then(|violation| violation.place().line());
    let at = first.map(|line| format!(" at line {line}")).unwrap_or_default();
    format!("{text}{name}{style}{}{style:#}{at}: {}", judgement.verdict, printable(&ruled.summary))
}

fn tally(outcomes: &[Outcome]) -> String {
    let kinds = [
        (Outcome::Done, "legal"),
        (Outcome::Illegal, "illegal"),
        (Outcome::Undecided, "undecided"),
        (Outcome::Unreadable, "unreadable"),
    ];
    let counts =
        kinds.map(|(kind, word)| format!("{} {word}", outcomes.iter().filter(|&&o| o == kind).count()));
    format!("\n{} log{}: {}", outcomes.len(), if outcomes.len() == 1 { "" } else { "s" }, counts.join(", "))
}
