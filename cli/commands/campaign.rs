//! `rout campaign`: a series of pursuit battles.

use std::path::{Path, PathBuf};

use cardlib::input::{Source, walk};
use cardlib::pursuit::{Battle, Campaign, General};
use cardlib::report::{Diagnostic, Faults, Place, Ruleset, Style, printable};
use serde_json::{Value, json};

use crate::files;
use crate::jobs::Context;
use crate::output::{self, Outcome};

const EXAMPLES: &str = "\
Examples:
  rout campaign ford.pursuit ridge.pursuit
  rout campaign logs/campaign -o next.pursuit
  rout campaign logs/campaign --json";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The battles' logs in the order fought, or a folder of them, taken in the order of their names
    #[arg(required = true, value_name = "LOG")]
    logs: Vec<PathBuf>,
    /// Write the next battle's header to this new file, or alone to standard output for -
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: Args, context: &Context) -> Result<Outcome, Faults> {
    let paths = args.logs.iter().flat_map(|path| match path.is_dir() {
        true => {
            logs_in(path).map_or_else(|faults| vec![Err(faults)], |logs| logs.into_iter().map(Ok).collect())
        }
        false => vec![Ok(path.clone())],
    });
    let campaign = Campaign::judge(paths.map(|path| read(&path?)))?;
    let header = campaign.next_header();
    let file = args.output.as_deref().filter(|path| *path != "-");
    if let Some((path, header)) = file.zip(header.as_ref()) {
        write_new(path, header)?;
    }
    if context.options.json {
        output::json(&as_json(&campaign, header));
        return Ok(campaign.verdict().into());
    }
    let report = report(&campaign);
    match (&header, &args.output, file) {
        (Some(_), _, Some(path)) => {
            let path = path.display().to_string();
            output::print(format!("{report}\n\nThe next battle's header is in {}", printable(&path)));
        }
        (Some(header), None, _) => {
            output::print(format!(
                "{report}\n\nThe next battle's header:\n\n{}",
                printable(header.trim_end())
            ));
        }
        (Some(header), Some(_), None) => {
            output::status(report);
            output::print(printable(header.trim_end()));
        }
        (None, target, file) => {
            let report =
                format!("{report}\n\nThe next battle's header is not written until every battle is legal.");
            if target.is_some() && file.is_none() { output::status(report) } else { output::print(report) }
        }
    }
    Ok(campaign.verdict().into())
}

fn refuse(path: &Path, message: String, hint: &str) -> Faults {
    Diagnostic::error(message).at(Place::in_file(path.display().to_string())).hint(hint).into()
}

/// A file that is already there may hold a battle, which exists nowhere else.
fn write_new(path: &Path, header: &str) -> Result<(), Faults> {
    if path.metadata().is_ok_and(|old| old.is_file() && old.len() > 0) {
        return Err(refuse(
            path,
            format!("{} already exists", path.display()),
            "name a new file: a log is never overwritten",
        ));
    }
    files::write(path, header.as_bytes())
}

fn read(path: &Path) -> Result<Source, Faults> {
    let log = files::read(path)?;
    if Ruleset::of_file(path) == Some(Ruleset::Rout) && Ruleset::of_log(&log) == Ruleset::Rout {
        let message = format!("{} is a log of the card game", log.name());
        return Err(refuse(path, message, "a campaign is made of pursuit logs"));
    }
    Ok(log)
}

fn logs_in(folder: &Path) -> Result<Vec<PathBuf>, Faults> {
    let cannot = |why: String, hint| refuse(folder, format!("cannot read {}: {why}", folder.display()), hint);
    // The walk gives the folder's own files first, and only those are the campaign's.
    let is_own = |path: &PathBuf| path.parent() == Some(folder);
    let files = walk(folder, usize::MAX).filter(|file| !matches!(file, Err((path, _)) if path != folder));
    let logs = files.take_while(|file| file.as_ref().map_or(true, is_own)).collect::<Result<Vec<_>, _>>();
    let mut logs = logs.map_err(|(_, cause)| cannot(cause.to_string(), "check the folder's permissions"))?;
    logs.retain(|path| Ruleset::of_file(path) == Some(Ruleset::Pursuit));
    logs.sort_by_cached_key(|path| (natural_order(&path.to_string_lossy()), path.clone()));
    if logs.is_empty() {
        return Err(cannot("it holds no .pursuit file".into(), "name the logs, in the order fought"));
    }
    Ok(logs)
}

/// Sorts `battle2` before `battle10`.
fn natural_order(name: &str) -> Vec<(usize, Vec<u8>)> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let order = |run: &[u8]| match run.iter().all(u8::is_ascii_digit) {
        true => {
            let digits: Vec<_> = run.iter().copied().skip_while(|&digit| digit == b'0').collect();
            (digits.len(), digits)
        }
        false => (usize::MAX, run.to_ascii_lowercase()),
    };
    runs.map(order).collect()
}

fn as_json(campaign: &Campaign, header: Option<String>) -> Value {
    let battle = |battle: &Battle| {
        let mut fields = json!(battle.judgement());
        fields["file"] = battle.file().into();
        fields["grade"] = json!(battle.grade());
        fields["armies"] = json!(battle.snapshot(None).armies);
        fields
    };
    let violations = campaign.battles().iter().flat_map(|battle| &battle.judgement().violations);
    json!({
        "verdict": campaign.verdict(),
        "violations": violations.collect::<Vec<_>>(),
        "battles": campaign.battles().iter().map(battle).collect::<Vec<_>>(),
        "generals": campaign.generals(),
        "next_header": header,
    })
}

fn report(campaign: &Campaign) -> String {
    let (mut parts, mut verdicts) = (Vec::new(), Vec::new());
    for (number, battle) in (1..).zip(campaign.battles()) {
        let judgement = battle.judgement();
        parts.extend(
            judgement.violations.iter().chain(&judgement.notes).map(|found| found.render(Style::Colour)),
        );
        let first = judgement.violations.first().and_then(|fault| fault.place().line());
        let at = first.map(|line| format!(" at line {line}")).unwrap_or_default();
        let assumed = match judgement.assumptions.len() {
            0 => String::new(),
            count => format!(" ({count} assumed, which `rout judge` lists)"),
        };
        verdicts.push(format!("{number}. {}: {}{at}: {battle}{assumed}", battle.file(), judgement.verdict));
    }
    let plain = [verdicts.join("\n")].into_iter().chain(campaign.generals().iter().map(standing));
    parts.extend(plain.map(|text| printable(&text).into_owned()));
    parts.join("\n\n")
}

fn standing(general: &General) -> String {
    let General { army, victories, defeats, draws, cards, options, .. } = general;
    let mut lines = vec![
        format!("{army}: won {victories}, lost {defeats}, drew {draws}"),
        format!("  cards: {cards} ({defeats} extra)"),
        format!("  uses of the top discard or the top of the deck: {options}"),
    ];
    for veteran in &general.veterans {
        let gains = [("coins", veteran.coins), ("strength", veteran.strength)].into_iter();
        let gains: Vec<_> =
            gains.filter(|(_, gain)| *gain > 0).map(|(what, gain)| format!("{what} +{gain}")).collect();
        lines.push(format!("  veteran {}: {}", veteran.unit, gains.join(", ")));
    }
    if !general.lost.is_empty() {
        lines.push(format!("  gone for good: {}", general.lost.join(", ")));
    }
    lines.join("\n")
}
