//! `rout judge`: finding the logs, and showing their verdicts in order. Each game has a file for its views.

mod card_game;
mod pursuit;
mod view;

use std::path::{Path, PathBuf};

use cardlib::input::walk;
use cardlib::report::{Diagnostic, Faults, Place, Ruleset, Style, Verdict, printable};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};

use self::view::{Rendered, View};
use crate::files;
use crate::jobs::Context;
use crate::jobs::judge::{Judged, LogJudge};
use crate::output::{self, Outcome, Unreadable, count};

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

/// Assumptions shown without `--assumptions`.
const FEW: usize = 5;

pub fn run(args: Args, context: &Context) -> Result<Outcome, Faults> {
    let several = args.logs.len() > 1 || args.logs.iter().any(|path| path.is_dir());
    let logs: Vec<_> = args.logs.iter().flat_map(|path| find_logs(path)).collect();
    let mut judge = LogJudge::new(context, args.ignore_unread)?;
    (judge.tries_house_rules, judge.tries_excerpt) = (!several, !several && !args.view.options);
    let report_on = |log: &Result<PathBuf, Faults>| {
        let (path, rendered) = match log {
            Ok(path) => {
                (path.display().to_string(), render(path, args.view, &judge, !several, context.options.json))
            }
            Err(faults) => {
                let folder = faults.iter().find_map(|fault| fault.place().file());
                (folder.unwrap_or_default().to_owned(), Err(faults.clone()))
            }
        };
        LogReport::new(&path, rendered, several, args.view, context.options.json)
    };
    let mut outcomes = Vec::new();
    // In batches, so that results appear in order while a large folder is still being judged.
    for batch in logs.chunks(256) {
        let reports = match batch {
            [only] => vec![report_on(only)],
            _ => batch.par_iter().map(report_on).collect(),
        };
        outcomes.extend(reports.into_iter().map(LogReport::print));
    }
    if several && !context.options.json {
        output::print(tally(&outcomes));
    }
    Ok(outcomes.into_iter().max().unwrap_or(Outcome::Done))
}

/// A file as it is, or the logs in a folder and the folders in it.
fn find_logs(path: &Path) -> Vec<Result<PathBuf, Faults>> {
    if !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    let fault = |folder: &Path, why: String| {
        let name = folder.display().to_string();
        Err(Diagnostic::error(format!("cannot judge {name}: {why}")).at(Place::in_file(name)).into())
    };
    let (mut logs, mut found) = (Vec::new(), Vec::new());
    for file in walk(path, usize::MAX) {
        match file {
            Ok(file) => found.extend(Ruleset::of_file(&file).map(|_| file)),
            Err((folder, cause)) => logs.push(fault(&folder, cause.to_string())),
        }
    }
    found.sort();
    logs.extend(found.into_iter().map(Ok));
    if logs.is_empty() {
        logs.push(fault(path, "it holds no .rout or .pursuit file".into()));
    }
    logs
}

fn render(
    path: &Path,
    view: View,
    judge: &LogJudge<'_>,
    is_alone: bool,
    as_json: bool,
) -> Result<Rendered, Faults> {
    let log = files::read(path)?;
    if let Some(line) = view.line.filter(|&line| log.text().lines().nth(line as usize - 1).is_none()) {
        let message = format!("there is no line {line}: the log has {}", log.text().lines().count());
        return Err(Diagnostic::error(message).at(Place::in_file(log.name())).into());
    }
    match judge.judge(&log, path).0? {
        Judged::CardGame(verdict, case) => card_game::render(verdict, &case, view, as_json),
        Judged::Pursuit(verdict, battle) => pursuit::render(verdict, &battle, view, is_alone),
    }
}

/// One log's output, made on a worker thread and printed in order.
struct LogReport {
    outcome: Outcome,
    json: Option<Value>,
    text: String,
    errors: String,
}

/// A log's JSON, which starts with its file.
#[derive(Serialize)]
struct WithFile<'a, T> {
    file: &'a str,
    #[serde(flatten)]
    fields: T,
}

impl LogReport {
    fn new(file: &str, rendered: Result<Rendered, Faults>, several: bool, view: View, as_json: bool) -> Self {
        let name = if several { format!("{}: ", printable(file)) } else { String::new() };
        let rendered = match rendered {
            Ok(rendered) => rendered,
            Err(faults) => {
                return Self {
                    outcome: Outcome::Unreadable,
                    text: if several && !as_json { format!("{name}unreadable") } else { String::new() },
                    errors: paragraphs(faults.iter()),
                    json: as_json.then(|| json!(WithFile { file, fields: Unreadable::new(faults) })),
                };
            }
        };
        let (outcome, shown) = (rendered.judgement.verdict.into(), rendered.shown.trim_end());
        let (mut json, mut text, mut errors) = (None, String::new(), String::new());
        if as_json {
            json = Some(json!(WithFile { file, fields: &rendered.fields }));
        } else if view.position {
            (text, errors) = (shown.to_owned(), report(&rendered, &name, 0));
        } else {
            let assumptions = if view.assumptions { usize::MAX } else { FEW * usize::from(!several) };
            let gap = if shown.is_empty() { "" } else { "\n\n" };
            text = format!("{shown}{gap}{}", report(&rendered, &name, assumptions));
        }
        Self { outcome, json, text, errors }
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

fn paragraphs<'a>(found: impl Iterator<Item = &'a Diagnostic>) -> String {
    found.map(|diagnostic| diagnostic.render(Style::Colour) + "\n\n").collect()
}

/// The findings, up to `assumptions` things taken on trust, and the verdict.
fn report(rendered: &Rendered, name: &str, assumptions: usize) -> String {
    let judgement = &rendered.judgement;
    let found = judgement.violations.iter().chain(&judgement.notes);
    let mut text = paragraphs(found);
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
    format!("{text}{name}{style}{}{style:#}{at}: {}", judgement.verdict, printable(&rendered.summary))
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
    format!("\n{}: {}", count(outcomes.len(), "log"), counts.join(", "))
}
