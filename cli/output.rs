//! Everything that reaches the terminal, and the exit code.
//!
//! Callers pass users' text through `printable` before they colour it.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::OnceLock;

use anstream::{AutoStream, ColorChoice};
use cardlib::report::{Diagnostic, Faults, Style, Verdict, printable};
use serde::Serialize;
use ts_rs::TS;

/// How a command ended. Of several inputs' outcomes, the greatest counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Done,
    Undecided,
    /// Illegal play, an illegal deck, or faults found by a check.
    Illegal,
    Unreadable,
}

impl From<Verdict> for Outcome {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Legal => Self::Done,
            Verdict::Illegal => Self::Illegal,
            Verdict::Undecided => Self::Undecided,
        }
    }
}

/// The first failure to write standard output. It is reported once, at the end.
static FAILED: OnceLock<io::ErrorKind> = OnceLock::new();

fn note_failure(result: io::Result<()>) {
    if let Err(cause) = result {
        FAILED.get_or_init(|| cause.kind());
    }
}

/// A line of the result, on standard output. Colours are dropped where they are not wanted.
pub fn print(text: impl Display) {
    note_failure(anstream::stdout().write_all(format!("{text}\n").as_bytes()));
}

/// A file's content, on standard output.
pub fn bytes(bytes: &[u8]) {
    note_failure(write_to(io::stdout(), bytes));
}

/// Writes a file's content as it is, unless it goes to a terminal, which would obey its control characters.
pub fn write_to(mut stream: impl Write + IsTerminal, bytes: &[u8]) -> io::Result<()> {
    if !stream.is_terminal() {
        return stream.write_all(bytes);
    }
    let text = String::from_utf8_lossy(bytes).replace("\r\n", "\n");
    stream.write_all(Vec::from_iter(text.split('\t').map(printable)).join("\t").as_bytes())
}

/// The result as one line of JSON.
pub fn json(value: &impl Serialize) {
    let mut line = serde_json::to_string(value).unwrap_or_default();
    // JSON lets these controls stand bare, but a terminal would obey them.
    let is_control =
        |c: &char| matches!(c, '\x7f'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    while let Some(control) = line.chars().find(is_control) {
        line = line.replace(control, &format!("\\u{:04x}", u32::from(control)));
    }
    line.push('\n');
    bytes(line.as_bytes());
}

/// A text of the program's own, as it is or as the one field of a JSON object.
pub fn document(field: &str, text: &str, as_json: bool) {
    if as_json { json(&serde_json::json!({field: text})) } else { bytes(text.as_bytes()) }
}

/// A line that is not the result, on standard error.
pub fn status(text: impl Display) {
    // There is nowhere left to report a failure of standard error.
    let _ = anstream::stderr().write_all(format!("{text}\n").as_bytes());
}

/// A warning, note or error, on standard error.
pub fn warn(diagnostic: &Diagnostic) {
    status(diagnostic.render(Style::Colour));
}

/// How to render for standard output.
pub fn style() -> Style {
    if AutoStream::choice(&io::stdout()) == ColorChoice::Never { Style::Plain } else { Style::Colour }
}

/// The terminal's width, unless standard output is piped.
pub fn width() -> Option<usize> {
    terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into())
}

/// A progress bar on standard error, hidden unless that is a terminal.
pub fn progress(what: &'static str, total: u64) -> indicatif::ProgressBar {
    if !io::stderr().is_terminal() {
        return indicatif::ProgressBar::hidden();
    }
    let style = indicatif::ProgressStyle::with_template("{msg} {bar:30} {pos}/{len} {eta}");
    indicatif::ProgressBar::new(total)
        .with_style(style.unwrap_or_else(|_| indicatif::ProgressStyle::default_bar()))
        .with_message(what)
        .with_finish(indicatif::ProgressFinish::AndClear)
}

/// What `--json` gives for unreadable input, and the body of the server's refusals.
#[derive(Debug, Serialize, TS)]
pub struct Unreadable {
    verdict: NoVerdict,
    errors: Faults,
}

/// What stands in place of a verdict when the input cannot be read.
#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum NoVerdict {
    Unreadable,
}

impl Unreadable {
    pub fn new(errors: Faults) -> Self {
        Self { verdict: NoVerdict::Unreadable, errors }
    }
}

/// `1 card`, `2 cards`.
pub fn count(number: impl Display, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// Reports what stopped a command.
pub fn unreadable(faults: &Faults, as_json: bool) -> Outcome {
    if as_json {
        json(&Unreadable::new(faults.clone()));
    }
    faults.iter().for_each(warn);
    Outcome::Unreadable
}

/// The exit code. A reader that closed the pipe has had all that it wanted, which is no failure.
pub fn finish(mut outcome: Outcome) -> ExitCode {
    note_failure(io::stdout().flush());
    if let Some(cause) = FAILED.get().filter(|&&cause| cause != io::ErrorKind::BrokenPipe) {
        warn(&Diagnostic::error(format!("cannot write to standard output: {cause}")));
        outcome = Outcome::Unreadable;
    }
    ExitCode::from(match outcome {
        Outcome::Done => 0,
        Outcome::Illegal => 1,
        Outcome::Unreadable => 2,
        Outcome::Undecided => 3,
    })
}
